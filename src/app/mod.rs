//! The app, in a window or on a page: a 3D field between egui panels.
//!
//! All state is in one [`Playground`]. The panels and the pointer edit it; the field only draws it.

#[cfg(not(target_family = "wasm"))]
pub mod bench;
mod field;
mod graphics;
mod host;
mod palette;
mod panels;
mod playground;
mod screen_text;
mod storage;
mod work;

use bevy::prelude::*;
#[cfg(not(target_family = "wasm"))]
pub use host::{Launch, Trouble, run};

use self::{playground::Playground, storage::Store};

/// The order of a frame.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    /// The panels, then the pointer on the field.
    Edit,
    /// The battle is fought ahead, and the playhead moves.
    Advance,
    Draw,
}

/// Everything but the window itself.
fn assemble(app: &mut App, playground: Playground, store: Option<Store>) {
    app.insert_resource(playground)
        .configure_sets(Update, (Phase::Edit, Phase::Advance, Phase::Draw).chain())
        .add_plugins((playground::plugin, panels::plugin, field::plugin, graphics::plugin));
    if let Some(store) = store {
        app.insert_resource(store).add_plugins(storage::plugin);
    }
}
