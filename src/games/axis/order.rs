//! Which pieces the hits take.

use super::*;
use crate::text::{Vocabulary, vocabulary};

vocabulary! {
    #[derive(Default)]
    pub enum ReadyOrder: "a ready-made order" {
        #[default]
        Cheapest = "cheapest first" | "cheapest",
        Dearest = "dearest first" | "dearest" | "most expensive first",
        Weakest = "weakest first" | "weakest",
    }
}

/// An order of loss as a player gives it.
#[derive(Debug, Clone, PartialEq)]
pub enum Preference {
    Ready(ReadyOrder),
    /// These first, and the rest cheapest first.
    Named(Vec<Unit>),
}

impl Default for Preference {
    fn default() -> Self {
        Self::Ready(ReadyOrder::default())
    }
}

impl Preference {
    /// Every unit, the first to be lost first.
    pub fn ranking(&self, side: Side, table: &RuleTable) -> Vec<Unit> {
        let mut units = Unit::ALL.to_vec();
        units.sort_by_key(|&unit| {
            let (cost, value) = (table.stats(unit).cost as i32, table.stats(unit).value(side));
            let rank = match self {
                Self::Ready(ReadyOrder::Cheapest) => cost,
                Self::Ready(ReadyOrder::Dearest) => -cost,
                Self::Ready(ReadyOrder::Weakest) => value.into(),
                Self::Named(named) => named.iter().position(|&of| of == unit).map_or(cost, |place| place as i32 - 100),
            };
            (unit == Unit::Transport, rank, value, cost)
        });
        units
    }
}

/// One place in an order of loss.
#[derive(Debug, Clone, Copy)]
struct Loss {
    piece: Piece,
    /// So many are spared until a later step.
    spared: u16,
    /// What a two-hit ship turns into.
    becomes: Option<Piece>,
}

/// A preference, worked out for one force.
#[derive(Debug, Clone)]
pub struct OrderOfLoss(Vec<Loss>);

impl OrderOfLoss {
    pub fn new(preference: &Preference, side: Side, table: &RuleTable, force: &Force, mut keeps_land: u16) -> Self {
        let lost = |piece| Loss { piece, spared: 0, becomes: None };
        let first_hits = [Unit::Battleship, Unit::Carrier]
            .into_iter()
            .filter(|&unit| table.stats(unit).takes_two_hits && force[Piece::plain(unit)] > 0)
            .map(|unit| Loss { becomes: Piece::marked(unit, Mark::Damaged), ..lost(Piece::plain(unit)) });
        // Of one unit, the plain piece comes before the landed one.
        let kinds = preference.ranking(side, table).into_iter().map(Pieces::of).filter(|&of| force.kinds().has(of));
        let mut losses: Vec<_> = kinds.flat_map(Pieces::iter).map(lost).collect();
        for step in losses.iter_mut().rev().filter(|step| step.piece.unit().branch() == Branch::Land) {
            step.spared = keeps_land.min(force[step.piece]);
            keeps_land -= step.spared;
        }
        let kept = losses.iter().filter(|step| step.spared > 0).map(|step| lost(step.piece));
        Self(first_hits.chain(losses.iter().copied()).chain(kept).collect())
    }

    /// As many hits as possible count, and within that the order holds.
    ///
    /// The sets of casualties that some sharing-out of the hits could cause form a matroid, so it is enough to go
    /// down the order and take whatever still fits under three limits.
    pub fn take(&self, force: &mut Force, hits: Hits) {
        let (submarine, air, other) = (hits[HitKind::Submarine], hits[HitKind::Air], hits[HitKind::Other]);
        let (mut on_submarines, mut on_planes) = (submarine + other, air + other);
        self.take_while(force, submarine + air + other, |unit, wanted| {
            let limit = match unit.branch() {
                Branch::Air => &mut on_planes,
                _ if unit == Unit::Submarine => &mut on_submarines,
                _ => return wanted,
            };
            let taken = wanted.min(*limit);
            *limit -= taken;
            taken
        });
    }

    pub fn shoot_down(&self, force: &mut Force, planes: u16) {
        self.take_while(force, planes, |unit, wanted| if unit.branch() == Branch::Air { wanted } else { 0 });
    }

    /// `allow` says how many of the wanted casualties of a unit there may be.
    fn take_while(&self, force: &mut Force, mut hits: u16, mut allow: impl FnMut(Unit, u16) -> u16) {
        for step in &self.0 {
            if hits == 0 {
                return;
            }
            let taken = allow(step.piece.unit(), hits.min(force[step.piece].saturating_sub(step.spared)));
            force[step.piece] -= taken;
            hits -= taken;
            if let Some(damaged) = step.becomes {
                force[damaged] += taken;
            }
        }
    }
}
