//! "Was I diced?": how the real results of battles stand among all the ways that they could have gone.

use serde::{Deserialize, Serialize};
use tiny_sort::stable::sort_by;

use super::{distribution::OutcomeDistribution, scenario::Turn, units::Side};
use crate::{batch::Wins, text::Label};

/// A sum of swings that is less likely than this is dropped from either end of its distribution.
const NEGLIGIBLE: f64 = 1e-16;
/// The chance below which a swing is left out of [`Fortune::spread`], which is only for drawing.
const INVISIBLE: f64 = 1e-6;
/// The standard errors in half of a 95% interval.
const STANDARD_ERRORS: f64 = 1.96;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Luck {
    /// One for each of the turn's battles, if it has a real result. Each is the attacker's.
    pub battles: Vec<Option<Fortune>>,
    /// The attackers' in all of those together.
    pub turn: Fortune,
    /// Each power's, in attack and in defence together, the luckiest first.
    pub powers: Vec<(String, Fortune)>,
}

/// One player's swing in one battle or in several, in IPCs.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Fortune {
    pub battles: u32,
    pub real: i32,
    pub expected: f64,
    /// The chance of a lower swing than the real one, and of a higher. Sampled battles give it only one at a time.
    pub worse_and_better: Option<[f64; 2]>,
    /// How far the 95% intervals of `expected` and of `worse_and_better` reach, if the battles were sampled.
    pub margins: Option<[f64; 2]>,
    /// The chance of each swing, from low to high.
    pub spread: Vec<(i32, f64)>,
}

/// A battle that has been fought, as one of its sides sees it.
#[derive(Clone, Copy)]
struct Fought<'a> {
    odds: &'a OutcomeDistribution,
    /// The attacker's swing.
    real: i32,
    /// 1 for the attacker, and -1 for the defender.
    sign: i32,
}

impl Luck {
    /// `runs` is `None` if `odds` are exact. Returns `None` if no battle has a real result.
    pub fn of(turn: &Turn, odds: &[OutcomeDistribution], runs: Option<u64>) -> Option<Self> {
        let fought = Vec::from_iter(
            turn.battles
                .iter()
                .zip(odds)
                .map(|(battle, odds)| Some(Fought { odds, real: battle.real_swing()?, sign: 1 })),
        );
        let all = Some(Vec::from_iter(fought.iter().flatten().copied())).filter(|all| !all.is_empty())?;
        let mut by_power = Vec::<(&Label, Vec<Fought>)>::new();
        for (powers, fought) in
            turn.battles.iter().zip(&fought).filter_map(|(battle, &fought)| battle.powers.as_ref().zip(fought))
        {
            for (side, power) in powers {
                let fought = Fought { sign: if side == Side::Attacker { 1 } else { -1 }, ..fought };
                match by_power.iter_mut().find(|(known, _)| known.is(power)) {
                    Some((_, battles)) => battles.push(fought),
                    None => by_power.push((power, vec![fought])),
                }
            }
        }
        let mut powers =
            Vec::from_iter(by_power.iter().map(|(power, battles)| (power.to_string(), Fortune::of(battles, runs))));
        sort_by(&mut powers, |a, b| b.1.luck().total_cmp(&a.1.luck()));
        let battles = fought.into_iter().map(|fought| Some(Fortune::of(&[fought?], runs))).collect();
        Some(Self { battles, turn: Fortune::of(&all, runs), powers })
    }
}

impl Fortune {
    fn of(battles: &[Fought], runs: Option<u64>) -> Self {
        let real = battles.iter().map(|battle| battle.sign * battle.real).sum();
        let expected = battles.iter().map(|battle| f64::from(battle.sign) * battle.odds.mean("swing")).sum();
        let mut fortune = Self { battles: battles.len() as u32, real, expected, ..Self::default() };
        if runs.is_none() || battles.len() == 1 {
            let spread = total_swing(battles);
            let share = |is_counted: &dyn Fn(i32) -> bool| {
                spread.iter().filter(|(swing, _)| is_counted(*swing)).map(|(_, chance)| chance).sum::<f64>().min(1.0)
            };
            fortune.worse_and_better = Some([share(&|swing| swing < real), share(&|swing| swing > real)]);
            fortune.spread = spread.into_iter().filter(|&(_, chance)| chance > INVISIBLE).collect();
        }
        fortune.margins = runs.map(|runs| {
            let variance: f64 = battles.iter().map(|battle| variance(battle.odds)).sum();
            let reach = |share: f64| Wins { runs, won: (share * runs as f64).round() as u64 }.estimate().reach();
            let of_shares = fortune.worse_and_better.into_iter().flatten().map(reach).fold(0.0, f64::max);
            [STANDARD_ERRORS * (variance / runs as f64).sqrt(), of_shares]
        });
        fortune
    }

    /// Whether the odds are exact, and no battle under them ends with the real swing.
    pub fn is_impossible(&self) -> bool {
        self.margins.is_none() && self.worse_and_better.is_some_and(|[worse, better]| worse + better > 1.0 - 1e-12)
    }

    /// The real swing less the expected one.
    pub fn luck(&self) -> f64 {
        f64::from(self.real) - self.expected
    }
}

fn variance(odds: &OutcomeDistribution) -> f64 {
    let mean = odds.mean("swing");
    odds.spread(None).map(|(swing, chance)| chance * (f64::from(swing) - mean) * (f64::from(swing) - mean)).sum()
}

/// The chance of each sum of the swings of independent battles, from low to high: their convolution.
fn total_swing(battles: &[Fought]) -> Vec<(i32, f64)> {
    let (mut least, mut chances) = (0, vec![1.0]);
    for battle in battles {
        let swings = Vec::from_iter(battle.odds.spread(None).map(|(swing, chance)| (battle.sign * swing, chance)));
        let (low, high) =
            swings.iter().fold((i32::MAX, i32::MIN), |(low, high), &(swing, _)| (low.min(swing), high.max(swing)));
        let mut sums = vec![0.0; chances.len() + (high - low) as usize];
        for (swing, chance) in swings {
            sums[(swing - low) as usize..].iter_mut().zip(&chances).for_each(|(sum, before)| *sum += chance * before);
        }
        let is_likely = |&chance: &f64| chance > NEGLIGIBLE;
        sums.truncate(sums.iter().rposition(is_likely).map_or(0, |last| last + 1));
        least += low + sums.drain(..sums.iter().position(is_likely).unwrap_or(0)).len() as i32;
        chances = sums;
    }
    (least..).zip(chances).collect()
}
