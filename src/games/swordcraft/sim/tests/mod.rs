//! Real battles, checked through their recordings.

mod determinism;
mod random;
mod rules;

use std::collections::BTreeMap;

use bevy_math::Vec2;
use proptest::prelude::*;

use super::*;
use crate::{
    catalog::{PRESETS, Swordcraft as Scenario},
    games::swordcraft::{
        model::{FighterId, Launcher, Side, Weapon, Zone, right_of, ticks},
        replay::Activity,
        sim::snapshot::Cover,
    },
    text::Vocabulary,
};

fn scenario(text: &str) -> Scenario {
    text.parse().unwrap_or_else(|problems| panic!("{problems}\nin\n{text}"))
}

fn fought(scenario: &Scenario, run: u32) -> Battle {
    let mut battle = scenario.battle(run);
    battle.finish();
    battle
}
