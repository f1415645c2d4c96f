//! The saved state's RON format. Its keys are stored on users' machines, so each is spelt out and must never change.

use std::{fmt, sync::Arc};

use ron::extensions::Extensions;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor},
    ser::SerializeStruct,
};

use crate::{
    catalog::{GAMES, NAMES, Scenario},
    report::Backdrop,
    session::{Document, Preferences, Session, ShareBox},
    text::GameName,
};

/// The format number that is written. Every later release must still read it.
const STATE_FORMAT: u32 = 1;
/// How many games every release has saved. A file that lacks one of them is damaged; later games are optional.
const REQUIRED_GAMES: usize = 2;
/// How many undo steps are saved, so that opening a file can be undone even after a restart.
const KEPT_UNDOS: usize = 20;

#[derive(Default, Clone)]
pub struct SavedState {
    format: u32,
    /// The name of the game that was open.
    game: String,
    /// In the catalog's order. In the file each is a top-level field, named by its game's `saved_as`.
    documents: [Option<SavedDocument>; GAMES.len()],
    /// The run on show in the first game.
    run: u32,
    pub preferences: Preferences,
    pub backdrop: Option<Arc<Backdrop>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedDocument {
    #[serde(rename = "scenario")]
    scenario: String,
    /// The undo history, as scenario texts, oldest first.
    #[serde(rename = "earlier")]
    earlier: Vec<String>,
    /// Text in the share box that has not been loaded.
    #[serde(rename = "unloaded", default)]
    unloaded: Option<String>,
    #[serde(rename = "is_loaded_in_part", default)]
    is_loaded_in_part: bool,
    #[serde(rename = "notebook", default)]
    notebook: String,
}

impl SavedState {
    /// Captures `session`. `theirs` is what another window has saved meanwhile, which must not be lost.
    pub fn of(session: &Session, theirs: Option<&Self>) -> Self {
        let theirs = |place: usize| theirs?.documents[place].as_ref();
        Self {
            format: STATE_FORMAT,
            game: session.game().name.name().into(),
            documents: std::array::from_fn(|place| Some(SavedDocument::of(&session.documents[place], theirs(place)))),
            run: session.documents[0].run,
            preferences: session.preferences,
            backdrop: session.backdrop.clone(),
        }
    }

    /// Copies the chosen parts of the document at index `place` from `other`: its scenario with the undo history, its
    /// unloaded text, and its notebook.
    pub fn copy_document_from(
        &mut self,
        other: &Self,
        place: usize,
        [takes_scenario, takes_text, takes_notebook]: [bool; 3],
    ) {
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

    /// Updates `session` to match this state. Each scenario that is replaced becomes an undo step.
    pub fn apply_to(&self, session: &mut Session) {
        let open = session.game().name;
        session.backdrop.clone_from(&self.backdrop);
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

    fn open_index(&self) -> usize {
        NAMES.iter().position(|game| game.name() == self.game).unwrap_or(0)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut saved = Self::default();
        let read =
            ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str_seed(text, &mut saved);
        // A newer format is reported as such, even if the rest of the file failed to parse.
        match (saved.format, read) {
            (format, _) if format > STATE_FORMAT => Err("a newer Skirmish saved it".into()),
            (STATE_FORMAT, Ok(())) if saved.documents[..REQUIRED_GAMES].iter().all(Option::is_some) => Ok(saved),
            _ => Err("the file is damaged".into()),
        }
    }

    /// Builds the session, and says why if a game's scenario cannot be read. The other games open all the same.
    pub fn open(self) -> (Session, Option<String>) {
        let (game, mut unreadable) = (NAMES[self.open_index()], None);
        let open = |(saved, &game): (Option<SavedDocument>, _)| {
            saved.map_or_else(|| Document::first_preset(game), |saved| saved.open(game, &mut unreadable))
        };
        let mut session = Session::new(self.documents.into_iter().zip(NAMES).map(open).collect());
        (session.documents[0].run, session.preferences) = (self.run.max(1), self.preferences);
        session.backdrop = self.backdrop;
        session.switch_to(game);
        (session, unreadable)
    }
}

impl Serialize for SavedState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Saved", 5 + GAMES.len())?;
        fields.serialize_field("format", &self.format)?;
        fields.serialize_field("game", &self.game)?;
        for (game, document) in GAMES.iter().zip(&self.documents) {
            fields.serialize_field(game.saved_as, document)?;
        }
        fields.serialize_field("run", &self.run)?;
        fields.serialize_field("preferences", &self.preferences)?;
        if self.backdrop.is_some() {
            fields.serialize_field("backdrop", &self.backdrop.as_deref())?;
        }
        fields.end()
    }
}

/// Deserialises in place, so that `format` is known even when a later field fails.
impl<'a> DeserializeSeed<'a> for &mut SavedState {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct("Saved", &[], self)
    }
}

impl<'a> Visitor<'a> for &mut SavedState {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a saved state")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut fields: M) -> Result<(), M::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier)]
        enum Field {
            #[serde(rename = "format")]
            Format,
            #[serde(rename = "game")]
            Game,
            #[serde(rename = "run")]
            Run,
            /// Earlier releases stored the open game's unloaded text here, outside its document.
            #[serde(rename = "unloaded")]
            Unloaded,
            #[serde(rename = "preferences")]
            Preferences,
            #[serde(rename = "backdrop")]
            Backdrop,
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
                Field::Backdrop => {
                    self.backdrop = fields.next_value::<Option<Backdrop>>()?.filter(Backdrop::has_a_size).map(Arc::new)
                }
                Field::Other(name) => match GAMES.iter().position(|game| game.saved_as == name) {
                    Some(place) => self.documents[place] = fields.next_value()?,
                    None => drop(fields.next_value::<IgnoredAny>()?),
                },
            }
        }
        if let Some(open) = &mut self.documents[self.open_index()] {
            open.unloaded = unloaded.or(open.unloaded.take());
        }
        Ok(())
    }
}

impl SavedDocument {
    /// Captures `document`. If another window has edited it too, that window's scenario becomes the latest undo step.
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
