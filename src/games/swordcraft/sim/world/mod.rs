//! What is in a battle's `World`: the components and resources that fighters and squads share.

mod clock;
mod components;
mod events;
mod luck;
mod objective;
mod scoreboard;

/// The items above, and everything else that nearly every system needs.
pub mod prelude {
    pub use bevy::ecs::prelude::*;
    pub use bevy_math::Vec2;
    pub use enum_map::EnumMap;

    pub use super::{
        clock::*,
        components::*,
        events::{Event, *},
        luck::*,
        objective::*,
        scoreboard::*,
    };
    pub use crate::{
        dice::{Dice, RunId},
        games::swordcraft::{
            deployment::*,
            model::*,
            scenario::{Command, Cue, Directive, Healing, Mode, Scenario, Step, Terrain},
            terrain::*,
        },
    };
}
