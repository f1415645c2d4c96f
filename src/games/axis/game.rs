//! Axis & Allies as a [`Game`].

use std::sync::Arc;

use super::{
    advice::{self, Advice, DEFAULT_CHANCE},
    check,
    distribution::OutcomeDistribution,
    edition::RuleSet,
    ending::{DAMAGE, MEASURES, TAKES_AND_KEEPS},
    exact::Unsolved,
    force::PieceSet,
    journal::Journal,
    order::PresetOrder,
    plan::Plan,
    report, sampled,
    scenario::{DEFAULT_RUNS, Draft, Facility, Scenario},
    tracker,
    units::{Side, Unit},
    words,
};
use crate::{
    batch::Stop,
    dice::RunId,
    game::{Advised, Choice, Compared, Evidence, Game, Narration, Notebook, Profile, Solved},
    report::{AdviceGoal, Medium, Odds, Report, ReportColor},
    text::{Grammar, Header, Problem, Problems, Vocabulary},
};

impl Game for Plan {
    const PROFILE: &'static Profile = &Profile {
        name: Draft::GAME,
        saved_as: "axis_allies",
        noun: "battle",
        default_runs: DEFAULT_RUNS,
        stopping_rule: None,
        measures: MEASURES,
        inks: &[ReportColor::Green, ReportColor::Green, ReportColor::Red],
        subjects: &[],
        has_field: false,
        advice: Some("Cheapest force"),
        usual_chance: Some(DEFAULT_CHANCE),
        presets: crate::game::presets![
            "eastern-front",
            "sealion",
            "fleet-action",
            "wolf-pack",
            "strafe",
            "one-two-punch",
            "moscow",
            "press-on",
            "allied-defence",
            "wonder-weapons",
            "okinawa",
            "dead-zone",
            "the-blitz"
        ],
        example_variants: "attacker 1 tank\nattacker without 1 fighter",
        blank: "attacker 1 infantry; defender 1 infantry",
    };
    type Written = Scenario;
    type Draft = Draft;
    type Sampler = Arc<Self>;
    type Solution = OutcomeDistribution;
    type Extras = ();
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

    fn solve(&self, stop: Stop) -> Solved<OutcomeDistribution> {
        match self.solved(stop) {
            Ok(distribution) => Solved::Exactly(distribution),
            Err(Unsolved::Stopped) => Solved::NotTried,
            Err(why) if self.guesses_its_retreat() => {
                Solved::Refused(format!("{why} (when to retreat is judged by average dice)"))
            }
            Err(why) => Solved::Refused(why.to_string()),
        }
    }

    fn needs_solving(&self) -> bool {
        self.leaves_choices()
    }

    fn sampler(self: &Arc<Self>, _: &Solved<OutcomeDistribution>) -> Arc<Self> {
        self.as_settled()
    }

    fn odds(&self, solved: &Solved<OutcomeDistribution>, dice: &OutcomeDistribution) -> Odds {
        let verdict = match solved.exactly() {
            Some(exact) => words::verdict(self, exact, true),
            None if dice.is_empty() => "No battle has finished.".into(),
            None => words::verdict(self, dice, false),
        };
        Odds {
            exact: solved.exactly().map(|exact| exact.as_exact(self)),
            sampled: dice.as_sampled(self),
            caveat: solved.refusal().map(|why| format!("{why}, so the answer is sampled")),
            ..Self::PROFILE.odds(&self.scenario.header, verdict)
        }
    }

    fn report_odds(&self, evidence: &Evidence<Self>, medium: Medium) -> Report<'static> {
        report::odds(self, evidence, medium)
    }

    fn play(plan: &Arc<Self>, id: RunId) -> Journal {
        sampled::journal(plan, id)
    }

    fn rolls(journal: &Journal) -> usize {
        (0..journal.entries.len()).filter(|&index| journal.starts_a_roll(index)).count()
    }

    fn tell<'a>(self: &'a Arc<Self>, journal: &'a Journal, telling: Narration) -> Report<'a> {
        report::battle(self, journal, telling)
    }
}

impl Advised for Plan {
    type Advice = Result<Advice, Unsolved>;

    fn advise(&self, brief: AdviceGoal, stop: Stop) -> Option<Self::Advice> {
        advice::refusal(self, brief).is_none().then(|| Advice::new(self, brief, stop))
    }

    fn report_advice(
        &self,
        brief: AdviceGoal,
        advice: Option<&Self::Advice>,
        medium: Medium,
    ) -> Result<Report<'_>, String> {
        match medium {
            Medium::Print => report::advice::print(self, brief, advice),
            _ => Ok(report::advice::screen(self, brief, advice)),
        }
    }
}

impl Compared for Plan {
    fn choices(&self) -> Vec<Choice> {
        if let Some(raid) = self.scenario.raid {
            let may_be_hit = |target: &&Facility| {
                let has_tacticals =
                    self.scenario.forces[Side::Attacker].kinds().has(PieceSet::of(Unit::TacticalBomber));
                raid.damaged <= target.most_damage() && (target.is_a_base() || !has_tacticals)
            };
            return vec![
                Choice::new("attacker bombers", "The bombers", 1..=6),
                Choice::new("attacker fighters", "The escorts", 0..=3),
                Choice::new("defender fighters", "The interceptors", 0..=3),
                Choice::new("attacker loses", "The raiders' order of loss", PresetOrder::ALL),
                Choice::new("target", "The target", Facility::ALL.iter().filter(may_be_hit)),
                Choice::new("dice", "Low luck", ["real", "low luck"]),
            ];
        }
        let retreats = [
            "never",
            "only when it pays",
            "only after 1 round",
            "only after 2 rounds",
            "only at 2 units",
            "only when air is left",
        ];
        let is_playable =
            |&&rules: &&RuleSet| check::problems(&Scenario { rules, ..self.scenario.clone() }.into()).errors.is_empty();
        vec![
            Choice::new("attacker loses", "The attacker's order of loss", PresetOrder::ALL),
            Choice::new("defender loses", "The defender's order of loss", PresetOrder::ALL),
            Choice::new("attacker keeps", "Land units kept to the last", ["0 land", "1 land", "2 land"]),
            Choice::new("attacker retreats", "When to retreat", retreats),
            Choice::new("dice", "Low luck", ["real", "low luck"]),
            Choice::new("rules", "The rule set", RuleSet::ALL.iter().filter(is_playable)),
        ]
    }

    fn goal(&self) -> usize {
        self.aim() as usize
    }

    fn has_mean(&self, name: &str) -> bool {
        match name {
            DAMAGE => self.is_a_raid(),
            TAKES_AND_KEEPS => !self.scenario.counter.is_empty(),
            _ => true,
        }
    }
}

impl Notebook for Plan {
    fn take_back(&self, notebook: &str) -> Option<String> {
        let mut tracker = Some(tracker::Tracker::open(notebook, self)).filter(|tracker| !tracker.is_fresh())?;
        tracker.take_back();
        Some(tracker.notebook())
    }

    fn outdates(&self, notebook: &str, is_newly_loaded: bool) -> bool {
        is_newly_loaded || tracker::Tracker::is_stale(notebook, self)
    }
}
