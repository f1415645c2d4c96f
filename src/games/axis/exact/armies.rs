//! Numbers every army that one side can be reduced to, and caches each army's volleys and casualties.

use std::rc::Rc;

use bevy::utils::HashMap;

use super::{
    hits::{HitChanceCache, LikelyHits, VolleyChances},
    spread::{ArmyChances, ArmyId},
};
use crate::games::axis::{
    force::{Force, Piece, PieceSet},
    rules::{Army, Escorts, FiringStage, Wave},
    units::{Side, Unit},
    volley::{DicePool, HitKind, Hits},
};

/// The memory charged for each army, including its list entries and the maps' spare capacity.
const BYTES_PER_ARMY: usize = 400;
/// The memory charged for each cached result in [`ArmyEntry::after_limited_hits`].
const BYTES_PER_CASUALTY: usize = 48;

/// Everything that a volley depends on, other than the army that fires it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VolleyContext {
    pub stage: FiringStage,
    pub escorts: Escorts,
    pub has_bombardment: bool,
}

#[derive(Default)]
struct ArmyEntry {
    army: Army,
    kinds: PieceSet,
    /// The last army of this army's chain (see [`ArmyId`]).
    chain_end: ArmyId,
    /// What one more hit makes of `chain_end`: `chain_end` itself if nothing is left to lose.
    next_chain: ArmyId,
    /// The army after a number of air hits (outer index) and submarine hits (inner index), once computed.
    after_limited_hits: Vec<Vec<Option<u32>>>,
    /// This army's volleys, keyed by context and by which of planes and submarines the target has.
    shots: Vec<((VolleyContext, PieceSet), Rc<VolleyChances>)>,
}

pub struct ArmyTable<'a> {
    wave: &'a Wave,
    side: Side,
    known: Vec<ArmyEntry>,
    ids: HashMap<Army, ArmyId>,
    pools: HitChanceCache,
    /// Army ids, grouped by [`strength`]. Any change to an army moves it to a lower group.
    pub by_strength: Vec<Vec<ArmyId>>,
    /// Scratch space, kept to reuse its allocation.
    bases: Vec<(ArmyId, f64)>,
    pub bytes: usize,
}

impl<'a> ArmyTable<'a> {
    pub fn new(wave: &'a Wave, side: Side) -> Self {
        let (known, ids, pools, by_strength, bases) = Default::default();
        Self { wave, side, known, ids, pools, by_strength, bases, bytes: 0 }
    }

    pub fn into_ids(self) -> HashMap<Army, ArmyId> {
        self.ids
    }

    pub fn army(&self, id: ArmyId) -> Army {
        self.known[id].army
    }

    pub fn kinds(&self, id: ArmyId) -> PieceSet {
        self.known[id].kinds
    }

    /// The id of `army`. A new army is added with its chain: the armies that successive unrestricted hits reduce it to.
    pub fn id_of(&mut self, mut army: Army) -> ArmyId {
        let first = self.known.len();
        let next_chain = loop {
            if let Some(&id) = self.ids.get(&army) {
                break id;
            }
            let id = self.known.len();
            self.ids.insert(army, id);
            grown_to(&mut self.by_strength, strength(&army.fighting)).push(id);
            let kinds = army.fighting.kinds();
            self.known.push(ArmyEntry { army, kinds, chain_end: id, next_chain: id, ..ArmyEntry::default() });
            self.bytes += BYTES_PER_ARMY;
            self.wave.take(self.side, &mut army, Hits::from_fn(|kind| (kind == HitKind::Other).into()));
        };
        let chain_end = self.known.len() - 1;
        self.known[first..].iter_mut().for_each(|known| (known.chain_end, known.next_chain) = (chain_end, next_chain));
        if first <= chain_end { first } else { next_chain }
    }

    pub fn shots(&mut self, id: ArmyId, context: VolleyContext, target: PieceSet) -> Rc<VolleyChances> {
        let (wave, known) = (self.wave, &mut self.known[id]);
        let key = (context, target.among(PieceSet::PLANES.with(PieceSet::SUBMARINES)));
        if let Some((_, shots)) = known.shots.iter().find(|(known, _)| *known == key) {
            return shots.clone();
        }
        let volley = wave.volley(self.side, &known.army.fighting, context.stage, context.escorts);
        let bombards = context.has_bombardment && self.side == Side::Attacker;
        let bombardment = if bombards { wave.bombardment } else { DicePool::default() };
        let shots = Rc::new(VolleyChances::new(volley, bombardment, target, wave.is_low_luck, &mut self.pools));
        self.bytes += shots.bytes();
        known.shots.push((key, shots.clone()));
        shots
    }

    /// Fills `spread` with the armies that `shots` may reduce army `id` to, leaving out those less likely than `floor`.
    /// Returns the budget steps taken.
    pub fn apply_volley(&mut self, id: ArmyId, shots: &VolleyChances, floor: f64, spread: &mut ArmyChances) -> usize {
        spread.clear();
        if let [(_, chance)] = shots.limited[..]
            && shots.limited[0].0 == Hits::default()
        {
            return self.spread_down(id, shots.free.likelier_than(floor), chance, spread);
        }
        let mut bases = std::mem::take(&mut self.bases);
        for &(hits, chance) in shots.limited.iter().filter(|&&(_, chance)| chance > floor) {
            let base = self.after(id, hits);
            match bases.iter_mut().rev().find(|(known, _)| *known == base) {
                Some((_, sum)) => *sum += chance,
                None => bases.push((base, chance)),
            }
        }
        let mut steps = shots.limited.len() * (60 + bases.len());
        for (base, chance) in bases.drain(..) {
            steps += self.spread_down(base, shots.free.likelier_than(floor / chance), chance, spread);
        }
        self.bases = bases;
        steps
    }

    /// Adds `chance * shares[i]` to `spread` for what `army` becomes after `hits + i` unrestricted hits. Returns the
    /// budget steps taken.
    fn spread_down(
        &self,
        mut army: ArmyId,
        (mut hits, mut shares): LikelyHits,
        chance: f64,
        spread: &mut ArmyChances,
    ) -> usize {
        let mut steps = 2 * shares.len();
        while !shares.is_empty() {
            let ArmyEntry { chain_end, next_chain, .. } = self.known[army];
            let length = chain_end + 1 - army;
            if hits < length {
                let (here, rest) = shares.split_at(shares.len().min(length - hits));
                spread.add(army + hits, chain_end, chance, here);
                shares = rest;
            }
            if next_chain == chain_end && !shares.is_empty() {
                spread.add(chain_end, chain_end, chance, &[shares.iter().sum()]);
                break;
            }
            (army, hits, steps) = (next_chain, hits.saturating_sub(length), steps + 30 + spread.stretches().len());
        }
        steps
    }

    /// What army `id` becomes after `hits`, which are all air or submarine hits.
    fn after(&mut self, id: ArmyId, hits: Hits) -> ArmyId {
        if hits == Hits::default() {
            return id;
        }
        let (air, submarine) = (usize::from(hits[HitKind::Air]), usize::from(hits[HitKind::Submarine]));
        if let Some(&Some(after)) = self.known[id].after_limited_hits.get(air).and_then(|row| row.get(submarine)) {
            return after as ArmyId;
        }
        let mut army = self.army(id);
        self.wave.take(self.side, &mut army, hits);
        let after = self.id_of(army);
        *grown_to(grown_to(&mut self.known[id].after_limited_hits, air), submarine) = Some(after as u32);
        self.bytes += BYTES_PER_CASUALTY;
        after
    }
}

/// A measure that falls with every hit, retreat and submersion, which gives the order to visit armies in.
fn strength(force: &Force) -> usize {
    force.size() as usize + usize::from(force[Piece::plain(Unit::Carrier)] + force[Piece::plain(Unit::Battleship)])
}

fn grown_to<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    list.resize_with(list.len().max(index + 1), T::default);
    &mut list[index]
}
