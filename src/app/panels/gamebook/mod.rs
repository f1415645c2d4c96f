//! The Fighting Fantasy tab: a form on the left, and answers that follow it.

mod fight;
mod form;
mod maps;
mod odds;

use bevy_egui::egui::{ScrollArea, Ui};
pub use form::show as form;

pub use odds::headline;

use super::{compare, widgets::waiting};
use crate::app::playground::{Page, Playground};

pub fn pages(ui: &mut Ui, playground: &mut Playground) {
    let book = &mut playground.gamebook;
    ui.horizontal_wrapped(|ui| {
        for (page, title) in [
            (Page::Odds, "Odds"),
            (Page::Advice, "Luck advice"),
            (Page::Chart, "Skill chart"),
            (Page::Fight, "One fight"),
            (Page::Compare, "Compare"),
        ] {
            ui.selectable_value(&mut book.page, page, title);
        }
    });
    ui.separator();
    let page = book.page;
    let scrolled = ScrollArea::vertical().id_salt(page as u8).auto_shrink(false);
    let mut page_or_spinner = |ui: &mut Ui| {
        let book = &mut playground.gamebook;
        let shown = match page {
            Page::Odds => odds::show(ui, playground),
            Page::Advice => maps::advice(ui, book),
            Page::Chart => maps::chart(ui, book),
            Page::Fight => fight::show(ui, book),
            Page::Compare => return compare::show(ui, playground),
        };
        shown.unwrap_or_else(|| waiting(ui));
    };
    // A fight scrolls under its own buttons.
    if page == Page::Fight { page_or_spinner(ui) } else { scrolled.show(ui, page_or_spinner).inner }
}
