//! The app, in a window or on a page: a [`shell`] that is the same for every game, and a tab for each.

mod axis;
mod fantasy;
mod launch;
mod shell;
mod swordcraft;
#[cfg(test)]
mod tests;

use bevy::prelude::App;

use crate::session::Session;

#[cfg(not(target_family = "wasm"))]
pub use {
    launch::desktop::{LaunchError, LaunchOptions, run},
    shell::Opening,
    swordcraft::bench::Rig,
};

/// Adds every part of the app that needs no window.
fn assemble(app: &mut App, session: Session) {
    app.insert_resource(shell::Shell::new(session));
    app.add_plugins((shell::plugin, swordcraft::plugin, fantasy::plugin, axis::plugin));
}

/// Adds the parts of the app that need a window or a canvas.
fn on_screen(app: &mut App) {
    app.add_plugins((shell::on_screen, swordcraft::on_screen));
}
