//! Things that would look silly.

use super::*;

#[test]
fn stand_offs_end() {
    for kit in ["war machine", "bow", "mage", "healer", "banner"] {
        let sampled = fight(&format!("gold squad 3 {kit}; blue squad 3 {kit}"), "", 40);
        assert!(sampled.mean("seconds").unwrap() < 300.0 && share(&sampled, "draw") <= 0.1, "{kit}");
    }
    let island = "mode hold the point; terrain water from 22 14 to 38 26";
    assert!(share(&fight(WALLS, island, 20), "draw") <= 0.05);
}

#[test]
fn nobody_sticks_on_terrain() {
    let fields = [
        "terrain water from 0 17 to 60 23; terrain bridge from 50 17 to 51.5 23",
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
        blue squad 3 shield, at 190 190, named Far; blue order Far, wait 600; time limit 25";
    assert!(fight(chase, "", 100).mean("blue_up").unwrap() < 3.3);
}

#[test]
fn polearms_come_up_among_a_loose_line() {
    let armies = "gold doctrine skirmish; gold squad 60 shield; gold squad 20 spear; blue squad 80 shield; arena 90 by 50; time limit 14";
    let squads = odds(armies, "", 20).breakdown.squads;
    let hits = |name| squads.iter().find(|of| of.side == "gold" && of.name == name).unwrap().hits;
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
