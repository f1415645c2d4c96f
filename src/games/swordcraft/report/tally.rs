//! Swordcraft as a batch: what is kept of many battles, in memory that does not grow with their number.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};

use crate::{
    batch::{self, Mean, Measures, Observation},
    dice::RunId,
    games::swordcraft::{
        deployment::Deployment,
        model::{Estimate, Side, TICKS_PER_SECOND, draws},
        sim::{Battle, Scoreboard, Stream},
    },
};

pub const MEASURES: Measures = Measures {
    outcomes: &["gold", "blue", "draw"],
    wins: 1,
    opponent: "blue",
    means: &[
        Mean { per_unit: TICKS_PER_SECOND as f64, ..Mean::low("seconds") },
        Mean::high("gold_up"),
        Mean::low("blue_up"),
        Mean::low("gold_seams"),
        Mean::high("blue_seams"),
    ],
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub runs: u64,
    pub wins: EnumMap<Side, u64>,
    pub ticks: u64,
    pub standing: EnumMap<Side, u64>,
    pub fighter_steps: u64,
    /// By fighter.
    pub fighters: Vec<Totals>,
    /// Battles by the whole seconds they lasted.
    pub durations: BTreeMap<u32, u64>,
    /// Each side's wins, by how many it had standing.
    pub survivors: EnumMap<Side, BTreeMap<u32, Bucket>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub survived: u64,
    pub hits: u64,
    pub kills: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bucket {
    pub count: u64,
    /// The lowest-numbered run in it.
    pub example: u32,
}

impl Tally {
    fn add(&mut self, run: u32, board: &Scoreboard) {
        let Some(ending) = board.ending else { return };
        self.runs += 1;
        self.ticks += u64::from(ending.ticks);
        self.fighter_steps += board.fighter_steps;
        *self.durations.entry(ending.ticks / TICKS_PER_SECOND).or_default() += 1;
        for side in Side::BOTH {
            self.standing[side] += u64::from(board.standing[side]);
        }
        if let Some(side) = ending.winner {
            self.wins[side] += 1;
            self.add_wins(side, board.standing[side], Bucket { count: 1, example: run });
        }
        self.fighters.resize(board.fighters.len(), Totals::default());
        for (totals, score) in self.fighters.iter_mut().zip(&board.fighters) {
            totals.survived += u64::from(score.is_up);
            totals.hits += u64::from(score.hits);
            totals.kills += u64::from(score.kills);
        }
    }

    fn add_wins(&mut self, side: Side, standing: u32, more: Bucket) {
        let bucket = self.survivors[side].entry(standing).or_insert(Bucket { count: 0, ..more });
        *bucket = Bucket { count: bucket.count + more.count, example: bucket.example.min(more.example) };
    }

    /// A run that `side` won with the median number standing.
    pub fn typical_win(&self, side: Side) -> Option<u32> {
        let mut seen = 0;
        let mut buckets = self.survivors[side].values();
        let median = buckets.find(|bucket| {
            seen += bucket.count;
            seen * 2 >= self.wins[side]
        });
        median.map(|bucket| bucket.example)
    }

    /// The widest win of the side that wins less often.
    pub fn biggest_upset(&self) -> Option<u32> {
        let underdog = if self.wins[Side::Gold] < self.wins[Side::Blue] { Side::Gold } else { Side::Blue };
        self.survivors[underdog].values().next_back().map(|bucket| bucket.example)
    }
}

impl batch::Tally for Tally {
    fn runs(&self) -> u64 {
        self.runs
    }

    fn fighter_steps(&self) -> u64 {
        self.fighter_steps
    }

    fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        self.ticks += other.ticks;
        self.fighter_steps += other.fighter_steps;
        other.durations.into_iter().for_each(|(seconds, count)| *self.durations.entry(seconds).or_default() += count);
        for (side, buckets) in other.survivors {
            self.wins[side] += other.wins[side];
            self.standing[side] += other.standing[side];
            buckets.into_iter().for_each(|(standing, bucket)| self.add_wins(side, standing, bucket));
        }
        self.fighters.resize(self.fighters.len().max(other.fighters.len()), Totals::default());
        for (totals, more) in self.fighters.iter_mut().zip(other.fighters) {
            totals.survived += more.survived;
            totals.hits += more.hits;
            totals.kills += more.kills;
        }
    }
}

impl batch::Sampler for Arc<Deployment> {
    type Table = Option<(Battle, RunId)>;
    type Tally = Tally;
    fn runs_at_once(&self) -> u32 {
        1
    }

    fn fight(&self, table: &mut Self::Table, seed: u32, runs: RangeInclusive<u32>, stop: &dyn Fn() -> bool) -> bool {
        let id = RunId { seed, run: *runs.start() };
        let battle = match table.take() {
            Some((mut battle, _)) => {
                battle.restart(self.clone(), id);
                battle
            }
            None => Battle::new(self.clone(), id),
        };
        let (battle, _) = table.insert((battle, id));
        while battle.ending().is_none() && !stop() {
            battle.step();
        }
        battle.ending().is_some()
    }

    fn count(&self, table: &Self::Table, tally: &mut Tally) {
        if let Some((battle, id)) = table {
            tally.add(id.run, battle.scoreboard());
        }
    }
}

impl batch::Observed for Arc<Deployment> {
    fn high_draws(&self, id: RunId) -> u128 {
        const { assert!(Estimate::LENGTH <= u128::BITS as usize) };
        draws(Stream::Estimates.dice(id)).into_values().rev().fold(0, |bits, draw| bits << 1 | u128::from(draw > 0.0))
    }

    fn observe(&self, table: &Self::Table, _: u32, observed: &mut [Observation]) {
        let Some((battle, ending)) = table.as_ref().and_then(|(battle, _)| Some((battle, battle.ending()?))) else {
            return;
        };
        let ([gold, blue], [gold_seams, blue_seams]) =
            (battle.scoreboard().standing.into_array(), self.seams.into_array().map(u32::from));
        let figures = [ending.ticks, gold, blue, gold_seams, blue_seams].map(|figure| figure as i32);
        observed[0] = Observation::new(ending.winner.map_or(2, |side| side as usize), figures);
    }
}
