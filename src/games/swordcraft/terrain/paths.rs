//! Shortest ways round the terrain, from corner to corner.
//!
//! A graph of corners is exact at any arena size and looks the same from both ends of the field, which a grid
//! of cells is not. Its tables are filled in as they are first needed.

use std::sync::OnceLock;

use pathfinding::prelude::dijkstra_all;

use super::*;

/// How far off a corner its waypoint stands, each way: a wide berth where there is room for one.
const BERTHS: [f32; 2] = [0.7, 0.42];
/// How many of the waypoints in sight of a goal are tried as the last one before it.
const GATES: usize = 4;
/// Of two ways that are as long, everyone takes the one to their own right. Left to rounding, both armies would take
/// the same side of the map, which may suit one of them better.
const KEEP_RIGHT: f32 = 0.005;
/// A waypoint this near has been reached.
pub const REACHED: f32 = 0.25;

#[derive(Debug, Default)]
pub struct Waypoints(Vec<Waypoint>);

#[derive(Debug)]
struct Waypoint {
    at: Vec2,
    /// The waypoints in sight, and how far each is in millimetres.
    links: OnceLock<Vec<(usize, u32)>>,
    /// The metres to walk to each waypoint; infinite where there is no way.
    walks: OnceLock<Vec<f32>>,
}

impl Waypoints {
    pub fn around(terrain: &[Feature], pools: &[Rect], can_stand: impl Fn(Vec2) -> bool) -> Self {
        let ends = terrain.iter().filter(|feature| feature.kind.is_segment()).flat_map(|feature| {
            let along = (feature.to - feature.from).normalize_or_zero();
            [along.perp(), -along.perp()].map(|aside| [(feature.from, aside - along), (feature.to, aside + along)])
        });
        let corners = pools.iter().flat_map(|pool| {
            let outwards = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
            outwards.map(|out| (pool.center() + pool.half_size() * out, out))
        });
        let spots = ends.flatten().chain(corners).filter_map(|(corner, out)| {
            BERTHS.into_iter().map(|berth| corner + out * berth).find(|&spot| can_stand(spot))
        });
        Self(spots.map(|at| Waypoint { at, links: OnceLock::new(), walks: OnceLock::new() }).collect())
    }
}

impl Ground {
    /// The next point to walk straight to on the way to `to`, or `None` if there is no way there.
    pub fn route(&self, from: Vec2, to: Vec2) -> Option<Vec2> {
        if self.can_walk(from, to) {
            return Some(to);
        }
        if !self.can_stand(to) {
            return None;
        }
        let gates = self.gates(to);
        let mut best = (f32::INFINITY, None);
        for (index, waypoint) in self.waypoints.0.iter().enumerate() {
            let first_leg = from.distance(waypoint.at);
            let rest = gates.iter().flatten().map(|&(gate, last_leg)| self.walks(gate)[index] + last_leg);
            let keep_right = if (to - from).perp_dot(waypoint.at - from) > 0.0 { KEEP_RIGHT } else { 0.0 };
            let length = first_leg + keep_right + rest.fold(f32::INFINITY, f32::min);
            if length < best.0 && first_leg > REACHED && self.can_walk(from, waypoint.at) {
                best = (length, Some(waypoint.at));
            }
        }
        best.1
    }

    /// The nearest waypoints in sight of `goal`, with their distances.
    fn gates(&self, goal: Vec2) -> [Option<(usize, f32)>; GATES] {
        let mut gates = [None; GATES];
        for (index, waypoint) in self.waypoints.0.iter().enumerate() {
            let distance = goal.distance(waypoint.at);
            let place = gates.iter().position(|gate: &Option<(usize, f32)>| gate.is_none_or(|gate| distance < gate.1));
            if let Some(place) = place.filter(|_| self.can_walk(goal, waypoint.at)) {
                gates[place..].rotate_right(1);
                gates[place] = Some((index, distance));
            }
        }
        gates
    }

    fn walks(&self, start: usize) -> &[f32] {
        self.waypoints.0[start].walks.get_or_init(|| {
            let mut walks = vec![f32::INFINITY; self.waypoints.0.len()];
            for (end, (_, millimetres)) in dijkstra_all(&start, |&index| self.links(index).iter().copied()) {
                walks[end] = millimetres as f32 / 1000.0;
            }
            walks[start] = 0.0;
            walks
        })
    }

    fn links(&self, index: usize) -> &[(usize, u32)] {
        let all = &self.waypoints.0;
        let from = all[index].at;
        all[index].links.get_or_init(|| {
            let in_sight = all.iter().enumerate().filter(|(other, to)| *other != index && self.can_walk(from, to.at));
            // The extra centimetre makes a straight walk beat the same walk by way of another waypoint.
            in_sight.map(|(other, to)| (other, (from.distance(to.at) * 1000.0).round() as u32 + 10)).collect()
        })
    }
}
