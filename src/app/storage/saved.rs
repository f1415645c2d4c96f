//! The saved state's format.

use serde::{Deserialize, Serialize};

use crate::{
    Problems,
    app::playground::{Document, Playground, Preferences, ShareBox},
    catalog::Ready,
    text::{GameName, Vocabulary, Words},
};

/// A later Skirmish must still read this one.
const STATE_FORMAT: u32 = 1;
/// So that opening a file from the command line can be undone, even after a restart.
const KEPT_UNDOS: usize = 20;

#[derive(Serialize, Deserialize)]
pub struct Saved {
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

#[derive(Clone, Serialize, Deserialize)]
struct SavedDocument {
    scenario: String,
    earlier: Vec<String>,
}

impl Saved {
    /// `theirs` is what another window has saved meanwhile, which must not be lost.
    pub fn of(playground: &Playground, theirs: Option<&Self>) -> Self {
        let Playground { document, gamebook, battleboard, .. } = playground;
        Self {
            format: STATE_FORMAT,
            game: playground.game().name().into(),
            swordcraft: SavedDocument::of(document, theirs.map(|theirs| &theirs.swordcraft)),
            fighting_fantasy: SavedDocument::of(&gamebook.document, theirs.map(|theirs| &theirs.fighting_fantasy)),
            axis_allies: Some(SavedDocument::of(
                &battleboard.document,
                theirs.and_then(|theirs| theirs.axis_allies.as_ref()),
            )),
            run: playground.playback.recording().id.run,
            unloaded: playground.share.unloaded().map(str::to_owned),
            preferences: playground.preferences,
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        /// All that is known of a later format.
        #[derive(Deserialize)]
        struct Stamp {
            format: u32,
        }
        match ron::from_str(text) {
            Ok(Stamp { format }) if format > STATE_FORMAT => Err("a newer Skirmish saved it".into()),
            _ => ron::from_str(text).map_err(|_| "the file is damaged".into()),
        }
    }

    pub fn open(self) -> Result<Playground, String> {
        let battleboard = self.axis_allies.map(SavedDocument::open).transpose()?.unwrap_or_default();
        let mut playground = Playground::new(self.swordcraft.open()?, self.fighting_fantasy.open()?, battleboard);
        playground.playback.watch(playground.document.scenario(), self.run.max(1));
        playground.switch_to(Words::new(&self.game).take().unwrap_or(GameName::Swordcraft));
        playground.preferences = self.preferences;
        if let Some(text) = self.unloaded {
            playground.share = ShareBox { text, is_edited: true, is_typed: true, ..ShareBox::default() };
        }
        Ok(playground)
    }
}

impl SavedDocument {
    /// Where both windows have edited it, the other's scenario becomes the latest step to undo to.
    fn of<R: Ready>(document: &Document<R>, theirs: Option<&Self>) -> Self {
        if let Some(theirs) = theirs.filter(|_| document.revision == 0) {
            return theirs.clone();
        }
        let (scenario, own) = (document.scenario().to_string(), document.earlier());
        let mut earlier = latest(own, KEPT_UNDOS).to_vec();
        let others = theirs
            .into_iter()
            .flat_map(|theirs| latest(&theirs.earlier, KEPT_UNDOS / 2).iter().chain([&theirs.scenario]));
        earlier.extend(others.filter(|&text| *text != scenario && !own.contains(text)).cloned());
        Self { scenario, earlier }
    }

    fn open<R: Ready>(self) -> Result<Document<R>, String> {
        let scenario = self.scenario.parse().map_err(|problems: Problems| problems.to_string())?;
        Ok(Document::with_history(scenario, self.earlier))
    }
}

fn latest(texts: &[String], count: usize) -> &[String] {
    &texts[texts.len().saturating_sub(count)..]
}
