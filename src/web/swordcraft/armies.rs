//! Who is coming, and what each side brings.

use crate::{
    games::swordcraft::{
        deployment::Deployment,
        model::{Doctrine, Gear, Kit, Side},
        order_edits,
        roster::{self, Import, Roster},
        scenario::{Army, Person, Scenario, Squad, Variable, limits},
        troop_edits,
    },
    report::{Ink, plain},
    session::Session,
    text::{Sheet, Vocabulary, counted, csv_text, printable, sheets, whole_cell},
    web::{
        pages::editing,
        ui::{Arrangement, Effect, Look, Ui},
    },
};

const ANSWERS: [(&str, f32); 3] = [("Yes", 100.0), ("Maybe", 50.0), ("No", 0.0)];
const MOST_PROBLEMS: usize = 8;
/// The page is laid out again as the odds come in, so an army's worth of names would make it drag.
const MOST_LISTED: usize = 150;

#[derive(Default)]
pub struct Armies {
    /// Of the last spreadsheet.
    import: Import,
}

impl Armies {
    pub fn take_in(&mut self, session: &mut Session, sheets: Vec<Sheet>) {
        self.import(session, |import, army| *import = Import::begin(sheets, army));
    }

    fn import(&mut self, session: &mut Session, step: impl FnOnce(&mut Import, &mut Army)) {
        edit_gold(session, |army| step(&mut self.import, army));
        self.import.report_to(&mut session.document().left_out);
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.group(Arrangement::Card, "Gold's roster", |ui| self.roster(ui, session));
        editing_armies(session, |draft| {
            let sides = draft.armies.iter_mut();
            let refusals =
                sides.map(|(side, army)| ui.group(Arrangement::Card, &side.title(), |ui| side_of(ui, side, army)));
            refusals.fold(None, Option::or)
        });
    }

    fn roster(&mut self, ui: &mut Ui, session: &mut Session) {
        if let Some(choices) = self.import.choices() {
            ui.warning(format!("{} Nothing is taken from the sheet until you choose.", Import::QUESTION));
            if let Some(choice) = ui.picker(Import::QUESTION, choices.iter().map(|title| printable(title)).collect()) {
                self.import(session, |import, army| import.choose(choice, army));
            }
        }
        let errors = self.import.problems.errors.iter().map(|problem| (Ink::Bad, problem));
        let all = errors.chain(self.import.problems.warnings.iter().map(|problem| (Ink::Warning, problem)));
        all.take(MOST_PROBLEMS).for_each(|(ink, problem)| ui.text(plain(&problem.message).ink(ink)));
        if !self.import.problems.errors.is_empty() {
            ui.text(plain("Nothing was taken from that spreadsheet, and the roster is as it was.").ink(Ink::Bad));
        }
        edit_gold(session, |army| people(ui, army));
        let people = session.scenario_of::<Deployment>().written().armies[Side::Gold].people.clone();
        ui.group(Arrangement::Buttons, "", |ui| {
            ui.button("Open a spreadsheet", Look::Plain).then(|| ui.effects.push(Effect::Open));
            ui.button("Paste its cells", Look::Plain).then(|| ui.effects.push(Effect::Paste));
            if people.is_empty() && ui.button("Try the example", Look::Plain) {
                self.take_in(session, sheets(roster::EXAMPLE.as_bytes()).unwrap_or_default());
            } else if !people.is_empty() && ui.button("Save as CSV", Look::Plain) {
                // Without the mark, Excel takes UTF-8 for the machine's own code page.
                let text = format!("\u{feff}{}", csv_text(Roster(people).rows()));
                ui.effects.push(Effect::Save { name: "roster.csv".into(), text });
            }
        });
    }
}

/// For controls that may rename or remove a squad that has orders.
fn editing_armies(session: &mut Session, controls: impl FnOnce(&mut Scenario) -> Option<String>) {
    editing::<Deployment>(session, |draft| {
        let mut refusal = None;
        order_edits::edit_armies(draft, |draft| refusal = controls(draft)).or(refusal)
    });
}

fn edit_gold(session: &mut Session, edit: impl FnOnce(&mut Army)) {
    editing_armies(session, |draft| {
        edit(&mut draft.armies[Side::Gold]);
        None
    });
}

fn people(ui: &mut Ui, army: &mut Army) {
    if army.people.is_empty() {
        return ui.hint("Bring in a spreadsheet with the columns Name and Kit, and tick who is coming.");
    }
    let coming = army.people.iter().map(|person| person.comes_percent / 100.0).sum::<f32>();
    ui.hint(format!("{} on the roster, of whom about {:.0} will come.", army.people.len(), coming + 0.0));
    let unnamed = army.head_count() - army.people.len() as u32;
    if unnamed > 0 {
        ui.warning(format!("Gold also has {} with no name.", counted(unnamed, "fighter")));
        ui.button("Keep only the roster", Look::Plain).then(|| troop_edits::dismiss_the_unnamed(army));
    }
    army.people.iter_mut().take(MOST_LISTED).for_each(|person| answer(ui, person));
    if army.people.len() > MOST_LISTED {
        ui.hint(format!("And {} more, who are in the text under Share.", army.people.len() - MOST_LISTED));
    }
}

fn answer(ui: &mut Ui, person: &mut Person) {
    ui.group(Arrangement::Setting, "", |ui| {
        let listed = ANSWERS.iter().position(|&(_, percent)| percent == person.comes_percent);
        let chance = if listed.is_none() { format!(", comes {}%", person.comes_percent) } else { String::new() };
        ui.caption(&*person.name, format!("{}{chance}", person.gear.kit));
        let picked =
            ui.radios(&format!("{} is coming", person.name), &ANSWERS.map(|(title, _)| title), listed.or(Some(1)));
        person.comes_percent = picked.map_or(person.comes_percent, |place| ANSWERS[place].1);
    });
}

/// Gives why something that was typed was not taken.
fn side_of(ui: &mut Ui, side: Side, army: &mut Army) -> Option<String> {
    let unknown = army.unknowns[Variable::Doctrine].is_some();
    let mut doctrines = Vec::from_iter(Doctrine::ALL.iter().map(|doctrine| doctrine.title()));
    doctrines.extend(unknown.then(|| "Not known".into()));
    let chosen = if unknown { Doctrine::ALL.len() } else { army.doctrine as usize };
    let picked = ui.menu(&format!("{}'s doctrine", side.title()), doctrines, chosen);
    if let Some(place) = picked.filter(|&place| place < Doctrine::ALL.len()) {
        Variable::Doctrine.set(army, Some(place as f32));
    }
    (!unknown).then(|| ui.hint(format!("{}.", army.doctrine.summary())));
    let mut refusal = None;
    // Whatever else is set or drawn for the whole side is shown, since it overrides the squads below.
    for &variable in Variable::ALL.iter().filter(|&&variable| unknown || variable != Variable::Doctrine) {
        let Some(written) = variable.written(army) else { continue };
        match ui.line(&format!("{}'s {variable}", side.title()), &written).as_deref().map(str::trim) {
            Some("") => variable.set(army, None),
            Some(typed) => {
                let mut read = army.clone();
                let outcome = whole_cell(typed, |words| variable.read(words, &mut read)).map(|()| *army = read);
                refusal = outcome.err().map(|fault| format!("Not changed: {}", fault.0));
            }
            None => {}
        }
    }
    squads(ui, side, army);
    refusal
}

fn squads(ui: &mut Ui, side: Side, written: &mut Army) {
    let troops = written.troops();
    let before = troop_edits::pinned(written, &troops);
    let mut army = before.clone();
    for mut troop in troops {
        let (was, gear) = (troop_edits::unnamed(&before, &troop), troop_edits::usual_gear(&before, &troop));
        if was == 0 {
            continue;
        }
        let (mut count, crew) = (was.div_ceil(gear.kit.crew()), gear.kit.crew());
        ui.group(Arrangement::Setting, "", |ui| {
            ui.caption(&troop.name, format!("{}, {}", gear.kit, gear.armour));
            ui.stepper(&format!("{}'s {}", side.title(), troop.name), &mut count, 0..=limits::FIGHTERS);
        });
        match count {
            0 if troop.people.is_empty() => troop_edits::disband(&mut army, &troop),
            _ if count != was.div_ceil(crew) => troop_edits::set_unnamed(&mut army, &mut troop, count * crew),
            _ => {}
        }
    }
    if let Some(place) =
        ui.picker(&format!("Add a squad to {}", side.title()), Kit::ALL.iter().map(|kit| kit.title()).collect())
    {
        let (mut squad, kit) = (Squad::default(), Kit::ALL[place]);
        squad.man(if kit.tier().is_melee() { 6 } else { 2 }, Gear { kit, ..Gear::default() });
        army.squads.push(squad);
    }
    if army != before {
        *written = army;
    }
}
