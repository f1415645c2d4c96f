//! Keeps the scenarios being edited across a restart or a crash.

#[cfg(not(target_family = "wasm"))]
pub mod folder;
mod saved;
#[cfg(test)]
mod tests;

use std::io;

use self::saved::Saved;
use super::{Preferences, Session};
use crate::text::GameName;

/// Where the saved state is kept.
pub trait StateStore: Send + Sync + 'static {
    fn name(&self) -> String;
    fn read(&self) -> io::Result<Option<String>>;
    fn write(&self, text: &str) -> io::Result<()>;
    /// Gives the name that it is kept under.
    fn set_aside(&self) -> io::Result<String>;
}

#[derive(bevy::ecs::system::Resource)]
pub struct Autosave {
    store: Box<dyn StateStore>,
    /// What this session last read there or wrote. Anything else found there is another's, or damage.
    known: Option<String>,
    theirs: Option<Saved>,
    written: Option<Stamp>,
}

/// Changes whenever there is something new to save.
#[derive(PartialEq)]
struct Stamp {
    revisions: u64,
    game: GameName,
    run: u32,
    preferences: Preferences,
    unloaded: Option<String>,
}

impl Stamp {
    fn of(session: &Session) -> Self {
        Self {
            revisions: session.documents.iter().map(|document| document.revision).sum(),
            game: session.game().name,
            run: session.documents[0].run,
            preferences: session.preferences,
            unloaded: session.share.unloaded().map(str::to_owned),
        }
    }
}

impl Autosave {
    /// Puts what was saved in place of `session`, if anything was.
    pub fn restore(store: impl StateStore, session: &mut Session) -> Self {
        let mut autosave = Self { store: Box::new(store), known: None, theirs: None, written: None };
        // If a bad file cannot be set aside, the first save finds the same, and says so.
        if let Ok(Some(restored)) = autosave.take_in(session, |text| Saved::parse(text)?.open()) {
            *session = restored;
        }
        autosave
    }

    /// Leaves in [`Session::unsaved`] why it failed, if it did.
    pub fn save(&mut self, session: &mut Session) {
        let stamp = Stamp::of(session);
        if self.written.as_ref() == Some(&stamp) {
            return;
        }
        let outcome = self.write(session);
        self.written = outcome.is_ok().then_some(stamp);
        session.unsaved = outcome.err().map(|error| format!("Edits cannot be kept in {}: {error}.", self.store.name()));
    }

    fn write(&mut self, session: &mut Session) -> io::Result<()> {
        if let Some(theirs) = self.take_in(session, Saved::parse)? {
            self.theirs = Some(theirs);
        }
        let text = ron::ser::to_string_pretty(&Saved::of(session, self.theirs.as_ref()), Default::default())
            .map_err(io::Error::other)?;
        self.store.write(&text)?;
        self.known = Some(text);
        Ok(())
    }

    /// Reads what is new in the store. What cannot be read is set aside, so that it is never written over.
    fn take_in<T>(&mut self, session: &mut Session, read: impl Fn(&str) -> Result<T, String>) -> io::Result<Option<T>> {
        let text = match self.store.read() {
            Ok(None) => return Ok(None),
            Ok(text) if text == self.known => return Ok(None),
            Ok(Some(text)) => Ok(text),
            Err(error) => Err(error.to_string()),
        };
        let new = text.as_deref().map_err(String::clone).and_then(read);
        if let Err(why) = &new {
            let aside = self.store.set_aside()?;
            session.notice = Some(format!("The saved scenarios could not be opened: {why}. They are kept as {aside}."));
        }
        // A browser's copy is still there after it is set aside.
        self.known = text.ok();
        Ok(new.ok())
    }
}
