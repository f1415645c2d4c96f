//! A spatial grid for finding one side's fighters near a point, at a cost that does not grow with the army.
//!
//! Searches are most of a battle's work, and branch mispredictions are what slows them. So fighters are tested four at
//! a time into a bit mask, and a small side is a single cell. Each lane of `Vec4` arithmetic rounds as a plain `f32`
//! does, so the result is the same on every platform.

use bevy_math::{Vec2, Vec4};

use super::{COS_EDGE_OF_SIGHT, FighterId, FighterView};

/// The smallest side of a cell (m).
const SMALLEST_CELL: f32 = 2.0;
/// Cells grow when an army is spread out, so that filling the grid stays in proportion to the fighters.
const CELLS_PER_FIGHTER: f32 = 3.0;
/// Up to this many fighters, testing them all is quicker than sorting them into cells.
const MAX_IN_ONE_CELL: usize = 40;
/// How many groups of four fit in a 64-bit mask.
const GROUPS_PER_MASK: usize = 16;

/// A fighter found by a search.
#[derive(Debug, Clone, Copy)]
pub struct Neighbour {
    pub id: FighterId,
    /// From the centre of the search to the fighter.
    pub offset: Vec2,
    pub distance_squared: f32,
}

/// Four fighters, one in each SIMD lane.
#[derive(Debug, Clone, Copy)]
struct FighterLanes {
    x: Vec4,
    y: Vec4,
    /// 1 for those who [`FighterView::can_fight`], and otherwise 0.
    can_fight: Vec4,
    who: [FighterId; 4],
}

/// Padding: its lanes are infinitely far away, so no search finds them.
const NOBODY: FighterLanes =
    FighterLanes { x: Vec4::INFINITY, y: Vec4::ZERO, can_fight: Vec4::ZERO, who: [FighterId(0); 4] };

/// The standing fighters sorted by cell, row after row. Each row starts a new [`FighterLanes`].
#[derive(Debug, Clone, Default)]
pub struct Grid {
    origin: Vec2,
    cells_per_metre: f32,
    columns: u32,
    rows: u32,
    /// Each cell's first lane, counting across all of `fours`. Each row has one more entry, for its end.
    starts: Vec<u16>,
    fours: Vec<FighterLanes>,
    /// The standing fighters in id order, each with their lane.
    standing: Vec<(FighterId, u32)>,
}

impl Grid {
    pub fn fill(&mut self, side: &[FighterId], fighters: &[FighterView]) {
        self.standing.resize(side.len(), Default::default());
        let mut count = 0;
        for &id in side {
            self.standing[count] = (id, count as u32);
            count += usize::from(fighters[id.index()].is_in_play());
        }
        self.standing.truncate(count);
        let places = if count > MAX_IN_ONE_CELL { self.sort_into_cells(fighters) } else { count };
        self.fours.clear();
        self.fours.resize(places.div_ceil(4), NOBODY);
        for &(id, place) in &self.standing {
            let (fighter, four, lane) =
                (&fighters[id.index()], &mut self.fours[place as usize / 4], place as usize % 4);
            (four.x.as_mut()[lane], four.y.as_mut()[lane]) = (fighter.at.x, fighter.at.y);
            (four.can_fight.as_mut()[lane], four.who[lane]) = (f32::from(fighter.can_fight()), id);
        }
    }

    /// Assigns lanes by a counting sort on cells. Returns the number of lanes, including padding.
    fn sort_into_cells(&mut self, fighters: &[FighterView]) -> usize {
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
        self.starts.resize(((self.columns + 1) * self.rows) as usize, 0);
        for (id, cell) in &mut self.standing {
            let spot = (fighters[id.index()].at - low) * self.cells_per_metre;
            *cell = spot.y as u32 * (self.columns + 1) + spot.x as u32;
            self.starts[*cell as usize] += 1;
        }
        let mut end = 0_u16;
        for row in self.starts.chunks_mut(self.columns as usize + 1) {
            end = end.next_multiple_of(4);
            for start in row {
                end += *start;
                *start = end;
            }
        }
        for (_, cell) in self.standing.iter_mut().rev() {
            let start = &mut self.starts[*cell as usize];
            *start -= 1;
            *cell = (*start).into();
        }
        end.into()
    }

    /// Calls `visit` once for each row of cells, with the fighters in it who may be within `radius`.
    #[inline(always)]
    fn rows_near(&self, at: Vec2, radius: f32, mut visit: impl FnMut(&[FighterLanes])) {
        let (mut rows, mut columns) = (0..1, None);
        if self.standing.len() > MAX_IN_ONE_CELL {
            let low = (at - self.origin - radius) * self.cells_per_metre;
            let high = (at - self.origin + radius) * self.cells_per_metre + 1.0;
            rows = low.y as u32..(high.y as u32).min(self.rows);
            columns = Some([(low.x as u32).min(self.columns), (high.x as u32).min(self.columns)]);
        }
        for row in rows {
            let start = |column| usize::from(self.starts[(row * (self.columns + 1) + column) as usize]);
            visit(columns.map_or(&self.fours, |[first, last]| &self.fours[start(first) / 4..start(last).div_ceil(4)]));
        }
    }

    #[inline(always)]
    pub fn near(&self, at: Vec2, radius: f32, mut visit: impl FnMut(Neighbour)) {
        let limit = Vec4::splat(radius * radius);
        self.rows_near(at, radius, |row| {
            for fours in row.chunks(GROUPS_PER_MASK) {
                let mut found = fours.iter().rev().fold(0, |found, four| {
                    let (x, y) = (four.x - at.x, four.y - at.y);
                    found << 4 | u64::from((x * x + y * y).cmplt(limit).bitmask())
                });
                while found != 0 {
                    let place = found.trailing_zeros() as usize;
                    let (four, lane) = (&fours[place / 4], place % 4);
                    let offset = Vec2::new(four.x.as_ref()[lane], four.y.as_ref()[lane]) - at;
                    visit(Neighbour { id: four.who[lane], offset, distance_squared: offset.length_squared() });
                    found &= found - 1;
                }
            }
        });
    }

    /// Counts the fighters within `radius` who can fight: all of them, and those in sight when `facing` that way.
    #[inline(always)]
    pub fn count(&self, at: Vec2, radius: f32, facing: Vec2) -> [u16; 2] {
        let (mut all, mut in_sight) = (Vec4::ZERO, Vec4::ZERO);
        self.rows_near(at, radius, |row| {
            for four in row {
                let (x, y) = (four.x - at.x, four.y - at.y);
                let (squared, ahead) = (x * x + y * y, x * facing.x + y * facing.y);
                let counted = Vec4::select(squared.cmplt(Vec4::splat(radius * radius)), four.can_fight, Vec4::ZERO);
                let is_in_sight = (ahead * ahead.abs()).cmpge(squared * (COS_EDGE_OF_SIGHT * COS_EDGE_OF_SIGHT.abs()));
                all += counted;
                in_sight += Vec4::select(is_in_sight, counted, Vec4::ZERO);
            }
        });
        [all.element_sum() as u16, in_sight.element_sum() as u16]
    }
}
