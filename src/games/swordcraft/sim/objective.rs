//! The point and the flags. Writes the [`Objective`].

use bevy::ecs::prelude::*;
use bevy_math::Vec2;
use enum_map::EnumMap;

use super::{
    components::Setting,
    events::{Event, TickEvents},
    scoreboard::Scoreboard,
};
use crate::games::swordcraft::{deployment::Deployment, model::*, scenario::Mode};

pub const POINT_RADIUS: f32 = 5.0;
pub const POINT_SECONDS: f32 = 60.0;
/// How near a flag someone must be to take it, and how near home to win with it.
const GRASP: f32 = 1.2;

#[derive(Resource, Debug, Clone, Copy)]
pub enum Objective {
    Annihilation,
    Point {
        at: Vec2,
        present: EnumMap<Side, bool>,
        held_ticks: EnumMap<Side, u32>,
    },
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
    pub(super) fn new(deployment: &Deployment) -> Self {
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
    pub(super) fn home_for(&self, id: FighterId, side: Side) -> Option<Vec2> {
        let Self::Flags(flags) = self else { return None };
        (flags[side.enemy()].carrier == Some(id)).then_some(flags[side].home)
    }

    pub(super) fn is_won_by(&self, side: Side) -> bool {
        match self {
            Self::Annihilation => false,
            Self::Point { held_ticks, .. } => held_ticks[side] >= ticks(POINT_SECONDS),
            Self::Flags(flags) => {
                let prize = &flags[side.enemy()];
                prize.carrier.is_some() && prize.at.distance(flags[side].home) <= GRASP
            }
        }
    }
}

pub fn contest(
    setting: Res<Setting>,
    snapshot: Res<Snapshot>,
    board: Res<Scoreboard>,
    mut objective: ResMut<Objective>,
    mut events: ResMut<TickEvents>,
) {
    match &mut *objective {
        Objective::Annihilation => {}
        Objective::Point { at, present, held_ticks } => {
            *present = EnumMap::default();
            snapshot.near(*at, POINT_RADIUS, |near| present[near.side] = true);
            for side in Side::BOTH {
                held_ticks[side] += u32::from(present[side] && !present[side.enemy()]);
            }
        }
        Objective::Flags(flags) => {
            for owner in Side::BOTH {
                let flag = &mut flags[owner];
                // A wave may respawn a carrier on the very tick they fall.
                let is_up =
                    |id: FighterId| board.fighters[id.index()].is_up && !events.0.contains(&(id, Event::Respawned));
                let taker = || snapshot.nearest(owner.enemy(), flag.at, GRASP).map(|near| near.id);
                let reachable = |&id: &FighterId| is_up(id) && setting.ground.can_strike(snapshot[id].at, flag.at);
                let holder = if flag.carrier.is_some() {
                    flag.carrier.filter(|&id| is_up(id) && snapshot[id].side != owner)
                } else {
                    taker().filter(reachable)
                };
                let Some(id) = holder.or(flag.carrier) else { continue };
                if holder != flag.carrier {
                    events.push(id, if holder.is_some() { Event::TookFlag } else { Event::LostFlag });
                }
                (flag.carrier, flag.at) = (holder, snapshot[id].at);
            }
        }
    }
}
