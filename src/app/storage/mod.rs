//! Keeps the scenarios being edited across a restart or a crash.

mod saved;
#[cfg(test)]
mod tests;

use std::io;

use bevy::prelude::*;

use self::saved::Saved;
use super::{
    Phase,
    host::StateStore,
    playground::{Playground, Preferences},
};
use crate::text::GameName;

const RETRY_SECONDS: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, save_changes.after(Phase::Advance));
}

#[derive(Resource)]
pub struct Store {
    shelf: StateStore,
    /// What this window last read there or wrote. Anything else found there is another window's, or damage.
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
    fn of(playground: &Playground) -> Self {
        let Playground { document, gamebook, battleboard, .. } = playground;
        Self {
            revisions: document.revision + gamebook.document.revision + battleboard.document.revision,
            game: playground.game(),
            run: playground.playback.recording().id.run,
            preferences: playground.preferences,
            unloaded: playground.share.unloaded().map(str::to_owned),
        }
    }
}

impl Store {
    pub fn new(shelf: StateStore) -> Self {
        Self { shelf, known: None, theirs: None, written: None }
    }

    pub fn restore(&mut self, playground: &mut Playground) {
        // If a bad file cannot be set aside, the first save finds the same, and says so.
        if let Ok(Some(restored)) = self.take_in(playground, |text| Saved::parse(text)?.open()) {
            *playground = restored;
        }
    }

    /// Leaves in [`Playground::unsaved`] why it failed, if it did.
    pub fn save(&mut self, playground: &mut Playground) {
        let stamp = Stamp::of(playground);
        if self.written.as_ref() == Some(&stamp) {
            return;
        }
        let outcome = self.write(playground);
        self.written = outcome.is_ok().then_some(stamp);
        playground.unsaved =
            outcome.err().map(|error| format!("Edits cannot be kept in {}: {error}.", self.shelf.name()));
    }

    fn write(&mut self, playground: &mut Playground) -> io::Result<()> {
        if let Some(theirs) = self.take_in(playground, Saved::parse)? {
            self.theirs = Some(theirs);
        }
        let text = ron::ser::to_string_pretty(&Saved::of(playground, self.theirs.as_ref()), default())
            .map_err(io::Error::other)?;
        self.shelf.write(&text)?;
        self.known = Some(text);
        Ok(())
    }

    /// Reads what is new on the shelf. What cannot be read is set aside, so that it is never written over.
    fn take_in<T>(
        &mut self,
        playground: &mut Playground,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> io::Result<Option<T>> {
        let text = match self.shelf.read() {
            Ok(None) => return Ok(None),
            Ok(text) if text == self.known => return Ok(None),
            Ok(Some(text)) => Ok(text),
            Err(error) => Err(error.to_string()),
        };
        let new = text.as_deref().map_err(String::clone).and_then(read);
        if let Err(why) = &new {
            let aside = self.shelf.set_aside()?;
            playground.notice =
                Some(format!("The saved scenarios could not be opened: {why}. They are kept as {aside}."));
        }
        // A browser's copy is still there after it is set aside.
        self.known = text.ok();
        Ok(new.ok())
    }
}

fn save_changes(
    time: Res<Time<Real>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut store: ResMut<Store>,
    mut playground: ResMut<Playground>,
    mut tried_at: Local<f32>,
) {
    let now = time.elapsed_secs();
    // A drag changes the scenario every frame, and is saved when it ends.
    if mouse.pressed(MouseButton::Left) || (playground.unsaved.is_some() && now < *tried_at + RETRY_SECONDS) {
        return;
    }
    store.save(&mut playground);
    *tried_at = now;
}
