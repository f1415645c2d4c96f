//! Keeps the scenarios being edited across a restart or a crash.

#[cfg(target_family = "wasm")]
pub mod browser;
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
    /// The last that another window saved, and the last that anyone did.
    theirs: Option<Saved>,
    latest: Option<Saved>,
    /// How the session stood when it was restored or last saved.
    kept: Stamp,
    has_saved: bool,
}

/// Changes whenever there is something new to save.
#[derive(PartialEq)]
struct Stamp {
    /// Each one's revision, its text that is not loaded, and its notebook.
    documents: Vec<(u64, Option<String>, String)>,
    game: GameName,
    run: u32,
    preferences: Preferences,
}

impl Stamp {
    fn of(session: &Session) -> Self {
        Self {
            documents: session
                .documents
                .iter()
                .map(|of| (of.revision, of.share.unloaded().map(str::to_owned), of.notebook.clone()))
                .collect(),
            game: session.game().name,
            run: session.documents[0].run,
            preferences: session.preferences,
        }
    }
}

impl Autosave {
    /// Puts what was saved in place of `session`, if anything was.
    pub fn restore(store: impl StateStore, session: &mut Session) -> Self {
        let (store, kept) = (Box::new(store), Stamp::of(session));
        let mut autosave = Self { store, known: None, theirs: None, latest: None, kept, has_saved: false };
        // If a bad file cannot be set aside, the first save finds the same, and says so.
        if let Ok(Some(saved)) = autosave.take_in(session) {
            let unreadable;
            (*session, unreadable) = saved.open();
            // Its text is in Share, unless there was typing there. The whole file is kept in any case.
            if let Some(why) = unreadable
                && autosave.set_aside(session, &why).is_err()
            {
                session.set_aside = Some(format!("Not all of the saved work could be opened: {why}."));
            }
        }
        autosave.kept = Stamp::of(session);
        autosave
    }

    /// Takes in whatever another window or tab has saved since. Edits that are not saved yet are left to [`Self::save`].
    pub fn follow(&mut self, session: &mut Session) {
        if self.kept != Stamp::of(session) {
            return;
        }
        // What cannot be read is left where it is, until there is something to save over it.
        let text = self.store.read().ok().flatten().filter(|text| Some(text) != self.known.as_ref());
        if let Some(theirs) = text.as_deref().and_then(|text| Saved::parse(text).ok()) {
            theirs.lead(session);
            (self.known, self.theirs, self.latest, self.kept) = (text, None, Some(theirs), Stamp::of(session));
        }
    }

    /// Leaves in [`Session::unsaved`] why it failed, if it did.
    pub fn save(&mut self, session: &mut Session) {
        let stamp = Stamp::of(session);
        if self.has_saved && self.kept == stamp {
            return;
        }
        let outcome = self.write(session, &stamp);
        self.has_saved = outcome.is_ok();
        if self.has_saved {
            self.kept = stamp;
        }
        session.unsaved = outcome.err().map(|error| format!("Edits cannot be kept in {}: {error}.", self.store.name()));
    }

    fn write(&mut self, session: &mut Session, stamp: &Stamp) -> io::Result<()> {
        if let Some(theirs) = self.take_in(session)? {
            (self.theirs, self.latest) = (Some(theirs.clone()), Some(theirs));
        }
        let mut saved = Saved::of(session, self.theirs.as_ref());
        // What has not changed here since the last save may have been changed in another window.
        if let Some(latest) = &self.latest {
            for (place, (now, then)) in stamp.documents.iter().zip(&self.kept.documents).enumerate() {
                saved.defer_to(latest, place, [now.0 == then.0, now.1 == then.1, now.2 == then.2]);
            }
            if stamp.preferences == self.kept.preferences {
                saved.preferences = latest.preferences;
            }
        }
        let text = ron::ser::to_string_pretty(&saved, Default::default()).map_err(io::Error::other)?;
        self.store.write(&text)?;
        (self.known, self.latest) = (Some(text), Some(saved));
        Ok(())
    }

    /// Reads what is new in the store. What cannot be read is set aside, so that it is never written over.
    fn take_in(&mut self, session: &mut Session) -> io::Result<Option<Saved>> {
        let text = match self.store.read() {
            Ok(None) => return Ok(None),
            Ok(text) if text == self.known => return Ok(None),
            Ok(Some(text)) => Ok(text),
            Err(error) => Err(error.to_string()),
        };
        let new = text.as_deref().map_err(String::clone).and_then(Saved::parse);
        if let Err(why) = &new {
            self.set_aside(session, why)?;
        }
        // A browser's copy is still there after it is set aside.
        self.known = text.ok();
        Ok(new.ok())
    }

    fn set_aside(&self, session: &mut Session, why: &str) -> io::Result<()> {
        let aside = self.store.set_aside()?;
        session.set_aside = Some(format!("Saved work could not be opened: {why}. It is kept as {aside}."));
        Ok(())
    }
}
