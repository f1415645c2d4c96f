//! A scenario checked and grouped into fights, with every hero it stands for.

use std::sync::OnceLock;

use super::*;
use crate::text::{Problem, Problems};

#[derive(Debug, Clone)]
pub struct Route {
    pub scenario: Scenario,
    pub fights: Vec<Fight>,
    /// Each with its chance of being the hero: just one, unless the hero is rolled.
    pub heroes: Vec<(Adventurer, f64)>,
    pub(super) length: OnceLock<Option<u32>>,
}

/// One hero, with what the scenario adds to their sheet.
#[derive(Debug, Clone, Copy)]
pub struct Adventurer {
    pub sheet: Sheet,
    /// Skill plus any `attack`.
    pub strength: i32,
    pub damage: u32,
}

impl Route {
    pub fn new(draft: Draft) -> Result<(Self, Vec<Problem>), Problems> {
        let mut problems = Problems::default();
        let heroes = heroes(draft.scenario.hero);
        let (mut fights, mut provisions) = (Vec::<Fight>::new(), Vec::new());
        let mut first_stops = Vec::new();
        for (index, stop) in draft.scenario.stops.iter().enumerate() {
            let enemy = match stop {
                Stop::Provision(provision) => {
                    provisions.push(*provision);
                    continue;
                }
                Stop::Enemy(enemy) => enemy.clone(),
            };
            if enemy.together && (fights.is_empty() || !provisions.is_empty()) {
                let message = "\"together\" needs an enemy just before it to join; move it, or drop the word";
                problems.error(draft.line_of(index), message);
            }
            if !enemy.together || fights.is_empty() {
                fights.push(Fight::after(std::mem::take(&mut provisions)));
                first_stops.push(index);
            }
            let number = fights.iter().map(|fight| fight.foes.len()).sum::<usize>() + 1;
            if fights.last_mut().and_then(|fight| fight.join(enemy, number)).is_none() {
                problems.error(draft.line_of(index), "too many enemies in one fight count their hits; split the fight");
            }
        }
        if fights.is_empty() {
            problems.error(None, "there is nobody to fight; add an enemy, as in \"enemy skill 7, stamina 6\"");
        } else if !provisions.is_empty() {
            let last = draft.line_of(draft.scenario.stops.len() - 1);
            problems.warn(last, "no fight comes after this, so it changes nothing");
        }
        for (fight, first) in fights.iter().zip(first_stops) {
            if let Some(stuck) = heroes.iter().find_map(|(hero, _)| deadlock(fight, hero)) {
                let message = "this fight could never end: the hero cannot wound this enemy, and nobody can wound the hero; change a Skill or a damage";
                problems.error(draft.line_of(first + stuck), message);
            }
        }
        problems.or(Self { scenario: draft.scenario, fights, heroes, length: OnceLock::new() })
    }

    /// The route's first exchange.
    pub fn start(&self, hero: &Adventurer) -> State {
        self.fights[0].start(hero, hero.sheet.stamina, hero.sheet.luck)
    }

    pub fn is_rolled(&self) -> bool {
        self.scenario.hero.sheet.is_none()
    }

    /// The place in [`Self::heroes`] of the one that these four dice, each 0 to 5, roll up.
    pub fn rolled([skill, stamina, more_stamina, luck]: [u8; 4]) -> usize {
        (usize::from(skill) * 11 + usize::from(stamina + more_stamina)) * 6 + usize::from(luck)
    }
}

fn heroes(hero: Hero) -> Vec<(Adventurer, f64)> {
    let adventurer =
        |sheet: Sheet| Adventurer { sheet, strength: sheet.skill as i32 + hero.attack, damage: hero.damage };
    if let Some(sheet) = hero.sheet {
        return vec![(adventurer(sheet), 1.0)];
    }
    let scores =
        (7..=12).flat_map(|skill| (14..=24).flat_map(move |stamina| (7..=12).map(move |luck| (skill, stamina, luck))));
    let ways = |stamina: u32| f64::from(6 - stamina.abs_diff(19));
    scores
        .map(|(skill, stamina, luck)| (adventurer(Sheet::fresh(skill, stamina, luck)), ways(stamina) / 1296.0))
        .collect()
}

/// The first enemy at which a fight could go on for ever. Luck runs out, so it is not counted on.
fn deadlock(fight: &Fight, hero: &Adventurer) -> Option<usize> {
    let can = |foe: &Foe, clash: Clash| foe.chances(hero)[clash as usize] > 0.0;
    let ends_it = |foe: &Foe| {
        let (enemy, stays) = (&foe.enemy, foe.enemy.leaves_after_rounds.is_none());
        let kills = can(foe, Clash::Lost) && (enemy.damage > 0 || enemy.kills_on_hits.is_some());
        stays && (kills || enemy.escape_after_rounds.is_some())
    };
    (0..fight.foes.len()).find(|&target| {
        let foe = &fight.foes[target];
        let falls = can(foe, Clash::Won) && (hero.damage > 0 || foe.enemy.falls_on_hits.is_some());
        !falls && foe.enemy.leaves_after_rounds.is_none() && !fight.foes[target..].iter().any(ends_it)
    })
}
