//! The exact solver against reference values and against the dice, and each twist against a sum done by hand.

use proptest::{collection::vec, option, prelude::*, sample::select};

use super::{advice::Advice, chart::Duels, exact, route::Route, scenario::LuckStrategy};
use crate::{Odds, Scenario, batch::Batch, catalog::Checked, game::Game, text::Vocabulary};

fn read(text: &str) -> Checked<Route> {
    text.parse().unwrap_or_else(|problems| panic!("{problems}\nin\n{text}"))
}

fn odds(text: &str) -> Odds {
    text.parse::<Scenario>().unwrap_or_else(|problems| panic!("{problems}\nin\n{text}")).odds()
}

fn survives(route: &Route, strategy: LuckStrategy) -> f64 {
    exact::solve(route, strategy, &|| false).unwrap().survives
}

/// Within 4.5 standard errors, and a few fights' worth for chances near 0 or 1.
#[track_caller]
fn assert_dice_agree(odds: &Odds) {
    let (exact, sampled) = (odds.exact.as_ref().unwrap(), odds.sampled.as_ref().unwrap());
    let (p, runs) = (exact.chance("hero").unwrap(), sampled.runs as f64);
    let error = (sampled.chance("hero").unwrap().p - p).abs();
    assert!(error <= 4.5 * (p * (1.0 - p) / runs).sqrt() + 3.0 / runs, "{exact:?}\n{sampled:?}");
    // No figure here varies by more than the larger of its mean and 6.
    let counts = [("rounds", runs), ("stamina_left", p * runs), ("luck_left", p * runs)];
    for (name, count) in counts.into_iter().filter(|&(_, count)| count > 100.0) {
        let mean = exact.mean(name).unwrap();
        let error = (sampled.mean(name).unwrap() - mean).abs();
        assert!(error <= 4.5 * mean.max(6.0) / count.sqrt(), "{name}: {exact:?}\n{sampled:?}");
    }
}

#[test]
fn every_reference_case_is_met_exactly_and_by_the_dice() {
    let cases: Vec<(String, f64)> = ron::from_str(include_str!("reference.ron")).unwrap();
    assert_eq!(cases.len(), 24);
    for (text, expected) in cases {
        let odds = odds(&format!("{text}; runs 50000"));
        let found = odds.exact.as_ref().unwrap().chance("hero").unwrap();
        assert!((found - expected).abs() < 1e-9, "{text}: {found}, not {expected}");
        assert_dice_agree(&odds);
    }
}

#[test]
fn each_twist_does_what_it_says() {
    // At equal Skill a round is won, drawn and lost with these chances.
    let (won, drawn) = (575.0 / 1296.0, 146.0 / 1296.0);
    let cases = [
        ("hero 9/2/0; enemy 9/4", 0.25),
        ("hero 9/2/0, damage 4; enemy 9/4", 0.5),
        ("hero 9/4/0; enemy 9/2, damage 4", 0.5),
        ("hero 7/2/0, attack +2; enemy 10/2, attack -1", 0.5),
        ("hero 9/2/0; enemy 9/20, yields at 18", 0.5),
        ("hero 9/2/0; enemy 9/20, falls on 2 hits", 0.25),
        ("hero 9/20/12; enemy 9/2, kills on 2 hits; strategy optimal", 0.75),
        ("hero 9/20/0; enemy 9/4, kills on 2 hits in a row", 0.75 * 0.75),
        ("hero 9/2/0; enemy 9/20, leaves after 2 rounds", (won + drawn) * (won + drawn)),
        ("hero 9/4/0; enemy 9/20, escape after 1 round", won + drawn),
        ("hero 9/2/12; enemy 9/20, escape after 1 round; strategy optimal", won + drawn),
        ("hero 9/2/0; enemy 9/2; enemy 9/2", 0.25),
        ("hero 30/2/0; enemy 0/2; enemy 30/2, together", (won + drawn) * 0.5),
        ("hero skill 9, stamina 2 of 4, luck 0; meal; enemy 9/2", 0.75),
        ("hero skill 9, stamina 2 of 8, luck 0; potion of strength; enemy 9/2", 1.0 - 0.0625),
        ("hero skill 9, stamina 2, luck 0 of 11; potion of fortune; enemy 9/2; strategy optimal", 0.75),
        ("hero 9/1/0; enemy 9/6, damage 0", 1.0),
    ];
    for (text, expected) in cases {
        let odds = odds(text);
        assert!((odds.exact.as_ref().unwrap().chance("hero").unwrap() - expected).abs() < 1e-12, "{text}: {odds:?}");
        assert_dice_agree(&odds);
    }
}

#[test]
fn a_rolled_hero_is_the_average_of_every_hero() {
    let (rolled, mut average) = (read("hero rolled; enemy 9/8; meal; enemy 8/8"), 0.0);
    for roll in 0..1296 {
        let [skill, first, second, luck] = [roll % 6, roll / 6 % 6, roll / 36 % 6, roll / 216].map(|die| die + 1);
        let one = rolled.with(&format!("hero {}/{}/{}", skill + 6, first + second + 12, luck + 6)).unwrap();
        average += survives(&one.ready, LuckStrategy::Cornered) / 1296.0;
    }
    let solution = exact::solve(&rolled.ready, LuckStrategy::Cornered, &|| false).unwrap();
    assert!((solution.survives - average).abs() < 1e-12);
    assert!((solution.by_skill.values().sum::<f64>() / 6.0 - average).abs() < 1e-12);
    assert_dice_agree(&odds("hero rolled; enemy 10/10; strategy optimal; runs 50000"));
}

#[test]
fn advice_weighs_a_test_against_none() {
    let advice = |text| Advice::new(&read(text).ready, &|| false).unwrap().at_present();
    let last_breath = advice("hero 9/2/12; enemy 9/2");
    assert!(last_breath.lost.should_test() && (last_breath.lost.worth() - 0.5).abs() < 1e-12);
    assert!(!last_breath.won.should_test(), "a tie is no reason to test");
    assert_eq!(advice("hero 9/2/1; enemy 9/2").lost.tested, None);
    assert!(Advice::new(&read("hero rolled; enemy 9/2").ready, &|| false).is_err());
}

#[test]
fn the_chart_is_even_on_its_diagonal_and_its_dice_agree() {
    let duels = Duels { hero_stamina: 12, enemy_stamina: 12, most_skill: 12 };
    let (exact, sampled) =
        (duels.exact(&|| false), duels.sampled(Batch { after: 0, seed: 1, runs: 2000, threads: None }, &|| false).0);
    assert!((0..12).all(|skill| (exact[skill][skill] - 0.5).abs() < 1e-12) && exact[8][7] > 0.7);
    assert!(exact.concat().iter().zip(sampled.concat()).all(|(exact, sampled)| (exact - sampled).abs() < 0.05));
}

#[test]
fn what_cannot_be_solved_is_sampled_and_says_so() {
    let huge = odds("hero 9/999/99; enemy 9/999; strategy optimal; runs 50");
    assert!(huge.exact.is_none() && huge.sampled.is_some());
    let caveat = huge.caveat.unwrap();
    assert!(caveat.contains("too large") && caveat.contains("in place of \"optimal\""));
    assert!(odds("hero 9/20/9; enemy 9/6, damage 0, kills on 2 hits in a row").caveat.is_some());
}

#[test]
fn a_fight_with_more_positions_than_are_remembered_still_agrees() {
    assert_dice_agree(&odds("hero 9/900/0, damage 1; enemy 9/900, damage 1; runs 3000"));
}

#[test]
fn a_watched_fight_is_the_batchs_own() {
    let route = "enemy 8/7; enemy 8/6, together; meal; enemy 10/8, escape after 5 rounds";
    let scenario = read(&format!("hero 9/18/9; {route}; strategy optimal; runs 9000"));
    let (expedition, batch) =
        (scenario.ready.sampler(&scenario.solved_for_dice(&|| false)), scenario.batch(3.try_into().ok()));
    let tally = batch.fight(&expedition, &Default::default());
    let journals: Vec<_> = (1..=9000).map(|run| expedition.journal(scenario.run(run), 1000)).collect();
    let wins = journals.iter().filter(|journal| journal.outcome(&scenario.ready) == Some("hero")).count();
    let rounds = journals.iter().map(|journal| u64::from(journal.exchanges.last().unwrap().round)).sum();
    assert_eq!((wins as u64, rounds), (tally.wins, tally.rounds.total));
}

#[test]
fn mistakes_name_their_line_and_the_cure() {
    let mistakes = [
        ("hero 100/20/9", "0 to 99"),
        ("hero skill 9, stamina 0, luck 9", "1 to 999"),
        ("hero skill 9, stamina 21 of 20, luck 9", "starting Stamina"),
        ("hero skill 9", "all three"),
        ("enemy skill 7", "both scores"),
        ("enemy 7/6, togther", "\"together\""),
        ("enemy 7/6, yields at 6", "lower"),
        ("meal; enemy 7/6, together", "just before"),
        ("enmey 7/6", "\"enemy\""),
        ("strategy optmal", "\"optimal\""),
        ("enemy 40/6, damage 0", "never end"),
        ("game swordcraft; game fighting-fantasy", "game"),
    ];
    for (mistake, cure) in mistakes {
        let errors = format!("enemy 5/5\n{mistake}").parse::<Checked<Route>>().expect_err(mistake).errors;
        assert!(errors[0].line == Some(2) && errors[0].message.contains(cure), "{mistake}: {errors:?}");
    }
    assert!("enemy 1/1\n".repeat(101).parse::<Scenario>().unwrap_err().errors[0].message.contains("100 enemies"));
}

#[test]
fn other_spellings_read_the_same() {
    let clean = "format 1\ngame fighting-fantasy\nhero skill 10, stamina 20, luck 9, attack -2\nenemy skill 3, stamina 4\nstrategy when it pays\n";
    let typed = [
        "HERO 10/20/9, attack \u{2013}2\nenemy 3/4\nstrategy: Only when it pays",
        "> game ff\n> hero: SKILL 10 STAMINA 20 LUCK 9 attack - 2\n> Enemy Skill=3, Stamina=4.\n> strategy when_it_pays",
    ];
    for text in typed {
        assert_eq!(text.parse::<Scenario>().unwrap().to_string(), clean);
    }
}

fn any_enemy() -> impl Strategy<Value = String> {
    let twist = |words: &'static str, most: u32| {
        option::weighted(0.2, 1..=most)
            .prop_map(move |n| n.map_or(String::new(), |n| words.replace('N', &n.to_string())))
    };
    let twists = vec![
        twist(", damage N", 4),
        twist(", attack -N", 2),
        twist(", yields at N", 2),
        twist(", falls on N hits", 3),
        twist(", kills on N hits", 4),
        twist(", kills on N hits in a row", 3),
        twist(", leaves after N rounds", 4),
        twist(", escape after N rounds", 4),
    ];
    (5..12, 3..9, twists).prop_map(|(skill, stamina, twists)| format!("enemy {skill}/{stamina}{}", twists.concat()))
}

/// Without the hero's Skill or a strategy.
fn any_route() -> impl Strategy<Value = String> {
    let provision = select(&["", "", "meal; ", "potion of strength; ", "potion of fortune; "][..]);
    let fight = (provision, vec(any_enemy(), 1..4)).prop_map(|(provision, enemies)| {
        let (first, rest) = enemies.split_first().unwrap();
        format!("{provision}{first}{}", rest.iter().map(|enemy| format!("; {enemy}, together")).collect::<String>())
    });
    (2..14, 0..5, 0..12, 1..4, vec(fight, 1..3)).prop_map(|(stamina, lost, luck, damage, fights)| {
        let (starting, fights) = (stamina + lost, fights.join("; "));
        format!("hero skill 9, stamina {stamina} of {starting}, luck {luck}, damage {damage}; {fights}")
    })
}

proptest! {
    #![proptest_config(crate::seeded_cases(200))]

    #[test]
    fn the_dice_agree_with_the_solver(route in any_route(), strategy in select(LuckStrategy::ALL)) {
        let odds = odds(&format!("{route}; strategy {strategy}; runs 20000"));
        prop_assume!(odds.exact.is_some());
        assert_dice_agree(&odds);
    }

    #[test]
    fn optimal_is_never_below_another_strategy_and_gets_what_it_planned(route in any_route()) {
        let route = read(&route).ready;
        prop_assume!(exact::size(&route, LuckStrategy::Optimal).is_ok());
        let best = survives(&route, LuckStrategy::Optimal);
        for &strategy in LuckStrategy::ALL {
            prop_assert!(best >= survives(&route, strategy) - 1e-10, "{strategy}");
        }
        let (hero, mut planned) = (&route.heroes[0].0, 0.0);
        let start = route.start(hero);
        exact::optimise(&route, hero, &|| false, |table| planned = table.worth(super::Next::Goes(start))).unwrap();
        prop_assert!((planned - best).abs() < 1e-10);
    }

    #[test]
    fn more_skill_never_hurts_without_luck(route in any_route(), skill in 4..13) {
        let route = read(&route);
        let with = |skill| survives(&route.with(&format!("hero skill {skill}")).unwrap().ready, LuckStrategy::Never);
        prop_assert!(with(skill + 1) >= with(skill) - 1e-12);
    }

    #[test]
    fn any_route_survives_writing_and_reading(route in any_route(), strategy in select(LuckStrategy::ALL)) {
        let scenario = read(&format!("{route}; strategy {strategy}"));
        let written = scenario.to_string();
        prop_assert!(read(&written) == scenario && written.lines().all(|line| line.len() <= 72), "{written}");
    }
}

#[test]
fn a_long_route_gets_fewer_runs_and_one_that_cannot_be_rolled_is_refused() {
    let horde =
        |hero: &str, enemy: &str| format!("hero {hero}; enemy 1/999\n{}", format!("enemy {enemy}\n").repeat(99));
    let long = odds(&horde("99/999/12", "1/999"));
    assert_eq!(long.sampled.unwrap().runs, 120);
    assert!(long.caveat.unwrap().contains("about 50,000 exchanges, so the dice stop at 120 runs"));
    assert_eq!(odds(&(horde("99/999/12", "1/999") + "runs 130")).sampled.unwrap().runs, 130);

    let endless = "skill 3, stamina 4, damage 0, kills on 9 hits in a row";
    for text in [
        horde("99/999/12", "1/999, together"),
        format!("hero skill 12, stamina 20, luck 0, damage 0; enemy {endless}; runs 1"),
        format!("hero 12/20/12, damage 0; enemy {endless}; strategy every chance"),
    ] {
        assert!(read(&text).ready.refusal().unwrap().contains("too long to roll"), "{text}");
        assert!(odds(&text).sampled.is_none());
    }
    let solvable = odds("hero 2/20/9; enemy skill 11, stamina 999, damage 0");
    assert!(solvable.exact.unwrap().chance("hero").unwrap() > 0.999 && solvable.sampled.is_none());
}
