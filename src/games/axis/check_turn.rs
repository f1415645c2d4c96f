//! Checks a whole turn: each of its battles, the house rules, the spare units and the limits.

use super::{
    check::{self, may_join},
    force::Mark,
    place::available_pieces,
    scenario::{Draft, Spare, limits},
    units::Side,
};
use crate::text::{Problem, Problems, Vocabulary, grouped};

pub fn problems(draft: &Draft) -> Problems {
    let (mut problems, shared) = (Problems::default(), &draft.shared.scenario);
    for rule in shared.house.0.iter().filter(|rule| !shared.rules.table().has(rule.like)) {
        let message = format!(
            "\"rules {}\" has no {}; add a unit that is like another, or choose \"rules 1940\"",
            shared.rules,
            rule.like.name()
        );
        problems.error(draft.shared.unit_lines[rule.unit], message);
    }
    let mut units = 0;
    for battle in &draft.battles {
        units += Side::BOTH.map(|side| battle.scenario.everything(side).size()).iter().sum::<u32>();
        if units > limits::UNITS_IN_A_TURN {
            let limit = grouped(limits::UNITS_IN_A_TURN.into());
            problems.error(
                battle.first_line,
                format!("the limit is {limit} units in all; give the rest of the battles a scenario of their own"),
            );
            break;
        }
        let found = check::problems(battle);
        for (all, found) in [(&mut problems.errors, found.errors), (&mut problems.warnings, found.warnings)] {
            for problem in found {
                // A line shows which battle is meant, and a fault in what they share is said once.
                let problem = match problem.line {
                    None if draft.battles.len() > 1 => {
                        Problem::new(None, format!("in {}, {}", battle.scenario.title(), problem.message))
                    }
                    _ => problem,
                };
                all.extend((!all.contains(&problem)).then_some(problem));
            }
        }
    }
    if problems.errors.is_empty() {
        draft
            .spares
            .iter()
            .for_each(|(spare, line)| problems.errors.extend(misfit(draft, spare).map(|why| Problem::new(*line, why))));
    }
    problems
}

/// Why `spare` cannot go where it says, if it cannot.
fn misfit(draft: &Draft, spare: &Spare) -> Option<String> {
    let shared = &draft.shared.scenario;
    let units = format!(
        "{}{}",
        if spare.piece.mark() == Mark::Damaged { "damaged " } else { "" },
        shared.house.plural(spare.piece.unit())
    );
    let mut reached = draft.battles.iter().map(|battle| &battle.scenario).filter(|battle| spare.reaches(battle));
    if !available_pieces(&shared.house_table()).contains(spare.piece) {
        Some(format!("\"rules {}\" has no {units}; remove them, or choose \"rules 1940\"", shared.rules))
    } else if spare.reach.is_empty() {
        let fits = reached.any(|battle| may_join(battle, spare.side, spare.piece));
        (!fits).then(|| format!("the {}'s {units} have no place in any battle; remove them", spare.side))
    } else {
        let battle = reached.find(|battle| !may_join(battle, spare.side, spare.piece))?.title();
        Some(format!("the {}'s {units} have no place in {battle}; take it out of their reach", spare.side))
    }
}
