//! Fighter-steps a second, through the real binary and so with start-up and deployment included.
//! Criterion's "elements" are fighter-steps.

use std::{process::Command, time::Duration};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

const MIXED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/mixed.txt");

/// Fights a batch and gives its fighter-steps.
fn fight(size: u32, arena: &str, runs: u32, threads: u32) -> u64 {
    let output = Command::new(env!("CARGO_BIN_EXE_skirmish"))
        .args(["odds", MIXED, "--format", "json", "--threads", &threads.to_string(), "--set"])
        .arg(format!("gold size {size}; blue size {size}; arena {arena}; runs {runs}"))
        .output()
        .expect("the binary runs");
    let odds: serde_json::Value = serde_json::from_slice(&output.stdout).expect("it prints JSON");
    odds["timing"]["fighter_steps"].as_u64().expect("it counts its steps")
}

fn battles(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("fighter-steps");
    group.sampling_mode(SamplingMode::Flat).sample_size(10).warm_up_time(Duration::from_millis(200));
    for (size, arena, runs, threads) in
        [(25, "60 by 40", 200, 1), (25, "60 by 40", 200, 2), (250, "140 by 70", 6, 1), (2500, "500 by 100", 1, 1)]
    {
        group.throughput(Throughput::Elements(fight(size, arena, runs, threads)));
        group.bench_function(format!("{size} a side, threads {threads}"), |bencher| {
            bencher.iter(|| fight(size, arena, runs, threads))
        });
    }
}

/// Ten doctrines at 1,000 runs each, on two threads.
fn comparison(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("compare");
    group.sampling_mode(SamplingMode::Flat).sample_size(10).warm_up_time(Duration::from_millis(1));
    let arguments = ["compare", MIXED, "--vary", "gold doctrine", "--runs", "1000", "--threads", "2"];
    let compare = || Command::new(env!("CARGO_BIN_EXE_skirmish")).args(arguments).output().expect("the binary runs");
    group.bench_function("ten doctrines", |bencher| bencher.iter(|| assert!(compare().status.success())));
}

criterion_group!(benches, battles, comparison);
criterion_main!(benches);
