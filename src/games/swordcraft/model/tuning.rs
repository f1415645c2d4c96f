//! The numbers that decide how people behave, from `assets/swordcraft/tuning.ron`, which says what each means.

use enum_map::{Enum, EnumMap};
use serde::Deserialize;

#[derive(Debug, Clone, Copy, Enum, Deserialize)]
pub enum Knob {
    Sight,
    Loyalty,
    OpenSideAppeal,
    BackAppeal,
    HealerAppeal,
    BuildSpread,
    ArmourDrag,
    Nimbleness,
    Measure,
    PikeRetreat,
    SlackRate,
    QuickestReaction,
    SlowestReaction,
    Weariness,
    DrawTime,
    AimTime,
    MovingScatter,
    ForestStops,
    RangePerHeight,
    HealerDanger,
    FurthestCall,
    DownedFirst,
    Steadiness,
    PlanScore,
    SameFight,
    CloseRange,
    Overlap,
    RunInRanks,
    PressSpeed,
    EngagedSlack,
    HoldingSlack,
    SupportSlack,
    FireEndured,
    ChargeDistance,
    RefusalTime,
    FallBackOdds,
    FallBackTime,
    FlankBerth,
    PinningPace,
    LongestWayRound,
    FlankWatch,
    ReserveDepth,
    ShootingRange,
}

/// Each knob's value, unit, plausible range and meaning.
fn table() -> EnumMap<Knob, (f32, String, (f32, f32), String)> {
    ron::from_str(include_str!("../../../../assets/swordcraft/tuning.ron")).expect("the embedded tuning is valid")
}

impl Knob {
    pub(super) fn values() -> EnumMap<Self, f32> {
        table().map(|_, (value, ..)| value)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_knob_is_explained_and_within_its_range() {
        for (knob, (value, unit, (low, high), meaning)) in super::table() {
            assert!(low < high && (low..=high).contains(&value), "{knob:?}: {value} is outside {low} to {high}");
            assert!(!unit.is_empty() && !meaning.is_empty(), "{knob:?}");
        }
    }
}
