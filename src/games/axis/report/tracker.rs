//! The tracker's report: the odds from the current position, and whether to retreat.

use super::shares;
use crate::{
    games::axis::{
        plan::Plan,
        rules::Outcome,
        scenario::Retreat,
        tracker::{Outlook, Position},
        units::Side,
    },
    report::{Block, Report, ReportColor, headline, hint, plain, strong},
    text::{Vocabulary, percent, signed},
};

/// The heading that names the current battle and round.
pub fn title(plan: &Plan, position: &Position) -> String {
    let round = if position.is_over() { "The end".into() } else { format!("Round {}", position.rounds + 1) };
    plan.title_of(position.fight.wave).map_or(round.clone(), |battle| format!("{battle}: {}", round.to_lowercase()))
}

/// `outlook` is `None` until it has been worked out.
pub fn report(plan: &Plan, position: &Position, outlook: Option<&Outlook>) -> Report<'static> {
    if position.is_over() {
        let is_at_sea = plan.waves[position.fight.wave].is_naval;
        let result = plan.result(position.fight, &position.board);
        let said = if is_at_sea && result == Outcome::Clears {
            "The attacker clears the sea zone."
        } else {
            result.sentence()
        };
        // The tracker's buttons count only fighting units, so withdrawn units would otherwise look lost.
        let (mut report, left) = (Report::from_iter([headline(said, 18.0)]), position.board[Side::Attacker].withdrawn);
        if !left.is_empty() {
            report.add(format!("The attacker has left the battle with {}.", plan.house().list(left)));
        }
        return report;
    }
    let wins = |winner: Option<Side>| {
        let chances = outlook?.chances.into_iter().filter(|(outcome, _)| outcome.winner() == winner);
        Some(chances.map(|(_, chance)| chance).sum())
    };
    let mut report = Report::from_iter([shares(wins)]);
    if plan.scenario.retreat != Retreat::default() {
        report.add(strong("These chances are for a fight to the end, without the orders to retreat."));
    }
    let Some(&Outlook { chances, staying, leaving, is_exact }) = outlook else {
        return report.then(Report::from_iter([Block::Waiting]));
    };
    let (pays_to_leave, staying) = (leaving > Some(staying + 1e-9), signed(staying));
    let verdict = match leaving.map(signed) {
        Some(leaving) if pays_to_leave => {
            format!("Leave: staying is worth {staying} IPCs, and leaving {leaving}.")
        }
        Some(leaving) => format!("Press on: staying is worth {staying} IPCs, and leaving {leaving}."),
        None if position.is_under_way(plan) => {
            format!("Landed units cannot leave. Fighting on is worth {staying} IPCs.")
        }
        None => format!("The first round is always fought. The attack is worth {staying} IPCs."),
    };
    let possible = Outcome::ALL.iter().filter(|&&outcome| chances[outcome] > 0.0);
    let outcomes: Vec<_> =
        possible.map(|&outcome| format!("{} {}", outcome.label().to_lowercase(), percent(chances[outcome]))).collect();
    report.add(headline(verdict, 18.0));
    report.add(format!("Fought to the end from here: {}.", outcomes.join(", ")));
    report.add(hint(
        "Worth is the defender's loss less the attacker's from here on, with the territory's if it is captured. \
         Staying is for one round, and then for as long as it pays.",
    ));
    let sampled = "These figures are sampled: this battle is too large to solve in a few seconds.";
    report.blocks.extend((!is_exact).then(|| plain(sampled).ink(ReportColor::Warning)));
    report
}
