//! Random routes with every rule in them.

use std::collections::HashMap;

use proptest::{collection::vec, option, prelude::*, sample::select};

use super::*;
use crate::{
    games::fantasy::{advice::Advice, rolls::*, rules::*, scenario::Move},
    text::Vocabulary,
};

fn any_enemy() -> impl Strategy<Value = String> {
    let twist = |words: &'static str, most: u32| {
        option::weighted(0.15, 1..=most)
            .prop_map(move |n| n.map_or(String::new(), |n| words.replace('N', &n.to_string())))
    };
    let twists = vec![
        twist(", damage N", 4),
        twist(", damage 1d6", 1),
        twist(", attacks N", 2),
        twist(", attack -N", 2),
        twist(", yields at N", 2),
        twist(", falls on N hits", 3),
        twist(", kills on N hits", 4),
        twist(", kills on N hits in a row", 3),
        twist(", drains 2 skill every N hits", 2),
        twist(", drains N luck", 2),
        twist(", each round 1 damage on N to 6", 6),
    ];
    let endings = [
        ("", 10),
        (", leaves after 2 rounds", 1),
        (", leaves after 4 rounds, may escape after 1 round", 1),
        (", escape after 1 round", 1),
        (", escape after 3 rounds", 1),
        (", may escape", 2),
        (", may escape after 2 rounds", 2),
    ];
    let ending = select(Vec::from_iter(endings.into_iter().flat_map(|(words, weight)| [words].repeat(weight))));
    (5..12, 3..8, twists, ending)
        .prop_map(|(skill, stamina, twists, ending)| format!("enemy {skill}/{stamina}{}{ending}", twists.concat()))
}

fn any_stop() -> impl Strategy<Value = &'static str> {
    const STOPS: &str = "meal|potion of strength|potion of fortune|potion of skill|provisions 1|provisions 2|\
        carries potion of fortune|carries potion of strength|carries potion of skill|lose 1 skill|lose 1d6-3 stamina|\
        lose 2 luck, 1 stamina|gain 2 luck|gain 1 skill, 1d6 stamina|test luck or lose 2 stamina|test skill or die|\
        test stamina or lose 1 stamina|then hero damage 1d6|\
        test luck or lose 1d6 luck, 1 skill|then hero attack -2|then hero damage 3|then hero picks targets";
    select(Vec::from_iter(STOPS.split('|')))
}

/// Without a strategy. Its fights have fewer than `crowd` enemies.
pub fn any_route(crowd: usize) -> impl Strategy<Value = String> {
    let ally = select(&["", "", "", "ally 8/3; ", "ally 9/3, damage 1d6; ", "ally 10/4, damage 1, named Mungo; "][..]);
    let fight = (vec(any_stop(), 0..3), ally, vec(any_enemy(), 1..crowd)).prop_map(|(stops, ally, enemies)| {
        let stops: String = stops.iter().map(|stop| format!("{stop}; ")).collect();
        let (first, rest) = enemies.split_first().unwrap();
        format!("{stops}{ally}{first}{}", rest.iter().map(|enemy| format!("; {enemy}, together")).collect::<String>())
    });
    let picks = select(&["", "", ", picks targets"][..]);
    (2..14, 0..5, 0..12, 1..4, picks, vec(fight, 1..3)).prop_map(|(stamina, lost, luck, damage, picks, fights)| {
        let (starting, fights) = (stamina + lost, fights.join("; "));
        format!("hero skill 9, stamina {stamina} of {starting}, luck {luck}, damage {damage}{picks}; {fights}")
    })
}

/// The best chance by plain value iteration over every moment, with none of the solver's numbering. `None` if too many.
fn by_brute_force(route: &Route) -> Option<f64> {
    let (stages, hero) = (&route.stages, route.heroes[0]);
    let (mut moments, mut places) = (vec![hero.start], HashMap::from([(hero.start, 0)]));
    // For each moment: what the dice may say, then what the hero may answer, then where that may lead.
    let mut trees = Vec::<Vec<(f64, Vec<Vec<(f64, usize)>>)>>::new();
    while let Some(&now) = moments.get(trees.len()).filter(|_| moments.len() < 30_000) {
        let mut end = |chance: f64, made, luck| {
            let next = stages.after(hero.starting, &now, made, luck);
            let place = places.entry(next).or_insert_with(|| (moments.push(next), moments.len() - 1).1);
            (chance, *place)
        };
        let lucky = chance_of_passing(now.hero.scores.luck);
        let mut tree = Vec::new();
        if stages.due(&now) == Pending::Choice {
            let choices = stages.choices(hero.starting, &now).into_iter();
            tree.push((1.0, choices.map(|made| vec![end(1.0, made, Luck::Untested)]).collect()));
        }
        for (made, chance) in stages.due(&now).outcomes() {
            let mut answers = vec![vec![end(1.0, made, Luck::Untested)]];
            if matches!(made, Move::Clash(clash) if stages.may_test(&now, clash)) {
                answers.push(vec![end(lucky, made, Luck::Lucky), end(1.0 - lucky, made, Luck::Unlucky)]);
            }
            tree.push((chance, answers));
        }
        trees.push(tree);
    }
    let is_through = |moment: &RouteState| stages.at(moment).is_none() && !moment.hero.is_dead();
    let mut worths: Vec<_> = moments.iter().map(|moment| f64::from(u8::from(is_through(moment)))).collect();
    let mut is_settled = trees.len() < moments.len();
    while !std::mem::replace(&mut is_settled, true) {
        for (place, tree) in trees.iter().enumerate().rev().filter(|(_, tree)| !tree.is_empty()) {
            let mean = |ends: &Vec<(f64, usize)>| ends.iter().map(|&(chance, end)| chance * worths[end]).sum::<f64>();
            let worth =
                tree.iter().map(|(chance, answers)| chance * answers.iter().map(mean).fold(0.0, f64::max)).sum();
            is_settled &= (std::mem::replace(&mut worths[place], worth) - worth).abs() < 1e-14;
        }
    }
    (trees.len() == moments.len()).then_some(worths[0])
}

proptest! {
    #![proptest_config(crate::seeded_cases(200))]

    #[test]
    fn the_dice_agree_with_the_solver(route in any_route(4), strategy in select(LuckStrategy::ALL)) {
        let odds = odds(&format!("{route}; strategy {strategy}; runs 20000"));
        prop_assume!(odds.exact.is_some());
        assert_dice_agree(&odds);
    }

    #[test]
    fn optimal_is_never_below_another_strategy_and_gets_what_it_planned(route in any_route(4)) {
        let route = read(&route).ready;
        let advice = Advice::new(&route, &|| false);
        prop_assume!(advice.is_ok());
        let best = survives(&route, LuckStrategy::Optimal);
        for &strategy in LuckStrategy::ALL {
            prop_assert!(best >= survives(&route, strategy) - 1e-10, "{strategy}");
        }
        prop_assert!((advice.unwrap().survives - best).abs() < 1e-10);
    }

    #[test]
    fn no_play_is_better_than_optimal(route in any_route(3)) {
        let route = read(&route).ready;
        let best = by_brute_force(&route);
        prop_assume!(best.is_some());
        prop_assert!((best.unwrap() - survives(&route, LuckStrategy::Optimal)).abs() < 1e-9);
    }

    #[test]
    fn more_skill_never_hurts_without_luck_or_a_rule_of_thumb(route in any_route(4), skill in 4..13) {
        // A hero who is hurt sooner may leave or eat sooner, and so fare better.
        prop_assume!(!["may escape", "provisions", "carries", "ally"].iter().any(|habit| route.contains(habit)));
        let route = read(&route);
        let with = |skill| survives(&route.with(&format!("hero skill {skill}")).unwrap().ready, LuckStrategy::Never);
        prop_assert!(with(skill + 1) >= with(skill) - 1e-12);
    }

    #[test]
    fn any_route_survives_writing_and_reading(route in any_route(4), strategy in select(LuckStrategy::ALL)) {
        let scenario = read(&format!("{route}; strategy {strategy}"));
        let written = scenario.to_string();
        prop_assert!(read(&written) == scenario && written.lines().all(|line| line.len() <= 72), "{written}");
    }
}
