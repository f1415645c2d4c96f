//! Gold's chance through the battle on show, and what the last order did for it, worked out behind the frames.

use bevy::prelude::*;

use super::prelude::*;
use crate::{
    analysis::{
        chances::{Curve, Reading, turning_points},
        compare::VariantSet,
    },
    batch::{Batch, Measure, Scores, Tally, Wins},
    catalog::Checked,
    game::Turn,
    games::swordcraft::scenario::{Command, Cue},
    session::work::OddsRun,
};

/// Runs from each moment times the fighters in them, and the least and the most runs that that may come to.
const WORK: usize = 10_000;
const RUNS: (usize, usize) = (30, 200);
/// With more fighters than this, a curve would keep a core busy for many minutes.
const MOST_FIGHTERS: usize = 600;
/// Work that the user asked for has the cores to itself once so many runs are over.
const RUNS_AT_A_TIME: u32 = 25;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, work_it_out.in_set(Phase::Advance).after(super::advance));
}

pub struct Outlook {
    curve: Curve,
    along_it: Sampling,
    /// The second of the last timed order, and runs from there with it and without it.
    order: Option<(f32, Sampling)>,
}

/// Gold's wins from the moment of an order.
pub struct Worth {
    pub seconds: f32,
    pub with: Wins,
    pub without: Wins,
}

struct Sampling {
    set: VariantSet,
    /// What has not been started.
    rest: Batch,
    scores: Scores,
    under_way: Option<OddsRun<Scores>>,
}

fn work_it_out(mut shell: ResMut<Shell>, mut playground: ResMut<Playground>) {
    playground.playback.outlook.take_if(|_| shell.preferences.hides_chances);
    if shell.preferences.hides_chances || !shell.shows::<Deployment>() || playground.view.is_a_still {
        return;
    }
    let is_comparing = shell.document().comparing.trial.as_ref().is_some_and(|trial| trial.is_running());
    let may_start = !is_comparing && !playground.is_working();
    let scenario = playground.on_show().clone();
    let playback = &mut playground.playback;
    if playback.outlook.is_none() {
        playback.outlook = Outlook::of(&scenario, playback.recording());
    }
    if let Some(turns) = playback.outlook.as_mut().and_then(|outlook| outlook.advance(may_start)) {
        playback.mark(&turns);
    }
}

impl Outlook {
    pub fn suits(scenario: &Checked<Deployment>) -> bool {
        scenario.ready.fighters.len() <= MOST_FIGHTERS && scenario.written().resume.is_none()
    }

    /// `None` until the battle has been fought to its end.
    fn of(scenario: &Checked<Deployment>, recording: &Recording) -> Option<Self> {
        let (fighters, run) = (scenario.ready.fighters.len(), recording.id.run);
        let ending = recording.ending.filter(|_| Self::suits(scenario))?;
        let curve = Curve::of_a_battle(seconds(ending.ticks), ending.winner == Some(Side::Gold));
        let batch = Batch { runs: (WORK / fighters).clamp(RUNS.0, RUNS.1) as u32, ..scenario.batch(None) };
        let moment = |command: &Command| if let Cue::At { seconds } = command.cue { Some(seconds) } else { None };
        let order = scenario.written().commands.iter().rev().find_map(moment).and_then(|seconds| {
            let mut without = scenario.written().clone();
            without.commands.retain(|command| moment(command) != Some(seconds));
            let both = [scenario.clone(), without.to_string().parse().ok()?];
            let both = both.map(|scenario| scenario.resumed(run, seconds).erased());
            Some((seconds, Sampling::new(VariantSet::new(both.into(), Measure::Outcome(0), Vec::new()), batch)))
        });
        Some(Self { along_it: Sampling::new(curve.variant_set(scenario, run), batch), curve, order })
    }

    /// Gives the turning points, once, when the curve is whole.
    fn advance(&mut self, may_start: bool) -> Option<Vec<Turn>> {
        match self.order.as_mut().filter(|(_, sampling)| !sampling.is_over()) {
            Some((_, sampling)) => sampling.advance(may_start),
            None if self.along_it.is_over() => return None,
            None => self.along_it.advance(may_start),
        }
        self.along_it.is_over().then(|| turning_points(&self.readings()))
    }

    /// So far.
    pub fn readings(&self) -> Vec<Reading> {
        self.curve.readings(&self.along_it.scores())
    }

    pub fn worth(&self) -> Option<Worth> {
        let (seconds, scores) = self.order.as_ref().map(|(seconds, sampling)| (*seconds, sampling.scores()))?;
        (scores.runs > 0).then(|| Worth { seconds, with: scores.wins(0), without: scores.wins(1) })
    }
}

impl Sampling {
    fn new(set: VariantSet, rest: Batch) -> Self {
        Self { set, rest, scores: Scores::default(), under_way: None }
    }

    fn advance(&mut self, may_start: bool) {
        self.under_way.take_if(|part| !part.is_running()).into_iter().for_each(|part| self.scores.merge(part.tally()));
        if may_start && self.under_way.is_none() && self.rest.size() > 0 {
            let part = Batch { runs: self.rest.runs.min(self.rest.after + RUNS_AT_A_TIME), ..self.rest };
            (self.under_way, self.rest.after) = (Some(OddsRun::start(part, self.set.clone())), part.runs);
        }
    }

    fn is_over(&self) -> bool {
        self.under_way.is_none() && self.rest.size() == 0
    }

    fn scores(&self) -> Scores {
        let mut scores = self.scores.clone();
        self.under_way.iter().for_each(|part| scores.merge(part.tally()));
        scores
    }
}
