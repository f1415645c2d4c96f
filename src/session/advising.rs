//! Runs a search for a plan or for upgrades, and holds its result.
//!
//! A search takes minutes, so editing the scenario does not cancel it. Its advice is marked as outdated instead.

use super::{Memo, Session, StudyJob};
use crate::{
    analysis::search::{self, PlanAdvice, UpgradeRanking},
    catalog::Checked,
    game::Planned,
};

/// The labels of the plans that can be adopted, in the order of [`PlanAdvice::offers`].
const OFFER_LABELS: [&str; 2] = ["the advised plan", "the runner-up"];

pub enum SearchResult {
    Plan(Box<PlanAdvice>),
    Upgrades(UpgradeRanking),
}

pub struct Adviser<G> {
    /// The search, and the scenario that it was started on.
    search: Option<(StudyJob<SearchResult>, Checked<G>)>,
    /// Cached by the document's `question` counter.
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
        self.begin(
            scenario,
            StudyJob::start(async |venue| SearchResult::Plan(search::plan(asked, None, venue).await.into())),
        );
    }

    pub fn rank_upgrades(&mut self, scenario: &Checked<G>) {
        let asked = scenario.clone();
        self.begin(
            scenario,
            StudyJob::start(async |venue| SearchResult::Upgrades(search::upgrades(asked, None, venue).await)),
        );
    }

    fn begin(&mut self, scenario: &Checked<G>, study: StudyJob<SearchResult>) {
        *self = Self { search: Some((study, scenario.clone())), ..Self::default() };
    }

    pub fn advance(&mut self) {
        if let Some((study, _)) = &mut self.search {
            study.advance();
        }
    }

    pub fn study(&self) -> Option<&StudyJob<SearchResult>> {
        self.search.as_ref().map(|(study, _)| study)
    }

    pub fn advice(&self) -> Option<&SearchResult> {
        self.study()?.result.as_ref()
    }

    /// The label and the scenario of the plan at index `place` in the report.
    pub fn offer(&self, place: usize) -> Option<(&'static str, Checked<G>)> {
        let SearchResult::Plan(counsel) = self.advice()? else { return None };
        Some((OFFER_LABELS.get(place)?, counsel.offers().nth(place)?.scenario.of()?.clone()))
    }

    /// Whether the open battle is now neither the one that was searched nor one of the plans offered for it.
    pub fn is_outdated(&mut self, session: &mut Session) -> bool {
        let document = session.document_of(G::PROFILE.name);
        let asked = self.search.as_ref().map(|(_, asked)| asked.clone());
        let known = Vec::from_iter(
            asked.into_iter().chain((0..OFFER_LABELS.len()).filter_map(|place| Some(self.offer(place)?.1))),
        );
        let is_another =
            || !known.is_empty() && known.into_iter().all(|known| !known.erased().fights_as(document.scenario()));
        *self.is_outdated.get(document.question, is_another)
    }

    /// Adopts the plan at index `place`. Outdated advice is refused, since it would undo every change made since.
    pub fn adopt(&mut self, place: usize, session: &mut Session) {
        match self.offer(place) {
            Some(_) if self.is_outdated(session) => session.notice = Some(Self::OUTDATED.into()),
            Some((label, plan)) => session.adopt(label, &plan.erased()),
            None => {}
        }
    }

    /// Restores the scenario that the search was started on.
    pub fn go_back(&self, session: &mut Session) {
        if let Some((_, asked)) = &self.search {
            session.edit(G::PROFILE.name, asked, None);
        }
    }
}
