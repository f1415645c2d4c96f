//! Keeps bodies out of each other.

use super::*;

/// Nobody rams or grapples: enemies keep this far apart.
const ARMS_LENGTH: f32 = 0.9;
const SHOULDER_ROOM: f32 = 2.0 * BODY_RADIUS + 0.02;
/// Nobody presses on into a friend who is already this near.
const CRUSH: f32 = 0.55;
/// The most that a stride goes round a friend, and that a crush moves anyone.
const SIDESTEP: f32 = 0.36;
const SHOVE: f32 = 0.3;
/// The share of the elbow room that they lack which someone makes up in a stride.
const EDGING: f32 = 0.3;
/// How far along a stride friends are looked for, and how far short of one's back it stops.
const FRIEND_AHEAD: f32 = 0.16;
const QUEUE_GAP: f32 = 0.05;
/// The cosine, off a friend's facing, within which someone is behind them.
const AT_THEIR_BACK: f32 = 0.3;

/// Someone whom a stride would run into.
#[derive(Clone, Copy, Default)]
struct Obstacle {
    towards: Vec2,
    /// How far the stride may go towards them, and how much further it was meant to.
    room: f32,
    excess: f32,
    is_friend: bool,
}

/// Shortens and bends a stride so that it goes through nobody. `None` if nobody is in the way.
#[inline]
pub fn separation(
    id: FighterId,
    wished: Vec2,
    is_pressing: bool,
    elbow_room: f32,
    snapshot: &Snapshot,
) -> Option<Vec2> {
    let me = &snapshot[id];
    let (mut shove, mut edging, mut worst) = (Vec2::ZERO, 0.0, [Obstacle::default(); 2]);
    let length = wished.length();
    let wary = if length == 0.0 { SHOULDER_ROOM } else { ARMS_LENGTH + 2.0 * length };
    snapshot.near_each(me.at, me.side, elbow_room.max(SHOULDER_ROOM + length.min(FRIEND_AHEAD)), wary, |near| {
        if near.id == id {
            return;
        }
        let is_friend = near.side == me.side;
        let distance = near.distance_squared.sqrt();
        // Two on the very same spot part along the line that the first of them faces.
        let apart = || snapshot[id.min(near.id)].facing * if id < near.id { 1.0 } else { -1.0 };
        let towards = if distance > 0.001 { near.offset / distance } else { apart() };
        shove -= towards * (SHOULDER_ROOM - distance).max(0.0) * 0.5;
        if is_friend {
            edging -= towards.dot(right_of(me.facing)) * (elbow_room - distance).max(0.0) * EDGING;
        }
        // Friends make way for each other, but nobody pushes the one in front towards the enemy's blades.
        let other = &snapshot[near.id];
        let queues = is_pressing && other.facing.dot(me.facing) > 0.0;
        let holds_its_ground = distance < CRUSH || ((other.is_engaged || queues) && other.poise != Poise::Wary);
        if !is_friend || (holds_its_ground && towards.dot(other.facing) > AT_THEIR_BACK) {
            let room = if is_friend { distance - SHOULDER_ROOM - QUEUE_GAP } else { (distance - ARMS_LENGTH) / 2.0 };
            let obstacle =
                Obstacle { towards, room: room.max(0.0), is_friend, excess: wished.dot(towards) - room.max(0.0) };
            if obstacle.excess > worst[1].excess {
                worst = if obstacle.excess > worst[0].excess { [obstacle, worst[0]] } else { [worst[0], obstacle] };
            }
        }
    });
    if shove == Vec2::ZERO && edging == 0.0 && worst[0].excess == 0.0 {
        return None;
    }
    // By how much each is in the way, and not in the order found, which would favour one hand.
    let mut step = wished;
    for obstacle in worst {
        step -= obstacle.towards * (step.dot(obstacle.towards) - obstacle.room).max(0.0);
    }
    let blocker = worst.into_iter().find(|obstacle| obstacle.is_friend).map(|obstacle| obstacle.towards);
    if let Some(towards) = blocker.filter(|_| is_pressing && !me.is_engaged) {
        // Round the friend's back, keeping on the way they were already going.
        let aside = right_of(towards);
        let way = (me.velocity * STRIDE_SECONDS * 3.0 + step).dot(aside);
        step += aside * length.min(SIDESTEP).copysign(way);
    }
    // Only ever sideways: nobody makes room by stepping into the enemy.
    Some(step.clamp_length_max(length) + (shove + right_of(me.facing) * edging).clamp_length_max(SHOVE))
}
