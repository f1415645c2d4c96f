//! How an .xlsx is shown.

use std::collections::HashMap;

use super::{
    Archive, Failure, MOST_SHEETS, Position, SheetView, View,
    xml::{Step, walk},
};

const TRUE: [&str; 2] = ["1", "true"];

pub fn view(archive: &mut Archive) -> Result<View, Failure> {
    let (mut active, mut ids, mut parts) = (0, Vec::new(), HashMap::<String, String>::new());
    walk(archive, "xl/workbook.xml", |step| match step {
        Step::Open("workbookView", has) => active = has.get("activeTab").unwrap_or(0),
        Step::Open("sheet", has) => ids.push(has.get::<String>("id").unwrap_or_default()),
        _ => {}
    })?;
    walk(archive, "xl/_rels/workbook.xml.rels", |step| {
        if let Step::Open("Relationship", has) = step {
            parts.extend(has.get("Id").zip(has.get("Target")));
        }
    })?;
    let strikes = striking_styles(archive)?;
    let mut of_sheet = |id: &String| {
        let part = parts.remove(id).unwrap_or_default();
        sheet(archive, &part.strip_prefix('/').map_or_else(|| format!("xl/{part}"), str::to_owned), &strikes)
    };
    Ok(View { active, sheets: ids.iter().take(4 * MOST_SHEETS).map(&mut of_sheet).collect::<Result<_, _>>()? })
}

/// Whether each of the cells' styles strikes through.
fn striking_styles(archive: &mut Archive) -> Result<Vec<bool>, Failure> {
    let (mut fonts, mut styles, mut is_in_fonts, mut is_in_styles) = (Vec::new(), Vec::new(), false, false);
    walk(archive, "xl/styles.xml", |step| match step {
        Step::Open("fonts", _) | Step::Close("fonts") => is_in_fonts ^= true,
        Step::Open("cellXfs", _) | Step::Close("cellXfs") => is_in_styles ^= true,
        Step::Open("font", _) if is_in_fonts => fonts.push(false),
        Step::Open("strike", has) if is_in_fonts && !has.is("val", &["0", "false"]) => {
            fonts.iter_mut().rev().take(1).for_each(|font| *font = true);
        }
        Step::Open("xf", has) if is_in_styles => styles.push(fonts.get(has.get("fontId").unwrap_or(0)) == Some(&true)),
        _ => {}
    })?;
    Ok(styles)
}

fn sheet(archive: &mut Archive, part: &str, strikes: &[bool]) -> Result<SheetView, Failure> {
    // Rows and cells need not say where they are, and then follow the last.
    let (mut view, mut at) = (SheetView::default(), (u32::MAX, u32::MAX));
    let (mut is_text, mut lacks_a_value, mut is_in_a_value) = (false, false, false);
    walk(archive, part, |step| match step {
        Step::Open("col", has) if has.is("hidden", &TRUE) => {
            let [first, last] = ["min", "max"].map(|end| has.get(end).unwrap_or(1_u32).saturating_sub(1));
            view.hide_columns(first..=last);
        }
        Step::Open("row", has) => {
            at = (has.get("r").map_or(at.0.wrapping_add(1), |number: u32| number.saturating_sub(1)), u32::MAX);
            view.hidden_rows.extend(has.is("hidden", &TRUE).then_some(at.0));
        }
        Step::Open("c", has) => {
            at = has.get("r").and_then(|name: String| position(&name)).unwrap_or((at.0, at.1.wrapping_add(1)));
            view.struck.extend((strikes.get(has.get("s").unwrap_or(0)) == Some(&true)).then_some(at));
            is_text = has.is("t", &["str"]);
        }
        Step::Open("f", _) => lacks_a_value = true,
        // A formula may come to an empty text.
        Step::Open("v", _) => (is_in_a_value, lacks_a_value) = (true, lacks_a_value && !is_text),
        Step::Text(_) if is_in_a_value => lacks_a_value = false,
        Step::Close("v") => is_in_a_value = false,
        Step::Close("c") if std::mem::take(&mut lacks_a_value) => view.uncalculated = view.uncalculated.or(Some(at)),
        Step::Open("mergeCell", has) => {
            let block = has.get::<String>("ref").unwrap_or_default();
            view.merged
                .extend(block.split_once(':').and_then(|(first, last)| Some((position(first)?, position(last)?.0))));
        }
        _ => {}
    })?;
    Ok(view)
}

/// Of a cell that is called `B7`.
fn position(name: &str) -> Option<Position> {
    let (letters, row) = name.split_at(name.find(|c: char| !c.is_ascii_uppercase()).filter(|&length| length <= 3)?);
    let column = letters.bytes().fold(0, |column, letter| 26 * column + u32::from(letter - b'A') + 1);
    Some((row.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}
