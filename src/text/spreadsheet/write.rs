//! Writes CSV, escaping any text that a spreadsheet would run as a formula.

use std::io::{self, Write};

pub fn write_csv(rows: impl IntoIterator<Item = Vec<String>>, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        writer.write_record(row.iter().map(|cell| escape_formula(cell))).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
    }
    writer.flush()
}

pub fn csv_text(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut bytes = Vec::new();
    write_csv(rows, &mut bytes).expect("the rows are of one length, and memory takes them");
    String::from_utf8(bytes).expect("the cells are text")
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe marks it as text.
fn escape_formula(cell: &str) -> String {
    let is_formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && cell.parse::<f64>().is_err();
    if cell == "-0" {
        // Rust sums an empty list of floats to -0.
        "0".into()
    } else if is_formula {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_cell_starts_a_formula() {
        assert_eq!(["=1+1", "-A1", "-0.5", "Front"].map(super::escape_formula), ["'=1+1", "'-A1", "-0.5", "Front"]);
    }
}
