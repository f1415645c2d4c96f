//! A warband's spreadsheet, on its way in and out.

mod cells;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub use cells::kits;
use enum_map::EnumMap;

use super::{model::*, scenario::*};
use crate::text::{
    Fault, Label, LabelKind, Listing, Problem, Problems, Record, Sheet, Vocabulary, Words, Writer, cell_is, grouped,
    quoted, some_names, vocabulary,
};

/// What `example` stands for in place of a file.
pub const EXAMPLE: &str = include_str!("../../../../assets/swordcraft/example-roster.csv");

vocabulary! {
    enum Column: "a column" {
        Name = "name" | "character name" | "character" | "fighter" | "fighter name" | "player" | "player name" | "full name" | "nickname" | "member" | "person" | "who" | "first name" | "given name",
        Surname = "surname" | "last name" | "family name",
        Kit = "kit" | "main kit" | "weapon" | "main weapon" | "primary weapon" | "primary" | "weapon 1" | "weapon set" | "loadout" | "arms" | "gear" | "equipment" | "class",
        Shield = "shield" | "off hand",
        Armour = "armour" | "armour level" | "armour type" | "body armour",
        Helm = "helm" | "helm type" | "headgear" | "head",
        Hand = "hand" | "handed" | "handedness" | "weapon hand" | "dominant hand" | "main hand",
        Lefty = "left-handed" | "lefty" | "left-hander",
        Experience = "experience" | "skill" | "skill level" | "experience level" | "exp" | "xp" | "level" | "grade",
        Coming = "coming" | "attending" | "attendance" | "comes" | "going" | "rsvp" | "available" | "availability" | "present" | "playing" | "here",
        Also = "also" | "other kits" | "also owns" | "other weapons" | "alt" | "alt kit" | "alt weapon" | "alternative" | "alternate" | "second kit" | "secondary" | "secondary weapon" | "weapon 2" | "backup" | "backup weapon" | "spare",
        Squad = "squad" | "unit" | "group" | "section",
        Fixed = "fixed" | "locked",
    }
}

const NEEDED: [Column; 2] = [Column::Name, Column::Kit];

#[derive(Debug, Clone, PartialEq)]
pub struct Roster(pub Vec<Person>);

impl Roster {
    pub fn is_among(sheets: &[Sheet]) -> bool {
        Listing::find(sheets, &NEEDED).is_some()
    }

    pub fn read(sheets: &[Sheet]) -> Result<(Self, Vec<Problem>), Problems> {
        let listing = Listing::find(sheets, &NEEDED).ok_or_else(|| {
            let missing = if Listing::find(sheets, &[Column::Name]).is_some() {
                "a column for the kit"
            } else {
                "columns for a name and a kit"
            };
            Problems::only(format!(
                "no row has {missing}; head the columns \"Name\" and \"Kit\", parted by commas, semicolons or tabs"
            ))
        })?;
        let is_a_total = |record: &Record<Column>| {
            cell_is(record.cell(Column::Name), &["total", "grand total", "total coming", "total attending"])
                && cells::kit(record.cell(Column::Kit)).is_err()
        };
        let (records, mut problems) =
            (listing.records().filter(|record| !is_a_total(record)), listing.problems.clone());
        match records.clone().count() {
            0 => problems.error(None, "there is nobody under the heading; give each person a row"),
            count if count > limits::FIGHTERS as usize => {
                return Err(Problems::only(format!(
                    "the roster has {} people, and the limit is 2,500; remove some",
                    grouped(count as u64)
                )));
            }
            _ => {}
        }
        let answers = || records.clone().map(|record| record.cell(Column::Coming)).filter(|cell| !cell.is_empty());
        let habits = Habits {
            coming_is_ticked: answers().next().is_some()
                && answers().all(|cell| cells::is_a_tick(cell) || cells::is_a_cross(cell)),
            has_ticks: EnumMap::from_fn(|column| records.clone().any(|record| cells::is_a_tick(record.cell(column)))),
            armour_is_in_shares: records.clone().any(|record| cells::is_a_share(record.cell(Column::Armour))),
        };
        let (mut people, mut rows, mut silent) = (Vec::new(), HashMap::new(), Vec::new());
        for record in records.clone() {
            let Some(person) = person(record, habits, &mut problems) else { continue };
            if let Some(earlier) = rows.insert(person.name.key(), record.number()) {
                let why = format!(
                    "{} is also in row {earlier}; give them different names, or delete one",
                    quoted(&person.name)
                );
                problems.error(None, record.blame(Column::Name, &why));
            }
            if !habits.coming_is_ticked
                && record.title(Column::Coming).is_some()
                && record.cell(Column::Coming).is_empty()
            {
                silent.push(person.name.clone());
            }
            people.push(person);
        }
        if !silent.is_empty() {
            problems.warn(None, format!("with no answer, these count as coming: {}", some_names(&silent)));
        }
        problems.or(Self(people))
    }

    pub fn statements(&self, side: Side) -> String {
        let mut out = Writer::default();
        self.0.iter().for_each(|person| person.write(side, &mut out));
        out.finish()
    }

    /// Adds its people to an army, in our warband if it has one. One who is there already keeps their place, and their
    /// squad unless it gives one.
    pub fn join(self, army: &mut Army) {
        let places: HashMap<_, _> = army.people.iter().map(|person| person.name.key()).zip(0..).collect();
        let ours =
            army.troops().into_iter().find(|troop| troop.warband.is_some() && troop.warband == army.our_warband());
        let warband = ours.and_then(|troop| army.written_warband(&troop));
        for person in self.0 {
            match places.get(&person.name.key()).map(|&place: &usize| &mut army.people[place]) {
                Some(known) => {
                    *known = Person {
                        squad: person.squad.or(known.squad.take()),
                        warband: known.warband.take(),
                        is_fixed: person.is_fixed || known.is_fixed,
                        ..person
                    }
                }
                None => army.people.push(Person { warband: warband.clone(), ..person }),
            }
        }
        army.drop_orphaned_plans();
    }

    /// Its people of whom `army` says something else. Another of their own kits is no difference.
    pub fn overruled_in<'a>(&'a self, army: &Army) -> Vec<&'a Label> {
        let known: HashMap<_, _> = army.people.iter().map(|person| (person.name.key(), person)).collect();
        let differs = |own: &&Person| {
            known.get(&own.name.key()).is_some_and(|theirs| {
                let kit = if own.also.contains(&theirs.gear.kit) { theirs.gear.kit } else { own.gear.kit };
                (Gear { kit, ..own.gear }, own.hand, own.comes_percent)
                    != (theirs.gear, theirs.hand, theirs.comes_percent)
            })
        };
        self.0.iter().filter(differs).map(|person| &person.name).collect()
    }

    /// With its heading. It reads back as the same roster.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let heading = ["Name", "Kit", "Armour", "Helm", "Hand", "Experience", "Coming", "Also", "Squad", "Fixed"];
        let row = |Person { name, gear, hand, squad, comes_percent, also, is_fixed, .. }: &Person| {
            vec![
                name.to_string(),
                gear.kit.to_string(),
                bare_name(gear.armour).into(),
                if gear.helm == Helm::None { "none" } else { gear.helm.name().trim_end_matches(" helm") }.into(),
                hand.name().trim_end_matches("-handed").into(),
                gear.skill.to_string(),
                answer(*comes_percent),
                also.iter().map(|kit| kit.name()).collect::<Vec<_>>().join(", "),
                squad.as_deref().unwrap_or_default().into(),
                if *is_fixed { "yes" } else { "" }.into(),
            ]
        };
        [heading.map(String::from).into()].into_iter().chain(self.0.iter().map(row)).collect()
    }
}

/// As the Coming column has it.
fn answer(comes_percent: f32) -> String {
    match comes_percent {
        0.0 => "no".into(),
        50.0 => "maybe".into(),
        100.0 => "yes".into(),
        percent => format!("{percent}%"),
    }
}

/// How a sheet's columns are filled in, which decides what some of their cells mean.
#[derive(Clone, Copy)]
struct Habits {
    /// A blank among ticks is a no.
    coming_is_ticked: bool,
    has_ticks: EnumMap<Column, bool>,
    armour_is_in_shares: bool,
}

impl Habits {
    /// An `x` is a tick, except beside real ones.
    fn is_crossed_out(self, record: Record<Column>, column: Column) -> bool {
        self.has_ticks[column] && cells::is_a_cross(record.cell(column))
    }
}

/// The one that they bring, and any others.
fn kits_of(record: Record<Column>, habits: Habits, problems: &mut Problems) -> (Option<Kit>, Vec<Kit>) {
    let kit = record.need(Column::Kit, problems, |cell| {
        cells::kit(cell).map_err(|why| match cells::kits(cell).is_ok_and(|kits| kits.len() > 1) {
            true => Fault(format!("{} is more than one kit; put the others in a column headed Also", quoted(cell))),
            false => why,
        })
    });
    let shielded = kit.filter(|_| !habits.is_crossed_out(record, Column::Shield));
    let kit =
        shielded.and_then(|kit| record.read(Column::Shield, problems, |cell| cells::with_shield(kit, cell))).or(kit);
    // A shield alone goes with the weapon that they have, and as a second weapon it is in their other hand.
    let second = Some(record.cell(Column::Also)).filter(|cell| !cell.is_empty() && !Words::new(cell).sees_later("and"));
    let is_in_hand =
        record.title(Column::Also).is_some_and(|title| cell_is(title, &["secondary", "secondary weapon", "weapon 2"]));
    match kit.zip(second).and_then(|(kit, cell)| cells::kit(&format!("{kit}, {cell}")).ok()) {
        Some(shielded) if is_in_hand => (Some(shielded), Vec::new()),
        Some(shielded) => (kit, vec![shielded]),
        None => (kit, record.read(Column::Also, problems, cells::kits).unwrap_or_default()),
    }
}

/// Every cell is read, so that all of a row's faults are told at once.
fn person(record: Record<Column>, habits: Habits, problems: &mut Problems) -> Option<Person> {
    let label = |typed: &str| {
        Label::new(typed, LabelKind::Name).ok_or_else(|| Fault("a name needs a letter or a digit".into()))
    };
    let typed = format!("{} {}", record.cell(Column::Name), record.cell(Column::Surname));
    let name = record.need(Column::Name, problems, |_| label(&typed));
    if let Some(warning) = name.as_ref().and_then(|name| name.warning(&typed, LabelKind::Name)) {
        problems.warn(None, record.blame(Column::Name, &warning));
    }
    let (kit, also) = kits_of(record, habits, problems);
    let armour = record
        .read(Column::Armour, problems, |cell| cells::armour(cell, habits.armour_is_in_shares))
        .unwrap_or_default();
    let helm = record.read(Column::Helm, problems, cells::helm).unwrap_or_default();
    let skill = record.read(Column::Experience, problems, cells::skill).unwrap_or_default();
    let is_lefty = record.read(Column::Lefty, problems, |cell| {
        cells::is_yes(cell).or_else(|why| cells::hand(cell).map(|hand| hand == Hand::Left).or(Err(why)))
    });
    let hand = record.read(Column::Hand, problems, cells::hand).unwrap_or(
        if is_lefty == Some(true) && !habits.is_crossed_out(record, Column::Lefty) { Hand::Left } else { Hand::Right },
    );
    let comes_percent = match habits.coming_is_ticked {
        _ if habits.is_crossed_out(record, Column::Coming) => 0.0,
        true if record.cell(Column::Coming).is_empty() => 0.0,
        true => 100.0,
        false => record.read(Column::Coming, problems, cells::coming).unwrap_or(100.0),
    };
    let (squad, is_fixed) = (
        record.read(Column::Squad, problems, label),
        record.read(Column::Fixed, problems, cells::is_yes) == Some(true)
            && !habits.is_crossed_out(record, Column::Fixed),
    );
    let mut person =
        Person { hand, squad, comes_percent, is_fixed, ..Person::new(name?, Gear { kit: kit?, armour, helm, skill }) };
    also.into_iter().for_each(|kit| person.own(kit));
    Some(person)
}
