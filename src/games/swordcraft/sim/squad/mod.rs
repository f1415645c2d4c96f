//! The squads' systems. A squad assesses its situation, picks one of the `orders`, and gives its fighters their slots.
//!
//! They write the squads' own components, the [`Overview`], the `Briefings` and each fighter's `FormationSlot` and
//! `SquadId`.

mod assess;
mod facts;
mod fall_in;
mod formation;
mod obey;
mod orders;
mod points;
mod stalemate;
mod thinker;

use bevy::ecs::schedule::SystemConfigs;

use self::facts::{Situation, update_overview};
use super::world::prelude::*;
pub use facts::{FormationState, Overview, SquadState};
pub use orders::{OrderReason, Scores};
pub use points::homes;

/// The ticks from one choice of order to the next. Slots are updated more often, every [`THINK_TICKS`].
const ORDER_TICKS: u32 = 2 * THINK_TICKS;
/// The most (m) that an army's formations start off their marks on each axis. Without it, a symmetric field would be
/// full of exact ties, which rounding would break the same way in every run.
const ANCHOR_JITTER: f32 = 0.2;

/// The systems of one squad update, in order.
pub fn think() -> SystemConfigs {
    (
        fall_in::merge_stragglers,
        update_overview,
        obey::deliver_commands,
        assess::assess,
        every(ORDER_TICKS, (points::assign_points, thinker::choose_orders()).chain()),
        obey::settle_orders,
        formation::assign_slots,
        stalemate::detect_stalemate,
    )
        .chain()
}

pub fn spawn_all(world: &mut World, deployment: &Deployment, run: RunId) {
    let misstep = EnumMap::from_fn(|side| {
        let mut dice = Stream::Dressing(side).dice(run);
        Vec2::new(dice.between(-ANCHOR_JITTER, ANCHOR_JITTER), dice.between(-ANCHOR_JITTER, ANCHOR_JITTER))
    });
    let more_patient = if Stream::Toss.dice(run).chance(0.5) { Side::Gold } else { Side::Blue };
    world.insert_resource(Overview::new(deployment, more_patient));
    world.insert_resource(Briefings(vec![Briefing::default(); deployment.squads.len()]));
    world.insert_resource(obey::CommandDeliveries(vec![obey::Delivery::AwaitsItsCue; deployment.commands.len()]));
    let homes = points::homes(deployment);
    for (id, spec) in deployment.squad_ids().zip(&deployment.squads) {
        let thinking = (Situation::default(), Scores::default(), thinker::for_squad(spec, deployment));
        world.spawn((
            id,
            spec.ranks.clone(),
            FormationState::new(spec, misstep[spec.side]),
            SquadState::new(spec, homes[spec.warband]),
            thinking,
        ));
    }
}
