//! A scenario's odds, advice and battle accounts, each computed in the background when it is first asked for.

use std::sync::{Arc, OnceLock};

use super::{
    Memo,
    work::{BatchJob, Job, tasks},
};
use crate::{
    batch::Task,
    catalog::Checked,
    game::{Evidence, Game, Narration, Solved, TallyOf},
    report::{Medium, Report},
};

/// The solver's work on one question, which all that show its answer share. See [`super::Session::solving`].
pub struct Solving<G: Game>(OnceLock<Job<Solved<G::Solution>>>);

impl<G: Game> Default for Solving<G> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<G: Game> Solving<G> {
    /// `None` until it is ready. The first call starts the work.
    pub fn result(&self, scenario: &Checked<G>) -> Option<&Solved<G::Solution>> {
        self.0.get_or_init(|| Job::start(tasks::Solve(scenario.clone()))).result()
    }
}

/// The results for one scenario, finished or in progress. Dropping this stops the work that is its own.
pub struct AnswerCache<G: Game> {
    /// Callers may change the scenario's name and notes, but nothing that affects the results.
    pub scenario: Checked<G>,
    /// The part of the scenario that the odds are shown for.
    pub open_part: Option<usize>,
    solving: Arc<Solving<G>>,
    extras: Option<Job<G::Extras>>,
    pub dice: Option<BatchJob<TallyOf<G>>>,
    account: Memo<u32, Job<G::Account>>,
}

impl<G: Game> AnswerCache<G> {
    pub fn new(scenario: Checked<G>, solving: Arc<Solving<G>>) -> Self {
        Self { scenario, open_part: None, solving, extras: None, dice: None, account: Memo::default() }
    }

    /// The odds as far as they are known. Starts any work that is still needed.
    pub fn odds(&mut self, medium: Medium) -> Report<'static> {
        let (scenario, pending) = (&self.scenario, Solved::NotTried);
        let solved = self.solving.result(scenario);
        // The dice and the extras may run the solver too, so they wait: two at once would double the memory.
        if solved.is_some() || !scenario.ready.needs_solving() {
            self.dice.get_or_insert_with(|| BatchJob::start(scenario.batch(None), scenario.clone()));
        }
        if solved.is_some() && medium != Medium::Glance {
            self.extras.get_or_insert_with(|| Job::start(tasks::AddExtras(scenario.clone())));
        }
        let (tally, runs, is_running) =
            self.dice.as_ref().map(|run| (run.tally(), run.runs(), run.is_running())).unwrap_or_default();
        let extras = self.extras.as_ref().and_then(Job::result);
        let solved = solved.unwrap_or(&pending);
        scenario.ready.report_part(
            self.open_part,
            &Evidence { solved, tally: &tally, extras, runs, is_running },
            medium,
        )
    }

    /// The account of `run` up to `rolled` rolls, and its total number of rolls. `None` until it is ready.
    pub fn battle(&mut self, run: u32, rolled: usize) -> Option<(Report<'_>, usize)> {
        let task = tasks::Play(self.scenario.clone(), run);
        // Without the solver a battle is instant, so play it here: a page's workers may all be busy.
        let start =
            || if self.scenario.ready.needs_solving() { Job::start(task) } else { Job::done(task.run(&|| false)) };
        let account = self.account.get(run, start).result()?;
        Some((self.scenario.ready.tell(account, Narration::Rolls(rolled)), G::rolls(account)))
    }
}
