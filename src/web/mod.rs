//! The light page's module, which has no renderer. `web/light/core.ts` is the other half of each function here.
//!
//! The page asks for a view, draws it, and sends back what was done to a control. It holds no rule of its own.

mod axis;
mod fantasy;
mod pages;
mod site;
mod swordcraft;
mod ui;

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use self::{
    pages::Tab,
    site::Site,
    ui::{Device, Input, json},
};
use crate::session::Session;

#[wasm_bindgen(js_namespace = skirmishCore)]
extern "C" {
    fn failed(why: &str);
}

thread_local! {
    static SITE: RefCell<Option<Site>> = RefCell::default();
}

fn with_site<T>(act: impl FnOnce(&mut Site) -> T) -> T {
    SITE.with_borrow_mut(|site| act(site.as_mut().expect("the page restores it first")))
}

fn tabs() -> Vec<Box<dyn Tab>> {
    vec![
        Box::new(swordcraft::SwordcraftTab::restore()),
        Box::<fantasy::FantasyTab>::default(),
        Box::<axis::AxisTab>::default(),
    ]
}

/// Starts afresh from the saved state, which stops any work that is under way.
#[wasm_bindgen]
pub fn restore() {
    std::panic::set_hook(Box::new(|panic| failed(panic.payload_as_str().unwrap_or("no cause given"))));
    SITE.set(Some(Site::restore(tabs())));
}

/// The whole page, as JSON.
#[wasm_bindgen]
pub fn view(device: Device) -> String {
    json(&with_site(|site| site.view(device)))
}

/// Takes what was done to a control, and returns as JSON what the page must do before that tap is over.
#[wasm_bindgen]
pub fn act(device: Device, control: String, value: String) -> String {
    json(&with_site(|site| site.act(device, Input { control, value })))
}

fn open(open: impl FnOnce(&mut Session)) {
    with_site(|site| site.open(open));
}

#[wasm_bindgen(js_name = openFile)]
pub fn open_file(name: &str, bytes: Vec<u8>) {
    open(|session| session.open_bytes(name, Ok(bytes)));
}

#[wasm_bindgen(js_name = openText)]
pub fn open_text(text: String) {
    open(|session| session.open_text(text));
}

#[wasm_bindgen(js_name = openLink)]
pub fn open_link(fragment: &str) {
    open(|session| session.open_link(fragment));
}

#[wasm_bindgen(js_name = turnTo)]
pub fn turn_to(game: usize, page: &str) {
    with_site(|site| site.turn_to(game, page));
}

#[wasm_bindgen]
pub fn notify(notice: Option<String>) {
    with_site(|site| site.session.notice = notice);
}

/// The scenario's own link, if it came by one, so that the playground too waits at its start.
#[wasm_bindgen(js_name = arrivedBy)]
pub fn arrived_by() -> Option<String> {
    with_site(Site::arrived_by)
}

/// Takes in what another tab has saved.
#[wasm_bindgen]
pub fn follow() {
    with_site(Site::follow);
}

/// The open battle as a link's fragment, unless it is too large for one.
#[wasm_bindgen]
pub fn fragment() -> Option<String> {
    with_site(Site::fragment)
}
