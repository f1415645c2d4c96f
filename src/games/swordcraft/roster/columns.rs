//! Works out what a roster's columns mean, from their titles and their cells.

use super::{WORDS, answers::Answer, cells};
use crate::text::{Column, ColumnKind, Sheet, SheetTable, Words, cell_is, vocabulary};

/// How many of a column's cells are examined to tell what it holds.
pub const SAMPLE: usize = 200;

vocabulary! {
    pub enum Field: "a column" {
        Name = "name" | "character name" | "character" | "fighter" | "fighter name" | "player" | "player name" | "full name" | "nickname" | "member" | "person" | "who" | "first name" | "given name" | "your name" | "attendee" | "participant",
        Surname = "surname" | "last name" | "family name",
        Kit = "kit" | "main kit" | "weapon" | "main weapon" | "primary weapon" | "primary" | "weapon 1" | "weapon set" | "loadout" | "arms" | "gear" | "equipment" | "class",
        Shield = "shield" | "off hand",
        Secondary = "secondary" | "secondary weapon" | "weapon 2",
        Also = "also" | "other kits" | "also owns" | "other weapons" | "alt" | "alt kit" | "alt weapon" | "alternative" | "alternate" | "second kit" | "backup" | "backup weapon" | "spare",
        Role = "role" | "job",
        Healer = "healer",
        Mage = "mage",
        Banner = "banner",
        Armour = "armour" | "armour level" | "armour type" | "body armour",
        Helm = "helm" | "helm type" | "headgear" | "head",
        Hand = "hand" | "handed" | "handedness" | "weapon hand" | "dominant hand" | "main hand",
        Lefty = "left-handed" | "lefty" | "left-hander",
        Righty = "right-handed" | "righty",
        Experience = "experience" | "skill" | "skill level" | "experience level" | "exp" | "xp" | "level" | "grade",
        Coming = "coming" | "attending" | "attendance" | "comes" | "going" | "rsvp" | "available" | "availability" | "present" | "playing" | "here" | "confirmed" | "in",
        Status = "status" | "response" | "reply" | "answer",
        Absent = "absent" | "away" | "not coming" | "not attending" | "unavailable" | "apologies" | "out",
        Squad = "squad" | "unit" | "group" | "section",
        Fixed = "fixed" | "locked",
        Side = "side" | "team" | "army",
        Count = "count" | "how many" | "quantity" | "qty" | "head count",
        Guests = "guests" | "plus ones",
        Timestamp = "timestamp" | "completion time" | "submitted" | "submitted at" | "submission date" | "date submitted" | "start time",
        Email = "email" | "email address",
    }
}

impl ColumnKind for Field {
    /// A form's question comes first in its title, and what follows counts only if the question says nothing.
    fn hinted(title: &str) -> Option<Self> {
        let question = title.split(['?', '(']).next()?;
        let (title, field) = [question, title].into_iter().find_map(|title| Some((title, hint_in(title)?)))?;
        // `Left or right-handed?` asks which, and `Coming or not?` is no negation.
        let is_a_choice = Words::new(title).sees_later("or");
        field.map(|field| match field {
            Self::Lefty | Self::Righty if is_a_choice => Self::Hand,
            Self::Coming if !is_a_choice && WORDS.negations.are_in(title) => Self::Absent,
            _ => field,
        })
    }
}

/// What the first hint that fits says a title means. `Some(None)` is for a title that has nothing to do with the battle.
pub fn hint_in(title: &str) -> Option<Option<Field>> {
    let mut words = Words::new(title);
    let fitting = WORDS.hints.iter().find(|(_, hints)| words.finds(|words| words.eat(hints))).map(|&(field, _)| field);
    let asks_who_comes = words.eat(&WORDS.asks_who_comes);
    match fitting {
        None | Some(Some(Field::Absent)) if asks_who_comes => Some(Some(Field::Coming)),
        _ => fitting,
    }
}

impl Field {
    /// Whether a cell is valid for this field. Always true for fields that are not checked here.
    fn could_hold(self, cell: &str) -> bool {
        match self {
            Self::Kit => cells::kit(cell).is_ok(),
            Self::Also | Self::Secondary => cells::kits(cell).is_ok(),
            Self::Hand => cells::hand(cell).is_ok(),
            Self::Experience => cells::skill(cell).is_ok(),
            Self::Lefty | Self::Righty | Self::Healer | Self::Mage | Self::Banner => cells::is_yes(cell).is_ok(),
            Self::Coming | Self::Status | Self::Absent => Answer::read(cell).is_ok(),
            _ => true,
        }
    }
}

/// Finds a listing with a name column and a kit column. Exact titles are preferred to titles that only hint.
pub fn find(sheets: &[Sheet]) -> Option<SheetTable<'_, Field>> {
    let is_spelt_out =
        |listing: &SheetTable<Field>, field| listing.column(field).is_some_and(|column| column.rank.is_some());
    let is_plain =
        |listing: &mut SheetTable<Field>| is_spelt_out(listing, Field::Name) && is_spelt_out(listing, Field::Kit);
    let plain = SheetTable::find(sheets, &[Field::Name], |listing| is_plain(listing) && refine_columns(listing));
    plain.or_else(|| SheetTable::find(sheets, &[Field::Name], refine_columns))
}

/// Whether the sheets look like a roster, even if it cannot be read.
pub fn is_meant_for_one(sheets: &[Sheet]) -> bool {
    let is_a_list = |listing: &mut SheetTable<Field>| {
        let titled = || listing.columns.iter().filter(|column| !column.is_untitled);
        let has_rows = titled().filter(|column| listing.cells(column.place).next().is_some()).count() > 1;
        let is_a_bestiary = titled().any(|column| cell_is(&column.title, &["stamina"]));
        let is_spelt_out = |column: &Column<Field>| column.rank.is_some() && KEYS.map(Some).contains(&column.meaning);
        has_rows && !is_a_bestiary && titled().any(is_spelt_out) && !is_a_scenario(listing)
    };
    const KEYS: [Field; 3] = [Field::Name, Field::Kit, Field::Timestamp];
    // Every scenario is asked this, and most have no such title at all.
    SheetTable::find(sheets, &KEYS, |_| true).is_some()
        && (find(sheets).is_some() || SheetTable::find(sheets, &KEYS, is_a_list).is_some())
}

/// Whether the listing is really scenario text, whose commas made it look like CSV.
fn is_a_scenario(listing: &SheetTable<Field>) -> bool {
    const STARTS: [&str; 7] =
        ["gold fighter", "gold squad", "blue fighter", "blue squad", "attacker", "defender", "enemy"];
    listing.cells(0).take(SAMPLE).any(|cell| Words::new(cell).eat(&STARTS) && cell.contains(' '))
}

/// Corrects the columns' meanings by looking at their cells. Returns whether the listing is a roster with names and
/// kits.
fn refine_columns(listing: &mut SheetTable<Field>) -> bool {
    let share = |listing: &SheetTable<Field>, place, field: Field| {
        let cells = listing.cells(place).take(SAMPLE);
        (cells.clone().filter(|cell| field.could_hold(cell)).count(), cells.count())
    };
    let holds_kits =
        |listing: &SheetTable<Field>, place| matches!(share(listing, place, Field::Kit), (kits, all) if 2 * kits > all);
    for index in 0..listing.columns.len() {
        let Column { meaning, rank, place, .. } = listing.columns[index];
        let Some(field) = meaning else {
            let mut cells = listing.cells(place).take(SAMPLE).peekable();
            if cells.peek().is_some() && cells.all(|cell| cell_is(cell, &["gold", "blue"])) {
                listing.columns[index].meaning = Some(Field::Side);
            }
            continue;
        };
        let is_doubtful = rank.is_none() || matches!(field, Field::Status | Field::Hand);
        if is_doubtful && matches!(share(listing, place, field), (0, 1..)) {
            // `Main hand` may hold a weapon. Otherwise an exact title keeps its meaning, and its cells are reported.
            listing.columns[index].meaning = match field {
                Field::Hand | Field::Healer | Field::Mage | Field::Banner if holds_kits(listing, place) => {
                    let is_the_other_hand = field == Field::Hand && listing.column(Field::Kit).is_some();
                    Some(if is_the_other_hand { Field::Shield } else { Field::Kit })
                }
                Field::Hand if rank.is_some() => meaning,
                _ => None,
            };
        }
    }
    let is_spare = |column: &&Column<Field>| {
        !column.is_untitled && matches!(column.meaning, None | Some(Field::Role | Field::Shield))
    };
    let by_its_cells = || listing.columns.iter().filter(is_spare).find(|column| holds_kits(listing, column.place));
    let by_its_title = || listing.columns.iter().find(|column| Field::hinted(&column.title) == Some(Field::Kit));
    let place = listing.column(Field::Kit).or_else(by_its_cells).or_else(by_its_title).map(|column| column.place);
    let Some(kits) = listing.columns.iter_mut().find(|column| Some(column.place) == place) else { return false };
    kits.meaning = Some(Field::Kit);
    listing.column(Field::Name).is_some() && !is_a_scenario(listing)
}
