//! The Fighting Fantasy tab's state: its scenario, and answers that are worked out as they are first looked at.

use super::Document;
use crate::{
    app::work::{
        Job, OddsRun,
        tasks::{AdviseOnLuck, DrawChart, SolveRoute, TellFight, WeighStrategies},
    },
    catalog::Fantasy,
    fantasy::{
        advice::{Advice, NoAdvice},
        chart::{Chart, Duels},
        route::Route,
        sampled::Journal,
        study::{Prospect, Solved},
        tally::Tally,
    },
};

pub struct Gamebook {
    pub document: Document<Route>,
    pub page: Page,
    /// The run that is told, and how many of its exchanges have been rolled so far.
    pub run: u32,
    pub rolled: usize,
    pub duels: Duels,
    pub samples_chart: bool,
    answers: Answers,
    chart: Option<((Duels, Option<u32>), Job<Chart>)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Odds,
    Advice,
    Chart,
    Fight,
    Compare,
}

/// All of one revision of the document, and dropped with it.
#[derive(Default)]
struct Answers {
    revision: u64,
    solution: Option<Job<Solved>>,
    prospects: Option<Job<Vec<Prospect>>>,
    dice: Option<OddsRun<Tally>>,
    advice: Option<Job<Result<Advice, NoAdvice>>>,
    journal: Option<(u32, Job<Journal>)>,
}

impl Gamebook {
    pub fn new(document: Document<Route>) -> Self {
        let duels = Duels { hero_stamina: 20, enemy_stamina: 10, most_skill: 12 };
        Self {
            document,
            page: Page::Odds,
            run: 1,
            rolled: 0,
            duels,
            samples_chart: false,
            answers: Answers::default(),
            chart: None,
        }
    }

    /// Drops the answers if they are of another scenario. Every way to an answer passes through here.
    fn answers(&mut self) -> (&mut Answers, &Fantasy) {
        if self.answers.revision != self.document.revision {
            self.answers = Answers { revision: self.document.revision, ..Answers::default() };
            self.rolled = 0;
        }
        (&mut self.answers, self.document.scenario())
    }

    pub fn solution(&mut self) -> Option<Solved> {
        let (answers, route) = self.answers();
        answers.solution.get_or_insert_with(|| Job::start(SolveRoute(route.clone()))).result().cloned()
    }

    pub fn prospects(&mut self) -> Option<&[Prospect]> {
        let (answers, route) = self.answers();
        answers.prospects.get_or_insert_with(|| Job::start(WeighStrategies(route.clone()))).result().map(Vec::as_slice)
    }

    pub fn dice(&mut self) -> &OddsRun<Tally> {
        let (answers, route) = self.answers();
        answers.dice.get_or_insert_with(|| OddsRun::start(route.batch(None), route.clone()))
    }

    pub fn advice(&mut self) -> Option<&Result<Advice, NoAdvice>> {
        let (answers, route) = self.answers();
        answers.advice.get_or_insert_with(|| Job::start(AdviseOnLuck(route.clone()))).result()
    }

    pub fn journal(&mut self) -> Option<&Journal> {
        let run = self.run;
        let (answers, route) = self.answers();
        answers.journal.take_if(|(told, _)| *told != run);
        answers.journal.get_or_insert_with(|| (run, Job::start(TellFight(route.clone(), run)))).1.result()
    }

    pub fn chart(&mut self) -> Option<&Chart> {
        let asked @ (duels, seed) = (self.duels, self.samples_chart.then_some(self.document.draft().header.seed));
        self.chart.take_if(|(made, _)| *made != asked);
        self.chart.get_or_insert_with(|| (asked, Job::start(DrawChart(duels, seed)))).1.result()
    }
}
