//! The rows about a whole night, and about what ends a fight. `sim/tests/night.rs` has those that need a recording.

use super::*;

const THREE_POINTS: &str = "arena 130 by 80; respawn every 60; point at 22 40; point at 65 40; point at 108 40";
/// A field and a game that the model was not tuned on.
const OTHER_POINTS: &str =
    "arena 90 by 70; respawn every 30; points stay taken; point at 15 28; point at 45 35; point at 75 42
    terrain wall from 30 30 to 30 42; terrain wall from 60 28 to 60 40";

/// Gold's best chance less its worst, with 24 people typed as one, two, three and six squads.
fn spread_by_typing(game: &str, gear: &str, runs: u32) -> f64 {
    let chances = [1, 2, 3, 6].map(|squads| {
        let lines = format!("gold squad {} {gear}; ", 24 / squads).repeat(squads);
        share(&fight(&format!("{game}; {lines} blue squad 9 {gear}; blue squad 15 {gear}"), "", runs), "gold")
    });
    let spread = chances.into_iter().fold(0.0, f64::max) - chances.into_iter().fold(1.0, f64::min);
    println!("row 22: {spread:.3} [{game}]");
    spread
}

#[test]
fn row_22_how_a_line_was_typed_does_not_matter() {
    assert!(spread_by_typing("gold doctrine charge", "shield, half armour", 800) <= 0.08);
}

#[test]
#[ignore = "a long sweep"]
fn row_22_how_people_were_typed_matters_in_no_mode() {
    for (game, gear) in [
        ("gold doctrine flank left", "shield, half armour"),
        ("respawn every 30; time limit 180", "two-hander, half armour"),
        ("mode hold the point; respawn every 45", "shield"),
        ("mode capture the flag; respawn every 45", "shield"),
        (&format!("{THREE_POINTS}; time limit 240"), "shield"),
        (&format!("{OTHER_POINTS}; time limit 180; gold doctrine pincer"), "spear and shield"),
    ] {
        assert!(spread_by_typing(game, gear, 1000) <= 0.08, "{game}");
    }
}

#[test]
fn row_23_a_few_runners_do_not_beat_five_times_their_number() {
    let placed = "gold squad 1 sword, at 22 40; gold squad 1 sword, at 108 40";
    let sent = "gold squad 2 sword, named A; gold squad 2 sword, named B; at 0 gold A hold the point; at 0 gold B hold Point 3";
    for (field, runners, enemy) in [
        (THREE_POINTS, placed, "blue squad 10 shield"),
        (THREE_POINTS, sent, "blue squad 20 shield"),
        (
            OTHER_POINTS,
            "gold squad 4 two swords, veteran; gold doctrine skirmish",
            "blue warband Stags, size 20, doctrine hold",
        ),
    ] {
        assert!(share(&fight(&format!("{field}; {runners}; {enemy}"), "", 60), "gold") < 0.05, "{runners}");
    }
}

#[test]
fn row_24_a_fifth_more_win_a_ten_minute_round() {
    for (field, armies) in [
        (THREE_POINTS, "gold squad 24 shield; blue squad 20 shield"),
        (OTHER_POINTS, "gold warband A, size 36, doctrine any; blue warband A, size 30, doctrine any"),
    ] {
        assert!(share(&fight(&format!("{field}; {armies}"), "", 60), "gold") > 0.65, "{armies}");
    }
}

#[test]
fn row_27_healers_are_worth_having_and_their_fights_end() {
    for armies in [
        "gold squad 14 shield; gold squad 3 healer; blue squad 17 shield",
        "arena 50 by 50; gold squad 10 shield; gold squad 4 spear; gold squad 3 healer; blue squad 12 shield; blue squad 5 spear",
    ] {
        let sampled = fight(armies, "gold armour full; blue armour full; time limit 360", 400);
        assert!((0.55..=0.85).contains(&share(&sampled, "gold")) && share(&sampled, "draw") <= 0.05, "{armies}");
    }
}

#[test]
#[ignore = "a long sweep"]
fn row_28_a_mixed_line_beats_an_army_of_any_one_kit() {
    const ARMOURS: [&str; 6] = ["none", "quarter", "half", "three-quarter", "full", "full plate"];
    let kits = [
        "shield",
        "spear and shield",
        "sword and buckler",
        "sword",
        "two swords",
        "two-hander",
        "spear",
        "polearm",
        "pike",
        "bow",
        "crossbow",
    ];
    for (mixed, size) in [
        ("gold squad 16 shield; gold squad 8 pike", 24),
        ("gold squad 12 shield; gold squad 3 spear; gold squad 3 polearm", 18),
    ] {
        for kit in kits {
            let chance = |armour| {
                share(
                    &fight(
                        &format!("{mixed}; blue squad {size} {kit}"),
                        &format!("gold armour {armour}; blue armour {armour}"),
                        150,
                    ),
                    "gold",
                )
            };
            let mean = ARMOURS.map(chance).iter().sum::<f64>() / ARMOURS.len() as f64;
            println!("row 28: {mean:.3} against {kit}");
            assert!(mean > 0.5, "{mixed} against {kit}");
        }
    }
}

#[test]
fn row_29_standing_your_ground_under_arrows_is_no_great_handicap() {
    for army in [
        "SIDE squad 15 shield, half armour, light helm; SIDE squad 6 pike, quarter armour; SIDE squad 2 bow; SIDE squad 2 healer",
        "SIDE squad 16 shield, half armour; SIDE squad 4 bow",
        "SIDE squad 10 shield; SIDE squad 4 two-hander; SIDE squad 4 spear; SIDE squad 3 crossbow",
    ] {
        assert!(share(&fight(&both(army), "gold doctrine hold", 800), "gold") >= 0.42, "{army}");
    }
}
