//! The keyboard.

use bevy_egui::egui::{self, Context, Key, Modifiers};

use crate::{
    app::playground::{Playground, SPEEDS, Tool},
    games::swordcraft::model::TICKS_PER_SECOND,
};

pub const KEYS: [(&str, &str); 11] = [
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

pub fn obey(ctx: &Context, playground: &mut Playground) {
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
