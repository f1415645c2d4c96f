//! Finds the active sheet and the hidden, merged and struck-through cells of an .xlsx file.

use std::collections::HashMap;

use super::{
    Archive, MAX_SHEETS, Position, SheetView, WorkbookError, WorkbookView,
    xml::{XmlEvent, walk},
};

const TRUE: [&str; 2] = ["1", "true"];

pub fn view(archive: &mut Archive) -> Result<WorkbookView, WorkbookError> {
    let (mut active, mut ids, mut parts) = (0, Vec::new(), HashMap::<String, String>::new());
    walk(archive, "xl/workbook.xml", |event| match event {
        XmlEvent::Open("workbookView", attributes) => active = attributes.get("activeTab").unwrap_or(0),
        XmlEvent::Open("sheet", attributes) => ids.push(attributes.get::<String>("id").unwrap_or_default()),
        _ => {}
    })?;
    walk(archive, "xl/_rels/workbook.xml.rels", |event| {
        if let XmlEvent::Open("Relationship", attributes) = event {
            parts.extend(attributes.get("Id").zip(attributes.get("Target")));
        }
    })?;
    let (strikes, shared_runs) = (striking_styles(archive)?, shared_struck_runs(archive)?);
    let mut sheet_view = |id: &String| {
        let part = parts.remove(id).unwrap_or_default();
        sheet(
            archive,
            &part.strip_prefix('/').map_or_else(|| format!("xl/{part}"), str::to_owned),
            &strikes,
            &shared_runs,
        )
    };
    Ok(WorkbookView { active, sheets: ids.iter().take(4 * MAX_SHEETS).map(&mut sheet_view).collect::<Result<_, _>>()? })
}

/// For each cell style, by index, whether it strikes text through.
fn striking_styles(archive: &mut Archive) -> Result<Vec<bool>, WorkbookError> {
    let (mut fonts, mut styles, mut is_in_fonts, mut is_in_styles) = (Vec::new(), Vec::new(), false, false);
    walk(archive, "xl/styles.xml", |event| match event {
        XmlEvent::Open("fonts", _) | XmlEvent::Close("fonts") => is_in_fonts ^= true,
        XmlEvent::Open("cellXfs", _) | XmlEvent::Close("cellXfs") => is_in_styles ^= true,
        XmlEvent::Open("font", _) if is_in_fonts => fonts.push(false),
        XmlEvent::Open("strike", attributes) if is_in_fonts && !attributes.is("val", &["0", "false"]) => {
            if let Some(font) = fonts.last_mut() {
                *font = true;
            }
        }
        XmlEvent::Open("xf", attributes) if is_in_styles => {
            styles.push(fonts.get(attributes.get("fontId").unwrap_or(0)) == Some(&true))
        }
        _ => {}
    })?;
    Ok(styles)
}

/// Follows the runs of a rich text, each of which has its own font.
#[derive(Default)]
struct RichText {
    is_struck: bool,
}

impl RichText {
    /// Returns the event's text if it is struck through.
    fn struck<'a>(&mut self, event: &XmlEvent<'a>) -> Option<&'a str> {
        match event {
            XmlEvent::Open("strike", attributes) => self.is_struck = !attributes.is("val", &["0", "false"]),
            XmlEvent::Close("r") => self.is_struck = false,
            &XmlEvent::Text(text) if self.is_struck => return Some(text),
            _ => {}
        }
        None
    }
}

/// The first struck-through run of each shared string that has one, by the string's index.
fn shared_struck_runs(archive: &mut Archive) -> Result<HashMap<usize, String>, WorkbookError> {
    let (mut runs, mut index, mut rich) = (HashMap::<usize, String>::new(), 0, RichText::default());
    walk(archive, "xl/sharedStrings.xml", |event| {
        if let Some(text) = rich.struck(&event).filter(|text| !text.trim().is_empty() && text.len() < 200) {
            runs.entry(index).or_insert_with(|| text.into());
        }
        index += usize::from(matches!(event, XmlEvent::Close("si")));
    })?;
    Ok(runs)
}

fn sheet(
    archive: &mut Archive,
    part: &str,
    strikes: &[bool],
    shared_runs: &HashMap<usize, String>,
) -> Result<SheetView, WorkbookError> {
    // A row or a cell may omit its position, and then follows the previous one.
    let (mut view, mut at) = (SheetView::default(), (u32::MAX, u32::MAX));
    let (mut is_text, mut lacks_a_value, mut is_in_a_value) = (false, false, false);
    let (mut is_shared, mut is_inline, mut rich) = (false, false, RichText::default());
    walk(archive, part, |event| match event {
        XmlEvent::Open("is", _) | XmlEvent::Close("is") => is_inline ^= true,
        event if is_inline => view.struck_runs.extend(rich.struck(&event).map(|run| (at, run.into()))),
        XmlEvent::Open("col", attributes) if attributes.is("hidden", &TRUE) => {
            let [first, last] = ["min", "max"].map(|end| attributes.get(end).unwrap_or(1_u32).saturating_sub(1));
            view.hide_columns(first..=last);
        }
        XmlEvent::Open("row", attributes) => {
            at = (attributes.get("r").map_or(at.0.wrapping_add(1), |number: u32| number.saturating_sub(1)), u32::MAX);
            view.hidden_rows.extend(attributes.is("hidden", &TRUE).then_some(at.0));
        }
        XmlEvent::Open("c", attributes) => {
            at = attributes.get("r").and_then(|name: String| position(&name)).unwrap_or((at.0, at.1.wrapping_add(1)));
            view.struck.extend((strikes.get(attributes.get("s").unwrap_or(0)) == Some(&true)).then_some(at));
            (is_text, is_shared) = (attributes.is("t", &["str"]), attributes.is("t", &["s"]));
        }
        XmlEvent::Open("f", _) => lacks_a_value = true,
        // A text formula's value may be empty.
        XmlEvent::Open("v", _) => (is_in_a_value, lacks_a_value) = (true, lacks_a_value && !is_text),
        XmlEvent::Text(value) if is_in_a_value => {
            let run = value.parse().ok().filter(|_| is_shared).and_then(|index: usize| shared_runs.get(&index));
            view.struck_runs.extend(run.map(|run| (at, run.clone())));
            lacks_a_value = false;
        }
        XmlEvent::Close("v") => is_in_a_value = false,
        XmlEvent::Close("c") if std::mem::take(&mut lacks_a_value) => {
            view.uncalculated = view.uncalculated.or(Some(at))
        }
        XmlEvent::Open("mergeCell", attributes) => {
            let block = attributes.get::<String>("ref").unwrap_or_default();
            view.merged
                .extend(block.split_once(':').and_then(|(first, last)| Some((position(first)?, position(last)?.0))));
        }
        _ => {}
    })?;
    Ok(view)
}

/// Parses a cell reference such as `B7`.
fn position(name: &str) -> Option<Position> {
    let (letters, row) = name.split_at(name.find(|c: char| !c.is_ascii_uppercase()).filter(|&length| length <= 3)?);
    let column = letters.bytes().fold(0, |column, letter| 26 * column + u32::from(letter - b'A') + 1);
    Some((row.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}
