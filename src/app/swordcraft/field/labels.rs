//! Words over the 3D field: a banner for each party, the points' names, and close up each person's name.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, vec2};

use super::{
    banners::{Banner, banners},
    camera::FieldCamera,
    marks::POINT_FLAG_HEIGHT,
    over,
    troops::InterpolatedFighter,
};
use crate::{
    app::{
        shell::{Phase, Screen, Shell, theme},
        swordcraft::{palette, playground::Playground},
    },
    games::swordcraft::deployment::Deployment,
    text::Vocabulary,
};

/// A banner further than this from its party (logical pixels) gets a line to it.
const LEADER_LINE_DISTANCE: f32 = 8.0;
/// Someone who is this tall on screen is close enough to be named.
const CLOSE_UP_HEIGHT: f32 = 100.0;
const MAX_NAMES: usize = 150;
const BANNER_HEIGHT: f32 = 20.0;
const PADDING: f32 = 6.0;
/// The directions from its subject in which a label is tried, best first.
const WAYS: [[f32; 2]; 8] =
    [[0.0, -1.0], [0.0, 1.0], [-0.7, -0.7], [0.7, -0.7], [-0.7, 0.7], [0.7, 0.7], [-1.0, 0.0], [1.0, 0.0]];
/// It is tried at this many distances, which are this many logical pixels apart.
const RINGS: u8 = 20;
const RING_GAP: f32 = 11.0;
const RINGS_WORTH_A_MOVE: u8 = 4;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, label.in_set(Phase::Draw));
}

/// Finds room on the screen for labels, clear of the fighters and of each other.
struct Placer {
    field: Rect,
    taken: Vec<Rect>,
}

impl Placer {
    /// The free spot nearest to `subject`, and its number: spots are numbered in rings, going outwards. So that a label
    /// keeps still, the spot numbered `kept` is preferred to any that is only a little nearer.
    fn place(&mut self, subject: Pos2, size: egui::Vec2, kept: Option<u8>) -> Option<(u8, Rect)> {
        let room = self.field.shrink2(size / 2.0 + vec2(2.0, 2.0));
        let ways = WAYS.len() as u8;
        let spot = |number: u8| {
            let reach = size / 2.0 + egui::Vec2::splat(3.0 + f32::from(number / ways) * RING_GAP);
            let centre = subject + egui::Vec2::from(WAYS[usize::from(number % ways)]) * reach;
            (number, Rect::from_center_size(centre.max(room.min).min(room.max), size))
        };
        let reach = Rect::from_pos(subject).expand2(size + egui::Vec2::splat(f32::from(RINGS + 1) * RING_GAP));
        let near = Vec::from_iter(self.taken.iter().filter(|other| other.intersects(reach)));
        let is_free = |(_, spot): &(u8, Rect)| near.iter().all(|other| !other.intersects(*spot));
        let much_nearer = kept.map_or(0, |kept| kept.saturating_sub(RINGS_WORTH_A_MOVE * ways));
        let found = (0..much_nearer).chain(kept).chain(much_nearer..RINGS * ways).map(spot).find(is_free)?;
        self.taken.push(found.1.expand(1.0));
        Some(found)
    }
}

fn label(
    screen: Option<Res<Screen>>,
    shell: Res<Shell>,
    playground: Res<Playground>,
    camera: Single<(&Camera, &GlobalTransform), With<FieldCamera>>,
    (mut spots, mut point_spots): (Local<HashMap<usize, u8>>, Local<HashMap<usize, u8>>),
) {
    let Some(ctx) = screen.filter(|_| camera.0.is_active) else { return };
    let (recording, moment, field) =
        (playground.playback.recording(), playground.playback.moment(), shell.layout.middle);
    let (deployment, shows) = (&recording.deployment, shell.preferences);
    let project = |point: Vec3| camera.0.world_to_viewport(camera.1, point).ok().map(|at| field.min + vec2(at.x, at.y));
    let on_screen = |at: Vec2, above: f32| project(over(&deployment.ground, at, above));
    let figure = |id| {
        let member = Some(InterpolatedFighter::of(recording, moment, id)).filter(|member| member.pose.is_up())?;
        let feet = over(&deployment.ground, member.at, 0.0);
        let (low, high) = (project(feet)?, project(feet + Vec3::Y * 2.2)?);
        // From straight above, a fighter has no height on screen, and is still as broad.
        let half_width = project(feet + camera.1.right() * 0.5)?.distance(low) + 1.0;
        let figure = Rect::from_two_pos(low, high).expand2(vec2(half_width, 2.0));
        Some(figure.union(Rect::from_center_size(low.lerp(high, 0.2), egui::Vec2::splat(2.0 * half_width))))
            .filter(|figure| figure.intersects(field))
    };
    let figures: Vec<_> = deployment.fighter_ids().map(figure).collect();
    let floating = ctx.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter().filter(|layer| layer.order == egui::Order::Middle);
        Vec::from_iter(layers.filter_map(|layer| memory.area_rect(layer.id)))
    });
    let mut placer = Placer { field, taken: figures.iter().flatten().copied().chain(floating).collect() };
    let painter = ctx.layer_painter(egui::LayerId::background()).with_clip_rect(field);
    let is_named = |index: usize| {
        let is_close = |figure: Rect| shows.shows_names || figure.height() > CLOSE_UP_HEIGHT;
        deployment.fighters[index].name.is_some() && figures[index].is_some_and(is_close)
    };
    placer.taken.extend(name_people(&painter, deployment, &figures, is_named));

    for (index, point) in recording.frame(playground.playback.tick()).objective.points().iter().enumerate() {
        let Some(top) = on_screen(point.at, POINT_FLAG_HEIGHT).filter(|&top| field.contains(top)) else { continue };
        let (name, holder) = (deployment.scenario.point_name(index), point.holder());
        let state = match holder {
            _ if point.is_contested() => " · contested".into(),
            Some(side) => format!(" · {}", side.title()),
            None => String::new(),
        };
        let colour = Color32::from(holder.map_or(palette::WHITE, palette::ink));
        let words = painter.layout_no_wrap(name.to_uppercase() + &state, FontId::proportional(theme::SMALL), colour);
        if let Some((number, spot)) =
            placer.place(top, words.size() + vec2(16.0, 5.0), point_spots.get(&index).copied())
        {
            point_spots.insert(index, number);
            painter.rect(spot, 10.0, theme::NIGHT, Stroke::new(1.0, colour), egui::StrokeKind::Inside);
            theme::write(&painter, spot.center(), words, colour);
        }
    }
    let mut placed = Vec::new();
    for banner in banners(recording, playground.playback.tick()).into_iter().filter(|_| shows.shows_orders) {
        let members = || banner.fighters.iter().filter_map(|id| figures[id.index()]);
        let has_names = !shows.shows_names
            && 2 * banner.fighters.iter().filter(|id| is_named(id.index())).count() > members().count();
        let middle = (members().fold(egui::Vec2::ZERO, |sum, figure| sum + figure.center().to_vec2())
            / members().count() as f32)
            .to_pos2();
        let heart =
            members().map(|figure| figure.center()).min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        let Some(heart) = heart.filter(|_| !has_names) else { continue };
        let words = lettered(&painter, &banner);
        let size = vec2(words.iter().map(|part| part.size().x + 2.0 * PADDING).sum(), BANNER_HEIGHT);
        let Some((number, spot)) = placer.place(heart, size, spots.get(&banner.leader.index()).copied()) else {
            continue;
        };
        spots.insert(banner.leader.index(), number);
        let away = |figure: &Rect| spot.distance_to_pos(figure.clamp(spot.center()));
        let nearest = members().min_by(|a, b| away(a).total_cmp(&away(b)));
        if let Some(figure) = nearest.filter(|figure| away(figure) > LEADER_LINE_DISTANCE) {
            painter.line_segment([spot.center(), figure.clamp(spot.center())], Stroke::new(1.0, banner.colour));
        }
        placed.push((spot, banner.colour, words));
    }
    // Banners are painted last, so that no line crosses them.
    for (spot, colour, [strength, order]) in placed {
        let (flag, rest) = spot.split_left_right_at_x(spot.left() + strength.size().x + 2.0 * PADDING);
        painter.rect_filled(spot, 4.0, theme::NIGHT);
        painter.rect_filled(flag, egui::CornerRadius { nw: 4, sw: 4, ne: 0, se: 0 }, colour);
        theme::write(&painter, flag.center(), strength, theme::NIGHT);
        theme::write(&painter, rest.center(), order, theme::TEXT);
    }
}

/// A banner's strength, and its name with its order.
fn lettered(painter: &Painter, banner: &Banner) -> [Arc<Galley>; 2] {
    let strength = (banner.fighters.len().to_string(), theme::BODY, theme::NIGHT);
    [strength, (banner.words.clone(), theme::SMALL, theme::TEXT)]
        .map(|(words, size, ink)| painter.layout_no_wrap(words, FontId::proportional(size), ink))
}

/// Draws the names of those whose index `is_named`, and returns their rectangles. Each name moves up until it is clear
/// of the others, or else is dropped.
fn name_people(
    painter: &Painter,
    deployment: &Deployment,
    figures: &[Option<Rect>],
    is_named: impl Fn(usize) -> bool,
) -> Vec<Rect> {
    let named = (0..figures.len()).filter(|&index| is_named(index)).filter_map(|index| {
        let spec = &deployment.fighters[index];
        Some((spec.name.as_ref()?, spec.side, figures[index]?))
    });
    let mut labels: Vec<(Rect, _)> = Vec::new();
    for (name, side, figure) in named.take(MAX_NAMES) {
        let words = painter.layout_no_wrap(name.to_string(), FontId::proportional(theme::SMALL), theme::TEXT);
        let size = words.size() + vec2(8.0, 2.0);
        let spot = |step: u8| {
            Rect::from_center_size(figure.center_top() - vec2(0.0, (size.y + 1.0) * (0.7 + f32::from(step))), size)
        };
        if let Some(spot) = (0..7).map(spot).find(|spot| labels.iter().all(|(other, _)| !other.intersects(*spot))) {
            painter.line_segment([spot.center(), figure.center_top()], Stroke::new(1.0, palette::ink(side)));
            labels.push((spot, words));
        }
    }
    let draw = |(spot, words): (Rect, _)| {
        painter.rect_filled(spot, 4.0, theme::NIGHT);
        theme::write(painter, spot.center(), words, theme::TEXT);
        spot
    };
    labels.into_iter().map(draw).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_banner_covers_nobody_and_is_dropped_where_there_is_no_room() {
        let (field, size) = (Rect::from_min_size(Pos2::ZERO, vec2(400.0, 300.0)), vec2(90.0, BANNER_HEIGHT));
        let [party, enemy] = [150.0, 120.0].map(|y| Rect::from_center_size(egui::pos2(200.0, y), vec2(120.0, 28.0)));
        let mut placer = Placer { field, taken: vec![party, enemy] };
        let spots = [(); 2].map(|()| placer.place(party.center(), size, Some(0)).unwrap().1);
        assert!(
            spots.iter().all(|spot| field.contains_rect(*spot) && !spot.intersects(party) && !spot.intersects(enemy))
        );
        assert!(!spots[0].intersects(spots[1]));
        assert_eq!(Placer { field, taken: vec![field] }.place(party.center(), size, None), None);
    }
}
