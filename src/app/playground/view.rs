//! How the user is looking at the scenario. None of this changes a battle.

use bevy::math::Rect;
use serde::{Deserialize, Serialize};

use crate::games::swordcraft::{
    model::{FighterId, Side, SquadId},
    scenario::Terrain,
};

pub struct View {
    pub tab: Tab,
    pub tool: Tool,
    /// The army that the set-up panel shows.
    pub side: Side,
    pub selection: Option<Selection>,
    pub detail: Detail,
    /// `None` leaves it to the window's width.
    pub shows_setup: Option<bool>,
    pub shows_reports: Option<bool>,
    pub shows_help: bool,
    /// The part of the window that the panels leave, in logical pixels.
    pub field: Rect,
    /// Requests to the camera, which clears them.
    pub wants_framing: bool,
    pub wants_close_up: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            tab: Tab::Squads,
            tool: Tool::Look,
            side: Side::Gold,
            selection: None,
            detail: Detail::Story,
            shows_setup: None,
            shows_reports: None,
            shows_help: false,
            field: Rect::default(),
            wants_framing: true,
            wants_close_up: false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Squads,
    Account,
    Odds,
    Compare,
    Rules,
    Share,
}

/// What a drag on the field does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Look,
    Deploy,
    Draw(Terrain),
    Erase,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Selection {
    pub squad: SquadId,
    pub fighter: Option<FighterId>,
}

/// How much the running account tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Story,
    Orders,
    Blows,
}

/// The choices that outlast a restart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub graphics: Graphics,
    pub shows_seams: bool,
    pub shows_lefties: bool,
    pub shows_orders: bool,
    pub shows_pips: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            graphics: Graphics::Automatic,
            shows_seams: true,
            shows_lefties: true,
            shows_orders: true,
            shows_pips: true,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Graphics {
    Automatic,
    Low,
    High,
}
