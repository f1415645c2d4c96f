//! The ways in which Blue could fight, and the orders that might meet each.

use super::{change::Change, orders::our_warbands};
use crate::{
    game::Threat,
    games::swordcraft::{
        deployment::Deployment,
        model::{Doctrine, Role, Side},
        scenario::{Army, ArmyVariable, Command, Cue, Unknown},
    },
    text::Vocabulary,
};

pub fn all(deployment: &Deployment) -> Vec<Threat<Change>> {
    let blue = &deployment.scenario.armies[Side::Blue];
    let fallbacks = our_warbands(deployment).first().map_or(Vec::new(), |warband| warband.fallbacks());
    let threat = |&doctrine: &Doctrine| {
        let params = doctrine.params();
        let goes_round = params.detachments.iter().any(|detachment| detachment.role == Role::Flankers);
        let answer = |order: &Command| {
            let words = match order.cue {
                Cue::Flanked(_) if goes_round => {
                    format!("If they {}, {}", params.sign, deployment.order_without_its_cue(order))
                }
                _ => deployment.order_in_words(order),
            };
            (Change::Order(order.clone()), words)
        };
        let is_new = |order: &&Command| !deployment.scenario.commands.contains(order);
        Threat {
            change: Change::Face(doctrine),
            tactic: format!("blue doctrine {doctrine}"),
            answers: fallbacks.iter().filter(is_new).map(answer).collect(),
            unanswered: format!("If they {}, keep to the plan", params.sign),
        }
    };
    let is_possible =
        |doctrine: &&Doctrine| choices(blue).next().is_none() || choices(blue).any(|choice| allows(choice, **doctrine));
    Doctrine::ALL.iter().filter(is_possible).map(threat).collect()
}

/// Gives `doctrine` to every part of the army that might have it. If none has a choice, they all might.
pub fn adopt(army: &mut Army, doctrine: Doctrine) {
    let (is_known, value) = (choices(army).next().is_none(), Some(f32::from(doctrine as u8)));
    let might = |choice: &Option<Unknown>| is_known || choice.as_ref().is_some_and(|choice| allows(choice, doctrine));
    if might(&army.unknowns[ArmyVariable::Doctrine]) {
        ArmyVariable::Doctrine.set(army, value);
    }
    for warband in army.warbands.iter_mut().filter(|warband| might(&warband.unknowns[ArmyVariable::Doctrine])) {
        warband.set(ArmyVariable::Doctrine, value);
    }
}

/// The choices of doctrine that the army and its warbands have.
fn choices(army: &Army) -> impl Iterator<Item = &Unknown> {
    let all = army.warbands.iter().map(|warband| &warband.unknowns).chain([&army.unknowns]);
    all.filter_map(|unknowns| unknowns[ArmyVariable::Doctrine].as_ref())
}

fn allows(choice: &Unknown, doctrine: Doctrine) -> bool {
    choice.extremes().contains(&f32::from(doctrine as u8))
}
