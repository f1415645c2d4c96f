//! Turns each [`Intent`] into a displacement, and applies it. Writes [`Locomotion`] and [`Kinematics`].

use super::{
    Crush, Duel, HALF_STEP, Intent,
    crush::OVERLAPPING,
    separation::{Avoidance, separation},
};
use crate::games::swordcraft::sim::world::prelude::*;

/// The desired speed (m/s) for each metre to the goal.
const STEERING_GAIN: f32 = 1.7;
/// A stride no longer than this (m) is too short to run into anyone.
const SHUFFLE: f32 = 0.15;
/// Enemies are avoided only when the foe is within this distance (m), plus twice the stride's length.
const AVOID_FOE_RANGE: f32 = 1.4;
/// Further than this (m) from their place in the ranks, a fighter jogs to catch up.
const LAGGING: f32 = 1.0;
/// Further than this (m) from their slot, a fighter faces the way they are going.
const TRAVELLING: f32 = 2.0;
/// The ticks from one try at getting through a crowd to the next.
const QUEUE_TICKS: u32 = 4 * STRIDE_TICKS;
/// How far (m) beyond a waypoint a fighter aims, so as not to slow down for it.
const PAST_A_CORNER: f32 = 0.4;
/// A fighter turns to face a foe who is within this distance (m) of measure.
const THREAT_MARGIN: f32 = 1.0;
/// The fraction of their extra running speed that a fighter with no stamina keeps.
const SPENT_PACE: f32 = 0.3;
/// The fraction of walking speed lost when going backwards.
const BACKPEDAL: f32 = 0.2;
/// A fighter this near (m) to their slot is in their place.
const IN_PLACE: f32 = 0.25;
/// A fighter faces the way that their slot does if the cosine between the two is over this.
const COS_SQUARE: f32 = 0.999;
const COS_50_DEGREES: f32 = 0.64;
/// A desired speed below this (m/s) is not worth a step.
const STANDING_STILL: f32 = 0.1;
/// The least speed (m/s) that running adds to a walk.
const LEAST_RUN: f32 = 0.25;
/// The squared speed (m²/s²) above which a slot counts as running.
const RUNNING_SQUARED: f32 = 2.5;
/// Moving 1.2 times as fast as a gait costs the next gait's stamina. This is that factor, squared.
const OVER_THE_GAIT_SQUARED: f32 = 1.44;

/// Where a fighter wants to go and face, before avoiding anyone.
struct SteeringGoal {
    goal: Vec2,
    /// The goal's own velocity, to keep step with.
    drift: Vec2,
    /// `None` faces the direction of travel.
    face: Option<Vec2>,
    gait: Gait,
    /// The fighter is trying to reach someone, and will go round friends to do it.
    is_pressing: bool,
}

/// Plans each fighter's displacement and turn for this stride, avoiding terrain and other fighters.
pub fn steer(
    BattleView { setting, clock, snapshot }: BattleView,
    mut crush: ResMut<Crush>,
    mut fighters: Query<(&FighterId, &mut Locomotion, &Perception, &FormationSlot, &Intent)>,
) {
    let (estimates, ground, snapshot, now) = (&setting.estimates, &setting.ground, &*snapshot, *clock);
    for (&id, locomotion, perception, slot, &intent) in &mut fighters {
        if matches!(intent, Intent::Lie) {
            continue;
        }
        let (me, locomotion) = (&snapshot[id], locomotion.into_inner());
        if now.0 < locomotion.waits_until && !perception.is_engaged && !perception.is_startled {
            // Their last stride may have ended on top of another's.
            if locomotion.stride != Vec2::ZERO && !me.is_safe && snapshot.count(me.side, me.at, OVERLAPPING) > 1 {
                crush.overlapping.push(id);
            }
            locomotion.stride = Vec2::ZERO;
            update_stamina(locomotion, 0.0, estimates);
            continue;
        }
        // Away from the enemy, a fighter who is in their place has room there, and seldom needs to check.
        let is_in_place = intent == Intent::KeepSlot
            && slot.is_in_ranks
            && !perception.has_enemy_near
            && me.at.distance_squared(slot.place(now)) < IN_PLACE * IN_PLACE
            && !(now.0 + perception.phase).is_multiple_of(QUEUE_TICKS)
            && locomotion.has_room;
        if is_in_place
            && slot.velocity == Vec2::ZERO
            && me.velocity == Vec2::ZERO
            && me.facing.dot(slot.facing) > COS_SQUARE
        {
            locomotion.stride = Vec2::ZERO;
            update_stamina(locomotion, 0.0, estimates);
            continue;
        }
        let foe = if intent.strikes() { perception.target } else { perception.threat };
        let duel = foe.map(|foe| Duel::between(me, &snapshot[foe], estimates));
        let mut wish = wish(me, intent, slot, slot.place(now), duel);
        if !ground.is_open() {
            follow_path(me.at, &mut wish, locomotion, slot, ground, perception.phase == now.0 % THINK_TICKS);
        }
        let velocity = me
            .velocity
            .lerp(wished_velocity(me, &wish, locomotion, estimates, ground), estimates[TuningParam::Nimbleness]);
        let wished = velocity * STRIDE_SECONDS;
        debug_assert!(wished.is_finite(), "the edge of the arena would hide this: {slot:?}");
        let length = wished.length();
        let avoidance = Avoidance {
            // A fighter who had room at the last stride skips this check, unless an enemy is near.
            friends: !locomotion.has_room || (perception.has_enemy_near && length > SHUFFLE),
            foes: perception.has_enemy_near
                && length > SHUFFLE
                && duel.is_none_or(|duel| duel.distance < AVOID_FOE_RANGE + 2.0 * length),
            is_pressing: wish.is_pressing,
            elbow_room: if wish.is_pressing && perception.is_engaged { estimates[TuningParam::ElbowRoom] } else { 0.0 },
        };
        let may_bump = |other| crush.neighbours.extend((!me.is_safe).then_some([id, other]));
        let adjusted = (avoidance.friends || avoidance.foes)
            .then(|| separation(id, wished, length, avoidance, snapshot, may_bump))
            .flatten();
        locomotion.has_room = is_in_place || (avoidance.friends && adjusted.is_none());
        locomotion.stride = adjusted.map_or(wished, |adjusted| adjusted.stride);
        if adjusted.is_some_and(|adjusted| adjusted.is_hemmed_in) {
            locomotion.waits_until = now.0 + QUEUE_TICKS;
        }
        if duel.is_some_and(|duel| duel.distance < OVERLAPPING) && !me.is_safe {
            crush.overlapping.push(id);
        }
        let face = wish.face.unwrap_or(wish.goal - me.at);
        locomotion.turning_to = if face.length_squared() < 0.0025 { me.facing } else { face.normalize() };
        update_stamina(locomotion, me.velocity.length_squared(), estimates);
    }
}

/// Moves and turns every fighter as planned. The downed have a zero stride, and so stay where they lie.
pub fn apply_movement(
    setting: Res<BattleConfig>,
    mut crush: ResMut<Crush>,
    mut fighters: Query<(&FighterId, &mut Kinematics, &Locomotion)>,
) {
    let (ground, positions) = (&setting.ground, &mut crush.positions);
    for (id, mut kinematics, locomotion) in &mut fighters {
        let at = ground.step(kinematics.at, kinematics.at + locomotion.stride);
        positions[id.index()] = at;
        let velocity = (at - kinematics.at) * STRIDE_SECONDS.recip();
        *kinematics = Kinematics { at, facing: turned(kinematics.facing, locomotion.turning_to), velocity };
    }
}

fn wish(me: &FighterView, intent: Intent, slot: &FormationSlot, place: Vec2, duel: Option<Duel>) -> SteeringGoal {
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
    let pursuit = towards * duel.foe.velocity.dot(towards).max(0.0);
    match intent {
        Intent::Evade => (wish.goal, wish.drift, wish.gait) = (me.at - towards, Vec2::ZERO, Gait::Jog),
        Intent::GiveGround { roams } => {
            (wish.goal, wish.drift, wish.is_pressing) = (me.at - towards, Vec2::ZERO, roams)
        }
        Intent::Answer if duel.distance < duel.mine.reach + HALF_STEP => {
            wish.goal += towards * (duel.distance - duel.mine.reach + duel.estimates[TuningParam::StepIn]).max(0.0)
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
fn follow_path(
    at: Vec2,
    wish: &mut SteeringGoal,
    locomotion: &mut Locomotion,
    slot: &FormationSlot,
    ground: &Ground,
    rethinks: bool,
) {
    if rethinks || locomotion.via.is_some_and(|via| via.distance(at) < REACHED.max(locomotion.stride.length())) {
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

fn wished_velocity(
    me: &FighterView,
    wish: &SteeringGoal,
    locomotion: &Locomotion,
    estimates: &Estimates,
    ground: &Ground,
) -> Vec2 {
    let velocity = wish.drift + (wish.goal - me.at) * STEERING_GAIN;
    let speed = velocity.length();
    if speed < STANDING_STILL {
        return Vec2::ZERO;
    }
    let heading = velocity / speed;
    let walk = estimates.speed[Gait::Walk];
    let run = (estimates.speed[wish.gait] * locomotion.pace - walk).max(LEAST_RUN)
        * (SPENT_PACE + (1.0 - SPENT_PACE) * locomotion.wind);
    // Nobody runs sideways, and backwards is slower than a walk.
    let ahead = heading.dot(me.facing);
    let top = walk * (1.0 + BACKPEDAL * ahead.min(0.0)) + run * ahead.max(0.0);
    heading * speed.min(top * ground.going(me.at, heading))
}

/// Turns `facing` towards `wanted`, by at most 90°.
fn turned(facing: Vec2, wanted: Vec2) -> Vec2 {
    if facing.dot(wanted) >= 0.0 { wanted } else { facing.perp() * facing.perp_dot(wanted).signum() }
}

fn update_stamina(locomotion: &mut Locomotion, speed_squared: f32, estimates: &Estimates) {
    let faster_than = |gait| speed_squared > estimates.speed[gait] * estimates.speed[gait] * OVER_THE_GAIT_SQUARED;
    let change = match (faster_than(Gait::Walk), faster_than(Gait::Jog)) {
        (_, true) => -STRIDE_SECONDS / estimates.wind[Gait::Sprint],
        (true, _) => -STRIDE_SECONDS / estimates.wind[Gait::Jog],
        _ => STRIDE_SECONDS / estimates.wind[Gait::Walk],
    };
    locomotion.wind = (locomotion.wind + change).clamp(0.0, 1.0);
}
