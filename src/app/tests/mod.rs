//! The panels' logic, with real egui input and no window.

mod commanding;
mod dice;
mod editing;
mod identity;
mod modes;
mod our_field;
mod planning;
mod reports;
mod sharing;
mod typing;

use bevy::math::Vec2;
use bevy_egui::egui::{self, Key, Modifiers, accesskit::Role};
use egui_kittest::{
    Harness,
    kittest::{Node, Queryable},
};

use super::{
    Rig,
    shell::Shell,
    swordcraft::{
        edits,
        playground::Playground,
        view::{AppMode, Tab},
    },
};
use crate::{
    catalog::Scenario,
    games::swordcraft::{
        deployment::Deployment,
        model::{Side, SquadId},
        replay::StoryBeat,
        scenario::Terrain,
        sim::STRIDE_TICKS,
    },
    session::{Document, Session},
};

const SMALL: &str = "runs 40; gold squad 6 shield; blue squad 6 shield";

pub type App = Harness<'static, Rig>;

/// Open on `text`, with nothing to undo.
pub fn session(text: &str) -> Session {
    let (mut session, scenario) = (Session::default(), Scenario::preset(text).unwrap_or_else(|| text.parse().unwrap()));
    *session.document_of(scenario.game().name) = Document::new(scenario.clone());
    session.load(scenario, 1);
    session
}

pub fn shell(app: &mut App) -> &mut Shell {
    app.state_mut().app.world_mut().resource_mut::<Shell>().into_inner()
}

pub fn playground(app: &mut App) -> &mut Playground {
    app.state_mut().app.world_mut().resource_mut::<Playground>().into_inner()
}

pub fn sized(text: &str, width: f32, height: f32) -> App {
    let rig = Rig::of(session(text));
    let mut app = Harness::builder().with_size([width, height]).build_state(|ctx, rig: &mut Rig| rig.show(ctx), rig);
    app.run_steps(3);
    app
}

pub fn app(text: &str) -> App {
    sized(text, 1280.0, 720.0)
}

/// The app on the set-up panel, in a window tall enough for all of it.
pub fn setting_up(text: &str) -> App {
    let mut app = sized(text, 1280.0, 1400.0);
    click(&mut app, "Set up");
    app
}

/// Opens one of Swordcraft's tabs, by way of its mode.
pub fn open(app: &mut App, tab: Tab) {
    let mode = AppMode::ALL.into_iter().position(|mode| mode.tabs().contains(&tab)).unwrap();
    click(app, ["Set up", "Watch", "Decide"][mode]);
    let army = format!("Gold ({})", playground(app).scenario.ready.head_count(Side::Gold));
    click(app, &if tab == Tab::Army { army } else { format!("{tab:?}") });
}

pub fn click(app: &mut App, label: &str) {
    app.get_all_by_label(label).last().unwrap().click();
    app.run_steps(3);
}

pub fn middle_of(node: &Node) -> egui::Pos2 {
    let bounds = node.raw_bounds().unwrap();
    egui::pos2(bounds.x0.midpoint(bounds.x1) as f32, bounds.y0.midpoint(bounds.y1) as f32)
}

/// The mouse's button goes down or up, in a frame of its own.
pub fn press(app: &mut App, pos: egui::Pos2, pressed: bool) {
    let button =
        egui::Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    app.input_mut().events.extend([egui::Event::PointerMoved(pos), button]);
    app.step();
}

pub fn click_at(app: &mut App, pos: egui::Pos2) {
    [true, false].into_iter().for_each(|pressed| press(app, pos, pressed));
}

/// Picks `option` in the `nth` of the menus that show `shown`.
pub fn pick(app: &mut App, shown: &str, nth: usize, option: &str) {
    app.get_all_by(|node| node.role() == Role::ComboBox && node.value().as_deref() == Some(shown))
        .nth(nth)
        .unwrap()
        .click();
    app.run_steps(3);
    click(app, option);
}

/// Replaces what the `nth` box of its kind holds, and stays in it.
pub fn type_in(app: &mut App, role: Role, nth: usize, typed: &str) {
    app.get_all_by_role(role).nth(nth).unwrap().focus();
    app.run_steps(2);
    app.press_key_modifiers(Modifiers::COMMAND, Key::A);
    app.step();
    app.input_mut().events.push(egui::Event::Text(typed.into()));
    app.run_steps(2);
}

pub fn enter(app: &mut App, role: Role, nth: usize, typed: &str) {
    type_in(app, role, nth, typed);
    app.press_key(Key::Enter);
    app.run_steps(3);
}

#[track_caller]
pub fn assert_has(app: &App, lines: &str) {
    assert!(text(app).contains(lines), "{}", text(app));
}

/// As bevy_egui sends it.
pub fn paste(app: &mut App, text: &str) {
    let key = egui::Event::Key {
        key: Key::V,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    app.input_mut().events.extend([key, egui::Event::Text(text.into())]);
}

pub fn text(app: &App) -> String {
    app.state().app.world().resource::<Shell>().scenario().to_string()
}

/// Steps until work off the frame has put `label` on screen.
pub fn wait_for(app: &mut App, label: &str) {
    for _ in 0..6000 {
        if app.query_all_by_label_contains(label).next().is_some() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
        app.step();
    }
    panic!("never saw {label}");
}
