//! Shows an SVG picture in a native window.

use bevy_egui::egui::{ColorImage, Id, Image, Sense, TextureHandle, TextureOptions, Ui};
use bevy_math::Vec2;

use crate::report::picture::{laid_out, pixels};

/// Pixels to each of the picture's units.
const SCALE: f32 = 0.6;

/// Returns the position in the picture that has just been clicked.
pub fn show(ui: &mut Ui, svg: &str, size: Vec2) -> Option<Vec2> {
    let (place, version) = (ui.id().with("preview"), Id::new(svg));
    let kept = ui.data(|data| data.get_temp::<(Id, TextureHandle)>(place)).filter(|(kept, _)| *kept == version);
    let (_, texture) = kept.unwrap_or_else(|| {
        let pixels = pixels(&laid_out(svg), SCALE);
        let image =
            ColorImage::from_rgba_premultiplied([pixels.width(), pixels.height()].map(|it| it as usize), pixels.data());
        let drawn = (version, ui.ctx().load_texture("preview", image, TextureOptions::LINEAR));
        ui.data_mut(|data| data.insert_temp(place, drawn.clone()));
        drawn
    });
    let shown = ui.add(Image::new(&texture).max_width(ui.available_width()).sense(Sense::click()));
    let share = (shown.interact_pointer_pos().filter(|_| shown.clicked())? - shown.rect.min) / shown.rect.size();
    Some(Vec2::new(share.x, share.y) * size)
}
