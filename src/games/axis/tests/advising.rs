//! Tests advice against exhaustive search.

use super::*;
use crate::games::axis::advice::*;
use crate::games::axis::force::Force;
use crate::games::axis::force::Piece;
use crate::games::axis::force::PieceSet;
use crate::games::axis::plan::Plan;
use crate::games::axis::rules::Outcome;
use crate::games::axis::units::Side;
use crate::games::axis::units::Unit;

fn least(text: &str, side: Side, wanted: f64) -> CheapestForce {
    CheapestForce::new(&plan(text), side, wanted, &|| false).unwrap()
}

fn purchase(text: &str, side: Side, budget: u32) -> Purchase {
    Purchase::new(&plan(text), side, budget, &|| false).unwrap()
}

/// Every force with up to the given count of each piece.
fn parts(most: impl Iterator<Item = (Piece, u16)>) -> Vec<Force> {
    most.fold(vec![Force::default()], |parts, (piece, most)| {
        parts.into_iter().flat_map(|part| (0..=most).map(move |count| part + Force::of(piece, count))).collect()
    })
}

/// The side's chance with `force`, after the scenario is written and reread, as a user who follows the advice gets it.
fn chance_with(plan: &Plan, side: Side, force: Force) -> f64 {
    let distribution = solved(&Turn::from(with_advised_force(&plan.scenario, side, force)).to_string());
    plan.goal_outcomes(side).into_iter().map(|outcome| distribution.chance(outcome)).sum()
}

#[test]
fn the_least_force_is_the_cheapest_of_all_parts() {
    let landing =
        "attacker 2 cruisers, 2 destroyers, 3 transports; defender 1 destroyer; then land 3 infantry, 2 tanks";
    let cases = [
        (Side::Attacker, "attacker 5 infantry, 2 artillery, 3 tanks, 2 fighters; defender 4 infantry, 1 aaa"),
        (Side::Attacker, "attacker 9 infantry, 4 mechs, 3 artillery, 3 tanks, 2 fighters; defender 6 infantry"),
        (Side::Attacker, "attacker 3 submarines, 2 destroyers, 3 fighters; defender 1 submarine, 1 battleship"),
        (
            Side::Attacker,
            "attacker 6 infantry, 4 tanks; defender 3 infantry; attacker retreats when it pays; counter 1 tank",
        ),
        (Side::Attacker, &format!("{landing}; kamikaze 1 at cruiser; shore 1 infantry")),
        (
            Side::Defender,
            "attacker 3 infantry, 2 tanks, 1 fighter; defender 8 infantry of UK, 2 tanks, 1 aaa, 2 fighters",
        ),
        (Side::Defender, "attacker 2 tanks; wave 2 tanks; defender 8 infantry, 2 fighters"),
        (Side::Defender, "attacker 2 submarines, 1 fighter; defender 3 destroyers, 2 cruisers, 1 battleship"),
        (Side::Defender, &format!("{landing}; shore 9 infantry, 2 fighters")),
    ];
    for (side, text) in cases {
        let (plan, advice) = (plan(text), least(text, side, 0.9));
        let enough = parts(advised_force(&plan.scenario, side).iter())
            .into_iter()
            .filter(|&part| chance_with(&plan, side, part) >= 0.9);
        assert!(advice.is_complete && advice.is_enough() && advice.send.cost < advice.whole.cost, "{text}");
        assert_eq!(Some(advice.send.cost), enough.map(|part| part.cost(plan.table(side))).min(), "{text}");
    }
}

#[test]
fn a_force_that_falls_short_says_so() {
    let careless = least("attacker 1 infantry, 4 bombers; defender 3 infantry", Side::Attacker, 0.6);
    assert!(!careless.is_enough() && careless.keeping_land > Some(0.6));
    let hopeless = least("attacker 2 infantry; defender 5 tanks", Side::Attacker, 0.9);
    assert!(!hopeless.is_enough() && hopeless.send == hopeless.whole && hopeless.goal == Outcome::Captures);
    let overrun = least("attacker 5 tanks; defender 2 infantry", Side::Defender, 0.9);
    assert!(!overrun.is_enough() && overrun.send == overrun.whole && overrun.goal == Outcome::Holds);
}

#[test]
fn the_best_purchase_is_the_best_of_all() {
    let on_land = PieceSet::ALL.without(PieceSet::SHIPS).without(PieceSet::LANDED);
    let at_sea = PieceSet::ALL.without(PieceSet::LAND).without(PieceSet::DAMAGED);
    let cases = [
        (Side::Attacker, "attacker 4 infantry, 1 fighter; defender 7 infantry", on_land.without(PieceSet::GUNS), 20),
        (Side::Attacker, "rules 1941; attacker 2 tanks; defender 12 infantry", on_land.without(PieceSet::GUNS), 45),
        (Side::Defender, "attacker 2 infantry, 4 bombers; defender 2 infantry", on_land, 17),
        (Side::Attacker, "attacker 1 fighter; defender 2 submarines, 1 cruiser", at_sea, 24),
    ];
    for (side, text, offered, budget) in cases {
        let (plan, advice) = (plan(text), purchase(text, side, budget));
        let (table, has) = (plan.table(side), advised_force(&plan.scenario, side));
        let offered = offered.iter().filter(|piece| table.has(piece.unit()));
        let all = parts(offered.map(|piece| (piece, (budget / table.stats(piece.unit()).cost) as u16)));
        let affordable = all.into_iter().filter(|bought| bought.cost(table) <= budget);
        let best = affordable.map(|bought| chance_with(&plan, side, has + bought)).fold(0.0, f64::max);
        assert!(advice.is_complete && advice.buy.cost <= budget && advice.buy.chance > advice.without, "{text}");
        assert!((advice.buy.chance - best).abs() < 1e-9, "{text}: {advice:?} against {best}");
    }
}

/// In each of these, a rough solution retreats from other boards than the true one does. Its bound on the best
/// purchase's chance is then below four other purchases' chances, so screening by it would drop the best.
#[test]
fn under_the_best_retreat_no_better_purchase_is_screened_out() {
    for (battle, budget, best) in [
        ("attacker 2 infantry, 2 tanks, 1 fighter; defender 2 infantry; territory worth 1", 9, "3 infantry"),
        ("attacker 3 infantry, 3 tanks; defender 3 infantry; territory worth 3", 9, "3 infantry"),
        ("attacker 5 infantry, 3 tanks; defender 2 infantry, 1 tank", 10, "2 infantry, 1 artillery"),
    ] {
        let text = format!("{battle}; attacker retreats when it pays");
        let advice = purchase(&text, Side::Attacker, budget);
        assert_eq!(advice.buy.force.to_string(), best, "{text}");
        assert_near(advice.buy.chance, solved(&format!("{text}; attacker {best}")).chance(Outcome::Captures));
    }
}

#[test]
fn a_purchase_comes_with_what_must_carry_it() {
    let troops = purchase("attacker 1 transport; then land 2 infantry; shore 3 infantry", Side::Attacker, 14).buy.force;
    assert_eq!(troops.to_string(), "1 transport, 1 landed infantry, 1 landed artillery");
    let fleet = purchase("attacker 4 bombers; defender 1 destroyer", Side::Defender, 30).buy.force;
    assert!(fleet.count(PieceSet::PLANES) <= 2 * fleet.count(PieceSet::of(Unit::Carrier)));
    assert!(purchase("attacker 1 tank; defender 1 infantry", Side::Attacker, 2).buy.force.is_empty());
    assert!(purchase("attacker 1 tank", Side::Attacker, 30).buy.force.is_empty());
}

#[test]
fn a_large_budget_is_spent_well_and_the_advice_says_that_it_may_not_be_the_best() {
    let text = "attacker 1 infantry; defender 45 infantry";
    let advice = purchase(text, Side::Attacker, 150);
    let usual = solved(&format!("{text}; attacker 22 infantry, 21 artillery")).chance(Outcome::Captures);
    assert!(!advice.is_complete && advice.buy.cost <= 150 && advice.buy.chance >= usual - 1e-6, "{advice:?}");
}
