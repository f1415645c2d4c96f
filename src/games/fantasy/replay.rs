//! Plays moves as a player reports them. An exchange and its test of Luck are separate moves, and any choice that the
//! player leaves out takes its default.

use super::{
    journal::PlayedMove,
    rolls::Luck,
    route::Route,
    rules::{Pending, RouteState, Stage, Stages},
    scenario::{Move, Provision, Scores},
    starting::StartingHero,
};
use crate::text::Vocabulary;

/// One hero's progress through a route, a move at a time.
pub struct Replay<'a> {
    stages: &'a Stages,
    starting: Scores,
    pub now: RouteState,
    pub happened: Vec<PlayedMove>,
}

impl Route {
    /// Starts a replay from the first hero's starting state.
    pub fn replay(&self) -> Replay<'_> {
        let StartingHero { starting, start, .. } = self.heroes[0];
        Replay { stages: &self.stages, starting, now: start, happened: Vec::new() }
    }

    /// The state after the scenario's `so far` moves.
    pub(super) fn replayed(&self) -> Result<RouteState, String> {
        if self.is_rolled() && !self.scenario.so_far.is_empty() {
            return Err("moves so far are of one hero; give their scores, as in \"hero 10/20/9\"".into());
        }
        let mut replay = self.replay();
        for (number, &made) in (1..).zip(&self.scenario.so_far) {
            replay.play(made).map_err(|why| format!("move {number}, \"{made}\", does not fit: {why}"))?;
        }
        Ok(replay.now)
    }
}

impl Replay<'_> {
    /// Plays a move, after any defaults that must come before it. An error says which moves were expected instead.
    pub fn play(&mut self, made: Move) -> Result<(), String> {
        self.settle();
        let asked_at = self.now;
        loop {
            let Some(made) = self.fitted(made) else {
                let (by_default, luck) = match self.stages.due(&self.now) {
                    _ if matches!(made, Move::Set(..)) => return Err(self.why_not(made, &asked_at)),
                    Pending::Certain(sure) => (sure, Luck::Untested),
                    Pending::Wound(clash) => (Move::Clash(clash), Luck::Untested),
                    Pending::Choice => (self.stages.choices(self.starting, &self.now)[0], Luck::Untested),
                    _ => return Err(self.why_not(made, &self.now)),
                };
                self.make(by_default, luck);
                self.settle();
                continue;
            };
            match (made, self.now.scene.rolled) {
                (Move::Luck(luck), Some(clash)) => self.make(Move::Clash(clash), luck),
                (Move::Clash(clash), _) if self.stages.may_test(&self.now, clash) => {
                    self.now.scene.rolled = Some(clash)
                }
                _ => self.make(made, Luck::Untested),
            }
            self.settle();
            return Ok(());
        }
    }

    /// Plays every move that needs no input. It stops at a provision or an event, so that the player sees it.
    pub fn settle(&mut self) {
        loop {
            let made = match (self.stages.due(&self.now), self.stages.at(&self.now)) {
                (Pending::Certain(sure), Some(Stage::Carries(..) | Stage::Fight(_))) => sure,
                (Pending::Choice, Some(Stage::Rest)) if self.may_take().next().is_none() => Move::GoOn,
                (Pending::Wound(clash), _) if !self.stages.may_test(&self.now, clash) => Move::Clash(clash),
                _ => return,
            };
            self.make(made, Luck::Untested);
        }
    }

    /// The moves that the player could report now.
    pub fn moves(&self) -> Vec<Move> {
        let due = match self.stages.due(&self.now) {
            Pending::Choice => return self.stages.choices(self.starting, &self.now),
            Pending::Wound(_) => Luck::ALL.iter().copied().map(Move::Luck).collect(),
            due => Vec::from_iter(due.outcomes().into_iter().map(|(made, _)| made)),
        };
        due.into_iter().chain(self.may_take().map(Move::Take)).collect()
    }

    fn may_take(&self) -> impl Iterator<Item = Provision> {
        let is_between = self.stages.fight_at(&self.now).is_none() && self.now.step == 0 && !self.now.hero.is_dead();
        self.now.hero.useful(self.starting).filter(move |_| is_between)
    }

    /// The move, if it is legal now. For a test between fights, `lucky` and `unlucky` mean `passed` and `failed`.
    fn fitted(&self, made: Move) -> Option<Move> {
        match (made, self.stages.due(&self.now)) {
            (Move::Set(score, value), _) => {
                (!self.now.hero.is_dead() && value <= self.now.hero.most(self.starting)[score]).then_some(made)
            }
            (Move::Luck(luck @ (Luck::Lucky | Luck::Unlucky)), Pending::Test { .. }) => {
                Some(Move::Passed(luck == Luck::Lucky))
            }
            _ => self.moves().contains(&made).then_some(made),
        }
    }

    fn why_not(&self, made: Move, at: &RouteState) -> String {
        let wanted: Vec<_> = self.moves().iter().map(|wanted| format!("\"{wanted}\"")).collect();
        match (made, self.stages.due(at)) {
            _ if at.hero.is_dead() => "the hero is dead by then; take back the moves from there".into(),
            (Move::Set(score, _), _) => format!("it is over the starting {}; raise that first", score.title()),
            (_, Pending::Nothing) => "the route is over by then; add what comes next".into(),
            (_, Pending::Amount(dice)) => format!("give the total of {dice}d6 first, as in \"rolled {dice}\""),
            _ => format!("the next is one of {}", wanted.join(", ")),
        }
    }

    fn make(&mut self, made: Move, luck: Luck) {
        let played = PlayedMove::of(self.stages, self.starting, self.now, made, luck);
        self.now = played.after;
        self.happened.push(played);
    }
}
