//! The estimate that has luck taken out: it is unbiased and tighter, and its intervals cover.

use std::{num::NonZeroUsize, ops::RangeInclusive};

use super::*;
use crate::{
    batch::{self, Batch, Controls, Estimate, Products, Progress, Sampler, StoppingRule, Tally},
    games::swordcraft::report::Battles,
};

/// Each run's luck, and whether Gold won it.
struct Pool(Vec<([f32; 4], bool)>);

impl Pool {
    fn of(text: &str, runs: u32) -> Self {
        let deployment = scenario(text).ready;
        let mut battle = Battle::new(deployment.clone(), RunId { seed: 3, run: 1 });
        let fight = |run| {
            battle.restart(deployment.clone(), RunId { seed: 3, run });
            let is_won = battle.finish().winner == Some(Side::Gold);
            (battle.resource::<Luck>().total.to_array(), is_won)
        };
        Self((1..=runs).map(fight).collect())
    }

    fn plain_chance(&self) -> f64 {
        self.0.iter().filter(|(_, is_won)| *is_won).count() as f64 / self.0.len() as f64
    }

    /// Each lane's mean and its standard error.
    fn mean_luck(&self) -> [(f32, f32); 4] {
        let runs = self.0.len() as f32;
        std::array::from_fn(|lane| {
            let luck = self.0.iter().map(|(luck, _)| luck[lane]);
            (luck.clone().sum::<f32>() / runs, luck.map(|luck| luck * luck).sum::<f32>().sqrt() / runs)
        })
    }

    /// The pool as a whole population, whose luck has a mean of exactly zero and whose chance is known.
    fn centred(mut self) -> Self {
        let means = self.mean_luck();
        self.0.iter_mut().for_each(|(luck, _)| luck.iter_mut().zip(means).for_each(|(luck, (mean, _))| *luck -= mean));
        self
    }

    /// The estimates of many batches drawn from the pool.
    fn estimates(&self, batch: Batch) -> Vec<(u64, Estimate)> {
        let fight = |seed| Batch { seed, threads: NonZeroUsize::new(1), ..batch }.fight(self, &Progress::default());
        (1..=1500).map(fight).map(|drawn| (drawn.runs, drawn.estimate())).collect()
    }
}

#[derive(Default, Clone)]
struct Drawn {
    runs: u64,
    products: Products,
}

impl Drawn {
    fn estimate(&self) -> Estimate {
        Estimate::of_a_chance(&self.products, self.runs)
    }
}

impl Tally for Drawn {
    fn runs(&self) -> u64 {
        self.runs
    }

    fn reach(&self) -> f64 {
        self.estimate().reach()
    }

    fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        self.products.merge(&other.products);
    }
}

impl Sampler for Pool {
    type WorkerState = Drawn;
    type Tally = Drawn;

    fn runs_at_once(&self) -> u32 {
        1
    }

    fn fight(&self, state: &mut Drawn, seed: u32, runs: RangeInclusive<u32>, _: batch::Stop) -> bool {
        let run = *runs.start();
        let (luck, is_won) = self.0[Dice::new(RunId { seed, run }, 0).below(self.0.len() as u32) as usize];
        let terms = Controls::new(luck).with_result(is_won.into());
        *state = Drawn { runs: 1, products: Products::of(run, terms, terms) };
        true
    }

    fn count(&self, state: &Drawn, tally: &mut Drawn) {
        tally.merge(state.clone());
    }
}

#[test]
fn luck_of_every_kind_has_a_mean_of_zero() {
    for text in [
        "gold squad 3 shield, full plate; blue squad 4 two-hander",
        "gold squad 3 bow; gold squad 1 mage; blue squad 2 shield",
        "gold squad 2 shield; gold squad 2 healer; blue squad 2 pike; time limit 90",
        "gold squad 3 shield; blue size 2 to 5; gold fighter Ash, pike, comes 20%",
        "gold squad 3 shield; blue squad 2 spear; arena 30 by 30; point at 15 15; respawn every 20; time limit 90",
        "gold squad 4 shield; blue squad 4 spear; resume run 2 at 14",
    ] {
        for (mean, error) in Pool::of(text, 1500).mean_luck() {
            assert!(error > 0.0 && mean.abs() < 3.3 * error, "{text}: {mean} ± {error}");
        }
    }
}

#[test]
fn intervals_cover_near_even_and_at_long_odds_however_the_batch_stops() {
    let stopped = Batch { until: Some(StoppingRule::at(0.03)), ..Batch::new(0, 0, 1000) };
    for (text, chances) in [
        ("gold squad 3 shield; blue squad 3 shield", 0.45..0.55),
        ("gold squad 2 shield; blue squad 6 shield", 0.005..0.035),
        ("gold squad 6 shield; blue squad 2 shield", 0.965..0.995),
    ] {
        let pool = Pool::of(text, 5000).centred();
        let truth = pool.plain_chance();
        assert!(chances.contains(&truth), "{text}: {truth}");
        for batch in [Batch::new(0, 0, 30), Batch::new(0, 0, 1000), stopped] {
            let all = pool.estimates(batch);
            let mean = |figure: &dyn Fn(Estimate) -> f64| {
                all.iter().map(|&(_, one)| figure(one)).sum::<f64>() / all.len() as f64
            };
            let coverage = mean(&|one| f64::from((one.low..=one.high).contains(&truth)));
            let (bias, reach) = (mean(&|one| one.p) - truth, mean(&|one| one.reach()));
            println!("{text}, {truth:.3}, {} runs: covers {coverage:.3}, bias {bias:.4}, reach {reach:.3}", all[0].0);
            // 1,500 batches measure a coverage of 95% to within 1.5 points.
            assert!(coverage > 0.935 && bias.abs() < 0.1 * reach, "{text}, {batch:?}: {coverage}, {bias}");
        }
    }
}

#[test]
fn with_no_runs_given_the_odds_stop_at_three_points_in_under_half_the_battles_on_any_threads() {
    let scenario = scenario("gold squad 6 shield; gold squad 2 pike; blue squad 6 shield; blue squad 2 pike");
    let [one, five] = [1, 5].map(|threads| {
        scenario.batch(NonZeroUsize::new(threads)).fight(&Battles::of(&scenario.ready), &Progress::default())
    });
    assert_eq!(one, five);
    // Counting wins would take 1,068 battles.
    assert!(one.reach() <= 0.03 && one.runs < 500, "{} in {} battles", one.reach(), one.runs);
    let total: f64 = one.estimated().outcomes.iter().map(|(_, chance)| chance.p).sum();
    assert!((total - 1.0).abs() < 1e-9);
}

#[test]
fn a_limit_on_work_stops_a_batch_before_its_precision() {
    let scenario = scenario("gold squad 6 shield; blue squad 6 shield");
    let batch = Batch { until: Some(StoppingRule { precision: 0.03, most_work: 300_000 }), ..scenario.batch(None) };
    let tally = batch.fight(&Battles::of(&scenario.ready), &Progress::default());
    assert!((270_000..330_000).contains(&tally.fighter_steps), "{}", tally.fighter_steps);
    assert!(batch.limit_reached(&tally).unwrap().starts_with("the limit on work came before a precision of 3%"));
}
