//! The decide phase: each squad sizes up its situation, picks an order, and posts its fighters.
//!
//! It writes the squads' own components, the [`Overview`] and each fighter's `Post`.

mod intent;
mod march;
mod marshal;
mod mind;
mod motive;
mod overview;
mod scores;
mod scout;
mod situation;
mod thinker;

use bevy::ecs::{prelude::*, schedule::SystemConfigs};
pub use march::March;
pub use mind::Mind;
pub use motive::{Motive, Odds};
pub use overview::Overview;

use super::{
    battle::{THINK_TICKS, every},
    estimates::TICK_SECONDS,
    muster::Muster,
};

/// A squad keeps its ranks dressed at every thought, but an order takes longer to weigh, call and pass down the line.
const ORDER_TICKS: u32 = 2 * THINK_TICKS;
const THINK_SECONDS: f32 = THINK_TICKS as f32 * TICK_SECONDS;

pub fn think() -> SystemConfigs {
    (overview::survey, situation::assess, every(ORDER_TICKS, thinker::choose_orders()), marshal::give_posts).chain()
}

pub fn spawn_all(world: &mut World, muster: &Muster) {
    world.insert_resource(Overview::new(muster));
    for id in muster.squad_ids() {
        let unit = muster.squad(id);
        let mind = Mind::new(unit);
        world.spawn((
            id,
            unit.ranks.clone(),
            March::new(unit),
            situation::Situation::default(),
            mind,
            thinker::for_squad(unit, muster),
        ));
    }
}
