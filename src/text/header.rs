//! The header statements, which every game shares: `format`, `game`, `name`, `note`, `seed` and `runs`.

use tiny_sort::stable::sort;

use super::{GameName, Label, LabelKind, ParseContext, ParseError, Vocabulary, Words, Writer, vocabulary};

/// The newest scenario format that this program reads, and the one it writes.
pub const FORMAT: u32 = 2;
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

#[derive(Debug, Clone, PartialEq)]
pub struct Header {
    pub name: Option<Label>,
    pub notes: Vec<Label>,
    pub seed: u32,
    /// The batch size. `None` means the game's default.
    pub runs: Option<u32>,
}

impl Default for Header {
    fn default() -> Self {
        Self { name: None, notes: Vec::new(), seed: DEFAULT_SEED, runs: None }
    }
}

impl Header {
    /// The scenario's name, or else its game's.
    pub fn title(&self, game: GameName) -> &str {
        self.name.as_deref().unwrap_or(game.label)
    }

    pub(super) fn read(
        &mut self,
        game: GameName,
        keyword: Keyword,
        words: &mut Words,
        reading: &mut ParseContext,
    ) -> Result<(), ParseError> {
        match keyword {
            Keyword::Format => {
                let format = words.whole("the format", 1..=u32::MAX)?;
                reading.format = Some(format);
                if format > FORMAT {
                    let limit = format!("this Skirmish reads up to format {FORMAT}");
                    return Err(ParseError(format!("this is format {format}, and {limit}; update Skirmish")));
                }
            }
            Keyword::Game => {
                let mut games = reading.games.to_vec();
                sort(&mut games);
                let (named, game) = (words.choose_among("a game", &games, |game| game.spellings)?.name(), game.name());
                if named != game {
                    let message =
                        format!("this scenario is of the game {game}, so it cannot also be {named}; remove one");
                    return Err(ParseError(message));
                }
            }
            Keyword::Name => self.name = Some(words.label(LabelKind::Title)?),
            Keyword::Note => self.notes.push(words.label(LabelKind::Note)?),
            Keyword::Seed => self.seed = words.whole("the seed", 0..=u32::MAX)?,
            Keyword::Runs => self.runs = Some(words.whole("runs", 1..=MAX_RUNS)?),
        }
        if matches!(keyword, Keyword::Format | Keyword::Game) {
            reading.refuse_repeat(keyword.name(), "this starts a second scenario, so keep one")?;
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
