//! Limits the solver's work and memory. Work is counted, not timed, so every machine solves the same battles.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use crate::{
    batch::Stop,
    games::axis::{
        force::PieceSet,
        plan::Plan,
        rules::{Wave, WavePhase},
        units::Side,
    },
};

/// The limit on work, which takes a few seconds. A step is about one multiplication and addition.
const MAX_STEPS: u64 = 6_000_000_000;
/// The limit on the work for a whole turn.
const MAX_SHARED_STEPS: u64 = 3 * MAX_STEPS;
/// How many times [`MAX_STEPS`] the estimate may be. It runs high, as it counts boards too unlikely to be visited.
const ESTIMATE_SLACK: f64 = 2.0;
const MAX_BYTES: usize = 400_000_000;
/// How often the step limit and the stop signal are checked.
const STEPS_BETWEEN_CHECKS: u64 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Unsolved {
    #[error("this battle is too large to solve in a few seconds")]
    TooLarge,
    #[error("it was stopped")]
    Stopped,
}

pub struct WorkBudget<'a> {
    spent: u64,
    next_check: u64,
    /// Bytes that earlier work still holds, which count against the memory limit.
    pub(super) held: usize,
    stop: Stop<'a>,
}

impl<'a> WorkBudget<'a> {
    /// Refuses at once a battle that is plainly too large.
    pub fn for_plan(plan: &Plan, stop: Stop<'a>) -> Result<Self, Unsolved> {
        if estimate(plan) > MAX_STEPS as f64 * ESTIMATE_SLACK {
            return Err(Unsolved::TooLarge);
        }
        Ok(Self { spent: 0, next_check: 0, held: 0, stop })
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Charges `steps`. Fails if a periodic check finds the limit passed or a stop requested.
    pub fn spend(&mut self, steps: usize) -> Result<(), Unsolved> {
        self.spent += steps as u64;
        if self.spent < self.next_check {
            return Ok(());
        }
        self.next_check = self.spent + STEPS_BETWEEN_CHECKS;
        if self.spent > MAX_STEPS {
            return Err(Unsolved::TooLarge);
        }
        if (self.stop)() { Err(Unsolved::Stopped) } else { Ok(()) }
    }

    /// Fails now if `steps` that are still to come would pass the limit, and then counts them as spent.
    pub(super) fn foresee(&mut self, steps: u64) -> Result<(), Unsolved> {
        if self.spent + steps <= MAX_STEPS {
            return Ok(());
        }
        self.spent += steps;
        Err(Unsolved::TooLarge)
    }

    /// Fails if `bytes`, on top of those held, would pass the memory limit.
    pub(super) fn allow(&self, bytes: usize) -> Result<(), Unsolved> {
        if self.held + bytes > MAX_BYTES { Err(Unsolved::TooLarge) } else { Ok(()) }
    }
}

/// One limit on work that is spread over many battles, each of which has a [`WorkBudget`] of its own too.
pub struct SharedBudget<'a> {
    /// A budget asks whether to stop as it begins and at every check, so counting its questions measures the work.
    checks: Cell<u64>,
    stop: Stop<'a>,
}

impl<'a> SharedBudget<'a> {
    pub fn new(stop: Stop<'a>) -> Self {
        Self { checks: Cell::new(0), stop }
    }

    /// Does `work`, which must obey the signal that it is given. Once the limit is passed, all work is too large.
    pub fn run<T>(&self, work: impl FnOnce(Stop) -> Result<T, Unsolved>) -> Result<T, Unsolved> {
        let is_spent = || self.checks.get() > MAX_SHARED_STEPS / STEPS_BETWEEN_CHECKS;
        let stop = || {
            self.checks.set(self.checks.get() + 1);
            is_spent() || (self.stop)()
        };
        work(&stop).map_err(|why| if is_spent() { Unsolved::TooLarge } else { why })
    }
}

/// Roughly the steps that a plan takes: its boards, times the boards that a round can lead to from each.
fn estimate(plan: &Plan) -> f64 {
    let of_wave = |wave: &Wave| {
        let board = wave.board(wave.defenders);
        let sizes = board.map(|_, army| f64::from(army.fighting.size() + 1));
        let boards: f64 = Side::BOTH.map(|side| sizes[side] * variety(wave, side)).iter().product();
        let ways_on =
            if wave.is_low_luck { 100.0 } else { 4.0 * (sizes[Side::Attacker] * sizes[Side::Defender]).sqrt() };
        let starts = match wave.phase {
            WavePhase::Raid => 0.0,
            _ if wave.number == 0 || wave.phase == WavePhase::Landing => 1.0,
            _ => sizes[Side::Defender] / 2.0,
        };
        starts * boards * ways_on
    };
    plan.waves.iter().map(of_wave).sum()
}

/// How many different armies of one size a side is likely to pass through.
fn variety(wave: &Wave, side: Side) -> f64 {
    let board = wave.board(wave.defenders);
    let (own, enemy) = (&board[side].fighting, &board[side.enemy()].fighting);
    // Roughly the width of the likely range of hits from this many dice.
    let span = |dice: u16| if wave.is_low_luck { 1.0 } else { 1.0 + 2.0 * f64::from(dice).sqrt() };
    let mut variety = 1.0;
    if side == Side::Attacker {
        variety *= span(wave.salvos(&board).flat_map(|salvo| salvo.pool.dice()).map(|(_, dice)| dice).sum());
    }
    if wave.is_naval {
        variety *= span(own.count(PieceSet::PLANES).min(enemy.count(wave.tables[side].submarines()))).sqrt();
    }
    variety
}
