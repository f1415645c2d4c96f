//! The Fighting Fantasy tab's state: its scenario, and answers that are worked out as they are first looked at.

use super::{Document, memo::Memo};
use crate::{
    app::work::{
        Job, OddsRun,
        tasks::{AdviseOnLuck, DrawChart, SolveRoute, TellFight, WeighStrategies},
    },
    catalog::Fantasy,
    games::fantasy::{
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
    answers: Memo<u64, Answers>,
    chart: Memo<(Duels, Option<u32>), Job<Chart>>,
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
    solution: Option<Job<Solved>>,
    prospects: Option<Job<Vec<Prospect>>>,
    dice: Option<OddsRun<Tally>>,
    advice: Option<Job<Result<Advice, NoAdvice>>>,
    journal: Memo<u32, Job<Journal>>,
}

impl Gamebook {
    pub fn new(document: Document<Route>) -> Self {
        let route = &document.scenario().ready;
        let hero_stamina = route.scenario.hero.sheet.map_or(20, |sheet| sheet.stamina);
        let duels = Duels { hero_stamina, enemy_stamina: route.fights[0].foes[0].enemy.stamina, most_skill: 12 };
        Self {
            document,
            page: Page::Odds,
            run: 1,
            rolled: 0,
            duels,
            samples_chart: false,
            answers: Memo::default(),
            chart: Memo::default(),
        }
    }

    /// Drops the answers if they are of another scenario. Every way to an answer passes through here.
    fn answers(&mut self) -> (&mut Answers, &Fantasy) {
        let afresh = || {
            self.rolled = 0;
            Answers::default()
        };
        (self.answers.get(self.document.revision, afresh), self.document.scenario())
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
        answers.journal.get(run, || Job::start(TellFight(route.clone(), run))).result()
    }

    pub fn chart(&mut self) -> Option<&Chart> {
        let asked @ (duels, seed) = (self.duels, self.samples_chart.then_some(self.document.draft().header.seed));
        self.chart.get(asked, || Job::start(DrawChart(duels, seed))).result()
    }
}
