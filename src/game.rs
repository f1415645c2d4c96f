//! What a game must do for everything above it to work: be read and written, give its odds, tell a battle, advise,
//! and offer settings to vary.

mod modelled;

use std::{fmt, panic::RefUnwindSafe, sync::Arc};

pub use modelled::{Dial, Fitted, Planned, Resumed, Turn};
use serde::{Deserialize, Serialize};

use crate::{
    batch::{Batch, Measures, Message, Observed, Sampler, Stop, Task},
    dice::RunId,
    report::{Breakdown, Brief, Ink, Medium, Odds, Report},
    text::{GameName, Grammar, Header, Problem, Problems, Sheet},
};

/// A scenario that has been checked and is ready to fight. What a game does not have, it leaves as `()`.
pub trait Game: Sized + fmt::Debug + Send + Sync + RefUnwindSafe + 'static {
    const PROFILE: &'static Profile;
    /// The scenario as its author wrote it.
    type Written: Clone + PartialEq + fmt::Display;
    type Draft: Grammar + From<Self::Written>;
    type Sampler: Observed<Tally: Message> + 'static;
    type Solution: Message;
    /// What goes with the odds but takes longer, and so is not waited for.
    type Extras: Message + Default;
    /// What is kept of one battle, to tell it from.
    type Account: Message;
    type Advice: Message;
    /// Long work that only this game's own form asks for.
    type Query: Task;

    fn check(draft: Self::Draft) -> Result<(Self, Vec<Problem>), Problems>;
    fn drafted(draft: Self::Draft) -> Self::Written;
    fn written(&self) -> (&Header, &Self::Written);

    /// How many to sample.
    fn runs(&self) -> u32 {
        self.written().0.runs.unwrap_or(Self::PROFILE.default_runs)
    }

    /// Why it can be neither solved nor sampled, and what to do.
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

    /// What cannot be solved is sampled by `batch`.
    fn extras(self: &Arc<Self>, _: &Solved<Self::Solution>, _batch: Batch, _: Stop) -> Self::Extras {
        Self::Extras::default()
    }

    fn odds(&self, solved: &Solved<Self::Solution>, tally: &TallyOf<Self>) -> Odds;

    /// In print this goes under the chances and the verdict, which are the same for every game.
    fn report_odds(&self, evidence: &Evidence<Self>, medium: Medium) -> Report<'static>;

    fn play(sampler: &Self::Sampler, id: RunId) -> Self::Account;

    /// How many steps [`Telling::Rolls`] takes to tell it all.
    fn rolls(_: &Self::Account) -> usize {
        0
    }

    fn tell<'a>(self: &'a Arc<Self>, account: &'a Self::Account, telling: Telling) -> Report<'a>;

    /// The brief is for a game that has a [`Profile::usual_chance`].
    fn advise(&self, _brief: Brief, _: Stop) -> Option<Self::Advice> {
        None
    }

    /// `advice` is `None` until it has been worked out. An error says why there is none, and what to do.
    fn report_advice<'a>(
        &'a self,
        _brief: Brief,
        _advice: Option<&'a Self::Advice>,
        _: Medium,
    ) -> Result<Report<'a>, String> {
        Err(format!("{} has no advice of this kind; try \"skirmish compare\"", Self::PROFILE.name.label))
    }

    fn choices(&self) -> Vec<Choice>;

    /// What its odds take as given, such as "from 0:10 of run 2".
    fn condition(&self) -> Option<String> {
        None
    }

    /// Whether one of its game's averages means anything in this scenario.
    fn has_mean(&self, _name: &str) -> bool {
        true
    }

    /// Which of the outcomes the user's own side is after.
    fn goal(&self) -> usize {
        0
    }

    /// The setting for that side's number of fighters, and the number, by which a gain is put in fighters.
    fn yardstick(&self) -> Option<(&'static str, u32)> {
        None
    }

    /// The percentages that a result may rest on, each as `assume` names it.
    fn estimates(&self) -> Vec<(&'static str, f32)> {
        Vec::new()
    }

    /// The estimates that each run draws afresh. A place is that estimate's bit in [`Observed::high_draws`].
    fn drawn_estimates(&self) -> Vec<DrawnEstimate> {
        Vec::new()
    }

    /// `None` for a game that has only rules.
    fn report_estimates(&self) -> Option<Report<'static>> {
        None
    }

    /// Whether a file that is not a scenario is a list that this game's own form takes in.
    fn wants(_: &[Sheet]) -> bool {
        false
    }

    /// What `check` should say of how the scenario takes the field, beyond what its text says.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// The ways in which a variant of this scenario may not be what its author meant.
    fn doubts(&self, _variant: &Self) -> Vec<String> {
        Vec::new()
    }

    /// The ways in which it almost surely is not, and which would decide a comparison.
    fn slips(&self, _variant: &Self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a notebook that followed another battle is to be put away now that this one is open.
    fn outdates(&self, _notebook: &str, _is_newly_loaded: bool) -> bool {
        false
    }

    /// The notebook without its last step, if it has one.
    fn take_back(&self, _notebook: &str) -> Option<String> {
        None
    }

    /// A likely reason why varying `setting` changed no battle.
    fn why_unchanged(&self, _setting: &str) -> Option<&'static str> {
        None
    }
}

pub type TallyOf<G> = <<G as Game>::Sampler as Sampler>::Tally;

/// The plain facts of a game.
#[derive(Debug)]
pub struct Profile {
    pub name: GameName,
    /// Its field in the saved state.
    pub saved_as: &'static str,
    /// What it calls one run.
    pub noun: &'static str,
    pub default_runs: u32,
    pub measures: Measures,
    /// For the first outcomes, in order. The rest are grey.
    pub inks: &'static [Ink],
    /// What to call the chances of the first outcomes, in order. The rest go by their names.
    pub subjects: &'static [&'static str],
    /// It is fought on a field by a model, and so has positions and no exact answer.
    pub has_field: bool,
    /// The title of its advice, if it gives any, and the chance that that is to reach unless another is asked for.
    pub advice: Option<&'static str>,
    pub usual_chance: Option<f64>,
    /// The first is what its tab opens on.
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
        Odds { game, seed: header.seed, exact: None, sampled: None, breakdown, verdict, caveat: None }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Preset {
    /// Its file's name, without `.txt`.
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

#[derive(Debug, Clone, PartialEq)]
pub struct DrawnEstimate {
    pub place: usize,
    pub name: String,
    /// Half of the runs draw more than this. It is written with its unit.
    pub middle: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Solved<S> {
    Exactly(S),
    /// With the reason.
    Refused(String),
    /// It was not asked for, was stopped, or has not come yet.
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
pub enum Telling {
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
    /// As a menu lists it.
    pub title: String,
    /// What else it may be called.
    pub short: Option<String>,
    /// It is the other side's twin of a setting, which a list of them need not repeat.
    pub is_twin: bool,
}

impl Choice {
    pub fn new(setting: &str, title: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
        values.dedup();
        Self { setting: setting.into(), values, title: title.into(), short: None, is_twin: false }
    }
}
