//! Keyboard shortcuts, and their descriptions for the Help window.

use bevy_egui::egui::{self, Context, Key, Modifiers};

use super::Shell;

pub const FIELD_KEYS: [(&str, &str); 11] = [
    ("1, 2, 3", "Set up, watch, decide"),
    ("Space", "Play or pause"),
    ("Left, Right", "A second back or on; with Shift, a tenth of one"),
    ("Up, Down", "Faster or slower"),
    ("Home, End", "The start or the end of the battle"),
    ("F", "Frame the arena"),
    ("G", "Follow the fighting, or stop"),
    ("C", "Close up on the selection, or on the fighting"),
    ("D", "The director's camera, or back"),
    ("S, E", "Over the selected fighter's shoulder, or through their eyes, or back"),
    ("Esc", "Put the tool down, and clear the selection"),
];
pub const KEYS: [(&str, &str); 4] = [
    ("P", "Fold or unfold the panels"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+V", "Load a scenario or a link from the clipboard"),
    ("H", "This help"),
];

/// `keys` as this machine's keyboard has them: a Mac has Cmd for Ctrl.
pub fn as_labelled(keys: &str) -> String {
    if super::host::is_a_mac() { keys.replace("Ctrl", "Cmd") } else { keys.into() }
}

/// Consumes this frame's presses of `key`, and returns their number. Returns 0 while a text box has the keyboard.
pub fn presses(ctx: &Context, modifiers: Modifiers, key: Key) -> i32 {
    if ctx.wants_keyboard_input() {
        0
    } else {
        ctx.input_mut(|input| input.count_and_consume_key(modifiers, key)) as i32
    }
}

pub fn is_escape_pressed(ctx: &Context) -> bool {
    !ctx.wants_keyboard_input() && ctx.input(|input| input.key_pressed(Key::Escape))
}

/// Handles the shortcuts that work in every tab.
pub fn obey(ctx: &Context, shell: &mut Shell) {
    let command = Modifiers::COMMAND;
    (0..presses(ctx, command | Modifiers::SHIFT, Key::Z) + presses(ctx, command, Key::Y)).for_each(|_| shell.redo());
    (0..presses(ctx, command, Key::Z)).for_each(|_| shell.undo());
    if let Some(text) = ctx.input(|input| pasted(&input.events)).filter(|_| !ctx.wants_keyboard_input()) {
        shell.open_text(text);
    }
    let layout = &mut shell.layout;
    layout.shows_help ^= presses(ctx, Modifiers::NONE, Key::H) > 0;
    layout.shows_help &= !is_escape_pressed(ctx);
    if presses(ctx, Modifiers::NONE, Key::P) > 0 {
        let unfolds = layout.shows_panel == Some(false);
        (layout.shows_panel, layout.shows_share) = (Some(unfolds), (!unfolds).then_some(false));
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
