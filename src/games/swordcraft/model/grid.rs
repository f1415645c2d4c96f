//! A one-row spatial grid, for finding one side's fighters near a point without testing them all.
//!
//! Armies are long and thin, so the cells are strips across the army's longer axis. The fighters who may be near a
//! point are then one unbroken run, which is quicker to go through than the shorter runs of several rows would be.
//! They are tested eight at a time into a bit mask, since branch mispredictions are what slows a search. Each lane's
//! arithmetic rounds as a plain `f32` does, so the result is the same on every platform.

use std::ops::Range;

use bevy_math::{Vec2, Vec4};

use super::{Bounded, COS_EDGE_OF_SIGHT, FighterId, FighterView};

/// The least width of a cell (m).
const NARROWEST_CELL: f32 = 0.5;
/// Cells grow when an army is spread out, so that filling the grid stays in proportion to the fighters.
const CELLS_PER_FIGHTER: f32 = 1.5;
/// Up to this many fighters, testing them all is quicker than sorting them into cells.
const MAX_IN_ONE_CELL: usize = 32;
/// How many fighters a search tests between one branch and the next.
const BLOCK: usize = 8;
const MASK_BITS: usize = u64::BITS as usize;
/// The lane of a fighter who is not in the grid.
const NO_LANE: u16 = u16::MAX;

/// A fighter found by a search.
#[derive(Debug, Clone, Copy)]
pub struct Neighbour {
    pub id: FighterId,
    /// From the centre of the search to the fighter.
    pub offset: Vec2,
    pub distance_squared: f32,
}

impl Neighbour {
    pub fn or_nearer(self, other: Self) -> Self {
        if other.distance_squared < self.distance_squared { other } else { self }
    }
}

/// One side's standing fighters, sorted by cell. A fighter's lane is their place in that order.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    /// The unit vector along which the cells lie, which is `X` or `Y`.
    axis: Vec2,
    /// Where the first cell begins, in metres along `axis`.
    origin: f32,
    cells_per_metre: f32,
    /// Each cell's first lane, and then the number of lanes. Empty for one cell.
    starts: Vec<u16>,
    /// Indexed by lane. These three end in a block of padding, which is infinitely far away.
    x: Vec<f32>,
    y: Vec<f32>,
    /// 1 for those who [`FighterView::can_fight`], and otherwise 0.
    can_fight: Vec<f32>,
    who: Vec<FighterId>,
    /// Indexed by [`FighterId`].
    lanes: Vec<u16>,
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
        for figures in [&mut self.x, &mut self.y, &mut self.can_fight] {
            figures.resize(count + BLOCK, 0.0);
        }
        self.x[count..].fill(f32::INFINITY);
        self.who.resize(count, FighterId(0));
        self.lanes.clear();
        self.lanes.resize(fighters.len(), NO_LANE);
        for &(id, lane) in &self.standing {
            let (fighter, lane) = (&fighters[id.index()], lane as usize);
            (self.x[lane], self.y[lane]) = (fighter.at.x, fighter.at.y);
            (self.can_fight[lane], self.who[lane]) = (f32::from(fighter.can_fight()), id);
            self.lanes[id.index()] = lane as u16;
        }
    }

    /// Takes a fighter out, if they are in.
    pub fn remove(&mut self, id: FighterId) {
        if let Some(x) = self.x.get_mut(usize::from(self.lanes[id.index()])) {
            *x = f32::INFINITY;
        }
    }

    /// Assigns lanes by a counting sort on cells.
    fn sort_into_cells(&mut self, fighters: &[FighterView]) {
        let (mut low, mut high) = (Vec2::MAX, Vec2::ZERO);
        for at in self.standing.iter().map(|(id, _)| fighters[id.index()].at) {
            (low, high) = (low.at_most(at), high.at_least(at));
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

    /// The lanes of those who may be within `radius` of `at`. Nobody in any other lane is.
    #[inline(always)]
    fn candidates(&self, at: Vec2, radius: f32) -> Range<usize> {
        let Some(last) = self.starts.len().checked_sub(1) else { return 0..self.who.len() };
        let along = at.dot(self.axis) - self.origin;
        let start = |cell: f32| usize::from(self.starts[usize::from(cell as u16).min(last)]);
        start((along - radius) * self.cells_per_metre)..start((along + radius) * self.cells_per_metre + 1.0)
    }

    /// The offsets from `at` of the four lanes from `first` on.
    #[inline(always)]
    fn offsets(&self, first: usize, at: Vec2) -> (Vec4, Vec4) {
        (four(&self.x, first) - at.x, four(&self.y, first) - at.y)
    }

    /// A bit for each of the four lanes from `first` on, which is set if that fighter is within `radius` of `at`.
    #[inline(always)]
    fn four_within(&self, first: usize, at: Vec2, radius: f32) -> u64 {
        let (x, y) = self.offsets(first, at);
        (x * x + y * y).cmplt(Vec4::splat(radius * radius)).bitmask().into()
    }

    /// The same for the first 64 `lanes`.
    fn within(&self, lanes: Range<usize>, at: Vec2, radius: f32) -> u64 {
        let (mut found, mut bit) = (0, 0);
        while bit < MASK_BITS && lanes.start + bit < lanes.end {
            let first = lanes.start + bit;
            found |= (self.four_within(first, at, radius) | self.four_within(first + 4, at, radius) << 4) << bit;
            bit += BLOCK;
        }
        found
    }

    /// Everyone within `radius` of `at`, but for `except`.
    #[inline(always)]
    pub fn near(&self, at: Vec2, radius: f32, except: Option<FighterId>) -> Neighbours<'_> {
        let except = except.map_or(NO_LANE, |id| self.lanes[id.index()]).into();
        let mut search = Neighbours { grid: self, at, radius, except, lanes: self.candidates(at, radius), found: 0 };
        search.test_lanes();
        search
    }

    /// The squared distance to the nearest fighter within `radius`, if there is one.
    pub fn least_distance_squared(&self, at: Vec2, radius: f32) -> Option<f32> {
        let (mut lanes, mut least) = (self.candidates(at, radius), Vec4::INFINITY);
        while !lanes.is_empty() {
            let (x, y) = self.offsets(lanes.start, at);
            least = least.min(x * x + y * y);
            lanes.start += 4;
        }
        Some(least.min_element()).filter(|&least| least < radius * radius)
    }

    /// Counts the fighters within `radius` who can fight: all of them, and those in sight when `facing` that way.
    pub fn count(&self, at: Vec2, radius: f32, facing: Vec2) -> [u16; 2] {
        let (mut lanes, mut all, mut in_sight) = (self.candidates(at, radius), Vec4::ZERO, Vec4::ZERO);
        while !lanes.is_empty() {
            let (x, y) = self.offsets(lanes.start, at);
            let (squared, ahead) = (x * x + y * y, x * facing.x + y * facing.y);
            let is_near = squared.cmplt(Vec4::splat(radius * radius));
            let counted = Vec4::select(is_near, four(&self.can_fight, lanes.start), Vec4::ZERO);
            let is_in_sight = (ahead * ahead.abs()).cmpge(squared * (COS_EDGE_OF_SIGHT * COS_EDGE_OF_SIGHT.abs()));
            all += counted;
            in_sight += Vec4::select(is_in_sight, counted, Vec4::ZERO);
            lanes.start += 4;
        }
        [all.element_sum() as u16, in_sight.element_sum() as u16]
    }
}

#[inline(always)]
fn four(figures: &[f32], first: usize) -> Vec4 {
    Vec4::from_slice(&figures[first..first + 4])
}

/// The fighters that a search finds, in order of lane.
pub struct Neighbours<'a> {
    grid: &'a Grid,
    at: Vec2,
    radius: f32,
    except: usize,
    /// The lanes that are not yet done with.
    lanes: Range<usize>,
    /// Which of the first 64 of them are still to be given.
    found: u64,
}

impl Neighbours<'_> {
    #[inline(always)]
    fn test_lanes(&mut self) {
        let excepted = 1_u64.unbounded_shl(self.except.wrapping_sub(self.lanes.start) as u32);
        self.found = self.grid.within(self.lanes.clone(), self.at, self.radius) & !excepted;
    }
}

impl Iterator for Neighbours<'_> {
    type Item = Neighbour;

    #[inline(always)]
    fn next(&mut self) -> Option<Neighbour> {
        while self.found == 0 {
            self.lanes.start += MASK_BITS;
            if self.lanes.is_empty() {
                return None;
            }
            self.test_lanes();
        }
        let lane = self.lanes.start + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        let offset = Vec2::new(self.grid.x[lane], self.grid.y[lane]) - self.at;
        Some(Neighbour { id: self.grid.who[lane], offset, distance_squared: offset.length_squared() })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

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
            let mut fighters = Vec::from_iter((0..count).map(|id| FighterView {
                at: spot(0.0),
                hp: (id % 50) as u8,
                ..FighterView::default()
            }));
            let (ids, mut grid) = (Vec::from_iter((0..count).map(FighterId)), Grid::default());
            grid.fill(&ids, &fighters);
            for &fallen in ids.iter().step_by(7) {
                fighters[fallen.index()].hp = 0;
                grid.remove(fallen);
            }
            for radius in [0.3, 1.2, 5.0, 40.0].repeat(50) {
                let at = spot(6.0);
                let squared = |id: &FighterId| fighters[id.index()].at.distance_squared(at);
                let expected = Vec::from_iter(
                    ids.iter().copied().filter(|id| fighters[id.index()].is_up() && squared(id) < radius * radius),
                );
                let found = |except| BTreeSet::from_iter(grid.near(at, radius, except).map(|near| near.id));
                assert!(found(None).iter().eq(&expected));
                assert!(found(expected.last().copied()).iter().eq(&expected[..expected.len().saturating_sub(1)]));
                assert_eq!(usize::from(grid.count(at, radius, Vec2::X)[0]), expected.len());
                assert_eq!(grid.least_distance_squared(at, radius), expected.iter().map(squared).reduce(f32::min));
            }
        }
    }
}
