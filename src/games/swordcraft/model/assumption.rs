//! The estimates that a scenario may override, from `assets/swordcraft/assumptions.ron`.

use std::{ops::RangeInclusive, sync::LazyLock};

use enum_map::EnumMap;
use serde::Deserialize;

use super::{EstimateRange, table};
use crate::text::vocabulary;

/// The middle value, its unit, the range that runs draw from, the range allowed, and a description.
type AssumptionRow = (f32, UnitOfMeasure, (f32, f32), (f32, f32), String);

static ASSUMPTIONS: LazyLock<EnumMap<Assumption, AssumptionRow>> = table!("assumptions.ron");

vocabulary! {
    /// An estimate that a scenario may override. The names are a permanent part of the scenario format, so only
    /// quantities that a commander could observe belong here.
    pub enum Assumption: "an estimate that can be assumed" {
        CoveredBlock = "covered block",
        OpenBlock = "open block",
        Parry = "parry",
        Torso = "torso",
        LeftyEdge = "lefty edge",
        Accuracy = "accuracy",
        SwingTime = "swing time",
        IncantationTime = "incantation time",
        BleedOut = "bleed out",
        MissileRange = "missile range",
        Ammunition = "ammunition" | "ammo",
        Measure = "measure",
        WaitTime = "wait time" | "wait",
        BurstTime = "burst time" | "burst",
        RestTime = "rest time" | "rest",
        JoinRate = "join rate",
        Guard = "guard",
        SkillSpread = "skill spread",
        FormSpread = "form spread",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum UnitOfMeasure {
    Percent,
    Seconds,
    Metres,
    Count,
    PerSecond,
    LogOdds,
}

impl UnitOfMeasure {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Percent => "%",
            Self::Seconds => "s",
            Self::Metres => "m",
            Self::Count => "count",
            Self::PerSecond => "1/s",
            Self::LogOdds => "log-odds",
        }
    }
}

impl Assumption {
    /// The assumptions most open to argument, which `compare --robust` moves up and down.
    pub const CONTESTED: [Self; 5] = [Self::CoveredBlock, Self::OpenBlock, Self::Parry, Self::Torso, Self::LeftyEdge];

    /// The default range, used unless the scenario gives another.
    pub fn guess(self) -> EstimateRange {
        let (middle, _, (low, high), ..) = ASSUMPTIONS[self];
        EstimateRange { middle, low, high }
    }

    pub fn unit(self) -> UnitOfMeasure {
        ASSUMPTIONS[self].1
    }

    /// The values that a scenario is allowed to give.
    pub fn range(self) -> RangeInclusive<f32> {
        let (low, high) = ASSUMPTIONS[self].3;
        low..=high
    }

    pub fn meaning(self) -> &'static str {
        &ASSUMPTIONS[self].4
    }
}
