//! Keeps bodies out of each other.

use super::*;

/// Nobody rams or grapples: enemies keep this far apart.
const ARMS_LENGTH: f32 = 0.9;
const SHOULDER_ROOM: f32 = 2.0 * BODY_RADIUS + 0.02;
/// Nobody presses on into a friend who is already this near.
const CRUSH: f32 = 0.55;
/// The most that a stride goes round a friend, and that a crush moves anyone.
const SIDESTEP: f32 = 0.55;
const SHOVE: f32 = 0.4;
/// The share of the elbow room that they lack which someone makes up in a stride.
const EDGING: f32 = 0.4;
/// How far along a stride friends are looked for, and how far short of one's back it stops.
const FRIEND_AHEAD: f32 = 0.5;
const QUEUE_GAP: f32 = 0.05;
/// This many friends within a step make a crowd, in which a stride that gets under this share of its way is wasted.
const A_CROWD: u32 = 6;
const HEADWAY: f32 = 0.4;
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

/// Whom a fighter looks out for, and how.
#[derive(Clone, Copy)]
pub struct Heed {
    pub friends: bool,
    pub foes: bool,
    pub is_pressing: bool,
    pub elbow_room: f32,
}

#[derive(Clone, Copy)]
pub struct Bent {
    pub stride: Vec2,
    /// They are in a crowd of friends, and are getting nowhere.
    pub is_hemmed_in: bool,
}

/// Shortens and bends a stride of that `length` so that it goes through nobody. `None` if nobody is in the way.
#[inline]
pub fn separation(id: FighterId, wished: Vec2, length: f32, heed: Heed, snapshot: &Snapshot) -> Option<Bent> {
    let Heed { is_pressing, elbow_room, .. } = heed;
    let me = &snapshot[id];
    let (mut shove, mut edging, mut worst) = (Vec2::ZERO, 0.0, [Obstacle::default(); 2]);
    let mut friends = 0;
    // Two on the very same spot part along the line that the first of them faces.
    let bearing = |near: Near| {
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
    if heed.friends {
        snapshot.friends_near(id, elbow_room.max(SHOULDER_ROOM + length.min(FRIEND_AHEAD)), |near| {
            let ((towards, distance), other) = (bearing(near), &snapshot[near.id]);
            friends += 1;
            shove -= towards * positive(SHOULDER_ROOM - distance) * 0.5;
            edging -= towards.dot(right_of(me.facing)) * positive(elbow_room - distance) * EDGING;
            // Friends make way for each other, but nobody pushes the one in front towards the enemy's blades.
            let queues = is_pressing & (other.facing.dot(me.facing) > 0.0);
            let holds_its_ground = (distance < CRUSH) | ((other.is_engaged | queues) & (other.poise != Poise::Wary));
            if holds_its_ground & (towards.dot(other.facing) > AT_THEIR_BACK) {
                mind(towards, positive(distance - SHOULDER_ROOM - QUEUE_GAP), true);
            }
        });
    }
    if heed.foes {
        snapshot.near(me.side.enemy(), me.at, ARMS_LENGTH + 2.0 * length, |near| {
            let (towards, distance) = bearing(near);
            shove -= towards * positive(SHOULDER_ROOM - distance) * 0.5;
            // Each may take half the gap, and all that the other is giving up.
            let (gap, given) = (positive(distance - ARMS_LENGTH), positive(snapshot[near.id].velocity.dot(towards)));
            mind(towards, gap.min(gap / 2.0 + given * STRIDE_SECONDS), false);
        });
    }
    if shove == Vec2::ZERO && edging == 0.0 && worst[0].excess == 0.0 {
        return None;
    }
    // By how much each is in the way, and not in the order found, which would favour one hand.
    let mut step = wished;
    for obstacle in worst {
        step -= obstacle.towards * positive(step.dot(obstacle.towards) - obstacle.room);
    }
    let is_hemmed_in = friends >= A_CROWD && step.dot(wished) < HEADWAY * length * length;
    let blocker = worst.into_iter().find(|obstacle| obstacle.is_friend).map(|obstacle| obstacle.towards);
    if let Some(towards) = blocker.filter(|_| is_pressing && !me.is_engaged) {
        // Round the friend's back, keeping on the way they were already going.
        let aside = right_of(towards);
        let way = (me.velocity * STRIDE_SECONDS * 3.0 + step).dot(aside);
        step += aside * length.min(SIDESTEP).copysign(way);
    }
    // Only ever sideways: nobody makes room by stepping into the enemy.
    let stride = step.clamp_length_max(length) + (shove + right_of(me.facing) * edging).clamp_length_max(SHOVE);
    Some(Bent { stride, is_hemmed_in })
}
