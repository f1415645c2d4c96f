//! Opens scenarios from typed or pasted text, files and links, and shares them as text or links.

use super::Session;
use crate::{
    catalog::{
        MODEL, Scenario, game_that_wants,
        link::{self, BadLink, Link},
    },
    text::{self, Problems, grouped},
};

/// The most characters in one Discord message.
const CHAT_LIMIT: usize = 2000;

/// One game's scenario text, as the user may be editing it.
#[derive(Default)]
pub struct ShareBox {
    pub text: String,
    /// The box holds text that has not been loaded, and so does not follow the scenario.
    pub is_edited: bool,
    /// The user typed some of that text, so nothing may overwrite it until it is loaded or discarded.
    pub is_typed: bool,
    /// The scenario is this text without some lines that could not be read, so it is given no odds.
    pub is_loaded_in_part: bool,
    pub problems: Problems,
    /// Asks the front end to bring the box into view. The front end clears it.
    pub wants_showing: bool,
}

impl ShareBox {
    pub(super) fn of(scenario: &Scenario) -> Self {
        Self { text: scenario.to_string(), ..Self::default() }
    }

    /// A box that holds `text` as the user's own typing, with its problems listed.
    pub(super) fn keeping(text: String, is_loaded_in_part: bool) -> Self {
        let problems = Scenario::read_text(&text, &[]).err().unwrap_or_default();
        Self { text, is_edited: true, is_typed: true, is_loaded_in_part, problems, wants_showing: false }
    }

    /// The box's text, if it has not been loaded.
    pub fn unloaded(&self) -> Option<&str> {
        self.is_edited.then_some(&self.text)
    }

    /// A status line that says whether the text is loaded.
    pub fn standing(&self) -> &'static str {
        match (self.is_loaded_in_part, self.is_edited) {
            (true, _) => "The rest is loaded. Mend this, and load it again.",
            (false, true) => "This text is not loaded. The battle is as it was.",
            (false, false) => "Edit it here, and then load it.",
        }
    }

    /// A status line that gives the text's length, and whether it fits a chat message.
    pub fn length(&self) -> String {
        let length = self.text.chars().count();
        let too_long = (length > CHAT_LIMIT).then_some("too long for one Discord message; send it as a file");
        format!("{length} characters: {}", too_long.unwrap_or("fits one Discord message"))
    }

    /// Why no odds are shown, if the scenario was only partly loaded.
    pub fn why_no_odds(&self) -> Option<String> {
        let line = self.problems.errors.first().and_then(|problem| problem.line);
        let what = line.map_or("Some of the text".into(), |line| format!("Line {line} of the text"));
        self.is_loaded_in_part.then(|| format!("{what} could not be read, so any odds would be another battle's."))
    }

    /// Shows `scenario`'s text, unless the box holds text that has not been loaded.
    pub(super) fn follow(&mut self, scenario: &Scenario) {
        if !self.is_edited {
            *self = Self::of(scenario);
        }
    }
}

impl Session {
    /// The open game's share box.
    pub fn share(&mut self) -> &mut ShareBox {
        &mut self.document().share
    }

    /// Loads the share box's text. If it has errors, they are listed and it stays there.
    pub fn load_text(&mut self) {
        let (game, share) = (self.game().name, self.share());
        let (text, was_typed) = (share.text.clone(), std::mem::take(&mut share.is_typed));
        self.open_text(text);
        let share = &mut self.document_of(game).share;
        share.is_typed = was_typed && share.is_edited;
    }

    /// Loads text from a file or the clipboard. If anything is wrong with it, the share box opens to show what.
    pub fn open_text(&mut self, text: String) {
        if let Some(link) = Link::in_place_of_text(&text) {
            return self.follow(link);
        }
        let problems = match Scenario::read_text(&text, &[]) {
            Ok(scenario) => {
                let warnings = scenario.warnings().to_vec();
                self.load(scenario, 1);
                match warnings.first() {
                    Some(first) if self.share().is_typed => {
                        self.notice = Some(format!("Loaded, with a warning: {first}."))
                    }
                    Some(_) => self.show_problems(Problems { warnings, ..Problems::default() }),
                    None => {}
                }
                return;
            }
            Err(_) if self.offer_as_a_spreadsheet(text.as_bytes()) => return,
            Err(problems) => problems,
        };
        let part = Scenario::read_in_part(&text, &[]);
        let game = part.as_ref().map_or(self.game(), Scenario::game).name;
        if self.document_of(game).share.is_typed {
            let first = &problems.errors[0];
            self.notice = Some(format!("Not loaded: {first}. Discard your typing in Share to edit it there."));
        } else if let Some(part) = part {
            self.load(part, 1);
            self.mark_unread(text);
        } else {
            (self.share().text, self.share().is_edited, self.notice) = (text, true, None);
            self.show_problems(problems);
        }
    }

    /// Marks the open scenario as only the readable part of `text`, and shows `text` with its errors.
    pub fn mark_unread(&mut self, text: String) {
        let share = self.share();
        // Keep anything that the user had typed, as comments below the new text.
        let typed = share.text.lines().filter(|_| share.is_typed).map(|line| format!("\n# {line}"));
        let text = text + &typed.collect::<String>();
        *share = ShareBox { is_typed: share.is_typed, wants_showing: true, ..ShareBox::keeping(text, true) };
    }

    /// Opens a file as a scenario or a spreadsheet. `bytes` is its contents, or why it could not be read.
    pub fn open_bytes(&mut self, name: &str, bytes: Result<Vec<u8>, String>) {
        let is_a_spreadsheet =
            [".csv", ".tsv", ".xlsx", ".xls", ".ods"].iter().any(|end| name.to_lowercase().ends_with(end));
        let opened = bytes.and_then(|bytes| match text::decode(&bytes) {
            Ok(text) if !is_a_spreadsheet => Ok(Some(text)),
            _ if self.offer_as_a_spreadsheet(&bytes) => Ok(None),
            Err(why) if !is_a_spreadsheet => Err(why.to_string()),
            _ => Err(text::sheets(&bytes).map_or_else(
                |why| why.to_string(),
                |_| "no row of it has columns for a name and a kit; head them Name and Kit".into(),
            )),
        });
        match opened {
            Ok(Some(text)) => self.open_text(text),
            Ok(None) => {}
            Err(why) => self.notice = Some(format!("Could not open {name}: {why}.")),
        }
    }

    /// Hands `bytes` to the game that recognises them as its spreadsheet. Returns false if none does.
    fn offer_as_a_spreadsheet(&mut self, bytes: &[u8]) -> bool {
        let sheets = text::sheets(bytes).unwrap_or_default();
        let Some(game) = game_that_wants(&sheets) else { return false };
        self.switch_after_opening(game);
        (self.document().spreadsheet, self.notice) = (Some(sheets), None);
        true
    }

    /// Opens the scenario in a link. A bad link leaves the scenario as it was.
    #[cfg(target_family = "wasm")]
    pub fn open_link(&mut self, url: &str) {
        self.follow(Link::find(url).unwrap_or(Err(BadLink::Damaged)));
    }

    /// A link to the scenario on show, on the page at `address`. Any warning or error is left in `notice`.
    pub fn link(&mut self, address: &str) -> Option<String> {
        let document = self.document();
        let link = link::fragment(document.variant_on_show.as_ref().unwrap_or(document.scenario()), document.run)
            .map(|fragment| format!("{address}{fragment}"));
        self.notice = match &link {
            Ok(link) if link.len() > CHAT_LIMIT => Some(format!(
                "The link has {} characters, too long for a chat message of {}. Send the scenario as a file instead.",
                grouped(link.len() as u64),
                grouped(CHAT_LIMIT as u64)
            )),
            Ok(_) => None,
            Err(why) => Some(format!("No link was made: {why}.")),
        };
        link.ok()
    }

    /// The text to copy or save: the share box's if it was typed or only partly loaded, and otherwise the scenario's.
    pub fn text_to_share(&mut self) -> String {
        let share = self.share();
        if share.is_typed || share.is_loaded_in_part { share.text.clone() } else { self.scenario().to_string() }
    }

    pub fn reset_text(&mut self) {
        *self.share() = ShareBox::of(self.scenario());
    }

    fn follow(&mut self, link: Result<Link, BadLink>) {
        match link {
            Ok(link) => {
                self.load(link.scenario, link.run);
                self.document().is_linked = true;
                self.document().opens_on_the_card = link.is_to_the_card;
                let is_dated = link.model != MODEL && self.game().has_field;
                self.notice = is_dated.then(|| {
                    "This link was made with another version of the model, so the battle may go differently.".into()
                });
            }
            Err(why) => self.notice = Some(format!("Could not open it: {why}.")),
        }
    }

    fn show_problems(&mut self, problems: Problems) {
        (self.share().problems, self.share().wants_showing) = (problems, true);
    }
}
