//! In a browser, workbooks are read by a module of their own, which keeps calamine out of the first download.
//!
//! `web/workbooks/` builds and loads that module. This file has both ends of the exchange with it.

use wasm_bindgen::prelude::*;

use super::{Sheet, workbook};
use crate::text::Problems;

#[wasm_bindgen(js_namespace = skirmishWorkbooks)]
extern "C" {
    /// Calls [`packed_sheets`] in the other module. It throws if that module panics.
    #[wasm_bindgen(catch, js_name = packedSheets)]
    fn ask_for_packed_sheets(bytes: &[u8]) -> Result<Vec<u8>, JsValue>;
}

/// The page loads the workbook reader before it opens a file of which this is true.
#[wasm_bindgen(js_name = needsTheWorkbookReader)]
pub fn needs_the_workbook_reader(bytes: &[u8]) -> bool {
    workbook::is_a_workbook(bytes)
}

/// The end that asks, in the light page's core or the playground.
pub fn read_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, Problems> {
    let answer = ask_for_packed_sheets(bytes).ok().and_then(|packed| postcard::from_bytes(&packed).ok());
    answer.unwrap_or_else(|| Err(workbook::damaged()))
}

/// The end that answers, in the workbook reader.
pub fn packed_sheets(bytes: &[u8]) -> Vec<u8> {
    postcard::to_allocvec(&workbook::read(bytes)).expect("it is plain data")
}
