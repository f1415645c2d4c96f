//! Fights every battle of a turn with dice. A run is one go at each of them.

use std::{ops::RangeInclusive, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    distribution::OutcomeDistribution,
    ending::MEANS,
    journal::Journal,
    plan::Plan,
    sampled::{self, BattleWorld},
    turn::{TURN_MEASURES, TurnPlan},
};
use crate::{
    batch::{Measure, ObservableSampler, Observation, Sampled, Sampler, Stop, Tally, Wins, add_up},
    dice::RunId,
};

/// Each battle's plan, with the solver's choices if they have been made.
pub struct TurnDice(pub Vec<Arc<Plan>>);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct TurnTally {
    /// Empty until a run has been counted.
    pub battles: Vec<OutcomeDistribution>,
    /// The runs with each of the outcomes in [`TURN_MEASURES`]. A lone battle does not count them.
    outcomes: [u64; 3],
}

/// A worker's state. A lone battle leaves its runs in `world`. Several take turns in it, and leave theirs in the rest.
#[derive(Default)]
pub struct TurnWorld {
    world: BattleWorld,
    battles: Vec<OutcomeDistribution>,
    /// Each run's value for each of the means in [`TURN_MEASURES`].
    figures: Vec<[i32; TURN_MEASURES.means.len()]>,
}

impl TurnDice {
    pub fn journals(&self, id: RunId) -> Vec<Journal> {
        (0..)
            .zip(&self.0)
            .map(|(index, plan)| sampled::journal(plan, RunId { seed: seed_of(id.seed, index), ..id }))
            .collect()
    }

    /// The index in [`TURN_MEASURES`] of the outcome of a run with these figures.
    fn outcome(&self, &[won, ..]: &[i32; TURN_MEASURES.means.len()]) -> usize {
        usize::from((won as usize) < self.0.len()) + usize::from(won == 0)
    }
}

/// The first battle has the scenario's seed, as it would alone. Each of the others has one of its own.
fn seed_of(seed: u32, battle: u32) -> u32 {
    if battle == 0 { seed } else { RunId { seed, run: 0 }.stand_in(battle).seed }
}

impl Sampler for TurnDice {
    type WorkerState = TurnWorld;
    type Tally = TurnTally;

    fn runs_at_once(&self) -> u32 {
        self.0[0].runs_at_once()
    }

    fn fight(&self, state: &mut TurnWorld, seed: u32, runs: RangeInclusive<u32>, stop: Stop) -> bool {
        if let [alone] = &self.0[..] {
            return alone.fight(&mut state.world, seed, runs, stop);
        }
        let mut observed = vec![Observation::default(); runs.clone().count()];
        (state.battles, state.figures) = (Vec::new(), vec![Default::default(); observed.len()]);
        let measure = |name| MEANS.iter().position(|mean| mean.name == name).map(Measure::Mean);
        for (index, plan) in (0..).zip(&self.0) {
            if !plan.fight(&mut state.world, seed_of(seed, index), runs.clone(), stop) {
                return false;
            }
            state.battles.push(OutcomeDistribution::default());
            plan.count(&state.world, &mut state.battles[index as usize]);
            plan.observe(&state.world, *runs.start(), &mut observed);
            for (place, mean) in TURN_MEASURES.means.iter().enumerate() {
                let measure = measure(mean.name).unwrap_or(Measure::Outcome(plan.aim() as usize));
                state.figures.iter_mut().zip(&observed).for_each(|(sums, run)| sums[place] += run.value(measure));
            }
        }
        true
    }

    fn count(&self, state: &TurnWorld, tally: &mut TurnTally) {
        if let [alone] = &self.0[..] {
            tally.battles.resize_with(1, OutcomeDistribution::default);
            return alone.count(&state.world, &mut tally.battles[0]);
        }
        state.figures.iter().for_each(|figures| tally.outcomes[self.outcome(figures)] += 1);
        tally.merge(TurnTally { battles: state.battles.clone(), ..TurnTally::default() });
    }
}

impl ObservableSampler for TurnDice {
    fn observe(&self, state: &TurnWorld, first: u32, observed: &mut [Observation]) {
        if let [alone] = &self.0[..] {
            return alone.observe(&state.world, first, observed);
        }
        for (run, figures) in observed.iter_mut().zip(&state.figures) {
            *run = Observation::new(self.outcome(figures), *figures);
        }
    }
}

impl TurnTally {
    /// The figures of several battles together. `None` if no run has been counted.
    pub fn as_sampled(&self, turn: &TurnPlan) -> Option<Sampled> {
        let outcomes = (self.runs() > 0).then(|| TURN_MEASURES.sampled(self.runs(), self.outcomes, []))?;
        Some(Sampled { means: turn.means(&self.battles), ..outcomes })
    }
}

impl Tally for TurnTally {
    fn runs(&self) -> u64 {
        self.battles.first().map_or(0, Tally::runs)
    }

    fn reach(&self) -> f64 {
        match &self.battles[..] {
            [alone] => alone.reach(),
            _ => self
                .outcomes
                .map(|won| Wins { runs: self.runs(), won }.estimate().reach())
                .into_iter()
                .fold(0.0, f64::max),
        }
    }

    fn merge(&mut self, other: Self) {
        add_up(&mut self.outcomes, other.outcomes);
        self.battles.resize_with(self.battles.len().max(other.battles.len()), OutcomeDistribution::default);
        self.battles.iter_mut().zip(other.battles).for_each(|(battle, more)| battle.merge(more));
    }
}
