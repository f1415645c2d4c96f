//! The site's workbook reader: a WebAssembly module of its own, which the light page and the playground share.
//!
//! It compiles the library's bottom layer by itself, since linking the library would bring in all that the page exports.

// All of `text` but its workbook reader goes unused.
#![allow(dead_code, unused_imports)]

#[path = "../../src/text/mod.rs"]
mod text;

/// A workbook's sheets, or what is wrong with it, packed for the module that asked.
#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen(js_name = packedSheets)]
pub fn packed_sheets(bytes: &[u8]) -> Vec<u8> {
    text::packed_sheets(bytes)
}

fn main() {}
