//! What a set of battles came to. The dice enter each ending with its count, and the solver with its
//! chance. Whole weights add up exactly, so a batch's distribution does not depend on the order of its runs.

use std::collections::BTreeMap;

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::*;
use crate::{batch::*, text::Vocabulary};

pub const MEASURES: Measures = Measures {
    outcomes: &["captures", "clears", "holds", "both_destroyed", "both_survive"],
    wins: 2,
    opponent: "defender",
    means: &MEANS,
};

/// The game's averages, in the order that [`Ending::figures`] and [`OutcomeDistribution::means`] give them.
const MEANS: [Mean; 7] = [
    Mean::low("attacker_ipc_loss"),
    Mean::high("defender_ipc_loss"),
    Mean::high("attacker_units_left"),
    Mean::low("defender_units_left"),
    Mean::low("rounds"),
    Mean::high("swing"),
    Mean::high("stranded_planes"),
];

/// How a battle stands once a wave is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ending {
    /// The attacker's are from every wave so far.
    pub survivors: BySide<Force>,
    pub ipc_lost: BySide<u32>,
    pub outcome: Outcome,
}

impl Ending {
    pub fn before_any_wave(plan: &Plan) -> Self {
        let survivors = BySide::from_array([Force::default(), plan.defenders()]);
        Self { survivors, ipc_lost: BySide::default(), outcome: Outcome::Holds }
    }

    /// After wave number `wave` has left `board`.
    pub fn then(&self, plan: &Plan, wave: usize, board: &Board) -> Self {
        let began = BySide::from_array([plan.waves[wave].attackers, self.survivors[Side::Defender]]);
        let lost = |side| began[side].cost(plan.table()) - board[side].alive().cost(plan.table());
        let repaired =
            |force: Force| if plan.table().repairs_at_once { force.remarked(Mark::Damaged, Mark::None) } else { force };
        let [attackers, defenders] = Side::BOTH.map(|side| repaired(board[side].alive()));
        let attackers = attackers.remarked(Mark::Landed, Mark::None);
        Self {
            survivors: BySide::from_array([self.survivors[Side::Attacker] + attackers, defenders]),
            ipc_lost: self.ipc_lost.map(|side, before| before + lost(side)),
            outcome: rules::outcome(board),
        }
    }

    /// Whether the battle is over, if this follows wave number `wave`.
    pub fn is_final(&self, plan: &Plan, wave: usize) -> bool {
        wave + 1 == plan.waves.len() || self.survivors[Side::Defender].is_empty()
    }

    /// The defender's loss less the attacker's.
    pub fn swing(&self) -> i32 {
        self.ipc_lost[Side::Defender] as i32 - self.ipc_lost[Side::Attacker] as i32
    }

    pub fn figures(&self, plan: &Plan, rounds: u32) -> [i32; MEANS.len()] {
        let [attacker_loss, defender_loss] = self.ipc_lost.into_array().map(|lost| lost as i32);
        let [attackers, defenders] = self.survivors.into_array().map(|force| force.size() as i32);
        let stranded = plan.waves[0].stranded(&self.survivors[Side::Defender]);
        [attacker_loss, defender_loss, attackers, defenders, rounds as i32, self.swing(), stranded.into()]
    }
}

pub type Weights<K> = BTreeMap<K, f64>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OutcomeDistribution {
    outcomes: EnumMap<Outcome, f64>,
    /// Sums of [`MEANS`].
    sums: [f64; MEANS.len()],
    /// By whether the side won, and what it had left.
    survivors: BySide<Weights<(bool, Force)>>,
    ipc_lost: BySide<Weights<i32>>,
    swings: Weights<i32>,
    waves: Vec<WaveSums>,
}

/// Sums over the battles in which a wave was fought.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct WaveSums {
    outcomes: EnumMap<Outcome, f64>,
    ipc_lost: BySide<f64>,
}

/// One wave's own results, given that it is fought.
pub struct WaveOdds {
    pub fought: f64,
    pub outcomes: EnumMap<Outcome, f64>,
    pub ipc_lost: BySide<f64>,
}

pub struct UnitsLeft {
    pub unit: Unit,
    pub at_first: u16,
    pub mean: f64,
    /// `None` for a side that never wins.
    pub after_a_win: Option<f64>,
}

impl OutcomeDistribution {
    /// Enters a wave that turned `before` into `after`, and the battle too if that was its last.
    pub fn enter(&mut self, plan: &Plan, wave: usize, before: &Ending, after: &Ending, weight: f64) {
        self.waves.resize(plan.waves.len(), WaveSums::default());
        self.waves[wave].outcomes[after.outcome] += weight;
        for side in Side::BOTH {
            self.waves[wave].ipc_lost[side] += weight * f64::from(after.ipc_lost[side] - before.ipc_lost[side]);
        }
        if !after.is_final(plan, wave) {
            return;
        }
        self.outcomes[after.outcome] += weight;
        self.sums.iter_mut().zip(after.figures(plan, 0)).for_each(|(sum, figure)| *sum += weight * f64::from(figure));
        *self.swings.entry(after.swing()).or_default() += weight;
        for side in Side::BOTH {
            let has_won = after.outcome.winner() == Some(side);
            *self.survivors[side].entry((has_won, after.survivors[side])).or_default() += weight;
            *self.ipc_lost[side].entry(after.ipc_lost[side] as i32).or_default() += weight;
        }
    }

    /// Apart from [`Self::enter`], because the solver knows only how many there are in all.
    pub fn enter_rounds(&mut self, rounds: f64) {
        self.sums[MEANS.iter().position(|mean| mean.name == "rounds").expect("it is listed")] += rounds;
    }

    pub fn is_empty(&self) -> bool {
        self.total() == 0.0
    }

    pub fn chance(&self, outcome: Outcome) -> f64 {
        self.outcomes[outcome] / self.total()
    }

    /// `None` is a draw.
    pub fn wins(&self, winner: Option<Side>) -> f64 {
        Outcome::ALL.iter().filter(|outcome| outcome.winner() == winner).map(|&outcome| self.chance(outcome)).sum()
    }

    pub fn means(&self) -> [f64; MEANS.len()] {
        self.sums.map(|sum| sum / self.total())
    }

    pub fn units_left(&self, plan: &Plan, side: Side) -> impl Iterator<Item = UnitsLeft> {
        let [means, after_a_win] = [false, true].map(|given_a_win| self.mean_counts(side, given_a_win));
        let force = plan.scenario.everything(side);
        let left = move |&unit: &Unit| UnitsLeft {
            unit,
            at_first: force.count(Pieces::of(unit)),
            mean: means.unwrap_or_default()[unit],
            after_a_win: after_a_win.map(|means| means[unit]),
        };
        Unit::ALL.iter().map(left).filter(|left| left.at_first > 0)
    }

    /// The mean count of each unit, over all battles or over those that the side won. `None` if it never does.
    fn mean_counts(&self, side: Side, given_a_win: bool) -> Option<EnumMap<Unit, f64>> {
        let (mut units, mut total) = (EnumMap::<Unit, f64>::default(), 0.0);
        for ((_, force), weight) in self.survivors[side].iter().filter(|((won, _), _)| *won || !given_a_win) {
            force.iter().for_each(|(piece, count)| units[piece.unit()] += weight * f64::from(count));
            total += weight;
        }
        (total > 0.0).then(|| units.map(|_, sum| sum / total))
    }

    /// What a side most often has left, when it has anything, with the chance of each.
    pub fn likeliest_survivors(&self, side: Side, most: usize) -> Vec<(Force, f64)> {
        let mut chances = Weights::new();
        for ((_, force), weight) in self.survivors[side].iter().filter(|((_, force), _)| !force.is_empty()) {
            *chances.entry(*force).or_default() += weight / self.total();
        }
        let mut chances: Vec<_> = chances.into_iter().collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        chances.truncate(most);
        chances
    }

    /// The chance of each IPC loss of a side, or of each swing for `None`, from low to high.
    pub fn spread(&self, of: Option<Side>) -> impl Iterator<Item = (i32, f64)> {
        let total = self.total();
        of.map_or(&self.swings, |side| &self.ipc_lost[side]).iter().map(move |(&ipcs, weight)| (ipcs, weight / total))
    }

    /// The least swing that is not passed in `share` of battles.
    pub fn swing_at(&self, share: f64) -> i32 {
        let mut below = 0.0;
        let mut passes = |&(_, chance): &(i32, f64)| {
            below += chance;
            below >= share
        };
        self.spread(None).find(&mut passes).map_or(0, |(swing, _)| swing)
    }

    pub fn waves(&self) -> impl Iterator<Item = WaveOdds> {
        self.waves.iter().map(|wave| {
            let fought: f64 = wave.outcomes.values().sum();
            let given = |sum: f64| if fought > 0.0 { sum / fought } else { 0.0 };
            let (outcomes, ipc_lost) = (wave.outcomes.map(|_, sum| given(sum)), wave.ipc_lost.map(|_, sum| given(sum)));
            WaveOdds { fought: fought / self.total(), outcomes, ipc_lost }
        })
    }

    pub fn as_exact(&self) -> Exact {
        MEASURES.exact(Outcome::ALL.iter().map(|&outcome| self.chance(outcome)), self.means())
    }

    pub fn as_sampled(&self) -> Option<Sampled> {
        let counts = self.outcomes.values().map(|&count| count as u64);
        (!self.is_empty()).then(|| MEASURES.sampled(self.total() as u64, counts, self.means()))
    }

    fn total(&self) -> f64 {
        self.outcomes.values().sum()
    }
}

impl Tally for OutcomeDistribution {
    fn runs(&self) -> u64 {
        self.total() as u64
    }

    fn merge(&mut self, other: Self) {
        add_up(self.outcomes.as_mut_slice(), other.outcomes.into_values());
        add_up(&mut self.sums, other.sums);
        join(&mut self.swings, other.swings);
        other.survivors.into_iter().for_each(|(side, more)| join(&mut self.survivors[side], more));
        other.ipc_lost.into_iter().for_each(|(side, more)| join(&mut self.ipc_lost[side], more));
        self.waves.resize(self.waves.len().max(other.waves.len()), WaveSums::default());
        for (wave, more) in self.waves.iter_mut().zip(other.waves) {
            add_up(wave.outcomes.as_mut_slice(), more.outcomes.into_values());
            add_up(wave.ipc_lost.as_mut_slice(), more.ipc_lost.into_values());
        }
    }
}

fn join<K: Ord>(weights: &mut Weights<K>, more: Weights<K>) {
    more.into_iter().for_each(|(key, weight)| *weights.entry(key).or_default() += weight);
}
