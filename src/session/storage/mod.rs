//! Keeps the scenarios being edited across a restart or a crash.

#[cfg(target_family = "wasm")]
pub mod browser;
#[cfg(not(target_family = "wasm"))]
pub mod folder;
mod saved;
#[cfg(test)]
mod tests;

use std::{io, sync::Arc};

use self::saved::SavedState;
use super::{Preferences, Session};
use crate::{report::Backdrop, text::GameName};

/// Where the saved state is kept.
pub trait StateStore: Send + Sync + 'static {
    /// The store's location, for messages.
    fn name(&self) -> String;
    /// The saved text, or `None` if nothing has been saved.
    fn read(&self) -> io::Result<Option<String>>;
    fn write(&self, text: &str) -> io::Result<()>;
    /// Keeps the saved state under a new name, where it will not be overwritten. Returns that name.
    fn set_aside(&self) -> io::Result<String>;
}

/// Saves a session to a store, and merges in what other windows or tabs save there.
#[derive(bevy::ecs::system::Resource)]
pub struct Autosave {
    store: Box<dyn StateStore>,
    /// The text that this session last read or wrote. Any other text in the store is another window's, or damage.
    known: Option<String>,
    /// The last state that another window saved and this one has not followed. It is merged into the undo history.
    theirs: Option<SavedState>,
    /// The last state that any window saved.
    latest: Option<SavedState>,
    /// The session's fingerprint when it was restored or last saved.
    kept: Fingerprint,
    has_saved: bool,
}

/// A fingerprint of a session, which changes whenever there is something new to save.
#[derive(PartialEq)]
struct Fingerprint {
    /// Each document's revision, unloaded text and notebook.
    documents: Vec<(u64, Option<String>, String)>,
    game: GameName,
    run: u32,
    preferences: Preferences,
    backdrop: Option<Arc<Backdrop>>,
}

impl Fingerprint {
    fn of(session: &Session) -> Self {
        Self {
            documents: session
                .documents
                .iter()
                .map(|document| {
                    (document.revision, document.share.unloaded().map(str::to_owned), document.notebook.clone())
                })
                .collect(),
            game: session.game().name,
            run: session.documents[0].run,
            preferences: session.preferences,
            backdrop: session.backdrop.clone(),
        }
    }
}

impl Autosave {
    /// Replaces `session` with the saved one, if there is one.
    pub fn restore(store: impl StateStore, session: &mut Session) -> Self {
        let (store, kept) = (Box::new(store), Fingerprint::of(session));
        let mut autosave = Self { store, known: None, theirs: None, latest: None, kept, has_saved: false };
        // If a bad file cannot be set aside, the first save meets the same error and reports it.
        if let Ok(Some(saved)) = autosave.read_if_changed(session) {
            let unreadable;
            (*session, unreadable) = saved.open();
            // The unreadable scenario is in the share box, unless that held other text, so keep the file too.
            if let Some(why) = unreadable
                && autosave.set_aside(session, &why).is_err()
            {
                session.set_aside = Some(format!("Not all of the saved work could be opened: {why}."));
            }
        }
        autosave.kept = Fingerprint::of(session);
        autosave
    }

    /// Applies whatever another window or tab has saved since. Does nothing while this session has unsaved edits, which
    /// [`Self::save`] merges instead.
    pub fn follow(&mut self, session: &mut Session) {
        if self.kept != Fingerprint::of(session) {
            return;
        }
        // An unreadable save is left in place until there is something to save over it.
        let text = self.store.read().ok().flatten().filter(|text| Some(text) != self.known.as_ref());
        if let Some(theirs) = text.as_deref().and_then(|text| SavedState::parse(text).ok()) {
            theirs.apply_to(session);
            (self.known, self.theirs, self.latest, self.kept) = (text, None, Some(theirs), Fingerprint::of(session));
        }
    }

    /// Saves the session if it has changed. A failure is reported in [`Session::unsaved`].
    pub fn save(&mut self, session: &mut Session) {
        let fingerprint = Fingerprint::of(session);
        if self.has_saved && self.kept == fingerprint {
            return;
        }
        let outcome = self.write(session, &fingerprint);
        self.has_saved = outcome.is_ok();
        if self.has_saved {
            self.kept = fingerprint;
        }
        session.unsaved = outcome.err().map(|error| format!("Edits cannot be kept in {}: {error}.", self.store.name()));
    }

    fn write(&mut self, session: &mut Session, fingerprint: &Fingerprint) -> io::Result<()> {
        if let Some(theirs) = self.read_if_changed(session)? {
            (self.theirs, self.latest) = (Some(theirs.clone()), Some(theirs));
        }
        let mut saved = SavedState::of(session, self.theirs.as_ref());
        // What has not changed here since the last save may have been changed in another window.
        if let Some(latest) = &self.latest {
            for (place, (now, then)) in fingerprint.documents.iter().zip(&self.kept.documents).enumerate() {
                saved.copy_document_from(latest, place, [now.0 == then.0, now.1 == then.1, now.2 == then.2]);
            }
            if fingerprint.preferences == self.kept.preferences {
                saved.preferences = latest.preferences;
            }
            if fingerprint.backdrop == self.kept.backdrop {
                saved.backdrop.clone_from(&latest.backdrop);
            }
        }
        let write = |saved: &SavedState| {
            let text = ron::ser::to_string_pretty(saved, Default::default()).map_err(io::Error::other)?;
            self.store.write(&text).map(|()| text)
        };
        // Where there is little room, a picture must not keep the user's own work out.
        let text = write(&saved).or_else(|error| {
            let text = saved.backdrop.take().ok_or(error).and_then(|_| write(&saved))?;
            session.set_aside = Some("There is no room to keep the picture of your field. All else is saved.".into());
            Ok::<_, io::Error>(text)
        })?;
        (self.known, self.latest) = (Some(text), Some(saved));
        Ok(())
    }

    /// Reads the store if it has changed. An unreadable save is set aside, so that it is never overwritten.
    fn read_if_changed(&mut self, session: &mut Session) -> io::Result<Option<SavedState>> {
        let text = match self.store.read() {
            Ok(None) => return Ok(None),
            Ok(text) if text == self.known => return Ok(None),
            Ok(Some(text)) => Ok(text),
            Err(error) => Err(error.to_string()),
        };
        let new = text.as_deref().map_err(String::clone).and_then(SavedState::parse);
        if let Err(why) = &new {
            self.set_aside(session, why)?;
        }
        // A browser's store still holds the bad text after setting it aside, so remember it as seen.
        self.known = text.ok();
        Ok(new.ok())
    }

    fn set_aside(&self, session: &mut Session, why: &str) -> io::Result<()> {
        let aside = self.store.set_aside()?;
        session.set_aside = Some(format!("Saved work could not be opened: {why}. It is kept as {aside}."));
        Ok(())
    }
}
