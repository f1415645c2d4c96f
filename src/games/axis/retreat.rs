//! Decides when the attacker retreats.

use super::{
    force::PieceSet,
    rules::{Board, FiringStage, Outcome, RetreatPolicy, RoundEnd, Wave, WavePhase, is_contested, outcome, unloading},
    scenario::Retreat,
    units::{BySide, Side},
    volley::HitKind,
};

/// How many rounds ahead the retreat heuristic looks.
const LOOKAHEAD_ROUNDS: usize = 40;

impl RetreatPolicy {
    fn has(&self, board: &Board) -> bool {
        let [attacker, defender] = Side::BOTH.map(|side| self.armies[side].get(&board[side]).copied());
        attacker.zip(defender).is_some_and(|id| self.boards.contains(&<[usize; 2]>::from(id)))
    }
}

/// Withdraws every attacking unit that is able to retreat. `None` if there are none.
pub fn retreat(board: &mut Board) -> Option<RoundEnd> {
    let attacker = &mut board[Side::Attacker];
    let has_left = attacker.withdraw(PieceSet::ALL.without(PieceSet::LANDED));
    has_left.then(|| if attacker.fighting.is_empty() { RoundEnd::Retreat } else { RoundEnd::PartRetreat })
}

impl Wave {
    /// Ends round number `round` (from 1) after its casualties, applying any mop-up or retreat to `board`.
    pub fn end_round(&self, board: &mut Board, round: u32) -> RoundEnd {
        let retreated = |board: &mut Board| if self.should_retreat(board, round) { retreat(board) } else { None };
        self.forced_end(board).or_else(|| retreated(board)).unwrap_or(RoundEnd::GoesOn)
    }

    /// Whether any order may take units out of the battle: a retreat, or submarines that submerge.
    pub fn has_orders_to_leave(&self) -> bool {
        self.retreat != Retreat::default()
            || !self.retreat_policies.is_empty()
            || self.submerges.values().any(|&does| does)
    }

    /// Whether any of the attacker's retreat conditions holds at the end of `round`.
    #[inline]
    pub fn should_retreat(&self, board: &Board, round: u32) -> bool {
        let (orders, attackers) = (self.retreat, &board[Side::Attacker].fighting);
        orders.after_rounds.is_some_and(|rounds| round >= rounds)
            || orders.at_units.is_some_and(|units| attackers.size() <= units)
            || (orders.when_only_air && attackers.kinds().is_only(PieceSet::PLANES))
            || (orders.when_only_transports && attackers.kinds().is_only(PieceSet::TRANSPORTS))
            || self.retreat_policies.iter().any(|solved| solved.has(board))
            || (orders.needs_solving() && self.seems_time_to_leave(board))
    }

    /// Whether the attacker has won this battle. Before a landing, that means that a transport may unload.
    pub fn is_won(&self, board: &Board) -> bool {
        match self.phase {
            WavePhase::Sea => unloading(board) > 0,
            _ => outcome(board) == Outcome::aim_of(&self.attackers),
        }
    }

    /// The value to the attacker, in IPCs, of the wave ending with `board`.
    pub fn value(&self, board: &Board) -> f64 {
        let has_captured = self.prize > 0 && outcome(board) == Outcome::Captures;
        self.lead(board) + if has_captured { self.prize.into() } else { 0.0 }
    }

    /// Judges the orders that need the solver by average dice, for a battle that is too large to solve.
    fn seems_time_to_leave(&self, board: &Board) -> bool {
        let (orders, later) = (self.retreat, || self.average_rounds(*board));
        let is_last = |next: Board| next[Side::Defender].fighting.is_empty();
        (orders.strafe_percent.is_some() && !self.is_naval && later().next().is_some_and(is_last))
            || (orders.below_percent.is_some() && !later().last().is_some_and(|last| self.is_won(&last)))
            || (orders.when_it_pays && self.seems_to_pay_to_leave(board))
    }

    /// Whether, with average dice, retreating now beats stopping after any later round.
    fn seems_to_pay_to_leave(&self, board: &Board) -> bool {
        let mut leaving = *board;
        let if_leaving = match retreat(&mut leaving) {
            Some(RoundEnd::Retreat) => self.value(&leaving),
            Some(_) => self.average_rounds(leaving).last().map_or(0.0, |last| self.value(&last)),
            None => return false,
        };
        let may_stop =
            |later: &Board| !is_contested(later) || !later[Side::Attacker].fighting.kinds().has(PieceSet::LANDED);
        self.average_rounds(*board).filter(may_stop).all(|later| self.value(&later) < if_leaving)
    }

    /// The board after each round if both sides score their expected hits. Fractions of a hit carry over, in 36ths.
    fn average_rounds(&self, mut board: Board) -> impl Iterator<Item = Board> {
        let mut owed = BySide::from_fn(|_| enum_map::EnumMap::<HitKind, u32>::from_fn(|_| 18));
        let round = move || {
            let escorts = is_contested(&board).then(|| self.escorts(&board))?;
            for stage in [FiringStage::FirstStrike, FiringStage::Fire] {
                let hits = BySide::from_fn(|side| {
                    self.volley(side, &board[side].fighting, stage, escorts).map(|kind, pool| {
                        let punch = owed[side][kind] + pool.punch();
                        owed[side][kind] = punch % 36;
                        (punch / 36) as u16
                    })
                });
                for side in Side::BOTH {
                    self.take(side, &mut board[side], hits[side.enemy()]);
                }
            }
            self.mop_up(&mut board);
            Some(board)
        };
        std::iter::from_fn(round).take(LOOKAHEAD_ROUNDS)
    }
}
