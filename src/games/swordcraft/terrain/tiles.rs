//! A coarse index of which pieces of terrain lie near a point.

use bevy_math::{Rect, UVec2, Vec2};

/// The most tiles along the arena's longer side.
const MOST_ACROSS: f32 = 64.0;
/// The smallest side of a tile (m).
const SMALLEST: f32 = 2.0;

#[derive(Debug)]
pub struct TileIndex {
    pub side: f32,
    count: UVec2,
    pieces: Vec<Vec<u32>>,
}

impl TileIndex {
    /// Lists each piece in those tiles within its `bounds` that it `touches`.
    pub fn new(
        arena: Vec2,
        bounds: impl ExactSizeIterator<Item = Rect>,
        touches: impl Fn(usize, Rect) -> bool,
    ) -> Self {
        let side = Self::side(arena);
        let count = if bounds.len() == 0 { UVec2::ONE } else { (arena / side).ceil().as_uvec2() };
        let mut tiles = Self { side, count, pieces: vec![Vec::new(); count.element_product() as usize] };
        for (piece, bounds) in bounds.enumerate() {
            let [low, high] = [bounds.min - 0.01, bounds.max + 0.01].map(|corner| tiles.tile(corner));
            for tile in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| UVec2::new(x, y))) {
                if touches(piece, Rect::from_corners(tile.as_vec2() * side, (tile + 1).as_vec2() * side)) {
                    tiles.pieces[(tile.y * count.x + tile.x) as usize].push(piece as u32);
                }
            }
        }
        tiles
    }

    pub fn side(arena: Vec2) -> f32 {
        (arena.max_element() / MOST_ACROSS).max(SMALLEST)
    }

    pub fn at(&self, point: Vec2) -> impl Iterator<Item = usize> + use<'_> {
        let tile = self.tile(point);
        self.pieces[(tile.y * self.count.x + tile.x) as usize].iter().map(|&piece| piece as usize)
    }

    fn tile(&self, point: Vec2) -> UVec2 {
        (point / self.side).as_uvec2().min(self.count - 1)
    }
}
