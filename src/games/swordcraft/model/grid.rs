//! Finds who stands near a point, at a cost that does not grow with the army.
//!
//! Searches are most of a battle's work, and what slows them is guessing wrong at branches. So fighters are tested
//! four at a time into a bit mask, and a warband's battle is one cell. Each lane of `Vec4` arithmetic rounds as a
//! plain `f32` does, so this gives the same bits everywhere.

use std::ops::Range;

use bevy_math::Vec4;

use super::*;

const SMALLEST_CELL: f32 = 2.0;
/// Cells grow when the fight is spread out, so that filling the grid stays in proportion to the fighters.
const CELLS_PER_FIGHTER: f32 = 3.0;
/// The fighters that one mask holds.
const MASK: usize = u64::BITS as usize;

/// Someone found by a search.
#[derive(Debug, Clone, Copy)]
pub struct Near {
    pub id: FighterId,
    pub side: Side,
    /// From the point searched to them.
    pub offset: Vec2,
    pub distance_squared: f32,
}

/// Four fighters, a lane each.
#[derive(Debug, Clone, Copy, Default)]
struct Four {
    x: Vec4,
    y: Vec4,
    /// 1 for Blue and 0 for Gold.
    blue: Vec4,
    who: [(FighterId, Side); 4],
}

/// The standing fighters sorted by cell, row after row, so that a row of cells is one run of places.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    origin: Vec2,
    cells_per_metre: f32,
    columns: u32,
    rows: u32,
    /// Where each cell's places start, and one more for the end.
    starts: Vec<u16>,
    places: Vec<Four>,
    /// With their cells, in id order.
    standing: Vec<(FighterId, u32)>,
}

impl Grid {
    pub fn fill(&mut self, fighters: &[FighterView]) {
        self.standing.resize(fighters.len(), Default::default());
        let mut count = 0;
        for (id, fighter) in fighters.iter().enumerate() {
            self.standing[count].0 = FighterId(id as u16);
            count += usize::from(fighter.is_up());
        }
        self.standing.truncate(count);
        self.places.resize(count.div_ceil(4), Four::default());
        if count > MASK {
            self.sort_into_cells(fighters);
        }
        for (place, &(id, sorted_place)) in self.standing.iter().enumerate() {
            let (fighter, place) = (&fighters[id.index()], if count > MASK { sorted_place as usize } else { place });
            let (four, lane) = (&mut self.places[place / 4], place % 4);
            (four.x.as_mut()[lane], four.y.as_mut()[lane]) = (fighter.at.x, fighter.at.y);
            (four.blue.as_mut()[lane], four.who[lane]) = (f32::from(fighter.side as u8), (id, fighter.side));
        }
    }

    /// A counting sort, which leaves each fighter's place where their cell was.
    fn sort_into_cells(&mut self, fighters: &[FighterView]) {
        let (mut low, mut high) = (Vec2::MAX, Vec2::ZERO);
        for at in self.standing.iter().map(|(id, _)| fighters[id.index()].at) {
            (low, high) = (Vec2::select(at.cmplt(low), at, low), Vec2::select(at.cmpgt(high), at, high));
        }
        let size = high - low + SMALLEST_CELL;
        let area_each = size.x * size.y / (CELLS_PER_FIGHTER * self.standing.len() as f32);
        (self.origin, self.cells_per_metre) = (low, 1.0 / area_each.sqrt().max(SMALLEST_CELL));
        self.columns = (size.x * self.cells_per_metre) as u32 + 1;
        self.rows = (size.y * self.cells_per_metre) as u32 + 1;

        self.starts.clear();
        self.starts.resize((self.columns * self.rows) as usize + 1, 0);
        for (id, cell) in &mut self.standing {
            let spot = (fighters[id.index()].at - low) * self.cells_per_metre;
            *cell = spot.y as u32 * self.columns + spot.x as u32;
            self.starts[*cell as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        for (_, cell) in self.standing.iter_mut().rev() {
            let start = &mut self.starts[*cell as usize];
            *start -= 1;
            *cell = (*start).into();
        }
    }

    /// Each side has a radius of its own, and one of 0 finds nobody.
    #[inline]
    pub fn near(&self, at: Vec2, radii: EnumMap<Side, f32>, mut visit: impl FnMut(Near)) {
        let [gold, blue] = radii.into_array();
        let (mut rows, mut columns) = (0..1, None);
        if self.standing.len() > MASK {
            let [low, high] = [-1.0, 1.0].map(|way| (at - self.origin + way * gold.max(blue)) * self.cells_per_metre);
            rows = low.y as u32..(high.y as u32 + 1).min(self.rows);
            columns = Some([low.x as u32, high.x as u32 + 1].map(|column| column.min(self.columns)));
        }
        for row in rows {
            let start = |column| usize::from(self.starts[(row * self.columns + column) as usize]);
            let [mut first, end] = columns.map_or([0, self.standing.len()], |columns| columns.map(start));
            while first < end {
                let base = first / 4 * 4;
                let last = end.min(base + MASK);
                let mut found = self.within(first..last, at, gold * gold, blue * blue);
                while found != 0 {
                    let place = base + found.trailing_zeros() as usize;
                    let (four, lane) = (&self.places[place / 4], place % 4);
                    let (offset, (id, side)) =
                        (Vec2::new(four.x.as_ref()[lane], four.y.as_ref()[lane]) - at, four.who[lane]);
                    visit(Near { id, side, offset, distance_squared: offset.length_squared() });
                    found &= found - 1;
                }
                first = last;
            }
        }
    }

    /// A bit for each of `places` that is near enough, counted from the start of the first one's four.
    #[inline]
    fn within(&self, places: Range<usize>, at: Vec2, gold_squared: f32, blue_squared: f32) -> u64 {
        let mut found = 0;
        for four in self.places[places.start / 4..places.end.div_ceil(4)].iter().rev() {
            let (x, y) = (four.x - at.x, four.y - at.y);
            let limit = gold_squared + four.blue * (blue_squared - gold_squared);
            found = found << 4 | u64::from((x * x + y * y).cmplt(limit).bitmask());
        }
        found & u64::MAX >> (MASK - places.len()) << (places.start % 4)
    }
}
