//! Caches the dice that each force rolls, since a batch of battles passes through the same few dozen forces.

use bevy::ecs::system::Resource;

use super::{
    force::Force,
    rules::{Escorts, FiringStage, Wave, WavePhase},
    units::{BySide, Side},
    volley::{DicePool, Die, HitKind},
};

/// A number of identical dice, or the `certain` hits that low luck gives without a roll.
#[derive(Debug, Clone, Copy)]
pub struct DiceGroup {
    pub kind: HitKind,
    pub certain: u16,
    pub die: Die,
    pub dice: u16,
}

/// Indexed by side, stage and force size. Each slot has the last such force, who had destroyers, and its dice.
type PhaseCache = BySide<[Vec<Option<(Force, Escorts, Vec<DiceGroup>)>>; 2]>;

/// The dice of recently seen forces. Waves of the same phase roll alike, so they share a cache.
#[derive(Resource, Default)]
pub struct DiceCache {
    first: PhaseCache,
    landing: PhaseCache,
    counter: PhaseCache,
}

impl DiceCache {
    /// The dice that `force` rolls at `stage`.
    #[inline]
    pub fn of(&mut self, wave: &Wave, side: Side, force: &Force, stage: FiringStage, escorts: Escorts) -> &[DiceGroup] {
        let cached = match wave.phase {
            WavePhase::Landing => &mut self.landing,
            WavePhase::Counter => &mut self.counter,
            _ => &mut self.first,
        };
        let (by_size, size) = (&mut cached[side][stage as usize], force.size() as usize);
        if size >= by_size.len() {
            by_size.resize(size + 1, None);
        }
        let cached = &mut by_size[size];
        if cached.as_ref().is_none_or(|cached| !(cached.0 == *force && cached.1 == escorts)) {
            let mut groups = cached.take().map(|cached| cached.2).unwrap_or_default();
            groups.clear();
            for (kind, &pool) in wave.volley(side, force, stage, escorts).iter().filter(|(_, pool)| !pool.is_empty()) {
                DiceGroup::split(kind, pool, wave, &mut groups);
            }
            *cached = Some((*force, escorts, groups));
        }
        cached.as_ref().map_or(&[], |cached| &cached.2)
    }
}

impl DiceGroup {
    /// Splits `pool` into groups of identical dice, after applying low luck, and appends them to `into`.
    pub fn split(kind: HitKind, pool: DicePool, wave: &Wave, into: &mut Vec<Self>) {
        let (certain, pool) = if wave.is_low_luck { pool.low_luck() } else { (0, pool) };
        into.extend((certain > 0).then_some(Self { kind, certain, die: Die::at(0), dice: 0 }));
        into.extend(pool.dice().map(|(die, dice)| Self { kind, certain: 0, die, dice }));
    }
}
