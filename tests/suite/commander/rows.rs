//! Rows 1 to 12 of the credibility table in `docs/swordcraft.md`.

use skirmish::Scenario;

use super::*;
use crate::preset_names;

#[test]
#[ignore = "a long sweep"]
fn row_01_equal_armies_win_equally_often() {
    for doctrine in DOCTRINES {
        assert_even(&fight(WARBANDS, &format!("gold doctrine {doctrine}; blue doctrine {doctrine}"), 400));
    }
    assert_even(&fight(WARBANDS, "terrain water from 0 18 to 60 22; terrain bridge from 27 18 to 33 22", 400));
    assert_even(&fight(WALLS, "mode hold the point", 400));
    assert_even(&fight(WALLS, "mode capture the flag", 400));
}

#[test]
fn row_02_armour_and_skill_win() {
    assert!(gold(WALLS, "gold armour three-quarter") >= BEATS);
    assert!(gold("gold squad 20 shield, veteran; blue squad 20 shield", "") >= BEATS);
    assert!(gold("gold squad 20 shield; blue squad 20 shield, novice", "") >= BEATS);
}

#[test]
fn row_03_a_shield_wall_beats_a_mob() {
    for size in [10, 20, 50] {
        assert!(gold(WALLS, &format!("blue doctrine mob; gold size {size}; blue size {size}")) >= BEATS, "{size}");
    }
}

#[test]
fn row_04_a_line_struck_in_flank_or_rear_does_worse() {
    let base = "gold doctrine hold; gold squad 20 shield, half armour; blue squad 12 shield, half armour, at 27 16";
    let from = |place| share(&fight(base, &format!("blue squad 8 shield, half armour, {place}"), 1000), "gold");
    let head_on = from("at 35 16");
    assert!(from("at 44 10, facing 90") < head_on - 0.1);
    assert!(from("at 17 10, facing -90") < head_on - 0.1);
    assert!(from("at 30 3, facing 180") < head_on - 0.1);
}

#[test]
fn row_05_two_shields_to_a_pike_beat_all_shields_and_all_pikes() {
    let mixed = "gold squad 16 shield, half armour; gold squad 8 pike, half armour";
    for kit in ["shield", "pike"] {
        assert!(gold(&format!("{mixed}; blue squad 24 {kit}, half armour"), "") >= BEATS, "{kit}");
    }
}

#[test]
fn row_06_charging_shields_beat_unscreened_archers() {
    for armour in ["none", "half"] {
        let changes = format!("gold doctrine charge; gold armour {armour}; blue armour {armour}");
        assert!(gold("gold squad 20 shield; blue squad 20 bow", &changes) >= BEATS, "{armour}");
    }
}

#[test]
fn row_07_a_bridge_sells_the_outnumbered_dearer_and_long_weapons_do_the_work() {
    let base = "gold doctrine hold; gold size 20; blue size 30; gold squad 14 shield; gold squad 6 pike; blue squad 14 shield; blue squad 6 pike";
    assert_a_bridge_tells(base, "terrain water from 0 17 to 60 23; terrain bridge from 28 17 to 32 23", "pike");
}

#[test]
fn row_08_scattered_left_handers_make_seams() {
    let seams = |placement| {
        fight(WALLS, &format!("gold lefties 30%; gold lefty placement {placement}"), 1).mean("gold_seams").unwrap()
    };
    assert_eq!(["scattered", "left", "right", "centre", "own squad"].map(seams), [6.0, 0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn row_08_the_edge_falls_as_the_share_rises() {
    // Without shields, a hand matters only through the edge.
    let gain = |lefties: u32| {
        let base = format!(
            "assume lefty edge 60%; gold squad 2 sword, lefties 100%, named Lefties; gold squad 18 sword, lefties 0%
            blue squad 20 sword, lefties {lefties}%"
        );
        let hits = |changes| odds(&base, changes, 400).breakdown.squads[0].hits;
        hits("") / hits("assume lefty edge 0%")
    };
    let (rare, common) = (gain(0), gain(90));
    assert!(rare > 1.2 && common == 1.0, "{rare} {common}");
}

#[test]
#[ignore = "a long sweep"]
fn row_09_a_mirrored_field_with_every_hand_swapped_has_the_same_odds() {
    let base = "assume lefty edge 0%; gold squad 15 shield, half armour; gold squad 5 pike";
    // Under a doctrine that splits nobody off, squads stand in the order written, so Blue's are mirrored too.
    let one = "gold doctrine flank left; gold lefties 20%; gold lefty placement right; blue lefties 0%; terrain wall from 12 14 to 20 24
        blue squad 6 two-hander; blue squad 14 shield, half armour";
    let other = "gold doctrine flank right; gold lefties 80%; gold lefty placement right; blue lefties 100%; terrain wall from 48 14 to 40 24
        blue squad 14 shield, half armour; blue squad 6 two-hander";
    assert_mirrored(base, one, other);
}

#[test]
fn row_10_healing_helps_and_a_raid_takes_much_of_it_back() {
    let base = "gold squad 18 shield, half armour; gold squad 2 healer; blue squad 2 healer; blue healing none
        blue squad 18 shield, half armour, named Front";
    let raid = "blue squad 14 shield, named Front; blue squad 4 shield, half armour, as flankers, named Raiders; blue order Raiders, raid";
    let helped = gold(base, "");
    let raided = gold(base, raid) - gold(base, &format!("{raid}; gold healing none"));
    assert!(helped >= BEATS);
    assert!(raided < 0.67 * (helped - 0.5), "healing is worth {} alone and {raided} when raided", helped - 0.5);
}

#[test]
#[ignore = "a long sweep"]
fn row_11_no_doctrine_is_the_best_answer_to_every_other() {
    assert_no_doctrine_answers_all(WARBANDS);
}

#[test]
#[ignore = "a long sweep"]
fn row_12_every_presets_battles_end() {
    for name in preset_names() {
        let preset = Scenario::preset(&name).unwrap().to_string();
        if !preset.contains("game swordcraft") {
            continue;
        }
        // A round for a score is meant to last its time. Any other battle must be decided well within it.
        let is_a_timed_round = preset.matches("point at").count() > 1;
        let sampled = fight(&preset, &format!("name {name}"), if is_a_timed_round { 50 } else { 200 });
        // A draw is the time limit, or the last two dropping each other.
        assert!(share(&sampled, "draw") < 0.02, "{name}");
        assert!(is_a_timed_round || sampled.mean("seconds").unwrap() < 360.0, "{name}");
    }
}

#[test]
fn row_12_a_fight_with_healers_and_mixed_kits_lasts_under_four_minutes() {
    for doctrine in DOCTRINES {
        let seconds = fight(WARBANDS, &format!("gold doctrine {doctrine}"), 50).mean("seconds").unwrap();
        println!("row 12: {seconds:.0} s");
        assert!((30.0..=240.0).contains(&seconds), "{doctrine}: {seconds}");
    }
}
