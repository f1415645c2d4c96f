//! The clipboard and files in a browser. `web/page.js` is the JavaScript side of the functions here.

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

/// Never constructed: the browser runs its own file dialogs, so there is nothing to wait for.
pub enum Dialog {}

/// The page's address, to which a link's fragment is appended.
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
