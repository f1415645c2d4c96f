//! The keys, and the words that float over the field: the line of help, notices and the result.

use bevy_egui::egui::{
    self, Align2, Area, Color32, Context, Frame, Grid, Id, Key, Modifiers, Rect, RichText, Window, vec2,
};

use super::widgets::{WARNING, hint, in_colour};
use crate::{
    app::playground::{Playground, SPEEDS, Tool},
    swordcraft::{estimates::TICKS_PER_SECOND, words::ending},
    text::printable,
};

const KEYS: [(&str, &str); 11] = [
    ("Space", "Play or pause"),
    ("Left, Right", "A second back or on; with Shift, one tick"),
    ("Up, Down", "Faster or slower"),
    ("Home, End", "The start or the end of the battle"),
    ("F", "Frame the arena"),
    ("C", "Close up on the selection, or on the fighting"),
    ("P", "Fold or unfold both panels"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+V", "Load a scenario or a link from the clipboard"),
    ("Esc", "Put the tool down, and clear the selection"),
    ("H", "This help"),
];

pub fn obey_keys(ctx: &Context, playground: &mut Playground) {
    if ctx.wants_keyboard_input() {
        return;
    }
    let pressed = |modifiers, key| ctx.input_mut(|input| input.count_and_consume_key(modifiers, key)) as i32;
    let plain = |key| pressed(Modifiers::NONE, key);
    for _ in 0..pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) + pressed(Modifiers::COMMAND, Key::Y) {
        playground.redo();
    }
    for _ in 0..pressed(Modifiers::COMMAND, Key::Z) {
        playground.undo();
    }
    if let Some(text) = ctx.input(|input| pasted(&input.events)) {
        playground.open_text(text);
    }

    let Playground { playback, view, .. } = playground;
    let ticks = pressed(Modifiers::SHIFT, Key::ArrowRight) - pressed(Modifiers::SHIFT, Key::ArrowLeft);
    let ticks = ticks + (plain(Key::ArrowRight) - plain(Key::ArrowLeft)) * TICKS_PER_SECOND as i32;
    if ticks != 0 {
        playback.step(ticks);
    }
    let gear = SPEEDS.iter().position(|&speed| speed == playback.speed).unwrap_or(0) as i32 + plain(Key::ArrowUp)
        - plain(Key::ArrowDown);
    playback.speed = SPEEDS[gear.clamp(0, SPEEDS.len() as i32 - 1) as usize];
    if plain(Key::Space) > 0 {
        playback.toggle();
    }
    if plain(Key::Home) > 0 {
        playback.seek(0.0);
    }
    if plain(Key::End) > 0 {
        playback.hold_at(playback.recording().latest as f32);
    }
    view.wants_framing |= plain(Key::F) > 0;
    view.wants_close_up |= plain(Key::C) > 0 && ctx.input(|input| !input.modifiers.command);
    view.shows_help ^= plain(Key::H) > 0;
    if plain(Key::P) > 0 {
        let folded = (view.shows_setup != Some(false)).then_some(false);
        (view.shows_setup, view.shows_reports) = (folded, folded);
    }
    if ctx.input(|input| input.key_pressed(Key::Escape)) {
        (view.tool, view.selection, view.shows_help) = (Tool::Look, None, false);
    }
}

/// On a desktop, bevy_egui 0.33 sends a paste as Ctrl+V followed by typed text, not as egui's `Paste`.
fn pasted(events: &[egui::Event]) -> Option<String> {
    if let Some(egui::Event::Paste(text)) = events.iter().find(|event| matches!(event, egui::Event::Paste(_))) {
        return Some(text.clone());
    }
    events.windows(2).find_map(|pair| match pair {
        [egui::Event::Key { key: Key::V, pressed: true, modifiers, .. }, egui::Event::Text(text)]
            if modifiers.command =>
        {
            Some(text.clone())
        }
        _ => None,
    })
}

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
            Align2::CENTER_TOP,
            true,
            |ui| {
                ui.label(printable(&notice));
                if ui.button("OK").clicked() {
                    playground.notice = None;
                }
            },
        );
    }
    Window::new("Keys and marks").open(&mut playground.view.shows_help).collapsible(false).resizable(false).default_pos(field.left_top() + vec2(24.0, 48.0)).show(ctx, |ui| {
        Grid::new("keys").striped(true).show(ui, |ui| {
            for (key, meaning) in KEYS {
                ui.strong(key);
                ui.label(meaning);
                ui.end_row();
            }
        });
        hint(ui, "A red marker is a seam: a place in a front rank where a weapon side has no shield beside it. A pink ring is a left-hander.");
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
