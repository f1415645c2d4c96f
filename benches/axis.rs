//! Axis & Allies on one core. `docs/performance.md` has the baseline that these four battles are set against.

mod reported;

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use skirmish::Scenario;

const LAND: &str = "attacker 20 infantry, 6 artillery, 8 tanks, 4 fighters, 2 bombers
    defender 29 infantry, 4 artillery, 3 tanks, 4 fighters";
const HUGE: &str = "attacker 70 infantry, 25 artillery, 35 tanks, 12 fighters, 8 bombers
    defender 111 infantry, 12 artillery, 10 tanks, 13 fighters";
const SEA: &str = "attacker 8 submarines, 5 destroyers, 2 cruisers, 2 battleships, 6 fighters, 2 bombers
    defender 5 submarines, 7 destroyers, 3 cruisers, 3 battleships, 6 fighters, 4 transports";

fn axis(criterion: &mut Criterion) {
    let battles = [
        ("40 v 40", LAND.to_owned()),
        ("150 v 150", format!("{HUGE}; defender 4 infantry")),
        ("150 v 150 with AAA", format!("{HUGE}; defender 4 aaa; defender loses aaa first")),
        ("25 v 28 at sea", SEA.to_owned()),
    ];
    // As the app solves them, again and again in one process. `odds` also rolls one battle, which is timed too.
    let mut group = criterion.benchmark_group("axis solved");
    group.sample_size(20).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(4));
    for (name, text) in battles {
        let scenario: Scenario = format!("{text}; runs 1").parse().expect("it is valid");
        group.bench_function(name, |bencher| bencher.iter(|| scenario.odds().exact.expect("it is solved")));
    }
    group.finish();
    let cases = [
        ("40 v 40 solved in a new process", LAND.to_owned(), "exact"),
        ("200,000 battles of 40 v 40", format!("{LAND}; runs 200000"), "sampled"),
    ];
    reported::bench(criterion, "axis", &cases);
}

criterion_group!(benches, axis);
criterion_main!(benches);
