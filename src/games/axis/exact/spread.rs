//! The armies that one army may become in a volley, and the chance of each.

use super::{
    block::{BLOCK, Block},
    hit_table::HitTable,
};

/// An army's index in its side's table. An army is often followed by what one more hit makes of it, so the results of
/// a volley lie close together.
pub type ArmyId = usize;

/// One army of a decline, which is the list of what an army becomes after no free hits, one, two, and so on.
#[derive(Clone, Copy)]
pub struct DeclineStep {
    army: u32,
    /// How many steps, from this one on, have consecutive ids in one block.
    run: u32,
    /// 1 at the places of those steps in the block, and 0 at the others.
    mask: [f32; BLOCK],
}

impl DeclineStep {
    /// The step for `army`, in a decline that goes through every id from there up to `end`, exclusive.
    pub fn new(army: ArmyId, end: ArmyId) -> Self {
        let first = army % BLOCK;
        let places = first..BLOCK.min(first + end - army);
        let mask = std::array::from_fn(|place| places.contains(&place).into());
        Self { army: army as u32, run: places.len() as u32, mask }
    }
}

/// A distribution over armies. Each one begins with [`Self::clear`].
#[derive(Default)]
pub struct ArmyChances {
    /// The blocks that have any probability, each with its index.
    pub blocks: Vec<(usize, Block)>,
    /// No index in `blocks` is higher than this.
    pub last_block: usize,
    /// For each block, `base` plus its place in `blocks`, as of when it was last put there.
    places: Vec<u64>,
    /// Raising this above all of `places` clears them without a loop.
    base: u64,
}

impl ArmyChances {
    pub fn clear(&mut self) {
        self.base += self.blocks.len() as u64 + 1;
        self.blocks.clear();
        self.last_block = 0;
    }

    pub fn chance_of(&self, army: ArmyId) -> f64 {
        self.place_of(army / BLOCK).map_or(0.0, |place| self.blocks[place].1[army % BLOCK])
    }

    /// Shares `chance` among the armies of `decline` by the number of `hits`, and may leave out shares below `floor`.
    /// The last army takes any excess of hits. Returns how many counts of hits were likely enough.
    #[inline(always)]
    pub fn add_hits(&mut self, decline: &[DeclineStep], hits: &HitTable, chance: f64, floor: f64) -> usize {
        let (likely, last) = (hits.likely(chance, floor), decline.len() - 1);
        let mut count = likely.start;
        while count < likely.end.min(last) {
            let step = &decline[count];
            self.add(step, chance, hits.block(count, step.army as usize % BLOCK));
            count += step.run as usize;
        }
        if likely.end > last {
            self.add(&decline[last], chance, [hits.at_least(last); BLOCK]);
        }
        likely.len()
    }

    /// Adds `chance` times `shares` to the armies in the run of `step`.
    #[inline(always)]
    fn add(&mut self, step: &DeclineStep, chance: f64, shares: Block) {
        let block = step.army as usize / BLOCK;
        let more = std::array::from_fn(|place| chance * shares[place] * f64::from(step.mask[place]));
        if let Some(place) = self.place_of(block) {
            let sums = &mut self.blocks[place].1;
            *sums = std::array::from_fn(|place| sums[place] + more[place]);
            return;
        }
        if block >= self.places.len() {
            self.places.resize(block + 1, 0);
        }
        self.places[block] = self.base + self.blocks.len() as u64;
        self.blocks.push((block, more));
        self.last_block = self.last_block.max(block);
    }

    #[inline]
    fn place_of(&self, block: usize) -> Option<usize> {
        Some(self.places.get(block)?.checked_sub(self.base)? as usize)
    }
}
