//! A scenario's answers, each worked out off the frame when it is first looked at. Dropping them stops the work.

use super::{
    Memo,
    work::{Job, OddsRun, tasks},
};
use crate::{
    batch::Task,
    catalog::Checked,
    game::{Evidence, Game, Solved, TallyOf, Telling},
    report::{Medium, Report},
};

pub struct Answers<G: Game> {
    /// Its name and its notes may be changed.
    pub scenario: Checked<G>,
    solved: Option<Job<Solved<G::Solution>>>,
    extras: Option<Job<G::Extras>>,
    pub dice: Option<OddsRun<TallyOf<G>>>,
    account: Memo<u32, Job<G::Account>>,
}

impl<G: Game> Answers<G> {
    pub fn new(scenario: Checked<G>) -> Self {
        Self { scenario, solved: None, extras: None, dice: None, account: Memo::default() }
    }

    /// As far as they are known.
    pub fn odds(&mut self, medium: Medium) -> Report<'static> {
        let (scenario, pending) = (&self.scenario, Solved::NotTried);
        let solved = self.solved.get_or_insert_with(|| Job::start(tasks::Solve(scenario.clone()))).result();
        // These would solve it again, and two solvers at once would take twice the memory.
        if solved.is_some() || !scenario.ready.needs_solving() {
            self.dice.get_or_insert_with(|| OddsRun::start(scenario.batch(None), scenario.clone()));
        }
        if solved.is_some() && medium != Medium::Glance {
            self.extras.get_or_insert_with(|| Job::start(tasks::AddExtras(scenario.clone())));
        }
        let (tally, runs, is_running) =
            self.dice.as_ref().map(|run| (run.tally(), run.runs, run.is_running())).unwrap_or_default();
        let extras = self.extras.as_ref().and_then(Job::result);
        let solved = solved.unwrap_or(&pending);
        scenario.ready.report_odds(&Evidence { solved, tally: &tally, extras, runs, is_running }, medium)
    }

    /// A run told as far as `rolled`, and how many rolls it has in all.
    pub fn battle(&mut self, run: u32, rolled: usize) -> Option<(Report<'_>, usize)> {
        let task = tasks::Play(self.scenario.clone(), run);
        // One battle takes no time, and a page's workers may all be busy.
        let start =
            || if self.scenario.ready.needs_solving() { Job::start(task) } else { Job::done(task.run(&|| false)) };
        let account = self.account.get(run, start).result()?;
        Some((self.scenario.ready.tell(account, Telling::Rolls(rolled)), G::rolls(account)))
    }
}
