//! The three ways in, offered over the first battle until the user has opened or changed anything.

use bevy_egui::egui::{Align, Align2, Context, Layout, RichText, TextWrapMode};
use icondata_lu::{LuMegaphone, LuUsers, LuX};

use crate::{
    app::{
        shell::{
            Shell,
            help::{MIN_OVERLAY_WIDTH, float},
            icons::{icon, labelled},
            theme,
        },
        swordcraft::{
            playground::Playground,
            view::{AppMode, Selection, Tab},
        },
    },
    forms::presets,
    games::swordcraft::model::Side,
};

/// Returns whether it is on show.
pub fn show(ctx: &Context, shell: &mut Shell, playground: &mut Playground) -> bool {
    let (field, document, view) = (shell.layout.middle, shell.document(), &mut playground.view);
    view.is_welcomed |= document.loads > 0 || !document.earlier.is_empty();
    view.is_welcomed |= view.selection.is_some() || view.mode != AppMode::Watch || view.is_screenshot;
    if view.is_welcomed || field.width() <= MIN_OVERLAY_WIDTH {
        return false;
    }
    float(ctx, "welcome", field, Align2::CENTER_BOTTOM, true, |ui| {
        ui.set_max_width(ui.max_rect().width().min(440.0));
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new("Who wins, and what should you change?").size(theme::HEADING).strong());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                playground.view.is_welcomed = ui.add(icon(LuX.data, "Just watch")).clicked();
            });
        });
        ui.colored_label(theme::FAINT, "Every squad here decides for itself, and says why. Now make it your battle.");
        ui.spacing_mut().interact_size.y = 32.0;
        ui.horizontal_wrapped(|ui| {
            if ui.add(labelled(LuUsers.data, "Load my warband").accented(true)).clicked() {
                playground.enter(AppMode::SetUp);
                playground.view.open(Tab::Army);
                (playground.view.side, playground.view.roster.is_open) = (Side::Gold, true);
            }
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            presets(ui, shell, "Try a preset");
            if ui.add(labelled(LuMegaphone.data, "Take command").filled()).clicked() {
                take_command(playground);
            }
        });
        ui.add_space(2.0);
    });
    true
}

/// Goes back to the start, and waits there with Gold's largest squad ready for an order.
fn take_command(Playground { playback, view, .. }: &mut Playground) {
    playback.pause_at(0.0);
    let deployment = &playback.recording().deployment;
    let ours = deployment.all_squad_ids().filter(|&id| deployment.squad(id).side == Side::Gold);
    view.selection = ours.max_by_key(|&id| deployment.squad(id).fighters().len()).map(Selection::of_squad);
}
