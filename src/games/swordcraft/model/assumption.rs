//! The estimates that a scenario may override, from `assets/swordcraft/assumptions.ron`.

use std::ops::RangeInclusive;

use super::*;

type Row = (f32, UnitOfMeasure, (f32, f32), (f32, f32), String);

static ASSUMPTIONS: LazyLock<EnumMap<Assumption, Row>> = table!("assumptions.ron");

vocabulary! {
    /// Each name is format for ever, so these are only what a commander could observe.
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
    /// The five whose defaults are part of the scenario format.
    pub const FIXED: [Self; 5] = [Self::CoveredBlock, Self::OpenBlock, Self::Parry, Self::Torso, Self::LeftyEdge];

    /// What it is taken to be unless a scenario says.
    pub fn guess(self) -> Guess {
        let (middle, _, (low, high), ..) = ASSUMPTIONS[self];
        Guess { middle, low, high }
    }

    pub fn unit(self) -> UnitOfMeasure {
        ASSUMPTIONS[self].1
    }

    /// What a scenario may say.
    pub fn range(self) -> RangeInclusive<f32> {
        let (low, high) = ASSUMPTIONS[self].3;
        low..=high
    }

    pub fn meaning(self) -> &'static str {
        &ASSUMPTIONS[self].4
    }
}
