//! The editor for an army's squads, with a card for each.

use std::collections::HashMap;

use bevy_egui::egui::{CollapsingHeader, ComboBox, TextWrapMode, Ui};

use crate::{
    app::{
        shell::{
            entry::{number, text_line},
            theme,
            widgets::{Explained, choice, hint, if_in_sight, menu, optional_choice, remover},
        },
        swordcraft::troop_edits as edits,
    },
    forms::{Remarks, fresh_name, swordcraft::army::add_a_squad},
    games::swordcraft::{
        model::{Gear, RULES},
        scenario::{Army, Squad, SquadSource, Step, Troop, limits, read_steps},
    },
    text::{Label, LabelKind, Words, parse_whole},
};

/// One squad's controls. They edit the army directly, except that a removal waits until all the cards are drawn,
/// because it would shift the indices that later cards use.
pub struct SquadCard<'a> {
    pub army: &'a mut Army,
    pub troop: Troop,
    troops: &'a [Troop],
    pub has_banner: bool,
    /// The named fighter whose gear is expanded.
    pub open: &'a mut Option<Label>,
    pub remarks: &'a mut Remarks,
    pub removal: Option<Removal>,
}

pub enum Removal {
    Squad,
    Person(usize),
}

/// A stable egui id for each squad's name, and a counter for new ids. An id survives a rename, so that the squad's card
/// keeps its state.
#[derive(Clone, Default)]
struct CardIds(HashMap<String, usize>, usize);

impl CardIds {
    fn of(&mut self, name: &str) -> usize {
        self.1 += 1;
        *self.0.entry(name.into()).or_insert(self.1)
    }
}

pub fn show(ui: &mut Ui, written: &mut Army, has_banner: bool, open: &mut Option<Label>, remarks: &mut Remarks) {
    let (troops, id) = (written.troops(), ui.id().with("keys"));
    let before = edits::pinned(written, &troops);
    let (mut army, mut removal) = (before.clone(), None);
    let mut keys: CardIds = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    add_a_squad(ui, &mut army);
    for troop in &troops {
        let mut card = SquadCard {
            army: &mut army,
            troop: troop.clone(),
            troops: &troops,
            has_banner,
            open,
            remarks,
            removal: None,
        };
        // While the user types, off-screen cards are drawn too, or scrolling away would lose the typing.
        if_in_sight(ui, keys.of(&troop.name), ui.ctx().wants_keyboard_input(), |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(ui.available_width());
                card.show(ui);
            });
        });
        if let Some(key) = keys.0.remove(&troop.name) {
            keys.0.insert(card.troop.name.clone(), key);
        }
        removal = card.removal.map(|what| (card.troop, what)).or(removal);
    }
    ui.data_mut(|data| data.insert_temp(id, keys));
    match removal {
        Some((troop, Removal::Squad)) => edits::disband(&mut army, &troop),
        Some((troop, Removal::Person(person))) => edits::dismiss(&mut army, &troop, person),
        None => {}
    }
    if army != before {
        *written = army;
    }
}

impl SquadCard<'_> {
    fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| self.heading(ui));
        self.warband(ui);
        let (unnamed, usual) = (edits::unnamed(self.army, &self.troop), edits::usual_gear(self.army, &self.troop));
        let (mut count, mut chosen, least) = (unnamed, usual, u32::from(self.troop.people.is_empty()).min(unnamed));
        gear(ui, &mut chosen, self.has_banner, |ui| {
            ui.add(number(&mut count, least..=limits::FIGHTERS, "").speed(0.1)).explained("Fighters with no name");
        });
        if count != unnamed {
            edits::set_unnamed(self.army, &mut self.troop, count);
        }
        if chosen != usual {
            edits::re_equip(self.army, &mut self.troop, chosen);
        }
        let people = self.troop.people.iter().map(|&person| &self.army.people[person]);
        let others: Vec<_> = people.filter(|person| person.gear != chosen).map(|person| &*person.name).collect();
        match others[..] {
            [] => {}
            [one] => drop(hint(ui, format!("{one} has gear of their own."))),
            [.., last] if others.len() <= 4 => {
                hint(ui, format!("{} and {last} have gear of their own.", others[..others.len() - 1].join(", ")));
            }
            _ => drop(hint(ui, format!("{} of the named have gear of their own.", others.len()))),
        }
        let title = format!("Named fighters ({}) and plan", self.troop.people.len());
        let folded = CollapsingHeader::new(title).id_salt("people").default_open(!self.troop.people.is_empty());
        folded.show_unindented(ui, |ui| {
            self.people(ui);
            self.plan(ui);
            self.lefties_and_fixed(ui);
        });
    }

    fn heading(&mut self, ui: &mut Ui) {
        text_line(ui, "name", 112.0, "Name", &self.troop.name.clone(), |typed| {
            let others = self.troops.iter().map(|other| other.name.as_str()).filter(|&name| name != self.troop.name);
            let name = fresh_name(self.remarks.label(typed, LabelKind::Name), others)?;
            edits::rename(self.army, &mut self.troop, self.troops, name);
            Ok(())
        });
        let given = self.statement().and_then(|squad| squad.role);
        let mut role = given;
        optional_choice(ui, "role", 96.0, "Usual role", &mut role);
        if role != given {
            self.army.statement(&mut self.troop).role = role;
        }
        if remover(ui, "Remove this squad") {
            self.removal = Some(Removal::Squad);
        }
    }

    fn warband(&mut self, ui: &mut Ui) {
        if self.army.warbands.is_empty() {
            return;
        }
        let mut chosen = self.troop.warband;
        let title = |warband: Option<usize>| {
            warband.map_or("Of no warband".into(), |at| format!("Of {}", self.army.warbands[at].name))
        };
        menu(ui, ComboBox::from_id_salt("warband").width(170.0).truncate(), &title(chosen), |ui| {
            for warband in [None].into_iter().chain((0..self.army.warbands.len()).map(Some)) {
                ui.selectable_value(&mut chosen, warband, title(warband));
            }
        });
        if chosen != self.troop.warband {
            edits::transfer(self.army, &self.troop, chosen);
        }
    }

    fn lefties_and_fixed(&mut self, ui: &mut Ui) {
        let (lefties, was_fixed) = self.statement().map_or((None, false), |squad| (squad.lefties, squad.is_fixed));
        let shown = lefties.map_or(String::new(), |quota| quota.to_string());
        text_line(ui, "lefties", f32::INFINITY, "Its own left-handers, such as: 2, or 20%", &shown, |typed| {
            let read = |words: &mut Words| words.quota("lefties", limits::FIGHTERS);
            let quota = (!typed.trim().is_empty()).then(|| parse_whole(typed, read)).transpose();
            quota.map(|quota| self.army.statement(&mut self.troop).lefties = quota).map_err(|fault| fault.0)
        });
        let mut is_fixed = was_fixed;
        ui.checkbox(&mut is_fixed, "Fixed").explained("The adviser leaves it alone, and its commander keeps it whole");
        if is_fixed != was_fixed {
            self.army.statement(&mut self.troop).is_fixed = is_fixed;
        }
    }

    fn statement(&self) -> Option<&Squad> {
        if let SquadSource::Statement(index) = self.troop.source { self.army.squads.get(index) } else { None }
    }

    fn plan(&mut self, ui: &mut Ui) {
        let plan = self.army.plans.iter().find(|plan| plan.squad.is(&self.troop.name));
        let steps = plan.iter().flat_map(|plan| &plan.steps).map(Step::to_string).collect::<Vec<_>>().join(", ");
        text_line(ui, "plan", f32::INFINITY, "Plan, such as: wait 20, flank left", &steps, |typed| {
            let steps = read_steps(&mut Words::new(&typed.replace(';', ","))).map_err(|fault| fault.0)?;
            edits::set_plan(self.army, &self.troop, steps);
            Ok(())
        });
    }
}

/// Draws the menus for kit, skill, armour and helm. `lead` draws anything that goes before the kit's menu.
pub fn gear(ui: &mut Ui, gear: &mut Gear, has_banner: bool, lead: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        lead(ui);
        choice(ui, "kit", 138.0, &mut gear.kit);
        choice(ui, "skill", 74.0, &mut gear.skill);
    });
    ui.horizontal(|ui| {
        ui.scope(|ui| {
            ui.set_max_width(132.0);
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            choice(ui, "armour", 130.0, &mut gear.armour);
        });
        choice(ui, "helm", 96.0, &mut gear.helm);
        ui.strong(format!("{} HP", RULES.hit_points(*gear, has_banner)));
    });
}
