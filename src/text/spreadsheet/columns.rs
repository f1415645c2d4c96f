//! Finds a list among a file's sheets by its headings, and reads its cells by what their columns mean.

use super::read::{Row, Sheet};
use crate::text::{Fault, Problems, Vocabulary, Words, quoted, some_names};

/// A heading is looked for this far down.
const MOST_TITLE_ROWS: usize = 50;

/// The rows under a heading. `C` is what a column can mean.
pub struct Listing<'a, C> {
    /// Each one's place, and its title as typed.
    columns: Vec<(C, usize, &'a str)>,
    rows: &'a [Row],
    /// What there is to say of the sheet as a whole.
    pub problems: Problems,
}

#[derive(Clone, Copy)]
pub struct Record<'a, C> {
    columns: &'a [(C, usize, &'a str)],
    row: &'a Row,
}

impl<'a, C: Vocabulary> Listing<'a, C> {
    /// The first that has all the `needed` columns.
    pub fn find(sheets: &'a [Sheet], needed: &[C]) -> Option<Self> {
        let is_a_heading = |row: &Row| {
            needed.iter().all(|&column| {
                row.cells.iter().any(|(_, title)| meaning(title).is_some_and(|(of, _): (C, _)| of == column))
            })
        };
        let mut found = sheets
            .iter()
            .filter_map(|sheet| Some((sheet, sheet.rows.iter().take(MOST_TITLE_ROWS).position(is_a_heading)?)));
        let (sheet, heading) = found.next()?;
        let mut listing = Self::under(&sheet.rows[heading], &sheet.rows[heading + 1..]);
        if let Some(row) = sheet.unclosed {
            listing
                .problems
                .error(None, format!("row {row} opens a quotation mark that is never closed; close it, or remove it"));
        }
        if let Some((name, other)) = sheet.name.as_ref().zip(found.find_map(|(other, _)| other.name.as_ref())) {
            let [name, other] = [name, other].map(|name| quoted(name));
            listing
                .problems
                .warn(None, format!("the sheet {name} is read, and not {other}; put the one that is meant first"));
        }
        Some(listing)
    }

    /// Of a sheet with no heading, whose columns are in the vocabulary's order. `fits` knows its first row.
    pub fn headless(sheets: &'a [Sheet], fits: impl Fn(Record<C>) -> bool) -> Option<Self> {
        let columns: Vec<_> =
            C::ALL.iter().enumerate().map(|(place, &column)| (column, place, column.name())).collect();
        let sheet = sheets
            .iter()
            .find(|sheet| sheet.rows.first().is_some_and(|row| fits(Record { columns: &columns, row })))?;
        Some(Self { columns, rows: &sheet.rows, problems: Problems::default() })
    }

    /// Of two columns that could mean the same, the one with the more usual title is read.
    fn under(heading: &'a Row, rows: &'a [Row]) -> Self {
        let mut titles: Vec<_> =
            heading.cells.iter().map(|(place, title)| (*place, &**title, meaning::<C>(title))).collect();
        let mut listing = Self { columns: Vec::new(), rows, problems: Problems::default() };
        for &column in C::ALL {
            let rank = |title: &(_, _, Option<(C, usize)>)| title.2.filter(|of| of.0 == column).map(|of| of.1);
            let Some(best) = titles.iter().filter_map(rank).min() else { continue };
            let taken: Vec<_> = titles.extract_if(.., |title| rank(title) == Some(best)).collect();
            listing.columns.push((column, taken[0].0, taken[0].1));
            if let [(_, title, _), (_, other, _), ..] = taken[..] {
                let (row, both) = (heading.number, format!("{} and {}", quoted(title), quoted(other)));
                listing.problems.error(
                    None,
                    format!("row {row} has two columns for {}, {both}; rename or remove one", column.name()),
                );
            }
        }
        let ignored: Vec<_> = titles.iter().map(|title| quoted(title.1)).collect();
        if !ignored.is_empty() {
            listing.problems.warn(None, format!("these columns are ignored: {}", some_names(&ignored)));
        }
        let last = heading.cells.iter().map(|title| title.0).max().unwrap_or_default();
        let overlong = rows.iter().filter(|row| row.cells.iter().any(|cell| cell.0 > last));
        let overlong: Vec<_> = overlong.map(|row| row.number.to_string()).collect();
        if !overlong.is_empty() {
            let cure = "give that column a heading, or put quotation marks round a cell that has a comma";
            listing.problems.warn(
                None,
                format!("a cell past the last heading is ignored, in row {}; {cure}", some_names(&overlong)),
            );
        }
        listing
    }

    /// Without any repeat of the heading, any rule or fence, or any row that has something only in ignored columns.
    pub fn records(&self) -> impl Iterator<Item = Record<'_, C>> + Clone {
        let records = self.rows.iter().map(|row| Record { columns: &self.columns, row });
        let is_a_record = |record: &Record<C>| {
            let cells = || self.columns.iter().map(|&(column, _, title)| (record.cell(column), title));
            // A column of tick boxes runs on below the list.
            cells().any(|(cell, _)| {
                !cell.trim_matches(['-', '=', '_', ':', '`', '~']).is_empty() && !cell.eq_ignore_ascii_case("false")
            }) && !cells().all(|(cell, title)| cell == title)
        };
        records.filter(is_a_record)
    }
}

impl<'a, C: Vocabulary> Record<'a, C> {
    pub fn number(self) -> usize {
        self.row.number
    }

    /// As it is typed in the heading, if the sheet has that column.
    pub fn title(self, column: C) -> Option<&'a str> {
        self.columns.iter().find(|of| of.0 == column).map(|of| of.2)
    }

    /// Empty if there is no such column, or the cell has only a sign for nothing.
    pub fn cell(self, column: C) -> &'a str {
        let place = self.columns.iter().find(|of| of.0 == column).map(|of| of.1);
        let cell = self.row.cells.iter().find(|cell| Some(cell.0) == place).map_or("", |cell| &cell.1);
        let is_blank = ["-", "–", "—", "n/a", "na", "null"].iter().any(|blank| cell.eq_ignore_ascii_case(blank));
        if is_blank { "" } else { cell }
    }

    /// `None` for an empty cell, and for one whose fault has been added to `problems`.
    pub fn read<T>(self, column: C, problems: &mut Problems, read: impl FnOnce(&str) -> Result<T, Fault>) -> Option<T> {
        let cell = Some(self.cell(column)).filter(|cell| !cell.is_empty())?;
        read(cell).map_err(|Fault(why)| problems.error(None, self.blame(column, &why))).ok()
    }

    /// The same, for a cell that must not be empty.
    pub fn need<T>(self, column: C, problems: &mut Problems, read: impl FnOnce(&str) -> Result<T, Fault>) -> Option<T> {
        if self.cell(column).is_empty() {
            problems.error(None, self.blame(column, "it is empty; fill it in, or delete the row"));
        }
        self.read(column, problems, read)
    }

    pub fn blame(self, column: C, why: &str) -> String {
        format!("row {}, column {}: {why}", self.row.number, quoted(self.title(column).unwrap_or(column.name())))
    }
}

/// What `Coming? (Friday)` means, and how far down that column's spellings it is. A form's `What is your name?` comes
/// after them all.
fn meaning<C: Vocabulary>(title: &str) -> Option<(C, usize)> {
    const ASKING: &str = "what is your, what s your, your, what, which, are you, will you be";
    const BESIDE_THE_POINT: &str = "are you bringing, will you bring, do you use, do you wear, do you have, on, this, \
        this week, tonight, night, monday, tuesday, wednesday, thursday, friday, saturday, sunday";
    let title =
        title.split(['(', '[']).next().filter(|title| title.len() < 50)?.trim_matches(|c: char| !c.is_alphanumeric());
    let exact =
        |&column: &C| Some((column, column.spellings().iter().position(|spelling| cell_is(title, &[spelling]))?));
    C::ALL.iter().find_map(exact).or_else(|| {
        let mut words = Words::new(title);
        words.eat_listed(ASKING);
        let column = words.take()?;
        while words.eat_listed(BESIDE_THE_POINT) {}
        words.is_finished().then_some((column, usize::MAX))
    })
}

/// Whether a cell is one of `spellings`, in any case and with any joints.
pub fn cell_is(cell: &str, spellings: &[&str]) -> bool {
    let mut words = Words::new(cell);
    words.eat(spellings) && words.is_finished()
}

/// What `read` makes of a cell, if it takes all of it.
pub fn whole_cell<T>(cell: &str, read: impl FnOnce(&mut Words) -> Result<T, Fault>) -> Result<T, Fault> {
    let mut words = Words::new(cell);
    let value = read(&mut words)?;
    if words.next_clause() {
        Err(Fault(format!("{} is left over; remove it", quoted(words.rest()))))
    } else {
        Ok(value)
    }
}
