//! Finds the column that says who is coming, and decides what its blanks and crosses mean.

use tiny_sort::stable::sort_by_key;

use super::{
    WORDS,
    answers::{Answer, is_a_tick},
    columns::{Field, SAMPLE, hint_in},
};
use crate::text::{Column, ParseError, Record, SheetTable, Words, cell_is, quoted};

/// Given in place of a column's title, this means that everyone on the sheet comes.
pub const NO_COLUMN: &str = "none";

/// The columns that say who is coming. Someone comes only if all of them allow it.
pub struct Attendance(Vec<AttendanceColumn>);

impl Attendance {
    /// Finds the columns, and marks them in the listing. `choice` is the title that the user picked, if any. The error
    /// lists the candidates' titles, for the user to pick from.
    pub fn find(listing: &mut SheetTable<Field>, choice: Option<&str>) -> Result<Option<Self>, Vec<String>> {
        let mut candidates = Vec::from_iter(listing.columns.iter().filter(|column| is_a_candidate(listing, column)));
        sort_by_key(&mut candidates, |column| column.place);
        let (absences, others): (Vec<_>, Vec<_>) =
            candidates.iter().copied().partition(|column| column.meaning == Some(Field::Absent));
        let chosen = match choice {
            Some(NO_COLUMN) => Vec::new(),
            Some(choice) => {
                let column = listing.columns.iter().find(|column| is_called(column, choice));
                vec![column.ok_or_else(|| titles(&candidates))?]
            }
            None => Vec::from_iter(plain_choice(listing, &others, !absences.is_empty())?.into_iter().chain(absences)),
        };
        let chosen = Vec::from_iter(chosen.into_iter().map(|column| AttendanceColumn::new(listing, column)));
        for column in &mut listing.columns {
            match chosen.iter().position(|chosen| chosen.place == column.place) {
                Some(0) => column.meaning = Some(Field::Coming),
                Some(_) => column.meaning = Some(Field::Absent),
                None => column.meaning = column.meaning.filter(|_| !is_titled_so(column)),
            }
        }
        Ok((!chosen.is_empty()).then_some(Self(chosen)))
    }

    /// The chance of coming, in percent.
    pub fn comes(&self, record: Record<Field>) -> Result<f32, ParseError> {
        self.0.iter().try_fold(100.0, |least: f32, column| Ok(least.min(column.comes(record)?)))
    }

    /// Whether this row's blank answer was taken as a no.
    pub fn is_silent(&self, record: Record<Field>) -> bool {
        self.0.iter().any(|column| column.blank_means_no && matches!(column.said(record.at(column.place)), Ok(None)))
    }
}

fn is_titled_so(column: &Column<Field>) -> bool {
    matches!(column.meaning, Some(Field::Coming | Field::Status | Field::Absent))
}

/// Whether a column is headed as attendance, or is not understood and holds nothing but answers.
fn is_a_candidate(listing: &SheetTable<Field>, column: &Column<Field>) -> bool {
    // A column of bare numbers is more likely to hold ages or scores.
    let is_an_answer = |cell: &str| Answer::read(cell).is_ok() && !cell.parse().is_ok_and(|figure: f32| figure > 1.0);
    let cells = listing.cells(column.place).take(SAMPLE);
    let is_a_remark = |cell: &str| matches!(Answer::read(cell), Ok(Answer::Comes(_)));
    let has_only_remarks = cells.clone().all(is_a_remark) && (cells.clone().count() < 2 || is_irrelevant(column));
    let is_answered = cells.clone().all(is_an_answer) && (!has_only_remarks || is_a_date(&column.title));
    is_titled_so(column) || (column.meaning.is_none() && is_answered && !cell_is(&column.title, &["id"]))
}

fn is_irrelevant(column: &Column<Field>) -> bool {
    hint_in(&column.title) == Some(None)
}

/// The one of `candidates` that says who is coming, or the titles to ask about if that is not plain.
fn plain_choice<'a>(
    listing: &SheetTable<Field>,
    candidates: &[&'a Column<Field>],
    has_absences: bool,
) -> Result<Option<&'a Column<Field>>, Vec<String>> {
    let is_likely = |column: &Column<Field>| is_titled_so(column) || is_a_date(&column.title);
    let Some(&first) = candidates.iter().find(|column| is_likely(column)) else {
        let are_all_known = candidates.iter().all(|column| has_absences && is_irrelevant(column));
        return if are_all_known { Ok(None) } else { Err(titles(candidates)) };
    };
    // Beside a title that only hints at attendance, any question that is not understood could be the real one.
    let is_sure = (first.meaning == Some(Field::Coming) && first.rank.is_some())
        || Words::new(&first.title).eat(&WORDS.asks_who_comes);
    let is_a_rival = |column: &&Column<Field>| {
        is_likely(column) || (!is_irrelevant(column) && (!is_sure || WORDS.days.are_in(&column.title)))
    };
    let rivals = Vec::from_iter(candidates.iter().copied().filter(is_a_rival));
    let chances = |column| {
        let column = AttendanceColumn::new(listing, column);
        Vec::from_iter(listing.records(Field::Name).map(|record| column.comes(record).ok()))
    };
    if rivals.iter().all(|rival| chances(rival) == chances(first)) { Ok(Some(first)) } else { Err(titles(&rivals)) }
}

fn titles(columns: &[&Column<Field>]) -> Vec<String> {
    columns.iter().map(|column| column.title.clone()).collect()
}

/// How one column's cells are read.
#[derive(Clone, Copy)]
struct AttendanceColumn {
    place: usize,
    /// The column asks who is absent.
    is_negative: bool,
    has_ticks: bool,
    /// Somebody has answered yes or maybe, so a blank means no.
    blank_means_no: bool,
}

impl AttendanceColumn {
    fn new(listing: &SheetTable<Field>, column: &Column<Field>) -> Self {
        let is_negated = column.meaning.is_none() && WORDS.negations.are_in(&column.title);
        let (place, is_negative) = (column.place, is_negated || column.meaning == Some(Field::Absent));
        let column = Self { place, is_negative, has_ticks: listing.cells(place).any(is_a_tick), blank_means_no: false };
        let is_a_taker = |cell| column.said(cell).is_ok_and(|chance| chance > Some(0.0));
        Self { blank_means_no: !is_negative && listing.cells(place).any(is_a_taker), ..column }
    }

    /// The chance of coming that a cell gives, in percent. `None` if there is no answer.
    fn said(self, cell: &str) -> Result<Option<f32>, ParseError> {
        let is_so = match Answer::read(cell)? {
            Answer::Silent => return Ok(None),
            Answer::Comes(chance) if self.is_negative && cell.starts_with(|c: char| c.is_ascii_digit()) => {
                return Ok(Some(100.0 - chance));
            }
            Answer::Comes(chance) => return Ok(Some(chance)),
            Answer::Cross => !self.has_ticks,
            answer => answer == Answer::Yes,
        };
        Ok(Some(if is_so != self.is_negative { 100.0 } else { 0.0 }))
    }

    fn comes(self, record: Record<Field>) -> Result<f32, ParseError> {
        Ok(self.said(record.at(self.place))?.unwrap_or(if self.blank_means_no { 0.0 } else { 100.0 }))
    }
}

/// The message that asks the user to choose among `titles`.
pub fn question(titles: &[String], choice: Option<&str>) -> String {
    let listed = Vec::from_iter(titles.iter().map(|title| quoted(title))).join(", ");
    match choice {
        Some(choice) if titles.is_empty() => format!("no column is headed {}", quoted(choice)),
        Some(choice) => format!("no column is headed {}; these could say who is coming: {listed}", quoted(choice)),
        None => format!("it is not plain which column says who is coming, if any does: {listed}"),
    }
}

fn is_called(column: &Column<Field>, choice: &str) -> bool {
    let letters =
        |title: &str| String::from_iter(title.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase));
    column.title == choice || (!letters(choice).is_empty() && letters(&column.title) == letters(choice))
}

/// Whether a title is a day, such as `Friday`, `8 Jan`, `8/1` or `2027-01-08`.
fn is_a_date(title: &str) -> bool {
    let is_in_figures = title.split(['/', '-', '.']).filter(|part| part.trim().parse::<u16>().is_ok()).count() > 1;
    let mut words = Words::new(title);
    while words.eat(&WORDS.days)
        || words.eat(&["st", "nd", "rd", "th", "night", "of", "/", ",", "?"])
        || words.number("", f32::MIN..=f32::MAX).is_ok()
    {}
    is_in_figures || (WORDS.days.are_in(title) && words.is_finished())
}
