//! The tab's UI state: the mode, the open tabs, the tool, the selection and camera requests. None of it changes a battle.

use bevy::math::Vec2;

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
    pub mode: AppMode,
    /// The open tab of each mode.
    tabs: [Tab; 3],
    pub tool: Tool,
    pub ruler: Ruler,
    /// The user has found a way in, so the three ways are no longer offered.
    pub is_welcomed: bool,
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
    /// Asks the camera to go to this spot on the field. The camera clears it.
    pub wants_to_see: Option<Vec2>,
    /// The corners of the ground that the camera has in view.
    pub in_sight: [Vec2; 4],
}

impl Default for View {
    fn default() -> Self {
        Self {
            mode: AppMode::Watch,
            tabs: [Tab::Army, Tab::Squads, Tab::Odds],
            tool: Tool::Look,
            ruler: Ruler::default(),
            is_welcomed: false,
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
            wants_to_see: None,
            in_sight: [Vec2::ZERO; 4],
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
    /// The view of a scenario that has just been opened, which keeps the user's place in the panels.
    pub fn afresh(&self) -> Self {
        Self { mode: self.mode, tabs: self.tabs, side: self.side, detail: self.detail, ..Self::default() }
    }

    pub fn tab_of(&self, mode: AppMode) -> Tab {
        self.tabs[mode as usize]
    }

    /// Opens a tab, and its mode.
    pub fn open(&mut self, tab: Tab) {
        self.mode = AppMode::ALL.into_iter().find(|mode| mode.tabs().contains(&tab)).expect("every tab has a mode");
        self.tabs[self.mode as usize] = tab;
    }

    pub fn start_measuring(&mut self) {
        (self.tool, self.ruler) = (Tool::Measure, Ruler::default());
    }

    pub fn look_at(&mut self, spot: Vec2) {
        (self.follows, self.wants_to_see) = (false, Some(spot));
    }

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

/// Two spots on the picture of a field, and how far apart they really are.
#[derive(Default)]
pub struct Ruler {
    pub ends: Vec<Vec2>,
    pub metres: f32,
}

impl Ruler {
    /// Marks one end. A third mark starts again.
    pub fn mark(&mut self, spot: Vec2) {
        self.ends.retain(|end| end.distance(spot) > 0.5);
        if self.ends.len() == 2 {
            self.ends.clear();
        }
        self.ends.push(spot);
        self.metres = spot.distance(self.ends[0]).round().max(1.0);
    }
}

/// The three things to do. Each shows only its own controls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AppMode {
    SetUp,
    Watch,
    Decide,
}

impl AppMode {
    pub const ALL: [Self; 3] = [Self::SetUp, Self::Watch, Self::Decide];

    pub fn tabs(self) -> &'static [Tab] {
        match self {
            Self::SetUp => &[Tab::Army, Tab::Field, Tab::Rules],
            Self::Watch => &[Tab::Squads, Tab::Account],
            Self::Decide => &[Tab::Odds, Tab::Plan, Tab::Compare],
        }
    }
}

/// The tabs of the side panel. A variant's `Debug` name is its title on screen, but each army has a tab of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Army,
    Field,
    Rules,
    Squads,
    Account,
    Odds,
    Plan,
    Compare,
}

/// What a drag or a click on the field does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Look,
    Deploy,
    Draw(Terrain),
    /// A click adds a point to hold.
    Point,
    Spawn(Side),
    Erase,
    /// A click marks an end of the [`Ruler`].
    Measure,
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
