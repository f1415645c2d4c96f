//! Several battles in one scenario: how they are read, and their odds together.

use super::*;
use crate::games::axis::rules::Outcome;

const TWO: &str =
    "battle Karelia; attacker 1 tank; defender 1 infantry; battle Egypt; attacker 2 infantry; defender 1 tank";

#[test]
fn every_way_of_starting_a_battle_gives_the_same_turn() {
    for text in [
        "Battle Karelia\nattacker 1 tank\ndefender 1 infantry\n\nBATTLE: Egypt\nattacker 2 infantry\ndefender 1 tank",
        "Karelia: 1 tank vs 1 inf\nEgypt: 2 inf vs 1 tank",
        "Battle Karelia: 1 tank vs 1 inf\nBattle for Egypt: 2 inf vs 1 tank",
        "Karelia:\nAtt: 1 tank\nDef: 1 inf\nEgypt:\nAtt: 2 inf\nDef: 1 tank",
        "Battle in Karelia\nGermans attack with 1 armour\nRussians defend with 1 infantry
        Battle in Egypt\nGermans attack with 2 infantry\nBritish defend with 1 armour",
    ] {
        assert_same(text, TWO);
        assert_eq!(read(text).warnings(), [], "{text}");
    }
    for text in [
        "1 tank vs 1 inf\n2 inf vs 1 tank",
        "Battle 1: 1 tank vs 1 inf\nBattle 2: 2 inf vs 1 tank",
        "Att: 1 tank\nDef: 1 inf\nAtt: 2 inf\nDef: 1 tank",
        "Att: 1 tank Def: 1 inf\nAtt: 2 inf Def: 1 tank",
        "Def: 1 inf\nAtt: 1 tank\nDef: 1 tank\nAtt: 2 inf",
        "Attacker:\n1 tank\nDefender:\n1 inf\nAttacker:\n2 inf\nDefender:\n1 tank",
        "1 tank\nvs\n1 inf\n\n2 inf\nvs\n1 tank",
        "attacker 1 tank; defender 1 inf; attacker 1 inf; attacker 1 inf; defender 1 tank",
        "battle; attacker 1 tank; defender 1 inf; battle; attacker 2 inf; defender 1 tank",
    ] {
        assert_same(text, &TWO.replace("Karelia", "1").replace("Egypt", "2"));
    }
    for text in [
        "France: 1 tank vs 1 inf\nIndia: 2 inf vs 1 tank",
        "France:\nAtt: 1 tank\nDef: 1 inf\nIndia:\nAtt: 2 inf\nDef: 1 tank",
    ] {
        assert_same(text, &TWO.replace("Karelia", "France").replace("Egypt", "India"));
    }
    for talk in ["Spare me", "Result: attacker wins", "Units are cheap today"] {
        assert_same(&format!("{TWO}\n{talk}"), TWO);
    }
    assert_same("attacker 1 tank; defender 1 inf; attacker 1 tank", "attacker 2 tanks; defender 1 inf");
}

#[test]
fn any_name_survives_being_written() {
    for name in [
        "In the woods",
        "3 tanks",
        "Attack on Pearl Harbor",
        "Tank Alley",
        "Trinidad and Tobago",
        "110 Sea Zone",
        "Köln",
        "Battle 7",
    ] {
        let turn = read(&format!("{TWO}; battle \"{name}\"; attacker 1 tank; spare 1 fighter, reaches Egypt, {name}"));
        assert_eq!((turn.written().battles[2].title(), &*turn.written().spares[0].reach[1]), (name, name));
        assert_eq!(read(&turn.to_string()), turn);
    }
}

#[test]
fn rules_are_shared_and_orders_before_the_first_battle_are_for_all() {
    let turn = read(&format!(
        "attacker keeps 1 land; attacker strafes; {TWO}; attacker keeps 2 land; dice low luck; attacker has radar
        battle London; raid 1 bomber; target air base; battle Baltic; attacker 1 sub; defender 1 cruiser"
    ));
    let battles = &turn.written().battles;
    assert_eq!(Vec::from_iter(battles.iter().map(|battle| battle.keeps_land)), [1, 2, 1, 1]);
    assert_eq!(
        Vec::from_iter(battles.iter().map(|battle| battle.retreat.strafe_percent.is_some())),
        [true, true, false, false]
    );
    assert!(battles.iter().all(|battle| battle.is_low_luck && battle.technologies == battles[1].technologies));
    assert_eq!((turn.warnings(), &read(&turn.to_string())), (&[][..], &turn));
}

#[test]
fn an_amendment_says_which_battle_it_is_about() {
    let turn = read(TWO);
    assert_eq!(turn.with("battle karelia; attacker tanks 3").unwrap(), read(&TWO.replacen("1 tank", "3 tanks", 1)));
    assert_eq!(turn.with("attacker keeps 1 land").unwrap(), read(&format!("attacker keeps 1 land; {TWO}")));
    assert_eq!(turn.with("battle Libya; attacker 1 tank").unwrap().written().battles.len(), 3);
    assert!(turn.with("attacker 1 tank").unwrap_err().to_string().contains("say which first, as in \"battle Karelia"));
}

#[test]
fn a_turn_that_is_wrong_names_the_line_and_the_cure() {
    for (more, cure) in [
        ("battle Libya", "neither side has a unit"),
        ("Att: 3 inf", "cut off"),
        ("batle Libya", "did you mean \"battle\"?"),
        ("rules 1942; rules 1941", "every battle has the same rules"),
        ("spare 1 fighter, reaches Egpyt", "did you mean \"Egypt\"?"),
        ("spare 1 fighter, reaches Peru", "choose from: Karelia and Egypt"),
        ("spare 1 fighter, reaches", "the name of a battle"),
        ("spare 1 cruiser", "no place in any battle"),
        ("spare 1 aaa, reaches Egypt", "no place in Egypt"),
        ("rules 1942; defender spare 1 mech", "has no mechs"),
        ("spare 600 tanks; spare 401 infantry", "the limit is 1,000 units"),
        ("result attacker lost 3 infantry", "lost 1 infantry more than it had"),
    ] {
        assert_refused(&format!("{TWO}\n{more}"), 2, cure);
    }
    let refusal = "battle; attacker 1 tank\n".repeat(1100).parse::<Scenario>().unwrap_err().to_string();
    assert_eq!(refusal, "line 1001: the limit is 1,000 battles; give the rest a scenario of their own");
    assert_refused(&"battle; attacker 1000 tanks\n".repeat(31), 31, "the limit is 30,000 units in all");
    assert_refused(&format!("{TWO}\n{}", "spare 1 tank\n".repeat(41)), 42, "the limit is 40 kinds");
}

#[test]
fn a_turn_is_its_battles_together_and_the_dice_agree() {
    let battles = [
        "attacker 5 infantry, 2 tanks; defender 4 infantry",
        "attacker 5 infantry, 2 tanks; defender 4 infantry",
        "attacker 2 submarines, 2 fighters; defender 1 battleship, 1 destroyer; attacker retreats when it pays",
        "raid 1 bomber; target minor factory",
    ];
    let text = battles.map(|battle| format!("battle; {battle}\n")).concat() + "runs 20000";
    let (turn, alone) = (json(&text), battles.map(json));
    let won = alone
        .iter()
        .zip(["captures", "captures", "clears", "clears"])
        .map(|(odds, goal)| odds["exact"]["outcomes"][goal].as_f64().unwrap());
    assert_near(turn["turn"]["all_won"].as_f64().unwrap(), won.product());
    assert_near(
        turn["turn"]["swing"].as_f64().unwrap(),
        alone.iter().map(|odds| odds["exact"]["means"]["swing"].as_f64().unwrap()).sum(),
    );
    for (within, alone) in turn["battles"].as_array().unwrap().iter().zip(&alone) {
        assert!(
            ["exact", "units", "survivors", "ipc_loss", "swing", "waves", "damage"]
                .iter()
                .all(|&field| within[field] == alone[field])
        );
        assert!(alone["turn"].is_null() && alone["battles"].is_null());
    }
    // The first two are alike, so dice that they shared would win both far too often.
    let odds = odds(&text);
    for (name, p) in odds.exact.unwrap().outcomes {
        let error = (odds.sampled.as_ref().unwrap().chance(name).unwrap().p - p).abs();
        assert!(error <= 4.5 * (p * (1.0 - p) / 20_000.0).sqrt() + 1e-4, "{name}");
    }
}

#[test]
fn a_watched_turn_is_the_one_in_the_batch() {
    use crate::game::{Game, Solved};

    let turn = read(TWO);
    let dice = turn.ready.sampler(&Solved::NotTried);
    let tally = Batch { runs: 40, ..turn.batch(None) }.fight_on_this_thread(&dice, &|| false);
    let is_won = |run: &u32| {
        dice.journals(turn.run(*run)).iter().all(|journal| journal.ending.unwrap().outcome == Outcome::Captures)
    };
    assert_eq!(
        tally.as_sampled(&turn.ready).unwrap().chance("all_won").unwrap().count,
        (1..=40).filter(is_won).count() as u64
    );
}

#[test]
fn a_turn_with_a_battle_too_large_to_solve_is_sampled_and_says_so() {
    let fleet = "200 submarines, 200 fighters, 200 cruisers, 200 carriers";
    let turn = json(&format!("{TWO}; result swing 3; battle Midway; attacker {fleet}; defender {fleet}; runs 100"));
    assert!(turn["exact"].is_null() && turn["caveat"].as_str().unwrap().contains("Midway"));
    assert!(turn["turn"]["result"]["margin"].as_f64() > Some(0.0));
}

#[test]
fn an_overland_attack_goes_on_whatever_happens_at_sea() {
    let sea = "attacker 1 transport, 1 destroyer; defender 1 destroyer; then land 1 tank";
    let text = format!("{sea}; overland 2 infantry, 1 fighter; shore 2 infantry; attacker retreats at 2 units");
    let lands = json(&format!("{sea}; attacker retreats at 2 units"))["landing"]["lands"].as_f64().unwrap();
    let ashore = |more| {
        solved(&format!("attacker 2 infantry, 1 fighter; defender 2 infantry; attacker retreats at 2 units; {more}"))
            .chance(Outcome::Captures)
    };
    assert!(lands > 0.1 && lands < 0.9);
    assert_figure(&text, "captures", lands * ashore("attacker lands 1 tank") + (1.0 - lands) * ashore(""));
    assert_dice_agree(&text);
    assert_refused("attacker 1 tank; defender 1 infantry\noverland 1 tank", 2, "list them under \"attacker\"");
    assert_refused(&format!("{sea}\nattacker 1 infantry"), 2, "under \"overland\"");
}

#[test]
fn the_least_force_may_be_the_one_that_comes_overland() {
    let plan = plan(
        "attacker 1 transport, 1 cruiser; defender 1 destroyer; then land 1 tank; overland 6 tanks; shore 1 infantry",
    );
    let least = advice::CheapestForce::new(&plan, Side::Attacker, 0.9, &|| false).unwrap();
    let followed = Turn::from(advice::with_advised_force(&plan.scenario, Side::Attacker, least.send.force));
    assert_same(&followed.to_string(), "attacker 6 tanks; defender 1 infantry");
}

#[test]
fn a_paragraph_is_a_battle_whichever_side_it_lists_first() {
    for text in [
        "attacker 1 tank\ndefender 1 inf\n\ndefender 1 tank\nattacker 2 inf",
        "Att: 1 tank\nDef: 1 inf\n\nDef: 1 tank\nAtt: 2 inf",
        "Def: 1 inf\nAtt: 1 tank\n\nAtt: 2 inf\nDef: 1 tank",
        "Karelia\nattacker 1 tank\ndefender 1 inf\n\nEgypt\ndefender 1 tank\nattacker 2 inf",
    ] {
        assert_same(text, &TWO.replace("Karelia", "1").replace("Egypt", "2"));
    }
    assert_same("attacker 1 tank\ndefender 1 inf\n\ndefender 1 tank", "attacker 1 tank; defender 1 inf, 1 tank");
    assert_refused("battle Karelia\nattacker 3 inf\ndefender 1 inf\nattacker 1 ftr\ndefender 1 aaa", 5, "in one list");
}

#[test]
fn a_battle_that_may_be_a_slip_is_not_won_in_silence() {
    let turn = read(&format!("{TWO}; battle Sea Zone 110; attacker 1 sub; defender 1 sub"));
    assert!(turn.with("battle Egpyt; attacker 1 tank").unwrap_err().to_string().contains("did you mean \"Egypt\"?"));
    for new in ["battle \"Egpyt\"", "battle Sea Zone 111"] {
        assert_eq!(turn.with(&format!("{new}; attacker 1 sub; defender 1 sub")).unwrap().written().battles.len(), 4);
    }
    let warnings = |more: &str| read(&format!("{TWO}; battle Libya; attacker 1 tank; {more}")).warnings().to_vec();
    assert!(warnings("")[0].message.contains("Libya has no defender") && warnings("defender none").is_empty());
}

#[test]
fn a_real_result_is_read_as_players_give_it_and_doubted_if_it_cannot_be() {
    let battle = "attacker 3 inf; defender 2 inf";
    let clean = format!("{battle}; result attacker lost 1 inf; result defender lost 2 inf");
    assert_same(&format!("{battle}; result attacker lost 1 inf, defender lost 2 inf"), &clean);
    assert_same(&format!("{battle}\nAttacker lost 1 inf\nDefender lost 2 inf"), &clean);
    assert_refused(&format!("{clean}\nresult swing -3"), 2, "keep one");
    assert_refused(&format!("{battle}\nunit tank 3/2/5"), 2, "unit tank attacks 3");
    let half = read(&format!("{battle}; result attacker lost 1 inf; defender loses 2 inf"));
    assert!(half.warnings()[0].message.contains("the defender is taken to have lost nothing"));
    let is_impossible = |text: &str| {
        let luck = crate::games::axis::luck::Luck::of(read(text).written(), &[solved(text)], None).unwrap();
        luck.turn.is_impossible()
    };
    assert_eq!([&clean, &format!("{battle}; result swing 500")].map(|text| is_impossible(text)), [false, true]);
}
