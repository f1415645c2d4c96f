//! The hero's scores and pack, which carry over from one fight to the next.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use crate::games::fantasy::scenario::{Provision, Score, Scores, Sheet};

pub(super) const MEAL_STAMINA: u32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HeroState {
    /// A Stamina of 0 is death.
    pub scores: Scores,
    pub pack: EnumMap<Provision, u8>,
    /// A potion of fortune has raised the starting Luck by one. A second does not raise it again.
    pub is_fortunate: bool,
}

/// The points of each score that one move costs the hero.
pub type MoveCost = Scores;

impl MoveCost {
    /// A Stamina cost that kills any hero.
    pub const FATAL: u32 = u16::MAX as u32;
}

impl From<Sheet> for HeroState {
    fn from(sheet: Sheet) -> Self {
        let is_fortunate = sheet.is_fortunate || sheet.now.luck > sheet.starting.luck;
        Self { scores: sheet.now, pack: EnumMap::default(), is_fortunate }
    }
}

impl HeroState {
    pub fn is_dead(&self) -> bool {
        self.scores.stamina == 0
    }

    /// The cap on each score: its starting value, plus 1 Luck after a potion of fortune.
    pub fn most(&self, starting: Scores) -> Scores {
        Scores { luck: starting.luck + u32::from(self.is_fortunate), ..starting }
    }

    #[inline]
    pub fn apply_cost(&mut self, cost: MoveCost) {
        let Scores { skill, stamina, luck } = &mut self.scores;
        for (score, points) in [(skill, cost.skill), (stamina, cost.stamina), (luck, cost.luck)] {
            *score = score.saturating_sub(points);
        }
    }

    pub fn lose(&mut self, score: Score, points: u32) {
        self.scores[score] = self.scores[score].saturating_sub(points);
    }

    pub fn gain(&mut self, starting: Scores, score: Score, points: u32) {
        self.scores[score] = (self.scores[score] + points).min(self.most(starting)[score]);
    }

    pub fn take(&mut self, starting: Scores, provision: Provision) {
        self.is_fortunate |= provision == Provision::Fortune;
        let score = provision.restores();
        self.gain(
            starting,
            score,
            if provision == Provision::Meal { MEAL_STAMINA } else { self.most(starting)[score] },
        );
    }

    /// The provisions in the pack that would have an effect if taken now.
    pub fn useful(self, starting: Scores) -> impl Iterator<Item = Provision> {
        let helps = move |provision| {
            let mut after = self;
            after.take(starting, provision);
            after != self
        };
        self.pack.into_iter().filter(move |&(provision, count)| count > 0 && helps(provision)).map(|(kind, _)| kind)
    }
}

impl Provision {
    pub fn restores(self) -> Score {
        match self {
            Self::Meal | Self::Strength => Score::Stamina,
            Self::Fortune => Score::Luck,
            Self::Skill => Score::Skill,
        }
    }
}
