//! What floats over any tab: the notice, and the help.

use bevy_egui::egui::{Area, Id, Rect, Window, vec2};

use super::{keys::KEYS, prelude::*};
use crate::text::printable;

/// Words do not fit between panels that are closer than this.
pub const LEAST_ROOM: f32 = 200.0;

pub fn show(ctx: &Context, shell: &mut Shell) {
    let middle = shell.layout.middle;
    if let Some(notice) = shell.notice.clone() {
        // A dice game has its pages' tabs at the top, and a field its line of help at the bottom.
        let corner = if shell.game().has_field { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM };
        let within = if middle.width() > LEAST_ROOM { middle } else { ctx.screen_rect() };
        float(ctx, "notice", within, corner, true, |ui| {
            ui.label(printable(&notice));
            shell.notice.take_if(|_| ui.button("OK").clicked());
        });
    }
    let window = Window::new("Keys and marks").collapsible(false).resizable(false);
    let window = window.default_pos(middle.left_top() + vec2(24.0, 48.0));
    window.open(&mut shell.layout.shows_help).show(ctx, |ui| {
        Grid::new("keys").striped(true).show(ui, |ui| {
            for (key, meaning) in KEYS {
                ui.strong(key);
                ui.label(meaning);
                ui.end_row();
            }
        });
        hint(ui, "A red marker is a seam: a place in a front rank where a weapon side has no shield beside it.");
        hint(ui, "A pink ring is a left-hander.");
    });
}

pub fn float(ctx: &Context, id: &str, within: Rect, corner: Align2, is_interactive: bool, show: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::new(id)).pivot(corner).fixed_pos(corner.pos_in_rect(&within.shrink(8.0))).fade_in(false);
    area.interactable(is_interactive).show(ctx, |ui| {
        ui.set_max_width((within.width() - 40.0).min(520.0));
        let frame = egui::Frame::new().fill(Color32::from_black_alpha(225)).corner_radius(5);
        frame.inner_margin(egui::Margin::symmetric(9, 4)).show(ui, show);
    });
}
