//! Reads CSV, TSV and workbooks, and writes CSV.

mod columns;
mod read;
mod sheet;
mod workbook;
mod write;

pub use columns::{Column, ColumnKind, Record, SheetTable, cell_is, parse_whole};
pub use read::sheets;
pub use sheet::Sheet;
pub use write::{csv_text, write_csv};
