//! The bar along the bottom: playback, and the whole battle to scrub through.

use bevy_egui::egui::{Shape, pos2, vec2};

use crate::{
    app::{shell::prelude::*, swordcraft::prelude::*},
    dice::Dice,
    text::MAX_RUNS,
};

/// How near, in points, the pointer must be to a mark to mean it.
const MARK_REACH: f32 = 4.0;

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    ui.add_space(4.0);
    track(ui, playground);
    ui.horizontal_wrapped(|ui| {
        transport(ui, &mut playground.playback);
        ui.separator();
        which_battle(ui, shell, playground);
        ui.separator();
        ui.toggle_value(&mut playground.view.follows, "Follow").on_hover_text("Keep the fighting in view");
        ui.button("Whole field").clicked().then(|| playground.view.show_the_whole_field());
        playground.view.wants_close_up |=
            ui.button("Close up").on_hover_text("On the selection, or else the fighting").clicked();
    });
    ui.add_space(2.0);
    // Squads are deployed from where they start.
    if playground.view.tool == Tool::Deploy && playground.playback.moment() > 0.0 {
        playground.view.tool = Tool::Look;
    }
}

fn transport(ui: &mut Ui, playback: &mut Playback) {
    if ui.add(Button::new(if playback.is_playing { "Pause" } else { "Play" }).min_size(vec2(56.0, 0.0))).clicked() {
        playback.toggle();
    }
    if ui.button("Restart").clicked() {
        playback.seek(0.0);
    }
    for (label, ticks) in [("Back", -1), ("Step", 1)] {
        if ui.button(label).on_hover_text("By one tick, a tenth of a second").clicked() {
            playback.step(ticks);
        }
    }
    ComboBox::from_id_salt("speed").width(56.0).selected_text(format!("{}×", playback.speed)).show_ui(ui, |ui| {
        for speed in SPEEDS {
            ui.selectable_value(&mut playback.speed, speed, format!("{speed}×"));
        }
    });
    let recording = playback.recording();
    let length = if recording.ending.is_some() { clock(recording.latest) } else { "...".into() };
    ui.monospace(format!("{} / {length}", clock(playback.tick())));
}

fn which_battle(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    let id = playground.playback.recording().id;
    let mut run = id.run;
    let mut is_reseeded = false;
    editing::<Deployment>(ui, shell, |ui, draft, _| {
        ui.add(number(&mut draft.header.seed, 0..=u32::MAX, "").prefix("Seed "));
        is_reseeded = ui.button("New seed").clicked();
        if is_reseeded {
            draft.header.seed =
                (id.seed % 9973 + 1 + Dice::new(id, ui.input(|input| input.time).to_bits() as u32).below(9000)) % 9973;
        }
    });
    playground.follow(shell);
    ui.add(number(&mut run, 1..=MAX_RUNS, "").prefix("Run ")).explained("Which battle of the batch this is");
    if is_reseeded || run != id.run {
        playground.watch_run(if is_reseeded { 1 } else { run });
    }
}

/// Each side's strength over time, the key events, and the playhead.
fn track(ui: &mut Ui, playground: &mut Playground) {
    let playback = &mut playground.playback;
    let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width(), 36.0), Sense::click_and_drag());
    let (rect, painter, recording) = (frame.shrink2(vec2(6.0, 3.0)), ui.painter(), playback.recording());
    let length = recording.latest.max(1) as f32;
    let x = |tick: f32| rect.left() + rect.width() * tick / length;
    painter.rect_filled(frame, 4.0, Color32::from_rgb(15, 17, 21));
    painter.rect_filled(frame.with_max_x(x(playback.moment())), 4.0, Color32::from_rgb(36, 41, 50));

    let most = Side::BOTH.map(|side| recording.deployment.head_count(side)).into_iter().max().unwrap_or(1) as f32;
    let frames = recording.frames();
    for side in Side::BOTH {
        let sampled = frames.iter().step_by(frames.len().div_ceil(300)).chain(frames.last());
        let points = sampled.map(|frame| {
            pos2(x(frame.tick as f32), rect.bottom() - rect.height() * frame.standing[side] as f32 / most)
        });
        painter.add(Shape::line(points.collect(), Stroke::new(1.5, palette::ink(side))));
    }
    let marks = || recording.story.iter().filter(|(_, beat)| beat.is_key()).map(|&(tick, beat)| Line { tick, beat });
    let mut drawn_to = f32::MIN;
    for mark in marks() {
        // In a long battle many marks fall on the same spot.
        if x(mark.tick as f32) < drawn_to + 2.0 {
            continue;
        }
        drawn_to = x(mark.tick as f32);
        let colour = mark.side(&recording.deployment).map_or(Color32::WHITE, |side| palette::ink(side).into());
        painter.circle_filled(pos2(x(mark.tick as f32), rect.bottom() - 1.0), 3.0, colour);
    }
    painter.vline(x(playback.moment()), frame.y_range(), Stroke::new(2.0, Color32::WHITE));

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let miss = |mark: &Line| (x(mark.tick as f32) - pointer.x).abs();
    let mark = marks().filter(|mark| miss(mark) < MARK_REACH).min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let tick = egui::remap_clamp(pointer.x, rect.x_range(), 0.0..=length);
    let told = mark.map(|mark| format!("{}  {}", clock(mark.tick), mark.text(recording)));
    if let Some(mark) = mark.filter(|_| response.clicked()) {
        playground.turn_to(mark);
    } else if response.clicked() || response.dragged() || response.drag_stopped() {
        playback.hold_at(tick);
    }
    response.on_hover_text_at_pointer(told.unwrap_or_else(|| clock(tick as u32)));
}
