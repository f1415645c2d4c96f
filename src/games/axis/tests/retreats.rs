//! The retreat below a chance and the strafe, against a plain recursion that shares nothing with the solver.

use super::*;

/// The chance of each number of hits from dice that hit on these values.
fn hits(values: &[u8]) -> Vec<f64> {
    values.iter().fold(vec![1.0], |before, &value| {
        let (hit, at) = (f64::from(value) / 6.0, |count: usize| before.get(count).copied().unwrap_or(0.0));
        (0..=before.len()).map(|count| at(count) * (1.0 - hit) + at(count.wrapping_sub(1)) * hit).collect()
    })
}

/// The chance of a capture, where each side is its units' values in order of loss. `leaves` is asked after each round,
/// with the chance if the attacker stays and the chance that the next round destroys the defender.
fn captures(attackers: &[u8], defenders: &[u8], leaves: &dyn Fn(f64, f64) -> bool) -> f64 {
    let (mut after_a_round, mut first) = (vec![vec![0.0; defenders.len() + 1]; attackers.len() + 1], 0.0);
    for left in 1..=attackers.len() {
        after_a_round[left][0] = 1.0;
        for facing in 1..=defenders.len() {
            let (ours, theirs) =
                (hits(&attackers[attackers.len() - left..]), hits(&defenders[defenders.len() - facing..]));
            let row = |(lost, chance): (usize, &f64)| {
                let values = &after_a_round[left.saturating_sub(lost)];
                chance
                    * ours
                        .iter()
                        .enumerate()
                        .map(|(killed, chance)| chance * values[facing.saturating_sub(killed)])
                        .sum::<f64>()
            };
            let (if_hit, both_miss) = (theirs.iter().enumerate().map(row).sum::<f64>(), ours[0] * theirs[0]);
            let staying = if_hit / (1.0 - both_miss);
            after_a_round[left][facing] = if leaves(staying, ours.iter().skip(facing).sum()) { 0.0 } else { staying };
            first = if_hit + both_miss * after_a_round[left][facing];
        }
    }
    first
}

const BATTLE: &str = "attacker 5 infantry, 3 tanks; defender 6 infantry, 1 tank";
const SIDES: [&[u8]; 2] = [&[1, 1, 1, 1, 1, 3, 3, 3], &[2, 2, 2, 2, 2, 2, 3]];

#[test]
fn the_attacker_leaves_when_its_chance_falls_too_low() {
    for percent in [5, 25, 45, 80] {
        let text = format!("{BATTLE}; attacker retreats when the chance falls below {percent}%");
        assert_figure(
            &text,
            "captures",
            captures(SIDES[0], SIDES[1], &|staying, _| staying < f64::from(percent) / 100.0),
        );
        assert_dice_agree(&text);
    }
    assert!(
        captures(SIDES[0], SIDES[1], &|staying, _| staying < 0.45) < captures(SIDES[0], SIDES[1], &|_, _| false) - 0.05
    );
}

#[test]
fn a_strafe_leaves_before_it_would_capture() {
    for (order, risk) in [
        ("strafes", 0.05),
        ("retreats before it would capture", 0.05),
        ("strafes at 0%", 0.0),
        ("strafes at 42.5%", 0.425),
    ] {
        let text = format!("{BATTLE}; attacker {order}");
        assert_figure(&text, "captures", captures(SIDES[0], SIDES[1], &|_, wipes_out| wipes_out > risk));
        assert_dice_agree(&text);
        assert_same(&text, &text);
    }
    assert_refused("attacker 1 cruiser; defender 1 cruiser\nattacker strafes", 2, "never captured");
    assert_refused(&format!("{BATTLE}\nattacker retreats when the chance falls below 0.3"), 2, "write 30%");
}

#[test]
fn the_orders_that_need_the_solver_can_be_given_together() {
    let text = format!(
        "{BATTLE}; attacker retreats when it pays, when the chance falls below 20%; attacker strafes at 60%; territory worth 9"
    );
    assert_dice_agree(&text);
    assert!(
        solved(&text).chance(rules::Outcome::Captures)
            <= captures(SIDES[0], SIDES[1], &|staying, last| last > 0.6 || staying < 0.2)
    );
}
