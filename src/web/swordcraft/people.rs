//! Gold's roster: who is coming, and adding, renaming and removing people.

use crate::{
    forms::{Arrangement, ButtonStyle, Remarks, Widgets, fresh_name, swordcraft::editing_armies},
    games::swordcraft::{
        model::{Gear, Side},
        scenario::{Army, Person},
        troop_edits,
    },
    session::Session,
    text::LabelKind,
    web::ui::Ui,
};

const ANSWERS: [(&str, f32); 3] = [("Yes", 100.0), ("Maybe", 50.0), ("No", 0.0)];
/// The page is laid out again as the odds come in, so an army's worth of names would make it drag.
const MOST_LISTED: usize = 150;

/// `shown` is the index of the person whose gear is open.
pub fn show(ui: &mut Ui, session: &mut Session, shown: &mut usize) {
    editing_armies(ui, session, |ui, draft, remarks| {
        let army = &mut draft.armies[Side::Gold];
        army.people.iter_mut().take(MOST_LISTED).for_each(|person| answer(ui, person));
        if army.people.len() > MOST_LISTED {
            ui.hint(format!("And {} more, who are in the text under Share.", army.people.len() - MOST_LISTED));
        }
        ui.entry("Add a person", "Their name", |typed| {
            let name = fresh_name(remarks.label(typed, LabelKind::Name), army.people.iter().map(|one| &*one.name))?;
            let warband = army.newcomers_warband();
            *shown = army.people.len();
            army.people.push(Person { warband, ..Person::new(name, Gear::default()) });
            Ok(())
        });
        if !army.people.is_empty() {
            ui.fold("Names and gear", String::new(), |ui| edit(ui, army, shown, remarks));
        }
    });
}

fn answer(ui: &mut Ui, person: &mut Person) {
    ui.group(Arrangement::Setting, "", |ui| {
        let listed = ANSWERS.iter().position(|&(_, percent)| percent == person.comes_percent);
        let chance = if listed.is_none() { format!(", comes {}%", person.comes_percent) } else { String::new() };
        ui.caption(&person.name, &format!("{}{chance}", person.gear.kit));
        let picked =
            ui.radios(&format!("{} is coming", person.name), &ANSWERS.map(|(title, _)| title), listed.or(Some(1)));
        person.comes_percent = picked.map_or(person.comes_percent, |place| ANSWERS[place].1);
    });
}

/// One person's name and gear at a time.
fn edit(ui: &mut Ui, army: &mut Army, shown: &mut usize, remarks: &mut Remarks) {
    let names = army.people.iter().map(|person| person.name.to_string()).collect();
    *shown = (*shown).min(army.people.len() - 1);
    *shown = ui.menu("Person", names, *shown).unwrap_or(*shown);
    let shown = *shown;
    ui.line("Name", &army.people[shown].name.clone(), |typed| {
        let others = army.people.iter().enumerate().filter(|&(other, _)| other != shown).map(|(_, one)| &*one.name);
        army.people[shown].name = fresh_name(remarks.label(typed, LabelKind::Name), others)?;
        Ok(())
    });
    let (person, mut kit) = (army.people[shown].clone(), army.people[shown].gear.kit);
    let Person { gear, hand, .. } = &mut army.people[shown];
    ui.word("Kit", &mut kit);
    ui.word("Armour", &mut gear.armour);
    ui.word("Helm", &mut gear.helm);
    ui.word("Experience", &mut gear.skill);
    ui.word("Hand", hand);
    if kit != person.gear.kit {
        army.people[shown].take_up(kit);
    }
    if ui.button(&format!("Remove {}", person.name), ButtonStyle::Plain) {
        troop_edits::dismiss_all(army, |other| other.name == person.name);
    }
}
