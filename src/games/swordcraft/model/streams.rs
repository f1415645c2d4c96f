//! A run's random streams. Each purpose has its own, so that a variant changes nothing but what it varies.

use bevy_math::Vec2;

use super::{Assumption, Estimates, Side};
use crate::dice::{Dice, RunId};

/// The most (m) that a fighter starts off their mark on each axis, so that a symmetric deployment has no ties.
const SPAWN_JITTER: f32 = 0.04;

/// What a random stream is for. A fighter's streams are keyed by side and by number within that side, so the other
/// army's size does not affect them.
#[derive(Debug, Clone, Copy)]
pub enum Stream {
    Estimates,
    /// How well a side fights on the night.
    Form(Side),
    /// How far a side's squads stand off their marks.
    Dressing(Side),
    /// Breaks ties between the sides.
    Toss,
    /// A fighter's build, talent and starting position.
    Person(Side, u16),
    Nerve(Side, u16),
    Blows(Side, u16),
    /// A range or choice in the scenario, keyed by its number.
    Unknown(Side, u16),
    /// Whether a player turns up. Keyed by a hash of their name, so that the roster's order does not matter.
    Attendance(Side, u32),
}

impl Stream {
    pub fn dice(self, run: RunId) -> Dice {
        let (purpose, side, number) = match self {
            Self::Estimates => (0, Side::Gold, 0),
            Self::Form(side) => (1, side, 0),
            Self::Person(side, number) => (2, side, number),
            Self::Nerve(side, number) => (3, side, number),
            Self::Blows(side, number) => (4, side, number),
            Self::Dressing(side) => (5, side, 0),
            Self::Toss => (6, Side::Gold, 0),
            Self::Unknown(side, setting) => (7, side, setting),
            Self::Attendance(side, name) => return Dice::new(run, 1 << 31 | name << 1 | side as u32),
        };
        Dice::new(run, purpose << 17 | (side as u32) << 16 | u32::from(number))
    }
}

/// How far above their grades a whole side fights in `run`, in log-odds.
pub fn form(side: Side, estimates: &Estimates, run: RunId) -> f32 {
    Stream::Form(side).dice(run).bell() * estimates[Assumption::FormSpread]
}

/// The first draws from a fighter's [`Stream::Person`].
pub struct PersonalDraws {
    /// How far (m) they start off their mark.
    pub nudge: Vec2,
    /// Their own skill above their grade, in log-odds.
    pub talent: f32,
    /// The rest of the stream.
    pub dice: Dice,
}

impl PersonalDraws {
    pub fn new(side: Side, number: u16, estimates: &Estimates, run: RunId) -> Self {
        let mut dice = Stream::Person(side, number).dice(run);
        let nudge = Vec2::new(dice.between(-SPAWN_JITTER, SPAWN_JITTER), dice.between(-SPAWN_JITTER, SPAWN_JITTER));
        Self { nudge, talent: dice.bell() * estimates[Assumption::SkillSpread], dice }
    }
}
