//! Shortest paths round the terrain, from waypoint to waypoint. The distance tables are filled in lazily.

use std::sync::OnceLock;

use bevy_math::Vec2;
use pathfinding::prelude::dijkstra_reach;

use super::{Ground, waypoints::FEW_CORNERS};

/// How many of the waypoints in sight of a goal are tried as the last one before it.
const GATES: usize = 4;
/// How many of its nearest waypoints each waypoint stores distances to. On most fields that is all of them.
const NEIGHBOURHOOD: usize = FEW_CORNERS;
/// A distant goal is approached by way of a landmark, chosen among this many waypoints nearest to it. That saves a full
/// distance table for every waypoint.
const LANDMARKS: usize = 48;
/// A penalty (m) on going left, so that of two equally long paths everyone takes the one on their own right. Left to
/// rounding, both armies would take the same side of the map, which may suit one of them better.
const KEEP_RIGHT: f32 = 0.005;
/// A waypoint within this distance (m) has been reached.
pub const REACHED: f32 = 0.25;

/// The cached links and distances from one waypoint.
#[derive(Debug, Default)]
pub struct RouteCache {
    /// The waypoints that are a hop away and in sight, and how far each is in millimetres.
    links: OnceLock<Vec<(u32, u32)>>,
    near: OnceLock<DistanceTable>,
    /// Distances to every reachable waypoint. Computed only for landmarks.
    everywhere: OnceLock<DistanceTable>,
}

#[derive(Debug)]
struct DistanceTable {
    /// Each waypoint's index and its walking distance (m), sorted by index.
    metres: Vec<(u32, f32)>,
    /// The landmark to head for from beyond this table. `None` if the table holds every reachable waypoint.
    landmark: Option<usize>,
}

impl DistanceTable {
    fn to(&self, waypoint: usize) -> f32 {
        let found = match self.metres.get(waypoint) {
            Some(&(listed, _)) if listed as usize == waypoint => Ok(waypoint),
            _ => self.metres.binary_search_by_key(&waypoint, |&(listed, _)| listed as usize),
        };
        found.map_or(f32::INFINITY, |place| self.metres[place].1)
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
        let near = |gate: usize| self.route_caches[gate].near.get_or_init(|| self.walks(gate, NEIGHBOURHOOD));
        let gates = self.gates(to).map(|gate| gate.map(|(gate, last_leg)| (near(gate), last_leg)));
        self.first_leg(from, to, &gates).or_else(|| {
            let landmark = gates[0]?.0.landmark?;
            let walks = self.route_caches[landmark].everywhere.get_or_init(|| self.walks(landmark, usize::MAX));
            self.first_leg(from, to, &[Some((walks, 0.0))])
        })
    }

    /// The best waypoint to walk to first. Each of `ways` is some waypoint's distance table, and the metres from that
    /// waypoint to the goal.
    fn first_leg(&self, from: Vec2, to: Vec2, ways: &[Option<(&DistanceTable, f32)>]) -> Option<Vec2> {
        let mut best = (f32::INFINITY, None);
        for (index, spot) in self.waypoints.around(from) {
            let first_leg = from.distance(spot);
            let rest = ways.iter().flatten().map(|&(walks, last_leg)| walks.to(index) + last_leg);
            let keep_right = if (to - from).perp_dot(spot - from) > 0.0 { KEEP_RIGHT } else { 0.0 };
            let length = first_leg + keep_right + rest.fold(f32::INFINITY, f32::min);
            if length < best.0 && first_leg > REACHED && self.can_walk(from, spot) {
                best = (length, Some(spot));
            }
        }
        best.1
    }

    /// The nearest waypoints in sight of `goal`, with their distances.
    fn gates(&self, goal: Vec2) -> [Option<(usize, f32)>; GATES] {
        let mut gates = [None; GATES];
        for (index, spot) in self.waypoints.around(goal) {
            let distance = goal.distance(spot);
            let place = gates.iter().position(|gate: &Option<(usize, f32)>| gate.is_none_or(|gate| distance < gate.1));
            if let Some(place) = place.filter(|_| self.can_walk(goal, spot)) {
                gates[place..].rotate_right(1);
                gates[place] = Some((index, distance));
            }
        }
        gates
    }

    /// The walking distances from `start` to its `most` nearest waypoints.
    fn walks(&self, start: usize, most: usize) -> DistanceTable {
        let mut reached = dijkstra_reach(&(start as u32), |&index| self.links(index as usize).iter().copied());
        let mut metres: Vec<_> =
            reached.by_ref().take(most).map(|visit| (visit.node, visit.total_cost as f32 / 1000.0)).collect();
        // The index with the most trailing zeros, so that neighbouring waypoints mostly pick the same landmark.
        let landmark = metres
            .iter()
            .take(LANDMARKS)
            .map(|&(index, _)| index as usize)
            .max_by_key(|index| (index.trailing_zeros(), *index));
        metres.sort_unstable_by_key(|&(index, _)| index);
        DistanceTable { metres, landmark: reached.next().and(landmark) }
    }

    fn links(&self, index: usize) -> &[(u32, u32)] {
        let from = self.waypoints.spots[index];
        self.route_caches[index].links.get_or_init(|| {
            let in_sight = self.waypoints.around(from).filter(|&(other, to)| other != index && self.can_walk(from, to));
            // The extra centimetre makes a straight walk beat the same walk by way of another waypoint.
            in_sight.map(|(other, to)| (other as u32, (from.distance(to) * 1000.0).round() as u32 + 10)).collect()
        })
    }
}
