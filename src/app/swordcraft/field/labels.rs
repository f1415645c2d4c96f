//! Text labels over the 3D field: warbands, squads with their orders, named fighters and capture points.

use bevy::prelude::*;
use bevy_egui::egui;

use super::{camera::FieldCamera, over, troops::InterpolatedFighter};
use crate::{
    app::{
        shell::{Phase, Screen, Shell},
        swordcraft::{
            palette::{self, Rgb},
            playground::Playground,
        },
    },
    games::swordcraft::{
        deployment::{Deployment, SquadSpec},
        model::{FighterId, Job, Order, Side, SquadId},
        replay::Decision,
    },
    text::Vocabulary,
};

/// A label further than this from its squad (logical pixels) gets a leader line.
const LEADER_LINE_DISTANCE: f32 = 8.0;
/// With more squads than this, a warband has one label until one of its squads is selected.
const MAX_SQUAD_LABELS: usize = 16;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, label.in_set(Phase::Draw));
}

/// A warband or a squad that is to get one label.
struct LabelGroup {
    text: String,
    size: f32,
    colour: Rgb,
    side: Side,
    centre: Vec2,
    fighters: Vec<FighterId>,
}

/// The groups to label. Warbands come first, because later labels are dropped when there is no room.
fn groups(playground: &Playground) -> Vec<LabelGroup> {
    let (recording, tick) = (playground.playback.recording(), playground.playback.tick());
    let deployment = &*recording.deployment;
    let standing = || {
        let squads = deployment.all_squad_ids().map(|id| (id, deployment.squad(id), recording.decision(id, tick)));
        squads.filter(|(.., decision)| decision.standing > 0)
    };
    let group = |(id, squad, decision): (SquadId, &SquadSpec, &Decision), title: String, size| LabelGroup {
        text: format!("{title} · {}", doing(decision, deployment)),
        size,
        colour: palette::warband(deployment.warband_of(squad)),
        side: squad.side,
        centre: decision.centre,
        fighters: recording.members(id, tick).collect(),
    };
    let warbands = deployment.warbands.iter().enumerate().filter_map(|(index, warband)| {
        // The label goes by the warband's largest squad, since the others may be anywhere.
        let main =
            standing().filter(|(_, squad, _)| squad.warband == index).max_by_key(|(.., decision)| decision.standing)?;
        let heads: u16 =
            standing().filter(|(_, squad, _)| squad.warband == index).map(|(.., decision)| decision.standing).sum();
        Some(group(main, format!("{} {heads}", warband.name.as_ref()?), 15.0))
    });
    let chosen = playground.view.selection.map(|selection| deployment.squad(selection.squad).warband);
    let are_few = standing().count() <= MAX_SQUAD_LABELS;
    let is_labelled =
        |squad: &SquadSpec| are_few || deployment.warband_of(squad).name.is_none() || chosen == Some(squad.warband);
    let squads =
        standing().filter(|(_, squad, _)| is_labelled(squad)).map(|squad| group(squad, squad.1.name.clone(), 12.0));
    warbands.chain(squads).collect()
}

/// A squad's order in a word or two. One that is about its job is named by the job.
fn doing(decision: &Decision, deployment: &Deployment) -> String {
    match (decision.order, decision.job) {
        (Order::Objective, Job::Point(index)) => deployment.scenario.point_name(index),
        (Order::Objective, _) => decision.motive.doing(decision.order).to_lowercase(),
        (order, _) => order.to_string(),
    }
}

fn label(
    screen: Option<Res<Screen>>,
    shell: Res<Shell>,
    playground: Res<Playground>,
    camera: Single<(&Camera, &GlobalTransform), With<FieldCamera>>,
) {
    let Some(ctx) =
        screen.filter(|_| (shell.preferences.shows_orders || shell.preferences.shows_names) && camera.0.is_active)
    else {
        return;
    };
    let (recording, moment) = (playground.playback.recording(), playground.playback.moment());
    let deployment = &recording.deployment;
    let on_screen = |at: Vec2, above: f32| {
        let at = camera.0.world_to_viewport(camera.1, over(&deployment.ground, at, above)).ok()?;
        Some(shell.layout.middle.min + egui::vec2(at.x, at.y))
    };
    let figure = |id| {
        let member = Some(InterpolatedFighter::of(recording, moment, id)).filter(|member| member.pose.is_up())?;
        Some(egui::Rect::from_two_pos(on_screen(member.at, 0.0)?, on_screen(member.at, 2.2)?).expand(2.0))
    };
    let figures: Vec<_> = deployment.fighter_ids().map(figure).collect();
    let (mut taken, mut labels) = (Vec::from_iter(figures.iter().flatten().copied()), Vec::new());

    let painter = ctx.layer_painter(egui::LayerId::background()).with_clip_rect(ctx.available_rect());
    if shell.preferences.shows_names {
        taken.extend(name_people(&painter, deployment, &figures));
    }
    for (index, point) in recording.frame(playground.playback.tick()).objective.points().iter().enumerate() {
        let (name, holder) = (deployment.scenario.point_name(index), point.holder());
        let text = holder.map_or(name.clone(), |side| format!("{name}: {}", side.title()));
        let galley = painter.layout_no_wrap(
            text,
            egui::FontId::proportional(13.0),
            holder.map_or(palette::WHITE, palette::ink).into(),
        );
        let spot = on_screen(point.at, 9.0)
            .map(|centre| egui::Rect::from_center_size(centre, galley.size() + egui::vec2(8.0, 2.0)));
        taken.extend(spot);
        labels.extend(spot.map(|spot| (spot, galley)));
    }
    for group in groups(&playground).into_iter().filter(|_| shell.preferences.shows_orders) {
        let members = || group.fighters.iter().filter_map(|id| figures[id.index()]);
        let field = painter.clip_rect();
        let Some(bounds) = members().reduce(egui::Rect::union).filter(|bounds| bounds.intersects(field)) else {
            continue;
        };
        let galley =
            painter.layout_no_wrap(group.text.clone(), egui::FontId::proportional(group.size), group.colour.into());
        let size = galley.size() + egui::vec2(8.0, 2.0);
        // A label must hide nobody: it steps towards its own side's edge until it is clear, or else is dropped.
        let rear = on_screen(group.centre - group.side.forward(), 0.0).zip(on_screen(group.centre, 0.0));
        let way = if rear.is_some_and(|(rear, centre)| rear.y > centre.y) { 1.0 } else { -1.0 };
        let x = bounds.center().x.max(field.left() + size.x / 2.0).min(field.right() - size.x / 2.0);
        let spot = |step: u8| {
            let clear = (bounds.height() + size.y) / 2.0 + 1.0 + f32::from(step) * 6.0;
            egui::Rect::from_center_size(egui::pos2(x, bounds.center().y + way * clear), size)
        };
        if let Some(spot) = (0..14).map(spot).find(|spot| taken.iter().all(|other| !other.intersects(*spot))) {
            let away = |figure: &egui::Rect| spot.distance_to_pos(figure.clamp(spot.center()));
            let nearest = members().min_by(|a, b| away(a).total_cmp(&away(b)));
            if let Some(figure) = nearest.filter(|figure| away(figure) > LEADER_LINE_DISTANCE) {
                painter.line_segment([spot.center(), figure.center()], egui::Stroke::new(1.0, group.colour));
            }
            taken.push(spot);
            labels.push((spot, galley));
        }
    }
    // Labels are painted last, so that no leader line crosses them.
    for (spot, galley) in labels {
        painter.rect_filled(spot, 4.0, egui::Color32::from_rgba_unmultiplied(14, 16, 20, 245));
        painter.galley(spot.min + egui::vec2(4.0, 1.0), galley, egui::Color32::WHITE);
    }
}

/// Draws fighters' names and returns their rectangles. Each name moves up until it is clear of the others, or else is
/// dropped.
fn name_people(painter: &egui::Painter, deployment: &Deployment, figures: &[Option<egui::Rect>]) -> Vec<egui::Rect> {
    const MAX_NAMES: usize = 150;
    let named = deployment
        .fighters
        .iter()
        .zip(figures)
        .filter_map(|(spec, figure)| Some((spec.name.as_ref()?, spec.side, (*figure)?)));
    let mut labels: Vec<(egui::Rect, _)> = Vec::new();
    for (name, side, figure) in named.filter(|(.., figure)| painter.clip_rect().intersects(*figure)).take(MAX_NAMES) {
        let galley = painter.layout_no_wrap(name.to_string(), egui::FontId::proportional(11.0), egui::Color32::WHITE);
        let size = galley.size() + egui::vec2(4.0, 0.0);
        let spot = |step: u8| {
            egui::Rect::from_center_size(
                figure.center_top() - egui::vec2(0.0, (size.y + 1.0) * (0.7 + f32::from(step))),
                size,
            )
        };
        if let Some(spot) = (0..7).map(spot).find(|spot| labels.iter().all(|(other, _)| !other.intersects(*spot))) {
            painter.line_segment([spot.center(), figure.center_top()], egui::Stroke::new(1.0, palette::ink(side)));
            labels.push((spot, galley));
        }
    }
    let draw = |(spot, galley): (egui::Rect, _)| {
        painter.rect_filled(spot, 3.0, egui::Color32::from_black_alpha(210));
        painter.galley(spot.min + egui::vec2(2.0, 0.0), galley, egui::Color32::WHITE);
        spot
    };
    labels.into_iter().map(draw).collect()
}
