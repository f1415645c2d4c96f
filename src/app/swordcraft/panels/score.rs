//! Swordcraft's part of the top bar: the score, and the View menu.

use bevy_egui::egui::{RichText, Ui};

use super::side_text;
use crate::{
    app::{shell::layout::is_phone, swordcraft::playback::Playback},
    games::swordcraft::{
        model::{Side, seconds},
        replay::clock,
        sim::Objective,
    },
    session::{Graphics, Preferences},
    text::{Vocabulary, counted},
};

pub fn show(ui: &mut Ui, playback: &Playback) {
    let (recording, tick) = (playback.recording(), playback.tick());
    let (frame, is_phone) = (recording.frame(tick), is_phone(ui.ctx()));
    let size = if is_phone { 11.0 } else { 15.0 };
    for side in Side::BOTH {
        let up = frame.standing[side];
        let down = recording.deployment.head_count(side) as u32 - up;
        let seams = counted(recording.seams(side, tick) as u32, "seam");
        let goal = match frame.objective {
            Objective::Points { goal: Some(goal), .. } => format!("/{:.0}", seconds(goal)),
            _ => String::new(),
        };
        let rest = frame.score.map_or(seams, |score| format!("score {}{goal}", score[side]));
        ui.label(side_text(side, format!("{}  {up} up  {down} down  {rest}", side.name().to_uppercase())).size(size));
        if side == Side::Gold {
            ui.label(RichText::new(format!(" {} ", clock(tick))).monospace().strong().size(size));
        }
    }
    if !is_phone {
        ui.weak(format!("  seed {}", recording.id.seed));
    }
}

pub fn view_menu(ui: &mut Ui, preferences: &mut Preferences) {
    ui.checkbox(&mut preferences.shows_seams, "Seams (red)");
    ui.checkbox(&mut preferences.shows_lefties, "Left-handers (pink rings)");
    ui.checkbox(&mut preferences.shows_orders, "Squad names and orders");
    ui.checkbox(&mut preferences.shows_names, "People's names");
    ui.checkbox(&mut preferences.shows_pips, "Hit points");
    let mut shows_chances = !preferences.hides_chances;
    ui.checkbox(&mut shows_chances, "Gold's chance, on the timeline");
    preferences.hides_chances = !shows_chances;
    ui.separator();

    ui.label("Graphics");
    ui.radio_value(&mut preferences.graphics, Graphics::Automatic, "Automatic");
    ui.radio_value(&mut preferences.graphics, Graphics::Low, "Low");
    ui.radio_value(&mut preferences.graphics, Graphics::High, "High: shadows, smooth edges");
}
