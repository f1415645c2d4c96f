//! Checks that battles avoid behaviour that would look silly to a commander.

use super::*;

#[test]
fn stand_offs_end() {
    for kit in ["war machine", "bow", "mage", "healer", "banner"] {
        let sampled = fight(&format!("gold squad 3 {kit}; blue squad 3 {kit}"), "", 40);
        assert!(sampled.mean("seconds").unwrap() < 300.0 && share(&sampled, "draw") <= 0.1, "{kit}");
    }
    let healed = both("SIDE squad 10 shield, full plate, heavy helm; SIDE squad 3 healer");
    assert!(share(&fight(&healed, "", 600), "draw") < 0.02);
    let island = "mode hold the point; terrain water from 22 14 to 38 26";
    assert!(share(&fight(WALLS, island, 20), "draw") <= 0.05);
}

#[test]
fn nobody_sticks_on_terrain() {
    let fields = [
        // Two abreast, with healers behind them, take longer than the usual limit. Anyone who is stuck stays stuck.
        "terrain water from 0 17 to 60 23; terrain bridge from 50 17 to 51.5 23; time limit 1800",
        "terrain wall from 0 16 to 45 16; terrain wall from 15 24 to 60 24",
        "terrain wall from 18 6 to 18 18; terrain wall from 18 18 to 42 18; terrain wall from 42 18 to 42 6",
        "terrain fence from 10 14 to 30 22; terrain fence from 30 22 to 50 14; terrain water from 24 24 to 36 27",
    ];
    for field in fields {
        for doctrine in DOCTRINES {
            let sampled = fight(WARBANDS, &format!("gold doctrine {doctrine}; blue doctrine {doctrine}; {field}"), 20);
            assert!(share(&sampled, "draw") <= 0.05, "{doctrine}: {field}");
        }
    }
}

#[test]
fn a_healer_who_backs_away_is_caught() {
    let chase = "arena 200 by 200; gold squad 1 shield, at 100 100; blue squad 1 healer, at 100 103
        blue squad 3 shield, at 190 190, named Far; blue order Far, wait 600; time limit 40 s";
    assert!(fight(chase, "", 100).mean("blue_up").unwrap() < 3.3);
}

#[test]
fn polearms_come_up_among_a_loose_line() {
    let armies = "gold doctrine skirmish; gold squad 60 shield; gold squad 20 spear; blue squad 80 shield; arena 90 by 50; time limit 14 s";
    let squads = odds(armies, "", 20).breakdown.squads;
    let hits = |name| squads.iter().find(|squad| squad.side == "gold" && squad.name == name).unwrap().hits;
    assert!(hits("Spears") > hits("Shields"), "{squads:?}");
}

#[test]
fn a_line_of_two_squads_fights_as_one_wherever_it_meets_the_enemy() {
    let armies = "gold squad 6 shield; gold squad 14 shield; blue squad 20 shield; gold lefties 0%; blue lefties 0%";
    for depth in 38..44 {
        let share = share(&fight(armies, &format!("arena 60 by {depth}"), 200), "gold");
        assert!((0.35..0.65).contains(&share), "{depth}: {share}");
    }
}

#[test]
fn twenty_have_a_fair_chance_of_holding_one_bridge_and_less_of_holding_two() {
    // In the preset, the reserve has been left waiting so that there is a better order to give.
    let bridge = skirmish::Scenario::preset("the-bridge").unwrap().to_string() + "at 0 gold Reserve as you will";
    let (one, two) = (gold(&bridge, ""), gold(&bridge, "terrain bridge from 10 15 to 14 25"));
    assert!((0.3..0.7).contains(&one) && two < one - 0.1);
}

#[test]
fn a_squad_of_one_is_worth_as_much_as_one_more_in_the_wall() {
    let ford = "terrain water from 0 18 to 26 22; terrain water from 34 18 to 60 22; gold doctrine hold
        gold squad 12 shield, named Wall; blue squad 13 two-hander";
    let with = |one| gold(ford, one);
    assert!(
        (with("gold fighter Ash, two-hander, full plate, in Wall") - with("gold squad 1 two-hander, full plate")).abs()
            < 0.1
    );
}

#[test]
fn a_healer_is_worth_more_than_a_pike() {
    let armies =
        both("SIDE squad 18 shield, half armour; SIDE squad 5 pike, half armour") + "; blue squad 1 pike, half armour";
    assert!(gold(&armies, "gold squad 1 healer") > 0.55);
}

#[test]
#[ignore = "a long sweep"]
fn a_field_that_is_the_same_after_a_half_turn_is_even() {
    let armies = both("SIDE squad 5 sword and shield, named S; SIDE fighter F, banner, in S");
    for field in [
        "terrain fence from 28 18 to 35 23; terrain fence from 32 22 to 25 17",
        "arena 40 by 40; terrain fence from 18 18 to 25 23; terrain fence from 22 22 to 15 17",
        "terrain wall from 20 20 to 40 20",
        "terrain wall from 22 14 to 38 26",
        "terrain water from 24 16 to 36 24; gold doctrine flank left; blue doctrine flank left",
        "terrain water from 0 18 to 60 22; terrain bridge from 14 17 to 16 23; terrain bridge from 44 17 to 46 23",
    ] {
        assert_even(&fight(&armies, field, 2000));
    }
}
