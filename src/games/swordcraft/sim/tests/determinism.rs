//! The promise that a seed is always the same battle.

use super::*;

/// FNV-1a over the exact bits of every position, and every hit point, at every stride.
fn fingerprint(battle: &mut Battle) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    while battle.ending().is_none() {
        battle.step();
        for (_, fighter) in battle.world.resource::<Snapshot>().all() {
            for word in [fighter.at.x.to_bits(), fighter.at.y.to_bits(), fighter.hp.into()] {
                hash = (hash ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
            }
        }
    }
    hash
}

/// Its own text, so that a preset can change without changing the model.
const GOLDEN: &str = "seed 7; gold doctrine pincer; blue doctrine reserve; mode capture the flag; respawn every 40; time limit 120
    gold squad 12 shield, half armour; gold squad 4 pike; gold squad 3 bow; gold squad 2 healer; gold squad 1 war machine
    blue squad 10 spear and shield; blue squad 6 two-hander, full armour, at 20 28, facing 15; blue squad 2 mage; blue squad 1 banner
    terrain water from 0 18 to 14 22; terrain bridge from 5 17 to 8 23; terrain wall from 40 18 to 46 24
    terrain forest from 48 5 to 58 30; terrain hill from 20 2 to 36 14; terrain mud from 22 18 to 30 22";

#[test]
fn golden_hash() {
    let deployment = scenario(GOLDEN).ready;
    let hash = (1..=3).fold(0_u64, |hash, run| {
        hash.rotate_left(7) ^ fingerprint(&mut Battle::new(deployment.clone(), RunId { seed: 7, run }))
    });
    assert_eq!(
        (crate::catalog::MODEL, hash),
        (6, 8_564_762_052_403_420_335),
        "A seed no longer gives the battle it gave. If the model was meant to change, put the new hash here, and raise \
         catalog::MODEL if the old one was released. If not, look for a draw, sum or tie-break that follows query order."
    );
}

#[test]
fn skipping_to_a_checkpoint_gives_the_battle_that_replaying_would() {
    let presets = ["friday-night", "half-known", "field-hospital", "the-gate"];
    let preset = |name| Preset::find(name).unwrap().text;
    let orders = "gold squad 9 shield, named Wall; blue squad 9 spear; at 30 gold all charge; when gold Wall loses 30% blue all fall back";
    let stalemate = "gold squad 3 shield; blue squad 3 pike; terrain wall from 0 20 to 60 20; time limit 900";
    for text in presets.map(preset).into_iter().chain([GOLDEN, orders, stalemate]) {
        for seconds in [0.0, 0.3, 11.0, 29.5, 64.0, 101.0] {
            let resumed = scenario(text).with("time limit 200").unwrap().resumed(2, seconds).ready;
            let [mut first, mut replayed, mut skipped] =
                [1, 2, 2].map(|run| Battle::new(resumed.clone(), RunId { seed: 7, run }));
            while first.is_replaying() {
                first.step();
                replayed.step();
            }
            skipped.skip_to(&first.checkpoint());
            let [replayed, skipped] = [replayed, skipped].map(|mut battle| {
                (fingerprint(&mut battle), format!("{:?}", battle.scoreboard()), battle.resource::<Luck>().total)
            });
            assert!(replayed == skipped, "from {seconds} s of {text}");
        }
    }
}

#[test]
fn a_run_is_the_same_fresh_reused_watched_and_in_any_query_order() {
    let scenario = scenario(GOLDEN);
    let id = |run| RunId { seed: 7, run };
    let fresh = || {
        let mut battle = Battle::new(scenario.ready.clone(), id(5));
        battle.step();
        battle
    };
    let expected = fingerprint(&mut fresh());
    assert_eq!(fingerprint(&mut scenario.battle(5)), expected, "watched");

    let other =
        super::scenario("gold squad 9 bow; blue squad 3 pike; blue squad 2 healer; terrain wall from 0 20 to 60 20");
    let mut reused = Battle::new(scenario.ready.clone(), id(4));
    assert_ne!(fingerprint(&mut reused), expected);
    reused.restart(other.ready.clone(), id(4));
    reused.finish();
    reused.restart(scenario.ready.clone(), id(5));
    reused.step();
    assert_eq!(fingerprint(&mut reused), expected, "reused");

    #[derive(Component)]
    struct Elsewhere;
    let mut shuffled = fresh();
    let entities: Vec<_> = shuffled.world.iter_entities().map(|entity| entity.id()).collect();
    for &entity in entities.iter().rev().step_by(2) {
        shuffled.world.entity_mut(entity).insert(Elsewhere);
    }
    assert_eq!(fingerprint(&mut shuffled), expected, "shuffled");
}
