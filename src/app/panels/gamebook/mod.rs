//! The Fighting Fantasy tab: a form on the left, and answers that follow it.

mod fight;
mod form;
mod maps;
mod odds;

use bevy_egui::egui::{ScrollArea, Ui};
pub use form::show as form;

use crate::app::playground::{Page, Playground};

pub fn pages(ui: &mut Ui, playground: &mut Playground) {
    let book = &mut playground.gamebook;
    ui.horizontal_wrapped(|ui| {
        for (page, title) in [
            (Page::Odds, "Odds"),
            (Page::Advice, "Luck advice"),
            (Page::Chart, "Skill chart"),
            (Page::Fight, "One fight"),
        ] {
            ui.selectable_value(&mut book.page, page, title);
        }
    });
    ui.separator();
    let page = book.page;
    let scrolled = ScrollArea::vertical().id_salt(page as u8).auto_shrink(false);
    let shown = match page {
        Page::Odds => scrolled.show(ui, |ui| odds::show(ui, playground).or_else(|| waiting(ui))).inner,
        Page::Advice => scrolled.show(ui, |ui| maps::advice(ui, book).or_else(|| waiting(ui))).inner,
        Page::Chart => scrolled.show(ui, |ui| maps::chart(ui, book).or_else(|| waiting(ui))).inner,
        Page::Fight => fight::show(ui, book),
    };
    shown.or_else(|| waiting(ui));
}

/// What a page shows in place of an answer that it has not got yet.
fn waiting(ui: &mut Ui) -> Option<()> {
    ui.horizontal(|ui| {
        ui.spinner();
        ui.label("Working it out");
    });
    Some(())
}
