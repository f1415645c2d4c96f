//! The scenarios in `scenarios/`, embedded so that an installed binary works anywhere.

use std::str::FromStr;

use crate::text::{GameName, Problems};

#[derive(Debug, Clone, Copy)]
pub struct Preset {
    /// Its file's name, without `.txt`.
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! presets {
    ($($name:literal),+ $(,)?) => {
        &[$(Preset { name: $name, text: include_str!(concat!("../../scenarios/", $name, ".txt")) }),+]
    };
}

/// A game's first is what its tab opens on.
pub const PRESETS: &[Preset] = presets![
    "warbands",
    "wall-against-charge",
    "the-bridge",
    "pike-block",
    "lefty-seams",
    "healers",
    "field-hospital",
    "archers",
    "war-machines",
    "pincer",
    "named-warband",
    "duel",
    "hold-the-point",
    "capture-the-flag",
    "friday-night",
    "iron-cyclops",
    "zagor",
    "balthus-dire",
    "lizard-king",
    "razaak",
    "a-hard-road",
    "eastern-front",
    "sealion",
    "fleet-action",
    "wolf-pack",
    "strafe",
    "one-two-punch",
    "moscow",
];

impl Preset {
    /// By name, in any case and with any word joints.
    pub fn find(name: &str) -> Option<&'static Self> {
        let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        PRESETS.iter().find(|preset| letters(preset.name) == letters(name))
    }

    pub fn of(game: GameName) -> impl Iterator<Item = &'static Self> {
        PRESETS
            .iter()
            .filter(move |preset| preset.text.lines().any(|line| line.strip_prefix("game ") == Some(game.name())))
    }

    /// What its `name` statement says.
    pub fn title(&self) -> &'static str {
        self.text.lines().find_map(|line| line.strip_prefix("name ")).unwrap_or(self.name)
    }

    /// As a scenario of any game, or of the one that it is known to be.
    pub fn scenario<S: FromStr<Err = Problems>>(&self) -> S {
        self.text.parse().expect("a test reads every preset")
    }
}
