//! The overlays that every tab has: the notice and the Help window.

use bevy_egui::egui::{Align2, Area, Context, Grid, Id, Rect, Ui, Window, vec2};

use super::{
    Shell,
    keys::{FIELD_KEYS, KEYS, as_labelled},
    theme,
    widgets::hint,
};
use crate::text::printable;

/// The narrowest gap between the side panels that fits an overlay, in logical pixels.
pub const MIN_OVERLAY_WIDTH: f32 = 200.0;

/// How long a notice stays: a base time in seconds, and the extra seconds for each byte of its text.
const NOTICE_SECONDS: (f32, f32) = (6.0, 0.06);

pub fn show(ctx: &Context, shell: &mut Shell) {
    notice(ctx, shell);
    let has_field = shell.game().has_field;
    let window = Window::new("Help").collapsible(false).resizable(false).max_width(ctx.screen_rect().width() - 40.0);
    let window = window.default_pos(shell.layout.middle.left_top() + vec2(24.0, 48.0));
    window.open(&mut shell.layout.shows_help).show(ctx, |ui| {
        Grid::new("keys").striped(true).show(ui, |ui| {
            for (key, meaning) in FIELD_KEYS.iter().filter(|_| has_field).chain(&KEYS) {
                ui.strong(as_labelled(key));
                ui.label(*meaning);
                ui.end_row();
            }
        });
        let hints = if has_field {
            [
                "A red marker is a seam: a place in a front rank where a weapon side has no shield beside it.",
                "A pink ring is a left-hander.",
                "A red burst is a hit, a white ring a block, a green cross a heal, and a dark cross a fall.",
            ]
            .as_slice()
        } else {
            [
                "Fill in the form under Set up, and the answers follow it.",
                "Share takes a battle as a forum or a book gives it: paste it there and load it.",
            ]
            .as_slice()
        };
        for words in hints {
            hint(ui, *words);
        }
    });
}

fn notice(ctx: &Context, shell: &mut Shell) {
    // The frame time is capped, because a frame that hangs, as the first ones do, gives no time to read.
    let (id, elapsed) = (Id::new("notice shown"), ctx.input(|input| input.unstable_dt.min(0.5)));
    let shown = ctx.data_mut(|data| data.remove_temp::<(String, f32)>(id));
    let Some(notice) = shell.notice.clone() else { return };
    let mut age = shown.filter(|(shown, _)| *shown == notice).map_or(0.0, |(_, age)| age + elapsed);
    // Keep clear of a dice game's page tabs at the top, and of a field's help line at the bottom.
    let corner = if shell.game().has_field { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM };
    let (middle, under_the_bar) = (shell.layout.middle, ctx.screen_rect().with_min_y(shell.layout.middle.top()));
    let within = if middle.width() > MIN_OVERLAY_WIDTH { middle } else { under_the_bar };
    float(ctx, "notice", within, corner, true, |ui| {
        ui.label(printable(&notice));
        age = if ui.ui_contains_pointer() { 0.0 } else { age };
        let has_been_read = age > NOTICE_SECONDS.0 + NOTICE_SECONDS.1 * notice.len() as f32;
        shell.notice.take_if(|_| ui.button("OK").clicked() || has_been_read);
    });
    if shell.notice.is_some() {
        ctx.data_mut(|data| data.insert_temp(id, (notice, age)));
    }
}

/// Draws `show` in a dark box that floats at `corner` of `within`.
pub fn float(ctx: &Context, id: &str, within: Rect, corner: Align2, is_interactive: bool, show: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::new(id)).pivot(corner).fixed_pos(corner.pos_in_rect(&within.shrink(8.0))).fade_in(false);
    area.interactable(is_interactive).show(ctx, |ui| {
        ui.set_max_width((within.width() - 16.0).min(600.0));
        theme::floating().show(ui, show);
    });
}
