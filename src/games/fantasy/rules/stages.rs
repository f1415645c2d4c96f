//! A route as a sequence of stages, and the transitions between them.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{Fight, FightState, HeroState, Pending, RoundPhase};
use crate::games::fantasy::{
    rolls::{Clash, Luck},
    scenario::{Change, Event, Move, Provision, Score, Scores, Test},
};

/// The least Luck that may be tested in a fight. Two dice can never pass a lower score.
const MIN_TESTABLE_LUCK: u32 = 2;

#[derive(Debug, Clone)]
pub enum Stage {
    /// The hero may use their pack. Once they carry anything, a rest comes before each fight or loss.
    Rest,
    Provision(Provision),
    Carries(Provision, u8),
    Event(Event),
    Fight(Box<Fight>),
}

#[derive(Debug, Clone, Default)]
pub struct Stages(pub Vec<Stage>);

/// Everything that can change as a route is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RouteState {
    /// The index of the current stage. One past the last stage is the end of the route.
    pub stage: u16,
    /// Progress through an event: 0 at its start, and afterwards 1 plus the number of changes applied.
    pub step: u8,
    pub hero: HeroState,
    pub scene: FightState,
}

impl Deref for Stages {
    type Target = [Stage];

    fn deref(&self) -> &[Stage] {
        &self.0
    }
}

impl Stage {
    pub fn fight(&self) -> Option<&Fight> {
        if let Self::Fight(fight) = self { Some(fight) } else { None }
    }
}

impl HeroState {
    pub fn can_test_luck(luck: u32) -> bool {
        luck >= MIN_TESTABLE_LUCK
    }
}

impl Stages {
    pub fn fights(&self) -> impl Iterator<Item = &Fight> {
        self.iter().filter_map(Stage::fight)
    }

    /// The current stage. `None` once the hero is dead or has finished the route.
    pub fn at(&self, moment: &RouteState) -> Option<&Stage> {
        self.get(usize::from(moment.stage)).filter(|_| !moment.hero.is_dead())
    }

    pub fn fight_at(&self, moment: &RouteState) -> Option<&Fight> {
        self.at(moment)?.fight()
    }

    pub fn enter(&self, stage: u16, hero: HeroState) -> RouteState {
        let scene =
            self.get(usize::from(stage)).and_then(Stage::fight).map_or(FightState::default(), |fight| fight.opening);
        RouteState { stage, step: 0, hero, scene }
    }

    pub fn due(&self, moment: &RouteState) -> Pending {
        match self.at(moment) {
            None => Pending::Nothing,
            Some(Stage::Rest) => Pending::Choice,
            Some(Stage::Provision(_) | Stage::Carries(..)) => Pending::Certain(Move::GoOn),
            Some(Stage::Fight(fight)) => fight.due(&moment.scene, moment.hero.scores.skill),
            Some(Stage::Event(event)) => match (event.test, next_change(event, moment)) {
                (Some(Test { score, dice }), _) if moment.step == 0 => {
                    Pending::Test { dice: dice as u8, score: moment.hero.scores[score] }
                }
                (_, Some(change)) if change.amount.dice > 0 => Pending::Amount(change.amount.dice),
                _ => Pending::Certain(Move::GoOn),
            },
        }
    }

    /// The options at a [`Pending::Choice`]. The first is the default.
    pub fn choices(&self, starting: Scores, moment: &RouteState) -> Vec<Move> {
        match self.fight_at(moment) {
            Some(fight) => fight.choices(&moment.scene).collect(),
            None => [Move::GoOn].into_iter().chain(moment.hero.useful(starting).map(Move::Take)).collect(),
        }
    }

    pub fn may_test(&self, moment: &RouteState, clash: Clash) -> bool {
        let wounds = |fight: &Fight| fight.wounds(&moment.scene, clash);
        HeroState::can_test_luck(moment.hero.scores.luck) && self.fight_at(moment).is_some_and(wounds)
    }

    /// The state after a legal move. `luck` applies to the hero's own exchange.
    pub fn after(&self, starting: Scores, before: &RouteState, made: Move, luck: Luck) -> RouteState {
        let mut moment = *before;
        let is_done = match (made, self.at(before)) {
            (Move::Set(score, value), _) => {
                moment.hero.scores[score] = value;
                false
            }
            (Move::Take(provision), _) => {
                moment.hero.pack[provision] -= 1;
                moment.hero.take(starting, provision);
                false
            }
            (_, None) => false,
            (_, Some(Stage::Rest)) => true,
            (_, Some(&Stage::Provision(provision))) => {
                moment.hero.take(starting, provision);
                true
            }
            (_, Some(&Stage::Carries(provision, count))) => {
                moment.hero.pack[provision] += count;
                true
            }
            (_, Some(Stage::Event(event))) => apply_event(event, starting, &mut moment, made),
            (_, Some(Stage::Fight(fight))) => {
                let cost;
                (moment.scene, cost) = fight.after(&before.scene, made, luck);
                moment.hero.apply_cost(cost);
                moment.scene.turn == RoundPhase::Over
            }
        };
        if is_done && !moment.hero.is_dead() { self.enter(moment.stage + 1, moment.hero) } else { moment }
    }
}

fn next_change<'a>(event: &'a Event, moment: &RouteState) -> Option<&'a Change> {
    event.changes.get(usize::from(moment.step.max(1)) - 1)
}

/// Applies an event's changes until it needs another roll. Returns whether the event is over.
fn apply_event(event: &Event, starting: Scores, moment: &mut RouteState, made: Move) -> bool {
    let mut rolled = if let Move::Rolled(total) = made { Some(total) } else { None };
    if let Move::Passed(has_passed) = made {
        moment.hero.lose(Score::Luck, u32::from(event.tests_luck()));
        if has_passed {
            return true;
        } else if event.changes.is_empty() {
            moment.hero.scores.stamina = 0;
        }
    }
    moment.step = moment.step.max(1);
    while let Some(&Change { score, amount }) = next_change(event, moment) {
        let Some(total) = (if amount.dice == 0 { Some(0) } else { rolled.take() }) else { return false };
        match event.is_a_gain {
            true => moment.hero.gain(starting, score, amount.points(total)),
            false => moment.hero.lose(score, amount.points(total)),
        }
        moment.step += 1;
    }
    true
}
