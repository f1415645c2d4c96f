//! Lowers the frame rate while nothing moves. Anything that animates must ask egui for a repaint.

use std::time::Duration;

use bevy::{
    prelude::*,
    winit::{UpdateMode, WinitSettings},
};

use super::{Phase, Screen};

/// How often an idle window wakes to check for finished work, a dropped file or a signal.
const IDLE_INTERVAL: Duration = Duration::from_millis(500);
/// The seconds and the frames that must both pass before idling, so that the camera settles and the shaders are built.
const IDLE_AFTER: (f32, u32) = (1.5, 10);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_update_mode.after(Phase::Draw).run_if(resource_exists::<Screen>));
}

fn set_update_mode(
    screen: Res<Screen>,
    time: Res<Time<Real>>,
    mut settings: ResMut<WinitSettings>,
    mut still: Local<(f32, u32)>,
) {
    let is_busy = screen.requested_repaint_last_pass() || screen.input(|input| !input.events.is_empty());
    *still = if is_busy { default() } else { (still.0 + time.delta_secs(), still.1.saturating_add(1)) };
    let is_idle = still.0 > IDLE_AFTER.0 && still.1 > IDLE_AFTER.1;
    let idle = UpdateMode::reactive_low_power(IDLE_INTERVAL);
    *settings =
        if is_idle { WinitSettings { focused_mode: idle, unfocused_mode: idle } } else { WinitSettings::game() };
}
