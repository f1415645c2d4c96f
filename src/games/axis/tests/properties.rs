//! Property tests: what must hold of any battle.

use crate::games::axis::bomb::Facility;
use crate::games::axis::order::PresetOrder;
use crate::games::axis::rules::Outcome;
use crate::games::axis::units::Side;
use proptest::{collection::vec, prelude::*, sample::select};

use super::*;

const ATTACKING: &str = "infantry, mech, artillery, tank, fighter, tactical bomber, bomber";
const DEFENDING: &str = "aaa, infantry, mech, artillery, tank, fighter, tactical bomber, bomber";
const SEA: &str = "submarine, submarine, transport, destroyer, cruiser, carrier, battleship, damaged battleship, \
    fighter, tactical bomber, bomber";
const ORDERS: &[&str] = &[
    "dice low luck",
    "from round 2",
    "attacker keeps 2 land",
    "attacker submerges",
    "defender submerges",
    "attacker loses dearest first",
    "defender loses weakest first",
    "attacker loses fighters, destroyers, artillery",
    "defender loses destroyers, fighters, tanks",
    "attacker loses 1 fighter, 1 infantry, 1 submarine, 1 battleship, 2 tanks, fighters",
    "defender loses 1 submarine, 1 bomber, 2 infantry, 1 carrier, destroyers",
    "attacker has heavy bombers, advanced artillery, super submarines",
    "attacker has improved mech, jet fighters, improved shipyards",
    "defender has radar, improved shipyards, heavy bombers, jet fighters",
    "territory worth 7",
    "rules 1941",
    "rules 1942",
    "rules anniversary",
    "unit infantry attacks 0, costs 2; unit tank attacks 5, defends 2; unit transport defends 1",
    "unit marine like infantry, attacks 2; attacker lands 2 marines; defender 1 marine",
    "unit jet like fighter, attacks 4, defends 5; defender 1 jet; attacker 1 jet",
    "unit wolf like submarine, attacks 3, takes 2 hits; defender 1 wolf; attacker 2 wolfs",
    "unit escort like destroyer, attacks 1, costs 5; defender 1 escort; attacker 1 escort",
    "overland 2 infantry, 1 tank",
];
const RETREATS: &[&str] = &[
    "attacker retreats never",
    "attacker retreats after 1 round",
    "attacker retreats after 2 rounds",
    "attacker retreats at 1 unit",
    "attacker retreats at 3 units",
    "attacker retreats when only air is left",
    "attacker retreats when only transports are left",
    "attacker retreats when the chance falls below 40%",
    "attacker strafes at 20%",
];
const SOLVED: &[&str] =
    &["attacker retreats when it pays", "attacker loses smartest first", "defender loses smartest first"];

/// A random force of the units in a comma-separated list.
fn force(units: &'static str) -> impl Strategy<Value = String> {
    let units: Vec<_> = units.split(", ").collect();
    let entry = (1..4_u8, select(units)).prop_map(|(count, unit)| format!("{count} {unit}"));
    vec(entry, 1..5).prop_map(|entries| entries.join(", "))
}

/// Half of the time, a statement with a force of those units.
fn maybe(start: &'static str, units: &'static str) -> impl Strategy<Value = String> {
    prop::option::of(force(units))
        .prop_map(move |force| force.map_or(String::new(), |force| format!("{start} {force}")))
}

/// Joins statements into a scenario, leaving out any that conflict with earlier ones or would start another
/// battle unasked.
fn fitted(statements: impl Strategy<Value = Vec<String>>) -> impl Strategy<Value = String> {
    statements.prop_map(|statements| {
        statements
            .into_iter()
            .reduce(|text, more| {
                let may_be_several = text.starts_with("battle");
                let fits = |read: Checked<TurnPlan>| may_be_several || read.ready.alone().is_some();
                Some(format!("{text}; {more}")).filter(|text| text.parse().is_ok_and(fits)).unwrap_or(text)
            })
            .unwrap()
    })
}

fn battle(orders: Vec<&'static str>) -> impl Strategy<Value = String> {
    const PLAIN: &str = "infantry, tank, fighter, bomber";
    let sides = |attacking, defending| {
        (force(attacking), force(defending)).prop_map(|(a, d)| format!("attacker {a}; defender {d}"))
    };
    let said = |statements: &'static [&'static str]| select(statements).prop_map(String::from);
    let from_the_sea = &["", "", "bombard 2 cruisers", "attacker lands 2 infantry, 1 tank; bombard 1 battleship"];
    let ally = &["", "defender 1 infantry of UK, 1 aaa of Russia"];
    let kamikaze = &["", "kamikaze 2 at battleship", "kamikaze 3 at destroyers", "kamikaze 1 at carrier"];
    let landing = &[
        "attacker 2 transports; then land 3 infantry, 1 tank",
        "attacker 3 transports; then land 2 artillery, 1 infantry, 1 fighter",
    ];
    let scramble = &["", "scramble 2 fighters"];
    let forces = prop_oneof![
        2 => (sides(ATTACKING, DEFENDING), maybe("wave", ATTACKING), said(from_the_sea), maybe("counter", ATTACKING), said(ally)),
        1 => (sides(PLAIN, PLAIN), maybe("wave", PLAIN), said(from_the_sea), maybe("counter", PLAIN), said(ally)),
        2 => (sides(SEA, SEA), maybe("wave", SEA), said(kamikaze), said(scramble), said(&[""])),
        1 => (sides(SEA, SEA), said(landing), maybe("shore", DEFENDING), maybe("counter", PLAIN), said(kamikaze)),
    ];
    fitted((forces, vec(select(orders), 0..5), any::<u32>()).prop_map(|(forces, orders, seed)| {
        <[String; 5]>::from(forces)
            .into_iter()
            .chain(orders.into_iter().map(String::from))
            .chain([format!("seed {seed}")])
            .collect()
    }))
}

fn raid() -> impl Strategy<Value = String> {
    let parts = (
        force("bomber"),
        select(&Facility::ALL[..4]),
        0..7_u8,
        maybe("raid", "fighter, tactical bomber"),
        maybe("interceptors", "fighter"),
    );
    let targets: &[&str] = &["target air base, by 1 bomber", "target naval base"];
    fitted((parts, vec(select([ORDERS, SOLVED, targets, targets].concat()), 0..5)).prop_map(
        |((bombers, target, damage, more, interceptors), orders)| {
            let first = format!("raid {bombers}; target {target}, damaged {damage}");
            [first, more, interceptors].into_iter().chain(orders.into_iter().map(String::from)).collect()
        },
    ))
}

/// Up to three battles, and spare units.
fn turn() -> impl Strategy<Value = String> {
    let spares = (maybe("spare", ATTACKING), maybe("defender spare", SEA), maybe("spare", "fighter, bomber"));
    fitted((vec(anything(), 3), spares).prop_map(|(battles, (any, defending, far))| {
        let battles = battles.into_iter().map(|battle| format!("battle; {battle}"));
        battles.chain([any, defending, format!("{far}, reaches Battle 2")]).collect()
    }))
}

fn anything() -> impl Strategy<Value = String> {
    prop_oneof![9 => battle([ORDERS, RETREATS, SOLVED, &SOLVED[..1]].concat()), 1 => raid()]
}

proptest! {
    #![proptest_config(crate::seeded_cases(400))]

    /// The dice could not agree if a battle of theirs went on for ever.
    #[test]
    fn the_dice_agree_with_the_solver(text in anything()) {
        assert_dice_agree(&text);
    }

    #[test]
    fn what_is_written_reads_the_same(text in anything()) {
        let written = read(&text).to_string();
        prop_assert!(written.lines().all(|line| line.len() <= 72));
        prop_assert_eq!(read(&written), read(&text));
        prop_assert_eq!(read(&written).to_string(), written);
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(150))]

    #[test]
    fn a_turn_is_written_as_it_is_read(text in turn()) {
        let written = read(&text).to_string();
        prop_assert!(written.lines().all(|line| line.len() <= 72));
        prop_assert_eq!(read(&written), read(&text));
    }

    #[test]
    fn no_fixed_retreat_beats_the_best(text in battle(ORDERS.into())) {
        let prize = f64::from(plan(&text).scenario.territory_worth);
        let worth = |retreat: &str| {
            let distribution = solved(&format!("{text}; {retreat}"));
            distribution.mean("swing") + prize * distribution.chance(Outcome::Captures)
        };
        let best = worth(SOLVED[0]);
        // There is no strafe at sea.
        for fixed in RETREATS.iter().filter(|fixed| format!("{text}; {fixed}").parse::<Scenario>().is_ok()) {
            prop_assert!(best >= worth(fixed) - 1e-7, "{} gives {} against {}", fixed, worth(fixed), best);
        }
    }

    #[test]
    fn no_ready_made_order_beats_the_smartest(text in battle(ORDERS.into()), side in select(Side::ALL)) {
        let goal_outcomes = plan(&text).goal_outcomes(side);
        let chance = |order: &PresetOrder| {
            let distribution = solved(&format!("{text}; {side} loses {order}"));
            goal_outcomes.iter().map(|&outcome| distribution.chance(outcome)).sum::<f64>()
        };
        let smartest = chance(&PresetOrder::Smartest);
        for order in &PresetOrder::ALL[..3] {
            prop_assert!(smartest >= chance(order) - 1e-5, "{} gives {} against {}", order, chance(order), smartest);
        }
    }
}
