//! Decodes a file's bytes as text, within a size limit.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::Problems;

/// The size limit for text that a person wrote.
pub const MAX_TYPED_BYTES: usize = 1 << 20;
/// The size limit for any input. The writer's output may be this long, as writing can lengthen a scenario.
pub const MAX_BYTES: usize = 4 << 20;

/// Reads one byte past the limit at most: enough for [`decode`] to refuse an endless source.
pub fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn check_size(bytes: usize) -> Result<(), Problems> {
    if bytes > MAX_BYTES { Err(too_long()) } else { Ok(()) }
}

/// The error for a text over the size limit.
pub fn too_long() -> Problems {
    Problems::only("the text is over the limit of 1 MB; check that this is a scenario")
}

/// Decodes UTF-8, UTF-16 with a byte order mark, or else Windows-1252. Refuses binary or oversized input.
pub fn decode(bytes: &[u8]) -> Result<String, Problems> {
    check_size(bytes.len())?;
    let unmarked: &Encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let text = decoded(unmarked, bytes);
    if text.contains('\0') {
        return Err(Problems::only("this is not plain text; save the scenario as a UTF-8 .txt file"));
    }
    Ok(text)
}

#[cfg(not(target_family = "wasm"))]
fn decoded(unmarked: &'static Encoding, bytes: &[u8]) -> String {
    unmarked.decode(bytes).0.into_owned()
}

/// Uses the browser's decoder, which follows the same standard. encoding_rs's would be a seventh of the light page's
/// download.
#[cfg(target_family = "wasm")]
fn decoded(unmarked: &'static Encoding, bytes: &[u8]) -> String {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        type TextDecoder;
        #[wasm_bindgen(constructor)]
        fn new(encoding: &str) -> TextDecoder;
        #[wasm_bindgen(method)]
        fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
    }
    TextDecoder::new(Encoding::for_bom(bytes).map_or(unmarked, |(marked, _)| marked).name()).decode(bytes)
}
