//! Swordcraft as a [`Game`].

use std::sync::Arc;

use super::{
    deployment::Deployment,
    model::{Armour, Assumption, Doctrine, Estimate, Formation, Side, ticks},
    replay::clock,
    report::{self, Battles, tally::Tally},
    scenario::{Cue, DEFAULT_RUNS, Draft, Healing, LeftyPlacement, Resume, Scenario},
};
use crate::{
    batch::{StoppingRule, USUAL_WORK},
    dice::RunId,
    game::{Choice, Compared, DrawnEstimate, Evidence, Game, Modelled, Narration, Profile, Resumed, Solved},
    report::{Medium, Odds, Report},
    text::{Grammar, Header, Problem, Problems, Vocabulary, closest},
};

impl Game for Deployment {
    const PROFILE: &'static Profile = &Profile {
        name: Draft::GAME,
        saved_as: "swordcraft",
        noun: "battle",
        default_runs: DEFAULT_RUNS,
        stopping_rule: Some(StoppingRule { precision: 0.03, most_work: USUAL_WORK }),
        measures: report::tally::MEASURES,
        inks: &[report::ink(Side::Gold), report::ink(Side::Blue)],
        subjects: &["Gold's chance of winning", "Blue's chance of winning"],
        has_field: true,
        advice: None,
        usual_chance: None,
        presets: crate::game::presets![
            "warbands",
            "wall-against-charge",
            "the-bridge",
            "pike-block",
            "lefty-seams",
            "healers",
            "field-hospital",
            "archers",
            "war-machines",
            "pincer",
            "named-warband",
            "half-known",
            "duel",
            "hold-the-point",
            "capture-the-flag",
            "friday-night",
            "six-warbands",
            "the-gate"
        ],
        example_variants: "gold fighter Dave, pike\ngold archers 0%",
        blank: "gold squad 6 shield; blue squad 6 shield",
    };
    type Written = Scenario;
    type Draft = Draft;
    type Sampler = Battles;
    type Solution = ();
    type Extras = ();
    /// A recording is too large to hand about, so the battle is fought as it is told.
    type Account = RunId;

    fn check(draft: Draft) -> Result<(Self, Vec<Problem>), Problems> {
        Self::new(draft.scenario, draft.lines)
    }

    fn drafted(draft: Draft) -> Scenario {
        draft.scenario
    }

    fn written(&self) -> (&Header, &Scenario) {
        (&self.scenario.header, &self.scenario)
    }

    fn sampler(self: &Arc<Self>, _: &Solved<()>) -> Battles {
        Battles::of(self)
    }

    fn odds(&self, _: &Solved<()>, tally: &Tally) -> Odds {
        Odds {
            sampled: (tally.runs > 0).then(|| report::sampled(tally)),
            estimate: (tally.runs > 0).then(|| tally.estimated()),
            breakdown: report::breakdown(self, tally),
            ..Self::PROFILE.odds(&self.scenario.header, report::verdict(tally))
        }
    }

    fn report_odds(&self, evidence: &Evidence<Self>, medium: Medium) -> Report<'static> {
        report::odds::report(self, &self.odds(evidence.solved, evidence.tally), evidence.tally, medium)
    }

    fn play(_: &Battles, id: RunId) -> RunId {
        id
    }

    fn tell<'a>(self: &'a Arc<Self>, &id: &'a RunId, telling: Narration) -> Report<'a> {
        report::battle::report(self, id, telling, &[])
    }
}

impl Compared for Deployment {
    fn choices(&self) -> Vec<Choice> {
        let warbands = self.warbands.iter().filter_map(|warband| {
            let (side, name) = (warband.side, warband.name.as_ref()?);
            let choice =
                Choice::new(&format!("{side} warband {name}, doctrine"), &format!("Doctrine of {name}"), Doctrine::ALL);
            Some(Choice { short: Some(format!("{} doctrine", name.to_lowercase())), ..choice })
        });
        Side::BOTH.into_iter().flat_map(|side| choices(side, self.head_count(side))).chain(warbands).collect()
    }

    fn has_mean(&self, name: &str) -> bool {
        self.scenario.has_a_score() || !report::SCORES.contains(&name)
    }

    fn review(&self, variant: &Self) -> Problems {
        let problems =
            |messages: Vec<String>| messages.into_iter().map(|message| Problem::new(None, message)).collect();
        Problems {
            errors: problems(self.misspelt_names(variant)),
            warnings: problems(self.changes_to_the_past(variant)),
        }
    }
}

impl Modelled for Deployment {
    fn condition(&self) -> Option<String> {
        self.scenario.resume.map(|Resume { run, seconds }| format!("from {} of run {run}", clock(ticks(seconds))))
    }

    fn army_size(&self) -> Option<(&'static str, u32)> {
        // With more fighters the run would be another battle before its moment.
        self.scenario.resume.is_none().then(|| ("gold size", self.head_count(Side::Gold) as u32))
    }

    fn estimates(&self) -> Vec<(&'static str, f32)> {
        Assumption::CONTESTED
            .map(|assumption| {
                (assumption.name(), self.scenario.assumptions.guess(Estimate::Assumable(assumption)).middle)
            })
            .into()
    }

    fn drawn_estimates(&self) -> Vec<DrawnEstimate> {
        let drawn =
            self.scenario.assumptions.all().into_iter().enumerate().filter(|(_, (_, guess))| !guess.is_pinned());
        drawn
            .map(|(place, (estimate, guess))| DrawnEstimate {
                place,
                name: estimate.name(),
                middle: estimate.with_unit(guess.middle),
            })
            .collect()
    }

    fn report_estimates(&self) -> Report<'static> {
        report::estimates::report(&self.scenario.assumptions)
    }

    fn remarks(&self) -> Vec<String> {
        let reasons = self.line_up_reasons().map(|reasons| format!("In Gold's line, {reasons}"));
        self.detachments().into_iter().chain(reasons).collect()
    }

    /// Every spelling of the share of left-handers, and of their placement, has "left" in it.
    fn why_unchanged(&self, setting: &str) -> Option<&'static str> {
        let has_warbands = self.warbands.len() > Side::BOTH.len() && setting.ends_with("doctrine");
        let own_doctrine =
            has_warbands.then_some("A warband keeps its own doctrine: vary that warband's doctrine instead.");
        setting.contains("left").then_some("A named fighter keeps their own hand and place.").or(own_doctrine)
    }
}

impl Deployment {
    /// A slip in a fighter's or a squad's name would add a second one, and so win the comparison.
    fn misspelt_names(&self, variant: &Self) -> Vec<String> {
        let names = |deployment: &Self, side: Side| {
            let army = &deployment.scenario.armies[side];
            let squads = army.squads.iter().filter_map(|squad| Some(("squad", squad.name.clone()?)));
            Vec::from_iter(army.people.iter().map(|person| ("fighter", person.name.clone())).chain(squads))
        };
        let mut slips = Vec::new();
        for side in Side::BOTH {
            let known = names(self, side);
            // `Ash 2` is somebody else.
            for (kind, name) in names(variant, side).into_iter().filter(|(_, name)| !name.contains(char::is_numeric)) {
                let others = known.iter().filter(|(other, _)| *other == kind).map(|(_, other)| &**other);
                let is_a_letter_off = |other: &&str| other.len() > 2 && strsim::osa_distance(&name, other) == 1;
                if !others.clone().any(|other| name.is(other))
                    && let Some(meant) = closest(&name, others.clone()).or(others.clone().find(is_a_letter_off))
                {
                    let cure = "a newcomer needs a name less like it";
                    slips.push(format!("this adds a {kind} called {name}; did you mean {meant}? If not, {cure}"));
                }
            }
        }
        slips
    }

    /// A variant of a resumed run should differ only from the moment of resuming.
    fn changes_to_the_past(&self, variant: &Self) -> Vec<String> {
        let up_to = |scenario: &Scenario, moment: f32| {
            let mut past = scenario.clone();
            past.commands.retain(|command| !matches!(command.cue, Cue::At { seconds } if seconds >= moment));
            past
        };
        let rewrites = self
            .scenario
            .resume
            .filter(|resume| up_to(&self.scenario, resume.seconds) != up_to(&variant.scenario, resume.seconds));
        let rewrites = rewrites.map(|Resume { seconds, .. }| format!("this may change the battle before {seconds} s too; to go on from there, give an order with \"at {seconds}\""));
        Vec::from_iter(rewrites)
    }
}

fn choices(side: Side, size: usize) -> [Choice; 13] {
    let step = (size / 10).max(1);
    let sizes = (0..5).filter_map(|steps| (size + steps * step).checked_sub(2 * step)).filter(|&size| size > 0);
    let percents = |shares: &[u8]| shares.iter().map(|share| format!("{share}%")).collect::<Vec<_>>();
    let choices = [
        Choice::new("doctrine", "doctrine", Doctrine::ALL),
        Choice::new("formation", "formation", Formation::ALL),
        Choice::new("ranks", "ranks", 1..=4),
        Choice::new("spacing", "spacing", [0.8, 1.0, 1.3, 2.0]),
        Choice::new("lefties", "share of left-handers", percents(&[0, 10, 20, 30, 50])),
        Choice::new("lefty placement", "place for left-handers", LeftyPlacement::ALL),
        Choice::new("armour", "armour", Armour::ALL),
        Choice::new("pikes", "share of pikes", percents(&[0, 15, 33, 50])),
        Choice::new("archers", "share of archers", percents(&[0, 10, 20, 33])),
        Choice::new("healers", "healers", (0..4).map(|steps| steps * (size / 25).max(1))),
        Choice::new("healing", "kind of healing", Healing::ALL),
        Choice::new("size", "size", sizes),
        Choice::new("veterans", "share of veterans", percents(&[0, 25, 50, 100])),
    ];
    choices.map(|choice| Choice {
        setting: format!("{side} {}", choice.setting),
        title: format!("{}'s {}", side.title(), choice.title),
        short: (side == Side::Gold).then_some(choice.setting),
        is_twin: side == Side::Blue,
        values: choice.values,
    })
}

impl Resumed for Deployment {
    fn resumed(&self, run: u32, seconds: f32) -> Self {
        let mut resumed = self.clone();
        resumed.scenario.resume = Some(Resume { run, seconds });
        resumed
    }
}
