//! The point and the flags.

use super::prelude::*;

pub const POINT_RADIUS: f32 = 5.0;
pub const POINT_SECONDS: f32 = 60.0;
/// How near a flag someone must be to take it, and how near home to win with it.
pub const GRASP: f32 = 1.2;

#[derive(Resource, Debug, Clone, Copy)]
pub enum Objective {
    /// There is nothing to take.
    Annihilation,
    /// Who is in the circle, and for how long each side has had it to itself.
    Point { at: Vec2, present: EnumMap<Side, bool>, held_ticks: EnumMap<Side, u32> },
    /// By the side that owns each.
    Flags(EnumMap<Side, Flag>),
}

#[derive(Debug, Clone, Copy)]
pub struct Flag {
    pub home: Vec2,
    pub at: Vec2,
    pub carrier: Option<FighterId>,
}

impl Objective {
    pub fn new(deployment: &Deployment) -> Self {
        let scenario = &deployment.scenario;
        match scenario.mode {
            Mode::Annihilation => Self::Annihilation,
            Mode::HoldThePoint => {
                Self::Point { at: scenario.point(), present: EnumMap::default(), held_ticks: EnumMap::default() }
            }
            Mode::CaptureTheFlag => Self::Flags(EnumMap::from_fn(|side| {
                let home = deployment.ground.inside(scenario.flag(side));
                Flag { home, at: home, carrier: None }
            })),
        }
    }

    /// Where a fighter is taking the flag, if they carry one.
    pub fn home_for(&self, id: FighterId, side: Side) -> Option<Vec2> {
        let Self::Flags(flags) = self else { return None };
        (flags[side.enemy()].carrier == Some(id)).then_some(flags[side].home)
    }

    /// One side has the point to itself, or a flag is being carried.
    pub fn is_being_won(&self) -> bool {
        match self {
            Self::Annihilation => false,
            Self::Point { present, .. } => present[Side::Gold] != present[Side::Blue],
            Self::Flags(flags) => flags.values().any(|flag| flag.carrier.is_some()),
        }
    }

    /// If a side has won, how far past the mark it is: of two who win in one stride, the further got there first.
    pub fn won_by(&self, side: Side) -> Option<f32> {
        match self {
            Self::Annihilation => None,
            Self::Point { held_ticks, .. } => (held_ticks[side] >= ticks(POINT_SECONDS)).then_some(0.0),
            Self::Flags(flags) => {
                let prize = &flags[side.enemy()];
                prize.carrier.map(|_| GRASP - prize.at.distance(flags[side].home)).filter(|&past| past >= 0.0)
            }
        }
    }
}
