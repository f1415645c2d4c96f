//! What is rolled at the attacker before the first round: AAA fire, and kamikaze.

use super::*;

const SHOTS_A_GUN: u16 = 3;
const KAMIKAZE: Die = Die::at(2);

/// Dice of the defender's, and what they are aimed at.
#[derive(Debug, Clone, Copy)]
pub struct Salvo {
    pub pool: Pool,
    pub aim: Aim,
}

#[derive(Debug, Clone, Copy)]
pub enum Aim {
    /// The attacker's order of loss picks the casualties.
    AnyPlane,
    /// Each die is for one of these planes.
    Planes(Piece),
    Ship(Piece),
}

impl Wave {
    /// All are aimed before any is rolled.
    pub fn salvos(&self, board: &Board) -> impl Iterator<Item = Salvo> + use<'_> {
        let table = &self.tables[Side::Defender];
        let guns = if self.draws_aaa_fire { board[Side::Defender].alive()[Piece::plain(Unit::Aaa)] } else { 0 };
        let planes = board[Side::Attacker].fighting.only(if guns > 0 { Pieces::PLANES } else { Pieces::default() });
        let flak = |aim, shots| Salvo { pool: Pool::of(Die::at(table.flak()), shots), aim };
        let aaa_fire = match planes.size() as u16 {
            0 => Vec::new(),
            _ if table.guns_stand_aside => {
                planes.iter().map(|(plane, count)| flak(Aim::Planes(plane), count)).collect()
            }
            count => vec![flak(Aim::AnyPlane, count.min(SHOTS_A_GUN * guns))],
        };
        let dives =
            self.kamikaze.iter().map(|&(ship, count)| Salvo { pool: Pool::of(KAMIKAZE, count), aim: Aim::Ship(ship) });
        aaa_fire.into_iter().chain(dives)
    }

    /// Hits that a ship did not need are wasted.
    pub fn suffer(&self, board: &mut Board, salvo: Salvo, hits: u16) {
        let attackers = &mut board[Side::Attacker].fighting;
        match salvo.aim {
            Aim::Planes(plane) => attackers[plane] -= hits,
            Aim::AnyPlane => self.orders[Side::Attacker].shoot_down(attackers, hits),
            Aim::Ship(ship) if hits > 0 => {
                attackers[ship] -= 1;
                if let Some(damaged) = self.tables[Side::Attacker].damaged(ship).filter(|_| hits == 1) {
                    attackers[damaged] += 1;
                }
            }
            Aim::Ship(_) => {}
        }
    }
}

impl RuleTable {
    /// What one hit makes of a piece, if it does not destroy it.
    pub fn damaged(&self, piece: Piece) -> Option<Piece> {
        let survives = piece.mark() == Mark::None && self.stats(piece.unit()).takes_two_hits;
        Piece::marked(piece.unit(), Mark::Damaged).filter(|_| survives)
    }
}

/// Each ship of `fleet` that the strikes name, and how many dive at it. A strike goes for a ship that has none on it
/// yet, while there is one.
pub fn kamikaze_targets(strikes: &[Kamikaze], fleet: &Force) -> Vec<(Piece, u16)> {
    let ships = fleet.only(Pieces::SURFACE_WARSHIPS);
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
