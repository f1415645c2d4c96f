//! Turns each fighter's [`SteeringGoal`] into a displacement, and applies it. Writes [`Locomotion`] and [`Kinematics`].

use std::hint::select_unpredictable;

use super::{
    Crush, Duel, Intent,
    crush::OVERLAPPING,
    separation::{AdjustedStride, Avoidance, separation},
    steering_goal::{SteeringGoal, follow_path, wish},
};
use crate::games::swordcraft::sim::world::prelude::*;

/// The desired speed (m/s) for each metre to the goal.
const STEERING_GAIN: f32 = 1.7;
/// A stride no longer than this (m) is too short to run into anyone.
const SHUFFLE: f32 = 0.15;
/// Enemies are avoided only when the foe is within this distance (m), plus twice the stride's length.
const AVOID_FOE_RANGE: f32 = 1.4;
/// The ticks from one try at getting through a crowd to the next.
const QUEUE_TICKS: u32 = 4 * STRIDE_TICKS;
/// The fraction of their extra running speed that a fighter with no stamina keeps.
const SPENT_PACE: f32 = 0.3;
/// The fraction of walking speed lost when going backwards.
const BACKPEDAL: f32 = 0.2;
/// A fighter this near (m) to their slot is in their place.
const IN_PLACE: f32 = 0.25;
/// A fighter faces the way that their slot does if the cosine between the two is over this.
const COS_SQUARE: f32 = 0.999;
/// A desired speed below this (m/s) is not worth a step.
const STANDING_STILL: f32 = 0.1;
/// A fighter this near (m) to what they would face keeps the facing that they have.
const NO_WAY_TO_FACE: f32 = 0.05;
/// The least speed (m/s) that running adds to a walk.
const LEAST_RUN: f32 = 0.25;
/// Moving 1.2 times as fast as a gait costs the next gait's stamina. This is that factor, squared.
const OVER_THE_GAIT_SQUARED: f32 = 1.44;

/// A fighter who is to move in this stride.
struct Walker<'a> {
    id: FighterId,
    me: &'a FighterView,
    locomotion: &'a mut Locomotion,
    perception: &'a Perception,
    wish: SteeringGoal,
    is_in_place: bool,
    /// The distance (m) to their foe, or 0 if they have none.
    foe_distance: f32,
    /// The length (m) of the stride that they would take if nobody were in the way.
    length: f32,
}

impl Walker<'_> {
    /// Plans the stride and the turn as if nobody were in the way.
    #[inline(always)]
    fn set_out(&mut self, BattleConfig { deployment, estimates }: &BattleConfig) {
        let Self { me, locomotion, wish, .. } = self;
        let wished = wished_velocity(me, wish, locomotion, estimates, &deployment.ground);
        locomotion.stride = me.velocity.lerp(wished, estimates[TuningParam::Nimbleness]) * STRIDE_SECONDS;
        debug_assert!(locomotion.stride.is_finite(), "the edge of the arena would hide this: {me:?}");
        let face = wish.face.unwrap_or(wish.goal - me.at);
        let has_a_way = face.length_squared() >= NO_WAY_TO_FACE * NO_WAY_TO_FACE;
        locomotion.turning_to = select_unpredictable(has_a_way, face * face.length_recip(), me.facing);
        update_stamina(locomotion, me.velocity.length_squared(), estimates);
        self.length = locomotion.stride.length();
    }

    /// Bends the planned stride round other fighters.
    #[inline(always)]
    fn avoid_others(self, snapshot: &Snapshot, estimates: &Estimates, now: Clock, crush: &mut Crush) {
        let Self { id, me, locomotion, perception, wish, is_in_place, foe_distance, length } = self;
        let may_meet_foes = perception.has_enemy_near & (length > SHUFFLE);
        // A fighter who had room at the last stride skips this check, unless an enemy is near.
        if locomotion.has_room & !may_meet_foes {
            locomotion.has_room = is_in_place;
            return;
        }
        let avoidance = Avoidance {
            foes: may_meet_foes & (foe_distance < AVOID_FOE_RANGE + 2.0 * length),
            is_pressing: wish.is_pressing,
            elbow_room: if wish.is_pressing & perception.is_engaged { estimates[TuningParam::ElbowRoom] } else { 0.0 },
        };
        let may_bump = |other| crush.neighbours.extend((!me.is_safe).then_some([id, other]));
        let adjusted = separation(id, locomotion.stride, length, avoidance, snapshot, may_bump);
        locomotion.has_room = is_in_place | adjusted.is_none();
        if let Some(AdjustedStride { stride, is_hemmed_in }) = adjusted {
            locomotion.stride = stride;
            if is_hemmed_in {
                locomotion.waits_until = now.0 + QUEUE_TICKS;
            }
        }
    }
}

/// Plans each fighter's displacement and turn for this stride, avoiding terrain and other fighters.
pub fn steer(
    BattleView { setting, clock, snapshot }: BattleView,
    mut crush: ResMut<Crush>,
    mut fighters: Query<(&FighterId, &mut Locomotion, &Perception, &FormationSlot, &Intent)>,
) {
    let (estimates, ground, snapshot, now) = (&setting.estimates, &setting.ground, &*snapshot, *clock);
    let mut walkers = Vec::with_capacity(setting.fighters.len());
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
        if duel.is_some_and(|duel| duel.distance < OVERLAPPING) && !me.is_safe {
            crush.overlapping.push(id);
        }
        let foe_distance = duel.map_or(0.0, |duel| duel.distance);
        walkers.push(Walker { id, me, locomotion, perception, wish, is_in_place, foe_distance, length: 0.0 });
    }
    // In a loop of its own, which has no branch to mispredict, several walkers' square roots are worked out at once.
    for walker in &mut walkers {
        walker.set_out(&setting);
    }
    for walker in walkers {
        walker.avoid_others(snapshot, estimates, now, &mut crush);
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

fn wished_velocity(
    me: &FighterView,
    wish: &SteeringGoal,
    locomotion: &Locomotion,
    estimates: &Estimates,
    ground: &Ground,
) -> Vec2 {
    let velocity = wish.drift + (wish.goal - me.at) * STEERING_GAIN;
    let speed = velocity.length();
    let heading = velocity / speed.at_least(STANDING_STILL);
    let walk = estimates.speed[Gait::Walk];
    let run = (estimates.speed[wish.gait] * locomotion.pace - walk).at_least(LEAST_RUN)
        * (SPENT_PACE + (1.0 - SPENT_PACE) * locomotion.wind);
    // Nobody runs sideways, and backwards is slower than a walk.
    let ahead = heading.dot(me.facing);
    let top = walk * (1.0 + BACKPEDAL * ahead.at_most(0.0)) + run * ahead.at_least(0.0);
    heading * speed.at_most(top * ground.going(me.at, heading)) * f32::from(speed >= STANDING_STILL)
}

/// Turns `facing` towards `wanted`, by at most 90°.
fn turned(facing: Vec2, wanted: Vec2) -> Vec2 {
    if facing.dot(wanted) >= 0.0 { wanted } else { facing.perp() * facing.perp_dot(wanted).signum() }
}

fn update_stamina(locomotion: &mut Locomotion, speed_squared: f32, estimates: &Estimates) {
    let faster_than = |gait| speed_squared > estimates.speed[gait] * estimates.speed[gait] * OVER_THE_GAIT_SQUARED;
    let seconds = [estimates.wind[Gait::Walk], -estimates.wind[Gait::Jog], -estimates.wind[Gait::Sprint]];
    let change = STRIDE_SECONDS / seconds[usize::from(faster_than(Gait::Walk)) + usize::from(faster_than(Gait::Jog))];
    locomotion.wind = (locomotion.wind + change).clamp(0.0, 1.0);
}
