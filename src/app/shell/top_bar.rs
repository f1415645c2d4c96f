//! The bar along the top: the games, a field's score, and the switches for the panels.

use bevy_egui::egui::{Align, ComboBox, Context, Layout, RichText, TopBottomPanel, Ui};

use super::{
    Shell,
    layout::{is_wide_window, unfolded},
    widgets::WARNING,
};
use crate::{catalog::NAMES, session::Preferences, text::printable};

/// The width of the panel switches and the games' tabs together, in logical pixels.
const SWITCHES_WIDTH: f32 = 580.0;

/// What a game with a field puts in the bar.
#[derive(Clone, Copy)]
pub struct FieldBar<'a> {
    pub score: &'a dyn Fn(&mut Ui),
    pub view_menu: fn(&mut Ui, &mut Preferences),
}

pub fn show(ctx: &Context, shell: &mut Shell, field: Option<FieldBar>) {
    TopBottomPanel::top("top bar").show(ctx, |ui| {
        ui.add_space(3.0);
        // The score's width varies, so its width in the last frame decides whether it needs a row of its own.
        let id = ui.id().with("score");
        let score_width: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let is_inline = is_wide_window(ctx) && SWITCHES_WIDTH + score_width < ui.available_width();
        let score = |ui: &mut Ui| {
            let width = field.map(|field| ui.horizontal_wrapped(field.score).response.rect.width());
            ui.data_mut(|data| data.insert_temp(id, width.unwrap_or_default()));
        };
        ui.horizontal(|ui| switches(ui, shell, field, is_inline.then_some(&score)));
        if field.is_some() && !is_inline {
            ui.spacing_mut().interact_size.y = 16.0;
            score(ui);
        }
        warnings(ui, shell);
        ui.add_space(1.0);
    });
}

fn warnings(ui: &mut Ui, shell: &mut Shell) {
    if let Some(why) = &shell.unsaved {
        ui.colored_label(WARNING, format!("{} Save or copy the text from Share before you quit.", printable(why)));
    }
    if let Some(why) = shell.set_aside.clone() {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(WARNING, printable(&why));
            shell.set_aside.take_if(|_| ui.button("Understood").clicked());
        });
    }
}

fn switches(ui: &mut Ui, shell: &mut Shell, field: Option<FieldBar>, score: Option<&dyn Fn(&mut Ui)>) {
    let (is_wide_window, (shows_setup, shows_reports)) = (is_wide_window(ui.ctx()), unfolded(ui.ctx(), shell));
    let swaps_with_answers = shows_setup && !is_wide_window && field.is_none();
    let switch = if swaps_with_answers { ui.button("Results") } else { ui.selectable_label(shows_setup, "Set up") };
    if switch.on_hover_text("Show or fold the form").clicked() {
        shell.layout.shows_setup = Some(!shows_setup);
        // Fold the Share panel too, or it would cover the results.
        shell.layout.shows_reports.take_if(|_| swaps_with_answers);
    }
    ui.separator();
    if is_wide_window {
        games(ui, shell)
    } else {
        ComboBox::from_id_salt("game").selected_text(shell.shown.label).show_ui(ui, |ui| games(ui, shell));
    }
    if let Some(score) = score.filter(|_| field.is_some()) {
        ui.add_space((ui.max_rect().width() / 2.0 - 640.0).max(0.0));
        score(ui);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let switch = ui.selectable_label(shows_reports, if field.is_some() { "Reports" } else { "Share" });
        if switch.on_hover_text("Show or fold the right panel").clicked() {
            shell.layout.shows_reports = Some(!shows_reports);
            shell.layout.shows_setup.take_if(|_| !is_wide_window);
        }
        ui.toggle_value(&mut shell.layout.shows_help, "Help");
        if let Some(field) = field {
            ui.menu_button("View", |ui| (field.view_menu)(ui, &mut shell.preferences));
        }
    });
}

fn games(ui: &mut Ui, shell: &mut Shell) {
    for &game in NAMES {
        if ui.selectable_label(shell.shown == game, RichText::new(game.label).strong()).clicked() {
            shell.picked = Some(game);
        }
    }
}
