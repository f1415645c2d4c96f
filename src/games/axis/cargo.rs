//! What transports carry: each has room for one land unit of any kind, and one infantry.

use super::{
    force::{Force, Piece, PieceSet, take_up_to},
    units::Unit,
};

const INFANTRY: Piece = Piece::plain(Unit::Infantry);
/// The land units of which a transport carries only one, most valuable first.
const HEAVY: [Unit; 3] = [Unit::Tank, Unit::Artillery, Unit::Mech];

/// The part of `cargo` that fits on `transports`. The best units sail together, so the poorest loads sink first.
pub fn aboard(cargo: &Force, transports: u16) -> Force {
    let (mut aboard, mut berths) = (Force::default(), transports);
    for piece in HEAVY.map(Piece::plain) {
        aboard[piece] = take_up_to(&mut berths, cargo[piece]);
    }
    aboard[INFANTRY] = cargo[INFANTRY].min(transports + berths);
    aboard
}

/// The fewest transports that can carry `cargo`.
pub fn transports_for(cargo: &Force) -> u16 {
    let all = cargo.count(PieceSet::LAND);
    all.div_ceil(2).max(all - cargo[INFANTRY])
}
