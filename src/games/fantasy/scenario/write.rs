//! Writes a Fighting Fantasy scenario in its one spelling, leaving defaults out.

use std::fmt;

use super::{Enemy, LuckStrategy, PLAIN_WOUND, Scenario, Stop};
use crate::text::{Grammar, Writer, counted};

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Writer::default();
        self.header.write(super::Draft::GAME, &mut out);
        let modifiers = modifiers(self.hero.attack, self.hero.damage);
        match self.hero.sheet {
            None => out.clauses("hero rolled".into(), modifiers),
            Some(sheet) => {
                let of = |name, now, starting| {
                    if now == starting { format!("{name} {now}") } else { format!("{name} {now} of {starting}") }
                };
                let scores =
                    [of("stamina", sheet.stamina, sheet.starting_stamina), of("luck", sheet.luck, sheet.starting_luck)];
                out.clauses(format!("hero skill {}", sheet.skill), scores.into_iter().chain(modifiers));
            }
        }
        for stop in &self.stops {
            match stop {
                Stop::Provision(provision) => out.statement(provision.to_string()),
                Stop::Enemy(enemy) => {
                    let name = enemy.name.as_ref().map(|name| format!("named {name}"));
                    let scores = format!("enemy skill {}, stamina {}", enemy.skill, enemy.stamina);
                    out.clauses(scores, enemy.twists().chain(name));
                }
            }
        }
        out.changed("strategy", self.strategy, LuckStrategy::default());
        f.write_str(&out.finish())
    }
}

fn modifiers(attack: i32, damage: u32) -> impl Iterator<Item = String> {
    let attack = (attack != 0).then(|| format!("attack {attack}"));
    attack.into_iter().chain((damage != PLAIN_WOUND).then(|| format!("damage {damage}")))
}

impl Enemy {
    /// Its clauses other than its scores and its name.
    pub fn twists(&self) -> impl Iterator<Item = String> {
        let run = if self.in_a_row { " in a row" } else { "" };
        let twists = [
            self.yields_at.map(|stamina| format!("yields at {stamina}")),
            self.falls_on_hits.map(|hits| format!("falls on {}", counted(hits, "hit"))),
            self.kills_on_hits.map(|hits| format!("kills on {}{run}", counted(hits, "hit"))),
            self.leaves_after_rounds.map(|rounds| format!("leaves after {}", counted(rounds, "round"))),
            self.escape_after_rounds.map(|rounds| format!("escape after {}", counted(rounds, "round"))),
            self.together.then(|| "together".to_owned()),
        ];
        modifiers(self.attack, self.damage).chain(twists.into_iter().flatten())
    }
}
