//! The set-up panel's tabs for each army and for the field.

use bevy_egui::egui::Ui;
use icondata_lu::{LuDices, LuUsers};

use super::{our_field, roster, side_text};
use crate::{
    app::{
        shell::{
            Shell,
            entry::number,
            icons::labelled,
            widgets::{heading, hint, tab},
        },
        swordcraft::{
            playground::Playground,
            view::{Selection, Tab},
        },
    },
    dice::Dice,
    forms::{
        editing,
        swordcraft::{army, editing_armies, field, orders, warbands},
    },
    games::swordcraft::{
        deployment::Deployment,
        model::{Kit, Side},
    },
    text::Vocabulary,
};

/// A tab for each side. `is_open` says that one of them is the open tab.
pub fn army_tabs(ui: &mut Ui, is_open: bool, Playground { view, scenario, .. }: &mut Playground) {
    for side in Side::BOTH {
        let title = format!("{} ({})", side.title(), scenario.ready.head_count(side));
        if tab(ui, is_open && view.side == side, side_text(side, title)).clicked() {
            view.person.take_if(|_| view.side != side);
            view.side = side;
            view.open(Tab::Army);
        }
    }
}

pub fn army(ui: &mut Ui, shown: Side, shell: &mut Shell, playground: &mut Playground) {
    let deployment = shell.scenario_of::<Deployment>().ready.clone();
    let button = labelled(LuUsers.data, "Roster...").filled().chosen(playground.view.roster.is_open);
    playground.view.roster.is_open ^=
        ui.add(button).on_hover_text("Open a spreadsheet, and say who is coming").clicked();
    ui.push_id(shown.name(), |ui| orders::show(ui, shell, shown));
    let was_open = playground.view.person.clone();
    editing_armies(ui, shell, |ui, draft, remarks| {
        let (arena, army, open) = (draft.arena, &mut draft.armies[shown], &mut playground.view.person);
        ui.push_id(shown.name(), |ui| {
            army::show(ui, army, shown);
            warbands::show(ui, army, shown, arena, remarks);
            let has_banner = deployment.squads.iter().any(|unit| unit.side == shown && unit.has(Kit::Banner));
            roster::show(ui, army, has_banner, open, remarks);
        });
    });
    if let Some(name) = playground.view.person.clone().filter(|name| Some(name) != was_open.as_ref()) {
        playground.leave_variant();
        playground.follow(shell);
        playground.view.selection = Selection::named(&playground.playback.recording().deployment, shown, &name);
    }
}

pub fn field(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    editing_armies(ui, shell, field::show);
    heading(ui, "Our field");
    our_field::show(ui, shell, playground);
    heading(ui, "Luck");
    hint(ui, "The same seed gives the same battles on any machine.");
    ui.horizontal(|ui| seed(ui, shell, playground));
}

fn seed(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    let (id, mut is_reseeded) = (playground.playback.recording().id, false);
    editing::<Deployment, _>(ui, shell, |ui, draft, _| {
        ui.add(number(&mut draft.header.seed, 0..=u32::MAX, "").prefix("Seed "));
        is_reseeded = ui.add(labelled(LuDices.data, "New seed").filled()).clicked();
        if is_reseeded {
            draft.header.seed =
                (id.seed % 9973 + 1 + Dice::new(id, ui.input(|input| input.time).to_bits() as u32).below(9000)) % 9973;
        }
    });
    if is_reseeded {
        playground.follow(shell);
        playground.watch_run(1);
    }
}
