//! Solves one wave. Boards are visited from the strongest down, so each has received all its probability before it
//! passes any on. A round with no hits returns to the same board, and those repeats are summed as a geometric series.

use super::{
    Unsolved, WorkBudget,
    armies::{ArmyTable, VolleyContext},
    opening::openings,
    spread::{ArmyChances, ArmyId, BoardGrid},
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

/// The attacker's army and the defender's.
pub type BoardId = [ArmyId; 2];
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
    /// After the first strikes. Indexed by who had a destroyer before them (see [`escorts_index`]).
    to_fire: [BoardGrid; 4],
    to_end: BoardGrid,
}

impl PendingChances {
    fn grids(&mut self) -> impl Iterator<Item = &mut BoardGrid> {
        self.to_fire.iter_mut().chain([&mut self.to_begin, &mut self.to_end])
    }
}

/// A board that was likely enough to follow.
pub struct Visit {
    pub id: BoardId,
    pub chance: f64,
    /// Whether a round was fought from this board.
    pub is_fought: bool,
    /// Whether the board was reached between first strikes and general fire, by [`escorts_index`].
    pub is_firing: [bool; 4],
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

/// Who had a destroyer, for an index into [`PendingChances::to_fire`]. The inverse of [`escorts_index`].
pub fn escorts_at_index(place: usize) -> Escorts {
    Escorts::from_array([place % 2 == 1, place >= 2])
}

pub fn escorts_index(escorts: Escorts) -> usize {
    usize::from(escorts[Side::Attacker]) + 2 * usize::from(escorts[Side::Defender])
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
        self.strongest_first(Side::Attacker, |solver, attacker| {
            if solver.now.grids().any(|grid| grid.has_row(attacker)) {
                solver.strongest_first(Side::Defender, |solver, defender| {
                    solver.visit([attacker, defender]);
                    budget.spend(STEPS_PER_LOOK + std::mem::take(&mut solver.steps))
                })?;
                solver.now.grids().for_each(|grid| grid.drop_row(attacker));
                budget.allow(solver.bytes())?;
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

    /// Passes all the probability that is pending on board `id` to its successors.
    fn visit(&mut self, id: BoardId) {
        let (beginning, mut ending) = (self.now.to_begin.take(id), self.now.to_end.take(id));
        let firing = if self.wave.is_naval { self.now.to_fire.each_mut().map(|grid| grid.take(id)) } else { [0.0; 4] };
        let chance = beginning + ending + firing.iter().sum::<f64>();
        if chance <= self.negligible {
            return;
        }
        self.steps += STEPS_PER_VISIT;
        let floor = self.negligible / chance;
        let mut board = self.board(id);
        let escorts = self.wave.escorts(&board);
        let own = escorts_index(escorts);

        // Rounds whose first strikes have sunk a side's last destroyer.
        for (earlier, &chance) in firing.iter().enumerate().filter(|&(index, &chance)| index != own && chance > 0.0) {
            self.aim(id, FiringStage::Fire, escorts_at_index(earlier), floor);
            ending += self.fire(id, chance);
        }

        let end = self.wave.end_round(&mut board, self.round);
        let has_dived = end.goes_on() && self.wave.is_naval && self.wave.submerge(&mut board);
        let repeats = end == RoundEnd::GoesOn && !has_dived && self.next.is_none();
        let is_fought = repeats || beginning + firing[own] > 0.0;
        if let Some(visits) = self.visits.as_mut().and_then(|passes| passes.last_mut()) {
            visits.push(Visit { id, chance, is_fought, is_firing: firing.map(|chance| chance > 0.0) });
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
                true => (beginning + ending + firing[own] * fire_misses) / (1.0 - strikes_miss * fire_misses),
                false => beginning,
            };
            self.ends.rounds += begun;
            if has_strikes {
                let [attackers, defenders] = self.after_strikes.as_array();
                self.steps += self.now.to_fire[own].scatter(begun, attackers, defenders);
                self.now.to_fire[own].take(id);
            }
            ending += self.fire(id, firing[own] + begun * strikes_miss);
        }
        if !repeats && ending > 0.0 {
            self.pass_on(board, end.goes_on(), ending);
        }
    }

    pub fn has_strikes(&self, id: BoardId, escorts: Escorts) -> bool {
        let strikes = |side: Side| !escorts[side.enemy()] && self.kinds(id, side).has(PieceSet::SUBMARINES);
        self.wave.is_naval && Side::BOTH.into_iter().any(strikes)
    }

    /// Computes what a stage's volleys may leave of each army, into `after_strikes` or `after_fire`. Returns the chance
    /// that neither army changes.
    pub fn aim(&mut self, id: BoardId, stage: FiringStage, escorts: Escorts, floor: f64) -> f64 {
        let has_bombardment = stage == FiringStage::Fire && self.round == 1 && !self.wave.bombardment.is_empty();
        let mut both_whole = 1.0;
        for side in Side::BOTH {
            let (target, kinds) = (id[side as usize], self.kinds(id, side));
            let context = VolleyContext { stage, escorts, has_bombardment };
            let shots = self.armies[side.enemy()].shots(id[side.enemy() as usize], context, kinds);
            let spread =
                if stage == FiringStage::Fire { &mut self.after_fire[side] } else { &mut self.after_strikes[side] };
            self.steps += self.armies[side].apply_volley(target, &shots, floor, spread);
            both_whole *= spread.chance_of(target);
        }
        both_whole
    }

    /// Distributes `chance` by the general fire that [`Self::aim`] last computed. Returns the part that stays on this
    /// board.
    fn fire(&mut self, id: BoardId, chance: f64) -> f64 {
        let [attackers, defenders] = self.after_fire.as_array();
        self.steps += self.now.to_end.scatter(chance, attackers, defenders);
        self.now.to_end.take(id)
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
        let grids: usize = self.now.grids().chain(&mut self.next).map(|grid| grid.bytes()).sum();
        let armies: usize = self.armies.values().map(|armies| armies.bytes).sum();
        let visits: usize = self.visits.iter().flatten().map(|pass| pass.capacity() * size_of::<Visit>()).sum();
        grids + armies + visits + self.ends.boards.capacity() * size_of::<(Board, f64)>()
    }
}
