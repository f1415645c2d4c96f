//! Lays out a route's state space before solving, so that a route which is too large is refused at once.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use super::{MAX_STATES, SolveError, graph::FightGraph};
use crate::games::fantasy::{
    reach::StateBounds,
    route::Route,
    rules::{RouteState, Stage, Stages},
    scenario::{Event, LuckStrategy, Score, Scores, Stop},
    starting::StartingHero,
};

/// The limit on the states of one fight with one pack: about 100 MB.
const MAX_FIGHT_STATES: u64 = 12_000_000;
/// The limit on graph nodes over the whole route: about 100 MB.
const MAX_NODES: usize = 500_000;
/// Evaluating one state between fights takes as long as this many states of a fight.
const COST_BETWEEN_FIGHTS: u64 = 8;

/// The state space for a group of heroes who can be solved together, as the rules treat their starting scores alike.
#[derive(Debug)]
pub struct StateSpace {
    /// Indices into [`Route::heroes`].
    pub heroes: Vec<usize>,
    pub starting: Scores,
    /// One for each stage from where the heroes start, and one more for the end of the route.
    pub legs: Vec<StageSpace>,
    pub states: u64,
}

/// The states of one stage.
#[derive(Debug)]
pub struct StageSpace {
    /// The state on entering the stage. Its hero is a placeholder for any within the bounds.
    pub entry: RouteState,
    pub bounds: StateBounds,
    /// `None` unless the stage is a fight.
    pub graph: Option<Arc<FightGraph>>,
    /// How many packs to solve the stage for: 1 for the last stage, after which the pack is of no use.
    pub packs: usize,
}

impl StateSpace {
    /// The state space of each group of heroes. Fails if there are more than `most` states in all.
    pub fn all(route: &Route, strategy: LuckStrategy, most: u64) -> Result<Vec<Self>, SolveError> {
        let allows_any_choice = strategy == LuckStrategy::Optimal;
        let (mut surveys, mut graphs) = (Vec::new(), BTreeMap::<_, Arc<FightGraph>>::new());
        let (mut states, mut scenes_left) = (0_u64, MAX_NODES);
        for heroes in hero_groups(route, strategy) {
            let group: Vec<_> = heroes.iter().map(|&hero| &route.heroes[hero]).collect();
            let (start, mut legs, earlier) = (group[0].start, Vec::new(), states);
            for (stage, bounds) in (start.stage..).zip(StateBounds::along(&route.stages, &group)) {
                let entry = if stage == start.stage { start } else { route.stages.enter(stage, bounds.most) };
                let is_last =
                    route.stages.iter().skip(usize::from(stage) + 1).all(|later| matches!(later, Stage::Carries(..)));
                let mut leg =
                    StageSpace { entry, bounds, graph: None, packs: if is_last { 1 } else { bounds.packs() } };
                let cost = if allows_any_choice { cost(&route.stages, &entry) } else { 1 };
                states = states.saturating_add(bounds.size().saturating_mul(cost));
                if let Some(fight) = route.stages.fight_at(&entry) {
                    // With `never`, Luck keeps the few values that it arrives with.
                    let keeps_luck = strategy == LuckStrategy::Never && !changes_luck(route);
                    let cells = if keeps_luck { bounds.most.scores.stamina.into() } else { bounds.cells() as u64 };
                    let graph = match graphs.entry((stage, bounds.skills().into_inner())) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(place) => {
                            let entries = bounds.skills().map(|skill| (skill, entry.scene)).collect();
                            let graph =
                                FightGraph::new(fight, entries, allows_any_choice, max_nodes(cells).min(scenes_left))?;
                            scenes_left = scenes_left.saturating_sub(graph.nodes.len());
                            place.insert(Arc::new(graph))
                        }
                    };
                    let packs = if allows_any_choice { leg.packs } else { bounds.packs() } as u64;
                    states = states.saturating_add((graph.nodes.len() as u64 * cells).saturating_mul(packs));
                    leg.graph = Some(graph.clone());
                }
                if states > most || states - earlier > MAX_STATES || bounds.size() > MAX_FIGHT_STATES {
                    return Err(SolveError::TooLarge);
                }
                legs.push(leg);
            }
            // The last hero has the highest scores, and so can stand for the group.
            surveys.push(Self { starting: group[group.len() - 1].starting, heroes, legs, states: states - earlier });
        }
        Ok(surveys)
    }

    /// The index in [`Self::legs`] of a state's stage.
    pub fn place(&self, moment: &RouteState) -> usize {
        usize::from(moment.stage - self.legs[0].entry.stage)
    }
}

/// The limit on the graph nodes of a fight with this many (Luck, Stamina) pairs.
pub fn max_nodes(cells: u64) -> usize {
    ((MAX_FIGHT_STATES / cells) as usize).min(MAX_NODES)
}

/// The cost of evaluating one hero state at the start of a stage, in fight states.
fn cost(stages: &Stages, entry: &RouteState) -> u64 {
    let totals =
        |event: &Event| event.changes.iter().map(|change| u64::from(5 * change.amount.dice + 1)).product::<u64>();
    match stages.at(entry) {
        Some(Stage::Event(event)) => COST_BETWEEN_FIGHTS * (totals(event) + u64::from(event.test.is_some())),
        Some(Stage::Fight(_)) | None => 1,
        Some(_) => COST_BETWEEN_FIGHTS,
    }
}

fn changes_luck(route: &Route) -> bool {
    route.scenario.stops.iter().any(|stop| match stop {
        Stop::Enemy(enemy) => enemy.drains_luck.is_some(),
        Stop::Event(event) => event.changes.iter().any(|change| change.score == Score::Luck),
        _ => false,
    })
}

/// Groups the heroes by Skill, and also by starting Stamina or Luck if anything on the route depends on that.
fn hero_groups(route: &Route, strategy: LuckStrategy) -> impl Iterator<Item = Vec<usize>> {
    let is_restored = |score: Score| {
        route.stages.iter().any(|stage| match stage {
            Stage::Provision(provision) | Stage::Carries(provision, _) => provision.restores() == score,
            Stage::Event(event) => event.is_a_gain && event.changes.iter().any(|change| change.score == score),
            Stage::Rest | Stage::Fight(_) => false,
        })
    };
    let (by_stamina, by_luck) =
        (is_restored(Score::Stamina) || strategy == LuckStrategy::Cornered, is_restored(Score::Luck));
    let mut hero_groups = BTreeMap::<_, Vec<_>>::new();
    for (place, StartingHero { starting, .. }) in route.heroes.iter().enumerate() {
        let kind = (starting.skill, by_stamina.then_some(starting.stamina), by_luck.then_some(starting.luck));
        hero_groups.entry(kind).or_default().push(place);
    }
    hero_groups.into_values()
}
