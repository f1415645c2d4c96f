//! The Fighting Fantasy tab's state: its scenario, and answers that are worked out as they are first looked at.

use super::{Document, Job, OddsRun};
use crate::{
    batch::Batch,
    catalog::Fantasy,
    fantasy::{
        advice::{Advice, NoAdvice},
        chart::{Chart, Duels},
        route::Route,
        sampled::{Journal, Tally},
        scenario::DEFAULT_RUNS,
        study::{Prospect, Study},
        words::LONGEST_TOLD,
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
}

/// All of one revision of the document, and dropped with it.
#[derive(Default)]
struct Answers {
    revision: u64,
    study: Option<Job<Study>>,
    prospects: Option<Job<Vec<Prospect>>>,
    dice: Option<OddsRun<Tally>>,
    advice: Option<Job<Result<Advice, NoAdvice>>>,
    journal: Option<(u32, Journal)>,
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

    pub fn study(&mut self) -> Option<Study> {
        let (answers, scenario) = self.answers();
        let route = scenario.ready.clone();
        answers
            .study
            .get_or_insert_with(|| Job::start(move |stop| Study::new(&route, route.scenario.strategy, stop)))
            .result()
            .cloned()
    }

    pub fn prospects(&mut self) -> Option<&[Prospect]> {
        let study = self.study()?;
        let (answers, scenario) = self.answers();
        let batch = Batch { runs: DEFAULT_RUNS, ..scenario.batch(None) };
        answers
            .prospects
            .get_or_insert_with(|| Job::start(move |stop| study.prospects(batch, stop)))
            .result()
            .map(Vec::as_slice)
    }

    pub fn dice(&mut self) -> Option<&OddsRun<Tally>> {
        let study = self.study()?;
        let (answers, scenario) = self.answers();
        Some(answers.dice.get_or_insert_with(|| OddsRun::start(scenario.batch(None), study.expedition)))
    }

    pub fn advice(&mut self) -> Option<&Result<Advice, NoAdvice>> {
        let (answers, scenario) = self.answers();
        let route = scenario.ready.clone();
        answers.advice.get_or_insert_with(|| Job::start(move |stop| Advice::new(&route, stop))).result()
    }

    pub fn journal(&mut self) -> Option<&Journal> {
        let (study, run) = (self.study()?, self.run);
        let (answers, scenario) = self.answers();
        answers.journal.take_if(|(told, _)| *told != run);
        Some(&answers.journal.get_or_insert_with(|| (run, study.expedition.journal(scenario.run(run), LONGEST_TOLD))).1)
    }

    pub fn chart(&mut self) -> Option<&Chart> {
        let batch = Batch { runs: DEFAULT_RUNS, ..self.document.scenario().batch(Some(std::num::NonZeroUsize::MIN)) };
        let asked @ (duels, seed) = (self.duels, self.samples_chart.then_some(batch.seed));
        self.chart.take_if(|(made, _)| *made != asked);
        let start = || {
            (asked, Job::start(move |stop| if seed.is_some() { duels.sampled(batch, stop) } else { duels.exact(stop) }))
        };
        self.chart.get_or_insert_with(start).1.result()
    }
}
