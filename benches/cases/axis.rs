//! Axis & Allies, solved and sampled.

use super::{Case, MILLIONS, SECONDS, SOLVE, SOLVING, case, sample};

const LAND: &str = "attacker 20 infantry, 6 artillery, 8 tanks, 4 fighters, 2 bombers
    defender 29 infantry, 4 artillery, 3 tanks, 4 fighters";
const HUGE: &str = "attacker 70 infantry, 25 artillery, 35 tanks, 12 fighters, 8 bombers
    defender 111 infantry, 12 artillery, 10 tanks, 13 fighters";
const SEA: &str = "attacker 8 submarines, 5 destroyers, 2 cruisers, 2 battleships, 6 fighters, 2 bombers
    defender 5 submarines, 7 destroyers, 3 cruisers, 3 battleships, 6 fighters, 4 transports";
const UNDER_FIRE: &str = "attacker 16 infantry, 6 artillery, 8 tanks, 7 fighters, 3 bombers
    defender 26 infantry, 4 artillery, 3 aaa, 3 tanks, 4 fighters";
const FLEETS: &str =
    "attacker 10 submarines, 8 destroyers, 4 cruisers, 3 battleships, 3 carriers, 9 fighters, 3 bombers
    defender 8 submarines, 10 destroyers, 4 cruisers, 3 battleships, 4 carriers, 8 fighters, 3 transports";
const LANDING: &str =
    "attacker 4 submarines, 8 destroyers, 4 cruisers, 3 battleships, 3 carriers, 8 fighters, 10 transports
    defender 10 submarines, 12 destroyers, 5 cruisers, 2 battleships, 4 carriers, 7 fighters
    then land 10 infantry, 5 artillery, 5 tanks; shore 16 infantry, 2 artillery, 2 fighters";
/// Too large to solve, because so many hits cannot fall on every kind of ship.
const NO_DESTROYERS: &str = "attacker 30 submarines, 20 fighters, 10 bombers, 10 battleships
    defender 30 submarines, 10 carriers, 20 fighters, 10 cruisers";
const RAID: &str = "raid 20 bombers, 10 tactical bombers, 10 fighters; interceptors 40 fighters; target air base";

/// Each is 40 v 40, and is to be solved in under a second.
const FEATURES: [(&str, &str, &str); 11] = [
    ("technologies", UNDER_FIRE, "attacker has heavy bombers, advanced artillery, jet fighters; defender has radar"),
    ("allies and counts", UNDER_FIRE, "defender without 6 inf; defender 6 inf of UK; attacker loses 9 inf, 2 tanks"),
    ("smartest orders", UNDER_FIRE, "attacker loses smartest first; defender loses smartest first"),
    ("best retreat", UNDER_FIRE, "attacker retreats when it pays; territory worth 8"),
    ("counter-attack", UNDER_FIRE, "counter 20 infantry, 6 artillery, 10 tanks, 4 fighters"),
    ("smartest order at sea", FLEETS, "attacker loses smartest first"),
    ("best retreat at sea", FLEETS, "attacker retreats when it pays"),
    ("kamikaze and scramble", FLEETS, "kamikaze 2 at battleship, 2 at carrier, 2 at cruiser; scramble 3 fighters"),
    ("landing", LANDING, ""),
    ("landing, best retreat", LANDING, "attacker retreats when it pays"),
    ("raid", RAID, ""),
];

pub fn cases() -> Vec<Case> {
    let feature =
        |(name, forces, more)| case(format!("axis, 40 v 40, {name}"), format!("{forces}; {more}"), SOLVE, &[SOLVING]);
    let plain = [
        case("axis, 40 v 40", LAND, SOLVE, &[SOLVING]),
        case("axis, 150 v 150", format!("{HUGE}; defender 4 infantry"), SOLVE, &[SOLVING]),
        case(
            "axis, 150 v 150 with AAA",
            format!("{HUGE}; defender 4 aaa; defender loses aaa first"),
            SOLVE,
            &[SOLVING],
        ),
        case("axis, 25 v 28 at sea", SEA, SOLVE, &[SOLVING]),
        case("axis, 40 v 40 sampled", LAND, &sample(500_000, 1), &[MILLIONS]),
        case("axis, 40 v 40, least defence", LAND, "advise --defend --chance 30%", &[SECONDS]),
        case("axis, 40 v 40, purchase", LAND, "advise --buy 30", &[SECONDS]),
        case("axis, slow, a purchase at sea", FLEETS, "advise --buy 40", &[SECONDS]),
        case("axis, slow, retreats at sea", NO_DESTROYERS, "compare --vary attacker+retreats", &[SECONDS]),
    ];
    plain.into_iter().chain(FEATURES.map(feature)).collect()
}
