//! The bottom bar while watching: the playback controls, the timeline, the run, and the camera's buttons.

use bevy_egui::egui::{Align, ComboBox, Label, Layout, RichText, Ui, vec2};
use icondata_lu::{
    LuClapperboard, LuFocus, LuMaximize, LuPause, LuPlay, LuRotateCcw, LuStepBack, LuStepForward, LuZoomIn,
};

use super::track;
use crate::{
    app::{
        shell::{
            Shell,
            entry::number,
            icons::{icon, labelled},
            layout::is_wide_window,
            theme,
            widgets::Explained,
        },
        swordcraft::{
            playback::{Playback, SPEEDS},
            playground::Playground,
            view::{Shot, View},
        },
    },
    games::swordcraft::replay::clock,
    text::MAX_RUNS,
};

/// The width kept for the controls on the right of the timeline, in logical pixels.
const RIGHT_WIDTH: f32 = 208.0;

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
    ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(28.0);
    let on_the_right = |ui: &mut Ui, playground: &mut Playground| {
        camera(ui, &mut playground.view);
        which_run(ui, playground);
    };
    if !is_wide_window(ui.ctx()) {
        track::show(ui, shell, playground);
        ui.horizontal_wrapped(|ui| (transport(ui, &mut playground.playback), on_the_right(ui, playground)));
        return;
    }
    ui.allocate_ui_with_layout(vec2(ui.available_width(), track::HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        transport(ui, &mut playground.playback);
        ui.add_space(4.0);
        let size = vec2(ui.available_width() - RIGHT_WIDTH, track::HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| track::show(ui, shell, playground));
        ui.add_space(4.0);
        on_the_right(ui, playground);
    });
}

fn transport(ui: &mut Ui, playback: &mut Playback) {
    let play = if playback.is_playing { labelled(LuPause.data, "Pause") } else { labelled(LuPlay.data, "Play") };
    if ui.add_sized([76.0, ui.spacing().interact_size.y], play.filled().accented(!playback.is_playing)).clicked() {
        playback.toggle();
    }
    if ui.add(icon(LuRotateCcw.data, "Restart")).clicked() {
        playback.seek(0.0);
    }
    for (shapes, label, ticks) in
        [(LuStepBack.data, "A tenth of a second back", -1), (LuStepForward.data, "A tenth on", 1)]
    {
        if ui.add(icon(shapes, label)).clicked() {
            playback.step(ticks);
        }
    }
    ui.allocate_ui(vec2(60.0, ui.spacing().interact_size.y), |ui| {
        ComboBox::from_id_salt("speed").width(60.0).selected_text(format!("{}×", playback.speed)).show_ui(ui, |ui| {
            for speed in SPEEDS {
                ui.selectable_value(&mut playback.speed, speed, format!("{speed}×"));
            }
        });
    });
    let recording = playback.recording();
    let length = if recording.ending.is_some() { clock(recording.latest) } else { "...".into() };
    let words = RichText::new(format!("{} / {length}", clock(playback.tick()))).color(theme::FAINT);
    ui.add_sized([84.0, ui.spacing().interact_size.y], Label::new(words).extend());
}

fn camera(ui: &mut Ui, view: &mut View) {
    view.follows ^= ui.add(icon(LuFocus.data, "Follow the fighting (G)").chosen(view.follows)).clicked();
    let director = icon(LuClapperboard.data, "Director: close in on what matters (D)");
    if ui.add(director.chosen(view.is_following_with(Shot::Director))).clicked() {
        view.toggle(Shot::Director);
    }
    if ui.add(icon(LuMaximize.data, "Whole field (F)")).clicked() {
        view.show_the_whole_field();
    }
    view.wants_close_up |= ui.add(icon(LuZoomIn.data, "Close up (C)")).clicked();
}

fn which_run(ui: &mut Ui, playground: &mut Playground) {
    let mut run = playground.run();
    ui.add(number(&mut run, 1..=MAX_RUNS, "").prefix("Run ")).explained("Which battle of the batch this is");
    if run != playground.run() {
        playground.watch_run(run);
    }
}
