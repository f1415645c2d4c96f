//! Scenarios on their way in: typed, pasted, from a file or from a link.

use super::Session;
use crate::{
    catalog::{MODEL, Scenario, link::Link},
    text::Problems,
};

/// The scenario text as the user may be editing it.
#[derive(Default)]
pub struct ShareBox {
    pub text: String,
    /// It holds text that has not been loaded, and so does not follow the scenario.
    pub is_edited: bool,
    /// Some of that is the user's own typing, which nothing may overwrite until it has been loaded or given up.
    pub is_typed: bool,
    pub problems: Problems,
    /// A request to bring it into view, which the front end clears.
    pub wants_showing: bool,
}

impl ShareBox {
    pub fn unloaded(&self) -> Option<&str> {
        self.is_edited.then_some(&self.text)
    }
}

impl Session {
    /// Loads the share box's text. If it has errors, they are listed and nothing else changes.
    pub fn load_text(&mut self) {
        if Link::is_one(&self.share.text) {
            return self.open_link(&self.share.text.clone());
        }
        match self.share.text.parse::<Scenario>() {
            Ok(scenario) => {
                let warnings = scenario.warnings().to_vec();
                self.load(scenario, 1);
                self.reset_text();
                self.share.problems.warnings = warnings;
            }
            Err(problems) => self.share.problems = problems,
        }
    }

    /// Loads text from a file or the clipboard. If anything is wrong with it, the share box opens to show what.
    pub fn open_text(&mut self, text: String) {
        if Link::is_one(&text) {
            return self.open_link(&text);
        }
        if self.share.is_typed {
            return match text.parse::<Scenario>() {
                Ok(scenario) => {
                    let warning =
                        scenario.warnings().first().map(|warning| format!("Loaded, with a warning: {warning}."));
                    self.load(scenario, 1);
                    self.notice = warning;
                }
                Err(problems) => {
                    let first = &problems.errors[0];
                    self.notice = Some(format!("Not loaded: {first}. Discard your typing in Share to edit it there."));
                }
            };
        }
        (self.share.text, self.share.is_edited) = (text, true);
        self.load_text();
        self.share.wants_showing = self.share.problems != Problems::default();
    }

    /// `text` is a file's, or why it could not be read.
    pub fn open_bytes(&mut self, name: &str, text: Result<String, String>) {
        match text {
            Ok(text) => self.open_text(text),
            Err(why) => self.notice = Some(format!("Could not open {name}: {why}.")),
        }
    }

    /// A bad link leaves the scenario as it was.
    pub fn open_link(&mut self, url: &str) {
        match Link::read(url) {
            Ok(link) => {
                self.load(link.scenario, link.run);
                if self.share.text == url {
                    self.reset_text();
                }
                let is_dated = link.model != MODEL && self.game().has_field;
                self.notice = is_dated.then(|| {
                    "This link was made with another version of the model, so the battle may go differently.".into()
                });
            }
            Err(why) => self.notice = Some(format!("Could not open it: {why}.")),
        }
    }

    pub fn reset_text(&mut self) {
        self.share = ShareBox { text: self.scenario().to_string(), ..ShareBox::default() };
    }
}
