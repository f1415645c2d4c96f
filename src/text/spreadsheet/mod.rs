//! Reads CSV, TSV and workbooks, and writes CSV.

#[cfg(target_family = "wasm")]
mod browser;
mod columns;
mod read;
mod sheet;
mod workbook;
mod write;

#[cfg(target_family = "wasm")]
pub use browser::packed_sheets;
pub use columns::{Column, ColumnKind, Record, SheetTable, cell_is, parse_whole};
pub use read::sheets;
pub use sheet::Sheet;
pub use write::{csv_text, write_csv};
