//! How much a squad wants each order, from 0 to 1, and why.
//!
//! As a scale: 0.5 is routine, 0.6 an enemy close by, 0.7 a task of the squad's own, and 0.8 a fight or a plan.

use super::{LocalOdds, Motive, SquadState, situation::Situation};
use crate::{
    games::swordcraft::{
        deployment::SquadSpec,
        model::{ESTIMATES, Kit, Order, Role},
        scenario::{Mode, Scenario},
    },
    text::Vocabulary,
};

/// Added to the running order. Without it, two close scores would swap at every thought.
const STEADINESS: f32 = 0.05;
const PLANNED: f32 = 0.8;
/// Inside this many metres, a squad stops marching and picks its fight.
const CLOSE: f32 = 6.0;

type Weighed = (f32, Motive);
const NEVER: Weighed = (0.0, Motive::NothingBetter);

/// Whether a squad could ever want the order. Its thinker is given no others.
pub fn is_open_to(order: Order, unit: &SquadSpec, scenario: &Scenario) -> bool {
    let suits = match order {
        Order::Advance | Order::Engage | Order::Hold => true,
        Order::Charge | Order::FallBack | Order::Regroup | Order::Screen => unit.tier().is_melee(),
        Order::Flank | Order::Raid => unit.role == Role::Flankers,
        Order::GuardFlank => unit.tier().is_melee() && unit.role != Role::Flankers,
        Order::Wait | Order::Commit => unit.role == Role::Reserve,
        Order::Shoot => Kit::ALL.iter().any(|&kit| ESTIMATES.kits[kit].launcher.is_some() && unit.has(kit)),
        Order::Support => unit.role == Role::Support || unit.has(Kit::Healer) || unit.has(Kit::Banner),
        Order::Heal => unit.has(Kit::Healer),
        Order::Objective => scenario.mode != Mode::Annihilation,
    };
    suits || unit.plan.iter().any(|step| step.order == order)
}

pub fn weigh(order: Order, it: &Situation, state: &SquadState) -> Weighed {
    let (want, motive) = match order {
        Order::Advance => advance(it, state),
        Order::Hold => hold(it, state),
        Order::Engage => engage(it),
        Order::Charge => charge(it, state),
        Order::Flank => flank(it, state),
        Order::GuardFlank => guard_flank(it, state),
        Order::Wait => wait(it, state),
        Order::Commit => commit(it, state),
        Order::FallBack => fall_back(it, state),
        Order::Regroup => regroup(it, state),
        Order::Shoot => shoot(it, state),
        Order::Screen => screen(it),
        Order::Raid => raid(it, state),
        Order::Support => support(it, state),
        Order::Heal => heal(it),
        Order::Objective => objective(it),
    };
    let step = state.step.filter(|step| step.order == order);
    if want <= 0.0 && step.is_none() {
        return (0.0, motive);
    }
    // Those who avoid the fight keep behind the others under any doctrine.
    let weight = if order == Order::Support && !it.is_melee { 1.0 } else { it.drill().weight(order) };
    let mut weighed = (want * weight, motive);
    if let Some(step) = step {
        let planned = if it.fighting > 0 && step.order != Order::Raid { PLANNED - 0.15 } else { PLANNED };
        weighed = best([weighed, (planned, Motive::Planned { step: state.steps_done as u8 })]);
    }
    let bonus = if state.order == order && weighed.0 > 0.0 { STEADINESS } else { 0.0 };
    ((weighed.0 + bonus).clamp(0.0, 1.0), weighed.1)
}

fn best<const N: usize>(considerations: [Weighed; N]) -> Weighed {
    considerations.into_iter().fold(NEVER, |best, next| if next.0 > best.0 { next } else { best })
}

fn only_if(condition: bool, want: f32, motive: Motive) -> Weighed {
    if condition { (want, motive) } else { NEVER }
}

/// From 0 to 1: how tired of a stand-off a squad is. One told to wait a set time does not tire of it.
fn restlessness(it: &Situation, state: &SquadState) -> f32 {
    let is_timed = state.step.is_some_and(|step| step.seconds.is_some());
    if is_timed { 0.0 } else { (it.lull / it.drill().patience - 0.5).clamp(0.0, 1.0) }
}

/// From 0 to 1: how tired of being shot at.
fn harassment(state: &SquadState) -> f32 {
    (state.harassed / 6.0).min(1.0)
}

fn is_last_resort(it: &Situation) -> bool {
    it.is_sheltered && it.ours.melee == 0
}

fn advance(it: &Situation, state: &SquadState) -> Weighed {
    if it.quarry.is_none() || it.fighting > 0 || (it.gap < CLOSE - 1.0 && it.is_in_plain_way) {
        return NEVER;
    }
    let fights = it.is_melee || is_last_resort(it);
    // A squad that is already going round has not been standing about.
    let is_busy = matches!(state.order, Order::Flank | Order::Raid | Order::Objective | Order::Support | Order::Heal);
    let restless = restlessness(it, state) * if is_busy { 0.3 } else { 1.0 };
    best([
        only_if(fights, 0.5, Motive::Closing { gap: it.gap, open: it.open_flank }),
        only_if(
            restless > 0.0,
            if fights { 0.5 } else { 0.2 } + 0.45 * restless,
            Motive::StandOff { seconds: it.lull },
        ),
        only_if(it.is_melee && !is_busy, 0.45 + 0.5 * harassment(state), Motive::UnderFire { gap: it.gap }),
    ])
}

fn hold(it: &Situation, state: &SquadState) -> Weighed {
    let calm = 1.0 - 0.6 * restlessness(it, state).max(harassment(state));
    let is_line = it.role == Some(Role::Line) || (!it.is_melee && !it.is_sheltered && it.gap > it.range);
    let is_mopping_up = it.theirs.melee * 2 < it.ours.melee && it.joined.is_some();
    let on_good_ground =
        it.stronghold.filter(|_| is_line && !state.is_released && !is_mopping_up && it.objective.is_none());
    let refuses = it.is_set_back && it.fighting == 0 && it.joined.is_some_and(|seconds| seconds < 6.0);
    best([
        (0.1, Motive::NothingBetter),
        on_good_ground.map_or(NEVER, |ground| {
            let want = if it.fighting > 0 { 0.55 } else { 0.42 };
            (want * calm, Motive::GoodGround { kind: ground.kind, gap: it.gap })
        }),
        only_if(refuses, 0.72, Motive::Refusing { gap: it.gap }),
    ])
}

fn engage(it: &Situation) -> Weighed {
    let contact = Motive::InContact { fighting: it.fighting, standing: it.standing, odds: it.odds };
    let share = f32::from(it.fighting) / f32::from(it.standing);
    best([
        // The thinker needs one score above zero, and this order can always be obeyed.
        (0.05, Motive::NothingBetter),
        only_if(it.is_melee && it.gap < CLOSE, 0.62, Motive::Near { gap: it.gap, odds: it.odds }),
        only_if(it.is_melee && it.fighting > 0, 0.68 + 0.2 * share, contact),
        only_if(!it.is_melee && !it.is_sheltered && it.fighting > 0, 0.6 + 0.3 * share, contact),
        only_if(is_last_resort(it) && it.gap < CLOSE, 0.7, Motive::NobodyLeftToHelp { gap: it.gap }),
    ])
}

fn charge(it: &Situation, state: &SquadState) -> Weighed {
    let Some(quarry) = it.quarry.filter(|_| it.is_melee && it.is_in_plain_way && it.fighting * 3 < it.standing) else {
        return NEVER;
    };
    let (squad, gap) = (quarry.squad, it.gap);
    // A run that has begun is carried home.
    let has_run_up = gap > 2.5 || state.order == Order::Charge;
    best([
        only_if(has_run_up && gap < 10.0 && it.host.is_none(), 0.55, Motive::LastStretch { gap }),
        only_if(
            has_run_up && gap < 16.0 && it.host.is_none() && it.quarry_shoots && it.melee_gap > gap + 6.0,
            1.4,
            Motive::Shooters { squad, gap },
        ),
        only_if(
            has_run_up && gap < 10.0 && it.quarry_is_turned && state.is_round,
            1.2,
            Motive::TheirBacks { squad, gap },
        ),
    ])
}

fn flank(it: &Situation, state: &SquadState) -> Weighed {
    let is_worth_it = it.theirs.line_standing > 2 && it.ours.standing > it.standing;
    only_if(!state.is_round && is_worth_it, 0.74, Motive::GoingRound { wing: state.wing, gap: it.gap })
}

fn guard_flank(it: &Situation, state: &SquadState) -> Weighed {
    let Some((wing, foe)) = it.flanker.filter(|(_, foe)| foe.gap > 2.5) else { return NEVER };
    let want = match it.role {
        Some(Role::Reserve) if !state.is_released => 0.78,
        // Only the end of the line turns, and only if there is more line than itself.
        Some(Role::Line) if foe.gap < it.gap + 1.0 && it.ours.line_standing >= 2 * it.standing => 0.64,
        _ => 0.0,
    };
    (want, Motive::FlankThreat { wing, squad: foe.squad, standing: foe.standing, gap: foe.gap })
}

fn wait(it: &Situation, state: &SquadState) -> Weighed {
    let motive = Motive::NotNeeded { standing: it.ours.line_standing, started: it.ours.line_started };
    only_if(it.role == Some(Role::Reserve) && !state.is_released && it.ours.melee > it.standing, 0.65, motive)
}

fn commit(it: &Situation, state: &SquadState) -> Weighed {
    let is_going_in = it.fighting == 0 && (!state.is_released || state.order == Order::Commit);
    let Some(joined) = it.joined.filter(|_| is_going_in) else { return NEVER };
    let (standing, started) = (it.ours.line_standing, it.ours.line_started);
    let odds = LocalOdds { friends: it.ours.standing, foes: it.theirs.standing };
    best([
        only_if(standing * 8 <= started * 7, 0.78, Motive::Hole { standing, started }),
        only_if(odds.foes * 4 <= odds.friends * 3, 0.76, Motive::Wavering { odds }),
        ((0.64 + 0.03 * joined).min(0.75), Motive::Locked { seconds: joined }),
    ])
}

fn fall_back(it: &Situation, state: &SquadState) -> Weighed {
    const LONGEST_SECONDS: f32 = 8.0;
    let has_friends_to_join = it.ours.melee > it.odds.friends;
    let can = it.is_melee && it.has_room_behind && has_friends_to_join && state.fallen_back < LONGEST_SECONDS;
    let ratio = f32::from(it.odds.friends) / f32::from(it.odds.foes.max(1));
    let exposure = if it.open_flank.is_some() { 0.08 } else { 0.0 };
    let pinned = 0.3 * f32::from(it.fighting) / f32::from(it.standing);
    let want = (0.35 + (1.0 - ratio) + exposure - pinned) * (1.0 - restlessness(it, state));
    // Flankers are always outnumbered on their way past.
    let is_passing = it.quarry_is_turned || it.role == Some(Role::Flankers);
    only_if(can && ratio < 0.8 && !is_passing, want, Motive::Outnumbered { odds: it.odds, open: it.open_flank })
}

fn regroup(it: &Situation, state: &SquadState) -> Weighed {
    let has_time = it.gap > CLOSE && state.regrouped < 4.0 && !it.is_under_fire;
    let want = (0.25 + 0.12 * it.scatter + 0.02 * f32::from(it.seams)).min(0.65);
    only_if(has_time && it.scatter > 1.0, want, Motive::Scattered { metres: it.scatter, seams: it.seams })
}

fn shoot(it: &Situation, state: &SquadState) -> Weighed {
    if it.shots == 0 || it.is_melee || it.quarry.is_none() {
        return NEVER;
    }
    let keen = 1.0 - 0.5 * restlessness(it, state);
    best([
        (0.55 * keen, Motive::OutOfRange { gap: it.gap, range: it.range }),
        only_if(
            it.gap < it.range && it.is_in_plain_sight,
            0.72 * keen,
            Motive::InRange { gap: it.gap, shots: it.shots },
        ),
        only_if(
            it.melee_gap < CLOSE && it.has_room_behind && it.fighting == 0,
            0.74 * keen,
            Motive::GivingGround { gap: it.melee_gap },
        ),
    ])
}

fn screen(it: &Situation) -> Weighed {
    // The whole line does not turn round for a raid.
    let can_be_spared = it.ours.melee >= 2 * it.standing && (it.role != Some(Role::Line) || it.gap > 15.0);
    let ward = it.ward.filter(|(_, foe)| can_be_spared && foe.gap > 2.5);
    ward.map_or(NEVER, |(ward, foe)| (0.8, Motive::Protecting { ward, squad: foe.squad, gap: foe.gap }))
}

fn raid(it: &Situation, state: &SquadState) -> Weighed {
    let prey = it.prey.filter(|prey| it.is_melee && state.is_round && prey.gap < it.gap + 10.0);
    prey.map_or(NEVER, |prey| {
        let want = if it.fighting * 2 > it.standing { 0.55 } else { 1.15 };
        (want, Motive::Prey { squad: prey.squad, standing: prey.standing, gap: prey.gap })
    })
}

fn support(it: &Situation, state: &SquadState) -> Weighed {
    let Some(host) = it.host.filter(|_| it.role == Some(Role::Support) || it.is_sheltered) else { return NEVER };
    // With its line already fighting and nobody in its own reach, a polearm is wasted where it stands.
    let is_idle = it.is_melee && it.fighting == 0 && it.gap < CLOSE && restlessness(it, state) > 0.0;
    let want = match () {
        () if is_idle => 0.55,
        () if it.is_melee && it.fighting > 0 => 0.9,
        () => 0.76,
    };
    (want, Motive::Behind { squad: host.squad, gap: it.gap })
}

fn heal(it: &Situation) -> Weighed {
    let (down, hurt) = it.patients;
    only_if(
        it.is_sheltered && down + hurt > 0 && (it.host.is_some() || it.lull < 20.0),
        0.84,
        Motive::Patients { down, hurt },
    )
}

fn objective(it: &Situation) -> Weighed {
    let goal = it.objective.filter(|_| it.is_melee || it.ours.melee == 0);
    goal.map_or(NEVER, |goal| (if it.quarry.is_none() { goal.urgency.max(0.6) } else { goal.urgency }, goal.motive))
}
