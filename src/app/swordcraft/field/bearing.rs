//! The body pose that shows what a fighter is doing: on guard, attacking, giving ground or running.

use bevy::prelude::FloatExt;

use crate::games::swordcraft::{
    model::FighterId,
    replay::{Conduct, Recording},
    sim::{AttackReason, STRIDE_TICKS},
};

#[derive(Debug, Clone, Copy)]
pub struct BodyPose {
    /// Weapon readiness, from 0 (at ease) to 1 (on guard).
    pub alert: f32,
    /// Forward lean of the body, in radians.
    pub lean: f32,
    /// Angle of each leg from the vertical, in radians.
    pub stance: f32,
    /// Shield height, from 0 (hanging at the side) to 1 (in front of the face).
    pub shield: f32,
}

impl BodyPose {
    fn of(conduct: Conduct) -> Self {
        let (alert, lean, stance, shield) = match conduct {
            Conduct::HoldingMeasure | Conduct::GoingIn(AttackReason::Answer) => (1.0, 0.08, 0.3, 1.0),
            Conduct::GoingIn(_) => (1.0, 0.3, 0.42, 0.3),
            Conduct::Resting | Conduct::GivingGround | Conduct::Evading => (0.9, -0.16, 0.22, 0.9),
            Conduct::HangingBack | Conduct::SeekingAHealer => (0.35, -0.12, 0.12, 0.75),
            Conduct::Waiting => (0.8, 0.0, 0.18, 0.6),
            Conduct::Running | Conduct::CarryingTheFlag => (0.0, 0.25, 0.0, 0.0),
            Conduct::Reeling => (0.0, 0.35, 0.2, 0.0),
            _ => (0.0, 0.0, 0.0, 0.2),
        };
        Self { alert, lean, stance, shield }
    }

    /// The pose at `moment` (ticks). Conduct changes only at the start of a stride, so the pose blends from the
    /// previous conduct to the current one over that stride.
    pub fn at(recording: &Recording, moment: f32, id: FighterId) -> Self {
        let strides = moment / STRIDE_TICKS as f32;
        let [from, to] = [(strides as u32).saturating_sub(1), strides as u32]
            .map(|stride| Self::of(recording.frame(stride * STRIDE_TICKS).poses[id.index()].conduct));
        let blend = |part: fn(Self) -> f32| part(from).lerp(part(to), strides.fract());
        Self {
            alert: blend(|pose| pose.alert),
            lean: blend(|pose| pose.lean),
            stance: blend(|pose| pose.stance),
            shield: blend(|pose| pose.shield),
        }
    }
}
