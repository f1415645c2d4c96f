//! Tracks a battle on the real board as the player taps in its casualties, and advises whether to fight on.

use std::sync::Arc;

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{
    distribution::OutcomeDistribution,
    exact::Unsolved,
    force::{Force, Mark, Piece, PieceSet, take_up_to},
    opening::{Salvo, SalvoTarget},
    plan::{Fight, Plan},
    retreat::retreat,
    rules::{Board, Outcome, WavePhase, is_contested},
    scenario::{DEFAULT_RUNS, Draft, GAME, Landing, Retreat, Scenario},
    turn::TurnPlan,
    units::{BySide, Side, Unit},
};
use crate::{
    batch::{Batch, Stop, Task},
    text,
};

/// An event that the player reports. Saved state stores it, so its serde form must not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tap {
    Hit(Side, Unit, Mark),
    Submerge(Side),
    EndRound,
    Retreat,
    NextBattle,
}

/// A tracked battle. Only the taps are kept, so the scenario's orders may change in mid-battle. Saved state stores it,
/// so its serde form must not change.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tracker {
    /// The starting forces as text, which identify the battle that the taps belong to.
    forces: String,
    taps: Vec<Tap>,
}

impl Tracker {
    /// Restores the tracker that is saved in `notebook`, up to its first impossible tap. Starts afresh if the text is
    /// unreadable or is for other forces.
    pub fn open(notebook: &str, plan: &Plan) -> Self {
        let [attackers, defenders] = plan.board(plan.first()).into_array().map(|army| plan.house().list(army.alive()));
        let fresh = Self { forces: format!("{attackers} against {defenders}"), taps: Vec::new() };
        let mut tracker =
            ron::from_str(notebook).ok().filter(|kept: &Self| kept.forces == fresh.forces).unwrap_or(fresh);
        tracker.taps.truncate(tracker.positions(plan).count() - 1);
        tracker
    }

    /// The index of the first battle that `notebook` has taps for, and its tracker.
    pub fn under_way(notebook: &str, turn: &TurnPlan) -> Option<(usize, Self)> {
        let mut trackers =
            turn.plans.iter().filter(|_| !notebook.is_empty()).map(|plan| Self::open(notebook, plan)).enumerate();
        trackers.find(|(_, tracker)| !tracker.is_fresh())
    }

    /// The tracker as RON text to save. Empty if there are no taps.
    pub fn notebook(&self) -> String {
        if self.is_fresh() { String::new() } else { ron::to_string(self).expect("it is plain data") }
    }

    pub fn is_fresh(&self) -> bool {
        self.taps.is_empty()
    }

    /// Records `tap`, or ignores it if it is impossible in the current position.
    pub fn tap(&mut self, plan: &Plan, tap: Tap) {
        if self.position(plan).after(plan, tap).is_some() {
            self.taps.push(tap);
        }
    }

    pub fn take_back(&mut self) {
        self.taps.pop();
    }

    pub fn restart(&mut self) {
        self.taps.clear();
    }

    pub fn position(&self, plan: &Plan) -> Position {
        self.positions(plan).last().expect("there is always the first")
    }

    fn positions(&self, plan: &Plan) -> impl Iterator<Item = Position> {
        let mut taps = self.taps.iter();
        let first = Position { rounds: plan.scenario.rounds_past, ..Position::new(plan, plan.first()) };
        std::iter::successors(Some(first), move |position| position.after(plan, *taps.next()?))
    }
}

/// The state of a tracked battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub fight: Fight,
    pub board: Board,
    /// The number of rounds of this battle that have ended.
    pub rounds: u32,
    /// Neither side can hit the other.
    is_stalemate: bool,
}

impl Position {
    fn new(plan: &Plan, fight: Fight) -> Self {
        Self { fight, board: plan.board(fight), rounds: 0, is_stalemate: false }
    }

    pub fn is_over(&self) -> bool {
        self.is_stalemate || !is_contested(&self.board)
    }

    /// Whether the first round has started, after which the attacker may retreat and bombardment is over. Losses that
    /// AAA or kamikaze could have caused are put down to them, and do not start the round.
    pub fn is_under_way(&self, plan: &Plan) -> bool {
        let (wave, start) = (&plan.waves[self.fight.wave], plan.board(self.fight));
        let mut lost = start[Side::Attacker].alive() - self.board[Side::Attacker].alive();
        for Salvo { pool, aim } in wave.salvos(&start) {
            let (pieces, mut most) = match aim {
                SalvoTarget::AnyPlane => (PieceSet::PLANES, pool.dice().map(|(_, count)| count).sum()),
                SalvoTarget::Planes(plane) => (PieceSet::of(plane.unit()), u16::MAX),
                SalvoTarget::Ship(ship) => (PieceSet::of(ship.unit()), 1),
            };
            for piece in pieces.iter() {
                lost[piece] -= take_up_to(&mut most, lost[piece]);
            }
        }
        self.rounds > 0 || !lost.is_empty() || start[Side::Defender].alive() != self.board[Side::Defender].alive()
    }

    /// Every kind of piece that a side has had or may come to have in this battle, with how many are fighting.
    pub fn pieces(&self, plan: &Plan, side: Side) -> impl Iterator<Item = (Piece, u16)> {
        let (at_first, table) =
            (plan.board(self.fight)[side].fighting.kinds(), &plan.waves[self.fight.wave].tables[side]);
        let damaged = at_first.iter().filter_map(|piece| table.damaged(piece)).collect();
        at_first.with(damaged).iter().map(move |piece| (piece, self.board[side].fighting[piece]))
    }

    /// The position after `tap`, or `None` if the tap is impossible now.
    pub fn after(mut self, plan: &Plan, tap: Tap) -> Option<Self> {
        let (wave, is_over) = (&plan.waves[self.fight.wave], self.is_over());
        match tap {
            // Both sides fire at once, so the last round's casualties may be tapped in any order.
            Tap::Hit(side, unit, mark) => {
                let (piece, force) = (Piece::marked(unit, mark)?, &mut self.board[side].fighting);
                force[piece] = force[piece].checked_sub(1)?;
                if let Some(damaged) = wave.tables[side].damaged(piece) {
                    force[damaged] += 1;
                }
            }
            Tap::NextBattle if is_over => self = Self::new(plan, plan.next_fight(self.fight.wave, &self.board)?),
            Tap::Submerge(side) if !is_over && wave.is_naval && !wave.escorts(&self.board)[side.enemy()] => {
                self.board[side].withdraw(wave.tables[side].submarines()).then_some(())?;
            }
            Tap::EndRound if !is_over => {
                self.rounds += 1;
                self.is_stalemate = wave.forced_end(&mut self.board).is_some();
            }
            Tap::Retreat if !is_over && self.is_under_way(plan) => {
                self.is_stalemate = wave.forced_end(&mut self.board).is_some();
                self.rounds += 1;
                if !self.is_stalemate {
                    retreat(&mut self.board)?;
                }
            }
            _ => return None,
        }
        Some(self)
    }

    /// The rest of the attack as a scenario, without retreat orders. In a counter-attack the sides are swapped.
    fn scenario(&self, plan: &Plan) -> Scenario {
        let (wave, start, mut rest) = (&plan.waves[self.fight.wave], plan.board(self.fight), plan.scenario.clone());
        let owned = BySide::from_fn(|side| wave.owner(side));
        let guns = self.board[Side::Defender].withdrawn.only(PieceSet::GUNS);
        rest.forces =
            BySide::from_array([self.board[Side::Attacker].fighting, self.board[Side::Defender].fighting + guns]);
        rest.technologies = owned.map(|_, owner| plan.scenario.technologies[owner]);
        rest.loses = owned.map(|side, owner| {
            let at_first = if side == Side::Defender && wave.phase == WavePhase::Attack {
                wave.defenders
            } else {
                start[side].alive()
            };
            plan.scenario.loses[owner].after(at_first.unmarked() - self.board[side].alive().unmarked())
        });
        rest.later_waves.drain(..wave.number.min(rest.later_waves.len()));
        (rest.scrambled, rest.allies, rest.retreat) = Default::default();
        rest.rounds_past = self.is_under_way(plan).into();
        rest.is_past_opening_fire = self.board[Side::Attacker].alive() != start[Side::Attacker].alive();
        rest.bombarding = plan.scenario.bombarders();
        if wave.phase == WavePhase::Sea {
            (rest.fights_at_sea, rest.holds_fire) = (true, true);
            rest.landing.attackers = wave.afloat(&self.board) + rest.landing.attackers.only(PieceSet::PLANES);
        } else {
            rest.landing = Landing::default();
            rest.bombarding =
                if wave.bombardment.is_empty() || rest.rounds_past > 0 { Force::default() } else { rest.bombarding };
        }
        if wave.phase == WavePhase::Counter {
            (rest.counter, rest.later_waves, rest.keeps_land, rest.territory_worth) = Default::default();
        }
        rest.kamikaze.retain(|_| wave.number == 0);
        rest
    }

    /// The odds from this position, sampled if they are too costly to solve. `None` if stopped.
    pub fn outlook(&self, plan: &Plan, seed: u32, stop: Stop) -> Option<Outlook> {
        let (rest, mut is_exact) = (self.scenario(plan), true);
        let mut assess = |scenario: Scenario| {
            let rest = Arc::new(Plan::at(scenario, plan.waves[self.fight.wave].is_naval));
            match rest.solved(stop) {
                Ok(distribution) => Some(distribution),
                Err(Unsolved::Stopped) => None,
                Err(Unsolved::TooLarge) => {
                    is_exact = false;
                    let batch = Batch::new(seed, 0, DEFAULT_RUNS);
                    Some(batch.fight_on_this_thread(&rest.as_settled(), stop)).filter(|_| !stop())
                }
            }
        };
        let worth = |odds: OutcomeDistribution| {
            odds.mean("swing") + f64::from(rest.territory_worth) * odds.chance(Outcome::Captures)
        };
        let wary = Scenario { retreat: Retreat { when_it_pays: true, ..Retreat::default() }, ..rest.clone() };
        let (to_the_end, staying) = (assess(rest.clone())?, worth(assess(wary.clone())?));
        let mut gone = wary;
        gone.forces[Side::Attacker] = gone.forces[Side::Attacker].only(PieceSet::LANDED);
        gone.landing.attackers = gone.landing.attackers.only(PieceSet::PLANES);
        let may_leave = self.is_under_way(plan) && gone.forces != rest.forces;
        let leaving = if may_leave { Some(worth(assess(gone)?)) } else { None };
        Some(Outlook { chances: EnumMap::from_fn(|outcome| to_the_end.chance(outcome)), staying, leaving, is_exact })
    }
}

/// The odds from a position.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    /// The chance of each outcome if the attacker never retreats.
    pub chances: EnumMap<Outcome, f64>,
    /// The expected IPC swing from here, plus the territory's worth if it is captured, if the attacker fights another
    /// round and then retreats when that pays.
    pub staying: f64,
    /// The same value if the attacker retreats now, or `None` if it cannot. Zero unless landed units or later waves
    /// fight on.
    pub leaving: Option<f64>,
    pub is_exact: bool,
}

/// The background task that computes an [`Outlook`] from the text of one battle and its tracker.
#[derive(Serialize, Deserialize)]
pub struct OutlookTask(pub String, pub Tracker);

impl Task for OutlookTask {
    type Output = Option<Outlook>;

    fn run(self, stop: Stop) -> Option<Outlook> {
        let (turn, _) = TurnPlan::new(text::read(&self.0, Draft::default(), &[GAME]).ok()?.0).ok()?;
        let plan = turn.alone()?;
        self.1.position(plan).outlook(plan, turn.written.header.seed, stop)
    }
}
