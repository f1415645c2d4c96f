//! The app's own work at 200 a side: a frame, a scrub, and the size of ten minutes of history.

use criterion::{Criterion, criterion_group, criterion_main};
use skirmish::{AppRig, Scenario};

/// Respawn keeps everyone fighting for the whole ten minutes.
fn ten_minutes(size: u32) -> Scenario {
    let friday = Scenario::preset("friday-night").expect("it is a preset");
    friday.with(&format!("respawn every 20; gold size {size}; blue size {size}")).expect("it can be fought")
}

fn app(criterion: &mut Criterion) {
    let mut rig = AppRig::new(ten_minutes(200));
    criterion.bench_function("a frame, while the battle is still being fought ahead", |bencher| {
        bencher.iter_custom(|frames| {
            let frame = |_| {
                if rig.is_recorded() {
                    rig = AppRig::new(ten_minutes(200));
                }
                // The thick of the fight, not the quiet walk up to it.
                rig.scrub(0.9);
                let started = std::time::Instant::now();
                rig.frame();
                started.elapsed()
            };
            (0..frames).map(frame).sum()
        });
    });

    while !rig.is_recorded() {
        rig.frame();
    }
    let mut share = 0.0_f32;
    criterion.bench_function("a scrub to a distant moment, and its frame", |bencher| {
        bencher.iter(|| {
            share = (share + 0.618).fract();
            rig.scrub(share);
            rig.frame();
        });
    });

    let (ticks, bytes) = rig.history();
    println!("history: {ticks} ticks in {:.1} MB", bytes as f64 / 1e6);
    for size in [200, 1000] {
        let mut rig = AppRig::new(ten_minutes(size));
        rig.frame();
        let (pieces, pairs) = rig.pieces();
        println!("{size} a side: {pieces} pieces share {pairs} pairs of mesh and material");
    }
}

criterion_group!(benches, app);
criterion_main!(benches);
