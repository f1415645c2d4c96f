//! Reads a workbook as its user sees it.
//!
//! calamine gives the values. A module for each format finds what is hidden, merged or struck through.

mod ods;
mod xls;
mod xlsx;
mod xml;

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Cursor, Read},
    ops::RangeInclusive,
};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsx};

use super::sheet::{Sheet, column_letters};
use crate::text::{Problems, abridged_list, quoted};

/// The limit on a workbook's uncompressed size, and on the total text of its cells.
const MAX_UNPACKED_BYTES: u64 = 20 << 20;
/// The limit on grid cells. calamine allocates a full grid for an .ods or an .xls, up to its last cell.
const MAX_CELLS: u64 = 2_000_000;
const MAX_SHEETS: usize = 50;

type WorkbookError = Box<dyn std::error::Error>;
type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;
/// A row and a column, each from 0.
type Position = (u32, u32);

/// The display state of a workbook, which calamine does not report.
#[derive(Default)]
struct WorkbookView {
    /// The index of the sheet that was on show when the workbook was saved.
    active: usize,
    sheets: Vec<SheetView>,
}

#[derive(Default)]
struct SheetView {
    hidden_rows: BTreeSet<u32>,
    hidden_columns: BTreeSet<u32>,
    struck: BTreeSet<Position>,
    /// Stretches of text that are struck through by themselves, each with its cell.
    struck_runs: Vec<(Position, String)>,
    /// The first cell of each merged block, and the last row that it covers.
    merged: Vec<(Position, u32)>,
    /// The first formula that was saved without its value.
    uncalculated: Option<Position>,
    /// One past the last row and column that have a value, where calamine needs a grid.
    extent: Position,
}

impl SheetView {
    fn hide_columns(&mut self, columns: RangeInclusive<u32>) {
        // No table is this wide, and a file may claim to hide billions of columns.
        self.hidden_columns.extend(columns.take_while(|&column| column < 1024));
    }

    /// Grows `extent` to include a cell.
    fn extend_to(&mut self, (row, column): Position) {
        self.extent = (self.extent.0.max(row.saturating_add(1)), self.extent.1.max(column.saturating_add(1)));
    }

    fn size(&self) -> u64 {
        u64::from(self.extent.0) * u64::from(self.extent.1)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the workbook unpacks to over the limit of 20 MB, or of 2 million cells; save only the one sheet, as .csv")]
struct TooLarge;

/// Whether a file starts as a zip archive (.xlsx and .ods) or a compound file (.xls) does.
pub fn is_a_workbook(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..])
}

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Problems> {
    // calamine trusts some of the lengths in an .xls, which has no checksum to show that it is damaged.
    let read = std::panic::catch_unwind(|| sheets(bytes)).map_err(|_| damaged())?;
    read.map_err(|why| match why.is::<TooLarge>() {
        true => Problems::only(why.to_string()),
        false => unreadable(&why.to_string()),
    })
}

/// The error for a workbook at which calamine panicked.
pub fn damaged() -> Problems {
    unreadable("it is damaged")
}

fn unreadable(why: &str) -> Problems {
    Problems::only(format!("the workbook cannot be read ({why}); save it as .xlsx or .csv"))
}

fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, WorkbookError> {
    let mut archive = bytes.starts_with(b"PK").then(|| Archive::new(Cursor::new(bytes))).transpose()?;
    let is_an_ods = archive.as_ref().is_some_and(|archive| archive.index_for_name("content.xml").is_some());
    let view = match &mut archive {
        Some(archive) => {
            check_unpacked_size(archive)?;
            if is_an_ods { ods::view(archive)? } else { xlsx::view(archive)? }
        }
        None => xls::view(bytes)?,
    };
    if view.sheets.iter().fold(0, |all, sheet| sheet.size().saturating_add(all)) > MAX_CELLS {
        return Err(TooLarge.into());
    }
    let mut workbook = match archive {
        Some(_) if is_an_ods => Sheets::Ods(Ods::new(Cursor::new(bytes))?),
        Some(_) => Sheets::Xlsx(Xlsx::new(Cursor::new(bytes))?),
        None => Sheets::Xls(Xls::new(Cursor::new(bytes))?),
    };
    let (mut sheets, mut room) = (Vec::new(), MAX_UNPACKED_BYTES as usize);
    let listed = workbook.sheets_metadata().to_vec().into_iter().zip(&view.sheets).enumerate();
    let in_sight =
        listed.filter(|(_, (sheet, _))| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    for (place, (calamine::Sheet { name, .. }, shown)) in in_sight.take(MAX_SHEETS) {
        let sheet = as_shown(values(&mut workbook, &name, &mut room)?, shown, &mut room)?;
        sheets.push(Sheet { name: Some(name), is_active: place == view.active, ..sheet });
    }
    Ok(sheets)
}

/// Measures the size by decompressing, because an archive can claim any size.
fn check_unpacked_size(archive: &mut Archive) -> Result<(), WorkbookError> {
    let mut size = 0;
    for part in 0..archive.len() {
        size += io::copy(&mut archive.by_index(part)?.take(MAX_UNPACKED_BYTES + 1 - size), &mut io::sink())?;
    }
    if size > MAX_UNPACKED_BYTES { Err(TooLarge.into()) } else { Ok(()) }
}

type Cells = BTreeMap<Position, String>;

/// Stores a non-empty cell, and deducts its bytes from `room`. Many cells may share one long string in the file, so the
/// file's size does not bound their total.
fn keep(cells: &mut Cells, at: Position, text: String, room: &mut usize) -> Result<(), TooLarge> {
    if !text.is_empty() {
        *room = room.checked_sub(text.len() + 1).ok_or(TooLarge)?;
        cells.insert(at, text);
    }
    Ok(())
}

fn values(workbook: &mut Sheets<Cursor<&[u8]>>, name: &str, room: &mut usize) -> Result<Cells, WorkbookError> {
    let (mut cells, grid) = (
        Cells::new(),
        match workbook {
            // Cell by cell, since one stray cell far down would make a grid of a million rows.
            Sheets::Xlsx(workbook) => {
                let (mut reader, mut cells) = (workbook.worksheet_cells_reader(name)?, Cells::new());
                while let Some(cell) = reader.next_cell()? {
                    keep(&mut cells, cell.get_position(), as_typed(&cell.get_value().clone().into()), room)?;
                }
                return Ok(cells);
            }
            Sheets::Ods(workbook) => workbook.worksheet_range(name)?,
            Sheets::Xls(workbook) => workbook.worksheet_range(name)?,
            Sheets::Xlsb(_) => unreachable!("none is opened"),
        },
    );
    let (top, left) = grid.start().unwrap_or_default();
    for (row, column, value) in grid.used_cells() {
        keep(&mut cells, (top + row as u32, left + column as u32), as_typed(value), room)?;
    }
    Ok(cells)
}

/// A value as the text that its user would have typed.
fn as_typed(value: &Data) -> String {
    match value {
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (..=1904, .., hours, minutes, seconds, _) => format!("{hours}:{minutes:02}:{seconds:02}"),
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hours, minutes, seconds, _) => {
                format!("{year}-{month:02}-{day:02} {hours:02}:{minutes:02}:{seconds:02}")
            }
        },
        Data::DateTimeIso(moment) => moment.replace('T', " ").trim_end_matches(" 00:00:00").into(),
        // An ISO 8601 duration, such as PT00H02M30S.
        Data::DurationIso(span) => span.trim_matches(['P', 'T', 'S']).replace(['H', 'M'], ":"),
        other => other.to_string(),
    }
}

/// Builds the sheet, repeating a merged cell in each row that it covers and dropping hidden rows and columns.
fn as_shown(mut cells: Cells, view: &SheetView, room: &mut usize) -> Result<Sheet, TooLarge> {
    let mut struck = view.struck.clone();
    for (at, run) in &view.struck_runs {
        let Some(text) = cells.get_mut(at) else { continue };
        match text.replacen(run, "", 1) {
            rest if rest.trim().is_empty() => _ = struck.insert(*at),
            rest => *text = rest,
        }
    }
    let rows: BTreeSet<_> = cells.keys().map(|&(row, _)| row).collect();
    for &((top, column), bottom) in view.merged.iter().filter(|&&((top, _), bottom)| top < bottom) {
        let Some(text) = cells.get(&(top, column)).cloned() else { continue };
        rows.range(top + 1..=bottom).try_for_each(|&row| keep(&mut cells, (row, column), text.clone(), room))?;
    }
    let (mut sheet, mut hidden_columns) = (Sheet::default(), BTreeSet::new());
    for (&(row, column), text) in cells.iter().filter(|((row, _), _)| !view.hidden_rows.contains(row)) {
        if view.hidden_columns.contains(&column) {
            hidden_columns.insert(column);
            continue;
        }
        sheet.put(row as usize + 1, column as usize, text);
        if let Some(last) = sheet.rows.last_mut().filter(|last| last.number == row as usize + 1) {
            last.struck.extend(struck.contains(&(row, column)).then_some(column as usize));
        }
    }
    let hidden_rows = rows.intersection(&view.hidden_rows).map(|row| (row + 1).to_string()).collect();
    let hidden_columns = hidden_columns.into_iter().map(|column| column_letters(column as usize)).collect();
    for (what, hidden) in [("rows", hidden_rows), ("columns", hidden_columns)] as [(_, Vec<_>); 2] {
        if !hidden.is_empty() {
            sheet
                .problems
                .leave_out(None, format!("these {what} are hidden, and so ignored: {}", abridged_list(&hidden)));
        }
    }
    if let Some((row, column)) = view.uncalculated {
        let (at, cure) =
            (quoted(&column_letters(column as usize)), "open the file in a spreadsheet, and save it again");
        let why = format!("row {}, column {at}: its formula was saved without a value; {cure}", u64::from(row) + 1);
        sheet.problems.error(None, why);
    }
    Ok(sheet)
}
