//! The boxes of an adventure sheet that change no fight: the paragraph, added scores, gold, equipment and notes.

use crate::{
    forms::{Arrangement, Remarks, Widgets, summary},
    games::fantasy::scenario::{Belongings, Entry, limits},
    report::plain,
    text::{Label, LabelKind, counted},
};

/// The most notes that the form will add to. Every step of the sheet's undo keeps a copy of them.
const MAX_NOTES: usize = 50;

pub fn paragraph(ui: &mut impl Widgets, belongings: &mut Belongings) {
    let shown = belongings.paragraph.map(|number| number.to_string()).unwrap_or_default();
    ui.labelled_line("Paragraph", "212", &shown, |typed| match typed.trim() {
        "" => {
            belongings.paragraph = None;
            Ok(())
        }
        typed => enter(belongings, Entry::Paragraph(typed)).map(drop),
    });
}

pub fn added_scores(ui: &mut impl Widgets, belongings: &mut Belongings) {
    if belongings.scores.is_empty() {
        return;
    }
    ui.keyed_group("added scores", Arrangement::Stack, "", |ui| {
        for score in &mut belongings.scores {
            let most = score.of.map(|of| format!("of {of}")).unwrap_or_default();
            ui.count(&score.name, &most, &mut score.value, limits::ADDED_SCORE);
        }
    });
}

/// One folded section, which starts with whatever `first` adds.
pub fn fold<W: Widgets>(
    ui: &mut W,
    belongings: &mut Belongings,
    notes: &mut Vec<Label>,
    remarks: &mut Remarks,
    first: impl FnOnce(&mut W, &mut Belongings),
) {
    let counts = [(belongings.equipment.len(), "item"), (notes.len(), "note")];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count as u64, noun));
    let held = summary((belongings.gold > 0).then(|| format!("{} gold", belongings.gold)).into_iter().chain(counts));
    ui.fold("Gold, equipment and notes", held, |ui| {
        first(ui, belongings);
        ui.count("Gold", "", &mut belongings.gold, limits::GOLD);
        removable(ui, "item", &mut belongings.equipment, |name| name);
        ui.entry("Add equipment", "rope, brass key", |typed| {
            remarks.extend(enter(belongings, Entry::Equipment(typed))?);
            Ok(())
        });
        removable(ui, "note", notes, |note| note);
        ui.entry("Add a note", "The key is marked 66", |typed| {
            if notes.len() >= MAX_NOTES {
                return Err(format!("the limit is {MAX_NOTES} notes; remove one"));
            }
            notes.push(remarks.label(typed, LabelKind::Note).ok_or("a note needs a letter or a digit")?);
            Ok(())
        });
        removable(ui, "score", &mut belongings.scores, |score| &score.name);
        ui.entry("Add a score", "Fear 0 of 9", |typed| enter(belongings, Entry::Score(typed)).map(drop));
    });
}

/// Fills in a box, or leaves all as it was. Returns any warnings.
fn enter(belongings: &mut Belongings, entry: Entry) -> Result<Vec<String>, String> {
    let mut changed = belongings.clone();
    let warnings = changed.enter(entry).map_err(|error| error.0)?;
    *belongings = changed;
    Ok(warnings)
}

/// A row for each of `all`, with a button that removes it.
fn removable<T>(ui: &mut impl Widgets, kind: &str, all: &mut Vec<T>, name: fn(&T) -> &Label) {
    let mut removed = None;
    for (index, name) in all.iter().map(name).enumerate() {
        ui.keyed_group(&format!("{kind} {index}"), Arrangement::Setting, "", |ui| {
            ui.text(plain(name.to_string()));
            removed = ui.icon_button(&format!("Remove {name}"), "remove", true).then_some(index).or(removed);
        });
    }
    if let Some(index) = removed {
        all.remove(index);
    }
}
