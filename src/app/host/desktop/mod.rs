//! The app in a window.

mod files;
mod screenshot;
mod shelf;

use std::{
    fs,
    io::{self, Write},
    panic,
    path::PathBuf,
};

use bevy::{log::LogPlugin, prelude::*, window::WindowResizeConstraints};
pub use files::Dialog;
pub use shelf::StateStore;

use crate::{
    Scenario,
    app::{Phase, assemble, playground::Playground, screen_text, storage::Store},
    games::swordcraft::model::TICKS_PER_SECOND,
    text::printable,
};

/// What the command line asked for.
#[derive(Default)]
pub struct Launch {
    /// A scenario and a run of it. `None` carries on from last time.
    pub battle: Option<(Scenario, u32)>,
    pub at_seconds: Option<f32>,
    pub screenshot: Option<PathBuf>,
    pub close_up: bool,
    pub size: Option<(u16, u16)>,
}

#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("there is no display to open a window on")]
    NoDisplay,
    #[error("the window could not be opened ({0})")]
    NoWindow(String),
    #[error("the screenshot was not saved: {0}")]
    Screenshot(String),
}

pub fn run(launch: Launch) -> Result<(), Trouble> {
    if cfg!(all(unix, not(target_os = "macos"))) && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err(Trouble::NoDisplay);
    }
    let mut app = open_window(launch.size.unwrap_or((1280, 720)))?;

    // A screenshot is the same on any machine, and leaves the user's own scenario alone.
    let mut store = launch
        .screenshot
        .is_none()
        .then(StateStore::in_data_folder)
        .flatten()
        .inspect(StateStore::tidy)
        .map(Store::new);
    let mut playground = Playground::default();
    if let Some(store) = &mut store {
        store.restore(&mut playground);
    }
    if let Some((scenario, run)) = launch.battle {
        playground.load(scenario, run);
    }
    if let Some(seconds) = launch.at_seconds.or(launch.screenshot.as_ref().map(|_| 0.0)) {
        playground.playback.hold_at(seconds * TICKS_PER_SECOND as f32);
    }

    playground.view.wants_close_up = launch.close_up;

    assemble(&mut app, playground, store);
    app.add_systems(Update, files::collect.in_set(Phase::Advance));
    app.add_systems(Last, save_at_exit.run_if(on_event::<AppExit>).run_if(resource_exists::<Store>));
    if let Some(path) = std::env::var_os("SKIRMISH_SCREEN_TEXT") {
        screen_text::list_each_frame(&mut app, move |json| {
            fs::write(&path, json).unwrap_or_else(|error| error!("cannot write {}: {error}", path.display()));
        });
    }
    let outcome = launch.screenshot.map(|path| screenshot::take_and_exit(&mut app, path));
    app.run();
    outcome
        .map_or(Ok(()), |outcome| outcome.try_recv().unwrap_or(Err("the window was closed first".into())))
        .map_err(Trouble::Screenshot)
}

/// If even this save fails, the terminal is the last place left for the user's work.
fn save_at_exit(mut store: ResMut<Store>, mut playground: ResMut<Playground>) {
    store.save(&mut playground);
    let Some(why) = &playground.unsaved else { return };
    let mut stderr = io::stderr().lock();
    for text in playground.work() {
        let lines: Vec<_> = text.lines().map(printable).collect();
        let _ = writeln!(stderr, "warning: {} Copy this to keep it:\n\n{}\n", printable(why), lines.join("\n"));
    }
}

/// Bevy panics when it finds no display or no graphics adapter, so that panic is turned into a message.
fn open_window((width, height): (u16, u16)) -> Result<App, Trouble> {
    let window = Window {
        title: "Skirmish".into(),
        resolution: (f32::from(width), f32::from(height)).into(),
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 320.0, ..default() },
        ..default()
    };
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(|| {
        let mut app = App::new();
        let log = LogPlugin { level: bevy::log::Level::ERROR, ..default() };
        app.add_plugins(DefaultPlugins.set(log).set(WindowPlugin { primary_window: Some(window), ..default() }));
        app
    });
    panic::set_hook(usual_hook);
    app.map_err(|cause| {
        let message = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        Trouble::NoWindow(
            message.and_then(|message| message.split([':', '\n']).next()).unwrap_or("no cause given").into(),
        )
    })
}

/// A window has no address to make a link to.
pub fn link_base() -> Option<String> {
    None
}
