//! A Fighting Fantasy scenario: a hero, and the fights and provisions ahead of them.

mod forms;
mod read;
mod stats;
mod write;

pub use read::Draft;

use crate::text::{Header, Label, vocabulary};

pub const DEFAULT_RUNS: u32 = 10_000;
pub const PLAIN_WOUND: u32 = 2;

/// The most that a scenario may ask for.
pub mod limits {
    use std::ops::RangeInclusive;

    pub const SCORE: RangeInclusive<u32> = 0..=99;
    pub const STAMINA: RangeInclusive<u32> = 1..=999;
    pub const ATTACK: RangeInclusive<i32> = -99..=99;
    pub const DAMAGE: RangeInclusive<u32> = 0..=999;
    /// Of hits or rounds.
    pub const COUNT: RangeInclusive<u32> = 1..=999;
    pub const ENEMIES: usize = 100;
    pub const PROVISIONS: usize = 300;
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scenario {
    pub header: Header,
    pub hero: Hero,
    /// In the order met.
    pub stops: Vec<Stop>,
    pub strategy: LuckStrategy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hero {
    /// `None` is `hero rolled`.
    pub sheet: Option<Sheet>,
    pub attack: i32,
    pub damage: u32,
}

impl Default for Hero {
    fn default() -> Self {
        Self { sheet: None, attack: 0, damage: PLAIN_WOUND }
    }
}

/// The Adventure Sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sheet {
    pub skill: u32,
    pub stamina: u32,
    pub luck: u32,
    pub starting_stamina: u32,
    pub starting_luck: u32,
}

impl Sheet {
    pub fn fresh(skill: u32, stamina: u32, luck: u32) -> Self {
        Self { skill, stamina, luck, starting_stamina: stamina, starting_luck: luck }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Stop {
    Enemy(Enemy),
    Provision(Provision),
}

/// Start from [`Self::plain`]: the default has no scores and does no damage.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Enemy {
    pub name: Option<Label>,
    pub skill: u32,
    pub stamina: u32,
    /// It joins the previous enemy's fight.
    pub together: bool,
    pub attack: i32,
    pub damage: u32,
    pub yields_at: Option<u32>,
    pub falls_on_hits: Option<u32>,
    pub kills_on_hits: Option<u32>,
    pub in_a_row: bool,
    pub leaves_after_rounds: Option<u32>,
    pub escape_after_rounds: Option<u32>,
}

impl Enemy {
    pub fn plain(skill: u32, stamina: u32) -> Self {
        Self { skill, stamina, damage: PLAIN_WOUND, ..Self::default() }
    }
}

vocabulary! {
    pub enum Provision: "a provision" {
        Meal = "meal",
        Strength = "potion of strength",
        Fortune = "potion of fortune",
    }
}

vocabulary! {
    #[derive(Default)]
    pub enum LuckStrategy: "a strategy" {
        #[default]
        Never = "never",
        WhenItPays = "when it pays" | "only when it pays",
        Cornered = "cornered" | "when cornered",
        EveryChance = "every chance",
        Optimal = "optimal",
    }
}

impl LuckStrategy {
    pub fn label(self) -> &'static str {
        match self {
            Self::Never => "Never",
            Self::WhenItPays => "Only when it pays",
            Self::Cornered => "When cornered",
            Self::EveryChance => "Every chance",
            Self::Optimal => "Optimal",
        }
    }
}
