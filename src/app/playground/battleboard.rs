//! The Axis & Allies tab's state: its scenario, and answers that are worked out as they are first looked at.

use std::sync::Arc;

use super::{Document, memo::Memo};
use crate::{
    app::work::{
        Job, OddsRun,
        tasks::{FindCheapest, SolveBattle},
    },
    axis::{
        advice::{Advice, DEFAULT_CHANCE},
        exact::Unsolved,
        force::Pieces,
        journal::Journal,
        ledger::Ledger,
        plan::Plan,
        sampled,
    },
    catalog::Axis,
};

pub struct Battleboard {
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
    solution: Option<Job<Result<Ledger, Unsolved>>>,
    dice: Option<OddsRun<Ledger>>,
    advice: Memo<f64, Job<Result<Advice, Unsolved>>>,
    journal: Memo<u32, Arc<Journal>>,
}

impl Battleboard {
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
    pub fn odds(&mut self) -> (Option<&Result<Ledger, Unsolved>>, &OddsRun<Ledger>) {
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
