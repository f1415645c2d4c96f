//! The counts that a batch keeps for the debrief: where our fighters fall, to what, and which early events occurred.

use std::{cmp::Reverse, collections::BTreeMap, ops::AddAssign};

use bevy_math::Vec2;
use enum_map::EnumMap;
use serde::{Deserialize, Serialize};
use tiny_sort::stable::sort_by;

use crate::{
    batch::{Wins, add_by_key},
    games::swordcraft::{
        deployment::Deployment,
        model::{FighterId, Role, Side, Tier, right_of},
        sim::{Cause, Scoreboard},
    },
    text::vocabulary,
};

/// How many cells the map has along the arena's longer side.
const CELLS: f32 = 24.0;
/// A cause is an indicator if it accounts for at least this fraction of a side's early falls.
const MIN_CAUSE_SHARE: f32 = 1.0 / 3.0;
/// The least denominator of that fraction, so that one or two falls do not count as a pattern.
const MIN_FALLS: usize = 4;

vocabulary! {
    /// The part of the army in which a fighter deployed.
    pub enum LinePosition: "a place in the line" {
        Left = "left",
        Centre = "centre",
        Right = "right",
        Behind = "behind the line",
        Detached = "wings and reserve",
    }
}

vocabulary! {
    /// An early event that happens in only some battles, and may predict the result without merely restating it.
    pub enum Indicator: "a sign" {
        FirstDown = "the first to fall is one of ours",
        Outflanked = "a third of our early falls are from the flank or the rear",
        Outflanking = "a third of their early falls are from the flank or the rear",
        Seams = "a third of our early falls are at seams",
        Shot = "a third of our early falls are to missiles",
        HealerDown = "one of our healers falls early",
        TheirHealerDown = "one of their healers falls early",
        LongWeaponDown = "one of our long weapons falls early",
    }
}

/// A number of falls, and the run that shows them best.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct FallCount {
    pub count: u64,
    /// `(lost, falls, run)`, of which the greatest is kept: a loss before a win, then most falls, then the earliest
    /// run.
    example: Option<(bool, u64, Reverse<u32>)>,
}

impl FallCount {
    fn in_run(run: u32, is_lost: bool, count: u64) -> Self {
        Self { count, example: (count > 0).then_some((is_lost, count, Reverse(run))) }
    }

    pub fn example(self) -> Option<u32> {
        self.example.map(|(.., Reverse(run))| run)
    }
}

impl AddAssign for FallCount {
    fn add_assign(&mut self, more: Self) {
        (self.count, self.example) = (self.count + more.count, self.example.max(more.example));
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Debrief {
    pub by_cause: BTreeMap<Cause, FallCount>,
    pub by_station: BTreeMap<LinePosition, FallCount>,
    /// How many fighters deployed in each position, summed over the runs.
    pub stationed: BTreeMap<LinePosition, u64>,
    /// Keyed by the map's row, from Gold's edge, and column, from Gold's left.
    pub by_cell: BTreeMap<(u8, u8), FallCount>,
    /// Gold's wins among the runs in which each indicator occurred.
    pub signs: BTreeMap<Indicator, Wins>,
    /// The first run in which each indicator occurred, keyed also by whether Gold won it.
    pub sign_examples: BTreeMap<(Indicator, bool), u32>,
}

pub fn cell_metres(arena: Vec2) -> f32 {
    arena.max_element() / CELLS
}

impl Debrief {
    pub fn add(&mut self, run: u32, deployment: &Deployment, board: &Scoreboard) {
        let is_won = board.ending.is_some_and(|ending| ending.winner == Some(Side::Gold));
        let (stations, cell) = (stations(deployment), cell_metres(deployment.ground.arena));
        let ours = || board.falls.iter().filter(|fall| stations.contains_key(&fall.victim));
        fn counted<K: Ord>(keys: impl Iterator<Item = K>, run: u32, is_won: bool) -> BTreeMap<K, FallCount> {
            let mut counts = BTreeMap::new();
            add_by_key(&mut counts, keys.map(|key| (key, 1)));
            counts.into_iter().map(|(key, count)| (key, FallCount::in_run(run, !is_won, count))).collect()
        }
        let signs = signs(deployment, board, |id| stations.contains_key(&id));
        let mut stationed = BTreeMap::new();
        add_by_key(&mut stationed, stations.values().map(|&station| (station, 1)));
        self.merge(Self {
            by_cause: counted(ours().map(|fall| fall.cause), run, is_won),
            by_station: counted(ours().map(|fall| stations[&fall.victim]), run, is_won),
            by_cell: counted(ours().map(|fall| ((fall.at.y / cell) as u8, (fall.at.x / cell) as u8)), run, is_won),
            stationed,
            signs: signs.iter().map(|&indicator| (indicator, Wins::of(is_won))).collect(),
            sign_examples: signs.iter().map(|&indicator| ((indicator, is_won), run)).collect(),
        });
    }

    pub fn merge(&mut self, other: Self) {
        add_by_key(&mut self.by_cause, other.by_cause);
        add_by_key(&mut self.by_station, other.by_station);
        add_by_key(&mut self.stationed, other.stationed);
        add_by_key(&mut self.by_cell, other.by_cell);
        add_by_key(&mut self.signs, other.signs);
        for (key, run) in other.sign_examples {
            self.sign_examples.entry(key).and_modify(|first| *first = run.min(*first)).or_insert(run);
        }
    }
}

/// Where each of our fighters deployed. The front rank is divided into three equal parts.
fn stations(deployment: &Deployment) -> BTreeMap<FighterId, LinePosition> {
    let (mut stations, mut front) = (BTreeMap::new(), Vec::new());
    for squad in deployment.our_squads() {
        for place in squad.ranks.places() {
            match squad.role {
                Role::Line if place.is_in_front => front.push(place.fighter),
                Role::Line | Role::Support => _ = stations.insert(place.fighter, LinePosition::Behind),
                _ => _ = stations.insert(place.fighter, LinePosition::Detached),
            }
        }
    }
    let rightwards = |id: &FighterId| deployment.fighter(*id).at.dot(right_of(Side::Gold.forward()));
    sort_by(&mut front, |a, b| rightwards(a).total_cmp(&rightwards(b)));
    let third = |place: usize| {
        [LinePosition::Left, LinePosition::Centre, LinePosition::Right][(6 * place + 3) / (2 * front.len())]
    };
    stations.extend(front.iter().enumerate().map(|(place, &id)| (id, third(place))));
    stations
}

/// The indicators that occurred in a battle. Only the first falls count, up to a quarter of all fighters: by the end,
/// everything has happened to the losing side.
fn signs(deployment: &Deployment, board: &Scoreboard, is_ours: impl Fn(FighterId) -> bool) -> Vec<Indicator> {
    let early = &board.falls[..board.falls.len().min(deployment.fighters.len().div_ceil(4))];
    let ours: Vec<_> = early.iter().filter(|fall| is_ours(fall.victim)).collect();
    let theirs: Vec<_> = early.iter().filter(|fall| deployment.fighter(fall.victim).side == Side::Blue).collect();
    let kit = |id| deployment.fighter(id).gear.kit.estimate();
    let [our_causes, their_causes] = [&ours, &theirs].map(|falls| {
        EnumMap::from_fn(|cause| {
            falls.iter().filter(|fall| fall.cause == cause).count() as f32 / falls.len().max(MIN_FALLS) as f32
        })
    });
    let seen = [
        (Indicator::FirstDown, early.first().is_some_and(|fall| is_ours(fall.victim))),
        (Indicator::Outflanked, our_causes[Cause::Flank] + our_causes[Cause::Rear] >= MIN_CAUSE_SHARE),
        (Indicator::Outflanking, their_causes[Cause::Flank] + their_causes[Cause::Rear] >= MIN_CAUSE_SHARE),
        (Indicator::Seams, our_causes[Cause::Seam] >= MIN_CAUSE_SHARE),
        (Indicator::Shot, our_causes[Cause::Missile] >= MIN_CAUSE_SHARE),
        (Indicator::HealerDown, ours.iter().any(|fall| kit(fall.victim).heals)),
        (Indicator::TheirHealerDown, theirs.iter().any(|fall| kit(fall.victim).heals)),
        (Indicator::LongWeaponDown, ours.iter().any(|fall| kit(fall.victim).tier == Tier::Polearm)),
    ];
    seen.into_iter().filter(|&(_, is_seen)| is_seen).map(|(indicator, _)| indicator).collect()
}
