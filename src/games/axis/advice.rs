//! The cheapest part of the attacking force that does the job.

use serde::{Deserialize, Serialize};

use super::{exact::*, *};

pub const DEFAULT_CHANCE: f64 = 0.9;

/// Up to this many parts of a force are tried one by one. Past that, the search takes it that a part does no better
/// than any force that contains it. At sea that can be false: a destroyer lets planes waste hits on submarines.
const FEW_PARTS: f64 = 2000.0;
/// So that a chance that is certain in fact meets a wish for 100%.
const ROUNDING: f64 = 1e-12;
/// A part is first solved to within about the first of these, which is several times quicker. It is solved in full if
/// that comes within the second of the chance wanted.
const ROUGHLY: (f64, f64) = (1e-5, 1e-3);
/// What setting up one part's battle costs, in the budget's steps.
const STEPS_A_PART: usize = 20_000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub goal: Outcome,
    pub wanted: f64,
    /// The cheapest part that has the wanted chance, or else the one with the best.
    pub send: Part,
    pub whole: Part,
    /// False if the search ran out of time, so that a cheaper part may exist.
    pub is_complete: bool,
    /// If the whole force falls short: its chance when it keeps a land unit to the last, where that is better.
    pub keeping_land: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub force: Force,
    pub cost: u32,
    pub chance: f64,
}

impl Advice {
    /// For the first wave, fighting alone.
    pub fn new(plan: &Plan, wanted: f64, stop: &dyn Fn() -> bool) -> Result<Self, Unsolved> {
        let scenario = Scenario { later_waves: Vec::new(), ..plan.scenario.clone() };
        let (force, alone) = (scenario.forces[Side::Attacker], Plan::unchecked(scenario));
        let mut pieces: Vec<_> = force.iter().collect();
        // The most numerous comes last, where it is found by halving.
        pieces.sort_by_key(|&(_, count)| count);
        let parts: f64 = pieces.iter().map(|&(_, count)| f64::from(count + 1)).product();
        let mut solver = Solver::new(&alone, stop)?;
        let whole = solver.solve(force, TOLERANCE)?;
        let mut search = Search { wanted, prunes: parts > FEW_PARTS, best: whole, solver };
        let is_complete = match search.trim().and_then(|()| search.choose(Force::default(), &pieces)) {
            Err(Unsolved::Stopped) => return Err(Unsolved::Stopped),
            searched => searched.is_ok(),
        };
        // The search may have solved it only roughly, and may have spent its whole budget.
        let send = match search.best.force {
            best if best == force => whole,
            best => Solver::new(&alone, stop)?.solve(best, TOLERANCE)?,
        };
        let advice = Self { goal: alone.aim(), wanted, send, whole, is_complete, keeping_land: None };
        if advice.is_enough() || alone.scenario.keeps_land > 0 || !force.kinds().has(Pieces::LAND) {
            return Ok(advice);
        }
        let careful = Plan::unchecked(Scenario { keeps_land: 1, ..alone.scenario.clone() });
        let chance = Solver::new(&careful, stop).and_then(|mut solver| Ok(solver.solve(force, TOLERANCE)?.chance));
        Ok(Self { keeping_land: chance.ok().filter(|&chance| chance > send.chance + 0.001), ..advice })
    }

    pub fn is_enough(&self) -> bool {
        self.send.chance >= self.wanted - ROUNDING
    }
}

/// The scenario with only `force` in its first wave.
pub fn sending(scenario: &Scenario, force: Force) -> Scenario {
    let mut sent = scenario.clone();
    // With no landed unit left, `bombard` would be read as making the overland ones landed.
    if scenario.forces[Side::Attacker].kinds().has(Pieces::LANDED) && !force.kinds().has(Pieces::LANDED) {
        sent.bombarding = Force::default();
    }
    sent.forces[Side::Attacker] = force;
    sent
}

/// Solves parts of a plan's force, all on one budget.
struct Solver<'a> {
    plan: &'a Plan,
    budget: Budget<'a>,
}

impl<'a> Solver<'a> {
    fn new(plan: &'a Plan, stop: &'a dyn Fn() -> bool) -> Result<Self, Unsolved> {
        Ok(Self { plan, budget: Budget::for_plan(plan, stop)? })
    }

    fn solve(&mut self, force: Force, tolerance: f64) -> Result<Part, Unsolved> {
        self.budget.spend(STEPS_A_PART)?;
        let mut wave = Plan::unchecked(sending(&self.plan.scenario, force)).waves.swap_remove(0);
        // Planes that are sent without their ships are still over the sea.
        wave.is_naval = self.plan.waves[0].is_naval;
        let (mut reached, mut total, goal) = (0.0, 0.0, self.plan.aim());
        for (board, chance) in solve_wave(&wave, self.plan.defenders(), tolerance, &mut self.budget)?.boards {
            reached += if outcome(&board) == goal { chance } else { 0.0 };
            total += chance;
        }
        Ok(Part { force, cost: force.cost(self.plan.table()), chance: reached / total })
    }
}

struct Search<'a> {
    wanted: f64,
    prunes: bool,
    best: Part,
    solver: Solver<'a>,
}

impl Search<'_> {
    /// Again and again leaves at home whatever saves most for the chance that it gives up. That gives the full search
    /// a low price to beat, and is a fair answer where the full search cannot finish.
    fn trim(&mut self) -> Result<(), Unsolved> {
        let mut ipcs_a_cut = self.best.cost / 8;
        while self.does_the_job(self.best) && ipcs_a_cut > 0 {
            let (from, table, mut cuts) = (self.best, self.solver.plan.table(), Vec::new());
            for (piece, count) in from.force.iter() {
                let fewer = (ipcs_a_cut / table.stats(piece.unit()).cost).clamp(1, count.into()) as u16;
                cuts.push(self.rate(from.force - Force::from_iter([(piece, fewer)]))?);
            }
            let price = |cut: &Part| (from.chance - cut.chance) / f64::from(from.cost - cut.cost);
            match cuts.into_iter().filter(|&cut| self.does_the_job(cut)).min_by(|a, b| price(a).total_cmp(&price(b))) {
                Some(cut) => self.best = cut,
                None => ipcs_a_cut /= 3,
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
            if !self.does_the_job(most) {
                return Ok(());
            }
        }
        match *pieces {
            [] => Ok(()),
            [(piece, _)] if self.prunes => self.fewest(most, piece),
            [(piece, _), ref rest @ ..] => {
                for count in 0..=most[piece] {
                    if count <= self.affords(&chosen, piece) {
                        self.choose(chosen + Force::from_iter([(piece, count)]), rest)?;
                    }
                }
                Ok(())
            }
        }
    }

    /// Halves its way to the fewest of `piece` with which `force` still does the job.
    fn fewest(&mut self, mut force: Force, piece: Piece) -> Result<(), Unsolved> {
        let (mut least, mut enough) = (0, force[piece]);
        while least < enough {
            force[piece] = least.midpoint(enough);
            let part = self.rate(force)?;
            if self.does_the_job(part) { enough = force[piece] } else { least = force[piece] + 1 }
        }
        Ok(())
    }

    /// How many of `piece` may join `chosen` before it costs more than the best answer so far.
    fn affords(&self, chosen: &Force, piece: Piece) -> u16 {
        let table = self.solver.plan.table();
        let spare =
            if self.does_the_job(self.best) { self.best.cost.saturating_sub(chosen.cost(table)) } else { u32::MAX };
        (spare / table.stats(piece.unit()).cost).try_into().unwrap_or(u16::MAX)
    }

    /// Also keeps it, if it is the best so far.
    fn rate(&mut self, force: Force) -> Result<Part, Unsolved> {
        let mut part = self.solver.solve(force, if self.prunes { ROUGHLY.0 } else { TOLERANCE })?;
        if self.prunes && (part.chance - self.wanted).abs() < ROUGHLY.1 {
            part = self.solver.solve(force, TOLERANCE)?;
        }
        let best = self.best;
        let is_better = match (self.does_the_job(part), self.does_the_job(best)) {
            (true, true) => (part.cost, -part.chance) < (best.cost, -best.chance),
            (false, false) => !self.prunes && part.chance > best.chance + ROUNDING,
            (is_enough, _) => is_enough,
        };
        if is_better {
            self.best = part;
        }
        Ok(part)
    }

    fn does_the_job(&self, part: Part) -> bool {
        part.chance >= self.wanted - ROUNDING
    }
}
