//! The same rows at other sizes, with other kit and on other fields.

use super::*;

#[test]
fn row_01() {
    let armies =
        both("SIDE squad 7 two-hander, full armour; SIDE squad 4 pike; SIDE squad 2 crossbow; SIDE squad 1 mage");
    let field = "arena 40 by 60; terrain forest from 0 22 to 10 38; terrain forest from 30 22 to 40 38; terrain hill from 12 24 to 28 36";
    for doctrine in ["shield wall", "pincer", "skirmish"] {
        assert_even(&fight(&armies, &format!("{field}; gold doctrine {doctrine}; blue doctrine {doctrine}"), 400));
    }
}

#[test]
fn row_04() {
    let base = "arena 80 by 50; gold doctrine hold; gold squad 30 two-hander; blue squad 18 two-hander, at 35 19";
    let from = |place| share(&fight(base, &format!("blue squad 12 two-hander, {place}"), 2000), "gold");
    let head_on = from("at 47 19");
    assert!(from("at 58 12, facing 90") < head_on - 0.1);
    assert!(from("at 40 5, facing 180") < head_on - 0.1);
}

#[test]
fn row_07() {
    let armies = both("SIDE squad 3 shield, quarter armour; SIDE squad 1 spear, quarter armour");
    let base = format!("{armies}; arena 80 by 50; gold doctrine hold; gold size 32; blue size 48");
    assert_a_bridge_tells(&base, "terrain water from 0 21 to 80 29; terrain bridge from 37 21 to 43 29", "spear");
}

#[test]
#[ignore = "a long sweep"]
fn row_09() {
    let base = "assume lefty edge 0%; arena 40 by 50; gold squad 8 spear and shield; gold squad 3 two swords, at 20 16; blue squad 11 shield";
    let one = "gold lefties 0%; blue lefties 0%; blue doctrine flank right; terrain mud from 4 20 to 18 30";
    let other = "gold lefties 100%; blue lefties 100%; blue doctrine flank left; terrain mud from 22 20 to 36 30";
    assert_mirrored(base, one, other);
}

#[test]
#[ignore = "a long sweep"]
fn row_11() {
    assert_no_doctrine_answers_all(&both(
        "arena 45 by 50; SIDE squad 8 shield; SIDE squad 4 two-hander; SIDE squad 3 pike",
    ));
}

#[test]
#[ignore = "a long sweep"]
fn rows_03_05_06_and_10() {
    for (size, armour, arena) in
        [(12, "full", "30 by 30"), (12, "none", "60 by 40"), (30, "quarter", "45 by 70"), (48, "half", "90 by 50")]
    {
        let (pikes, healers) = (size / 3, size / 10);
        let mixed = format!("gold squad {} shield; gold squad {pikes} pike", size - pikes);
        let healed = |side| format!("{side} squad {} shield; {side} squad {healers} healer", size - healers);
        let rows = [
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
