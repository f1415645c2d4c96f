//! A squad's assessment of the squads around it, from which its orders are scored.

use crate::games::swordcraft::sim::world::prelude::*;

/// A fighter further than this (m) from their place is a straggler, and the formation does not wait.
pub const STRAGGLING: f32 = 6.0;
/// The scatter (m) above which a squad counts its seams and considers regrouping.
pub const SCATTERED: f32 = 1.0;
/// This many fighters or fewer are too few to form a line.
pub const A_HANDFUL: u16 = 2;
/// A squad this near its goal (m) has arrived.
pub const ARRIVED: f32 = 1.5;

/// What a squad sees around it. `odds`, `scatter`, `seams` and `patients` are complete only when orders are being
/// scored. So are `flanker` and `friend_in_danger`, unless the squad is guarding a flank or screening.
#[derive(Component, Debug, Clone, Default)]
pub struct Situation {
    /// The enemy squad that this squad is fighting or heading for.
    pub quarry: Option<Sighting>,
    /// The position of the quarry's nearest fighter.
    pub nearest: Vec2,
    /// Metres from this squad to the quarry's nearest fighter.
    pub gap: f32,
    /// The quarry includes a fighter whom the squad has been told to attack.
    pub has_its_target: bool,
    /// The squad can walk straight to `nearest`.
    pub has_clear_path: bool,
    /// No wall stands between the squad and `nearest`.
    pub has_line_of_sight: bool,
    /// There is no route at all to `nearest`.
    pub is_cut_off: bool,
    pub quarry_shoots: bool,
    /// The quarry has its back or side to this squad.
    pub quarry_is_turned: bool,
    /// The quarry's front rank has much the longer weapons.
    pub is_outreached: bool,
    /// Metres to the nearest enemy melee squad.
    pub melee_gap: f32,
    pub odds: LocalOdds,
    pub exposure: Option<Exposure>,
    /// The mean distance (m) of its fighters from their places.
    pub scatter: f32,
    /// How many seams its front rank has.
    pub seams: u16,
    /// Seconds since anyone was hurt in its party, or in the party that it faces.
    pub lull: f32,
    /// Seconds since its party's main body met the enemy.
    pub joined: Option<f32>,
    /// The party that it faces is near enough, to it or to its objective, to be worth going round.
    pub has_an_opponent: bool,
    pub is_under_fire: bool,
    /// The squad can shoot back, is fighting, or has a gap to hold, and so does not mind being shot at.
    pub can_answer: bool,
    pub has_room_behind: bool,
    pub is_past_their_end: bool,
    /// Terrain leaves no way round the enemy's end that the squad is making for.
    pub is_way_round_blocked: bool,
    /// The friendly squad that this squad stands behind.
    pub host: Option<Sighting>,
    /// An enemy squad that is getting round one of the line's ends.
    pub flanker: Option<(Wing, Sighting)>,
    /// The enemies that each of this squad's own ends must bend back to meet.
    pub round_the_end: EnumMap<Wing, Option<Flankers>>,
    /// The line that this squad should merge into, being too few to form its own.
    pub line_to_join: Option<Sighting>,
    /// Every enemy melee squad is busy with other friendly squads.
    pub is_left_out: bool,
    /// A friendly squad that cannot defend itself, and the enemy about to reach it.
    pub friend_in_danger: Option<(SquadId, Sighting)>,
    /// The enemy squad with their healers, or else their shooters.
    pub prey: Option<Sighting>,
    /// How many friends within a healer's call are down, and how many badly hurt.
    pub patients: (u16, u16),
    /// Where its job sends the squad and why, if there is a route there.
    pub objective: Option<(Vec2, ObjectiveTask)>,
}

/// Another squad, with its strength and its distance (m).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sighting {
    pub squad: SquadId,
    pub standing: u16,
    pub gap: f32,
}

/// Where the enemy has got round a squad.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Exposure {
    Flank(Wing),
    Rear,
}

/// Enemies at one end of a line whom no other squad is placed to meet.
#[derive(Debug, Clone, Copy)]
pub struct Flankers {
    pub count: u16,
    pub at: Vec2,
}

/// What its job asks of a squad. `is_contested` means that there are enemies to fight where it is going.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ObjectiveTask {
    Point { place: usize, distance: f32, holder: Option<Side>, is_contested: bool },
    Gather { heads: u16 },
    Join { squad: SquadId, distance: f32, is_contested: bool },
    Return { distance: f32 },
    GuardFlag { distance: f32, is_contested: bool },
    TheirFlag { distance: f32, is_unguarded: bool },
    Escort { distance: f32 },
    OurFlag { distance: f32 },
}
