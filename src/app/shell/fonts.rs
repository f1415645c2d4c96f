//! Loads system fonts for characters that the built-in fonts lack, the first time such a character appears.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{
    Event, FontData, FontFamily, FontId,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use skrifa::{FontRef, MetadataProvider, raw::TableProvider};

use super::{Screen, Shell};

/// What [`load_fallback_fonts`] remembers between frames.
#[derive(Default)]
pub struct FontSearch {
    system: Option<Database>,
    /// The non-ASCII characters already checked.
    letters: BTreeSet<char>,
    /// Each document's revision and text length when it was last scanned.
    seen: Vec<(u64, usize)>,
}

/// Adds a fallback font to egui for any new character, typed or in a document, that has no glyph.
pub fn load_fallback_fonts(screen: Res<Screen>, shell: Res<Shell>, mut search: Local<FontSearch>) {
    let typed =
        |event: &Event| if let Event::Text(text) | Event::Paste(text) = event { Some(text.clone()) } else { None };
    let mut text: String = screen.input(|input| input.events.iter().filter_map(typed).collect());
    let seen: Vec<_> =
        shell.documents().iter().map(|document| (document.revision, document.share.text.len())).collect();
    if seen != search.seen {
        text.extend(
            shell
                .documents()
                .iter()
                .flat_map(|document| [document.scenario().to_string(), document.share.text.clone()]),
        );
        search.seen = seen;
    }
    let is_new = |&letter: &char| !letter.is_ascii() && search.letters.insert(letter);
    let mut missing: Vec<_> = text.chars().filter(is_new).collect();
    missing.retain(|&letter| !screen.fonts(|fonts| fonts.has_glyph(&FontId::default(), letter)));
    if missing.is_empty() {
        return;
    }
    let system = search.system.get_or_insert_with(|| {
        let mut system = Database::new();
        system.load_system_fonts();
        system
    });
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| preference_order(face));
    for face in faces {
        let take = |bytes: &[u8], index| {
            // egui draws only outlines.
            let font = FontRef::from_index(bytes, index).ok();
            let font = font.filter(|font| font.glyf().is_ok() || font.cff().is_ok())?;
            let charmap = font.charmap();
            let covered = missing.extract_if(.., |letter| charmap.map(*letter).is_some()).count();
            (covered > 0).then(|| FontData { index, ..FontData::from_owned(bytes.to_vec()) })
        };
        if let Some(data) = system.with_face_data(face.id, take).flatten() {
            let last_resort = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
            let families = [FontFamily::Proportional, FontFamily::Monospace].map(last_resort);
            screen.add_font(FontInsert::new(&face.post_script_name, data, families.into()));
        }
        if missing.is_empty() {
            break;
        }
    }
}

/// A sort key that puts regular sans-serif faces first, since they look most like the built-in font.
fn preference_order(face: &FaceInfo) -> impl Ord + use<> {
    let is_plain = (face.weight, face.style, face.stretch) == (Weight::NORMAL, Style::Normal, Stretch::Normal);
    (!is_plain, !face.post_script_name.contains("Sans"), face.post_script_name.clone())
}
