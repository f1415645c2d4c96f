//! Local avoidance: adjusts a fighter's stride so that bodies do not overlap.

use std::hint::select_unpredictable;

use super::crush::JOSTLED;
use crate::games::swordcraft::sim::world::prelude::*;

/// Enemies keep this far apart (m): nobody rams or grapples.
const ARMS_LENGTH: f32 = 0.9;
/// Fighters nearer than this (m) push each other apart.
const SHOULDER_ROOM: f32 = 2.0 * BODY_RADIUS + 0.02;
/// A fighter never presses into the back of a friend who is already this near (m).
const CRUSH: f32 = 0.55;
/// The most (m) that one stride sidesteps to get round a friend.
const SIDESTEP: f32 = 0.55;
/// The most (m) that crowding pushes a fighter in one stride.
const SHOVE: f32 = 0.4;
/// The fraction of their missing elbow room that a fighter makes up in a stride.
const EDGING: f32 = 0.4;
/// The most (m) that a stride's length adds to the search for friends in the way.
const FRIEND_AHEAD: f32 = 0.5;
/// The gap (m) that a fighter leaves behind a friend's back.
const QUEUE_GAP: f32 = 0.05;
/// This many friends within a step make a crowd.
const A_CROWD: u32 = 6;
/// In a crowd, a fighter who makes less than this fraction of their stride is hemmed in.
const HEADWAY: f32 = 0.4;
/// A fighter is behind a friend when the cosine between the friend's facing and the line to them is over this.
const AT_THEIR_BACK: f32 = 0.3;

/// A fighter whom a stride would run into.
#[derive(Clone, Copy, Default)]
struct Obstacle {
    towards: Vec2,
    /// How far (m) the stride may go towards the obstacle.
    room: f32,
    /// How much further (m) than `room` the stride was meant to go.
    excess: f32,
    is_friend: bool,
}

/// Which fighters to avoid, and how.
#[derive(Clone, Copy)]
pub struct Avoidance {
    /// Friends are always avoided.
    pub foes: bool,
    pub is_pressing: bool,
    pub elbow_room: f32,
}

#[derive(Clone, Copy)]
pub struct AdjustedStride {
    pub stride: Vec2,
    /// The fighter is in a crowd of friends, and is getting nowhere.
    pub is_hemmed_in: bool,
}

/// Shortens and bends the `wished` stride, of that `length`, to avoid other fighters. `None` if nobody is in the way.
///
/// Calls `may_bump` with each fighter who is near enough for the two to end the stride overlapping.
#[inline(always)]
pub fn separation(
    id: FighterId,
    wished: Vec2,
    length: f32,
    avoidance: Avoidance,
    snapshot: &Snapshot,
    mut may_bump: impl FnMut(FighterId),
) -> Option<AdjustedStride> {
    let Avoidance { is_pressing, elbow_room, .. } = avoidance;
    let me = &snapshot[id];
    let (mut shove, mut edging, mut worst) = (Vec2::ZERO, 0.0, [Obstacle::default(); 2]);
    let mut friends = 0;
    // Two fighters on the very same spot part along the facing of the one with the lower id.
    let bearing = |near: Neighbour| {
        let distance = near.distance_squared.sqrt();
        let apart = || snapshot[id.min(near.id)].facing * if id < near.id { 1.0 } else { -1.0 };
        (if distance > 0.001 { near.offset * distance.recip() } else { apart() }, distance)
    };
    let mut mind = |towards: Vec2, room: f32, is_friend| {
        let obstacle = Obstacle { towards, room, is_friend, excess: wished.dot(towards) - room };
        if obstacle.excess > worst[1].excess {
            worst = if obstacle.excess > worst[0].excess { [obstacle, worst[0]] } else { [worst[0], obstacle] };
        }
    };
    for near in snapshot.friends_near(id, elbow_room.at_least(SHOULDER_ROOM + length.at_most(FRIEND_AHEAD))) {
        let ((towards, distance), other) = (bearing(near), &snapshot[near.id]);
        friends += 1;
        may_bump(near.id);
        shove -= towards * (SHOULDER_ROOM - distance).at_least(0.0) * 0.5;
        edging -= towards.dot(right_of(me.facing)) * (elbow_room - distance).at_least(0.0) * EDGING;
        // Friends make way for each other, but nobody pushes the one in front towards the enemy's blades.
        let queues = is_pressing & (other.facing.dot(me.facing) > 0.0);
        let holds_its_ground =
            (distance < CRUSH) | ((other.is_engaged | queues) & (other.posture != CombatPosture::Wary));
        let is_in_the_way = holds_its_ground & (towards.dot(other.facing) > AT_THEIR_BACK);
        let room = (distance - SHOULDER_ROOM - QUEUE_GAP).at_least(0.0);
        mind(towards, select_unpredictable(is_in_the_way, room, f32::INFINITY), true);
    }
    if avoidance.foes {
        for near in snapshot.near(me.side.enemy(), me.at, ARMS_LENGTH + 2.0 * length) {
            let (towards, distance) = bearing(near);
            if distance < JOSTLED {
                may_bump(near.id);
            }
            shove -= towards * (SHOULDER_ROOM - distance).at_least(0.0) * 0.5;
            // Each may take half the gap, and all that the other is giving up.
            let (gap, given) =
                ((distance - ARMS_LENGTH).at_least(0.0), snapshot[near.id].velocity.dot(towards).at_least(0.0));
            mind(towards, gap.at_most(gap / 2.0 + given * STRIDE_SECONDS), false);
        }
    }
    if shove == Vec2::ZERO && edging == 0.0 && worst[0].excess == 0.0 {
        return None;
    }
    // Obstacles are taken worst first. The order in which they were found would favour one side.
    let mut step = wished;
    for obstacle in worst {
        step -= obstacle.towards * (step.dot(obstacle.towards) - obstacle.room).at_least(0.0);
    }
    let is_hemmed_in = friends >= A_CROWD && step.dot(wished) < HEADWAY * length * length;
    let blocker = worst.into_iter().find(|obstacle| obstacle.is_friend).map(|obstacle| obstacle.towards);
    if let Some(towards) = blocker.filter(|_| is_pressing && !me.is_engaged) {
        // Sidestep round the friend, on the side that the fighter was already moving towards.
        let aside = right_of(towards);
        let way = (me.velocity * STRIDE_SECONDS * 3.0 + step).dot(aside);
        step += aside * length.at_most(SIDESTEP).copysign(way);
    }
    // Only ever sideways: nobody makes room by stepping into the enemy.
    let stride = step.clamp_length_max(length) + (shove + right_of(me.facing) * edging).clamp_length_max(SHOVE);
    Some(AdjustedStride { stride, is_hemmed_in })
}
