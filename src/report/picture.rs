//! Renders an SVG as a PNG in native builds. The web pages leave this to the browser.

use resvg::{tiny_skia, usvg};

use crate::text::quoted;

/// Pixels per SVG unit.
const PIXELS_PER_UNIT: f32 = 1.5;

/// Parses and lays out an SVG with an embedded font, so that it looks the same on any machine. System fonts supply any
/// characters that the embedded font lacks.
pub fn laid_out(svg: &str) -> usvg::Tree {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(dejavu::sans::regular().into());
    if !svg.is_ascii() {
        fonts.load_system_fonts();
    }
    let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..Default::default() };
    usvg::Tree::from_str(svg, &Default::default(), &resolvers).expect("this program wrote it")
}

pub struct Png {
    pub bytes: Vec<u8>,
    /// Names any characters that no font could draw.
    pub warning: Option<String>,
}

pub fn png(svg: &str) -> Png {
    let tree = laid_out(svg);
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| (side * PIXELS_PER_UNIT).ceil() as u32);
    let mut pixels = tiny_skia::Pixmap::new(width, height).expect("a picture has a size");
    resvg::render(&tree, tiny_skia::Transform::from_scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT), &mut pixels.as_mut());
    let boxes = letters_without_a_font(tree.root());
    let warning = (!boxes.is_empty()).then(|| {
        format!("no font here could draw {}, so the picture has boxes; install one, or use the SVG", quoted(&boxes))
    });
    Png { bytes: pixels.encode_png().expect("memory takes it"), warning }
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
