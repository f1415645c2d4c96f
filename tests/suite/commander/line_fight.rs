//! The rows that say how much each thing matters in a line fight, each on three sets of armies. The model was never
//! tuned on the third.

use super::*;

/// What each wears, how many there are, and their field.
const SETS: [(&str, u32, [u32; 2]); 3] =
    [("half armour", 25, [60, 40]), ("light helm", 30, [70, 50]), ("full armour", 20, [45, 36])];

fn walls() -> [String; 3] {
    SETS.map(|(gear, size, [width, depth])| {
        both(&format!("SIDE squad {size} shield, {gear}")) + &format!("; arena {width} by {depth}")
    })
}

fn chance(base: &str, changes: &str, runs: u32) -> f64 {
    share(&fight(base, changes, runs), "gold")
}

#[test]
fn row_02_a_fifth_more_usually_win() {
    for (walls, (_, size, _)) in walls().iter().zip(SETS) {
        assert!((0.68..=0.9).contains(&gold(walls, &format!("gold size {}", size * 6 / 5))));
    }
    assert!((0.68..=0.9).contains(&gold(WALLS, "gold size 18; blue size 15")));
}

#[test]
fn row_08_seams_cost_battles_but_under_twenty_points() {
    for walls in walls() {
        let base =
            format!("{walls}; assume lefty edge 0%; gold lefties 30%; blue lefties 30%; blue lefty placement left");
        let [scattered, grouped] =
            ["scattered", "left"].map(|place| fight(&base, &format!("gold lefty placement {place}"), 500));
        assert!(scattered.mean("gold_seams") > grouped.mean("gold_seams"));
        let cost = share(&grouped, "gold") - share(&scattered, "gold");
        println!("row 8: {cost:.3}");
        assert!((0.03..0.2).contains(&cost));
    }
}

#[test]
fn row_17_in_a_mixed_line_the_long_weapons_do_most_of_the_killing() {
    for ((gear, size, _), long) in SETS.into_iter().flat_map(|set| [(set, "spear"), (set, "pike")]) {
        let armies =
            both(&format!("SIDE squad {} shield, {gear}; SIDE squad {} {long}, {gear}", size - size / 3, size / 3));
        let kits = odds(&armies, "", 60).breakdown.kits;
        let kills = |kit| kits.iter().filter(|row| row.name == kit).map(|row| row.kills).sum::<f64>();
        let ratio = kills(long) / kills("sword and shield");
        println!("row 17: a {long} makes {ratio:.1} times a shield's kills");
        assert!((1.5..=5.0).contains(&ratio));
    }
}

#[test]
#[ignore = "a long sweep"]
fn row_18_no_doctrines_odds_jump_with_the_ground_or_the_spacing() {
    const SPACINGS: [f32; 10] = [0.8, 1.3, 1.3, 0.8, 0.9, 0.9, 1.0, 0.8, 0.8, 2.5];
    for (walls, (.., [width, depth])) in walls().iter().zip(SETS) {
        for (doctrine, spacing) in DOCTRINES.into_iter().zip(SPACINGS) {
            let with = |change: &str| chance(&format!("{walls}; gold doctrine {doctrine}"), change, 600);
            let (deeper, wider) =
                (format!("arena {width} by {}", depth + 10), format!("arena {} by {depth}", width + 10));
            let usual = with("");
            let moved = [deeper, wider, format!("gold spacing {:.1}", spacing + 0.1)]
                .map(|change| (with(&change) - usual).abs());
            println!("row 18: {doctrine} moves by {moved:.3?}");
            assert!(moved.iter().all(|&points| points <= 0.08));
        }
    }
}

#[test]
fn row_19_the_order_of_squad_lines_changes_nothing_when_the_doctrine_detaches() {
    let armies = [
        ["16 shield", "8 two-hander", "2 healer"],
        ["6 shield, full plate", "9 shield, novice", "5 two swords, as flankers"],
        ["7 spear", "7 sword and buckler", "7 shield, lefties 50%"],
    ];
    for (squads, doctrine) in
        armies.into_iter().flat_map(|squads| DOCTRINES[4..].iter().map(move |doctrine| (squads, doctrine)))
    {
        let in_order = |order: [usize; 3]| {
            let lines = order.map(|place| format!("blue squad {}", squads[place])).join("; ");
            fight(&format!("gold squad 22 shield; {lines}"), &format!("blue doctrine {doctrine}"), 6)
        };
        let first = in_order([0, 1, 2]);
        assert!(first == in_order([1, 0, 2]) && first == in_order([2, 1, 0]), "{doctrine}: {squads:?}");
    }
}

#[test]
#[ignore = "a long sweep"]
fn row_20_every_doctrine_has_a_chance_and_a_reserve_answers_flankers() {
    for walls in walls() {
        for doctrine in ["reserve", "skirmish", "refused flank"] {
            assert!(gold(&walls, &format!("gold doctrine {doctrine}")) >= 0.25);
        }
        for flankers in ["flank left", "flank right", "pincer"] {
            let [reserve, mob] = ["reserve", "mob"]
                .map(|ours| chance(&walls, &format!("gold doctrine {ours}; blue doctrine {flankers}"), 500));
            assert!(reserve > mob);
        }
    }
}

#[test]
fn row_21_one_mixed_squad_fights_about_as_well_as_squads_by_kit() {
    let rosters = [
        [("shield", 14), ("pike", 6), ("bow", 3), ("healer", 2)],
        [("spear and shield", 9), ("two-hander", 4), ("polearm", 5), ("crossbow", 4)],
        [("shield", 12), ("spear", 8), ("mage", 2), ("banner", 1)],
    ];
    for (roster, (gear, ..)) in rosters.into_iter().zip(SETS) {
        let army = |side: &str, squad: &dyn Fn(&str) -> String| -> String {
            let kits = roster.iter().flat_map(|&(kit, count)| std::iter::repeat_n(kit, count));
            kits.enumerate()
                .map(|(number, kit)| format!("{side} fighter F{number}, {kit}, {gear}, in {}\n", squad(kit)))
                .collect()
        };
        let by_kit = |kit: &str| format!("Our {kit}");
        let against_the_same = |squad| gold(&(army("gold", squad) + &army("blue", &by_kit)), "");
        assert!((against_the_same(&|_| "All".into()) - against_the_same(&by_kit)).abs() <= 0.15);
    }
}
