//! The numbers that decide how people behave, from `assets/swordcraft/tuning.ron`, which says what each means.

use super::*;

/// A number's value, unit, range and meaning.
pub(super) type Figure<U> = (f32, U, (f32, f32), String);

static TUNING: LazyLock<EnumMap<Knob, Figure<String>>> = table!("tuning.ron");

#[derive(Debug, Clone, Copy, Enum, Deserialize)]
pub enum Knob {
    Sight,
    Loyalty,
    TurnToWalk,
    TurnToStrike,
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
    StragglerAppeal,
    CloseRange,
    Overlap,
    RunInRanks,
    Dressing,
    WaitForLaggards,
    PressSpeed,
    FollowTheFight,
    EngagedSlack,
    HoldingSlack,
    SupportSlack,
    FireEndured,
    ChargeDistance,
    Unscreened,
    RefusalTime,
    FallBackOdds,
    FallBackTime,
    FallBackPace,
    FlankBerth,
    PinningPace,
    LongestWayRound,
    FlankWatch,
    FlankWarning,
    ReserveDepth,
    ShootingRange,
    ShelterDepth,
    GiveGroundPace,
}

impl Knob {
    pub(super) fn values() -> EnumMap<Self, f32> {
        EnumMap::from_fn(|knob| TUNING[knob].0)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_knob_is_explained_and_within_its_range() {
        for (knob, (value, unit, (low, high), meaning)) in super::TUNING.clone() {
            assert!(low < high && (low..=high).contains(&value), "{knob:?}: {value} is outside {low} to {high}");
            assert!(!unit.is_empty() && !meaning.is_empty(), "{knob:?}");
        }
    }
}
