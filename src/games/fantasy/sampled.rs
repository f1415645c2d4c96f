//! Fights with real dice. An adventure is an entity and one system plays its rounds, so a world plays many at once;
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
/// How many rounds each plays at a go. Most duels are over in that, and a long one can be stopped after it.
const ROUNDS_AT_A_GO: u32 = 50;
const TRIAL_RUNS: u32 = 100;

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
        schedule.add_systems((forget_positions, play_rounds).chain());
        Self { world: World::new(), schedule }
    }
}

fn forget_positions(expedition: Res<Expedition>, mut positions: ResMut<Positions>, mut all: Query<&mut Adventure>) {
    if positions.is_full() {
        let old = std::mem::take(&mut *positions);
        for mut adventure in &mut all {
            adventure.at = positions.id_of(&expedition, *old.place(adventure.at));
        }
    }
}

/// An entity whose adventure ends begins the next run that is waiting, which is cheaper than spawning another.
fn play_rounds(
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
        match &mut journal {
            Some(journal) => adventure.play(expedition, positions, |positions, at, roll| {
                journal.write(expedition, positions.place(at), roll)
            }),
            None => adventure.play(expedition, positions, |_, _, _| {}),
        }
        let end = positions.place(adventure.at);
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
    fn play(
        &mut self,
        expedition: &Expedition,
        positions: &mut Positions,
        mut watch: impl FnMut(&Positions, PositionId, Roll),
    ) {
        let (mut at, mut rounds, mut dice) = (self.at, self.rounds, self.dice.clone());
        'go: while !positions.get(at).is_over {
            // With the edge held still, the processor can roll the next dice before it knows where the last ones led.
            let edge = positions.get(at).edge;
            while let Some(position) = Some(positions.get(at)).filter(|position| position.edge == edge) {
                if position.is_between_rounds && (position.is_over || rounds == self.rounds + ROUNDS_AT_A_GO) {
                    break 'go;
                }
                rounds += u32::from(position.is_between_rounds);
                let (mut thrown, mut clash) = (None, Clash::Lost);
                if let Some(edge) = edge {
                    let faces @ [a, b, c, d] = dice.roll();
                    (thrown, clash) = (Some(faces), Clash::between(edge + i32::from(a + b), i32::from(c + d)));
                }
                let luck_dice = position.tests[clash as usize].then(|| dice.roll());
                let luck = luck_dice.map_or(Luck::Untested, |[a, b]| Luck::of((a + b).into(), position.luck));
                watch(positions, at, Roll { round: rounds, dice: thrown, clash, luck_dice, luck });
                at = positions.after(expedition, at, clash, luck);
            }
        }
        (self.at, self.rounds, self.dice) = (at, rounds, dice);
    }
}

/// What the dice said in one [`Exchange`].
struct Roll {
    round: u32,
    dice: Option<[u8; 4]>,
    clash: Clash,
    luck_dice: Option<[u8; 2]>,
    luck: Luck,
}

impl Journal {
    fn write(&mut self, Expedition { route, .. }: &Expedition, at: &Place, roll: Roll) {
        let (&Place { hero, fight, next: Next::Goes(before) }, Roll { round, dice, clash, luck_dice, luck }) =
            (at, roll)
        else {
            return;
        };
        let after = route.fights[fight].exchange(&route.heroes[hero].0, &before, clash, luck);
        self.hero = hero;
        self.exchanges.push(Exchange { fight, round, before, dice, clash, luck_dice, luck, after });
    }
}

impl Expedition {
    /// The mean exchanges in a few trial runs, which stop once they have had `most`. `None` if one alone has more.
    pub fn usual_length(&self, most: u32) -> Option<u32> {
        let (mut positions, mut runs, mut total) = (Positions::default(), 0, 0);
        while runs < TRIAL_RUNS && total < most {
            runs += 1;
            let (mut adventure, before) = (Adventure::begin(self, &mut positions, RunId { seed: 0, run: runs }), total);
            while !positions.get(adventure.at).is_over {
                adventure.play(self, &mut positions, |_, _, _| total += 1);
                if total - before > most {
                    return None;
                }
            }
        }
        Some(total / runs)
    }

    /// Run `id` of the batch, exchange by exchange. A freak fight of more than `most_rounds` is cut short.
    pub fn journal(&self, id: RunId, most_rounds: u32) -> Journal {
        let mut table = Table::default();
        table.world.init_resource::<Journal>();
        let rounds = Cell::new(0);
        self.fight(&mut table, id.seed, id.run..=id.run, &|| {
            rounds.replace(rounds.get() + ROUNDS_AT_A_GO) >= most_rounds
        });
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
        let is_ours = |last: &Self| Arc::ptr_eq(&last.route, &self.route) && last.strategy == self.strategy;
        let known = world.remove_resource::<Positions>().filter(|_| world.get_resource().is_some_and(is_ours));
        let mut positions = known.unwrap_or_default();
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
    const TABLES_WORTH_KEEPING: usize = 8;

    fn observe(&self, table: &Table, first: u32, observed: &mut [Observation]) {
        for fate in &table.world.resource::<Queue>().finished {
            let (outcome, stamina, luck) =
                if let Next::Survived { stamina, luck } = fate.end { (0, stamina, luck) } else { (1, 0, 0) };
            observed[(fate.run - first) as usize] =
                Observation::new(outcome, [fate.rounds, stamina, luck].map(|figure| figure as i32));
        }
    }
}
