//! Imports that both the panels and the field need.

pub use super::{
    palette::{self, Rgb},
    playback::*,
    playground::Playground,
    view::*,
};
pub use crate::{
    app::shell::{Phase, Screen, Shell},
    games::swordcraft::{deployment::*, model::*, replay::*},
};
