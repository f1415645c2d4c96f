//! Paths among more corners than can all be linked to each other.

use super::*;
use crate::dice::{Dice, RunId};
use crate::games::swordcraft::terrain::waypoints::FEW_CORNERS;

fn wall(from: [f32; 2], to: [f32; 2]) -> TerrainFeature {
    TerrainFeature { kind: Terrain::Wall, from: from.into(), to: to.into() }
}

/// The metres that it takes, by the routes given, in strides of half a metre.
fn walk(ground: &Ground, mut at: Vec2, to: Vec2) -> Option<f32> {
    for strides in 0..100_000 {
        if at.distance(to) < REACHED {
            return Some(strides as f32 / 2.0);
        }
        let next = ground.route(at, to)?;
        assert!(ground.can_walk(at, next));
        at += (next - at).clamp_length_max(0.5);
    }
    panic!("the way to {to} goes round in circles at {at}");
}

/// Short walls at random between two rows of the field.
fn scattered(count: usize, width: f32, [low, high]: [f32; 2], dice: &mut Dice) -> Vec<TerrainFeature> {
    let mut one = || {
        let (x, y) = (dice.between(3.0, width - 3.0), dice.between(low, high));
        wall([x, y], [x + dice.between(-2.0, 2.0), y + dice.between(-2.0, 2.0)])
    };
    (0..count).map(|_| one()).collect()
}

#[test]
fn the_way_through_a_thousand_walls_is_nearly_straight() {
    let mut dice = Dice::new(RunId { seed: 1, run: 1 }, 0);
    let ground = Ground::new(Vec2::splat(300.0), &scattered(1000, 300.0, [60.0, 240.0], &mut dice)).unwrap();
    assert!(ground.waypoints.spots.len() > 10 * FEW_CORNERS);
    for _ in 0..200 {
        let [from, to] = [(); 2].map(|()| Vec2::new(dice.between(1.0, 299.0), dice.between(1.0, 299.0)));
        if ground.can_stand(from) && ground.can_stand(to) {
            let walked = walk(&ground, from, to).expect("there is a way");
            assert!(walked < 1.2 * from.distance(to) + 15.0, "{walked} m from {from} to {to}");
        }
    }
}

#[test]
fn a_long_narrow_maze_is_walked_to_its_end_unless_it_is_stopped_up() {
    let turn = |row: u8| {
        let (x, y) = (f32::from(row % 2) * 2.0, 80.0 + 1.6 * f32::from(row));
        wall([x, y], [x + 198.0, y])
    };
    let mut terrain = scattered(100, 200.0, [10.0, 70.0], &mut Dice::new(RunId { seed: 2, run: 1 }, 0));
    terrain.extend((0..12).map(turn));
    let across = |terrain: &[_]| {
        walk(&Ground::new(Vec2::new(200.0, 120.0), terrain).unwrap(), Vec2::new(100.0, 2.0), Vec2::new(100.0, 115.0))
    };
    assert!((2200.0..2600.0).contains(&across(&terrain).unwrap()));
    terrain.push(wall([100.0, 88.0], [100.0, 89.6]));
    assert_eq!(across(&terrain), None);
}

#[test]
fn overlapping_hills_slow_a_climb_no_more_than_one() {
    let hill = TerrainFeature { kind: Terrain::Hill, from: Vec2::splat(10.0), to: Vec2::splat(40.0) };
    let going =
        |hills| Ground::new(Vec2::splat(50.0), &vec![hill; hills]).unwrap().going(Vec2::new(25.0, 12.0), Vec2::Y);
    assert!(going(1) < 0.7 && going(300) == going(1));
}
