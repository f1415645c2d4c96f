//! What every game's tab has: the bars and panels round it, sharing, comparing, and the drawing of reports.
//!
//! A tab is one system, which builds its frame from these parts. The panels are plain functions of the [`Shell`] and
//! an egui context, so they are tested with no window.

pub mod compare;
pub mod entry;
#[cfg(not(target_family = "wasm"))]
mod fonts;
mod forms;
pub mod help;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "files.rs")]
mod host;
pub mod icons;
mod idle;
pub mod keys;
pub mod layout;
pub mod pages;
mod question;
pub mod raster;
pub mod report;
pub mod scenario;
pub mod theme;
pub mod top_bar;
pub mod widgets;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, egui};

pub use self::forms::withholds_odds;
use self::layout::Layout;
use crate::{
    catalog::GAMES,
    game::Game,
    session::{Session, storage::Autosave},
    text::GameName,
};

/// How long to wait before a failed save is tried again. A browser tries at once, since even what it cannot store is
/// kept in memory for the light page to take up.
const RETRY_SECONDS: f32 = if cfg!(target_family = "wasm") { 0.0 } else { 5.0 };
/// How often the saved state is looked at, for what another window or tab has done.
const FOLLOWING_SECONDS: f32 = 0.4;

/// The largest picture that is opened. Other files have a lower limit.
pub const MAX_PICTURE_BYTES: usize = 32 << 20;

pub fn plugin(app: &mut App) {
    let input = (Phase::Keys, Phase::Panels, Phase::Notices, Phase::Pointer).chain().run_if(resource_exists::<Screen>);
    app.configure_sets(Update, (input, Phase::Advance, Phase::Draw).chain());
    app.add_systems(Update, (begin.in_set(Phase::Keys), finish.in_set(Phase::Notices), advance.in_set(Phase::Advance)));
}

pub fn on_screen(app: &mut App) {
    app.add_plugins((EguiPlugin, idle::plugin)).add_systems(Update, find_screen.before(Phase::Keys));
    app.add_systems(Update, save_changes.after(Phase::Advance).run_if(resource_exists::<Autosave>));
    #[cfg(not(target_family = "wasm"))]
    app.add_systems(Update, (host::collect.in_set(Phase::Advance), fonts::load_fallback_fonts.in_set(Phase::Notices)));
}

/// Makes `tab` the system that draws `G`'s panels.
pub fn add_tab<G: Game, M>(app: &mut App, tab: impl IntoSystemConfigs<M>) {
    app.add_systems(Update, tab.in_set(Phase::Panels).run_if(|shell: Res<Shell>| shell.shows::<G>()));
}

/// The order of a frame.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The keys that work in every tab.
    Keys,
    /// The open tab.
    Panels,
    /// What floats over any tab.
    Notices,
    /// The pointer on a field.
    Pointer,
    /// Work goes on, a battle is fought ahead, and its playhead moves.
    Advance,
    Draw,
}

#[derive(Resource, Deref, DerefMut)]
pub struct Shell {
    #[deref]
    pub session: Session,
    pub layout: Layout,
    /// A picture's file that was opened, and is waiting for the game with a field to take it as the ground.
    pub opened_picture: Option<Vec<u8>>,
    /// The game whose tab is drawn. It changes only as a frame begins, so that no frame draws two.
    shown: GameName,
    /// The game that was picked in the top bar.
    picked: Option<GameName>,
    dialog: Option<host::Dialog>,
}

/// Where the panels are drawn, for as long as there is a window.
#[derive(Resource, Deref)]
pub struct Screen(pub egui::Context);

/// How a field is to be shown at first.
#[derive(Resource, Default)]
pub struct Opening {
    pub at_seconds: Option<f32>,
    pub is_close_up: bool,
    /// For a picture: paused, with the whole battle on its timeline.
    pub is_still: bool,
}

/// Whether drawing is done in software, from a host that knows better than the graphics adapter, as a browser does.
#[derive(Resource)]
pub struct SoftwareRendering(pub bool);

impl Shell {
    pub fn new(session: Session) -> Self {
        let (layout, opened_picture, picked, dialog) = default();
        Self { shown: session.game().name, session, layout, opened_picture, picked, dialog }
    }

    pub fn shows<G: Game>(&self) -> bool {
        self.shown == G::PROFILE.name
    }

    /// Opens a file as a picture of a field, or else as a scenario or a spreadsheet.
    pub fn open_any(&mut self, name: &str, bytes: Result<Vec<u8>, String>) {
        match bytes {
            Ok(bytes) if imagesize::image_type(&bytes).is_ok() => {
                self.picked = GAMES.iter().find(|game| game.has_field).map(|game| game.name);
                self.opened_picture = Some(bytes);
            }
            bytes => self.open_bytes(name, bytes),
        }
    }

    /// `what` completes the notice "Copied ...".
    pub fn copy(&mut self, ctx: &egui::Context, text: String, what: &str) {
        host::to_clipboard(ctx, text);
        self.notice = Some(format!("Copied {what}."));
    }
}

fn find_screen(mut commands: Commands, mut contexts: EguiContexts, screen: Option<Res<Screen>>) {
    match (contexts.try_ctx_mut(), screen) {
        (Some(ctx), None) => {
            layout::set_style(ctx);
            commands.insert_resource(Screen(ctx.clone()));
        }
        (None, Some(_)) => commands.remove_resource::<Screen>(),
        _ => {}
    }
}

fn begin(screen: Res<Screen>, mut shell: ResMut<Shell>) {
    layout::apply_touch_sizes(&screen);
    if let Some(game) = shell.picked.take() {
        shell.switch_to(game);
    }
    keys::obey(&screen, &mut shell);
    entry::count_loads(&screen, shell.loads());
    shell.shown = shell.game().name;
    if std::mem::take(&mut shell.share().wants_showing) {
        shell.layout.shows_share = Some(true);
        // A small screen shows one panel at a time.
        shell.layout.shows_panel.take_if(|_| !layout::is_wide_window(&screen));
    }
}

fn finish(screen: Res<Screen>, mut shell: ResMut<Shell>) {
    if let Some(why) = entry::take_complaint(&screen) {
        shell.notice = Some(format!("Not changed: {why}."));
    }
    forms::fulfil_requests(&screen, &mut shell);
    help::show(&screen, &mut shell);
    shell.document().gesture.take_if(|_| screen.dragged_id().is_none());
}

fn advance(mut shell: ResMut<Shell>) {
    shell.advance();
}

fn save_changes(
    time: Res<Time<Real>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut autosave: ResMut<Autosave>,
    mut shell: ResMut<Shell>,
    (mut tried_at, mut followed_at): (Local<f32>, Local<f32>),
) {
    let now = time.elapsed_secs();
    if now >= *followed_at + FOLLOWING_SECONDS {
        autosave.follow(&mut shell);
        *followed_at = now;
    }
    // A drag changes the scenario every frame, and is saved when it ends.
    if !mouse.pressed(MouseButton::Left) && (shell.unsaved.is_none() || now >= *tried_at + RETRY_SECONDS) {
        autosave.save(&mut shell);
        *tried_at = now;
    }
}
