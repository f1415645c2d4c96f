//! A comparison's plots: intervals, tornado bars and the matrix. A click selects a variant.

use std::f32::consts::FRAC_PI_2;

use bevy_egui::egui::{
    Align2, Color32, FontId, Label, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType,
    epaint::TextShape, pos2, vec2,
};

use crate::{
    app::shell::{
        theme::{self, ERROR, WARNING},
        widgets::{Explained, colour},
    },
    report::{Action, IntervalPlot, IntervalPlotRow, Mark, Matrix, ReportColor},
};

const ROW_HEIGHT: f32 = 20.0;

pub fn tracks(ui: &mut Ui, IntervalPlot { ends, rows, .. }: &IntervalPlot, selected: usize) -> Option<Action> {
    let clicked = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        (0..rows.len()).filter(|&row| track(ui, &rows[row], *ends, row, row == selected)).max()
    });
    clicked.inner.map(|variant| Action::Select { variant })
}

/// Draws one row: a name on the left, a mark in the middle and a figure on the right. Returns whether it was clicked.
fn track(
    ui: &mut Ui,
    IntervalPlotRow { name, mark, figure, hover, .. }: &IntervalPlotRow,
    [low, high]: [f64; 2],
    row: usize,
    is_selected: bool,
) -> bool {
    let (whole, pointed) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    if is_selected && matches!(mark, Mark::Interval(..)) {
        ui.painter().rect_filled(whole, 3.0, theme::WELL);
    }
    let (left, right) = (whole.left() + (whole.width() * 0.34).min(220.0), whole.right() - 52.0);
    ui.new_child(UiBuilder::new().max_rect(whole.with_max_x(left - 4.0).shrink(2.0))).add(Label::new(name).truncate());
    let (painter, font) = (ui.painter(), FontId::proportional(12.5));
    painter.text(whole.right_center() - vec2(2.0, 0.0), Align2::RIGHT_CENTER, figure, font, theme::TEXT);
    let x = |value: f64| left + 4.0 + (right - left - 8.0) * ((value - low) / (high - low).max(1e-9)) as f32;
    let rule = |value: f64, ink: Color32| painter.vline(x(value), whole.y_range(), Stroke::new(1.0, ink));
    let response = match *mark {
        Mark::Interval(estimate, ink) => {
            rule(0.0, theme::EDGE);
            painter.hline(x(estimate.low)..=x(estimate.high), whole.center().y, Stroke::new(2.0, colour(ink)));
            painter.circle_filled(pos2(x(estimate.p), whole.center().y), 3.5, colour(ink));
            let response = ui.interact(whole, ui.id().with(row), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Select {name}")));
            response
        }
        Mark::Swing { usual, to: [lower, higher] } => {
            for (lead, ink, top) in
                [(lower, ReportColor::Blue, whole.top() + 3.0), (higher, ReportColor::Warning, whole.center().y)]
            {
                let corners = [pos2(x(usual), top), pos2(x(lead), top + ROW_HEIGHT / 2.0 - 3.0)];
                painter.rect_filled(Rect::from_points(&corners), 0.0, colour(ink));
            }
            rule(0.0, ERROR);
            rule(usual, theme::FAINT);
            pointed
        }
    };
    response.explained(hover).clicked()
}

pub fn matrix(ui: &mut Ui, Matrix { rows, columns, cells, safest_row }: &Matrix, selected: usize) -> Option<Action> {
    const NAMES: Vec2 = vec2(80.0, 78.0);
    let across = columns.len();
    let side = ((ui.available_width() - NAMES.x) / across as f32).min(48.0).floor();
    let size = vec2(side, side.clamp(ROW_HEIGHT, 30.0));
    let (rect, response) =
        ui.allocate_exact_size(NAMES + size * vec2(across as f32, rows.len() as f32), Sense::click());
    let place = |variant: usize| vec2((variant % across) as f32, (variant / across) as f32);
    let cell = |variant: usize| Rect::from_min_size(rect.min + NAMES + size * place(variant), size);
    let (painter, small, ink) = (ui.painter_at(rect), FontId::proportional(11.0), theme::FAINT);
    for (column, name) in columns.iter().enumerate() {
        let galley = painter.layout_no_wrap(name.into(), small.clone(), ink);
        painter.add(TextShape::new(cell(column).center_top() - vec2(7.0, 4.0), galley, ink).with_angle(-FRAC_PI_2));
    }
    for (row, name) in rows.iter().enumerate() {
        let ink = if row == *safest_row { colour(ReportColor::Good) } else { ink };
        painter.text(cell(row * across).left_center() - vec2(4.0, 0.0), Align2::RIGHT_CENTER, name, small.clone(), ink);
    }
    for (variant, &(figure, heat, is_best)) in cells.iter().enumerate() {
        let hue = if heat > 0.0 { Color32::from_rgb(18, 122, 92) } else { Color32::from_rgb(150, 48, 52) };
        let (at, fill) = (cell(variant), theme::WELL.lerp_to_gamma(hue, heat.abs() as f32));
        painter.rect_filled(at.shrink(0.5), 2.0, fill);
        painter.text(at.center(), Align2::CENTER_CENTER, format!("{figure:.0}"), small.clone(), Color32::WHITE);
        if let Some(ink) = (variant == selected).then_some(WARNING).or(is_best.then_some(Color32::WHITE)) {
            painter.rect_stroke(at, 2.0, Stroke::new(1.5, ink), StrokeKind::Inside);
        }
    }
    let pointer = response.interact_pointer_pos().filter(|_| response.clicked())?;
    (0..cells.len()).rfind(|&variant| cell(variant).contains(pointer)).map(|variant| Action::Select { variant })
}
