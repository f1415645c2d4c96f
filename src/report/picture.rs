//! Renders an SVG as a PNG, and a film as a GIF, in native builds. The web pages leave the drawing to the browser.

use std::sync::{Arc, LazyLock};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, fontdb::Database},
};

use super::{Film, Gif};
use crate::text::quoted;

/// Parses and lays out an SVG with an embedded font, so that it looks the same on any machine. System fonts supply any
/// characters that the embedded font lacks.
pub fn laid_out(svg: &str) -> usvg::Tree {
    static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
        let mut fonts = embedded_fonts();
        fonts.load_system_fonts();
        fonts
    });
    let fonts = if svg.chars().any(|letter| letter > 'ÿ') { SYSTEM.clone() } else { embedded_fonts() };
    let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..Default::default() };
    usvg::Tree::from_str(svg, &Default::default(), &resolvers).expect("this program wrote it")
}

fn embedded_fonts() -> Database {
    let mut fonts = Database::new();
    for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(face)));
    }
    fonts
}

/// A picture's file.
pub struct Rendered {
    pub bytes: Vec<u8>,
    /// Names any characters that no font could draw.
    pub warning: Option<String>,
}

pub fn png(svg: &str) -> Rendered {
    let tree = laid_out(svg);
    Rendered { bytes: pixels(&tree, 1.0).encode_png().expect("memory takes it"), warning: warning(&tree) }
}

pub fn gif(film: &Film) -> Rendered {
    let (tree, scale) = (laid_out(&film.still), Gif::scale());
    let still = pixels(&tree, scale);
    let mut frames = film.frames.iter().map(|svg| {
        let mut frame = still.clone();
        resvg::render(&laid_out(svg), Transform::from_scale(scale, scale), &mut frame.as_mut());
        frame
    });
    let mut gif = Gif::begin(still.width() as u16, frames.next().expect("a film has frames").data());
    while let Some(frame) = frames.next() {
        gif.add(frame.data(), frames.len() == 0);
    }
    Rendered { bytes: gif.finish(), warning: warning(&tree) }
}

/// Draws a picture with `scale` pixels to each of its units.
fn pixels(tree: &usvg::Tree, scale: f32) -> Pixmap {
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
    stretched(tree, width, height)
}

/// Draws a picture to fill so many pixels.
pub fn stretched(tree: &usvg::Tree, width: u32, height: u32) -> Pixmap {
    let mut pixels = Pixmap::new(width, height).expect("a picture has a size");
    let scale = Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(tree, scale, &mut pixels.as_mut());
    pixels
}

fn warning(tree: &usvg::Tree) -> Option<String> {
    let boxes = Some(letters_without_a_font(tree.root())).filter(|boxes| !boxes.is_empty())?;
    Some(format!("no font here could draw {}, so the picture has boxes; install one, or use the SVG", quoted(&boxes)))
}

fn letters_without_a_font(group: &usvg::Group) -> String {
    let missing_in = |node: &usvg::Node| match node {
        usvg::Node::Group(group) => letters_without_a_font(group),
        usvg::Node::Text(text) => {
            let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            glyphs.filter(|glyph| glyph.id.0 == 0).map(|glyph| &*glyph.text).collect()
        }
        _ => String::new(),
    };
    group.children().iter().map(missing_in).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_that_no_font_has_is_named() {
        let warning = |name: &str| {
            let frame = "xmlns='http://www.w3.org/2000/svg' width='99' height='30' font-family='DejaVu Sans'";
            png(&format!("<svg {frame}><g opacity='0.5'><text y='20'>{name}</text></g></svg>")).warning
        };
        assert_eq!(warning("Zoë Жанна"), None);
        // This code point is unassigned.
        assert!(warning("Ash \u{50000}").unwrap().contains("boxes"));
    }
}
