//! A table with a number for each board, and the solver's inner loops over it.

use super::{
    block::{BLOCK, Block, add_scaled},
    spread::{ArmyChances, ArmyId},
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

    /// Frees the band of this attacking army, if it is all zero.
    pub fn free_spent_band(&mut self, attacker: ArmyId) {
        if let Some(band) = self.bands.get_mut(attacker / BLOCK)
            && band.iter().all(|tile| *tile == Tile::default())
        {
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

    pub fn take(&mut self, [attacker, defender]: BoardId) -> f64 {
        let tile = self.bands.get_mut(attacker / BLOCK).and_then(|band| band.get_mut(defender / BLOCK));
        tile.map_or(0.0, |tile| std::mem::take(&mut tile[attacker % BLOCK][defender % BLOCK]))
    }

    pub fn get(&self, [attacker, defender]: BoardId) -> f64 {
        self.band(attacker / BLOCK).get(defender / BLOCK).map_or(0.0, |tile| tile[attacker % BLOCK][defender % BLOCK])
    }

    pub fn add(&mut self, [attacker, defender]: BoardId, chance: f64) {
        let column = defender / BLOCK;
        self.band_reaching(attacker / BLOCK, column)[column][attacker % BLOCK][defender % BLOCK] += chance;
    }

    /// Distributes `chance` over every pairing of an attacking and a defending army. A large battle spends most of its
    /// time here.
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
        if column >= self.band(block).len() {
            self.grow(block, column + 1);
        }
        &mut self.bands[block]
    }

    #[cold]
    fn grow(&mut self, block: usize, width: usize) {
        self.bands.resize(self.bands.len().max(block + 1), Vec::new());
        self.tiles += width - self.bands[block].len();
        self.bands[block].resize(width, Tile::default());
    }
}
