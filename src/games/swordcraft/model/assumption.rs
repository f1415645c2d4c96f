//! The estimates that a scenario may override, from `assets/swordcraft/assumptions.ron`.

use std::ops::RangeInclusive;

use super::*;

static ASSUMPTIONS: LazyLock<EnumMap<Assumption, Figure<UnitOfMeasure>>> = table!("assumptions.ron");

vocabulary! {
    pub enum Assumption: "an estimate" {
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
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum UnitOfMeasure {
    Percent,
    Seconds,
    Metres,
    Count,
}

impl Assumption {
    /// The five whose defaults are part of the scenario format.
    pub const FIXED: [Self; 5] = [Self::CoveredBlock, Self::OpenBlock, Self::Parry, Self::Torso, Self::LeftyEdge];

    pub(super) fn defaults() -> EnumMap<Self, f32> {
        EnumMap::from_fn(|assumption| ASSUMPTIONS[assumption].0)
    }

    pub fn unit(self) -> UnitOfMeasure {
        ASSUMPTIONS[self].1
    }

    pub fn range(self) -> RangeInclusive<f32> {
        let (low, high) = ASSUMPTIONS[self].2;
        low..=high
    }

    pub fn meaning(self) -> &'static str {
        &ASSUMPTIONS[self].3
    }
}
