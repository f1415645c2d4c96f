//! Opening fire at the attacker, before the first round: AAA and kamikaze.

use super::{
    edition::RuleTable,
    force::{Force, Mark, Piece, PieceSet},
    rules::{Board, Wave},
    scenario::Kamikaze,
    units::{Side, Unit},
    volley::{DicePool, Die},
};

const SHOTS_PER_GUN: u16 = 3;
const KAMIKAZE: Die = Die::at(2);

/// One roll of the defender's opening fire, and its target.
#[derive(Debug, Clone, Copy)]
pub struct Salvo {
    pub pool: DicePool,
    pub aim: SalvoTarget,
}

#[derive(Debug, Clone, Copy)]
pub enum SalvoTarget {
    /// The attacker's order of loss picks the casualties.
    AnyPlane,
    /// One die is rolled at each plane of this kind.
    Planes(Piece),
    Ship(Piece),
}

impl Wave {
    /// The opening fire against `board`. Every target is chosen before any die is rolled.
    pub fn salvos(&self, board: &Board) -> impl Iterator<Item = Salvo> + use<'_> {
        let table = &self.tables[Side::Defender];
        let guns = if self.draws_aaa_fire { board[Side::Defender].alive()[Piece::plain(Unit::Aaa)] } else { 0 };
        let planes = board[Side::Attacker].fighting.only(if guns > 0 { PieceSet::PLANES } else { PieceSet::default() });
        let flak = |aim, shots| Salvo { pool: DicePool::of(Die::at(table.flak()), shots), aim };
        let aaa_fire = match planes.size() as u16 {
            0 => Vec::new(),
            _ if table.guns_stand_aside => {
                planes.iter().map(|(plane, count)| flak(SalvoTarget::Planes(plane), count)).collect()
            }
            count => vec![flak(SalvoTarget::AnyPlane, count.min(SHOTS_PER_GUN * guns))],
        };
        let dives = self
            .kamikaze
            .iter()
            .map(|&(ship, count)| Salvo { pool: DicePool::of(KAMIKAZE, count), aim: SalvoTarget::Ship(ship) });
        aaa_fire.into_iter().chain(dives)
    }

    /// Removes a salvo's casualties. Hits beyond those that sink a ship are wasted.
    pub fn apply_salvo(&self, board: &mut Board, salvo: Salvo, hits: u16) {
        let attackers = &mut board[Side::Attacker].fighting;
        match salvo.aim {
            SalvoTarget::Planes(plane) => attackers[plane] -= hits,
            SalvoTarget::AnyPlane => self.orders[Side::Attacker].shoot_down(attackers, hits),
            SalvoTarget::Ship(ship) if hits > 0 => {
                attackers[ship] -= 1;
                if let Some(damaged) = self.tables[Side::Attacker].damaged(ship).filter(|_| hits == 1) {
                    attackers[damaged] += 1;
                }
            }
            SalvoTarget::Ship(_) => {}
        }
    }
}

impl RuleTable {
    /// The damaged form of `piece` after one hit, or `None` if one hit destroys it.
    pub fn damaged(&self, piece: Piece) -> Option<Piece> {
        let survives = piece.mark() == Mark::None && self.stats(piece.unit()).takes_two_hits;
        Piece::marked(piece.unit(), Mark::Damaged).filter(|_| survives)
    }
}

/// Assigns `strikes` to the ships of `fleet`, and returns each targeted ship with its number of kamikaze. A strike
/// picks the matching ship that has the fewest so far.
pub fn kamikaze_targets(strikes: &[Kamikaze], fleet: &Force, table: &RuleTable) -> Vec<(Piece, u16)> {
    let ships = fleet.only(table.surface_warships());
    let mut targets: Vec<_> = ships.iter().flat_map(|(ship, count)| vec![(ship, 0); count.into()]).collect();
    for strike in strikes {
        let (dives, each) = if strike.is_spread { (strike.count, 1) } else { (1, strike.count) };
        for _ in 0..dives {
            let named = targets.iter_mut().filter(|(ship, _)| strike.targets().contains(*ship));
            if let Some((_, count)) = named.min_by_key(|(_, count)| *count) {
                *count += each;
            }
        }
    }
    targets.retain(|&(_, count)| count > 0);
    targets
}
