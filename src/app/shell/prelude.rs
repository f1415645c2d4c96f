//! What nearly every panel needs.

pub use bevy_egui::egui::{
    self, Align2, Button, CollapsingHeader, Color32, ComboBox, Context, FontId, Grid, RichText, Sense, Stroke, Ui,
};

pub use super::{
    Shell,
    entry::*,
    scenario::{Remarks, act, editing},
    widgets::*,
};
pub use crate::{game::Game, text::Vocabulary};
