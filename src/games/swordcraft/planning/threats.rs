//! The ways in which Blue could fight, and the orders that might meet each.

use super::{change::Change, enemy::might_adopt, orders::our_warbands};
use crate::{
    game::Threat,
    games::swordcraft::{
        deployment::Deployment,
        model::{Doctrine, Role, Side},
        scenario::{Command, Cue},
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
    Doctrine::ALL.iter().filter(|&&doctrine| might_adopt(blue, doctrine)).map(threat).collect()
}
