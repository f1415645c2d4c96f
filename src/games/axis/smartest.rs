//! Looks for the order of loss that gives a side its best chance, by trying orders with the solver.

use bevy::utils::HashSet;

use super::{
    exact::{TOLERANCE, Unsolved, WorkBudget, score},
    force::{Force, Piece, take_up_to},
    order::{LossPreference, PresetOrder, UnitRun, joined},
    plan::Plan,
    units::{BySide, Side},
};

/// The steps that the whole search may spend before it stops trying new orders: about a quarter of a second. The
/// built-in orders are always tried.
const MAX_SEARCH_STEPS: u64 = 300_000_000;
/// The budget steps charged for setting up one wave under one order.
const STEPS_PER_ORDER: usize = 50_000;
/// Battles with up to this many units in all are scored at the solver's full precision.
const MAX_PRECISE_UNITS: u32 = 30;
/// The solver's tolerance in larger battles.
const ROUGH_TOLERANCE: f64 = 1e-6;
/// A force with no more possible orders than this is searched exhaustively.
const MAX_EXHAUSTIVE_ORDERS: f64 = 500.0;

/// Returns `plan` with each smartest order replaced by the best order found. The attacker's is found first, and then
/// the defender's against it.
pub fn with_orders_found(plan: &Plan, budget: &mut WorkBudget) -> Result<Plan, Unsolved> {
    let mut loses = plan.loses.clone();
    let sides: Vec<_> = Side::BOTH.into_iter().filter(|&side| loses[side] == LossPreference::SMARTEST).collect();
    let forces = BySide::from_fn(|side| plan.scenario.everything(side) - plan.scenario.counter_of(side));
    let is_small = forces.values().map(Force::size).sum::<u32>() <= MAX_PRECISE_UNITS;
    for &side in &sides {
        let runs = |preference: LossPreference| preference.runs(side, plan.table(side), &forces[side]);
        let mut search = OrderSearch {
            plan,
            loses: loses.clone(),
            side,
            tolerance: if is_small { TOLERANCE } else { ROUGH_TOLERANCE },
            until: budget.spent() + MAX_SEARCH_STEPS / sides.len() as u64,
            budget,
            tried: HashSet::new(),
            best: runs(LossPreference::SMARTEST),
            plan_score: None,
        };
        let ready = [PresetOrder::Smartest, PresetOrder::Cheapest, PresetOrder::Weakest, PresetOrder::Dearest];
        if search.run(ready.map(|ready| runs(LossPreference::Ready(ready)))) == Err(Unsolved::Stopped) {
            return Err(Unsolved::Stopped);
        }
        loses[side] = LossPreference::of_runs(&search.best);
    }
    Ok(plan.with_loss_orders(loses))
}

struct OrderSearch<'a, 'b> {
    plan: &'a Plan,
    loses: BySide<LossPreference>,
    side: Side,
    tolerance: f64,
    budget: &'a mut WorkBudget<'b>,
    /// The search stops once `budget` has spent more steps than this.
    until: u64,
    tried: HashSet<Vec<UnitRun>>,
    best: Vec<UnitRun>,
    /// The score of `best`: its chance of success (in a raid, the damage), then its swing to break ties.
    plan_score: Option<(f64, f64)>,
}

impl OrderSearch<'_, '_> {
    fn run(&mut self, ready: [Vec<UnitRun>; 4]) -> Result<(), Unsolved> {
        for runs in ready {
            self.try_order(runs)?;
        }
        if count_orders(&self.best) <= MAX_EXHAUSTIVE_ORDERS {
            self.try_all(every_order(&self.best), false)?;
        } else {
            while self.try_all(neighbours(self.best.clone()), true)? {}
        }
        Ok(())
    }

    /// Tries `orders` while the budget lasts. Returns true if it stopped early at an improvement.
    fn try_all(
        &mut self,
        orders: impl IntoIterator<Item = Vec<UnitRun>>,
        stops_at_a_gain: bool,
    ) -> Result<bool, Unsolved> {
        for runs in orders {
            if self.budget.spent() > self.until {
                break;
            }
            if self.try_order(runs)? && stops_at_a_gain {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Scores the order `runs`, and keeps it and returns true if it is the best so far.
    fn try_order(&mut self, runs: Vec<UnitRun>) -> Result<bool, Unsolved> {
        if !self.tried.insert(runs.clone()) {
            return Ok(false);
        }
        self.budget.spend(STEPS_PER_ORDER * self.plan.waves.len())?;
        self.loses[self.side] = LossPreference::of_runs(&runs);
        let mut plan = self.plan.with_loss_orders(self.loses.clone());
        // The best retreat is found afterwards, for the order that wins.
        plan.waves.iter_mut().for_each(|wave| wave.retreat = wave.retreat.fixed());
        let score = score(&plan, self.tolerance, self.budget)?;
        let damage = if self.side == Side::Attacker { score.damage } else { -score.damage };
        let chance = if plan.is_a_raid() { damage } else { score.chance_of(&plan.goal_outcomes(self.side)) };
        let swing = score.swing_to(self.side);
        let is_better = self.plan_score.is_none_or(|(best_chance, best_swing)| {
            let is_level = (chance - best_chance).abs() <= self.tolerance;
            if is_level { swing > best_swing + 1000.0 * self.tolerance } else { chance > best_chance }
        });
        if is_better {
            // Keep the highest chance seen, so that a series of near-ties cannot drift downwards.
            (self.best, self.plan_score) =
                (runs, Some((self.plan_score.map_or(chance, |(best, _)| best.max(chance)), swing)));
        }
        Ok(is_better)
    }
}

/// The orders one move away from `runs`, likeliest improvements first: one unit moved to the end, then a whole run
/// moved by increasing distances, then one unit moved likewise.
fn neighbours(runs: Vec<UnitRun>) -> impl Iterator<Item = Vec<UnitRun>> {
    let count = runs.len();
    let last_kept = (0..count).rev().map(move |from| (from, count - 1, 1));
    let moves = [u16::MAX, 1].into_iter().flat_map(move |moved| {
        let pairs = (1..count).flat_map(move |far| (0..count - far).map(move |near| (near, near + far)));
        pairs.flat_map(move |(early, late)| [(early, late, moved), (late, early, moved)])
    });
    last_kept.chain(moves).map(move |(from, to, moved)| {
        let mut runs = runs.clone();
        let moving = (runs[from].0, take_up_to(&mut runs[from].1, moved));
        runs.insert(if to >= from { to + 1 } else { to }, moving);
        joined(runs)
    })
}

fn force_of(runs: &[UnitRun]) -> Force {
    runs.iter().map(|&(unit, count)| (Piece::plain(unit), count)).collect()
}

/// The number of distinct orders of the units in `runs`: a multinomial coefficient.
fn count_orders(runs: &[UnitRun]) -> f64 {
    let alike = force_of(runs).iter().flat_map(|(_, count)| 1..=count).collect::<Vec<_>>();
    (1..).zip(alike).map(|(placed, alike)| f64::from(placed) / f64::from(alike)).product()
}

fn every_order(runs: &[UnitRun]) -> Vec<Vec<UnitRun>> {
    let (mut begun, mut orders) = (vec![(Vec::new(), force_of(runs))], Vec::new());
    while let Some((start, left)) = begun.pop() {
        if left.iter().count() <= 1 {
            orders.push(joined(start.into_iter().chain(left.iter().map(|(piece, count)| (piece.unit(), count)))));
        } else {
            let longer =
                |piece: Piece| (joined(start.iter().copied().chain([(piece.unit(), 1)])), left - Force::of(piece, 1));
            begun.extend(left.kinds().iter().map(longer));
        }
    }
    orders
}
