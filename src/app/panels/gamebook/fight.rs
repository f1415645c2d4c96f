//! One fight, played a roll at a time with the dice shown.

use bevy_egui::egui::{Button, Color32, RichText, ScrollArea, Sense, Ui, vec2};

use crate::{
    app::{
        panels::widgets::{ERROR, SUCCESS, heading, hint, number},
        playground::Gamebook,
    },
    fantasy::{route::Route, rules::Clash, sampled::Exchange},
    text::MAX_RUNS,
};

/// Only the latest exchanges are laid out.
const MOST_SHOWN: usize = 200;

pub fn show(ui: &mut Ui, book: &mut Gamebook) -> Option<()> {
    let length = book.journal()?.exchanges.len();
    ui.horizontal_wrapped(|ui| {
        let goes_on = book.rolled < length;
        book.rolled += usize::from(ui.add_enabled(goes_on, Button::new("Roll")).clicked());
        if ui.add_enabled(goes_on, Button::new("Roll to the end")).clicked() {
            book.rolled = length;
        }
        let before = book.run;
        book.run += u32::from(ui.add_enabled(book.run < MAX_RUNS, Button::new("Another fight")).clicked());
        ui.add(number(&mut book.run, 1..=MAX_RUNS, "").prefix("Run "))
            .on_hover_text("Which fight of the batch this is");
        book.rolled = if book.run == before { book.rolled } else { 0 };
    });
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
        for (pair, total, colours) in [
            ([a, b], own, (Color32::from_gray(236), Color32::BLACK)),
            ([c, d], theirs, (Color32::from_rgb(190, 56, 48), Color32::WHITE)),
        ] {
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

fn die(ui: &mut Ui, face: u8, (body, pips): (Color32, Color32)) {
    let (rect, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, body);
    let pairs = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 0.0)]
        .into_iter()
        .take(usize::from(face / 2))
        .flat_map(|spot| [spot, -spot]);
    for spot in pairs.chain((face % 2 == 1).then_some(vec2(0.0, 0.0))) {
        ui.painter().circle_filled(rect.center() + spot * 5.5, 2.1, pips);
    }
}
