//! A search for a plan, and its advice. That takes minutes, so no edit drops it: it says which battle it is for.

use super::{Memo, Session, Study};
use crate::{
    analysis::search::{self, Counsel, Ranking},
    catalog::Checked,
    game::Planned,
};

/// In the order of [`Counsel::offers`].
const OFFERS: [&str; 2] = ["the advised plan", "the runner-up"];

pub enum Advice {
    Plan(Box<Counsel>),
    Upgrades(Ranking),
}

pub struct Adviser<G> {
    /// With the battle that it is of.
    search: Option<(Study<Advice>, Checked<G>)>,
    /// By the document's question.
    is_outdated: Memo<u64, bool>,
}

impl<G> Default for Adviser<G> {
    fn default() -> Self {
        Self { search: None, is_outdated: Memo::default() }
    }
}

impl<G: Planned<Written: Send + Sync>> Adviser<G> {
    pub const OUTDATED: &str =
        "The battle has changed since this advice was asked for, so it cannot be adopted as it is.";
    pub const GO_BACK: &str = "Go back to that battle";

    pub fn find_a_plan(&mut self, scenario: &Checked<G>) {
        let asked = scenario.clone();
        self.begin(scenario, Study::start(async |venue| Advice::Plan(search::plan(asked, None, venue).await.into())));
    }

    pub fn rank_upgrades(&mut self, scenario: &Checked<G>) {
        let asked = scenario.clone();
        self.begin(scenario, Study::start(async |venue| Advice::Upgrades(search::upgrades(asked, None, venue).await)));
    }

    fn begin(&mut self, scenario: &Checked<G>, study: Study<Advice>) {
        *self = Self { search: Some((study, scenario.clone())), ..Self::default() };
    }

    pub fn advance(&mut self) {
        self.search.iter_mut().for_each(|(study, _)| study.advance());
    }

    pub fn study(&self) -> Option<&Study<Advice>> {
        self.search.as_ref().map(|(study, _)| study)
    }

    pub fn advice(&self) -> Option<&Advice> {
        self.study()?.result.as_ref()
    }

    /// By its place in the report, with its label.
    pub fn offer(&self, place: usize) -> Option<(&'static str, Checked<G>)> {
        let Advice::Plan(counsel) = self.advice()? else { return None };
        Some((OFFERS.get(place)?, counsel.offers().nth(place)?.scenario.of()?.clone()))
    }

    /// The open battle is neither the one that was asked about, nor a plan that was offered for it.
    pub fn is_outdated(&mut self, session: &mut Session) -> bool {
        let document = session.document_of(G::PROFILE.name);
        let asked = self.search.as_ref().map(|(_, asked)| asked.clone());
        let known =
            Vec::from_iter(asked.into_iter().chain((0..OFFERS.len()).filter_map(|place| Some(self.offer(place)?.1))));
        let is_another =
            || !known.is_empty() && known.into_iter().all(|one| !one.erased().fights_as(document.scenario()));
        *self.is_outdated.get(document.question, is_another)
    }

    /// Outdated advice would undo every change made since.
    pub fn adopt(&mut self, place: usize, session: &mut Session) {
        match self.offer(place) {
            Some(_) if self.is_outdated(session) => session.notice = Some(Self::OUTDATED.into()),
            Some((label, plan)) => session.adopt(label, &plan.erased()),
            None => {}
        }
    }

    pub fn go_back(&self, session: &mut Session) {
        if let Some((_, asked)) = &self.search {
            session.edit(G::PROFILE.name, asked, None);
        }
    }
}
