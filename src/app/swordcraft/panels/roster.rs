//! An army's squads, and the named people in them.

use crate::{
    app::{
        shell::prelude::*,
        swordcraft::{edits, prelude::*},
    },
    catalog::NAMES,
    games::swordcraft::scenario::{Army, Draft, Scenario, Squad, SquadSource, Step, Troop, limits, unused_name},
    text::{self, Label, LabelKind},
};

pub fn show(ui: &mut Ui, side: Side, draft: &mut Scenario, deployment: &Deployment, remarks: &mut Remarks) {
    let written = &deployment.scenario.armies[side];
    let has_banner = deployment.squads.iter().any(|unit| unit.side == side && unit.has(Kit::Banner));
    ui.menu_button("Add a squad", |ui| {
        for &kit in Kit::ALL {
            if ui.button(kit.title()).clicked() {
                let count = if kit.tier().is_melee() { 6 } else { 2 / kit.crew() };
                let gear = Gear { kit, ..Gear::default() };
                draft.armies[side].squads.push(Squad { count, gear, ..Squad::default() });
                ui.close_menu();
            }
        }
    });
    // Cards show the army as written, because one card's edit can renumber what the next refers to.
    for (index, troop) in written.troops().iter().enumerate() {
        let mut card = Card { side, written, troop, has_banner, edit: None };
        // A card that is being typed in must stay, or the typing would be lost.
        if_in_sight(ui, index, ui.ctx().wants_keyboard_input(), |ui| {
            egui::Frame::group(ui.style()).inner_margin(5).show(ui, |ui| {
                ui.set_width(ui.available_width());
                card.show(ui, remarks);
            });
        });
        if let Some(Err(why)) = card.edit.map(|edit| edit(draft)) {
            remarks.refuse(why);
        }
    }
}

type Edit<'a> = Box<dyn FnOnce(&mut Scenario) -> Result<(), String> + 'a>;

/// One squad's controls. At most one of them is used in a frame.
struct Card<'a> {
    side: Side,
    written: &'a Army,
    troop: &'a Troop,
    has_banner: bool,
    edit: Option<Edit<'a>>,
}

impl<'a> Card<'a> {
    fn change(&mut self, change: impl FnOnce(&mut Army, &Troop) + 'a) {
        self.try_change(|army, troop| {
            change(army, troop);
            Ok(())
        });
    }

    fn try_change(&mut self, change: impl FnOnce(&mut Army, &Troop) -> Result<(), String> + 'a) {
        let (side, troop) = (self.side, self.troop);
        self.edit = Some(Box::new(move |draft| change(&mut draft.armies[side], troop)));
    }

    fn show(&mut self, ui: &mut Ui, remarks: &mut Remarks) {
        let before = match self.troop.source {
            SquadSource::Statement(index) => self.written.squads[index].clone(),
            _ => Squad::default(),
        };
        let mut squad = before.clone();
        ui.horizontal(|ui| {
            if let Some(typed) = text_line(ui, "name", 112.0, "Name", &self.troop.name) {
                let (name, taken) = (remarks.label(&typed, LabelKind::Name), self.written.troops());
                self.try_change(move |army, troop| {
                    let others = taken.iter().map(|other| other.name.as_str()).filter(|&name| name != troop.name);
                    fresh_name(name, others).map(|name| edits::rename(army, troop, name))
                });
            }
            optional_choice(ui, "role", 96.0, "Usual role", &mut squad.role);
            if ui.button("🗑").on_hover_text("Remove this squad").clicked() {
                self.change(|army, troop| army.remove(std::slice::from_ref(troop)));
            }
        });
        if squad.count > 0 {
            let least = u32::from(self.troop.people.is_empty());
            gear(ui, &mut squad.gear, self.has_banner, |ui| {
                let count = number(&mut squad.count, least..=limits::FIGHTERS, "").speed(0.1);
                ui.add(count).on_hover_text("Fighters with no name");
            });
        }
        if squad != before {
            self.change(move |army, troop| {
                match troop.source {
                    SquadSource::Statement(index) => army.squads[index] = squad,
                    _ => edits::declare(army, troop).role = squad.role,
                }
                army.drop_orphaned_plans();
            });
        }
        let title = format!("Named fighters ({}) and plan", self.troop.people.len());
        let folded = CollapsingHeader::new(title).id_salt("people").default_open(!self.troop.people.is_empty());
        folded.show_unindented(ui, |ui| {
            self.people(ui, remarks);
            self.plan(ui);
        });
    }

    fn people(&mut self, ui: &mut Ui, remarks: &mut Remarks) {
        let people = &self.troop.people;
        if people.len() > 1 {
            hint(ui, "Each rank stands left to right in this order.");
        }
        for (place, &index) in people.iter().enumerate() {
            let mut person = self.written.people[index].clone();
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    let neighbours = [
                        ("⏶", "Stand further left", place.checked_sub(1)),
                        ("⏷", "Stand further right", Some(place + 1)),
                    ];
                    for (arrow, meaning, other) in neighbours {
                        let other = other.and_then(|other| people.get(other).copied());
                        let button = ui.add_enabled(other.is_some(), Button::new(arrow)).on_hover_text(meaning);
                        if let Some(other) = other.filter(|_| button.clicked()) {
                            self.change(move |army, _| army.people.swap(index, other));
                        }
                    }
                    let mut is_lefty = person.hand == Hand::Left;
                    ui.toggle_value(&mut is_lefty, "L").on_hover_text("Left-handed");
                    person.hand = if is_lefty { Hand::Left } else { Hand::Right };
                    let id = ui.make_persistent_id("open");
                    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
                    ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Truncate);
                    ui.toggle_value(&mut is_open, format!("{}, {}", person.name, person.gear.kit))
                        .on_hover_text("Change their name or gear");
                    ui.data_mut(|data| data.insert_temp(id, is_open));
                    is_open
                })
                .inner
                .then(|| self.person(ui, index, &mut person.gear, remarks));
            });
            if person != self.written.people[index] {
                self.change(move |army, _| {
                    army.people[index] = person;
                    army.drop_orphaned_plans();
                });
            }
        }
        if let Some(names) = text_line(ui, "enrol", f32::INFINITY, "Add names, with commas between", "") {
            let names = new_names(&names, self.written, remarks);
            self.change(move |army, troop| edits::enrol(army, troop, names));
        }
    }

    fn person(&mut self, ui: &mut Ui, index: usize, own: &mut Gear, remarks: &mut Remarks) {
        ui.horizontal(|ui| {
            if let Some(typed) = text_line(ui, "name", 180.0, "Name", &self.written.people[index].name) {
                let name = remarks.label(&typed, LabelKind::Name);
                self.try_change(move |army, _| {
                    let others = army.people.iter().enumerate().filter(|&(other, _)| other != index);
                    army.people[index].name = fresh_name(name, others.map(|(_, person)| &*person.name))?;
                    Ok(())
                });
            }
            if ui.button("Remove").clicked() {
                self.change(move |army, _| {
                    army.people.remove(index);
                    army.drop_orphaned_plans();
                });
            }
        });
        gear(ui, own, self.has_banner, |_| {});
        ui.separator();
    }

    fn plan(&mut self, ui: &mut Ui) {
        let (side, troop) = (self.side, self.troop);
        let plan = self.written.plans.iter().find(|plan| plan.squad.is(&troop.name));
        let steps = plan.iter().flat_map(|plan| &plan.steps).map(Step::to_string).collect::<Vec<_>>().join(", ");
        let Some(typed) = text_line(ui, "plan", f32::INFINITY, "Plan, such as: wait 20, flank left", &steps) else {
            return;
        };
        self.edit = Some(Box::new(move |draft| {
            draft.armies[side].plans.retain(|plan| !plan.squad.is(&troop.name));
            if !typed.trim().is_empty() {
                let statement = format!("{side} order {}, {}", troop.name, typed.replace(';', ","));
                let read = text::read(&statement, Draft::from(draft.clone()), NAMES);
                *draft = read.map_err(|problems| problems.errors[0].message.clone())?.0.scenario;
            }
            Ok(())
        }));
    }
}

/// `lead` goes in front of the kit.
fn gear(ui: &mut Ui, gear: &mut Gear, has_banner: bool, lead: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        lead(ui);
        choice(ui, "kit", 132.0, &mut gear.kit);
        choice(ui, "skill", 74.0, &mut gear.skill);
    });
    ui.horizontal(|ui| {
        ui.scope(|ui| {
            ui.set_max_width(118.0);
            ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Truncate);
            choice(ui, "armour", 116.0, &mut gear.armour);
        });
        choice(ui, "helm", 96.0, &mut gear.helm);
        ui.strong(format!("{} HP", RULES.hit_points(*gear, has_banner)));
    });
}

fn fresh_name<'a>(name: Option<Label>, mut others: impl Iterator<Item = &'a str>) -> Result<Label, String> {
    let name = name.ok_or("a name needs a letter or a digit")?;
    if others.any(|other| name.is(other)) { Err(format!("{name} is taken; choose another name")) } else { Ok(name) }
}

/// A second Sam is numbered, since refusing would lose the whole list.
fn new_names(typed: &str, army: &Army, remarks: &mut Remarks) -> Vec<Label> {
    let mut names: Vec<Label> = Vec::new();
    for name in typed.split([',', '\n', ';']) {
        let Some(name) = remarks.label(name, LabelKind::Name) else { continue };
        let is_taken =
            |name: &str| army.people.iter().map(|person| &person.name).chain(&names).any(|other| other.is(name));
        let unused = unused_name(&name, is_taken);
        if !name.is(&unused) {
            remarks.add(format!("There is already a {name}, so this one is {unused}"));
        }
        names.extend(Label::new(&unused, LabelKind::Name));
    }
    names
}
