//! What a commander must recognise: seeded checks that the battles are credible. `docs/swordcraft.md` lists the rows.
//!
//! Each test prints what it measured; `cargo test commander -- --nocapture` shows it.

use skirmish::{Odds, Sampled, Scenario};

use crate::{preset_names, scenario};

const DOCTRINES: [&str; 10] = [
    "shield wall",
    "mob",
    "charge",
    "hold",
    "flank left",
    "flank right",
    "pincer",
    "refused flank",
    "reserve",
    "skirmish",
];
const WALLS: &str = "gold squad 20 shield, half armour; blue squad 20 shield, half armour";
const WARBANDS: &str = "gold squad 15 shield, half armour; gold squad 6 spear; gold squad 2 bow; gold squad 2 healer
    blue squad 15 shield, half armour; blue squad 6 spear; blue squad 2 bow; blue squad 2 healer";
/// "Beats" and "helps" mean this share of otherwise equal battles.
const BEATS: f64 = 0.6;
/// Standard errors allowed where two figures should be equal. Over fourteen such checks, chance fails one model in 150.
const EQUAL_WITHIN: f64 = 3.5;

fn odds(base: &str, changes: &str, runs: u32) -> Odds {
    let odds = scenario(base).with(&format!("runs {runs}; {changes}")).unwrap().odds();
    let sampled = odds.sampled.as_ref().unwrap();
    let (gold, blue, up) = (share(sampled, "gold"), share(sampled, "blue"), sampled.mean("blue_up").unwrap());
    println!(
        "{}: gold {gold:.3}, blue {blue:.3}, blue up {up:.1} of {runs} runs [{changes}]",
        std::thread::current().name().unwrap()
    );
    odds
}

fn fight(base: &str, changes: &str, runs: u32) -> Sampled {
    odds(base, changes, runs).sampled.unwrap()
}

fn share(sampled: &Sampled, outcome: &str) -> f64 {
    sampled.chance(outcome).unwrap().p
}

fn gold(base: &str, changes: &str) -> f64 {
    share(&fight(base, changes, 300), "gold")
}

#[track_caller]
fn assert_even(sampled: &Sampled) {
    let [gold, blue] = ["gold", "blue"].map(|side| sampled.chance(side).unwrap().count as f64);
    assert!(gold + blue > 0.9 * sampled.runs as f64);
    assert!((gold - blue).abs() <= EQUAL_WITHIN * (gold + blue).sqrt(), "{gold} to {blue}");
}

#[test]
fn row_01_equal_armies_win_equally_often() {
    for doctrine in DOCTRINES {
        assert_even(&fight(WARBANDS, &format!("gold doctrine {doctrine}; blue doctrine {doctrine}"), 400));
    }
    assert_even(&fight(WARBANDS, "terrain water from 0 18 to 60 22; terrain bridge from 27 18 to 33 22", 400));
    assert_even(&fight(WALLS, "mode hold the point", 400));
    assert_even(&fight(WALLS, "mode capture the flag", 400));
}

#[test]
fn row_02_numbers_armour_and_skill_win() {
    for kit in ["shield", "two-hander", "spear"] {
        assert!(gold(&format!("gold squad 24 {kit}; blue squad 20 {kit}"), "") >= 0.65, "{kit}");
    }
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
    let from = |place| gold(base, &format!("blue squad 8 shield, half armour, {place}"));
    let head_on = from("at 35 16");
    assert!(from("at 44 10, facing 90") < head_on - 0.1);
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
    let open = fight(base, "", 200);
    let bridge = odds(base, "terrain water from 0 17 to 60 23; terrain bridge from 28 17 to 32 23", 200);
    assert!(bridge.sampled.unwrap().mean("blue_up").unwrap() < open.mean("blue_up").unwrap() - 2.0);
    let kills = |side, kit| bridge.breakdown.kits.iter().find(|of| (of.side, &*of.name) == (side, kit)).unwrap().kills;
    for side in ["gold", "blue"] {
        assert!(kills(side, "pike") > 1.5 * kills(side, "sword and shield"), "{side}");
    }
}

#[test]
fn row_08_scattered_left_handers_make_seams_and_seams_cost_battles() {
    let seams = |placement| {
        fight(WALLS, &format!("gold lefties 30%; gold lefty placement {placement}"), 1).mean("gold_seams").unwrap()
    };
    assert_eq!(["scattered", "left", "right", "centre", "own squad"].map(seams), [6.0, 0.0, 1.0, 1.0, 0.0]);
    let changes = "assume lefty edge 0%; gold lefties 30%; blue lefties 30%; blue lefty placement left";
    assert!(gold(WALLS, changes) <= 1.0 - BEATS);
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
fn row_09_a_mirrored_field_with_every_hand_swapped_has_the_same_odds() {
    const RUNS: u32 = 1500;
    let base = "assume lefty edge 0%; gold squad 15 shield, half armour; gold squad 5 pike";
    // Squads stand in the order written, so Blue's are mirrored too.
    let one = "gold doctrine flank left; gold lefties 20%; gold lefty placement right; blue lefties 0%; terrain wall from 12 14 to 20 24
        blue squad 6 two-hander; blue squad 14 shield, half armour";
    let other = "gold doctrine flank right; gold lefties 80%; gold lefty placement right; blue lefties 100%; terrain wall from 48 14 to 40 24
        blue squad 14 shield, half armour; blue squad 6 two-hander";
    let [one, other] = [one, other].map(|rest| share(&fight(&format!("{base}; {rest}"), "", RUNS), "gold"));
    assert!((0.1..0.9).contains(&one), "a foregone battle would show nothing");
    assert!((one - other).abs() <= EQUAL_WITHIN * (2.0 * one * (1.0 - one) / f64::from(RUNS)).sqrt());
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
fn row_11_no_doctrine_is_the_best_answer_to_every_other() {
    let against = |blue| {
        DOCTRINES
            .map(|gold| share(&fight(WARBANDS, &format!("gold doctrine {gold}; blue doctrine {blue}"), 100), "gold"))
    };
    let table = DOCTRINES.map(against);
    for (index, doctrine) in DOCTRINES.iter().enumerate() {
        let others = table.iter().enumerate().filter(|&(blue, _)| blue != index);
        let shortfall = others
            .map(|(_, answers)| answers.iter().fold(0.0_f64, |best, &p| best.max(p)) - answers[index])
            .fold(0.0, f64::max);
        assert!(shortfall > 0.15, "nothing clearly answers any doctrine better than {doctrine} does");
    }
}

#[test]
fn row_12_battles_end_and_last_as_long_as_real_ones() {
    for name in preset_names() {
        let preset = Scenario::preset(&name).unwrap().to_string();
        if !preset.contains("game swordcraft") {
            continue;
        }
        let runs = if name == "friday-night" { 60 } else { 200 };
        let sampled = fight(&preset, &format!("name {name}"), runs);
        // A draw is the time limit, or the last two dropping each other.
        assert!(share(&sampled, "draw") < 0.02, "{name}");
    }
    for doctrine in DOCTRINES {
        let seconds = fight(WARBANDS, &format!("gold doctrine {doctrine}"), 50).mean("seconds").unwrap();
        assert!((30.0..=240.0).contains(&seconds), "{doctrine}: {seconds}");
    }
}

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

/// The rows that say "beats" or "helps", at other sizes, in other armour and on other fields.
#[test]
fn the_rows_hold_for_other_armies() {
    for (size, armour, arena) in
        [(12, "full", "30 by 30"), (12, "none", "60 by 40"), (30, "quarter", "45 by 70"), (48, "half", "90 by 50")]
    {
        let (pikes, healers) = (size / 3, size / 10);
        let mixed = format!("gold squad {} shield; gold squad {pikes} pike", size - pikes);
        let healed = |side| format!("{side} squad {} shield; {side} squad {healers} healer", size - healers);
        let rows = [
            (2, format!("gold squad {} two-hander; blue squad {size} two-hander", size + size / 6)),
            (3, format!("gold squad {size} shield; blue squad {size} shield; blue doctrine mob")),
            (5, format!("{mixed}; blue squad {size} shield")),
            (5, format!("{mixed}; blue squad {size} pike")),
            (6, format!("gold squad {size} shield; gold doctrine charge; blue squad {size} bow")),
            (10, format!("{}; {}; blue healing none", healed("gold"), healed("blue"))),
        ];
        for (row, base) in rows {
            let changes =
                format!("name Row {row} at {size}; arena {arena}; gold armour {armour}; blue armour {armour}");
            assert!(share(&fight(&base, &changes, 6000 / size), "gold") >= BEATS, "{base}; {changes}");
        }
    }
}

#[test]
fn a_healer_who_backs_away_is_caught() {
    let chase = "arena 200 by 200; gold squad 1 shield, at 100 100; blue squad 1 healer, at 100 103
        blue squad 3 shield, at 190 190, named Far; blue order Far, wait 600; time limit 25";
    assert!(fight(chase, "", 100).mean("blue_up").unwrap() < 3.3);
}
