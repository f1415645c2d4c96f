//! A short moving picture, and its encoding as a GIF. Whoever has a way to draw SVG feeds the encoder its pixels.

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use serde::{Deserialize, Serialize};

/// In hundredths of a second: how long each frame is shown, and the first and the last.
const DELAYS: (u16, u16) = (8, 70);
/// The index that leaves a pixel as it was. The palette has that many colours.
const UNCHANGED: u8 = 255;
/// The palette is learnt from one in so many of the first frame's pixels.
const SAMPLING: i32 = 3;

/// SVG pictures of one size.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Film {
    pub still: String,
    /// Each is drawn over the still.
    pub frames: Vec<String>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub struct Gif {
    encoder: Encoder<Vec<u8>>,
    palette: NeuQuant,
    width: usize,
    /// The frame before, as RGBA.
    last: Vec<u8>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
impl Gif {
    /// A film's pixels to each of its pictures' units. It keeps a GIF small enough for a chat to play.
    pub fn scale() -> f32 {
        2.0 / 3.0
    }

    /// Starts a GIF with its first frame. A frame is RGBA, row by row.
    pub fn begin(width: u16, pixels: &[u8]) -> Self {
        let (palette, height) =
            (NeuQuant::new(SAMPLING, UNCHANGED.into(), pixels), pixels.len() / 4 / usize::from(width));
        let mut encoder =
            Encoder::new(Vec::new(), width, height as u16, &palette.color_map_rgb()).expect("memory takes it");
        encoder.set_repeat(Repeat::Infinite).expect("memory takes it");
        let mut gif = Self { encoder, palette, width: width.into(), last: vec![0; pixels.len()] };
        gif.add(pixels, true);
        gif
    }

    /// Adds what has changed since the frame before.
    pub fn add(&mut self, pixels: &[u8], lingers: bool) {
        let rows = || pixels.chunks(4 * self.width).zip(self.last.chunks(4 * self.width));
        let top = rows().position(|(now, before)| now != before).unwrap_or(0);
        let bottom = rows().rposition(|(now, before)| now != before).unwrap_or(0);
        let changed = rows().take(bottom + 1).skip(top).flat_map(|(now, before)| now.chunks(4).zip(before.chunks(4)));
        let index = |(now, before)| if now == before { UNCHANGED } else { self.palette.index_of(now) as u8 };
        let frame = Frame {
            delay: if lingers { DELAYS.1 } else { DELAYS.0 },
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: self.width as u16,
            height: (bottom + 1 - top) as u16,
            buffer: changed.map(index).collect(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).expect("memory takes it");
        self.last.copy_from_slice(pixels);
    }

    pub fn finish(self) -> Vec<u8> {
        self.encoder.into_inner().expect("memory takes it")
    }
}
