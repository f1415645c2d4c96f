//! Reads a whole sign-up sheet: which rows count, and who is coming.

use std::{cmp::Ordering, collections::HashMap};

use enum_map::EnumMap;

use super::{
    Roster,
    answers::{Answer, without_its_note},
    attendance::{Attendance, question},
    cells,
    columns::{self, Field},
    latest::DateOrders,
    row::{ColumnConventions, Row},
};
use crate::{
    games::swordcraft::scenario::{Person, limits},
    text::{
        Label, LabelKind, Problem, Problems, Record, Sheet, SheetTable, Words, abridged_list, cell_is, grouped,
        parse_whole, quoted,
    },
};

/// A roster as read from a sheet.
#[derive(Debug, Clone)]
pub struct SignUp {
    pub roster: Roster,
    /// What was left out or assumed.
    pub warnings: Vec<Problem>,
    /// People who are not coming and gave no kit, and so are not in `roster`.
    pub(super) declined: Vec<Label>,
    /// Which columns the sheet has.
    pub(super) has: EnumMap<Field, bool>,
    /// People whose name cell or notes say whether they are coming.
    pub(super) noted: Vec<Label>,
}

/// Why a sheet could not be read.
#[derive(Debug, Clone, Default)]
pub struct SignUpError {
    pub problems: Problems,
    /// If not empty, the user needs only to say which of these columns gives attendance.
    pub choices: Vec<String>,
}

impl From<Problems> for SignUpError {
    fn from(problems: Problems) -> Self {
        Self { problems, choices: Vec::new() }
    }
}

impl SignUp {
    pub fn is_among(sheets: &[Sheet]) -> bool {
        columns::is_meant_for_one(sheets)
    }

    /// Reads the roster in `sheets`. `coming` is the title of the attendance column, if the user has chosen one.
    pub fn read(sheets: &[Sheet], coming: Option<&str>) -> Result<Self, SignUpError> {
        let mut listing = columns::find(sheets).ok_or_else(|| no_heading(sheets))?;
        check_size(people(&listing).count())?;
        let attendance = Attendance::find(&mut listing, coming)
            .map_err(|choices| SignUpError { problems: Problems::only(question(&choices, coming)), choices })?;
        let mut problems = listing.settle(Field::Name);
        check_the_shape(&listing, &mut problems);
        let (conventions, mut silent) = (ColumnConventions::of(&listing), Vec::new());
        let has = EnumMap::from_fn(|field| listing.column(field).is_some());
        let mut sign_up =
            Self { roster: Roster(Vec::new()), warnings: Vec::new(), declined: Vec::new(), has, noted: Vec::new() };
        for record in latest_answers(&listing, &mut problems) {
            let mut row = Row { record, conventions: &conventions, problems: &mut problems };
            let (name, note) = without_its_note(record.cell(Field::Name));
            let remarks = listing.columns.iter().filter(|column| column.meaning.is_none());
            let note = note.or_else(|| {
                remarks
                    .filter(|column| is_for_notes(&column.title))
                    .find_map(|column| Answer::in_a_note(record.at(column.place)))
            });
            let Some(name) = row.name(name) else { continue };
            let answer = attendance.as_ref().map(|attendance| attendance.comes(record)).transpose();
            let answer =
                answer.map_err(|why| row.problems.error(None, record.blame(Field::Coming, &why.0))).ok().flatten();
            let is_silent =
                note.is_none() && attendance.as_ref().is_some_and(|attendance| attendance.is_silent(record));
            silent.extend(is_silent.then(|| name.clone()));
            sign_up.noted.extend(note.map(|_| name.clone()));
            let is_blank = record.cell(Field::Coming).is_empty();
            let comes_percent =
                note.into_iter().chain(answer.filter(|_| note.is_none() || !is_blank)).fold(100.0, f32::min);
            if comes_percent == 0.0 && cells::kit(record.cell(Field::Kit)).is_err() {
                sign_up.declined.push(name);
                continue;
            }
            let count = record.read(Field::Count, row.problems, |cell| {
                parse_whole(cell, |words| words.whole("the count", 0..=limits::FIGHTERS))
            });
            if let Some(person) = row.person(name) {
                sign_up.roster.0.extend(numbered(Person { comes_percent, ..person }, count.unwrap_or(1)));
                check_size(sign_up.roster.0.len())?;
            }
        }
        sign_up.check(&silent, &mut problems);
        let (sign_up, warnings) = problems.or(sign_up)?;
        Ok(Self { warnings, ..sign_up })
    }

    fn check(&self, silent: &[Label], problems: &mut Problems) {
        let mut names = std::collections::HashSet::new();
        if let Some(twin) = self.roster.0.iter().find(|person| !names.insert(person.name.key())) {
            problems.error(None, format!("two people come to be called {}; rename one", quoted(&twin.name)));
        }
        if self.roster.0.is_empty() && problems.errors.is_empty() {
            problems.error(None, "there is nobody with a kit under the heading; give each person a row");
        }
        if !silent.is_empty() {
            problems.warn(None, format!("these have not said yes, and so are not coming: {}", abridged_list(silent)));
        }
        if !self.noted.is_empty() {
            problems.warn(None, format!("a note says whether these are coming: {}", abridged_list(&self.noted)));
        }
        if !self.declined.is_empty() {
            problems
                .leave_out(None, format!("these are not coming, and give no kit: {}", abridged_list(&self.declined)));
        }
    }
}

fn no_heading(sheets: &[Sheet]) -> Problems {
    let has_names = SheetTable::find(sheets, &[Field::Name], |_| true).is_some();
    let missing = if has_names { "a column for the kit" } else { "columns for a name and a kit" };
    Problems::only(format!(
        "no row has {missing}; head the columns \"Name\" and \"Kit\", parted by commas, semicolons or tabs"
    ))
}

fn check_size(people: usize) -> Result<(), Problems> {
    let why = || format!("the roster has {} people, and the limit is 2,500; remove some", grouped(people as u64));
    if people > limits::FIGHTERS as usize { Err(Problems::only(why())) } else { Ok(()) }
}

/// The rows that are people, leaving out totals.
fn people<'a>(listing: &'a SheetTable<Field>) -> impl Iterator<Item = Record<'a, Field>> + Clone {
    listing.records(Field::Name).filter(|record| {
        !cell_is(record.cell(Field::Name), &["total", "grand total", "total coming", "total attending"])
            || cells::kit(record.cell(Field::Kit)).is_ok()
    })
}

fn is_for_notes(title: &str) -> bool {
    Words::anywhere(title, |words| words.eat(&["note", "comment", "remark", "anything else", "message"]))
}

/// Reports what would silently lose people or gear: a stray quotation mark, a stray comma, or two sides in one list.
fn check_the_shape(listing: &SheetTable<Field>, problems: &mut Problems) {
    let is_a_person = |record: Record<Field>| {
        let (name, kit) = (record.cell(Field::Name), record.cell(Field::Kit));
        let is_prose = name.starts_with(char::is_lowercase) && name.split_whitespace().count() > 2;
        !name.is_empty() && !is_prose && cells::kit(name).is_err() && cells::kit(kit).is_ok()
    };
    if let Some(row) = listing.row_with_swallowed_records(is_a_person).filter(|_| problems.errors.is_empty()) {
        let why = format!("row {row} has a quotation mark that takes in the rows after it; remove it, or close it");
        problems.error(None, why);
    }
    for column in listing.columns.iter().filter(|column| column.is_untitled && column.meaning.is_none()) {
        let is_gear = |cell: &str| {
            cells::kit(cell).is_ok() || (cell.contains(char::is_alphabetic) && cells::armour(cell, false).is_ok())
        };
        if let Some(record) = people(listing).find(|record| is_gear(record.at(column.place))) {
            let (row, cell) = (record.number(), quoted(record.at(column.place)));
            let cure = "give that column a heading, or put quotation marks round a cell that has a comma";
            problems.error(None, format!("{cell} is under no heading, in row {row}; {cure}"));
        }
    }
    let mut sides = people(listing).filter(|record| !record.cell(Field::Side).is_empty());
    if let Some(first) = sides.next().map(|record| record.cell(Field::Side))
        && let Some(other) = sides.find(|record| record.cell(Field::Side).to_lowercase() != first.to_lowercase())
    {
        let why =
            format!("a roster is one side's, and this has {} and {}", quoted(first), quoted(other.cell(Field::Side)));
        let cure = "hide or delete the other side's rows, or head the column Squad if they fight together";
        problems.error(None, other.blame(Field::Side, &format!("{why}; {cure}")));
    }
}

/// One row for each name, in order of first appearance. Of two rows with the same name the later timestamp wins;
/// without timestamps, a repeat is an error.
fn latest_answers<'a>(listing: &'a SheetTable<Field>, problems: &mut Problems) -> Vec<Record<'a, Field>> {
    let stamps = people(listing).map(|record| record.cell(Field::Timestamp)).filter(|stamp| !stamp.is_empty());
    let (date_orders, mut places) = (DateOrders::of(stamps), HashMap::new());
    let (mut kept, mut replaced) = (Vec::<Record<Field>>::new(), Vec::new());
    for record in people(listing) {
        let typed = format!("{} {}", without_its_note(record.cell(Field::Name)).0, record.cell(Field::Surname));
        let name = Label::new(&typed, LabelKind::Name);
        let place = name.as_ref().map_or(kept.len(), |name| *places.entry(name.key()).or_insert(kept.len()));
        let Some((earlier, name)) = kept.get_mut(place).zip(name) else {
            kept.push(record);
            continue;
        };
        let [one, other] = [*earlier, record].map(|record| record.cell(Field::Email).to_lowercase());
        let is_one_person = one == other || one.is_empty() || other.is_empty();
        match date_orders
            .compare(earlier.cell(Field::Timestamp), record.cell(Field::Timestamp))
            .filter(|_| is_one_person)
        {
            Some(Ordering::Greater) => replaced.push(format!("{name} (row {})", record.number())),
            Some(_) => replaced.push(format!("{name} (row {})", std::mem::replace(earlier, record).number())),
            None => {
                let why = format!(
                    "{} is also in row {}; give them different names, or delete one",
                    quoted(&name),
                    earlier.number()
                );
                problems.error(None, record.blame(Field::Name, &why));
            }
        }
    }
    if !replaced.is_empty() {
        problems
            .leave_out(None, format!("the latest answer counts, so these are ignored: {}", abridged_list(&replaced)));
    }
    kept
}

/// Expands a row with a count into that many people: "Al", "Al 2" and so on.
fn numbered(person: Person, count: u32) -> impl Iterator<Item = Person> {
    (1..=count).map(move |number| {
        let start: String = person.name.chars().take(LabelKind::Name.longest() - 5).collect();
        let name = Label::new(&format!("{start} {number}"), LabelKind::Name).filter(|_| number > 1);
        Person { name: name.unwrap_or_else(|| person.name.clone()), ..person.clone() }
    })
}
