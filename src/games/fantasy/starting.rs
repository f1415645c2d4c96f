//! The heroes that a route may start with.

use super::{
    rules::{RouteState, Stages},
    scenario::{Hero, Scores, Sheet},
};

/// One hero that the route may start with.
#[derive(Debug, Clone, Copy)]
pub struct StartingHero {
    pub starting: Scores,
    /// The state after any `so far` moves.
    pub start: RouteState,
    /// The probability of rolling up this hero, or 1 if the scores are given.
    pub chance: f64,
}

pub(super) fn heroes(hero: Hero, stages: &Stages) -> Vec<StartingHero> {
    let adventurer =
        |sheet: Sheet, chance| StartingHero { starting: sheet.starting, start: stages.enter(0, sheet.into()), chance };
    if let Some(sheet) = hero.sheet {
        return vec![adventurer(sheet, 1.0)];
    }
    let scores =
        (7..=12).flat_map(|skill| (14..=24).flat_map(move |stamina| (7..=12).map(move |luck| (skill, stamina, luck))));
    let ways = |stamina: u32| f64::from(6 - stamina.abs_diff(19));
    scores
        .map(|(skill, stamina, luck)| adventurer(Sheet::fresh(skill, stamina, luck), ways(stamina) / 1296.0))
        .collect()
}
