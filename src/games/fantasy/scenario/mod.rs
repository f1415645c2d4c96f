//! A Fighting Fantasy scenario: a hero, and the fights, events and provisions ahead of them.

mod amount;
mod belongings;
mod crowd;
mod draft;
mod event;
mod fighters;
mod forms;
mod keywords;
mod moves;
mod paragraph;
mod passages;
mod placing;
mod read;
pub mod reorder;
mod stats;
mod story;
mod write;

use std::{
    ops::{Index, IndexMut, RangeInclusive},
    sync::LazyLock,
};

use serde::{Deserialize, Serialize};

use crate::text::{Header, Label, Lexicon, Phrases, vocabulary, word_lists};
pub use amount::Amount;
pub use belongings::{Belongings, Entry};
pub use draft::Draft;
pub use event::{Change, Event, Test};
pub use moves::Move;

/// The lists in `assets/fantasy/words.ron`.
#[derive(Deserialize)]
struct WordLists {
    belongings: Phrases,
    gold: Phrases,
    coins: Phrases,
    added_scores: Phrases,
    not_names: Phrases,
    versus: Phrases,
    starting: Phrases,
    telling: Phrases,
    in_turn: Phrases,
    lexicon: Lexicon,
}

static WORDS: LazyLock<WordLists> = LazyLock::new(|| word_lists(include_str!("../../../../assets/fantasy/words.ron")));

pub const DEFAULT_RUNS: u32 = 10_000;
/// The Stamina that a wound costs, unless the scenario gives a `damage`.
pub const DEFAULT_DAMAGE: Amount = Amount::fixed(2);

/// Limits on the numbers in a scenario.
pub mod limits {
    use std::ops::RangeInclusive;

    pub const SCORE: RangeInclusive<u32> = 0..=99;
    pub const STAMINA: RangeInclusive<u32> = 1..=999;
    pub const ATTACK: RangeInclusive<i32> = -99..=99;
    pub const DAMAGE: RangeInclusive<u32> = 0..=999;
    /// The exchanges that one enemy has with the hero in a round.
    pub const ATTACKS: RangeInclusive<u32> = 1..=9;
    /// A number of hits or of rounds.
    pub const COUNT: RangeInclusive<u32> = 1..=999;
    pub const ENEMIES: usize = 100;
    /// Stops on a route that are not enemies.
    pub const OTHER_STOPS: usize = 300;
    /// The number carried of one kind of provision.
    pub const CARRIED: RangeInclusive<u32> = 0..=99;
    pub const DRAIN: RangeInclusive<u32> = 1..=99;
    pub const HAZARD: RangeInclusive<u32> = 1..=999;
    pub const FACES: RangeInclusive<u32> = 1..=6;
    pub const MOVES: usize = 5000;
    pub const PARAGRAPH: RangeInclusive<u32> = 1..=9999;
    pub const GOLD: RangeInclusive<u32> = 0..=999_999;
    pub const ITEMS: usize = 100;
    /// How many scores a book may add, and the value of each.
    pub const ADDED_SCORES: usize = 12;
    pub const ADDED_SCORE: RangeInclusive<u32> = 0..=9999;
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scenario {
    pub header: Header,
    pub hero: Hero,
    pub belongings: Belongings,
    /// The route: enemies, provisions and events, in the order that the hero meets them.
    pub stops: Vec<Stop>,
    pub strategy: LuckStrategy,
    /// The moves already played on the route.
    pub so_far: Vec<Move>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Hero {
    /// `None` is `hero rolled`.
    pub sheet: Option<Sheet>,
    pub arms: CombatModifiers,
}

/// The hero's Attack Strength bonus, damage per wound, and whether they may choose their target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CombatModifiers {
    pub attack: i32,
    pub damage: Amount,
    pub picks_targets: bool,
}

impl Default for CombatModifiers {
    fn default() -> Self {
        Self { attack: 0, damage: DEFAULT_DAMAGE, picks_targets: false }
    }
}

/// A `then hero` statement: a change to the hero's [`CombatModifiers`] for the rest of the route.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Then {
    pub attack: Option<i32>,
    pub damage: Option<Amount>,
    pub picks_targets: bool,
}

impl CombatModifiers {
    pub fn then(self, then: Then) -> Self {
        Self {
            attack: then.attack.unwrap_or(self.attack),
            damage: then.damage.unwrap_or(self.damage),
            picks_targets: self.picks_targets || then.picks_targets,
        }
    }
}

/// The scores on the Adventure Sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sheet {
    pub now: Scores,
    pub starting: Scores,
    /// A potion of fortune has raised the starting Luck by one, which `starting` does not show.
    pub is_fortunate: bool,
}

impl Sheet {
    pub fn fresh(skill: u32, stamina: u32, luck: u32) -> Self {
        let scores = Scores { skill, stamina, luck };
        Self { now: scores, starting: scores, is_fortunate: false }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scores {
    pub skill: u32,
    pub stamina: u32,
    pub luck: u32,
}

impl Index<Score> for Scores {
    type Output = u32;

    fn index(&self, score: Score) -> &u32 {
        [&self.skill, &self.stamina, &self.luck][score as usize]
    }
}

impl IndexMut<Score> for Scores {
    fn index_mut(&mut self, score: Score) -> &mut u32 {
        match score {
            Score::Skill => &mut self.skill,
            Score::Stamina => &mut self.stamina,
            Score::Luck => &mut self.luck,
        }
    }
}

vocabulary! {
    pub enum Score: "a score" {
        Skill = "skill" | "sk" | "skl" | "habileté" | "habilete",
        Stamina = "stamina" | "st" | "sta" | "stam" | "stm" | "endurance",
        Luck = "luck" | "lk" | "lck" | "l" | "chance",
    }
}

impl Score {
    pub fn range(self) -> RangeInclusive<u32> {
        if self == Self::Stamina { limits::STAMINA } else { limits::SCORE }
    }
}

/// One entry of a route.
#[derive(Debug, Clone, PartialEq)]
pub enum Stop {
    Enemy(Enemy),
    /// A companion for the next fight only.
    Ally(Ally),
    /// A meal or potion that is consumed here, whether or not it is needed.
    Provision(Provision),
    /// This many provisions are added to the pack here, for later use.
    Carries(Provision, u32),
    Event(Event),
    Then(Then),
}

impl Stop {
    pub fn enemy(&self) -> Option<&Enemy> {
        if let Self::Enemy(enemy) = self { Some(enemy) } else { None }
    }

    pub fn starts_a_fight(&self) -> bool {
        self.enemy().is_some_and(|enemy| !enemy.together)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Ally {
    pub name: Option<Label>,
    pub skill: u32,
    pub stamina: u32,
    pub attack: i32,
    pub damage: Amount,
}

impl Ally {
    pub fn plain(skill: u32, stamina: u32) -> Self {
        Self { name: None, skill, stamina, attack: 0, damage: DEFAULT_DAMAGE }
    }
}

/// Start from [`Self::plain`]: the default has no scores and does no damage.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Enemy {
    pub name: Option<Label>,
    pub skill: u32,
    pub stamina: u32,
    /// This enemy joins the previous enemy's fight.
    pub together: bool,
    /// With `together`: this enemy waits until the enemies before it are gone.
    pub in_turn: bool,
    pub attack: i32,
    pub damage: Amount,
    /// Its exchanges with the hero in each round. The hero can wound it only in the first.
    pub attacks: u32,
    /// The enemy is beaten once its Stamina is this or lower.
    pub yields_at: Option<u32>,
    /// The enemy is beaten once the hero has wounded it this many times.
    pub falls_on_hits: Option<u32>,
    /// The hero dies once this enemy has wounded them this many times.
    pub kills_on_hits: Option<u32>,
    /// The count for `kills_on_hits` restarts whenever the hero wins an exchange against this enemy.
    pub in_a_row: bool,
    pub leaves_after_rounds: Option<u32>,
    /// The hero must escape after this many rounds.
    pub escape_after_rounds: Option<u32>,
    /// The hero may escape after this many rounds. 0 allows it before the first round.
    pub may_escape_after_rounds: Option<u32>,
    pub drains_skill: Option<Drain>,
    pub drains_luck: Option<Drain>,
    pub each_round: Option<Hazard>,
    /// The hero may choose targets in this enemy's fight, even if they may not in other fights.
    pub may_be_picked: bool,
}

/// The hero loses `points` of a score on every `every_hits`th wound from an enemy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Drain {
    pub points: u32,
    pub every_hits: u32,
}

/// Breath, a tail or a poisoned bite: damage after each round, if a die shows one of these faces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hazard {
    pub damage: Amount,
    pub lowest_face: u32,
    pub highest_face: u32,
}

impl Hazard {
    pub fn always(damage: Amount) -> Self {
        Self { damage, lowest_face: 1, highest_face: 6 }
    }

    pub fn faces(self) -> RangeInclusive<u32> {
        self.lowest_face..=self.highest_face
    }

    pub fn is_certain(self) -> bool {
        self.faces() == limits::FACES
    }
}

impl Enemy {
    pub fn plain(skill: u32, stamina: u32) -> Self {
        Self { skill, stamina, damage: DEFAULT_DAMAGE, attacks: 1, ..Self::default() }
    }
}

vocabulary! {
    pub enum Provision: "a provision" {
        Meal = "meal",
        Strength = "potion of strength",
        Fortune = "potion of fortune",
        Skill = "potion of skill",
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
