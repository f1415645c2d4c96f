//! Monte Carlo sampling of a route. Each run is an entity and one system plays its rounds, so a world plays many runs
//! at once. The round-by-round view uses the same system on a single run.

use std::{cell::Cell, ops::RangeInclusive, sync::Arc};

use bevy::ecs::prelude::{
    Commands, Component, Entity, IntoSystemConfigs, Query, Res, ResMut, Resource, Schedule, World,
};

use super::{
    choices::RouteSampler,
    journal::{DiceFaces, Journal, PlayedMove, RecordedRoll},
    positions::{Position, PositionCache, PositionId, PositionKey},
    rolls::{Clash, Luck},
    route::Route,
    rules::{HeroState, Pending, Stage},
    scenario::{Move, Scores},
    starting::StartingHero,
    tally::Tally,
};
use crate::{
    batch::{self, Observation, Sampler, Stop},
    dice::{Dice, RunId},
};

/// How many adventures a world plays side by side.
const CONCURRENT_RUNS: usize = 256;
/// The rounds that a run plays per update. Most duels end within this, and a long one can be stopped between updates.
const ROUNDS_PER_UPDATE: u32 = 50;
/// The most runs played to estimate a route's length.
const TRIAL_RUNS: u32 = 100;

#[derive(Component)]
struct Adventure {
    run: u32,
    dice: Dice,
    rounds: u32,
    at: PositionId,
}

/// The rolls of a run that is being logged, and the index of its hero.
#[derive(Resource, Default)]
struct RollLog(Vec<RecordedRoll>, usize);

/// The runs not yet begun, and the results of the finished ones. Results do not depend on which entity plays a run.
#[derive(Resource)]
struct RunQueue {
    seed: u32,
    waiting: RangeInclusive<u32>,
    playing: usize,
    finished: Vec<RunResult>,
}

struct RunResult {
    run: u32,
    hero: usize,
    rounds: u32,
    end: HeroState,
}

/// One worker's world of runs, all of the same route and strategy.
pub struct SamplerWorld {
    world: World,
    schedule: Schedule,
}

impl Default for SamplerWorld {
    fn default() -> Self {
        let mut schedule = batch::schedule();
        schedule.add_systems((clear_full_cache, play_rounds).chain());
        Self { world: World::new(), schedule }
    }
}

fn clear_full_cache(
    expedition: Res<RouteSampler>,
    mut positions: ResMut<PositionCache>,
    mut all: Query<&mut Adventure>,
) {
    if positions.is_full() {
        let places: Vec<_> = all.iter().map(|adventure| *positions.place(adventure.at)).collect();
        positions.clear();
        for (mut adventure, place) in all.iter_mut().zip(places) {
            adventure.at = positions.id_of(&expedition, place);
        }
    }
}

/// An entity whose adventure ends begins the next run that is waiting, which is cheaper than spawning another.
fn play_rounds(
    mut commands: Commands,
    expedition: Res<RouteSampler>,
    mut positions: ResMut<PositionCache>,
    mut queue: ResMut<RunQueue>,
    log: Option<ResMut<RollLog>>,
    mut adventures: Query<(Entity, &mut Adventure)>,
) {
    let (expedition, positions, mut log) = (&*expedition, &mut *positions, log.map(ResMut::into_inner));
    for (entity, adventure) in &mut adventures {
        let adventure = adventure.into_inner();
        match &mut log {
            Some(RollLog(rolls, hero)) => {
                *hero = positions.place(adventure.at).hero;
                adventure.play(expedition, positions, |roll| rolls.push(roll));
            }
            None => adventure.play(expedition, positions, |_| {}),
        }
        if positions.get(adventure.at).due != Pending::Nothing {
            continue;
        }
        let PositionKey { hero, moment } = positions.place(adventure.at);
        queue.finished.push(RunResult { run: adventure.run, hero: *hero, rounds: adventure.rounds, end: moment.hero });
        if let Some(run) = queue.waiting.next() {
            *adventure = Adventure::begin(expedition, positions, RunId { seed: queue.seed, run });
        } else {
            queue.playing -= 1;
            commands.entity(entity).despawn();
        }
    }
}

impl Adventure {
    fn begin(expedition: &RouteSampler, positions: &mut PositionCache, id: RunId) -> Self {
        let mut dice = Dice::new(id, 0);
        let hero = if expedition.route.is_rolled() { Route::rolled(dice.roll::<4>().map(|die| die - 1)) } else { 0 };
        Self { run: id.run, dice, rounds: 0, at: positions.first(expedition, hero) }
    }

    #[inline]
    fn play(&mut self, expedition: &RouteSampler, positions: &mut PositionCache, mut watch: impl FnMut(RecordedRoll)) {
        let last_round = self.rounds + ROUNDS_PER_UPDATE;
        loop {
            let position = positions.get(self.at);
            match position.due {
                Pending::Nothing => return,
                _ if position.starts_a_round && self.rounds == last_round => return,
                Pending::Exchange(advantage) => {
                    self.exchange_blows(expedition, positions, advantage, last_round, &mut watch)
                }
                due => {
                    self.rounds += u32::from(position.starts_a_round);
                    let thrown = DiceFaces::roll(due.dice(), &mut self.dice);
                    let Some(made) = due.read(thrown.faces()) else { return };
                    let roll = RecordedRoll::tested(position, self.rounds, made, thrown, &mut self.dice);
                    watch(roll);
                    self.at = positions.after(expedition, self.at, made, roll.luck);
                }
            }
        }
    }

    /// Plays exchanges for as long as the advantage stays the same. This is a batch's hot loop: with the advantage
    /// fixed, the processor can roll the next dice before the last look-up has finished.
    #[inline]
    fn exchange_blows(
        &mut self,
        expedition: &RouteSampler,
        positions: &mut PositionCache,
        advantage: i32,
        last_round: u32,
        watch: &mut impl FnMut(RecordedRoll),
    ) {
        let (mut at, mut rounds, mut dice) = (self.at, self.rounds, self.dice.clone());
        while let Some(position) = Some(positions.get(at))
            .filter(|position| matches!(position.due, Pending::Exchange(own) if own == advantage))
        {
            if position.starts_a_round && rounds == last_round {
                break;
            }
            rounds += u32::from(position.starts_a_round);
            let faces = dice.roll::<4>();
            let roll = RecordedRoll::tested(
                position,
                rounds,
                Move::Clash(Clash::rolled(advantage, faces)),
                DiceFaces::of(faces),
                &mut dice,
            );
            watch(roll);
            at = positions.after(expedition, at, roll.made, roll.luck);
        }
        (self.at, self.rounds, self.dice) = (at, rounds, dice);
    }
}

impl RecordedRoll {
    /// Completes a roll with a test of Luck, if the hero makes one.
    #[inline(always)]
    fn tested(position: &Position, round: u32, made: Move, thrown: DiceFaces, dice: &mut Dice) -> Self {
        let untested = Self { round, made, luck: Luck::Untested, dice: thrown, luck_dice: DiceFaces::default() };
        if !matches!(made, Move::Clash(clash) if position.tests[clash as usize]) {
            return untested;
        }
        let faces @ [a, b] = dice.roll();
        Self { luck: Luck::of((a + b).into(), position.luck.into()), luck_dice: DiceFaces::of(faces), ..untested }
    }
}

impl RouteSampler {
    /// The mean exchanges per run in a few trial runs, which stop at `most` in total. `None` if a single run has more.
    pub fn usual_length(&self, most: u32) -> Option<u32> {
        let (mut positions, mut runs, mut total) = (PositionCache::default(), 0, 0);
        while runs < TRIAL_RUNS && total < most {
            runs += 1;
            let (mut adventure, before) = (Adventure::begin(self, &mut positions, RunId { seed: 0, run: runs }), total);
            while positions.get(adventure.at).due != Pending::Nothing {
                adventure.play(self, &mut positions, |_| total += 1);
                if total - before > most {
                    return None;
                }
            }
        }
        Some(total / runs)
    }

    /// The log of run `id` of the batch. A run longer than `most_rounds` is cut short.
    pub fn journal(&self, id: RunId, most_rounds: u32) -> Journal {
        let mut table = SamplerWorld::default();
        table.world.init_resource::<RollLog>();
        let rounds = Cell::new(0);
        self.fight(&mut table, id.seed, id.run..=id.run, &|| {
            rounds.replace(rounds.get() + ROUNDS_PER_UPDATE) >= most_rounds
        });
        let RollLog(rolls, hero) = table.world.remove_resource().unwrap_or_default();
        Journal::new(self, hero, &rolls)
    }
}

impl Journal {
    /// Builds the log from a run's rolls, filling in the choices and forced moves between them.
    fn new(expedition: &RouteSampler, hero: usize, rolls: &[RecordedRoll]) -> Self {
        let (stages, StartingHero { starting, start, .. }) = (&expedition.route.stages, expedition.route.heroes[hero]);
        let mut entries = Vec::new();
        let mut now = expedition.settle(hero, start, |played| entries.push((0, played)));
        for &RecordedRoll { round, made, luck, dice, luck_dice } in rolls {
            let played = PlayedMove { dice, luck_dice, ..PlayedMove::of(stages, starting, now, made, luck) };
            entries.push((round, played));
            now = expedition.settle(hero, played.after, |played| entries.push((round, played)));
        }
        // A choice of target belongs to the next round. A provision on the route is shown in a heading, not as an
        // entry.
        for (round, played) in &mut entries {
            *round += u32::from(matches!(played.made, Move::Attack(_)));
        }
        entries.retain(|(_, played)| {
            played.is_worth_logging(stages) && !matches!(stages.at(&played.before), Some(Stage::Provision(_)))
        });
        Self { hero, entries, end: stages.at(&now).is_none().then_some(now.hero) }
    }
}

impl Sampler for RouteSampler {
    type WorkerState = SamplerWorld;
    type Tally = Tally;
    fn runs_at_once(&self) -> u32 {
        8192
    }

    fn fight(&self, table: &mut SamplerWorld, seed: u32, mut runs: RangeInclusive<u32>, stop: Stop) -> bool {
        let SamplerWorld { world, schedule } = table;
        world.clear_trackers();
        let is_ours = |last: &Self| Arc::ptr_eq(&last.route, &self.route) && last.strategy == self.strategy;
        let known = world.remove_resource::<PositionCache>().filter(|_| world.get_resource().is_some_and(is_ours));
        let mut positions = known.unwrap_or_default();
        let started =
            runs.by_ref().take(CONCURRENT_RUNS).map(|run| Adventure::begin(self, &mut positions, RunId { seed, run }));
        let playing = world.spawn_batch(started).count();
        world.insert_resource(positions);
        world.insert_resource(self.clone());
        world.insert_resource(RunQueue { seed, waiting: runs, playing, finished: Vec::new() });
        while world.resource::<RunQueue>().playing > 0 && !stop() {
            schedule.run(world);
        }
        world.resource::<RunQueue>().playing == 0
    }

    fn count(&self, table: &SamplerWorld, tally: &mut Tally) {
        for result in &table.world.resource::<RunQueue>().finished {
            let of_skill = tally.by_skill.entry(self.route.heroes[result.hero].starting.skill).or_default();
            of_skill.1 += 1;
            tally.runs += 1;
            tally.rounds.add(result.rounds);
            if let Scores { stamina: stamina @ 1.., luck, .. } = result.end.scores {
                of_skill.0 += 1;
                tally.wins += 1;
                tally.stamina_left.add(stamina);
                tally.luck_left.add(luck);
            }
        }
    }
}

impl batch::ObservableSampler for RouteSampler {
    const WORKER_STATES_KEPT: usize = 8;

    fn observe(&self, table: &SamplerWorld, first: u32, observed: &mut [Observation]) {
        for result in &table.world.resource::<RunQueue>().finished {
            let (outcome, Scores { stamina, luck, .. }) = (result.end.is_dead().into(), result.end.scores);
            observed[(result.run - first) as usize] =
                Observation::new(outcome, [result.rounds, stamina, luck].map(|figure| figure as i32));
        }
    }
}
