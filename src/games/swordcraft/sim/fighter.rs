//! The components of a fighter.

use bevy::ecs::prelude::*;
use bevy_math::Vec2;

use super::{STRIDE_TICKS, THINK_TICKS, heal::Healer, shoot::Quiver};
use crate::{
    dice::{Dice, RunId},
    games::swordcraft::{
        deployment::Deployment,
        model::{Assumption, FighterId, Gait, Hand, Kit, RULES, Weapon},
        scenario::Healing,
    },
};

/// Nobody stands exactly on their mark. This also keeps a symmetric deployment from tying every distance.
const SLOPPINESS: f32 = 0.04;

/// Each fighter's entity, by [`FighterId`].
#[derive(Resource)]
pub struct Roll(Vec<Entity>);

impl Roll {
    pub fn entity(&self, id: FighterId) -> Entity {
        self.0[id.index()]
    }
}

#[derive(Component, Debug, Clone, Copy)]
pub struct Health {
    pub hp: u8,
    pub max: u8,
    /// The tick of the last hit taken.
    pub hit_at: Option<u32>,
    /// They have bled out, and only a respawn brings them back.
    pub is_lost: bool,
}

impl Health {
    pub fn is_up(&self) -> bool {
        self.hp > 0
    }

    pub fn was_hit_since(&self, tick: u32) -> bool {
        self.hit_at.is_some_and(|at| at >= tick)
    }
}

#[derive(Component, Debug)]
pub struct Shield;

#[derive(Component, Debug, Clone, Copy)]
pub struct Footing {
    pub at: Vec2,
    pub facing: Vec2,
    pub velocity: Vec2,
}

#[derive(Component, Debug)]
pub struct Legs {
    /// Their running speed as a share of the usual, after build and armour.
    pub pace: f32,
    /// From 1, fresh, to 0, spent.
    pub wind: f32,
    /// The corner they are making for, when the way is not straight.
    pub via: Option<Vec2>,
    /// What each tick of this stride moves them by, and the way that it turns them towards.
    pub step: Vec2,
    pub turning_to: Vec2,
    /// They looked as this stride began, and nobody was in the way.
    pub has_room: bool,
}

#[derive(Component, Debug)]
pub struct Arms {
    pub main: Weapon,
    /// `main`, or the short sword that a pike falls back on.
    pub in_hand: Weapon,
    /// The chance that a swing is on target, after skill and handedness.
    pub accuracy: f32,
    /// The tick from which they can swing again.
    pub ready_at: u32,
}

/// What a fighter has noticed, and means to do about it.
#[derive(Component, Debug, Default)]
pub struct Focus {
    /// The tick, in each [`THINK_TICKS`], on which they look round.
    pub phase: u32,
    /// Something happened that will not wait for that tick.
    pub is_startled: bool,
    pub target: Option<FighterId>,
    pub is_guarded: bool,
    pub is_in_melee: bool,
    /// Metres beyond their leash that having nobody to fight has earned them.
    pub slack: f32,
}

/// Something that takes a fighter away from their post.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
pub enum Errand {
    #[default]
    None,
    GoTo(Vec2),
    /// Standing still, turned to a point, to heal or to cast.
    Attend(Vec2),
    /// Turned to a point to shoot, while keeping their place.
    Aim(Vec2),
}

/// Where their squad wants a fighter. The squad rewrites it each time it thinks.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Slot {
    pub at: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    /// Where to make for if there is no way to `at`.
    pub rally: Vec2,
    /// `at` is a place in the ranks, which they hurry to keep, and not the end of a journey.
    pub is_in_ranks: bool,
    /// Others hold the front rank, or there are too few to make one.
    pub may_give_ground: bool,
    pub gait: Gait,
    pub stance: Stance,
    /// How far they may leave `at` to reach an enemy, and how much further once they are idle in a fight.
    pub leash: f32,
    pub most_slack: f32,
}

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
}

#[derive(Component, Debug)]
pub struct OwnDice(pub Dice);

pub fn spawn_all(world: &mut World, deployment: &Deployment, run: RunId) {
    let estimates = &deployment.estimates;
    let lefty_factor = estimates.lefty_factor(deployment.lefty_share());
    let spawn = |id: FighterId| {
        let spec = deployment.fighter(id);
        let (gear, kit) = (spec.gear, estimates.kits[spec.gear.kit]);
        let mut dice = Dice::new(run, id.0.into());
        let facing = deployment.squad(spec.squad).facing;
        let nudge = Vec2::new(dice.between(-SLOPPINESS, SLOPPINESS), dice.between(-SLOPPINESS, SLOPPINESS));
        let at = deployment.ground.step(spec.at, spec.at + nudge);
        let drag = estimates.armour_drag * f32::from(RULES.armour[gear.armour]);
        let edge = if spec.hand == Hand::Left { lefty_factor } else { 1.0 };
        let accuracy = estimates.share(Assumption::Accuracy) * estimates.skill[gear.skill] * edge;

        let mut fighter = world.spawn((
            (id, spec.squad, spec.side, spec.hand, gear.armour, gear.helm),
            Health { hp: spec.hit_points, max: spec.hit_points, hit_at: None, is_lost: false },
            Footing { at, facing, velocity: Vec2::ZERO },
            Legs {
                pace: dice.between(0.88, 1.12) * (1.0 - drag),
                wind: 1.0,
                via: None,
                step: Vec2::ZERO,
                turning_to: facing,
                has_room: false,
            },
            Arms { main: kit.weapon, in_hand: kit.weapon, accuracy, ready_at: 0 },
            Focus { phase: dice.below(THINK_TICKS / STRIDE_TICKS) * STRIDE_TICKS, ..Focus::default() },
            (Slot { at, facing, rally: at, ..Slot::default() }, Errand::None),
            OwnDice(Dice::new(run, u32::from(id.0) | 1 << 16)),
        ));
        if kit.shield {
            fighter.insert(Shield);
        }
        if let Some(launcher) = kit.launcher {
            fighter.insert(Quiver::new(launcher, spec, estimates, &mut dice));
        }
        let healing = deployment.scenario.armies[spec.side].healing;
        if gear.kit == Kit::Healer && healing != Healing::None {
            fighter.insert(Healer::new(healing));
        }
        fighter.id()
    };
    let roll = Roll(deployment.fighter_ids().map(spawn).collect());
    world.insert_resource(roll);
}
