//! A scenario of any game, its odds, and the presets. This is the floor that the front ends and the library's
//! users stand on.

mod checked;
pub mod compare;
pub mod link;
mod odds;
mod presets;
#[cfg(test)]
mod tests;

use std::{fmt, str::FromStr, sync::Arc};

pub use checked::{Checked, Ready};
pub use odds::Odds;
pub use presets::{PRESETS, Preset};

use crate::{
    batch::{Batch, Exact, Measures, Observed, Progress},
    games::{
        axis::{self, plan::Plan},
        fantasy::{self, route::Route, sampled::Expedition, study::Study},
        swordcraft::{self, deployment::Deployment},
    },
    text::{self, GameName, Header, Problem, Problems},
};

pub type Swordcraft = Checked<Deployment>;
pub type Fantasy = Checked<Route>;
pub type Axis = Checked<Plan>;

/// Goes up when a scenario and a seed, in any game, no longer give the battle that they gave in the last release.
pub const MODEL: u32 = 3;

/// A battle that has been read, checked and is ready to fight. It displays as scenario text.
#[derive(Debug, Clone, PartialEq)]
pub struct Scenario(pub(crate) AnyGame);

#[derive(Debug, Clone, PartialEq)]
pub enum AnyGame {
    Swordcraft(Swordcraft),
    Fantasy(Fantasy),
    Axis(Axis),
}

/// The same expression, whichever game it is.
macro_rules! in_any_game {
    ($any:expr, $checked:ident => $with:expr) => {
        match $any {
            AnyGame::Swordcraft($checked) => $with,
            AnyGame::Fantasy($checked) => $with,
            AnyGame::Axis($checked) => $with,
        }
    };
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
        Ok(Self(match &self.0 {
            AnyGame::Swordcraft(scenario) => AnyGame::Swordcraft(scenario.with(statements)?),
            AnyGame::Fantasy(scenario) => AnyGame::Fantasy(scenario.with(statements)?),
            AnyGame::Axis(scenario) => AnyGame::Axis(scenario.with(statements)?),
        }))
    }

    /// What the reader skipped or changed, and what looks like a mistake.
    pub fn warnings(&self) -> &[Problem] {
        in_any_game!(&self.0, scenario => scenario.warnings())
    }

    /// Fights the scenario's `runs` on every core, and solves it exactly where its game allows.
    pub fn odds(&self) -> Odds {
        match &self.0 {
            AnyGame::Swordcraft(scenario) => {
                Odds::swordcraft(&scenario.ready, &scenario.batch(None).fight(&scenario.ready, &Progress::default()))
            }
            AnyGame::Fantasy(scenario) => {
                let study = Study::new(&scenario.ready, scenario.ready.scenario.strategy, &|| false);
                Odds::fantasy(
                    &scenario.ready,
                    &study.solution,
                    &scenario.batch(None).fight(&study.expedition, &Progress::default()),
                )
            }
            AnyGame::Axis(scenario) => {
                let solution = axis::exact::solve(&scenario.ready, &|| false);
                Odds::axis(
                    &scenario.ready,
                    &solution,
                    &scenario.batch(None).fight(&scenario.ready, &Progress::default()),
                )
            }
        }
    }

    pub(crate) fn read(source: &str, settings: &[String]) -> Result<Self, Problems> {
        text::check_size(source.len())?;
        let claims = [
            text::claim::<axis::scenario::Draft>(source),
            text::claim::<fantasy::scenario::Draft>(source),
            text::claim::<swordcraft::scenario::Draft>(source),
        ];
        Ok(Self(match claims.into_iter().max().map(|claim| claim.game) {
            Some(GameName::AxisAllies) => AnyGame::Axis(Checked::read(source, settings)?),
            Some(GameName::FightingFantasy) => AnyGame::Fantasy(Checked::read(source, settings)?),
            _ => AnyGame::Swordcraft(Checked::read(source, settings)?),
        }))
    }

    pub(crate) fn game(&self) -> GameName {
        match self.0 {
            AnyGame::Swordcraft(_) => GameName::Swordcraft,
            AnyGame::Fantasy(_) => GameName::FightingFantasy,
            AnyGame::Axis(_) => GameName::AxisAllies,
        }
    }

    pub(crate) fn header(&self) -> &Header {
        in_any_game!(&self.0, scenario => scenario.ready.header())
    }

    pub(crate) fn batch(&self) -> Batch {
        in_any_game!(&self.0, scenario => scenario.batch(None))
    }

    /// `None` for Swordcraft, and for a battle that is too large.
    pub(crate) fn exact(&self, stop: &dyn Fn() -> bool) -> Option<Exact> {
        match &self.0 {
            AnyGame::Swordcraft(_) => None,
            AnyGame::Fantasy(route) => {
                Some(fantasy::exact::solve(&route.ready, route.ready.scenario.strategy, stop).ok()?.0.report())
            }
            AnyGame::Axis(battle) => Some(axis::exact::solve(&battle.ready, stop).ok()?.as_exact()),
        }
    }

    pub(crate) fn measures(&self) -> &'static Measures {
        match self.0 {
            AnyGame::Swordcraft(_) => &<Arc<Deployment>>::MEASURES,
            AnyGame::Fantasy(_) => &Expedition::MEASURES,
            AnyGame::Axis(_) => &<Arc<Plan>>::MEASURES,
        }
    }

    /// Which of its outcomes Gold, the hero or the attacker is after.
    pub(crate) fn goal(&self) -> usize {
        match &self.0 {
            AnyGame::Axis(battle) => battle.ready.goal() as usize,
            _ => 0,
        }
    }

    /// Its own name, or else its game's.
    pub(crate) fn title(&self) -> &str {
        self.header().name.as_deref().unwrap_or(self.game().label())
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
        in_any_game!(&self.0, scenario => scenario.fmt(f))
    }
}

/// Scenarios cross to a worker as their text. This is not an `impl`, which would be public.
mod as_texts {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::Scenario;

    pub fn serialize<S: Serializer>(scenarios: &[Scenario], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(scenarios.iter().map(Scenario::to_string))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<Scenario>, D::Error> {
        Vec::<String>::deserialize(deserializer)?.iter().map(|text| text.parse().map_err(D::Error::custom)).collect()
    }
}
