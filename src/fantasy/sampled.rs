//! Fights with real dice. An adventure is an entity and a round is a system, so one world plays thousands at once;
//! the round-by-round view runs the same system on one.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use bevy::ecs::prelude::*;

use super::{
    exact::Policies,
    route::Route,
    rules::{Clash, Luck, Next, State},
    scenario::LuckStrategy,
};
use crate::{
    batch,
    dice::{Dice, RunId},
};

/// A route, and how Luck is used on it.
#[derive(Resource, Clone)]
pub struct Expedition {
    pub route: Arc<Route>,
    pub strategy: LuckStrategy,
    /// The solver's choices, for `optimal`.
    pub policies: Option<Arc<Policies>>,
}

#[derive(Component, Clone)]
struct Adventure {
    dice: Dice,
    hero: usize,
    fight: usize,
    rounds: u32,
    /// `Goes` until the whole route is over.
    next: Next,
}

/// Kept only by an adventure that is being watched.
#[derive(Component, Default, Clone)]
pub struct Journal {
    pub hero: usize,
    pub exchanges: Vec<Exchange>,
}

#[derive(Debug, Clone, Copy)]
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

#[derive(Resource, Default)]
struct Unfinished(usize);

/// A world of adventures.
pub struct Table {
    world: World,
    schedule: Schedule,
    adventures: Vec<Entity>,
    /// How many of them the last call played.
    played: usize,
}

impl Default for Table {
    fn default() -> Self {
        let mut schedule = batch::schedule();
        schedule.add_systems(play_round);
        Self { world: World::new(), schedule, adventures: Vec::new(), played: 0 }
    }
}

impl Table {
    /// Entities are kept from call to call. Those beyond this call's runs have finished, and the system skips them.
    fn set_out(&mut self, expedition: &Expedition, seed: u32, runs: RangeInclusive<u32>) {
        self.played = 0;
        for run in runs {
            let mut dice = Dice::new(RunId { seed, run }, 0);
            let route = &expedition.route;
            let hero = if route.is_rolled() { Route::rolled(dice.roll::<4>().map(|die| die - 1)) } else { 0 };
            let adventurer = &route.heroes[hero].0;
            let next = Next::Goes(route.fights[0].start(adventurer, adventurer.sheet.stamina, adventurer.sheet.luck));
            let adventure = Adventure { dice, hero, fight: 0, rounds: 0, next };
            match self.adventures.get(self.played).and_then(|&entity| self.world.get_mut::<Adventure>(entity)) {
                Some(mut slot) => *slot = adventure,
                None => self.adventures.push(self.world.spawn(adventure).id()),
            }
            self.played += 1;
        }
        self.world.insert_resource(expedition.clone());
        self.world.insert_resource(Unfinished(self.played));
    }

    fn play_out(&mut self, mut stop: impl FnMut() -> bool) -> bool {
        while self.world.resource::<Unfinished>().0 > 0 && !stop() {
            self.schedule.run(&mut self.world);
        }
        self.world.resource::<Unfinished>().0 == 0
    }
}

fn play_round(
    expedition: Res<Expedition>,
    mut unfinished: ResMut<Unfinished>,
    mut adventures: Query<(&mut Adventure, Option<&mut Journal>)>,
) {
    let (expedition, mut finished) = (&*expedition, 0);
    adventures.iter_mut().for_each(|(mut adventure, mut journal)| {
        let Next::Goes(mut state) = adventure.next else { return };
        let adventure = &mut *adventure;
        adventure.rounds += 1;
        adventure.next = loop {
            let exchange = adventure.exchange(state, expedition);
            if let Some(journal) = &mut journal {
                journal.exchanges.push(exchange);
            }
            match exchange.after {
                Next::Goes(next) if next.turn != next.target => state = next,
                Next::Survived { stamina, luck } if adventure.fight + 1 < expedition.route.fights.len() => {
                    adventure.fight += 1;
                    let route = &expedition.route;
                    break Next::Goes(route.fights[adventure.fight].start(
                        &route.heroes[adventure.hero].0,
                        stamina,
                        luck,
                    ));
                }
                after => break after,
            }
        };
        finished += usize::from(!matches!(adventure.next, Next::Goes(_)));
    });
    unfinished.0 -= finished;
}

impl Adventure {
    #[inline]
    fn exchange(&mut self, before: State, expedition: &Expedition) -> Exchange {
        let (fight, hero) = (&expedition.route.fights[self.fight], &expedition.route.heroes[self.hero].0);
        let dice = (!fight.is_escaping(&before)).then(|| self.dice.roll::<4>());
        let clash = dice.map_or(Clash::Lost, |[a, b, c, d]| {
            Clash::between(hero.strength + i32::from(a + b), fight.foe(&before).strength() + i32::from(c + d))
        });
        let tests = match (expedition.strategy, &expedition.policies) {
            (LuckStrategy::Never, _) => false,
            (_, Some(policies)) => policies[self.hero][self.fight].tests(&before, clash),
            (strategy, None) => fight.may_test(&before, clash) && fight.tests(strategy, hero, &before, clash),
        };
        let luck_dice = tests.then(|| self.dice.roll::<2>());
        let luck = luck_dice.map_or(Luck::Untested, |[a, b]| Luck::of((a + b).into(), before.luck));
        let after = fight.exchange(hero, &before, clash, luck);
        Exchange { fight: self.fight, round: self.rounds, before, dice, clash, luck_dice, luck, after }
    }
}

impl Expedition {
    /// Run `id` of the batch, exchange by exchange. A freak fight of more than `most_rounds` is cut short.
    pub fn journal(&self, id: RunId, most_rounds: u32) -> Journal {
        let mut table = Table::default();
        table.set_out(self, id.seed, id.run..=id.run);
        let entity = table.adventures[0];
        let hero = table.world.get::<Adventure>(entity).map_or(0, |adventure| adventure.hero);
        table.world.entity_mut(entity).insert(Journal { hero, exchanges: Vec::new() });
        let mut rounds = 0..most_rounds;
        table.play_out(|| rounds.next().is_none());
        table.world.entity_mut(entity).take().unwrap_or_default()
    }
}

/// Counts of fights.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tally {
    pub runs: u64,
    pub wins: u64,
    pub rounds: Histogram,
    /// Over the fights won.
    pub stamina_left: Histogram,
    pub luck_left: Histogram,
    /// Wins and runs, by the hero's Skill.
    pub by_skill: BTreeMap<u32, (u64, u64)>,
}

/// Counts by value. The rare very high ones share the last place, but count in full towards the total.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Histogram {
    pub counts: Vec<u64>,
    pub total: u64,
}

impl Histogram {
    fn add(&mut self, value: u32) {
        let place = value.min(10_000) as usize;
        if place >= self.counts.len() {
            self.counts.resize(place + 1, 0);
        }
        self.counts[place] += 1;
        self.total += u64::from(value);
    }
}

impl batch::Tally for Tally {
    fn runs(&self) -> u64 {
        self.runs
    }
}

impl batch::Game for Expedition {
    type Table = Table;
    type Tally = Tally;
    const RUNS_AT_ONCE: u32 = 1024;

    fn fight(&self, table: &mut Table, seed: u32, runs: RangeInclusive<u32>, stop: &dyn Fn() -> bool) -> bool {
        table.set_out(self, seed, runs);
        table.play_out(stop)
    }

    fn count(&self, table: &Table, tally: &mut Tally) {
        for adventure in
            table.adventures[..table.played].iter().filter_map(|&entity| table.world.get::<Adventure>(entity))
        {
            let of_skill = tally.by_skill.entry(self.route.heroes[adventure.hero].0.sheet.skill).or_default();
            of_skill.1 += 1;
            tally.runs += 1;
            tally.rounds.add(adventure.rounds);
            if let Next::Survived { stamina, luck } = adventure.next {
                of_skill.0 += 1;
                tally.wins += 1;
                tally.stamina_left.add(stamina);
                tally.luck_left.add(luck);
            }
        }
    }
}
