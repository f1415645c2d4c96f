//! Controls that several panels use.

use std::hash::Hash;

use bevy_egui::egui::{
    self, Button, Color32, ComboBox, Id, Order, Pos2, Response, RichText, Stroke, Ui, WidgetInfo, WidgetText,
    WidgetType,
};
use icondata_lu::LuTrash2;

use super::{icons::icon, theme};
use crate::{report::ReportColor, text::Vocabulary};

pub const fn colour(ink: ReportColor) -> Color32 {
    let [red, green, blue] = ink.rgb();
    Color32::from_rgb(red, green, blue)
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title).strong().size(theme::HEADING));
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(faint(text))
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(theme::FAINT)
}

/// Holds buttons of which one is chosen.
pub fn segments(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    theme::card().inner_margin(3).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 9.0);
        ui.visuals_mut().selection.stroke.color = theme::TEXT;
        buttons(ui);
    });
}

/// A row for each [`tab`] of a panel, with a line under it.
pub fn tabs(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let line = ui.painter().add(egui::Shape::Noop);
    let row = ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (16.0, 30.0);
        contents(ui);
    });
    let rule = Stroke::new(1.0, theme::RULE);
    ui.painter().set(line, egui::Shape::hline(ui.max_rect().x_range(), row.response.rect.bottom(), rule));
}

pub fn tab(ui: &mut Ui, is_open: bool, title: impl Into<RichText>) -> Response {
    let before = ui.visuals_mut().override_text_color.replace(if is_open { theme::TEXT } else { theme::FAINT });
    let response = ui.add(Button::new(title.into().size(14.0)).frame(false).wrap_mode(egui::TextWrapMode::Extend));
    ui.visuals_mut().override_text_color = before;
    if is_open || response.hovered() || response.has_focus() {
        let line = Stroke::new(2.0, if is_open { theme::ACCENT } else { theme::EDGE });
        ui.painter().hline(response.rect.x_range(), response.rect.bottom() - 1.0, line);
    }
    response
}

pub fn choice<V: Vocabulary>(ui: &mut Ui, id: impl Hash, width: f32, value: &mut V) -> Response {
    let (shown, combo) = (value.title(), ComboBox::from_id_salt(id).width(width));
    menu(ui, combo, &shown, |ui| {
        V::ALL.iter().for_each(|&option| drop(ui.selectable_value(value, option, option.title())))
    })
}

/// egui does not tell a screen reader what a menu shows.
pub fn menu(ui: &mut Ui, combo: ComboBox, shown: &str, options: impl FnOnce(&mut Ui)) -> Response {
    let response = combo.selected_text(shown).show_ui(ui, options).response;
    response
        .widget_info(|| WidgetInfo { current_text_value: Some(shown.into()), ..WidgetInfo::new(WidgetType::ComboBox) });
    response
}

/// A choice that can also be left to its default, which `unset` names.
pub fn optional_choice<V: Vocabulary>(ui: &mut Ui, id: impl Hash, width: f32, unset: &str, value: &mut Option<V>) {
    menu(ui, ComboBox::from_id_salt(id).width(width), &value.map_or(unset.to_owned(), V::title), |ui| {
        ui.selectable_value(value, None, unset);
        for &option in V::ALL {
            ui.selectable_value(value, Some(option), option.title());
        }
    });
}

/// A thin bar filled to `share`, with the interval round it marked if there is one.
pub fn bar(ui: &mut Ui, width: f32, share: f64, interval: Option<[f64; 2]>, colour: Color32) {
    let (rect, _) =
        ui.allocate_exact_size(egui::vec2(width, if interval.is_some() { 14.0 } else { 7.0 }), egui::Sense::hover());
    let x = |share: f64| rect.left() + rect.width() * share as f32;
    ui.painter().rect_filled(rect, 2.0, theme::WELL);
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

/// A bin, which removes something. The next thing may then slide under the pointer, so the second half of a double
/// click is let go by.
pub fn remover(ui: &mut Ui, meaning: &str) -> bool {
    const DOUBLE_CLICK_SECONDS: f64 = 0.7;
    if !ui.add(icon(LuTrash2.data, meaning)).clicked() {
        return false;
    }
    let (now, at) = ui.input(|input| (input.time, input.pointer.interact_pos()));
    let id = Id::new("last removal");
    let last: Option<(f64, Option<Pos2>)> = ui.data(|data| data.get_temp(id));
    ui.data_mut(|data| data.insert_temp(id, (now, at)));
    !last.is_some_and(|(then, there)| {
        now - then < DOUBLE_CLICK_SECONDS && at.zip(there).is_some_and(|(a, b)| a.distance(b) < 8.0)
    })
}

pub trait Explained {
    /// Says more on hover, or after a tap, since a finger cannot hover.
    fn explained(self, text: impl Into<WidgetText>) -> Self;
}

impl Explained for Response {
    fn explained(self, text: impl Into<WidgetText>) -> Self {
        let (ctx, id) = (&self.ctx, Id::new("tapped"));
        if !ctx.input(|input| input.has_touch_screen()) {
            return self.on_hover_text(text);
        }
        let (is_pressed, tap) = ctx.input(|input| {
            (input.pointer.any_pressed(), input.pointer.interact_pos().filter(|_| input.pointer.any_click()))
        });
        let was_tapped = ctx.data(|data| data.get_temp(id)) == Some(self.id);
        let is_covered =
            |at| ctx.layer_id_at(at).is_some_and(|top| top != self.layer_id && top.order != Order::Tooltip);
        if tap.is_some_and(|at| self.interact_rect.contains(at) && !is_covered(at)) {
            ctx.data_mut(|data| data.insert_temp(id, self.id));
        } else if was_tapped && is_pressed {
            ctx.data_mut(|data| data.remove::<Id>(id));
        } else if was_tapped {
            self.show_tooltip_text(text);
            return self;
        }
        self.on_hover_text(text)
    }
}

/// For a button that may have just come under the pointer: the second click of a double one was meant for another.
pub fn is_tapped(button: &Response) -> bool {
    button.clicked() && !button.double_clicked() && !button.triple_clicked()
}
