//! The distribution of a plan's results. The sampler weights each ending by its count, and the solver by its
//! probability. Integer weights add exactly, so a batch's distribution does not depend on the order of its runs.

use std::collections::BTreeMap;

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};
use tiny_sort::stable::sort_by;

use super::{
    allies::{Allies, Owner},
    ending::{DAMAGE, Ending, MEANS, MEASURES},
    force::{Force, PieceSet},
    order::LossPreference,
    plan::{Fight, Plan},
    rules::{Outcome, Wave},
    units::{BySide, Side, Unit},
};
use crate::{
    batch::{Exact, Sampled, Tally, Wins, add_up},
    text::Vocabulary,
};

pub type Weights<K> = BTreeMap<K, f64>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OutcomeDistribution {
    outcomes: EnumMap<Outcome, f64>,
    /// The weighted sum of each of [`MEANS`].
    sums: [f64; MEANS.len()],
    /// Keyed by whether the side won, and by its surviving force.
    survivors: BySide<Weights<(bool, Force)>>,
    ipc_lost: BySide<Weights<i32>>,
    swings: Weights<i32>,
    damage: Weights<u16>,
    waves: Vec<WaveSums>,
    /// How often each of the plan's waves was fought.
    fought: Vec<f64>,
    ipc_lost_by_nation: Weights<Owner>,
    /// The orders of loss that these battles were fought under.
    pub loses: Option<BySide<LossPreference>>,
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

/// One defending nation's starting force and mean loss in IPCs.
pub struct NationsLoss {
    /// `None` stands for the units with no named nation.
    pub nation: Option<Owner>,
    pub at_first: Force,
    pub ipcs: f64,
}

/// One unit type's starting count and mean number of survivors.
pub struct UnitsLeft {
    pub unit: Unit,
    pub at_first: u16,
    pub mean: f64,
    /// The mean over the battles that the side won. `None` if it never wins.
    pub after_a_win: Option<f64>,
}

impl OutcomeDistribution {
    /// Records a battle that took the attack from `before` to `after`. If no battle follows, records the whole attack too.
    pub fn enter(&mut self, plan: &Plan, fight: Fight, before: &Ending, after: &Ending, weight: f64) {
        let wave = &plan.waves[fight.wave];
        self.loses.get_or_insert_with(|| plan.loses.clone());
        self.waves.resize(plan.length(), WaveSums::default());
        self.fought.resize(plan.waves.len(), 0.0);
        self.fought[fight.wave] += weight;
        let sums = &mut self.waves[wave.number];
        sums.outcomes[after.result] += weight;
        for side in Side::BOTH {
            sums.ipc_lost[side] += weight * f64::from(after.ipc_lost[side] - before.ipc_lost[side]);
        }
        if !wave.allies.is_empty() {
            let [had, has] = [before, after].map(|ending| ending.survivors[Side::Defender].unmarked());
            self.enter_nations(wave, fight.defenders.unmarked(), had - has, weight);
        }
        if after.next.is_some() {
            return;
        }
        if plan.is_a_raid() {
            *self.damage.entry(after.damage).or_default() += weight;
        }
        self.outcomes[after.outcome] += weight;
        self.sums.iter_mut().zip(after.figures(0)).for_each(|(sum, figure)| *sum += weight * f64::from(figure));
        *self.swings.entry(after.swing()).or_default() += weight;
        for side in Side::BOTH {
            let has_won = after.outcome.winner() == Some(side);
            *self.survivors[side].entry((has_won, after.survivors[side])).or_default() += weight;
            *self.ipc_lost[side].entry(after.ipc_lost[side] as i32).or_default() += weight;
        }
    }

    fn enter_nations(&mut self, wave: &Wave, defenders: Force, lost: Force, weight: f64) {
        let table = &wave.tables[Side::Defender];
        let left = defenders - if table.guns_stand_aside { lost.without(PieceSet::GUNS) } else { lost };
        for (force, sign) in [(defenders, 1.0), (left, -1.0)] {
            for (nation, share) in wave.allies.shares_of(force).iter() {
                *self.ipc_lost_by_nation.entry(nation).or_default() += sign * weight * f64::from(share.cost(table));
            }
        }
    }

    /// Adds a weighted number of rounds. This is separate from [`Self::enter`] because the solver knows only the mean
    /// over all endings.
    pub fn enter_rounds(&mut self, rounds: f64) {
        self.sums[place_of("rounds")] += rounds;
    }

    /// Replaces the damage of all the raids that have been entered. The solver works it out apart from their losses.
    pub fn set_damage(&mut self, weights: impl Iterator<Item = (u16, f64)>) {
        self.damage.clear();
        self.damage.extend(weights);
        self.sums[place_of(DAMAGE)] = self.damage.iter().map(|(&damage, weight)| f64::from(damage) * weight).sum();
    }

    pub fn is_empty(&self) -> bool {
        self.total() == 0.0
    }

    pub fn chance(&self, outcome: Outcome) -> f64 {
        self.outcomes[outcome] / self.total()
    }

    /// The chance that `winner` wins, or of a draw for `None`.
    pub fn wins(&self, winner: Option<Side>) -> f64 {
        Outcome::ALL.iter().filter(|outcome| outcome.winner() == winner).map(|&outcome| self.chance(outcome)).sum()
    }

    pub fn means(&self) -> [f64; MEANS.len()] {
        self.sums.map(|sum| sum / self.total())
    }

    pub fn mean(&self, name: &str) -> f64 {
        self.means()[place_of(name)]
    }

    /// Each defending nation's losses. Empty unless the scenario names a nation.
    pub fn losses_by_nation(&self, plan: &Plan) -> Vec<NationsLoss> {
        let (scenario, all) = (&plan.scenario, self.mean("defender_ipc_loss"));
        let allies: Allies = scenario.allies.iter().chain(scenario.landing.allies.iter()).collect();
        let ipcs = |nation| self.ipc_lost_by_nation.get(&nation).map_or(0.0, |sum| sum.max(0.0) / self.total());
        let named = |(nation, at_first)| NationsLoss { nation: Some(nation), at_first, ipcs: ipcs(nation) };
        let mut losses: Vec<_> = allies.iter().map(named).collect();
        let at_first = scenario.everything(Side::Defender) - allies.total();
        if !losses.is_empty() && !at_first.is_empty() {
            let ipcs = (all - losses.iter().map(|loss| loss.ipcs).sum::<f64>()).max(0.0);
            losses.push(NationsLoss { nation: None, at_first, ipcs });
        }
        losses
    }

    /// The chance of each amount of damage that a raid may do.
    pub fn damage(&self) -> impl Iterator<Item = (u16, f64)> {
        self.damage.iter().map(|(&damage, weight)| (damage, weight / self.total()))
    }

    pub fn units_left(&self, plan: &Plan, side: Side) -> impl Iterator<Item = UnitsLeft> {
        let [means, after_a_win] = [false, true].map(|given_a_win| self.mean_counts(side, given_a_win));
        let force = plan.scenario.everything(side);
        let left = move |&unit: &Unit| UnitsLeft {
            unit,
            at_first: force.count(PieceSet::of(unit)),
            mean: means.unwrap_or_default()[unit],
            after_a_win: after_a_win.map(|means| means[unit]),
        };
        Unit::EVERY.iter().map(left).filter(|left| left.at_first > 0)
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

    /// Up to `most` non-empty surviving forces of `side`, likeliest first, with the chance of each.
    pub fn likeliest_survivors(&self, side: Side, most: usize) -> Vec<(Force, f64)> {
        let mut chances = Weights::new();
        for ((_, force), weight) in self.survivors[side].iter().filter(|((_, force), _)| !force.is_empty()) {
            *chances.entry(*force).or_default() += weight / self.total();
        }
        let mut chances: Vec<_> = chances.into_iter().collect();
        sort_by(&mut chances, |a, b| b.1.total_cmp(&a.1));
        chances.truncate(most);
        chances
    }

    /// The chance of each IPC loss of a side, or of each swing for `None`, from low to high.
    pub fn spread(&self, side: Option<Side>) -> impl Iterator<Item = (i32, f64)> {
        let total = self.total();
        side.map_or(&self.swings, |side| &self.ipc_lost[side]).iter().map(move |(&ipcs, weight)| (ipcs, weight / total))
    }

    /// The quantile of the swing at `share`, from 0 to 1.
    pub fn swing_quantile(&self, share: f64) -> i32 {
        let mut below = 0.0;
        let mut passes = |&(_, chance): &(i32, f64)| {
            below += chance;
            below >= share
        };
        self.spread(None).find(&mut passes).map_or(0, |(swing, _)| swing)
    }

    /// The chance that each of [`Plan::waves`] is fought.
    pub fn fought(&self) -> impl Iterator<Item = f64> {
        self.fought.iter().map(|weight| weight / self.total())
    }

    /// The odds of each battle of the attack, by [`Wave::number`].
    pub fn waves(&self) -> impl Iterator<Item = WaveOdds> {
        self.waves.iter().map(|wave| {
            let fought: f64 = wave.outcomes.values().sum();
            let given = |sum: f64| if fought > 0.0 { sum / fought } else { 0.0 };
            let (outcomes, ipc_lost) = (wave.outcomes.map(|_, sum| given(sum)), wave.ipc_lost.map(|_, sum| given(sum)));
            WaveOdds { fought: fought / self.total(), outcomes, ipc_lost }
        })
    }

    pub fn as_exact(&self, plan: &Plan) -> Exact {
        let outcomes = MEASURES.exact(Outcome::ALL.iter().map(|&outcome| self.chance(outcome)), []);
        Exact { means: self.named_means(plan), ..outcomes }
    }

    pub fn as_sampled(&self, plan: &Plan) -> Option<Sampled> {
        let counts = self.outcomes.values().map(|&count| count as u64);
        let outcomes = (!self.is_empty()).then(|| MEASURES.sampled(self.total() as u64, counts, []))?;
        Some(Sampled { means: self.named_means(plan), ..outcomes })
    }

    /// The means that apply to this plan, with their names.
    fn named_means(&self, plan: &Plan) -> Vec<(&'static str, f64)> {
        MEANS.iter().map(|mean| mean.name).zip(self.means()).filter(|(name, _)| plan.has_mean(name)).collect()
    }

    fn total(&self) -> f64 {
        self.outcomes.values().sum()
    }
}

impl Tally for OutcomeDistribution {
    fn runs(&self) -> u64 {
        self.total() as u64
    }

    fn reach(&self) -> f64 {
        let reach = |&count: &f64| Wins { runs: self.runs(), won: count as u64 }.estimate().reach();
        self.outcomes.values().map(reach).fold(0.0, f64::max)
    }

    fn merge(&mut self, other: Self) {
        add_up(self.outcomes.as_mut_slice(), other.outcomes.into_values());
        add_up(&mut self.sums, other.sums);
        join(&mut self.swings, other.swings);
        join(&mut self.damage, other.damage);
        join(&mut self.ipc_lost_by_nation, other.ipc_lost_by_nation);
        self.loses = self.loses.take().or(other.loses);
        for (side, more) in other.survivors {
            join(&mut self.survivors[side], more);
        }
        for (side, more) in other.ipc_lost {
            join(&mut self.ipc_lost[side], more);
        }
        self.fought.resize(self.fought.len().max(other.fought.len()), 0.0);
        add_up(&mut self.fought, other.fought);
        self.waves.resize(self.waves.len().max(other.waves.len()), WaveSums::default());
        for (wave, more) in self.waves.iter_mut().zip(other.waves) {
            add_up(wave.outcomes.as_mut_slice(), more.outcomes.into_values());
            add_up(wave.ipc_lost.as_mut_slice(), more.ipc_lost.into_values());
        }
    }
}

fn place_of(mean: &str) -> usize {
    MEANS.iter().position(|listed| listed.name == mean).expect("it is listed")
}

fn join<K: Ord>(weights: &mut Weights<K>, more: Weights<K>) {
    for (key, weight) in more {
        *weights.entry(key).or_default() += weight;
    }
}
