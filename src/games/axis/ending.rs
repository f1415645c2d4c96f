//! The state of the attack after each battle, and the statistics that are read from its final state.

use serde::{Deserialize, Serialize};

use super::{
    force::{Force, Mark, Piece},
    plan::{Fight, Plan},
    rules::{Board, Outcome, WavePhase},
    units::{BySide, Side, Unit},
};
use crate::batch::{Mean, Measures};

pub const MEASURES: Measures = Measures {
    outcomes: &["captures", "clears", "holds", "both_destroyed", "both_survive"],
    wins: 2,
    opponent: "defender",
    means: MEANS,
};

/// The means that the game reports, in the order of [`Ending::figures`] and [`OutcomeDistribution::means`].
pub const MEANS: &[Mean; 9] = &[
    Mean::low("attacker_ipc_loss"),
    Mean::high("defender_ipc_loss"),
    Mean::high("attacker_units_left"),
    Mean::low("defender_units_left"),
    Mean::low("rounds"),
    Mean::high("swing"),
    Mean::high("stranded_planes"),
    Mean::high(DAMAGE),
    Mean::high(TAKES_AND_KEEPS),
];
/// The name of the mean damage, which only a raid has.
pub const DAMAGE: &str = "damage";
/// The name of the chance to capture and then survive the counter-attack, if the scenario has one.
pub const TAKES_AND_KEEPS: &str = "takes_and_keeps";

impl Plan {
    /// Whether one of [`MEANS`] means anything in this attack.
    pub fn has_mean(&self, name: &str) -> bool {
        match name {
            DAMAGE => self.is_a_raid(),
            TAKES_AND_KEEPS => !self.scenario.counter.is_empty(),
            _ => true,
        }
    }
}

/// The state of the attack once a battle is over. Its sides are the scenario's, even after a counter-attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ending {
    /// Each side's survivors from all the battles so far.
    pub survivors: BySide<Force>,
    pub ipc_lost: BySide<u32>,
    /// The outcome of the whole attack.
    pub outcome: Outcome,
    /// The outcome of the last battle alone, for the side that attacked in it.
    pub result: Outcome,
    pub is_retaken: bool,
    /// The number of defending planes left with no carrier to land on.
    pub stranded: u16,
    pub damage: u16,
    /// The battle that follows, or `None` if the attack is over.
    pub next: Option<Fight>,
}

impl Ending {
    pub fn before_any_wave(plan: &Plan) -> Self {
        let landing = &plan.scenario.landing;
        Self {
            survivors: BySide::from_array([
                landing.attackers + landing.overland,
                plan.first().defenders + landing.shore,
            ]),
            ipc_lost: BySide::default(),
            outcome: Outcome::Holds,
            result: Outcome::Holds,
            is_retaken: false,
            stranded: 0,
            damage: 0,
            next: Some(plan.first()),
        }
    }

    /// The state of the attack after `fight` has ended with `board`.
    pub fn then(&self, plan: &Plan, fight: Fight, board: &Board) -> Self {
        let (wave, result) = (&plan.waves[fight.wave], plan.result(fight, board));
        let (had, has) = (wave.worth(&plan.board(fight)), wave.worth(board));
        let [mut attackers, defenders] = Side::BOTH.map(|side| self.survivors[wave.owner(side)]);
        match wave.phase {
            WavePhase::Sea => attackers = attackers - (wave.cargo - wave.afloat(board)),
            WavePhase::Landing => attackers = attackers - wave.attackers.unmarked(),
            _ => {}
        }
        let [attackers_left, mut defenders_left] = Side::BOTH.map(|side| plan.repaired(board[side].alive()));
        // A gun that changes hands is neither side's survivor.
        if result == Outcome::Captures || wave.phase == WavePhase::Counter {
            defenders_left[Piece::plain(Unit::Aaa)] = 0;
        }
        let survivors = BySide::from_array([
            attackers + attackers_left.change_mark(Mark::Landed, Mark::None),
            defenders - fight.defenders + defenders_left,
        ]);
        Self {
            survivors: BySide::from_fn(|owner| survivors[wave.owner(owner)]),
            ipc_lost: self.ipc_lost.map(|side, before| before + had[side] - has[side]),
            outcome: plan.outcome(fight, board),
            result,
            is_retaken: wave.phase == WavePhase::Counter && result == Outcome::Captures,
            stranded: if wave.is_naval { wave.stranded(&defenders_left) } else { self.stranded },
            damage: self.damage,
            next: plan.next_fight(fight.wave, board),
        }
    }

    /// The defender's loss minus the attacker's, in IPCs.
    pub fn swing(&self) -> i32 {
        self.ipc_lost[Side::Defender] as i32 - self.ipc_lost[Side::Attacker] as i32
    }

    /// This attack's value for each of [`MEANS`].
    pub fn figures(&self, rounds: u32) -> [i32; MEANS.len()] {
        let [attacker_loss, defender_loss] = self.ipc_lost.into_array().map(|lost| lost as i32);
        let [attackers, defenders] = self.survivors.into_array().map(|force| force.size() as i32);
        let [stranded, damage] = [self.stranded, self.damage].map(i32::from);
        let is_kept = self.outcome == Outcome::Captures && !self.is_retaken;
        [
            attacker_loss,
            defender_loss,
            attackers,
            defenders,
            rounds as i32,
            self.swing(),
            stranded,
            damage,
            is_kept.into(),
        ]
    }
}
