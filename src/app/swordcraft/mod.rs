//! The Swordcraft tab: a 3D field, with the controls of one mode beside it.
//!
//! The panels and the pointer edit the [`Playground`] and the scenario. The field only draws the recording.

#[cfg(not(target_family = "wasm"))]
pub mod bench;
pub mod edits;
pub mod field;
pub mod orders;
pub mod outlook;
pub mod palette;
mod panels;
mod playback;
pub mod playground;
mod tracing;
pub mod view;
mod win_chances;

use bevy::prelude::*;

use self::playground::Playground;
use super::shell::{Opening, Phase, Screen, Shell, add_tab};
use crate::games::swordcraft::{deployment::Deployment, model::TICKS_PER_SECOND};
pub use crate::games::swordcraft::{order_edits, troop_edits};

/// Adds the parts of the tab that need no window.
pub fn plugin(app: &mut App) {
    app.init_resource::<Playground>().add_systems(Update, advance.in_set(Phase::Advance));
    add_tab::<Deployment, _>(app, panels::show);
}

/// Adds the parts of the tab that run only in the real app: the 3D field and the background win chances.
pub fn on_screen(app: &mut App) {
    app.add_plugins((field::plugin, outlook::plugin)).add_systems(Startup, open.run_if(resource_exists::<Opening>));
}

fn open(opening: Res<Opening>, mut shell: ResMut<Shell>, mut playground: ResMut<Playground>) {
    playground.follow(&mut shell);
    (playground.view.wants_close_up, playground.view.is_screenshot) = (opening.is_close_up, opening.is_still);
    if let Some(seconds) = opening.at_seconds.or(opening.is_still.then_some(0.0)) {
        playground.playback.pause_at(seconds * TICKS_PER_SECOND as f32);
    }
    if opening.is_still {
        playground.playback.simulate_to_end();
    }
}

fn advance(
    time: Res<Time<Real>>,
    screen: Option<Res<Screen>>,
    mut shell: ResMut<Shell>,
    mut playground: ResMut<Playground>,
) {
    playground.follow(&mut shell);
    playground.adviser.advance();
    if let Some(fit) = &mut playground.fit {
        fit.advance();
    }
    if shell.shows::<Deployment>() {
        playground.playback.advance(time.delta());
        if let Some(screen) = screen.filter(|_| playground.playback.is_busy()) {
            screen.request_repaint();
        }
    }
}
