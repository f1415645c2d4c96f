//! One fight, played a roll at a time with the dice shown.

use bevy_egui::egui::{Color32, RichText, ScrollArea, Ui};

use crate::{
    app::{
        panels::{
            dice::{RED_DIE, WHITE_DIE, die, roll_buttons},
            widgets::{ERROR, SUCCESS, heading, hint},
        },
        playground::Gamebook,
    },
    games::fantasy::{route::Route, rules::Clash, sampled::Exchange},
};

/// Only the latest exchanges are laid out.
const MOST_SHOWN: usize = 200;

pub fn show(ui: &mut Ui, book: &mut Gamebook) -> Option<()> {
    let length = book.journal().map_or(0, |journal| journal.exchanges.len());
    roll_buttons(ui, "fight", &mut book.run, &mut book.rolled, length);
    let (route, rolled) = (book.document.scenario().ready.clone(), book.rolled);
    let journal = book.journal()?;
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.label(journal.opening(&route));
        hint(ui, "White dice are the hero's, and red the enemy's. Each pair is followed by its Attack Strength.");
        for (index, exchange) in
            journal.exchanges.iter().enumerate().take(rolled + 1).skip(rolled.saturating_sub(MOST_SHOWN))
        {
            if let Some(title) = journal.heading(&route, index) {
                heading(ui, &title);
            }
            if index < rolled {
                ui.horizontal_wrapped(|ui| row(ui, exchange, &route, journal.hero));
            }
        }
        if rolled >= journal.exchanges.len() {
            ui.label(RichText::new(journal.ending(&route)).size(18.0).strong());
        }
    });
    Some(())
}

fn row(ui: &mut Ui, exchange: &Exchange, route: &Route, hero: usize) {
    ui.monospace(format!("{:3}", exchange.round));
    if let Some(([a, b, c, d], (own, theirs))) = exchange.dice.zip(exchange.totals(route, hero)) {
        for (pair, total, colours) in [([a, b], own, WHITE_DIE), ([c, d], theirs, RED_DIE)] {
            pair.into_iter().for_each(|face| die(ui, face, colours));
            ui.monospace(format!("{total:<3}"));
        }
    }
    let colour = match exchange.clash {
        Clash::Won => SUCCESS,
        Clash::Drawn => Color32::LIGHT_GRAY,
        Clash::Lost => ERROR,
    };
    ui.colored_label(colour, exchange.text(route, hero));
}
