//! The bar along the top: the games, a field's score, and the switches for the panels.

use bevy_egui::egui::{Align, Layout, TopBottomPanel};

use super::{
    layout::{is_roomy, unfolded},
    prelude::*,
};
use crate::{catalog::NAMES, session::Preferences, text::printable};

/// What a game with a field puts in the bar.
#[derive(Clone, Copy)]
pub struct FieldBar<'a> {
    pub score: &'a dyn Fn(&mut Ui),
    pub view_menu: fn(&mut Ui, &mut Preferences),
}

pub fn show(ctx: &Context, shell: &mut Shell, field: Option<FieldBar>) {
    TopBottomPanel::top("top bar").show(ctx, |ui| {
        ui.add_space(3.0);
        ui.horizontal(|ui| switches(ui, shell, field));
        if let Some(field) = field.filter(|_| !is_roomy(ctx)) {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal_wrapped(field.score);
        }
        if let Some(why) = &shell.unsaved {
            ui.colored_label(WARNING, format!("{} Save or copy the text from Share before you quit.", printable(why)));
        }
        ui.add_space(1.0);
    });
}

fn switches(ui: &mut Ui, shell: &mut Shell, field: Option<FieldBar>) {
    let (is_roomy, (shows_setup, shows_reports)) = (is_roomy(ui.ctx()), unfolded(ui.ctx(), shell));
    let swaps_with_answers = shows_setup && !is_roomy && field.is_none();
    let switch = if swaps_with_answers { ui.button("Results") } else { ui.selectable_label(shows_setup, "Set up") };
    if switch.on_hover_text("Show or fold the form").clicked() {
        shell.layout.shows_setup = Some(!shows_setup);
        // Share would cover the results.
        shell.layout.shows_reports.take_if(|_| swaps_with_answers);
    }
    ui.separator();
    if is_roomy {
        games(ui, shell)
    } else {
        ComboBox::from_id_salt("game").selected_text(shell.shown.label).show_ui(ui, |ui| games(ui, shell));
    }
    if let Some(field) = field.filter(|_| is_roomy) {
        ui.add_space((ui.max_rect().width() / 2.0 - 640.0).max(0.0));
        (field.score)(ui);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let switch = ui.selectable_label(shows_reports, if field.is_some() { "Reports" } else { "Share" });
        if switch.on_hover_text("Show or fold the right panel").clicked() {
            shell.layout.shows_reports = Some(!shows_reports);
            shell.layout.shows_setup.take_if(|_| !is_roomy);
        }
        ui.toggle_value(&mut shell.layout.shows_help, "Help");
        field.map(|field| ui.menu_button("View", |ui| (field.view_menu)(ui, &mut shell.preferences)));
    });
}

fn games(ui: &mut Ui, shell: &mut Shell) {
    for &game in NAMES {
        if ui.selectable_label(shell.shown == game, RichText::new(game.label).strong()).clicked() {
            shell.picked = Some(game);
        }
    }
}
