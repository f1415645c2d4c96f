//! The orders that attack: `advance`, `engage` and `charge`.

use super::{
    Manoeuvre, NEVER, OrderContext, OrderReason, Score, Tactic, best,
    context::{A_FEW_STEPS, UPON_US},
    off, only_if, the_enemy, with_exposure, with_odds,
};
use crate::games::swordcraft::sim::{
    squad::facts::{A_HANDFUL, Exposure, HEADING_HOLDS},
    world::prelude::*,
};

pub const ADVANCE: Tactic = Tactic::new("Advancing", |_, _| true, score_advance, advance_or_wait)
    .until(|squad, _| squad.situation.gap < ADVANCED);
pub const ENGAGE: Tactic =
    Tactic::new("Engaging", |_, _| true, score_engage, |squad| apply_doctrine(squad, engage(squad)));
pub const CHARGE: Tactic = Tactic::new("Charging", |spec, _| spec.tier().is_melee(), score_charge, charge);

/// A planned advance ends this far (m) from the enemy.
const ADVANCED: f32 = 8.0;
/// How far (m) short of the enemy a front rank halts.
const SWORD_RANGE: f32 = 2.0;
/// The least distance (m) ahead that a closing squad aims for, however near the enemy is.
const PRESS: f32 = 0.3;
/// Unscreened shooters are charged from this far off (m), which is further than anyone else.
const SHOOTERS_RANGE: f32 = 16.0;
/// A charging squad sprints once the enemy is this near (m).
const SPRINT_RANGE: f32 = 18.0;
/// While two squads have been circling an obstacle for this many seconds, one stands and lets the other come.
const WAITS: std::ops::Range<f32> = 6.0..60.0;
const COS_45_DEGREES: f32 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reason {
    Closing(Option<Exposure>),
    StandOff { seconds: f32 },
    LetThemCome { foe: SquadId },
    UnderFire,
    Near { odds: LocalOdds },
    InContact { fighting: u16, standing: u16, odds: LocalOdds },
    NobodyLeftToHelp,
    LastStretch,
    Shooters { foe: SquadId, gap: f32 },
    TheirBacks { foe: SquadId, gap: f32 },
    Outreached { foe: SquadId, gap: f32 },
}

impl Reason {
    pub fn words(self, deployment: &Deployment, enemy: f32) -> String {
        let name = |id| deployment.squad(id).full_name();
        match self {
            Self::Closing(exposure) => with_exposure(the_enemy(enemy), exposure),
            Self::StandOff { seconds: ..1.0 } => "someone has to close".into(),
            Self::StandOff { seconds } => {
                format!("nobody here has been hurt for {seconds:.0} s, and someone has to close")
            }
            Self::LetThemCome { foe } => format!("{} are coming round, and we are waiting to see which way", name(foe)),
            Self::UnderFire => format!("under fire that we cannot answer, and {}", the_enemy(enemy)),
            Self::Near { odds } => with_odds(the_enemy(enemy), odds),
            Self::InContact { fighting: 0, odds, .. } => with_odds("the lines have met".into(), odds),
            Self::InContact { fighting, standing, odds } => {
                with_odds(format!("{fighting} of {standing} at measure"), odds)
            }
            Self::NobodyLeftToHelp => format!("nobody is left to stand behind, and {}", the_enemy(enemy)),
            Self::LastStretch if enemy < 1.5 => the_enemy(enemy),
            Self::LastStretch => format!("{enemy:.0} m of clear ground is left"),
            Self::Shooters { foe, gap } => format!("{} are unscreened, {}", name(foe), off(gap)),
            Self::Outreached { foe, gap } => {
                format!("{} would pick us off at their own distance, and are {}", name(foe), off(gap))
            }
            Self::TheirBacks { foe, gap } => format!("{} are facing away, {}", name(foe), off(gap)),
        }
    }
}

fn is_last_resort(squad: &OrderContext) -> bool {
    squad.me.tier == Tier::Sheltered && squad.ours.melee == 0 && squad.situation.host.is_none()
}

/// Applies the doctrine to an attack: a mob attacks at a run, whatever the order.
fn apply_doctrine(squad: &OrderContext, manoeuvre: Manoeuvre) -> Manoeuvre {
    let gait = manoeuvre.gait.max(Gait::Jog);
    let is_sent_round = !squad.state.has_crossed && squad.situation.gap > ADVANCED;
    if squad.doctrine.is_a_mob && !is_sent_round { Manoeuvre { gait, ..squad.rush(squad.quarry()) } } else { manoeuvre }
}

fn score_advance(squad @ &OrderContext { me, situation, state, estimates, .. }: &OrderContext) -> Score {
    if situation.quarry.is_none()
        || me.fighting > 0
        || (situation.gap < estimates[TuningParam::CloseRange] - 1.0 && situation.has_clear_path)
    {
        return NEVER;
    }
    let fights = me.tier.is_melee() || is_last_resort(squad);
    // A squad that is already going round has not been standing about.
    let is_busy = matches!(state.order, Order::Flank | Order::Raid | Order::Objective | Order::Support | Order::Heal);
    let is_posted = situation.objective.is_some_and(|(at, _)| at.distance(me.march.anchor) < ADVANCED);
    let restless = squad.restlessness() * if is_busy { 0.3 } else { 1.0 };
    let score = best([
        only_if(fights, 0.5, Reason::Closing(situation.exposure)),
        only_if(
            restless > 0.0,
            if fights { 0.5 } else { 0.2 } + 0.45 * restless,
            Reason::StandOff { seconds: situation.lull },
        ),
        only_if(me.tier.is_melee() && (!is_busy || is_posted), 0.45 + 0.5 * squad.harassment(), Reason::UnderFire),
    ]);
    let is_coming = |&foe: &SquadId| squad.overview[foe].order == Order::Advance;
    let waits = me.side == squad.overview.more_patient && state.has_crossed && WAITS.contains(&state.circling);
    squad
        .quarry()
        .filter(is_coming)
        .filter(|_| waits)
        .map_or(score, |foe| (score.0, Reason::LetThemCome { foe }.into()))
}

fn advance_or_wait(squad: &OrderContext) -> Manoeuvre {
    match squad.motive {
        OrderReason::Attack(Reason::LetThemCome { .. }) => {
            Manoeuvre { face: squad.towards_the_enemy(), ..squad.stand() }
        }
        _ => apply_doctrine(squad, advance(squad)),
    }
}

pub fn advance(squad @ &OrderContext { me, situation, ours, .. }: &OrderContext) -> Manoeuvre {
    let gait = if squad.state.harassed > 1.0 || situation.joined.is_some() { Gait::Jog } else { Gait::Walk };
    let has_them_in_hand = situation.has_clear_path && situation.gap < ADVANCED;
    if let Some(far_end) =
        squad.spec.crossing.filter(|_| !squad.state.has_crossed && !has_them_in_hand && squad.spec.stronghold.is_none())
    {
        return squad.go(far_end, gait);
    }
    let (towards, apart) = (squad.towards_the_enemy(), ours.centre.distance(squad.theirs.centre));
    if me.role != Role::Line
        || ours.opponent.is_none()
        || situation.joined.is_some()
        || towards.dot(ours.heading) <= COS_60_DEGREES
    {
        return Manoeuvre { face: towards, ..close(squad, gait) };
    }
    if apart < HEADING_HOLDS {
        // The order to engage may be a second away. Until then the squads of a line must not turn in on each other.
        return engage(squad);
    }
    let local = ours.to_local(me.march.anchor);
    let lead = local.y + squad.spec.set_back - ours.dressing;
    let in_step =
        (1.0 - squad.estimates[TuningParam::Dressing] * lead).clamp(Manoeuvre::DAWDLING, Manoeuvre::CATCHING_UP);
    // A line that is there to pin the enemy gives its flankers time to get round.
    let pins = squad.overview.party(me).any(|friend| friend.order == Order::Flank);
    let pace = in_step * if pins { squad.estimates[TuningParam::PinningPace] } else { 1.0 };
    Manoeuvre { face: ours.heading, pace, ..squad.go(ours.to_field(Vec2::new(local.x, apart)), gait) }
}

fn close(squad @ &OrderContext { me, situation, .. }: &OrderContext, gait: Gait) -> Manoeuvre {
    if situation.quarry.is_none() {
        return squad.stand();
    }
    let (anchor, towards) = (me.march.anchor, squad.towards_the_enemy());
    let short_of_them = anchor + towards * ((situation.nearest - anchor).dot(towards) - SWORD_RANGE).max(PRESS);
    let goal = if situation.has_clear_path { short_of_them } else { situation.nearest };
    Manoeuvre { face: towards, hunt: squad.quarry(), ..squad.go(goal, gait) }
}

fn score_engage(squad @ &OrderContext { me, situation, .. }: &OrderContext) -> Score {
    let contact = Reason::InContact { fighting: me.fighting, standing: me.standing, odds: situation.odds };
    let share = f32::from(me.fighting) / f32::from(me.standing);
    let is_close = situation.gap < squad.estimates[TuningParam::CloseRange];
    best([
        // The thinker needs at least one score above zero, and this order is always possible.
        (0.05, OrderReason::NothingBetter),
        only_if(me.tier.is_melee() && is_close, 0.62, Reason::Near { odds: situation.odds }),
        only_if(me.tier.is_melee() && me.fighting > 0, 0.68 + 0.2 * share, contact),
        only_if(me.tier == Tier::Shooter && me.fighting > 0, 0.6 + 0.3 * share, contact),
        only_if(is_last_resort(squad) && is_close, 0.7, Reason::NobodyLeftToHelp),
    ])
}

fn engage(squad @ &OrderContext { me, situation, .. }: &OrderContext) -> Manoeuvre {
    // Keeping ranks against the end or the back of a line would let only a few strike.
    let laps_round = (me.role == Role::Flankers && squad.state.is_round)
        || me.role == Role::Reserve
        || (situation.quarry_is_turned && situation.gap < A_FEW_STEPS);
    if me.standing <= A_HANDFUL || !me.tier.is_melee() || laps_round {
        return squad.rush(squad.quarry());
    }
    let hurries = situation.joined.is_some() && me.fighting == 0 && situation.gap > UPON_US;
    let mut manoeuvre = close(squad, if hurries { Gait::Jog } else { Gait::Walk });
    // Squads that are still in step keep their front until the enemy is off it.
    if situation.joined.is_none() && manoeuvre.face.dot(me.march.facing) > COS_45_DEGREES && situation.has_clear_path {
        (manoeuvre.goal, manoeuvre.face) = (me.march.anchor + me.march.facing * A_FEW_STEPS, me.march.facing);
    }
    Manoeuvre { is_locked: me.fighting > 0, most_slack: squad.slack(TuningParam::EngagedSlack), ..manoeuvre }
}

fn score_charge(&OrderContext { me, situation, state, estimates, .. }: &OrderContext) -> Score {
    // A charge that has begun is carried through.
    let has_run_up = situation.has_clear_path && (situation.gap > UPON_US || state.order == Order::Charge);
    let is_free = me.tier.is_melee() && me.fighting * 3 < me.standing;
    let Some(quarry) = situation.quarry.filter(|_| is_free && has_run_up) else { return NEVER };
    let (foe, gap, is_near) = (quarry.squad, situation.gap, situation.gap < estimates[TuningParam::ChargeDistance]);
    let is_unscreened = situation.quarry_shoots && situation.melee_gap > gap + estimates[TuningParam::Unscreened];
    best([
        only_if(is_near && situation.host.is_none(), 0.55, Reason::LastStretch),
        only_if(gap < SHOOTERS_RANGE && situation.host.is_none() && is_unscreened, 1.4, Reason::Shooters { foe, gap }),
        only_if(is_near && situation.is_outreached && situation.host.is_none(), 1.2, Reason::Outreached { foe, gap }),
        only_if(is_near && situation.quarry_is_turned && state.is_round, 1.2, Reason::TheirBacks { foe, gap }),
    ])
}

fn charge(squad: &OrderContext) -> Manoeuvre {
    match squad.situation.gap < SPRINT_RANGE {
        true => Manoeuvre { gait: Gait::Sprint, ..squad.rush(squad.quarry()) },
        false => apply_doctrine(squad, Manoeuvre { gait: Gait::Jog, ..advance(squad) }),
    }
}
