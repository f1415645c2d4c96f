//! A scenario of any game.

use std::{any::Any, cmp::Reverse, fmt};

use super::{Checked, NAMES, Preset, each_game, with_game};
use crate::{
    batch::{Batch, Measures},
    game::{Compared, Game, Modelled, Notebook, Profile},
    games::{axis::turn::TurnPlan, fantasy::route::Route, swordcraft::deployment::Deployment},
    text::{self, GameName, Grammar, Header, Problem, Problems},
};

/// A battle that has been read, checked and is ready to fight. It displays as scenario text.
#[derive(Clone, PartialEq)]
pub struct Scenario(pub(crate) AnyGame);

/// Defines [`AnyGame`] with a `From` for each variant, so that a listed game with no variant fails to compile.
macro_rules! any_game {
    ($($variant:ident($game:ty)),+) => {
        #[derive(Clone, PartialEq)]
        pub enum AnyGame {
            $($variant(Checked<$game>)),+
        }

        $(impl From<Checked<$game>> for AnyGame {
            fn from(checked: Checked<$game>) -> Self {
                Self::$variant(checked)
            }
        })+
    };
}
any_game!(Swordcraft(Deployment), Fantasy(Route), Axis(TurnPlan));

impl Scenario {
    /// A preset, by the name that `skirmish presets` gives.
    pub fn preset(name: &str) -> Option<Self> {
        Preset::find(name).map(Preset::scenario)
    }

    /// This scenario with more statements applied, as by `--set`.
    pub fn with(&self, statements: &str) -> Result<Self, Problems> {
        with_game!(self, checked => checked.with(statements).map(Checked::erased))
    }

    /// What the reader skipped or changed, and what looks like a mistake.
    pub fn warnings(&self) -> &[Problem] {
        with_game!(self, checked => checked.warnings())
    }

    pub(crate) fn read_text(source: &str, settings: &[String]) -> Result<Self, Problems> {
        Self::read_as(game_of(source)?, source, settings)
    }

    /// Reads a text without the lines that look like part of a battle but cannot be read. The result may be shown, but
    /// its odds would be another battle's.
    pub(crate) fn read_in_part(source: &str, settings: &[String]) -> Option<Self> {
        let game = game_of(source).ok()?;
        each_game!(G => if game == G::PROFILE.name { return Checked::<G>::read_in_part(source, settings).ok().map(Checked::erased) });
        None
    }

    pub(crate) fn read_as(game: GameName, source: &str, settings: &[String]) -> Result<Self, Problems> {
        each_game!(G => if game == G::PROFILE.name { return Checked::<G>::read(source, settings).map(Checked::erased) });
        unreachable!("every game is listed")
    }

    /// The scenario as one of the game `G`, or `None` if it is of another.
    pub(crate) fn of<G: Game>(&self) -> Option<&Checked<G>> {
        with_game!(self, checked => <dyn Any>::downcast_ref(checked))
    }

    pub(crate) fn compared(&self) -> &dyn Compared {
        with_game!(self, checked => &*checked.ready)
    }

    /// `None` for a dice game.
    pub(crate) fn model(&self) -> Option<&dyn Modelled> {
        Some(&*self.of::<Deployment>()?.ready)
    }

    /// `None` for Swordcraft, whose notebook is a log with no steps to take back.
    pub(crate) fn notebook(&self) -> Option<&dyn Notebook> {
        match &self.0 {
            AnyGame::Swordcraft(_) => None,
            AnyGame::Fantasy(checked) => Some(&*checked.ready),
            AnyGame::Axis(checked) => Some(&*checked.ready),
        }
    }

    pub(crate) fn game(&self) -> &'static Profile {
        with_game!(self, checked => checked.profile())
    }

    pub(crate) fn measures(&self) -> &'static Measures {
        self.compared().measures().unwrap_or(&self.game().measures)
    }

    pub(crate) fn header(&self) -> &Header {
        with_game!(self, checked => checked.header())
    }

    /// The scenario's text with another header.
    pub(crate) fn text_under(&self, header: Header) -> String {
        fn under<G: Game>(header: Header, scenario: &Checked<G>) -> String {
            let mut draft = G::Draft::from(scenario.written().clone());
            *draft.header() = header;
            G::drafted(draft).to_string()
        }
        with_game!(self, checked => under(header, checked))
    }

    /// Whether the two differ in no more than their names and notes, and so have the same odds.
    pub(crate) fn fights_as(&self, other: &Self) -> bool {
        let Header { name, notes, .. } = other.header().clone();
        self.text_under(Header { name, notes, ..self.header().clone() }) == other.to_string()
    }

    pub(crate) fn batch(&self) -> Batch {
        with_game!(self, checked => checked.batch(None))
    }

    pub(crate) fn title(&self) -> &str {
        self.header().title(self.game().name)
    }
}

/// The game that a text looks most like.
pub fn game_of(source: &str) -> Result<GameName, Problems> {
    text::check_size(source.len())?;
    let is_long = source.len() > text::MAX_TYPED_BYTES;
    if is_long && !source.starts_with("format ") {
        return Err(text::too_long());
    }
    let claims = each_game!(G => (text::claim::<<G as Game>::Draft>(source, NAMES), G::PROFILE.name));
    let game = match claims.iter().min_by_key(|(claim, _)| Reverse(claim)) {
        Some(&(ref claim, game)) if !claim.is_empty() => game,
        _ => {
            let near = each_game!(G => (text::near_misses::<<G as Game>::Draft>(source, NAMES), G::PROFILE.name));
            near.into_iter().min_by_key(|&(lines, _)| Reverse(lines)).map_or(NAMES[0], |(_, game)| game)
        }
    };
    let is_the_writers =
        || Scenario::read_as(game, source, &[]).is_ok_and(|read| read.to_string().lines().eq(source.lines()));
    if is_long && !is_the_writers() { Err(text::too_long()) } else { Ok(game) }
}

impl<G: Game> Checked<G> {
    /// The same scenario, with its game known only at run time.
    pub fn erased(self) -> Scenario {
        let as_each = each_game!(Each => <dyn Any>::downcast_ref::<Checked<Each>>(&self).cloned().map(AnyGame::from));
        Scenario(as_each.into_iter().flatten().next().expect("every game is listed"))
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_game!(self, checked => checked.fmt(f))
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scenario").field(&self.to_string()).finish()
    }
}
