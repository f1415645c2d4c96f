//! The settings that can be varied by name alone, each with its usual values.

use crate::{
    catalog::{AnyGame, Scenario},
    games::{
        axis::{order::ReadyOrder, units::RuleSet},
        fantasy::scenario::LuckStrategy,
        swordcraft::{
            model::{Armour, Doctrine, Formation, Side},
            scenario::{Healing, LeftyPlacement},
        },
    },
    text::{Vocabulary, Words},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    /// The start of a statement, which any of the values completes.
    pub setting: String,
    pub values: Vec<String>,
    /// As a menu lists it.
    pub title: String,
}

impl Choice {
    /// In any spelling, and with or without "gold".
    pub(super) fn is_named(&self, typed: &str) -> bool {
        [typed, &format!("gold {typed}")].into_iter().any(|typed| {
            let mut words = Words::new(typed);
            words.eat(&[&self.setting]) && words.is_finished()
        })
    }
}

fn choice(
    setting: impl Into<String>,
    title: impl Into<String>,
    values: impl IntoIterator<Item = impl ToString>,
) -> Choice {
    let mut values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
    values.dedup();
    Choice { setting: setting.into(), values, title: title.into() }
}

pub fn choices(scenario: &Scenario) -> Vec<Choice> {
    match &scenario.0 {
        AnyGame::Swordcraft(battle) => {
            Side::BOTH.into_iter().flat_map(|side| of_army(side, battle.ready.head_count(side))).collect()
        }
        AnyGame::Fantasy(_) => vec![
            choice("strategy", "The use of Luck", LuckStrategy::ALL),
            choice("hero skill", "The hero's Skill", 7..=12),
            choice("hero stamina", "The hero's Stamina", (14..=24).step_by(2)),
            choice("hero luck", "The hero's Luck", 7..=12),
        ],
        AnyGame::Axis(_) => vec![
            choice("attacker loses", "The attacker's order of loss", ReadyOrder::ALL),
            choice("defender loses", "The defender's order of loss", ReadyOrder::ALL),
            choice("attacker keeps", "Land units kept to the last", ["0 land", "1 land", "2 land"]),
            choice(
                "attacker retreats",
                "When to retreat",
                ["never", "only after 1 round", "only after 2 rounds", "only at 2 units", "only when air is left"],
            ),
            choice("dice", "Low luck", ["real", "low luck"]),
            choice("rules", "The rule set", RuleSet::ALL),
        ],
    }
}

fn of_army(side: Side, size: usize) -> [Choice; 12] {
    let step = (size / 10).max(1);
    let sizes = (0..5).filter_map(|steps| (size + steps * step).checked_sub(2 * step)).filter(|&size| size > 0);
    let percents = |shares: &[u8]| shares.iter().map(|share| format!("{share}%")).collect::<Vec<_>>();
    let choices = [
        choice("doctrine", "doctrine", Doctrine::ALL),
        choice("formation", "formation", Formation::ALL),
        choice("ranks", "ranks", 1..=4),
        choice("spacing", "spacing", [0.8, 1.0, 1.3, 2.0]),
        choice("lefties", "share of left-handers", percents(&[0, 10, 20, 30, 50])),
        choice("lefty placement", "place for left-handers", LeftyPlacement::ALL),
        choice("armour", "armour", Armour::ALL),
        choice("pikes", "share of pikes", percents(&[0, 15, 33, 50])),
        choice("archers", "share of archers", percents(&[0, 10, 20, 33])),
        choice("healers", "healers", (0..4).map(|steps| steps * (size / 25).max(1))),
        choice("healing", "kind of healing", Healing::ALL),
        choice("size", "size", sizes),
    ];
    choices.map(|of| Choice {
        setting: format!("{side} {}", of.setting),
        title: format!("{}'s {}", side.title(), of.title),
        ..of
    })
}
