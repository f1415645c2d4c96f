//! Checks the plan search's claims, on battles small enough to search many times.

use super::*;
use crate::{
    analysis::{
        Runner,
        study::{BlockingExecutor, StudyProgress, finished},
    },
    batch::{Batch, Progress, Sampler},
    catalog::Scenario,
    games::swordcraft::deployment::Deployment,
    report::Medium,
};

/// Two thirds of the warband have come as healers.
const PLANTED: &str = "arena 30 by 24; gold squad 2 sword and shield; blue squad 5 sword and shield
    gold fighter Ash, healer, or sword and shield; gold fighter Elm, healer, or sword and shield
    gold fighter Oak, healer, or sword and shield; gold fighter Yew, healer, or sword and shield";

/// Several changes help a little, so the one that is picked has had luck on its side.
const CLOSE: &str = "arena 30 by 24; gold squad 3 sword and shield; blue squad 6 sword and shield
    gold fighter Ash, sword, or sword and shield; gold fighter Elm, sword, or sword and shield
    gold fighter Oak, sword, or sword and shield";

fn advised(text: &str, budget: u32) -> PlanAdvice {
    finished(plan::<Deployment>(text.parse().unwrap(), Some(budget), BlockingExecutor(&(), None)))
}

fn long_run(scenario: &Scenario) -> f64 {
    scenario.with("seed 999; runs 4000").unwrap().odds().sampled.unwrap().chance("gold").unwrap().p
}

#[test]
fn it_finds_a_planted_plan_and_the_same_seed_finds_the_same() {
    let counsel = advised(PLANTED, 3000);
    let kits = counsel.advised.changes.iter().find(|sentence| !sentence.parts.is_empty()).unwrap();
    assert!(kits.words.contains("brings their sword and shield") && (2..=4).contains(&kits.parts.len()), "{kits:?}");
    assert!(kits.parts.iter().all(|part| part.worth.is_some()) && counsel.advised.changes.len() <= 5);
    assert!(counsel.advised.gain.unwrap().chance.low > 0.1 && counsel.battles <= 3000, "{:?}", counsel.advised.changes);
    let one_thread = BlockingExecutor(&(), std::num::NonZeroUsize::new(1));
    let again = finished(plan::<Deployment>(PLANTED.parse().unwrap(), Some(3000), one_thread));
    assert_eq!((again.advised.scenario, again.advised.changes), (counsel.advised.scenario, counsel.advised.changes));
}

#[test]
fn its_claimed_gain_holds_on_a_long_independent_run() {
    const SEEDS: u32 = 20;
    let (baseline, mut truths) = (long_run(&CLOSE.parse().unwrap()), std::collections::HashMap::new());
    let (mut covered, mut excess) = (0, 0.0);
    for seed in 1..=SEEDS {
        let PlanAdvice { advised, .. } = advised(&format!("{CLOSE}; seed {seed}"), 1200);
        let scenario = advised.scenario.with("seed 1").unwrap();
        let truth = *truths.entry(scenario.to_string()).or_insert_with(|| long_run(&scenario) - baseline);
        let gain = advised.gain.unwrap().chance;
        covered += u32::from((gain.low..=gain.high).contains(&truth));
        excess += (gain.p - truth) / f64::from(SEEDS);
    }
    // Of twenty honest 95% intervals, four miss less than once in fifty tries.
    assert!(covered >= SEEDS - 3, "{covered} of {SEEDS}");
    assert!(excess.abs() < 0.04, "it overstates by {excess}");
}

#[test]
fn where_no_plan_helps_it_says_to_keep_yours() {
    let hopeless = "arena 30 by 24; gold squad 2 sword; blue squad 12 sword and shield, full plate";
    let already_won = "arena 30 by 24; gold squad 12 sword and shield, full plate; blue squad 2 sword";
    for text in [hopeless, already_won] {
        let counsel = advised(text, 1000);
        assert!(
            counsel.advised.changes.is_empty() && counsel.advised.scenario == text.parse().unwrap(),
            "{:?}",
            counsel.advised.changes
        );
        assert!(counsel.baseline.is_some());
    }
}

#[test]
fn on_a_night_it_is_judged_by_the_margin_and_leaves_a_point_that_nobody_contests() {
    let night = "arena 60 by 30; time limit 120; respawn every 30; points stay taken
        point at 8 6, named Mill; point at 45 18, named Ford; blue squad 6 shield; blue all hold Ford
        gold squad 12 shield; gold all hold Mill";
    let PlanAdvice { advised, baseline, fear, .. } = advised(night, 400);
    let (gain, text) = (advised.gain.unwrap().margin.unwrap(), advised.scenario.to_string());
    assert!(gain.low > 50.0 && baseline.unwrap().margin.is_some() && fear.is_some(), "{text}");
    let margin = |scenario: Scenario| scenario.with("runs 100").unwrap().odds().sampled.unwrap().mean("score").unwrap();
    assert!(margin(advised.scenario) - margin(night.parse().unwrap()) > 50.0, "{text}");
}

#[test]
fn the_smallest_budget_is_kept_to_and_gives_an_answer() {
    let counsel = advised(PLANTED, MIN_SEARCH_BUDGET);
    assert!(counsel.battles <= MIN_SEARCH_BUDGET.into() && counsel.baseline.is_some() && !counsel.is_partial);
}

#[test]
fn stopped_early_it_claims_no_figure() {
    struct Impatient(std::cell::Cell<u32>);
    impl Runner for Impatient {
        fn fight_part<S: Sampler>(&self, batch: Batch, sampler: &S, _: StudyProgress) -> S::Tally {
            self.0.set(self.0.get() + 1);
            batch.fight(sampler, &Progress::default())
        }

        fn is_stopped(&self) -> bool {
            self.0.get() >= 3
        }
    }
    let counsel = finished(plan::<Deployment>(
        PLANTED.parse().unwrap(),
        Some(2000),
        BlockingExecutor(&Impatient(0.into()), None),
    ));
    assert!(
        counsel.is_partial && counsel.advised.gain.is_none() && counsel.baseline.is_none(),
        "{:?}",
        counsel.advised.changes
    );
    assert_eq!(counsel.report(Medium::Print).warnings.len(), 1);
}
