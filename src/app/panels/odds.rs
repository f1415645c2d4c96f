//! Running the odds, with results that fill in as the battles finish.

use bevy_egui::egui::{Button, CollapsingHeader, Color32, Grid, ProgressBar, Ui};
use egui_plot::{Bar, BarChart};

use super::{
    histogram::histogram,
    widgets::{bar, editing, heading, hint, in_colour, runs},
};
use crate::{
    Odds, Performance, Sampled,
    app::{palette, playground::Playground, work::OddsRun},
    games::swordcraft::{model::Side, report::tally::Tally, scenario::DEFAULT_RUNS},
    text::{Vocabulary, grouped},
};

const DURATION_BARS: u32 = 24;

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    ui.horizontal(|ui| controls(ui, playground));
    let Some(run) = &playground.odds else {
        hint(ui, "Fights this battle many times over, with the same armies and other luck.");
        return;
    };
    let tally = run.tally();
    let state = match (run.is_running(), tally.runs < run.runs) {
        (true, _) => "so far",
        (false, true) => "before it was cancelled",
        (false, false) => "fought",
    };
    let progress = format!("{} of {} battles {state}", grouped(tally.runs), grouped(run.runs));
    ui.add(ProgressBar::new(tally.runs as f32 / run.runs as f32).text(progress));
    let odds = Odds::swordcraft(&playground.document.scenario().ready, &tally);
    let Some(sampled) = &odds.sampled else { return };

    chances(ui, sampled);
    ui.strong(&odds.verdict);
    watch(ui, playground, &tally);
    plots(ui, &tally, sampled);
    let by = &odds.breakdown;
    for (title, performances) in [("By squad", &by.squads), ("By kit", &by.kits), ("By named fighter", &by.fighters)] {
        if !performances.is_empty() {
            CollapsingHeader::new(title)
                .default_open(title == "By squad")
                .show_unindented(ui, |ui| table(ui, title, performances));
        }
    }
}

fn controls(ui: &mut Ui, playground: &mut Playground) {
    match playground.odds.as_ref().filter(|run| run.is_running()) {
        Some(run) if ui.button("Cancel").clicked() => run.cancel(),
        None if ui.button("Run the odds").clicked() => {
            let scenario = playground.document.scenario();
            playground.odds = Some(OddsRun::start(scenario.batch(None), scenario.clone()));
        }
        _ => {}
    }
    editing(ui, playground, |ui, draft| {
        runs(ui, &mut draft.header, DEFAULT_RUNS, " battles");
        Ok(())
    });
}

fn side_named(name: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| side.name() == name)
}

fn chances(ui: &mut Ui, sampled: &Sampled) {
    Grid::new("chances").min_col_width(30.0).show(ui, |ui| {
        for (name, chance) in &sampled.outcomes {
            let colour = side_named(name).map_or(Color32::GRAY, |side| palette::ink(side).into());
            ui.colored_label(colour, side_named(name).map_or("Draw".into(), Side::title));
            bar(ui, 128.0, chance.p as f32, Some((chance.low as f32, chance.high as f32)), colour.gamma_multiply(0.8));
            ui.label(format!("{:.1}%  ({:.0} to {:.0})", 100.0 * chance.p, 100.0 * chance.low, 100.0 * chance.high));
            ui.end_row();
        }
    });
    hint(ui, "In brackets, the 95% interval. It covers luck, not the estimates.");
}

fn watch(ui: &mut Ui, playground: &mut Playground, tally: &Tally) {
    ui.label("Watch, as Gold sees it:");
    ui.horizontal_wrapped(|ui| {
        let examples = [
            ("A typical win", tally.typical_win(Side::Gold)),
            ("A typical loss", tally.typical_win(Side::Blue)),
            ("The biggest upset", tally.biggest_upset()),
        ];
        for (title, run) in examples {
            let button = ui.add_enabled(run.is_some(), Button::new(title)).on_disabled_hover_text("There was none");
            if let Some(run) = run.filter(|_| button.clicked()) {
                playground.watch_run(run);
            }
        }
    });
}

fn plots(ui: &mut Ui, tally: &Tally, sampled: &Sampled) {
    let percent = |count: u64| 100.0 * count as f64 / tally.runs as f64;
    heading(ui, "The winner's survivors");
    histogram("survivors").show(ui, |plot| {
        for (side, sign) in [(Side::Gold, -1.0), (Side::Blue, 1.0)] {
            let bars = tally.survivors[side]
                .iter()
                .map(|(&up, bucket)| Bar::new(sign * f64::from(up), percent(bucket.count)).width(1.0));
            plot.bar_chart(BarChart::new(bars.collect()).color(palette::ink(side)));
        }
    });

    heading(ui, &format!("Seconds a battle lasts: {:.0} on average", sampled.mean("seconds").unwrap_or_default()));
    let (shortest, longest) =
        (tally.durations.keys().next().unwrap_or(&0), tally.durations.keys().next_back().unwrap_or(&0));
    let width = (longest - shortest) / DURATION_BARS + 1;
    let bars = (shortest / width..=longest / width).map(|bin| {
        let count = tally.durations.range(bin * width..(bin + 1) * width).map(|(_, count)| count).sum();
        Bar::new((f64::from(bin) + 0.5) * f64::from(width), percent(count)).width(width.into())
    });
    histogram("durations").show(ui, |plot| plot.bar_chart(BarChart::new(bars.collect()).color(Color32::LIGHT_GRAY)));
}

fn table(ui: &mut Ui, id: &str, performances: &[Performance]) {
    Grid::new(id).striped(true).max_col_width(130.0).show(ui, |ui| {
        for title in ["", "Survive", "Hits", "Kills"] {
            hint(ui, title).on_hover_text("For each fighter, in an average battle");
        }
        ui.end_row();
        for of in performances {
            let name = if of.size > 1 { format!("{} ({})", of.name, of.size) } else { of.name.clone() };
            ui.label(in_colour(side_named(of.side).unwrap_or(Side::Gold), name));
            ui.label(format!("{:.0}%", 100.0 * of.survives));
            ui.label(format!("{:.1}", of.hits));
            ui.label(format!("{:.2}", of.kills));
            ui.end_row();
        }
    });
}
