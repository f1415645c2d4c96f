//! Benchmarks a dice game by the times that the real binary reports.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

fn seconds(scenario: &str, method: &str) -> Duration {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_skirmish"));
    command.args(["odds", "-", "--format", "json", "--threads", "1", "--method", method]).write_stdin(scenario);
    let odds: serde_json::Value =
        serde_json::from_slice(&command.output().expect("it runs").stdout).expect("it prints JSON");
    Duration::from_secs_f64(odds["timing"][format!("{method}_seconds")].as_f64().expect("it times itself"))
}

/// Each case is a name, a scenario, and the method to time.
pub fn bench(criterion: &mut Criterion, game: &str, cases: &[(&str, String, &str)]) {
    let mut group = criterion.benchmark_group(game);
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(500));
    for (name, scenario, method) in cases {
        group.bench_function(*name, |bencher| {
            bencher.iter_custom(|times| (0..times).map(|_| seconds(scenario, method)).sum())
        });
    }
}
