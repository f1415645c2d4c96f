//! Numbers every army that one side can be reduced to, and caches what hits leave of each.

use std::{
    hash::BuildHasher,
    ops::{Index, Range},
};

use bevy::utils::{FixedState, HashMap, hashbrown::HashTable};
use enum_map::{Enum, EnumMap};

use super::{
    casualties::{Casualties, KnownCounts, Series, limited_hits},
    families::Families,
    hit_table::HitTable,
    spread::{ArmyId, ArmyList, Decline, DeclineStep},
};
use crate::games::axis::{
    force::PieceSet,
    rules::{Army, Escorts, FiringStage, Wave},
    units::Side,
    volley::{HitKind, Hits},
};

/// The memory charged for each army, including its list entries and the maps' spare capacity.
const BYTES_PER_ARMY: usize = 600;
/// The memory charged for each cached result in an army's [`Casualties`].
const BYTES_PER_CASUALTY: usize = 24;

/// What an army consists of, as far as that decides which kinds of hit can harm it.
#[derive(Clone, Copy, Default, Enum)]
pub enum Exposure {
    #[default]
    ToAll,
    OnlyPlanes,
    OnlySubmarines,
    Gone,
}

/// What the solver needs to know of an army.
#[derive(Default)]
pub struct ArmyEntry {
    pub kinds: PieceSet,
    pub is_escorted: bool,
    /// Whether it has a first strike at an enemy that is not escorted.
    pub may_strike: bool,
    pub exposure: Exposure,
    pub decline: Decline,
    /// The first army that was added to this one's family.
    pub eldest: ArmyId,
    /// How many hits of each kind this army takes before its order of loss comes to a piece that they cannot destroy.
    /// Up to that many do just what free hits do.
    pub screen: Hits,
    /// The most air hits and submarine hits that this army can score.
    pub most_limited_hits: Hits,
    pub casualties: Casualties,
    /// What one hit of each kind leaves of this army, once it has been needed.
    after_one: EnumMap<HitKind, Option<u32>>,
}

pub struct ArmyTable<'a> {
    wave: &'a Wave,
    pub side: Side,
    /// The armies themselves, by id. They are large and seldom read, so neither `known` nor `ids` has a copy.
    pub list: Vec<Army>,
    known: Vec<ArmyEntry>,
    ids: HashTable<ArmyId>,
    /// The steps of every army's decline.
    pub steps: Vec<DeclineStep>,
    pub families: Families,
    casualties_cached: usize,
}

impl<'a> ArmyTable<'a> {
    pub fn new(wave: &'a Wave, side: Side) -> Self {
        let room = usual_count(wave, side);
        let (list, known, ids) = (Vec::with_capacity(room), Vec::with_capacity(room), HashTable::with_capacity(room));
        let (steps, families) = Default::default();
        Self { wave, side, list, known, ids, steps, families, casualties_cached: 0 }
    }

    pub fn into_ids(self) -> HashMap<Army, ArmyId> {
        self.list.into_iter().zip(0..).collect()
    }

    pub fn bytes(&self) -> usize {
        BYTES_PER_ARMY * self.known.len()
            + BYTES_PER_CASUALTY * self.casualties_cached
            + size_of::<DeclineStep>() * self.steps.capacity()
    }

    /// The id of `army`. A new army is added with all the armies that successive free hits reduce it to.
    pub fn id_of(&mut self, mut army: Army) -> ArmyId {
        let first = self.known.len();
        let joins = loop {
            let hash = FixedState.hash_one(army);
            if let Some(&id) = self.ids.find(hash, |&id| self.list[id] == army) {
                break id;
            }
            self.ids.insert_unique(hash, self.list.len(), |&id| FixedState.hash_one(self.list[id]));
            self.add(army);
            self.wave.take(self.side, &mut army, one(HitKind::Other));
        };
        if first == self.known.len() {
            return joins;
        }
        self.link(first..self.known.len(), joins);
        first
    }

    fn add(&mut self, army: Army) {
        let (force, kinds, table) = (&army.fighting, army.fighting.kinds(), &self.wave.tables[self.side]);
        let is_immune = [HitKind::Submarine, HitKind::Air].map(|kind| kinds.without(kind.misses(table)).is_empty());
        let exposure = match is_immune {
            [false, false] => Exposure::ToAll,
            [true, false] => Exposure::OnlyPlanes,
            [false, true] => Exposure::OnlySubmarines,
            [true, true] => Exposure::Gone,
        };
        let is_escorted = kinds.has(self.wave.escorting(self.side));
        let scoring = self.wave.scoring(is_escorted);
        self.known.push(ArmyEntry {
            kinds,
            is_escorted,
            may_strike: kinds.has(self.wave.rolling(self.side, FiringStage::FirstStrike, Escorts::default())),
            exposure,
            eldest: self.families.add(self.known.len(), force, table.submarines()),
            screen: limited_hits(u16::MAX, u16::MAX),
            most_limited_hits: limited_hits(
                force.count(scoring[HitKind::Air]),
                force.count(scoring[HitKind::Submarine]),
            ),
            ..ArmyEntry::default()
        });
        self.list.push(army);
    }

    /// Fills in the decline and the screen of the `new` armies. One more hit makes each into the next, and the last
    /// into `joins`, which is that army itself if it has nothing to lose.
    fn link(&mut self, new: Range<ArmyId>, joins: ArmyId) {
        let start = self.steps.len();
        // A run stops short of the last army of a decline, which takes its hits differently.
        let end = |id| if id < joins { joins } else { new.end };
        self.steps.extend(new.clone().map(|id| DeclineStep::new(id, end(id))));
        if joins < new.start {
            self.steps.extend_from_within(self.known[joins].decline.steps());
        }
        let (mut next, table) = (joins, &self.wave.tables[self.side]);
        for id in new.clone().rev() {
            let (lost, later) = ((self.list[id].fighting - self.list[next].fighting).kinds(), self[next].screen);
            let known = &mut self.known[id];
            known.screen =
                later.map(|kind, hits| if lost.has(kind.misses(table)) { 0 } else { hits.saturating_add(1) });
            known.decline = Decline::new(id, start + id - new.start..self.steps.len());
            next = id;
        }
    }

    /// What the likely counts of a series of `hits` leave of army `id`. The table is returned too, so that it can be
    /// read while the list borrows it.
    #[inline(always)]
    pub fn after_hits<'s>(
        &'s mut self,
        id: ArmyId,
        series: Series,
        hits: &'s HitTable,
        reached: f64,
        floor: f64,
    ) -> (&'s Self, ArmyList<'s>) {
        let (counts, chances) = hits.likely_chances(reached, floor);
        if self[id].casualties.get(series, counts.clone()).is_none() && !counts.is_empty() {
            self.add_casualties(id, series, counts.clone());
        }
        (self, ArmyList { declines: self[id].casualties.get(series, counts).unwrap_or_default(), chances })
    }

    pub fn unharmed(&self, id: ArmyId) -> ArmyList<'_> {
        ArmyList { declines: std::slice::from_ref(&self[id].decline), chances: &[1.0] }
    }

    /// Widens the known counts of a series to take in `counts`.
    #[cold]
    fn add_casualties(&mut self, id: ArmyId, series: Series, counts: Range<usize>) {
        let KnownCounts { mut least, mut declines } = std::mem::take(self.known[id].casualties.of(series));
        if declines.is_empty() {
            least = counts.start;
        } else if counts.start < least {
            let later = std::mem::take(&mut declines);
            self.list_casualties(id, series, counts.start..least, &mut declines);
            declines.extend_from_slice(&later);
            least = counts.start;
        }
        self.list_casualties(id, series, least + declines.len()..counts.end, &mut declines);
        *self.known[id].casualties.of(series) = KnownCounts { least, declines };
    }

    /// Appends to `declines`, which is empty or ends with the count before `counts`.
    fn list_casualties(&mut self, id: ArmyId, series: Series, counts: Range<usize>, declines: &mut Vec<Decline>) {
        self.casualties_cached += counts.len();
        // Some spare room, as the counts that are needed usually grow by one or two at a time.
        declines.reserve(counts.len().max(8_usize.saturating_sub(declines.len())));
        for count in counts {
            let after = match (declines.last(), series.only_kind()) {
                (Some(before), Some(kind)) => self.after_one(before.army(), kind),
                (None, Some(_)) if count == 0 => id,
                _ => self.after(id, series.hits(count)),
            };
            declines.push(self[after].decline);
        }
    }

    /// Hits that are all of one kind can be taken one at a time, and many series pass through the same armies.
    fn after_one(&mut self, id: ArmyId, kind: HitKind) -> ArmyId {
        let after = self[id].after_one[kind].unwrap_or_else(|| self.after(id, one(kind)) as u32);
        *self.known[id].after_one[kind].insert(after) as ArmyId
    }

    fn after(&mut self, id: ArmyId, hits: Hits) -> ArmyId {
        let mut army = self.list[id];
        self.wave.take(self.side, &mut army, hits);
        self.id_of(army)
    }
}

impl Index<ArmyId> for ArmyTable<'_> {
    type Output = ArmyEntry;

    #[inline(always)]
    fn index(&self, id: ArmyId) -> &ArmyEntry {
        &self.known[id]
    }
}

/// Roughly how many armies a side comes to have, unless they are very many. Lists that start this long are seldom
/// moved, which matters in a battle that takes a millisecond.
pub fn usual_count(wave: &Wave, side: Side) -> usize {
    let force = wave.board(wave.defenders)[side].fighting;
    ((force.size() as usize + 4) * (usize::from(force.count(wave.tables[side].submarines())) + 1)).min(512)
}

fn one(kind: HitKind) -> Hits {
    Hits::from_fn(|each| (each == kind).into())
}
