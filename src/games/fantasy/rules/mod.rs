//! The rules, as pure functions from one [`RouteState`] to the next.
//!
//! In each state something is [`Pending`], and a [`Move`] resolves it. The sampler, the solver and the adventure sheet
//! differ only in where their moves come from.

mod condition;
mod fight;
mod habits;
mod round;
mod stages;

use super::{
    rolls::{Clash, chance_of_passing_on, passes, ways},
    scenario::{Hazard, Move},
};
pub use condition::{HeroState, MoveCost};
pub use fight::{DamageRoll, Fight, FightState, Foe, RoundPhase};
pub use stages::{RouteState, Stage, Stages};

/// The roll or choice that must be resolved next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pending {
    /// The hero is dead, or at the end of the route.
    Nothing,
    /// A forced move, with no dice and no choice.
    Certain(Move),
    Choice,
    /// The hero rolls against an enemy, with this advantage in Attack Strength before the dice.
    Exchange(i32),
    /// The hero has given or taken a wound, and may test their Luck.
    Wound(Clash),
    /// The ally rolls against an enemy, with this advantage.
    AllysExchange(i32),
    Hazard(Hazard),
    /// This many dice against a score.
    Test {
        dice: u8,
        score: u32,
    },
    /// This many dice, for the points that an event gives or takes, or for a wound's damage.
    Amount(u32),
}

impl Pending {
    /// Each move that the dice could produce, and its probability. Tests of Luck on a wound are not included.
    pub fn outcomes(self) -> Vec<(Move, f64)> {
        let clashes = |advantage, by: fn(Clash) -> Move| {
            [Clash::Won, Clash::Drawn, Clash::Lost].map(by).into_iter().zip(Clash::chances(advantage)).collect()
        };
        let either = |by: fn(bool) -> Move, chance: f64| vec![(by(true), chance), (by(false), 1.0 - chance)];
        match self {
            Self::Nothing | Self::Choice => Vec::new(),
            Self::Certain(sure) => vec![(sure, 1.0)],
            Self::Exchange(advantage) => clashes(advantage, Move::Clash),
            Self::Wound(clash) => vec![(Move::Clash(clash), 1.0)],
            Self::AllysExchange(advantage) => clashes(advantage, Move::Ally),
            Self::Hazard(hazard) => either(Move::Struck, hazard.faces().count() as f64 / 6.0),
            Self::Test { dice, score } => either(Move::Passed, chance_of_passing_on(dice.into(), score)),
            Self::Amount(dice) => {
                let all = f64::from(6_u32.pow(dice));
                ways(dice).map(|(total, ways)| (Move::Rolled(total), f64::from(ways) / all)).collect()
            }
        }
    }

    /// How many dice are rolled. In an exchange the enemy's two come last.
    pub fn dice(self) -> usize {
        match self {
            Self::Nothing | Self::Certain(_) | Self::Choice | Self::Wound(_) => 0,
            Self::Exchange(_) | Self::AllysExchange(_) => 4,
            Self::Hazard(_) => 1,
            Self::Test { dice, .. } => dice.into(),
            Self::Amount(dice) => dice as usize,
        }
    }

    /// The move that these dice faces produce. `None` for a choice, or at the end of the route.
    pub fn read(self, faces: &[u8]) -> Option<Move> {
        let total = |faces: &[u8]| faces.iter().map(|&face| u32::from(face)).sum::<u32>();
        let clash = |advantage| Some(Clash::rolled(advantage, *faces.first_chunk()?));
        Some(match self {
            Self::Nothing | Self::Choice => return None,
            Self::Certain(sure) => sure,
            Self::Exchange(advantage) => Move::Clash(clash(advantage)?),
            Self::Wound(clash) => Move::Clash(clash),
            Self::AllysExchange(advantage) => Move::Ally(clash(advantage)?),
            Self::Hazard(hazard) => Move::Struck(hazard.faces().contains(&total(faces))),
            Self::Test { score, .. } => Move::Passed(passes(total(faces), score)),
            Self::Amount(_) => Move::Rolled(total(faces)),
        })
    }
}
