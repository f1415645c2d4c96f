//! Gold's chance of winning through one battle, and the last order's effect on it, worked out a few runs at a time.

use crate::{
    analysis::{
        chances::{ChanceCurve, ChancePoint, turning_points},
        compare::VariantSet,
    },
    batch::{Batch, Estimate, Measure, Scores, Tally},
    catalog::Checked,
    game::TurningPoint,
    games::swordcraft::{
        deployment::Deployment,
        model::{Side, seconds},
        replay::Recording,
        scenario::{Command, Cue},
    },
    session::work::BatchJob,
};

/// With more fighters than this, a curve would keep a core busy for many minutes.
const MAX_FIGHTERS: usize = 600;
/// Runs are started in chunks of this size, so that work the user asks for waits for one chunk at most.
const RUNS_PER_CHUNK: u32 = 25;

/// Gold's chance of winning from a series of moments in one battle, filled in as runs finish.
pub struct WinChances {
    curve: ChanceCurve,
    /// The runs that continue the battle from each moment of the curve.
    curve_runs: ChunkedBatch,
    /// The time of the last timed order in seconds, and the runs from then with and without that order.
    order: Option<(f32, ChunkedBatch)>,
}

/// Gold's chance with and without an order, in runs that continue from the time of the order.
pub struct OrderEffect {
    pub seconds: f32,
    pub with: Estimate,
    pub without: Estimate,
}

/// A batch of runs that is started one chunk at a time.
struct ChunkedBatch {
    set: VariantSet,
    batch: Batch,
    /// The runs that will have been fought at the end of the batch's present stage.
    stage_runs: u32,
    scores: Scores,
    running: Option<BatchJob<Scores>>,
}

impl WinChances {
    /// Whether the scenario gets a curve: it must be small enough, and not itself resumed from mid-battle.
    pub fn supports(scenario: &Checked<Deployment>) -> bool {
        scenario.ready.fighters.len() <= MAX_FIGHTERS && scenario.written().resume.is_none()
    }

    /// `None` until the battle has been simulated to its end, or if the scenario gets no curve.
    pub(super) fn of(scenario: &Checked<Deployment>, recording: &Recording) -> Option<Self> {
        let (run, batch) = (recording.id.run, ChanceCurve::batch(recording.id.seed, None));
        let ending = recording.ending.filter(|_| Self::supports(scenario))?;
        let curve = ChanceCurve::of_a_battle(seconds(ending.ticks), ending.winner == Some(Side::Gold));
        let moment = |command: &Command| if let Cue::At { seconds } = command.cue { Some(seconds) } else { None };
        let order = scenario.written().commands.iter().rev().find_map(moment).and_then(|seconds| {
            let mut without = scenario.written().clone();
            without.commands.retain(|command| moment(command) != Some(seconds));
            let both = [scenario.clone(), without.to_string().parse().ok()?];
            let both = both.map(|scenario| scenario.resumed(run, seconds).erased());
            Some((seconds, ChunkedBatch::new(VariantSet::new(both.into(), Measure::Outcome(0), Vec::new()), batch)))
        });
        Some(Self { curve_runs: ChunkedBatch::new(curve.variant_set(scenario, run), batch), curve, order })
    }

    /// Collects finished runs, and starts more if `may_start`. Returns the turning points once, when the curve is
    /// complete.
    pub(super) fn advance(&mut self, may_start: bool) -> Option<Vec<TurningPoint>> {
        match self.order.as_mut().filter(|(_, runs)| !runs.is_over()) {
            Some((_, runs)) => runs.advance(may_start),
            None if self.curve_runs.is_over() => return None,
            None => self.curve_runs.advance(may_start),
        }
        self.curve_runs.is_over().then(|| turning_points(&self.readings()))
    }

    /// The curve's points, from the runs finished so far.
    pub fn readings(&self) -> Vec<ChancePoint> {
        self.curve.readings(&self.curve_runs.scores())
    }

    pub fn order_effect(&self) -> Option<OrderEffect> {
        let (seconds, scores) = self.order.as_ref().map(|(seconds, runs)| (*seconds, runs.scores()))?;
        (scores.runs > 0).then(|| OrderEffect {
            seconds,
            with: scores.measured(0).chance,
            without: scores.measured(1).chance,
        })
    }
}

impl ChunkedBatch {
    fn new(set: VariantSet, batch: Batch) -> Self {
        let scores = Scores::default();
        Self { set, batch, stage_runs: batch.next_stage(&scores).runs, scores, running: None }
    }

    fn advance(&mut self, may_start: bool) {
        if let Some(chunk) = self.running.take_if(|chunk| !chunk.is_running()) {
            self.scores.merge(chunk.tally());
            if self.is_over() {
                self.stage_runs = self.batch.next_stage(&self.scores).runs;
            }
        }
        if may_start && self.running.is_none() && !self.is_over() {
            let done = self.scores.runs as u32;
            let chunk = Batch::new(self.batch.seed, done, self.stage_runs.min(done + RUNS_PER_CHUNK));
            self.running = Some(BatchJob::start(chunk, self.set.clone()));
        }
    }

    fn is_over(&self) -> bool {
        self.scores.runs == u64::from(self.stage_runs)
    }

    fn scores(&self) -> Scores {
        let mut scores = self.scores.clone();
        if let Some(chunk) = &self.running {
            scores.merge(chunk.tally());
        }
        scores
    }
}
