//! The decide phase: each squad sizes up its situation, picks an order, and posts its fighters.
//!
//! It writes the squads' own components, the [`Overview`] and each fighter's `Slot`.

mod assess;
mod formation;
mod manoeuvre;
mod march;
mod motive;
mod overview;
mod scores;
mod situation;
mod state;
mod thinker;

use bevy::ecs::{prelude::*, schedule::SystemConfigs};
pub use march::March;
pub use motive::{LocalOdds, Motive};
pub use overview::Overview;
pub use state::SquadState;

use crate::games::swordcraft::{
    deployment::Deployment,
    model::TICK_SECONDS,
    sim::{THINK_TICKS, every},
};

/// A squad keeps its ranks dressed at every thought, but an order takes longer to weigh, call and pass down the line.
const ORDER_TICKS: u32 = 2 * THINK_TICKS;
const THINK_SECONDS: f32 = THINK_TICKS as f32 * TICK_SECONDS;

pub fn think() -> SystemConfigs {
    (overview::survey, situation::assess, every(ORDER_TICKS, thinker::choose_orders()), formation::assign_slots).chain()
}

pub fn spawn_all(world: &mut World, deployment: &Deployment) {
    world.insert_resource(Overview::new(deployment));
    for id in deployment.squad_ids() {
        let unit = deployment.squad(id);
        let state = SquadState::new(unit);
        world.spawn((
            id,
            unit.ranks.clone(),
            March::new(unit),
            situation::Situation::default(),
            state,
            thinker::for_squad(unit, deployment),
        ));
    }
}
