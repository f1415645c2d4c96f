//! The rules of a combat round, shared by the sampler and the exact solver. Nothing here rolls dice: each step either
//! returns the dice to roll or applies the hits that it is given.

use std::sync::Arc;

use bevy::utils::{HashMap, HashSet};
use enum_map::{EnumMap, enum_map};

use super::{
    allies::Allies,
    bomb::RaidTarget,
    cargo::aboard,
    edition::RuleTable,
    force::{Force, Piece, PieceSet},
    order::OrderOfLoss,
    scenario::Retreat,
    units::{BySide, Side, Unit},
    volley::{DicePool, HitKind, Hits, Volley, dice_of},
};
use crate::text::vocabulary;

pub const PLANES_PER_CARRIER: u16 = 2;
/// Units that are destroyed without dice when nothing beside them can hit back.
const DEFENCELESS: PieceSet = PieceSet::TRANSPORTS.with(PieceSet::GUNS);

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
    /// The goal of `attackers`: to capture the territory or, with no land unit, to destroy the defender.
    pub fn aim_of(attackers: &Force) -> Self {
        if attackers.kinds().has(PieceSet::LAND) { Self::Captures } else { Self::Clears }
    }

    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Captures | Self::Clears => Some(Side::Attacker),
            Self::Holds => Some(Side::Defender),
            Self::BothDestroyed | Self::BothSurvive => None,
        }
    }
}

/// One side's surviving units in a battle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Army {
    pub fighting: Force,
    /// Alive but out of the battle: retreated, submerged, or an AA gun that cannot be a casualty.
    pub withdrawn: Force,
}

impl Army {
    pub fn new(fighting: Force) -> Self {
        Self { fighting, withdrawn: Force::default() }
    }

    pub fn alive(&self) -> Force {
        self.fighting + self.withdrawn
    }

    /// Moves all `pieces` out of the battle. Returns false if none were fighting.
    pub fn withdraw(&mut self, pieces: PieceSet) -> bool {
        let leaving = self.fighting.only(pieces);
        (self.fighting, self.withdrawn) = (self.fighting - leaving, self.withdrawn + leaving);
        !leaving.is_empty()
    }
}

/// The state of a battle: both sides' armies.
pub type Board = BySide<Army>;

/// The kinds of piece that each side has in the battle.
pub type Kinds = BySide<PieceSet>;

/// Whether each side had a destroyer as the round began.
pub type Escorts = BySide<bool>;

/// The two points in a round at which dice are rolled: the submarines' surprise strike, then general fire.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum FiringStage {
    FirstStrike,
    Fire,
}

/// What happens after a round's casualties are removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum RoundEnd {
    GoesOn,
    /// A side has nothing left in the battle.
    Decided,
    /// Defenceless units were destroyed without dice.
    MoppedUp,
    Stalemate,
    Retreat,
    /// The attacker has retreated, but its landed units cannot and fight on.
    PartRetreat,
}

impl RoundEnd {
    pub fn goes_on(self) -> bool {
        matches!(self, Self::GoesOn | Self::PartRetreat)
    }
}

/// Which part of the attack a wave is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WavePhase {
    Attack,
    /// The battle that comes before a landing.
    Sea,
    Landing,
    /// A counter-attack, in which the scenario's defender plays the attacker.
    Counter,
    Raid,
}

/// The boards of one wave from which an order says to retreat. There may be a million, so each is stored as a pair of
/// army ids.
#[derive(Debug, Default)]
pub struct RetreatPolicy {
    pub armies: BySide<HashMap<Army, usize>>,
    pub boards: HashSet<[usize; 2]>,
}

/// One battle of the attack: its forces, and the rules and orders that it is fought under.
#[derive(Debug, Clone)]
pub struct Wave {
    pub phase: WavePhase,
    /// The wave's position in the attack, from 0. The alternative landings after a sea battle share a number.
    pub number: usize,
    pub tables: BySide<RuleTable>,
    pub attackers: Force,
    /// The largest defending force that the wave may meet.
    pub defenders: Force,
    /// Which nations own `defenders`.
    pub allies: Allies,
    /// The planes among `defenders` that scrambled, and so have an air base to return to.
    pub scrambled: Force,
    /// What the attacker's transports carry.
    pub cargo: Force,
    /// Shore bombardment dice. Their hits join the attacker's in the first round, so their victims still fire.
    pub bombardment: DicePool,
    pub draws_aaa_fire: bool,
    /// Each ship that kamikaze attack, with the number of kamikaze.
    pub kamikaze: Vec<(Piece, u16)>,
    /// Submarines and planes follow their own rules.
    pub is_naval: bool,
    pub is_low_luck: bool,
    pub orders: BySide<OrderOfLoss>,
    pub submerges: BySide<bool>,
    pub retreat: Retreat,
    /// The territory's worth in IPCs, which a capture adds when judging whether to retreat.
    pub prize: u32,
    /// The orders to retreat that the solver has worked out. Each is taken out of `retreat` when it is put here.
    pub retreat_policies: Vec<Arc<RetreatPolicy>>,
    /// A raid's targets, in the order in which they are given their bombers.
    pub targets: Vec<RaidTarget>,
    /// The pieces that roll dice.
    pub armed: BySide<PieceSet>,
}

impl Wave {
    /// The starting board against `defenders`.
    pub fn board(&self, defenders: Force) -> Board {
        let mut board = Board::from_array([self.attackers, defenders].map(Army::new));
        if self.tables[Side::Defender].guns_stand_aside {
            board[Side::Defender].withdraw(PieceSet::GUNS);
        }
        board
    }

    /// The scenario's side that plays `side` in this wave. The mapping is its own inverse.
    pub fn owner(&self, side: Side) -> Side {
        if self.phase == WavePhase::Counter { side.enemy() } else { side }
    }

    /// The cargo aboard the surviving transports.
    pub fn afloat(&self, board: &Board) -> Force {
        aboard(&self.cargo, board[Side::Attacker].alive().count(PieceSet::TRANSPORTS), &self.tables[Side::Attacker])
    }

    /// The IPC value of the survivors on `board`, cargo included, indexed by the scenario's sides.
    pub fn worth(&self, board: &Board) -> BySide<u32> {
        BySide::from_fn(|owner| {
            let side = self.owner(owner);
            let has_cargo = self.phase == WavePhase::Sea && side == Side::Attacker;
            let cargo = if has_cargo { self.afloat(board).cost(&self.tables[side]) } else { 0 };
            board[side].alive().cost(&self.tables[side]) + cargo
        })
    }

    /// The attacker's [`Self::worth`] minus the defender's. Its change over a battle is the IPC swing.
    pub fn lead(&self, board: &Board) -> f64 {
        let [attacker, defender] = self.worth(board).into_array().map(f64::from);
        attacker - defender
    }

    pub fn escorts(&self, board: &Board) -> Escorts {
        BySide::from_fn(|side| board[side].fighting.count(self.escorting(side)) > 0)
    }

    /// The pieces that let a side's planes hit submarines, and deny the enemy's submarines their first strike.
    pub fn escorting(&self, side: Side) -> PieceSet {
        if self.is_naval { self.tables[side].like(Unit::Destroyer) } else { PieceSet::default() }
    }

    /// At the start of a round, submerges the submarines that are ordered to and can. Returns whether any did.
    pub fn submerge(&self, board: &mut Board) -> bool {
        let escorts = self.escorts(board);
        let leaves = |side: &Side| self.is_naval && self.submerges[*side] && !escorts[side.enemy()];
        Side::BOTH
            .into_iter()
            .filter(leaves)
            .fold(false, |any, side| board[side].withdraw(self.tables[side].submarines()) | any)
    }

    /// The pieces of `side` that roll at `stage`.
    pub fn rolling(&self, side: Side, stage: FiringStage, escorts: Escorts) -> PieceSet {
        let first =
            if self.is_naval && !escorts[side.enemy()] { self.tables[side].submarines() } else { PieceSet::default() };
        if stage == FiringStage::FirstStrike { self.armed[side].among(first) } else { self.armed[side].without(first) }
    }

    /// The pieces that score each kind of hit.
    pub fn scoring(&self, is_escorted: bool) -> EnumMap<HitKind, PieceSet> {
        let at_sea = |pieces| if self.is_naval { pieces } else { PieceSet::default() };
        let submarines = at_sea(self.tables[Side::Attacker].submarines());
        let planes = if is_escorted { PieceSet::default() } else { at_sea(PieceSet::PLANES) };
        enum_map! {
            HitKind::Submarine => submarines,
            HitKind::Air => planes,
            HitKind::Other => PieceSet::ALL.without(submarines).without(planes),
        }
    }

    /// The dice that `force` rolls at `stage`.
    pub fn volley(&self, side: Side, force: &Force, stage: FiringStage, escorts: Escorts) -> Volley {
        let (rolling, mut volley) = (force.kinds().among(self.rolling(side, stage, escorts)), Volley::default());
        let scoring = self.scoring(escorts[side]);
        dice_of(force, rolling, side, &self.tables[side]).for_each(|(piece, die, count)| {
            let kind = [HitKind::Submarine, HitKind::Air].into_iter().find(|&kind| scoring[kind].contains(piece));
            volley[kind.unwrap_or(HitKind::Other)].add(die, count);
        });
        volley
    }

    /// Removes the casualties of `hits` from `army`, in its side's order of loss.
    pub fn take(&self, side: Side, army: &mut Army, hits: Hits) {
        self.orders[side].take(&mut army.fighting, hits);
    }

    /// Whether the defender has anything that is lost without dice.
    pub fn is_walkover(&self, board: &Board) -> bool {
        let has_any = board[Side::Defender].fighting.count(DEFENCELESS) > 0;
        has_any && self.is_defenceless(kinds_on(board))
    }

    /// Removes the defender's defenceless units, after which neither side can hit. Returns false if there are none.
    pub fn mop_up(&self, board: &mut Board) -> bool {
        let (is_walkover, defenders) = (self.is_walkover(board), &mut board[Side::Defender].fighting);
        if is_walkover {
            *defenders = *defenders - defenders.only(DEFENCELESS);
        }
        is_walkover
    }

    /// How the rules end the battle after a round's casualties, before the attacker may retreat. `None` if they do not.
    #[inline]
    pub fn forced_end(&self, board: &mut Board) -> Option<RoundEnd> {
        let end = self.end_for(kinds_on(board))?;
        if end == RoundEnd::MoppedUp {
            self.mop_up(board);
        }
        Some(end)
    }

    /// The [`Self::forced_end`] of any board that has these `kinds`.
    #[inline]
    pub fn end_for(&self, kinds: Kinds) -> Option<RoundEnd> {
        if kinds.values().any(|kinds| kinds.is_empty()) {
            Some(RoundEnd::Decided)
        } else if self.can_hit(Side::Defender, kinds) {
            None
        } else if self.is_defenceless(kinds) {
            Some(RoundEnd::MoppedUp)
        } else {
            (!self.can_hit(Side::Attacker, kinds)).then_some(RoundEnd::Stalemate)
        }
    }

    /// Counts the defending planes with no undamaged carrier to land on. Scrambled planes, which are the last of their
    /// type to be lost, need none.
    pub fn stranded(&self, defenders: &Force) -> u16 {
        let decks = PLANES_PER_CARRIER * defenders.count(self.tables[Side::Defender].decks());
        (*defenders - self.scrambled).count(PieceSet::PLANES).saturating_sub(decks)
    }

    /// Whether the attacker can hit the defender's transports or AAA, while no defender can hit back.
    fn is_defenceless(&self, kinds: Kinds) -> bool {
        let exposed = BySide::from_array([kinds[Side::Attacker], kinds[Side::Defender].among(DEFENCELESS)]);
        !exposed[Side::Defender].is_empty()
            && !self.can_hit(Side::Defender, kinds)
            && self.can_hit(Side::Attacker, exposed)
    }

    fn can_hit(&self, side: Side, kinds: Kinds) -> bool {
        let (armed, scoring) =
            (kinds[side].among(self.armed[side]), self.scoring(kinds[side].has(self.escorting(side))));
        let has_target = |kind: HitKind| !kinds[side.enemy()].without(kind.misses(&self.tables[side])).is_empty();
        [HitKind::Other, HitKind::Air, HitKind::Submarine]
            .iter()
            .any(|&kind| armed.has(scoring[kind]) && has_target(kind))
    }
}

fn kinds_on(board: &Board) -> Kinds {
    BySide::from_fn(|side| board[side].fighting.kinds())
}

/// Whether both sides have something in the battle.
pub fn is_contested(board: &Board) -> bool {
    board.values().all(|army| !army.fighting.is_empty())
}

/// How many transports may unload after a sea battle. Enemy transports and submerged submarines do not stop them.
pub fn unloading(board: &Board) -> u16 {
    let is_cleared = board[Side::Defender].fighting.without(PieceSet::TRANSPORTS).is_empty();
    if is_cleared { board[Side::Attacker].fighting.count(PieceSet::TRANSPORTS) } else { 0 }
}

pub fn outcome(board: &Board) -> Outcome {
    let is_gone = |army: &Army| army.fighting.is_empty() && army.withdrawn.kinds().without(PieceSet::GUNS).is_empty();
    match board.as_array().each_ref().map(is_gone) {
        [true, true] => Outcome::BothDestroyed,
        [true, false] => Outcome::Holds,
        [false, false] => Outcome::BothSurvive,
        [false, true] if board[Side::Attacker].fighting.kinds().has(PieceSet::LAND) => Outcome::Captures,
        [false, true] => Outcome::Clears,
    }
}
