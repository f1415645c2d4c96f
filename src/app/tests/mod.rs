//! The panels' logic, with real egui input and no window.

mod dice;
mod editing;
mod reports;
mod sharing;

use bevy::math::Vec2;
use bevy_egui::egui::{self, Key, Modifiers, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};

use super::{
    Rig,
    shell::Shell,
    swordcraft::{edits, playground::Playground, view::Tab},
};
use crate::{
    catalog::Scenario,
    games::swordcraft::{
        deployment::Deployment,
        model::{STRIDE_TICKS, Side, SquadId},
        replay::Beat,
        scenario::Terrain,
    },
    session::{Document, Session},
};

const SMALL: &str = "runs 40; gold squad 6 shield; blue squad 6 shield";

type App = Harness<'static, Rig>;

/// Open on `text`, with nothing to undo.
fn session(text: &str) -> Session {
    let (mut session, scenario) = (Session::default(), Scenario::preset(text).unwrap_or_else(|| text.parse().unwrap()));
    *session.document_of(scenario.game().name) = Document::new(scenario.clone());
    session.load(scenario, 1);
    session
}

fn shell(app: &mut App) -> &mut Shell {
    app.state_mut().app.world_mut().resource_mut::<Shell>().into_inner()
}

fn playground(app: &mut App) -> &mut Playground {
    app.state_mut().app.world_mut().resource_mut::<Playground>().into_inner()
}

fn sized(text: &str, width: f32, height: f32) -> App {
    let rig = Rig::of(session(text));
    let mut app = Harness::builder().with_size([width, height]).build_state(|ctx, rig: &mut Rig| rig.show(ctx), rig);
    app.run_steps(3);
    app
}

fn app(text: &str) -> App {
    sized(text, 1280.0, 720.0)
}

fn click(app: &mut App, label: &str) {
    app.get_all_by_label(label).last().unwrap().click();
    app.run_steps(3);
}

/// As bevy_egui sends it.
fn paste(app: &mut App, text: &str) {
    let key = egui::Event::Key {
        key: Key::V,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    app.input_mut().events.extend([key, egui::Event::Text(text.into())]);
}

fn text(app: &App) -> String {
    app.state().app.world().resource::<Shell>().scenario().to_string()
}

/// Steps until work off the frame has put `label` on screen.
fn wait_for(app: &mut App, label: &str) {
    for _ in 0..6000 {
        if app.query_all_by_label_contains(label).next().is_some() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
        app.step();
    }
    panic!("never saw {label}");
}
