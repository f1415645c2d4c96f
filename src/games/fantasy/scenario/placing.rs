//! Infers what was meant by a stop that would have no effect where it was typed, and edits the starting pack.
//!
//! A stop written after `then` is always left as it is.

use super::{Provision, Scenario, Score, Stop};

/// How to reinterpret a stop that would have no effect.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// A potion that has nothing to restore yet goes into the pack.
    Carried(Provision),
    /// Provisions listed after the last fight or event go into the starting pack.
    FromTheStart(Provision, u32),
}

impl Scenario {
    /// How to reinterpret the stop at `index`, or `None` if it has an effect where it is.
    pub fn intended_placement(&self, index: usize) -> Option<Placement> {
        let is_a_danger = |stop: &Stop| matches!(stop, Stop::Enemy(_) | Stop::Event(_));
        let (before, after) = self.stops.split_at(index);
        let is_too_late = || !after.iter().any(is_a_danger) && before.iter().any(is_a_danger);
        match self.stops[index] {
            Stop::Carries(provision, count) if is_too_late() => Some(Placement::FromTheStart(provision, count)),
            Stop::Provision(potion) if potion != Provision::Meal && is_too_late() => {
                Some(Placement::FromTheStart(potion, 1))
            }
            Stop::Provision(potion @ (Provision::Strength | Provision::Skill)) => {
                let score = potion.restores();
                let is_whole = self.hero.sheet.is_none_or(|sheet| sheet.now[score] == sheet.starting[score]);
                (is_whole && !before.iter().any(|stop| stop.may_lower(score))).then_some(Placement::Carried(potion))
            }
            _ => None,
        }
    }
}

impl Stop {
    fn may_lower(&self, score: Score) -> bool {
        match self {
            Self::Enemy(enemy) => score != Score::Skill || enemy.drains_skill.is_some(),
            Self::Event(event) => !event.is_a_gain && event.changes.iter().any(|change| change.score == score),
            _ => false,
        }
    }
}

impl Scenario {
    /// How many of this provision the hero starts with.
    pub fn pack(&self, provision: Provision) -> u32 {
        let leading = self
            .stops
            .iter()
            .map_while(|stop| if let Stop::Carries(kind, count) = stop { Some((kind, count)) } else { None });
        leading.filter(|&(&kind, _)| kind == provision).map(|(_, count)| count).sum()
    }

    pub fn set_pack(&mut self, provision: Provision, count: u32) {
        let mut is_leading = true;
        self.stops.retain(|stop| {
            is_leading &= matches!(stop, Stop::Carries(..));
            !is_leading || !matches!(stop, Stop::Carries(kind, _) if *kind == provision)
        });
        self.stops.splice(..0, (count > 0).then_some(Stop::Carries(provision, count)));
    }
}
