//! The small plots of how a figure is spread.

use egui_plot::{AxisHints, GridInput, GridMark, Plot};

/// A small plot of percentages that stays still. Its x labels drop their sign, so that it can be read both ways from 0.
pub fn histogram(id: &str) -> Plot<'static> {
    let across = AxisHints::new_x().label_spacing(18.0..=24.0).formatter(|mark, _| mark.value.abs().to_string());
    let up = AxisHints::new_y()
        .label_spacing(8.0..=12.0)
        .min_thickness(28.0)
        .formatter(|mark, _| format!("{}%", mark.value));
    let plot = Plot::new(id)
        .height(96.0)
        .custom_x_axes(vec![across])
        .custom_y_axes(vec![up])
        .grid_spacing(8.0..=300.0)
        .show_x(false)
        .show_y(false);
    let plot = plot.x_grid_spacer(round_marks(5.0)).y_grid_spacer(round_marks(2.0));
    plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false)
}

/// At least `wanted` marks, 1, 2 or 5 times a power of ten apart. egui_plot's own go only by tens, which leaves a
/// small plot with one label or none.
pub fn round_marks(wanted: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |GridInput { bounds: (low, high), .. }| {
        let widest = ((high - low) / wanted).max(1e-6);
        let power = 10_f64.powf(widest.log10().floor());
        let step_size = power * [5.0, 2.0].into_iter().find(|times| times * power <= widest).unwrap_or(1.0);
        let steps = (low / step_size).ceil() as i64..=(high / step_size) as i64;
        steps
            .take(50)
            .map(|step| GridMark { value: (step as f64 * step_size * 1e6).round() / 1e6, step_size })
            .collect()
    }
}
