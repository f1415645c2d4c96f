//! Unicode normalisation and combining marks.
//!
//! The web build calls the browser, because the crate's tables would be a tenth of the light page's download.

use std::borrow::Cow;

/// `text` normalised to NFC, with accents joined to their letters.
pub fn composed(text: String) -> String {
    if text.is_ascii() { text } else { tables::composed(&text) }
}

/// `text` normalised to NFD, with accents as separate characters.
pub fn decomposed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { tables::decomposed(text).into() }
}

pub fn is_combining_mark(c: char) -> bool {
    !c.is_ascii() && tables::is_combining_mark(c)
}

#[cfg(not(target_family = "wasm"))]
mod tables {
    use unicode_normalization::UnicodeNormalization;
    pub use unicode_normalization::char::is_combining_mark;

    pub fn composed(text: &str) -> String {
        text.nfc().collect()
    }

    pub fn decomposed(text: &str) -> String {
        text.nfd().collect()
    }
}

#[cfg(target_family = "wasm")]
mod tables {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = ["String", "prototype", "normalize"], js_name = call)]
        fn normalize(text: &str, form: &str) -> String;

        type RegExp;
        #[wasm_bindgen(constructor)]
        fn new(pattern: &str, flags: &str) -> RegExp;
        #[wasm_bindgen(method)]
        fn test(this: &RegExp, text: &str) -> bool;
    }

    pub fn is_combining_mark(c: char) -> bool {
        RegExp::new(r"\p{M}", "u").test(c.encode_utf8(&mut [0; 4]))
    }

    pub fn composed(text: &str) -> String {
        normalize(text, "NFC")
    }

    pub fn decomposed(text: &str) -> String {
        normalize(text, "NFD")
    }
}
