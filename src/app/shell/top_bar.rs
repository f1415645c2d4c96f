//! The bar along the top: the games, a field's modes and score, and what works on any page.

use bevy_egui::egui::{
    Align, ComboBox, Context, Frame, Layout, Margin, PopupCloseBehavior, TopBottomPanel, Ui, popup_below_widget,
};
use icondata_lu::{
    LuChartNoAxesColumn, LuCircleHelp, LuEye, LuPanelRight, LuRedo2, LuShare, LuSlidersHorizontal, LuUndo2,
};

use super::{
    Shell,
    icons::{icon, labelled},
    layout::{is_narrow_window, is_wide_window},
    theme::{NIGHT, WARNING},
    widgets::segments,
};
use crate::{catalog::NAMES, session::Preferences, text::printable};

/// The height of the bar's controls, in logical pixels.
const CONTROL_HEIGHT: f32 = 26.0;
/// In a window at least this wide, each game has a button, and not a line in a menu.
const ROOM_FOR_THE_GAMES: f32 = 1240.0;

/// What a game with a field puts in the bar.
pub struct FieldBar<'a> {
    pub modes: &'a mut dyn FnMut(&mut Ui),
    /// It is drawn in the middle of the room that it is given.
    pub score: &'a dyn Fn(&mut Ui),
    pub view_menu: fn(&mut Ui, &mut Preferences),
}

/// `unfolded` says whether the game's own panel and Share are open.
pub fn show(ctx: &Context, shell: &mut Shell, unfolded: (bool, bool), mut field: Option<FieldBar>) {
    let frame = Frame::new().fill(NIGHT).inner_margin(Margin::symmetric(8, 4));
    TopBottomPanel::top("top bar").frame(frame).show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(CONTROL_HEIGHT);
        let (is_wide, is_narrow) = (is_wide_window(ctx), is_narrow_window(ctx));
        row(ui, |ui| {
            games(ui, shell);
            match &mut field {
                Some(field) if !is_narrow => (field.modes)(ui),
                Some(_) => {}
                None => form_switch(ui, shell, unfolded.0),
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                switches(ui, shell, unfolded, field.as_ref());
                field.as_ref().filter(|_| is_wide).inspect(|field| (field.score)(ui));
            });
        });
        if let Some(field) = field.as_mut().filter(|_| !is_wide) {
            if is_narrow {
                row(ui, |ui| (field.modes)(ui));
            }
            row(ui, field.score);
        }
        warnings(ui, shell);
    });
}

/// A row that is as high as a group of [`segments`], with its controls centred in that.
fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let size = [ui.available_width(), ui.spacing().interact_size.y + 6.0].into();
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), contents);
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

fn games(ui: &mut Ui, shell: &mut Shell) {
    let shown = shell.shown;
    let options = |ui: &mut Ui| {
        let clicked = NAMES.iter().filter(|&&game| ui.selectable_label(shown == game, game.label).clicked());
        shell.picked = clicked.copied().last().or(shell.picked);
    };
    if ui.ctx().screen_rect().width() >= ROOM_FOR_THE_GAMES {
        segments(ui, options);
    } else {
        ComboBox::from_id_salt("game").selected_text(shown.label).show_ui(ui, options);
    }
}

/// Shows or folds a dice game's form. On a small screen the form and the answers take each other's place.
fn form_switch(ui: &mut Ui, shell: &mut Shell, shows_form: bool) {
    let swaps_with_answers = shows_form && !is_wide_window(ui.ctx());
    let switch = if swaps_with_answers {
        labelled(LuChartNoAxesColumn.data, "Results")
    } else {
        labelled(LuSlidersHorizontal.data, "Set up").chosen(shows_form)
    };
    if ui.add(switch).on_hover_text("Show or fold the form").clicked() {
        shell.layout.shows_panel = Some(!shows_form);
        // Fold the Share panel too, or it would cover the results.
        shell.layout.shows_share.take_if(|_| swaps_with_answers);
    }
}

/// These are laid out from the right.
fn switches(ui: &mut Ui, shell: &mut Shell, (shows_panel, shows_share): (bool, bool), field: Option<&FieldBar>) {
    if ui.add(labelled(LuShare.data, "Share").chosen(shows_share)).clicked() {
        shell.layout.shows_share = Some(!shows_share);
        shell.layout.shows_panel.take_if(|_| !is_wide_window(ui.ctx()));
    }
    shell.layout.shows_help ^= ui.add(icon(LuCircleHelp.data, "Help").chosen(shell.layout.shows_help)).clicked();
    if let Some(field) = field {
        let (button, menu) = (ui.add(icon(LuEye.data, "View")), ui.id().with("view"));
        if button.clicked() {
            ui.memory_mut(|memory| memory.toggle_popup(menu));
        }
        popup_below_widget(ui, menu, &button, PopupCloseBehavior::CloseOnClickOutside, |ui| {
            ui.set_min_width(230.0);
            (field.view_menu)(ui, &mut shell.preferences);
        });
        if ui.add(icon(LuPanelRight.data, "Show or fold the panel")).clicked() {
            (shell.layout.shows_panel, shell.layout.shows_share) = (Some(!shows_panel), None);
        }
    }
    if ui.add_enabled(shell.document().may_redo(), icon(LuRedo2.data, "Redo")).clicked() {
        shell.redo();
    }
    if ui.add_enabled(shell.document().may_undo(), icon(LuUndo2.data, "Undo")).clicked() {
        shell.undo();
    }
}
