//! Finds who stands near a point, at a cost that does not grow with the army.
//!
//! Searches are most of a battle's work, and what slows them is guessing wrong at branches. So fighters are tested
//! four at a time into a bit mask, and a warband's battle is one cell. Each lane of `Vec4` arithmetic rounds as a
//! plain `f32` does, so this gives the same bits everywhere.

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
        // Lanes that nobody fills are near nothing.
        self.places[count / 4..].fill(Four { x: Vec4::INFINITY, ..Four::default() });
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
        // Bits of `found` count from the place `base`. `run` is what is left of a row's places.
        let (mut found, mut base, mut run, mut rows, mut columns) = (0, 0, 0..0, 0..0, [0; 2]);
        if self.standing.len() <= MASK {
            found = within(&self.places, at, gold, blue);
        } else {
            let [low, high] = [-1.0, 1.0].map(|way| (at - self.origin + way * gold.max(blue)) * self.cells_per_metre);
            rows = low.y as u32..(high.y as u32 + 1).min(self.rows);
            columns = [low.x as u32, high.x as u32 + 1].map(|column| column.min(self.columns));
        }
        loop {
            while found != 0 {
                let place = base + found.trailing_zeros() as usize;
                let (four, lane) = (&self.places[place / 4], place % 4);
                let offset = Vec2::new(four.x.as_ref()[lane], four.y.as_ref()[lane]) - at;
                let (id, side) = four.who[lane];
                visit(Near { id, side, offset, distance_squared: offset.length_squared() });
                found &= found - 1;
            }
            while run.is_empty() {
                let Some(row) = rows.next() else { return };
                let start = |column| usize::from(self.starts[(row * self.columns + column) as usize]);
                run = start(columns[0])..start(columns[1]);
            }
            base = run.start / 4 * 4;
            let last = run.end.min(base + MASK);
            let in_run = u64::MAX >> (MASK - (last - run.start)) << (run.start % 4);
            found = in_run & within(&self.places[base / 4..last.div_ceil(4)], at, gold, blue);
            run.start = last;
        }
    }
}

/// A bit for each lane of `fours` that is within its side's radius.
#[inline]
fn within(fours: &[Four], at: Vec2, gold: f32, blue: f32) -> u64 {
    fours.iter().rev().fold(0, |found, four| {
        let (x, y) = (four.x - at.x, four.y - at.y);
        let limit = gold * gold + four.blue * (blue * blue - gold * gold);
        found << 4 | u64::from((x * x + y * y).cmplt(limit).bitmask())
    })
}
