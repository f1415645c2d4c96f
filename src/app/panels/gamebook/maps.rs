//! The two heat maps: when to test Luck, and the Skill chart.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Align2, Color32, FontId, Rect, RichText, Sense, Ui, Vec2, vec2};

use crate::{
    app::{
        panels::widgets::{WARNING, heading, hint, number},
        playground::Gamebook,
    },
    games::fantasy::{
        advice::{Choice, Choices},
        scenario::limits,
        words,
    },
    text::percent,
};

/// The advice map shows the highest this many Stamina scores each way.
const MAP_SIDE: u32 = 30;
const NEUTRAL: Color32 = Color32::from_rgb(48, 52, 60);
const GOOD: Color32 = Color32::from_rgb(28, 150, 132);
const BAD: Color32 = Color32::from_rgb(176, 72, 36);

struct Cell {
    /// From -1 to 1.
    heat: f32,
    text: String,
}

pub fn advice(ui: &mut Ui, book: &mut Gamebook) -> Option<()> {
    let advice = match book.advice()? {
        Ok(advice) => advice,
        Err(why) => {
            ui.colored_label(WARNING, format!("Note: {why}."));
            return Some(());
        }
    };
    let clashes: [(&str, fn(Choices) -> Choice); 2] = [("win", |of| of.won), ("lose", |of| of.lost)];
    for (verb, pick) in clashes {
        ui.label(
            RichText::new(format!("If you {verb} the round, {}.", words::advice(pick(advice.at_present()))))
                .size(15.0)
                .strong(),
        );
    }
    hint(ui, "For the first enemy, counting all that comes after and the best use of Luck from then on.");

    let shown = |most: u32| most.saturating_sub(MAP_SIDE) + 1..=most;
    let side_by_side = ui.available_width() > 560.0;
    let one = |ui: &mut Ui, (verb, pick): (&str, fn(Choices) -> Choice)| {
        heading(ui, &format!("When you {verb} a round, at Luck {}", advice.now.luck));
        let choice = |stamina: u32, theirs: u32| pick(advice.map[stamina as usize - 1][theirs as usize - 1]);
        let cell = |stamina, theirs| {
            let choice = choice(stamina, theirs);
            let heat = (choice.worth().abs() / 0.15).sqrt().min(1.0) as f32;
            match choice.should_test() {
                true => Cell { heat: heat.max(0.3), text: "•".into() },
                false => Cell { heat: -heat, text: String::new() },
            }
        };
        let explain =
            |stamina, theirs| format!("Stamina {stamina} against {theirs}: {}", words::advice(choice(stamina, theirs)));
        heat_map(ui, shown(advice.now.stamina), shown(advice.now.target_stamina), 20.0, cell, explain);
    };
    if side_by_side {
        ui.columns(2, |columns| columns.iter_mut().zip(clashes).for_each(|(ui, clash)| one(ui, clash)));
    } else {
        clashes.into_iter().for_each(|clash| one(ui, clash));
    }
    hint(
        ui,
        "Your Stamina is down and the enemy's across. A dot on green means test; orange means that a test would cost you.",
    );
    Some(())
}

pub fn chart(ui: &mut Ui, book: &mut Gamebook) -> Option<()> {
    ui.horizontal_wrapped(|ui| {
        ui.add(number(&mut book.duels.hero_stamina, limits::STAMINA, "").prefix("Hero's Stamina "));
        ui.add(number(&mut book.duels.enemy_stamina, limits::STAMINA, "").prefix("Enemy's Stamina "));
        ui.add(number(&mut book.duels.most_skill, 12..=20, "").speed(0.1).prefix("Skills to "));
        ui.checkbox(&mut book.samples_chart, "Sample 10,000 fights a cell");
    });
    hint(
        ui,
        "The hero's chance in percent, in a plain duel with no Luck. The hero's Skill is down and the enemy's across.",
    );
    let skills = 1..=book.duels.most_skill;
    let chart = book.chart()?;
    let chance = |hero: u32, enemy: u32| chart[hero as usize - 1][enemy as usize - 1];
    let cell = |hero, enemy| Cell {
        heat: 2.0 * chance(hero, enemy) as f32 - 1.0,
        text: format!("{:.0}", 100.0 * chance(hero, enemy)),
    };
    heat_map(ui, skills.clone(), skills, 42.0, cell, |hero, enemy| {
        format!("Skill {hero} against {enemy}: {}", percent(chance(hero, enemy)))
    });
    Some(())
}

fn heat_map(
    ui: &mut Ui,
    rows: RangeInclusive<u32>,
    columns: RangeInclusive<u32>,
    largest_cell: f32,
    cell: impl Fn(u32, u32) -> Cell,
    explain: impl Fn(u32, u32) -> String,
) {
    let count = vec2(columns.clone().count() as f32, rows.clone().count() as f32) + Vec2::splat(1.0);
    let side = (ui.available_width() / count.x).min(largest_cell).floor();
    let (rect, response) = ui.allocate_exact_size(count * side, Sense::hover());
    let square = |x: u32, y: u32| Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * side, Vec2::splat(side));
    let write = |at: Rect, text: &str, colour| {
        ui.painter().text(
            at.center(),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional((side * 0.62).min(14.0)),
            colour,
        );
    };
    for (x, column) in (1..).zip(columns.clone()) {
        write(square(x, 0), &column.to_string(), Color32::LIGHT_GRAY);
    }
    for (y, row) in (1..).zip(rows) {
        write(square(0, y), &row.to_string(), Color32::LIGHT_GRAY);
        for (x, column) in (1..).zip(columns.clone()) {
            let Cell { heat, text } = cell(row, column);
            ui.painter().rect_filled(
                square(x, y).shrink(0.5),
                2.0,
                NEUTRAL.lerp_to_gamma(if heat > 0.0 { GOOD } else { BAD }, heat.abs()),
            );
            write(square(x, y), &text, Color32::WHITE);
            if response.hover_pos().is_some_and(|pointer| square(x, y).contains(pointer)) {
                response.clone().on_hover_text_at_pointer(explain(row, column));
            }
        }
    }
}
