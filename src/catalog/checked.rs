//! A scenario of one known game, read and checked.

use std::{fmt, num::NonZeroUsize, str::FromStr, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    batch::Batch,
    dice::RunId,
    games::{
        axis::{self, plan::Plan},
        fantasy::{self, route::Route},
        swordcraft::{self, deployment::Deployment, sim::Battle},
    },
    text::{self, Grammar, Header, Problem, Problems},
};

/// What a game makes of a scenario before it can be fought.
pub trait Ready: Sized {
    /// The scenario as its author wrote it.
    type Written: Clone + PartialEq + fmt::Display;
    type Draft: Grammar + From<Self::Written>;
    const DEFAULT_RUNS: u32;

    fn prepare(draft: Self::Draft) -> Result<(Self, Vec<Problem>), Problems>;
    fn written(&self) -> &Self::Written;
    fn header(&self) -> &Header;
    fn drafted(draft: Self::Draft) -> Self::Written;
}

/// Every game lays its scenario out in the same way.
macro_rules! ready {
    ($ready:ty, $game:ident, $prepare:expr) => {
        impl Ready for $ready {
            type Written = $game::scenario::Scenario;
            type Draft = $game::scenario::Draft;
            const DEFAULT_RUNS: u32 = $game::scenario::DEFAULT_RUNS;

            fn prepare(draft: Self::Draft) -> Result<(Self, Vec<Problem>), Problems> {
                $prepare(draft)
            }

            fn written(&self) -> &Self::Written {
                &self.scenario
            }

            fn header(&self) -> &Header {
                &self.scenario.header
            }

            fn drafted(draft: Self::Draft) -> Self::Written {
                draft.scenario
            }
        }
    };
}

ready!(Deployment, swordcraft, |draft: Self::Draft| Deployment::new(draft.scenario, draft.lines));
ready!(Route, fantasy, Route::new);
ready!(Plan, axis, Plan::new);

#[derive(Debug)]
pub struct Checked<R> {
    pub ready: Arc<R>,
    warnings: Vec<Problem>,
}

impl<R: Ready> Checked<R> {
    /// Reads `source`, then each of `settings` over it. Only the end result has to be a battle that can be fought.
    pub fn read(source: &str, settings: &[String]) -> Result<Self, Problems> {
        let (mut draft, mut warnings) = text::read(source, R::Draft::default())?;
        for setting in settings {
            let blame =
                |problem: Problem| Problem::new(None, format!("--set {}: {}", text::quoted(setting), problem.message));
            let (amended, more) = text::read(setting, R::Draft::from(R::drafted(draft))).map_err(|problems| {
                Problems { errors: problems.errors.into_iter().map(blame).collect(), warnings: warnings.clone() }
            })?;
            // Its line numbers are the setting's own, and would point into the wrong text.
            draft = R::drafted(amended).into();
            warnings.extend(more.into_iter().map(blame));
        }
        Self::prepare((draft, warnings))
    }

    pub fn with(&self, statements: &str) -> Result<Self, Problems> {
        Self::prepare(text::read(statements, self.ready.written().clone().into())?)
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub fn batch(&self, threads: Option<NonZeroUsize>) -> Batch {
        let header = self.ready.header();
        Batch { seed: header.seed, after: 0, runs: header.runs.unwrap_or(R::DEFAULT_RUNS), threads }
    }

    pub fn run(&self, run: u32) -> RunId {
        RunId { seed: self.ready.header().seed, run }
    }

    fn prepare((draft, mut warnings): (R::Draft, Vec<Problem>)) -> Result<Self, Problems> {
        match R::prepare(draft) {
            Ok((ready, more)) => {
                warnings.extend(more);
                Ok(Self { ready: Arc::new(ready), warnings })
            }
            Err(problems) => Err(Problems { warnings, ..problems }),
        }
    }
}

impl Checked<Deployment> {
    /// Run `run` of the batch, to be watched.
    pub fn battle(&self, run: u32) -> Battle {
        Battle::recorded(self.ready.clone(), self.run(run))
    }
}

impl<R> Clone for Checked<R> {
    fn clone(&self) -> Self {
        Self { ready: self.ready.clone(), warnings: self.warnings.clone() }
    }
}

impl<R: Ready> FromStr for Checked<R> {
    type Err = Problems;

    fn from_str(source: &str) -> Result<Self, Problems> {
        Self::read(source, &[])
    }
}

impl<R: Ready> fmt::Display for Checked<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ready.written().fmt(f)
    }
}

impl<R: Ready> PartialEq for Checked<R> {
    fn eq(&self, other: &Self) -> bool {
        self.ready.written() == other.ready.written()
    }
}

/// As its text.
impl<R: Ready> Serialize for Checked<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'a, R: Ready> Deserialize<'a> for Checked<R> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
