//! Real battles, checked through their recordings.

mod components;
mod determinism;
mod random;
mod rules;

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::{
    catalog::{Checked, PRESETS},
    games::swordcraft::replay::{Activity, account},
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
