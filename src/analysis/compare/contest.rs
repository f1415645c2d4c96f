//! Wraps several scenarios as one sampler, so that the batch runner gives each of them the same runs.

use std::{any::Any, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{
    batch::{Controls, Exact, KeptBattle, Measure, ObservableSampler, Observation, Sampler, Scores, Stop, Tally},
    catalog::{Scenario, with_game},
    dice::RunId,
    game::Game,
};

/// The scenarios to simulate together and the statistics to keep, as plain data that can be sent to a worker.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct VariantSet {
    #[serde(with = "as_texts")]
    pub(super) scenarios: Vec<Scenario>,
    pub(super) measure: Measure,
    /// The pairs of scenario indices whose paired differences are tallied.
    pub(super) pairs: Vec<(usize, usize)>,
    /// The pairs whose differences are summed in each run, and tallied by which estimates the run drew high.
    pub(super) pooled: Vec<(usize, usize)>,
    /// For a trial, which keeps every battle's result in place of totals: how many equal heats the scenarios are dealt
    /// into. The heats take the runs in turn.
    pub(super) heats: Option<usize>,
}

/// A [`VariantSet`] prepared for simulation.
pub struct VariantSampler {
    samplers: Vec<Box<dyn ErasedSampler>>,
    measure: Measure,
    pairs: Vec<(usize, usize)>,
    pooled: Vec<(usize, usize)>,
    heats: Option<usize>,
}

/// An object-safe form of [`ObservableSampler`], for a sampler of any game.
trait ErasedSampler: Sync {
    fn runs_at_once(&self) -> u32;

    fn high_draws(&self, id: RunId) -> u128;

    fn worker_states_kept(&self) -> usize;

    fn luck_and_work(&self, state: &AnyWorkerState) -> Option<(Controls, u64)>;

    /// Simulates `runs` and writes their results to `observed`. Returns false if it was stopped.
    fn fight(
        &self,
        state: &mut AnyWorkerState,
        seed: u32,
        runs: RangeInclusive<u32>,
        stop: Stop,
        observed: &mut [Observation],
    ) -> bool;
}

type AnyWorkerState = Option<Box<dyn Any>>;

/// One thread's state. The variants share its few worker states, so that memory does not grow with their number.
#[derive(Default)]
pub struct VariantWorker {
    states: Vec<AnyWorkerState>,
    /// The scores of the runs just simulated.
    scores: Scores,
}

impl<S: ObservableSampler + 'static> ErasedSampler for S {
    fn runs_at_once(&self) -> u32 {
        Sampler::runs_at_once(self)
    }

    fn high_draws(&self, id: RunId) -> u128 {
        ObservableSampler::high_draws(self, id)
    }

    fn worker_states_kept(&self) -> usize {
        S::WORKER_STATES_KEPT
    }

    fn luck_and_work(&self, state: &AnyWorkerState) -> Option<(Controls, u64)> {
        ObservableSampler::luck_and_work(self, state.as_ref()?.downcast_ref()?)
    }

    fn fight(
        &self,
        state: &mut AnyWorkerState,
        seed: u32,
        runs: RangeInclusive<u32>,
        stop: Stop,
        observed: &mut [Observation],
    ) -> bool {
        let state = state.get_or_insert_with(|| Box::new(S::WorkerState::default()));
        let state = state.downcast_mut().expect("a variant is of its scenario's game");
        let is_finished = Sampler::fight(self, state, seed, runs.clone(), stop);
        if is_finished {
            self.observe(state, *runs.start(), observed);
        }
        is_finished
    }
}

/// Solves each scenario in turn, until one has no solver or is too large. The comparison must then be sampled, and
/// finding that each of the rest is too large as well would take seconds.
pub(super) fn exact<'a>(scenarios: impl Iterator<Item = &'a Scenario>, stop: Stop) -> Vec<Option<Exact>> {
    let solve = |scenario: &Scenario| with_game!(scenario, checked => checked.ready.odds(&checked.ready.solve(stop), &Default::default()).exact);
    let mut goes_on = true;
    let in_turn = |scenario: &Scenario| {
        let solution = goes_on.then(|| solve(scenario)).flatten();
        goes_on = solution.is_some();
        solution
    };
    scenarios.map(in_turn).collect()
}

impl VariantSet {
    pub fn new(scenarios: Vec<Scenario>, measure: Measure, pairs: Vec<(usize, usize)>) -> Self {
        Self { scenarios, measure, pairs, pooled: Vec::new(), heats: None }
    }

    /// For a game that fights one run at a time.
    pub fn trial(scenarios: Vec<Scenario>, heats: usize) -> Self {
        Self { heats: Some(heats), ..Self::new(scenarios, Measure::Outcome(0), Vec::new()) }
    }

    pub fn battles_a_run(&self) -> usize {
        self.scenarios.len() / self.heats.unwrap_or(1)
    }

    /// Each scenario's exact measure, where it has one.
    pub fn solve(&self, stop: Stop) -> Vec<Option<f64>> {
        let name = self.scenarios[0].measures().name(self.measure);
        exact(self.scenarios.iter(), stop).into_iter().map(|solution| solution?.figure(name)).collect()
    }

    /// Prepares the samplers. This can be slow, because optimal play has to be solved before it can be simulated.
    pub fn contest(&self, stop: Stop) -> VariantSampler {
        let sampler = |scenario: &Scenario| -> Box<dyn ErasedSampler> {
            with_game!(scenario, checked => Box::new(checked.ready.sampler(&checked.solved_for_dice(stop))))
        };
        let samplers = self.scenarios.iter().map(sampler).collect();
        VariantSampler {
            samplers,
            measure: self.measure,
            pairs: self.pairs.clone(),
            pooled: self.pooled.clone(),
            heats: self.heats,
        }
    }
}

impl Sampler for VariantSampler {
    type WorkerState = VariantWorker;
    type Tally = Scores;

    fn runs_at_once(&self) -> u32 {
        self.samplers[0].runs_at_once()
    }

    fn fight(&self, worker: &mut VariantWorker, seed: u32, runs: RangeInclusive<u32>, stop: Stop) -> bool {
        let state_count = self.samplers[0].worker_states_kept();
        worker.states.resize_with(state_count, AnyWorkerState::default);
        worker.scores = Scores::default();
        let (mut observed, mut values) = (vec![Observation::default(); runs.clone().count()], Vec::new());
        let mut luck = Vec::new();
        let heat = self.samplers.len() / self.heats.unwrap_or(1);
        let first = *runs.start() as usize % self.heats.unwrap_or(1) * heat;
        for (variant, sampler) in self.samplers.iter().enumerate().skip(first).take(heat) {
            let state = &mut worker.states[variant.min(state_count - 1)];
            if !sampler.fight(state, seed, runs.clone(), stop, &mut observed) {
                return false;
            }
            if let Some((controls, fighter_steps)) = sampler.luck_and_work(state) {
                luck.push(controls);
                worker.scores.fighter_steps += fighter_steps;
            }
            if self.heats.is_some() {
                let battle = KeptBattle { variant, observation: observed[0], luck: luck.pop().unwrap_or_default() };
                worker.scores.kept.0.entry(*runs.start()).or_default().push(battle);
                worker.scores.runs = 1;
            } else {
                values.push(worker.scores.add_variant(&observed, self.measure));
            }
        }
        worker.scores.add_differences(&values, &self.pairs);
        if !luck.is_empty() {
            worker.scores.add_luck(*runs.start(), &luck, &values, &self.pairs);
        }
        if !self.pooled.is_empty() {
            // Every variant makes the same draws in a given run.
            worker.scores.pool(&values, &self.pooled, runs.map(|run| self.samplers[0].high_draws(RunId { seed, run })));
        }
        true
    }

    fn count(&self, worker: &VariantWorker, scores: &mut Scores) {
        scores.merge(worker.scores.clone());
    }
}

/// Serialises scenarios as their text. Implementing `Serialize` for `Scenario` would add to the public API.
mod as_texts {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::catalog::Scenario;

    pub fn serialize<S: Serializer>(scenarios: &[Scenario], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(scenarios.iter().map(Scenario::to_string))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<Scenario>, D::Error> {
        Vec::<String>::deserialize(deserializer)?.iter().map(|text| text.parse().map_err(D::Error::custom)).collect()
    }
}
