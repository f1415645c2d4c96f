//! A one-row spatial grid, for finding one side's fighters near a point without testing them all.
//!
//! Armies are long and thin, so the cells are strips across the army's longer axis. The fighters who may be near a
//! point are then one unbroken run, which is quicker to go through than the shorter runs of several rows would be.
//! They are tested four at a time into a bit mask, since branch mispredictions are what slows a search. Each lane of
//! `Vec4` arithmetic rounds as a plain `f32` does, so the result is the same on every platform.

use bevy_math::{Vec2, Vec4};

use super::{COS_EDGE_OF_SIGHT, FighterId, FighterView};

/// The least width of a cell (m).
const NARROWEST_CELL: f32 = 0.5;
/// Cells grow when an army is spread out, so that filling the grid stays in proportion to the fighters.
const CELLS_PER_FIGHTER: f32 = 1.5;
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

/// The standing fighters, sorted by cell.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    /// The unit vector along which the cells lie, which is `X` or `Y`.
    axis: Vec2,
    /// Where the first cell begins, in metres along `axis`.
    origin: f32,
    cells_per_metre: f32,
    /// Each cell's first lane, counting across all of `fours`, and then the number of lanes. Empty for one cell.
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
        self.starts.clear();
        if count > MAX_IN_ONE_CELL {
            self.sort_into_cells(fighters);
        }
        self.fours.clear();
        self.fours.resize(count.div_ceil(4), NOBODY);
        for &(id, place) in &self.standing {
            let (fighter, four, lane) =
                (&fighters[id.index()], &mut self.fours[place as usize / 4], place as usize % 4);
            (four.x.as_mut()[lane], four.y.as_mut()[lane]) = (fighter.at.x, fighter.at.y);
            (four.can_fight.as_mut()[lane], four.who[lane]) = (f32::from(fighter.can_fight()), id);
        }
    }

    /// Assigns lanes by a counting sort on cells.
    fn sort_into_cells(&mut self, fighters: &[FighterView]) {
        let (mut low, mut high) = (Vec2::MAX, Vec2::ZERO);
        for at in self.standing.iter().map(|(id, _)| fighters[id.index()].at) {
            (low, high) = (Vec2::select(at.cmplt(low), at, low), Vec2::select(at.cmpgt(high), at, high));
        }
        self.axis = if high.x - low.x >= high.y - low.y { Vec2::X } else { Vec2::Y };
        let length = (high - low).dot(self.axis);
        self.origin = low.dot(self.axis);
        self.cells_per_metre = 1.0 / (length / (CELLS_PER_FIGHTER * self.standing.len() as f32)).max(NARROWEST_CELL);

        self.starts.resize((length * self.cells_per_metre) as usize + 2, 0);
        for (id, cell) in &mut self.standing {
            *cell = ((fighters[id.index()].at.dot(self.axis) - self.origin) * self.cells_per_metre) as u32;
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

    /// The fighters who may be within `radius` of `at`.
    #[inline(always)]
    fn candidates(&self, at: Vec2, radius: f32) -> &[FighterLanes] {
        let Some(last) = self.starts.len().checked_sub(1) else { return &self.fours };
        let along = at.dot(self.axis) - self.origin;
        let start = |cell: f32| usize::from(self.starts[usize::from(cell as u16).min(last)]);
        let (first, end) =
            (start((along - radius) * self.cells_per_metre), start((along + radius) * self.cells_per_metre + 1.0));
        &self.fours[first / 4..end.div_ceil(4)]
    }

    #[inline(always)]
    pub fn near(&self, at: Vec2, radius: f32, mut visit: impl FnMut(Neighbour)) {
        let limit = Vec4::splat(radius * radius);
        for fours in self.candidates(at, radius).chunks(GROUPS_PER_MASK) {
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
    }

    /// The squared distance to the nearest fighter within `radius`, if there is one.
    pub fn least_distance_squared(&self, at: Vec2, radius: f32) -> Option<f32> {
        let least = self.candidates(at, radius).iter().fold(Vec4::INFINITY, |least, four| {
            let (x, y) = (four.x - at.x, four.y - at.y);
            least.min(x * x + y * y)
        });
        Some(least.min_element()).filter(|&least| least < radius * radius)
    }

    /// Counts the fighters within `radius` who can fight: all of them, and those in sight when `facing` that way.
    #[inline(always)]
    pub fn count(&self, at: Vec2, radius: f32, facing: Vec2) -> [u16; 2] {
        let (mut all, mut in_sight) = (Vec4::ZERO, Vec4::ZERO);
        for four in self.candidates(at, radius) {
            let (x, y) = (four.x - at.x, four.y - at.y);
            let (squared, ahead) = (x * x + y * y, x * facing.x + y * facing.y);
            let counted = Vec4::select(squared.cmplt(Vec4::splat(radius * radius)), four.can_fight, Vec4::ZERO);
            let is_in_sight = (ahead * ahead.abs()).cmpge(squared * (COS_EDGE_OF_SIGHT * COS_EDGE_OF_SIGHT.abs()));
            all += counted;
            in_sight += Vec4::select(is_in_sight, counted, Vec4::ZERO);
        }
        [all.element_sum() as u16, in_sight.element_sum() as u16]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, RunId};

    #[test]
    fn a_search_finds_just_those_whom_testing_everyone_would() {
        let mut dice = Dice::new(RunId { seed: 1, run: 1 }, 0);
        let shapes = [(9, 30.0, 5.0), (41, 0.0, 0.0), (300, 150.0, 8.0), (300, 3.0, 90.0), (2500, 60.0, 60.0)];
        for (count, width, depth) in shapes {
            let mut spot = |margin: f32| {
                20.0 + Vec2::new(dice.between(-margin, width + margin), dice.between(-margin, depth + margin))
            };
            let fighters = Vec::from_iter((0..count).map(|id| FighterView {
                at: spot(0.0),
                hp: (id % 50) as u8,
                ..FighterView::default()
            }));
            let (ids, mut grid) = (Vec::from_iter((0..count).map(FighterId)), Grid::default());
            grid.fill(&ids, &fighters);
            for radius in [0.3, 1.2, 5.0, 40.0].repeat(50) {
                let (at, mut found) = (spot(6.0), Vec::new());
                let squared = |id: &FighterId| fighters[id.index()].at.distance_squared(at);
                let expected = Vec::from_iter(
                    ids.iter().copied().filter(|id| fighters[id.index()].is_up() && squared(id) < radius * radius),
                );
                grid.near(at, radius, |near| found.push(near.id));
                found.sort_unstable();
                assert_eq!(found, expected);
                assert_eq!(usize::from(grid.count(at, radius, Vec2::X)[0]), expected.len());
                assert_eq!(grid.least_distance_squared(at, radius), expected.iter().map(squared).reduce(f32::min));
            }
        }
    }
}
