//! What the sheet asks, and what its buttons say.

use super::AdventureSheet;
use crate::{
    games::fantasy::{
        journal::{DiceFaces, PlayedMove},
        rolls::{Clash, Luck},
        rules::{DamageRoll, Pending, RoundPhase, RouteState, Stage, Stages},
        scenario::{Ally, Move, Provision},
    },
    text::Vocabulary,
};

impl AdventureSheet {
    /// Asks the player for the next roll or choice.
    pub fn prompt(&self) -> String {
        let (stages, now) = (&self.route.stages, self.ready());
        let foe = stages.fight_at(&now).map(|fight| fight.foe(&now.scene).name()).unwrap_or_default();
        match (stages.at(&now), stages.due(&now)) {
            (None, _) if now.hero.is_dead() => "Your adventure ends here.".into(),
            (None, _) => "Read on, and add what you meet next.".into(),
            (Some(Stage::Event(_)), Pending::Amount(dice)) => format!("Roll {dice}d6 to {}.", self.event_at(now.stage)),
            (Some(Stage::Event(_)), _) => format!("You are told to {}.", self.event_at(now.stage)),
            (Some(Stage::Provision(provision)), _) => format!("There is a {provision} here."),
            (Some(Stage::Rest), _) if self.fight().is_none() => {
                format!("You may use your pack before you {}.", self.event_at(now.stage + 1))
            }
            (Some(Stage::Rest | Stage::Carries(..)), _) => "You may use your pack before the fight.".into(),
            (_, Pending::Amount(dice)) => match now.scene.damage {
                DamageRoll::Due(Clash::Won) => format!("Roll {dice}d6 for the damage to {foe}."),
                _ => format!("Roll {dice}d6 for the damage that {foe} does."),
            },
            (_, Pending::Choice) => "Whom do you attack?".into(),
            (_, Pending::Wound(Clash::Won)) => format!("You have wounded {foe}. Do you test your Luck?"),
            (_, Pending::Wound(_)) if matches!(now.scene.turn, RoundPhase::Escape(_)) => {
                format!("{foe} wounds you as you escape. Do you test your Luck?")
            }
            (_, Pending::Wound(_)) => format!("{foe} has wounded you. Do you test your Luck?"),
            (Some(Stage::Fight(fight)), Pending::AllysExchange(_)) => {
                format!("{} rolls against {foe}.", fight.ally.as_ref().map(Ally::name).unwrap_or_default())
            }
            (_, Pending::Hazard(hazard)) => format!("Roll a die for {foe}: {hazard}."),
            _ if now.scene.starts_a_round() => format!("Roll against {foe}."),
            _ if now.scene.attacks_made > 0 => format!("Roll against {foe}'s next attack, which you can only parry."),
            _ => format!("Roll against {foe}, whom you can only parry."),
        }
    }

    /// The button text for one of [`Self::moves`].
    pub fn label(&self, made: Move) -> String {
        let is_of_luck = matches!(self.route.stages.at(&self.now()), Some(Stage::Event(event)) if event.tests_luck());
        match made {
            Move::Clash(clash) | Move::Ally(clash) => clash.title(),
            Move::Luck(Luck::Untested) => "No test".into(),
            Move::Luck(luck) => luck.title(),
            Move::Passed(has_passed) if is_of_luck => if has_passed { Luck::Lucky } else { Luck::Unlucky }.title(),
            Move::Passed(has_passed) => if has_passed { "Passed" } else { "Failed" }.into(),
            Move::Struck(is_struck) => if is_struck { "Struck" } else { "Missed" }.into(),
            Move::Rolled(total) | Move::Set(_, total) => total.to_string(),
            Move::Attack(foe) => {
                format!(
                    "Attack {}",
                    self.fight().map(|(fight, _)| fight.foes[usize::from(foe)].name()).unwrap_or_default()
                )
            }
            Move::Escape => "Escape".into(),
            Move::Take(Provision::Meal) => "Eat a meal".into(),
            Move::Take(potion) => format!("Drink the {potion}"),
            Move::GoOn => "Go on".into(),
        }
    }

    /// The button text for [`Self::roll`], if there are dice to roll.
    pub fn roll_label(&self) -> Option<&'static str> {
        match self.route.stages.due(&self.ready()) {
            Pending::Wound(_) => Some("Roll a test"),
            due => (due.dice() > 0).then_some("Roll for me"),
        }
    }

    pub(super) fn dice_line(&self, at: &RouteState, thrown: DiceFaces) -> String {
        match thrown.sides(&self.route.stages, at) {
            Some([([a, b], own), ([c, d], theirs)]) => {
                format!("Rolled {a}+{b} for {own}, against {c}+{d} for {theirs}.")
            }
            None => format!("Rolled {}.", thrown.sum()),
        }
    }

    fn event_at(&self, stage: u16) -> String {
        if let Some(Stage::Event(event)) = self.route.stages.get(usize::from(stage)) {
            event.to_string()
        } else {
            String::new()
        }
    }
}

pub fn sentence(played: &PlayedMove, stages: &Stages) -> String {
    let text = played.text(stages);
    match played.made {
        Move::Ally(_) | Move::Set(..) => format!("{text}."),
        Move::Rolled(_) if matches!(played.before.scene.turn, RoundPhase::Ally(_)) => format!("{text}."),
        Move::Clash(Clash::Drawn) => format!("It is {text}."),
        _ => format!("The hero {text}."),
    }
}
