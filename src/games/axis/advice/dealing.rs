//! Searches the ways to share out units among battles. The battles are independent, so each has a value for each
//! hand of units that it could get, and the best deal can be built up one battle at a time.

use crate::games::axis::exact::Unsolved;

/// The most ways that part of the stocks may be left, in a search that tries everything.
const MAX_REMAINDERS: f64 = 4096.0;
/// The most hands, over all the battles, that such a search may value.
const MAX_HANDS: f64 = 10_000.0;
/// The most values that hill climbing may look up.
const MAX_LOOKS: u32 = 3_000_000;
/// A deal must be better by this much to count as better.
const TIE_MARGIN: f64 = 1e-12;

/// How many units of each stock one battle gets.
pub type Hand = Vec<u16>;

/// Units that are alike, and reach the same battles.
pub struct Stock {
    pub count: u16,
    /// One for each battle.
    pub reaches: Vec<bool>,
}

/// What a hand is worth to the battle at an index: minus infinity if it cannot have that hand.
pub type Valuer<'a> = &'a mut dyn FnMut(usize, &Hand) -> Result<f64, Unsolved>;

pub struct DealSearch<'a> {
    pub stocks: &'a [Stock],
    pub value: Valuer<'a>,
    /// The lowest of the battles' values comes first, and their sum only breaks ties. Otherwise only the sum counts.
    pub raises_the_lowest: bool,
    /// The best deal so far: a hand for each battle. It starts with empty ones.
    pub hands: Vec<Hand>,
}

impl DealSearch<'_> {
    /// Returns whether every deal was tried. After an error, `hands` is still the best that was found.
    pub fn run(&mut self) -> Result<bool, Unsolved> {
        let ways = |battle: Option<usize>| {
            let offered = self.stocks.iter().filter(|stock| battle.is_none_or(|battle| stock.reaches[battle]));
            offered.map(|stock| f64::from(stock.count) + 1.0).product::<f64>()
        };
        let is_small = ways(None) <= MAX_REMAINDERS
            && (0..self.hands.len()).map(|battle| ways(Some(battle))).sum::<f64>() <= MAX_HANDS;
        // Climbing comes first even so, to have a fair answer if the work runs out.
        self.climb()?;
        if is_small {
            self.try_everything()?;
        }
        Ok(is_small)
    }

    /// Hill climbing: moves units of one stock, or swaps two units, for as long as that helps.
    fn climb(&mut self) -> Result<(), Unsolved> {
        let (battles, stocks, mut looks) = (self.hands.len(), self.stocks, 0);
        let mut values =
            (0..battles).map(|battle| (self.value)(battle, &self.hands[battle])).collect::<Result<Vec<_>, _>>()?;
        // The units that stay at home are a hand after the last battle's.
        let mut home = Hand::from_iter(stocks.iter().map(|stock| stock.count));
        let may_go = |stock: usize, place: usize| place == battles || stocks[stock].reaches[place];
        loop {
            let mut has_gained = false;
            for (stock, from) in (0..stocks.len()).flat_map(|stock| (0..=battles).map(move |from| (stock, from))) {
                let held = self.hands.get(from).unwrap_or(&home)[stock];
                let (mut best, mut best_score) = (None, self.score(&values));
                for to in (0..=battles).filter(|&to| held > 0 && to != from && may_go(stock, to)) {
                    let [giver, taker] = [from, to].map(|place| self.hands.get(place).unwrap_or(&home));
                    let swaps =
                        (0..stocks.len()).filter(|&other| other != stock && taker[other] > 0 && may_go(other, from));
                    let moves = [1, held.div_ceil(8), held.div_ceil(2)].map(|count| (count, None));
                    for (count, swapped) in moves.into_iter().chain(swaps.map(|other| (1, Some(other)))) {
                        let mut hands = [giver.clone(), taker.clone()];
                        (hands[0][stock], hands[1][stock]) = (held - count, taker[stock] + count);
                        if let Some(other) = swapped {
                            (hands[0][other], hands[1][other]) = (giver[other] + 1, taker[other] - 1);
                        }
                        let mut after = values.clone();
                        for (place, hand) in [from, to].into_iter().zip(&hands).filter(|&(place, _)| place < battles) {
                            after[place] = (self.value)(place, hand)?;
                        }
                        let score = self.score(&after);
                        if is_better(score, best_score) {
                            (best, best_score) = (Some((to, hands, after)), score);
                        }
                        looks += 1 + battles as u32 / 16;
                    }
                }
                if let Some((to, hands, after)) = best {
                    for (place, hand) in [from, to].into_iter().zip(hands) {
                        *self.hands.get_mut(place).unwrap_or(&mut home) = hand;
                    }
                    (values, has_gained) = (after, true);
                }
                if looks > MAX_LOOKS {
                    return Ok(());
                }
            }
            if !has_gained {
                return Ok(());
            }
        }
    }

    /// The lowest of `values` if that counts, and their sum.
    fn score(&self, values: &[f64]) -> [f64; 2] {
        let lowest = if self.raises_the_lowest { values.iter().copied().fold(f64::INFINITY, f64::min) } else { 0.0 };
        [lowest, values.iter().sum()]
    }

    fn try_everything(&mut self) -> Result<(), Unsolved> {
        // Every hand, in such an order that taking one from another leaves the hand at the difference of their indices.
        let all = self.stocks.iter().fold(vec![Hand::new()], |all, stock| {
            (0..=stock.count).flat_map(|count| all.iter().map(move |hand| [&hand[..], &[count]].concat())).collect()
        });
        let mut offers = vec![Vec::new(); self.hands.len()];
        for (battle, offers) in offers.iter_mut().enumerate() {
            let is_in_reach =
                |hand: &Hand| self.stocks.iter().zip(hand).all(|(stock, &count)| count == 0 || stock.reaches[battle]);
            for (index, hand) in all.iter().enumerate().filter(|(_, hand)| is_in_reach(hand)) {
                offers.push((index, (self.value)(battle, hand)?));
            }
        }
        if self.raises_the_lowest {
            let (lowest, _) = best_deal(&all, &offers, f64::INFINITY, f64::min);
            offers.iter_mut().for_each(|offers| offers.retain(|&(_, value)| value >= lowest - TIE_MARGIN));
        }
        let (_, deal) = best_deal(&all, &offers, 0.0, |sum, value| sum + value);
        self.hands = deal.into_iter().map(|index| all[index].clone()).collect();
        Ok(())
    }
}

fn is_better([lowest, sum]: [f64; 2], [best_lowest, best_sum]: [f64; 2]) -> bool {
    lowest > best_lowest + TIE_MARGIN || (lowest >= best_lowest && sum > best_sum + TIE_MARGIN)
}

/// Dynamic programming over the battles. `offers` has each battle's hands, as indices into `all`, with their values.
/// Returns the most that `join` can make of a value from each, starting from `start`, and the hands that make it.
fn best_deal(all: &[Hand], offers: &[Vec<(usize, f64)>], start: f64, join: fn(f64, f64) -> f64) -> (f64, Vec<usize>) {
    // For each stock of units, the best that the battles so far can do with no more than it.
    let (mut best, mut choices) = (vec![start; all.len()], Vec::new());
    for offers in offers {
        let choose = |(stock, held): (usize, &Hand)| {
            let affordable = offers
                .iter()
                .filter(|&&(hand, _)| hand <= stock && all[hand].iter().zip(held).all(|(needs, has)| needs <= has));
            let totals = affordable.map(|&(hand, value)| (join(best[stock - hand], value), hand));
            totals.fold((f64::NEG_INFINITY, 0), |best, next| if next.0 > best.0 { next } else { best })
        };
        let chosen: Vec<usize>;
        (best, chosen) = all.iter().enumerate().map(choose).unzip();
        choices.push(chosen);
    }
    let (mut left, mut deal) = (all.len() - 1, vec![0; offers.len()]);
    for (hand, chosen) in deal.iter_mut().zip(choices).rev() {
        *hand = chosen[left];
        left -= *hand;
    }
    (best[all.len() - 1], deal)
}
