//! The part of the odds that a game with a score has: the score, the points, and each warband's night.

use std::{collections::BTreeMap, ops::AddAssign};

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ink;
use crate::{
    batch::add_by_key,
    games::swordcraft::{
        deployment::Deployment,
        model::Side,
        sim::{Battle, Objective, Occupation},
    },
    report::{Block, Histogram, Medium, Report, Scale, Span, Table, figure, heading, hint, plain, spans},
    text::{Vocabulary, percent},
};

/// The quantiles of the margin that are reported.
const QUANTILES: [(&str, f64); 5] = [("p10", 0.1), ("p25", 0.25), ("median", 0.5), ("p75", 0.75), ("p90", 0.9)];
const MARGIN_BARS: i32 = 24;
const OCCUPATIONS: [Occupation; 4] =
    [Occupation::Fighting, Occupation::OnAPoint, Occupation::WalkingBack, Occupation::Down];

/// Sums over the runs. It stays empty in a line fight.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreTally {
    pub score: EnumMap<Side, u64>,
    /// How many runs ended at each margin: Gold's score less Blue's.
    margins: BTreeMap<i32, u64>,
    /// The ticks for which each point scored for each side.
    held: BTreeMap<(usize, Side), u64>,
    /// How many times each point was taken from the other side.
    changes: BTreeMap<usize, u64>,
    /// Keyed by side and by index in that side's army, because not every run fields every warband.
    warbands: BTreeMap<(Side, Option<usize>), WarbandTotals>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct WarbandTotals {
    runs: u64,
    fielded: u64,
    falls: u64,
    downed: u64,
    ticks: EnumMap<Occupation, u64>,
}

impl AddAssign for WarbandTotals {
    fn add_assign(&mut self, more: Self) {
        (self.runs, self.fielded) = (self.runs + more.runs, self.fielded + more.fielded);
        (self.falls, self.downed) = (self.falls + more.falls, self.downed + more.downed);
        self.ticks = self.ticks.map(|occupation, ticks| ticks + more.ticks[occupation]);
    }
}

impl WarbandTotals {
    fn each_run(self, sum: u64) -> f64 {
        sum as f64 / self.runs as f64
    }

    fn share(self, occupation: Occupation) -> f64 {
        self.ticks[occupation] as f64 / self.ticks.values().sum::<u64>().max(1) as f64
    }
}

/// Each side's score in a finished battle. Zero if the game has none.
pub fn score_of(battle: &Battle) -> EnumMap<Side, u32> {
    let has_a_score = battle.deployment().scenario.has_a_score();
    if has_a_score { battle.resource::<Objective>().score(battle.scoreboard().downed) } else { EnumMap::default() }
}

impl ScoreTally {
    pub fn add(&mut self, battle: &Battle) {
        let (board, deployment, score) = (battle.scoreboard(), battle.deployment(), score_of(battle));
        self.score = self.score.map(|side, sum| sum + u64::from(score[side]));
        if deployment.scenario.has_a_score() {
            add_by_key(&mut self.margins, [(score[Side::Gold] as i32 - score[Side::Blue] as i32, 1)]);
        }
        for (index, point) in battle.resource::<Objective>().points().iter().enumerate() {
            add_by_key(&mut self.held, point.held_ticks.into_iter().map(|(side, ticks)| ((index, side), ticks.into())));
        }
        let changes = board.captures.iter().filter(|capture| capture.is_from_the_enemy);
        add_by_key(&mut self.changes, changes.map(|capture| (capture.point, 1)));
        for (index, (warband, &ticks)) in deployment.warbands.iter().zip(&board.time_spent).enumerate() {
            let mut totals = WarbandTotals { runs: 1, ticks, ..WarbandTotals::default() };
            let fighters =
                deployment.squads.iter().filter(|squad| squad.warband == index).flat_map(|squad| squad.fighters());
            for stats in fighters.map(|id| board.fighters[id.index()]) {
                totals += WarbandTotals {
                    fielded: 1,
                    falls: stats.falls.into(),
                    downed: stats.kills.into(),
                    ..WarbandTotals::default()
                };
            }
            add_by_key(&mut self.warbands, [((warband.side, warband.written), totals)]);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.score = self.score.map(|side, sum| sum + other.score[side]);
        add_by_key(&mut self.margins, other.margins);
        add_by_key(&mut self.held, other.held);
        add_by_key(&mut self.changes, other.changes);
        add_by_key(&mut self.warbands, other.warbands);
    }

    pub fn has_a_score(&self) -> bool {
        !self.margins.is_empty()
    }

    /// The least margin that at least `share` of the runs did not exceed.
    fn margin_at(&self, share: f64) -> i32 {
        let (wanted, mut seen) = (share * self.margins.values().sum::<u64>() as f64, 0);
        let reaches = |(_, count): &(&i32, &u64)| {
            seen += **count;
            seen as f64 >= wanted
        };
        self.margins.iter().find(reaches).map_or(0, |(&margin, _)| margin)
    }

    /// `ticks` is the length of all the runs together.
    pub fn report(&self, deployment: &Deployment, [runs, ticks]: [u64; 2], medium: Medium) -> Report<'static> {
        self.report_score(runs, medium)
            .then(self.report_points(deployment, [runs, ticks]))
            .then(self.report_warbands(deployment))
    }

    fn report_score(&self, runs: u64, medium: Medium) -> Report<'static> {
        if !self.has_a_score() {
            return Report::default();
        }
        let [gold, blue] = self.score.into_array().map(|sum| sum as f64 / runs as f64);
        let unit = if self.held.is_empty() { "enemies downed" } else { "seconds on a point" };
        let lead = |share| match self.margin_at(share) {
            0 => "level".into(),
            margin => format!("{} by {}", if margin > 0 { Side::Gold } else { Side::Blue }.title(), margin.abs()),
        };
        let mut report = Report::from_iter([
            heading("The score"),
            format!("On average Gold {gold:.0}, Blue {blue:.0}, in {unit}.").into(),
            format!("The middle result is {}. Four in five lie between {} and {}.", lead(0.5), lead(0.1), lead(0.9))
                .into(),
        ]);
        report.blocks.extend((medium != Medium::Print).then(|| self.histogram(runs)));
        let quantiles = QUANTILES.map(|(name, share)| (name.to_owned(), self.margin_at(share).into()));
        report.set(json!({ "margin": Value::Object(quantiles.into_iter().collect()) }));
        report.sheet.extend(
            QUANTILES.map(|(name, share)| figure(["margin", "gold", "", name], &[self.margin_at(share).into()])),
        );
        report
    }

    /// Gold's wins are to the left, as in the bar of shares.
    fn histogram(&self, runs: u64) -> Block {
        let width = (self.margin_at(1.0) - self.margin_at(0.0)) / MARGIN_BARS + 1;
        let mut bins = BTreeMap::new();
        add_by_key(&mut bins, self.margins.iter().map(|(margin, &count)| ((-margin).div_euclid(width), count)));
        let bar = |(bin, count): (i32, u64)| {
            let ink = ink(if bin < 0 { Side::Gold } else { Side::Blue });
            ((f64::from(bin) + 0.5) * f64::from(width), 100.0 * count as f64 / runs as f64, ink)
        };
        Block::Histogram(Histogram {
            bars: bins.into_iter().map(bar).collect(),
            bar_width: width.into(),
            scale: Scale::Unsigned,
        })
    }

    fn report_points(&self, deployment: &Deployment, [runs, ticks]: [u64; 2]) -> Report<'static> {
        let (mut report, mut rows, mut fields) = (Report::default(), Vec::new(), Vec::new());
        for index in 0..self.held.len() / Side::BOTH.len() {
            let [gold, blue] = Side::BOTH.map(|side| self.held[&(index, side)] as f64 / ticks as f64);
            let (name, nobody) = (deployment.scenario.point_name(index), (1.0 - gold - blue).max(0.0));
            let changes = self.changes.get(&index).map_or(0.0, |&count| count as f64 / runs as f64);
            rows.push(spans![name.clone(), percent(gold), percent(blue), percent(nobody), format!("{changes:.1}")]);
            fields.push(json!({ "name": name, "gold": gold, "blue": blue, "nobody": nobody, "changes": changes }));
            let figures = [("gold", "held", gold), ("blue", "held", blue), ("", "changes", changes)];
            report
                .sheet
                .extend(figures.map(|(side, measure, value)| figure(["point", side, &name, measure], &[value])));
        }
        if !rows.is_empty() {
            report.add(Block::Gap);
            report.add(Table::new(&["Time held", "Gold", "Blue", "Nobody", "Changes"], 1, rows));
            report.set(json!({ "points": fields }));
        }
        report
    }

    fn report_warbands(&self, deployment: &Deployment) -> Report<'static> {
        let (mut report, mut fields) = (Report::default(), Vec::new());
        let (mut counts, mut times) = (Vec::new(), Vec::new());
        for (&(side, written), &totals) in &self.warbands {
            let name =
                written.map_or(side.title(), |index| deployment.scenario.armies[side].warbands[index].name.to_string());
            let each = [("size", totals.fielded), ("falls", totals.falls), ("downed", totals.downed)];
            let each = each.map(|(measure, sum)| (measure.to_owned(), totals.each_run(sum)));
            let shares = OCCUPATIONS.map(|occupation| (occupation.name().replace(' ', "_"), totals.share(occupation)));
            let is_shared = deployment.scenario.armies[side.enemy()].warbands.iter().any(|other| other.name.is(&name));
            let shown = if is_shared { format!("{} {name}", side.title()) } else { name.clone() };
            let title = || Span::from(plain(&shown).ink(ink(side)));
            counts.push(Vec::from_iter(
                [title()].into_iter().chain(each.iter().map(|(_, mean)| format!("{mean:.0}").into())),
            ));
            times.push(Vec::from_iter(
                [title()].into_iter().chain(shares.iter().map(|&(_, share)| percent(share).into())),
            ));
            let mut entry = json!({ "side": side.name(), "name": name });
            for (measure, value) in each.into_iter().chain(shares) {
                report.sheet.extend([figure(["warband", side.name(), &name, &measure], &[value])]);
                entry[measure] = value.into();
            }
            fields.push(entry);
        }
        if !fields.is_empty() {
            report.blocks.extend([
                Block::Gap,
                Table::new(&["Warband", "Size", "Falls", "Downed"], 1, counts).into(),
                Block::Gap,
                Table::new(&["Time", "Fighting", "On a point", "Walking back", "Down"], 1, times).into(),
            ]);
            report.add(hint("The rest goes on marching and waiting."));
            report.set(json!({ "warbands": fields }));
        }
        report
    }
}
