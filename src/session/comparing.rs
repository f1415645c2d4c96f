//! A document's comparison of variants: its settings, and its progress in the background.

use super::work::{BatchJob, Job};
use crate::{
    analysis::compare::{Comparison, Robustness, Sensitivity, Standings, Variants, choices},
    batch::{Scores, Tally},
    catalog::Scenario,
    text::Problems,
};

#[derive(Default)]
pub struct ComparisonState {
    pub question: ComparisonSettings,
    /// The comparison that is running or finished. A change to the battle clears it.
    pub trial: Option<ComparisonRun>,
    /// The errors or warnings from starting the comparison. A change to the battle clears them.
    pub problems: Problems,
    pub selected: usize,
}

/// What the user has asked to compare.
#[derive(Default, Clone, PartialEq)]
pub struct ComparisonSettings {
    /// The setting to vary, as an index into the scenario's [`choices`].
    pub choice: usize,
    /// Compare the variants in `written` instead of `choice`.
    pub is_written: bool,
    /// The user's own variants, one to a line.
    pub written: String,
    /// A second setting to vary, which makes a matrix.
    pub against: Option<usize>,
    /// Run until every interval reaches no further than this each way, in percent.
    pub precision: Option<f64>,
    pub measure: Option<&'static str>,
}

/// A comparison being run in the background.
pub struct ComparisonRun {
    pub comparison: Comparison,
    /// Each variant's exact value, where it can be solved.
    exact: Option<Job<Vec<Option<f64>>>>,
    /// The merged scores of the finished batches.
    scores: Scores,
    /// The batch in progress.
    batch: Option<BatchJob<Scores>>,
    is_over: bool,
    pub was_cancelled: bool,
    pub robustness: Option<(Robustness, BatchJob<Scores>)>,
}

impl ComparisonState {
    pub fn start(&mut self, base: &Scenario) {
        let (question, choices) = (&self.question, choices(base));
        let chosen = [Some(question.choice).filter(|_| !question.is_written), question.against];
        let varied: Vec<_> = chosen.into_iter().flatten().map(|choice| choices[choice].setting.clone()).collect();
        let lines = question.written.lines().filter(|line| !line.trim().is_empty());
        let written: Vec<_> =
            [""].into_iter().chain(lines).filter(|_| question.is_written).map(str::to_owned).collect();
        let comparison = match written.len() {
            1 => Err(Problems::only("write a variant on each line first")),
            _ => {
                Variants::new(base, &varied, &written).and_then(|variants| Comparison::new(variants, question.measure))
            }
        };
        (self.trial, self.selected) = (None, 0);
        match comparison {
            Ok(comparison) => {
                self.problems = Problems { errors: Vec::new(), warnings: comparison.variants.warnings.clone() };
                let until = question.precision.map(|percent| comparison.clone().until(percent / 100.0, None));
                self.trial = Some(ComparisonRun::new(until.unwrap_or(comparison)));
            }
            Err(problems) => self.problems = problems,
        }
    }
}

impl ComparisonRun {
    fn new(comparison: Comparison) -> Self {
        let exact = Some(Job::start(comparison.variant_set()));
        Self {
            comparison,
            exact,
            scores: Scores::default(),
            batch: None,
            is_over: false,
            was_cancelled: false,
            robustness: None,
        }
    }

    /// Starts the next batch if the last has ended. No batch is run if every variant has an exact answer.
    pub fn advance(&mut self) {
        let Some(exact) = self.exact.as_ref().and_then(Job::result).filter(|_| !self.is_over) else { return };
        if self.batch.as_ref().is_some_and(BatchJob::is_running) {
            return;
        }
        if let Some(batch) = self.batch.take() {
            self.scores.merge(batch.tally());
        }
        let needs_dice = exact.contains(&None) && !self.comparison.needs_exact_answers();
        let next = self.comparison.next_batch(&self.scores).filter(|_| needs_dice);
        self.batch = next.map(|batch| BatchJob::start(batch, self.comparison.variant_set()));
        self.is_over = self.batch.is_none();
    }

    pub fn is_running(&self) -> bool {
        !self.is_over || self.robustness.as_ref().is_some_and(|(_, run)| run.is_running())
    }

    pub fn cancel(&mut self) {
        if let Some(batch) = &self.batch {
            batch.cancel();
        }
        self.exact.take_if(|job| job.result().is_none());
        // Drop an unfinished robustness check, which would be mistaken for a complete one.
        self.robustness.take_if(|(_, run)| run.tally().runs < run.runs());
        self.was_cancelled |= !self.is_over;
        self.is_over = true;
    }

    /// The runs finished, and the total runs of the batches started so far.
    pub fn progress(&self) -> (u64, u64) {
        match (&self.robustness, &self.batch) {
            (Some((_, run)), _) => (run.tally().runs, run.runs()),
            (None, Some(batch)) => (self.scores.runs + batch.tally().runs, self.scores.runs + batch.runs()),
            (None, None) => (self.scores.runs, self.scores.runs),
        }
    }

    /// The standings so far, and whether they are final.
    pub fn standings(&self) -> Option<(Standings, bool)> {
        let mut scores = self.scores.clone();
        if let Some(batch) = &self.batch {
            scores.merge(batch.tally());
        }
        Some((self.comparison.standings(self.exact.as_ref()?.result()?, &scores)?, self.is_over))
    }

    /// Starts the robustness check, which tests whether the verdicts hold when the model's estimates change.
    pub fn shake(&mut self, standings: &Standings) -> Result<(), Problems> {
        let robustness = self.comparison.robustness(standings)?;
        let run = BatchJob::start(robustness.batch, robustness.variant_set.clone());
        self.robustness = Some((robustness, run));
        Ok(())
    }

    pub fn survival(&self) -> Vec<String> {
        let Some((robustness, run)) = &self.robustness else { return Vec::new() };
        self.comparison.survival(
            robustness,
            &self.sensitivities(),
            &self.comparison.dependences(robustness, &run.tally()),
        )
    }

    pub fn sensitivities(&self) -> Vec<Sensitivity> {
        self.robustness
            .as_ref()
            .map_or(Vec::new(), |(robustness, run)| self.comparison.sensitivities(robustness, &run.tally()))
    }
}
