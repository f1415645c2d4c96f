//! One side's named people as a table, which a spreadsheet fills and is made from.

use bevy_egui::egui::{Align, Context, Layout, ScrollArea, TextWrapMode, Ui, Window, vec2};

use crate::{
    app::{
        shell::{
            Shell,
            entry::{number, text_line},
            widgets::{Explained, choice, hint, remover},
        },
        swordcraft::{troop_edits, view::View},
    },
    forms::{
        Remarks, fresh_name,
        swordcraft::{editing_armies, roster},
    },
    games::swordcraft::{
        model::{Gear, Hand, Side},
        roster::kits,
        scenario::{Army, Person, unused_name},
    },
    text::{Label, LabelKind, Vocabulary},
};

/// Each column's title, and its width in points.
const COLUMNS: [(&str, f32); 11] = [
    ("Coming", 94.0),
    ("Name", 112.0),
    ("Kit", 136.0),
    ("Armour", 124.0),
    ("Helm", 104.0),
    ("Lefty", 34.0),
    ("Experience", 80.0),
    ("Also owns", 120.0),
    ("Squad", 80.0),
    ("Fixed", 34.0),
    ("", 28.0),
];

pub fn show(ctx: &Context, shell: &mut Shell, view: &mut View) {
    if let Some(sheets) = shell.document().spreadsheet.take() {
        view.side = if view.roster.is_open { view.side } else { Side::Gold };
        view.roster.is_open = true;
        roster::take_in(shell, view.side, &mut view.roster.import, sheets);
    }
    let (side, room) = (view.side, ctx.screen_rect().size() - vec2(24.0, 150.0));
    let window = Window::new(format!("{}'s roster", side.title())).id("roster".into());
    let window = window.collapsible(false).resizable(false).max_size(room).default_size(room.min(vec2(1030.0, 600.0)));
    window.open(&mut view.roster.is_open).default_pos([12.0, 48.0]).show(ctx, |ui| {
        roster::show(ui, shell, side, &mut view.roster.import);
        editing_armies(ui, shell, |ui, draft, remarks| {
            let before = troop_edits::pinned(&draft.armies[side], &draft.armies[side].troops());
            let mut army = before.clone();
            if ui.button("Add someone").clicked() {
                let name = unused_name("Newcomer", |name| army.people.iter().any(|person| person.name.is(name)));
                let name = Label::new(&name, LabelKind::Name).expect("it has letters");
                army.people.insert(0, Person::new(name, Gear::default()));
            }
            table(ui, &mut army, remarks);
            if army != before {
                army.drop_orphaned_plans();
                draft.armies[side] = army;
            }
        });
    });
}

/// Only the rows in sight are laid out.
fn table(ui: &mut Ui, army: &mut Army, remarks: &mut Remarks) {
    let (height, mut removed) = (ui.spacing().interact_size.y + 4.0, None);
    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
    ScrollArea::horizontal().show(ui, |ui| {
        row(ui, height, |ui, title, _| drop(hint(ui, title)));
        ScrollArea::vertical().show_rows(ui, height, army.people.len(), |ui, rows| {
            for index in rows {
                ui.push_id(index, |ui| {
                    row(ui, height, |ui, title, width| match title {
                        "" => removed = remover(ui, "Take them off the roster").then_some(index).or(removed),
                        "Name" => name(ui, &mut army.people, index, width, remarks),
                        _ => cell(ui, &mut army.people[index], title, width, remarks),
                    });
                });
            }
        });
    });
    if let Some(index) = removed {
        army.people.remove(index);
    }
}

fn row(ui: &mut Ui, height: f32, mut cell: impl FnMut(&mut Ui, &str, f32)) {
    ui.horizontal(|ui| {
        for (title, width) in COLUMNS {
            ui.allocate_ui_with_layout(vec2(width, height), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(vec2(width, height));
                cell(ui, title, width - 8.0);
            });
        }
    });
}

fn name(ui: &mut Ui, people: &mut [Person], index: usize, width: f32, remarks: &mut Remarks) {
    let was = people[index].name.clone();
    text_line(ui, "name", width, "Name", &was, |typed| {
        let others = people.iter().map(|person| &*person.name).filter(|&name| name != &*was);
        people[index].name = fresh_name(remarks.label(typed, LabelKind::Name), others)?;
        Ok(())
    });
}

fn cell(ui: &mut Ui, person: &mut Person, title: &str, width: f32, remarks: &mut Remarks) {
    match title {
        "Coming" => {
            let mut comes = person.may_come();
            if ui.checkbox(&mut comes, "").on_hover_text(format!("{} is coming", person.name)).changed() {
                person.comes_percent = if comes { 100.0 } else { 0.0 };
            }
            ui.add(number(&mut person.comes_percent, 0.0..=100.0, "%").speed(1.0));
        }
        "Kit" => {
            let mut kit = person.gear.kit;
            choice(ui, title, width, &mut kit);
            person.take_up(kit);
        }
        "Armour" => drop(choice(ui, title, width, &mut person.gear.armour)),
        "Helm" => drop(choice(ui, title, width, &mut person.gear.helm)),
        "Experience" => drop(choice(ui, title, width, &mut person.gear.skill)),
        "Lefty" => {
            let mut is_lefty = person.hand == Hand::Left;
            ui.checkbox(&mut is_lefty, "");
            person.hand = if is_lefty { Hand::Left } else { Hand::Right };
        }
        "Also owns" => text_line(
            ui,
            title,
            width,
            "",
            &person.also.iter().map(|kit| kit.name()).collect::<Vec<_>>().join(", "),
            |typed| {
                let owned = kits(typed).map_err(|fault| fault.0)?;
                person.also.clear();
                for kit in owned {
                    person.own(kit);
                }
                Ok(())
            },
        ),
        "Squad" => text_line(ui, title, width, "by kit", person.squad.clone().as_deref().unwrap_or(""), |typed| {
            person.squad = remarks.label(typed, LabelKind::Name);
            Ok(())
        }),
        _ => {
            drop(ui.checkbox(&mut person.is_fixed, "").explained("The adviser leaves their kit, squad and place alone"))
        }
    }
}
