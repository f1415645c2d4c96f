//! Fighting Fantasy on one core, by the times that the real binary reports for its solver and for its dice.

mod reported;

use criterion::{Criterion, criterion_group, criterion_main};

const DUEL: &str = "hero 10/20/10; enemy 11/18";

fn gamebook(criterion: &mut Criterion) {
    let route: String =
        (0..20).map(|fight| format!("meal; enemy {}/{}; ", 7 + fight % 5, 6 + fight * 7 % 13)).collect();
    let cases = [
        ("a million fights", format!("{DUEL}; runs 1000000"), "sampled"),
        ("the duel solved optimally", format!("{DUEL}; strategy optimal"), "exact"),
        ("twenty fights solved optimally", format!("hero 12/24/12; {route} strategy optimal"), "exact"),
    ];
    reported::bench(criterion, "gamebook", &cases);
}

criterion_group!(benches, gamebook);
criterion_main!(benches);
