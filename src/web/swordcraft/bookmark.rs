//! Keeps an unfinished search in the tab's own storage, since a phone may drop a page while its screen is locked.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use wasm_bindgen::prelude::*;

use crate::{games::swordcraft::deployment::Deployment, session::Adviser};

#[wasm_bindgen(js_namespace = skirmishStorage)]
extern "C" {
    #[wasm_bindgen(js_name = loadSearch)]
    fn load_search() -> Option<String>;
    #[wasm_bindgen(js_name = storeSearch)]
    fn store_search(text: Option<String>);
}

/// The adviser, with any search that was under way when the page was last seen.
pub fn resumed_adviser() -> Adviser<Deployment> {
    let bytes = load_search().and_then(|text| URL_SAFE_NO_PAD.decode(text).ok());
    bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()).map(Adviser::resume).unwrap_or_default()
}

pub fn keep(adviser: &Adviser<Deployment>) {
    let bytes = adviser.bookmark().and_then(|bookmark| postcard::to_allocvec(&bookmark).ok());
    store_search(bytes.map(|bytes| URL_SAFE_NO_PAD.encode(bytes)));
}
