//! Turns an [`Intent`] into a place to go, a way to face and a gait.

use super::{Duel, HALF_STEP, Intent};
use crate::games::swordcraft::sim::world::prelude::*;

/// Further than this (m) from their place in the ranks, a fighter jogs to catch up.
const LAGGING: f32 = 1.0;
/// Further than this (m) from their slot, a fighter faces the way they are going.
const TRAVELLING: f32 = 2.0;
/// How far (m) beyond a waypoint a fighter aims, so as not to slow down for it.
const PAST_A_CORNER: f32 = 0.4;
/// A fighter turns to face a foe who is within this distance (m) of measure.
const THREAT_MARGIN: f32 = 1.0;
const COS_50_DEGREES: f32 = 0.64;
/// The squared speed (m²/s²) above which a slot counts as running.
const RUNNING_SQUARED: f32 = 2.5;

/// Where a fighter wants to go and face, before avoiding anyone.
pub struct SteeringGoal {
    pub goal: Vec2,
    /// The goal's own velocity, to keep step with.
    pub drift: Vec2,
    /// `None` faces the direction of travel.
    pub face: Option<Vec2>,
    pub gait: Gait,
    /// The fighter is trying to reach someone, and will go round friends to do it.
    pub is_pressing: bool,
}

pub fn wish(me: &FighterView, intent: Intent, slot: &FormationSlot, place: Vec2, duel: Option<Duel>) -> SteeringGoal {
    let astray = me.at.distance_squared(place);
    let is_running = slot.gait > Gait::Walk && slot.velocity.length_squared() > RUNNING_SQUARED;
    let travels = astray > TRAVELLING * TRAVELLING || is_running;
    let mut wish = SteeringGoal {
        goal: place,
        drift: slot.velocity,
        face: (!travels || slot.stance == Stance::Backing).then_some(slot.facing),
        gait: if astray > LAGGING * LAGGING && slot.is_in_ranks { slot.gait.max(Gait::Jog) } else { slot.gait },
        is_pressing: slot.stance == Stance::Loose,
    };
    match intent {
        Intent::CarryFlag { home: goal } | Intent::GoToPatient { bedside: goal } => {
            return SteeringGoal { goal, drift: Vec2::ZERO, face: None, gait: Gait::Jog, is_pressing: true };
        }
        Intent::Heal { patient: at } | Intent::Cast { mark: at } => {
            return SteeringGoal { goal: me.at, drift: Vec2::ZERO, face: Some(at - me.at), ..wish };
        }
        Intent::Flee => return SteeringGoal { face: None, ..wish },
        Intent::Kneel => return SteeringGoal { goal: me.at, drift: Vec2::ZERO, face: Some(me.facing), ..wish },
        Intent::SeekHealer { healer } => (wish.goal, wish.drift, wish.face) = (healer, Vec2::ZERO, None),
        Intent::Reel | Intent::Answer => (wish.goal, wish.drift) = (me.at, Vec2::ZERO),
        Intent::Shoot { mark } | Intent::HoldMeasure { mark: Some(mark), .. } => wish.face = Some(mark - me.at),
        _ => {}
    }
    if let Some(duel) = duel {
        confront(me, intent, slot, &duel, &mut wish);
    }
    wish
}

/// Adjusts `wish` for the foe that the fighter is striking at or keeping measure from.
fn confront(me: &FighterView, intent: Intent, slot: &FormationSlot, duel: &Duel, wish: &mut SteeringGoal) {
    let towards = duel.towards();
    let is_threatened =
        duel.distance < duel.measure() + THREAT_MARGIN || matches!(intent, Intent::HangBack { .. } | Intent::Reel);
    let is_in_the_way = intent.strikes() || (duel.is_in_reach() && towards.dot(me.facing) > COS_60_DEGREES);
    if is_threatened && (slot.stance != Stance::Passing || is_in_the_way) {
        // In a line, a shield stays square to the front while its bearer strikes across.
        let keeps_front = slot.stance == Stance::Formed && me.is_guarded && towards.dot(slot.facing) > COS_50_DEGREES;
        wish.face = Some(if keeps_front { slot.facing } else { towards });
    }
    // Without matching the foe's speed, a fighter would trail a retreating enemy for ever, just out of reach.
    let pursuit = towards * duel.foe.velocity.dot(towards).at_least(0.0);
    match intent {
        Intent::Evade => (wish.goal, wish.drift, wish.gait) = (me.at - towards, Vec2::ZERO, Gait::Jog),
        Intent::GiveGround { roams } => {
            (wish.goal, wish.drift, wish.is_pressing) = (me.at - towards, Vec2::ZERO, roams)
        }
        Intent::Answer if duel.distance < duel.mine.reach + HALF_STEP => {
            wish.goal += towards * (duel.distance - duel.mine.reach + duel.estimates[TuningParam::StepIn]).at_least(0.0)
        }
        Intent::HangBack { spot } => (wish.goal, wish.drift, wish.is_pressing) = (spot, Vec2::ZERO, false),
        Intent::GoIn { spot, roams, .. } => {
            (wish.goal, wish.is_pressing, wish.gait) = (spot, roams, wish.gait.max(Gait::Jog));
            wish.drift = if duel.distance > duel.striking_distance() { pursuit } else { Vec2::ZERO };
        }
        Intent::HoldMeasure { spot, roams, .. } => {
            let is_far = duel.distance > duel.measure() + THREAT_MARGIN;
            (wish.goal, wish.is_pressing) = (spot, roams);
            wish.drift = if roams && duel.distance > duel.measure() { pursuit } else { Vec2::ZERO };
            wish.gait = if roams && is_far { wish.gait.max(Gait::Jog) } else { wish.gait };
        }
        _ => {}
    }
}

/// Redirects `wish` to the next waypoint when terrain is in the way.
pub fn follow_path(
    at: Vec2,
    wish: &mut SteeringGoal,
    locomotion: &mut Locomotion,
    slot: &FormationSlot,
    ground: &Ground,
    rethinks: bool,
) {
    if rethinks || locomotion.via.is_some_and(|via| via.distance(at) < REACHED.at_least(locomotion.stride.length())) {
        let goal = ground.inside(wish.goal);
        let next = ground.route(at, goal).or_else(|| ground.route(at, slot.rally));
        locomotion.via = next.filter(|&next| next != goal);
    }
    if let Some(via) = locomotion.via {
        // Aim beyond the waypoint, so as not to slow down for it.
        let stride = via - at + (via - at).normalize_or_zero() * if via == slot.rally { 0.0 } else { PAST_A_CORNER };
        (wish.goal, wish.drift) = (at + stride, Vec2::ZERO);
        if slot.stance != Stance::Backing {
            wish.face = wish.face.filter(|&face| face != slot.facing);
        }
    }
}
