//! Starts the app in a browser. `web/page.js` is the JavaScript side of the functions here.

use std::cell::RefCell;

use bevy::{log::LogPlugin, prelude::*};
use wasm_bindgen::prelude::*;

use super::{screen_text, typing};
use crate::{
    app::{
        assemble, on_screen,
        shell::{Phase, Shell, SoftwareRendering},
    },
    session::{
        Session,
        storage::{Autosave, browser::LocalStorage},
    },
};

#[wasm_bindgen(js_namespace = skirmishPage)]
extern "C" {
    fn drawn();
    fn failed(why: &str);
    #[wasm_bindgen(js_name = isWatched)]
    fn is_watched() -> bool;
    #[wasm_bindgen(js_name = showScreen)]
    fn show_screen(json: &str);
}

/// Input from JavaScript, queued until the next frame.
enum PageInput {
    File(String, Vec<u8>),
    Text(String),
    Link(String),
    Notice(String),
}

thread_local! {
    static PENDING: RefCell<Vec<PageInput>> = RefCell::default();
}

#[wasm_bindgen(js_name = openFile)]
pub fn open_file(name: String, bytes: Vec<u8>) {
    PENDING.with_borrow_mut(|pending| pending.push(PageInput::File(name, bytes)));
}

#[wasm_bindgen(js_name = openText)]
pub fn open_text(text: String) {
    PENDING.with_borrow_mut(|pending| pending.push(PageInput::Text(text)));
}

#[wasm_bindgen(js_name = openLink)]
pub fn open_link(fragment: String) {
    PENDING.with_borrow_mut(|pending| pending.push(PageInput::Link(fragment)));
}

#[wasm_bindgen]
pub fn notify(notice: String) {
    PENDING.with_borrow_mut(|pending| pending.push(PageInput::Notice(notice)));
}

/// `is_software` says that the browser draws without a graphics card.
#[wasm_bindgen]
pub fn start(is_software: bool) {
    let window =
        Window { title: "Skirmish".into(), canvas: Some("#field".into()), fit_canvas_to_parent: true, ..default() };
    let mut app = App::new();
    let plugins = DefaultPlugins.set(LogPlugin { level: bevy::log::Level::ERROR, ..default() });
    app.add_plugins(plugins.set(WindowPlugin { primary_window: Some(window), ..default() }));
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual_hook(panic);
        failed(panic.payload_as_str().unwrap_or("no cause given"));
    }));

    let mut session = Session::default();
    app.insert_resource(Autosave::restore(LocalStorage, &mut session)).insert_resource(SoftwareRendering(is_software));
    assemble(&mut app, session);
    app.add_plugins((on_screen, typing::plugin));
    app.add_systems(Update, (receive.before(Phase::Keys), announce.after(Phase::Draw)));
    if is_watched() {
        screen_text::list_each_frame(&mut app, show_screen);
    }
    app.run();
}

fn receive(mut shell: ResMut<Shell>) {
    for input in PENDING.take() {
        match input {
            PageInput::File(name, bytes) => shell.open_any(&name, Ok(bytes)),
            PageInput::Text(text) => shell.open_text(text),
            PageInput::Link(fragment) => shell.open_link(&fragment),
            PageInput::Notice(notice) => shell.notice = Some(notice),
        }
    }
}

/// Tells the page when there is a picture. The first frames are blank while the shaders are built.
fn announce(frame: Res<bevy::core::FrameCount>) {
    if frame.0 == 3 {
        drawn();
    }
}
