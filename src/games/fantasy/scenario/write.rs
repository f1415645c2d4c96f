//! Writes a Fighting Fantasy scenario as canonical text, leaving defaults out.

use std::fmt;

use super::{
    Ally, Amount, DEFAULT_DAMAGE, Draft, Drain, Enemy, Hazard, Hero, LuckStrategy, Move, Provision, Scenario, Score,
    Sheet, Stop, Then, fighters,
};
use crate::text::{Grammar, Label, Vocabulary, Writer, counted};

/// Moves per `so far` statement. A much longer statement would be slow to read back.
const MOVES_PER_STATEMENT: usize = 50;

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut out, Hero { sheet, arms }) = (Writer::default(), self.hero);
        self.header.write(Draft::GAME, &mut out);
        let scores = sheet.map_or_else(|| vec!["rolled".into()], Sheet::clauses);
        listed(&mut out, "hero", scores.into_iter().chain(modifiers(arms.attack, arms.damage)));
        listed(&mut out, "hero", arms.picks_targets.then(|| "picks targets".into()));
        self.belongings.write(&mut out);
        for (index, stop) in self.stops.iter().enumerate() {
            if self.intended_placement(index).is_some() {
                out.start_next_with("then ");
            }
            stop.write(&mut out);
        }
        out.changed("strategy", self.strategy, LuckStrategy::default());
        for moves in self.so_far.chunks(MOVES_PER_STATEMENT) {
            listed(&mut out, "so far", moves.iter().map(Move::to_string));
        }
        f.write_str(&out.finish())
    }
}

/// Writes a keyword and its clauses, or nothing if there are no clauses.
fn listed(out: &mut Writer, keyword: &str, clauses: impl IntoIterator<Item = String>) {
    let mut clauses = clauses.into_iter();
    if let Some(first) = clauses.next() {
        out.clauses(format!("{keyword} {first}"), clauses);
    }
}

fn modifiers(attack: i32, damage: Amount) -> impl Iterator<Item = String> {
    let attack = (attack != 0).then(|| format!("attack {attack}"));
    attack.into_iter().chain((damage != DEFAULT_DAMAGE).then(|| format!("damage {damage}")))
}

impl Sheet {
    fn clauses(self) -> Vec<String> {
        let clause = |&score: &Score| match (self.now[score], self.starting[score]) {
            (now, starting) if now == starting => format!("{score} {now}"),
            (now, starting) => format!("{score} {now} of {starting}"),
        };
        Score::ALL.iter().map(clause).chain(self.is_fortunate.then(|| "after a potion of fortune".into())).collect()
    }
}

impl Stop {
    pub fn write(&self, out: &mut Writer) {
        let scores = |skill, stamina| [format!("skill {skill}"), format!("stamina {stamina}")].into_iter();
        let named = |name: &Option<Label>| {
            name.as_ref().map(|name| format!("named {}", name.guarded(fighters::is_special_rule)))
        };
        match self {
            Self::Enemy(enemy) => {
                listed(out, "enemy", scores(enemy.skill, enemy.stamina).chain(enemy.twists()).chain(named(&enemy.name)))
            }
            Self::Ally(Ally { name, skill, stamina, attack, damage }) => {
                listed(out, "ally", scores(*skill, *stamina).chain(modifiers(*attack, *damage)).chain(named(name)))
            }
            Self::Provision(provision) => out.statement(provision.to_string()),
            Self::Carries(Provision::Meal, count) => out.statement(format!("provisions {count}")),
            Self::Carries(potion, 1) => out.statement(format!("carries {potion}")),
            Self::Carries(potion, count) => out.statement(format!("carries {}", potion.counted(*count))),
            Self::Event(event) => {
                let (first, more) = event.clauses();
                out.clauses(first, more);
            }
            Self::Then(Then { attack, damage, picks_targets }) => {
                let changes = [
                    attack.map(|attack| format!("attack {attack}")),
                    damage.map(|damage| format!("damage {damage}")),
                    picks_targets.then(|| "picks targets".into()),
                ];
                listed(out, "then hero", changes.into_iter().flatten());
            }
        }
    }
}

impl Provision {
    /// The plural heading for this provision in a pack.
    pub fn label(self) -> String {
        if self == Self::Meal { "Provisions".into() } else { self.title().replacen("Potion", "Potions", 1) }
    }

    /// `1 meal`, `2 potions of strength`.
    pub fn counted(self, count: u32) -> String {
        match self.name().split_once(' ') {
            Some((noun, kind)) => format!("{} {kind}", counted(count, noun)),
            None => counted(count, self.name()),
        }
    }
}

impl Enemy {
    /// The enemy's special rules as text: every clause but its scores and its name.
    pub fn twists(&self) -> impl Iterator<Item = String> {
        let run = if self.in_a_row { " in a row" } else { "" };
        let drain = |score: Score, drain: Option<Drain>| {
            drain.map(|Drain { points, every_hits }| match every_hits {
                1 => format!("drains {points} {score}"),
                _ => format!("drains {points} {score} every {every_hits} hits"),
            })
        };
        let twists = [
            (self.attacks > 1).then(|| format!("attacks {}", self.attacks)),
            self.yields_at.map(|stamina| format!("yields at {stamina}")),
            self.falls_on_hits.map(|hits| format!("falls on {}", counted(hits, "hit"))),
            self.kills_on_hits.map(|hits| format!("kills on {}{run}", counted(hits, "hit"))),
            drain(Score::Skill, self.drains_skill),
            drain(Score::Luck, self.drains_luck),
            self.each_round.map(|hazard| format!("each round {hazard}")),
            self.leaves_after_rounds.map(|rounds| format!("leaves after {}", counted(rounds, "round"))),
            self.escape_after_rounds.map(|rounds| format!("escape after {}", counted(rounds, "round"))),
            self.may_escape_after_rounds.map(|rounds| match rounds {
                0 => "may escape".into(),
                _ => format!("may escape after {}", counted(rounds, "round")),
            }),
            self.together.then(|| if self.in_turn { "in turn" } else { "together" }.into()),
            self.may_be_picked.then(|| "hero picks targets".into()),
        ];
        modifiers(self.attack, self.damage).chain(twists.into_iter().flatten())
    }
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { damage, lowest_face, highest_face } = self;
        match highest_face - lowest_face {
            5 => write!(f, "{damage} damage"),
            0 => write!(f, "{damage} damage on {lowest_face}"),
            _ => write!(f, "{damage} damage on {lowest_face} to {highest_face}"),
        }
    }
}
