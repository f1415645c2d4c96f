//! The clipboard and files in a browser. `web/page.js` is the JavaScript side of the functions here.

use bevy_egui::egui;
use bevy_math::Vec2;
use wasm_bindgen::prelude::*;

use super::Shell;
use crate::report::Film;

#[wasm_bindgen(js_namespace = skirmishPage)]
extern "C" {
    fn address() -> String;
    #[wasm_bindgen(js_name = isAMac)]
    pub fn is_a_mac() -> bool;
    fn copy(text: &str);
    #[wasm_bindgen(js_name = paste)]
    fn ask_for_the_clipboard();
    fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = downloadPng)]
    fn download_png(name: &str, svg: &str);
    #[wasm_bindgen(js_name = downloadGif)]
    fn download_gif(name: &str, still: &str, frames: Vec<String>);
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

/// The playground has no way to draw SVG, and leaves showing a picture to the light page.
pub fn preview(_: &mut egui::Ui, _: &str, _: Vec2) -> Option<Vec2> {
    None
}

impl Shell {
    pub fn save_as(&mut self, name: &str, text: String) {
        download(name, &text);
    }

    pub fn save_as_png(&mut self, name: &str, svg: String) {
        download_png(name, &svg);
    }

    pub fn save_as_gif(&mut self, name: &str, film: Film) {
        download_gif(name, &film.still, film.frames);
    }

    pub fn choose_file(&mut self) {
        choose_file();
    }
}
