//! The three pictures of a comparison: intervals, a heat map and a tornado.

use bevy_egui::egui::{
    Align2, Color32, FontId, Label, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    epaint::TextShape, pos2, vec2,
};

use crate::{
    app::panels::widgets::{ERROR, SUCCESS, WARNING, hint},
    catalog::compare::{Comparison, Matrix, Report, Robustness, Shaken, Verdict},
};

const ROW: f32 = 20.0;
const LOWER: Color32 = Color32::from_rgb(104, 160, 255);

/// A row of a plot: a name on the left, a track in the middle, and a figure on the right.
struct Track {
    whole: Rect,
    bar: Rect,
    ends: [f64; 2],
}

impl Track {
    fn new(ui: &mut Ui, whole: Rect, name: &str, figure: &str, ends: [f64; 2]) -> Self {
        let bar = Rect::from_x_y_ranges(
            whole.left() + (whole.width() * 0.34).min(220.0)..=whole.right() - 52.0,
            whole.y_range(),
        );
        let mut left =
            ui.new_child(bevy_egui::egui::UiBuilder::new().max_rect(whole.with_max_x(bar.left() - 4.0).shrink(2.0)));
        left.add(Label::new(name).truncate());
        ui.painter().text(
            whole.right_center() - vec2(2.0, 0.0),
            Align2::RIGHT_CENTER,
            figure,
            FontId::proportional(12.5),
            Color32::from_gray(222),
        );
        Self { whole, bar, ends }
    }

    fn x(&self, value: f64) -> f32 {
        let share = (value - self.ends[0]) / (self.ends[1] - self.ends[0]).max(1e-9);
        self.bar.left() + 4.0 + (self.bar.width() - 8.0) * share as f32
    }

    fn rule(&self, ui: &Ui, value: f64, colour: Color32) {
        ui.painter().vline(self.x(value), self.whole.y_range(), Stroke::new(1.0, colour));
    }
}

/// Each variant's difference from the baseline.
pub fn intervals(ui: &mut Ui, comparison: &Comparison, report: &Report, is_over: bool, selected: &mut usize) {
    let ends = report.extent();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (variant, row) in report.rows.iter().enumerate() {
            let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
            if variant == *selected {
                ui.painter().rect_filled(whole, 3.0, Color32::from_rgb(46, 54, 66));
            }
            let track = Track::new(ui, whole, comparison.variants.name(variant), &comparison.figure(row.value.p), ends);
            track.rule(ui, 0.0, Color32::from_gray(110));
            let colour = match row.verdict {
                Verdict::Better if is_over => SUCCESS,
                Verdict::Worse if is_over => ERROR,
                _ => Color32::from_gray(190),
            };
            let (difference, y) = (row.difference, whole.center().y);
            ui.painter().hline(track.x(difference.low)..=track.x(difference.high), y, Stroke::new(2.0, colour));
            ui.painter().circle_filled(pos2(track.x(difference.p), y), 3.5, colour);
            let response = ui.interact(whole, ui.id().with(variant), Sense::click());
            response.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, true, format!("Select {}", comparison.variants.name(variant)))
            });
            if response.on_hover_text(comparison.signed(difference)).clicked() {
                *selected = variant;
            }
        }
    });
    let [low, high] = ends.map(|end| end * comparison.scale());
    let lines = if report.is_exact { "" } else { " The lines all hold together 95% of the time." };
    hint(ui, format!("The difference from the first, from {low:+.0} to {high:+.0}.{lines}"));
}

pub fn heat_map(ui: &mut Ui, comparison: &Comparison, report: &Report, matrix: &Matrix, selected: &mut usize) {
    const NAMES: Vec2 = vec2(80.0, 78.0);
    let Some([rows, columns]) = &comparison.variants.matrix else { return };
    let side = ((ui.available_width() - NAMES.x) / matrix.columns as f32).min(48.0).floor();
    let size = vec2(side, side.clamp(ROW, 30.0));
    let (rect, response) =
        ui.allocate_exact_size(NAMES + size * vec2(matrix.columns as f32, rows.names().len() as f32), Sense::click());
    let cell = |variant: usize| {
        Rect::from_min_size(
            rect.min + NAMES + size * vec2((variant % matrix.columns) as f32, (variant / matrix.columns) as f32),
            size,
        )
    };
    let (painter, small, ink) = (ui.painter_at(rect), FontId::proportional(11.0), Color32::from_gray(200));
    for (column, name) in columns.names().enumerate() {
        let galley = painter.layout_no_wrap(name.into(), small.clone(), ink);
        painter.add(
            TextShape::new(cell(column).center_top() - vec2(7.0, 4.0), galley, ink)
                .with_angle(-std::f32::consts::FRAC_PI_2),
        );
    }
    for (row, name) in rows.names().enumerate() {
        let colour = if row == matrix.safest.variant / matrix.columns { SUCCESS } else { ink };
        painter.text(
            cell(row * matrix.columns).left_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            name,
            small.clone(),
            colour,
        );
    }
    let ranked = report.ranked(0..report.rows.len());
    let [best, worst] = [ranked[0], ranked[ranked.len() - 1]].map(|variant| report.rows[variant].value.p);
    for (variant, row) in report.rows.iter().enumerate() {
        let heat = if best == worst { 0.0 } else { (2.0 * (row.value.p - worst) / (best - worst) - 1.0) as f32 };
        let hue = if heat > 0.0 { Color32::from_rgb(24, 140, 104) } else { Color32::from_rgb(150, 48, 52) };
        painter.rect_filled(cell(variant).shrink(0.5), 2.0, Color32::from_gray(52).lerp_to_gamma(hue, heat.abs()));
        let figure = format!("{:.0}", row.value.p * comparison.scale());
        painter.text(cell(variant).center(), Align2::CENTER_CENTER, figure, small.clone(), Color32::WHITE);
        let is_best = matrix.answers[variant % matrix.columns].variant == variant;
        if let Some(colour) = (variant == *selected).then_some(WARNING).or(is_best.then_some(Color32::WHITE)) {
            painter.rect_stroke(cell(variant), 2.0, Stroke::new(1.5, colour), StrokeKind::Inside);
        }
        if response.clicked() && response.interact_pointer_pos().is_some_and(|pointer| cell(variant).contains(pointer))
        {
            *selected = variant;
        }
    }
    let down = if rows.setting.is_empty() { "your variants" } else { &rows.setting };
    hint(ui, format!("Down: {down}. Across: {}. White marks the best in each column. Click a cell.", columns.setting));
}

/// The winner's lead, as each estimate moves.
pub fn tornado(ui: &mut Ui, comparison: &Comparison, robustness: &Robustness, shaken: &[Shaken]) {
    let usual = robustness.usual_lead;
    let ends = robustness.extent(shaken);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for of in shaken {
            let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
            let swing = format!("{:.1}", of.swing() * comparison.scale());
            let track = Track::new(ui, whole, &of.assumption.to_string(), &swing, ends);
            for ((trial, colour), top) in of.trials.into_iter().zip([LOWER, WARNING]).zip([3.0, ROW / 2.0]) {
                let corners = [
                    pos2(track.x(usual), whole.top() + top),
                    pos2(track.x(trial.lead.p), whole.top() + top + ROW / 2.0 - 3.0),
                ];
                ui.painter().rect_filled(Rect::from_points(&corners), 0.0, colour);
            }
            track.rule(ui, 0.0, ERROR);
            track.rule(ui, usual, Color32::from_gray(200));
            response.on_hover_text(
                of.trials.map(|trial| format!("At {}%: {}", trial.value, comparison.signed(trial.lead))).join("\n"),
            );
        }
    });
    let [winner, rival] = [robustness.winner, robustness.rivals[0]].map(|variant| comparison.variants.name(variant));
    let lead = usual * comparison.scale();
    hint(
        ui,
        format!(
            "The lead of {winner} over {rival}, which is {lead:+.1}, with an estimate lower (blue) and higher (orange). The red line is no lead."
        ),
    );
}
