//! One sentence on who wins, as soon as there is anything to say. The page shows it while the rest of it arrives.

use crate::{
    batch::{Batch, Stop, Tally},
    catalog::Checked,
    game::{Game, TallyOf},
    text::counted,
};

const FIRST_RUNS: u32 = 4;

/// Tells the exact answer once. With none, it tells what the dice have said each time that their runs have doubled,
/// until it has had `enough`.
pub fn first_answer<G: Game>(scenario: &Checked<G>, tell: &mut dyn FnMut(String), enough: Stop) {
    let (game, mut tally) = (&scenario.ready, TallyOf::<G>::default());
    let solved = game.solve(&|| false);
    if solved.exactly().is_some() {
        return tell(game.odds(&solved, &tally).verdict);
    }
    let (sampler, whole) = (game.sampler(&solved), scenario.batch(None));
    while game.refusal().is_none() && tally.runs() < whole.runs.into() {
        let after = tally.runs() as u32;
        let part = Batch { after, runs: (2 * after).max(FIRST_RUNS).min(whole.runs), ..whole };
        tally.merge(part.fight_here(&sampler, &|| false));
        let Some(sampled) = game.odds(&solved, &tally).sampled else { return };
        let (goal, chance) = sampled.outcomes[game.goal()];
        let subject = G::PROFILE.subjects.get(game.goal()).map_or(format!("The chance of \"{goal}\""), |&it| it.into());
        let ([p, low, high], runs) =
            ([chance.p, chance.low, chance.high].map(|share| 100.0 * share), counted(tally.runs(), G::PROFILE.noun));
        tell(format!("{subject} is {p:.0}% ({low:.0} to {high:.0}), after {runs}."));
        if enough() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::first_answer;
    use crate::catalog::{Scenario, with_game};

    fn told(text: &str) -> Vec<String> {
        let (scenario, mut told) = (text.parse::<Scenario>().unwrap(), Vec::new());
        with_game!(scenario, checked => first_answer(checked, &mut |words| told.push(words), &|| false));
        told
    }

    #[test]
    fn what_can_be_solved_is_told_once() {
        let expected = "The attacker wins 25.0%, the defender 62.5%, and 12.5% are draws.";
        assert_eq!(told("attacker 1 infantry; defender 1 infantry"), [expected]);
    }

    #[test]
    fn a_melee_is_told_with_its_interval_and_ends_at_its_odds() {
        let text = "gold squad 4 sword; blue squad 4 spear; runs 20";
        let (told, odds) = (told(text), text.parse::<Scenario>().unwrap().odds());
        let gold = odds.sampled.unwrap().chance("gold").unwrap();
        let [p, low, high] = [gold.p, gold.low, gold.high].map(|share| 100.0 * share);
        assert!(told.len() == 4 && told[0].ends_with("after 4 battles."), "{told:?}");
        assert_eq!(told[3], format!("Gold's chance of winning is {p:.0}% ({low:.0} to {high:.0}), after 20 battles."));
    }
}
