//! What each step of a round does. There are no dice here: a step says what is to be rolled, or is given the hits.

use super::*;
use crate::text::vocabulary;

const SHOTS_A_GUN: u16 = 3;
const PLANES_A_DECK: u16 = 2;
const DEFENCELESS: Pieces = Pieces::of(Unit::Transport).with(Pieces::of(Unit::Aaa));
const DESTROYERS: Pieces = Pieces::of(Unit::Destroyer);

/// Attacking units that roll one higher, each for one of the others that is beside it.
const SUPPORT: [(Pieces, Pieces); 2] = [
    (Pieces::of(Unit::Infantry).with(Pieces::of(Unit::Mech)), Pieces::of(Unit::Artillery)),
    (Pieces::of(Unit::TacticalBomber), Pieces::of(Unit::Fighter).with(Pieces::of(Unit::Tank))),
];

vocabulary! {
    pub enum Outcome: "an outcome" {
        Captures = "captures",
        Clears = "clears",
        Holds = "holds",
        BothDestroyed = "both_destroyed",
        BothSurvive = "both_survive",
    }
}

impl Outcome {
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Captures | Self::Clears => Some(Side::Attacker),
            Self::Holds => Some(Side::Defender),
            Self::BothDestroyed | Self::BothSurvive => None,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Army {
    pub fighting: Force,
    /// Retreated or submerged.
    pub withdrawn: Force,
}

impl Army {
    pub fn new(fighting: Force) -> Self {
        Self { fighting, withdrawn: Force::default() }
    }

    pub fn alive(&self) -> Force {
        self.fighting + self.withdrawn
    }

    /// False if it has none of them.
    fn withdraw(&mut self, pieces: Pieces) -> bool {
        let leaving = self.fighting.only(pieces);
        (self.fighting, self.withdrawn) = (self.fighting - leaving, self.withdrawn + leaving);
        !leaving.is_empty()
    }
}

/// The battle board.
pub type Board = BySide<Army>;

/// Whether each side had a destroyer as the round began.
pub type Escorts = BySide<bool>;

/// The two times in a round that dice are rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Stage {
    FirstStrike,
    Fire,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum RoundEnd {
    GoesOn,
    /// A side has nothing left in the battle.
    Decided,
    /// Defenceless units were destroyed without dice.
    MoppedUp,
    Stalemate,
    Retreat,
    /// All but the landed units have left.
    PartRetreat,
}

impl RoundEnd {
    pub fn goes_on(self) -> bool {
        matches!(self, Self::GoesOn | Self::PartRetreat)
    }
}

/// One attack, with all the orders that it is fought under.
#[derive(Debug, Clone)]
pub struct Wave {
    pub table: &'static RuleTable,
    pub attackers: Force,
    /// Its hits join the attacker's in the first round, so that its victims still fire.
    pub bombardment: Pool,
    pub draws_aaa_fire: bool,
    /// Submarines and planes follow their own rules.
    pub is_naval: bool,
    pub is_low_luck: bool,
    pub orders: BySide<OrderOfLoss>,
    pub submerges: BySide<bool>,
    pub retreat: Retreat,
    /// The pieces that roll dice.
    pub armed: BySide<Pieces>,
}

impl Wave {
    pub fn board(&self, defenders: Force) -> Board {
        Board::from_array([self.attackers, defenders].map(Army::new))
    }

    pub fn aaa_fire(&self, board: &Board) -> Pool {
        let guns = if self.draws_aaa_fire { board[Side::Defender].fighting[Piece::plain(Unit::Aaa)] } else { 0 };
        let mut pool = Pool::default();
        pool.add(1, (SHOTS_A_GUN * guns).min(board[Side::Attacker].fighting.count(Pieces::PLANES)));
        pool
    }

    pub fn shoot_down(&self, board: &mut Board, planes: u16) {
        self.orders[Side::Attacker].shoot_down(&mut board[Side::Attacker].fighting, planes);
    }

    pub fn escorts(&self, board: &Board) -> Escorts {
        BySide::from_fn(|side| self.is_naval && board[side].fighting[Piece::plain(Unit::Destroyer)] > 0)
    }

    /// The start of a round. False if nothing left.
    pub fn submerge(&self, board: &mut Board) -> bool {
        let escorts = self.escorts(board);
        let leaves = |side: &Side| self.is_naval && self.submerges[*side] && !escorts[side.enemy()];
        Side::BOTH.into_iter().filter(leaves).fold(false, |any, side| board[side].withdraw(Pieces::SUBMARINES) | any)
    }

    pub fn volley(&self, side: Side, force: &Force, stage: Stage, escorts: Escorts) -> Volley {
        let first = if self.is_naval && !escorts[side.enemy()] { Pieces::SUBMARINES } else { Pieces::default() };
        let rolling = force.kinds().among(self.armed[side]);
        let rolling = if stage == Stage::FirstStrike { rolling.among(first) } else { rolling.without(first) };
        let is_supported = self.table.has_special_rules && side == Side::Attacker && stage == Stage::Fire;
        let mut support = SUPPORT.map(|(lifted, by)| (lifted, if is_supported { force.count(by) } else { 0 }));
        let mut volley = Volley::default();
        for piece in rolling.iter() {
            let lifted = support.iter_mut().find(|(lifted, _)| lifted.contains(piece)).map_or(0, |(_, spare)| {
                let lifted = force[piece].min(*spare);
                *spare -= lifted;
                lifted
            });
            let (pool, value) =
                (&mut volley[self.kind(piece, escorts[side])], self.table.stats(piece.unit()).value(side));
            pool.add(value, force[piece] - lifted);
            pool.add(value + 1, lifted);
        }
        volley
    }

    pub fn take(&self, side: Side, army: &mut Army, hits: Hits) {
        self.orders[side].take(&mut army.fighting, hits);
    }

    /// Whether the defender has anything that is lost without dice.
    pub fn is_walkover(&self, board: &Board) -> bool {
        self.is_defenceless(BySide::from_fn(|side| board[side].fighting.kinds()))
    }

    /// Takes those off the board, which leaves nobody who can hit anybody. False if there are none.
    pub fn mop_up(&self, board: &mut Board) -> bool {
        let (is_walkover, defenders) = (self.is_walkover(board), &mut board[Side::Defender].fighting);
        if is_walkover {
            *defenders = *defenders - defenders.only(DEFENCELESS);
        }
        is_walkover
    }

    /// What follows the casualties of the wave's round number `round`.
    pub fn end_round(&self, board: &mut Board, round: u32) -> RoundEnd {
        let kinds = BySide::from_fn(|side| board[side].fighting.kinds());
        if kinds.values().any(|kinds| kinds.is_empty()) {
            RoundEnd::Decided
        } else if self.is_defenceless(kinds) && self.mop_up(board) {
            RoundEnd::MoppedUp
        } else if !Side::BOTH.into_iter().any(|side| self.can_hit(side, kinds)) {
            RoundEnd::Stalemate
        } else if self.calls_retreat(&board[Side::Attacker].fighting, round)
            && board[Side::Attacker].withdraw(Pieces::ALL.without(Pieces::LANDED))
        {
            if kinds[Side::Attacker].has(Pieces::LANDED) { RoundEnd::PartRetreat } else { RoundEnd::Retreat }
        } else {
            RoundEnd::GoesOn
        }
    }

    /// Defending planes with no undamaged carrier to land on.
    pub fn stranded(&self, defenders: &Force) -> u16 {
        let decks = PLANES_A_DECK * defenders[Piece::plain(Unit::Carrier)];
        if self.is_naval { defenders.count(Pieces::PLANES).saturating_sub(decks) } else { 0 }
    }

    fn calls_retreat(&self, attackers: &Force, round: u32) -> bool {
        self.retreat.after_rounds.is_some_and(|rounds| round >= rounds)
            || self.retreat.at_units.is_some_and(|units| attackers.size() <= units)
            || (self.retreat.when_only_air && attackers.kinds().is_only(Pieces::PLANES))
    }

    fn kind(&self, piece: Piece, is_escorted: bool) -> HitKind {
        match piece.unit() {
            Unit::Submarine if self.is_naval => HitKind::Submarine,
            unit if self.is_naval && unit.branch() == Branch::Air && !is_escorted => HitKind::Air,
            _ => HitKind::Other,
        }
    }

    /// The attacker can hit the defender's transports or AAA, and nothing beside those can hit back.
    fn is_defenceless(&self, kinds: BySide<Pieces>) -> bool {
        let exposed = BySide::from_array([kinds[Side::Attacker], kinds[Side::Defender].among(DEFENCELESS)]);
        !exposed[Side::Defender].is_empty()
            && !self.can_hit(Side::Defender, kinds)
            && self.can_hit(Side::Attacker, exposed)
    }

    fn can_hit(&self, side: Side, kinds: BySide<Pieces>) -> bool {
        let (armed, is_escorted) = (kinds[side].among(self.armed[side]), kinds[side].has(DESTROYERS));
        armed.iter().any(|piece| !kinds[side.enemy()].without(self.kind(piece, is_escorted).misses()).is_empty())
    }
}

/// Whether both sides have something in the battle.
pub fn is_contested(board: &Board) -> bool {
    board.values().all(|army| !army.fighting.is_empty())
}

pub fn outcome(board: &Board) -> Outcome {
    match Side::BOTH.map(|side| board[side].alive().is_empty()) {
        [true, true] => Outcome::BothDestroyed,
        [true, false] => Outcome::Holds,
        [false, false] => Outcome::BothSurvive,
        [false, true] if board[Side::Attacker].fighting.kinds().has(Pieces::LAND) => Outcome::Captures,
        [false, true] => Outcome::Clears,
    }
}
