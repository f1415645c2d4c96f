//! Who wins, what it costs, and what is left.

use bevy_egui::egui::{Color32, Grid, RichText, Sense, Ui, vec2};
use egui_plot::{AxisHints, Bar, BarChart};

use super::ink;
use crate::{
    app::{
        panels::{
            histogram::histogram,
            widgets::{WARNING, bar, heading, hint, runs, waiting},
        },
        playground::Playground,
    },
    batch::Tally,
    games::axis::{
        distribution::OutcomeDistribution, plan::Plan, rules::Outcome, scenario::DEFAULT_RUNS, units::Side, words,
    },
    text::{Vocabulary, grouped, percent},
};

const SPREAD_BARS: i32 = 48;

/// Attacker, draw and defender at a glance.
pub fn headline(ui: &mut Ui, playground: &mut Playground) {
    let (solution, dice) = playground.battleboard.odds();
    let sampled = matches!(solution, Some(Err(_))).then(|| dice.tally()).filter(|dice| !dice.is_empty());
    // While it waits it keeps its size, so that nothing below it jumps.
    let distribution = solution.and_then(|solution| solution.as_ref().ok()).or(sampled.as_ref());
    let parts = [(Some(Side::Attacker), "Attacker wins"), (None, "Draw"), (Some(Side::Defender), "Defender wins")];
    ui.columns(parts.len(), |columns| {
        for (ui, (winner, title)) in columns.iter_mut().zip(parts) {
            ui.vertical_centered(|ui| {
                ui.label(title);
                let figure = distribution.map_or("…".into(), |distribution| percent(distribution.wins(winner)));
                ui.label(
                    RichText::new(figure).size((ui.available_width() / 6.0).min(28.0)).strong().color(ink(winner)),
                );
            });
        }
    });
    let (mut rest, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
    let width = rest.width();
    for (winner, _) in parts {
        let edge = rest.left() + width * distribution.map_or(0.0, |distribution| distribution.wins(winner) as f32);
        ui.painter().rect_filled(rest.with_max_x(edge), 0.0, ink(winner));
        rest.min.x = edge;
    }
}

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    headline(ui, playground);
    let plan = playground.battleboard.document.scenario().ready.clone();
    let (solution, run) = playground.battleboard.odds();
    let (Some(solution), dice) = (solution, run.tally()) else { return waiting(ui) };
    let (distribution, mut draft, mut copied) = (solution.as_ref().unwrap_or(&dice), plan.scenario.clone(), None);
    if let Err(why) = solution {
        ui.colored_label(WARNING, format!("These figures are sampled: {why}."));
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(if solution.is_ok() { "Exact, and checked with real dice in" } else { "From real dice in" });
        runs(ui, &mut draft.header, DEFAULT_RUNS, " battles");
        if dice.runs() < run.runs {
            ui.label(format!("({} fought)", grouped(dice.runs())));
        }
        if run.is_running() && ui.button("Cancel").clicked() {
            run.cancel();
        }
        if !distribution.is_empty() && ui.button("Copy results").clicked() {
            copied = Some(words::results(&plan, distribution, solution.is_ok()));
        }
    });
    if !distribution.is_empty() {
        outcomes(ui, distribution, &dice);
        waves(ui, &plan, distribution);
        heading(ui, "What it costs");
        ui.label(words::costs(distribution).join(" "));
        spreads(ui, distribution);
        survivors(ui, &plan, distribution);
    }
    copied.into_iter().for_each(|results| playground.copy(ui.ctx(), results, "the results"));
    playground.edit_battleboard(&draft, ui.ctx().dragged_id());
}

fn outcomes(ui: &mut Ui, distribution: &OutcomeDistribution, dice: &OutcomeDistribution) {
    let (sampled, is_wide) = (dice.as_sampled(), ui.available_width() > 480.0);
    let width = (ui.available_width() - if is_wide { 350.0 } else { 260.0 }).max(40.0);
    Grid::new("outcomes").show(ui, |ui| {
        for &outcome in Outcome::ALL {
            ui.label(outcome.label()).on_hover_text(outcome.sentence());
            bar(ui, width, distribution.chance(outcome) as f32, None, ink(outcome.winner()));
            ui.strong(percent(distribution.chance(outcome)));
            if let Some(chance) = sampled.as_ref().and_then(|sampled| sampled.chance(outcome.name())) {
                let interval = format!(" ({:.1} to {:.1})", 100.0 * chance.low, 100.0 * chance.high);
                hint(ui, format!("dice {}{}", percent(chance.p), if is_wide { &interval } else { "" }))
                    .on_hover_text(format!("95% interval{interval}"));
            }
            ui.end_row();
        }
    });
}

fn waves(ui: &mut Ui, plan: &Plan, distribution: &OutcomeDistribution) {
    if plan.waves.len() == 1 {
        return;
    }
    heading(ui, "Each wave");
    Grid::new("waves").striped(true).show(ui, |ui| {
        for title in ["", "Is fought", &format!("Then {}", plan.goal()), "IPCs lost", "Destroyed"] {
            hint(ui, title);
        }
        ui.end_row();
        for (number, wave) in (1..).zip(distribution.waves()) {
            ui.label(format!("Wave {number}"));
            [wave.fought, wave.outcomes[plan.goal()]].into_iter().for_each(|chance| drop(ui.label(percent(chance))));
            wave.ipc_lost.values().for_each(|lost| drop(ui.label(format!("{lost:.1}"))));
            ui.end_row();
        }
    });
}

fn spreads(ui: &mut Ui, distribution: &OutcomeDistribution) {
    hint(ui, "The swing in IPCs: the defender's loss less the attacker's");
    spread(ui, distribution, None, |swing| ink(Some(if swing < 0.0 { Side::Defender } else { Side::Attacker })));
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            hint(ui, format!("The {side}'s loss in IPCs"));
            spread(ui, distribution, Some(side), |_| ink(Some(side)));
        }
    });
}

fn spread(ui: &mut Ui, distribution: &OutcomeDistribution, of: Option<Side>, colour: impl Fn(f64) -> Color32) {
    let likely: Vec<_> = distribution.spread(of).filter(|&(_, chance)| chance > 1e-5).collect();
    let Some((&(low, _), &(high, _))) = likely.first().zip(likely.last()) else { return };
    let step = (high - low) / SPREAD_BARS + 1;
    let bars = likely.chunk_by(|a, b| a.0.div_euclid(step) == b.0.div_euclid(step)).map(|bin| {
        let middle = f64::from(bin[0].0.div_euclid(step) * step) + f64::from(step - 1) / 2.0;
        let chance: f64 = bin.iter().map(|(_, chance)| chance).sum();
        Bar::new(middle, 100.0 * chance).width(0.9 * f64::from(step)).fill(colour(middle))
    });
    let plot =
        histogram(of.map_or("swing", Side::name)).custom_x_axes(vec![AxisHints::new_x().label_spacing(24.0..=32.0)]);
    plot.include_x(low - 3)
        .include_x(high + 3)
        .show(ui, |plot| plot.bar_chart(BarChart::new(bars.collect()).color(Color32::TRANSPARENT)));
}

fn survivors(ui: &mut Ui, plan: &Plan, distribution: &OutcomeDistribution) {
    let of_side = |ui: &mut Ui, side: Side| {
        heading(ui, &format!("What the {side} has left"));
        Grid::new(("left", side)).striped(true).show(ui, |ui| {
            ["", "Start", "On average", "After a win"].into_iter().for_each(|title| drop(hint(ui, title)));
            ui.end_row();
            for left in distribution.units_left(plan, side) {
                ui.label(left.unit.label());
                ui.label(left.at_first.to_string());
                ui.label(format!("{:.1}", left.mean));
                ui.label(left.after_a_win.map_or("-".into(), |mean| format!("{mean:.1}")));
                ui.end_row();
            }
        });
        for (force, chance) in distribution.likeliest_survivors(side, 3) {
            hint(ui, format!("{} of the time: {force}", percent(chance)));
        }
    };
    if ui.available_width() > 600.0 {
        ui.columns(2, |columns| {
            columns.iter_mut().zip(Side::BOTH).for_each(|(ui, side)| drop(ui.vertical(|ui| of_side(ui, side))))
        });
    } else {
        Side::BOTH.into_iter().for_each(|side| of_side(ui, side));
    }
}
