//! Draws at full rate only while something moves. Whatever does asks egui for a repaint.

use std::time::Duration;

use bevy::{
    prelude::*,
    winit::{UpdateMode, WinitSettings},
};

use super::{Phase, Screen};

/// How often a still window looks for work that has ended, a dropped file or a signal.
const GLANCE: Duration = Duration::from_millis(500);
/// Both must pass before it rests, so that the camera can settle and the shaders be built.
const LINGERING: (f32, u32) = (1.5, 10);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, pace.after(Phase::Draw).run_if(resource_exists::<Screen>));
}

fn pace(screen: Res<Screen>, time: Res<Time<Real>>, mut settings: ResMut<WinitSettings>, mut still: Local<(f32, u32)>) {
    let is_busy = screen.requested_repaint_last_pass() || screen.input(|input| !input.events.is_empty());
    *still = if is_busy { default() } else { (still.0 + time.delta_secs(), still.1.saturating_add(1)) };
    let rests = still.0 > LINGERING.0 && still.1 > LINGERING.1;
    let resting = UpdateMode::reactive_low_power(GLANCE);
    *settings =
        if rests { WinitSettings { focused_mode: resting, unfocused_mode: resting } } else { WinitSettings::game() };
}
