//! The system's fonts, for letters that the built-in ones lack. They are looked for only when such a letter turns up.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{
    Event, FontData, FontFamily, FontId,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use fontdb::{Database, FaceInfo, Stretch, Style, Weight};

use super::{Screen, Shell};

#[derive(Default)]
pub struct Sought {
    system: Option<Database>,
    letters: BTreeSet<char>,
    /// Each game's revision and the length of its text, when they were last looked through.
    seen: Vec<(u64, usize)>,
}

pub fn cover_the_text(screen: Res<Screen>, shell: Res<Shell>, mut sought: Local<Sought>) {
    let typed =
        |event: &Event| if let Event::Text(text) | Event::Paste(text) = event { Some(text.clone()) } else { None };
    let mut text: String = screen.input(|input| input.events.iter().filter_map(typed).collect());
    let seen: Vec<_> =
        shell.documents().iter().map(|document| (document.revision, document.share.text.len())).collect();
    if seen != sought.seen {
        text.extend(shell.documents().iter().flat_map(|of| [of.scenario().to_string(), of.share.text.clone()]));
        sought.seen = seen;
    }
    let is_new = |&letter: &char| !letter.is_ascii() && sought.letters.insert(letter);
    let mut missing: Vec<_> = text.chars().filter(is_new).collect();
    missing.retain(|&letter| !screen.fonts(|fonts| fonts.has_glyph(&FontId::default(), letter)));
    if missing.is_empty() {
        return;
    }
    let system = sought.system.get_or_insert_with(|| {
        let mut system = Database::new();
        system.load_system_fonts();
        system
    });
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| unlikeness(face));
    for face in faces {
        let take = |bytes: &[u8], index| {
            // egui draws only outlines.
            let font = ttf_parser::Face::parse(bytes, index).ok();
            let font = font.filter(|font| font.tables().glyf.is_some() || font.tables().cff.is_some())?;
            let covered = missing.extract_if(.., |letter| font.glyph_index(*letter).is_some()).count();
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

/// Least for a plain face with no serifs, as the built-in one is.
fn unlikeness(face: &FaceInfo) -> impl Ord + use<> {
    let is_plain = (face.weight, face.style, face.stretch) == (Weight::NORMAL, Style::Normal, Stretch::Normal);
    (!is_plain, !face.post_script_name.contains("Sans"), face.post_script_name.clone())
}
