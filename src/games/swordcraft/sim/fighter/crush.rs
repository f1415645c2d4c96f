//! Parts bodies that steering has let overlap, as it does when a crowd presses onto a bridge.

use crate::games::swordcraft::sim::world::prelude::*;

/// Two bodies whose centres are nearer than this (m) overlap.
pub const OVERLAPPING: f32 = 0.47;
/// Round an overlap, any two bodies nearer than this (m) are pushed apart.
const TOUCHING: f32 = 0.5;
/// The distance (m) that they are parted to.
const PARTED: f32 = 0.58;
/// Those who were this near (m) to an overlap may be pushed aside to make room.
pub const JOSTLED: f32 = 1.1;
/// Parting one pair can close up another, so every pair is gone through up to this many times.
const MOST_ROUNDS: usize = 5;

/// Where steering saw that bodies might end this stride overlapping.
#[derive(Resource, Default)]
pub struct Crush {
    /// The fighters who are known to overlap another.
    pub overlapping: Vec<FighterId>,
    /// The pairs who began the stride within a step of each other.
    pub neighbours: Vec<[FighterId; 2]>,
    /// Where everyone is after the stride, indexed by [`FighterId`].
    pub positions: Vec<Vec2>,
}

impl Crush {
    pub fn new(fighters: usize) -> Self {
        Self { positions: vec![Vec2::ZERO; fighters], ..Self::default() }
    }
}

/// Runs once everyone has moved, while the [`Snapshot`] still has them where the stride began.
pub fn part_bodies(
    (setting, entities, snapshot): (Res<BattleConfig>, Res<FighterEntities>, Res<Snapshot>),
    (mut crush, mut bodies): (ResMut<Crush>, Local<Vec<(FighterId, Vec2)>>),
    mut fighters: Query<(&mut Kinematics, &mut Locomotion)>,
) {
    let Crush { overlapping, neighbours, positions } = &mut *crush;
    for [one, other] in neighbours.drain(..) {
        if positions[one.index()].distance_squared(positions[other.index()]) < OVERLAPPING * OVERLAPPING {
            overlapping.push(one.min(other));
        }
    }
    // Each knot is parted in turn, so they must be taken in id order.
    overlapping.sort_unstable();
    overlapping.dedup();
    for id in overlapping.drain(..) {
        bodies.clear();
        for side in [snapshot[id].side, snapshot[id].side.enemy()] {
            bodies.extend(
                snapshot.near(side, snapshot[id].at, JOSTLED).map(|near| (near.id, positions[near.id.index()])),
            );
        }
        let mut has_moved = false;
        for _ in 0..MOST_ROUNDS {
            if !part_once(&mut bodies, &snapshot, &setting.ground) {
                break;
            }
            has_moved = true;
        }
        for &(id, at) in bodies.iter().filter(|_| has_moved) {
            let (mut kinematics, mut locomotion) =
                fighters.get_mut(entities.entity(id)).expect("every fighter has kinematics");
            // Someone who is pushed may now overlap another, so they must look again at the next stride.
            if at != kinematics.at {
                (locomotion.waits_until, locomotion.has_room) = (0, false);
            }
            positions[id.index()] = at;
            (kinematics.at, kinematics.velocity) = (at, (at - snapshot[id].at) / STRIDE_SECONDS);
        }
    }
}

/// Pushes each overlapping pair apart. Returns whether there was any.
fn part_once(bodies: &mut [(FighterId, Vec2)], snapshot: &Snapshot, ground: &Ground) -> bool {
    let mut was_overlapping = false;
    for one in 1..bodies.len() {
        for other in 0..one {
            if bodies[one].1.distance_squared(bodies[other].1) < TOUCHING * TOUCHING {
                part_pair(bodies, [one, other], snapshot, ground);
                was_overlapping = true;
            }
        }
    }
    was_overlapping
}

fn part_pair(bodies: &mut [(FighterId, Vec2)], [one, other]: [usize; 2], snapshot: &Snapshot, ground: &Ground) {
    let away = (bodies[other].1 - bodies[one].1).normalize_or(right_of(snapshot[bodies[one].0].facing));
    // If a wall or the water stops one of them, the other gives all the ground.
    for (index, way, share) in [(one, -away, 0.5), (other, away, 1.0), (one, -away, 1.0)] {
        let overlap = PARTED - bodies[one].1.distance(bodies[other].1);
        let (id, at) = &mut bodies[index];
        // A stride is replayed as a straight line, which must not go through a wall.
        let end = (overlap > 0.01).then(|| ground.step(*at, *at + way * overlap * share));
        *at = end.filter(|&end| ground.can_strike(snapshot[*id].at, end)).unwrap_or(*at);
    }
}
