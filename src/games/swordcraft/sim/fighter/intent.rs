//! What a fighter means to do in a stride.

use super::AttackReason;
use crate::games::swordcraft::sim::world::prelude::*;

/// What a fighter means to do, most urgent first. The foes meant are the target and the threat in their [`Perception`].
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub enum Intent {
    /// The fighter is down.
    Lie,
    /// Run the enemy's flag home, whatever else is going on.
    CarryFlag { home: Vec2 },
    /// Run with their broken squad.
    Flee,
    /// Turn to find who hit them from behind.
    Reel,
    /// Kneel, facing the patient.
    Heal { patient: Vec2 },
    /// Jog to where they will kneel.
    GoToPatient { bedside: Vec2 },
    /// Kneel for a healer.
    Kneel,
    /// Step back out of the line, to the healer who has called them.
    SeekHealer { healer: Vec2 },
    /// Stand still and cast a fireball.
    Cast { mark: Vec2 },
    /// Move to `spot` and strike. `roams` means that the fighter has left the line to do so.
    GoIn { spot: Vec2, roams: bool, spur: AttackReason },
    /// Counter-attack while staying on guard, taking at most half a step.
    Answer,
    /// Get away from a foe, unguarded. For healers and banners.
    Evade,
    /// Step back to keep the foe beyond a pike's point. Only for fighters with no line to hold.
    GiveGround { roams: bool },
    /// Keep well back, for want of nerve.
    HangBack { spot: Vec2 },
    /// Stand just out of reach. A shooter may aim at `mark` meanwhile.
    HoldMeasure { spot: Vec2, roams: bool, mark: Option<Vec2> },
    /// Stay in the slot, facing a foe who is beyond the leash.
    Await,
    /// Stay in the slot, facing `mark`.
    Shoot { mark: Vec2 },
    /// Go to the slot.
    KeepSlot,
}

impl Intent {
    pub fn strikes(self) -> bool {
        matches!(self, Self::GoIn { .. } | Self::Answer)
    }

    pub(super) fn posture(self, is_leading: bool) -> CombatPosture {
        match self {
            Self::GoIn { .. } if is_leading => CombatPosture::Leading,
            Self::GoIn { .. } => CombatPosture::GoingIn,
            Self::HangBack { .. } | Self::SeekHealer { .. } => CombatPosture::Wary,
            Self::CarryFlag { .. } | Self::Flee => CombatPosture::Running,
            Self::Lie
            | Self::Reel
            | Self::Evade
            | Self::Heal { .. }
            | Self::Kneel
            | Self::Cast { .. }
            | Self::Shoot { .. } => CombatPosture::Exposed,
            _ => CombatPosture::OnGuard,
        }
    }
}
