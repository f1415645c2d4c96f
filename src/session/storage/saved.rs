//! The saved state's format.

use std::fmt;

use ron::extensions::Extensions;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor},
    ser::SerializeStruct,
};

use crate::{
    catalog::{GAMES, NAMES, Scenario},
    session::{Document, Preferences, Session, ShareBox},
    text::GameName,
};

/// A later Skirmish must still read this one.
const STATE_FORMAT: u32 = 1;
/// Every file has this many of the games. Those that came later are optional.
const FIRST_GAMES: usize = 2;
/// So that opening a file from the command line can be undone, even after a restart.
const KEPT_UNDOS: usize = 20;

#[derive(Default, Clone)]
pub struct Saved {
    format: u32,
    /// The one that was open.
    game: String,
    /// In the catalog's order. Each is a field of its own, named by its game.
    documents: [Option<SavedDocument>; GAMES.len()],
    /// Of the first game.
    run: u32,
    pub preferences: Preferences,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedDocument {
    scenario: String,
    earlier: Vec<String>,
    /// Text in its share box that is not yet loaded. In the file, the open game's is a field of the whole state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unloaded: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_loaded_in_part: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    notebook: String,
}

impl Saved {
    /// `theirs` is what another window has saved meanwhile, which must not be lost.
    pub fn of(session: &Session, theirs: Option<&Self>) -> Self {
        let theirs = |place: usize| theirs?.documents[place].as_ref();
        Self {
            format: STATE_FORMAT,
            game: session.game().name.name().into(),
            documents: std::array::from_fn(|place| Some(SavedDocument::of(&session.documents[place], theirs(place)))),
            run: session.documents[0].run,
            preferences: session.preferences,
        }
    }

    /// Takes any of one game's scenario, its unloaded text and its notebook from `other`.
    pub fn defer_to(&mut self, other: &Self, place: usize, [takes_scenario, takes_text, takes_notebook]: [bool; 3]) {
        let (Some(own), Some(other)) = (&mut self.documents[place], other.documents[place].clone()) else { return };
        if takes_scenario {
            (own.scenario, own.earlier) = (other.scenario, other.earlier);
        }
        if takes_notebook {
            own.notebook = other.notebook;
        }
        if takes_text {
            (own.unloaded, own.is_loaded_in_part) = (other.unloaded, other.is_loaded_in_part);
        }
    }

    /// Brings a session into line with it. Each scenario that it replaces is a step to undo to.
    pub fn lead(&self, session: &mut Session) {
        let open = session.game().name;
        for (saved, &game) in self.documents.iter().zip(NAMES) {
            let (Some(saved), document) = (saved, session.document_of(game)) else { continue };
            let revision = document.revision;
            if saved.scenario != document.scenario().to_string() {
                let Ok(scenario) = Scenario::read_as(game, &saved.scenario, &[]) else { continue };
                document.replace(scenario, None);
            }
            document.notebook.clone_from(&saved.notebook);
            if saved.unloaded.as_deref() != document.share.unloaded() {
                let theirs = saved.unloaded.clone().map(|text| ShareBox::keeping(text, saved.is_loaded_in_part));
                document.share = theirs.unwrap_or_else(|| ShareBox::of(document.scenario()));
            }
            if document.revision != revision {
                document.left_out.clear();
                session.notice = (game == open)
                    .then(|| "Changed in another tab or window. Undo goes back.".into())
                    .or(session.notice.take());
            }
        }
    }

    fn open_place(&self) -> usize {
        NAMES.iter().position(|game| game.name() == self.game).unwrap_or(0)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut saved = Self::default();
        let read =
            ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str_seed(text, &mut saved);
        // A later format says so first, whatever comes after.
        match (saved.format, read) {
            (format, _) if format > STATE_FORMAT => Err("a newer Skirmish saved it".into()),
            (STATE_FORMAT, Ok(())) if saved.documents[..FIRST_GAMES].iter().all(Option::is_some) => Ok(saved),
            _ => Err("the file is damaged".into()),
        }
    }

    /// Also says why, if a game's scenario cannot be read. The other games' are opened all the same.
    pub fn open(self) -> (Session, Option<String>) {
        let (game, mut unreadable) = (NAMES[self.open_place()], None);
        let open = |(saved, &game): (Option<SavedDocument>, _)| {
            saved.map_or_else(|| Document::first_preset(game), |saved| saved.open(game, &mut unreadable))
        };
        let mut session = Session::new(self.documents.into_iter().zip(NAMES).map(open).collect());
        (session.documents[0].run, session.preferences) = (self.run.max(1), self.preferences);
        session.switch_to(game);
        (session, unreadable)
    }
}

impl Serialize for Saved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Saved", 5 + GAMES.len())?;
        fields.serialize_field("format", &self.format)?;
        fields.serialize_field("game", &self.game)?;
        let mut documents = self.documents.clone();
        let unloaded = documents[self.open_place()].as_mut().and_then(|open| open.unloaded.take());
        for (place, (game, document)) in GAMES.iter().zip(&documents).enumerate() {
            match document {
                Some(document) if place < FIRST_GAMES => fields.serialize_field(game.saved_as, document)?,
                optional => fields.serialize_field(game.saved_as, optional)?,
            }
        }
        fields.serialize_field("run", &self.run)?;
        fields.serialize_field("unloaded", &unloaded)?;
        fields.serialize_field("preferences", &self.preferences)?;
        fields.end()
    }
}

impl<'a> DeserializeSeed<'a> for &mut Saved {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct("Saved", &[], self)
    }
}

impl<'a> Visitor<'a> for &mut Saved {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a saved state")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut fields: M) -> Result<(), M::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier, rename_all = "lowercase")]
        enum Field {
            Format,
            Game,
            Run,
            Unloaded,
            Preferences,
            Other(String),
        }
        let mut unloaded: Option<String> = None;
        while let Some(field) = fields.next_key()? {
            match field {
                Field::Format => self.format = fields.next_value()?,
                Field::Game => self.game = fields.next_value()?,
                Field::Run => self.run = fields.next_value()?,
                Field::Unloaded => unloaded = fields.next_value()?,
                Field::Preferences => self.preferences = fields.next_value()?,
                Field::Other(name) => match GAMES.iter().position(|game| game.saved_as == name) {
                    Some(place) => self.documents[place] = fields.next_value()?,
                    None => drop(fields.next_value::<IgnoredAny>()?),
                },
            }
        }
        if let Some(open) = &mut self.documents[self.open_place()] {
            open.unloaded = unloaded;
        }
        Ok(())
    }
}

impl SavedDocument {
    /// Where both windows have edited it, the other's scenario becomes the latest step to undo to.
    fn of(document: &Document, theirs: Option<&Self>) -> Self {
        let (scenario, own) = (document.scenario().to_string(), &document.earlier);
        let mut earlier = latest(own, KEPT_UNDOS).to_vec();
        let others = theirs
            .into_iter()
            .flat_map(|theirs| latest(&theirs.earlier, KEPT_UNDOS / 2).iter().chain([&theirs.scenario]));
        earlier.extend(others.filter(|&text| *text != scenario && !own.contains(text)).cloned());
        let unloaded = document.share.unloaded().map(str::to_owned);
        Self {
            scenario,
            earlier,
            unloaded,
            is_loaded_in_part: document.share.is_loaded_in_part,
            notebook: document.notebook.clone(),
        }
    }

    fn open(self, game: GameName, unreadable: &mut Option<String>) -> Document {
        let (mut document, unloaded) = match Scenario::read_as(game, &self.scenario, &[]) {
            Ok(scenario) => (Document::new(scenario), self.unloaded),
            Err(problems) => {
                *unreadable = Some(format!("the {} scenario, {}", game.label, problems.errors[0]));
                (Document::first_preset(game), self.unloaded.or(Some(self.scenario)))
            }
        };
        (document.earlier, document.notebook) = (self.earlier, self.notebook);
        let Some(text) = unloaded else { return document };
        // A line that an earlier release could not read may be a statement now.
        match Scenario::read_as(game, &text, &[])
            .ok()
            .filter(|whole| self.is_loaded_in_part && whole.warnings().is_empty())
        {
            Some(whole) => document.replace(whole, None),
            None => document.share = ShareBox::keeping(text, self.is_loaded_in_part),
        }
        document
    }
}

fn latest(texts: &[String], count: usize) -> &[String] {
    &texts[texts.len().saturating_sub(count)..]
}
