//! Axis & Allies on one core, by the times that the real binary reports for its solver and for its dice.
//! `docs/performance.md` has the baseline that these four battles are set against.

mod reported;

use criterion::{Criterion, criterion_group, criterion_main};

const LAND: &str = "attacker 20 infantry, 6 artillery, 8 tanks, 4 fighters, 2 bombers
    defender 29 infantry, 4 artillery, 3 tanks, 4 fighters";
const HUGE: &str = "attacker 70 infantry, 25 artillery, 35 tanks, 12 fighters, 8 bombers
    defender 111 infantry, 12 artillery, 10 tanks, 13 fighters";
const SEA: &str = "attacker 8 submarines, 5 destroyers, 2 cruisers, 2 battleships, 6 fighters, 2 bombers
    defender 5 submarines, 7 destroyers, 3 cruisers, 3 battleships, 6 fighters, 4 transports";

fn axis(criterion: &mut Criterion) {
    let cases = [
        ("40 v 40 solved", LAND.to_owned(), "exact"),
        ("150 v 150 solved", format!("{HUGE}; defender 4 infantry"), "exact"),
        ("150 v 150 with AAA solved", format!("{HUGE}; defender 4 aaa; defender loses aaa first"), "exact"),
        ("25 v 28 at sea solved", SEA.to_owned(), "exact"),
        ("200,000 battles of 40 v 40", format!("{LAND}; runs 200000"), "sampled"),
    ];
    reported::bench(criterion, "axis", &cases);
}

criterion_group!(benches, axis);
criterion_main!(benches);
