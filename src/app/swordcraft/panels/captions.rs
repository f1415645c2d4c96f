//! The words that float over the field: what the pointer does, and the result.

use super::in_colour;
use crate::app::{
    shell::{
        help::{LEAST_ROOM, float},
        layout::is_phone,
        prelude::*,
    },
    swordcraft::prelude::*,
};

pub fn show(ctx: &Context, shell: &Shell, playground: &mut Playground) {
    let (field, tool) = (shell.layout.middle, playground.view.tool);
    if field.width() <= LEAST_ROOM {
        return;
    }
    let line = match tool {
        Tool::Look if is_phone(ctx) => "One finger orbits · two pan and zoom · tap a fighter".into(),
        Tool::Look => "Drag to orbit · Shift-drag or right-drag to pan · wheel to zoom · click a fighter".into(),
        Tool::Deploy => "Drag a squad to move it, and the ring in front of it to turn it".into(),
        Tool::Draw(kind) => format!("Drag to draw: {kind} {}", kind.effect()),
        Tool::Erase => "Click a piece of terrain to remove it".into(),
    };
    float(ctx, "help line", field, Align2::CENTER_BOTTOM, tool != Tool::Look || playground.variant.is_some(), |ui| {
        if let Some((label, _)) = &playground.variant {
            ui.colored_label(WARNING, format!("Watching a variant: {label}"));
            ui.button("Back to the scenario").clicked().then(|| playground.leave_variant());
        }
        for warning in playground.scenario.warnings().iter().filter(|warning| warning.line.is_none()).take(3) {
            ui.colored_label(WARNING, warning.in_a_form());
        }
        ui.label(RichText::new(line).small());
        if tool != Tool::Look && ui.button("Done").on_hover_text("Or press Esc").clicked() {
            playground.view.tool = Tool::Look;
        }
    });
    let recording = playground.playback.recording();
    if let Some(end) = recording.ending.filter(|_| shell.notice.is_none() && playground.playback.is_at_the_end()) {
        let words = ending(end, recording);
        let words = end.winner.map_or(RichText::new(&words), |side| in_colour(side, &words));
        float(ctx, "result", field, Align2::CENTER_TOP, false, |ui| drop(ui.label(words.size(20.0))));
    }
}
