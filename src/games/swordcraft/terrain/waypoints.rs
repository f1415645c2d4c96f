//! The nodes of the pathfinding graph.
//!
//! On most fields they are the terrain's corners, and each links to every other in sight. That is exact at any arena
//! size, and looks the same from both ends of the field. Its cost is quadratic, so with many corners links are limited
//! to short hops, and extra waypoints along the barriers and across open ground keep the graph connected.

use bevy_math::{Rect, Vec2};

use super::{Ground, tiles::TileIndex};
use crate::games::swordcraft::{model::Bounded, scenario::TerrainFeature};

/// How far (m) a waypoint stands off its corner or barrier. The first distance that leaves room to stand is used.
const STAND_OFFS: [f32; 2] = [0.7, 0.42];
/// Up to this many corners, every waypoint links to every other in sight.
pub const FEW_CORNERS: usize = 200;
/// The least distance (m) between extra waypoints along a barrier or across open ground.
const CLOSEST_SPACING: f32 = 1.5;
/// The longest link, in waypoint spacings. Anywhere that a body can stand has a waypoint in sight within this.
const LONGEST_HOP: f32 = 1.6;

#[derive(Debug, Default)]
pub struct Waypoints {
    pub spots: Vec<Vec2>,
    hops: Option<HopIndex>,
}

#[derive(Debug)]
struct HopIndex {
    /// Encloses every barrier, so any point outside has a clear line to its edge.
    bounds: Rect,
    longest: f32,
    /// The waypoints that may be a hop from each tile.
    tiles: TileIndex,
}

impl Waypoints {
    pub fn new(ground: &Ground, terrain: &[TerrainFeature], pools: &[Rect]) -> Self {
        let stand_off = |(from, out): (Vec2, Vec2)| {
            STAND_OFFS.into_iter().map(|berth| from + out * berth).find(|&spot| ground.can_stand(spot))
        };
        let mut spots: Vec<_> = corners(terrain, pools).filter_map(stand_off).collect();
        if spots.len() <= FEW_CORNERS {
            return Self { spots, hops: None };
        }
        let segments = ground.barriers.segments();
        let bounds = segments.clone().flatten().fold(Rect::EMPTY, |bounds, end| bounds.union_point(end)).inflate(1.0);
        let bounds = Rect::from_corners(ground.inside(bounds.min), ground.inside(bounds.max));
        let spacing = (bounds.size().element_product() / spots.len() as f32).sqrt().max(CLOSEST_SPACING);
        spots.extend(segments.flat_map(|segment| beside(segment, spacing)).filter_map(stand_off));
        spots.extend(lattice(bounds, spacing).filter(|&spot| ground.can_stand(spot)));

        let longest = LONGEST_HOP * spacing;
        let reaches = spots.iter().map(|&spot| Rect::from_center_half_size(spot, Vec2::splat(longest)));
        Self {
            hops: Some(HopIndex { bounds, longest, tiles: TileIndex::new(ground.arena, reaches, |_, _| true) }),
            spots,
        }
    }

    /// The waypoints that may be one hop from `at`, each with its index in `spots`.
    pub fn around(&self, at: Vec2) -> impl Iterator<Item = (usize, Vec2)> {
        let all = 0..if self.hops.is_none() { self.spots.len() } else { 0 };
        let near = self.hops.iter().flat_map(move |HopIndex { bounds, longest, tiles }| {
            let at = at.at_least(bounds.min).at_most(bounds.max);
            tiles.at(at).filter(move |&index| self.spots[index].distance_squared(at) < longest * longest)
        });
        all.chain(near).map(|index| (index, self.spots[index]))
    }
}

/// The corners of every wall, fence and pool, each with its outward direction.
fn corners(terrain: &[TerrainFeature], pools: &[Rect]) -> impl Iterator<Item = (Vec2, Vec2)> {
    let ends = terrain.iter().filter(|feature| feature.kind.is_segment()).flat_map(|feature| {
        let along = (feature.to - feature.from).normalize_or_zero();
        [along.perp(), -along.perp()].map(|aside| [(feature.from, aside - along), (feature.to, aside + along)])
    });
    let banks = pools.iter().flat_map(|pool| {
        let outwards = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
        outwards.map(|out| (pool.center() + pool.half_size() * out, out))
    });
    ends.flatten().chain(banks)
}

/// Points along a segment, each given twice: with the outward direction on either side.
fn beside([a, b]: [Vec2; 2], spacing: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
    let (parts, aside) = ((a.distance(b) / spacing).ceil(), (b - a).normalize_or_zero().perp());
    (1..parts as u32).flat_map(move |part| [aside, -aside].map(|out| (a.lerp(b, part as f32 / parts), out)))
}

fn lattice(bounds: Rect, spacing: f32) -> impl Iterator<Item = Vec2> {
    let parts = (bounds.size() / spacing).ceil().max(Vec2::ONE);
    let places = (0..=parts.y as u32).flat_map(move |y| (0..=parts.x as u32).map(move |x| [x as f32, y as f32]));
    places.map(move |place| (bounds.min + bounds.size() * Vec2::from(place) / parts).at_most(bounds.max))
}
