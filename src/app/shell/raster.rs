//! Shows SVG, which the host draws: a desktop at once, and a browser a few frames later.

use std::hash::Hash;

use bevy_egui::egui::{ColorImage, Context, Id, Image, Sense, TextureHandle, TextureOptions, Ui, vec2};
use bevy_math::{UVec2, Vec2};

pub use super::host::Drawing;

/// A texture, and the newer version of it that is being drawn.
#[derive(Clone, Default)]
struct Kept {
    version: Option<Id>,
    drawing: Option<Drawing>,
    texture: Option<TextureHandle>,
}

/// A whole SVG document of `size` units round `contents`.
pub fn document(size: Vec2, contents: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}'>{contents}</svg>", size.x, size.y)
}

/// The texture that is kept at `place`. It is drawn afresh, `size` pixels large, when that or `version` changes.
pub fn texture(
    ctx: &Context,
    place: Id,
    version: impl Hash,
    size: UVec2,
    svg: impl FnOnce() -> String,
) -> Option<TextureHandle> {
    let (mut kept, version) =
        (ctx.data(|data| data.get_temp::<Kept>(place)).unwrap_or_default(), Id::new((version, size)));
    if kept.drawing.is_none() && kept.version.replace(version) != Some(version) {
        kept.drawing = Some(Drawing::start(&svg(), size));
    }
    match kept.drawing.as_mut().map(Drawing::take) {
        Some(Some(pixels)) => (kept.texture, kept.drawing) = (Some(load(ctx, pixels)), None),
        Some(None) => ctx.request_repaint(),
        None => {}
    }
    ctx.data_mut(|data| data.insert_temp(place, kept.clone()));
    kept.texture
}

pub fn load(ctx: &Context, pixels: ColorImage) -> TextureHandle {
    ctx.load_texture("drawn", pixels, TextureOptions::LINEAR)
}

/// Shows a picture across the panel, and returns the position in it that has just been clicked.
pub fn preview(ui: &mut Ui, svg: &str, size: Vec2) -> Option<Vec2> {
    let shown = size * ui.available_width() / size.x;
    let pixels = (shown * ui.ctx().pixels_per_point().max(1.5)).as_uvec2().max(UVec2::ONE);
    let texture = texture(ui.ctx(), ui.id().with("preview"), svg, pixels, || svg.into());
    let (area, response) = ui.allocate_exact_size(vec2(shown.x, shown.y), Sense::click());
    Image::new(&texture?).paint_at(ui, area);
    let share = (response.interact_pointer_pos().filter(|_| response.clicked())? - area.min) / area.size();
    Some(Vec2::new(share.x, share.y) * size)
}
