//! Keeps the scenario being edited across a restart or a crash.

use std::io;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Phase,
    host::Shelf,
    playground::{Document, Playground, Preferences, ShareBox},
};
use crate::{
    Problems,
    catalog::Ready,
    text::{GameName, Vocabulary, Words},
};

/// Of [`Saved`]. A later one must still read this one.
const STATE_FORMAT: u32 = 1;
/// So that opening a file from the command line can be undone, even after a restart.
const KEPT_UNDOS: usize = 20;
const RETRY_SECONDS: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, save_changes.after(Phase::Advance));
}

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    /// The tab that was open.
    game: String,
    swordcraft: SavedDocument,
    fighting_fantasy: SavedDocument,
    /// Files from before this tab have none.
    #[serde(default)]
    axis_allies: Option<SavedDocument>,
    /// Of the Swordcraft battle.
    run: u32,
    /// Text typed in the share box and not yet loaded.
    unloaded: Option<String>,
    preferences: Preferences,
}

#[derive(Serialize, Deserialize)]
struct SavedDocument {
    scenario: String,
    earlier: Vec<String>,
}

impl SavedDocument {
    fn of<R: Ready>(document: &Document<R>) -> Self {
        let earlier = document.earlier();
        Self {
            scenario: document.scenario().to_string(),
            earlier: earlier[earlier.len().saturating_sub(KEPT_UNDOS)..].to_vec(),
        }
    }

    fn open<R: Ready>(self) -> Result<Document<R>, String> {
        Ok(Document::with_history(
            self.scenario.parse().map_err(|problems: Problems| problems.to_string())?,
            self.earlier,
        ))
    }
}

#[derive(Resource)]
pub struct Store {
    shelf: Shelf,
    /// What the file is known to hold.
    written: Option<(u64, GameName, u32, Preferences, Option<String>)>,
    /// An unreadable file that could not be set aside is never written over.
    is_blocked: bool,
}

impl Store {
    pub fn new(shelf: Shelf) -> Self {
        Self { shelf, written: None, is_blocked: false }
    }

    pub fn restore(&mut self, playground: &mut Playground) {
        match self.read() {
            Ok(None) => {}
            Ok(Some(restored)) => *playground = restored,
            Err(why) => {
                let aside = self.shelf.set_aside();
                self.is_blocked = aside.is_err();
                playground.notice = Some(match aside {
                    Ok(aside) => {
                        format!("The last scenario could not be opened: {why}. It is kept as {aside}.")
                    }
                    Err(_) => format!(
                        "{} cannot be opened or moved: {why}. Edits are not kept until it is.",
                        self.shelf.name()
                    ),
                });
            }
        }
    }

    pub fn save(&mut self, playground: &Playground) -> io::Result<()> {
        let (document, run) = (&playground.document, playground.playback.recording().id.run);
        let unloaded = playground.share.is_edited.then(|| playground.share.text.clone());
        let state = Some((
            document.revision + playground.gamebook.document.revision + playground.battleboard.document.revision,
            playground.game(),
            run,
            playground.preferences,
            unloaded.clone(),
        ));
        if self.is_blocked || self.written == state {
            return Ok(());
        }
        let saved = Saved {
            format: STATE_FORMAT,
            game: playground.game().name().into(),
            swordcraft: SavedDocument::of(document),
            fighting_fantasy: SavedDocument::of(&playground.gamebook.document),
            axis_allies: Some(SavedDocument::of(&playground.battleboard.document)),
            run,
            unloaded,
            preferences: playground.preferences,
        };
        let text = ron::ser::to_string_pretty(&saved, default()).map_err(io::Error::other)?;
        self.shelf.write(&text)?;
        self.written = state;
        Ok(())
    }

    fn read(&self) -> Result<Option<Playground>, String> {
        let Some(text) = self.shelf.read().map_err(|error| error.to_string())? else { return Ok(None) };
        let saved: Saved = ron::from_str(&text).map_err(|_| "the file is damaged")?;
        if saved.format > STATE_FORMAT {
            return Err("a newer Skirmish saved it".into());
        }
        let battleboard = saved.axis_allies.map(SavedDocument::open).transpose()?.unwrap_or_default();
        let mut playground = Playground::new(saved.swordcraft.open()?, saved.fighting_fantasy.open()?, battleboard);
        playground.playback.watch(playground.document.scenario(), saved.run.max(1));
        playground.switch_to(Words::new(&saved.game).take().unwrap_or(GameName::Swordcraft));
        playground.preferences = saved.preferences;
        if let Some(text) = saved.unloaded {
            playground.share = ShareBox { text, is_edited: true, is_typed: true, ..default() };
        }
        Ok(Some(playground))
    }
}

fn save_changes(
    time: Res<Time<Real>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut store: ResMut<Store>,
    mut playground: ResMut<Playground>,
    mut failed_at: Local<Option<f32>>,
) {
    let now = time.elapsed_secs();
    // A drag changes the scenario every frame, and is saved when it ends.
    if mouse.pressed(MouseButton::Left) || failed_at.is_some_and(|at| now < at + RETRY_SECONDS) {
        return;
    }
    let outcome = store.save(&playground);
    if let (Err(error), None) = (&outcome, *failed_at) {
        let place = store.shelf.name();
        playground.notice =
            Some(format!("Edits cannot be kept in {place}: {error}. Copy the text from Share before you quit."));
    }
    *failed_at = outcome.is_err().then_some(now);
}
