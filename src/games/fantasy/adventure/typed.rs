//! What is typed on the sheet. It means now, and never rewrites a round that has been played. Only enemies, what is
//! typed with them, and whatever follows `then` go to the end of the route.

use super::{AdventureSheet, GAMES, Refusal, first_error};
use crate::{
    games::fantasy::{
        rules::{Condition, Stage, Turn},
        scenario::{Draft, Event, Hero, Move, Provision, Scenario, Score, Sheet, Stop},
    },
    text::{self, Vocabulary},
};

const MID_ROUND: &str =
    "that cannot change in the middle of this round, or of a count of hits; play on, and type it then";

impl AdventureSheet {
    /// Statements, or an enemy as the book prints it. Gives any warnings about them.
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
        self.in_one_step(|sheet| {
            sheet.amend(&before, draft.scenario.hero, changed)?;
            let Scenario { header, strategy, .. } = draft.scenario.clone();
            sheet.turn_to(&Scenario { header, strategy, ..sheet.route.scenario.clone() }, Vec::new())?;
            let mut later = Vec::new();
            for (index, stop) in (before.stops.len()..).zip(added) {
                let is_later = draft.is_pinned(index) || (has_an_enemy && !matches!(stop, Stop::Carries(..)));
                if is_later || !later.is_empty() { later.push(stop.clone()) } else { sheet.undergo(stop)? }
            }
            sheet.set_ahead([sheet.ahead(), &later].concat())?;
            draft.scenario.so_far.iter().try_for_each(|&made| sheet.play(made))
        })?;
        Ok(warnings.into_iter().map(|warning| warning.message).collect())
    }

    /// What typing is read over: the hero as they are, and what is left of the fight in hand or else all that lies ahead.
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

    /// Takes in changes to the hero and the stops of the [`Self::present`].
    fn amend(&mut self, before: &Scenario, hero: Hero, stops: &[Stop]) -> Result<(), Refusal> {
        let (Some(was), Some(typed)) = (before.hero.sheet, hero.sheet) else {
            return Err("the sheet is for one hero; give their scores".into());
        };
        // `hero stamina 10` says what it is now, and leaves the starting value unless it is higher.
        let mut starting = typed.starting;
        for &score in Score::ALL.iter().filter(|&&score| typed.now[score] == typed.starting[score]) {
            starting[score] = was.starting[score].max(typed.starting[score]);
        }
        if stops != before.stops || hero.arms != before.hero.arms || starting != was.starting {
            let hero = Hero { sheet: Some(Sheet { starting, ..typed }), ..hero };
            return self.restate(hero, stops);
        }
        self.set_scores(Condition { scores: typed.now, ..self.now().hero })
    }

    /// Sets out afresh from this moment, with this hero and these stops in place of the [`Self::present`]'s.
    fn restate(&mut self, hero: Hero, stops: &[Stop]) -> Result<(), Refusal> {
        let (now, scenario) = (self.now(), &self.route.scenario);
        let Some(fight) = self.route.stages.fight_at(&now).filter(|_| !scenario.so_far.is_empty()) else {
            let restated = Scenario { hero, stops: stops.to_vec(), so_far: Vec::new(), ..scenario.clone() };
            return if now.step == 0 { self.turn_to(&restated, Vec::new()) } else { Err(MID_ROUND.into()) };
        };
        let is_at_a_start = now.scene.turn == Turn::Opening || now.scene.starts_a_round();
        let has_picked = fight.is_open() && now.scene.rolled.is_some();
        if !is_at_a_start || has_picked || fight.remainder(&now.scene).is_none() {
            return Err(MID_ROUND.into());
        }
        let mut restated = Scenario { hero, ..self.onwards_from(&now) };
        let first = restated.stops.iter().take_while(|stop| matches!(stop, Stop::Carries(..))).count();
        let length = fight.foes.len() + usize::from(fight.ally.is_some());
        restated.stops.splice(first..first + length, stops.iter().cloned());
        self.turn_to(&restated, Vec::new())?;
        // There is no rest in mid-fight, and a wound that was waiting for its test still is.
        let rest = matches!(self.route.stages.at(&self.now()), Some(Stage::Rest)).then_some(Move::GoOn);
        rest.into_iter().chain(now.scene.rolled.map(Move::Clash)).try_for_each(|made| self.play(made))
    }

    /// A stop that happens at once.
    fn undergo(&mut self, stop: &Stop) -> Result<(), Refusal> {
        let (was, starting) = (self.now().hero, self.route.heroes[0].starting);
        let mut hero = was;
        match *stop {
            Stop::Carries(provision, count) => return self.set_carried(provision, self.carried(provision) + count),
            Stop::Then(then) => {
                let Scenario { hero, stops, .. } = self.present();
                return self.restate(Hero { arms: hero.arms.then(then), ..hero }, &stops);
            }
            Stop::Provision(provision) if provision != Provision::Fortune => hero.take(starting, provision),
            Stop::Event(Event { test: None, is_a_gain, ref changes })
                if changes.iter().all(|of| of.amount.dice == 0) =>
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
                self.undergo(&Stop::Carries(potion, 1))
            }
            _ if hero.is_dead() => {
                self.end_fight().ok();
                self.put_next(stop)
            }
            _ => self.set_scores(hero),
        }
    }

    /// Before all else that lies ahead.
    fn put_next(&mut self, stop: &Stop) -> Result<(), Refusal> {
        let is_fighting = self.route.stages.fight_at(&self.now()).is_some() && !self.route.scenario.so_far.is_empty();
        if is_fighting {
            let cure =
                "give what comes of it, as in \"lose 2 stamina\", or put \"then\" before it for the end of the route";
            return Err(format!("a fight is under way; {cure}"));
        }
        let mut ahead = self.ahead().to_vec();
        ahead.insert(ahead.iter().take_while(|stop| matches!(stop, Stop::Carries(..))).count(), stop.clone());
        self.set_ahead(ahead)
    }

    fn set_scores(&mut self, hero: Condition) -> Result<(), Refusal> {
        let was = self.now().hero.scores;
        let mut changed = Score::ALL.iter().filter(|&&score| hero.scores[score] != was[score]);
        changed.try_for_each(|&score| self.correct(score, hero.scores[score]))
    }
}
