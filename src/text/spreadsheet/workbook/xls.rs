//! Finds the active sheet and the hidden, merged and struck-through cells of an .xls file.
//!
//! The file's stream is a sequence of records: each is a type, a length, and a body that is read here as 16-bit words.

use std::io::{Cursor, Read};

use super::{MAX_SHEETS, SheetView, WorkbookError, WorkbookView};

// The types of record, by their names in Microsoft's [MS-XLS].
const EOF: u16 = 0x0a;
const FONT: u16 = 0x31;
const WINDOW_1: u16 = 0x3d;
const COL_INFO: u16 = 0x7d;
const BOUND_SHEET: u16 = 0x85;
const MUL_RK: u16 = 0xbd;
const XF: u16 = 0xe0;
const MERGE_CELLS: u16 = 0xe5;
const ROW: u16 = 0x208;
/// The record types that hold one cell: Formula, RString, LabelSst, Number, Label, BoolErr and RK.
const CELLS: [u16; 7] = [0x06, 0xd6, 0xfd, 0x203, 0x204, 0x205, 0x27e];

pub fn view(bytes: &[u8]) -> Result<WorkbookView, WorkbookError> {
    let (mut file, mut stream) = (cfb::CompoundFile::open(Cursor::new(bytes))?, Vec::new());
    let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
    file.open_stream(name)?.take(bytes.len() as u64).read_to_end(&mut stream)?;
    let (mut view, mut fonts, mut strikes, mut starts) = (WorkbookView::default(), Vec::new(), Vec::new(), Vec::new());
    for (kind, words) in records(&stream) {
        match (kind, &words[..]) {
            (WINDOW_1, &[_, _, _, _, _, active, ..]) => view.active = active as usize,
            (FONT, &[_, flags, ..]) => fonts.push(flags & 8 != 0),
            // There is no font number 4.
            (XF, &[font, ..]) => strikes.push(fonts.get((font - u32::from(font > 4)) as usize) == Some(&true)),
            (BOUND_SHEET, &[low, high, ..]) => starts.push((high << 16 | low) as usize),
            _ => {}
        }
    }
    if starts.len() > 4 * MAX_SHEETS {
        return Err(super::TooLarge.into());
    }
    view.sheets = starts
        .iter()
        .map(|&start| sheet(stream.get(start..).unwrap_or_default(), &strikes))
        .collect::<Result<_, _>>()?;
    Ok(view)
}

fn sheet(stream: &[u8], strikes: &[bool]) -> Result<SheetView, WorkbookError> {
    let mut view = SheetView::default();
    for (kind, words) in records(stream) {
        match (kind, &words[..]) {
            (ROW, &[row, _, _, _, _, _, flags, ..]) => view.hidden_rows.extend((flags & 0x20 != 0).then_some(row)),
            (COL_INFO, &[first, last, _, _, flags, ..]) if flags & 1 != 0 => view.hide_columns(first..=last),
            (MERGE_CELLS, [count, blocks @ ..]) if blocks.len() == 4 * *count as usize => {
                view.merged.extend(blocks.as_chunks().0.iter().map(|&[top, bottom, left, _]| ((top, left), bottom)));
            }
            // calamine would panic on a record whose count does not match its length.
            (MERGE_CELLS, _) => return Err("its merged cells are damaged".into()),
            (MUL_RK, &[row, .., last]) => view.extend_to((row, last)),
            (_, &[row, column, style, ..]) if CELLS.contains(&kind) => {
                view.extend_to((row, column));
                view.struck.extend((strikes.get(style as usize) == Some(&true)).then_some((row, column)));
            }
            _ => {}
        }
    }
    Ok(view)
}

/// Each record's type and body, up to the EOF record that ends the workbook's globals or one sheet.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, Vec<u32>)> {
    std::iter::from_fn(move || {
        let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
        let (kind, body);
        (kind, (body, stream)) =
            (u16::from_le_bytes([a, b]), rest.split_at_checked(u16::from_le_bytes([c, d]).into())?);
        (kind != EOF).then(|| (kind, body.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair).into()).collect()))
    })
}
