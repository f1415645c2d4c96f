//! The controls for a whole turn, house rules, raids and real results.

use std::sync::Arc;

use crate::forms::tests::Forms;
use crate::{forms::answers::OddsPage, games::axis::turn::TurnPlan};

const KARELIA: &str = "battle Karelia; attacker 2 tanks; defender 2 infantry";
const EGYPT: &str = "battle Egypt; attacker 1 infantry; defender 1 infantry";

#[test]
fn a_turn_is_built_from_one_battle_and_taken_apart_again() {
    Forms::on("attacker 2 tanks; defender 2 infantry")
        .using(&["Add a battle", "The battle's name=Egypt", "All battles", "Battles/0", "The battle's name=Karelia"])
        .assert_is(&format!("{KARELIA}; {EGYPT}"))
        .using(&["When it pays", "Low luck", "All battles", "Battles/1", "Attacker: Artillery=1"])
        .assert_is(&format!("dice low luck; {KARELIA}; attacker retreats when it pays; {EGYPT}; attacker 1 artillery"))
        .using(&["All battles", "Rules=1941", "Battles/0", "Clear the board"])
        .assert_is(&format!("dice low luck; rules 1941; {}; {EGYPT}", EGYPT.replace("Egypt", "Karelia")))
        .using(&["Remove this battle"])
        .assert_is(&format!("dice low luck; rules 1941; {EGYPT}"));
}

#[test]
fn spare_units_keep_their_reach_as_battles_are_renamed_and_removed() {
    let spares = |name| format!("spare 2 fighters, reaches {name}; defender spare 1 tank");
    Forms::on(&format!("{KARELIA}; {EGYPT}"))
        .using(&[
            "Attacker's spare units/Add a spare unit=Fighters",
            "0/Fighters=2",
            "Reaches/Karelia",
            "Defender's spare units/Add a spare unit=Tanks",
        ])
        .assert_is(&format!("{KARELIA}; {EGYPT}; {}", spares("Egypt")))
        .using(&["Battles/1", "The battle's name=Libya"])
        .assert_is(&format!("{KARELIA}; {}; {}", EGYPT.replace("Egypt", "Libya"), spares("Libya")))
        .using(&["Remove this battle"])
        .assert_is(&format!("{KARELIA}; defender spare 1 tank"))
        .using(&["Kind of battle=Sea"])
        .assert_is("battle Karelia; attacker 1 destroyer; defender 1 destroyer");
}

#[test]
fn a_unit_is_changed_and_one_is_added_used_and_removed() {
    let battle = "attacker 2 tanks; defender 2 infantry; unit tank defends 2, costs 6";
    Forms::on("attacker 2 tanks; defender 2 infantry")
        .using(&[
            "Change a unit=Tanks",
            "0/Defence=2",
            "Add a unit that is like=Infantry",
            "The unit's name=Marines",
            "1/Attack=2",
        ])
        .using(&["Attacker: Marines=3", "Lose tanks sooner"])
        .assert_is(&format!(
            "{battle}; unit marine like infantry, attacks 2; attacker 3 marines; attacker loses tanks, marines"
        ))
        .using(&["1/Remove this rule"])
        .assert_is(&format!("{battle}; attacker loses tanks"));
}

#[test]
fn a_raid_gains_a_target_and_follows_its_edition() {
    Forms::on("raid 2 bombers; target major factory")
        .using(&["Add a target=Air base", "target 1/Damage=2"])
        .assert_is("raid 3 bombers; target major factory; target air base, damaged 2, by 1 bomber")
        .using(&["target 0/Remove this target"])
        .assert_is("raid 3 bombers; target air base, damaged 2")
        .using(&["Rules=Anniversary", "Territory worth=8", "Interceptors: AAA=1"])
        .assert_is("rules anniversary; raid 3 bombers; target factory, worth 8; defender 1 aaa")
        .using(&["Rules=1941"])
        .assert_is("rules 1941; attacker 3 bombers; defender 1 infantry; territory worth 8");
}

#[test]
fn the_retreats_the_overland_attack_and_the_real_result_have_controls() {
    let landing = "attacker 1 transport, 1 cruiser; defender 1 destroyer; then land 1 tank; shore 2 infantry";
    let orders = "overland 2 infantry; attacker retreats when the chance falls below 25%; attacker strafes";
    Forms::on(landing)
        .using(&[
            "Overland/Infantry=2",
            "When the chance falls too low",
            "Least chance of winning=25%",
            "Strafe: leave before a capture",
        ])
        .using(&["What is known=Casualties", "Attacker lost/Tanks=1", "Attacker's power=Japan", "Defender's power=UK"])
        .assert_is(&format!("{landing}; {orders}; result attacker lost 1 tank; result for Japan, against UK"))
        .using(&["What is known=The swing"])
        .assert_is(&format!("{landing}; {orders}; result swing -6; result for Japan, against UK"));
}

#[test]
fn the_table_follows_the_battle_that_is_tapped() {
    let mut forms =
        Forms::on(&format!("{KARELIA}; {EGYPT}")).using(&["tracker/Battles/0", "Attacker/tank", "All battles"]);
    assert!(forms.session.document().notebook.contains("2 tanks against 2 infantry"));
    forms = forms.using(&["Add a battle", "All battles", "Take back"]);
    assert_eq!(forms.session.document().notebook, "");
}

#[test]
fn the_list_of_battles_and_the_odds_share_one_solve_until_the_next_edit() {
    let mut forms = Forms::on(&format!("{KARELIA}; {EGYPT}"));
    let (solving, mut page) = (forms.session.solving::<TurnPlan>(), OddsPage::<TurnPlan>::default());
    page.answers(&mut forms.session);
    // The document, the page and this test.
    assert_eq!(Arc::strong_count(&solving), 3);
    forms = forms.using(&["Battles/1", "Attacker: Artillery=1"]);
    page.answers(&mut forms.session);
    assert_eq!(Arc::strong_count(&solving), 1);
}
