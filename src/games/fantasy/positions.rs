//! A cache of the rules' transitions, for the sampler. A million fights pass through the same few hundred positions, so
//! [`rules`](super::rules) is asked about each once, and after that a roll is a table look-up.

use std::hash::BuildHasher;

use bevy::{
    ecs::system::Resource,
    utils::{FixedState, hashbrown::HashTable},
};

use super::{
    choices::RouteSampler,
    rolls::{Clash, Luck},
    rules::{Pending, RouteState},
    scenario::Move,
};

/// The cache is cleared when it has more positions than this, so that memory stays bounded.
const MAX_CACHED_POSITIONS: usize = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PositionId(u32);

const UNKNOWN: PositionId = PositionId(u32::MAX);

/// Identifies a position: an index into [`Route::heroes`], and that hero's state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PositionKey {
    pub hero: usize,
    /// A state in which dice must be rolled, unless the route is over.
    pub moment: RouteState,
}

/// Everything needed to roll at one position, in a single cache line.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub struct Position {
    pub due: Pending,
    /// Whether the hero tests Luck after each [`Clash`].
    pub tests: [bool; 3],
    pub luck: u8,
    pub starts_a_round: bool,
    /// The next position, by the roll's [`slot`] and then the test of Luck. [`UNKNOWN`] until first needed.
    leads_to: [[PositionId; 3]; 3],
}

#[derive(Resource, Default)]
pub struct PositionCache {
    all: Vec<Position>,
    places: Vec<PositionKey>,
    /// Finds a position by its key. The hash is stored, so that growing the table need not read the keys again.
    ids: HashTable<(u32, PositionId)>,
    /// The starting position of each hero.
    firsts: Vec<PositionId>,
}

impl PositionCache {
    pub fn get(&self, id: PositionId) -> &Position {
        &self.all[id.0 as usize]
    }

    pub fn place(&self, id: PositionId) -> &PositionKey {
        &self.places[id.0 as usize]
    }

    pub fn is_full(&self) -> bool {
        self.all.len() > MAX_CACHED_POSITIONS
    }

    /// Empties the cache and keeps its memory. Every [`PositionId`] becomes invalid.
    pub fn clear(&mut self) {
        self.all.clear();
        self.places.clear();
        self.ids.clear();
        self.firsts.clear();
    }

    /// The starting position of a hero.
    pub fn first(&mut self, expedition: &RouteSampler, hero: usize) -> PositionId {
        for hero in self.firsts.len()..=hero {
            let first = self.settled(expedition, hero, expedition.route.heroes[hero].start);
            self.firsts.push(first);
        }
        self.firsts[hero]
    }

    #[inline(always)]
    pub fn after(&mut self, expedition: &RouteSampler, from: PositionId, made: Move, luck: Luck) -> PositionId {
        let known = if let Some(slot) = slot(made) { self.get(from).leads_to[slot][luck as usize] } else { UNKNOWN };
        if known == UNKNOWN { self.learn(expedition, from, made, luck) } else { known }
    }

    #[cold]
    fn learn(&mut self, expedition: &RouteSampler, from: PositionId, made: Move, luck: Luck) -> PositionId {
        let (route, PositionKey { hero, moment }) = (&expedition.route, self.place(from));
        let id = self.settled(expedition, *hero, route.stages.after(route.heroes[*hero].starting, moment, made, luck));
        if let Some(slot) = slot(made) {
            self.all[from.0 as usize].leads_to[slot][luck as usize] = id;
        }
        id
    }

    /// The position reached from `moment` after every move that needs no dice. The scores and fight state of a dead
    /// hero are cleared, so that deaths share positions.
    fn settled(&mut self, expedition: &RouteSampler, hero: usize, moment: RouteState) -> PositionId {
        let mut moment = expedition.settle(hero, moment, |_| {});
        if moment.hero.is_dead() {
            (moment.scene, moment.hero.scores) = Default::default();
        }
        self.id_of(expedition, PositionKey { hero, moment })
    }

    pub fn id_of(&mut self, expedition: &RouteSampler, place: PositionKey) -> PositionId {
        let (hash, widened) = (FixedState.hash_one(place) as u32, |hash: u32| u64::from(hash) << 32 | u64::from(hash));
        let is_it = |&(own, id): &(u32, PositionId)| own == hash && self.places[id.0 as usize] == place;
        let entry = self.ids.entry(widened(hash), is_it, |&(hash, _)| widened(hash)).or_insert_with(|| {
            self.all.push(Position::at(expedition, place));
            self.places.push(place);
            (hash, PositionId(self.all.len() as u32 - 1))
        });
        entry.get().1
    }
}

/// The index under which a roll's result is cached. `None` for the total of an amount's dice, which has too many
/// values.
#[inline]
fn slot(made: Move) -> Option<usize> {
    match made {
        Move::Clash(clash) | Move::Ally(clash) => Some(clash as usize),
        Move::Struck(either) | Move::Passed(either) => Some(either.into()),
        _ => None,
    }
}

impl Position {
    fn at(expedition: &RouteSampler, PositionKey { hero, moment }: PositionKey) -> Self {
        let due = expedition.route.stages.due(&moment);
        let is_the_heros = matches!(due, Pending::Exchange(_) | Pending::Wound(_));
        Self {
            due,
            tests: [Clash::Won, Clash::Drawn, Clash::Lost]
                .map(|clash| is_the_heros && expedition.tests(hero, &moment, clash)),
            luck: moment.hero.scores.luck as u8,
            starts_a_round: moment.scene.starts_a_round(),
            leads_to: [[UNKNOWN; 3]; 3],
        }
    }
}
