//! The words that float over the field: the help, notices and the result.

use bevy_egui::egui::{self, Align2, Area, Color32, Context, Frame, Grid, Id, Rect, RichText, Window, vec2};

use super::{
    keys::KEYS,
    widgets::{WARNING, hint, in_colour},
};
use crate::{
    app::playground::{Playground, Tool},
    games::swordcraft::replay::ending,
    text::{GameName, printable},
};

pub fn over_the_field(ctx: &Context, field: Rect, playground: &mut Playground) {
    let (tool, is_phone) = (playground.view.tool, super::is_phone(ctx));
    let line = match tool {
        Tool::Look if is_phone => "One finger orbits · two pan and zoom · tap a fighter".into(),
        Tool::Look => "Drag to orbit · Shift-drag or right-drag to pan · wheel to zoom · click a fighter".into(),
        Tool::Deploy => "Drag a squad to move it, and the ring in front of it to turn it".into(),
        Tool::Draw(kind) => format!("Drag to draw: {kind} {}", kind.effect()),
        Tool::Erase => "Click a piece of terrain to remove it".into(),
    };
    let variant = playground.watched_variant().map(str::to_owned);
    if field.width() > 200.0 {
        float(ctx, "help line", field, Align2::CENTER_BOTTOM, tool != Tool::Look || variant.is_some(), |ui| {
            if let Some(label) = variant {
                ui.colored_label(WARNING, format!("Watching a variant: {label}"));
                ui.button("Back to the scenario").clicked().then(|| playground.leave_variant());
            }
            for warning in
                playground.document.scenario().warnings().iter().filter(|warning| warning.line.is_none()).take(3)
            {
                ui.colored_label(WARNING, &warning.message);
            }
            ui.label(RichText::new(line).small());
            if tool != Tool::Look && ui.button("Done").on_hover_text("Or press Esc").clicked() {
                playground.view.tool = Tool::Look;
            }
        });
    }
    let recording = playground.playback.recording();
    if let Some(end) = recording
        .ending
        .filter(|_| playground.notice.is_none() && playground.playback.is_at_the_end() && field.width() > 200.0)
    {
        let words = ending(end, recording);
        let words = end.winner.map_or(RichText::new(&words), |side| in_colour(side, &words));
        float(ctx, "result", field, Align2::CENTER_TOP, false, |ui| drop(ui.label(words.size(20.0))));
    }
}

/// The notice and the help window, in any tab.
pub fn show(ctx: &Context, field: Rect, playground: &mut Playground) {
    if let Some(notice) = playground.notice.clone() {
        float(
            ctx,
            "notice",
            if field.width() > 200.0 { field } else { ctx.screen_rect() },
            // A dice game has its pages' tabs at the top, and the field its line of help at the bottom.
            if playground.game() == GameName::Swordcraft { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM },
            true,
            |ui| {
                ui.label(printable(&notice));
                if ui.button("OK").clicked() {
                    playground.notice = None;
                }
            },
        );
    }
    let window = Window::new("Keys and marks")
        .collapsible(false)
        .resizable(false)
        .default_pos(field.left_top() + vec2(24.0, 48.0));
    window.open(&mut playground.view.shows_help).show(ctx, |ui| {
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

fn float(
    ctx: &Context,
    id: &str,
    within: Rect,
    corner: Align2,
    is_interactive: bool,
    contents: impl FnOnce(&mut egui::Ui),
) {
    let area = Area::new(Id::new(id)).pivot(corner).fixed_pos(corner.pos_in_rect(&within.shrink(8.0))).fade_in(false);
    area.interactable(is_interactive).show(ctx, |ui| {
        ui.set_max_width((within.width() - 40.0).min(520.0));
        Frame::new()
            .fill(Color32::from_black_alpha(225))
            .corner_radius(5)
            .inner_margin(egui::Margin::symmetric(9, 4))
            .show(ui, contents);
    });
}
