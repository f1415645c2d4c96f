//! Several scenarios fought as one game, so that the batch runner gives each of them the same runs.

use std::{ops::RangeInclusive, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    batch::{Measure, Observation, Observed, Sampler, Scores},
    catalog::{AnyGame, Scenario},
    games::{
        axis::plan::Plan,
        fantasy::{sampled::Expedition, study::Study},
        swordcraft::deployment::Deployment,
    },
};

/// What a contest is to be.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct VariantSet {
    #[serde(with = "crate::catalog::as_texts")]
    pub(super) scenarios: Vec<Scenario>,
    pub(super) measure: Measure,
    /// Whose differences are kept.
    pub(super) pairs: Vec<(usize, usize)>,
}

pub struct Contest {
    entrants: Vec<Entrant>,
    measure: Measure,
    pairs: Vec<(usize, usize)>,
}

enum Entrant {
    Swordcraft(Arc<Deployment>),
    Fantasy(Expedition),
    Axis(Arc<Plan>),
}

/// An entrant's table, of whichever game it is.
#[derive(Default)]
struct Seat {
    swordcraft: <Arc<Deployment> as Sampler>::Table,
    fantasy: Option<<Expedition as Sampler>::Table>,
    axis: Option<<Arc<Plan> as Sampler>::Table>,
}

#[derive(Default)]
pub struct Tables {
    seats: Vec<Seat>,
    observed: Vec<Vec<Observation>>,
}

impl VariantSet {
    /// Each scenario's exact measure, where it has one.
    pub fn solve(&self, stop: &dyn Fn() -> bool) -> Vec<Option<f64>> {
        self.scenarios
            .iter()
            .map(|scenario| scenario.exact(stop)?.figure(scenario.measures().name(self.measure)))
            .collect()
    }

    /// It may take a while, because `optimal` has to be solved before it can be played.
    pub fn contest(&self, stop: &dyn Fn() -> bool) -> Contest {
        let entrant = |scenario: &Scenario| match &scenario.0 {
            AnyGame::Swordcraft(battle) => Entrant::Swordcraft(battle.ready.clone()),
            AnyGame::Fantasy(route) => Entrant::Fantasy(Study::unsolved(&route.ready, stop).expedition),
            AnyGame::Axis(battle) => Entrant::Axis(battle.ready.clone()),
        };
        Contest {
            entrants: self.scenarios.iter().map(entrant).collect(),
            measure: self.measure,
            pairs: self.pairs.clone(),
        }
    }
}

impl Sampler for Contest {
    type Table = Tables;
    type Tally = Scores;

    fn runs_at_once(&self) -> u32 {
        match &self.entrants[0] {
            Entrant::Swordcraft(game) => game.runs_at_once(),
            Entrant::Fantasy(game) => game.runs_at_once(),
            Entrant::Axis(game) => game.runs_at_once(),
        }
    }

    fn fight(&self, tables: &mut Tables, seed: u32, runs: RangeInclusive<u32>, stop: &dyn Fn() -> bool) -> bool {
        tables.seats.resize_with(self.entrants.len(), Seat::default);
        tables.observed.resize(self.entrants.len(), Vec::new());
        self.entrants.iter().zip(&mut tables.seats).zip(&mut tables.observed).all(|((entrant, seat), observed)| {
            let runs = runs.clone();
            match entrant {
                Entrant::Swordcraft(game) => game.fight_and_observe(&mut seat.swordcraft, seed, runs, stop, observed),
                Entrant::Fantasy(game) => {
                    game.fight_and_observe(seat.fantasy.get_or_insert_default(), seed, runs, stop, observed)
                }
                Entrant::Axis(game) => {
                    game.fight_and_observe(seat.axis.get_or_insert_default(), seed, runs, stop, observed)
                }
            }
        })
    }

    fn count(&self, tables: &Tables, scores: &mut Scores) {
        scores.add(&tables.observed, self.measure, &self.pairs);
    }
}
