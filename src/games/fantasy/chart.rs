//! The Skill chart: the chance of winning a plain duel with no Luck, for each pair of Skills.

use std::{ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    route::Route,
    scenario::{DEFAULT_RUNS, Enemy, Hero, LuckStrategy, Scenario, Sheet, Stop},
};
use crate::{
    batch::{self, Batch, Task, add_up},
    game::Solved,
};

/// Runs of each duel in one pass over the chart. Sampling in passes leaves a complete chart if it is stopped early.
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
        let batch = |seed| Batch::new(seed, 0, DEFAULT_RUNS);
        self.1.map_or_else(|| self.0.exact(stop), |seed| self.0.sampled(batch(seed), stop).0)
    }
}

impl SkillChartParams {
    pub fn exact(self, stop: &dyn Fn() -> bool) -> Chart {
        let solve = |lead| LuckStrategy::Never.solve(&self.route(lead), stop).exactly().map_or(0.0, |it| it.survives);
        self.chart(&Vec::from_iter(self.leads().map(solve)))
    }

    /// Samples each lead in Skill with its own seed. Also returns the runs of each, which are fewer than asked if stopped.
    pub fn sampled(self, batch: Batch, stop: &dyn Fn() -> bool) -> (Chart, u32) {
        let (mut wins, mut done) = (vec![0; self.leads().count()], 0);
        while done < batch.runs {
            let runs = batch.runs.min(done + RUNS_PER_PASS);
            let fight = |lead: i32| {
                let seed = batch.seed.wrapping_mul(10_007).wrapping_add_signed(lead);
                let expedition = LuckStrategy::Never.expedition(&self.route(lead), &Solved::NotTried);
                Batch { seed, after: done, runs, ..batch }.fight(&expedition, &Default::default()).wins
            };
            let Some(more) = self.leads().map(|lead| (!stop()).then(|| fight(lead))).collect::<Option<Vec<_>>>() else {
                break;
            };
            add_up(&mut wins, more);
            done = runs;
        }
        (self.chart(&Vec::from_iter(wins.iter().map(|&wins| wins as f64 / f64::from(done.max(1))))), done)
    }

    /// Each difference between the hero's Skill and the enemy's. Nothing else about the two Skills matters.
    fn leads(self) -> Range<i32> {
        1 - self.most_skill as i32..self.most_skill as i32
    }

    /// Lays out a figure for each of [`Self::leads`].
    fn chart(self, by_lead: &[f64]) -> Chart {
        by_lead.windows(self.most_skill as usize).map(|row| row.iter().rev().copied().collect()).collect()
    }

    fn route(self, lead: i32) -> Arc<Route> {
        let [hero, enemy] = [lead, -lead].map(|lead| 1 + lead.max(0) as u32);
        let scenario = Scenario {
            hero: Hero { sheet: Some(Sheet::fresh(hero, self.hero_stamina, 0)), ..Hero::default() },
            stops: vec![Stop::Enemy(Enemy::plain(enemy, self.enemy_stamina))],
            ..Scenario::default()
        };
        Arc::new(Route::new(scenario.into()).expect("a plain duel always ends").0)
    }
}
