//! Reads CSV, TSV and workbooks, and writes CSV.

mod columns;
mod read;
mod sheet;
mod workbook;
mod write;

pub use columns::{Column, Heading, Listing, Record, cell_is, whole_cell};
pub use read::sheets;
pub use sheet::Sheet;
pub use write::{csv_text, write_csv};
