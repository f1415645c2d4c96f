//! Controls that several panels use.

use std::{hash::Hash, ops::RangeInclusive};

use bevy_egui::egui::{self, Button, Color32, ComboBox, DragValue, Response, RichText, TextEdit, Ui, emath::Numeric};

use crate::{
    game::Profile,
    report::{Action, Ink},
    text::{MAX_RUNS, Vocabulary},
};

pub const WARNING: Color32 = colour(Ink::Warning);
pub const ERROR: Color32 = colour(Ink::Bad);

pub const fn colour(ink: Ink) -> Color32 {
    let [red, green, blue] = ink.rgb();
    Color32::from_rgb(red, green, blue)
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title).strong().size(14.0));
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(faint(text))
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(Color32::from_gray(158))
}

pub fn choice<V: Vocabulary>(ui: &mut Ui, id: impl Hash, width: f32, value: &mut V) -> Response {
    let combo = ComboBox::from_id_salt(id).width(width).selected_text(value.title());
    combo
        .show_ui(ui, |ui| V::ALL.iter().for_each(|&option| drop(ui.selectable_value(value, option, option.title()))))
        .response
}

/// A choice that can also be left to its default, which `unset` names.
pub fn optional_choice<V: Vocabulary>(ui: &mut Ui, id: impl Hash, width: f32, unset: &str, value: &mut Option<V>) {
    ComboBox::from_id_salt(id).width(width).selected_text(value.map_or(unset.to_owned(), V::title)).show_ui(ui, |ui| {
        ui.selectable_value(value, None, unset);
        for &option in V::ALL {
            ui.selectable_value(value, Some(option), option.title());
        }
    });
}

/// A typed figure is taken when it is finished, not at each digit.
pub fn number<'a, N: Numeric>(value: &'a mut N, range: RangeInclusive<N>, suffix: &str) -> DragValue<'a> {
    let places = if N::INTEGRAL { 0 } else { 3 };
    let shown = |value: f64, _| format!("{}", value as f32);
    let drag =
        DragValue::new(value).range(range).speed(0.2).max_decimals(places).suffix(suffix).update_while_editing(false);
    if N::INTEGRAL { drag } else { drag.custom_formatter(shown) }
}

/// A grid row for a figure that is either set or left alone. Ticking it starts from `usual`.
pub fn optional_number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<N>,
    usual: N,
    range: RangeInclusive<N>,
    suffix: &str,
) {
    let mut is_set = value.is_some();
    ui.checkbox(&mut is_set, label);
    let mut figure = value.unwrap_or(usual);
    let speed = ((range.end().to_f64() - range.start().to_f64()) / 400.0).clamp(0.02, 0.5);
    // "1 round", but "1 s".
    let suffix = suffix.strip_suffix('s').filter(|noun| figure.to_f64() == 1.0 && *noun != " ").unwrap_or(suffix);
    ui.add_enabled(is_set, number(&mut figure, range, suffix).speed(speed));
    *value = is_set.then_some(figure);
    ui.end_row();
}

/// A line of text that shows `current`, and gives what was typed once the user has finished changing it.
pub fn text_line(ui: &mut Ui, id: impl Hash, width: f32, prompt: &str, current: &str) -> Option<String> {
    let id = ui.make_persistent_id(id);
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| current.to_owned());
    let response = ui.add(TextEdit::singleline(&mut text).id(id).desired_width(width).hint_text(prompt));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    (text != current).then_some(text)
}

/// A thin bar filled to `share`, with the interval round it marked if there is one.
pub fn bar(ui: &mut Ui, width: f32, share: f64, interval: Option<[f64; 2]>, colour: Color32) {
    let (rect, _) =
        ui.allocate_exact_size(egui::vec2(width, if interval.is_some() { 14.0 } else { 7.0 }), egui::Sense::hover());
    let x = |share: f64| rect.left() + rect.width() * share as f32;
    ui.painter().rect_filled(rect, 2.0, Color32::from_gray(48));
    ui.painter().rect_filled(rect.with_max_x(x(share)), 2.0, colour);
    if let Some([low, high]) = interval {
        let stroke = egui::Stroke::new(1.5, Color32::WHITE);
        ui.painter().hline(x(low)..=x(high), rect.center().y, stroke);
        for end in [low, high] {
            ui.painter().vline(x(end), rect.shrink(3.0).y_range(), stroke);
        }
    }
}

/// Lays out one card of a long list, or only leaves its room if it is scrolled out of sight.
pub fn if_in_sight(ui: &mut Ui, id: impl Hash, is_needed: bool, contents: impl FnOnce(&mut Ui)) {
    ui.push_id(id, |ui| {
        let (id, top) = (ui.id().with("height"), ui.cursor().top());
        let is_hidden =
            |&height: &f32| !is_needed && (top > ui.clip_rect().bottom() || top + height < ui.clip_rect().top());
        if let Some(height) = ui.data(|data| data.get_temp(id)).filter(is_hidden) {
            ui.allocate_space(egui::vec2(1.0, height));
        } else {
            contents(ui);
            let height = ui.min_rect().height();
            ui.data_mut(|data| data.insert_temp(id, height));
        }
    });
}

/// A count with a button each side, for use beside a book or a board.
pub fn stepped(ui: &mut Ui, value: &mut u32, range: RangeInclusive<u32>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let square = egui::Vec2::splat(ui.spacing().interact_size.y);
        *value -= u32::from(ui.add_enabled(*value > *range.start(), Button::new("−").min_size(square)).clicked());
        ui.add(number(value, range.clone(), "").speed(0.1));
        *value += u32::from(ui.add_enabled(*value < *range.end(), Button::new("+").min_size(square)).clicked());
    });
}

/// The size of a batch.
pub fn runs(ui: &mut Ui, mut runs: u32, game: &Profile, suffix: &str) -> Option<Action> {
    ui.add(number(&mut runs, 1..=MAX_RUNS, suffix).speed(game.default_runs / 100))
        .changed()
        .then_some(Action::Runs(runs))
}
