//! The panels' logic, with real egui input and no window.

mod dice;
mod editing;
mod reports;
mod sharing;

use bevy::math::Vec2;
use bevy_egui::egui::{self, Key, Modifiers, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{
    Scenario,
    app::playground::{Document, Playground, Tab, edits},
    games::swordcraft::{
        model::{Side, SquadId},
        replay::Beat,
        scenario::Terrain,
    },
    text::GameName,
};

const SMALL: &str = "runs 40; gold squad 6 shield; blue squad 6 shield";

type App = Harness<'static, Playground>;

fn playground(text: &str) -> Playground {
    let mut playground = Playground::default();
    playground.load(Scenario::preset(text).unwrap_or_else(|| text.parse().unwrap()), 1);
    playground.document = Document::new(playground.document.scenario().clone());
    playground.gamebook.document = Document::new(playground.gamebook.document.scenario().clone());
    playground.battleboard.document = Document::new(playground.battleboard.document.scenario().clone());
    playground
}

fn sized(text: &str, width: f32, height: f32) -> App {
    let mut app = Harness::builder().with_size([width, height]).build_state(super::show, playground(text));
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
    app.state().scenario().to_string()
}

/// Steps until work off the frame has put `label` on screen.
fn wait_for(app: &mut App, label: &str) {
    for _ in 0..6000 {
        if app.query_all_by_label_contains(label).next().is_some() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
        app.state_mut().advance(std::time::Duration::ZERO);
        app.step();
    }
    panic!("never saw {label}");
}
