//! The field from above, with Gold's edge at the bottom. A click or a drag on it moves the camera.

use bevy::math::Vec2;
use bevy_egui::egui::{
    Color32, CursorIcon, Image, Mesh, Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::{
    app::{
        shell::theme,
        swordcraft::{palette, playground::Playground},
    },
    games::swordcraft::{replay::Recording, sim::POINT_RADIUS},
};

/// The map's greatest height, as a share of its room's width.
const TALLEST: f32 = 0.62;

pub fn show(ui: &mut Ui, Playground { playback, view, tracing, .. }: &mut Playground) {
    let (recording, tick, width) = (playback.recording(), playback.tick(), ui.available_width());
    let arena = recording.deployment.scenario.arena;
    let scale = (width / arena.x).min(TALLEST * width / arena.y);
    let (room, response) = ui.allocate_exact_size(vec2(width, (scale * arena.y).max(30.0)), Sense::click_and_drag());
    let area = Rect::from_center_size(room.center(), scale * vec2(arena.x, arena.y));
    let place = |at: Vec2| pos2(area.left() + scale * at.x, area.bottom() - scale * at.y);
    let painter = ui.painter_at(area);
    painter.rect_filled(area, theme::ROUNDING, Color32::from_rgb(62, 90, 60));
    if let Some(texture) = tracing.texture_of(arena) {
        Image::new(texture).tint(Color32::from_gray(130)).corner_radius(theme::ROUNDING).paint_at(ui, area);
    }
    for feature in &recording.deployment.scenario.terrain {
        let (ends, colour) = ([feature.from, feature.to].map(place), palette::terrain(feature.kind).shaded(0.75));
        match feature.kind.is_segment() {
            true => painter.line_segment(ends, Stroke::new(1.5, colour)),
            false => painter.rect_filled(Rect::from_points(&ends), 1.0, colour),
        };
    }
    for point in recording.frame(tick).objective.points() {
        let colour = Color32::from(point.holder().map_or(palette::WHITE, palette::ink));
        let fill = colour.gamma_multiply(if point.holder().is_some() { 0.35 } else { 0.0 });
        painter.circle(place(point.at), (scale * POINT_RADIUS).max(4.0), fill, Stroke::new(1.0, colour));
    }
    painter.add(fighters(recording, tick, (0.7 * scale).clamp(2.0, 4.0), place));
    painter.add(Shape::closed_line(view.in_sight.map(place).into(), Stroke::new(1.0, theme::TEXT.gamma_multiply(0.7))));

    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Small map"));
    if let Some(pointer) = response.on_hover_cursor(CursorIcon::Crosshair).interact_pointer_pos() {
        let at = Vec2::new(pointer.x - area.left(), area.bottom() - pointer.y) / scale;
        view.look_at(at.clamp(Vec2::ZERO, arena));
    }
}

/// A square `size` pixels across for each fighter who is standing.
fn fighters(recording: &Recording, tick: u32, size: f32, place: impl Fn(Vec2) -> Pos2) -> Mesh {
    let mut dots = Mesh::default();
    let all = recording.deployment.fighters.iter().zip(&recording.frame(tick).poses);
    for (spec, pose) in all.filter(|(_, pose)| pose.is_up()) {
        dots.add_colored_rect(
            Rect::from_center_size(place(pose.at()), vec2(size, size)),
            palette::ink(spec.side).into(),
        );
    }
    dots
}
