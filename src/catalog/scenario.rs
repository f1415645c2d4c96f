//! A scenario of any game.

use std::{any::Any, cmp::Reverse, fmt, panic::RefUnwindSafe, str::FromStr, sync::Arc};

use super::{Checked, NAMES, Preset, each_game, with_game};
use crate::{
    batch::Batch,
    game::{Game, Profile},
    text::{self, GameName, Header, Problem, Problems},
};

/// A battle that has been read, checked and is ready to fight. It displays as scenario text.
#[derive(Clone)]
pub struct Scenario(Arc<dyn Any + Send + Sync + RefUnwindSafe>);

impl Scenario {
    /// Reads a file's contents, in any encoding that editors save.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Problems> {
        text::decode(bytes)?.parse()
    }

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

    /// As the game that it looks most like.
    pub(crate) fn read(source: &str, settings: &[String]) -> Result<Self, Problems> {
        text::check_size(source.len())?;
        let claims = each_game!(G => (text::claim::<<G as Game>::Draft>(source, NAMES), G::PROFILE.name));
        let strongest = claims.iter().min_by_key(|(claim, _)| Reverse(claim));
        Self::read_as(strongest.map_or(NAMES[0], |&(_, game)| game), source, settings)
    }

    pub(crate) fn read_as(game: GameName, source: &str, settings: &[String]) -> Result<Self, Problems> {
        each_game!(G => if game == G::PROFILE.name { return Checked::<G>::read(source, settings).map(Checked::erased) });
        unreachable!("every game is listed")
    }

    /// `None` if it is of another game.
    pub(crate) fn of<G: Game>(&self) -> Option<&Checked<G>> {
        <dyn Any>::downcast_ref(&*self.0)
    }

    pub(crate) fn game(&self) -> &'static Profile {
        with_game!(self, checked => checked.profile())
    }

    pub(crate) fn header(&self) -> &Header {
        with_game!(self, checked => checked.header())
    }

    pub(crate) fn batch(&self) -> Batch {
        with_game!(self, checked => checked.batch(None))
    }

    pub(crate) fn title(&self) -> &str {
        self.header().title(self.game().name)
    }
}

impl<G: Game> Checked<G> {
    pub fn erased(self) -> Scenario {
        Scenario(Arc::new(self))
    }
}

impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        with_game!(self, checked => other.of() == Some(checked))
    }
}

impl FromStr for Scenario {
    type Err = Problems;

    fn from_str(source: &str) -> Result<Self, Problems> {
        Self::read(source, &[])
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
