//! Finds a list among a file's sheets by its headings, and reads its cells by what their columns mean.

use std::collections::BTreeSet;

use super::sheet::{Row, Sheet, column_letters};
use crate::text::{Fault, Problems, Vocabulary, Words, quoted, some_names};

/// A heading is looked for this far down.
const MOST_TITLE_ROWS: usize = 50;
const MOST_COLUMNS: usize = 500;
/// A longer title is a note.
const LONGEST_TITLE: usize = 300;

/// What a column can mean.
pub trait Heading: Vocabulary {
    /// For a title that is none of the spellings, such as a form's question.
    fn hinted(_title: &str) -> Option<Self> {
        None
    }
}

#[derive(Clone)]
pub struct Column<C> {
    /// `None` is left out.
    pub meaning: Option<C>,
    /// How far down its meaning's spellings its title is. `None` if it is none of them.
    pub rank: Option<usize>,
    pub place: usize,
    /// As it is typed. One with none goes by its letter.
    pub title: String,
    pub is_untitled: bool,
}

/// The rows under a heading.
pub struct Listing<'a, C> {
    /// The more usual titles come first, and the first with a meaning is the one that is read.
    pub columns: Vec<Column<C>>,
    sheet: &'a Sheet,
    heading: Option<&'a Row>,
    rows: &'a [Row],
    /// The workbook's other sheets that have such a list.
    rivals: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Record<'a, C> {
    columns: &'a [Column<C>],
    row: &'a Row,
}

impl<'a, C: Heading> Listing<'a, C> {
    /// The first whose heading has the `key` column and that `accept` takes, perhaps after changing what its columns
    /// mean. In a workbook, the active sheet's comes first.
    pub fn find(sheets: &'a [Sheet], key: &[C], accept: impl Fn(&mut Self) -> bool) -> Option<Self> {
        let in_sheet = |sheet: &'a Sheet| {
            sheet.rows.iter().take(MOST_TITLE_ROWS).enumerate().find_map(|(place, heading)| {
                let mut titles = heading.cells.iter().take(MOST_COLUMNS);
                titles.find(|(_, title)| meaning(title).is_some_and(|(meaning, _)| key.contains(&meaning)))?;
                let mut listing = Self::under(sheet, heading, &sheet.rows[place + 1..]);
                accept(&mut listing).then_some(listing)
            })
        };
        let mut found: Vec<_> = sheets.iter().filter_map(in_sheet).collect();
        let place = found.iter().position(|listing| listing.sheet.is_active).unwrap_or(0);
        let listing = (place < found.len()).then(|| found.remove(place))?;
        Some(Self { rivals: found.iter().filter_map(|other| other.sheet.name.as_deref()).collect(), ..listing })
    }

    /// Of a sheet with no heading, whose columns are in the vocabulary's order. `fits` knows its first row.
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
        Some(Self { columns, sheet, heading: None, rows: &sheet.rows, rivals: Vec::new() })
    }

    fn under(sheet: &'a Sheet, heading: &'a Row, rows: &'a [Row]) -> Self {
        let cells = [heading].into_iter().chain(rows).flat_map(|row| row.cells.iter().take(MOST_COLUMNS + 1));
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
        let mut columns: Vec<_> = places.into_iter().take(MOST_COLUMNS + 1).map(column).collect();
        columns.sort_by_key(|column| column.rank.unwrap_or(usize::MAX));
        Self { columns, sheet, heading: Some(heading), rows, rivals: Vec::new() }
    }

    pub fn column(&self, meaning: C) -> Option<&Column<C>> {
        self.columns.iter().find(|column| column.meaning == Some(meaning))
    }

    /// All that is in a column under the heading, without the blanks.
    pub fn cells(&self, place: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a, C> {
        let title = self.heading.map_or("", |heading| heading.cell(place));
        self.rows.iter().map(move |row| row.cell(place)).filter(move |cell| is_written_in(cell) && *cell != title)
    }

    /// Leaves one column for each meaning but the `key`, and says what is wrong with the sheet as a whole or left out of it.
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
                    (heading.map_or(1, |row| row.number), [&first.title, &column.title].map(|of| quoted(of)));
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
            problems.leave_out(None, format!("{what}: {}", some_names(&list)));
        }
        if self.columns.len() > MOST_COLUMNS {
            problems.error(None, format!("the limit is {MOST_COLUMNS} columns; remove some"));
        }
        if let Some(row) = self.sheet.unclosed {
            problems
                .error(None, format!("row {row} opens a quotation mark that is never closed; close it, or remove it"));
        }
        if let Some(name) = self.sheet.name.as_deref().filter(|_| !self.rivals.is_empty()).map(quoted) {
            let others = some_names(&Vec::from_iter(self.rivals.iter().map(|other| quoted(other))));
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

    /// Without any repeat of the heading, any rule or fence, or any row that has something only in ignored columns. A
    /// row goes with its `key` cell if that is struck through.
    pub fn records(&self, key: C) -> impl Iterator<Item = Record<'_, C>> + Clone {
        let key_place = self.column(key).map(|column| column.place);
        let is_a_record = move |row: &&Row| {
            let read = self.columns.iter().filter(|column| column.meaning.is_some());
            let cells = read.map(|column| (row.cell(column.place), &column.title));
            // A column of tick boxes runs on below the list.
            cells.clone().any(|(cell, _)| is_written_in(cell) && !cell.eq_ignore_ascii_case("false"))
                && !cells.clone().all(|(cell, title)| cell == title)
                && key_place.is_none_or(|place| !row.struck.contains(&place))
        };
        self.rows.iter().filter(is_a_record).map(|row| Record { columns: &self.columns, row })
    }

    /// Two stray quotation marks make one cell of all that is between them. Gives the first row with a cell that has a
    /// line which would pass for a record.
    pub fn swallower(&self, is_a_record: impl Fn(Record<C>) -> bool) -> Option<usize> {
        let separator = self.sheet.separator?;
        let passes = |line: &str| {
            let cells =
                line.split(separator).map(|cell| cell.trim().to_owned()).take(MOST_COLUMNS).enumerate().collect();
            is_a_record(Record { columns: &self.columns, row: &Row { number: 0, cells, struck: Vec::new() } })
        };
        let swallows = |row: &&Row| row.cells.iter().any(|(_, cell)| cell.contains('\n') && cell.lines().any(passes));
        self.rows.iter().find(swallows).map(|row| row.number)
    }
}

impl<'a, C: Vocabulary> Record<'a, C> {
    pub fn number(self) -> usize {
        self.row.number
    }

    /// The first with that meaning that has anything in this row, or else the first of them.
    fn column(self, meaning: C) -> Option<&'a Column<C>> {
        let mut all = self.columns.iter().filter(|column| column.meaning == Some(meaning));
        all.clone().find(|column| !self.at(column.place).is_empty()).or_else(|| all.next())
    }

    /// Empty if there is no such column, or the cell has only a sign for nothing.
    pub fn cell(self, meaning: C) -> &'a str {
        self.column(meaning).map_or("", |column| self.at(column.place))
    }

    pub fn at(self, place: usize) -> &'a str {
        self.row.cell(place)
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

    pub fn blame(self, meaning: C, why: &str) -> String {
        let title = self.column(meaning).map_or(meaning.name(), |column| &column.title);
        format!("row {}, column {}: {why}", self.row.number, quoted(title))
    }
}

/// Not a blank, nor a rule or a fence.
fn is_written_in(cell: &str) -> bool {
    !cell.trim_matches(['-', '=', '_', ':', '`', '~']).is_empty()
}

/// What `Coming? (Friday)` means, and how far down that column's spellings it is.
fn meaning<C: Heading>(title: &str) -> Option<(C, Option<usize>)> {
    let title = Some(title).filter(|title| title.len() < LONGEST_TITLE)?;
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
