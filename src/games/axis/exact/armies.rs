//! Numbers every army that one side can be reduced to, and caches each army's volleys and casualties.

use std::{num::NonZeroU32, ops::Range};

use bevy::utils::HashMap;
use enum_map::EnumMap;

use super::{
    hits::{VolleyCache, VolleyChances},
    spread::{ArmyChances, ArmyId, DeclineStep},
};
use crate::games::axis::{
    force::{Force, Piece, PieceSet},
    rules::{Army, Escorts, FiringStage, Wave},
    units::{Side, Unit},
    volley::{DicePool, HitKind, Hits},
};

/// The memory charged for each army, including its list entries and the maps' spare capacity.
const BYTES_PER_ARMY: usize = 500;
/// The memory charged for each cached result in [`ArmyEntry::after_limited_hits`].
const BYTES_PER_CASUALTY: usize = 48;
/// The budget steps charged for each mix of air and submarine hits.
const STEPS_PER_LIMITED_HITS: usize = 40;
/// The budget steps charged for each count of free hits.
const STEPS_PER_FREE_HITS: usize = 2;

/// Everything that a volley depends on, other than the army that fires it and the army that it is fired at.
#[derive(Clone, Copy)]
pub struct VolleyContext {
    pub stage: FiringStage,
    pub escorts: Escorts,
    pub has_bombardment: bool,
}

/// The place of an army's [`DeclineStep`]s in [`ArmyTable::declines`].
type Decline = Range<usize>;

#[derive(Default)]
struct ArmyEntry {
    army: Army,
    kinds: PieceSet,
    decline: Decline,
    /// How many hits of each kind this army takes before its order of loss comes to a piece that they cannot destroy.
    /// Up to that many do just what free hits do.
    screen: Hits,
    /// The most air hits and submarine hits that this army can score.
    most_limited_hits: Hits,
    /// The decline of what a number of air hits (outer index) and submarine hits (inner index) leave of this army. It
    /// is empty until it is computed.
    after_limited_hits: Vec<Vec<Decline>>,
    /// This army's volley in each case that [`ArmyTable::shots`] tells apart, by its place from 1 in
    /// [`ArmyTable::volleys`].
    shots: [Option<NonZeroU32>; 24],
}

pub struct ArmyTable<'a> {
    wave: &'a Wave,
    side: Side,
    known: Vec<ArmyEntry>,
    ids: HashMap<Army, ArmyId>,
    declines: Vec<DeclineStep>,
    volleys: Vec<VolleyChances>,
    volley_cache: VolleyCache,
    /// Army ids, grouped by [`strength`]. Any change to an army moves it to a lower group.
    pub by_strength: Vec<Vec<ArmyId>>,
    casualties_cached: usize,
}

impl<'a> ArmyTable<'a> {
    pub fn new(wave: &'a Wave, side: Side) -> Self {
        let (known, ids, declines, volleys, volley_cache, by_strength) = Default::default();
        Self { wave, side, known, ids, declines, volleys, volley_cache, by_strength, casualties_cached: 0 }
    }

    pub fn into_ids(self) -> HashMap<Army, ArmyId> {
        self.ids
    }

    pub fn count(&self) -> usize {
        self.known.len()
    }

    pub fn bytes(&self) -> usize {
        BYTES_PER_ARMY * self.known.len()
            + BYTES_PER_CASUALTY * self.casualties_cached
            + size_of::<DeclineStep>() * self.declines.capacity()
            + size_of::<VolleyChances>() * self.volleys.capacity()
            + self.volley_cache.bytes
    }

    pub fn army(&self, id: ArmyId) -> Army {
        self.known[id].army
    }

    pub fn kinds(&self, id: ArmyId) -> PieceSet {
        self.known[id].kinds
    }

    /// The id of `army`. A new army is added with all the armies that successive free hits reduce it to.
    pub fn id_of(&mut self, mut army: Army) -> ArmyId {
        let first = self.known.len();
        let joins = loop {
            if let Some(&id) = self.ids.get(&army) {
                break id;
            }
            self.add(army);
            self.wave.take(self.side, &mut army, Hits::from_fn(|kind| (kind == HitKind::Other).into()));
        };
        if first == self.known.len() {
            return joins;
        }
        self.link(first..self.known.len(), joins);
        first
    }

    fn add(&mut self, army: Army) {
        let (id, force) = (self.known.len(), &army.fighting);
        self.ids.insert(army, id);
        grown_to(&mut self.by_strength, strength(force)).push(id);
        let most_limited_hits =
            limited_hits(force.count(PieceSet::PLANES), force.count(self.wave.tables[self.side].submarines()));
        let screen = limited_hits(u16::MAX, u16::MAX);
        self.known.push(ArmyEntry { army, kinds: force.kinds(), screen, most_limited_hits, ..ArmyEntry::default() });
    }

    /// Fills in the decline and the screen of the `new` armies. One more hit makes each into the next, and the last
    /// into `joins`, which is that army itself if it has nothing to lose.
    fn link(&mut self, new: Range<ArmyId>, joins: ArmyId) {
        let start = self.declines.len();
        // A run stops short of the last army of a decline, which takes its hits differently.
        let end = |id| if id < joins { joins } else { new.end };
        self.declines.extend(new.clone().map(|id| DeclineStep::new(id, end(id))));
        self.declines.extend_from_within(self.known[joins].decline.clone());
        let (mut next, table) = (joins, &self.wave.tables[self.side]);
        for id in new.clone().rev() {
            let (lost, later) = (self.army(id).fighting - self.army(next).fighting, self.known[next].screen);
            let known = &mut self.known[id];
            known.screen =
                later.map(|kind, hits| if lost.count(kind.misses(table)) > 0 { 0 } else { hits.saturating_add(1) });
            known.decline = start + id - new.start..self.declines.len();
            next = id;
        }
    }

    /// The hits that army `id` scores against army `target` of the `enemy`.
    #[inline]
    pub fn shots(&mut self, id: ArmyId, context: VolleyContext, enemy: &Self, target: ArmyId) -> &VolleyChances {
        let (known, screen) = (&self.known[id], enemy.known[target].screen);
        let is_limited = EnumMap::from_fn(|kind| known.most_limited_hits[kind] > screen[kind]);
        // Three stages (first strike, fire, and fire with bombardment) and three flags make 24 cases.
        let stage = context.stage as usize + usize::from(context.has_bombardment);
        let flags = [context.escorts[enemy.side], is_limited[HitKind::Air], is_limited[HitKind::Submarine]];
        let case = flags.into_iter().fold(stage, |case, flag| 2 * case + usize::from(flag));
        let place = known.shots[case].map_or_else(|| self.add_volley(id, context, is_limited, case), NonZeroU32::get);
        &self.volleys[place as usize - 1]
    }

    #[cold]
    fn add_volley(
        &mut self,
        id: ArmyId,
        context: VolleyContext,
        is_limited: EnumMap<HitKind, bool>,
        case: usize,
    ) -> u32 {
        let (wave, known) = (self.wave, &mut self.known[id]);
        let volley = wave.volley(self.side, &known.army.fighting, context.stage, context.escorts);
        let bombards = context.has_bombardment && self.side == Side::Attacker;
        let bombardment = if bombards { wave.bombardment } else { DicePool::default() };
        self.volleys.push(self.volley_cache.chances(volley, bombardment, is_limited, wave.is_low_luck));
        known.shots[case] = NonZeroU32::new(self.volleys.len() as u32);
        self.volleys.len() as u32
    }

    /// Fills `spread` with the armies that `shots` may reduce army `id` to, and may leave out those less likely than
    /// `floor`. Returns the budget steps taken.
    #[inline]
    pub fn apply_volley(&mut self, id: ArmyId, shots: &VolleyChances, floor: f64, spread: &mut ArmyChances) -> usize {
        spread.clear();
        let Some([air, submarine]) = &shots.limited else {
            let decline = &self.declines[self.known[id].decline.clone()];
            return STEPS_PER_FREE_HITS * spread.add_hits(decline, &shots.free, 1.0, floor);
        };
        let mut steps = 0;
        for air_hits in air.likely(1.0, floor) {
            let air_chance = air.exactly(air_hits);
            for submarine_hits in submarine.likely(air_chance, floor) {
                let decline = self.after(id, air_hits, submarine_hits);
                let chance = air_chance * submarine.exactly(submarine_hits);
                let counts = spread.add_hits(&self.declines[decline], &shots.free, chance, floor);
                steps += STEPS_PER_LIMITED_HITS + STEPS_PER_FREE_HITS * counts;
            }
        }
        steps
    }

    /// The decline of what army `id` becomes after so many air hits and submarine hits.
    #[inline]
    fn after(&mut self, id: ArmyId, air: usize, submarine: usize) -> Decline {
        match self.known[id].after_limited_hits.get(air).and_then(|row| row.get(submarine)) {
            Some(decline) if !decline.is_empty() => decline.clone(),
            _ => self.add_casualties(id, air, submarine),
        }
    }

    #[cold]
    fn add_casualties(&mut self, id: ArmyId, air: usize, submarine: usize) -> Decline {
        let mut army = self.army(id);
        self.wave.take(self.side, &mut army, limited_hits(air as u16, submarine as u16));
        let after = self.id_of(army);
        let decline = self.known[after].decline.clone();
        *grown_to(grown_to(&mut self.known[id].after_limited_hits, air), submarine) = decline.clone();
        self.casualties_cached += 1;
        decline
    }
}

fn limited_hits(air: u16, submarine: u16) -> Hits {
    enum_map::enum_map! { HitKind::Air => air, HitKind::Submarine => submarine, HitKind::Other => 0 }
}

/// A measure that falls with every hit, retreat and submersion, which gives the order to visit armies in.
fn strength(force: &Force) -> usize {
    let undamaged = [Unit::Carrier, Unit::Battleship, Unit::NewShip1, Unit::NewShip2].map(Piece::plain);
    force.size() as usize + undamaged.into_iter().map(|ship| usize::from(force[ship])).sum::<usize>()
}

fn grown_to<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    list.resize_with(list.len().max(index + 1), T::default);
    &mut list[index]
}
