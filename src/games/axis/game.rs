//! Axis & Allies as a [`Game`].

use std::sync::Arc;

use super::{
    advice::{self, Advice, DEFAULT_CHANCE},
    bomb::Facility,
    check,
    edition::RuleSet,
    ending::MEASURES,
    exact::Unsolved,
    journal::Journal,
    order::PresetOrder,
    plan::Plan,
    report,
    scenario::{DEFAULT_RUNS, Draft, GAME, Scenario, Target, Turn},
    tracker::Tracker,
    turn::{TURN_MEASURES, TurnOdds, TurnPlan},
    turn_dice::{TurnDice, TurnTally},
    words,
};
use crate::{
    batch::{Measures, Stop},
    dice::RunId,
    game::{Advised, Choice, Compared, Evidence, Game, Narration, Notebook, Profile, Solved},
    report::{AdviceGoal, Medium, Odds, Report, ReportColor},
    text::{Header, Problem, Problems, Vocabulary},
};

impl Game for TurnPlan {
    const PROFILE: &'static Profile = &Profile {
        name: GAME,
        saved_as: "axis_allies",
        noun: "battle",
        default_runs: DEFAULT_RUNS,
        stopping_rule: None,
        measures: MEASURES,
        inks: &[ReportColor::Green, ReportColor::Green, ReportColor::Red],
        subjects: &[],
        has_field: false,
        advice: Some("Advice"),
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
            "the-blitz",
            "three-fronts",
            "thin-line",
            "was-i-diced",
            "marines"
        ],
        example_variants: "attacker 1 tank\nattacker without 1 fighter",
        blank: "attacker 1 infantry; defender 1 infantry",
    };
    type Written = Turn;
    type Draft = Draft;
    type Sampler = TurnDice;
    type Solution = TurnOdds;
    type Extras = ();
    type Account = Vec<Journal>;

    fn check(draft: Draft) -> Result<(Self, Vec<Problem>), Problems> {
        Self::new(draft)
    }

    fn drafted(draft: Draft) -> Turn {
        draft.into()
    }

    fn written(&self) -> (&Header, &Turn) {
        (&self.written.header, &self.written)
    }

    fn solve(&self, stop: Stop) -> Solved<TurnOdds> {
        let why = match self.solved(stop) {
            Ok(odds) => return Solved::Exactly(odds),
            Err((Unsolved::Stopped, _)) => return Solved::NotTried,
            Err((why, _)) if self.alone().is_some() => why.to_string(),
            Err((_, index)) => format!(
                "solving the battles up to {} would take more than a few seconds",
                self.written.battles[index].title()
            ),
        };
        let guesses = self.plans.iter().any(|plan| plan.guesses_its_retreat());
        Solved::Refused(why + if guesses { " (when to retreat is judged by average dice)" } else { "" })
    }

    fn needs_solving(&self) -> bool {
        self.plans.iter().any(|plan| plan.leaves_choices())
    }

    fn sampler(self: &Arc<Self>, _: &Solved<TurnOdds>) -> TurnDice {
        TurnDice(self.plans.iter().map(Plan::as_settled).collect())
    }

    fn odds(&self, solved: &Solved<TurnOdds>, dice: &TurnTally) -> Odds {
        let solution = solved.exactly().map(|exact| &exact.battles[..]);
        let (exact, sampled) = match self.alone() {
            Some(plan) => (
                solution.map(|exact| exact[0].as_exact(plan)),
                dice.battles.first().and_then(|dice| dice.as_sampled(plan)),
            ),
            None => (solution.map(|exact| self.as_exact(exact)), dice.as_sampled(self)),
        };
        let verdict = match (solution.unwrap_or(&dice.battles), self.alone()) {
            ([], _) => "No battle has finished.".into(),
            (battles, Some(plan)) => words::verdict(plan, &battles[0], exact.is_some()),
            (_, None) => report::turn::verdict(self, solved.exactly(), dice),
        };
        let caveat = solved.refusal().map(|why| format!("{why}, so the answer is sampled"));
        Odds { exact, sampled, caveat, ..Self::PROFILE.odds(&self.written.header, verdict) }
    }

    fn report_odds(&self, evidence: &Evidence<Self>, medium: Medium) -> Report<'static> {
        report::turn::report(self, evidence, None, medium)
    }

    fn report_part(&self, part: Option<usize>, evidence: &Evidence<Self>, medium: Medium) -> Report<'static> {
        report::turn::report(self, evidence, part.filter(|&index| index < self.plans.len()), medium)
    }

    fn play(dice: &TurnDice, id: RunId) -> Vec<Journal> {
        dice.journals(id)
    }

    fn rolls(journals: &Vec<Journal>) -> usize {
        journals.iter().map(Journal::roll_count).sum()
    }

    fn tell<'a>(self: &'a Arc<Self>, journals: &'a Vec<Journal>, telling: Narration) -> Report<'a> {
        report::battles(self, journals, telling)
    }
}

impl Advised for TurnPlan {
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

impl Compared for TurnPlan {
    fn choices(&self) -> Vec<Choice> {
        let battles = &self.written.battles;
        let dice = Choice::new("dice", "Low luck", ["real", "low luck"]);
        if let [raid] = &battles[..]
            && raid.is_a_raid()
        {
            let may_be_hit = |&&facility: &&Facility| {
                check::accepts(Scenario {
                    targets: vec![Target { facility: Some(facility), ..raid.targets[0] }],
                    ..raid.clone()
                })
            };
            let target = Choice::new("target", "The target", Facility::ALL.iter().filter(may_be_hit));
            let mut choices = vec![
                Choice::new("attacker bombers", "The bombers", 1..=6),
                Choice::new("attacker fighters", "The escorts", 0..=3),
                Choice::new("defender fighters", "The interceptors", 0..=3),
                Choice::new("attacker loses", "The raiders' order of loss", PresetOrder::ALL),
            ];
            choices.extend((raid.targets.len() == 1).then_some(target).into_iter().chain([dice]));
            return choices;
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
            |&&rules: &&RuleSet| battles.iter().all(|battle| check::accepts(Scenario { rules, ..battle.clone() }));
        vec![
            Choice::new("attacker loses", "The attacker's order of loss", PresetOrder::ALL),
            Choice::new("defender loses", "The defender's order of loss", PresetOrder::ALL),
            Choice::new("attacker keeps", "Land units kept to the last", ["0 land", "1 land", "2 land"]),
            Choice::new("attacker retreats", "When to retreat", retreats),
            dice,
            Choice::new("rules", "The rule set", RuleSet::ALL.iter().filter(is_playable)),
        ]
    }

    fn measures(&self) -> Option<&'static Measures> {
        self.written.has_several().then_some(&TURN_MEASURES)
    }

    fn goal(&self) -> usize {
        self.alone().map_or(0, |plan| plan.aim() as usize)
    }

    fn has_mean(&self, name: &str) -> bool {
        self.sums_up(name)
    }

    fn review(&self, variant: &Self) -> Problems {
        match self.written.has_several() == variant.written.has_several() {
            true => Problems::default(),
            false => {
                Problems::only("one battle cannot be compared with several; add the battle to the scenario itself")
            }
        }
    }
}

impl Notebook for TurnPlan {
    fn take_back(&self, notebook: &str) -> Option<String> {
        let (_, mut tracker) = Tracker::under_way(notebook, self)?;
        tracker.take_back();
        Some(tracker.notebook())
    }

    fn outdates(&self, notebook: &str, is_newly_loaded: bool) -> bool {
        is_newly_loaded || (!notebook.is_empty() && Tracker::under_way(notebook, self).is_none())
    }
}
