//! What the two dice games' tabs have in common.

use bevy_egui::egui::{Button, Color32, Sense, Ui, vec2};

use super::widgets::number;
use crate::text::MAX_RUNS;

/// A die's body and its pips.
pub type DieColours = (Color32, Color32);

pub const WHITE_DIE: DieColours = (Color32::from_gray(236), Color32::BLACK);
pub const RED_DIE: DieColours = (Color32::from_rgb(190, 56, 48), Color32::WHITE);

pub fn die(ui: &mut Ui, face: u8, (body, pips): DieColours) {
    let (rect, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, body);
    let corners = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 0.0)];
    let pairs = corners.into_iter().take(usize::from(face / 2)).flat_map(|spot| [spot, -spot]);
    for spot in pairs.chain((face % 2 == 1).then_some(vec2(0.0, 0.0))) {
        ui.painter().circle_filled(rect.center() + spot * 5.5, 2.1, pips);
    }
}

/// The buttons over a battle that is told a roll at a time, out of `length`.
pub fn roll_buttons(ui: &mut Ui, noun: &str, run: &mut u32, rolled: &mut usize, length: usize) {
    ui.horizontal_wrapped(|ui| {
        let (goes_on, before) = (*rolled < length, *run);
        *rolled += usize::from(ui.add_enabled(goes_on, Button::new("Roll")).clicked());
        if ui.add_enabled(goes_on, Button::new("Roll to the end")).clicked() {
            *rolled = length;
        }
        *run += u32::from(ui.add_enabled(*run < MAX_RUNS, Button::new(format!("Another {noun}"))).clicked());
        ui.add(number(run, 1..=MAX_RUNS, "").prefix("Run "))
            .on_hover_text(format!("Which {noun} of the batch this is"));
        *rolled = if *run == before { *rolled } else { 0 };
    });
}
