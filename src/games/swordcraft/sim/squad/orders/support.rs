//! Standing behind the line: `support` and `heal`.

use super::*;

pub const SUPPORT: Tactic = Tactic::new("Backing the line", can_support, score_support, support);
pub const HEAL: Tactic = Tactic::new("Healing", can_heal, score_heal, follow);

/// What turns a width from centre to centre into a frontage.
const ONE_FILE: f32 = 0.8;
const SHOOTERS_BEHIND: f32 = RANK_DEPTH + 1.5;
const HEALERS_BEHIND: f32 = RANK_DEPTH + 2.2;
/// Healers with nobody to stand behind stop healing after this many seconds of stand-off.
const ALONE_TOO_LONG: f32 = 20.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Why {
    Behind { host: SquadId, gap: f32 },
    Patients { down: u16, hurt: u16 },
}

impl Why {
    pub fn words(self, deployment: &Deployment) -> String {
        match self {
            Self::Behind { host, gap } => {
                format!("our place is behind {}, and {}", deployment.squad(host).name, the_enemy(gap))
            }
            Self::Patients { down, hurt } => {
                let counts = [(down, "down"), (hurt, "badly hurt")].into_iter().filter(|&(count, _)| count > 0);
                counts.map(|(count, state)| format!("{count} {state}")).collect::<Vec<_>>().join(" and ")
            }
        }
    }
}

fn can_support(spec: &SquadSpec, _: &Scenario) -> bool {
    spec.role == Role::Support || spec.kits().any(|kit| kit.heals || kit.banner)
}

fn can_heal(spec: &SquadSpec, scenario: &Scenario) -> bool {
    spec.kits().any(|kit| kit.heals) && scenario.armies[spec.side].healing != Healing::None
}

fn score_support(squad @ &Commander { me, it, estimates, .. }: &Commander) -> Score {
    let Some(host) = it.host.filter(|_| me.role == Role::Support || me.tier == Tier::Sheltered) else { return NEVER };
    let want = match () {
        () if me.tier.is_melee() && me.fighting > 0 => 0.9,
        // With its line already fighting and nobody in its own reach, a polearm is wasted where it stands.
        () if me.tier.is_melee() && it.gap < estimates[Knob::CloseRange] && squad.restlessness() > 0.0 => 0.55,
        () => 0.76,
    };
    (want, Why::Behind { host: host.squad, gap: it.gap }.into())
}

fn score_heal(&Commander { me, it, .. }: &Commander) -> Score {
    let ((down, hurt), has_time) = (it.patients, it.host.is_some() || it.lull < ALONE_TOO_LONG);
    only_if(me.tier == Tier::Sheltered && down + hurt > 0 && has_time, 0.84, Why::Patients { down, hurt })
}

fn support(squad: &Commander) -> Manoeuvre {
    Manoeuvre { leash: Manoeuvre::SHORT_LEASH, ..follow(squad) }
}

fn follow(squad @ &Commander { me, it, .. }: &Commander) -> Manoeuvre {
    let Some(host) = it.host.map(|host| &squad.overview[host.squad]) else { return squad.stand() };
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
        most_slack: if is_needed { squad.estimates[Knob::SupportSlack] } else { 0.0 },
        cover: Some((squad.spec.ranks.width().min(host.size.x) + ONE_FILE).min(gap)),
        breadth_ahead: it.joined.map(|_| host.breadth() + ONE_FILE),
        ..squad.stand()
    }
}
