//! Runs a search for a plan or for upgrades, and holds its result.
//!
//! A search takes minutes, so editing the scenario does not cancel it. Its advice is marked as outdated instead.

use serde::{Deserialize, Serialize};

use super::{Memo, Session, StudyJob};
use crate::{
    analysis::search::{self, PlanAdvice, UpgradeRanking},
    batch::Scores,
    catalog::Checked,
    game::Planned,
};

/// The labels of the plans that can be adopted, in the order of [`PlanAdvice::offers`].
const OFFER_LABELS: [&str; 2] = ["the advised plan", "the runner-up"];

pub enum SearchResult {
    Plan(Box<PlanAdvice>),
    Upgrades(UpgradeRanking),
}

/// What the adviser can be asked.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Question {
    Plan,
    Upgrades,
}

/// All that it takes to go on with a search: its question, its scenario and the results of its batches so far.
pub type Bookmark<G> = (Question, Checked<G>, Vec<Scores>);

pub struct Adviser<G> {
    /// The search, and the scenario that it was started on.
    search: Option<(StudyJob<SearchResult>, Checked<G>)>,
    question: Question,
    /// Cached by the document's `question` counter.
    is_outdated: Memo<u64, bool>,
}

impl<G> Default for Adviser<G> {
    fn default() -> Self {
        Self { search: None, question: Question::Plan, is_outdated: Memo::default() }
    }
}

impl<G: Planned<Written: Send + Sync>> Adviser<G> {
    pub const OUTDATED: &str =
        "The battle has changed since this advice was asked for, so it cannot be adopted as it is.";
    pub const GO_BACK: &str = "Go back to that battle";

    pub fn ask(&mut self, question: Question, scenario: &Checked<G>) {
        *self = Self::resume((question, scenario.clone(), Vec::new()));
    }

    pub fn resume((question, scenario, results): Bookmark<G>) -> Self {
        let asked = scenario.clone();
        let study = StudyJob::start(async move |venue| match question {
            Question::Plan => SearchResult::Plan(search::plan(asked, None, venue).await.into()),
            Question::Upgrades => SearchResult::Upgrades(search::upgrades(asked, None, venue).await),
        });
        Self { search: Some((study.knowing(results), scenario)), question, ..Self::default() }
    }

    /// `None` unless a search is under way.
    #[cfg_attr(feature = "gui", allow(dead_code, reason = "only the light page may be dropped in mid-search"))]
    pub fn bookmark(&self) -> Option<Bookmark<G>> {
        let (study, scenario) = self.search.as_ref().filter(|(study, _)| study.result.is_none())?;
        Some((self.question, scenario.clone(), study.results()))
    }

    pub fn is_searching(&self) -> bool {
        self.study().is_some_and(|study| study.result.is_none())
    }

    /// Returns whether the search has moved on.
    pub fn advance(&mut self) -> bool {
        self.search.as_mut().is_some_and(|(study, _)| study.advance())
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
