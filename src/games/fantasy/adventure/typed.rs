//! Applies text typed on the adventure sheet. It takes effect now, and never changes a round already played. Only
//! enemies, stops typed along with them, and whatever follows `then` go to the end of the route.

use super::{AdventureSheet, GAMES, Refusal, first_error};
use crate::{
    games::fantasy::{
        rules::{HeroState, RoundPhase, Stage},
        scenario::{Draft, Event, Hero, Move, Provision, Scenario, Score, Sheet, Stop},
    },
    text::{self, Vocabulary},
};

const MID_ROUND: &str =
    "that cannot change in the middle of this round, or of a count of hits; play on, and type it then";

impl AdventureSheet {
    /// Applies typed statements, or an enemy as the book prints it. Returns any warnings.
    pub fn add(&mut self, typed: &str) -> Result<Vec<String>, Refusal> {
        let before = self.present();
        let mut draft = Draft::from(before.clone());
        draft.is_in_play = true;
        let idle = format!("{} adds nothing; try the likes of \"Orc 6/5\" or \"lose 2 stamina\"", text::quoted(typed));
        // Only a text with no statement at all has an error on no line.
        let refusal = |why: text::Problems| if why.errors[0].line.is_some() { first_error(why) } else { idle.clone() };
        let (draft, warnings) = text::read(typed, draft, GAMES).map_err(refusal)?;
        if draft.scenario == before {
            return Err(idle);
        }
        let (changed, added) = draft.scenario.stops.split_at(before.stops.len());
        let has_an_enemy = added.iter().any(|stop| stop.enemy().is_some());
        self.as_one_undo_step(|sheet| {
            sheet.amend(&before, draft.scenario.hero, changed)?;
            let Scenario { header, strategy, belongings, .. } = draft.scenario.clone();
            let told = belongings.changes_since(&before.belongings);
            sheet.add_page(&Scenario { header, strategy, belongings, ..sheet.route.scenario.clone() }, told)?;
            let mut later = Vec::new();
            for (index, stop) in (before.stops.len()..).zip(added) {
                let is_later = draft.is_pinned(index) || (has_an_enemy && !matches!(stop, Stop::Carries(..)));
                if is_later || !later.is_empty() { later.push(stop.clone()) } else { sheet.apply_stop(stop)? }
            }
            sheet.set_ahead([sheet.ahead(), &later].concat())?;
            draft.scenario.so_far.iter().try_for_each(|&made| sheet.play(made))
        })?;
        Ok(warnings.into_iter().map(|warning| warning.message).collect())
    }

    /// The scenario that typed text amends: the hero now, and the rest of the current fight or else every stop ahead.
    fn present(&self) -> Scenario {
        let (now, written) = (self.now(), &self.route.scenario);
        let onwards = self.onwards_from(&now);
        let stops = match self.route.stages.fight_at(&now) {
            _ if written.so_far.is_empty() => written.stops.clone(),
            Some(fight) => fight
                .remainder(&now.scene)
                .unwrap_or_else(|| fight.foes.iter().map(|foe| Stop::Enemy(foe.enemy.clone())).collect()),
            None => onwards.stops.clone(),
        };
        Scenario { hero: if written.so_far.is_empty() { written.hero } else { onwards.hero }, stops, ..onwards }
    }

    /// Applies changes to the hero and the stops of [`Self::present`].
    fn amend(&mut self, before: &Scenario, hero: Hero, stops: &[Stop]) -> Result<(), Refusal> {
        let (Some(was), Some(typed)) = (before.hero.sheet, hero.sheet) else {
            return Err("the sheet is for one hero; give their scores".into());
        };
        // `hero stamina 10` sets the current value. It changes the starting value only to raise it.
        let mut starting = typed.starting;
        for &score in Score::ALL.iter().filter(|&&score| typed.now[score] == typed.starting[score]) {
            starting[score] = was.starting[score].max(typed.starting[score]);
        }
        if stops != before.stops || hero.arms != before.hero.arms || starting != was.starting {
            let hero = Hero { sheet: Some(Sheet { starting, ..typed }), ..hero };
            return self.restart_with(hero, stops);
        }
        self.set_scores(HeroState { scores: typed.now, ..self.now().hero })
    }

    /// Restarts from the current state, with this hero and these stops in place of those of [`Self::present`].
    fn restart_with(&mut self, hero: Hero, stops: &[Stop]) -> Result<(), Refusal> {
        let (now, scenario) = (self.now(), &self.route.scenario);
        let Some(fight) = self.route.stages.fight_at(&now).filter(|_| !scenario.so_far.is_empty()) else {
            let restated = Scenario { hero, stops: stops.to_vec(), so_far: Vec::new(), ..scenario.clone() };
            return if now.step == 0 { self.add_page(&restated, Vec::new()) } else { Err(MID_ROUND.into()) };
        };
        let is_at_a_start = now.scene.turn == RoundPhase::Opening || now.scene.starts_a_round();
        let has_picked = fight.can_wound_any_foe() && now.scene.rolled.is_some();
        if !is_at_a_start || has_picked || fight.remainder(&now.scene).is_none() {
            return Err(MID_ROUND.into());
        }
        let mut restated = Scenario { hero, ..self.onwards_from(&now) };
        let first = restated.stops.iter().take_while(|stop| matches!(stop, Stop::Carries(..))).count();
        let length = fight.foes.len() + usize::from(fight.ally.is_some());
        restated.stops.splice(first..first + length, stops.iter().cloned());
        self.add_page(&restated, Vec::new())?;
        // Skip the rest that the restart puts before the fight, and restore any wound still awaiting its test of Luck.
        let rest = matches!(self.route.stages.at(&self.now()), Some(Stage::Rest)).then_some(Move::GoOn);
        rest.into_iter().chain(now.scene.rolled.map(Move::Clash)).try_for_each(|made| self.play(made))
    }

    /// Applies a stop at once if it can be, and otherwise makes it the next stop.
    fn apply_stop(&mut self, stop: &Stop) -> Result<(), Refusal> {
        let (was, starting) = (self.now().hero, self.route.heroes[0].starting);
        let mut hero = was;
        match *stop {
            Stop::Carries(provision, count) => return self.set_carried(provision, self.carried(provision) + count),
            Stop::Then(then) => {
                let Scenario { hero, stops, .. } = self.present();
                return self.restart_with(Hero { arms: hero.arms.then(then), ..hero }, &stops);
            }
            Stop::Provision(provision) if provision != Provision::Fortune => hero.take(starting, provision),
            Stop::Event(Event { test: None, is_a_gain, ref changes })
                if changes.iter().all(|change| change.amount.dice == 0) =>
            {
                for change in changes {
                    let points = change.amount.points(0);
                    if is_a_gain { hero.gain(starting, change.score, points) } else { hero.lose(change.score, points) }
                }
            }
            _ => return self.put_next(stop),
        }
        match *stop {
            Stop::Provision(potion) if potion != Provision::Meal && hero == was => {
                self.apply_stop(&Stop::Carries(potion, 1))
            }
            _ if hero.is_dead() => {
                self.end_fight().ok();
                self.put_next(stop)
            }
            _ => self.set_scores(hero),
        }
    }

    /// Inserts a stop before all the others ahead, except the pack. Fails during a fight.
    fn put_next(&mut self, stop: &Stop) -> Result<(), Refusal> {
        let is_fighting = self.route.stages.fight_at(&self.now()).is_some() && !self.route.scenario.so_far.is_empty();
        if is_fighting {
            let fix =
                "give what comes of it, as in \"lose 2 stamina\", or put \"then\" before it for the end of the route";
            return Err(format!("a fight is under way; {fix}"));
        }
        let mut ahead = self.ahead().to_vec();
        ahead.insert(ahead.iter().take_while(|stop| matches!(stop, Stop::Carries(..))).count(), stop.clone());
        self.set_ahead(ahead)
    }

    fn set_scores(&mut self, hero: HeroState) -> Result<(), Refusal> {
        let was = self.now().hero.scores;
        let mut changed = Score::ALL.iter().filter(|&&score| hero.scores[score] != was[score]);
        changed.try_for_each(|&score| self.correct(score, hero.scores[score]))
    }
}
