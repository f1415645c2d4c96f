//! How the user is looking at the scenario. None of this changes a battle.

use crate::{
    games::swordcraft::{
        deployment::Deployment,
        model::{FighterId, Side, SquadId},
        roster::Import,
        scenario::Terrain,
    },
    text::Label,
};

pub struct View {
    pub tab: Tab,
    pub tool: Tool,
    /// The army that the set-up panel shows.
    pub side: Side,
    pub selection: Option<Selection>,
    /// Whose gear is open in that panel.
    pub person: Option<Label>,
    /// The scenario has just been edited, so the whole field is wanted while the battle stands at its start.
    pub is_setting_up: bool,
    /// It is for a picture, which does not wait for anything to be worked out.
    pub is_a_still: bool,
    pub detail: Detail,
    pub roster: RosterView,
    pub bout: BoutForm,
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
            person: None,
            is_setting_up: false,
            is_a_still: false,
            detail: Detail::Story,
            roster: RosterView::default(),
            bout: BoutForm::default(),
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

#[derive(Default)]
pub struct RosterView {
    pub is_open: bool,
    /// Of the last spreadsheet.
    pub import: Import,
}

/// A real bout's result, as it is being filled in.
#[derive(Default)]
pub struct BoutForm {
    /// A place among the game's outcomes, once one has been chosen.
    pub outcome: Option<usize>,
    pub minutes: Option<f32>,
    pub survivors: Option<u32>,
}

/// Each is titled by its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Squads,
    Account,
    Odds,
    Plan,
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
    /// A click does what a right-click always does, for those who have only a finger.
    Send,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Squad,
    Warband,
    Side,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Selection {
    pub squad: SquadId,
    pub fighter: Option<FighterId>,
    /// Whom an order is for, along with the squad. It goes with the selection.
    pub audience: Audience,
}

impl Selection {
    pub fn of_squad(squad: SquadId) -> Self {
        Self { squad, fighter: None, audience: Audience::Squad }
    }

    pub fn of(deployment: &Deployment, fighter: FighterId) -> Self {
        Self { fighter: Some(fighter), ..Self::of_squad(deployment.fighter(fighter).squad) }
    }

    pub fn named(deployment: &Deployment, side: Side, name: &Label) -> Option<Self> {
        let is_them =
            |&id: &FighterId| deployment.fighter(id).side == side && deployment.fighter(id).name.as_ref() == Some(name);
        deployment.fighter_ids().find(is_them).map(|id| Self::of(deployment, id))
    }

    /// The same person or squad after an edit: by name or, if only a name has changed, by place.
    pub fn carried(self, before: &Deployment, now: &Deployment) -> Option<Self> {
        let unit = before.squad(self.squad);
        let by_name = match self.fighter.and_then(|id| before.fighter(id).name.as_ref()) {
            Some(name) => Self::named(now, unit.side, name),
            None => now.squad_ids().find(|&id| now.squad(id).full_name() == unit.full_name()).map(|squad| {
                let is_them = |&id: &FighterId| self.fighter.is_some_and(|was| now.name_of(id) == before.name_of(was));
                Self { squad, fighter: now.squad(squad).fighters().find(is_them), ..self }
            }),
        };
        let sizes = |of: &Deployment| of.squads.iter().map(|unit| unit.fighters().len()).collect::<Vec<_>>();
        by_name.or((sizes(before) == sizes(now)).then_some(self))
    }
}

/// How much the running account tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Story,
    Orders,
    Blows,
}
