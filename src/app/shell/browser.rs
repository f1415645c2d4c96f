//! The clipboard and files on a page. `web/page.js` is the other half of each function here.

use bevy_egui::egui;
use wasm_bindgen::prelude::*;

use super::Shell;

#[wasm_bindgen(js_namespace = skirmishPage)]
extern "C" {
    fn address() -> String;
    fn copy(text: &str);
    #[wasm_bindgen(js_name = paste)]
    fn ask_for_the_clipboard();
    fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = downloadPng)]
    fn download_png(name: &str, svg: &str);
    #[wasm_bindgen(js_name = chooseFile)]
    fn choose_file();
}

/// A page has no dialog of its own to wait for.
pub enum Dialog {}

/// What a link's fragment goes on the end of.
pub fn link_base() -> Option<String> {
    Some(address())
}

pub fn paste(_: &mut Shell) {
    ask_for_the_clipboard();
}

pub fn to_clipboard(_: &egui::Context, text: String) {
    copy(&text);
}

impl Shell {
    pub fn save_as(&mut self, name: &str, text: String) {
        download(name, &text);
    }

    pub fn save_as_png(&mut self, name: &str, svg: &str) {
        download_png(name, svg);
    }

    pub fn choose_file(&mut self) {
        choose_file();
    }
}
