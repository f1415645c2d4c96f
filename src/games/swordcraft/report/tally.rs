//! A batch's totals, whose size does not grow with the number of battles.

use std::{collections::BTreeMap, ops::AddAssign};

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{
    falls::Debrief,
    score::{ScoreTally, score_of},
};
use crate::{
    batch::{self, Controls, Estimate, Estimated, Mean, Measured, Measures, Products, Wins, add_by_key},
    games::swordcraft::{
        deployment::Deployment,
        model::{FighterId, Kit, Side, TICKS_PER_SECOND},
        sim::{Battle, Ending, Luck, Scoreboard},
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
        Mean::high("gold_score"),
        Mean::low("blue_score"),
        // The margin: Gold's score less Blue's.
        Mean::high("score"),
    ],
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub runs: u64,
    pub wins: EnumMap<Side, u64>,
    /// For each outcome, the regression of whether it happened on Gold's luck.
    regressions: [Products; 3],
    pub ticks: u64,
    pub standing: EnumMap<Side, u64>,
    pub fighter_steps: u64,
    pub seams: EnumMap<Side, u64>,
    /// The runs in which the fighter whom each side protects fell.
    pub protected_falls: EnumMap<Side, u64>,
    /// Squads, kits and people are keyed by name, because each run may field different fighters.
    pub squads: BTreeMap<(Side, String), Totals>,
    pub kits: BTreeMap<(Side, Kit), Totals>,
    pub people: BTreeMap<(Side, String), Totals>,
    /// Gold's wins, keyed by the index of a drawn factor and the level that it came out at.
    pub by_doubt: BTreeMap<(usize, usize), Wins>,
    pub debrief: Debrief,
    pub score: ScoreTally,
    /// How many runs each mid-battle order took effect in, keyed by its index.
    pub commands: BTreeMap<usize, u64>,
    /// How many runs each step of a plan was begun in, keyed by side, squad name and the step's index.
    pub steps: BTreeMap<(Side, String, usize), u64>,
    /// How many battles lasted each whole number of seconds.
    pub durations: BTreeMap<u32, u64>,
    /// Each side's wins, keyed by how many fighters it had standing or, with respawn and a score, by its margin.
    pub survivors: EnumMap<Side, BTreeMap<u32, Bucket>>,
}

/// Sums over the runs for one squad, kit or named person.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// How many runs fielded any of these fighters.
    pub runs: u64,
    /// How many fighters were fielded, summed over those runs.
    pub fielded: u64,
    pub survived: u64,
    pub hits: u64,
    pub kills: u64,
    pub falls: u64,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, more: Self) {
        (self.runs, self.fielded) = (self.runs + more.runs, self.fielded + more.fielded);
        (self.survived, self.hits, self.kills) =
            (self.survived + more.survived, self.hits + more.hits, self.kills + more.kills);
        self.falls += more.falls;
    }
}

impl Totals {
    fn of(fighters: impl IntoIterator<Item = FighterId>, board: &Scoreboard) -> Self {
        let mut totals = Self { runs: 1, ..Self::default() };
        for stats in fighters.into_iter().map(|id| board.fighters[id.index()]) {
            totals += Self {
                runs: 0,
                fielded: 1,
                survived: stats.is_up.into(),
                hits: stats.hits.into(),
                kills: stats.kills.into(),
                falls: stats.falls.into(),
            };
        }
        totals
    }
}

/// The wins that ended with one number of survivors.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bucket {
    pub count: u64,
    /// The lowest-numbered of those runs.
    pub example: u32,
}

impl Tally {
    pub fn add(&mut self, run: u32, battle: &Battle) {
        let (board, deployment) = (battle.scoreboard(), battle.deployment());
        let Some(ending) = board.ending else { return };
        self.runs += 1;
        for (outcome, regression) in self.regressions.iter_mut().enumerate() {
            let terms = luck_of(battle).with_result((outcome == outcome_of(ending)).into());
            regression.merge(&Products::of(run, terms, terms));
        }
        self.ticks += u64::from(ending.ticks);
        self.fighter_steps += board.fighter_steps;
        *self.durations.entry(ending.ticks / TICKS_PER_SECOND).or_default() += 1;
        for side in Side::BOTH {
            self.standing[side] += u64::from(board.standing[side]);
            self.seams[side] += u64::from(deployment.seams[side]);
            let has_fallen = deployment.protected[side].is_some_and(|id| board.fighters[id.index()].falls > 0);
            self.protected_falls[side] += u64::from(has_fallen);
        }
        if let Some(side) = ending.winner {
            self.wins[side] += 1;
            let (score, scenario) = (score_of(battle), &deployment.scenario);
            let is_by_score = scenario.has_respawn() && scenario.has_a_score();
            let margin =
                if is_by_score { score[side].saturating_sub(score[side.enemy()]) } else { board.standing[side] };
            self.add_wins(side, margin, Bucket { count: 1, example: run });
        }
        let won = Wins::of(ending.winner == Some(Side::Gold));
        add_by_key(&mut self.by_doubt, deployment.levels.iter().copied().enumerate().map(|level| (level, won)));
        self.debrief.add(run, deployment, board);
        self.score.add(battle);
        self.add_fighter_stats(deployment, board);
        add_by_key(&mut self.commands, BTreeMap::from_iter(board.heard.iter().map(|&(.., command)| (command, 1))));
        for (squad, &begun) in deployment.squads.iter().zip(&board.steps_begun) {
            add_by_key(
                &mut self.steps,
                (0..begun.min(squad.plan.len())).map(|step| ((squad.side, squad.name.clone(), step), 1)),
            );
        }
    }

    fn add_fighter_stats(&mut self, deployment: &Deployment, board: &Scoreboard) {
        let squads = deployment
            .squads
            .iter()
            .map(|squad| ((squad.side, squad.name.clone()), Totals::of(squad.fighters(), board)));
        add_by_key(&mut self.squads, squads);
        let mut kits = BTreeMap::<_, Vec<_>>::new();
        for (id, spec) in deployment.fighter_ids().zip(&deployment.fighters) {
            kits.entry((spec.side, spec.gear.kit)).or_default().push(id);
            add_by_key(
                &mut self.people,
                spec.name.as_ref().map(|name| ((spec.side, name.to_string()), Totals::of([id], board))),
            );
        }
        add_by_key(&mut self.kits, kits.into_iter().map(|(kit, fighters)| (kit, Totals::of(fighters, board))));
    }

    fn add_wins(&mut self, side: Side, standing: u32, more: Bucket) {
        let bucket = self.survivors[side].entry(standing).or_insert(Bucket { count: 0, ..more });
        *bucket = Bucket { count: bucket.count + more.count, example: bucket.example.min(more.example) };
    }

    pub fn estimated(&self) -> Estimated {
        let mut chances = self.regressions.each_ref().map(|regression| Estimate::of_a_chance(regression, self.runs));
        // The chances add up to 1, unless one came out below 0 and was raised to it. The likeliest gives that back.
        let excess = chances.iter().map(|chance| chance.p).sum::<f64>() - 1.0;
        let likeliest = chances.iter_mut().max_by(|a, b| a.p.total_cmp(&b.p)).expect("there are outcomes");
        likeliest.p = (likeliest.p - excess.max(0.0)).max(likeliest.low);
        Estimated { outcomes: MEASURES.outcomes.iter().copied().zip(chances).collect() }
    }

    pub fn gold_wins(&self) -> Measured {
        Measured { chance: self.estimated().outcomes[0].1, wins: Wins { runs: self.runs, won: self.wins[Side::Gold] } }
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

    /// The run with the most survivors among the wins of the side that wins less often.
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

    fn reach(&self) -> f64 {
        self.estimated().outcomes.iter().map(|(_, chance)| chance.reach()).fold(0.0, f64::max)
    }

    fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        self.regressions.iter_mut().zip(&other.regressions).for_each(|(products, more)| products.merge(more));
        self.ticks += other.ticks;
        self.fighter_steps += other.fighter_steps;
        add_by_key(&mut self.durations, other.durations);
        for (side, buckets) in other.survivors {
            self.wins[side] += other.wins[side];
            self.standing[side] += other.standing[side];
            self.seams[side] += other.seams[side];
            self.protected_falls[side] += other.protected_falls[side];
            buckets.into_iter().for_each(|(standing, bucket)| self.add_wins(side, standing, bucket));
        }
        add_by_key(&mut self.squads, other.squads);
        add_by_key(&mut self.kits, other.kits);
        add_by_key(&mut self.people, other.people);
        add_by_key(&mut self.by_doubt, other.by_doubt);
        add_by_key(&mut self.commands, other.commands);
        add_by_key(&mut self.steps, other.steps);
        self.debrief.merge(other.debrief);
        self.score.merge(other.score);
    }
}

/// The ending's index in [`MEASURES`].
pub fn outcome_of(ending: Ending) -> usize {
    ending.winner.map_or(2, |side| side as usize)
}

pub fn luck_of(battle: &Battle) -> Controls {
    Controls::new(battle.resource::<Luck>().total.to_array())
}
