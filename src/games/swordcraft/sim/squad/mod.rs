//! The commanders' and squads' systems. A commander gives each party a job. A squad assesses its situation, picks one of
//! the `orders`, and gives its fighters their slots.
//!
//! They write the squads' own components, the [`Overview`], the `Briefings` and each fighter's `FormationSlot` and
//! `SquadId`.

mod assess;
mod commander;
mod facts;
mod formation;
mod merge;
mod muster;
mod obey;
mod orders;
mod stalemate;
mod task;
mod thinker;
mod transfer;

use bevy::ecs::schedule::SystemConfigs;

use self::facts::{SquadEntities, update_overview};
use super::world::prelude::*;
pub use commander::{Commander, CommanderDecision};
pub use facts::{FormationState, Overview, Situation, SquadState};
pub use obey::CommandDeliveries;
pub use orders::{OrderReason, Scores};
pub use stalemate::LastActivity;

/// The ticks from one choice of order to the next. Slots are updated more often, every [`THINK_TICKS`].
const ORDER_TICKS: u32 = 2 * THINK_TICKS;
/// The most (m) that an army's formations start off their marks on each axis. Without it, a symmetric field would be
/// full of exact ties, which rounding would break the same way in every run.
const ANCHOR_JITTER: f32 = 0.2;

/// The systems of one squad update, in order. People change squads only before the overview is made.
pub fn think() -> SystemConfigs {
    let is_weighing = |world: &World| world.resource::<Overview>().is_weighing;
    (
        muster::muster,
        obey::deliver_commands,
        every(ORDER_TICKS, (commander::carry_out, merge::merge_squads).chain()),
        update_overview,
        assess::assess,
        whenever(is_weighing, (commander::weigh_moves, thinker::choose_orders()).chain()),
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
    world.insert_resource(Overview::new(deployment, more_patient, misstep));
    world.insert_resource(Briefings(vec![Briefing::default(); deployment.all_squad_ids().count()]));
    world.insert_resource(CommandDeliveries::new(deployment));
    world.insert_resource(LastActivity::default());
    let spawn = |id| {
        let spec = deployment.squad(id);
        let (march, state) = (FormationState::new(spec, misstep[spec.side]), SquadState::new(spec, deployment));
        world.spawn((id, spec.ranks.clone(), march, state, Situation::default(), Scores::default())).id()
    };
    let entities = SquadEntities(deployment.all_squad_ids().map(spawn).collect());
    world.insert_resource(entities);
    for warband in 0..deployment.warbands.len() {
        world.spawn((Commander::of(warband), thinker::for_commander(warband, deployment)));
    }
}
