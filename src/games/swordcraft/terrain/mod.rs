//! Terrain queries: where fighters can walk, and where blows and missiles can pass. The terrain is built once for a
//! scenario and shared by all its runs.

mod barriers;
mod paths;
#[cfg(test)]
mod tests;
mod tiles;
mod waypoints;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use bevy_math::{Rect, Vec2};

use self::{
    barriers::{Barrier, Barriers},
    paths::RouteCache,
    tiles::TileIndex,
    waypoints::Waypoints,
};
use super::{
    model::{BODY_RADIUS, Bounded},
    scenario::{Terrain, TerrainFeature},
};
pub use paths::REACHED;

/// The most rectangles that bridges may cut the water into. With more, pathfinding would be too slow.
const MOST_POOLS: usize = 2000;
/// A stride that meets a barrier is split into steps no longer than this (m).
const LONGEST_STEP: f32 = 0.5;
const FOREST_PACE: f32 = 0.7;
const MUD_PACE: f32 = 0.5;
/// The fraction of speed lost per unit of uphill gradient.
const CLIMB_DRAG: f32 = 1.5;
const HILL_SLOPE: f32 = 0.3;
const HILL_HEIGHT: f32 = 2.0;

/// The arena and its terrain, indexed for collision tests and pathfinding.
#[derive(Debug)]
pub struct Ground {
    pub arena: Vec2,
    barriers: Barriers,
    waypoints: Waypoints,
    /// Cached routes, indexed by waypoint.
    route_caches: Vec<RouteCache>,
    /// Forest, mud, hills, and the water that no bridge covers.
    patches: Vec<(Terrain, Rect)>,
    patch_tiles: TileIndex,
}

impl Ground {
    /// `None` if the water and bridges are too intricate.
    pub fn new(arena: Vec2, terrain: &[TerrainFeature]) -> Option<Self> {
        let pools = pools(terrain)?;
        let fences = terrain.iter().filter(|feature| feature.kind.is_segment()).map(Barrier::along);
        let barriers = Barriers::new(arena, fences.chain(pools.iter().flat_map(Barrier::around)).collect());
        let going =
            terrain.iter().filter(|feature| matches!(feature.kind, Terrain::Forest | Terrain::Mud | Terrain::Hill));
        let water = pools.iter().map(|&pool| (Terrain::Water, pool));
        let patches: Vec<_> = going.map(|feature| (feature.kind, feature.rect())).chain(water).collect();
        let patch_tiles = TileIndex::new(arena, patches.iter().map(|&(_, rect)| rect), |_, _| true);
        let (waypoints, route_caches) = Default::default();
        let ground = Self { arena, barriers, waypoints, route_caches, patches, patch_tiles };
        let waypoints = Waypoints::new(&ground, terrain, &pools);
        Some(Self {
            route_caches: waypoints.spots.iter().map(|_| RouteCache::default()).collect(),
            waypoints,
            ..ground
        })
    }

    /// Like [`Self::new`], but reuses the last result if it has the same terrain and is still alive. Most edits and
    /// variants leave the terrain alone, and so keep its cached paths.
    pub fn shared(arena: Vec2, terrain: &[TerrainFeature]) -> Option<Arc<Self>> {
        static LAST: Mutex<(Vec<TerrainFeature>, Weak<Ground>)> = Mutex::new((Vec::new(), Weak::new()));
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.1.upgrade().filter(|ground| ground.arena == arena && last.0 == terrain).or_else(|| {
            let ground = Arc::new(Self::new(arena, terrain)?);
            *last = (terrain.to_vec(), Arc::downgrade(&ground));
            Some(ground)
        })
    }

    /// Whether the field has no barriers at all.
    pub fn is_open(&self) -> bool {
        self.barriers.is_empty()
    }

    /// The nearest point to `at` that leaves a body inside the arena.
    pub fn inside(&self, at: Vec2) -> Vec2 {
        at.at_least(Vec2::splat(BODY_RADIUS)).at_most(self.arena - BODY_RADIUS)
    }

    pub fn can_stand(&self, at: Vec2) -> bool {
        self.inside(at) == at
            && (self.is_open() || (self.barriers.leave_room_at(at) && !self.is_in(Terrain::Water, at)))
    }

    /// Whether a body can go straight from one point to the other.
    pub fn can_walk(&self, from: Vec2, to: Vec2) -> bool {
        self.is_open() || !self.barriers.stop_feet(from, to)
    }

    /// Whether a blow or a missile can go straight from one point to the other. Only walls stop them.
    pub fn can_strike(&self, from: Vec2, to: Vec2) -> bool {
        self.is_open() || !self.barriers.stop_blows(from, to)
    }

    /// Where a step towards `to` ends, sliding along whatever is in the way.
    #[inline(always)]
    pub fn step(&self, from: Vec2, to: Vec2) -> Vec2 {
        if self.is_open() {
            self.inside(to)
        } else if from == to {
            from
        } else {
            self.slide(from, self.inside(to))
        }
    }

    #[inline(never)]
    fn slide(&self, from: Vec2, to: Vec2) -> Vec2 {
        if self.can_walk(from, to) {
            return to;
        }
        let steps = (from.distance(to) / LONGEST_STEP) as u32 + 1;
        (0..steps).fold(from, |at, _| {
            let end = self.inside(self.barriers.push_clear(at, self.inside(at + (to - from) / steps as f32)));
            // A stride is replayed as a straight line, which must not clip a wall's end that its steps went round.
            if self.barriers.leave_room_at(end) && self.can_strike(from, end) { end } else { at }
        })
    }

    /// The speed multiplier for a fighter at `at` who is moving along the unit vector `heading`.
    #[inline]
    pub fn going(&self, at: Vec2, heading: Vec2) -> f32 {
        if self.patches.is_empty() { 1.0 } else { self.slowest_at(at, heading) }
    }

    fn slowest_at(&self, at: Vec2, heading: Vec2) -> f32 {
        let (mut pace, mut is_on_a_hill) = (1.0_f32, false);
        for (kind, _) in self.patches_at(at) {
            match kind {
                Terrain::Forest => pace = pace.min(FOREST_PACE),
                Terrain::Mud => pace = pace.min(MUD_PACE),
                _ => is_on_a_hill |= kind == Terrain::Hill,
            }
        }
        let climb = if is_on_a_hill { self.height(at + heading) - self.height(at) } else { 0.0 };
        pace.min(1.0 - CLIMB_DRAG * climb.clamp(0.0, HILL_SLOPE))
    }

    pub fn height(&self, at: Vec2) -> f32 {
        let rise = |hill: Rect| {
            let foot = hill.half_size().min_element().min(HILL_HEIGHT / HILL_SLOPE);
            let up = ((at - hill.min).min(hill.max - at) / foot).min(Vec2::ONE);
            (up * up * (3.0 - 2.0 * up)).element_product() * foot * HILL_SLOPE
        };
        self.patches_at(at).filter(|&(kind, _)| kind == Terrain::Hill).map(|(_, hill)| rise(hill)).fold(0.0, f32::max)
    }

    pub fn is_in(&self, kind: Terrain, at: Vec2) -> bool {
        self.patches_at(at).any(|patch| patch.0 == kind)
    }

    /// How far (m) a fighter can walk from `at` along the unit vector `heading`, up to about `most`.
    pub fn room(&self, at: Vec2, heading: Vec2, most: f32) -> f32 {
        const PROBE: f32 = 0.25;
        let mut room = 0.0;
        while room < most && self.can_stand(at + heading * (room + PROBE)) {
            room += PROBE;
        }
        room
    }

    fn patches_at(&self, at: Vec2) -> impl Iterator<Item = (Terrain, Rect)> {
        self.patch_tiles.at(at).map(|index| self.patches[index]).filter(move |(_, rect)| rect.contains(at))
    }
}

/// The water as rectangles, with the bridges cut out. `None` if there are more than [`MOST_POOLS`].
fn pools(terrain: &[TerrainFeature]) -> Option<Vec<Rect>> {
    let rects = |kind| terrain.iter().filter(move |feature| feature.kind == kind).map(TerrainFeature::rect);
    let mut pools: Vec<Rect> = rects(Terrain::Water).collect();
    for bridge in rects(Terrain::Bridge) {
        pools = pools.into_iter().flat_map(|pool| without(pool, bridge)).collect();
        if pools.len() > MOST_POOLS {
            return None;
        }
    }
    Some(pools)
}

fn without(pool: Rect, bridge: Rect) -> Vec<Rect> {
    let cut = pool.intersect(bridge);
    if cut.is_empty() {
        return vec![pool];
    }
    let pieces = [
        Rect::new(pool.min.x, pool.min.y, cut.min.x, pool.max.y),
        Rect::new(cut.max.x, pool.min.y, pool.max.x, pool.max.y),
        Rect::new(cut.min.x, pool.min.y, cut.max.x, cut.min.y),
        Rect::new(cut.min.x, cut.max.y, cut.max.x, pool.max.y),
    ];
    pieces.into_iter().filter(|piece| !piece.is_empty()).collect()
}

/// The point between `a` and `b` that is nearest to `to`.
pub fn nearest_on(a: Vec2, b: Vec2, to: Vec2) -> Vec2 {
    let along = b - a;
    a + along * ((to - a).dot(along) / along.length_squared().at_least(1e-9)).clamp(0.0, 1.0)
}
