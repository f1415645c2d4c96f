//! What a fighter is doing, as the recording keeps it.

use crate::games::swordcraft::sim::{AttackReason, Intent};

/// An [`Intent`] without its positions and targets, small enough to record in every [`Pose`](super::Pose).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conduct {
    Lying,
    CarryingTheFlag,
    Running,
    Reeling,
    Healing,
    GoingToAPatient,
    Kneeling,
    SeekingAHealer,
    Casting,
    GoingIn(AttackReason),
    Evading,
    GivingGround,
    HangingBack,
    Resting,
    HoldingMeasure,
    Waiting,
    Shooting,
    KeepingPlace,
}

impl Conduct {
    pub fn of(intent: Intent, is_resting: bool) -> Self {
        match intent {
            Intent::Lie => Self::Lying,
            Intent::CarryFlag { .. } => Self::CarryingTheFlag,
            Intent::Flee => Self::Running,
            Intent::Reel => Self::Reeling,
            Intent::Heal { .. } => Self::Healing,
            Intent::GoToPatient { .. } => Self::GoingToAPatient,
            Intent::Kneel => Self::Kneeling,
            Intent::SeekHealer { .. } => Self::SeekingAHealer,
            Intent::Cast { .. } => Self::Casting,
            Intent::GoIn { spur, .. } => Self::GoingIn(spur),
            Intent::Answer => Self::GoingIn(AttackReason::Answer),
            Intent::Evade => Self::Evading,
            Intent::GiveGround { .. } => Self::GivingGround,
            Intent::HangBack { .. } => Self::HangingBack,
            Intent::HoldMeasure { .. } if is_resting => Self::Resting,
            Intent::HoldMeasure { .. } => Self::HoldingMeasure,
            Intent::Await => Self::Waiting,
            Intent::Shoot { .. } => Self::Shooting,
            Intent::KeepSlot => Self::KeepingPlace,
        }
    }
}
