//! One side's named people as a table, which a spreadsheet fills and is made from.

use bevy_egui::egui::{Align, Layout, ScrollArea, TextWrapMode, Window, vec2};

use super::{editing_armies, roster::fresh_name};
use crate::{
    app::{
        shell::prelude::*,
        swordcraft::{order_edits, prelude::*, troop_edits},
    },
    games::swordcraft::{
        roster::{self, Import, Roster},
        scenario::{Army, Person, Variable, unused_name},
    },
    text::{Label, LabelKind, counted, csv_text, printable, sheets},
};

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
const MOST_PROBLEMS: usize = 8;

pub fn show(ctx: &Context, shell: &mut Shell, view: &mut View) {
    if let Some(sheets) = shell.document().spreadsheet.take() {
        view.side = if view.roster.is_open { view.side } else { Side::Gold };
        view.roster = RosterView { is_open: true, import: Import::default() };
        take_in(shell, view.side, &mut view.roster.import, |import, army| *import = Import::begin(sheets, army));
    }
    let (side, room, RosterView { is_open, import }) =
        (view.side, ctx.screen_rect().size() - vec2(24.0, 150.0), &mut view.roster);
    let window =
        Window::new(format!("{}'s roster", side.title())).id("roster".into()).collapsible(false).resizable(false);
    window.open(is_open).max_size(room).default_size(room.min(vec2(1030.0, 600.0))).default_pos([12.0, 40.0]).show(
        ctx,
        |ui| {
            buttons(ui, shell, side, import);
            if let Some(choices) = import.choices() {
                ui.colored_label(WARNING, Import::QUESTION);
                let chosen =
                    ui.horizontal_wrapped(|ui| choices.iter().position(|title| ui.button(printable(title)).clicked()));
                if let Some(choice) = chosen.inner {
                    take_in(shell, side, import, |import, army| import.choose(choice, army));
                }
            }
            let problems = &import.problems;
            let all =
                problems.errors.iter().map(|of| (ERROR, of)).chain(problems.warnings.iter().map(|of| (WARNING, of)));
            all.clone()
                .take(MOST_PROBLEMS)
                .for_each(|(colour, problem)| drop(ui.colored_label(colour, &problem.message)));
            if !problems.errors.is_empty() {
                let more = all
                    .count()
                    .checked_sub(MOST_PROBLEMS + 1)
                    .map_or(String::new(), |more| format!("And {} more. ", more + 1));
                ui.colored_label(ERROR, more + "Nothing was taken from that spreadsheet, and the roster is as it was.");
            }
            editing_armies(ui, shell, |ui, draft, remarks| {
                let before = troop_edits::pinned(&draft.armies[side], &draft.armies[side].troops());
                let mut army = before.clone();
                table(ui, &mut army, remarks);
                if army != before {
                    army.drop_orphaned_plans();
                    draft.armies[side] = army;
                }
            });
        },
    );
}

fn take_in(shell: &mut Shell, side: Side, import: &mut Import, step: impl FnOnce(&mut Import, &mut Army)) {
    edit_army(shell, side, |army| step(import, army));
    import.report_to(&mut shell.document().left_out);
}

fn edit_army(shell: &mut Shell, side: Side, edit: impl FnOnce(&mut Army)) {
    let mut remarks = Remarks::default();
    shell.edit_with::<Deployment>(None, |draft| {
        if let Some(remark) = order_edits::edit_armies(draft, |draft| edit(&mut draft.armies[side])) {
            remarks.add(remark);
        }
    });
    remarks.tell(shell);
}

fn buttons(ui: &mut Ui, shell: &mut Shell, side: Side, import: &mut Import) {
    let army = &shell.scenario_of::<Deployment>().ready.clone().scenario.armies[side];
    ui.horizontal_wrapped(|ui| {
        ui.button("Open a spreadsheet...").clicked().then(|| shell.choose_file());
        if army.people.is_empty() {
            let example = || sheets(roster::EXAMPLE.as_bytes()).unwrap_or_default();
            if ui.button("Try the example").clicked() {
                take_in(shell, side, import, |import, army| *import = Import::begin(example(), army));
            }
        } else {
            let table = || csv_text(Roster(army.people.clone()).rows());
            ui.button("Save as CSV...").clicked().then(|| shell.save_as_csv("roster.csv", &table()));
        }
        if ui.button("Add someone").clicked() {
            let name = Label::new(
                &unused_name("Newcomer", |name| army.people.iter().any(|person| person.name.is(name))),
                LabelKind::Name,
            );
            shell.edit_with::<Deployment>(None, |draft| {
                draft.armies[side]
                    .people
                    .splice(..0, name.map(|name| Person::new(name, Gear::default())))
                    .for_each(drop)
            });
        }
        hint(ui, "Or drop a spreadsheet here, or paste its cells with their headings.");
    });
    let coming = army.people.iter().map(|person| person.comes_percent / 100.0).sum::<f32>();
    let unnamed = army.head_count() - army.people.len() as u32;
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("{} on the roster, of whom about {:.0} will come.", army.people.len(), coming + 0.0));
        if unnamed > 0 && !army.people.is_empty() {
            ui.colored_label(
                WARNING,
                format!("{} also has {} with no name.", side.title(), counted(unnamed, "fighter")),
            );
            if ui.button("Keep only the roster").clicked() {
                edit_army(shell, side, troop_edits::dismiss_the_unnamed);
            }
        }
        if army.size.is_some() || army.unknowns[Variable::Size].is_some() {
            ui.colored_label(WARNING, "Its size is set under reshaping, whoever comes.");
        }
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
                        "" => removed = remover(ui, "🗑", "Take them off the roster").then_some(index).or(removed),
                        "Name" => name(ui, &mut army.people, index, width, remarks),
                        _ => cell(ui, &mut army.people[index], title, width, remarks),
                    });
                });
            }
        });
    });
    removed.into_iter().for_each(|index| drop(army.people.remove(index)));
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
                let kits = roster::kits(typed).map_err(|fault| fault.0)?;
                person.also.clear();
                kits.into_iter().for_each(|kit| person.own(kit));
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
