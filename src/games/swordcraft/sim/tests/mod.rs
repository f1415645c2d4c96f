//! Real battles, checked through their recordings.

mod commands;
mod components;
mod determinism;
mod estimates;
mod line;
mod luck;
mod night;
mod night_orders;
mod random;
mod rules;
mod squads;
mod time;
mod unknowns;
mod warbands;

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::{
    catalog::{Checked, PRESETS, Preset},
    games::swordcraft::replay::{Activity, Conduct, Recording, StoryBeat, account},
    text::Vocabulary,
};

type Scenario = Checked<Deployment>;

impl Scenario {
    fn battle(&self, run: u32) -> Battle {
        Battle::recorded(self.ready.clone(), self.run(run))
    }
}

fn scenario(text: &str) -> Scenario {
    text.parse().unwrap_or_else(|problems| panic!("{problems}\nin\n{text}"))
}

fn fought(scenario: &Scenario, run: u32) -> Battle {
    let mut battle = scenario.battle(run);
    battle.finish();
    battle
}

fn attacks_in(events: &[(u32, FighterId, Event)]) -> Vec<(FighterId, Attack)> {
    let attack = |&(_, actor, event)| if let Event::Attacked(attack) = event { Some((actor, attack)) } else { None };
    events.iter().filter_map(attack).collect()
}

/// Every event of the first `runs` battles, with its tick and actor.
fn events(text: &str, runs: u32) -> Vec<(u32, FighterId, Event)> {
    let scenario = scenario(text);
    (1..=runs).flat_map(|run| fought(&scenario, run).recording().events.clone()).collect()
}

fn attacks(text: &str, runs: u32) -> Vec<(FighterId, Attack)> {
    attacks_in(&events(text, runs))
}

/// Asserts that the share of `trials` that are true is within four standard errors of `expected`.
#[track_caller]
fn assert_rate(trials: impl Iterator<Item = bool>, expected: f64) {
    let (count, total) =
        trials.fold((0.0, 0.0), |(count, total), trial| (count + f64::from(u8::from(trial)), total + 1.0));
    assert!(total >= 400.0, "only {total} trials");
    let allowed = 4.0 * (expected * (1.0 - expected) / total).sqrt();
    assert!((count / total - expected).abs() <= allowed, "{count} of {total}, expected {expected} ± {allowed}");
}

/// Everyone is as good as their grade, and every estimate is at its middle.
const PLAIN: &str = "estimates middle; assume skill spread 0; assume form spread 0";
