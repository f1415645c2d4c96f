//! The state of the objective: the points to hold, or the flags to capture.

use super::prelude::*;

pub const POINT_RADIUS: f32 = 5.0;
/// How near (m) a fighter must be to a flag to take it, and to home to win with it.
pub const FLAG_REACH: f32 = 1.2;

#[derive(Resource, Debug, Clone, Copy)]
pub enum Objective {
    /// There is nothing to take.
    Annihilation,
    /// Only the first `count` of `all` are in play. A side scores a tick for each point that it holds alone, and wins
    /// on reaching `goal` ticks, if there is a goal.
    Points { all: [Point; limits::POINTS + 1], count: usize, held_ticks: EnumMap<Side, u32>, goal: Option<u32> },
    /// Indexed by the side that owns each flag.
    Flags(EnumMap<Side, Flag>),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Point {
    pub at: Vec2,
    /// Whether each side has a standing fighter within [`POINT_RADIUS`].
    pub present: EnumMap<Side, bool>,
}

impl Point {
    pub fn holder(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.present[side] && !self.present[side.enemy()])
    }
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
            Mode::HoldThePoint => Self::Points {
                all: std::array::from_fn(|place| Point {
                    at: scenario.points().nth(place).unwrap_or_default().1,
                    ..Point::default()
                }),
                count: scenario.points().count(),
                held_ticks: EnumMap::default(),
                goal: scenario.winning_score().map(|score| score * TICKS_PER_SECOND),
            },
            Mode::CaptureTheFlag => Self::Flags(EnumMap::from_fn(|side| {
                let home = deployment.ground.inside(scenario.flag(side));
                Flag { home, at: home, carrier: None }
            })),
        }
    }

    /// The points in play. Empty in the other modes.
    pub fn points(&self) -> &[Point] {
        if let Self::Points { all, count, .. } = self { &all[..*count] } else { &[] }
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
            Self::Points { .. } => self.points().iter().any(|point| point.holder().is_some()),
            Self::Flags(flags) => flags.values().any(|flag| flag.carrier.is_some()),
        }
    }

    /// If `side` has won, its margin past the winning line. When both win in one stride, the larger margin was first.
    pub fn won_by(&self, side: Side) -> Option<f32> {
        match self {
            Self::Annihilation => None,
            Self::Points { held_ticks, goal, .. } => held_ticks[side].checked_sub((*goal)?).map(|past| past as f32),
            Self::Flags(flags) => {
                let prize = &flags[side.enemy()];
                prize.carrier.map(|_| FLAG_REACH - prize.at.distance(flags[side].home)).filter(|&past| past >= 0.0)
            }
        }
    }
}
