//! The recorded state of one fighter at one tick, packed into sixteen bytes.

use bevy_math::Vec2;

use super::Conduct;
use crate::games::swordcraft::{
    model::{FighterId, SquadId},
    sim::world::prelude::{Kinematics, LocalOdds, Perception},
};

/// The resolution of recorded positions. At this scale, the largest arena fits in sixteen bits.
const STEPS_PER_METRE: f32 = 128.0;
const NOBODY: u16 = u16::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pose {
    at: [u16; 2],
    facing: [i8; 2],
    target: u16,
    squad: u16,
    odds: [u8; 2],
    pub hp: u8,
    pub activity: Activity,
    pub conduct: Conduct,
}

/// What a fighter's hands are doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Ready,
    /// Fighting with the short sword instead of their pike or bow.
    Sidearm,
    /// Drawing a bow, or reciting the words of a fireball.
    Aiming,
    Healing,
    Down,
    BledOut,
}

impl Pose {
    pub fn new(
        &Kinematics { at, facing, .. }: &Kinematics,
        perception: &Perception,
        squad: SquadId,
        hp: u8,
        activity: Activity,
        conduct: Conduct,
    ) -> Self {
        Self {
            at: (at * STEPS_PER_METRE).round().to_array().map(|steps| steps as u16),
            facing: (facing * 127.0).round().to_array().map(|part| part as i8),
            target: perception.target.map_or(NOBODY, |target| target.0),
            squad: squad.0,
            odds: [perception.odds.friends, perception.odds.foes].map(|count| count.try_into().unwrap_or(u8::MAX)),
            hp,
            activity,
            conduct,
        }
    }

    pub fn at(&self) -> Vec2 {
        Vec2::from(self.at.map(f32::from)) / STEPS_PER_METRE
    }

    pub fn facing(&self) -> Vec2 {
        Vec2::from(self.facing.map(f32::from)).normalize_or(Vec2::Y)
    }

    pub fn target(&self) -> Option<FighterId> {
        (self.target != NOBODY).then_some(FighterId(self.target))
    }

    /// The squad that the fighter is with now, which may not be the squad that they deployed in.
    pub fn squad(&self) -> SquadId {
        SquadId(self.squad)
    }

    pub fn odds(&self) -> LocalOdds {
        LocalOdds { friends: self.odds[0].into(), foes: self.odds[1].into() }
    }

    pub fn is_up(&self) -> bool {
        self.hp > 0
    }
}
