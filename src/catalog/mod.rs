//! A scenario of any game, its odds, and the presets. This is the floor that the front ends and the library's
//! users stand on.

mod odds;
mod presets;

use std::{fmt, num::NonZeroUsize, str::FromStr, sync::Arc};

pub use odds::Odds;
pub use presets::{PRESETS, Preset};

use crate::{
    batch::{Batch, Progress},
    dice::RunId,
    swordcraft::{
        battle::Battle,
        muster::Muster,
        scenario::{DEFAULT_RUNS, Draft},
    },
    text::{self, Problem, Problems},
};

/// A battle that has been read, checked and is ready to fight. It displays as scenario text.
#[derive(Debug, Clone)]
pub struct Scenario {
    pub(crate) muster: Arc<Muster>,
    warnings: Vec<Problem>,
}

impl Scenario {
    /// Reads a file's contents, in any encoding that editors save.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Problems> {
        text::decode(bytes)?.parse()
    }

    /// A preset, by the name that `skirmish presets` gives.
    pub fn preset(name: &str) -> Option<Self> {
        Preset::find(name).map(Preset::scenario)
    }

    /// This scenario with more statements applied, as by `--set`.
    pub fn with(&self, statements: &str) -> Result<Self, Problems> {
        Self::muster(Self::amend(self.muster.scenario.clone().into(), statements)?)
    }

    /// What the reader skipped or changed, and what looks like a mistake.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Fights the scenario's `runs` on every core.
    pub fn odds(&self) -> Odds {
        let progress = Progress::default();
        self.batch(None).fight(&self.muster, &progress);
        Odds::new(self, &progress.tally())
    }

    pub(crate) fn batch(&self, threads: Option<NonZeroUsize>) -> Batch {
        let header = &self.muster.scenario.header;
        Batch { seed: header.seed, runs: header.runs.unwrap_or(DEFAULT_RUNS), threads }
    }

    /// Run `run` of the batch, to be watched.
    pub(crate) fn battle(&self, run: u32) -> Battle {
        Battle::recorded(self.muster.clone(), RunId { seed: self.muster.scenario.header.seed, run })
    }

    /// Reads `source`, then each of `settings` over it. Only the end result has to be a battle that can be fought.
    pub(crate) fn read(source: &str, settings: &[String]) -> Result<Self, Problems> {
        let (mut draft, mut warnings) = Self::amend(Draft::default(), source)?;
        for setting in settings {
            let blame =
                |problem: Problem| Problem::new(None, format!("--set {}: {}", text::quoted(setting), problem.message));
            let (amended, more) = Self::amend(draft.scenario.into(), setting).map_err(|problems| Problems {
                errors: problems.errors.into_iter().map(blame).collect(),
                warnings: warnings.clone(),
            })?;
            draft = amended.scenario.into();
            warnings.extend(more.into_iter().map(blame));
        }
        Self::muster((draft, warnings))
    }

    fn amend(draft: Draft, source: &str) -> Result<(Draft, Vec<Problem>), Problems> {
        text::check_size(source.len())?;
        text::read(source, draft)
    }

    fn muster((draft, mut warnings): (Draft, Vec<Problem>)) -> Result<Self, Problems> {
        match Muster::new(draft.scenario, draft.lines) {
            Ok((muster, more)) => {
                warnings.extend(more);
                Ok(Self { muster: Arc::new(muster), warnings })
            }
            Err(problems) => Err(Problems { warnings, ..problems }),
        }
    }
}

impl FromStr for Scenario {
    type Err = Problems;

    fn from_str(source: &str) -> Result<Self, Problems> {
        Self::read(source, &[])
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.muster.scenario.fmt(f)
    }
}

impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        self.muster.scenario == other.muster.scenario
    }
}
