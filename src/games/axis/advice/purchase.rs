//! Searches for the purchase that gives a side its best chance in a battle, within a budget of IPCs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiny_sort::stable::{sort_by, sort_by_key};

use super::{ForceRater, RatedForce, advised_force};
use crate::{
    batch::Stop,
    games::axis::{
        cargo::transports_for,
        exact::{TOLERANCE, Unsolved},
        force::{Force, Mark, Piece, PieceSet},
        plan::Plan,
        rules::{Outcome, PLANES_PER_CARRIER},
        scenario::limits,
        units::{Side, Unit},
    },
};

/// With up to this many possible purchases, every one is tried, and the best are told apart at full precision.
const MAX_EXHAUSTIVE_PURCHASES: usize = 600;
/// With up to this many, every purchase that leaves too little for another unit is tried. With more, only hill
/// climbing is used.
const MAX_LISTED_PURCHASES: usize = 20_000;
/// The solver's tolerance when there are more than [`MAX_EXHAUSTIVE_PURCHASES`] purchases.
const ROUGH_TOLERANCE: f64 = 1e-6;
/// The solver's tolerance for a first look at each purchase, which is enough to rule out most of them.
const SCREENING_TOLERANCE: f64 = 3e-3;
/// Chances that round to the same multiple of this are tied, and the cheaper purchase wins.
const TIE_RESOLUTION: f64 = 1e-9;
/// How many runners-up the advice lists.
const RUNNERS_UP: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Purchase {
    pub side: Side,
    pub goal: Outcome,
    pub budget: u32,
    pub buy: RatedForce,
    /// The runners-up, best first.
    pub others: Vec<RatedForce>,
    /// The chance with nothing bought.
    pub without: f64,
    /// False if there were too many to try, so that a better one may exist.
    pub is_complete: bool,
}

impl Purchase {
    pub fn new(plan: &Plan, side: Side, budget: u32, stop: Stop) -> Result<Self, Unsolved> {
        let shop = Shop::new(plan, side, budget);
        let can_capture = side == Side::Attacker && shop.offered.has(PieceSet::LAND);
        let goal_outcomes = if can_capture { vec![Outcome::Captures] } else { plan.goal_outcomes(side) };
        let all = shop.everything();
        let is_few = all.as_ref().is_some_and(|all| all.len() <= MAX_EXHAUSTIVE_PURCHASES);
        let (solver, tolerance) =
            (ForceRater::new(plan, side, &goal_outcomes, stop)?, if is_few { TOLERANCE } else { ROUGH_TOLERANCE });
        let mut search = PurchaseSearch { shop: &shop, solver, tolerance, chances: BTreeMap::new() };
        search.rate(Force::default())?;
        let searched = search.climb().and_then(|()| {
            let mut worthwhile = all.iter().flatten().filter(|&&bought| is_few || shop.is_spent(bought));
            worthwhile.try_for_each(|&bought| search.rate(bought).map(drop))
        });
        // Whatever was found gets its closer look, even if the finding used up the budget.
        search.solver = ForceRater::new(plan, side, &goal_outcomes, stop)?;
        let searched = search.look_closer().and(searched);
        if searched == Err(Unsolved::Stopped) {
            return Err(Unsolved::Stopped);
        }

        // The search may have solved the best purchases only roughly, so solve each again on a fresh budget.
        let in_full = |bought: Force| {
            let chance = ForceRater::new(plan, side, &goal_outcomes, stop)?.solve(shop.has + bought)?.chance;
            Ok(shop.part(bought, chance))
        };
        let best = ranked(search.chances.iter().map(|(&bought, &(chance, _))| shop.part(bought, chance)).collect());
        let best = best.iter().take(1 + RUNNERS_UP).map(|part| in_full(part.force));
        let mut others = ranked(best.collect::<Result<_, _>>()?);
        let (buy, without) = (others.remove(0), in_full(Force::default())?.chance);
        Ok(Self {
            side,
            goal: goal_outcomes[0],
            budget,
            buy,
            others,
            without,
            is_complete: all.is_some() && searched.is_ok(),
        })
    }
}

/// Sorts purchases by falling chance, and then by rising cost.
fn ranked(mut parts: Vec<RatedForce>) -> Vec<RatedForce> {
    sort_by_key(&mut parts, |part| (-(part.chance / TIE_RESOLUTION).round() as i64, part.cost));
    parts
}

/// What a side may buy for one battle.
struct Shop<'a> {
    plan: &'a Plan,
    side: Side,
    budget: u32,
    has: Force,
    offered: PieceSet,
    /// How many more units the side may have.
    room: u32,
}

impl<'a> Shop<'a> {
    fn new(plan: &'a Plan, side: Side, budget: u32) -> Self {
        let (scenario, table) = (&plan.scenario, plan.table(side));
        let is_at_sea =
            plan.waves[0].is_naval || (scenario.kinds().has(PieceSet::SHIPS) && !scenario.kinds().has(PieceSet::LAND));
        let (troops, warships) =
            (PieceSet::LAND.without(PieceSet::LANDED), PieceSet::SHIPS.without(PieceSet::TRANSPORTS));
        let offered = match side {
            Side::Attacker if scenario.has_landing() => warships.with(PieceSet::PLANES).with(PieceSet::LANDED),
            Side::Attacker if is_at_sea => warships.with(PieceSet::PLANES),
            Side::Attacker => troops.without(PieceSet::GUNS).with(PieceSet::PLANES),
            Side::Defender if is_at_sea && !scenario.has_landing() => warships.with(table.small_planes()),
            Side::Defender => troops.with(PieceSet::PLANES),
        };
        let offered = offered.iter().filter(|piece| table.has(piece.unit()) && piece.mark() != Mark::Damaged).collect();
        let bombarding = if side == Side::Attacker { scenario.bombarding.size() } else { 0 };
        let room = limits::UNITS.saturating_sub(scenario.everything(side).size() + bombarding);
        Self { plan, side, budget, has: advised_force(scenario, side), offered, room }
    }

    fn part(&self, bought: Force, chance: f64) -> RatedForce {
        RatedForce { force: bought, cost: bought.cost(self.plan.table(self.side)), chance }
    }

    /// `wanted`, plus the transports that its troops need or the carriers that its planes need to defend a sea zone.
    fn carried(&self, wanted: Force) -> Force {
        let (all, scenario, table) = (self.has + wanted, &self.plan.scenario, self.plan.table(self.side));
        let (ship, needed) = match self.side {
            Side::Attacker if scenario.has_landing() => {
                (Unit::Transport, transports_for(&all.only(PieceSet::LANDED).unmarked(), table))
            }
            Side::Defender
                if self.plan.waves[0].is_naval && !scenario.has_landing() && wanted.kinds().has(PieceSet::PLANES) =>
            {
                (Unit::Carrier, all.count(PieceSet::PLANES).div_ceil(PLANES_PER_CARRIER))
            }
            _ => return wanted,
        };
        wanted
            + Force::of(
                Piece::plain(ship),
                needed.saturating_sub(all.count(table.like(ship).without(PieceSet::DAMAGED))),
            )
    }

    /// `bought` with one more `piece`, or `None` if that exceeds the budget or the limit on units.
    fn one_more(&self, bought: Force, piece: Piece) -> Option<Force> {
        let more = self.carried(bought + Force::of(piece, 1));
        (more.cost(self.plan.table(self.side)) <= self.budget && more.size() <= self.room).then_some(more)
    }

    /// `bought` with 0, 1, 2 and so on more of `piece`, while that is affordable.
    fn ever_more(&self, bought: Force, piece: Piece) -> impl Iterator<Item = Force> {
        std::iter::successors(Some(bought), move |&bought| self.one_more(bought, piece))
    }

    /// Whether no further unit can be added to `bought`.
    fn is_spent(&self, bought: Force) -> bool {
        self.offered.iter().all(|piece| self.one_more(bought, piece).is_none())
    }

    /// `bought` with as many more of `piece` as are affordable, and the change spent on the cheapest unit.
    fn filled(&self, bought: Force, piece: Piece) -> Force {
        let cheapest = self.offered.iter().min_by_key(|piece| self.plan.table(self.side).stats(piece.unit()).cost);
        [piece]
            .into_iter()
            .chain(cheapest)
            .fold(bought, |bought, piece| self.ever_more(bought, piece).last().unwrap_or(bought))
    }

    /// Every purchase, unless there are too many.
    fn everything(&self) -> Option<Vec<Force>> {
        self.offered.iter().try_fold(vec![Force::default()], |all, piece| {
            let all: Vec<_> = all
                .into_iter()
                .flat_map(|bought| self.ever_more(bought, piece))
                .take(MAX_LISTED_PURCHASES + 1)
                .collect();
            (all.len() <= MAX_LISTED_PURCHASES).then_some(all)
        })
    }
}

struct PurchaseSearch<'a> {
    shop: &'a Shop<'a>,
    solver: ForceRater<'a>,
    /// The solver's tolerance for the purchases that the first look does not rule out.
    tolerance: f64,
    /// Each purchase's chance, and the most that a closer look could find it to be.
    chances: BTreeMap<Force, (f64, f64)>,
}

impl PurchaseSearch<'_> {
    /// Hill climbing: repeatedly trades some of one unit for another. The result is a fair answer if the full search
    /// cannot finish.
    fn climb(&mut self) -> Result<(), Unsolved> {
        let (shop, mut best, mut chance) = (self.shop, Force::default(), -1.0);
        loop {
            let from = best;
            let given_up = |(piece, count): (Piece, u16)| {
                [1, 2, 3, 4, count / 4, count / 2, count].map(|fewer| from - Force::of(piece, fewer))
            };
            let idle_transports = |kept: Force| shop.carried(kept.without(PieceSet::TRANSPORTS));
            for kept in [from].into_iter().chain(from.iter().flat_map(given_up).map(idle_transports)) {
                for traded in shop.offered.iter().map(|piece| shop.filled(kept, piece)) {
                    let found = self.rate(traded)?;
                    if found > chance + self.tolerance {
                        (best, chance) = (traded, found);
                    }
                }
            }
            if best == from {
                return Ok(());
            }
        }
    }

    fn rate(&mut self, bought: Force) -> Result<f64, Unsolved> {
        match self.chances.get(&bought) {
            Some(&(chance, _)) => Ok(chance),
            // A closer look may change when to retreat, so a first look would then rule nothing out for certain.
            None if self.shop.plan.scenario.retreat.needs_solving() => self.solve(bought, self.tolerance),
            None => self.solve(bought, SCREENING_TOLERANCE),
        }
    }

    /// Solves again each purchase that may be among those listed, the likeliest first.
    fn look_closer(&mut self) -> Result<(), Unsolved> {
        let mut screened = Vec::from_iter(self.chances.iter().map(|(&bought, &(_, at_most))| (bought, at_most)));
        sort_by(&mut screened, |a, b| b.1.total_cmp(&a.1));
        let mut listed = [f64::NEG_INFINITY; 1 + RUNNERS_UP];
        for (bought, at_most) in screened {
            if at_most < listed[0] - TIE_RESOLUTION {
                break;
            }
            listed[0] = listed[0].max(self.solve(bought, self.tolerance)?);
            sort_by(&mut listed, f64::total_cmp);
        }
        Ok(())
    }

    fn solve(&mut self, bought: Force, tolerance: f64) -> Result<f64, Unsolved> {
        let found @ (chance, _) = self.solver.chance(self.solver.plan_with(self.shop.has + bought), tolerance)?;
        self.chances.insert(bought, found);
        Ok(chance)
    }
}
