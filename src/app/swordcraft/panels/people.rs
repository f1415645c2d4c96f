//! The named people on a squad's card.

use bevy_egui::egui::{self, Ui};
use icondata_lu::{LuArrowDown, LuArrowUp};

use super::roster::{Removal, SquadCard, gear};
use crate::{
    app::{
        shell::{
            entry::text_line,
            icons::icon,
            widgets::{Explained, hint, remover},
        },
        swordcraft::troop_edits as edits,
    },
    forms::fresh_name,
    games::swordcraft::{
        model::Hand,
        scenario::{LineUp, unused_name},
    },
    text::{Label, LabelKind},
};

impl SquadCard<'_> {
    pub fn people(&mut self, ui: &mut Ui) {
        let (people, was_open, mut swap) = (self.troop.people.clone(), self.open.clone(), None);
        let is_auto = self.army.line_up == LineUp::Auto;
        if people.len() > 1 && is_auto {
            hint(ui, "They are lined up for you. To stand them by hand, untick that above. L is a left-hander.");
        } else if people.len() > 1 {
            hint(ui, "Each rank stands left to right in this order. L is a left-hander.");
        }
        for (place, &index) in people.iter().enumerate() {
            let is_open = was_open.as_ref() == Some(&self.army.people[index].name);
            let neighbours =
                [place.checked_sub(1), Some(place + 1)].map(|other| people.get(other.filter(|_| !is_auto)?).copied());
            ui.push_id(place, |ui| {
                swap = ui
                    .horizontal(|ui| self.row(ui, index, neighbours, is_open))
                    .inner
                    .map(|other| (index, other))
                    .or(swap);
                if is_open {
                    self.person(ui, index);
                }
            });
        }
        if let Some((one, other)) = swap {
            self.army.people.swap(one, other);
        }
        text_line(ui, "enrol", f32::INFINITY, "Add names, with commas between", "", |typed| {
            let names = self.new_names(typed);
            edits::enrol(self.army, &mut self.troop, names);
            Ok(())
        });
    }

    /// Draws one person's row. Returns the index of the neighbour to swap with, if an arrow was clicked.
    fn row(&mut self, ui: &mut Ui, index: usize, neighbours: [Option<usize>; 2], is_open: bool) -> Option<usize> {
        let (person, mut swap) = (&mut self.army.people[index], None);
        for ((arrow, meaning), other) in
            [(LuArrowUp.data, "Stand further left"), (LuArrowDown.data, "Stand further right")]
                .into_iter()
                .zip(neighbours)
        {
            let button = ui.add_enabled(other.is_some(), icon(arrow, meaning));
            swap = swap.or(other.filter(|_| button.clicked()));
        }
        let mut is_lefty = person.hand == Hand::Left;
        ui.toggle_value(&mut is_lefty, "L").explained("Left-handed");
        person.hand = if is_lefty { Hand::Left } else { Hand::Right };
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let name = ui.selectable_label(is_open, format!("{}, {}", person.name, person.gear.kit));
        if name.on_hover_text("Mark them on the field, and change their name or gear").clicked() {
            *self.open = (!is_open).then(|| person.name.clone());
        }
        swap
    }

    fn person(&mut self, ui: &mut Ui, index: usize) {
        ui.horizontal(|ui| {
            let was = self.army.people[index].name.clone();
            text_line(ui, "name", 180.0, "Name", &was, |typed| {
                let others = self.army.people.iter().map(|person| &*person.name).filter(|&name| name != &*was);
                let name = fresh_name(self.remarks.label(typed, LabelKind::Name), others)?;
                if self.open.as_ref() == Some(&was) {
                    *self.open = Some(name.clone());
                }
                self.army.people[index].name = name;
                Ok(())
            });
            if remover(ui, "Take them off the roster") {
                self.removal = Some(Removal::Person(index));
            }
        });
        gear(ui, &mut self.army.people[index].gear, self.has_banner, |_| {});
        ui.separator();
    }

    /// Splits a typed list into names. A duplicate gets a number, since refusing it would lose the whole list.
    fn new_names(&mut self, typed: &str) -> Vec<Label> {
        let mut names: Vec<Label> = Vec::new();
        for name in typed.split([',', '\n', ';']) {
            let Some(name) = self.remarks.label(name, LabelKind::Name) else { continue };
            let taken = || self.army.people.iter().map(|person| &person.name).chain(&names);
            let unused = unused_name(&name, |name| taken().any(|other| other.is(name)));
            if !name.is(&unused) {
                self.remarks.add(format!("There is already a {name}, so this one is {unused}"));
            }
            names.extend(Label::new(&unused, LabelKind::Name));
        }
        names
    }
}
