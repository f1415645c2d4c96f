//! Dense tables of probabilities, over one side's armies and over boards, and the solver's inner loops.

use std::ops::Range;

/// An army's index in its side's table. The table is made of chains, in which each army is the previous army after one
/// more hit. On land the defender has a single chain.
pub type ArmyId = usize;

/// The armies that one army may become in a volley, and the chance of each.
#[derive(Default)]
pub struct ArmyChances {
    /// Indexed by [`ArmyId`].
    chances: Vec<f64>,
    /// The ranges of `chances` that may be non-zero: at most one for each chain, keyed by the chain's last army.
    stretches: Vec<(ArmyId, Range<ArmyId>)>,
}

impl ArmyChances {
    pub fn clear(&mut self) {
        self.stretches.drain(..).for_each(|(_, stretch)| self.chances[stretch].fill(0.0));
    }

    /// Adds `weight * shares[i]` to army `first + i`. All these armies must be in the chain that ends at `last`.
    pub fn add(&mut self, first: ArmyId, last: ArmyId, weight: f64, shares: &[f64]) {
        if last >= self.chances.len() {
            self.chances.resize(last + 1, 0.0);
        }
        let end = first + shares.len();
        // The fast path, and the only one that a land battle needs.
        if self.stretches.is_empty() && weight == 1.0 {
            self.chances[first..end].copy_from_slice(shares);
            return self.stretches.push((last, first..end));
        }
        add_scaled(&mut self.chances[first..], weight, shares);
        match self.stretches.iter_mut().find(|(chain, _)| *chain == last) {
            Some((_, stretch)) => *stretch = stretch.start.min(first)..stretch.end.max(end),
            None => self.stretches.push((last, first..end)),
        }
    }

    pub fn chance_of(&self, army: ArmyId) -> f64 {
        self.chances.get(army).copied().unwrap_or(0.0)
    }

    /// Each stretch's first army, and its chances.
    pub fn stretches(&self) -> impl ExactSizeIterator<Item = (ArmyId, &[f64])> {
        self.stretches.iter().map(|(_, stretch)| (stretch.start, &self.chances[stretch.clone()]))
    }
}

/// Adds `chance` times the outer product of `down` and `across` to `rows`, starting at `column`. Most of the solver's
/// time is spent here. Rows are short, so four are taken at once to share the loop's overhead.
fn add_products(rows: &mut [Vec<f64>], column: usize, chance: f64, down: &[f64], across: &[f64]) {
    let ((fours, odd_rows), (shares, odd_shares)) = (rows.as_chunks_mut::<4>(), down.as_chunks::<4>());
    for (four, shares) in fours.iter_mut().zip(shares) {
        let [a, b, c, d] = four.each_mut().map(|row| &mut row[column..][..across.len()]);
        add_to_four(a, b, c, d, shares.map(|share| chance * share), across);
    }
    odd_rows.iter_mut().zip(odd_shares).for_each(|(row, share)| add_scaled(&mut row[column..], chance * share, across));
}

/// As parameters, the rows are known not to overlap, which lets the loop be vectorised.
fn add_to_four(a: &mut [f64], b: &mut [f64], c: &mut [f64], d: &mut [f64], weights: [f64; 4], shares: &[f64]) {
    for ((((a, b), c), d), share) in a.iter_mut().zip(b).zip(c).zip(d).zip(shares) {
        *a += weights[0] * share;
        *b += weights[1] * share;
        *c += weights[2] * share;
        *d += weights[3] * share;
    }
}

#[inline]
pub fn add_scaled(sums: &mut [f64], weight: f64, shares: &[f64]) {
    sums.iter_mut().zip(shares).for_each(|(sum, share)| *sum += weight * share);
}

/// The dot product, summed in four lanes because a single running sum could not be vectorised.
fn dot(values: &[f64], shares: &[f64]) -> f64 {
    let length = values.len().min(shares.len());
    let ((values, odd_values), (shares, odd_shares)) =
        (values[..length].as_chunks::<4>(), shares[..length].as_chunks::<4>());
    let add = |sums: [f64; 4], (values, shares): (&[f64; 4], &[f64; 4])| {
        std::array::from_fn(|lane| sums[lane] + values[lane] * shares[lane])
    };
    let [a, b, c, d] = values.iter().zip(shares).fold([0.0; 4], add);
    odd_values.iter().zip(odd_shares).fold((a + c) + (b + d), |sum, (value, share)| sum + value * share)
}

/// A number for each board: a row for each attacking army, allocated on first use, and a column for each defending
/// army.
#[derive(Default)]
pub struct BoardGrid {
    rows: Vec<Vec<f64>>,
    /// A range of rows and a width that they are all known to have, which saves checking each row again.
    ready: (Range<ArmyId>, usize),
    cells: usize,
}

impl BoardGrid {
    pub fn has_row(&self, attacker: ArmyId) -> bool {
        self.rows.get(attacker).is_some_and(|row| !row.is_empty())
    }

    pub fn drop_row(&mut self, attacker: ArmyId) {
        self.ready = Default::default();
        self.cells -= self.rows.get_mut(attacker).map_or(0, |row| std::mem::take(row).len());
    }

    pub fn is_empty(&self) -> bool {
        self.cells == 0
    }

    pub fn bytes(&self) -> usize {
        // A row that has grown may hold twice its length.
        16 * self.cells
    }

    pub fn take(&mut self, [attacker, defender]: [ArmyId; 2]) -> f64 {
        self.rows.get_mut(attacker).and_then(|row| row.get_mut(defender)).map_or(0.0, std::mem::take)
    }

    pub fn get(&self, [attacker, defender]: [ArmyId; 2]) -> f64 {
        self.rows.get(attacker).and_then(|row| row.get(defender)).copied().unwrap_or(0.0)
    }

    pub fn add(&mut self, [attacker, defender]: [ArmyId; 2], chance: f64) {
        self.rows(attacker..attacker + 1, defender + 1)[0][defender] += chance;
    }

    /// Distributes `chance` over every pairing of an attacking and a defending army. Returns the budget steps taken.
    pub fn scatter(&mut self, chance: f64, attackers: &ArmyChances, defenders: &ArmyChances) -> usize {
        let mut steps = 0;
        for (first, shares) in attackers.stretches() {
            let rows = self.rows(first..first + shares.len(), defenders.chances.len());
            for (column, theirs) in defenders.stretches() {
                add_products(rows, column, chance, shares, theirs);
                steps += shares.len() * (12 + theirs.len());
            }
        }
        steps
    }

    /// The expected cell value over every pairing of an attacking and a defending army, and the budget steps taken.
    pub fn gather(&self, attackers: &ArmyChances, defenders: &ArmyChances) -> (f64, usize) {
        let (mut sum, mut steps) = (0.0, 0);
        for (first, shares) in attackers.stretches() {
            let rows = self.rows.get(first..).unwrap_or_default();
            for (column, theirs) in defenders.stretches() {
                for (row, share) in rows.iter().zip(shares) {
                    sum += share * dot(row.get(column..).unwrap_or_default(), theirs);
                }
                steps += shares.len() * (12 + theirs.len());
            }
        }
        (sum, steps)
    }

    fn rows(&mut self, attackers: Range<ArmyId>, width: usize) -> &mut [Vec<f64>] {
        let (ready, ready_width) = &self.ready;
        if attackers.start < ready.start || attackers.end > ready.end || width > *ready_width {
            self.rows.resize(self.rows.len().max(attackers.end), Vec::new());
            for row in self.rows[attackers.clone()].iter_mut().filter(|row| row.len() < width) {
                self.cells += width - row.len();
                row.resize(width, 0.0);
            }
            self.ready = (attackers.clone(), width);
        }
        &mut self.rows[attackers]
    }
}
