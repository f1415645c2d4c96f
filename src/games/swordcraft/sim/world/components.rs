//! A fighter's components, and the resources that most systems read.
//!
//! A fighter also has the model's `FighterId`, `SquadId`, `Side`, `Hand`, `Kit`, `Armour`, `Helm` and `Skill`. Those
//! and the [`Shield`] are the source of truth: change one, and the derived stats follow at the next squad update. A
//! `Kit` gives the weapon and the tier; its [`Shield`], `Quiver` and `Healer` are separate components.

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

use bevy::{ecs::system::SystemParam, prelude::Deref};

use super::prelude::*;

/// The scenario being fought, and the estimates that this run drew. No system changes it.
#[derive(Resource, Clone, Deref)]
pub struct BattleConfig {
    #[deref]
    pub deployment: Arc<Deployment>,
    pub estimates: Estimates,
}

impl BattleConfig {
    pub fn new(deployment: Arc<Deployment>, run: RunId) -> Self {
        let estimates = ESTIMATES.drawn(&deployment.scenario.assumptions, &draws(Stream::Estimates.dice(run)));
        Self { deployment, estimates }
    }

    /// The fighters that the command with this index says to attack, in id order. Empty for `None`.
    pub fn targets(&self, command: Option<usize>) -> &[FighterId] {
        command.map_or(&[], |command| &self.commands[command].targets)
    }
}

/// The read-only state that most systems need: the scenario, the time and the snapshot.
#[derive(SystemParam)]
pub struct BattleView<'w> {
    pub setting: Res<'w, BattleConfig>,
    pub clock: Res<'w, Clock>,
    pub snapshot: Res<'w, Snapshot>,
}

/// Each fighter's entity, by [`FighterId`].
#[derive(Resource)]
pub struct FighterEntities(pub Vec<Entity>);

impl FighterEntities {
    pub fn entity(&self, id: FighterId) -> Entity {
        self.0[id.index()]
    }
}

#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Health {
    pub hp: u8,
    pub max: u8,
    /// The tick of the last hit taken.
    pub hit_at: Option<u32>,
    /// The tick until which the fighter is reeling from a hit from behind.
    pub reels_until: u32,
    /// The fighter has bled out, and only a respawn brings them back.
    pub is_lost: bool,
}

impl Health {
    pub fn is_up(&self) -> bool {
        self.hp > 0
    }

    /// Changes the maximum and keeps the damage taken, but never downs or revives the fighter.
    pub fn set_max(&mut self, max: u8) {
        let hp = if self.is_up() { (self.hp + max).saturating_sub(self.max).max(1) } else { 0 };
        (self.hp, self.max) = (hp, max);
    }

    pub fn was_hit_since(&self, tick: u32) -> bool {
        self.hit_at.is_some_and(|at| at >= tick)
    }
}

/// The fighters who are safe at their spawn, in the order that they came back.
#[derive(Resource, Clone, Default)]
pub struct Respawned {
    pub safe: Vec<FighterId>,
    /// Those who have yet to be put in a squad to gather in.
    pub newcomers: Vec<FighterId>,
}

/// A fighter's skill above their grade in this run, in log-odds: personal talent plus their side's form.
#[derive(Component, Debug, Clone, Copy)]
pub struct SkillOffset(pub f32);

/// A fighter's position (m), facing (a unit vector) and velocity (m/s).
#[derive(Component, Debug, Clone, Copy)]
pub struct Kinematics {
    pub at: Vec2,
    pub facing: Vec2,
    pub velocity: Vec2,
}

/// A fighter's speed, stamina and planned move.
#[derive(Component, Debug, Clone, Default)]
pub struct Locomotion {
    /// The multiplier on running speed from physical build alone.
    pub build: f32,
    /// The multiplier on running speed from build and armour together.
    pub pace: f32,
    /// Stamina, from 1 (fresh) to 0 (spent).
    pub wind: f32,
    /// The next waypoint, when terrain blocks the straight path.
    pub via: Option<Vec2>,
    /// The displacement (m) planned for this stride.
    pub stride: Vec2,
    /// The facing to turn towards in this stride.
    pub turning_to: Vec2,
    /// The fighter checked for friends in the way at this stride, and nobody was.
    pub has_room: bool,
    /// The tick until which the fighter stands still, having found no way through a crowd.
    pub waits_until: u32,
}

/// A fighter's melee weapon, and when it can next be swung.
#[derive(Component, Debug, Clone, Default)]
pub struct WeaponState {
    pub main: Weapon,
    /// `main`, or the short sword that a pike falls back on.
    pub in_hand: Weapon,
    /// The chance that a swing is on target, before skill and guard.
    pub accuracy: f32,
    /// The tick from which the fighter can swing again.
    pub ready_at: u32,
}

/// What a fighter noticed when they last looked round.
#[derive(Component, Debug, Clone, Default)]
pub struct Perception {
    /// The tick, within each [`THINK_TICKS`], on which the fighter finds a path or picks a target to shoot.
    pub phase: u32,
    /// The tick of the next look round.
    pub looks_at: u32,
    /// The fighter has been hit since the last look, so looks again at once, in every direction.
    pub is_startled: bool,
    /// The enemy to strike.
    pub target: Option<FighterId>,
    /// The enemy to keep a distance from.
    pub threat: Option<FighterId>,
    /// The friends and foes within 5 m who can fight, including this fighter.
    pub odds: LocalOdds,
    /// The tick on which `odds` was counted.
    pub counted_at: u32,
    /// What `odds` adds to the fighter's nerve.
    pub boldness: f32,
    /// An enemy is within 5 m, seen or not.
    pub has_enemy_near: bool,
    /// The fighter is within reach of an enemy whom they cannot reach.
    pub is_outreached: bool,
    /// A neighbour's shield covers the fighter's weapon side.
    pub is_guarded: bool,
    /// The fighter can reach an enemy, or an enemy can reach them.
    pub is_in_melee: bool,
    /// The fighter is at measure with their threat, or nearer.
    pub is_engaged: bool,
    /// Extra metres of leash, which build up while the fighter's foe is beyond it.
    pub slack: f32,
}

/// How many friends and foes are standing nearby.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LocalOdds {
    pub friends: u16,
    pub foes: u16,
}

impl LocalOdds {
    /// The natural logarithm of friends over foes, with each count clamped to 1..=255.
    pub fn logarithm(self) -> f32 {
        static LOGARITHMS: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|count| libm::logf(count as f32)));
        LOGARITHMS[usize::from(self.friends.clamp(1, 255))] - LOGARITHMS[usize::from(self.foes.clamp(1, 255))]
    }
}

impl fmt::Display for LocalOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} against {}", self.friends, self.foes)
    }
}

/// Where a fighter's squad wants them, and how they should behave there. Rewritten at every squad update.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct FormationSlot {
    pub at: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    /// Where to make for if there is no way to `at`.
    pub rally: Vec2,
    /// `at` is a place in the ranks, which the fighter hurries to keep, rather than a destination.
    pub is_in_ranks: bool,
    pub is_behind_others: bool,
    /// The fighter does not step back from `at` to keep their distance.
    pub stands_fast: bool,
    /// The fighter may back away, because others hold the front rank or the squad is too small to have one.
    pub may_give_ground: bool,
    pub gait: Gait,
    pub stance: Stance,
    /// How far (m) the fighter may leave `at` to reach an enemy.
    pub leash: f32,
    /// The most slack (m) that can be added to `leash`.
    pub most_slack: f32,
}

impl FormationSlot {
    /// The slot's position now, allowing for its velocity since the last squad update.
    pub fn place(&self, now: Clock) -> Vec2 {
        self.at + self.velocity * ((now.0 % THINK_TICKS) as f32 * TICK_SECONDS)
    }
}

/// How a squad wants its fighters to treat nearby enemies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Formed,
    /// Goes for whoever is near, with no thought for the line.
    Loose,
    /// Keeps their front to the enemy while giving ground.
    Backing,
    /// Has somewhere else to be, and fights only what is in the way.
    Passing,
    /// Runs, and fights nobody.
    Fleeing,
}

/// A fighter's random stream for blows, shots and runestones.
#[derive(Component, Debug, Clone)]
pub struct CombatDice(pub Dice);

/// Each squad's [`Briefing`], indexed by [`SquadId`].
#[derive(Resource, Clone)]
pub struct Briefings(pub Vec<Briefing>);

/// What a squad tells all of its fighters.
#[derive(Debug, Clone, Copy, Default)]
pub struct Briefing {
    pub is_raiding: bool,
    pub role: Role,
    pub has_their_flank: bool,
    /// The index of the mid-battle command that the squad is following.
    pub command: Option<usize>,
    pub is_far_from_the_enemy: bool,
    /// The nerve that the doctrine and a stand-off add to each fighter.
    pub urge: f32,
}
