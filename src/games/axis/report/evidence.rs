//! What is known so far of a turn's odds, and the controls for the dice that check them.

use crate::{
    batch::Tally,
    game::{Evidence, Solved},
    games::axis::{distribution::OutcomeDistribution, luck::Luck, turn::TurnPlan},
    report::{Action, Block, Report, ReportColor, Span, plain, spans},
    text::grouped,
};

impl Evidence<'_, TurnPlan> {
    /// Whether the solver has yet to say if it has an answer.
    pub(super) fn is_waiting(&self) -> bool {
        matches!(self.solved, Solved::NotTried)
    }

    pub(super) fn is_exact(&self) -> bool {
        self.solved.exactly().is_some()
    }

    /// Each battle's odds: exact if they are known, and otherwise sampled. Empty until there are any.
    pub(super) fn battles(&self) -> &[OutcomeDistribution] {
        self.solved.exactly().map_or(&self.tally.battles, |exact| &exact.battles)
    }

    pub(super) fn luck(&self, turn: &TurnPlan) -> Option<Luck> {
        match self.solved.exactly() {
            Some(exact) => exact.luck.clone(),
            None => Luck::of(&turn.written, &self.tally.battles, Some(self.tally.runs())),
        }
    }

    /// How the figures were found, the number of runs, and a button that copies the scenario with its `results`.
    pub(super) fn controls(&self, turn: &TurnPlan, results: Option<Vec<String>>) -> Report<'static> {
        let (dice, refusal) = (self.tally, self.solved.refusal());
        let mut report = Report::from_iter(
            refusal.map(|why| plain(format!("These figures are sampled: {why}.")).ink(ReportColor::Warning)),
        );
        let method = if refusal.is_none() { "Exact, and checked with real dice in" } else { "From real dice in" };
        let mut controls = spans![method, Span::Runs(self.runs)];
        controls.extend((dice.runs() < self.runs).then(|| format!("({} fought)", grouped(dice.runs())).into()));
        controls.extend(self.is_running.then_some(Span::Button("Cancel", Some(Action::Cancel))));
        // The results are comments, so that the text reads back the same. A chat would make a heading of a # line.
        let copy = |results: Vec<String>| {
            results.iter().fold(turn.written.to_string(), |text, line| text + "// " + line + "\n")
        };
        controls.extend(results.map(|results| Span::Button("Copy results", Some(Action::Copy(copy(results))))));
        report.add(Block::line(controls));
        report
    }
}
