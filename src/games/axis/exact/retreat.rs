//! Works out the orders to retreat that depend on what may follow, by backward induction. A survey first lists the
//! boards that any choice could reach. They are then valued from the weakest up and the last battle first, so that a
//! board's successors are valued before it.

use std::collections::BTreeMap;

use bevy::utils::{HashMap, HashSet};

use super::{
    Unsolved, WorkBudget,
    block::BLOCK,
    boards::misses,
    flow::{STEPS_PER_VISIT, Visit, WaveSolver},
    grid::{BoardGrid, BoardId},
    opening::openings,
    spread::ArmyList,
};
use crate::games::axis::{
    force::PieceSet,
    plan::{Fight, Plan},
    retreat::retreat,
    rules::{Board, RetreatPolicy, RoundEnd, Wave},
    scenario::Retreat,
    units::Side,
};

/// Leaving must be better by this much, in IPCs or in chance, so that rounding cannot break a tie.
const TIE_MARGIN: f64 = 1e-9;

/// An order to retreat that takes the solver to obey. Its chance is from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub enum SolvedRetreat {
    /// When the next round has more than this chance of destroying the defender.
    Strafe(f64),
    /// When the chance of winning this battle is below this.
    BelowChance(f64),
    WhenItPays,
}

impl SolvedRetreat {
    /// Takes the next order to work out from `orders`. Each allows for those that are taken before it.
    pub fn take(orders: &mut Retreat) -> Option<Self> {
        let chance = |percent: f32| f64::from(percent) / 100.0;
        let strafe = orders.strafe_percent.take().map(|percent| Self::Strafe(chance(percent)));
        strafe
            .or_else(|| orders.below_percent.take().map(|percent| Self::BelowChance(chance(percent))))
            .or_else(|| std::mem::take(&mut orders.when_it_pays).then_some(Self::WhenItPays))
    }
}

/// The boards of each wave from which `order` says to retreat. Any limit on the rounds is ignored: it can only lower
/// the value of staying.
pub fn retreat_policies(
    plan: &Plan,
    order: SolvedRetreat,
    tolerance: f64,
    budget: &mut WorkBudget,
) -> Result<Vec<RetreatPolicy>, Unsolved> {
    let unlimited =
        |wave: &Wave| Wave { retreat: Retreat { after_rounds: None, ..wave.retreat.fixed() }, ..wave.clone() };
    let (waves, held): (Vec<_>, _) = (plan.waves.iter().map(unlimited).collect(), budget.held);
    let (mut fights, mut surveys) = (BTreeMap::from([(plan.first(), 1.0)]), Vec::new());
    for (number, wave) in waves.iter().enumerate() {
        let mut survey =
            RetreatSurvey { plan, number, order, solver: WaveSolver::new(wave, wave.defenders, tolerance) };
        survey.explore(&mut fights, budget)?;
        budget.held += survey.solver.bytes();
        surveys.push(survey);
    }
    let (mut gains, mut policies) = (HashMap::new(), Vec::new());
    while let Some(mut survey) = surveys.pop() {
        let (to_begin, boards) = survey.value(&gains, budget)?;
        let number = survey.number;
        for &fight in fights.keys().filter(|fight| fight.wave == number && order == SolvedRetreat::WhenItPays) {
            let ways = openings(survey.solver.wave, fight.defenders);
            let value: f64 =
                ways.map(|(board, goes_on, p)| p * survey.onward(&board, goes_on, &to_begin, &gains)).sum();
            gains.insert(fight, value - survey.solver.wave.lead(&plan.board(fight)));
        }
        policies.push(RetreatPolicy { armies: survey.solver.boards.armies.map(|_, armies| armies.into_ids()), boards });
    }
    budget.held = held;
    policies.reverse();
    Ok(policies)
}

/// The expected gain to the attacker, in IPCs, of each later battle and all that follows it.
type FightGains = HashMap<Fight, f64>;

/// The reachable boards of one wave, against every defending force that it may meet.
struct RetreatSurvey<'a> {
    plan: &'a Plan,
    number: usize,
    order: SolvedRetreat,
    solver: WaveSolver<'a>,
}

/// What each board is worth to the attacker at each point of a round: in IPCs when retreating as it pays, and
/// otherwise as the chance of winning.
#[derive(Default)]
struct BoardValues {
    to_begin: BoardGrid,
    to_fire: BoardGrid,
    to_end: BoardGrid,
    /// The values at the start of the next round, if this round has a pass of its own.
    next: Option<BoardGrid>,
}

/// A board after the round's last decision, and whether there is another round.
type Continuation = (Board, bool);

impl RetreatSurvey<'_> {
    /// Visits this wave's reachable boards. `fights` holds an upper bound on the probability of each battle, and gains
    /// the battles that this wave leads to.
    fn explore(&mut self, fights: &mut BTreeMap<Fight, f64>, budget: &mut WorkBudget) -> Result<(), Unsolved> {
        let mut ends = Vec::new();
        self.solver.visits = Some(Vec::new());
        for (fight, &reached) in fights.iter().filter(|(fight, _)| fight.wave == self.number) {
            self.solver.open(fight.defenders, reached);
            let unfought = openings(self.solver.wave, fight.defenders).filter(|&(_, goes_on, _)| !goes_on);
            ends.extend(unfought.map(|(board, _, chance)| (board, reached * chance)));
        }
        self.solver.run(budget, &mut |_, _, _| Ok(()))?;
        if self.number + 1 < self.plan.waves.len() {
            let visited = self.solver.visits.iter().flatten().flatten().flat_map(|visit| {
                let (staying, leaving) = self.ways(self.solver.boards.board(visit.id));
                [staying]
                    .into_iter()
                    .chain(leaving)
                    .filter(|&(_, goes_on)| !goes_on)
                    .map(|(end, _)| (end, visit.chance))
            });
            for (board, chance) in ends.into_iter().chain(visited) {
                if let Some(next) = self.plan.next_fight(self.number, &board) {
                    *fights.entry(next).or_default() += chance;
                }
            }
        }
        Ok(())
    }

    /// What follows a round's casualties if the attacker stays, and if it leaves, where it has the choice.
    fn ways(&self, board: Board) -> (Continuation, Option<Continuation>) {
        let (wave, mut staying, mut leaving) = (self.solver.wave, board, board);
        let end = wave.end_round(&mut staying, self.solver.round);
        if end.goes_on() && wave.is_naval {
            wave.submerge(&mut staying);
        }
        let has_choice = end == RoundEnd::GoesOn && self.plan.waves[self.number].retreat.needs_solving();
        let left = has_choice.then(|| retreat(&mut leaving)).flatten();
        ((staying, end.goes_on()), left.map(|end| (leaving, end.goes_on())))
    }

    /// Returns each board's value at the start of the first round, and the boards to retreat from.
    fn value(
        &mut self,
        gains: &FightGains,
        budget: &mut WorkBudget,
    ) -> Result<(BoardGrid, HashSet<BoardId>), Unsolved> {
        let (mut passes, mut retreat_boards) = (self.solver.visits.take().unwrap_or_default(), HashSet::new());
        let mut later = BoardGrid::default();
        while let Some(visits) = passes.pop() {
            self.solver.round = passes.len() as u32 + 1;
            let mut values =
                BoardValues { next: self.solver.needs_own_pass().then_some(later), ..BoardValues::default() };
            for visit in visits.iter().rev() {
                if self.value_board(visit, &mut values, gains) {
                    retreat_boards.insert(visit.id);
                }
                budget.spend(STEPS_PER_VISIT + std::mem::take(&mut self.solver.boards.steps))?;
                let grids = [&values.to_begin, &values.to_fire, &values.to_end].into_iter().chain(&values.next);
                budget.allow(
                    grids.map(BoardGrid::bytes).sum::<usize>() + 2 * retreat_boards.len() * size_of::<BoardId>(),
                )?;
            }
            later = values.to_begin;
        }
        Ok((later, retreat_boards))
    }

    /// Enters a board's values in `values`. Returns true if the attacker should retreat when a round ends on it.
    fn value_board(&mut self, visit: &Visit, values: &mut BoardValues, gains: &FightGains) -> bool {
        let (id, floor, board) = (visit.id, self.solver.negligible / visit.chance, self.solver.boards.board(visit.id));
        let ([mut strikes_miss, mut fire_misses], [mut after_strikes, mut after_fire]) = ([1.0; 2], [0.0; 2]);
        if visit.is_fought {
            let exchange = self.solver.boards.exchange(id, self.solver.round);
            [strikes_miss, fire_misses] = misses(&exchange);
            // This board has no value yet, so these are sums over the volleys in which something is hit.
            after_strikes = self
                .solver
                .boards
                .strike(&exchange, 1.0, floor)
                .map_or(0.0, |left| values.to_fire.gather(&left.map(ArmyList::in_blocks)));
            after_fire = values.to_end.gather(self.solver.boards.fire(&exchange, floor));
        }

        let ((staying, goes_on), leaving) = self.ways(board);
        let next = values.next.as_ref().unwrap_or(&values.to_begin);
        let if_staying = match goes_on && staying == board && values.next.is_none() {
            true => (after_strikes + strikes_miss * after_fire) / (1.0 - strikes_miss * fire_misses),
            false => self.onward(&staying, goes_on, next, gains),
        };
        let if_leaving = leaving.map(|(board, goes_on)| self.onward(&board, goes_on, next, gains));
        let if_leaving = if_leaving.filter(|&value| match self.order {
            SolvedRetreat::Strafe(risk) => {
                !self.solver.wave.is_naval && self.chance_of_a_last_round(id, floor) > risk + TIE_MARGIN
            }
            SolvedRetreat::BelowChance(least) => if_staying < least - TIE_MARGIN,
            SolvedRetreat::WhenItPays => value > if_staying + TIE_MARGIN,
        });

        let at_the_end = if_leaving.unwrap_or(if_staying);
        values.to_end.add(id, at_the_end);
        if visit.is_fought {
            let when_firing = after_fire + fire_misses * at_the_end;
            values.to_begin.add(id, after_strikes + strikes_miss * when_firing);
            if self.solver.wave.is_naval {
                values.to_fire.add(id, when_firing);
            }
        }
        if_leaving.is_some()
    }

    /// The chance that another round on land destroys the defender. AAA that are left alone are lost without dice.
    fn chance_of_a_last_round(&mut self, id: BoardId, floor: f64) -> f64 {
        // The next round is never the first, so it has no bombardment.
        let boards = &mut self.solver.boards;
        let incoming = boards.exchange(id, self.solver.round + 1)[Side::Defender];
        boards.spread(Side::Defender, &incoming, floor);
        let defenders = &boards.armies[Side::Defender];
        let chances =
            boards.after_fire[Side::Defender].blocks.iter().flat_map(|(block, chances)| (block * BLOCK..).zip(chances));
        let is_gone = |army| defenders[army].kinds.without(PieceSet::GUNS).is_empty();
        chances.filter(|&(army, &chance)| chance > 0.0 && is_gone(army)).map(|(_, chance)| chance).sum()
    }

    /// The value of `board` after a round: from `to_begin` if the battle goes on, or else its final value plus the gain
    /// from later battles.
    fn onward(&mut self, board: &Board, goes_on: bool, to_begin: &BoardGrid, gains: &FightGains) -> f64 {
        if goes_on {
            return to_begin.get(self.solver.boards.id_of(board));
        }
        if self.order != SolvedRetreat::WhenItPays {
            return u8::from(self.solver.wave.is_won(board)).into();
        }
        let gain = self.plan.next_fight(self.number, board).and_then(|next| gains.get(&next).copied());
        self.solver.wave.value(board) + gain.unwrap_or(0.0)
    }
}
