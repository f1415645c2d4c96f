//! A report's plots: stacked shares, histograms, heat maps and density maps.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, RichText, Sense, Ui, Vec2, vec2};
use egui_plot::{AxisHints, Bar, BarChart, GridInput, GridMark, Plot};

use crate::{
    app::shell::{
        theme,
        widgets::{Explained, colour, hint},
    },
    report::{Density, HeatMap, Histogram, ReportColor, Scale},
    text::percent,
};

/// The length on screen of egui_plot's `base_step_size`, in logical pixels.
const GRID: f32 = 8.0;
const NEUTRAL: Color32 = theme::WELL;
const HOT: Color32 = Color32::from_rgb(18, 122, 108);
const COLD: Color32 = Color32::from_rgb(176, 72, 36);

pub fn shares(ui: &mut Ui, parts: &[(&str, Option<f64>, ReportColor)]) {
    ui.columns(parts.len(), |columns| {
        for (ui, &(title, share, ink)) in columns.iter_mut().zip(parts) {
            ui.vertical_centered(|ui| {
                ui.label(title);
                let figure = RichText::new(share.map_or("…".into(), percent)).strong().color(colour(ink));
                ui.label(figure.size((ui.available_width() / 6.0).min(28.0)));
            });
        }
    });
    let (mut rest, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
    let width = rest.width();
    for &(_, share, ink) in parts {
        let edge = rest.left() + width * share.unwrap_or(0.0) as f32;
        ui.painter().rect_filled(rest.with_max_x(edge), 0.0, colour(ink));
        rest.min.x = edge;
    }
}

/// Draws a small histogram of percentages, which cannot be panned or zoomed.
pub fn histogram(ui: &mut Ui, id: usize, Histogram { bars, bar_width, scale }: &Histogram) {
    let unsigned = AxisHints::new_x().label_spacing(18.0..=24.0).formatter(|mark, _| mark.value.abs().to_string());
    let up = AxisHints::new_y().label_spacing(8.0..=12.0).min_thickness(28.0);
    let plot =
        Plot::new(id).height(96.0).custom_x_axes(vec![unsigned]).grid_spacing(GRID..=300.0).sense(Sense::hover());
    let plot = plot.custom_y_axes(vec![up.formatter(|mark, _| format!("{}%", mark.value))]).show_x(false).show_y(false);
    let plot = plot.x_grid_spacer(round_marks(36.0, 1.0)).y_grid_spacer(round_marks(16.0, 0.0));
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = match *scale {
        Scale::Unsigned => plot,
        Scale::FromZero => plot.include_x(0.0).set_margin_fraction(vec2(0.0, 0.05)),
        Scale::Signed([low, high]) => {
            plot.custom_x_axes(vec![AxisHints::new_x().label_spacing(24.0..=32.0)]).include_x(low).include_x(high)
        }
    };
    let bar = |&(middle, height, ink): &(f64, f64, ReportColor)| {
        let (bar, ink) = (Bar::new(middle, height).width(*bar_width), colour(ink));
        if let Scale::Signed(_) = scale { bar.fill(ink) } else { bar.fill(ink.linear_multiply(0.2)).stroke((1.0, ink)) }
    };
    plot.show(ui, |plot| plot.bar_chart(BarChart::new(bars.iter().map(bar).collect())));
}

/// A grid spacer whose step is 1, 2 or 5 times a power of ten, at least `points` on screen and at least `least` in plot
/// units. egui_plot's own steps are powers of ten, which can leave a small plot with no labels.
fn round_marks(points: f32, least: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |GridInput { bounds: (low, high), base_step_size }| {
        let closest = (base_step_size * f64::from(points / GRID)).max(least).max(1e-6);
        let power = 10_f64.powf(closest.log10().floor());
        let step_size = power * [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= closest).unwrap_or(10.0);
        let steps = (low / step_size).ceil() as i64..=(high / step_size) as i64;
        let mark = |step: i64| GridMark { value: (step as f64 * step_size * 1e6).round() / 1e6, step_size };
        steps.take(50).map(mark).collect()
    }
}

pub fn heat_map(ui: &mut Ui, HeatMap { rows, columns, cells, largest_cell }: &HeatMap) {
    let count = vec2(columns.clone().count() as f32, rows.clone().count() as f32) + Vec2::splat(1.0);
    let side = (ui.available_width() / count.x).min(*largest_cell).floor();
    let (rect, response) = ui.allocate_exact_size(count * side, Sense::hover());
    let square = |x: u32, y: u32| Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * side, Vec2::splat(side));
    let font = FontId::proportional((side * 0.62).min(14.0));
    let write =
        |at: Rect, text: &str, ink| ui.painter().text(at.center(), Align2::CENTER_CENTER, text, font.clone(), ink);
    for (x, column) in (1..).zip(columns.clone()) {
        write(square(x, 0), &column.to_string(), Color32::LIGHT_GRAY);
    }
    for ((y, row), cells) in (1..).zip(rows.clone()).zip(cells.chunks(columns.clone().count())) {
        write(square(0, y), &row.to_string(), Color32::LIGHT_GRAY);
        for (x, cell) in (1..).zip(cells) {
            let fill = NEUTRAL.lerp_to_gamma(if cell.heat > 0.0 { HOT } else { COLD }, cell.heat.abs() as f32);
            ui.painter().rect_filled(square(x, y).shrink(0.5), 2.0, fill);
            write(square(x, y), &cell.text, Color32::WHITE);
            if ui.is_rect_visible(square(x, y)) {
                ui.interact(square(x, y), response.id.with((x, y)), Sense::hover()).explained(&cell.hover);
            }
        }
    }
}

pub fn density(ui: &mut Ui, map: &Density) {
    let rows = map.shades();
    let count = vec2(rows.first().map_or(1, Vec::len) as f32, rows.len() as f32);
    let side = (ui.available_width().min(300.0) / count.max_elem()).floor();
    let (rect, _) = ui.allocate_exact_size(count * side, Sense::hover());
    for (y, row) in rows.iter().enumerate() {
        for (x, &shade) in row.iter().enumerate() {
            let cell = Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * side, Vec2::splat(side));
            ui.painter().rect_filled(cell, 0.0, NEUTRAL.lerp_to_gamma(colour(ReportColor::Bad), shade as f32));
        }
    }
    hint(ui, "The field from above, with our edge at the bottom.");
}
