//! The card that takes a plan to the group chat, and the adviser.

use super::GAME;
use crate::{
    batch::Wins,
    catalog::Checked,
    game::Game,
    games::swordcraft::{card::Card, deployment::Deployment},
    report::{Action, Report, hint},
    session::{Advice, Adviser, Memo, Session},
    text::grouped,
    web::{
        pages::buttons,
        ui::{Arrangement, Look, Node, Ui, report},
    },
};

#[derive(Default)]
pub struct PlanPage {
    /// Its search goes on whatever page is open.
    pub adviser: Adviser<Deployment>,
    /// The picture and the message, by the document's revision and roughly how many battles they tell of.
    card: Memo<(u64, u64), (String, String)>,
}

impl PlanPage {
    /// Gives a plan that is to be watched, with its label.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        wins: Wins,
        is_running: bool,
    ) -> Option<(&'static str, Checked<Deployment>)> {
        let watched = ui.group(Arrangement::Card, "The adviser", |ui| self.adviser(ui, session));
        ui.group(Arrangement::Card, "The plan card", |ui| self.card(ui, session, wins, is_running));
        watched
    }

    fn card(&mut self, ui: &mut Ui, session: &mut Session, wins: Wins, is_running: bool) {
        if wins.runs == 0 {
            return ui.hint("The card comes with the first of the odds.");
        }
        // While they are being fought it is drawn again only as they double, or it would flicker.
        let told = if is_running { 1 << wins.runs.ilog2() } else { u64::MAX - wins.runs };
        let (svg, message) = self.card.get((session.document_of(GAME).revision, told), || {
            let card = Card::new(&session.scenario_of::<Deployment>().ready, wins);
            (card.svg(), card.message())
        });
        ui.add(Node::Picture {
            svg: svg.clone(),
            name: session.scenario().title().into(),
            description: message.clone(),
        });
        ui.button("Copy as a message", Look::Plain).then(|| ui.copy(message.clone(), "the plan"));
    }

    fn adviser(&mut self, ui: &mut Ui, session: &mut Session) -> Option<(&'static str, Checked<Deployment>)> {
        let adviser = &mut self.adviser;
        if adviser.is_outdated(session) {
            ui.warning(Adviser::<Deployment>::OUTDATED);
            ui.button(Adviser::<Deployment>::GO_BACK, Look::Plain).then(|| adviser.go_back(session));
        }
        if let Some(study) = adviser.study().filter(|study| study.result.is_none()) {
            let stage = study.stage();
            let words = format!("{}: {} of {} battles", stage.title, grouped(stage.battles), grouped(stage.budget));
            ui.add(Node::Progress { share: Some(stage.battles as f64 / stage.budget.max(1) as f64), words });
            ui.button("Stop, and take the best so far", Look::Plain).then(|| study.cancel());
            return None;
        }
        let report = match adviser.advice() {
            Some(Advice::Plan(counsel)) => counsel.report(ui.medium()),
            Some(Advice::Upgrades(ranking)) => ranking.report(ui.medium()),
            None => Report::from_iter([hint(
                "Tries doctrines, squads, places and people's own other kits for Gold. It takes a few minutes.",
            )]),
        };
        let watched = match report::show(ui, Deployment::PROFILE, report.blocks) {
            Some(Action::Select { variant }) => adviser.offer(variant),
            Some(Action::Adopt { variant }) => {
                adviser.adopt(variant, session);
                None
            }
            _ => None,
        };
        match buttons(ui, &[("Find a better plan", Look::Main, true), ("What to get next", Look::Plain, true)]) {
            Some(0) => adviser.find_a_plan(session.scenario_of()),
            Some(_) => adviser.rank_upgrades(session.scenario_of()),
            None => {}
        }
        watched
    }
}
