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
const FEATURES: [(&str, &str, &str); 13] = [
    ("technologies", UNDER_FIRE, "attacker has heavy bombers, advanced artillery, jet fighters; defender has radar"),
    ("allies and counts", UNDER_FIRE, "defender without 6 inf; defender 6 inf of UK; attacker loses 9 inf, 2 tanks"),
    ("smartest orders", UNDER_FIRE, "attacker loses smartest first; defender loses smartest first"),
    ("best retreat", UNDER_FIRE, "attacker retreats when it pays; territory worth 8"),
    ("retreat below a chance", UNDER_FIRE, "attacker retreats when the chance falls below 30%"),
    ("strafe", UNDER_FIRE, "attacker strafes"),
    ("counter-attack", UNDER_FIRE, "counter 20 infantry, 6 artillery, 10 tanks, 4 fighters"),
    ("smartest order at sea", FLEETS, "attacker loses smartest first"),
    ("best retreat at sea", FLEETS, "attacker retreats when it pays"),
    ("kamikaze and scramble", FLEETS, "kamikaze 2 at battleship, 2 at carrier, 2 at cruiser; scramble 3 fighters"),
    ("landing", LANDING, ""),
    ("landing, best retreat", LANDING, "attacker retreats when it pays"),
    ("raid", RAID, ""),
];

/// A first turn of 1940: eight battles, and six planes of which no two are alike in both kind and reach.
const TURN: &str = "battle France; attacker 7 infantry, 4 mechs, 3 artillery, 4 tanks; defender 6 infantry, 2 artillery, 2 tanks, 1 aaa, 1 fighter
    battle Yugoslavia; attacker 6 infantry, 2 artillery, 3 tanks; defender 5 infantry
    battle Normandy; attacker 2 infantry, 2 tanks; defender 1 infantry, 1 artillery
    battle Moscow; attacker 20 infantry, 6 artillery, 10 tanks, 4 fighters; defender 29 infantry, 4 artillery, 2 aaa, 3 tanks, 2 fighters
    battle Sea Zone 110; attacker 2 submarines, 1 battleship, 2 fighters; defender 1 battleship, 2 cruisers; scramble 3 fighters
    battle Sea Zone 111; attacker 2 submarines, 1 fighter; defender 1 battleship, 1 cruiser, 1 destroyer
    battle Sea Zone 106; attacker 1 submarine; defender 1 destroyer, 1 transport
    battle Scotland; attacker 2 transports, 1 cruiser; defender 1 destroyer; then land 2 infantry, 2 tanks; shore 2 infantry, 1 fighter
    spare 1 fighter, 1 tactical bomber, 1 bomber
    spare 1 fighter, 1 tactical bomber, 1 bomber, reaches France, Normandy, Moscow, Sea Zone 110, Sea Zone 111, Scotland";

/// A TripleA history of 200 battles among four powers, with moves and dice. Every fourth is at sea, and every tenth
/// has about 40 units a side.
fn history() -> String {
    const POWERS: [&str; 4] = ["Germans", "Russians", "Japanese", "British"];
    let battle = |number: usize| {
        let (attacker, defender, size) = (
            POWERS[number / 10 % 4],
            POWERS[(number / 10 + 1) % 4],
            if number % 10 == 9 { 15 } else { 1 + number % 6 },
        );
        let ([cheap, dear], cost) =
            if number.is_multiple_of(4) { (["submarines", "cruisers"], 6) } else { (["infantry", "armour"], 3) };
        let attack = format!("{} {cheap}, {size} {dear} and {} fighters", size + 1, 1 + size / 2);
        let defence = format!("{} {cheap} and {size} {dear}", 2 * size);
        let moves = format!("2 {cheap} moved from Poland to Zone {number}\n").repeat(8);
        let dice = |round| {
            format!(
                "{attacker} roll dice for {attack} in Zone {number}, round {round} : 2/9 hits
            {defender} roll dice for {defence} in Zone {number}, round {round} : 1/6 hits\n"
            )
        };
        format!(
            "Combat Move - {attacker}\n{moves}Combat - {attacker}\nBattle in Zone {number}
            {attacker} attack with {attack}\n{defender} defend with {defence}\n{}\
            {attacker} win with 1 fighter remaining. Battle score for attacker is {}
            Casualties for {attacker}: {size} {cheap}\nCasualties for {defender}: {defence}\n",
            [1, 2, 3].map(dice).concat(),
            3 * size * cost
        )
    };
    (0..200).map(battle).collect()
}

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
        case("axis, a turn of eight battles", TURN, "odds", &[SECONDS]),
        case("axis, a turn of eight battles, dealing six planes", TURN, "advise", &[SECONDS]),
        case("axis, a turn of eight battles, dealing by the swing", TURN, "advise --measure swing", &[SECONDS]),
        case("axis, a game of 200 battles", history(), "odds", &[SECONDS]),
        case("axis, slow, a purchase at sea", FLEETS, "advise --buy 40", &[SECONDS]),
        case("axis, slow, retreats at sea", NO_DESTROYERS, "compare --vary attacker+retreats", &[SECONDS]),
    ];
    plain.into_iter().chain(FEATURES.map(feature)).collect()
}
