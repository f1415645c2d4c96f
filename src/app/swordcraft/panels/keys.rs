//! The keys that change the mode, and move the playhead and the camera.

use bevy_egui::egui::{Context, Key, Modifiers};

use crate::{
    app::{
        shell::keys::{is_escape_pressed, presses},
        swordcraft::{
            playback::SPEEDS,
            playground::Playground,
            view::{AppMode, Shot, Tool},
        },
    },
    games::swordcraft::model::TICKS_PER_SECOND,
};

/// Returns the mode that a key asks for.
pub fn handle(ctx: &Context, Playground { playback, view, .. }: &mut Playground) -> Option<AppMode> {
    let [shifted, plain] = [Modifiers::SHIFT, Modifiers::NONE].map(|held| move |key| presses(ctx, held, key));
    let ticks = shifted(Key::ArrowRight) - shifted(Key::ArrowLeft);
    let ticks = ticks + (plain(Key::ArrowRight) - plain(Key::ArrowLeft)) * TICKS_PER_SECOND as i32;
    if ticks != 0 {
        playback.step(ticks);
    }
    let speed_index = SPEEDS.iter().position(|&speed| speed == playback.speed).unwrap_or(0) as i32;
    let speed_index = speed_index + plain(Key::ArrowUp) - plain(Key::ArrowDown);
    playback.speed = SPEEDS[speed_index.clamp(0, SPEEDS.len() as i32 - 1) as usize];
    let (is_setting_up, before) = (view.mode == AppMode::SetUp, (view.shot, playback.tick()));
    let plays = plain(Key::Space) > 0;
    if plays && !is_setting_up {
        playback.toggle();
    }
    if plain(Key::Home) > 0 {
        playback.seek(0.0);
    }
    if plain(Key::End) > 0 {
        playback.pause_at(playback.recording().latest as f32);
    }
    if plain(Key::F) > 0 {
        view.show_the_whole_field();
    }
    view.follows ^= plain(Key::G) % 2 == 1;
    for (key, shot) in [(Key::D, Shot::Director), (Key::S, Shot::Shoulder), (Key::E, Shot::Eyes)] {
        if plain(key) > 0 {
            view.toggle(shot);
        }
    }
    view.wants_close_up |= plain(Key::C) > 0 && ctx.input(|input| !input.modifiers.command);
    if is_escape_pressed(ctx) {
        (view.tool, view.selection) = (Tool::Look, None);
    }
    // The battle stands still while it is being set up, so a key that would move it or follow it goes on to watching.
    let watches = is_setting_up && (plays || ticks > 0 || before != (view.shot, playback.tick()));
    let mut modes = [Key::Num1, Key::Num2, Key::Num3].into_iter().zip(AppMode::ALL);
    modes.find(|&(key, _)| plain(key) > 0).map(|(_, mode)| mode).or(watches.then_some(AppMode::Watch))
}
