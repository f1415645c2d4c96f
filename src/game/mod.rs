//! What a game gives the layers above it. [`Game`] and [`Compared`] are what all three games do. [`Advised`] and
//! [`Notebook`] are for the dice games, and the traits in `modelled.rs` for a game that is fought by a model.

mod modelled;

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    batch::{Batch, Measures, Message, ObservableSampler, Sampler, Stop, StoppingRule},
    dice::RunId,
    report::{AdviceGoal, Breakdown, Medium, Odds, Report, ReportColor},
    text::{GameName, Grammar, Header, Problem, Problems},
};
pub use modelled::{DrawnEstimate, Fitted, FittedEstimate, Modelled, Planned, Resumed, Scope, Threat, TurningPoint};

/// A scenario that has been checked and is ready to fight: it gives its odds, and tells one run.
///
/// A game that has no use for an associated type leaves it as `()`.
pub trait Game: Compared + Sized + fmt::Debug + Send + Sync + 'static {
    const PROFILE: &'static Profile;
    /// The scenario as its author wrote it. It displays as scenario text.
    type Written: Clone + PartialEq + fmt::Display;
    /// A scenario that is being read, with the line that each part came from.
    type Draft: Grammar + From<Self::Written>;
    /// Fights one run after another.
    type Sampler: ObservableSampler<Tally: Message> + 'static;
    /// The exact answer.
    type Solution: Message;
    /// Figures that go with the odds but take longer, and so are not waited for.
    type Extras: Message + Default;
    /// What is kept of one run, to tell it from.
    type Account: Message;

    /// Makes a draft ready to fight, and returns it with any warnings.
    fn check(draft: Self::Draft) -> Result<(Self, Vec<Problem>), Problems>;
    fn drafted(draft: Self::Draft) -> Self::Written;
    fn written(&self) -> (&Header, &Self::Written);

    /// How many runs to sample.
    fn runs(&self) -> u32 {
        self.written().0.runs.unwrap_or(Self::PROFILE.default_runs)
    }

    /// Why the scenario can be neither solved nor sampled, and what to do about it.
    fn refusal(&self) -> Option<String> {
        None
    }

    fn solve(&self, _: Stop) -> Solved<Self::Solution> {
        Solved::NotTried
    }

    /// Whether even the dice need the solution, because the scenario asks for the best play.
    fn needs_solving(&self) -> bool {
        false
    }

    fn sampler(self: &Arc<Self>, solved: &Solved<Self::Solution>) -> Self::Sampler;

    /// Any that cannot be solved are sampled by `batch`.
    fn extras(self: &Arc<Self>, _: &Solved<Self::Solution>, _batch: Batch, _: Stop) -> Self::Extras {
        Self::Extras::default()
    }

    fn odds(&self, solved: &Solved<Self::Solution>, tally: &TallyOf<Self>) -> Odds;

    /// In print this goes under the chances and the verdict, which are laid out alike for every game.
    fn report_odds(&self, evidence: &Evidence<Self>, medium: Medium) -> Report<'static>;

    /// Like [`Self::report_odds`], for a screen on which the user may have opened one `part` of the scenario.
    fn report_part(&self, _part: Option<usize>, evidence: &Evidence<Self>, medium: Medium) -> Report<'static> {
        self.report_odds(evidence, medium)
    }

    fn play(sampler: &Self::Sampler, id: RunId) -> Self::Account;

    /// How many steps [`Narration::Rolls`] takes to tell the whole run.
    fn rolls(_: &Self::Account) -> usize {
        0
    }

    fn tell<'a>(self: &'a Arc<Self>, account: &'a Self::Account, telling: Narration) -> Report<'a>;
}

/// What `compare` needs to know of a scenario.
pub trait Compared {
    /// The settings that can be varied by name alone.
    fn choices(&self) -> Vec<Choice>;

    /// What is measured of this scenario, if that is not what [`Profile::measures`] says.
    fn measures(&self) -> Option<&'static Measures> {
        None
    }

    /// The index of the outcome that the user's own side is after.
    fn goal(&self) -> usize {
        0
    }

    /// Whether one of the game's averages means anything in this scenario.
    fn has_mean(&self, _name: &str) -> bool {
        true
    }

    /// The ways in which a variant of this scenario may not be what its author meant. A sure mistake is an error.
    fn review(&self, _variant: &Self) -> Problems
    where
        Self: Sized,
    {
        Problems::default()
    }
}

/// A game whose advice is worked out exactly, in one go.
pub trait Advised: Game {
    type Advice: Message;

    /// `brief` matters only to a game that has a [`Profile::usual_chance`].
    fn advise(&self, brief: AdviceGoal, stop: Stop) -> Option<Self::Advice>;

    /// `advice` is `None` until it has been worked out. An error says why there is none, and what to do.
    fn report_advice<'a>(
        &'a self,
        brief: AdviceGoal,
        advice: Option<&'a Self::Advice>,
        medium: Medium,
    ) -> Result<Report<'a>, String>;
}

/// A game that follows real play step by step, in a document's notebook.
pub trait Notebook {
    /// The notebook without its last step, if it has one.
    fn take_back(&self, notebook: &str) -> Option<String>;

    /// Whether a notebook that followed another scenario is to be put away now that this one is open.
    fn outdates(&self, notebook: &str, is_newly_loaded: bool) -> bool;
}

pub type TallyOf<G> = <<G as Game>::Sampler as Sampler>::Tally;

/// The plain facts of a game.
#[derive(Debug)]
pub struct Profile {
    pub name: GameName,
    /// The game's key in the saved state.
    pub saved_as: &'static str,
    /// What the game calls one run, such as "battle".
    pub noun: &'static str,
    pub default_runs: u32,
    /// When a scenario that gives no `runs` may stop short of `default_runs`.
    pub stopping_rule: Option<StoppingRule>,
    pub measures: Measures,
    /// The colours of the first outcomes, in order. The rest are grey.
    pub inks: &'static [ReportColor],
    /// What to call the chances of the first outcomes, in order. The rest go by their names.
    pub subjects: &'static [&'static str],
    /// The game is fought on a field by a model, and so has positions and no exact answer.
    pub has_field: bool,
    /// The title of the page of [`Advised`] advice.
    pub advice: Option<&'static str>,
    /// The chance of winning that the advice aims at, unless another is asked for.
    pub usual_chance: Option<f64>,
    /// The game's tab opens on the first.
    pub presets: &'static [Preset],
    /// Two variants, one to a line, to show how they are written.
    pub example_variants: &'static str,
    /// The least that can be fought, to start a scenario of one's own from.
    pub blank: &'static str,
}

impl Profile {
    /// Odds with only a verdict, for the game to fill in.
    pub fn odds(&self, header: &Header, verdict: String) -> Odds {
        let (game, breakdown) = (self.name.name(), Breakdown::default());
        Odds { game, seed: header.seed, exact: None, sampled: None, estimate: None, breakdown, verdict, caveat: None }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Preset {
    /// The name of the preset's file, without `.txt`.
    pub name: &'static str,
    pub text: &'static str,
}

/// Embeds files of `scenarios/`.
macro_rules! presets {
    ($($name:literal),+ $(,)?) => {
        &[$($crate::game::Preset {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/", $name, ".txt")),
        }),+]
    };
}
pub(crate) use presets;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Solved<S> {
    Exactly(S),
    /// The scenario is too large to solve, for this reason.
    Refused(String),
    /// The solution was not asked for, was stopped, or has not come yet.
    NotTried,
}

impl<S> Solved<S> {
    pub fn exactly(&self) -> Option<&S> {
        if let Self::Exactly(solution) = self { Some(solution) } else { None }
    }

    pub fn refusal(&self) -> Option<&str> {
        if let Self::Refused(why) = self { Some(why) } else { None }
    }
}

/// All that is known of a scenario's odds so far.
pub struct Evidence<'a, G: Game> {
    pub solved: &'a Solved<G::Solution>,
    pub tally: &'a TallyOf<G>,
    pub extras: Option<&'a G::Extras>,
    /// The runs asked for, and whether they are still being fought.
    pub runs: u64,
    pub is_running: bool,
}

/// How a battle is to be told.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Narration {
    Whole {
        with_blows: bool,
    },
    /// Only as a sheet of where everyone stands.
    Positions,
    /// On a screen, with the dice shown, as far as this many rolls.
    Rolls(usize),
}

/// A setting that can be varied by its name alone.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    /// The start of a statement, which any of the values completes.
    pub setting: String,
    pub values: Vec<String>,
    /// The name that a menu gives the setting.
    pub title: String,
    /// A shorter name that `--vary` also takes.
    pub short: Option<String>,
    /// This is the other side's copy of a setting, which a list of settings need not repeat.
    pub is_twin: bool,
}

impl Choice {
    pub fn new(setting: &str, title: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
        values.dedup();
        Self { setting: setting.into(), values, title: title.into(), short: None, is_twin: false }
    }
}
