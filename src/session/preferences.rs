//! The display preferences, which are kept across a restart.

use serde::{Deserialize, Serialize};

/// The serde names here and in [`Graphics`] are stored in saved state, and must never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    #[serde(rename = "graphics")]
    pub graphics: Graphics,
    #[serde(rename = "shows_seams")]
    pub shows_seams: bool,
    #[serde(rename = "shows_lefties")]
    pub shows_lefties: bool,
    #[serde(rename = "shows_orders")]
    pub shows_orders: bool,
    /// Show each fighter's hit points.
    #[serde(rename = "shows_pips")]
    pub shows_pips: bool,
    #[serde(rename = "shows_names")]
    pub shows_names: bool,
    /// Hide the chance curve on the timeline.
    #[serde(rename = "hides_chances")]
    pub hides_chances: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            graphics: Graphics::Automatic,
            shows_seams: true,
            shows_lefties: true,
            shows_orders: true,
            shows_pips: true,
            shows_names: false,
            hides_chances: false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Graphics {
    #[serde(rename = "Automatic")]
    Automatic,
    #[serde(rename = "Low")]
    Low,
    #[serde(rename = "High")]
    High,
}
