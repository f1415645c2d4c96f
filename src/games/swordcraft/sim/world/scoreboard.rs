//! How the battle stands, and how it ended.

use super::prelude::*;
use crate::text::vocabulary;

#[derive(Resource, Debug, Clone, Default)]
pub struct Scoreboard {
    pub ending: Option<Ending>,
    pub standing: EnumMap<Side, u32>,
    /// How many times each side has had someone downed.
    pub downed: EnumMap<Side, u32>,
    /// Indexed by [`FighterId`].
    pub fighters: Vec<FighterStats>,
    /// Each mid-battle command as it reached a squad: the tick, the squad, and the command's index in the scenario.
    pub heard: Vec<(u32, SquadId, usize)>,
    /// For each squad, how many steps of its opening plan it has begun.
    pub steps_begun: Vec<usize>,
    /// Every time a fighter was downed, in order.
    pub falls: Vec<Fall>,
    /// Standing fighters, summed over ticks.
    pub fighter_steps: u64,
    /// For each squad, the last tick on which a member hurt anyone or was hurt.
    pub hurt_at: Vec<u32>,
    /// How many heals each side has made.
    pub heals: EnumMap<Side, u32>,
    /// How many respawns each side has left between its fighters.
    pub tickets: EnumMap<Side, u32>,
    /// Every time a point was taken, in order.
    pub captures: Vec<Capture>,
    /// For each warband, the ticks that its fighters have spent on each thing, summed. Empty in a line fight.
    pub time_spent: Vec<EnumMap<Occupation, u64>>,
    /// The tick of the last event of any kind.
    pub last_event_at: u32,
    /// Nothing more is going to happen before the time limit.
    pub is_stalemate: bool,
    /// For each squad, the last tick on which an enemy missile struck a member or their shield.
    pub shot_at: Vec<Option<u32>>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct FighterStats {
    pub is_up: bool,
    pub hits: u32,
    pub kills: u32,
    pub falls: u32,
    /// The fighter has respawned, and has yet to get where they were sent.
    pub is_walking_back: bool,
    /// How many more times the fighter can respawn.
    pub spare_lives: u32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Capture {
    pub tick: u32,
    pub point: usize,
    pub by: Side,
    /// The point was the other side's, and not yet anybody's.
    pub is_from_the_enemy: bool,
}

vocabulary! {
    /// What a fighter's time goes on. The first that is true counts.
    pub enum Occupation: "an occupation" {
        Down = "down",
        Fighting = "fighting",
        OnAPoint = "on a point",
        WalkingBack = "walking back",
        Other = "other",
    }
}

/// A record of a fighter being downed.
#[derive(Debug, Clone, Copy)]
pub struct Fall {
    pub victim: FighterId,
    pub at: Vec2,
    pub cause: Cause,
}

vocabulary! {
    /// Where the blow that downed a fighter came from, relative to their squad's facing.
    pub enum Cause: "a cause" {
        Front = "front",
        Seam = "seam",
        Flank = "flank",
        Rear = "rear",
        Missile = "missile",
    }
}

impl Cause {
    /// Classifies a melee blow. `towards` points from the victim to the attacker, and `slot` is the victim's.
    pub fn of_blow(cover: Cover, towards: Vec2, slot: &FormationSlot) -> Self {
        match towards.normalize_or_zero().dot(slot.facing) {
            ahead if cover == Cover::Behind || ahead < -COS_60_DEGREES => Self::Rear,
            ahead if ahead < COS_60_DEGREES => Self::Flank,
            _ if cover == Cover::Open && slot.is_in_ranks => Self::Seam,
            _ => Self::Front,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<Side>,
    pub by: Victory,
    pub ticks: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Victory {
    LastStanding,
    Point,
    Flag,
    /// With respawn, annihilation goes to the side that has downed more.
    Count,
    /// The fighter whom the other side protects has fallen.
    Protected,
    TimeLimit,
}

impl Scoreboard {
    pub fn new(deployment: &Deployment) -> Self {
        let (scenario, squads) = (&deployment.scenario, deployment.all_squad_ids().count());
        let spare_lives = EnumMap::from_fn(|side| {
            scenario.respawn(side).map_or(0, |_| scenario.armies[side].lives.unwrap_or(u32::MAX) - 1)
        });
        Self {
            standing: EnumMap::from_fn(|side| deployment.head_count(side) as u32),
            fighters: deployment
                .fighters
                .iter()
                .map(|spec| FighterStats {
                    is_up: true,
                    spare_lives: spare_lives[spec.side],
                    ..FighterStats::default()
                })
                .collect(),
            steps_begun: vec![1; squads],
            shot_at: vec![None; squads],
            hurt_at: vec![0; squads],
            tickets: EnumMap::from_fn(|side| scenario.armies[side].tickets.unwrap_or(u32::MAX)),
            time_spent: vec![EnumMap::default(); if scenario.has_parties() { deployment.warbands.len() } else { 0 }],
            ..Self::default()
        }
    }

    /// Whether a fighter of `side` would come back after a fall.
    pub fn can_respawn(&self, id: FighterId, side: Side) -> bool {
        self.fighters[id.index()].spare_lives > 0 && self.tickets[side] > 0
    }

    /// Records that a fighter is now standing or down, and updates their side's counts.
    pub fn set_standing(&mut self, id: FighterId, side: Side, is_up: bool) {
        if std::mem::replace(&mut self.fighters[id.index()].is_up, is_up) != is_up {
            self.standing[side] = if is_up { self.standing[side] + 1 } else { self.standing[side] - 1 };
            self.downed[side] += u32::from(!is_up);
            self.fighters[id.index()].falls += u32::from(!is_up);
        }
    }
}
