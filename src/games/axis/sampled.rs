//! Monte Carlo sampling of battles. A run is an entity and a round is a system, so one world fights a thousand runs at
//! once. The round-by-round view uses the same system with a single run.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::{
    ecs::prelude::{Component, Query, Res, ResMut, Resource, Schedule, World},
    utils::HashMap,
};

use super::{
    distribution::OutcomeDistribution,
    ending::Ending,
    handfuls::DiceCache,
    journal::Journal,
    plan::{Fight, Plan},
    round::{Battle, Round},
    rules::Board,
};
use crate::{
    batch::{ObservableSampler, Observation, Sampler, Stop, schedule},
    dice::{Dice, RunId},
};

#[derive(Resource)]
struct CurrentPlan(Arc<Plan>);

#[derive(Component)]
struct SampledRun {
    number: u32,
    battle: Battle,
    is_over: bool,
    /// The rounds fought in this run's earlier battles.
    rounds_before: u32,
    /// The index of the previous battle's ending in [`BatchResults::endings`].
    after: Option<usize>,
}

#[derive(Resource, Default)]
struct BatchResults {
    /// The number of runs that are not yet over.
    fighting: usize,
    /// Each distinct ending is computed once, and then counted.
    endings: Vec<CountedEnding>,
    /// The index in `endings`, by the previous ending's index, the final board and the raid's damage.
    ending_indices: HashMap<(Option<usize>, Board, u16), usize>,
    /// For each finished run: its number, its total rounds and the index of its last ending.
    runs: Vec<(u32, u32, usize)>,
}

struct CountedEnding {
    fight: Fight,
    before: Ending,
    after: Ending,
    times: u32,
}

impl BatchResults {
    /// Counts the ending of a run's current battle, and returns its index in `endings`.
    fn end_battle(&mut self, plan: &Plan, SampledRun { battle, after, .. }: &SampledRun) -> usize {
        let index = *self.ending_indices.entry((*after, battle.board, battle.damage)).or_insert_with(|| {
            let before = after.map_or_else(|| Ending::before_any_wave(plan), |index| self.endings[index].after);
            let fight = before.next.expect("this battle followed it");
            let after = Ending { damage: battle.damage, ..before.then(plan, fight, &battle.board) };
            self.endings.push(CountedEnding { fight, before, after, times: 0 });
            self.endings.len() - 1
        });
        self.endings[index].times += 1;
        index
    }
}

/// A worker's ECS world, which fights many runs of one plan.
pub struct BattleWorld {
    world: World,
    schedule: Schedule,
}

impl Default for BattleWorld {
    fn default() -> Self {
        let mut schedule = schedule();
        schedule.add_systems(fight_round);
        Self { world: World::new(), schedule }
    }
}

fn fight_round(
    current_plan: Res<CurrentPlan>,
    mut results: ResMut<BatchResults>,
    mut dice_cache: ResMut<DiceCache>,
    journal: Option<ResMut<Journal>>,
    mut runs: Query<&mut SampledRun>,
) {
    let (plan, dice_cache, mut journal) = (&*current_plan.0, &mut *dice_cache, journal.map(ResMut::into_inner));
    for run in runs.iter_mut().filter(|run| !run.is_over) {
        let run = run.into_inner();
        let battle = &mut run.battle;
        if (Round { wave: &plan.waves[battle.wave], battle, dice_cache, journal: journal.as_deref_mut() }).fight() {
            continue;
        }
        let (index, rounds) = (results.end_battle(plan, run), run.rounds_before + run.battle.rounds);
        if let Some(fight) = results.endings[index].after.next {
            run.battle = Battle::new(plan, fight, run.battle.dice.clone());
            (run.rounds_before, run.after) = (rounds, Some(index));
        } else {
            run.is_over = true;
            results.fighting -= 1;
            results.runs.push((run.number, rounds, index));
        }
    }
}

/// Fights run `id` alone, and returns its step-by-step record.
pub fn journal(plan: &Arc<Plan>, id: RunId) -> Journal {
    let mut battles = BattleWorld::default();
    battles.world.init_resource::<Journal>();
    Sampler::fight(plan, &mut battles, id.seed, id.run..=id.run, &|| false);
    let ending = battles.world.resource::<BatchResults>().endings.last().map(|last| last.after);
    Journal { ending, loses: Some(plan.loses.clone()), ..battles.world.remove_resource().unwrap_or_default() }
}

impl Sampler for Arc<Plan> {
    type WorkerState = BattleWorld;
    type Tally = OutcomeDistribution;
    fn runs_at_once(&self) -> u32 {
        1024
    }

    fn fight(&self, battles: &mut BattleWorld, seed: u32, runs: RangeInclusive<u32>, stop: Stop) -> bool {
        let BattleWorld { world, schedule } = battles;
        world.clear_entities();
        world.clear_trackers();
        world.insert_resource(CurrentPlan(self.clone()));
        world.insert_resource(DiceCache::default());
        let first = Battle::new(self, self.first(), Dice::new(RunId { seed, run: 0 }, 0));
        let run = |number| {
            let battle = Battle { dice: Dice::new(RunId { seed, run: number }, 0), ..first };
            SampledRun { number, battle, is_over: false, rounds_before: 0, after: None }
        };
        let fighting = world.spawn_batch(runs.map(run)).count();
        world.insert_resource(BatchResults { fighting, ..BatchResults::default() });
        while world.resource::<BatchResults>().fighting > 0 && !stop() {
            schedule.run(world);
        }
        world.resource::<BatchResults>().fighting == 0
    }

    fn count(&self, battles: &BattleWorld, distribution: &mut OutcomeDistribution) {
        let BatchResults { endings, runs, .. } = battles.world.resource();
        for CountedEnding { fight, before, after, times } in endings {
            distribution.enter(self, *fight, before, after, (*times).into());
        }
        distribution.enter_rounds(runs.iter().map(|&(_, rounds, _)| f64::from(rounds)).sum());
    }
}

impl ObservableSampler for Arc<Plan> {
    fn observe(&self, battles: &BattleWorld, first: u32, observed: &mut [Observation]) {
        let BatchResults { endings, runs, .. } = battles.world.resource();
        for &(run, rounds, index) in runs {
            let after = &endings[index].after;
            observed[(run - first) as usize] = Observation::new(after.outcome as usize, after.figures(rounds));
        }
    }
}
