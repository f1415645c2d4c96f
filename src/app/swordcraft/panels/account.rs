//! The Account tab: the battle's events up to the current moment. A click on a line jumps to it.

use bevy_egui::egui::{Color32, CursorIcon, Label, RichText, ScrollArea, Sense, Ui};

use crate::{
    app::{
        shell::{theme, widgets::hint},
        swordcraft::{palette, playground::Playground, view::AccountDetail},
    },
    games::swordcraft::replay::{StoryBeat, account, clock},
};

/// Only this many of the latest lines are laid out. Rewinding brings earlier ones back.
const MAX_LINES: usize = 150;

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    let Playground { playback, view, .. } = playground;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (detail, title) in
            [(AccountDetail::Story, "Story"), (AccountDetail::Orders, "Orders"), (AccountDetail::Blows, "Every blow")]
        {
            ui.selectable_value(&mut view.detail, detail, title);
        }
    });
    let (recording, tick) = (playback.recording(), playback.tick());
    let told = recording.events_between(0, tick);
    let first_blow = told.len().checked_sub(MAX_LINES).map_or(0, |index| told[index].0);
    let with_blows = view.detail == AccountDetail::Blows;
    let mut lines = account(recording, if with_blows { first_blow } else { 0 }..=tick, with_blows);
    lines.retain(|line| view.detail != AccountDetail::Story || !matches!(line.beat, StoryBeat::Ordered(_)));

    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        let hidden = lines.len().saturating_sub(MAX_LINES);
        if lines.is_empty() {
            hint(ui, "Nothing to tell yet: the armies are still apart.");
        } else if hidden > 0 {
            hint(ui, "Rewind to read what came before.");
        }
        for line in &lines[hidden..] {
            let colour = line.side(&recording.deployment).map_or(Color32::WHITE, |side| palette::ink(side).into());
            let text = RichText::new(format!("{}  {}", clock(line.tick), line.text(recording)));
            let text = text.color(if line.beat.is_key() { colour } else { theme::FAINT.lerp_to_gamma(colour, 0.4) });
            if ui.add(Label::new(text).sense(Sense::click())).on_hover_cursor(CursorIcon::PointingHand).clicked() {
                clicked = Some(*line);
            }
        }
    });
    if let Some(line) = clicked {
        playground.jump_to(line);
    }
}
