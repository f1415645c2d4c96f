//! Deals a side's spare units out among the battles of a turn.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::dealing::{DealSearch, Hand, Stock};
use crate::{
    batch::Stop,
    games::axis::{
        check,
        exact::{SharedBudget, TOLERANCE, Unsolved, WorkBudget, score},
        force::{Force, PieceSet},
        order::LossPreference,
        plan::Plan,
        rules::{Outcome, PLANES_PER_CARRIER},
        scenario::{Scenario, Spare, Turn, limits},
        smartest::with_orders_found,
        units::Side,
    },
};

/// What sending a unit takes off a battle's value, so that one that does no good stays at home.
const PRICE_OF_SENDING: f64 = 1e-10;
/// A lower chance counts as this one, so that a hopeless battle does not hide the difference between the others.
const LEAST_CHANCE: f64 = 1e-30;
/// With more ways than this to share planes between the sea and the shore, they stay together. A search that tries
/// every deal never has so many.
const MAX_SPLITS: f64 = 4096.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub side: Side,
    /// The deal is for the most IPCs. Otherwise it is for the attacker's chance of winning every battle, or for the
    /// defender's lowest chance of holding.
    pub by_swing: bool,
    pub battles: Vec<DealtBattle>,
    /// The units that go nowhere.
    pub kept: Force,
    /// False if not every deal was solved in full, so that a better one may exist.
    pub is_complete: bool,
    /// The turn as dealt, as scenario text.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DealtBattle {
    pub sent: Force,
    /// Those of the planes that fight for the shore of a landing, and not at sea.
    pub ashore: Force,
    pub is_called_off: bool,
    pub before: Rating,
    /// All zero if the attack is called off.
    pub after: Rating,
}

/// How a battle goes for the side that is advised.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub chance: f64,
    pub swing: f64,
    /// The swing, with the territory's worth if it is captured, and a raid's damage.
    pub worth: f64,
}

impl Deal {
    pub fn new(turn: &Turn, side: Side, by_swing: bool, stop: Stop) -> Result<Self, Unsolved> {
        let spares = Vec::from_iter(turn.spares_of(side));
        let stock = |spare: &&Spare| {
            let reaches =
                turn.battles.iter().map(|battle| spare.reaches(battle) && check::may_join(battle, side, spare.piece));
            Stock { count: spare.count, reaches: reaches.collect() }
        };
        let stocks = Vec::from_iter(spares.iter().map(stock));
        let force = |hand: &Hand| Force::from_iter(spares.iter().zip(hand).map(|(spare, &count)| (spare.piece, count)));
        let (rater, mut values) =
            (Rater { side, by_swing, budget: SharedBudget::new(stop) }, vec![Values::new(); turn.battles.len()]);
        let value = &mut |index: usize, hand: &Hand| rater.value(&turn.battles[index], force(hand), &mut values[index]);
        let hands = vec![vec![0; stocks.len()]; turn.battles.len()];
        let mut search =
            DealSearch { stocks: &stocks, value, raises_the_lowest: side == Side::Defender && !by_swing, hands };
        let (searched, hands) = (search.run(), search.hands);
        if searched == Err(Unsolved::Stopped) {
            return Err(Unsolved::Stopped);
        }

        // Whatever was found is solved in full, even if the finding used up the budget.
        let (rater, mut dealt, mut battles) =
            (Rater { budget: SharedBudget::new(stop), ..rater }, turn.clone(), Vec::new());
        for ((battle, hand), values) in dealt.battles.iter_mut().zip(&hands).zip(&values) {
            let (sent, before) = (force(hand), rater.rate(battle.clone(), true)?);
            let ashore =
                values.get(&sent).map_or(Force::default(), |&(_, split)| splits(battle, side, sent)[split as usize]);
            let mut after = before;
            if !sent.is_empty() {
                *battle = Scenario { result: None, powers: None, ..battle.reinforced(side, sent, ashore) };
                after = rater.rate(battle.clone(), true)?;
            }
            let is_called_off = rater.may_call_off() && sent.is_empty() && before.worth < -PRICE_OF_SENDING;
            battles.push(DealtBattle {
                sent,
                ashore,
                is_called_off,
                before,
                after: if is_called_off { Rating::default() } else { after },
            });
        }
        let mut kept = Force::default();
        for (stock, spare) in dealt.spares.iter_mut().filter(|spare| spare.side == side).enumerate() {
            spare.count -= hands.iter().map(|hand| hand[stock]).sum::<u16>();
            kept[spare.piece] += spare.count;
        }
        dealt.spares.retain(|spare| spare.count > 0);
        let text = without_those_called_off(dealt, &battles).to_string();
        let guesses_an_order = turn
            .battles
            .iter()
            .flat_map(|battle| battle.loses.values())
            .any(|loses| *loses == LossPreference::SMARTEST);
        Ok(Self { side, by_swing, battles, kept, is_complete: searched == Ok(true) && !guesses_an_order, text })
    }
}

/// A battle's value with each force that it has been offered, and which of its [`splits`] gives that value.
type Values = BTreeMap<Force, (f64, f64)>;

struct Rater<'a> {
    side: Side,
    by_swing: bool,
    budget: SharedBudget<'a>,
}

impl Rater<'_> {
    fn may_call_off(&self) -> bool {
        self.by_swing && self.side == Side::Attacker
    }

    /// What `battle` is worth with `sent` added. Chances multiply, so the value is then the logarithm of the chance.
    fn value(&self, battle: &Scenario, sent: Force, known: &mut Values) -> Result<f64, Unsolved> {
        if let Some(&(value, _)) = known.get(&sent) {
            return Ok(value);
        }
        let mut best = (if self.may_call_off() && sent.is_empty() { 0.0 } else { f64::NEG_INFINITY }, 0.0);
        for (split, ashore) in splits(battle, self.side, sent).into_iter().enumerate() {
            let battle = battle.reinforced(self.side, sent, ashore);
            if has_room(&battle, self.side, sent - ashore) && check::accepts(battle.clone()) {
                let Rating { chance, worth, .. } = self.rate(battle, false)?;
                let value = if self.by_swing { worth } else { libm::log(chance.max(LEAST_CHANCE)) }
                    - PRICE_OF_SENDING * f64::from(sent.size());
                best = if value > best.0 { (value, split as f64) } else { best };
            }
        }
        known.insert(sent, best);
        Ok(best.0)
    }

    /// Solves `battle`. A smartest order of loss uses its heuristic, unless this `finds_orders`.
    fn rate(&self, battle: Scenario, finds_orders: bool) -> Result<Rating, Unsolved> {
        self.budget.run(|stop| {
            let mut plan = Plan::unchecked(battle);
            let budget = &mut WorkBudget::for_plan(&plan, stop)?;
            if finds_orders {
                plan = with_orders_found(&plan, budget)?;
            }
            plan.find_retreat_policies(TOLERANCE, budget)?;
            let score = score(&plan, TOLERANCE, budget)?;
            let prize = f64::from(plan.scenario.territory_worth) * score.chances[Outcome::Captures] + score.damage;
            let swing = score.swing_to(self.side);
            let worth = if self.side == Side::Attacker { swing + prize } else { swing - prize };
            Ok(Rating { chance: score.chance_of(&plan.goal_outcomes(self.side)), swing, worth })
        })
    }
}

/// Each part of the planes in `sent` that could fight for the shore of a landing. A defender's all do.
fn splits(battle: &Scenario, side: Side, sent: Force) -> Vec<Force> {
    let planes = sent.only(if battle.has_landing() { PieceSet::PLANES } else { PieceSet::default() });
    if side == Side::Defender || !battle.has_sea_battle() {
        return vec![planes];
    }
    if planes.iter().map(|(_, count)| f64::from(count) + 1.0).product::<f64>() > MAX_SPLITS {
        return vec![Force::default(), planes];
    }
    let mut parts = vec![Force::default()];
    for (piece, most) in planes.iter() {
        parts = (0..=most).flat_map(|count| parts.iter().map(move |&part| part + Force::of(piece, count))).collect();
    }
    parts
}

/// Whether `battle`, which has had `added` put in its first fight, is within the limit on units, and has a deck for
/// every plane if any was added to the defence of a sea zone.
fn has_room(battle: &Scenario, side: Side, added: Force) -> bool {
    let (defenders, table) = (battle.forces[Side::Defender], battle.house_table());
    let needs_decks = side == Side::Defender && battle.is_naval() && added.kinds().has(PieceSet::PLANES);
    let has_decks = defenders.count(PieceSet::PLANES) <= PLANES_PER_CARRIER * defenders.count(table.decks())
        && !added.kinds().has(PieceSet::PLANES.without(table.small_planes()));
    let bombarding = if side == Side::Attacker { battle.bombarding.size() } else { 0 };
    battle.everything(side).size() + bombarding <= limits::UNITS && (has_decks || !needs_decks)
}

/// Scenario text needs a battle, so if every attack is called off the first stays, with nobody attacking in it.
fn without_those_called_off(mut turn: Turn, battles: &[DealtBattle]) -> Turn {
    let is_all_off = battles.iter().all(|battle| battle.is_called_off);
    turn.retain(|index| if is_all_off { index == 0 } else { !battles[index].is_called_off });
    if is_all_off {
        let (first, mut unfought) = (&turn.battles[0], turn.battles[0].blank());
        let shore = first.landing.shore;
        unfought.forces[Side::Defender] = if shore.is_empty() { first.defenders() } else { shore };
        turn.battles[0] = Scenario { name: first.name.clone(), ..unfought };
    }
    turn.spares.retain(|spare| {
        turn.battles.iter().any(|battle| spare.reaches(battle) && check::may_join(battle, spare.side, spare.piece))
    });
    turn
}
