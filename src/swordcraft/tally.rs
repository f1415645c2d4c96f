//! Swordcraft as a batch: what is kept of many battles, in memory that does not grow with their number.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use enum_map::EnumMap;

use super::{
    battle::{Battle, Scoreboard},
    estimates::TICKS_PER_SECOND,
    muster::Muster,
    side::Side,
};
use crate::{batch, dice::RunId};

#[derive(Debug, Clone, Default, PartialEq)]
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

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Totals {
    pub survived: u64,
    pub hits: u64,
    pub kills: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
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
            let bucket = self.survivors[side].entry(board.standing[side]).or_insert(Bucket { count: 0, example: run });
            *bucket = Bucket { count: bucket.count + 1, example: bucket.example.min(run) };
        }
        self.fighters.resize(board.fighters.len(), Totals::default());
        for (totals, score) in self.fighters.iter_mut().zip(&board.fighters) {
            totals.survived += u64::from(score.is_up);
            totals.hits += u64::from(score.hits);
            totals.kills += u64::from(score.kills);
        }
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
}

impl batch::Game for Arc<Muster> {
    type Table = Option<(Battle, RunId)>;
    type Tally = Tally;
    const RUNS_AT_ONCE: u32 = 1;

    fn fight(&self, table: &mut Self::Table, seed: u32, runs: RangeInclusive<u32>, stop: &dyn Fn() -> bool) -> bool {
        let id = RunId { seed, run: *runs.start() };
        let battle = match table.take() {
            Some((mut battle, _)) => {
                battle.restart(id);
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
