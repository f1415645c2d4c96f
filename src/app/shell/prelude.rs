//! What nearly every panel needs.

pub use bevy_egui::egui::{
    self, Align2, Button, CollapsingHeader, Color32, ComboBox, Context, FontId, Grid, RichText, Sense, Stroke, Ui,
};

pub use super::{Shell, entry::*, widgets::*};
pub use crate::{
    forms::{Remarks, answers::act, editing},
    game::Game,
    text::Vocabulary,
};
