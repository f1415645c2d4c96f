//! House rules, held against the rulebook's units that they can be made to match.

use super::*;

#[test]
fn a_changed_unit_fights_and_costs_as_it_is_told() {
    let duel = "attacker 1 tank; defender 1 tank; unit tank attacks 3, defends 2, costs 5";
    assert_figure(duel, "captures", 0.5);
    assert_figure(duel, "swing", 5.0 * (0.5 - 0.25));
    assert_figure("attacker 1 cruiser; defender 1 battleship; unit battleship takes 1 hit", "clears", 0.2);
    assert_figure("attacker 1 destroyer; defender 1 transport; unit transport defends 2", "holds", 0.4);
    assert_figure("attacker 1 infantry; defender 1 infantry; unit infantry attacks 0, defends 0", "both_survive", 1.0);
    // Support cannot lift a unit past 5.
    assert_figure(
        "attacker 1 inf, 1 art; defender 9 inf; unit inf attacks 5; attacker retreats after 1 round",
        "defender_ipc_loss",
        3.5,
    );
    assert_dice_agree(duel);
}

/// Each battle uses an ability of the model's.
#[test]
fn a_new_unit_with_no_figures_of_its_own_fights_just_as_its_model_does() {
    for (model, battle) in [
        ("infantry", "attacker 1 transport; then land 1 UNIT, 1 artillery; shore 1 UNIT"),
        ("artillery", "attacker 2 infantry, 1 UNIT; defender 3 infantry; attacker has advanced artillery"),
        ("mech", "attacker 2 UNIT, 1 tank; defender 3 infantry; attacker has improved mech"),
        ("tank", "attacker 1 UNIT, 1 tactical bomber; defender 2 infantry; attacker keeps 1 land"),
        ("fighter", "attacker 2 UNIT, 1 cruiser; defender 1 submarine; scramble 1 UNIT; attacker has jet fighters"),
        ("bomber", "raid 2 UNIT; target major factory; attacker has heavy bombers"),
        ("tactical bomber", "raid 2 UNIT; target air base; interceptors 1 fighter"),
        ("submarine", "attacker 2 UNIT, 1 fighter; defender 1 UNIT, 1 fighter, 1 cruiser; attacker has super subs"),
        ("destroyer", "attacker 1 UNIT, 1 fighter; defender 2 submarines; defender submerges"),
        ("cruiser", "attacker 2 infantry; bombard 1 UNIT; defender 2 infantry"),
        ("carrier", "attacker 2 submarines; defender 1 UNIT, 2 fighters; defender has improved shipyards"),
        ("battleship", "attacker 1 UNIT, 1 damaged UNIT; defender 3 destroyers; kamikaze 2 at UNIT"),
    ] {
        let copy = format!("{}; unit twin like {model}", battle.replace("UNIT", "twin"));
        let printed = odds(&format!("{}; runs 1", battle.replace("UNIT", model))).exact.unwrap();
        printed.outcomes.iter().chain(&printed.means).for_each(|&(name, figure)| assert_figure(&copy, name, figure));
        assert_dice_agree(&copy);
        assert_same(&copy, &copy);
    }
}

#[test]
fn a_new_unit_is_read_wherever_a_unit_is_and_is_named_in_every_answer() {
    let rule = "unit heavy tank like tank, attacks 4, costs 8";
    let clean = format!("{rule}; attacker 2 heavy tanks, 1 tank; defender 1 heavy tank");
    for text in [
        "2 Heavy Tanks, 1 tank vs a heavy tank",
        "Att: heavy-tank x2, arm\nDef:\nheavy tank",
        "attacker 1 tank; attacker heavy tanks 2; defender heavy tank",
    ] {
        assert_same(&format!("{text}\nUnit Heavy Tanks: like a tank, attack 4, cost 8 IPCs, moves 2"), &clean);
    }
    let scenario = read(&format!("{clean}; attacker loses smartest first; spare 1 heavy tank")).erased();
    let told = crate::analysis::play(&scenario, 1, crate::game::Narration::Whole { with_blows: false }, |report| {
        format!("{:?}", Vec::from_iter(report.blocks))
    });
    let advised = |budget| {
        crate::analysis::advise(&scenario, crate::analysis::Request { budget, ..Default::default() }, |report| {
            format!("{:?}", report.fields)
        })
    };
    for answer in
        [json(&scenario.to_string()).to_string(), told.unwrap(), advised(None).unwrap(), advised(Some(8)).unwrap()]
    {
        assert!(answer.contains("heavy tank") && !answer.contains("new unit"), "{answer}");
    }
}

#[test]
fn the_best_purchase_may_be_a_new_unit() {
    let plan = plan("unit hero like infantry, attacks 5; attacker 1 tank; defender 4 infantry");
    let bought = advice::Purchase::new(&plan, Side::Attacker, 9, &|| false).unwrap().buy.force;
    assert_eq!(plan.house().list(bought), "3 heros");
}

#[test]
fn a_house_rule_that_is_wrong_names_the_line_and_the_cure() {
    for (rule, cure) in [
        ("unit marine attacks 2", "say what a new one is like"),
        ("unit marine like infantyr", "did you mean \"infantry\"?"),
        ("unit marine like infantry; attacker 2 marnes", "did you mean \"marines\"?"),
        ("unit tank attacks 6", "from 0 to 5"),
        ("unit tank costs 0", "from 1 to 99"),
        ("unit tank takes 2 hits", "the hits that this unit takes"),
        ("unit tank costs 5, flies 2", "is not a unit's figure"),
        ("unit tank like infantry", "there is such a unit already"),
        ("unit US marine like infantry", "it has a nation"),
        ("unit @sum like infantry", "start with a letter"),
        ("unit barge like transport", "no new unit can be like the transport"),
        ("unit ace like fighter; unit jet like fighter; unit kite like bomber", "the limit is 2 new planes"),
        ("rules 1942; unit halftrack like mech", "\"rules 1942\" has no mech"),
        ("unit marine like infantry; defender 1 damaged marine", "not marines"),
    ] {
        assert_refused(&format!("attacker 1 tank; defender 1 infantry\n{rule}"), 2, cure);
    }
}
