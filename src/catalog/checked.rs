//! A scenario of one known game, read and checked.

use std::{collections::HashSet, fmt, num::NonZeroUsize, str::FromStr, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::NAMES;
use crate::{
    batch::{Batch, Stop},
    dice::RunId,
    game::{Game, Profile, Resumed, Solved},
    text::{self, Header, Problem, Problems},
};

#[derive(Debug)]
pub struct Checked<G> {
    pub ready: Arc<G>,
    warnings: Vec<Problem>,
}

impl<G: Game> Checked<G> {
    /// Reads `source`, then each of `settings` over it. Only the end result has to be a battle that can be fought.
    pub fn read(source: &str, settings: &[String]) -> Result<Self, Problems> {
        Self::amended(text::read(source, G::Draft::default(), NAMES)?, settings)
    }

    /// As [`Self::read`], but without the lines that look like part of a battle but cannot be read.
    pub fn read_in_part(source: &str, settings: &[String]) -> Result<Self, Problems> {
        Self::amended(text::read_in_part(source, G::Draft::default(), NAMES)?, settings)
    }

    /// Reads each of `settings` over a draft, which comes with its warnings so far.
    pub fn amended((mut draft, mut warnings): (G::Draft, Vec<Problem>), settings: &[String]) -> Result<Self, Problems> {
        // What is checked at the end of a text is checked again after each setting, and is not the setting's fault.
        let mut said: HashSet<_> = warnings.iter().map(|warning| warning.message.clone()).collect();
        for setting in settings {
            let blame = |problem: Problem| {
                let message = format!("--set {}: {}", text::quoted(setting), problem.message);
                Problem { line: None, message, ..problem }
            };
            let (amended, more) =
                text::read::<G::Draft>(setting, G::drafted(draft).into(), NAMES).map_err(|problems| Problems {
                    errors: problems.errors.into_iter().map(blame).collect(),
                    warnings: warnings.clone(),
                })?;
            // The draft's line numbers are now the setting's, and would point into the wrong text, so they are dropped.
            draft = G::drafted(amended).into();
            warnings.extend(more.into_iter().filter(|warning| said.insert(warning.message.clone())).map(blame));
        }
        Self::prepare((draft, warnings))
    }

    pub fn with(&self, statements: &str) -> Result<Self, Problems> {
        Self::prepare(text::read(statements, self.written().clone().into(), NAMES)?)
    }

    pub fn resumed(&self, run: u32, seconds: f32) -> Self
    where
        G: Resumed,
    {
        Self { ready: Arc::new(self.ready.resumed(run, seconds)), warnings: self.warnings.clone() }
    }

    pub fn profile(&self) -> &'static Profile {
        G::PROFILE
    }

    pub fn header(&self) -> &Header {
        self.ready.written().0
    }

    pub fn written(&self) -> &G::Written {
        self.ready.written().1
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub fn batch(&self, threads: Option<NonZeroUsize>) -> Batch {
        let until = G::PROFILE.stopping_rule.filter(|_| self.header().runs.is_none());
        Batch { until, threads, ..Batch::new(self.header().seed, 0, self.ready.runs()) }
    }

    pub fn run(&self, run: u32) -> RunId {
        RunId { seed: self.header().seed, run }
    }

    /// Solves the scenario only if the dice need that, which they usually do not.
    pub fn solved_for_dice(&self, stop: Stop) -> Solved<G::Solution> {
        if self.ready.needs_solving() { self.ready.solve(stop) } else { Solved::NotTried }
    }

    fn prepare((draft, mut warnings): (G::Draft, Vec<Problem>)) -> Result<Self, Problems> {
        match G::check(draft) {
            Ok((ready, more)) => {
                // Whatever is accepted must read back.
                text::check_size(ready.written().1.to_string().len())?;
                warnings.extend(more);
                Ok(Self { ready: Arc::new(ready), warnings })
            }
            Err(problems) => Err(Problems { warnings, ..problems }),
        }
    }
}

impl<G> Clone for Checked<G> {
    fn clone(&self) -> Self {
        Self { ready: self.ready.clone(), warnings: self.warnings.clone() }
    }
}

impl<G: Game> FromStr for Checked<G> {
    type Err = Problems;

    fn from_str(source: &str) -> Result<Self, Problems> {
        Self::read(source, &[])
    }
}

impl<G: Game> fmt::Display for Checked<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written().fmt(f)
    }
}

impl<G: Game> PartialEq for Checked<G> {
    fn eq(&self, other: &Self) -> bool {
        self.written() == other.written()
    }
}

/// A scenario is sent to a Web Worker as its text.
impl<G: Game> Serialize for Checked<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'a, G: Game> Deserialize<'a> for Checked<G> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
