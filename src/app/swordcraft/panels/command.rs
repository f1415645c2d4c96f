//! The bar that gives orders to the selected squad.

use bevy_egui::egui::{self, Ui};

use super::side_text;
use crate::{
    app::{
        shell::Shell,
        swordcraft::{
            orders,
            playground::Playground,
            view::{OrderScope, Tool, View},
        },
    },
    forms::swordcraft::orders::point_names,
    games::swordcraft::{
        model::{Order, Wing},
        scenario::{Directive, Mode, SquadSelector},
    },
    text::Vocabulary,
};

/// The orders that have a button each. The rest are in a menu.
const COMMON_ORDERS: [(Order, Option<Wing>); 5] = [
    (Order::Charge, None),
    (Order::Hold, None),
    (Order::FallBack, None),
    (Order::Flank, Some(Wing::Left)),
    (Order::Flank, Some(Wing::Right)),
];

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground, to: &SquadSelector) {
    let deployment = playground.playback.recording().deployment.clone();
    let View { selection: Some(selection), tool, .. } = &mut playground.view else { return };
    let (squad, points, mut given) = (deployment.squad(selection.squad), point_names(&deployment), None);
    ui.horizontal_wrapped(|ui| {
        ui.label("Order");
        let warband =
            deployment.warband_of(squad).name.as_ref().map(|name| (OrderScope::Warband, format!("all of {name}")));
        let scopes = [
            Some((OrderScope::Squad, squad.name.clone())),
            warband,
            Some((OrderScope::Side, format!("all of {}", to.side.title()))),
        ];
        for (scope, title) in scopes.into_iter().flatten() {
            ui.selectable_value(&mut selection.scope, scope, side_text(to.side, title));
        }
        given = ui
            .button("As you will")
            .on_hover_text("Leave it to their own judgement")
            .clicked()
            .then_some(Directive::AsYouWill);
    });
    ui.horizontal_wrapped(|ui| {
        let mut offer = |ui: &mut Ui, title: String, directive| {
            if ui.button(title).clicked() {
                given = Some(directive);
                ui.close_menu();
            }
        };
        let title =
            |order: Order, wing: Option<Wing>| order.title() + &wing.map_or(String::new(), |wing| format!(" {wing}"));
        for (order, wing) in COMMON_ORDERS {
            offer(ui, title(order, wing), Directive::Do(order, wing));
        }
        if ui.button("Go to...").on_hover_text("Or right-click the ground, or an enemy").clicked() {
            *tool = Tool::Send;
        }
        if !points.is_empty() {
            ui.menu_button("Hold...", |ui| {
                points.iter().for_each(|point| offer(ui, point.to_string(), Directive::Hold(point.clone())));
            });
        }
        let others = || {
            deployment
                .warbands
                .iter()
                .enumerate()
                .filter(|&(index, other)| other.side == to.side && index != squad.warband)
        };
        if others().any(|(_, other)| other.name.is_some()) && selection.scope != OrderScope::Side {
            ui.menu_button("Support...", |ui| {
                for name in others().filter_map(|(_, other)| other.name.clone()) {
                    offer(ui, name.to_string(), Directive::Support(name));
                }
            });
        }
        ui.menu_button("Attack...", |ui| {
            egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                points.iter().for_each(|point| offer(ui, point.to_string(), Directive::Attack(point.clone())));
                for enemy in deployment.squads.iter().filter(|enemy| enemy.side != to.side) {
                    offer(ui, enemy.name.clone(), Directive::Attack(enemy.label()));
                }
            });
        });
        ui.menu_button("More...", |ui| {
            let is_rare =
                |order: &&Order| COMMON_ORDERS.iter().all(|(usual, _)| usual != *order) && **order != Order::Rout;
            let suits =
                |order: &&Order| selection.scope != OrderScope::Squad || order.is_open_to(squad, &deployment.scenario);
            let has_a_meaning =
                |order: &&Order| **order != Order::Objective || deployment.scenario.mode != Mode::Annihilation;
            for &order in Order::ALL.iter().filter(is_rare).filter(suits).filter(has_a_meaning) {
                offer(ui, order.title(), Directive::Do(order, None));
            }
        });
    });
    if let Some(directive) = given {
        orders::give(shell, playground, directive);
    }
}
