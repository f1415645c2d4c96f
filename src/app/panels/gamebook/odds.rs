//! The chance of surviving: exact and by dice, for each strategy, and what is left afterwards.

use bevy_egui::egui::{Color32, Grid, RichText, Ui};
use egui_plot::{Bar, BarChart};

use crate::{
    Odds,
    app::{
        panels::{
            histogram::histogram,
            widgets::{SUCCESS, WARNING, bar, heading, hint, runs},
        },
        playground::Playground,
    },
    games::fantasy::{
        scenario::DEFAULT_RUNS,
        study::by_skill,
        tally::{Histogram, Tally},
    },
    text::{counted, grouped, percent},
};

/// The answer in one line, for over the form on a small screen.
pub fn headline(ui: &mut Ui, playground: &mut Playground) {
    let book = &mut playground.gamebook;
    let route = book.document.scenario().ready.clone();
    let verdict = book.solution().map(|solution| Odds::fantasy(&route, &solution, &book.dice().tally()).verdict);
    ui.label(RichText::new(verdict.as_deref().unwrap_or("…")).size(18.0).strong());
}

pub fn show(ui: &mut Ui, playground: &mut Playground) -> Option<()> {
    let book = &mut playground.gamebook;
    let (solution, route) = (book.solution()?, book.document.scenario().ready.clone());
    let (dice, mut draft) = (book.dice(), route.scenario.clone());
    let tally = dice.tally();
    let odds = Odds::fantasy(&route, &solution, &tally);
    ui.label(RichText::new(&odds.verdict).size(22.0).strong());
    match &odds.caveat {
        Some(caveat) => ui.colored_label(WARNING, format!("Note: {caveat}.")),
        None => hint(ui, "That figure is exact."),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label("With real dice,");
        runs(ui, &mut draft.header, DEFAULT_RUNS, " fights");
        if let Some(chance) = odds.sampled.as_ref().and_then(|sampled| sampled.chance("hero")) {
            let so_far = if tally.runs < dice.runs { format!(" after {}", grouped(tally.runs)) } else { String::new() };
            ui.label(format!(
                "give {}{so_far} (95% interval {:.1} to {:.1})",
                percent(chance.p),
                100.0 * chance.low,
                100.0 * chance.high
            ));
        }
        if dice.is_running() && ui.button("Cancel").clicked() {
            dice.cancel();
        }
    });

    heading(ui, "By use of Luck");
    let width = (ui.available_width() - 220.0).clamp(60.0, 420.0);
    Grid::new("strategies").show(ui, |ui| {
        for prospect in book.prospects().unwrap_or_default() {
            ui.selectable_value(&mut draft.strategy, prospect.strategy, prospect.strategy.label());
            let colour = if draft.strategy == prospect.strategy { SUCCESS } else { Color32::from_gray(130) };
            bar(ui, width, prospect.survives.unwrap_or(0.0) as f32, None, colour);
            ui.label(
                prospect
                    .survives
                    .map_or("not solved".into(), |p| percent(p) + if prospect.is_exact { "" } else { " by dice" }),
            );
            ui.end_row();
        }
    });
    if draft.hero.sheet.is_none() {
        heading(ui, "By the Skill rolled");
        Grid::new("skills").show(ui, |ui| {
            for (skill, p) in by_skill(&solution, &tally) {
                ui.label(format!("Skill {skill}"));
                bar(ui, width, p as f32, None, SUCCESS);
                ui.label(percent(p));
                ui.end_row();
            }
        });
    }
    plots(ui, &odds, &tally);
    playground.edit_gamebook(&draft, ui.ctx().dragged_id());
    Some(())
}

fn plots(ui: &mut Ui, odds: &Odds, tally: &Tally) {
    let mean = |name| odds.exact.as_ref().and_then(|exact| exact.mean(name)).or(odds.sampled.as_ref()?.mean(name));
    let plots = [
        ("Rounds", "rounds", &tally.rounds),
        ("A survivor's Stamina", "stamina_left", &tally.stamina_left),
        ("A survivor's Luck", "luck_left", &tally.luck_left),
    ];
    for (title, name, Histogram { counts, .. }) in plots.into_iter().filter(|(.., of)| !of.counts.is_empty()) {
        heading(ui, &format!("{title}: {:.1} on average", mean(name).unwrap_or_default()));
        let total: u64 = counts.iter().sum();
        let bars = (0_u32..)
            .zip(counts)
            .filter(|&(_, &count)| count > 0)
            .map(|(value, &count)| Bar::new(value.into(), 100.0 * count as f64 / total as f64).width(0.9));
        histogram(name)
            .include_x(0.0)
            .set_margin_fraction(bevy_egui::egui::vec2(0.0, 0.05))
            .show(ui, |plot| plot.bar_chart(BarChart::new(bars.collect()).color(SUCCESS)));
    }
    hint(ui, format!("The plots are of {} with real dice.", counted(tally.runs, "fight")));
}
