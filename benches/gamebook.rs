//! Fighting Fantasy on one core, by the times that the real binary reports for its solver and for its dice.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

const DUEL: &str = "hero 10/20/10; enemy 11/18";

fn seconds(scenario: &str, method: &str) -> Duration {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_skirmish"));
    command.args(["odds", "-", "--format", "json", "--threads", "1", "--method", method]).write_stdin(scenario);
    let odds: serde_json::Value =
        serde_json::from_slice(&command.output().expect("it runs").stdout).expect("it prints JSON");
    Duration::from_secs_f64(odds["timing"][format!("{method}_seconds")].as_f64().expect("it times itself"))
}

fn gamebook(criterion: &mut Criterion) {
    let route: String =
        (0..20).map(|fight| format!("meal; enemy {}/{}; ", 7 + fight % 5, 6 + fight * 7 % 13)).collect();
    let cases = [
        ("a million fights", format!("{DUEL}; runs 1000000"), "sampled"),
        ("the duel solved optimally", format!("{DUEL}; strategy optimal"), "exact"),
        ("twenty fights solved optimally", format!("hero 12/24/12; {route} strategy optimal"), "exact"),
    ];
    let mut group = criterion.benchmark_group("gamebook");
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(500));
    for (name, scenario, method) in cases {
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|times| (0..times).map(|_| seconds(&scenario, method)).sum())
        });
    }
}

criterion_group!(benches, gamebook);
criterion_main!(benches);
