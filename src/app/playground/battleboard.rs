//! The Axis & Allies tab's state: its scenario, and answers that are worked out as they are first looked at.

use std::sync::Arc;

use super::{Document, memo::Memo};
use crate::{
    app::work::{
        Job, OddsRun,
        tasks::{FindCheapest, SolveBattle},
    },
    catalog::Axis,
    games::axis::{
        advice::{Advice, DEFAULT_CHANCE},
        distribution::OutcomeDistribution,
        exact::Unsolved,
        force::Pieces,
        journal::Journal,
        plan::Plan,
        sampled,
    },
};

pub struct AxisTab {
    pub document: Document<Plan>,
    pub page: BoardPage,
    /// The run that is told, and how many of its rounds have been rolled so far.
    pub run: u32,
    pub rolled: usize,
    /// What the cheapest force must reach, in percent.
    pub wanted: f64,
    /// Which units the form offers. A battle of planes alone leaves it as it was.
    pub is_at_sea: bool,
    answers: Memo<u64, Answers>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BoardPage {
    Odds,
    Advice,
    Battle,
    Compare,
}

/// All of one revision of the document, and dropped with it.
#[derive(Default)]
struct Answers {
    solution: Option<Job<Result<OutcomeDistribution, Unsolved>>>,
    dice: Option<OddsRun<OutcomeDistribution>>,
    advice: Memo<f64, Job<Result<Advice, Unsolved>>>,
    journal: Memo<u32, Arc<Journal>>,
}

impl AxisTab {
    pub fn new(document: Document<Plan>) -> Self {
        let wanted = 100.0 * DEFAULT_CHANCE;
        Self { document, page: BoardPage::Odds, run: 1, rolled: 0, wanted, is_at_sea: false, answers: Memo::default() }
    }

    pub fn follow_the_units(&mut self) {
        let kinds = self.document.draft().kinds();
        self.is_at_sea = kinds.has(Pieces::SHIPS) || (self.is_at_sea && !kinds.has(Pieces::LAND));
    }

    /// Drops the answers if they are of another scenario. Every way to an answer passes through here.
    fn answers(&mut self) -> (&mut Answers, &Axis) {
        let afresh = || {
            self.rolled = 0;
            Answers::default()
        };
        (self.answers.get(self.document.revision, afresh), self.document.scenario())
    }

    /// The exact answer, once it is known, and the dice.
    pub fn odds(&mut self) -> (Option<&Result<OutcomeDistribution, Unsolved>>, &OddsRun<OutcomeDistribution>) {
        let (answers, scenario) = self.answers();
        let solution = answers.solution.get_or_insert_with(|| Job::start(SolveBattle(scenario.clone())));
        (solution.result(), answers.dice.get_or_insert_with(|| OddsRun::start(scenario.batch(None), scenario.clone())))
    }

    pub fn advice(&mut self) -> Option<Result<Advice, Unsolved>> {
        let wanted = self.wanted / 100.0;
        let (answers, scenario) = self.answers();
        answers.advice.get(wanted, || Job::start(FindCheapest(scenario.clone(), wanted))).result().copied()
    }

    pub fn journal(&mut self) -> Arc<Journal> {
        let run = self.run;
        let (answers, scenario) = self.answers();
        answers.journal.get(run, || sampled::journal(&scenario.ready, scenario.run(run)).into()).clone()
    }
}
