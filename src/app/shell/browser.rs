//! What a browser does for the app: the clipboard, files, and drawing SVG.
//! `web/page.js` is the JavaScript side of the functions here.

use bevy_egui::egui;
use bevy_math::UVec2;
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
    #[wasm_bindgen(js_name = startDrawing)]
    fn start_drawing(svg: &str, width: u32, height: u32) -> u32;
    #[wasm_bindgen(js_name = takeDrawing)]
    fn take_drawing(ticket: u32) -> Option<Vec<u8>>;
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

/// An SVG picture that the browser is drawing.
#[derive(Clone)]
pub struct Drawing {
    ticket: u32,
    size: [usize; 2],
}

impl Drawing {
    pub fn start(svg: &str, size: UVec2) -> Self {
        Self { ticket: start_drawing(svg, size.x, size.y), size: [size.x as usize, size.y as usize] }
    }

    /// The pixels, once they are ready. They are clear wherever nothing could be drawn.
    pub fn take(&mut self) -> Option<egui::ColorImage> {
        take_drawing(self.ticket).map(|pixels| egui::ColorImage::from_rgba_unmultiplied(self.size, &pixels))
    }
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
