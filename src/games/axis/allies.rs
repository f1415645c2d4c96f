//! Which nations own the defending units. Allies fight as one force, so ownership affects only the report of losses.

use super::force::Force;
use crate::text::{Vocabulary, vocabulary};

vocabulary! {
    /// A word that says whose units follow: a nation, an alliance, or a pronoun for a player.
    pub enum Owner: "a nation" {
        Germany = "germany" | "german" | "ger",
        Japan = "japan" | "japanese" | "jpn",
        Italy = "italy" | "italian" | "ita",
        Russia = "russia" | "russian" | "soviet union" | "soviet" | "ussr" | "rus",
        Britain = "uk" | "united kingdom" | "britain" | "british" | "brit" | "uk pacific" | "uk europe" | "india" | "indian",
        America = "us" | "usa" | "united states" | "america" | "american",
        China = "china" | "chinese",
        Anzac = "anzac" | "anz" | "australia" | "australian",
        France = "france" | "french" | "fra",
        Neutral = "neutral" | "neutral allies" | "neutral axis" | "neutral true" | "dutch" | "mongolian",
        Alliance = "axis" | "allies" | "allied",
        Player = "i" | "me" | "my" | "we" | "our" | "he" | "his" | "she" | "her" | "they" | "their" | "you" | "your" | "opponent",
    }
}

impl Owner {
    pub fn is_a_nation(self) -> bool {
        !matches!(self, Self::Alliance | Self::Player)
    }

    pub fn nations() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|owner| owner.is_a_nation())
    }

    pub fn label(self) -> String {
        if matches!(self, Self::Britain | Self::America | Self::Anzac) {
            self.name().to_uppercase()
        } else {
            self.title()
        }
    }
}

/// Each named nation's share of a force. Within a unit type, units with no nation are lost first, then each nation's in
/// the order listed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Allies(Vec<(Owner, Force)>);

impl Allies {
    pub fn iter(&self) -> impl Iterator<Item = (Owner, Force)> {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn total(&self) -> Force {
        self.iter().fold(Force::default(), |total, (_, force)| total + force)
    }

    /// Each nation's remaining share, once the whole force has been reduced to `left`.
    pub fn within(&self, mut left: Force) -> Self {
        let mut shares = self.0.clone();
        for (_, force) in shares.iter_mut().rev() {
            *force = force.within(left);
            left = left - *force;
        }
        Self::from_iter(shares)
    }

    /// Like [`Self::within`], but ignores marks, so a ship keeps its owner when it is damaged.
    pub fn shares_of(&self, left: Force) -> Self {
        Self::from_iter(self.iter().map(|(nation, force)| (nation, force.unmarked()))).within(left.unmarked())
    }
}

impl Extend<(Owner, Force)> for Allies {
    fn extend<I: IntoIterator<Item = (Owner, Force)>>(&mut self, more: I) {
        for (nation, force) in more.into_iter().filter(|(_, force)| !force.is_empty()) {
            match self.0.iter_mut().find(|(known, _)| *known == nation) {
                Some((_, so_far)) => *so_far = *so_far + force,
                None => self.0.push((nation, force)),
            }
        }
    }
}

impl FromIterator<(Owner, Force)> for Allies {
    fn from_iter<I: IntoIterator<Item = (Owner, Force)>>(shares: I) -> Self {
        let mut allies = Self::default();
        allies.extend(shares);
        allies
    }
}
