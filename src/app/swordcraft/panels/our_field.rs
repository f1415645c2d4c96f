//! The controls for the picture of the user's own field.

use bevy_egui::egui::Ui;
use icondata_lu::{LuImage, LuRotateCw, LuRuler};

use crate::{
    app::{
        shell::{
            Shell,
            entry::number,
            icons::{labelled, main_button},
            theme::WARNING,
            widgets::{hint, remover},
        },
        swordcraft::{
            playground::Playground,
            tracing,
            view::{Tool, View},
        },
    },
    games::swordcraft::deployment::Deployment,
    report::Backdrop,
};

pub fn show(ui: &mut Ui, shell: &mut Shell, Playground { view, tracing, .. }: &mut Playground) {
    picture(ui, shell, view);
    if let Some(last) = tracing.last_picture().filter(|_| ui.button("Put the last picture back").clicked()) {
        tracing::lay(shell, Backdrop::clone(last), last.size());
    }
    if view.tool == Tool::Measure && shell.backdrop.is_none() {
        view.tool = Tool::Look;
    }
}

fn picture(ui: &mut Ui, shell: &mut Shell, view: &mut View) {
    let Some(backdrop) = shell.backdrop.clone() else {
        hint(
            ui,
            "Drop your chapter's map on the window, and it becomes the ground, to draw walls, points and spawns over.",
        );
        if ui.add(labelled(LuImage.data, "Open a picture").filled()).clicked() {
            shell.choose_file();
        }
        return;
    };
    let ([width, depth], fits) = (backdrop.metres, backdrop.fits(shell.scenario_of::<Deployment>().written().arena));
    if fits {
        hint(
            ui,
            "Gold starts at the near edge. The picture is kept with your work and is on the card. Links go without it.",
        );
    } else {
        ui.colored_label(WARNING, format!("Your map is {width} by {depth} m, so it is not the ground of this arena."));
    }
    ui.horizontal_wrapped(|ui| {
        if fits {
            if ui.add(labelled(LuRuler.data, "Give its scale").filled().chosen(view.tool == Tool::Measure)).clicked() {
                if view.tool == Tool::Measure { view.tool = Tool::Look } else { view.start_measuring() }
            }
            if ui.add(labelled(LuRotateCw.data, "Turn").filled()).on_hover_text("A quarter, clockwise").clicked() {
                tracing::turn(shell);
            }
        } else if ui.button("Fit the arena to it").clicked() {
            tracing::rescale(shell, 1.0);
        }
        shell.backdrop.take_if(|_| remover(ui, "Remove the picture"));
    });
}

/// Asks how far apart the ruler's two ends really are, once both have been clicked.
pub fn ruler(ui: &mut Ui, shell: &mut Shell, view: &mut View) {
    let [from, to] = view.ruler.ends[..] else { return };
    ui.horizontal(|ui| {
        ui.label("They are");
        ui.add(number(&mut view.ruler.metres, 1.0..=1000.0, " m"));
        ui.label("apart");
        if ui.add(main_button("Set the scale")).clicked()
            && tracing::rescale(shell, view.ruler.metres / from.distance(to))
        {
            view.tool = Tool::Look;
        }
    });
}
