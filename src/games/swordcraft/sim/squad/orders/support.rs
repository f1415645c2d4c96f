//! The orders that keep a squad behind the line: `support` and `heal`.

use super::{Manoeuvre, NEVER, OrderContext, Score, Tactic, only_if, the_enemy};
use crate::games::swordcraft::sim::world::prelude::*;

pub const SUPPORT: Tactic = Tactic::new("Backing the line", can_support, score_support, support);
pub const HEAL: Tactic = Tactic::new("Healing", can_heal, score_heal, follow);

/// The width of one file (m). Adding it turns a width from centre to centre into a frontage.
const ONE_FILE: f32 = 0.8;
/// How far (m) behind their host's last rank shooters stand.
const SHOOTERS_BEHIND: f32 = RANK_DEPTH + 1.5;
/// How far (m) behind their host's last rank healers stand.
const HEALERS_BEHIND: f32 = RANK_DEPTH + 2.2;
/// Healers with nobody to stand behind stop healing after this many seconds of stand-off.
const ALONE_TOO_LONG: f32 = 20.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    Behind { host: SquadId },
    Patients { down: u16, hurt: u16 },
}

impl Reason {
    pub fn words(self, deployment: &Deployment, enemy: f32) -> String {
        match self {
            Self::Behind { host } => {
                format!("our place is behind {}, and {}", deployment.squad(host).name, the_enemy(enemy))
            }
            Self::Patients { down, hurt } => {
                let counts = [(down, "down"), (hurt, "badly hurt")].into_iter().filter(|&(count, _)| count > 0);
                counts.map(|(count, state)| format!("{count} {state}")).collect::<Vec<_>>().join(" and ")
            }
        }
    }
}

fn can_support(spec: &SquadSpec, _: &Scenario) -> bool {
    spec.role == Role::Support || spec.shelters_someone()
}

fn can_heal(spec: &SquadSpec, scenario: &Scenario) -> bool {
    spec.kits().any(|kit| kit.heals) && scenario.armies[spec.side].healing != Healing::None
}

fn score_support(squad @ &OrderContext { me, situation, estimates, .. }: &OrderContext) -> Score {
    let Some(host) = situation.host.filter(|_| me.role == Role::Support || me.tier == Tier::Sheltered) else {
        return NEVER;
    };
    let want = match () {
        () if me.tier.is_melee() && me.fighting > 0 => 0.9,
        // With its line already fighting and nobody in its own reach, a polearm is wasted where it stands.
        () if me.tier.is_melee()
            && situation.gap < estimates[TuningParam::CloseRange]
            && squad.restlessness() > 0.0 =>
        {
            0.55
        }
        () => 0.76,
    };
    (want, Reason::Behind { host: host.squad }.into())
}

fn score_heal(&OrderContext { me, situation, .. }: &OrderContext) -> Score {
    let ((down, hurt), has_time) = (situation.patients, situation.host.is_some() || situation.lull < ALONE_TOO_LONG);
    only_if(me.tier == Tier::Sheltered && down + hurt > 0 && has_time, 0.84, Reason::Patients { down, hurt })
}

pub fn support(squad: &OrderContext) -> Manoeuvre {
    Manoeuvre { leash: Manoeuvre::SHORT_LEASH, ..follow(squad) }
}

fn follow(squad @ &OrderContext { me, situation, .. }: &OrderContext) -> Manoeuvre {
    let Some(host) = situation.host.map(|host| &squad.overview[host.squad]) else { return squad.stand() };
    let behind = match me.tier {
        Tier::Front | Tier::Polearm => RANK_DEPTH,
        Tier::Shooter => SHOOTERS_BEHIND,
        Tier::Sheltered => HEALERS_BEHIND,
    };
    let play = ((host.size.x - me.size.x) / 2.0).max(0.0);
    // Behind all of a deep, loose squad, a polearm would reach nobody.
    let depth = if host.is_in_open_order && me.tier.is_melee() { 0.0 } else { host.size.y };
    let local = Vec2::new(host.march.to_local(me.march.anchor).x.clamp(-play, play), -depth - behind);
    let is_needed = me.tier.is_melee() && host.fighting > 0;
    // Behind a line that holds a gap, they gather where the enemy has to come.
    let gap =
        squad.spec.stronghold.filter(|_| host.order == Order::Hold).map_or(f32::INFINITY, |ground| ground.width + 2.0);
    Manoeuvre {
        goal: host.march.to_field(local) + host.march.velocity * THINK_SECONDS,
        face: host.march.facing,
        gait: if host.order == Order::Charge { Gait::Sprint } else { Gait::Jog },
        hunt: squad.quarry().filter(|_| is_needed),
        most_slack: if is_needed { squad.estimates[TuningParam::SupportSlack] } else { 0.0 },
        cover: Some((squad.spec.ranks.width().min(host.size.x) + ONE_FILE).min(gap)),
        breadth_ahead: situation.joined.map(|_| host.breadth() + ONE_FILE),
        ..squad.stand()
    }
}
