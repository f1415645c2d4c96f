//! Searches for the cheapest subset of a side's force that still has a wanted chance of success.

use serde::{Deserialize, Serialize};
use tiny_sort::stable::sort_by_key;

use super::{ForceRater, RatedForce, advised_force};
use crate::{
    batch::Stop,
    games::axis::{
        exact::{TOLERANCE, Unsolved},
        force::{Force, Piece},
        order::LossPreference,
        plan::Plan,
        rules::Outcome,
        scenario::Scenario,
        units::Side,
    },
};

/// A force with up to this many subsets is searched exhaustively. With more, the search prunes by assuming that a
/// subset does no better than its supersets. At sea that can be false: a destroyer lets planes waste hits on
/// submarines.
const MAX_EXHAUSTIVE_SUBSETS: f64 = 2000.0;
/// The allowance for rounding error, so that a certain win meets a wanted chance of 100%.
const ROUNDING: f64 = 1e-12;
/// The tolerance of a pruning search's first solution of each subset. It is several times quicker than full precision.
const ROUGH_TOLERANCE: f64 = 1e-5;
/// A subset whose rough chance is this close to the wanted chance is solved again at full precision.
const RECHECK_MARGIN: f64 = 1e-3;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CheapestForce {
    pub side: Side,
    pub goal: Outcome,
    pub wanted: f64,
    /// The cheapest subset that has the wanted chance or, if none does, the subset with the best chance.
    pub send: RatedForce,
    pub whole: RatedForce,
    /// False if the search ran out of budget, so that a cheaper subset may exist.
    pub is_complete: bool,
    /// If the whole force falls short: its chance when it keeps a land unit to the last, where that is better.
    pub keeping_land: Option<f64>,
}

impl CheapestForce {
    /// For the attacker, the first wave fights alone. The defender must withstand every wave.
    pub fn new(plan: &Plan, side: Side, wanted: f64, stop: Stop) -> Result<Self, Unsolved> {
        let later_waves = if side == Side::Attacker { Vec::new() } else { plan.scenario.later_waves.clone() };
        let alone = Plan::unchecked(Scenario { later_waves, ..plan.scenario.clone() });
        let (force, goal_outcomes) = (advised_force(&alone.scenario, side), alone.goal_outcomes(side));
        let mut pieces: Vec<_> = force.iter().collect();
        // The most numerous piece comes last, because the last count is found by bisection.
        sort_by_key(&mut pieces, |&(_, count)| count);
        let parts: f64 = pieces.iter().map(|&(_, count)| f64::from(count + 1)).product();
        let mut solver = ForceRater::new(&alone, side, &goal_outcomes, stop)?;
        let whole = solver.solve(force)?;
        let mut search = SubsetSearch { wanted, prunes: parts > MAX_EXHAUSTIVE_SUBSETS, best: whole, solver };
        let is_complete = match search.trim().and_then(|()| search.choose(Force::default(), &pieces)) {
            Err(Unsolved::Stopped) => return Err(Unsolved::Stopped),
            searched => searched.is_ok(),
        };
        // The search may have solved its best force only roughly, so solve it again on a fresh budget.
        let send = match search.best.force {
            best if best == force => whole,
            best => ForceRater::new(&alone, side, &goal_outcomes, stop)?.solve(best)?,
        };
        let advice = Self { side, goal: goal_outcomes[0], wanted, send, whole, is_complete, keeping_land: None };
        if advice.is_enough() || alone.scenario.keeps_land > 0 || advice.goal != Outcome::Captures {
            return Ok(advice);
        }
        let careful = Plan::unchecked(Scenario { keeps_land: 1, ..alone.scenario.clone() });
        let chance = ForceRater::new(&careful, side, &goal_outcomes, stop)
            .and_then(|mut solver| Ok(solver.solve(force)?.chance));
        Ok(Self { keeping_land: chance.ok().filter(|&chance| chance > send.chance + 0.001), ..advice })
    }

    pub fn is_enough(&self) -> bool {
        self.send.chance >= self.wanted - ROUNDING
    }
}

struct SubsetSearch<'a> {
    wanted: f64,
    prunes: bool,
    best: RatedForce,
    solver: ForceRater<'a>,
}

impl SubsetSearch<'_> {
    /// A greedy pass: repeatedly drops the units that lose the least chance for each IPC saved. The result bounds the
    /// cost in the full search, and is a fair answer if that search cannot finish.
    fn trim(&mut self) -> Result<(), Unsolved> {
        let mut ipcs_per_cut = self.best.cost / 8;
        while self.reaches_wanted(self.best) && ipcs_per_cut > 0 {
            let (from, table, mut cuts) = (self.best, self.solver.plan.table(self.solver.side), Vec::new());
            for (piece, count) in from.force.iter() {
                let fewer = (ipcs_per_cut / table.stats(piece.unit()).cost).clamp(1, count.into()) as u16;
                cuts.push(self.rate(from.force - Force::of(piece, fewer))?);
            }
            let price = |cut: &RatedForce| (from.chance - cut.chance) / f64::from(from.cost - cut.cost);
            match cuts.into_iter().filter(|&cut| self.reaches_wanted(cut)).min_by(|a, b| price(a).total_cmp(&price(b)))
            {
                Some(cut) => self.best = cut,
                None => ipcs_per_cut /= 3,
            }
        }
        Ok(())
    }

    /// Tries every count of each of `pieces`, beside those already `chosen`.
    fn choose(&mut self, chosen: Force, pieces: &[(Piece, u16)]) -> Result<(), Unsolved> {
        let most =
            chosen + pieces.iter().map(|&(piece, count)| (piece, count.min(self.affords(&chosen, piece)))).collect();
        if self.prunes || pieces.is_empty() {
            let most = self.rate(most)?;
            if !self.reaches_wanted(most) {
                return Ok(());
            }
        }
        match *pieces {
            [] => Ok(()),
            [(piece, _)] if self.prunes => self.fewest(most, piece),
            [(piece, _), ref rest @ ..] => {
                for count in 0..=most[piece] {
                    if count <= self.affords(&chosen, piece) {
                        self.choose(chosen + Force::of(piece, count), rest)?;
                    }
                }
                Ok(())
            }
        }
    }

    /// Bisects for the fewest of `piece` with which `force` still has the wanted chance.
    fn fewest(&mut self, mut force: Force, piece: Piece) -> Result<(), Unsolved> {
        let (mut least, mut enough) = (0, force[piece]);
        while least < enough {
            force[piece] = least.midpoint(enough);
            let part = self.rate(force)?;
            if self.reaches_wanted(part) { enough = force[piece] } else { least = force[piece] + 1 }
        }
        Ok(())
    }

    /// How many of `piece` may join `chosen` before it costs more than the best answer so far.
    fn affords(&self, chosen: &Force, piece: Piece) -> u16 {
        let table = self.solver.plan.table(self.solver.side);
        let spare =
            if self.reaches_wanted(self.best) { self.best.cost.saturating_sub(chosen.cost(table)) } else { u32::MAX };
        (spare / table.stats(piece.unit()).cost).try_into().unwrap_or(u16::MAX)
    }

    /// Solves the battle with `force`, and keeps the result if it is the best so far.
    fn rate(&mut self, force: Force) -> Result<RatedForce, Unsolved> {
        let mut part = self.solver.estimate(force, if self.prunes { ROUGH_TOLERANCE } else { TOLERANCE })?;
        if self.prunes && (part.chance - self.wanted).abs() < RECHECK_MARGIN {
            part = self.solver.estimate(force, TOLERANCE)?;
        }
        // The search may find the enemy a better order of loss than the heuristic's.
        if self.solver.plan.loses[self.solver.side.enemy()] == LossPreference::SMARTEST && self.is_the_best(part) {
            part = self.solver.solve(force)?;
        }
        if self.is_the_best(part) {
            self.best = part;
        }
        Ok(part)
    }

    fn is_the_best(&self, part: RatedForce) -> bool {
        let best = self.best;
        match (self.reaches_wanted(part), self.reaches_wanted(best)) {
            (true, true) => (part.cost, -part.chance) < (best.cost, -best.chance),
            (false, false) => !self.prunes && part.chance > best.chance + ROUNDING,
            (is_enough, _) => is_enough,
        }
    }

    fn reaches_wanted(&self, part: RatedForce) -> bool {
        part.chance >= self.wanted - ROUNDING
    }
}
