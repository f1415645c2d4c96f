//! The decision rules of the fixed strategies. The solver makes the decisions for `optimal`.

use super::{Fight, FightState, RouteState, Stages, condition::MEAL_STAMINA};
use crate::games::fantasy::{
    rolls::{Clash, Luck},
    scenario::{LuckStrategy, Move, Provision, Scores},
};

impl LuckStrategy {
    /// Whether this strategy tests Luck on a wound, given that a test is allowed.
    #[inline]
    pub fn tests(self, starting: Scores, hero: Scores, fight: &Fight, scene: &FightState, clash: Clash) -> bool {
        let fells = |luck: Luck| fight.foe(scene).falls(scene, luck.given(fight.points(scene, clash)));
        let kills = |luck: Luck| fight.foe(scene).kills(scene, hero.stamina, 1, luck.taken(fight.points(scene, clash)));
        match (self, clash) {
            (Self::Never | Self::Optimal, _) => false,
            (Self::EveryChance, _) => true,
            (Self::WhenItPays, _) => hero.luck >= 8,
            (Self::Cornered, Clash::Won) => hero.luck >= 8 && !fells(Luck::Untested) && fells(Luck::Lucky),
            (Self::Cornered, _) => {
                (2 * hero.stamina <= starting.stamina && hero.luck >= 5)
                    || (kills(Luck::Untested) && !kills(Luck::Lucky))
            }
        }
    }
}

impl Fight {
    /// Whether a fixed strategy escapes now. It does if two more wounds could kill, unless the escape's own wound is
    /// sure to.
    pub fn fixed_strategy_escapes(&self, scene: &FightState, stamina: u32) -> bool {
        self.escapable_foe(scene).is_some_and(|foe| {
            let foe = &self.foes[usize::from(foe)];
            foe.kills(scene, stamina, 2, foe.enemy.damage.most())
                && !foe.kills(scene, stamina, 1, foe.enemy.damage.least())
        })
    }
}

impl Stages {
    /// The choice that every fixed strategy makes at a [`Pending::Choice`].
    pub fn fixed_choice(&self, starting: Scores, moment: &RouteState) -> Move {
        let now = moment.hero.scores;
        let is_needed = |&choice: &Move| match choice {
            Move::Escape => {
                self.fight_at(moment).is_some_and(|fight| fight.fixed_strategy_escapes(&moment.scene, now.stamina))
            }
            Move::Take(Provision::Meal) => now.stamina + MEAL_STAMINA <= starting.stamina,
            Move::Take(Provision::Skill) => true,
            Move::Take(potion) => 2 * now[potion.restores()] <= starting[potion.restores()],
            _ => false,
        };
        let choices = self.choices(starting, moment);
        choices.iter().copied().find(is_needed).unwrap_or(choices[0])
    }
}
