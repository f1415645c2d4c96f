//! Finds a table among a file's sheets by its headings, and reads its cells by what their columns mean.

use std::collections::BTreeSet;

use tiny_sort::stable::sort_by_key;

use super::sheet::{Row, Sheet, column_letters};
use crate::text::{ParseError, Problems, Vocabulary, Words, abridged_list, quoted};

/// How many rows of a sheet are searched for the heading row.
const HEADING_SEARCH_ROWS: usize = 50;
const MAX_COLUMNS: usize = 500;
/// A cell of this many bytes or more is a note, and not a column's title.
const MAX_TITLE_BYTES: usize = 300;

/// The meanings that a table's columns can have. Their spellings are the accepted titles.
pub trait ColumnKind: Vocabulary {
    /// Guesses the meaning of a title that is none of the spellings, such as a sign-up form's question.
    fn hinted(_title: &str) -> Option<Self> {
        None
    }
}

#[derive(Clone)]
pub struct Column<C> {
    /// `None` for a column that is ignored.
    pub meaning: Option<C>,
    /// The index of the title among its meaning's spellings, where lower is more usual. `None` if it is not one.
    pub rank: Option<usize>,
    /// The column's index in the sheet, from 0.
    pub place: usize,
    /// The title as typed, or the column's letter if it has none.
    pub title: String,
    pub is_untitled: bool,
}

/// A table in a sheet: its columns, and the rows under its heading.
pub struct SheetTable<'a, C> {
    /// Sorted by rank. Where two columns have one meaning, the first is read.
    pub columns: Vec<Column<C>>,
    sheet: &'a Sheet,
    heading: Option<&'a Row>,
    rows: &'a [Row],
    /// The names of the workbook's other sheets that also have such a table.
    other_sheets: Vec<&'a str>,
}

/// One row of a table.
#[derive(Clone, Copy)]
pub struct Record<'a, C> {
    columns: &'a [Column<C>],
    row: &'a Row,
}

impl<'a, C: ColumnKind> SheetTable<'a, C> {
    /// Finds the first table that has one of the `key` columns and passes `accept`, which may change the columns'
    /// meanings. A workbook's active sheet is preferred.
    pub fn find(sheets: &'a [Sheet], key: &[C], accept: impl Fn(&mut Self) -> bool) -> Option<Self> {
        let in_sheet = |sheet: &'a Sheet| {
            sheet.rows.iter().take(HEADING_SEARCH_ROWS).enumerate().find_map(|(place, heading)| {
                let mut titles = heading.cells.iter().take(MAX_COLUMNS);
                titles.find(|(_, title)| meaning(title).is_some_and(|(meaning, _)| key.contains(&meaning)))?;
                let mut listing = Self::under(sheet, heading, &sheet.rows[place + 1..]);
                accept(&mut listing).then_some(listing)
            })
        };
        let mut found: Vec<_> = sheets.iter().filter_map(in_sheet).collect();
        let place = found.iter().position(|listing| listing.sheet.is_active).unwrap_or(0);
        let listing = (place < found.len()).then(|| found.remove(place))?;
        Some(Self { other_sheets: found.iter().filter_map(|other| other.sheet.name.as_deref()).collect(), ..listing })
    }

    /// Finds a table with no heading row, whose columns are in `C`'s order. `fits` must accept its first row.
    pub fn headless(sheets: &'a [Sheet], fits: impl Fn(Record<C>) -> bool) -> Option<Self> {
        let column = |(place, &meaning): (usize, &C)| Column {
            meaning: Some(meaning),
            rank: Some(0),
            place,
            title: meaning.name().into(),
            is_untitled: false,
        };
        let columns: Vec<_> = C::ALL.iter().enumerate().map(column).collect();
        let sheet = sheets
            .iter()
            .find(|sheet| sheet.rows.first().is_some_and(|row| fits(Record { columns: &columns, row })))?;
        Some(Self { columns, sheet, heading: None, rows: &sheet.rows, other_sheets: Vec::new() })
    }

    fn under(sheet: &'a Sheet, heading: &'a Row, rows: &'a [Row]) -> Self {
        let cells = [heading].into_iter().chain(rows).flat_map(|row| row.cells.iter().take(MAX_COLUMNS + 1));
        let column = |place| {
            let title = heading.cell(place);
            let (meaning, rank) = meaning(title).unzip();
            let (is_untitled, rank) = (title.is_empty(), rank.flatten());
            Column {
                meaning,
                rank,
                place,
                title: if is_untitled { column_letters(place) } else { title.into() },
                is_untitled,
            }
        };
        let places: BTreeSet<_> = cells.map(|&(place, _)| place).collect();
        let mut columns: Vec<_> = places.into_iter().take(MAX_COLUMNS + 1).map(column).collect();
        sort_by_key(&mut columns, |column| column.rank.unwrap_or(usize::MAX));
        Self { columns, sheet, heading: Some(heading), rows, other_sheets: Vec::new() }
    }

    pub fn column(&self, meaning: C) -> Option<&Column<C>> {
        self.columns.iter().find(|column| column.meaning == Some(meaning))
    }

    /// The non-blank cells of the column at index `place`, without its title.
    pub fn cells(&self, place: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a, C> {
        let title = self.heading.map_or("", |heading| heading.cell(place));
        self.rows.iter().map(move |row| row.cell(place)).filter(move |cell| has_content(cell) && *cell != title)
    }

    /// Keeps one column for each meaning other than `key`. Returns the errors in the sheet as a whole, and warnings
    /// about what is ignored.
    pub fn settle(&mut self, key: C) -> Problems {
        let mut problems = self.sheet.problems.clone();
        for later in 0..self.columns.len() {
            let ([before @ .., column], heading) = (&mut self.columns[..=later], self.heading) else { continue };
            let Some(first) = before.iter().find(|first| first.meaning.is_some() && first.meaning == column.meaning)
            else {
                continue;
            };
            if let Some(meaning) = first.meaning.filter(|_| first.rank == column.rank && first.rank.is_some()) {
                let (row, both) =
                    (heading.map_or(1, |row| row.number), [&first.title, &column.title].map(|title| quoted(title)));
                let why = format!("row {row} has two columns for {}, {}", meaning.name(), both.join(" and "));
                problems.error(None, why + "; rename or remove one");
            } else if column.meaning != Some(key) {
                column.meaning = None;
            }
        }
        let ignored = self.columns.iter().filter(|column| column.meaning.is_none()).map(|column| quoted(&column.title));
        let key_place = self.column(key).map(|column| column.place);
        let struck = self.rows.iter().filter(|row| key_place.is_some_and(|place| row.struck.contains(&place)));
        let lists = [
            ("these columns are ignored", Vec::from_iter(ignored)),
            ("these rows are struck through, and so ignored", struck.map(|row| row.number.to_string()).collect()),
        ];
        for (what, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            problems.leave_out(None, format!("{what}: {}", abridged_list(&list)));
        }
        if self.columns.len() > MAX_COLUMNS {
            problems.error(None, format!("the limit is {MAX_COLUMNS} columns; remove some"));
        }
        if let Some(row) = self.sheet.unclosed {
            problems
                .error(None, format!("row {row} opens a quotation mark that is never closed; close it, or remove it"));
        }
        if let Some(name) = self.sheet.name.as_deref().filter(|_| !self.other_sheets.is_empty()).map(quoted) {
            let others = abridged_list(&Vec::from_iter(self.other_sheets.iter().map(|other| quoted(other))));
            match self.sheet.is_active {
                true => {
                    problems.leave_out(None, format!("the sheet {name} is read, as it was on show, and not {others}"))
                }
                false => problems.error(
                    None,
                    format!("{name} and {others} could each be meant; save the workbook with that sheet on show"),
                ),
            }
        }
        problems
    }

    /// The data rows. Skips repeats of the heading, horizontal rules, code fences, rows with text only in ignored
    /// columns, and rows whose `key` cell is struck through.
    pub fn records(&self, key: C) -> impl Iterator<Item = Record<'_, C>> + Clone {
        let key_place = self.column(key).map(|column| column.place);
        let is_a_record = move |row: &&Row| {
            let read = self.columns.iter().filter(|column| column.meaning.is_some());
            let cells = read.map(|column| (row.cell(column.place), &column.title));
            // A column of tick boxes runs on below the list.
            cells.clone().any(|(cell, _)| has_content(cell) && !cell.eq_ignore_ascii_case("false"))
                && !cells.clone().all(|(cell, title)| cell == title)
                && key_place.is_none_or(|place| !row.struck.contains(&place))
        };
        self.rows.iter().filter(is_a_record).map(|row| Record { columns: &self.columns, row })
    }

    /// The number of the first row with a multi-line cell in which a line passes `is_a_record`. Two stray quotation
    /// marks cause that, by making one cell of all the rows between them.
    pub fn row_with_swallowed_records(&self, is_a_record: impl Fn(Record<C>) -> bool) -> Option<usize> {
        let separator = self.sheet.separator?;
        let passes = |line: &str| {
            let cells =
                line.split(separator).map(|cell| cell.trim().to_owned()).take(MAX_COLUMNS).enumerate().collect();
            is_a_record(Record { columns: &self.columns, row: &Row { number: 0, cells, struck: Vec::new() } })
        };
        let swallows = |row: &&Row| row.cells.iter().any(|(_, cell)| cell.contains('\n') && cell.lines().any(passes));
        self.rows.iter().find(swallows).map(|row| row.number)
    }
}

impl<'a, C: Vocabulary> Record<'a, C> {
    /// The row's number as the spreadsheet shows it.
    pub fn number(self) -> usize {
        self.row.number
    }

    /// The first column with `meaning` that is filled in this row, or else the first with `meaning`.
    fn column(self, meaning: C) -> Option<&'a Column<C>> {
        let mut all = self.columns.iter().filter(|column| column.meaning == Some(meaning));
        all.clone().find(|column| !self.at(column.place).is_empty()).or_else(|| all.next())
    }

    /// The cell's text. It is empty if there is no such column, or the cell has only a placeholder such as `n/a`.
    pub fn cell(self, meaning: C) -> &'a str {
        self.column(meaning).map_or("", |column| self.at(column.place))
    }

    pub fn at(self, place: usize) -> &'a str {
        self.row.cell(place)
    }

    /// Parses a cell with `read`. Returns `None` if the cell is empty, or after adding its error to `problems`.
    pub fn read<T>(
        self,
        column: C,
        problems: &mut Problems,
        read: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Option<T> {
        let cell = Some(self.cell(column)).filter(|cell| !cell.is_empty())?;
        read(cell).map_err(|ParseError(why)| problems.error(None, self.blame(column, &why))).ok()
    }

    /// Like [`Self::read`], but an empty cell is an error.
    pub fn need<T>(
        self,
        column: C,
        problems: &mut Problems,
        read: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Option<T> {
        if self.cell(column).is_empty() {
            problems.error(None, self.blame(column, "it is empty; fill it in, or delete the row"));
        }
        self.read(column, problems, read)
    }

    /// Prefixes the message `why` with the cell's row and column.
    pub fn blame(self, meaning: C, why: &str) -> String {
        let title = self.column(meaning).map_or(meaning.name(), |column| &column.title);
        format!("row {}, column {}: {why}", self.row.number, quoted(title))
    }
}

/// Whether a cell has content, and is not blank, a horizontal rule or a code fence.
fn has_content(cell: &str) -> bool {
    !cell.trim_matches(['-', '=', '_', ':', '`', '~']).is_empty()
}

/// The meaning of a title such as `Coming? (Friday)`, and its [`Column::rank`].
fn meaning<C: ColumnKind>(title: &str) -> Option<(C, Option<usize>)> {
    let title = Some(title).filter(|title| title.len() < MAX_TITLE_BYTES)?;
    let mut words = Words::new(title.split(['(', '[']).next()?.trim_matches(|c: char| !c.is_alphanumeric()));
    let mut rank = |meaning: C| {
        meaning
            .spellings()
            .iter()
            .position(|spelling| words.peeking(|words| words.eat(&[spelling]) && words.is_finished()))
    };
    let exact = C::ALL.iter().find_map(|&meaning| Some((meaning, Some(rank(meaning)?))));
    exact.or_else(|| Some((C::hinted(title)?, None)))
}

/// Whether a cell is one of `spellings`, ignoring case, spaces and hyphens.
pub fn cell_is(cell: &str, spellings: &[&str]) -> bool {
    let mut words = Words::new(cell);
    words.eat(spellings) && words.is_finished()
}

/// Parses `cell` with `read`. Fails if any words are left over.
pub fn parse_whole<T>(cell: &str, read: impl FnOnce(&mut Words) -> Result<T, ParseError>) -> Result<T, ParseError> {
    let mut words = Words::new(cell);
    let value = read(&mut words)?;
    if words.next_clause() {
        Err(ParseError(format!("{} is left over; remove it", quoted(words.rest()))))
    } else {
        Ok(value)
    }
}
