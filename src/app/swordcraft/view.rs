//! The tab's UI state: the open tab, the tool, the selection and camera requests. None of it changes a battle.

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
    /// The named fighter whose gear is expanded in the set-up panel.
    pub person: Option<Label>,
    /// The scenario has just been edited, so the camera shows the whole field while playback is paused at the start.
    pub is_setting_up: bool,
    /// The app is taking a screenshot, so the win chances are neither estimated nor shown.
    pub is_screenshot: bool,
    pub detail: AccountDetail,
    pub roster: RosterView,
    pub bout: BoutForm,
    /// The camera keeps the fighting in view, until the user moves it.
    pub follows: bool,
    /// How it does so.
    pub shot: Shot,
    /// Asks the camera to jump to a fresh framing. The camera clears the flag.
    pub wants_framing: bool,
    /// Asks the camera for a close-up. The camera clears the flag.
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
            is_screenshot: false,
            detail: AccountDetail::Story,
            roster: RosterView::default(),
            bout: BoutForm::default(),
            follows: true,
            shot: Shot::Wide,
            wants_framing: true,
            wants_close_up: false,
        }
    }
}

/// How the camera follows a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shot {
    /// It keeps all the fighting in view.
    Wide,
    /// The same, but it closes in on each event that matters.
    Director,
    /// It looks over the selected fighter's shoulder.
    Shoulder,
    /// It looks through their eyes.
    Eyes,
}

impl View {
    pub fn is_following_with(&self, shot: Shot) -> bool {
        self.follows && self.shot == shot
    }

    /// Follows the battle with `shot`, or if it does so already, goes back to the wide shot.
    pub fn toggle(&mut self, shot: Shot) {
        self.shot = if self.is_following_with(shot) { Shot::Wide } else { shot };
        (self.follows, self.wants_framing, self.is_setting_up) = (true, true, false);
    }

    pub fn show_the_whole_field(&mut self) {
        (self.follows, self.wants_framing) = (false, true);
    }
}

#[derive(Default)]
pub struct RosterView {
    pub is_open: bool,
    /// The import of the last spreadsheet that was opened.
    pub import: Import,
}

/// A real bout's result, as it is being filled in.
#[derive(Default)]
pub struct BoutForm {
    /// An index into the game's outcomes, once one has been chosen.
    pub outcome: Option<usize>,
    pub minutes: Option<f32>,
    pub survivors: Option<u32>,
}

/// The tabs of the right panel. A variant's `Debug` name is its title on screen.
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
    /// A click gives an order, as a right-click does, for touch screens.
    Send,
}

/// Who receives an order: the selected squad, its whole warband or its whole side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OrderScope {
    Squad,
    Warband,
    Side,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Selection {
    pub squad: SquadId,
    pub fighter: Option<FighterId>,
    /// Who receives an order. A new selection resets this to the squad.
    pub scope: OrderScope,
}

impl Selection {
    pub fn of_squad(squad: SquadId) -> Self {
        Self { squad, fighter: None, scope: OrderScope::Squad }
    }

    pub fn of(deployment: &Deployment, fighter: FighterId) -> Self {
        Self { fighter: Some(fighter), ..Self::of_squad(deployment.fighter(fighter).squad) }
    }

    pub fn named(deployment: &Deployment, side: Side, name: &Label) -> Option<Self> {
        let is_them =
            |&id: &FighterId| deployment.fighter(id).side == side && deployment.fighter(id).name.as_ref() == Some(name);
        deployment.fighter_ids().find(is_them).map(|id| Self::of(deployment, id))
    }

    /// Finds the same fighter or squad after an edit: by name or, if every squad has kept its size, by index.
    pub fn find_after_edit(self, before: &Deployment, now: &Deployment) -> Option<Self> {
        let unit = before.squad(self.squad);
        let by_name = match self.fighter.and_then(|id| before.fighter(id).name.as_ref()) {
            Some(name) => Self::named(now, unit.side, name),
            None => now.all_squad_ids().find(|&id| now.squad(id).full_name() == unit.full_name()).map(|squad| {
                let is_them = |&id: &FighterId| self.fighter.is_some_and(|was| now.name_of(id) == before.name_of(was));
                Self { squad, fighter: now.squad(squad).fighters().find(is_them), ..self }
            }),
        };
        let sizes =
            |deployment: &Deployment| deployment.squads.iter().map(|unit| unit.fighters().len()).collect::<Vec<_>>();
        by_name.or((sizes(before) == sizes(now) && before.spares.len() == now.spares.len()).then_some(self))
    }
}

/// How much detail the Account tab shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AccountDetail {
    Story,
    Orders,
    Blows,
}
