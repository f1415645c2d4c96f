//! Stores the saved state in a browser's local storage, through `web/light/storage.ts`.

use std::io;

use wasm_bindgen::prelude::*;

use super::StateStore;

#[wasm_bindgen(js_namespace = skirmishStorage)]
extern "C" {
    /// Returns `None` if nothing is stored under `key`, or storage is turned off.
    fn load(key: &str) -> Option<String>;
    /// Returns false if storage is full or turned off.
    fn store(key: &str, text: &str) -> bool;
}

/// The browser's local storage.
pub struct LocalStorage;

/// The storage key of the saved state.
const STATE_KEY: &str = "skirmish-state";

impl StateStore for LocalStorage {
    fn name(&self) -> String {
        "this browser's storage".into()
    }

    fn read(&self) -> io::Result<Option<String>> {
        Ok(load(STATE_KEY))
    }

    fn write(&self, text: &str) -> io::Result<()> {
        if store(STATE_KEY, text) { Ok(()) } else { Err(io::Error::other("it is full, or turned off")) }
    }

    fn set_aside(&self) -> io::Result<String> {
        let aside = (1..10_000).map(|number| format!("{STATE_KEY}-set-aside-{number}")).find(|key| load(key).is_none());
        let aside = aside
            .filter(|key| load(STATE_KEY).is_some_and(|text| store(key, &text)))
            .ok_or(io::ErrorKind::StorageFull)?;
        Ok(format!("\"{aside}\" in {}", self.name()))
    }
}
