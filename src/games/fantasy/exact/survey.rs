//! All that a route can come to, laid out before any of it is solved, so that one which is too large is refused at once.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use super::{MOST_STATES, Unsolved, graph::Graph};
use crate::games::fantasy::{reach::Reach, route::*, rules::*, scenario::*};

/// The most states of one fight with one pack, and the most scenes of a route: about 100 MB each.
const MOST_IN_A_FIGHT: u64 = 12_000_000;
const MOST_SCENES: usize = 500_000;
/// Weighing a condition between fights takes as long as this many states of a fight.
const COST_BETWEEN_FIGHTS: u64 = 8;

/// The route as it is for heroes who differ in nothing that the rules look back on, and so are solved as one.
#[derive(Debug)]
pub struct Survey {
    /// By their places in [`Route::heroes`].
    pub heroes: Vec<usize>,
    pub starting: Scores,
    /// From where they start, with one more for the end of the route.
    pub legs: Vec<Leg>,
    pub states: u64,
}

#[derive(Debug)]
pub struct Leg {
    /// The hero in it stands for any within reach.
    pub entry: Moment,
    pub reach: Reach,
    /// For a fight.
    pub graph: Option<Arc<Graph>>,
    /// How many packs it must be solved for. What is carried into the last fight is of no more use.
    pub packs: usize,
}

impl Survey {
    /// One for each kind of hero, if they come to no more than `most` states.
    pub fn all(route: &Route, strategy: LuckStrategy, most: u64) -> Result<Vec<Self>, Unsolved> {
        let is_free = strategy == LuckStrategy::Optimal;
        let (mut surveys, mut graphs) = (Vec::new(), BTreeMap::<_, Arc<Graph>>::new());
        let (mut states, mut scenes_left) = (0_u64, MOST_SCENES);
        for heroes in kinds(route, strategy) {
            let kin: Vec<_> = heroes.iter().map(|&hero| &route.heroes[hero]).collect();
            let (start, mut legs, earlier) = (kin[0].start, Vec::new(), states);
            for (stage, reach) in (start.stage..).zip(Reach::along(&route.stages, &kin)) {
                let entry = if stage == start.stage { start } else { route.stages.enter(stage, reach.most) };
                let is_last =
                    route.stages.iter().skip(usize::from(stage) + 1).all(|of| matches!(of, Stage::Carries(..)));
                let mut leg = Leg { entry, reach, graph: None, packs: if is_last { 1 } else { reach.packs() } };
                let cost = if is_free { cost(&route.stages, &entry) } else { 1 };
                states = states.saturating_add(reach.size().saturating_mul(cost));
                if let Some(fight) = route.stages.fight_at(&entry) {
                    // With `never`, Luck keeps the few values that it arrives with.
                    let keeps_luck = strategy == LuckStrategy::Never && !changes_luck(route);
                    let cells = if keeps_luck { reach.most.scores.stamina.into() } else { reach.cells() as u64 };
                    let graph = match graphs.entry((stage, reach.skills().into_inner())) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(place) => {
                            let entries = reach.skills().map(|skill| (skill, entry.scene)).collect();
                            let graph = Graph::new(fight, entries, is_free, room(cells).min(scenes_left))?;
                            scenes_left = scenes_left.saturating_sub(graph.nodes.len());
                            place.insert(Arc::new(graph))
                        }
                    };
                    let packs = if is_free { leg.packs } else { reach.packs() } as u64;
                    states = states.saturating_add((graph.nodes.len() as u64 * cells).saturating_mul(packs));
                    leg.graph = Some(graph.clone());
                }
                if states > most || states - earlier > MOST_STATES || reach.size() > MOST_IN_A_FIGHT {
                    return Err(Unsolved::TooLarge);
                }
                legs.push(leg);
            }
            // The last has the highest scores, and so can stand for the rest.
            surveys.push(Self { starting: kin[kin.len() - 1].starting, heroes, legs, states: states - earlier });
        }
        Ok(surveys)
    }

    /// The place in [`Self::legs`] of the stage that a moment is in.
    pub fn place(&self, moment: &Moment) -> usize {
        usize::from(moment.stage - self.legs[0].entry.stage)
    }
}

/// The most scenes of a fight that has so many cells.
pub fn room(cells: u64) -> usize {
    ((MOST_IN_A_FIGHT / cells) as usize).min(MOST_SCENES)
}

/// Of one condition at the start of a stage.
fn cost(stages: &Stages, entry: &Moment) -> u64 {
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

/// Rolled heroes of one Skill are alike unless something on the route goes by their starting Stamina or Luck.
fn kinds(route: &Route, strategy: LuckStrategy) -> impl Iterator<Item = Vec<usize>> {
    let is_restored = |score: Score| {
        route.stages.iter().any(|stage| match stage {
            Stage::Provision(provision) | Stage::Carries(provision, _) => provision.restores() == score,
            Stage::Event(event) => event.is_a_gain && event.changes.iter().any(|change| change.score == score),
            Stage::Rest | Stage::Fight(_) => false,
        })
    };
    let (by_stamina, by_luck) =
        (is_restored(Score::Stamina) || strategy == LuckStrategy::Cornered, is_restored(Score::Luck));
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (place, Adventurer { starting, .. }) in route.heroes.iter().enumerate() {
        let kind = (starting.skill, by_stamina.then_some(starting.stamina), by_luck.then_some(starting.luck));
        kinds.entry(kind).or_default().push(place);
    }
    kinds.into_values()
}
