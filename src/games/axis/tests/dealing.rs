//! Tests the dealing of spare units against trying every deal as text.

use serde_json::Value;

use super::*;
use crate::analysis::{Request, advise};

fn advice(text: &str, defends: bool, by_swing: bool) -> Result<Value, String> {
    let request = Request { defends, by_swing: Some(by_swing), ..Request::default() };
    advise(&read(text).erased(), request, |report| report.fields.into()).map_err(|why| why.to_string())
}

/// The best `measure` of any deal. Each of `spares` is a statement for one unit, and the battles that it reaches.
fn best_of_all(battles: &[&str], spares: &[(&str, &[usize])], measure: impl Fn(&[String]) -> f64) -> f64 {
    let mut deals = vec![Vec::from_iter(battles.iter().map(|&battle| battle.to_owned()))];
    for &(spare, reach) in spares {
        for deal in deals.clone() {
            for &battle in reach {
                deals.push(deal.clone());
                deals.last_mut().unwrap()[battle] += &format!("; {spare}");
            }
        }
    }
    deals.iter().map(|deal| measure(deal)).fold(f64::MIN, f64::max)
}

fn chance(battle: &str, side: Side) -> f64 {
    plan(battle).goal_outcomes(side).into_iter().map(|outcome| solved(battle).chance(outcome)).sum()
}

const BATTLES: [&str; 3] = [
    "attacker 3 infantry, 1 tank; defender 3 infantry; territory worth 2",
    "attacker 1 infantry; defender 3 infantry, 1 aaa, 1 tank; territory worth 1",
    "attacker 2 submarines; defender 1 cruiser, 1 carrier",
];
const SPARES: [(&str, &[usize]); 4] = [
    ("attacker 1 fighter", &[0, 1, 2]),
    ("attacker 1 fighter", &[0, 1, 2]),
    ("attacker 1 bomber", &[1, 2]),
    ("attacker 1 tank", &[0, 1]),
];

fn turn(spares: &str) -> String {
    format!("battle A; {}; battle B; {}; battle C; {}; {spares}", BATTLES[0], BATTLES[1], BATTLES[2])
}

#[test]
fn the_attackers_deal_is_the_best_of_all_and_its_text_has_those_odds() {
    let dealt = advice(&turn("spare 2 fighters, 1 tank; spare 1 bomber, reaches B and C"), false, false).unwrap();
    let best =
        best_of_all(&BATTLES, &SPARES, |deal| deal.iter().map(|battle| chance(battle, Side::Attacker)).product());
    assert_near(dealt["after"].as_f64().unwrap(), best);
    assert_near(odds(dealt["text"].as_str().unwrap()).exact.unwrap().chance("all_won").unwrap(), best);
    assert_eq!(dealt["complete"], true);
}

#[test]
fn by_the_swing_a_bad_attack_is_called_off() {
    let dealt = advice(&turn("spare 2 fighters, 1 tank; spare 1 bomber, reaches B, C"), false, true).unwrap();
    let worth = |battle: &String| {
        let (odds, prize) = (solved(battle), f64::from(plan(battle).scenario.territory_worth));
        (odds.mean("swing") + prize * odds.chance(rules::Outcome::Captures)).max(0.0)
    };
    assert_near(dealt["after"].as_f64().unwrap(), best_of_all(&BATTLES, &SPARES, |deal| deal.iter().map(worth).sum()));
    assert_eq!(dealt["battles"][1]["called_off"], true);
    assert_eq!(
        Vec::from_iter(read(dealt["text"].as_str().unwrap()).written().battles.iter().map(|battle| battle.title())),
        ["A", "C"]
    );
    let hopeless = advice("attacker 1 infantry; defender 5 tanks; spare 1 bomber", false, true).unwrap();
    assert_same(hopeless["text"].as_str().unwrap(), "defender 5 tanks; spare 1 bomber");
}

#[test]
fn the_defenders_deal_makes_the_weakest_strongest_and_then_helps_the_rest() {
    let spares: [(&str, &[usize]); 3] =
        [("defender 1 fighter", &[0, 1, 2]), ("defender 1 fighter", &[0, 1, 2]), ("defender 1 infantry", &[0, 1])];
    let dealt = advice(&turn("defender spare 2 fighters, 1 infantry"), true, false).unwrap();
    let weakest = |deal: &[String]| deal.iter().map(|battle| chance(battle, Side::Defender)).fold(1.0, f64::min);
    assert_near(dealt["after"].as_f64().unwrap(), best_of_all(&BATTLES, &spares, weakest));
    let out_of_reach = advice(&turn("defender spare 1 fighter, reaches C"), true, false).unwrap();
    assert_eq!(
        (&out_of_reach["after"], &out_of_reach["battles"][2]["send"]["fighter"]),
        (&out_of_reach["before"], &1.into())
    );
    let no_deck = advice("attacker 2 cruisers; defender 1 cruiser; defender spare 1 fighter", true, false).unwrap();
    assert_eq!(no_deck["kept"]["fighter"], 1);
}

#[test]
fn planes_for_a_landing_are_shared_between_the_sea_and_the_shore() {
    let landing =
        "attacker 1 transport, 1 destroyer; defender 1 cruiser; then land 1 infantry, 1 tank; shore 3 infantry";
    let best = (0..=3).map(|sea| {
        chance(&format!("{landing}; attacker {sea} fighters; then land {} fighters", 3 - sea), Side::Attacker)
    });
    let dealt = advice(&format!("{landing}; spare 3 fighters"), false, false).unwrap();
    assert_near(dealt["after"].as_f64().unwrap(), best.fold(0.0, f64::max));
    assert!(matches!(dealt["battles"][0]["ashore"]["fighter"].as_u64(), Some(1 | 2)));
}

#[test]
fn with_too_many_deals_to_try_the_advice_is_good_and_says_so() {
    let even = "attacker 1 infantry; defender 6 infantry";
    let spares = "spare 4 infantry, 4 mechs, 4 artillery, 4 tanks, 4 fighters, 2 bombers";
    let dealt = advice(&format!("battle A; {even}; battle B; {even}; {spares}"), false, false).unwrap();
    let half = chance(
        &format!("{even}; attacker 2 infantry, 2 mechs, 2 artillery, 2 tanks, 2 fighters, 1 bomber"),
        Side::Attacker,
    );
    assert!(dealt["complete"] == false && dealt["after"].as_f64() >= Some(half * half - 1e-3), "{dealt}");
}

#[test]
fn a_question_that_a_turn_cannot_answer_is_refused_with_the_cure() {
    assert!(advice(&turn(""), false, false).unwrap_err().contains("\"spare 2 fighters\""));
    assert!(advice(&turn("spare 1 tank"), true, false).unwrap_err().contains("\"defender spare 2 fighters\""));
    let buying =
        advise(&read(&turn("spare 1 tank")).erased(), Request { budget: Some(9), ..Request::default() }, |_| ());
    assert!(buying.unwrap_err().to_string().contains("for one battle"));
}
