//! What is advised at a moment.

use super::*;
use crate::games::fantasy::advice::Advice;

fn advice(text: &str) -> (Advice, String) {
    let route = read(text).ready;
    let advice = Advice::new(&route, &|| false).unwrap();
    let said = advice.sentences(&route).join(" ");
    (advice, said)
}

#[test]
fn a_test_is_weighed_against_none() {
    let now = |text| advice(text).0.exchange.unwrap().now;
    let last_breath = now("hero 9/2/12; enemy 9/2");
    assert!(last_breath.lost.should_test() && (last_breath.lost.test_gain() - 0.5).abs() < 1e-12);
    assert!(!last_breath.won.should_test(), "a tie is no reason to test");
    assert_eq!(now("hero 9/2/1; enemy 9/2").lost.tested, None);
    assert!(Advice::new(&read("hero rolled; enemy 9/2").ready, &|| false).is_err());
}

#[test]
fn with_rolled_damage_the_advice_names_the_rolls_to_test_on() {
    let fight = "hero 9/4/12; enemy 30/2, damage 1d6, leaves after 1 round";
    let on_a_four = "roll the damage, and test your Luck on a roll of 4.";
    for (moves, said) in
        [("", on_a_four), ("; so far lost", on_a_four), ("; so far lost, rolled 4", "It gains 100.0 points")]
    {
        let (_, advised) = advice(&format!("{fight}{moves}"));
        assert!(advised.contains(said), "{moves}: {advised}");
    }
}

#[test]
fn each_choice_is_given_with_what_it_is_worth() {
    let cases = [
        (
            "hero 9/6/0; enemy 30/2, may escape; enemy 9/2",
            "Escape now. It gains 25.0 points: 75.0% if you escape, 50.0% if you stay. As you escape, you have too little",
        ),
        (
            "hero 9/2/0; enemy 9/2, may escape",
            "Do not escape. It costs 50.0 points: 0.0% if you escape, 50.0% if you stay.",
        ),
        (
            "hero 30/2/0, picks targets; enemy 0/2, named Rat; enemy 30/2, together, named Orc",
            "Attack Orc: 50.0%, against 27.8% for Rat.",
        ),
        (
            "hero skill 9, stamina 2 of 10, luck 0; provisions 3; enemy 9/2",
            "Before the fight, eat 2 meals. It gains 46.9 points: 96.9% if you do, 50.0% if not.",
        ),
        (
            "hero skill 9, stamina 2 of 4, luck 0; carries potion of strength; lose 1 stamina; enemy 9/2, damage 3",
            "Before you lose 1 stamina, do not drink a potion of strength. It costs 25.0 points",
        ),
        ("hero 9/2/7; enemy 9/2; so far lost", "You lost the round: test your Luck. It gains 29.2 points"),
        ("hero 9/2/7; enemy 9/2, may escape; so far escapes", "As you escape, test your Luck. It gains 58.3 points"),
        ("hero 9/9/9; enemy 9/4; enemy 9/4, together; so far drawn", "You can only parry this enemy."),
        ("hero 9/9/9; lose 1d6 stamina; enemy 9/4", "There is nothing to choose before the next dice."),
    ];
    for (text, start) in cases {
        assert!(advice(text).1.starts_with(start), "{text}: {}", advice(text).1);
    }
}
