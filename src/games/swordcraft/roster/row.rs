//! Reads one row of a roster as a person.

use enum_map::EnumMap;

use super::{
    WORDS,
    answers::{Answer, is_a_tick},
    cells,
    columns::Field,
};
use crate::{
    games::swordcraft::{
        model::{Gear, Hand, Kit},
        scenario::Person,
    },
    text::{Label, LabelKind, ParseError, Problems, Record, SheetTable, Words, cell_is, quoted},
};

/// How a sheet's columns are filled in, which decides what some of their cells mean.
pub struct ColumnConventions {
    has_ticks: EnumMap<Field, bool>,
    armour_is_in_shares: bool,
}

impl ColumnConventions {
    pub fn of(listing: &SheetTable<Field>) -> Self {
        let any = |field, test: fn(&str) -> bool| {
            listing.column(field).is_some_and(|column| listing.cells(column.place).any(test))
        };
        Self {
            has_ticks: EnumMap::from_fn(|field| any(field, is_a_tick)),
            armour_is_in_shares: any(Field::Armour, cells::is_a_share),
        }
    }
}

/// A reader for one row. Every cell is read, so that all of the row's errors are reported at once.
pub struct Row<'a> {
    pub record: Record<'a, Field>,
    pub conventions: &'a ColumnConventions,
    pub problems: &'a mut Problems,
}

impl Row<'_> {
    /// Reads one cell, recording any error. In a column that has tick marks, an `x` is read as no.
    fn read<T>(&mut self, field: Field, read: impl FnOnce(&str) -> Result<T, ParseError>) -> Option<T> {
        let has_ticks = self.conventions.has_ticks[field];
        let is_crossed_out = |cell| has_ticks && matches!(Answer::read(cell), Ok(Answer::Cross));
        let cell = self.record.cell(field);
        self.record.read(field, self.problems, |_| read(if is_crossed_out(cell) { "false" } else { cell }))
    }

    pub fn name(&mut self, first_name: &str) -> Option<Label> {
        let typed = format!("{first_name} {}", self.record.cell(Field::Surname));
        let name = self.record.need(Field::Name, self.problems, |_| label(&typed))?;
        if let Some(warning) = name.warning(&typed, LabelKind::Name) {
            self.problems.warn(None, self.record.blame(Field::Name, &warning));
        }
        Some(name)
    }

    pub fn person(&mut self, name: Label) -> Option<Person> {
        let (kit, also) = self.kits();
        let is_in_shares = self.conventions.armour_is_in_shares;
        let armour = self.read(Field::Armour, |cell| cells::armour(cell, is_in_shares)).unwrap_or_default();
        let helm = self.read(Field::Helm, cells::helm).unwrap_or_default();
        let skill = self.read(Field::Experience, cells::skill).unwrap_or_default();
        let [lefty, righty] = [(Field::Lefty, [Hand::Left, Hand::Right]), (Field::Righty, [Hand::Right, Hand::Left])]
            .map(|(field, [yes, no])| {
                self.read(field, |cell| {
                    cells::is_yes(cell)
                        .map(|is| if is { yes } else { no })
                        .or_else(|why| cells::hand(cell).or(Err(why)))
                })
            });
        let hand = self.read(Field::Hand, cells::hand).or(lefty).or(righty).unwrap_or(Hand::Right);
        let (squad, is_fixed) = (self.read(Field::Squad, label), self.read(Field::Fixed, cells::is_yes) == Some(true));
        self.read(Field::Guests, |cell| match cells::is_yes(cell) {
            Ok(false) => Ok(()),
            _ => Err(ParseError("guests need a kit; give each a row, and empty this cell".into())),
        });
        let mut person = Person { hand, squad, is_fixed, ..Person::new(name, Gear { kit: kit?, armour, helm, skill }) };
        also.into_iter().for_each(|kit| person.own(kit));
        Some(person)
    }

    /// The kit that the person brings, and the other kits that they own.
    fn kits(&mut self) -> (Option<Kit>, Vec<Kit>) {
        let jobs = [(Field::Healer, Kit::Healer), (Field::Mage, Kit::Mage), (Field::Banner, Kit::Banner)];
        let ticked = jobs.map(|(field, kit)| (self.read(field, cells::is_yes) == Some(true)).then_some(kit));
        let role = self.read(Field::Role, role).flatten();
        let mut job = ticked.into_iter().flatten().next().or(role);
        let weapon = match job {
            Some(_) if self.record.cell(Field::Kit).is_empty() => job.take(),
            _ => self.record.need(Field::Kit, self.problems, one_kit),
        };
        let mut weapon =
            weapon.map(|kit| self.read(Field::Shield, |cell| cells::with_shield(kit, cell)).unwrap_or(kit));
        let mut also = Vec::new();
        for field in [Field::Secondary, Field::Also] {
            // A bare shield combines with the main weapon: as the kit brought under Secondary, or a spare under Also.
            let second =
                Some(self.record.cell(field)).filter(|cell| !cell.is_empty() && !Words::new(cell).sees_later("and"));
            match weapon.zip(second).and_then(|(kit, cell)| cells::kit(&format!("{kit}, {cell}")).ok()) {
                Some(shielded) if field == Field::Secondary => weapon = Some(shielded),
                Some(shielded) => also.push(shielded),
                None => also.extend(self.read(field, cells::kits).unwrap_or_default()),
            }
        }
        // A weapon may refine the role (an archer's crossbow), but a healer's sword is only another kit that they own.
        match weapon
            .zip(job)
            .filter(|(weapon, job)| weapon.tier() != job.tier() || jobs.iter().any(|(_, kit)| kit == job))
        {
            Some((weapon, job)) => (Some(job), [weapon].into_iter().chain(also).collect()),
            None => (weapon, also),
        }
    }
}

fn label(typed: &str) -> Result<Label, ParseError> {
    Label::new(typed, LabelKind::Name).ok_or_else(|| ParseError("a name needs a letter or a digit".into()))
}

fn one_kit(cell: &str) -> Result<Kit, ParseError> {
    cells::kit(cell).map_err(|why| match cells::kits(cell).is_ok_and(|kits| kits.len() > 1) {
        true => ParseError(format!("{} is more than one kit; put the others in a column headed Also", quoted(cell))),
        false => why,
    })
}

/// The kit that a Role cell stands for. `None` for a role such as captain, which implies no kit.
fn role(cell: &str) -> Result<Option<Kit>, ParseError> {
    let cure = "head the column Squad if it says who stands together, or Notes to leave it out";
    match cells::kit(cell) {
        _ if cell_is(cell, &WORDS.plain_roles) => Ok(None),
        Ok(kit) => Ok(Some(kit)),
        Err(_) => Err(ParseError(format!("{} is not a kit, such as healer or archer; {cure}", quoted(cell)))),
    }
}
