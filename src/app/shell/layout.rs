//! The side panels, and how they fold on a small screen.

use bevy_egui::egui::{self, Context, Frame, Margin, Rect, ScrollArea, SidePanel, Ui};

use super::{Shell, scenario, theme};
use crate::forms::share;

/// In a window narrower than this (logical pixels), only one side panel opens at a time.
const WIDE_WINDOW: f32 = 1060.0;
/// In a window narrower than this, a side panel takes the whole width.
const NARROW_WINDOW: f32 = 680.0;
/// A window with a side shorter than this gets touch-sized controls.
const PHONE_SIZE: f32 = 480.0;
/// The width of a panel that holds a form.
pub const FORM_WIDTH: f32 = 330.0;

pub struct Layout {
    /// Whether the game's own panel is open. `None` leaves the choice to its tab.
    pub shows_panel: Option<bool>,
    /// Whether the Share panel is open. `None` leaves the choice to the tab.
    pub shows_share: Option<bool>,
    pub shows_help: bool,
    /// The part of the window that the panels leave, in logical pixels.
    pub middle: Rect,
}

impl Default for Layout {
    fn default() -> Self {
        Self { shows_panel: None, shows_share: None, shows_help: false, middle: Rect::ZERO }
    }
}

pub fn set_style(ctx: &Context) {
    // The 3D viewport is placed in egui's points, so those must stay equal to the window's logical pixels.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    // Nothing here has a long press, and on a slow phone an ordinary tap would be taken for one.
    ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    theme::apply(ctx);
}

pub fn is_phone(ctx: &Context) -> bool {
    ctx.screen_rect().size().min_elem() < PHONE_SIZE
}

/// Makes the controls larger on a phone, and restores them on a larger screen.
pub fn apply_touch_sizes(ctx: &Context) {
    let (height, padding) = if is_phone(ctx) { (30.0, egui::vec2(8.0, 6.0)) } else { (22.0, egui::vec2(7.0, 3.0)) };
    if ctx.style().spacing.button_padding != padding {
        ctx.style_mut(|style| (style.spacing.interact_size.y, style.spacing.button_padding) = (height, padding));
    }
}

/// Whether the window is wide enough for both side panels at once.
pub fn is_wide_window(ctx: &Context) -> bool {
    ctx.screen_rect().width() >= WIDE_WINDOW
}

/// Whether a side panel leaves no room beside it.
pub fn is_narrow_window(ctx: &Context) -> bool {
    ctx.screen_rect().width() < NARROW_WINDOW
}

pub fn left(ctx: &Context) -> SidePanel {
    fitted(ctx, SidePanel::left("set-up"), FORM_WIDTH)
}

/// A panel on the right that is `least` logical pixels wide, or `share` of the window if that is more.
pub fn right(ctx: &Context, id: &'static str, least: f32, share: f32) -> SidePanel {
    fitted(ctx, SidePanel::right(id), least.max((share * ctx.screen_rect().width()).round()))
}

fn fitted(ctx: &Context, panel: SidePanel, usual_width: f32) -> SidePanel {
    let (screen, for_fingers) = (ctx.screen_rect().width(), if is_phone(ctx) { 50.0 } else { 0.0 });
    let panel = panel.frame(Frame::new().fill(theme::NIGHT).inner_margin(Margin::symmetric(10, 8))).resizable(false);
    panel.exact_width(if is_narrow_window(ctx) { screen } else { usual_width + for_fingers })
}

/// Draws a game's `controls` in a scroll area, under the scenario's name and notes.
pub fn form(ui: &mut Ui, shell: &mut Shell, controls: impl FnOnce(&mut Ui, &mut Shell)) {
    scrolled(shell.shown).show(ui, |ui| {
        scenario::name_and_presets(ui, shell);
        scenario::notes(ui, shell);
        controls(ui, shell);
    });
}

pub fn share_panel(ctx: &Context, shell: &mut Shell) {
    right(ctx, "share", FORM_WIDTH, 0.0)
        .show(ctx, |ui| scrolled((shell.shown, "share")).show(ui, |ui| share::show(ui, shell)));
}

pub fn scrolled(id: impl std::hash::Hash) -> ScrollArea {
    ScrollArea::vertical().id_salt(id).auto_shrink(false)
}
