//! A table with a number for each board, and the solver's inner loops over it.

use super::{
    block::{BLOCK, Block, add_scaled},
    spread::{ArmyChances, ArmyId, ArmyList},
};

/// The attacker's army and the defender's.
pub type BoardId = [ArmyId; 2];

/// The boards of a block of attacking armies and a block of defending ones.
type Tile = [Block; BLOCK];

/// A number for each board. Each block of attacking armies has a band of tiles, which is allocated on first use.
#[derive(Default)]
pub struct BoardGrid {
    bands: Vec<Vec<Tile>>,
    tiles: usize,
}

impl BoardGrid {
    /// False if all the boards of this attacking army are known to be zero.
    pub fn has_band(&self, attacker: ArmyId) -> bool {
        !self.band(attacker / BLOCK).is_empty()
    }

    /// Sets all the boards of this attacking army to zero, and frees its band if nothing else is in it.
    pub fn clear_row(&mut self, attacker: ArmyId) {
        let Some(band) = self.bands.get_mut(attacker / BLOCK) else { return };
        band.iter_mut().for_each(|tile| tile[attacker % BLOCK] = Block::default());
        if band.iter().all(|tile| *tile == Tile::default()) {
            self.tiles -= std::mem::take(band).len();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tiles == 0
    }

    pub fn bytes(&self) -> usize {
        // A band that has grown may hold twice its length.
        2 * self.tiles * size_of::<Tile>()
    }

    #[inline]
    pub fn get(&self, [attacker, defender]: BoardId) -> f64 {
        let (band, column) = (attacker / BLOCK, defender / BLOCK);
        let is_stored = band < self.bands.len() && column < self.bands[band].len();
        if is_stored { self.bands[band][column][attacker % BLOCK][defender % BLOCK] } else { 0.0 }
    }

    #[inline]
    pub fn add(&mut self, [attacker, defender]: BoardId, chance: f64) {
        let column = defender / BLOCK;
        self.band_reaching(attacker / BLOCK, column)[column][attacker % BLOCK][defender % BLOCK] += chance;
    }

    /// Distributes `chance` over every pairing of an attacking and a defending army. A large battle spends most of its
    /// time here.
    #[inline(never)]
    pub fn scatter(&mut self, chance: f64, [attackers, defenders]: &[ArmyChances; 2]) {
        for &(block, down) in &attackers.blocks {
            let (band, down) = (self.band_reaching(block, defenders.last_block), down.map(|share| chance * share));
            for &(column, across) in &defenders.blocks {
                for (row, weight) in band[column].iter_mut().zip(down) {
                    add_scaled(row, weight, &across);
                }
            }
        }
    }

    /// As [`Self::scatter`], for lists. One of them is usually short, and then it does not pay to put them in blocks.
    #[inline]
    pub fn add_pairs(&mut self, chance: f64, [attackers, defenders]: [ArmyList; 2]) {
        if attackers.declines.len().min(defenders.declines.len()) > BLOCK {
            return self.scatter(chance, &[attackers, defenders].map(ArmyList::in_blocks));
        }
        for (attacker, share) in attackers.iter() {
            let (mut band, weight) = (self.band_reaching(attacker / BLOCK, 0), chance * share);
            for (defender, share) in defenders.iter() {
                if defender / BLOCK >= band.len() {
                    band = self.grow(attacker / BLOCK, defender / BLOCK + 1);
                }
                band[defender / BLOCK][attacker % BLOCK][defender % BLOCK] += weight * share;
            }
        }
    }

    /// The expected value over every pairing of an attacking and a defending army.
    pub fn gather(&self, [attackers, defenders]: &[ArmyChances; 2]) -> f64 {
        let mut total = Block::default();
        for &(block, down) in &attackers.blocks {
            // Each place in a tile has its own sum, because a single running sum could not be vectorised.
            let (band, mut sums) = (self.band(block), Tile::default());
            for &(column, across) in &defenders.blocks {
                let Some(tile) = band.get(column) else { continue };
                for (sums, row) in sums.iter_mut().zip(tile) {
                    (0..BLOCK).for_each(|place| sums[place] += row[place] * across[place]);
                }
            }
            sums.iter().zip(down).for_each(|(sums, weight)| add_scaled(&mut total, weight, sums));
        }
        total.iter().sum()
    }

    fn band(&self, block: usize) -> &[Tile] {
        self.bands.get(block).map_or(&[], |band| band)
    }

    /// The band of a block of attacking armies, with at least the tiles up to `column`.
    #[inline]
    fn band_reaching(&mut self, block: usize, column: usize) -> &mut [Tile] {
        if block < self.bands.len() && column < self.bands[block].len() {
            return &mut self.bands[block];
        }
        self.grow(block, column + 1)
    }

    #[cold]
    fn grow(&mut self, block: usize, width: usize) -> &mut [Tile] {
        self.bands.resize(self.bands.len().max(block + 1), Vec::new());
        self.tiles += width - self.bands[block].len();
        self.bands[block].resize(width, Tile::default());
        &mut self.bands[block]
    }
}
