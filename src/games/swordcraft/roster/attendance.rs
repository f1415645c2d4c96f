//! Finds the column that says who is coming, and decides what its blanks and crosses mean.

use super::{
    WORDS,
    answers::{Answer, is_a_tick},
    columns::{Field, SAMPLE},
};
use crate::text::{Column, Fault, Listing, Record, Words, cell_is, quoted};

/// Given in place of a column's title, this means that everyone on the sheet comes.
pub const NO_COLUMN: &str = "none";

/// A column that says who is coming.
#[derive(Clone, Copy)]
pub struct Attendance {
    place: usize,
    /// The column asks who is absent.
    is_negative: bool,
    has_ticks: bool,
    /// Somebody has answered yes or maybe, so a blank means no.
    blank_means_no: bool,
}

impl Attendance {
    /// Finds the attendance column, and makes it the listing's only [`Field::Coming`]. `choice` is the title that the
    /// user picked, if any. The error lists the candidates' titles, for the user to pick from.
    pub fn find(listing: &mut Listing<Field>, choice: Option<&str>) -> Result<Option<Self>, Vec<String>> {
        let is_titled_so =
            |column: &&Column<Field>| matches!(column.meaning, Some(Field::Coming | Field::Status | Field::Absent));
        let answers = |column: &Column<Field>| {
            listing.cells(column.place).take(SAMPLE).map(|cell| (cell, Answer::read(cell).ok()))
        };
        let has_answers = |column: &&Column<Field>| {
            // A column of bare numbers is more likely to hold ages or scores.
            let is_one = |(cell, answer): (&str, Option<Answer>)| {
                answer.is_some() && !cell.parse().is_ok_and(|figure: f32| figure > 1.0)
            };
            column.meaning.is_none() && answers(column).all(is_one)
        };
        let is_plain = |column: &&Column<Field>| {
            let says_so = |(cell, _): (&str, _)| cell_is(cell, &WORDS.absent) || cell_is(cell, &WORDS.coming);
            let is_whole = answers(column).count() > 1 && answers(column).all(says_so);
            is_titled_so(column) || (has_answers(column) && (is_a_date(&column.title) || is_whole))
        };
        let is_in_doubt = |column: &&Column<Field>| {
            has_answers(column) && answers(column).any(|(_, answer)| !matches!(answer, Some(Answer::Comes(_))))
        };
        let mut all = Vec::from_iter(listing.columns.iter().filter(|column| is_plain(column) || is_in_doubt(column)));
        all.sort_by_key(|column| column.place);
        let plain = Vec::from_iter(all.iter().copied().filter(is_plain));
        let chances = |column: &Column<Field>| {
            let attendance = Self::of(listing, column);
            Vec::from_iter(listing.records(Field::Name).map(|record| attendance.comes(record).ok()))
        };
        let titles = |columns: &[&Column<Field>]| Vec::from_iter(columns.iter().map(|column| column.title.clone()));
        let is_chosen = |column: &&Column<Field>| choice.is_some_and(|choice| is_called(column, choice));
        let column = match (choice, &plain[..]) {
            (Some(NO_COLUMN), _) => None,
            (Some(_), _) => Some(listing.columns.iter().find(is_chosen).ok_or_else(|| titles(&all))?),
            (None, []) if all.is_empty() => None,
            (None, []) => return Err(titles(&all)),
            (None, [first, others @ ..]) if others.iter().all(|other| chances(other) == chances(first)) => Some(*first),
            (None, _) => return Err(titles(&plain)),
        };
        let attendance = column.map(|column| Self::of(listing, column));
        for column in &mut listing.columns {
            if attendance.is_some_and(|attendance| attendance.place == column.place) {
                column.meaning = Some(Field::Coming);
            } else if is_titled_so(&&*column) {
                column.meaning = None;
            }
        }
        Ok(attendance)
    }

    fn of(listing: &Listing<Field>, column: &Column<Field>) -> Self {
        let (place, is_negative) = (column.place, column.meaning == Some(Field::Absent));
        let mut attendance =
            Self { place, is_negative, has_ticks: listing.cells(place).any(is_a_tick), blank_means_no: false };
        let is_a_taker = |cell| attendance.said(cell).is_ok_and(|chance| chance > Some(0.0));
        attendance.blank_means_no = !is_negative && listing.cells(place).any(is_a_taker);
        attendance
    }

    /// The chance of coming that a cell gives, in percent. `None` if there is no answer.
    fn said(self, cell: &str) -> Result<Option<f32>, Fault> {
        let is_so = match Answer::read(cell)? {
            Answer::Silent => return Ok(None),
            Answer::Comes(chance) => return Ok(Some(chance)),
            Answer::Cross => !self.has_ticks,
            answer => answer == Answer::Yes,
        };
        Ok(Some(if is_so != self.is_negative { 100.0 } else { 0.0 }))
    }

    pub fn comes(self, record: Record<Field>) -> Result<f32, Fault> {
        Ok(self.said(record.at(self.place))?.unwrap_or(if self.blank_means_no { 0.0 } else { 100.0 }))
    }

    /// Whether this row's blank answer was taken as a no.
    pub fn is_silent(self, record: Record<Field>) -> bool {
        self.blank_means_no && matches!(self.said(record.at(self.place)), Ok(None))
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
