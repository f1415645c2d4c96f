//! The parameters of fighters' and squads' behaviour. `assets/swordcraft/tuning.ron` says what each means.

use std::sync::LazyLock;

use enum_map::{Enum, EnumMap};
use serde::Deserialize;

use super::{EstimateRange, table};

static TUNING: LazyLock<EnumMap<TuningParam, (f32, String, (f32, f32), String)>> = table!("tuning.ron");

#[derive(Debug, Clone, Copy, PartialEq, Enum, Deserialize)]
pub enum TuningParam {
    Loyalty,
    TurnToWalk,
    TurnToStrike,
    OpenSideAppeal,
    BackAppeal,
    HealerAppeal,
    OddsNerve,
    WoundNerve,
    WaryNerve,
    OutreachedNerve,
    CoveredNerve,
    Impatience,
    LooseJoinRate,
    AnswerRate,
    OpeningRate,
    Surprise,
    ElbowRoom,
    HangBack,
    BuildSpread,
    ArmourDrag,
    Nimbleness,
    StepIn,
    PikeRetreat,
    SlackRate,
    QuickestReaction,
    SlowestReaction,
    Weariness,
    TiringTime,
    RecoveryTime,
    TiredGuard,
    DrawTime,
    RoomToStoop,
    AimTime,
    MovingScatter,
    ForestStops,
    RangePerHeight,
    HealerDanger,
    FurthestCall,
    DownedFirst,
    Steadiness,
    ShoutTime,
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
    BreakingPoint,
    RallyTime,
    FlankBerth,
    PinningPace,
    LongestWayRound,
    FlankWatch,
    FlankWarning,
    TurningTime,
    ReserveDepth,
    ShootingRange,
    ShelterDepth,
    GiveGroundPace,
    GatherTime,
    LongestGather,
    SecondThoughts,
    LongWalk,
}

impl TuningParam {
    /// The variant's name in lower-case words: `TurnToWalk` is "turn to walk".
    pub fn name(self) -> String {
        let spaced = |letter: char| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase());
        format!("{self:?}").chars().flat_map(spaced).skip(1).collect()
    }

    pub fn guess(self) -> EstimateRange {
        let (middle, _, (low, high), _) = TUNING[self];
        EstimateRange { middle, low, high }
    }

    pub fn unit(self) -> &'static str {
        &TUNING[self].1
    }

    pub fn meaning(self) -> &'static str {
        &TUNING[self].3
    }
}
