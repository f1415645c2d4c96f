//! Parses a file's bytes into sheets.

#[cfg(target_family = "wasm")]
use super::browser::read_workbook;
#[cfg(not(target_family = "wasm"))]
use super::workbook::read as read_workbook;
use super::{Sheet, workbook::is_a_workbook};
use crate::text::{MAX_BYTES, Problems, decode};

/// A workbook's sheets or, for text, one sheet for each possible separator. The caller picks one by its headings.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Problems> {
    match bytes {
        _ if bytes.len() > MAX_BYTES => {
            Err(Problems::only("the file is over the limit of 4 MB; save only the one sheet, as .csv"))
        }
        _ if is_a_workbook(bytes) => read_workbook(bytes),
        _ => {
            let text = decode(bytes)
                .map_err(|_| Problems::only("this is neither text nor a workbook; save it as .xlsx or .csv"))?;
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            Ok([b',', b';', b'\t', b'|'].map(|separator| separated(&text, separator)).into())
        }
    }
}

fn separated(text: &str, separator: u8) -> Sheet {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut sheet = Sheet { separator: Some(separator.into()), ..Sheet::default() };
    let (mut number, is_unbalanced) = (0, text.matches('"').count() % 2 == 1);
    for record in reader.records().map_while(Result::ok) {
        // The CSV reader skips empty lines, but a spreadsheet's row numbers count them.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        for (column, cell) in record.iter().enumerate() {
            sheet.put(number, column, cell);
        }
        sheet.unclosed =
            (is_unbalanced && record.iter().next_back().is_some_and(|cell| cell.contains('\n'))).then_some(number);
    }
    sheet
}
