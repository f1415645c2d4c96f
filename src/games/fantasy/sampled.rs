//! Fights with real dice. An adventure is an entity and a round is a system, so one world plays thousands at once;
//! the round-by-round view runs the same system on one.

use std::{cell::Cell, ops::RangeInclusive, sync::Arc};

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{exact::Policies, tally::Tally, *};
use crate::{
    batch::{self, Observation, Sampler, Stop},
    dice::*,
};

/// A route, and how Luck is used on it.
#[derive(Resource, Clone)]
pub struct Expedition {
    pub route: Arc<Route>,
    pub strategy: LuckStrategy,
    /// The solver's choices, for `optimal`.
    pub policies: Option<Arc<Policies>>,
}

/// How many adventures a world plays side by side.
const SEATS: usize = 256;

#[derive(Component)]
struct Adventure {
    run: u32,
    dice: Dice,
    rounds: u32,
    at: PositionId,
}

/// Kept only for an adventure that is being watched.
#[derive(Resource, Default, Clone, Serialize, Deserialize)]
pub struct Journal {
    pub hero: usize,
    pub exchanges: Vec<Exchange>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Exchange {
    pub fight: usize,
    /// Over the whole route, from 1.
    pub round: u32,
    pub before: State,
    /// The hero's two dice and the enemy's; none in an escape.
    pub dice: Option<[u8; 4]>,
    pub clash: Clash,
    pub luck_dice: Option<[u8; 2]>,
    pub luck: Luck,
    pub after: Next,
}

/// The runs not yet begun, and how the finished ones ended. Who takes which run changes nothing.
#[derive(Resource)]
struct Queue {
    seed: u32,
    waiting: RangeInclusive<u32>,
    playing: usize,
    finished: Vec<Fate>,
}

struct Fate {
    run: u32,
    hero: usize,
    rounds: u32,
    end: Next,
}

/// A world of adventures, all on one expedition.
pub struct Table {
    world: World,
    schedule: Schedule,
}

impl Default for Table {
    fn default() -> Self {
        let mut schedule = batch::schedule();
        schedule.add_systems((forget_positions, play_round).chain());
        Self { world: World::new(), schedule }
    }
}

fn forget_positions(expedition: Res<Expedition>, mut positions: ResMut<Positions>, mut all: Query<&mut Adventure>) {
    if positions.is_full() {
        let old = std::mem::take(&mut *positions);
        for mut adventure in &mut all {
            adventure.at = positions.id_of(&expedition, old.get(adventure.at).place);
        }
    }
}

/// An entity whose adventure ends begins the next run that is waiting, which is cheaper than spawning another.
fn play_round(
    mut commands: Commands,
    expedition: Res<Expedition>,
    mut positions: ResMut<Positions>,
    mut queue: ResMut<Queue>,
    journal: Option<ResMut<Journal>>,
    mut adventures: Query<(Entity, &mut Adventure)>,
) {
    let (expedition, positions, mut journal) = (&*expedition, &mut *positions, journal.map(ResMut::into_inner));
    for (entity, adventure) in &mut adventures {
        let adventure = adventure.into_inner();
        adventure.round(expedition, positions, journal.as_deref_mut());
        let end = &positions.get(adventure.at).place;
        if matches!(end.next, Next::Goes(_)) {
            continue;
        }
        queue.finished.push(Fate { run: adventure.run, hero: end.hero, rounds: adventure.rounds, end: end.next });
        if let Some(run) = queue.waiting.next() {
            *adventure = Adventure::begin(expedition, positions, RunId { seed: queue.seed, run });
        } else {
            queue.playing -= 1;
            commands.entity(entity).despawn();
        }
    }
}

impl Adventure {
    fn begin(expedition: &Expedition, positions: &mut Positions, id: RunId) -> Self {
        let mut dice = Dice::new(id, 0);
        let hero = if expedition.route.is_rolled() { Route::rolled(dice.roll::<4>().map(|die| die - 1)) } else { 0 };
        Self { run: id.run, dice, rounds: 0, at: positions.first(expedition, hero) }
    }

    #[inline]
    fn round(&mut self, expedition: &Expedition, positions: &mut Positions, mut journal: Option<&mut Journal>) {
        self.rounds += 1;
        loop {
            let position = positions.get(self.at);
            let (Place { hero, fight, next: Next::Goes(before) }, tests) = (&position.place, &position.tests) else {
                return;
            };
            let (mut dice, mut clash) = (None, Clash::Lost);
            if let Some(edge) = position.edge {
                let thrown @ [a, b, c, d] = self.dice.roll();
                (dice, clash) = (Some(thrown), Clash::between(edge + i32::from(a + b), i32::from(c + d)));
            }
            let luck_dice = tests[clash as usize].then(|| self.dice.roll());
            let luck = luck_dice.map_or(Luck::Untested, |[a, b]| Luck::of((a + b).into(), before.luck));
            if let Some(journal) = &mut journal {
                let (route, fight, round, before) = (&expedition.route, *fight, self.rounds, *before);
                let after = route.fights[fight].exchange(&route.heroes[*hero].0, &before, clash, luck);
                journal.hero = *hero;
                journal.exchanges.push(Exchange { fight, round, before, dice, clash, luck_dice, luck, after });
            }
            self.at = positions.after(expedition, self.at, clash, luck);
            if positions.get(self.at).is_between_rounds {
                return;
            }
        }
    }
}

impl Expedition {
    /// Run `id` of the batch, exchange by exchange. A freak fight of more than `most_rounds` is cut short.
    pub fn journal(&self, id: RunId, most_rounds: u32) -> Journal {
        let mut table = Table::default();
        table.world.init_resource::<Journal>();
        let rounds = Cell::new(0);
        self.fight(&mut table, id.seed, id.run..=id.run, &|| rounds.replace(rounds.get() + 1) >= most_rounds);
        table.world.remove_resource().unwrap_or_default()
    }
}

impl Sampler for Expedition {
    type Table = Table;
    type Tally = Tally;
    fn runs_at_once(&self) -> u32 {
        8192
    }

    fn fight(&self, table: &mut Table, seed: u32, mut runs: RangeInclusive<u32>, stop: Stop) -> bool {
        let Table { world, schedule } = table;
        world.clear_trackers();
        let mut positions = world.remove_resource::<Positions>().unwrap_or_default();
        let seated = runs.by_ref().take(SEATS).map(|run| Adventure::begin(self, &mut positions, RunId { seed, run }));
        let playing = world.spawn_batch(seated).count();
        world.insert_resource(positions);
        world.insert_resource(self.clone());
        world.insert_resource(Queue { seed, waiting: runs, playing, finished: Vec::new() });
        while world.resource::<Queue>().playing > 0 && !stop() {
            schedule.run(world);
        }
        world.resource::<Queue>().playing == 0
    }

    fn count(&self, table: &Table, tally: &mut Tally) {
        for fate in &table.world.resource::<Queue>().finished {
            let of_skill = tally.by_skill.entry(self.route.heroes[fate.hero].0.sheet.skill).or_default();
            of_skill.1 += 1;
            tally.runs += 1;
            tally.rounds.add(fate.rounds);
            if let Next::Survived { stamina, luck } = fate.end {
                of_skill.0 += 1;
                tally.wins += 1;
                tally.stamina_left.add(stamina);
                tally.luck_left.add(luck);
            }
        }
    }
}

impl batch::Observed for Expedition {
    fn observe(&self, table: &Table, first: u32, observed: &mut [Observation]) {
        for fate in &table.world.resource::<Queue>().finished {
            let (outcome, stamina, luck) =
                if let Next::Survived { stamina, luck } = fate.end { (0, stamina, luck) } else { (1, 0, 0) };
            observed[(fate.run - first) as usize] =
                Observation::new(outcome, [fate.rounds, stamina, luck].map(|figure| figure as i32));
        }
    }
}
