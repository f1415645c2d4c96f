//! The armies that one army may become in a volley, and the chance of each.

use std::ops::Range;

use super::{
    block::{BLOCK, Block, add_scaled},
    hit_table::HitTable,
};

/// An army's index in its side's table. An army is often followed by what one more hit makes of it, so the results of
/// a volley lie close together.
pub type ArmyId = usize;

/// At index `i`, 1 at the places of a block whose bits are set in `i`, and 0 at the others.
const MASKS: [Block; 1 << BLOCK] = {
    let (mut masks, mut cell) = ([[0.0; BLOCK]; 1 << BLOCK], 0);
    while cell < BLOCK << BLOCK {
        let (bits, place) = (cell / BLOCK, cell % BLOCK);
        masks[bits][place] = (bits >> place & 1) as f64;
        cell += 1;
    }
    masks
};

/// The list of what an army becomes after no free hits, one, two, and so on, as a part of a table's [`DeclineStep`]s.
#[derive(Clone, Copy, Default)]
pub struct Decline {
    army: u32,
    /// The place of the first step, which is `army` itself.
    first: u32,
    /// How many steps follow the first.
    later: u32,
}

impl Decline {
    pub fn new(army: ArmyId, steps: Range<usize>) -> Self {
        Self { army: army as u32, first: steps.start as u32, later: steps.len() as u32 - 1 }
    }

    pub fn army(self) -> ArmyId {
        self.army as ArmyId
    }

    pub fn steps(self) -> Range<usize> {
        self.first as usize..self.first as usize + self.later as usize + 1
    }
}

/// One army of a [`Decline`].
#[derive(Clone, Copy)]
pub struct DeclineStep {
    army: u32,
    /// How many steps, from this one on, have consecutive ids in one block.
    run: u8,
    /// A bit for the place of each of those steps in the block.
    places: u8,
}

impl DeclineStep {
    /// The step for `army`, in a decline that goes through every id from there up to `end`, exclusive.
    pub fn new(army: ArmyId, end: ArmyId) -> Self {
        let run = (BLOCK - army % BLOCK).min(end - army);
        Self { army: army as u32, run: run as u8, places: ((1 << run) - 1) << (army % BLOCK) }
    }

    /// The index of this step's block, and `shares` with a zero for each army that is not in its run.
    #[inline]
    fn masked(self, shares: Block) -> (usize, Block) {
        let mask = &MASKS[usize::from(self.places) % MASKS.len()];
        (self.army as usize / BLOCK, std::array::from_fn(|place| shares[place] * mask[place]))
    }
}

/// A distribution over a few armies, such as limited hits leave.
#[derive(Clone, Copy)]
pub struct ArmyList<'a> {
    pub declines: &'a [Decline],
    /// The chance of each. It may go on past the last.
    pub chances: &'a [f64],
}

impl ArmyList<'_> {
    pub fn iter(self) -> impl Iterator<Item = (ArmyId, f64)> {
        self.declines.iter().map(|decline| decline.army()).zip(self.chances.iter().copied())
    }

    #[inline(never)]
    pub fn in_blocks(self) -> ArmyChances {
        let mut spread = ArmyChances { blocks: Vec::with_capacity(self.declines.len()), last_block: 0 };
        for (army, chance) in self.iter() {
            spread.latest(army / BLOCK)[army % BLOCK] += chance;
        }
        spread
    }
}

/// A distribution over armies, in blocks.
#[derive(Default)]
pub struct ArmyChances {
    /// The blocks that have any probability, each with its index. A block may be listed more than once.
    pub blocks: Vec<(usize, Block)>,
    /// No index in `blocks` is higher than this.
    pub last_block: usize,
}

impl ArmyChances {
    /// Becomes the armies of `decline`, by the number of `hits`, and may leave out those less likely than `floor`. The
    /// last army takes any excess of hits. Returns how many counts of hits were likely enough.
    #[inline(never)]
    pub fn fill(&mut self, steps: &[DeclineStep], decline: Decline, hits: &HitTable, floor: f64) -> usize {
        let (likely, first, last) = (hits.likely(1.0, floor), decline.first as usize, decline.later as usize);
        let (mut count, mut highest) = (likely.start, 0);
        self.blocks.clear();
        while count < likely.end.min(last) {
            let step = steps[first + count];
            self.blocks.push(step.masked(hits.block(count, step.army as usize % BLOCK)));
            (count, highest) = (count + usize::from(step.run), highest.max(step.army));
        }
        self.last_block = highest as usize / BLOCK;
        if likely.end > last {
            let (block, more) = steps[first + last].masked([hits.at_least(last); BLOCK]);
            add_scaled(self.latest(block), 1.0, &more);
        }
        likely.len()
    }

    /// The chances of `block`, which is listed anew unless it is already the last.
    #[inline]
    fn latest(&mut self, block: usize) -> &mut Block {
        if self.blocks.last().is_none_or(|&(latest, _)| latest != block) {
            self.blocks.push((block, Block::default()));
            self.last_block = self.last_block.max(block);
        }
        let place = self.blocks.len() - 1;
        &mut self.blocks[place].1
    }
}

/// Sums the shares of many declines, which overlap. It has a place for every army, so that adding takes no search.
#[derive(Default)]
pub struct ArmySums {
    sums: Vec<Block>,
    /// 1 for each block that has been added to. They are read eight at a time.
    used: Vec<u8>,
}

impl ArmySums {
    #[inline]
    pub fn make_room(&mut self, armies: usize) {
        if armies > BLOCK * self.sums.len() {
            self.sums.resize(armies.div_ceil(BLOCK).next_multiple_of(8), Block::default());
            self.used.resize(self.sums.len(), 0);
        }
    }

    /// Shares `reached` among `armies`, and then along each one's decline as [`ArmyChances::fill`] does.
    /// Returns how many counts of hits were likely enough.
    #[inline(always)]
    pub fn add(&mut self, steps: &[DeclineStep], armies: ArmyList, reached: f64, hits: &HitTable, floor: f64) -> usize {
        let (used, sums) = (&mut self.used[..self.sums.len()], &mut self.sums[..]);
        let (likely, shares) = hits.likely_chances(reached, floor);
        let mut add = |step: usize, share: f64| {
            let army = steps[step].army as usize;
            used[army / BLOCK] = 1;
            sums[army / BLOCK][army % BLOCK] += share;
        };
        let shares = &shares[..likely.len()];
        for (decline, chance) in armies.declines.iter().zip(armies.chances) {
            let (chance, first, later) = (reached * chance, decline.first as usize, decline.later as usize);
            let direct = shares.len().min(later.saturating_sub(likely.start));
            (0..direct).for_each(|count| add(first + likely.start + count, chance * shares[count]));
            if direct < shares.len() {
                add(first + later, chance * hits.at_least(later));
            }
        }
        likely.len()
    }

    #[inline]
    pub fn of(&self, army: ArmyId) -> f64 {
        self.sums.as_flattened().get(army).copied().unwrap_or(0.0)
    }

    /// Moves the sums to `spread`, leaving zeros.
    #[inline(never)]
    pub fn drain_into(&mut self, spread: &mut ArmyChances) {
        spread.blocks.clear();
        for (word, used) in self.used.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let mut bits = u64::from_le_bytes(std::mem::take(used));
            while bits != 0 {
                let block = 8 * word + bits.trailing_zeros() as usize / 8;
                spread.blocks.push((block, std::mem::take(&mut self.sums[block])));
                bits &= bits - 1;
            }
        }
        spread.last_block = spread.blocks.last().map_or(0, |&(block, _)| block);
    }
}
