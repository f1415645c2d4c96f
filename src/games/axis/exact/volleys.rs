//! The hits that each army scores. Many armies roll some of the same dice, so they share the distributions.

use std::{num::NonZeroU32, ops::Index};

use bevy::utils::HashMap;
use enum_map::{EnumMap, enum_map};

use super::{
    armies::{ArmyEntry, ArmyTable, Exposure, usual_count},
    hit_table::HitTable,
    hits::{HitChanceCache, HitChances},
    spread::ArmyId,
};
use crate::games::axis::{
    rules::{Escorts, FiringStage, Wave},
    units::BySide,
    volley::{DicePool, HitKind},
};

/// A distribution's place in [`VolleyTable::tables`].
#[derive(Clone, Copy)]
pub struct HitsId(u32);

/// A volley's place, from 1, in [`VolleyTable::volleys`].
#[derive(Clone, Copy)]
pub struct VolleyId(NonZeroU32);

/// The distribution of a volley's hits against one target.
pub struct VolleyChances {
    /// The air hits, if there are any and the target has a piece in their way that they cannot destroy.
    pub air: Option<HitsId>,
    /// The same for submarine hits.
    pub submarine: Option<HitsId>,
    /// All other hits. Applying them one at a time after the limited hits gives the same casualties.
    pub free: HitsId,
    /// The chance that no hit harms the target.
    pub misses: EnumMap<Exposure, f64>,
}

/// Everything that a volley depends on, other than the army that fires it: [`STRIKE`], or any mix of the other flags.
type Case = usize;
const LIMITED_AIR: Case = 1;
const LIMITED_SUBMARINES: Case = 2;
const AT_AN_ESCORT: Case = 4;
const BOMBARDS: Case = 8;
const STRIKE: Case = 16;

pub struct VolleyTable<'a> {
    wave: &'a Wave,
    /// Each army's volley in each [`Case`], once it has been needed.
    of_armies: BySide<Vec<[Option<VolleyId>; STRIKE + 1]>>,
    volleys: Vec<VolleyChances>,
    tables: Vec<HitTable>,
    /// Keyed by the certain hits of low luck, and the dice.
    ids: HashMap<(u16, DicePool), HitsId>,
    pools: HitChanceCache,
    pub bytes: usize,
}

impl<'a> VolleyTable<'a> {
    pub fn new(wave: &'a Wave) -> Self {
        let of_armies = BySide::from_fn(|side| Vec::with_capacity(usual_count(wave, side)));
        let room = of_armies.values().map(Vec::capacity).sum();
        let (volleys, tables, (ids, pools)) =
            (Vec::with_capacity(room), Vec::with_capacity(room.min(128)), Default::default());
        Self { wave, of_armies, volleys, tables, ids, pools, bytes: 0 }
    }

    /// The first strike of army `id`.
    #[inline]
    pub fn strike(&mut self, armies: &ArmyTable, id: ArmyId, escorts: Escorts) -> VolleyId {
        self.of(armies, id, escorts, STRIKE)
    }

    /// The general fire of army `id` at `target`.
    #[inline]
    pub fn fire(
        &mut self,
        armies: &ArmyTable,
        id: ArmyId,
        target: &ArmyEntry,
        escorts: Escorts,
        bombards: bool,
    ) -> VolleyId {
        let is_limited = |kind| armies[id].most_limited_hits[kind] > target.screen[kind];
        let flag = |is_so: bool, flag: Case| if is_so { flag } else { 0 };
        let case = flag(is_limited(HitKind::Air), LIMITED_AIR)
            | flag(is_limited(HitKind::Submarine), LIMITED_SUBMARINES)
            | flag(escorts[armies.side.enemy()], AT_AN_ESCORT)
            | flag(bombards, BOMBARDS);
        self.of(armies, id, escorts, case)
    }

    #[inline]
    fn of(&mut self, armies: &ArmyTable, id: ArmyId, escorts: Escorts, case: Case) -> VolleyId {
        match self.of_armies[armies.side].get(id).and_then(|known| known[case]) {
            Some(volley) => volley,
            None => self.add(armies, id, escorts, case),
        }
    }

    #[cold]
    fn add(&mut self, armies: &ArmyTable, id: ArmyId, escorts: Escorts, case: Case) -> VolleyId {
        let (wave, mut groups) = (self.wave, EnumMap::<HitKind, (u16, DicePool)>::default());
        let stage = if case == STRIKE { FiringStage::FirstStrike } else { FiringStage::Fire };
        let is_limited = enum_map! {
            HitKind::Air => case & LIMITED_AIR != 0,
            HitKind::Submarine => case & LIMITED_SUBMARINES != 0 || case == STRIKE,
            HitKind::Other => false,
        };
        let bombardment = (case & BOMBARDS != 0).then_some((HitKind::Other, wave.bombardment));
        for (kind, pool) in
            wave.volley(armies.side, &armies.list[id].fighting, stage, escorts).into_iter().chain(bombardment)
        {
            let (certain, pool) = if wave.is_low_luck { pool.low_luck() } else { (0, pool) };
            let group = &mut groups[if is_limited[kind] { kind } else { HitKind::Other }];
            *group = (group.0 + certain, group.1.with(pool));
        }
        let mut limited = |kind| (groups[kind] != Default::default()).then(|| self.table(groups[kind]));
        let (air, submarine, free) =
            (limited(HitKind::Air), limited(HitKind::Submarine), self.table(groups[HitKind::Other]));
        let [no_air, no_submarine, no_free] =
            [air, submarine, Some(free)].map(|hits| hits.map_or(1.0, |hits| self[hits].chance_of_none()));
        let misses = enum_map! {
            Exposure::ToAll => no_free * no_air * no_submarine,
            Exposure::OnlyPlanes => no_free * no_air,
            Exposure::OnlySubmarines => no_free * no_submarine,
            Exposure::Gone => 1.0,
        };
        self.volleys.push(VolleyChances { air, submarine, free, misses });
        self.bytes += 2 * size_of::<VolleyChances>();
        let known = &mut self.of_armies[armies.side];
        known.resize(known.len().max(id + 1), [None; STRIKE + 1]);
        *known[id][case].insert(VolleyId(NonZeroU32::MIN.saturating_add(self.volleys.len() as u32 - 1)))
    }

    fn table(&mut self, (certain, pool): (u16, DicePool)) -> HitsId {
        *self.ids.entry((certain, pool)).or_insert_with(|| {
            let HitChances { least, chances } = self.pools.compute(pool);
            let table = HitTable::new(least + usize::from(certain), chances);
            self.bytes += table.bytes();
            self.tables.push(table);
            HitsId(self.tables.len() as u32 - 1)
        })
    }
}

impl Index<VolleyId> for VolleyTable<'_> {
    type Output = VolleyChances;

    #[inline]
    fn index(&self, volley: VolleyId) -> &VolleyChances {
        &self.volleys[volley.0.get() as usize - 1]
    }
}

impl Index<HitsId> for VolleyTable<'_> {
    type Output = HitTable;

    #[inline]
    fn index(&self, hits: HitsId) -> &HitTable {
        &self.tables[hits.0 as usize]
    }
}
