//! The bar along the top: the score, and the switches for the panels.

use bevy_egui::egui::{Align, ComboBox, Layout, RichText, Ui};

use super::{
    is_phone, is_roomy, unfolded,
    widgets::{WARNING, in_colour},
};
use crate::{
    app::playground::{Graphics, Playground},
    games::swordcraft::{
        model::{Side, seconds},
        replay::clock,
        sim::{Objective, POINT_SECONDS},
    },
    text::{GameName, Vocabulary, counted, printable},
};

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    let is_roomy = is_roomy(ui.ctx());
    let (shows_setup, shows_reports) = unfolded(ui.ctx(), playground);
    let has_field = playground.game() == GameName::Swordcraft;
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        let swaps_with_answers = shows_setup && !is_roomy && !has_field;
        let switch = if swaps_with_answers { ui.button("Results") } else { ui.selectable_label(shows_setup, "Set up") };
        if switch.on_hover_text("Show or fold the form").clicked() {
            playground.view.shows_setup = Some(!shows_setup);
            // Share would cover the results.
            playground.view.shows_reports.take_if(|_| swaps_with_answers);
        }
        ui.separator();
        if is_roomy {
            games(ui, playground)
        } else {
            ComboBox::from_id_salt("game")
                .selected_text(playground.game().label())
                .show_ui(ui, |ui| games(ui, playground));
        }
        if is_roomy && has_field {
            ui.add_space((ui.max_rect().width() / 2.0 - 640.0).max(0.0));
            score(ui, playground);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui
                .selectable_label(shows_reports, if has_field { "Reports" } else { "Share" })
                .on_hover_text("Show or fold the right panel")
                .clicked()
            {
                playground.view.shows_reports = Some(!shows_reports);
                playground.view.shows_setup = playground.view.shows_setup.filter(|_| is_roomy);
            }
            ui.toggle_value(&mut playground.view.shows_help, "Help");
            if has_field {
                ui.menu_button("View", |ui| view_menu(ui, playground));
            }
        });
    });
    if !is_roomy && has_field {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal_wrapped(|ui| score(ui, playground));
    }
    if let Some(why) = &playground.unsaved {
        ui.colored_label(WARNING, format!("{} Save or copy the text from Share before you quit.", printable(why)));
    }
    ui.add_space(1.0);
}

fn games(ui: &mut Ui, playground: &mut Playground) {
    for game in [GameName::Swordcraft, GameName::FightingFantasy, GameName::AxisAllies] {
        if ui.selectable_label(playground.game() == game, RichText::new(game.label()).strong()).clicked() {
            playground.switch_to(game);
        }
    }
}

fn score(ui: &mut Ui, playground: &Playground) {
    let (recording, tick) = (playground.playback.recording(), playground.playback.tick());
    let (frame, is_phone) = (recording.frame(tick), is_phone(ui.ctx()));
    let size = if is_phone { 11.0 } else { 15.0 };
    for side in Side::BOTH {
        let up = frame.standing[side];
        let down = recording.deployment.head_count(side) as u32 - up;
        let seams = counted(recording.seams(side, tick) as u32, "seam");
        let held = match frame.objective {
            Objective::Point { held_ticks, .. } => format!("  {:.0}/{POINT_SECONDS} s", seconds(held_ticks[side])),
            _ => String::new(),
        };
        ui.label(
            in_colour(side, format!("{}  {up} up  {down} down  {seams}{held}", side.name().to_uppercase())).size(size),
        );
        if side == Side::Gold {
            ui.label(RichText::new(format!(" {} ", clock(tick))).monospace().strong().size(size));
        }
    }
    if !is_phone {
        ui.weak(format!("  seed {}", recording.id.seed));
    }
}

fn view_menu(ui: &mut Ui, playground: &mut Playground) {
    let preferences = &mut playground.preferences;
    ui.checkbox(&mut preferences.shows_seams, "Seams (red)");
    ui.checkbox(&mut preferences.shows_lefties, "Left-handers (pink rings)");
    ui.checkbox(&mut preferences.shows_orders, "Squad names and orders");
    ui.checkbox(&mut preferences.shows_pips, "Hit points");
    ui.separator();

    ui.label("Graphics");
    ui.radio_value(&mut preferences.graphics, Graphics::Automatic, "Automatic");
    ui.radio_value(&mut preferences.graphics, Graphics::Low, "Low");
    ui.radio_value(&mut preferences.graphics, Graphics::High, "High: shadows, smooth edges");
}
