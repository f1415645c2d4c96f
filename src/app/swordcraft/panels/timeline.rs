//! The bottom bar: the timeline, the playback controls, the seed and run, and the camera's buttons.

use bevy_egui::egui::{Button, ComboBox, Ui, vec2};

use super::track;
use crate::{
    app::{
        shell::{Shell, entry::number, widgets::Explained},
        swordcraft::{
            playback::{Playback, SPEEDS},
            playground::Playground,
            view::{Shot, Tool},
        },
    },
    dice::Dice,
    forms::editing,
    games::swordcraft::{deployment::Deployment, replay::clock},
    text::MAX_RUNS,
};

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    ui.add_space(4.0);
    track::show(ui, shell, playground);
    ui.horizontal_wrapped(|ui| {
        transport(ui, &mut playground.playback);
        ui.separator();
        which_battle(ui, shell, playground);
        ui.separator();
        ui.toggle_value(&mut playground.view.follows, "Follow").on_hover_text("Keep the fighting in view");
        let director = ui.selectable_label(playground.view.is_following_with(Shot::Director), "Director");
        if director.on_hover_text("Close in on first contact, a flank arriving and a point changing hands").clicked() {
            playground.view.toggle(Shot::Director);
        }
        if ui.button("Whole field").clicked() {
            playground.view.show_the_whole_field();
        }
        playground.view.wants_close_up |=
            ui.button("Close up").on_hover_text("On the selection, or else the fighting").clicked();
    });
    ui.add_space(2.0);
    // Squads can be moved only at the start of the battle.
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
    editing::<Deployment, _>(ui, shell, |ui, draft, _| {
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
