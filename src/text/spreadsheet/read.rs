//! From a file's bytes to rows of cells.

use std::{
    error::Error,
    io::{self, Cursor, Read},
};

use calamine::{DataRef, Reader, SheetVisible, Xlsx};

use crate::text::{MAX_BYTES, Problems, decode};

const MOST_UNPACKED: u64 = 20 << 20;

#[derive(Debug, Clone, Default)]
pub struct Sheet {
    /// In a workbook.
    pub name: Option<String>,
    /// Without the empty ones.
    pub(super) rows: Vec<Row>,
    /// The row from which a quotation mark has swallowed the rest.
    pub(super) unclosed: Option<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Row {
    /// As the spreadsheet shows it.
    pub number: usize,
    /// Those with anything in them, each with its column.
    pub cells: Vec<(usize, String)>,
}

/// A workbook's sheets, or a text as each separator would part it. Only the headings can say which is meant.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Problems> {
    let unreadable =
        |why: &dyn Error| Problems::only(format!("the workbook cannot be read ({why}); save it as .xlsx or .csv"));
    match bytes {
        _ if bytes.len() > MAX_BYTES => {
            Err(Problems::only("the file is over the limit of 4 MB; save only the one sheet, as .csv"))
        }
        // The reader of workbooks would be a fifth of the light page's download.
        [b'P', b'K', 3, 4, ..] if cfg!(all(target_family = "wasm", not(feature = "gui"))) => {
            Err(Problems::only("this page does not read workbooks; save it as .csv, or open it in the 3D field"))
        }
        [b'P', b'K', 3, 4, ..] => {
            let is_small = unpacked_size(bytes).map_err(|why| unreadable(&why))? <= MOST_UNPACKED;
            let sheets = if is_small { workbook(bytes).map_err(|why| unreadable(&why))? } else { None };
            sheets.ok_or_else(|| {
                Problems::only("the workbook unpacks to over the limit of 20 MB; save only the one sheet, as .csv")
            })
        }
        _ => {
            let text = decode(bytes)
                .map_err(|_| Problems::only("this is neither text nor an .xlsx workbook; save it as .xlsx or .csv"))?;
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            Ok([b',', b';', b'\t', b'|'].map(|separator| separated(&text, separator)).into())
        }
    }
}

impl Sheet {
    fn put(&mut self, number: usize, column: usize, cell: &str) {
        let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}'));
        if cell.is_empty() {
            return;
        }
        match self.rows.last_mut().filter(|row| row.number == number) {
            Some(row) => row.cells.push((column, cell.into())),
            None => self.rows.push(Row { number, cells: vec![(column, cell.into())] }),
        }
    }
}

fn separated(text: &str, separator: u8) -> Sheet {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut sheet, mut number, is_unbalanced) = (Sheet::default(), 0, text.matches('"').count() % 2 == 1);
    for record in reader.records().map_while(Result::ok) {
        // The reader passes over empty lines, which a spreadsheet counts.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        record.iter().enumerate().for_each(|(column, cell)| sheet.put(number, column, cell));
        if is_unbalanced && record.iter().any(|cell| cell.contains('\n')) {
            sheet.unclosed = Some(number);
        }
    }
    sheet
}

/// It is measured, because an archive can claim any size. The count stops just past the limit.
fn unpacked_size(bytes: &[u8]) -> zip::result::ZipResult<u64> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    (0..archive.len()).try_fold(0, |size, part| {
        Ok(size + io::copy(&mut archive.by_index(part)?.take(MOST_UNPACKED + 1 - size), &mut io::sink())?)
    })
}

/// Cell by cell, since one stray cell far down would make a grid of a million rows. `None` if it is too large: any
/// number of cells may stand for one long text.
fn workbook(bytes: &[u8]) -> Result<Option<Vec<Sheet>>, calamine::XlsxError> {
    const MOST_SHEETS: usize = 50;
    let (mut workbook, mut sheets, mut size) = (Xlsx::new(Cursor::new(bytes))?, Vec::new(), 0);
    let is_in_sight =
        |of: &&calamine::Sheet| of.visible == SheetVisible::Visible && of.typ == calamine::SheetType::WorkSheet;
    for name in workbook
        .sheets_metadata()
        .iter()
        .filter(is_in_sight)
        .take(MOST_SHEETS)
        .map(|of| of.name.clone())
        .collect::<Vec<_>>()
    {
        let (mut cells, mut sheet) = (workbook.worksheet_cells_reader(&name)?, Sheet::default());
        while let Some(cell) = cells.next_cell()? {
            let ((row, column), text) = (cell.get_position(), as_typed(cell.get_value()));
            size += text.len() as u64;
            if size > MOST_UNPACKED {
                return Ok(None);
            }
            sheet.put(row as usize + 1, column as usize, &text);
        }
        sheets.push(Sheet { name: Some(name), ..sheet });
    }
    Ok(Some(sheets))
}

fn as_typed(cell: &DataRef) -> String {
    match cell {
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (..=1904, .., hours, minutes, seconds, _) => format!("{hours}:{minutes:02}:{seconds:02}"),
            (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
        },
        other => calamine::Data::from(other.clone()).to_string(),
    }
}
