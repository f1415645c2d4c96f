//! A battle, its odds and its advice, in a player's words.

use super::{advice::Advice, *};
use crate::text::{Vocabulary, counted, percent};

impl Outcome {
    pub fn label(self) -> String {
        self.title().replace('_', " ")
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::Captures => "The attacker captures the territory.",
            Self::Clears => "The attacker destroys the defender, but takes no territory.",
            Self::Holds => "The defender holds.",
            Self::BothDestroyed => "Both sides are destroyed.",
            Self::BothSurvive => "Both sides survive.",
        }
    }
}

pub fn verdict(distribution: &OutcomeDistribution, is_exact: bool) -> String {
    let [attacker, defender, draw] =
        [Some(Side::Attacker), Some(Side::Defender), None].map(|of| percent(distribution.wins(of)));
    let how = if is_exact { "" } else { ", by the dice" };
    format!("The attacker wins {attacker}, the defender {defender}, and {draw} are draws{how}.")
}

/// What it costs, in a few sentences.
pub fn costs(distribution: &OutcomeDistribution) -> Vec<String> {
    let [attacker, defender, _, _, rounds, swing, stranded] = distribution.means();
    let [low, high] = [0.05, 0.95].map(|share| distribution.swing_at(share));
    let losses = format!("the attacker loses {attacker:.1} IPCs and the defender {defender:.1}");
    let mut sentences = vec![
        format!("On average {losses}, in {rounds:.1} rounds."),
        format!("The swing to the attacker is {swing:+.1} IPCs, and from {low:+} to {high:+} in nine battles of ten."),
    ];
    if stranded >= 0.05 {
        sentences.push(format!("{stranded:.1} defending planes are left with no deck. They are not counted as lost."));
    }
    sentences
}

/// For a chat: the whole scenario, and the results as comments under it, so that pasting it back gives the same battle.
pub fn results(plan: &Plan, distribution: &OutcomeDistribution, is_exact: bool) -> String {
    let outcomes =
        Outcome::ALL.iter().map(|&outcome| format!("{} {}", outcome.label(), percent(distribution.chance(outcome))));
    let odds = [verdict(distribution, is_exact), outcomes.collect::<Vec<_>>().join(", ") + "."];
    // A chat program would make a heading of a line that starts with #.
    let comments = odds.into_iter().chain(costs(distribution)).map(|line| format!("// {line}\n"));
    plan.scenario.to_string() + &comments.collect::<String>()
}

impl Advice {
    pub fn sentences(&self) -> Vec<String> {
        let (send, goal, wanted) = (self.send, self.goal, format!("{}%", (1e4 * self.wanted).round() / 100.0));
        let does = format!("for {} IPCs. It {goal} {} of the time.", send.cost, percent(send.chance));
        let mut sentences = vec![match self.is_enough() {
            true => format!("Send {}, {does}", send.force),
            false => format!("No part of this force {goal} {wanted} of the time. The best is {}, {does}", send.force),
        }];
        if send.force != self.whole.force {
            let (spare, worth) = (self.whole.force - send.force, self.whole.cost - send.cost);
            let whole = format!("The whole force {goal} {} of the time.", percent(self.whole.chance));
            sentences.push(format!("That frees {spare}, worth {worth} IPCs. {whole}"));
        }
        if let Some(chance) = self.keeping_land {
            let cure = "Keep a land unit to the last (\"attacker keeps 1 land\")";
            sentences.push(format!("{cure}, and the whole force {goal} {}.", percent(chance)));
        }
        if !self.is_complete {
            sentences.push("There were too many parts to try them all, so a cheaper one may exist.".into());
        }
        sentences
    }
}

impl Journal {
    /// The heading for entry `index`, if it starts a wave or a round.
    pub fn heading(&self, plan: &Plan, index: usize) -> Option<String> {
        let entry = Some(&self.entries[index])
            .filter(|entry| index == 0 || self.entries[index - 1].moment() != entry.moment())?;
        match entry.round {
            0 => (plan.waves.len() > 1).then(|| format!("Wave {}", entry.wave + 1)),
            _ => Some(format!("Round {}", entry.round_number(plan))),
        }
    }

    pub fn last_words(&self) -> String {
        let Some(ending) = &self.ending else { return String::new() };
        let [attacker, defender] = ending.ipc_lost.into_array();
        let left = Side::BOTH.into_iter().filter(|&side| !ending.survivors[side].is_empty());
        let left: String = left.map(|side| format!(" The {side} has {} left.", ending.survivors[side])).collect();
        format!("{} The attacker lost {attacker} IPCs and the defender {defender}.{left}", ending.outcome.sentence())
    }
}

impl Entry {
    /// As the players would count it.
    pub fn round_number(&self, plan: &Plan) -> u32 {
        self.round + if self.wave == 0 && self.round > 0 { plan.scenario.rounds_past } else { 0 }
    }

    /// Who rolls a side's dice here, and what they score.
    pub fn score(&self, side: Side) -> String {
        let hits: u16 = self.rolls.iter().filter(|roll| roll.side == side).map(Roll::hits).sum();
        let who = match self.step {
            Step::AaaFire => "AAA".to_owned(),
            Step::Volleys(Stage::FirstStrike) => format!("{}'s submarines", side.title()),
            _ => side.title(),
        };
        format!("{who}: {}", counted(hits, "hit"))
    }

    /// What came of it.
    pub fn text(&self) -> String {
        let each_side = |say: &dyn Fn(Side) -> Option<String>| {
            Side::BOTH.iter().filter_map(|&side| say(side)).collect::<Vec<_>>().join(" ")
        };
        let left =
            |side: Side| Some(self.after[side].withdrawn - self.before[side].withdrawn).filter(|left| !left.is_empty());
        let retreating = || left(Side::Attacker).unwrap_or_default();
        match self.step {
            Step::Arrival => each_side(&|side| Some(format!("The {side} has {}.", self.after[side].fighting))),
            Step::Submerging => each_side(&|side| Some(format!("The {side} submerges {}.", left(side)?))),
            Step::End(RoundEnd::MoppedUp) => {
                let lost = self.before[Side::Defender].fighting - self.after[Side::Defender].fighting;
                match self.after[Side::Defender].fighting.is_empty() {
                    true => format!("The defender has only {lost}, lost without dice."),
                    false => format!("Nothing that the defender has can hit back, so it loses {lost} without dice."),
                }
            }
            Step::End(RoundEnd::Stalemate) => "Neither side can hit the other.".into(),
            Step::End(RoundEnd::PartRetreat) => {
                format!("The attacker retreats with {}. The landed units fight on.", retreating())
            }
            Step::End(_) => format!("The attacker retreats with {}.", retreating()),
            Step::AaaFire | Step::Volleys(_) if self.before == self.after => "Nothing is lost.".into(),
            Step::AaaFire | Step::Volleys(_) => {
                each_side(&|side| casualties(side, self.before[side].fighting, self.after[side].fighting))
            }
        }
    }
}

impl Roll {
    /// What goes before its dice.
    pub fn label(&self) -> String {
        let ships = if self.is_bombardment { "bombarding " } else { "" };
        match self.faces[..] {
            [] => format!("{ships}{} by low luck", self.certain),
            _ => format!("{ships}at {}", self.value),
        }
    }
}

fn casualties(side: Side, before: Force, after: Force) -> Option<String> {
    let whole = |force: Force| force.remarked(Mark::Damaged, Mark::None);
    let (lost, damaged) = (whole(before) - whole(after), whole(after - before));
    match (lost.is_empty(), damaged.is_empty()) {
        (true, true) => None,
        (false, true) => Some(format!("The {side} loses {lost}.")),
        (true, false) => Some(format!("The {side} has {damaged} damaged.")),
        (false, false) => Some(format!("The {side} loses {lost}, and has {damaged} damaged.")),
    }
}
