//! The card that takes a plan to the group chat, and the adviser.

use super::GAME;
use crate::{
    batch::Measured,
    catalog::Checked,
    forms::{Arrangement, ButtonStyle, Widgets, swordcraft::adviser},
    games::swordcraft::{card::Card, deployment::Deployment},
    session::{Adviser, Memo, Session},
    web::ui::{Node, Ui},
};

#[derive(Default)]
pub struct PlanPage {
    /// Its search goes on whatever page is open.
    pub adviser: Adviser<Deployment>,
    /// The picture and the message, by the document's revision and roughly how many battles they tell of.
    card: Memo<(u64, u64), (String, String)>,
}

impl PlanPage {
    /// Returns a plan that is to be watched, with its label.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        odds: Measured,
        is_running: bool,
    ) -> Option<(&'static str, Checked<Deployment>)> {
        let watched = ui.group(Arrangement::Card, "The adviser", |ui| adviser::show(ui, session, &mut self.adviser));
        ui.group(Arrangement::Card, "The plan card", |ui| self.card(ui, session, odds, is_running));
        watched
    }

    fn card(&mut self, ui: &mut Ui, session: &mut Session, odds: Measured, is_running: bool) {
        if odds.wins.runs == 0 {
            return ui.hint("The card comes with the first of the odds.");
        }
        // While battles are being fought the card is redrawn only as their number doubles, or it would flicker.
        let told = if is_running { 1 << odds.wins.runs.ilog2() } else { u64::MAX - odds.wins.runs };
        let (svg, message) = self.card.get((session.document_of(GAME).revision, told), || {
            let card = Card::new(&session.scenario_of::<Deployment>().ready, odds);
            (card.svg(), card.message())
        });
        ui.add(Node::Picture {
            svg: svg.clone(),
            name: session.scenario().title().into(),
            description: message.clone(),
        });
        if ui.button("Copy as a message", ButtonStyle::Plain) {
            ui.copy(message.clone(), "the plan");
        }
    }
}
