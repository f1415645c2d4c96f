//! The statistics collected from a batch of runs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::batch::{self, Mean, Measures, Sampled, Wins};

pub const MEASURES: Measures = Measures {
    outcomes: &["hero", "enemy"],
    wins: 1,
    opponent: "enemy",
    means: &[
        Mean::low("rounds"),
        Mean { is_of_wins: true, ..Mean::high("stamina_left") },
        Mean { is_of_wins: true, ..Mean::high("luck_left") },
    ],
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub runs: u64,
    pub wins: u64,
    pub rounds: Histogram,
    /// The Stamina at the end of each run that the hero survived.
    pub stamina_left: Histogram,
    /// The Luck at the end of each run that the hero survived.
    pub luck_left: Histogram,
    /// Wins and runs, by the hero's Skill.
    pub by_skill: BTreeMap<u32, (u64, u64)>,
}

/// Counts by value. Values over 10,000 share the last bin, but add in full to `total`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    pub counts: Vec<u64>,
    pub total: u64,
}

impl Histogram {
    pub(super) fn add(&mut self, value: u32) {
        let place = value.min(10_000) as usize;
        if place >= self.counts.len() {
            self.counts.resize(place + 1, 0);
        }
        self.counts[place] += 1;
        self.total += u64::from(value);
    }

    fn merge(&mut self, other: Self) {
        self.counts.resize(self.counts.len().max(other.counts.len()), 0);
        batch::add_up(&mut self.counts, other.counts);
        self.total += other.total;
    }
}

impl Tally {
    pub fn as_sampled(&self) -> Option<Sampled> {
        let mean = |histogram: &Histogram, count: u64| histogram.total as f64 / count.max(1) as f64;
        let means =
            [mean(&self.rounds, self.runs), mean(&self.stamina_left, self.wins), mean(&self.luck_left, self.wins)];
        (self.runs > 0).then(|| MEASURES.sampled(self.runs, [self.wins, self.runs - self.wins], means))
    }
}

impl batch::Tally for Tally {
    fn runs(&self) -> u64 {
        self.runs
    }

    fn reach(&self) -> f64 {
        Wins { runs: self.runs, won: self.wins }.estimate().reach()
    }

    fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        self.wins += other.wins;
        self.rounds.merge(other.rounds);
        self.stamina_left.merge(other.stamina_left);
        self.luck_left.merge(other.luck_left);
        for (skill, (wins, runs)) in other.by_skill {
            let of_skill = self.by_skill.entry(skill).or_default();
            *of_skill = (of_skill.0 + wins, of_skill.1 + runs);
        }
    }
}
