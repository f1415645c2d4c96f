//! A battle and its odds, in a player's words.

use super::*;
use crate::text::{Vocabulary, counted, percent, signed};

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

impl Scenario {
    /// What is taken for granted before a landing, each with the statement that says otherwise.
    pub fn assumptions(&self) -> Vec<String> {
        let (ignored, ships, mut said) = (self.ignored(), self.bombarders(), Vec::new());
        if !ignored.is_empty() {
            said.push(format!(
                "The landing ignores the enemy's {ignored}. For a sea battle, add \"attacker fights at sea\"."
            ));
        }
        if self.bombarding.is_empty() && !ships.is_empty() {
            said.push(format!(
                "With no sea battle, the fleet bombards with {ships}. To stop that, add \"bombard none\"."
            ));
        } else if !self.bombarding.is_empty() && ships.is_empty() {
            said.push(format!(
                "There is a sea battle, so nothing bombards. The fleet fights it with {}.",
                self.first_wave()
            ));
        }
        said
    }
}

pub fn verdict(plan: &Plan, distribution: &OutcomeDistribution, is_exact: bool) -> String {
    let [attacker, defender, draw] =
        [Some(Side::Attacker), Some(Side::Defender), None].map(|of| percent(distribution.wins(of)));
    let how = if is_exact { "" } else { ", by the dice" };
    if plan.is_a_raid() {
        let damage = distribution.mean(DAMAGE);
        return format!(
            "The raid does {damage:.1} damage on average, and a bomber gets through {attacker} of the time{how}."
        );
    }
    format!("The attacker wins {attacker}, the defender {defender}, and {draw} are draws{how}.")
}

/// What it costs, in a few sentences.
pub fn costs(plan: &Plan, distribution: &OutcomeDistribution) -> Vec<String> {
    let [attacker, defender, _, _, rounds, swing, stranded, damage, _] = distribution.means();
    let [low, high] = [0.05, 0.95].map(|share| distribution.swing_at(share));
    let losses = format!("the attacker loses {attacker:.1} IPCs and the defender {defender:.1}");
    if plan.is_a_raid() {
        let net = signed(swing + damage);
        return vec![
            format!("On average {losses}."),
            format!("Counting an IPC to repair each damage, the attacker gains {net}."),
        ];
    }
    let swing = signed(swing);
    let mut sentences = vec![
        format!("On average {losses}, in {rounds:.1} rounds."),
        format!("The swing to the attacker is {swing} IPCs, and from {low:+} to {high:+} in nine battles of ten."),
    ];
    if stranded >= 0.05 {
        sentences.push(format!("{stranded:.1} defending planes are left with no deck. They are not counted as lost."));
    }
    sentences
}

/// For a chat: the whole scenario, and the results as comments under it, so that pasting it back gives the same battle.
pub fn results(plan: &Plan, distribution: &OutcomeDistribution, is_exact: bool, more: Vec<String>) -> String {
    let outcomes =
        Outcome::ALL.iter().map(|&outcome| format!("{} {}", outcome.label(), percent(distribution.chance(outcome))));
    let odds = [verdict(plan, distribution, is_exact), outcomes.collect::<Vec<_>>().join(", ") + "."];
    // A chat program would make a heading of a line that starts with #.
    let comments = odds.into_iter().chain(more).chain(costs(plan, distribution)).map(|line| format!("// {line}\n"));
    plan.scenario.to_string() + &comments.collect::<String>()
}

impl Plan {
    /// What to call one of its waves, if it has more than one.
    pub fn title_of(&self, wave: usize) -> Option<String> {
        let title = match self.waves[wave].phase {
            Phase::Attack if !self.scenario.later_waves.is_empty() => return Some(format!("Wave {}", wave + 1)),
            Phase::Attack | Phase::Raid(_) => "Attack",
            Phase::Sea => "Sea battle",
            Phase::Landing => "Landing",
            Phase::Counter => "Counter-attack",
        };
        (self.waves.len() > 1).then(|| title.into())
    }
}

impl Journal {
    /// The heading for entry `index`, if it starts a wave or a round.
    pub fn heading(&self, plan: &Plan, index: usize) -> Option<String> {
        let entry = Some(&self.entries[index])
            .filter(|entry| index == 0 || self.entries[index - 1].moment() != entry.moment())?;
        match entry.round {
            0 if plan.waves[entry.wave].phase == Phase::Counter => {
                Some("Counter-attack, with the sides changed over".into())
            }
            0 => plan.title_of(entry.wave),
            _ if plan.is_a_raid() => Some("The raid".into()),
            _ => Some(format!("Round {}", entry.round_number(plan))),
        }
    }

    pub fn last_words(&self, plan: &Plan) -> String {
        let Some(ending) = &self.ending else { return String::new() };
        let [attacker, defender] = ending.ipc_lost.into_array();
        let left = Side::BOTH.into_iter().filter(|&side| !ending.survivors[side].is_empty());
        let left: String = left.map(|side| format!(" The {side} has {} left.", ending.survivors[side])).collect();
        let said = match self.entries.last().map(|last| plan.waves[last.wave].phase) {
            Some(Phase::Raid(_)) => &format!("The raid does {} damage.", ending.damage),
            Some(Phase::Sea) if ending.outcome == Outcome::Holds => "The landing is lost at sea.",
            Some(Phase::Sea) => "The sea zone is not cleared, so nothing lands.",
            Some(Phase::Counter) if ending.is_retaken => "The attacker captures the territory, and loses it again.",
            Some(Phase::Counter) => "The attacker captures the territory, and keeps it.",
            _ => ending.outcome.sentence(),
        };
        format!("{said} The attacker lost {attacker} IPCs and the defender {defender}.{left}")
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
            Step::Bombs(_) => return "Bombs".into(),
            Step::AaaFire => "AAA".to_owned(),
            Step::Flak => "Flak".to_owned(),
            Step::Kamikaze(ship) => format!("Kamikaze at the {ship}"),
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
            Step::Arrival => each_side(&|side| Some(format!("The {side} has {}.", self.after[side].alive()))),
            Step::Bombs(damage) => format!("The target takes {damage} damage."),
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
            _ if self.before == self.after => "Nothing is lost.".into(),
            Step::AaaFire | Step::Kamikaze(_) | Step::Volleys(_) | Step::AirBattle | Step::Flak => {
                each_side(&|side| casualties(side, self.before[side].fighting, self.after[side].fighting))
            }
        }
    }
}

impl Roll {
    /// What goes before its dice.
    pub fn label(&self) -> String {
        let ships = if self.is_bombardment { "bombarding " } else { "" };
        match (&self.faces[..], self.die.value, self.die.is_best_of_two) {
            ([], ..) => format!("{ships}{} by low luck", self.certain),
            (_, 6, false) => "for damage".into(),
            (_, 6, true) => "in pairs for damage".into(),
            (_, value, false) => format!("{ships}at {value}"),
            (_, value, true) => format!("in pairs at {value}"),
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
