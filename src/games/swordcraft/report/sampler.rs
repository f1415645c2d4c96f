//! Fights the runs of a batch.

use std::{
    ops::RangeInclusive,
    sync::{Arc, OnceLock},
};

use enum_map::Enum;

use super::{
    score::score_of,
    tally::{Tally, luck_of, outcome_of},
};
use crate::{
    batch::{Controls, ObservableSampler, Observation, Sampler, Stop},
    dice::RunId,
    games::swordcraft::{
        deployment::Deployment,
        model::{self, Stream, draws},
        sim::{Battle, Checkpoint},
    },
};

/// The battles of one scenario.
pub struct Battles {
    deployment: Arc<Deployment>,
    /// For a scenario that resumes a run: the first seed that was asked for, and that run at the moment of resuming.
    moment: OnceLock<(u32, Checkpoint)>,
}

impl Battles {
    pub fn of(deployment: &Arc<Deployment>) -> Self {
        Self { deployment: deployment.clone(), moment: OnceLock::new() }
    }

    /// Takes a fresh battle to the moment that it resumes from, which only the first need fight its way to. Returns
    /// false if it was stopped.
    fn reach_the_moment(&self, battle: &mut Battle, seed: u32, stop: Stop) -> bool {
        if let Some((_, checkpoint)) = self.moment.get().filter(|(known, _)| *known == seed) {
            battle.skip_to(checkpoint);
            return true;
        }
        while battle.is_replaying() {
            if stop() {
                return false;
            }
            battle.step();
        }
        self.moment.get_or_init(|| (seed, battle.checkpoint()));
        true
    }
}

impl Sampler for Battles {
    type WorkerState = Option<(Battle, RunId)>;
    type Tally = Tally;

    fn runs_at_once(&self) -> u32 {
        1
    }

    fn fight(&self, table: &mut Self::WorkerState, seed: u32, runs: RangeInclusive<u32>, stop: Stop) -> bool {
        let id = RunId { seed, run: *runs.start() };
        let battle = match table.take() {
            Some((mut battle, _)) => {
                battle.restart(self.deployment.clone(), id);
                battle
            }
            None => Battle::new(self.deployment.clone(), id),
        };
        let (battle, _) = table.insert((battle, id));
        if battle.is_replaying() && !self.reach_the_moment(battle, seed, stop) {
            return false;
        }
        while battle.ending().is_none() && !stop() {
            battle.step();
        }
        battle.ending().is_some()
    }

    fn count(&self, table: &Self::WorkerState, tally: &mut Tally) {
        if let Some((battle, id)) = table {
            tally.add(id.run, battle);
        }
    }
}

impl ObservableSampler for Battles {
    fn high_draws(&self, id: RunId) -> u128 {
        const { assert!(model::Estimate::LENGTH <= u128::BITS as usize) };
        draws(Stream::Estimates.dice(id)).into_values().rev().fold(0, |bits, draw| bits << 1 | u128::from(draw > 0.0))
    }

    fn observe(&self, table: &Self::WorkerState, _: u32, observed: &mut [Observation]) {
        let Some((battle, ending)) = table.as_ref().and_then(|(battle, _)| Some((battle, battle.ending()?))) else {
            return;
        };
        let ([gold, blue], [gold_seams, blue_seams]) =
            (battle.scoreboard().standing.into_array(), battle.deployment().seams.into_array());
        let [gold_score, blue_score] = score_of(battle).into_array();
        let margin = gold_score.wrapping_sub(blue_score);
        let figures =
            [ending.ticks, gold, blue, gold_seams, blue_seams, gold_score, blue_score, margin].map(u32::cast_signed);
        observed[0] = Observation::new(outcome_of(ending), figures);
    }

    fn luck_and_work(&self, table: &Self::WorkerState) -> Option<(Controls, u64)> {
        table.as_ref().map(|(battle, _)| (luck_of(battle), battle.scoreboard().fighter_steps))
    }
}
