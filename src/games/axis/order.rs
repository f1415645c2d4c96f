//! Orders of loss: which pieces a side gives up as casualties, and in what order.

use serde::{Deserialize, Serialize};
use tiny_sort::stable::sort_by_key;

use super::{
    edition::RuleTable,
    force::{Force, Mark, Piece, PieceSet, take_up_to},
    house::HouseRules,
    units::{Branch, Side, Unit},
    volley::{HitKind, Hits, punch},
};
use crate::text::vocabulary;

vocabulary! {
    /// A built-in order of loss. The smartest is found by a search with the exact solver.
    #[derive(Default)]
    pub enum PresetOrder: "a ready-made order" {
        #[default]
        Cheapest = "cheapest first" | "cheapest",
        Dearest = "dearest first" | "dearest" | "most expensive first",
        Weakest = "weakest first" | "weakest",
        Smartest = "smartest first" | "smartest",
    }
}

/// One clause of an order of loss.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct LossClause {
    pub unit: Unit,
    /// `None` means all the remaining units of this type.
    pub count: Option<u16>,
}

impl From<Unit> for LossClause {
    fn from(unit: Unit) -> Self {
        Self { unit, count: None }
    }
}

/// An order of loss as a player gives it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum LossPreference {
    Ready(PresetOrder),
    /// The listed units first, and the rest cheapest first.
    Named(Vec<LossClause>),
}

impl Default for LossPreference {
    fn default() -> Self {
        Self::Ready(PresetOrder::default())
    }
}

/// A number of units of one type that are lost consecutively.
pub type UnitRun = (Unit, u16);

impl LossPreference {
    pub const SMARTEST: Self = Self::Ready(PresetOrder::Smartest);

    /// The clauses that follow `attacker loses` in scenario text.
    pub fn clauses(&self, house: &HouseRules) -> Vec<String> {
        let clause = |&LossClause { unit, count }: &LossClause| {
            count.map_or(house.plural(unit), |count| house.counted(Piece::plain(unit), count))
        };
        match self {
            Self::Ready(ready) => vec![ready.to_string()],
            Self::Named(named) => named.iter().map(clause).collect(),
        }
    }

    /// The shortest preference that gives the order `runs`.
    pub fn of_runs(runs: &[UnitRun]) -> Self {
        let casualty = |(place, &(unit, count)): (usize, &UnitRun)| {
            let has_more = runs[place + 1..].iter().any(|&(later, _)| later == unit);
            LossClause { unit, count: has_more.then_some(count) }
        };
        if runs.is_empty() { Self::default() } else { Self::Named(runs.iter().enumerate().map(casualty).collect()) }
    }

    /// Every unit type, in the order in which the last unit of each is lost.
    pub fn ranking(&self, side: Side, table: &RuleTable) -> Vec<Unit> {
        let mut units = Vec::from_iter(Unit::EVERY.iter().copied().filter(|&unit| !unit.is_new() || table.has(unit)));
        sort_by_key(&mut units, |&unit| {
            let (cost, value) = (table.stats(unit).cost as i32, table.stats(unit).value(side));
            let rank = match self {
                Self::Ready(PresetOrder::Cheapest) => cost,
                Self::Ready(PresetOrder::Dearest) => -cost,
                Self::Ready(PresetOrder::Weakest | PresetOrder::Smartest) => value.into(),
                Self::Named(named) => {
                    named.iter().position(|&clause| clause == unit.into()).map_or(cost, |place| i32::MIN + place as i32)
                }
            };
            (unit == Unit::Transport, rank, value, cost)
        });
        units
    }

    /// The order in which `force` is lost, leaving out transports, which always go last. For the smartest order this is
    /// the heuristic that the search starts from.
    pub fn runs(&self, side: Side, table: &RuleTable, force: &Force) -> Vec<UnitRun> {
        let mut left = force.unmarked().without(PieceSet::TRANSPORTS);
        let named = match self {
            Self::Ready(PresetOrder::Smartest) => return joined(least_useful_first(left, side, table)),
            Self::Ready(_) => &[][..],
            Self::Named(named) => named,
        };
        let casualties = named.iter().copied().chain(self.ranking(side, table).into_iter().map(LossClause::from));
        joined(casualties.map(|clause| {
            (clause.unit, take_up_to(&mut left[Piece::plain(clause.unit)], clause.count.unwrap_or(u16::MAX)))
        }))
    }

    /// This preference with its counts reduced by the units already `lost`.
    pub fn after(&self, lost: Force) -> Self {
        let (Self::Named(named), mut lost) = (self, lost.unmarked()) else { return self.clone() };
        let rest = named.iter().map(|&LossClause { unit, count }| LossClause {
            unit,
            count: count.map(|count| count - take_up_to(&mut lost[Piece::plain(unit)], count)),
        });
        let rest: Vec<_> = rest.filter(|casualty| casualty.count != Some(0)).collect();
        if rest.is_empty() { Self::default() } else { Self::Named(rest) }
    }
}

/// Drops empty runs, and merges adjacent runs of the same unit.
pub fn joined(runs: impl IntoIterator<Item = UnitRun>) -> Vec<UnitRun> {
    let mut joined = Vec::<UnitRun>::new();
    for (unit, count) in runs.into_iter().filter(|&(_, count)| count > 0) {
        match joined.last_mut() {
            Some((last, so_far)) if *last == unit => *so_far += count,
            _ => joined.push((unit, count)),
        }
    }
    joined
}

/// Sets the run at `place` to `count` units. Extra units come from later runs of the same type, and surplus units go to
/// the end.
pub fn recounted(runs: &[UnitRun], place: usize, count: u16) -> Vec<UnitRun> {
    let (mut runs, (unit, had)) = (runs.to_vec(), runs[place]);
    let mut wanting = count.saturating_sub(had);
    for (_, later) in runs[place + 1..].iter_mut().filter(|(other, _)| *other == unit) {
        wanting -= take_up_to(later, wanting);
    }
    runs[place].1 = count - wanting;
    joined(runs.into_iter().chain([(unit, had.saturating_sub(count))]))
}

/// A greedy order: repeatedly loses the unit that costs the side the fewest expected hits, counting the support that it
/// gives. The attacker keeps a land unit to capture with.
fn least_useful_first(mut force: Force, side: Side, table: &RuleTable) -> impl Iterator<Item = UnitRun> {
    std::iter::from_fn(move || {
        let left = |piece| std::cmp::Reverse(punch(&(force - Force::of(piece, 1)), side, table));
        let is_needed =
            |piece| side == Side::Attacker && PieceSet::LAND.contains(piece) && force.count(PieceSet::LAND) == 1;
        let piece = force
            .kinds()
            .iter()
            .min_by_key(|&piece| (is_needed(piece), left(piece), table.stats(piece.unit()).cost))?;
        force[piece] -= 1;
        Some((piece.unit(), 1))
    })
}

/// One step of an [`OrderOfLoss`].
#[derive(Debug, Clone, Copy)]
struct LossStep {
    piece: Piece,
    /// How many of `piece` this step leaves for later steps.
    spared: u16,
    /// The damaged piece that a two-hit ship becomes, if this step damages it.
    becomes: Option<Piece>,
}

/// A [`LossPreference`] resolved into steps for one force.
#[derive(Debug, Clone)]
pub struct OrderOfLoss {
    steps: Vec<LossStep>,
    submarines: PieceSet,
}

impl OrderOfLoss {
    pub fn new(preference: &LossPreference, side: Side, table: &RuleTable, force: &Force, mut keeps_land: u16) -> Self {
        let (mut order, mut left) = (Vec::new(), *force);
        for unit in [Unit::Battleship, Unit::NewShip1, Unit::NewShip2, Unit::Carrier] {
            // A ship that starts damaged needs this step too, as it may be repaired before a later wave.
            let has_some = table.stats(unit).takes_two_hits && force.kinds().has(PieceSet::of(unit));
            if let Some(damaged) = Piece::marked(unit, Mark::Damaged).filter(|_| has_some) {
                order.push(LossStep { piece: Piece::plain(unit), spared: 0, becomes: Some(damaged) });
                left[damaged] += std::mem::take(&mut left[Piece::plain(unit)]);
            }
        }
        let (mut runs, mut kept) = (preference.runs(side, table, force), Vec::new());
        for (unit, count) in runs.iter_mut().rev().filter(|(unit, _)| unit.branch() == Branch::Land) {
            let keeping = take_up_to(&mut keeps_land, *count);
            *count -= keeping;
            kept.push((*unit, keeping));
        }
        for (unit, mut count) in runs.into_iter().chain(kept.into_iter().rev()).chain([(Unit::Transport, u16::MAX)]) {
            // Within a unit type, unmarked pieces are lost before landed ones.
            for piece in PieceSet::of(unit).among(left.kinds()).iter() {
                let taken = take_up_to(&mut left[piece], count);
                count -= taken;
                order.extend((taken > 0).then_some(LossStep { piece, spared: left[piece], becomes: None }));
            }
        }
        Self { steps: order, submarines: table.submarines() }
    }

    /// Removes the casualties of `hits`: as many hits as possible are used, and subject to that the order is followed.
    ///
    /// The feasible sets of casualties form a matroid, so a greedy pass down the order is optimal. It keeps to three
    /// limits: all hits, hits that can take submarines, and hits that can take planes.
    pub fn take(&self, force: &mut Force, hits: Hits) {
        let (submarine, air, other) = (hits[HitKind::Submarine], hits[HitKind::Air], hits[HitKind::Other]);
        let (mut on_submarines, mut on_planes) = (submarine + other, air + other);
        self.take_while(force, submarine + air + other, |piece, wanted| {
            let limit = match piece {
                _ if PieceSet::PLANES.contains(piece) => &mut on_planes,
                _ if self.submarines.contains(piece) => &mut on_submarines,
                _ => return wanted,
            };
            take_up_to(limit, wanted)
        });
    }

    pub fn shoot_down(&self, force: &mut Force, planes: u16) {
        self.take_while(force, planes, |piece, wanted| if PieceSet::PLANES.contains(piece) { wanted } else { 0 });
    }

    /// Applies `hits` down the order. `allow(piece, wanted)` returns how many of the `wanted` casualties may be taken.
    fn take_while(&self, force: &mut Force, mut hits: u16, mut allow: impl FnMut(Piece, u16) -> u16) {
        for step in &self.steps {
            if hits == 0 {
                return;
            }
            let taken = allow(step.piece, hits.min(force[step.piece].saturating_sub(step.spared)));
            force[step.piece] -= taken;
            hits -= taken;
            if let Some(damaged) = step.becomes {
                force[damaged] += taken;
            }
        }
    }
}
