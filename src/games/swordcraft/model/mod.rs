//! What a battle is made of: the rules, the kits, the estimates, the doctrines, and who can strike whom where.

mod assumption;
mod doctrine;
mod estimates;
mod grid;
mod guess;
mod ids;
mod kit;
mod ranks;
mod rules;
mod shields;
mod side;
mod snapshot;
mod streams;
mod tuning;

use std::sync::LazyLock;

use bevy::ecs::prelude::{Component, Resource};
use bevy_math::Vec2;
use enum_map::{Enum, EnumMap};
use serde::Deserialize;

pub use self::{
    assumption::*, doctrine::*, estimates::*, grid::Neighbour, guess::*, ids::*, kit::*, ranks::*, rules::*,
    shields::*, side::*, snapshot::*, streams::*, tuning::*,
};
use crate::text::vocabulary;

/// A table from `assets/swordcraft`, built into the program and read on first use.
macro_rules! table {
    ($file:literal) => {
        LazyLock::new(|| ron::from_str(include_str!(concat!("../../../../assets/swordcraft/", $file))).expect($file))
    };
}
use table;
