//! Finds who stands near a point, at a cost that does not grow with the army.

use bevy_math::Vec2;

use super::Body;
use crate::swordcraft::{ids::FighterId, side::Side};

const SMALLEST_CELL: f32 = 1.5;
/// Cells grow when the fight is spread out, so that filling the grid stays in proportion to the fighters.
const CELLS_PER_FIGHTER: f32 = 2.0;

/// Someone found by a search.
#[derive(Debug, Clone, Copy)]
pub struct Near {
    pub id: FighterId,
    pub side: Side,
    /// From the point searched to them.
    pub offset: Vec2,
    pub distance_squared: f32,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    at: Vec2,
    cell: u32,
    id: FighterId,
    side: Side,
}

/// The standing fighters sorted by cell, row after row, so that a row of cells is one slice.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    origin: Vec2,
    cells_per_metre: f32,
    columns: u32,
    rows: u32,
    /// Where each cell's entries start, and one more for the end.
    starts: Vec<u16>,
    entries: Vec<Entry>,
    unsorted: Vec<Entry>,
}

impl Grid {
    pub fn fill(&mut self, bodies: &[Body]) {
        self.unsorted.clear();
        let (mut low, mut high) = (Vec2::MAX, Vec2::ZERO);
        for (id, body) in bodies.iter().enumerate().filter(|(_, body)| body.is_up()) {
            low = Vec2::select(body.at.cmplt(low), body.at, low);
            high = Vec2::select(body.at.cmpgt(high), body.at, high);
            self.unsorted.push(Entry { at: body.at, cell: 0, id: FighterId(id as u16), side: body.side });
        }
        self.origin = low.min(high);
        let size = high - self.origin + SMALLEST_CELL;
        let area_each = size.x * size.y / (CELLS_PER_FIGHTER * (self.unsorted.len() + 1) as f32);
        self.cells_per_metre = 1.0 / area_each.sqrt().max(SMALLEST_CELL);
        self.columns = (size.x * self.cells_per_metre) as u32 + 1;
        self.rows = (size.y * self.cells_per_metre) as u32 + 1;

        self.starts.clear();
        self.starts.resize((self.columns * self.rows) as usize + 1, 0);
        for entry in &mut self.unsorted {
            let cell = (entry.at - self.origin) * self.cells_per_metre;
            entry.cell = cell.y as u32 * self.columns + cell.x as u32;
            self.starts[entry.cell as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.entries.clone_from(&self.unsorted);
        for entry in self.unsorted.iter().rev() {
            let start = &mut self.starts[entry.cell as usize];
            *start -= 1;
            self.entries[usize::from(*start)] = *entry;
        }
    }

    #[inline]
    pub fn near(&self, at: Vec2, radius: f32, mut visit: impl FnMut(Near)) {
        let low = (at - self.origin - radius) * self.cells_per_metre;
        let high = (at - self.origin + radius) * self.cells_per_metre;
        let (first, last) = ((low.x as u32).min(self.columns), (high.x as u32 + 1).min(self.columns));
        for row in low.y as u32..(high.y as u32 + 1).min(self.rows) {
            let start = |column| usize::from(self.starts[(row * self.columns + column) as usize]);
            for entry in &self.entries[start(first)..start(last)] {
                let offset = entry.at - at;
                let distance_squared = offset.length_squared();
                if distance_squared <= radius * radius {
                    visit(Near { id: entry.id, side: entry.side, offset, distance_squared });
                }
            }
        }
    }
}
