//! Buttons with an icon or an accent. The icons are Lucide's, as on the light page.

use bevy_egui::egui::{
    Align2, Color32, Id, Image, Rect, Response, Sense, StrokeKind, TextStyle, Ui, Widget, WidgetInfo, WidgetType,
    emath::GuiRounding, vec2,
};
use bevy_math::{UVec2, Vec2};

use super::{
    raster,
    theme::{self, ACCENT, CHOSEN, NIGHT},
};

/// An icon's side, and the gap after it, in points.
const SIZE: f32 = 16.0;
const GAP: f32 = 5.0;

/// How much a button stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    /// It has no fill until it is pointed at or chosen.
    Quiet,
    Plain,
    Accent(Color32),
}

pub struct IconButton<'a> {
    /// SVG shapes on a grid of 24, such as `icondata_lu::LuPlay.data`, or none.
    icon: &'static str,
    label: &'a str,
    shows_label: bool,
    is_chosen: bool,
    look: Look,
}

/// An icon alone. `label` is its tooltip, and its name for a screen reader.
pub fn icon<'a>(icon: &'static str, label: &'a str) -> IconButton<'a> {
    IconButton { icon, label, shows_label: false, is_chosen: false, look: Look::Quiet }
}

/// An icon with `label` after it.
pub fn labelled<'a>(shapes: &'static str, label: &'a str) -> IconButton<'a> {
    IconButton { shows_label: true, ..icon(shapes, label) }
}

/// The button for the main thing to do on a page.
pub fn main_button(label: &str) -> IconButton<'_> {
    labelled("", label).accented(true)
}

impl IconButton<'_> {
    /// Gives it another colour in the accent's place.
    pub fn coloured(self, fill: Color32) -> Self {
        Self { look: Look::Accent(fill), ..self }
    }

    pub fn chosen(self, is_chosen: bool) -> Self {
        Self { is_chosen, ..self }
    }

    pub fn filled(self) -> Self {
        Self { look: Look::Plain, ..self }
    }

    /// Gives it the accent, if `has_accent`.
    pub fn accented(self, has_accent: bool) -> Self {
        Self { look: if has_accent { Look::Accent(ACCENT) } else { self.look }, ..self }
    }
}

impl Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let Self { icon, label, shows_label, is_chosen, look } = self;
        let font = TextStyle::Button.resolve(ui.style());
        let words = shows_label.then(|| ui.painter().layout_no_wrap(label.into(), font, Color32::PLACEHOLDER));
        let (height, lead) = (ui.spacing().interact_size.y, if icon.is_empty() { 0.0 } else { SIZE + GAP });
        let width = words.as_ref().map_or(SIZE, |words| lead + words.size().x);
        let size = vec2(if shows_label { width + 2.0 * ui.spacing().button_padding.x } else { height + 2.0 }, height);
        let (area, response) = ui.allocate_at_least(size, Sense::click());
        let (visuals, is_pointed_at) = (ui.style().interact(&response), response.hovered() || response.has_focus());
        let (fill, ink) = match look {
            Look::Accent(fill) if ui.is_enabled() => (fill, NIGHT),
            _ if is_chosen => (CHOSEN, visuals.text_color()),
            Look::Quiet if !is_pointed_at => (Color32::TRANSPARENT, visuals.text_color()),
            _ => (visuals.weak_bg_fill, visuals.text_color()),
        };
        ui.painter().rect(area, visuals.corner_radius, fill, visuals.bg_stroke, StrokeKind::Inside);
        let left = area.center() - vec2(width / 2.0, 0.0);
        if !icon.is_empty() {
            let spot = Align2::LEFT_CENTER.anchor_size(left, vec2(SIZE, SIZE)).round_to_pixels(ui.pixels_per_point());
            paint(ui, icon, spot, if is_chosen && ink != NIGHT { ACCENT } else { ink });
        }
        if let Some(words) = words {
            theme::write(ui.painter(), left + vec2(lead + words.size().x / 2.0, 0.0), words, ink);
        }
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_chosen, label));
        if shows_label { response } else { response.on_hover_text(label) }
    }
}

fn paint(ui: &Ui, shapes: &'static str, area: Rect, ink: Color32) {
    let pen = "fill='none' stroke='#fff' stroke-width='2' stroke-linecap='round' stroke-linejoin='round'";
    let svg = || raster::document(Vec2::splat(24.0), &format!("<g color='#fff' {pen}>{shapes}</g>"));
    let pixels = UVec2::splat((SIZE * ui.ctx().pixels_per_point()).round() as u32);
    if let Some(texture) = raster::texture(ui.ctx(), Id::new(shapes), (), pixels, svg) {
        Image::new(&texture).tint(ink).paint_at(ui, area);
    }
}
