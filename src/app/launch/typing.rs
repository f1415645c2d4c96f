//! Text entry in a browser, through an HTML input laid over egui's text box. A canvas raises no keyboard on a phone,
//! and takes neither dead keys nor an input method. `web/playground/typing.ts` is the JavaScript side.

use std::cell::{Cell, RefCell};

use bevy::prelude::*;
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{Event, Id, Key, Modifiers, WidgetType},
};
use wasm_bindgen::prelude::*;

use crate::app::shell::{Phase, Screen};

#[wasm_bindgen(js_namespace = skirmishTyping)]
extern "C" {
    fn open(text: &str, is_a_figure: bool, height: f32);
    fn place(left: f32, top: f32, width: f32, height: f32);
    fn close();
}

thread_local! {
    /// The egui text box that the HTML input covers.
    static COVERED: Cell<Option<Id>> = const { Cell::new(None) };
    /// The events typed since the last frame, each with the text box that it is for.
    static TYPED: RefCell<Vec<(Id, Event)>> = RefCell::default();
}

pub fn plugin(app: &mut App) {
    let forward_events = forward_events.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, forward_events.run_if(resource_exists::<Screen>));
    app.add_systems(Update, follow_the_focus.after(Phase::Notices).run_if(resource_exists::<Screen>));
}

/// Called when the HTML input changes. Replaces the contents of the covered text box with `text`.
#[wasm_bindgen]
pub fn typed(text: String) {
    send([press(Key::A, Modifiers::COMMAND), press(Key::Delete, Modifiers::NONE), Event::Text(text)]);
}

/// Called when the user leaves the HTML input with Enter, Escape or Tab.
#[wasm_bindgen(js_name = leftBy)]
pub fn left_by(key: &str) {
    send(Key::from_name(key).map(|key| press(key, Modifiers::NONE)));
}

fn press(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn send(events: impl IntoIterator<Item = Event>) {
    if let Some(id) = COVERED.get() {
        TYPED.with_borrow_mut(|typed| typed.extend(events.into_iter().map(|event| (id, event))));
    }
}

/// Forwards the typed events to egui. A key that follows text waits for the next frame, or the text box would lose
/// focus before it took the text.
fn forward_events(screen: Res<Screen>, mut input: Single<&mut EguiInput>) {
    let (focused, mut typed) = (screen.memory(|memory| memory.focused()), TYPED.take());
    let last_text = typed.iter().rposition(|(_, event)| matches!(event, Event::Text(_)));
    TYPED.set(typed.split_off(last_text.map_or(typed.len(), |last| last + 1)));
    input.events.extend(typed.into_iter().filter(|&(id, _)| Some(id) == focused).map(|(_, event)| event));
}

/// Opens, moves and closes the HTML input to follow egui's focus. `known` is the text that a text box last reported,
/// which each does when it gains focus.
fn follow_the_focus(screen: Res<Screen>, mut known: Local<Option<(Id, String)>>) {
    let focused = screen.memory(|memory| memory.focused());
    let (bounds, reported) = screen.output(|output| {
        let boxes =
            output.events.iter().map(|event| event.widget_info()).filter(|info| info.typ == WidgetType::TextEdit);
        (output.ime.map(|ime| ime.rect), boxes.filter_map(|info| info.current_text_value.clone()).next_back())
    });
    *known = focused.zip(reported).or(known.take());
    if COVERED.get().is_some_and(|id| Some(id) != focused || bounds.is_none()) {
        COVERED.set(None);
        close();
    }
    let Some((id, bounds)) = focused.zip(bounds) else { return };
    // Typing in the HTML input does not wake the app, so keep repainting.
    screen.request_repaint();
    // A number box keeps the text being typed in egui's memory, under its own id.
    let figure = screen.data(|data| data.get_temp::<String>(id));
    let text = figure.as_ref().or(known.as_ref().filter(|(known_id, _)| *known_id == id).map(|(_, text)| text));
    if COVERED.get().is_none() && !screen.input(|input| input.pointer.any_down()) {
        let Some(text) = text else { return };
        COVERED.set(Some(id));
        open(text, figure.is_some(), bounds.height());
    }
    place(bounds.left(), bounds.top(), bounds.width(), bounds.height());
}
