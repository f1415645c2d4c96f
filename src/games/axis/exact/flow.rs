//! Solves one wave. Boards are visited from the strongest down, so each has received all its probability before it
//! passes any on. A round with no hits returns to the same board, and those repeats are summed as a geometric series.
//!
//! A board is read only once in a pass, so it does no harm to add to one that has been visited.

use super::{
    Unsolved, WorkBudget,
    boards::{BoardTable, Exchange, Incoming, misses},
    ends::{EndTaker, FinalBoards},
    families::FamilyId,
    grid::{BoardGrid, BoardId},
    opening::openings,
    spread::ArmyId,
};
use crate::games::axis::{
    force::Force,
    retreat::retreat,
    rules::{Board, Escorts, FiringStage, RoundEnd, Wave},
    units::Side,
};

/// The budget steps charged for visiting a board, on top of those for its volleys.
pub const STEPS_PER_VISIT: usize = 400;
/// The budget steps charged for checking whether a board has any probability.
const STEPS_PER_LOOK: usize = 16;

/// How often, within one attacking family, the steps are charged and the memory is checked.
const STEPS_BETWEEN_CHARGES: usize = 100_000;

/// How often the solver makes a [`WaveSolver::forecast`]. Most battles are solved before the first.
const STEPS_BETWEEN_FORECASTS: u64 = 200_000_000;
/// How many boards a forecast is judged from.
const FORECAST_SAMPLES: u64 = 4096;
/// A prime number of defending armies to skip between samples, which spreads them over the table.
const FORECAST_STRIDE: u64 = 1_000_003;

/// An error once the budget is spent.
type BudgetResult = Result<(), Unsolved>;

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

    #[inline]
    fn on(&self, id: BoardId) -> [f64; 3] {
        [self.to_begin.get(id), self.to_fire.get(id), self.to_end.get(id)]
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
    pub boards: BoardTable<'a>,
    /// A board with no more probability than this is discarded.
    pub negligible: f64,
    pub round: u32,
    has_orders_to_leave: bool,
    now: PendingChances,
    /// The boards that begin the next round. While the round's number matters, each round has a pass of its own. After
    /// that this is `None`, and one pass solves all the remaining rounds.
    next: Option<BoardGrid>,
    /// The mean number of rounds begun.
    rounds: f64,
    ends: FinalBoards,
    /// The boards visited in each pass, recorded only for a retreat survey. If only some attackers can retreat, both
    /// choices are followed.
    pub visits: Option<Vec<Vec<Visit>>>,
}

/// Solves `wave` against `defenders`, discarding about `tolerance` of the probability in all. Returns the mean
/// number of rounds begun.
pub fn solve_wave(
    wave: &Wave,
    defenders: Force,
    tolerance: f64,
    budget: &mut WorkBudget,
    ends: &mut EndTaker,
) -> Result<f64, Unsolved> {
    let mut solver = WaveSolver::new(wave, defenders, tolerance);
    solver.open(defenders, 1.0);
    solver.run(budget, ends)?;
    Ok(solver.rounds)
}

impl<'a> WaveSolver<'a> {
    /// A solver for battles against `defenders` or any part of them.
    pub fn new(wave: &'a Wave, defenders: Force, tolerance: f64) -> Self {
        let board = wave.board(defenders);
        Self {
            wave,
            boards: BoardTable::new(wave),
            negligible: tolerance / board.values().map(|army| f64::from(army.fighting.size() + 10)).product::<f64>(),
            round: 0,
            has_orders_to_leave: wave.has_orders_to_leave(),
            now: PendingChances::default(),
            next: Some(BoardGrid::default()),
            rounds: 0.0,
            ends: FinalBoards::default(),
            visits: None,
        }
    }

    /// Adds the opening boards of a battle against `defenders`, which has the probability `reached`.
    pub fn open(&mut self, defenders: Force, reached: f64) {
        for (board, goes_on, chance) in openings(self.wave, defenders) {
            if goes_on { self.go_on(&board, reached * chance) } else { self.ends.add(&board, reached * chance) }
        }
    }

    pub fn run(&mut self, budget: &mut WorkBudget, ends: &mut EndTaker) -> BudgetResult {
        self.ends.hand_over(ends, budget)?;
        while let Some(waiting) = self.next.take().filter(|waiting| !waiting.is_empty()) {
            self.round += 1;
            self.now.to_begin = waiting;
            self.next = self.needs_own_pass().then(BoardGrid::default);
            if let Some(passes) = &mut self.visits {
                passes.push(Vec::new());
            }
            self.pass(budget, ends)?;
        }
        Ok(())
    }

    /// Whether this round needs a pass of its own, because bombardment or a retreat depends on its number.
    pub fn needs_own_pass(&self) -> bool {
        self.round <= self.wave.retreat.after_rounds.unwrap_or(0).max((!self.wave.bombardment.is_empty()).into())
    }

    fn pass(&mut self, budget: &mut WorkBudget, ends: &mut EndTaker) -> BudgetResult {
        let mut next_forecast = budget.spent() + STEPS_BETWEEN_FORECASTS;
        self.strongest_first(Side::Attacker, |solver, attackers| {
            let is_waiting = |attacker| solver.now.grids().iter().any(|grid| grid.has_band(attacker));
            if solver.boards.armies[Side::Attacker].families.members(attackers).any(is_waiting) {
                solver.strongest_first(Side::Defender, |solver, defenders| {
                    solver.visit_families([attackers, defenders], budget)
                })?;
                solver.charge(budget)?;
                solver.ends.hand_over(ends, budget)?;
                for attacker in solver.boards.armies[Side::Attacker].families.members(attackers) {
                    solver.now.grids().into_iter().for_each(|grid| grid.clear_row(attacker));
                }
            }
            if budget.spent() > next_forecast {
                next_forecast = budget.spent() + STEPS_BETWEEN_FORECASTS;
                budget.foresee(solver.forecast())?;
            }
            Ok(())
        })
    }

    /// Calls `visit` on each family of `side`, strongest first. `visit` may add families, but only weaker ones.
    fn strongest_first(
        &mut self,
        side: Side,
        mut visit: impl FnMut(&mut Self, FamilyId) -> BudgetResult,
    ) -> BudgetResult {
        for strength in (0..self.boards.armies[side].families.by_strength.len()).rev() {
            for place in 0..self.boards.armies[side].families.by_strength[strength].len() {
                visit(self, self.boards.armies[side].families.by_strength[strength][place])?;
            }
        }
        Ok(())
    }

    #[inline]
    fn member(&self, side: Side, families: [FamilyId; 2], place: usize) -> Option<ArmyId> {
        self.boards.armies[side].families.member(families[side as usize], place)
    }

    /// Visits every pairing of an attacking family's members with a defending family's.
    fn visit_families(&mut self, families: [FamilyId; 2], budget: &mut WorkBudget) -> BudgetResult {
        let sizes = Side::BOTH.map(|side| self.boards.armies[side].families.members(families[side as usize]).len());
        let together = if sizes == [1, 1] { None } else { self.side_to_visit_together(families, sizes) };
        self.boards.steps += STEPS_PER_LOOK * sizes[0] * sizes[1];
        for place in 0.. {
            let Some(army) = self.member(together.map_or(Side::Attacker, Side::enemy), families, place) else { break };
            match together {
                // Each side gets its own copy of the loop, which is quicker than asking which it is at every board.
                Some(Side::Attacker) => self.visit_together(Side::Attacker, army, families),
                Some(Side::Defender) => self.visit_together(Side::Defender, army, families),
                None => self.visit_each(army, families),
            }
            if self.boards.steps > STEPS_BETWEEN_CHARGES {
                self.charge(budget)?;
            }
        }
        Ok(())
    }

    fn charge(&mut self, budget: &mut WorkBudget) -> BudgetResult {
        budget.spend(std::mem::take(&mut self.boards.steps))?;
        budget.allow(self.bytes())
    }

    /// The side with the larger family, of those whose members all roll the same dice in general fire. They do so when
    /// their submarines strike first instead.
    fn side_to_visit_together(&self, families: [FamilyId; 2], sizes: [usize; 2]) -> Option<Side> {
        let escorts = Escorts::from_fn(|side| {
            let armies = &self.boards.armies[side];
            armies[armies.families.eldest(families[side as usize])].is_escorted
        });
        let is_alike = |&side: &Side| {
            sizes[side as usize] > 1
                && !self.wave.rolling(side, FiringStage::Fire, escorts).has(self.wave.tables[side].submarines())
        };
        Side::BOTH.into_iter().filter(is_alike).max_by_key(|&side| sizes[side as usize])
    }

    /// Visits the boards that pair `attacker` with the defending family, and passes on each one's fire.
    fn visit_each(&mut self, attacker: ArmyId, families: [FamilyId; 2]) {
        for place in 0.. {
            let Some(defender) = self.member(Side::Defender, families, place) else { break };
            let id = [attacker, defender];
            if let Some((exchange, fired)) = self.look_at(id, self.now.on(id)) {
                self.now.to_end.scatter(fired, self.boards.fire(&exchange, self.negligible / fired));
            }
        }
    }

    /// Visits the boards that pair the family of `side` with one `enemy`, at which all its members fire one volley. The
    /// enemy's losses are then the same on every board, so the family's are summed and paired with them only once.
    #[inline(always)]
    fn visit_together(&mut self, side: Side, enemy: ArmyId, families: [FamilyId; 2]) {
        let (mut latest, mut total) = (None::<Incoming>, 0.0);
        for place in 0.. {
            let Some(army) = self.member(side, families, place) else { break };
            let id = if side == Side::Attacker { [army, enemy] } else { [enemy, army] };
            let [beginning, firing, mut ending] = self.now.on(id);
            // What the earlier members pass to this board has not reached the grid yet.
            if let Some(on_enemy) = &latest {
                ending += on_enemy.fire_misses * self.boards.sums[side].of(army);
            }
            if let Some((exchange, fired)) = self.look_at(id, [beginning, firing, ending]) {
                self.boards.add_to_sums(side, &exchange[side], fired, self.negligible);
                (latest, total) = (Some(exchange[side.enemy()]), total + fired);
            }
        }
        if let Some(on_enemy) = latest {
            self.boards.sums[side].drain_into(&mut self.boards.after_fire[side]);
            self.boards.spread(side.enemy(), &on_enemy, self.negligible / total);
            self.now.to_end.scatter(1.0, self.boards.pairs());
        }
    }

    /// Visits a board if it is likely enough.
    #[inline]
    fn look_at(&mut self, id: BoardId, pending: [f64; 3]) -> Option<(Exchange, f64)> {
        if pending[0] + pending[1] + pending[2] > self.negligible { self.visit(id, pending) } else { None }
    }

    /// Passes on the probability that is pending on board `id` at each point of a round, up to general fire. If a round
    /// is fought, returns its dice and the probability that they are rolled, for the caller to pass on. What fire
    /// leaves on this board is allowed for here.
    #[inline(never)]
    fn visit(&mut self, id: BoardId, [beginning, firing, mut ending]: [f64; 3]) -> Option<(Exchange, f64)> {
        self.boards.steps += STEPS_PER_VISIT;
        let chance = beginning + firing + ending;
        let change = self.change_at_the_end(id);
        let repeats = change.is_none() && self.next.is_none();
        let is_fought = repeats || beginning + firing > 0.0;
        if let Some(visits) = self.visits.as_mut().and_then(|passes| passes.last_mut()) {
            visits.push(Visit { id, chance, is_fought });
            let (mut leaving, end) = change.unwrap_or_else(|| (self.boards.board(id), RoundEnd::GoesOn));
            if end == RoundEnd::GoesOn && retreat(&mut leaving) == Some(RoundEnd::PartRetreat) {
                self.go_on(&leaving, chance);
            }
        }
        let fire = is_fought.then(|| {
            let exchange = self.boards.exchange(id, self.round);
            let [strikes_miss, fire_misses] = misses(&exchange);
            let begun = match repeats {
                true => (beginning + ending + firing * fire_misses) / (1.0 - strikes_miss * fire_misses),
                false => beginning,
            };
            self.rounds += begun;
            if let Some(left) = self.boards.strike(&exchange, chance, self.negligible) {
                self.now.to_fire.add_pairs(begun, left);
            }
            let fired = firing + begun * strikes_miss;
            ending += fired * fire_misses;
            (exchange, fired)
        });
        match (&change, &mut self.next) {
            (Some((board, end)), _) if ending > 0.0 && end.goes_on() => self.go_on(board, ending),
            (Some((board, _)), _) if ending > 0.0 => self.ends.merge(id[0], board, ending),
            (None, Some(next)) if ending > 0.0 => next.add(id, ending),
            _ => {}
        }
        fire
    }

    /// What board `id` becomes between a round's casualties and the next round's dice, and how the round ended. `None`
    /// if the battle simply goes on.
    #[inline]
    fn change_at_the_end(&self, id: BoardId) -> Option<(Board, RoundEnd)> {
        if !self.has_orders_to_leave && self.wave.end_for(self.boards.kinds(id)).is_none() {
            return None;
        }
        let mut board = self.boards.board(id);
        let end = self.wave.end_round(&mut board, self.round);
        let has_dived = end.goes_on() && self.wave.is_naval && self.wave.submerge(&mut board);
        (end != RoundEnd::GoesOn || has_dived).then_some((board, end))
    }

    /// The steps that it would take to fight a round from each of the boards that are already waiting, one at a time,
    /// judged from an even sample. Visiting families together saves some of that, but those boards have yet to gain
    /// probability and to pass it on to others. So a wave that is far over the limit is refused long before it gets
    /// there.
    fn forecast(&mut self) -> u64 {
        let [attackers, defenders] = self.boards.armies.as_array().each_ref().map(|armies| armies.list.len() as u64);
        for sample in 0..FORECAST_SAMPLES {
            let id = [sample * attackers / FORECAST_SAMPLES, sample * FORECAST_STRIDE % defenders];
            let id = id.map(|army| army as ArmyId);
            let (chance, mut board) = (self.now.to_end.get(id), self.boards.board(id));
            if chance > self.negligible && self.wave.end_round(&mut board, self.round).goes_on() {
                self.wave.submerge(&mut board);
                let id = self.boards.id_of(&board);
                let exchange = self.boards.exchange(id, self.round);
                self.boards.fire(&exchange, self.negligible / chance);
                self.boards.steps += STEPS_PER_VISIT;
            }
        }
        std::mem::take(&mut self.boards.steps) as u64 * attackers * defenders / FORECAST_SAMPLES
    }

    fn go_on(&mut self, board: &Board, chance: f64) {
        let id = self.boards.id_of(board);
        self.next.as_mut().unwrap_or(&mut self.now.to_begin).add(id, chance);
    }

    pub fn bytes(&mut self) -> usize {
        let grids: usize = self.now.grids().into_iter().chain(&mut self.next).map(|grid| grid.bytes()).sum();
        let visits: usize = self.visits.iter().flatten().map(|pass| pass.capacity() * size_of::<Visit>()).sum();
        grids + self.boards.bytes() + visits + self.ends.bytes()
    }
}
