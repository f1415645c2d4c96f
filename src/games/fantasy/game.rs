//! Fighting Fantasy as a [`Game`].

use std::sync::Arc;

use super::{
    adventure::AdventureSheet,
    advice::{Advice, AdviceError},
    choices::RouteSampler,
    exact::{self, Solution},
    journal::Journal,
    report,
    route::Route,
    scenario::{DEFAULT_RUNS, Draft, LuckStrategy, Scenario},
    strategy::{self, StrategyOdds},
    tally::{MEASURES, Tally},
    words,
};
use crate::{
    batch::{Batch, Stop},
    dice::RunId,
    game::{Advised, Choice, Compared, Evidence, Game, Narration, Notebook, Profile, Solved},
    report::{Block, Medium, Odds, Report, ReportColor},
    text::{Grammar, Header, Problem, Problems, Vocabulary},
};

impl Game for Route {
    const PROFILE: &'static Profile = &Profile {
        name: Draft::GAME,
        saved_as: "fighting_fantasy",
        noun: "fight",
        default_runs: DEFAULT_RUNS,
        stopping_rule: None,
        measures: MEASURES,
        inks: &[ReportColor::Good, ReportColor::Bad],
        subjects: &["The hero's chance of surviving"],
        has_field: false,
        advice: Some("Luck advice"),
        usual_chance: None,
        presets: crate::game::presets![
            "iron-cyclops",
            "zagor",
            "balthus-dire",
            "lizard-king",
            "razaak",
            "a-hard-road",
            "run-for-it",
            "three-goblins",
            "wight-and-dragon",
            "mungo",
            "a-long-day"
        ],
        example_variants: "hero attack +1\nhero damage 3",
        blank: "hero 10/19/10; enemy 7/8",
    };
    type Written = Scenario;
    type Draft = Draft;
    type Sampler = RouteSampler;
    type Solution = Solution;
    type Extras = Vec<StrategyOdds>;
    type Account = Journal;

    fn check(draft: Draft) -> Result<(Self, Vec<Problem>), Problems> {
        Self::new(draft)
    }

    fn drafted(draft: Draft) -> Scenario {
        draft.scenario
    }

    fn written(&self) -> (&Header, &Scenario) {
        (&self.scenario.header, &self.scenario)
    }

    fn solve(&self, stop: Stop) -> Solved<Solution> {
        self.scenario.strategy.solve(self, stop)
    }

    fn runs(&self) -> u32 {
        let runs = self.scenario.header.runs.filter(|_| self.why_no_dice().is_none());
        if self.refusal().is_some() { 0 } else { runs.unwrap_or_else(|| self.usual_runs()) }
    }

    fn refusal(&self) -> Option<String> {
        let (strategy, others) = (self.scenario.strategy, "choose another strategy, such as \"when it pays\"");
        let why = || {
            let needs_it = || format!("\"{strategy}\" cannot be played without the solver; {others}");
            let no_dice = self.why_no_dice().or_else(|| self.needs_solving().then(needs_it))?;
            let unsolved = exact::StateSpace::all(self, strategy, strategy.most_states()).err()?;
            Some(format!("{unsolved}, and {no_dice}"))
        };
        self.refusal.get_or_init(why).clone()
    }

    fn needs_solving(&self) -> bool {
        self.scenario.strategy == LuckStrategy::Optimal
    }

    fn sampler(self: &Arc<Self>, solved: &Solved<Solution>) -> RouteSampler {
        self.scenario.strategy.expedition(self, solved)
    }

    fn extras(self: &Arc<Self>, solved: &Solved<Solution>, batch: Batch, stop: Stop) -> Vec<StrategyOdds> {
        strategy::prospects(self, solved, batch, stop)
    }

    fn odds(&self, solved: &Solved<Solution>, tally: &Tally) -> Odds {
        let verdict = match (solved.exactly(), tally.runs) {
            (Some(solution), _) => words::verdict(solution.survives, true),
            (None, 0) if self.refusal().is_some() => "There is no answer.".into(),
            (None, 0) => "No fight has finished.".into(),
            (None, runs) => words::verdict(tally.wins as f64 / runs as f64, false),
        };
        let sampled = solved.refusal().map(|why| format!("{why}, so the answer is sampled"));
        let caveats: Vec<_> = sampled.into_iter().chain(self.why_few_runs()).collect();
        Odds {
            exact: solved.exactly().map(Solution::as_exact),
            sampled: tally.as_sampled(),
            caveat: self.refusal().or_else(|| (!caveats.is_empty()).then(|| caveats.join("; "))),
            ..Self::PROFILE.odds(&self.scenario.header, verdict)
        }
    }

    fn report_odds(&self, evidence: &Evidence<Self>, medium: Medium) -> Report<'static> {
        report::odds(self, evidence, medium)
    }

    fn play(expedition: &RouteSampler, id: RunId) -> Journal {
        expedition.journal(id, words::MAX_LOGGED_ROUNDS)
    }

    fn rolls(journal: &Journal) -> usize {
        journal.entries.len()
    }

    fn tell<'a>(self: &'a Arc<Self>, journal: &'a Journal, telling: Narration) -> Report<'a> {
        report::fight(self, journal, telling)
    }
}

impl Advised for Route {
    type Advice = Result<Advice, AdviceError>;

    fn advise(&self, _: crate::report::AdviceGoal, stop: Stop) -> Option<Self::Advice> {
        Some(Advice::new(self, stop))
    }

    fn report_advice<'a>(
        &self,
        _: crate::report::AdviceGoal,
        advice: Option<&'a Self::Advice>,
        on: Medium,
    ) -> Result<Report<'a>, String> {
        let Some(advice) = advice else { return Ok(Report::from_iter([Block::Waiting])) };
        Ok(report::advice(self, advice.as_ref().map_err(AdviceError::to_string)?, on))
    }
}

impl Compared for Route {
    fn choices(&self) -> Vec<Choice> {
        vec![
            Choice::new("strategy", "The use of Luck", LuckStrategy::ALL),
            Choice::new("hero skill", "The hero's Skill", 7..=12),
            Choice::new("hero stamina", "The hero's Stamina", (14..=24).step_by(2)),
            Choice::new("hero luck", "The hero's Luck", 7..=12),
        ]
    }

    fn review(&self, variant: &Self) -> Problems {
        let mut problems = Problems::default();
        if variant.stages.fights().count() > self.stages.fights().count() {
            problems.warn(None, "this adds a fight after the others; \"enemy skill 8\" changes a lone enemy");
        }
        problems
    }
}

impl Notebook for Route {
    fn take_back(&self, notebook: &str) -> Option<String> {
        let mut sheet = AdventureSheet::open(notebook).ok()??;
        sheet.undo().ok().map(|()| sheet.notebook())
    }

    /// Once begun, an adventure sheet is apart from the scenario.
    fn outdates(&self, _: &str, _: bool) -> bool {
        false
    }
}
