//! The field and the game that is played on it: the arena, the mode, respawn, time and the points.

use bevy_math::Vec2;

use crate::{
    forms::{Arrangement, Remarks, Widgets, fresh_name},
    games::swordcraft::scenario::{Directive, Mode, Scenario, TerrainFeature, limits},
    text::{Label, LabelKind, parse_whole},
};

pub fn show(ui: &mut impl Widgets, draft: &mut Scenario, remarks: &mut Remarks) {
    let mut arena = draft.arena;
    ui.figure("Arena's width", &mut arena.x, limits::ARENA, " m");
    ui.figure("Arena's depth", &mut arena.y, limits::ARENA, " m");
    if arena != draft.arena {
        resize(draft, arena);
    }
    ui.fold("Mode, respawn and time", String::new(), |ui| {
        ui.word("Mode", &mut draft.mode);
        ui.figure("Time limit", &mut draft.time_limit_seconds, limits::SECONDS, " s");
        ui.optional_figure(["Respawn", "Every", " s"], &mut draft.respawn_seconds, 60.0, limits::SECONDS);
        if draft.has_a_score() {
            let unit = if draft.mode == Mode::HoldThePoint { "seconds on a point" } else { "enemies downed" };
            ui.optional_count(["Score to win", unit], &mut draft.score_to_win, 200, limits::SCORES);
        }
        if draft.mode == Mode::HoldThePoint {
            ui.checkbox("Points stay taken", &mut draft.points_stay_taken);
            points(ui, draft, remarks);
        }
    });
}

fn points(ui: &mut impl Widgets, draft: &mut Scenario, remarks: &mut Remarks) {
    if !draft.named_points.is_empty() {
        draft.point.take_if(|at| is_removed(ui, "The point", at));
    }
    draft.named_points.retain_mut(|(name, at)| !is_removed(ui, name, at));
    ui.entry("Add a point, by name", "", |typed| {
        let others = draft.named_points.iter().map(|(name, _)| &**name);
        let name = fresh_name(remarks.label(typed, LabelKind::Name), others)?;
        add_point(draft, name);
        Ok(())
    });
}

/// One point's controls. Returns whether it is to be removed.
fn is_removed(ui: &mut impl Widgets, name: &str, at: &mut Vec2) -> bool {
    ui.keyed_group(name, Arrangement::Setting, "", |ui| {
        let is_removed = ui.icon_button("Remove this point", "remove", true);
        position(ui, name, at);
        is_removed
    })
}

/// A place on the field, typed as X and Y.
pub fn position(ui: &mut impl Widgets, label: &str, at: &mut Vec2) {
    ui.labelled_line(label, "30 20", &format!("{} {}", at.x, at.y), |typed| {
        parse_whole(typed, |words| words.point()).map(|typed| *at = typed).map_err(|fault| fault.0)
    });
}

/// Resizes the arena, and scales the terrain and every placed position with it, so that nothing is left outside.
pub fn resize(scenario: &mut Scenario, arena: Vec2) {
    let scale = arena / scenario.arena;
    let stretch = |at: &mut Vec2| *at = ((*at * scale * 100.0).round() / 100.0).min(arena);
    scenario.terrain.iter_mut().flat_map(|feature| [&mut feature.from, &mut feature.to]).for_each(stretch);
    scenario.terrain.retain(TerrainFeature::has_size);
    scenario.point.iter_mut().chain(scenario.named_points.iter_mut().map(|(_, at)| at)).for_each(stretch);
    for command in &mut scenario.commands {
        if let Directive::GoTo(at) = &mut command.directive {
            stretch(at);
        }
    }
    for army in scenario.armies.values_mut() {
        army.squads.iter_mut().flat_map(|squad| &mut squad.at).chain(&mut army.flag).for_each(stretch);
        army.warbands.iter_mut().flat_map(|warband| &mut warband.at).chain(&mut army.spawn).for_each(stretch);
        army.posts.iter_mut().map(|post| &mut post.at).for_each(stretch);
    }
    scenario.arena = arena;
}

/// Adds a named capture point. The first replaces the default point at the centre. Later ones go on the half-way line,
/// as far as possible from the existing points.
fn add_point(scenario: &mut Scenario, name: Label) {
    if scenario.named_points.is_empty() && scenario.point.is_none() {
        return scenario.named_points.push((name, scenario.arena / 2.0));
    }
    let spots = (1..10).map(|tenths| (scenario.arena * Vec2::new(tenths as f32 / 10.0, 0.5)).round());
    let room = |spot: &Vec2| scenario.points().map(|(_, at)| at.distance(*spot)).fold(f32::MAX, f32::min);
    let spot = spots.max_by(|a, b| room(a).total_cmp(&room(b)));
    scenario.named_points.extend(spot.map(|spot| (name, spot)));
}
