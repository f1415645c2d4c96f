//! Both sides' armies together: what each side rolls on a board, and the boards that its hits may leave.

use super::{
    armies::ArmyTable,
    casualties::Series,
    grid::BoardId,
    spread::{ArmyChances, ArmyId, ArmyList, ArmySums},
    volleys::{HitsId, VolleyId, VolleyTable},
};
use crate::games::axis::{
    rules::{Board, Escorts, Kinds, Wave},
    units::{BySide, Side},
};

/// The budget steps charged for pairing a block of attacking armies with a block of defending ones.
const STEPS_PER_TILE_ON_LAND: usize = 16;
/// It takes longer at sea, where a volley's results lie further apart in memory.
const STEPS_PER_TILE_AT_SEA: usize = 24;
/// The budget steps charged for each army that the first strikes may leave, and for each pairing of them.
const STEPS_PER_STRIKE: usize = 16;
const STEPS_PER_STRUCK_BOARD: usize = 2;
/// The budget steps charged for each mix of air and submarine hits.
const STEPS_PER_LIMITED_HITS: usize = 40;
/// The budget steps charged for each count of free hits.
const STEPS_PER_FREE_HITS: usize = 2;

/// What is fired at one army in a round.
#[derive(Clone, Copy)]
pub struct Incoming {
    army: ArmyId,
    strike: Option<HitsId>,
    fire: VolleyId,
    /// The chance that the first strike leaves the army as it is.
    strike_misses: f64,
    /// The same for general fire.
    pub fire_misses: f64,
}

/// The dice of a round that begins on one board, by the side that they are fired at.
pub type Exchange = BySide<Incoming>;

/// The chance that the first strikes change neither army, and the same for general fire.
pub fn misses(exchange: &Exchange) -> [f64; 2] {
    let [attacker, defender] = exchange.as_array();
    [attacker.strike_misses * defender.strike_misses, attacker.fire_misses * defender.fire_misses]
}

/// A method that takes a `floor` may leave out any result whose share of the probability is below it.
pub struct BoardTable<'a> {
    wave: &'a Wave,
    pub armies: BySide<ArmyTable<'a>>,
    volleys: VolleyTable<'a>,
    /// What general fire may leave of each side, once it has been [spread](Self::spread).
    pub after_fire: BySide<ArmyChances>,
    /// Where volleys' results are added up. It is empty between uses.
    pub sums: BySide<ArmySums>,
    /// Budget steps that have been taken but not yet charged.
    pub steps: usize,
}

impl<'a> BoardTable<'a> {
    pub fn new(wave: &'a Wave) -> Self {
        let (armies, volleys) = (BySide::from_fn(|side| ArmyTable::new(wave, side)), VolleyTable::new(wave));
        Self { wave, armies, volleys, after_fire: BySide::default(), sums: BySide::default(), steps: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.volleys.bytes + self.armies.values().map(ArmyTable::bytes).sum::<usize>()
    }

    pub fn id_of(&mut self, board: &Board) -> BoardId {
        Side::BOTH.map(|side| self.armies[side].id_of(board[side]))
    }

    pub fn board(&self, id: BoardId) -> Board {
        Board::from_fn(|side| self.armies[side].list[id[side as usize]])
    }

    #[inline]
    pub fn kinds(&self, id: BoardId) -> Kinds {
        Kinds::from_fn(|side| self.armies[side][id[side as usize]].kinds)
    }

    #[inline(always)]
    pub fn exchange(&mut self, id: BoardId, round: u32) -> Exchange {
        let escorts = Escorts::from_fn(|side| self.armies[side][id[side as usize]].is_escorted);
        let bombards = round == 1 && !self.wave.bombardment.is_empty();
        Exchange::from_array([
            self.incoming(Side::Attacker, id, escorts, false),
            self.incoming(Side::Defender, id, escorts, bombards),
        ])
    }

    #[inline(always)]
    fn incoming(&mut self, side: Side, id: BoardId, escorts: Escorts, is_bombarded: bool) -> Incoming {
        let (army, shooters, mut shooter) = (id[side as usize], &self.armies[side.enemy()], id[side.enemy() as usize]);
        let (target, mut strike, mut strike_misses) = (&self.armies[side][army], None, 1.0);
        if shooters[shooter].may_strike && !escorts[side] {
            let volley = self.volleys.strike(shooters, shooter, escorts);
            (strike, strike_misses) = (self.volleys[volley].submarine, self.volleys[volley].misses[target.exposure]);
            // The rest of the army is the same throughout its family, so they all share one volley.
            shooter = shooters[shooter].eldest;
        }
        let fire = self.volleys.fire(shooters, shooter, target, escorts, is_bombarded);
        Incoming { army, strike, fire, strike_misses, fire_misses: self.volleys[fire].misses[target.exposure] }
    }

    /// What the first strikes may leave of each side, if there are any. `floor` applies to shares of `reached`.
    #[inline(always)]
    pub fn strike(&mut self, exchange: &Exchange, reached: f64, floor: f64) -> Option<[ArmyList<'_>; 2]> {
        let ([attackers, defenders], [attacker, defender]) = (self.armies.as_mut_array(), exchange.as_array());
        attacker.strike.or(defender.strike)?;
        let attackers = match attacker.strike {
            Some(hits) => {
                attackers.after_hits(attacker.army, Series::SUBMARINES, &self.volleys[hits], reached, floor).1
            }
            None => attackers.unharmed(attacker.army),
        };
        let defenders = match defender.strike {
            Some(hits) => {
                defenders.after_hits(defender.army, Series::SUBMARINES, &self.volleys[hits], reached, floor).1
            }
            None => defenders.unharmed(defender.army),
        };
        let [down, across] = [attackers, defenders].map(|left| left.declines.len());
        self.steps += STEPS_PER_STRIKE * (down + across) + STEPS_PER_STRUCK_BOARD * down * across;
        Some([attackers, defenders])
    }

    /// Computes what general fire may leave of one side, into `after_fire`.
    #[inline]
    pub fn spread(&mut self, side: Side, incoming: &Incoming, floor: f64) {
        let (armies, shots, spread) = (&self.armies[side], &self.volleys[incoming.fire], &mut self.after_fire[side]);
        if shots.air.is_none() && shots.submarine.is_none() {
            let counts = spread.fill(&armies.steps, armies[incoming.army].decline, &self.volleys[shots.free], floor);
            self.steps += STEPS_PER_FREE_HITS * counts;
        } else {
            self.add_to_sums(side, incoming, 1.0, floor);
            self.sums[side].drain_into(&mut self.after_fire[side]);
        }
    }

    /// Shares `reached` among the armies that general fire may leave of one side, in `sums`.
    pub fn add_to_sums(&mut self, side: Side, incoming: &Incoming, reached: f64, floor: f64) {
        let shots = &self.volleys[incoming.fire];
        let limited = match (shots.air, shots.submarine) {
            (None, submarine) => submarine.map(|hits| (Series::SUBMARINES, hits)),
            (Some(air), None) => Some((Series::air_with(0), air)),
            (Some(air), Some(submarine)) => {
                for count in self.volleys[submarine].likely(reached, floor) {
                    let reached = reached * self.volleys[submarine].exactly(count);
                    self.add_series(side, incoming, Some((Series::air_with(count), air)), reached, floor);
                }
                return;
            }
        };
        self.add_series(side, incoming, limited, reached, floor);
    }

    /// Applies one series of `limited` hits, if there are any, and then the free hits.
    #[inline(always)]
    fn add_series(
        &mut self,
        side: Side,
        incoming: &Incoming,
        limited: Option<(Series, HitsId)>,
        reached: f64,
        floor: f64,
    ) {
        let (armies, left) = match limited {
            Some((series, hits)) => {
                self.armies[side].after_hits(incoming.army, series, &self.volleys[hits], reached, floor)
            }
            None => (&self.armies[side], self.armies[side].unharmed(incoming.army)),
        };
        self.sums[side].make_room(armies.list.len());
        let counts =
            self.sums[side].add(&armies.steps, left, reached, &self.volleys[self.volleys[incoming.fire].free], floor);
        self.steps += left.declines.len() * (STEPS_PER_LIMITED_HITS + STEPS_PER_FREE_HITS * counts);
    }

    /// Both sides' `after_fire`, to be paired. The steps for that are charged here.
    pub fn pairs(&mut self) -> &[ArmyChances; 2] {
        let tiles: usize = self.after_fire.values().map(|spread| spread.blocks.len()).product();
        self.steps += tiles * if self.wave.is_naval { STEPS_PER_TILE_AT_SEA } else { STEPS_PER_TILE_ON_LAND };
        self.after_fire.as_array()
    }

    /// Spreads both sides, and returns the [`Self::pairs`].
    pub fn fire(&mut self, exchange: &Exchange, floor: f64) -> &[ArmyChances; 2] {
        self.spread(Side::Attacker, &exchange[Side::Attacker], floor);
        self.spread(Side::Defender, &exchange[Side::Defender], floor);
        self.pairs()
    }
}
