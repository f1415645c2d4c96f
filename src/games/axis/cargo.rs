//! What transports carry: each has room for one land unit of any kind, and one infantry.

use super::{
    edition::RuleTable,
    force::{Force, PieceSet, take_up_to},
    units::Unit,
};

/// The land units of which a transport carries only one, most valuable first.
const HEAVY: [Unit; 3] = [Unit::Tank, Unit::Artillery, Unit::Mech];

/// The part of `cargo` that fits on `transports`. The best units sail together, so the poorest loads sink first.
pub fn aboard(cargo: &Force, transports: u16, table: &RuleTable) -> Force {
    let (mut aboard, mut berths) = (Force::default(), transports);
    for model in HEAVY.into_iter().chain([Unit::Infantry]) {
        berths += if model == Unit::Infantry { transports } else { 0 };
        // A new unit is taken to be better than its model.
        for pieces in [table.like(model).without(PieceSet::of(model)), PieceSet::of(model)] {
            pieces.iter().for_each(|piece| aboard[piece] = take_up_to(&mut berths, cargo[piece]));
        }
    }
    aboard
}

/// The fewest transports that can carry `cargo`.
pub fn transports_for(cargo: &Force, table: &RuleTable) -> u16 {
    let all = cargo.count(PieceSet::LAND);
    all.div_ceil(2).max(all - cargo.count(table.like(Unit::Infantry)))
}
