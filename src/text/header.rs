//! The statements that every game shares.

use super::{Fault, Label, LabelKind, Reading, Vocabulary, Words, Writer, vocabulary};

/// The newest scenario format that this program reads, and the one it writes.
pub const FORMAT: u32 = 1;
pub const MAX_RUNS: u32 = 1_000_000_000;
const DEFAULT_SEED: u32 = 1;

vocabulary! {
    pub enum Keyword: "a statement" {
        Format = "format",
        Game = "game",
        Name = "name",
        Note = "note",
        Seed = "seed",
        Runs = "runs",
    }
}

vocabulary! {
    pub enum GameName: "a game" {
        AxisAllies = "axis-allies" | "axis and allies 1940" | "axis",
        FightingFantasy = "fighting-fantasy" | "ff",
        Swordcraft = "swordcraft",
    }
}

impl GameName {
    pub fn label(self) -> &'static str {
        match self {
            Self::AxisAllies => "Axis & Allies",
            Self::FightingFantasy => "Fighting Fantasy",
            Self::Swordcraft => "Swordcraft",
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Header {
    pub name: Option<Label>,
    pub notes: Vec<Label>,
    pub seed: u32,
    /// `None` leaves it to the game.
    pub runs: Option<u32>,
}

impl Default for Header {
    fn default() -> Self {
        Self { name: None, notes: Vec::new(), seed: DEFAULT_SEED, runs: None }
    }
}

impl Header {
    pub(super) fn read(
        &mut self,
        game: GameName,
        keyword: Keyword,
        words: &mut Words,
        reading: &mut Reading,
    ) -> Result<(), Fault> {
        match keyword {
            Keyword::Format => {
                let format = words.whole("the format", 1..=u32::MAX)?;
                if format > FORMAT {
                    reading.too_new = true;
                    return Err(Fault(format!(
                        "this is format {format}, and this Skirmish reads up to format {FORMAT}; update Skirmish"
                    )));
                }
            }
            Keyword::Game => {
                let named: GameName = words.choose()?;
                if named != game {
                    return Err(Fault(format!(
                        "this scenario is of the game {game}, so it cannot also be {named}; remove one"
                    )));
                }
            }
            Keyword::Name => self.name = Some(words.label(LabelKind::Title)?),
            Keyword::Note => self.notes.push(words.label(LabelKind::Note)?),
            Keyword::Seed => self.seed = words.whole("the seed", 0..=u32::MAX)?,
            Keyword::Runs => self.runs = Some(words.whole("runs", 1..=MAX_RUNS)?),
        }
        if keyword != Keyword::Note {
            reading.set(keyword.name());
        }
        Ok(())
    }

    pub fn write(&self, game: GameName, out: &mut Writer) {
        out.statement(format!("format {FORMAT}"));
        out.statement(format!("game {}", game.name()));
        if let Some(name) = &self.name {
            out.prose("name", name);
        }
        for note in &self.notes {
            out.prose("note", note);
        }
        out.changed("seed", self.seed, DEFAULT_SEED);
        out.optional("runs", self.runs);
    }
}
