//! The captions that float over the field: help for the current tool, the order bar, and the battle's result.

use bevy_egui::egui::{Align2, Context, RichText, Ui};

use super::{command, our_field, side_text, track};
use crate::{
    app::{
        shell::{
            Shell,
            help::{MIN_OVERLAY_WIDTH, float},
            layout::is_phone,
            theme::{DISPLAY, WARNING},
            widgets::hint,
        },
        swordcraft::{
            orders,
            playground::Playground,
            view::{AppMode, Tool},
        },
    },
    games::swordcraft::{model::TICKS_PER_SECOND, replay::ending},
    text::{Vocabulary, capitalised},
};

/// How long into a battle the line that explains the mouse is shown.
const HELP_TICKS: u32 = 8 * TICKS_PER_SECOND;

pub fn show(ctx: &Context, shell: &mut Shell, playground: &mut Playground) {
    let (field, tool) = (shell.layout.middle, playground.view.tool);
    if field.width() <= MIN_OVERLAY_WIDTH {
        return;
    }
    let is_setting_up = playground.view.mode == AppMode::SetUp;
    let party = orders::party(playground).filter(|_| tool == Tool::Look && !is_setting_up);
    // Once the battle is under way, the field is left clear.
    let is_starting = playground.playback.tick() < HELP_TICKS && !playground.view.is_screenshot;
    let line: Option<String> = match tool {
        Tool::Look if party.is_some() && is_phone(ctx) => Some("The order is given at the moment on show".into()),
        Tool::Look if party.is_some() => {
            Some("Or right-click the ground to send them there, or an enemy to attack".into())
        }
        Tool::Send => Some("Pick where they are to go, or whom they are to attack".into()),
        Tool::Look if is_setting_up || !is_starting => None,
        Tool::Look if is_phone(ctx) => {
            Some("One finger orbits · two pan and zoom · tap a squad to give it orders".into())
        }
        Tool::Look => {
            Some("Click a squad to give it orders · drag to orbit · right-drag to pan · wheel to zoom".into())
        }
        Tool::Deploy => Some("Drag a squad to move it, and the ring in front of it to turn it".into()),
        Tool::Draw(kind) => Some(format!("Drag to draw: {kind} {}", kind.effect())),
        Tool::Point => Some("Click where a point is".into()),
        Tool::Spawn(side) => Some(format!("Click where {}'s fallen come back", side.title())),
        Tool::Erase => Some("Click a piece of terrain, a point or a spawn to remove it".into()),
        Tool::Measure => Some("To give the map its scale, click two spots whose distance you know".into()),
    };
    let warnings = playground.scenario.warnings().iter().filter(|warning| warning.line.is_none()).take(3);
    let warnings = Vec::from_iter(warnings.map(|warning| capitalised(warning.without_example())));
    let effect = track::order_effect(&playground.playback).filter(|_| !is_setting_up);
    let has_buttons = matches!(tool, Tool::Send | Tool::Measure) || playground.variant.is_some() || party.is_some();
    let contents = |ui: &mut Ui| {
        if let Some(party) = &party {
            command::show(ui, shell, playground, party);
        }
        if let Some((label, _)) = &playground.variant {
            ui.colored_label(WARNING, format!("Watching a variant: {label}"));
            if ui.button("Back to the scenario").clicked() {
                playground.leave_variant();
            }
        }
        if let Some(words) = effect.clone() {
            ui.label(words);
        }
        for warning in &warnings {
            ui.colored_label(WARNING, warning);
        }
        if let Some(line) = &line {
            ui.label(RichText::new(line).small());
        }
        if tool == Tool::Measure {
            our_field::ruler(ui, shell, &mut playground.view);
        } else if tool == Tool::Send && ui.button("Done").on_hover_text("Or press Esc").clicked() {
            playground.view.tool = Tool::Look;
        }
    };
    if has_buttons || line.is_some() || effect.is_some() || !warnings.is_empty() {
        float(ctx, "help line", field, Align2::CENTER_BOTTOM, has_buttons, contents);
    }
    let recording = playground.playback.recording();
    if let Some(end) = recording.ending.filter(|_| shell.notice.is_none() && playground.playback.is_at_the_end()) {
        let words = ending(end, recording);
        let words = end.winner.map_or(RichText::new(&words), |side| side_text(side, &words));
        float(ctx, "result", field, Align2::CENTER_TOP, false, |ui| {
            ui.label(words.size(DISPLAY));
            hint(ui, "Click the timeline to go back, and a squad to give it another order.");
        });
    }
}
