//! Remembers what the rules said. A million fights pass through the same few hundred positions, so each is put
//! to [`rules`](super::rules) once, and after that a roll is a look-up.

use bevy::{ecs::system::Resource, utils::HashMap};

use super::*;

/// Past this many, a huge fight's positions are forgotten and learnt again, so that memory stays bounded.
const MOST_REMEMBERED: usize = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PositionId(u32);

const UNKNOWN: PositionId = PositionId(u32::MAX);

/// Who is where on the route.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub hero: usize,
    pub fight: usize,
    /// `Goes` until the whole route is over.
    pub next: Next,
}

/// All that a roll needs to know of a [`Place`], in one line of the processor's cache.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub struct Position {
    /// The hero's Attack Strength less the enemy's, before the dice. `None` in an escape, where none are rolled.
    pub edge: Option<i32>,
    /// Whether the hero tests Luck after each [`Clash`].
    pub tests: [bool; 3],
    pub luck: u32,
    /// A round has just ended, or the whole route has.
    pub is_between_rounds: bool,
    pub is_over: bool,
    leads_to: [[PositionId; 3]; 3],
}

#[derive(Resource, Default)]
pub struct Positions {
    all: Vec<Position>,
    places: Vec<Place>,
    ids: HashMap<Place, PositionId>,
    /// By hero.
    firsts: Vec<PositionId>,
}

impl Positions {
    pub fn get(&self, id: PositionId) -> &Position {
        &self.all[id.0 as usize]
    }

    pub fn place(&self, id: PositionId) -> &Place {
        &self.places[id.0 as usize]
    }

    pub fn is_full(&self) -> bool {
        self.all.len() > MOST_REMEMBERED
    }

    /// Where a hero sets out from.
    pub fn first(&mut self, expedition: &Expedition, hero: usize) -> PositionId {
        for hero in self.firsts.len()..=hero {
            let start = expedition.route.start(&expedition.route.heroes[hero].0);
            let first = self.id_of(expedition, Place { hero, fight: 0, next: Next::Goes(start) });
            self.firsts.push(first);
        }
        self.firsts[hero]
    }

    #[inline]
    pub fn after(&mut self, expedition: &Expedition, from: PositionId, clash: Clash, luck: Luck) -> PositionId {
        match self.get(from).leads_to[clash as usize][luck as usize] {
            UNKNOWN => self.learn(expedition, from, clash, luck),
            known => known,
        }
    }

    #[cold]
    fn learn(&mut self, expedition: &Expedition, from: PositionId, clash: Clash, luck: Luck) -> PositionId {
        let (route, place) = (&expedition.route, *self.place(from));
        let Next::Goes(state) = place.next else { return from };
        let hero = &route.heroes[place.hero].0;
        let next = route.fights[place.fight].exchange(hero, &state, clash, luck);
        let place = match (next, route.fights.get(place.fight + 1)) {
            (Next::Survived { stamina, luck }, Some(fight)) => {
                Place { fight: place.fight + 1, next: Next::Goes(fight.start(hero, stamina, luck)), ..place }
            }
            _ => Place { next, ..place },
        };
        let id = self.id_of(expedition, place);
        self.all[from.0 as usize].leads_to[clash as usize][luck as usize] = id;
        id
    }

    pub fn id_of(&mut self, expedition: &Expedition, place: Place) -> PositionId {
        *self.ids.entry(place).or_insert_with(|| {
            self.all.push(Position::at(expedition, place));
            self.places.push(place);
            PositionId(self.all.len() as u32 - 1)
        })
    }
}

impl Position {
    fn at(expedition: &Expedition, place: Place) -> Self {
        let over = Self {
            edge: None,
            tests: [false; 3],
            luck: 0,
            is_between_rounds: true,
            is_over: true,
            leads_to: [[UNKNOWN; 3]; 3],
        };
        let Next::Goes(state @ State { turn, target, luck, .. }) = place.next else { return over };
        let (fight, hero) = (&expedition.route.fights[place.fight], &expedition.route.heroes[place.hero].0);
        let tests = |clash| match &expedition.policies {
            Some(policies) => policies[place.hero][place.fight].tests(&state, clash),
            None => fight.may_test(&state, clash) && fight.tests(expedition.strategy, hero, &state, clash),
        };
        let edge = (!fight.is_escaping(&state)).then(|| hero.strength - fight.foe(&state).strength());
        Self { edge, tests: Clash::ALL.map(tests), luck, is_between_rounds: turn == target, is_over: false, ..over }
    }
}
