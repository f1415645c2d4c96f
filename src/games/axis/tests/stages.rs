//! The rest of the attack: each rule against a sum done by hand.

use crate::games::axis::allies::Owner;
use crate::games::axis::ending::DAMAGE;
use crate::games::axis::ending::TAKES_AND_KEEPS;
use crate::games::axis::rules::Outcome;
use crate::games::axis::units::Side;
use serde_json::Value;

use super::*;

const ONE_SURE_ROUND: &str = "dice low luck; attacker retreats after 1 round";

#[track_caller]
fn assert_all(cases: &[(&str, &str, f64)]) {
    for &(text, name, expected) in cases {
        assert_figure(text, name, expected);
        assert_dice_agree(text);
    }
}

#[test]
fn every_further_reference_case_is_met_exactly_and_by_the_dice() {
    let reference: Value = serde_json::from_str(include_str!("../../../../tests/cases/axis-allies-more.json")).unwrap();
    let cases = reference["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 21);
    for case in cases {
        let text = case["scenario"].as_str().unwrap();
        for (name, expected) in ["outcomes", "means"].iter().flat_map(|kind| case[kind].as_object().unwrap()) {
            assert_figure(text, name, expected.as_f64().unwrap());
        }
        assert_dice_agree(&format!("{text}runs 40000"));
    }
}

#[test]
fn each_technology_does_what_it_says() {
    let against_nine = |attackers, technology| {
        format!("attacker {attackers}; attacker has {technology}; defender 9 infantry; {ONE_SURE_ROUND}")
    };
    assert_all(&[
        (&against_nine("6 bombers", "heavy bombers"), "defender_ipc_loss", 5.0 * 3.0),
        // Two of the three infantry are lifted: 2 + 2 + 1, and 2 for the gun.
        (&against_nine("3 infantry, 1 artillery", "advanced artillery"), "defender_ipc_loss", 7.0 / 6.0 * 3.0),
        (
            &against_nine("1 infantry, 1 mech, 1 artillery, 1 tank", "improved mech"),
            "defender_ipc_loss",
            9.0 / 6.0 * 3.0,
        ),
        (&against_nine("2 infantry, 1 tank", "improved mech"), "defender_ipc_loss", 5.0 / 6.0 * 3.0),
        (&against_nine("3 fighters", "jet fighters"), "defender_ipc_loss", 2.0 * 3.0),
        // In defence a heavy bomber still rolls one die, at 1.
        ("attacker 1 infantry; defender 1 bomber; defender has heavy bombers", "holds", 5.0 / 11.0),
        ("attacker 1 submarine; defender 1 cruiser; attacker has super submarines", "clears", 0.5 / 0.75),
        ("attacker 1 fighter; defender 1 aaa; defender has radar", "holds", 1.0 / 3.0),
        ("attacker 1 fighter; defender 1 aaa; attacker has radar", "holds", 1.0 / 6.0),
        ("attacker 1 submarine; defender 1 transport; defender has improved shipyards", "defender_ipc_loss", 6.0),
        // A cruiser now costs less than a fighter, and so is lost first.
        (
            &format!(
                "attacker 1 cruiser, 1 fighter; defender 3 destroyers; attacker has improved shipyards; {ONE_SURE_ROUND}"
            ),
            "attacker_ipc_loss",
            9.0,
        ),
    ]);
}

#[test]
fn an_order_with_counts_takes_so_many_and_moves_on() {
    let with_loss_orders = |hits: u8, order| {
        format!(
            "attacker 3 infantry, 2 tanks, 1 fighter; defender {} infantry; attacker loses {order}; {ONE_SURE_ROUND}",
            3 * hits
        )
    };
    assert_all(&[
        (&with_loss_orders(2, "1 infantry, 1 tank, infantry"), "attacker_ipc_loss", 3.0 + 6.0),
        (&with_loss_orders(4, "1 infantry, 1 tank, infantry"), "attacker_ipc_loss", 9.0 + 6.0),
        (&with_loss_orders(3, "1 fighter, 9 tanks"), "attacker_ipc_loss", 10.0 + 12.0),
        (&with_loss_orders(5, "2 infantry, tanks, fighters"), "attacker_ipc_loss", 6.0 + 12.0 + 10.0),
        (
            &format!("{}; attacker keeps 1 land", with_loss_orders(5, "1 tank, infantry, tanks")),
            "attacker_ipc_loss",
            6.0 + 9.0 + 10.0,
        ),
        // Both battleships take a first hit, and then one sinks before the destroyer.
        (
            &format!(
                "attacker 2 battleships, 1 destroyer; defender 8 cruisers; attacker loses 1 battleship, destroyers; {ONE_SURE_ROUND}"
            ),
            "attacker_ipc_loss",
            20.0 + 8.0,
        ),
    ]);
}

#[test]
fn the_smartest_order_is_found_and_shown() {
    let text = "attacker 1 infantry, 2 bombers; defender 2 infantry; attacker loses smartest first";
    let found = solved(text).loses.unwrap()[Side::Attacker].clauses(&Default::default()).join(", ");
    assert_eq!(found, "bombers, infantry");
    assert_eq!(
        solved(text).chance(Outcome::Captures),
        solved(&text.replace("smartest first", &found)).chance(Outcome::Captures)
    );
    // A damaged carrier does not attack, so it is the one to lose; a bomber barely defends.
    let at_sea = solved("attacker 1 destroyer, 1 damaged carrier; defender 2 destroyers; attacker loses smartest");
    assert_eq!(at_sea.loses.unwrap()[Side::Attacker].clauses(&Default::default()).join(", "), "carriers, destroyers");
    let at_home = solved("attacker 3 tanks; defender 2 infantry, 1 bomber; defender loses smartest");
    assert_eq!(at_home.loses.unwrap()[Side::Defender].clauses(&Default::default()).join(", "), "bombers, infantry");
}

#[test]
fn allies_fight_as_one_and_each_is_told_its_loss() {
    let text = format!(
        "attacker 6 tanks; defender 1 infantry, 1 infantry of Russia, 2 infantry of UK, 1 tank of Russia; {ONE_SURE_ROUND}"
    );
    let losses = |text: &str| -> Vec<_> {
        solved(text)
            .losses_by_nation(&plan(text))
            .iter()
            .map(|loss| (loss.nation, (1e6 * loss.ipcs).round() / 1e6))
            .collect()
    };
    assert_eq!(losses(&text), [(Some(Owner::Russia), 3.0), (Some(Owner::Britain), 3.0), (None, 3.0)]);
    assert_eq!(
        losses(&format!("{text}; wave 4 tanks")),
        [(Some(Owner::Russia), 9.0), (Some(Owner::Britain), 6.0), (None, 3.0)]
    );
    assert_eq!(odds(&text).exact, odds(&text.replace(" of Russia", "").replace(" of UK", "")).exact);
    let ashore = "attacker 1 transport; then land 1 tank; shore 1 infantry of Italy";
    assert_eq!(losses(ashore), [(Some(Owner::Italy), 0.75 * 3.0)]);
}

#[test]
fn planes_scramble_and_kamikaze_strike() {
    assert_all(&[
        ("attacker 1 destroyer; scramble 1 fighter", "holds", 4.0 / 7.0),
        ("attacker 1 submarine; defender 1 fighter, 1 damaged carrier; scramble 2 fighters", "stranded_planes", 1.0),
        ("attacker 1 battleship; kamikaze 2 at battleship", "holds", 1.0 / 9.0),
        ("attacker 1 damaged battleship; kamikaze 1 at battleship", "holds", 1.0 / 3.0),
        ("attacker 2 cruisers; kamikaze 2 at cruiser", "attacker_ipc_loss", 12.0 * 5.0 / 9.0),
        ("attacker 2 cruisers; kamikaze 1 at cruiser, 1 at cruiser", "attacker_ipc_loss", 12.0 * 2.0 / 3.0),
        ("attacker 2 cruisers; kamikaze 4 at cruisers", "attacker_ipc_loss", 24.0 * 5.0 / 9.0),
        ("attacker 1 cruiser; kamikaze 3 at cruiser; dice low luck", "holds", 1.0),
        ("attacker 1 cruiser; kamikaze 3 at cruiser; from round 2", "clears", 1.0),
        // With its destroyer sunk, the fighter can no longer hit the submarine.
        (
            "attacker 1 destroyer, 1 fighter; defender 1 submarine; kamikaze 3 at destroyer; dice low luck",
            "both_survive",
            1.0,
        ),
    ]);
}

#[test]
fn the_attacker_leaves_when_it_pays_and_a_tie_fights_on() {
    let paying = |battle| format!("{battle}; attacker retreats when it pays");
    assert_all(&[
        // Fighting on, a tank loses 3 IPCs and destroys 2.25, and captures half of the time.
        (&paying("attacker 1 tank; defender 1 infantry"), "both_survive", 1.0 / 3.0),
        (&paying("attacker 1 tank; defender 1 infantry; territory worth 1"), "both_survive", 1.0 / 3.0),
        (&paying("attacker 1 tank; defender 1 infantry; territory worth 2"), "both_survive", 0.0),
        (&paying("attacker 1 tank; defender 1 tank"), "both_survive", 0.0),
        // A counter-attack that is sure to kill the tank outweighs that worth.
        (
            &paying("attacker 1 tank; defender 1 infantry; territory worth 2; counter 6 infantry; dice low luck"),
            "both_survive",
            1.0 / 3.0,
        ),
        // Landed units cannot leave.
        (&paying("attacker lands 1 tank; defender 1 infantry"), "captures", 0.5),
    ]);
}

#[test]
fn a_battle_too_large_for_the_best_retreat_is_sampled_by_a_rule_of_thumb() {
    let fleet = |each| format!("{each} submarines, {each} fighters, {each} cruisers, {each} carriers");
    let text = format!(
        "attacker {}; defender {}; runs 50; attacker loses smartest; attacker retreats when it pays",
        fleet(200),
        fleet(250)
    );
    let odds = odds(&text);
    assert!(odds.exact.is_none() && odds.caveat.as_ref().unwrap().contains("average dice"));
    assert_eq!(odds.mean("rounds"), Some(1.0));
}

#[test]
fn a_landing_follows_a_sea_battle() {
    // Two destroyers: each wins alone 2/5 of the time, and both sink 1/5. Then a tank captures half of the time.
    let escorted = "attacker 1 destroyer, 1 transport; defender 1 destroyer; then land 1 tank; shore 1 infantry";
    let shelling = "attacker 1 cruiser, 1 transport; then land 1 tank; shore 1 infantry; bombard 1 cruiser";
    let caught =
        format!("attacker 2 transports; defender 3 destroyers; then land 1 tank, 3 infantry; {ONE_SURE_ROUND}");
    assert_all(&[
        (escorted, "captures", 0.6 * 0.5),
        (escorted, "holds", 0.4 + 0.6 * 0.25),
        (escorted, "attacker_ipc_loss", 0.6 * 8.0 + 0.4 * (7.0 + 6.0) + 0.6 * 3.0),
        (escorted, "attacker_units_left", 0.4 + 0.6 + 0.3),
        (shelling, "captures", 0.5 + 0.5 / 6.0),
        (&format!("{shelling}; defender 1 transport"), "captures", 0.5 + 0.5 / 6.0),
        (&format!("{shelling}; defender 1 transport; attacker fights at sea"), "captures", 0.5),
        (&format!("{shelling}; kamikaze 1 at cruiser"), "captures", 0.5),
        // The cruiser downs the fighter in time 3/5 of the time, and then does not bombard.
        (&format!("{shelling}; scramble 1 fighter"), "captures", 0.6 * 0.5),
        (&caught, "attacker_ipc_loss", 7.0 + 2.0 * 3.0),
        (&caught, "both_survive", 1.0),
        (
            "attacker 1 cruiser, 1 transport; defender 1 submarine; defender submerges; then land 1 tank",
            "captures",
            1.0,
        ),
        // With the troops sunk, the fighter has one round against the infantry.
        (
            "attacker 1 transport; defender 1 destroyer; then land 1 tank, 1 fighter; shore 1 infantry",
            "defender_ipc_loss",
            1.5,
        ),
    ]);
}

#[test]
fn a_counter_attack_follows_a_capture() {
    // An infantry that attacks a tank wins alone 1/7 of the time, both die 1/7, and the tank wins 5/7.
    let text = "attacker 1 tank; defender 1 infantry; counter 1 infantry";
    assert_all(&[
        (text, "captures", 0.5),
        (text, TAKES_AND_KEEPS, 0.5 * 6.0 / 7.0),
        (text, "swing", -0.75 + 0.5 * (3.0 * 6.0 / 7.0 - 6.0 * 2.0 / 7.0)),
        ("attacker 1 tank, 5 fighters; counter 1 infantry", TAKES_AND_KEEPS, 6.0 / 7.0),
        ("attacker 1 tank; counter 5 bombers", TAKES_AND_KEEPS, 1.0),
        ("attacker 1 infantry; counter 1 fighter; defender has jet fighters", "attacker_ipc_loss", 3.0 * 6.0 / 7.0),
        ("attacker 1 transport; then land 1 tank; counter 1 infantry", TAKES_AND_KEEPS, 6.0 / 7.0),
        ("attacker 1 fighter; defender 1 aaa; wave 1 tank; counter 1 infantry", TAKES_AND_KEEPS, 6.0 / 7.0),
    ]);
}

#[test]
fn each_edition_has_its_own_units() {
    let guarded = "rules anniversary; attacker 1 tank; defender 1 infantry, 1 aaa";
    assert_all(&[
        (guarded, "captures", 0.5),
        (guarded, "swing", 0.75 * 3.0 - 0.5 * 5.0),
        ("rules anniversary; attacker 12 fighters; defender 1 aaa; dice low luck", "attacker_ipc_loss", 20.0),
        ("rules anniversary; attacker 1 fighter; defender 3 aaa", "holds", 1.0 / 6.0),
        // The captured gun downs a bomber, and the other five kill the tank, which has an even chance of one more.
        (
            "rules anniversary; attacker 1 tank; defender 1 aaa; counter 6 bombers; dice low luck",
            "defender_ipc_loss",
            18.0,
        ),
        (
            "rules 1941; attacker 12 submarines; defender 1 battleship, 1 carrier; dice low luck",
            "defender_ipc_loss",
            28.0,
        ),
        // It is whole again for the second wave, so it takes two hits once more.
        (
            &format!(
                "rules 1942; attacker 1 transport; wave 2 cruisers; defender 1 damaged battleship; {ONE_SURE_ROUND}"
            ),
            "defender_ipc_loss",
            0.0,
        ),
    ]);
}

#[test]
fn a_raid_meets_interceptors_and_flak_and_then_bombs() {
    let raid = |more| format!("raid 1 bomber; target major factory; {more}");
    assert_all(&[
        (&raid("interceptors 1 fighter"), DAMAGE, 25.0 / 36.0 * 5.5),
        (&raid("interceptors 1 fighter"), "defender_ipc_loss", 10.0 / 6.0),
        (&raid("interceptors 1 fighter; raid 1 fighter"), "attacker_ipc_loss", 10.0 / 6.0 + 2.0),
        (&raid("raid 3 fighters"), "attacker_ipc_loss", 2.0),
        (&raid("interceptors 1 fighter; defender has jet fighters"), "clears", 4.0 / 6.0 * 5.0 / 6.0),
        (&raid("interceptors 9 fighters; raid 1 fighter; attacker has jet fighters"), "defender_ipc_loss", 5.0),
        (&raid("defender has radar"), DAMAGE, 4.0 / 6.0 * 5.5),
        (&raid("attacker has heavy bombers"), DAMAGE, 5.0 / 6.0 * (161.0 / 36.0 + 2.0)),
        (&raid("damaged 18"), DAMAGE, 5.0 / 6.0 * 2.0),
        ("raid 1 tactical bomber; target naval base", DAMAGE, 5.0 / 6.0 * 3.5),
        ("raid 1 tactical bomber, 1 bomber; target air base", "attacker_ipc_loss", 23.0 / 6.0),
        ("raid 12 bombers; target major factory; dice low luck", DAMAGE, 20.0),
    ]);
}
