//! Walls, fences and the water's edge, all as line segments that a body keeps its distance from.

use bevy_math::{Rect, Vec2, Vec4};

use super::{nearest_on, tiles::TileIndex};
use crate::games::swordcraft::{
    model::{BODY_RADIUS, Bounded},
    scenario::{Terrain, TerrainFeature},
};

/// Half the thickness of a wall or fence (m).
const HALF_THICKNESS: f32 = 0.1;
/// Slack (m) in collision tests, so that a body pushed against a barrier can still walk along it.
const TOLERANCE: f32 = 0.02;
/// Up to this many barriers, testing them all is quicker than using the tiles.
const FEW: usize = 24;

#[derive(Debug, Clone, Copy)]
pub struct Barrier {
    a: Vec2,
    b: Vec2,
    /// How near (m) a body's centre may come.
    clearance: f32,
    bounds: Rect,
    /// The low corner of `bounds` and the negative of its high one, so that one comparison tests for an overlap.
    edges: Vec4,
    is_wall: bool,
}

impl Barrier {
    pub fn along(feature: &TerrainFeature) -> Self {
        Self::new(feature.from, feature.to, BODY_RADIUS + HALF_THICKNESS, feature.kind == Terrain::Wall)
    }

    pub fn around(pool: &Rect) -> [Self; 4] {
        let corners = [pool.min, Vec2::new(pool.max.x, pool.min.y), pool.max, Vec2::new(pool.min.x, pool.max.y)];
        [0, 1, 2, 3].map(|side| Self::new(corners[side], corners[(side + 1) % 4], BODY_RADIUS, false))
    }

    fn new(a: Vec2, b: Vec2, clearance: f32, is_wall: bool) -> Self {
        let bounds = Rect::from_corners(a, b).inflate(clearance);
        Self { a, b, clearance, bounds, edges: (bounds.min, -bounds.max).into(), is_wall }
    }

    fn crosses(&self, from: Vec2, to: Vec2) -> bool {
        let (own, path) = (self.b - self.a, to - from);
        own.perp_dot(from - self.a) * own.perp_dot(to - self.a) < 0.0
            && path.perp_dot(self.a - from) * path.perp_dot(self.b - from) <= 0.0
    }

    fn crowds(&self, gap: Vec2) -> bool {
        gap.length_squared() < (self.clearance - TOLERANCE) * (self.clearance - TOLERANCE)
    }

    fn stops_feet(&self, from: Vec2, to: Vec2) -> bool {
        self.crosses(from, to)
            || [self.a, self.b].into_iter().any(|end| self.crowds(nearest_on(from, to, end) - end))
            || self.crowds(nearest_on(self.a, self.b, to) - to)
    }
}

#[derive(Debug)]
pub struct Barriers {
    all: Vec<Barrier>,
    tiles: TileIndex,
}

impl Barriers {
    pub fn new(arena: Vec2, all: Vec<Barrier>) -> Self {
        // The margin lets a path be tested by sampling it once a tile.
        let margin = TileIndex::side(arena) * 1.21;
        let tiles = TileIndex::new(arena, all.iter().map(|barrier| barrier.bounds.inflate(margin)), |index, tile| {
            let (barrier, centre) = (&all[index], tile.center());
            nearest_on(barrier.a, barrier.b, centre).distance(centre) < margin + barrier.clearance
        });
        Self { all, tiles }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The two ends of each barrier.
    pub fn segments(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        self.all.iter().map(|barrier| [barrier.a, barrier.b])
    }

    pub fn leave_room_at(&self, at: Vec2) -> bool {
        self.near(at)
            .all(|barrier| !barrier.bounds.contains(at) || !barrier.crowds(nearest_on(barrier.a, barrier.b, at) - at))
    }

    /// `to`, moved out of every barrier to the side that `from` is on.
    pub fn push_clear(&self, from: Vec2, to: Vec2) -> Vec2 {
        let mut end = to;
        for barrier in self.near(from) {
            let nearest = nearest_on(barrier.a, barrier.b, end);
            let crossed = barrier.crosses(from, end);
            if crossed || nearest.distance_squared(end) < barrier.clearance * barrier.clearance {
                let away = if crossed { nearest - end } else { end - nearest };
                end = nearest + away.normalize_or_zero() * barrier.clearance;
            }
        }
        if self.near(from).any(|barrier| barrier.crosses(from, end)) { from } else { end }
    }

    pub fn stop_feet(&self, from: Vec2, to: Vec2) -> bool {
        self.any_along(from, to, |barrier| barrier.stops_feet(from, to))
    }

    pub fn stop_blows(&self, from: Vec2, to: Vec2) -> bool {
        self.any_along(from, to, |barrier| barrier.is_wall && barrier.crosses(from, to))
    }

    fn any_along(&self, from: Vec2, to: Vec2, stops: impl Fn(&Barrier) -> bool) -> bool {
        let (low, high) = (from.at_most(to), from.at_least(to));
        let path = Vec4::from((high, -low));
        let stops = |barrier: &Barrier| barrier.edges.cmple(path).all() && stops(barrier);
        if self.all.len() <= FEW {
            return self.all.iter().any(stops);
        }
        let samples = (from.distance(to) / self.tiles.side) as u32 + 1;
        (0..samples).any(|sample| self.near(from.lerp(to, (sample as f32 + 0.5) / samples as f32)).any(stops))
    }

    fn near(&self, at: Vec2) -> impl Iterator<Item = &Barrier> {
        self.tiles.at(at).map(|index| &self.all[index])
    }
}
