//! The Fighting Fantasy form, and the running adventure sheet.

mod belongings;
mod hero;
mod route;
mod sheet;
mod stop;
#[cfg(test)]
mod tests;

use super::{Arrangement, ButtonStyle, Widgets, editing, summary};
use crate::{
    games::fantasy::{
        route::Route,
        scenario::{LuckStrategy, Sheet},
    },
    session::Session,
    text::Vocabulary,
};
pub use sheet::SheetPage;

#[derive(Default)]
pub struct FantasyForm {
    /// The scores that the form last had, which a rolled hero goes back to.
    entered: Option<Sheet>,
}

impl FantasyForm {
    pub fn show(&mut self, ui: &mut impl Widgets, session: &mut Session) {
        editing::<Route, _>(ui, session, |ui, draft, remarks| {
            self.entered = draft.hero.sheet.or(self.entered);
            ui.group(Arrangement::Card, "Hero", |ui| {
                hero::show(ui, &mut draft.hero, self.entered);
                if let Some((provision, count)) = hero::pack(ui, |provision| draft.pack(provision)) {
                    draft.set_pack(provision, count);
                }
                ui.select("Test Luck", &mut draft.strategy, LuckStrategy::ALL, |strategy| strategy.label().into());
                belongings::fold(ui, &mut draft.belongings, &mut draft.header.notes, remarks, |ui, belongings| {
                    belongings::paragraph(ui, belongings);
                    belongings::added_scores(ui, belongings);
                });
            });
            ui.group(Arrangement::Card, "Route", |ui| {
                if !draft.so_far.is_empty() {
                    ui.hint(format!("So far: {}.", summary(&draft.so_far)));
                    if ui.button("Start from the beginning", ButtonStyle::Plain) {
                        draft.so_far.clear();
                    }
                }
                route::show(ui, &mut draft.stops, remarks);
            });
        });
    }
}
