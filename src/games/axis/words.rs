//! The sentences and labels that describe a battle and its odds to a player.

use super::{
    distribution::OutcomeDistribution,
    ending::DAMAGE,
    force::{Force, Mark, PieceSet},
    house::HouseRules,
    journal::{BattleStep, DiceRoll, Journal, JournalEntry},
    plan::Plan,
    rules::{FiringStage, Outcome, RoundEnd, WavePhase},
    scenario::Scenario,
    units::Side,
};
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
    /// A sentence for each default that applies to a landing or a raid, with the statement that overrides it if there is one.
    pub fn assumptions(&self) -> Vec<String> {
        let (ignored, ships, mut said) = (self.ignored(), self.bombarders(), Vec::new());
        let has_a_gun = self.forces[Side::Defender].kinds().has(PieceSet::GUNS);
        if self.is_a_raid() && self.rules.table().guns_stand_aside && !has_a_gun {
            said.push(
                "The factory has no AA gun, so nothing fires from the ground. For one, add \"defender 1 aaa\".".into(),
            );
        }
        if !ignored.is_empty() {
            let ignored = self.house.list(ignored);
            said.push(format!(
                "The landing ignores the enemy's {ignored}. For a sea battle, add \"attacker fights at sea\"."
            ));
        }
        if self.bombarding.is_empty() && !ships.is_empty() {
            let ships = self.house.list(ships);
            said.push(format!(
                "With no sea battle, the fleet bombards with {ships}. To stop that, add \"bombard none\"."
            ));
        } else if !self.bombarding.is_empty() && ships.is_empty() {
            said.push(format!(
                "There is a sea battle, so nothing bombards. The fleet fights it with {}.",
                self.house.list(self.first_wave())
            ));
        }
        said
    }
}

pub fn verdict(plan: &Plan, distribution: &OutcomeDistribution, is_exact: bool) -> String {
    let [attacker, defender, draw] =
        [Some(Side::Attacker), Some(Side::Defender), None].map(|winner| percent(distribution.wins(winner)));
    let how = if is_exact { "" } else { ", by the dice" };
    if plan.is_a_raid() {
        let damage = distribution.mean(DAMAGE);
        return format!(
            "The raid does {damage:.1} damage on average, and a bomber gets through {attacker} of the time{how}."
        );
    }
    format!("The attacker wins {attacker}, the defender {defender}, and {draw} are draws{how}.")
}

/// Sentences on the mean IPC losses and the swing.
pub fn costs(plan: &Plan, distribution: &OutcomeDistribution) -> Vec<String> {
    let [attacker, defender, _, _, rounds, swing, stranded, damage, _] = distribution.means();
    let [low, high] = [0.05, 0.95].map(|share| distribution.swing_quantile(share));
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

/// The results of one battle, for pasting in a chat.
pub fn results(plan: &Plan, distribution: &OutcomeDistribution, is_exact: bool, more: Vec<String>) -> Vec<String> {
    let outcomes =
        Outcome::ALL.iter().map(|&outcome| format!("{} {}", outcome.label(), percent(distribution.chance(outcome))));
    let odds = vec![verdict(plan, distribution, is_exact), outcomes.collect::<Vec<_>>().join(", ") + "."];
    [odds, more, costs(plan, distribution)].concat()
}

impl Plan {
    /// The title of the wave at index `wave`, or `None` if the plan has only one wave.
    pub fn title_of(&self, wave: usize) -> Option<String> {
        let title = match self.waves[wave].phase {
            WavePhase::Attack if !self.scenario.later_waves.is_empty() => return Some(format!("Wave {}", wave + 1)),
            WavePhase::Attack | WavePhase::Raid => "Attack",
            WavePhase::Sea => "Sea battle",
            WavePhase::Landing => "Landing",
            WavePhase::Counter => "Counter-attack",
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
            0 if plan.waves[entry.wave].phase == WavePhase::Counter => {
                Some("Counter-attack, with the sides changed over".into())
            }
            0 => plan.title_of(entry.wave),
            _ if plan.is_a_raid() => Some("The raid".into()),
            _ => Some(format!("Round {}", entry.round_number(plan))),
        }
    }

    /// The closing sentences: the outcome, the losses and the survivors.
    pub fn summary(&self, plan: &Plan) -> String {
        let Some(ending) = &self.ending else { return String::new() };
        let [attacker, defender] = ending.ipc_lost.into_array();
        let left = Side::BOTH.into_iter().filter(|&side| !ending.survivors[side].is_empty());
        let left: String =
            left.map(|side| format!(" The {side} has {} left.", plan.house().list(ending.survivors[side]))).collect();
        let said = match self.entries.last().map(|last| plan.waves[last.wave].phase) {
            Some(WavePhase::Raid) => &format!("The raid does {} damage.", ending.damage),
            Some(WavePhase::Sea) if ending.outcome == Outcome::Holds => "The landing is lost at sea.",
            Some(WavePhase::Sea) => "The sea zone is not cleared, so nothing lands.",
            Some(WavePhase::Counter) if ending.is_retaken => "The attacker captures the territory, and loses it again.",
            Some(WavePhase::Counter) => "The attacker captures the territory, and keeps it.",
            _ => ending.outcome.sentence(),
        };
        format!("{said} The attacker lost {attacker} IPCs and the defender {defender}.{left}")
    }
}

impl JournalEntry {
    /// The round as the players count it, including those fought before the scenario's `from round`.
    pub fn round_number(&self, plan: &Plan) -> u32 {
        self.round + if self.wave == 0 && self.round > 0 { plan.scenario.rounds_past } else { 0 }
    }

    /// The label for a side's dice in this step: who rolled, and how many hits.
    pub fn score(&self, side: Side, house: &HouseRules) -> String {
        let hits: u16 = self.rolls.iter().filter(|roll| roll.side == side).map(DiceRoll::hits).sum();
        let who = match self.step {
            BattleStep::Bombs(..) => return "Bombs".into(),
            BattleStep::AaaFire => "AAA".to_owned(),
            BattleStep::Flak => "Flak".to_owned(),
            BattleStep::Kamikaze(ship) => format!("Kamikaze at the {}", house.name(ship)),
            BattleStep::Volleys(FiringStage::FirstStrike) => format!("{}'s submarines", side.title()),
            _ => side.title(),
        };
        format!("{who}: {}", counted(hits, "hit"))
    }

    /// The result of this step, in sentences.
    pub fn text(&self, house: &HouseRules) -> String {
        let each_side = |say: &dyn Fn(Side) -> Option<String>| {
            Side::BOTH.iter().filter_map(|&side| say(side)).collect::<Vec<_>>().join(" ")
        };
        let left =
            |side: Side| Some(self.after[side].withdrawn - self.before[side].withdrawn).filter(|left| !left.is_empty());
        let retreating = || house.list(left(Side::Attacker).unwrap_or_default());
        match self.step {
            BattleStep::Arrival => {
                each_side(&|side| Some(format!("The {side} has {}.", house.list(self.after[side].alive()))))
            }
            BattleStep::Bombs(target, damage) => {
                format!("The {} takes {damage} damage.", target.map_or("target", Vocabulary::name))
            }
            BattleStep::Submerging => {
                each_side(&|side| Some(format!("The {side} submerges {}.", house.list(left(side)?))))
            }
            BattleStep::End(RoundEnd::MoppedUp) => {
                let lost = house.list(self.before[Side::Defender].fighting - self.after[Side::Defender].fighting);
                match self.after[Side::Defender].fighting.is_empty() {
                    true => format!("The defender has only {lost}, lost without dice."),
                    false => format!("Nothing that the defender has can hit back, so it loses {lost} without dice."),
                }
            }
            BattleStep::End(RoundEnd::Stalemate) => "Neither side can hit the other.".into(),
            BattleStep::End(RoundEnd::PartRetreat) => {
                format!("The attacker retreats with {}. The landed units fight on.", retreating())
            }
            BattleStep::End(_) => format!("The attacker retreats with {}.", retreating()),
            _ if self.before == self.after => "Nothing is lost.".into(),
            BattleStep::AaaFire
            | BattleStep::Kamikaze(_)
            | BattleStep::Volleys(_)
            | BattleStep::AirBattle
            | BattleStep::Flak => {
                each_side(&|side| casualties(side, self.before[side].fighting, self.after[side].fighting, house))
            }
        }
    }
}

impl DiceRoll {
    /// The text shown before this roll's faces.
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

fn casualties(side: Side, before: Force, after: Force, house: &HouseRules) -> Option<String> {
    let whole = |force: Force| force.change_mark(Mark::Damaged, Mark::None);
    let (lost, damaged) = (whole(before) - whole(after), whole(after - before));
    let (is_unharmed, [lost, damaged]) =
        ((lost.is_empty(), damaged.is_empty()), [lost, damaged].map(|force| house.list(force)));
    match is_unharmed {
        (true, true) => None,
        (false, true) => Some(format!("The {side} loses {lost}.")),
        (true, false) => Some(format!("The {side} has {damaged} damaged.")),
        (false, false) => Some(format!("The {side} loses {lost}, and has {damaged} damaged.")),
    }
}
