//! Starts the app in a desktop window.

use std::{
    fs,
    io::{self, Write},
    panic,
    path::PathBuf,
};

use bevy::{log::LogPlugin, prelude::*, window::WindowResizeConstraints};

use super::{screen_text, screenshot};
use crate::{
    app::{
        assemble, on_screen,
        shell::{Opening, Shell},
    },
    catalog::Scenario,
    session::{
        Session,
        storage::{Autosave, folder::FolderStore},
    },
    text::printable,
};

/// What the command line asked for.
#[derive(Default)]
pub struct LaunchOptions {
    /// The scenario to open and the run to play. `None` restores the last session.
    pub battle: Option<(Scenario, u32)>,
    /// The scenario's text, if some of its lines could not be read.
    pub unread: Option<String>,
    pub opening: Opening,
    pub screenshot: Option<PathBuf>,
    pub size: Option<(u16, u16)>,
}

/// Why the window could not be opened, or the screenshot could not be saved.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error("there is no display to open a window on")]
    NoDisplay,
    #[error("the window could not be opened ({0})")]
    NoWindow(String),
    #[error("the screenshot was not saved: {0}")]
    Screenshot(String),
}

pub fn run(launch: LaunchOptions) -> Result<(), LaunchError> {
    let is_unset = |variable| std::env::var_os(variable).is_none_or(|name| name.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().all(is_unset)
    {
        return Err(LaunchError::NoDisplay);
    }
    let mut app = open_window(launch.size.unwrap_or((1280, 720)))?;

    // A screenshot neither reads nor writes saved state, so it is the same on any machine.
    let mut session = Session::default();
    if let Some(folder) = data_folder().filter(|_| launch.screenshot.is_none()).inspect(FolderStore::tidy) {
        app.insert_resource(Autosave::restore(folder, &mut session));
        app.add_systems(Last, save_at_exit.run_if(on_event::<AppExit>));
        #[cfg(unix)]
        exit_on_signal(&mut app);
    }
    assemble(&mut app, session);
    app.insert_resource(launch.opening).add_plugins(on_screen);
    if let Some((scenario, run)) = launch.battle {
        let mut shell = app.world_mut().resource_mut::<Shell>();
        shell.load(scenario, run);
        if let Some(text) = launch.unread {
            shell.mark_unread(text);
        }
    }
    if let Some(path) = std::env::var_os("SKIRMISH_SCREEN_TEXT") {
        screen_text::list_each_frame(&mut app, move |json| {
            fs::write(&path, json).unwrap_or_else(|error| error!("cannot write {}: {error}", path.display()));
        });
    }
    let outcome = launch.screenshot.map(|path| screenshot::take_and_exit(&mut app, path));
    app.run();
    outcome
        .map_or(Ok(()), |outcome| outcome.try_recv().unwrap_or(Err("the window was closed first".into())))
        .map_err(LaunchError::Screenshot)
}

/// `SKIRMISH_HOME`, or else the platform's folder for an app's data.
fn data_folder() -> Option<FolderStore> {
    let usual =
        || directories::ProjectDirs::from("", "", "skirmish").map(|folders| folders.data_local_dir().to_owned());
    std::env::var_os("SKIRMISH_HOME").map(PathBuf::from).or_else(usual).map(FolderStore)
}

/// Exits cleanly on SIGTERM and SIGHUP, so that the last save is not skipped. Bevy handles only Ctrl-C.
#[cfg(unix)]
fn exit_on_signal(app: &mut App) {
    use std::sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    };

    let is_signalled = Arc::new(AtomicBool::new(false));
    // `nohup` starts a program with SIGHUP ignored, and an ignored signal must stay ignored.
    let is_not_ignored = |&signal: &i32| {
        // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only writes the old one there.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    };
    for signal in [libc::SIGTERM, libc::SIGHUP].into_iter().filter(is_not_ignored) {
        // If registering fails, the signal still ends the app, only without the save.
        let _ = signal_hook::flag::register(signal, is_signalled.clone());
    }
    let exit = |mut exits: EventWriter<AppExit>| _ = exits.send(AppExit::Success);
    app.add_systems(Update, exit.run_if(move || is_signalled.load(Relaxed)));
}

/// Saves the session. If that fails, prints the user's work to the terminal so that it is not lost.
fn save_at_exit(mut autosave: ResMut<Autosave>, mut shell: ResMut<Shell>) {
    autosave.save(&mut shell);
    let Some(why) = &shell.unsaved else { return };
    let mut stderr = io::stderr().lock();
    for text in shell.work() {
        let lines: Vec<_> = text.lines().map(printable).collect();
        let _ = writeln!(stderr, "warning: {} Copy this to keep it:\n\n{}\n", printable(why), lines.join("\n"));
    }
}

/// Creates the app and its window. Bevy panics if it finds no display or no graphics adapter, so that panic is turned
/// into an error.
fn open_window((width, height): (u16, u16)) -> Result<App, LaunchError> {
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
        // Under Wayland, the title bar reports an error if the desktop has no settings to give it.
        let log = LogPlugin { level: bevy::log::Level::ERROR, filter: "sctk_adwaita=off".into(), ..default() };
        app.add_plugins(DefaultPlugins.set(log).set(WindowPlugin { primary_window: Some(window), ..default() }));
        app
    });
    panic::set_hook(usual_hook);
    app.map_err(|cause| {
        let message = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        LaunchError::NoWindow(
            message.and_then(|message| message.split([':', '\n']).next()).unwrap_or("no cause given").into(),
        )
    })
}
