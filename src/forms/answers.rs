//! The pages of odds and of advice, which are the same for every game that has them.

use super::{Arrangement, ButtonStyle, Widgets};
use crate::{
    catalog::Checked,
    game::{Advised, Game},
    report::{Action, AdviceGoal, Medium},
    session::{
        AnswerCache, Memo, Session,
        work::{Job, tasks::Advise},
    },
    text::MAX_RUNS,
};

pub struct OddsPage<G: Game> {
    /// Keyed by the document's question.
    answers: Memo<u64, AnswerCache<G>>,
}

impl<G: Game> Default for OddsPage<G> {
    fn default() -> Self {
        Self { answers: Memo::default() }
    }
}

impl<G: Game> OddsPage<G> {
    /// The answers for the scenario as it is now. Any for an earlier one are dropped, which stops their work.
    pub fn answers(&mut self, session: &mut Session) -> &mut AnswerCache<G> {
        let question = session.document_of(G::PROFILE.name).question;
        let answers =
            self.answers.get(question, || AnswerCache::new(Checked::clone(session.scenario_of()), session.solving()));
        answers.scenario.clone_from(session.scenario_of());
        answers.open_part = session.document_of(G::PROFILE.name).open_part;
        answers
    }

    /// Only the headline, to stand over a form.
    pub fn glance(&mut self, ui: &mut impl Widgets, session: &mut Session) {
        ui.report(G::PROFILE, self.answers(session).odds(Medium::Glance).blocks);
    }

    /// Returns any action that only the game's own tab can take.
    pub fn show(&mut self, ui: &mut impl Widgets, session: &mut Session) -> Option<Action> {
        let answers = self.answers(session);
        let action = ui.report_page(G::PROFILE, answers.odds(ui.medium()).blocks);
        match (act(ui, session, action)?, &answers.dice) {
            (Action::Cancel, Some(dice)) => dice.cancel(),
            (other, _) => return Some(other),
        }
        None
    }
}

pub struct AdvicePage<G: Advised> {
    brief: AdviceGoal,
    /// Keyed by the document's question, and then by what was asked for.
    advice: Memo<u64, Memo<AdviceGoal, Job<Option<G::Advice>>>>,
}

impl<G: Advised> Default for AdvicePage<G> {
    fn default() -> Self {
        let brief = AdviceGoal { chance: G::PROFILE.usual_chance.unwrap_or_default(), ..AdviceGoal::default() };
        Self { brief, advice: Memo::default() }
    }
}

impl<G: Advised> AdvicePage<G> {
    /// Stops any search that an edit has made useless. Call it on every pass, whatever page is open.
    pub fn follow(&mut self, session: &mut Session) -> &mut Memo<AdviceGoal, Job<Option<G::Advice>>> {
        self.advice.get(session.document_of(G::PROFILE.name).question, Memo::default)
    }

    pub fn show(&mut self, ui: &mut impl Widgets, session: &mut Session) {
        let (brief, scenario) = (self.brief, session.scenario_of::<G>().clone());
        let job = self.follow(session).get(brief, || Job::start(Advise(scenario.clone(), brief)));
        let action = match scenario.ready.report_advice(brief, job.result().and_then(Option::as_ref), ui.medium()) {
            Ok(advice) => ui.report_page(G::PROFILE, advice.blocks),
            Err(why) => return ui.warning(format!("Note: {why}.")),
        };
        if let Some(Action::Want(brief)) = act(ui, session, action) {
            self.brief = brief;
        }
    }
}

/// Does what a report's control asks, if that is the same in every tab. Returns any other action.
pub fn act(ui: &mut impl Widgets, session: &mut Session, action: Option<Action>) -> Option<Action> {
    match action? {
        Action::Copy(results) => ui.copy(results, "the results"),
        Action::Edit(text) => session.edit(session.game().name, &text, None),
        Action::Open(part) => session.document().open_part = part,
        Action::Runs(runs) => session.set_runs(Some(runs), ui.gesture()),
        other => return Some(other),
    }
    None
}

/// How many battles to fight, for a game that can stop by itself: as many as its precision takes, or a number.
pub fn battles_to_fight(ui: &mut impl Widgets, session: &mut Session) {
    let (game, before) = (session.game(), session.scenario().header().runs);
    let Some(rule) = game.stopping_rule else { return };
    let mut runs = before;
    ui.optional_count(["Fight a set number of battles", "battles"], &mut runs, game.default_runs, 1..=MAX_RUNS);
    if runs.is_none() {
        ui.hint(format!("It stops once the chances are known to {:.0} points, or at a limit.", 100.0 * rule.precision));
    }
    if runs != before {
        session.set_runs(runs, ui.gesture());
    }
}

/// If the scenario lacks lines of the text that it came from, says so and returns true: no odds may then be shown.
pub fn withholds_odds(ui: &mut impl Widgets, session: &mut Session) -> bool {
    let share = session.share();
    let Some(why) = share.why_no_odds() else { return false };
    ui.warning(why);
    ui.group(Arrangement::Buttons, "", |ui| {
        share.wants_showing |= ui.button("Mend it in Share", ButtonStyle::Plain);
        share.is_loaded_in_part &= !ui.button("Go on without it", ButtonStyle::Plain);
    });
    true
}
