//! What one squad does: it assesses its situation, picks one of the `orders`, and gives its fighters their slots.
//!
//! It writes the squads' own components, the [`Overview`], the `Briefings` and each fighter's `Slot`.

mod assess;
mod facts;
mod formation;
mod orders;
mod thinker;

use bevy::ecs::schedule::SystemConfigs;
pub use facts::{March, Overview, SquadState};
pub use orders::{Motive, Scores};

use self::{
    facts::*,
    orders::{Commander, Manoeuvre},
};
use super::{fighter::Patients, world::prelude::*};

/// A squad keeps its ranks dressed at every thought, but an order takes longer to weigh, call and pass down the line.
const ORDER_TICKS: u32 = 2 * THINK_TICKS;

pub fn think() -> SystemConfigs {
    (survey, assess::assess, every(ORDER_TICKS, thinker::choose_orders()), formation::assign_slots).chain()
}

pub fn spawn_all(world: &mut World, deployment: &Deployment) {
    world.insert_resource(Overview::new(deployment));
    world.insert_resource(Briefings(vec![Briefing::default(); deployment.squads.len()]));
    for (id, spec) in deployment.squad_ids().zip(&deployment.squads) {
        let thinking = (Situation::default(), Scores::default(), thinker::for_squad(spec, deployment));
        world.spawn((id, spec.ranks.clone(), March::new(spec), SquadState::new(spec), thinking));
    }
}
