//! The captions that float over the field: help for the current tool, the order bar, and the battle's result.

use bevy_egui::egui::{Align2, Context, RichText};

use super::{command, side_text};
use crate::{
    app::{
        shell::{
            Shell,
            help::{MIN_OVERLAY_WIDTH, float},
            layout::is_phone,
            widgets::{WARNING, hint},
        },
        swordcraft::{orders, playground::Playground, view::Tool},
    },
    games::swordcraft::replay::ending,
};

pub fn show(ctx: &Context, shell: &mut Shell, playground: &mut Playground) {
    let (field, tool) = (shell.layout.middle, playground.view.tool);
    if field.width() <= MIN_OVERLAY_WIDTH {
        return;
    }
    let party = orders::party(playground).filter(|_| tool == Tool::Look);
    let line = match tool {
        Tool::Look if party.is_some() && is_phone(ctx) => "The order is given at the moment on show".into(),
        Tool::Look if party.is_some() => "Or right-click the ground to send them there, or an enemy to attack".into(),
        Tool::Send => "Pick where they are to go, or whom they are to attack".into(),
        Tool::Look if is_phone(ctx) => "One finger orbits · two pan and zoom · tap a squad to give it orders".into(),
        Tool::Look => "Click a squad to give it orders · drag to orbit · right-drag to pan · wheel to zoom".into(),
        Tool::Deploy => "Drag a squad to move it, and the ring in front of it to turn it".into(),
        Tool::Draw(kind) => format!("Drag to draw: {kind} {}", kind.effect()),
        Tool::Erase => "Click a piece of terrain to remove it".into(),
    };
    let has_buttons = tool != Tool::Look || playground.variant.is_some() || party.is_some();
    float(ctx, "help line", field, Align2::CENTER_BOTTOM, has_buttons, |ui| {
        if let Some(party) = &party {
            command::show(ui, shell, playground, party);
        }
        if let Some((label, _)) = &playground.variant {
            ui.colored_label(WARNING, format!("Watching a variant: {label}"));
            if ui.button("Back to the scenario").clicked() {
                playground.leave_variant();
            }
        }
        for warning in playground.scenario.warnings().iter().filter(|warning| warning.line.is_none()).take(3) {
            ui.colored_label(WARNING, warning.without_example());
        }
        ui.label(RichText::new(line).small());
        if tool != Tool::Look && ui.button("Done").on_hover_text("Or press Esc").clicked() {
            playground.view.tool = Tool::Look;
        }
    });
    let recording = playground.playback.recording();
    if let Some(end) = recording.ending.filter(|_| shell.notice.is_none() && playground.playback.is_at_the_end()) {
        let words = ending(end, recording);
        let words = end.winner.map_or(RichText::new(&words), |side| side_text(side, &words));
        float(ctx, "result", field, Align2::CENTER_TOP, false, |ui| {
            ui.label(words.size(20.0));
            hint(ui, "Click the timeline to go back, and a squad to give it another order.");
        });
    }
}
