//! What one squad does: it assesses its situation, picks one of the `orders`, and gives its fighters their slots.
//!
//! It writes the squads' own components, the [`Overview`], the `Briefings` and each fighter's `Slot`.

mod assess;
mod formation;
mod march;
mod orders;
mod overview;
mod situation;
mod state;
mod thinker;

use bevy::ecs::{prelude::*, schedule::SystemConfigs};
pub use march::March;
pub use orders::{Motive, Scores};
pub use overview::Overview;
pub use state::SquadState;

use super::{
    clock::{THINK_TICKS, every},
    components::{Briefing, Briefings},
};
use crate::games::swordcraft::deployment::Deployment;

/// A squad keeps its ranks dressed at every thought, but an order takes longer to weigh, call and pass down the line.
const ORDER_TICKS: u32 = 2 * THINK_TICKS;

pub fn think() -> SystemConfigs {
    (overview::survey, assess::assess, every(ORDER_TICKS, thinker::choose_orders()), formation::assign_slots).chain()
}

pub fn spawn_all(world: &mut World, deployment: &Deployment) {
    world.insert_resource(Overview::new(deployment, world.resource()));
    world.insert_resource(Briefings(vec![Briefing::default(); deployment.squads.len()]));
    for (id, spec) in deployment.squad_ids().zip(&deployment.squads) {
        let thinking = (situation::Situation::default(), Scores::default(), thinker::for_squad(spec, deployment));
        world.spawn((id, spec.ranks.clone(), March::new(spec), SquadState::new(spec), thinking));
    }
}
