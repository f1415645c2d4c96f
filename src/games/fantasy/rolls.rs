//! The results of dice rolls, and their probabilities.

use std::sync::LazyLock;

use crate::text::vocabulary;

/// The most dice in one amount or test.
pub const MAX_EVENT_DICE: u32 = 6;
/// The advantage in Attack Strength at which a side wins every exchange.
const DECISIVE_ADVANTAGE: i32 = 11;

vocabulary! {
    /// The result of one exchange of blows, for the hero's side.
    pub enum Clash: "a round's result" {
        Won = "won" | "win",
        Drawn = "drawn" | "drew" | "draw",
        Lost = "lost",
    }
}

vocabulary! {
    /// The result of the optional test of Luck on a wound.
    pub enum Luck: "a test's result" {
        Untested = "untested" | "no test",
        Lucky = "lucky",
        Unlucky = "unlucky",
    }
}

impl Clash {
    fn between(own_total: i32, enemy_total: i32) -> Self {
        // Not a branch, because no processor can predict dice.
        match u8::from(own_total <= enemy_total) + u8::from(own_total < enemy_total) {
            0 => Self::Won,
            1 => Self::Drawn,
            _ => Self::Lost,
        }
    }

    /// The result for the side that rolled the first two dice, which leads by `advantage` before the dice.
    #[inline]
    pub fn rolled(advantage: i32, [a, b, c, d]: [u8; 4]) -> Self {
        Self::between(advantage + i32::from(a + b), i32::from(c + d))
    }

    /// The probabilities of a win, a draw and a loss, for a side whose Attack Strength is `advantage` higher before the
    /// dice.
    pub fn chances(advantage: i32) -> [f64; 3] {
        static BY_ADVANTAGE: LazyLock<Vec<[f64; 3]>> = LazyLock::new(|| {
            let chances = |advantage: i32| {
                let mut all = [0; 3];
                for (own, own_ways) in ways(2) {
                    for (theirs, their_ways) in ways(2) {
                        all[Clash::between(advantage + own as i32, theirs as i32) as usize] += own_ways * their_ways;
                    }
                }
                all.map(|ways| f64::from(ways) / 1296.0)
            };
            (-DECISIVE_ADVANTAGE..=DECISIVE_ADVANTAGE).map(chances).collect()
        });
        BY_ADVANTAGE[(advantage.clamp(-DECISIVE_ADVANTAGE, DECISIVE_ADVANTAGE) + DECISIVE_ADVANTAGE) as usize]
    }
}

impl Luck {
    pub fn of(total: u32, luck: u32) -> Self {
        if passes(total, luck) { Self::Lucky } else { Self::Unlucky }
    }

    /// The damage of a wound that the hero gives, after this test.
    pub fn given(self, damage: u32) -> u32 {
        match self {
            Self::Untested => damage,
            Self::Lucky => damage + 2,
            Self::Unlucky => damage.saturating_sub(1),
        }
    }

    /// The damage of a wound that the hero takes, after this test.
    pub fn taken(self, damage: u32) -> u32 {
        match self {
            Self::Untested => damage,
            Self::Lucky => damage.saturating_sub(1),
            Self::Unlucky => damage + 1,
        }
    }
}

/// Dice at or under a score pass a test of it.
pub fn passes(total: u32, score: u32) -> bool {
    total <= score
}

/// The chance of passing a test on two dice.
pub fn chance_of_passing(score: u32) -> f64 {
    chance_of_passing_on(2, score)
}

pub fn chance_of_passing_on(dice: u32, score: u32) -> f64 {
    let passing: u32 = ways(dice).filter(|&(total, _)| passes(total, score)).map(|(_, ways)| ways).sum();
    f64::from(passing) / f64::from(6_u32.pow(dice))
}

/// Each total of this many dice, and the number of ways to roll it.
pub fn ways(dice: u32) -> impl Iterator<Item = (u32, u32)> {
    static BY_DICE: LazyLock<Vec<Vec<u32>>> = LazyLock::new(|| {
        let one_more = |ways: &Vec<u32>| {
            let ways_of_total = |place: usize| ways.iter().take(place + 1).skip(place.saturating_sub(5)).sum();
            Some((0..ways.len() + 5).map(ways_of_total).collect())
        };
        std::iter::successors(Some(vec![1]), one_more).take(MAX_EVENT_DICE as usize + 1).collect()
    });
    (dice..).zip(BY_DICE[dice as usize].iter().copied())
}
