//! The Skill chart: the chance of winning a plain duel with no Luck, for each pair of Skills.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    route::Route,
    scenario::{DEFAULT_RUNS, Enemy, Hero, LuckStrategy, Scenario, Sheet, Stop},
};
use crate::{
    batch::{self, Batch, Task},
    game::Solved,
};

/// Runs per cell in each pass over the chart. Sampling in passes leaves a complete chart if it is stopped early.
const RUNS_PER_PASS: u32 = 50_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkillChartParams {
    pub hero_stamina: u32,
    pub enemy_stamina: u32,
    /// Skills run from 1 to this.
    pub most_skill: u32,
}

/// The hero's chance of winning, by the hero's Skill and then the enemy's, both from 1.
pub type Chart = Vec<Vec<f64>>;

/// The task of computing a chart: sampled if it has a seed, and otherwise exact.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DrawChart(pub SkillChartParams, pub Option<u32>);

impl Task for DrawChart {
    type Output = Chart;

    fn run(self, stop: batch::Stop) -> Chart {
        let batch = |seed| Batch { seed, after: 0, runs: DEFAULT_RUNS, threads: None };
        self.1.map_or_else(|| self.0.exact(stop), |seed| self.0.sampled(batch(seed), stop).0)
    }
}

impl SkillChartParams {
    pub fn exact(self, stop: &dyn Fn() -> bool) -> Chart {
        // Only the difference in Skill matters.
        let mut known = BTreeMap::new();
        self.chart(|hero, enemy| {
            let solve = || {
                LuckStrategy::Never
                    .solve(&self.route(hero, enemy), stop)
                    .exactly()
                    .map_or(0.0, |solution| solution.survives)
            };
            *known.entry(hero as i32 - enemy as i32).or_insert_with(solve)
        })
    }

    /// Samples each cell with its own seed. Also returns the runs per cell, which are fewer than asked if stopped.
    pub fn sampled(self, batch: Batch, stop: &dyn Fn() -> bool) -> (Chart, u32) {
        let (mut wins, mut done) = (self.chart(|_, _| 0.0), 0);
        while done < batch.runs {
            let runs = batch.runs.min(done + RUNS_PER_PASS);
            let after_the_pass = self.chart(|hero, enemy| {
                let seed = batch.seed.wrapping_mul(10_007).wrapping_add(100 * hero + enemy);
                let fight = || {
                    let expedition = LuckStrategy::Never.expedition(&self.route(hero, enemy), &Solved::NotTried);
                    Batch { seed, after: done, runs, ..batch }.fight(&expedition, &Default::default()).wins
                };
                wins[hero as usize - 1][enemy as usize - 1] + if stop() { 0.0 } else { fight() as f64 }
            });
            if stop() {
                break;
            }
            (wins, done) = (after_the_pass, runs);
        }
        wins.iter_mut().flatten().for_each(|wins| *wins /= f64::from(done.max(1)));
        (wins, done)
    }

    fn chart(self, mut cell: impl FnMut(u32, u32) -> f64) -> Chart {
        (1..=self.most_skill).map(|hero| (1..=self.most_skill).map(|enemy| cell(hero, enemy)).collect()).collect()
    }

    fn route(self, hero: u32, enemy: u32) -> Arc<Route> {
        let scenario = Scenario {
            hero: Hero { sheet: Some(Sheet::fresh(hero, self.hero_stamina, 0)), ..Hero::default() },
            stops: vec![Stop::Enemy(Enemy::plain(enemy, self.enemy_stamina))],
            ..Scenario::default()
        };
        Arc::new(Route::new(scenario.into()).expect("a plain duel always ends").0)
    }
}
