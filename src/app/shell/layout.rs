//! The side panels, and how they fold on a small screen.

use bevy_egui::egui::{self, Color32, Context, Rect, ScrollArea, SidePanel, Ui};

use super::{Shell, scenario};

/// In a window narrower than this (logical pixels), the side panels start folded and only one opens at a time.
const WIDE_WINDOW: f32 = 1060.0;
/// A window with a side shorter than this (logical pixels) gets touch-sized controls. If it is narrower than this, a
/// panel takes its whole width.
const PHONE_SIZE: f32 = 480.0;

pub struct Layout {
    /// Whether the left panel is open. `None` leaves the choice to [`unfolded`].
    pub shows_setup: Option<bool>,
    /// Whether the right panel is open. `None` leaves the choice to [`unfolded`].
    pub shows_reports: Option<bool>,
    pub shows_help: bool,
    /// The part of the window that the panels leave, in logical pixels.
    pub middle: Rect,
}

impl Default for Layout {
    fn default() -> Self {
        Self { shows_setup: None, shows_reports: None, shows_help: false, middle: Rect::ZERO }
    }
}

pub fn set_style(ctx: &Context) {
    // The 3D viewport is placed in egui's points, so those must stay equal to the window's logical pixels.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    // Nothing here has a long press, and on a slow phone an ordinary tap would be taken for one.
    ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    ctx.set_theme(egui::Theme::Dark);
    ctx.style_mut(|style| {
        style.spacing.item_spacing = egui::vec2(6.0, 5.0);
        style.spacing.combo_height = 420.0;
        style.interaction.selectable_labels = false;
        style.text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(11.0));
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (Color32::from_rgb(26, 29, 35), Color32::from_rgb(32, 36, 43));
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(208);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(222);
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(52, 57, 68);
        visuals.selection.bg_fill = Color32::from_rgb(62, 104, 84);
        visuals.selection.stroke.color = Color32::WHITE;
    });
}

pub fn is_phone(ctx: &Context) -> bool {
    ctx.screen_rect().size().min_elem() < PHONE_SIZE
}

/// Makes the controls larger on a phone, and restores them on a larger screen.
pub fn apply_touch_sizes(ctx: &Context) {
    let (height, padding) = if is_phone(ctx) { (30.0, egui::vec2(8.0, 6.0)) } else { (18.0, egui::vec2(6.0, 3.0)) };
    if ctx.style().spacing.button_padding != padding {
        ctx.style_mut(|style| (style.spacing.interact_size.y, style.spacing.button_padding) = (height, padding));
    }
}

/// Whether the window is wide enough for both side panels at once.
pub fn is_wide_window(ctx: &Context) -> bool {
    ctx.screen_rect().width() >= WIDE_WINDOW
}

/// Whether the set-up panel and the reports are open.
pub fn unfolded(ctx: &Context, shell: &Shell) -> (bool, bool) {
    let (is_wide_window, layout) = (is_wide_window(ctx), &shell.layout);
    let starts_on_its_form = !shell.game().has_field && layout.shows_reports != Some(true);
    let shows_setup = layout.shows_setup.unwrap_or(is_wide_window || starts_on_its_form);
    (shows_setup, layout.shows_reports.unwrap_or(is_wide_window) && (is_wide_window || !shows_setup))
}

pub fn left(ctx: &Context) -> SidePanel {
    fitted(ctx, SidePanel::left("set-up"), 296.0)
}

pub fn right(ctx: &Context) -> SidePanel {
    fitted(ctx, SidePanel::right("reports"), 320.0)
}

fn fitted(ctx: &Context, panel: SidePanel, usual_width: f32) -> SidePanel {
    let (screen, for_fingers) = (ctx.screen_rect().width(), if is_phone(ctx) { 50.0 } else { 0.0 });
    panel.resizable(false).exact_width(if screen < PHONE_SIZE { screen } else { usual_width + for_fingers })
}

/// Draws a game's `controls` in a scroll area, under the presets and Undo.
pub fn form(ui: &mut Ui, shell: &mut Shell, controls: impl FnOnce(&mut Ui, &mut Shell)) {
    scrolled(shell.shown).show(ui, |ui| {
        scenario::presets_and_undo(ui, shell);
        controls(ui, shell);
    });
}

pub fn scrolled(id: impl std::hash::Hash) -> ScrollArea {
    ScrollArea::vertical().id_salt(id).auto_shrink(false)
}
