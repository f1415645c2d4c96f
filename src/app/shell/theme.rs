//! The app's look in egui: the shared colours, a type scale and spacing.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, Context, FontId, Galley, Painter, Pos2, Shadow, Stroke, TextStyle, style::WidgetVisuals, vec2,
};

use crate::report::theme;

pub const GROUND: Color32 = colour(theme::GROUND);
pub const NIGHT: Color32 = colour(theme::NIGHT);
pub const CARD: Color32 = colour(theme::CARD);
pub const WELL: Color32 = colour(theme::WELL);
pub const CHOSEN: Color32 = colour(theme::CHOSEN);
pub const RULE: Color32 = colour(theme::RULE);
pub const EDGE: Color32 = colour(theme::EDGE);
pub const TEXT: Color32 = colour(theme::TEXT);
pub const FAINT: Color32 = colour(theme::FAINT);
pub const ACCENT: Color32 = colour(theme::ACCENT);
pub const GOOD: Color32 = colour(theme::GOOD);
pub const ERROR: Color32 = colour(theme::BAD);
pub const WARNING: Color32 = colour(theme::WARNING);

/// The type scale, in points.
pub const SMALL: f32 = 11.5;
pub const BODY: f32 = 13.0;
pub const HEADING: f32 = 15.5;
pub const DISPLAY: f32 = 22.0;

/// The radius of a control's corners. A card's is twice that.
pub const ROUNDING: u8 = 5;

const fn colour(hex: &str) -> Color32 {
    let [red, green, blue] = theme::rgb(hex);
    Color32::from_rgb(red, green, blue)
}

pub fn apply(ctx: &Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.style_mut(|style| {
        (style.spacing.item_spacing, style.spacing.combo_height) = (vec2(6.0, 6.0), 420.0);
        (style.spacing.menu_margin, style.spacing.window_margin) = (8.into(), 12.into());
        style.interaction.selectable_labels = false;
        let sizes = [
            (TextStyle::Small, SMALL),
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Heading, HEADING),
        ];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
            (NIGHT, CARD, GROUND, CARD);
        (visuals.window_stroke, visuals.window_highlight_topmost) = (Stroke::new(1.0, RULE), false);
        (visuals.window_corner_radius, visuals.menu_corner_radius) = ((2 * ROUNDING).into(), (2 * ROUNDING).into());
        let shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(110) };
        (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (CHOSEN, Stroke::new(1.0, ACCENT));
        (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
        let control = |fill, rim, ink| WidgetVisuals {
            bg_fill: fill,
            weak_bg_fill: fill,
            bg_stroke: rim,
            corner_radius: ROUNDING.into(),
            fg_stroke: Stroke::new(1.2, ink),
            expansion: 0.0,
        };
        let widgets = &mut visuals.widgets;
        widgets.noninteractive = control(NIGHT, Stroke::new(1.0, RULE), TEXT);
        // `bg_fill` is that of a checkbox, which has no words to show where it is.
        widgets.inactive =
            WidgetVisuals { bg_fill: CHOSEN.lerp_to_gamma(EDGE, 0.5), ..control(WELL, Stroke::NONE, TEXT) };
        widgets.hovered = control(CHOSEN, Stroke::new(1.0, EDGE), Color32::WHITE);
        widgets.active = control(CHOSEN, Stroke::new(1.0, ACCENT), Color32::WHITE);
        widgets.open = control(CHOSEN, Stroke::new(1.0, RULE), TEXT);
    });
}

/// A raised box on a panel.
pub fn card() -> egui::Frame {
    egui::Frame::new().fill(CARD).corner_radius(ROUNDING + 2).inner_margin(7)
}

/// A box that floats over the field or a page.
pub fn floating() -> egui::Frame {
    let frame = egui::Frame::new().fill(NIGHT).stroke(Stroke::new(1.0, RULE)).corner_radius(2 * ROUNDING);
    frame.inner_margin(egui::Margin::symmetric(12, 7))
}

/// Paints `words` round `centre`. The font is so thin that dark letters on a light fill need three coats to be read.
pub fn write(painter: &Painter, centre: Pos2, words: Arc<Galley>, ink: Color32) {
    for _ in 0..if ink == NIGHT { 3 } else { 1 } {
        painter.galley(centre - words.size() / 2.0, words.clone(), ink);
    }
}
