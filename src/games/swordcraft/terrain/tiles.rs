//! A coarse index of which pieces of terrain lie near a point.

use bevy_math::{Rect, UVec2, Vec2};

const MOST_ACROSS: f32 = 64.0;
const SMALLEST: f32 = 2.0;

#[derive(Debug)]
pub struct Tiles {
    pub side: f32,
    count: UVec2,
    pieces: Vec<Vec<u32>>,
}

impl Tiles {
    /// Lists, for each tile, those of `pieces` indices that `touches` it.
    pub fn new(arena: Vec2, pieces: usize, touches: impl Fn(usize, Rect) -> bool) -> Self {
        let side = (arena.max_element() / MOST_ACROSS).max(SMALLEST);
        let count = if pieces == 0 { UVec2::ONE } else { (arena / side).ceil().as_uvec2() };
        let listing = |tile: u32| {
            let corner = UVec2::new(tile % count.x, tile / count.x).as_vec2() * side;
            let tile = Rect::from_corners(corner, corner + side).inflate(0.01);
            (0..pieces as u32).filter(|&piece| touches(piece as usize, tile)).collect()
        };
        Self { side, count, pieces: (0..count.element_product()).map(listing).collect() }
    }

    pub fn at(&self, point: Vec2) -> impl Iterator<Item = usize> + use<'_> {
        let tile = (point / self.side).as_uvec2().min(self.count - 1);
        self.pieces[(tile.y * self.count.x + tile.x) as usize].iter().map(|&piece| piece as usize)
    }
}
