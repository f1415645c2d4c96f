//! Solves one wave. Boards are visited from the strongest down, so each has received all its probability before it
//! passes any on. A round with no hits returns to the same board, and those repeats are summed as a geometric series.

use super::{
    Unsolved, WorkBudget,
    armies::{ArmyTable, VolleyContext},
    grid::{BoardGrid, BoardId},
    opening::openings,
    spread::{ArmyChances, ArmyId},
};
use crate::games::axis::{
    force::{Force, PieceSet},
    retreat::retreat,
    rules::{Board, Escorts, FiringStage, RoundEnd, Wave},
    units::{BySide, Side},
};

/// The budget steps charged for visiting a board, on top of those for its volleys.
pub const STEPS_PER_VISIT: usize = 400;
/// The budget steps charged for checking whether a board has any probability.
const STEPS_PER_LOOK: usize = 16;
/// The budget steps charged for pairing a block of attacking armies with a block of defending ones.
const STEPS_PER_TILE_ON_LAND: usize = 16;
/// It takes longer at sea, where a volley's results lie further apart in memory.
const STEPS_PER_TILE_AT_SEA: usize = 24;

/// How often the solver makes a [`WaveSolver::forecast`]. Most battles are solved before the first.
const STEPS_BETWEEN_FORECASTS: u64 = 200_000_000;
/// How many boards a forecast is judged from.
const FORECAST_SAMPLES: u64 = 4096;
/// A prime number of defending armies to skip between samples, which spreads them over the table.
const FORECAST_STRIDE: u64 = 1_000_003;

/// An error once the budget is spent.
type BudgetResult = Result<(), Unsolved>;

/// The final boards of a wave, with their probabilities.
#[derive(Default)]
pub struct WaveResults {
    /// A board may be listed more than once.
    pub boards: Vec<(Board, f64)>,
    /// The mean number of rounds begun.
    pub rounds: f64,
}

/// The probability that has reached each board and is yet to be passed on, at each point of a round.
#[derive(Default)]
struct PendingChances {
    to_begin: BoardGrid,
    /// After the first strikes. They fall only on a side with no destroyer, so they never change who has one.
    to_fire: BoardGrid,
    to_end: BoardGrid,
}

impl PendingChances {
    fn grids(&mut self) -> [&mut BoardGrid; 3] {
        [&mut self.to_begin, &mut self.to_fire, &mut self.to_end]
    }
}

/// A board that was likely enough to follow.
pub struct Visit {
    pub id: BoardId,
    pub chance: f64,
    /// Whether a round was fought from this board.
    pub is_fought: bool,
}

pub struct WaveSolver<'a> {
    pub wave: &'a Wave,
    pub armies: BySide<ArmyTable<'a>>,
    /// A board with no more probability than this is discarded.
    pub negligible: f64,
    pub round: u32,
    now: PendingChances,
    /// The boards that begin the next round. While the round's number matters, each round has a pass of its own. After
    /// that this is `None`, and one pass solves all the remaining rounds.
    next: Option<BoardGrid>,
    pub after_strikes: BySide<ArmyChances>,
    pub after_fire: BySide<ArmyChances>,
    ends: WaveResults,
    /// Budget steps that have been taken but not yet charged.
    pub steps: usize,
    /// The boards visited in each pass, recorded only for a retreat survey. If only some attackers can retreat, both
    /// choices are followed.
    pub visits: Option<Vec<Vec<Visit>>>,
}

/// Solves `wave` against `defenders`, discarding about `tolerance` of the probability in all.
pub fn solve_wave(
    wave: &Wave,
    defenders: Force,
    tolerance: f64,
    budget: &mut WorkBudget,
) -> Result<WaveResults, Unsolved> {
    let mut solver = WaveSolver::new(wave, defenders, tolerance);
    solver.open(defenders, 1.0);
    solver.run(budget)?;
    Ok(solver.ends)
}

impl<'a> WaveSolver<'a> {
    /// A solver for battles against `defenders` or any part of them.
    pub fn new(wave: &'a Wave, defenders: Force, tolerance: f64) -> Self {
        let board = wave.board(defenders);
        Self {
            wave,
            armies: BySide::from_fn(|side| ArmyTable::new(wave, side)),
            negligible: tolerance / board.values().map(|army| f64::from(army.fighting.size() + 10)).product::<f64>(),
            round: 0,
            now: PendingChances::default(),
            next: Some(BoardGrid::default()),
            after_strikes: BySide::default(),
            after_fire: BySide::default(),
            ends: WaveResults::default(),
            steps: 0,
            visits: None,
        }
    }

    /// Adds the opening boards of a battle against `defenders`, which has the probability `reached`.
    pub fn open(&mut self, defenders: Force, reached: f64) {
        for (board, goes_on, chance) in openings(self.wave, defenders) {
            self.pass_on(board, goes_on, reached * chance);
        }
    }

    pub fn run(&mut self, budget: &mut WorkBudget) -> BudgetResult {
        while let Some(waiting) = self.next.take().filter(|waiting| !waiting.is_empty()) {
            self.round += 1;
            self.now.to_begin = waiting;
            self.next = self.needs_own_pass().then(BoardGrid::default);
            if let Some(passes) = &mut self.visits {
                passes.push(Vec::new());
            }
            self.pass(budget)?;
        }
        Ok(())
    }

    /// Whether this round needs a pass of its own, because bombardment or a retreat depends on its number.
    pub fn needs_own_pass(&self) -> bool {
        self.round <= self.wave.retreat.after_rounds.unwrap_or(0).max((!self.wave.bombardment.is_empty()).into())
    }

    fn pass(&mut self, budget: &mut WorkBudget) -> BudgetResult {
        let mut next_forecast = budget.spent() + STEPS_BETWEEN_FORECASTS;
        self.strongest_first(Side::Attacker, |solver, attacker| {
            if solver.now.grids().iter().any(|grid| grid.has_band(attacker)) {
                solver.strongest_first(Side::Defender, |solver, defender| {
                    let id = [attacker, defender];
                    let pending = solver.now.grids().map(|grid| grid.take(id));
                    if pending.iter().sum::<f64>() > solver.negligible {
                        solver.visit(id, pending);
                    }
                    budget.spend(STEPS_PER_LOOK + std::mem::take(&mut solver.steps))
                })?;
                solver.now.grids().into_iter().for_each(|grid| grid.free_spent_band(attacker));
                budget.allow(solver.bytes())?;
            }
            if budget.spent() > next_forecast {
                next_forecast = budget.spent() + STEPS_BETWEEN_FORECASTS;
                budget.foresee(solver.forecast())?;
            }
            Ok(())
        })
    }

    /// Calls `visit` on each army of `side`, strongest first. `visit` may add armies, but only weaker ones.
    fn strongest_first(
        &mut self,
        side: Side,
        mut visit: impl FnMut(&mut Self, ArmyId) -> BudgetResult,
    ) -> BudgetResult {
        for strength in (0..self.armies[side].by_strength.len()).rev() {
            for place in 0..self.armies[side].by_strength[strength].len() {
                visit(self, self.armies[side].by_strength[strength][place])?;
            }
        }
        Ok(())
    }

    /// Passes the probability that was pending on board `id`, at each point of a round, to its successors.
    fn visit(&mut self, id: BoardId, [beginning, firing, mut ending]: [f64; 3]) {
        self.steps += STEPS_PER_VISIT;
        let chance = beginning + firing + ending;
        let floor = self.negligible / chance;
        let mut board = self.board(id);
        let escorts = self.wave.escorts(&board);

        let end = self.wave.end_round(&mut board, self.round);
        let has_dived = end.goes_on() && self.wave.is_naval && self.wave.submerge(&mut board);
        let repeats = end == RoundEnd::GoesOn && !has_dived && self.next.is_none();
        let is_fought = repeats || beginning + firing > 0.0;
        if let Some(visits) = self.visits.as_mut().and_then(|passes| passes.last_mut()) {
            visits.push(Visit { id, chance, is_fought });
            let mut leaving = board;
            if end == RoundEnd::GoesOn && retreat(&mut leaving) == Some(RoundEnd::PartRetreat) {
                self.pass_on(leaving, true, chance);
            }
        }
        if is_fought {
            let has_strikes = self.has_strikes(id, escorts);
            let strikes_miss = if has_strikes { self.aim(id, FiringStage::FirstStrike, escorts, floor) } else { 1.0 };
            let fire_misses = self.aim(id, FiringStage::Fire, escorts, floor);
            let begun = match repeats {
                true => (beginning + ending + firing * fire_misses) / (1.0 - strikes_miss * fire_misses),
                false => beginning,
            };
            self.ends.rounds += begun;
            if has_strikes {
                self.now.to_fire.scatter(begun, self.after_strikes.as_array());
                self.now.to_fire.take(id);
            }
            self.now.to_end.scatter(firing + begun * strikes_miss, self.after_fire.as_array());
            ending += self.now.to_end.take(id);
        }
        if !repeats && ending > 0.0 {
            self.pass_on(board, end.goes_on(), ending);
        }
    }

    pub fn has_strikes(&self, id: BoardId, escorts: Escorts) -> bool {
        let strikes =
            |side: Side| !escorts[side.enemy()] && self.kinds(id, side).has(self.wave.tables[side].submarines());
        self.wave.is_naval && Side::BOTH.into_iter().any(strikes)
    }

    /// Computes what a stage's volleys may leave of each army, into `after_strikes` or `after_fire`. Returns the chance
    /// that neither army changes. The steps charged include those for pairing the results.
    pub fn aim(&mut self, id: BoardId, stage: FiringStage, escorts: Escorts, floor: f64) -> f64 {
        let has_bombardment = stage == FiringStage::Fire && self.round == 1 && !self.wave.bombardment.is_empty();
        let context = VolleyContext { stage, escorts, has_bombardment };
        let spreads = if stage == FiringStage::Fire { &mut self.after_fire } else { &mut self.after_strikes };
        let [mut targets, mut shooters] = self.armies.as_mut_array().each_mut();
        let ([mut target, mut shooter], mut both_whole) = (id, 1.0);
        for spread in spreads.values_mut() {
            let shots = shooters.shots(shooter, context, targets, target);
            self.steps += targets.apply_volley(target, shots, floor, spread);
            both_whole *= spread.chance_of(target);
            (targets, shooters, target, shooter) = (shooters, targets, shooter, target);
        }
        let tiles: usize = spreads.values().map(|spread| spread.blocks.len()).product();
        self.steps += tiles * if self.wave.is_naval { STEPS_PER_TILE_AT_SEA } else { STEPS_PER_TILE_ON_LAND };
        both_whole
    }

    /// The steps that it will take to fight a round from the boards that are already waiting, judged from an even
    /// sample. The wave will take more, as those boards have yet to gain probability and to pass it on to others. So a
    /// wave that is far over the limit can be refused long before it gets there.
    fn forecast(&mut self) -> u64 {
        let [attackers, defenders] = self.armies.as_array().each_ref().map(|armies| armies.count() as u64);
        for sample in 0..FORECAST_SAMPLES {
            let id = [sample * attackers / FORECAST_SAMPLES, sample * FORECAST_STRIDE % defenders];
            let id = id.map(|army| army as ArmyId);
            let (chance, mut board) = (self.now.to_end.get(id), self.board(id));
            let escorts = self.wave.escorts(&board);
            if chance > self.negligible && self.wave.end_round(&mut board, self.round).goes_on() {
                self.wave.submerge(&mut board);
                let id = self.id_of(&board);
                self.aim(id, FiringStage::Fire, escorts, self.negligible / chance);
                self.steps += STEPS_PER_VISIT;
            }
        }
        std::mem::take(&mut self.steps) as u64 * attackers * defenders / FORECAST_SAMPLES
    }

    fn pass_on(&mut self, board: Board, goes_on: bool, chance: f64) {
        if goes_on {
            let id = self.id_of(&board);
            self.next.as_mut().unwrap_or(&mut self.now.to_begin).add(id, chance);
        } else {
            self.ends.boards.push((board, chance));
        }
    }

    pub fn id_of(&mut self, board: &Board) -> BoardId {
        Side::BOTH.map(|side| self.armies[side].id_of(board[side]))
    }

    pub fn board(&self, id: BoardId) -> Board {
        Board::from_fn(|side| self.armies[side].army(id[side as usize]))
    }

    fn kinds(&self, id: BoardId, side: Side) -> PieceSet {
        self.armies[side].kinds(id[side as usize])
    }

    pub fn bytes(&mut self) -> usize {
        let grids: usize = self.now.grids().into_iter().chain(&mut self.next).map(|grid| grid.bytes()).sum();
        let armies: usize = self.armies.values().map(ArmyTable::bytes).sum();
        let visits: usize = self.visits.iter().flatten().map(|pass| pass.capacity() * size_of::<Visit>()).sum();
        grids + armies + visits + self.ends.boards.capacity() * size_of::<(Board, f64)>()
    }
}
