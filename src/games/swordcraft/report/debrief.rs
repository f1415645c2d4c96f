//! The debrief: where our fighters fall and to what, and which early events go with wins and losses.

use bevy_math::Vec2;
use serde_json::{Value, json};
use tiny_sort::stable::sort_by;

use super::{
    falls::{Debrief, FallCount, Indicator, LinePosition, cell_metres},
    tally::Tally,
};
use crate::{
    batch::Wins,
    games::swordcraft::{deployment::Deployment, model::Side, scenario::Mode},
    report::{Action, Block, Density, Medium, Report, ReportColor, Span, Table, figure, hint, spans},
    text::{Vocabulary, percent},
};

/// The most predictors that are reported.
const MOST_PREDICTORS: usize = 3;
/// A place within these distances (m) of a point, a flag or a spawn is said to be at it, or near it.
const AT_A_LANDMARK: f32 = 8.0;
const NEAR_A_LANDMARK: f32 = 20.0;
/// An indicator is ignored if it is present, or absent, in less than this fraction of the runs.
const MIN_FREQUENCY: f64 = 0.03;

/// An indicator whose runs are won clearly more, or less, often than the rest.
struct Predictor {
    indicator: Indicator,
    with: Wins,
    without: Wins,
    example: Option<u32>,
}

pub fn report(deployment: &Deployment, tally: &Tally, medium: Medium) -> Report<'static> {
    let (debrief, runs) = (&tally.debrief, tally.runs as f64);
    let total = debrief.by_cause.values().map(|falls| falls.count).sum::<u64>() as f64;
    let share = |falls: &FallCount| falls.count as f64 / total;
    let each = |station: &LinePosition| debrief.by_station[station].count as f64 / debrief.stationed[station] as f64;
    let (map, predictors) = (map(deployment, debrief, runs), predictors(tally));
    let worst_cell = debrief.by_cell.iter().max_by_key(|(_, falls)| falls.count);
    let worst = worst_cell.map(|(&(row, column), falls)| {
        ([column, row].map(|cell| (f32::from(cell) + 0.5) * map.cell_metres), falls.example())
    });

    let mut report = Report::of_fields(json!({ "debrief": {
        "of": deployment.our_name(),
        "falls": total / runs,
        "causes": debrief.by_cause.iter().map(|(cause, falls)| json!({ "name": cause.name(), "share": share(falls), "run": falls.example() })).collect::<Value>(),
        "places": debrief.by_station.iter().map(|(station, falls)| json!({ "name": station.name(), "share": share(falls), "falls_each": each(station), "run": falls.example() })).collect::<Value>(),
        "map": {
            "cell_metres": map.cell_metres,
            "cells": debrief.by_cell.iter().map(|(&(row, column), falls)| json!({ "column": column, "row": row, "falls": falls.count as f64 / runs })).collect::<Value>(),
            "run": worst.and_then(|(_, run)| run),
        },
        "separators": predictors.iter().map(Predictor::fields).collect::<Value>(),
    }}));
    let Some(([x, y], example)) = worst else { return report };

    let watch = |run: Option<u32>| match (medium, run) {
        (Medium::Print, Some(run)) => format!("see run {run}").into(),
        _ => Span::Button("Watch", run.map(|run| Action::Watch { run })),
    };
    let row = |name: String, figure: String, share: f64, falls: &FallCount| {
        spans![name, figure, Span::bar(share, ReportColor::Red, 70.0), watch(falls.example())]
    };
    let causes = debrief
        .by_cause
        .iter()
        .map(|(cause, falls)| row(cause.title(), format!("{:3.0}%", 100.0 * share(falls)), share(falls), falls));
    let most = debrief.by_station.keys().map(each).fold(1.0, f64::max);
    let stations = debrief
        .by_station
        .iter()
        .map(|(station, falls)| row(station.title(), format!("{:.2}", each(station)), each(station) / most, falls));
    let mut blocks = vec![
        Block::line(spans![
            format!(
                "{}: {:.1} falls a battle, most thickly {}:",
                deployment.our_name(),
                total / runs,
                place_in_words(deployment, Vec2::new(x, y))
            ),
            watch(example)
        ]),
        Block::Density(map),
        Block::Gap,
        Table::new(&["Falls to"], usize::MAX, causes).into(),
        Block::Gap,
        Table::new(&["Falls each, by place"], usize::MAX, stations).into(),
        Block::Gap,
    ];
    blocks
        .extend(predictors.iter().map(|predictor| Block::line(spans![predictor.sentence(), watch(predictor.example)])));
    blocks.push(match predictors.is_empty() {
        true => "Nothing that was looked for clearly separates the wins from the losses.".into(),
        false => hint("These go with the result, and need not be its causes.").into(),
    });
    report.add(Block::Folded { title: "Debrief: where we fall", is_open: false, blocks });
    let rows =
        debrief.by_cause.iter().map(|(cause, falls)| figure(["falls", "gold", cause.name(), "share"], &[share(falls)]));
    report.sheet.extend(rows.collect::<Vec<_>>());
    report
}

/// A place as Gold's commander would name it: by the point, flag or spawn that it is near, or else by its part of the field.
fn place_in_words(deployment: &Deployment, at: Vec2) -> String {
    let scenario = &deployment.scenario;
    let whose = |side| if side == Side::Gold { "our" } else { "their" };
    let mut landmarks: Vec<_> = match scenario.mode {
        Mode::HoldThePoint => {
            scenario.points().enumerate().map(|(index, (_, at))| (scenario.point_name(index), at)).collect()
        }
        Mode::CaptureTheFlag => Side::BOTH.map(|side| (format!("{} flag", whose(side)), scenario.flag(side))).into(),
        Mode::Annihilation => Vec::new(),
    };
    let spawns = deployment.warbands.iter().filter_map(|warband| Some((warband.side, warband.spawn?.at)));
    landmarks.extend(spawns.map(|(side, at)| (format!("{} spawn", whose(side)), at)));
    let nearest =
        landmarks.into_iter().map(|(name, place)| (name, place.distance(at))).min_by(|a, b| a.1.total_cmp(&b.1));
    let thirds = (3.0 * at / scenario.arena).to_array().map(|third| (third as usize).min(2));
    match (nearest, thirds) {
        (Some((name, ..AT_A_LANDMARK)), _) => format!("at {name}"),
        (Some((name, distance)), _) if distance < NEAR_A_LANDMARK.min(scenario.arena.y / 4.0) => format!("near {name}"),
        (_, [across, along]) => {
            let across = ["on our left", "in the centre", "on our right"][across];
            format!("{across}, {}", ["at our end", "in midfield", "at their end"][along])
        }
    }
}

fn map(deployment: &Deployment, debrief: &Debrief, runs: f64) -> Density {
    let (arena, cell_metres) = (deployment.ground.arena, cell_metres(deployment.ground.arena));
    let [columns, rows] = (arena / cell_metres - 0.001).ceil().to_array().map(|cells| cells as u8);
    let falls = |cell| debrief.by_cell.get(&cell).map_or(0.0, |falls| falls.count as f64 / runs);
    Density {
        cell_metres,
        rows: (0..rows).map(|row| (0..columns).map(|column| falls((row, column))).collect()).collect(),
    }
}

/// The indicators that best predict the result, strongest first.
fn predictors(tally: &Tally) -> Vec<Predictor> {
    let predictor =
        |(&indicator, &with): (&Indicator, &Wins)| {
            let without = Wins { runs: tally.runs - with.runs, won: tally.wins[Side::Gold] - with.won };
            let is_common = with.runs.min(without.runs) as f64 >= MIN_FREQUENCY * tally.runs as f64;
            let example = tally.debrief.sign_examples.get(&(indicator, with.chance().p > without.chance().p)).copied();
            (is_common && with.estimate().clearly_differs(without.estimate(), Indicator::ALL.len()))
                .then_some(Predictor { indicator, with, without, example })
        };
    let mut all: Vec<_> = tally.debrief.signs.iter().filter_map(predictor).collect();
    let explained = |predictor: &Predictor| {
        (predictor.with.chance().p - predictor.without.chance().p).powi(2)
            * (predictor.with.runs * predictor.without.runs) as f64
    };
    sort_by(&mut all, |a, b| explained(b).total_cmp(&explained(a)));
    all.truncate(MOST_PREDICTORS);
    all
}

impl Predictor {
    fn sentence(&self) -> String {
        let [with, without] = [self.with, self.without].map(|wins| percent(wins.chance().p));
        format!("When {}, we win {with}, against {without} otherwise:", self.indicator)
    }

    fn fields(&self) -> Value {
        let [with, without] = [self.with, self.without].map(|wins| {
            let chance = wins.chance();
            json!({ "runs": wins.runs, "p": chance.p, "low": chance.low, "high": chance.high })
        });
        json!({ "when": self.indicator.name(), "with": with, "without": without, "run": self.example })
    }
}
