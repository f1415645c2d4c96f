//! Chooses squads' orders by utility AI. All use of big-brain is in this file, so that it is easy to replace.

use bevy::ecs::schedule::SystemConfigs;
use big_brain::{
    prelude::{ActionBuilder, ActionState, Actor, Highest, Score, ScorerBuilder, Thinker, ThinkerBuilder},
    thinker,
};

use super::{Overview, Scores, SquadState, facts::Situation, orders::OrderContext};
use crate::{games::swordcraft::sim::world::prelude::*, text::Vocabulary};

#[derive(Component, Debug, Clone, Copy, ScorerBuilder)]
struct OrderScorer(Order);

#[derive(Component, Debug, Clone, Copy, ActionBuilder)]
struct OrderAction(Order);

pub fn for_squad(spec: &SquadSpec, deployment: &Deployment) -> ThinkerBuilder {
    let orders = Order::ALL.iter().filter(|order| order.is_open_to(spec, &deployment.scenario));
    orders
        .fold(Thinker::build().picker(Highest), |thinker, &order| thinker.when(OrderScorer(order), OrderAction(order)))
}

/// `BigBrainPlugin` attaches thinkers a frame late and leaves its systems unordered, so they are chained here. A change
/// of order takes two passes: one to cancel the old action and one to start the new. Squads are never despawned, so
/// nothing needs cleaning up.
pub fn choose_orders() -> SystemConfigs {
    let cancel = (thinker::thinker_system, choose).chain_ignore_deferred();
    let start = (thinker::thinker_system, choose).chain().run_if(is_an_order_changing);
    (thinker::thinker_component_attach_system, weigh, cancel, start).chain()
}

fn is_an_order_changing(actions: Query<&ActionState, With<OrderAction>>) -> bool {
    actions.is_empty() || actions.iter().any(|state| *state != ActionState::Executing)
}

fn weigh(
    setting: Res<BattleConfig>,
    overview: Res<Overview>,
    mut scorers: Query<(&Actor, &OrderScorer, &mut Score)>,
    mut squads: Query<(&SquadId, &Situation, &SquadState, &mut Scores)>,
) {
    let mut scorers = scorers.iter_mut().peekable();
    // A squad's scorers are spawned together, so it is looked up once for all of them.
    while let Some(&(&Actor(squad), ..)) = scorers.peek() {
        let (&id, situation, state, mut scores) = squads.get_mut(squad).expect("only squads think");
        let commander = OrderContext::new(id, &setting, &overview, situation, state);
        while let Some((_, &OrderScorer(order), mut score)) = scorers.next_if(|(actor, ..)| actor.0 == squad) {
            if commander.me.standing > 0 {
                scores.0[order] = commander.weigh(order);
                score.set(scores.0[order].0);
            }
        }
    }
}

/// An order never ends by itself: it runs until another scores higher.
fn choose(mut actions: Query<(&Actor, &OrderAction, &mut ActionState)>, mut states: Query<&mut SquadState>) {
    for (Actor(squad), &OrderAction(order), mut state) in &mut actions {
        match *state {
            ActionState::Init | ActionState::Requested => {
                if let Ok(mut state) = states.get_mut(*squad) {
                    state.chosen = order;
                }
                *state = ActionState::Executing;
            }
            ActionState::Cancelled => *state = ActionState::Failure,
            ActionState::Executing | ActionState::Success | ActionState::Failure => {}
        }
    }
}
