//! How the user is looking at the scenario. None of this changes a battle.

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
    /// The camera keeps the fighting in view, until the user moves it.
    pub follows: bool,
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
            follows: true,
            wants_framing: true,
            wants_close_up: false,
        }
    }
}

impl View {
    pub fn show_the_whole_field(&mut self) {
        (self.follows, self.wants_framing) = (false, true);
    }
}

/// Each is titled by its name.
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
