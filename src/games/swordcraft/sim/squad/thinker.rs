//! Chooses commanders' moves and squads' orders by utility AI. All use of big-brain is in this file, so that it is easy to replace.

use bevy::ecs::schedule::SystemConfigs;
use big_brain::{
    prelude::{ActionBuilder, ActionState, Actor, HasThinker, Highest, Score, ScorerBuilder, Thinker, ThinkerBuilder},
    thinker,
};

use super::{Commander, Overview, Scores, SquadState, facts::Situation, orders::OrderContext};
use crate::{games::swordcraft::sim::world::prelude::*, text::Vocabulary};

#[derive(Component, Debug, Clone, Copy, ScorerBuilder)]
struct OrderScorer(Order);

#[derive(Component, Debug, Clone, Copy, ScorerBuilder)]
struct MoveScorer(Move);

#[derive(Component, Debug, Clone, Copy, ActionBuilder)]
enum Choice {
    Order(Order),
    Move(Move),
}

pub fn for_commander(warband: usize, deployment: &Deployment) -> ThinkerBuilder {
    let is_open = |kind: &&Move| match kind {
        Move::CarryOn => true,
        Move::Raid => deployment.warbands[warband].raiders.is_some(),
        _ => deployment.scenario.has_parties(),
    };
    let moves = Move::ALL.iter().filter(is_open);
    moves.fold(Thinker::build().picker(Highest), |thinker, &kind| thinker.when(MoveScorer(kind), Choice::Move(kind)))
}

/// A squad gets its thinker once it has people, so that the spares that are never used cost nothing.
fn give_thinkers(
    mut commands: Commands,
    (setting, overview): (Res<BattleConfig>, Res<Overview>),
    squads: Query<(Entity, &SquadId), (With<SquadState>, Without<HasThinker>)>,
) {
    for (entity, &id) in squads.iter().filter(|(_, id)| overview[**id].standing > 0) {
        commands.entity(entity).insert(for_squad(setting.squad(id), &setting));
    }
}

/// Stops the thinkers of squads that have nobody standing, and starts them again when they have.
fn rest_thinkers(overview: Res<Overview>, squads: Query<(&SquadId, &HasThinker)>, mut states: Query<&mut ActionState>) {
    for (&id, thinker) in &squads {
        let mut state = states.get_mut(thinker.entity()).expect("a thinker is an action");
        match (overview[id].standing, &*state) {
            (0, ActionState::Executing) => *state = ActionState::Success,
            (1.., ActionState::Success) => *state = ActionState::Executing,
            _ => {}
        }
    }
}

fn for_squad(spec: &SquadSpec, deployment: &Deployment) -> ThinkerBuilder {
    let orders = Order::ALL.iter().filter(|order| order.is_open_to(spec, &deployment.scenario));
    orders.fold(Thinker::build().picker(Highest), |thinker, &order| {
        thinker.when(OrderScorer(order), Choice::Order(order))
    })
}

/// `BigBrainPlugin` attaches thinkers a frame late and leaves its systems unordered, so they are chained here. A change
/// of order takes two passes: one to cancel the old action and one to start the new. Squads are never despawned, so
/// nothing needs cleaning up.
pub fn choose_orders() -> SystemConfigs {
    let cancel = (thinker::thinker_system, choose).chain_ignore_deferred();
    let start = (thinker::thinker_system, choose).chain().run_if(is_an_order_changing);
    (give_thinkers, thinker::thinker_component_attach_system, rest_thinkers, weigh, weigh_moves, cancel, start).chain()
}

fn is_an_order_changing(actions: Query<&ActionState, With<Choice>>, new: Query<(), Added<HasThinker>>) -> bool {
    !new.is_empty() || actions.iter().any(|state| *state != ActionState::Executing)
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
        let context = OrderContext::new(id, &setting, &overview, situation, state);
        while let Some((_, &OrderScorer(order), mut score)) = scorers.next_if(|(actor, ..)| actor.0 == squad) {
            if context.me.standing > 0 {
                scores.0[order] = context.weigh(order);
                score.set(scores.0[order].0);
            }
        }
    }
}

fn weigh_moves(mut scorers: Query<(&Actor, &MoveScorer, &mut Score)>, commanders: Query<&Commander>) {
    for (&Actor(actor), &MoveScorer(kind), mut score) in &mut scorers {
        score.set(commanders.get(actor).expect("only commanders make moves").score(kind));
    }
}

/// A choice stands until another scores higher. So a thinker remembers nothing that its actor does not, and a fresh one
/// can take its place.
fn choose(
    mut actions: Query<(&Actor, &Choice, &mut ActionState)>,
    (mut squads, mut commanders): (Query<&mut SquadState>, Query<&mut Commander>),
) {
    for (&Actor(actor), &choice, mut state) in &mut actions {
        // A spare squad that is formed anew takes over another's order, and its own last choice lapses.
        let has_lapsed = matches!(choice, Choice::Order(order) if squads.get(actor).is_ok_and(|it| it.chosen != order));
        match *state {
            ActionState::Init | ActionState::Requested => {
                match choice {
                    Choice::Order(order) => squads.get_mut(actor).expect("only squads take orders").chosen = order,
                    Choice::Move(kind) => commanders.get_mut(actor).expect("only commanders make moves").chosen = kind,
                }
                *state = ActionState::Executing;
            }
            ActionState::Cancelled => *state = ActionState::Failure,
            ActionState::Executing if has_lapsed => *state = ActionState::Failure,
            ActionState::Executing | ActionState::Success | ActionState::Failure => {}
        }
    }
}
