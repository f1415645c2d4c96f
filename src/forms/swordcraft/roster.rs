//! Takes a spreadsheet into a side's roster, and says what came of it. Each front end lists the people in its own way.

use super::editing_armies;
use crate::{
    catalog::{Checked, Preset},
    forms::{Arrangement, ButtonStyle, Remarks, Request, Widgets},
    game::Game,
    games::swordcraft::{
        deployment::Deployment,
        model::Side,
        order_edits::edit_armies,
        roster::{EXAMPLE, Import, Roster},
        scenario::{Army, ArmyVariable, LineUp, Scenario},
        troop_edits::{clear_the_roster, dismiss_the_unnamed, stand_down},
    },
    report::{ReportColor, plain},
    session::Session,
    text::{Sheet, Vocabulary, counted, csv_text, printable, sheets},
};

/// How many of a spreadsheet's errors and warnings are listed.
const MOST_PROBLEMS: usize = 8;

/// Starts to import a spreadsheet. `import` keeps its problems, and any question that it raises, for [`show`].
pub fn take_in(session: &mut Session, side: Side, import: &mut Import, sheets: Vec<Sheet>) {
    advance(session, side, import, |import, army| *import = Import::begin(sheets, army));
}

fn advance(session: &mut Session, side: Side, import: &mut Import, step: impl FnOnce(&mut Import, &mut Army)) {
    let (mut remarks, open) = (Remarks::default(), session.scenario_of::<Deployment>().written());
    // Where the fighters stand does not count, since that stretches with the field.
    let fighters = |scenario: &Scenario| {
        let army = &scenario.armies[side];
        (army.people.clone(), Vec::from_iter(army.squads.iter().map(|squad| (squad.count, squad.gear))))
    };
    let is_a_preset = side == Side::Gold
        && Preset::of(Deployment::PROFILE.name).any(|preset| {
            open.header.name.as_deref() == Some(preset.title())
                && fighters(preset.scenario::<Checked<Deployment>>().written()) == fighters(open)
        });
    session.edit_with::<Deployment>(None, |draft| {
        let mut changed = draft.clone();
        // A preset's own army is only an example, so a first sheet takes its place, and the note about it goes.
        let remark = edit_armies(&mut changed, |draft| {
            if is_a_preset {
                draft.header.notes.clear();
                stand_down(&mut draft.armies[side]);
            }
            step(import, &mut draft.armies[side]);
        });
        if import.has_succeeded() {
            *draft = changed;
            remarks.extend(remark);
        }
    });
    remarks.tell(session);
    import.report_to(&mut session.document().left_out);
}

pub fn show(ui: &mut impl Widgets, session: &mut Session, side: Side, import: &mut Import) {
    let deployment = session.scenario_of::<Deployment>().ready.clone();
    let army = &deployment.scenario.armies[side];
    ui.group(Arrangement::Buttons, "", |ui| {
        for (label, request) in [("Open a spreadsheet", Request::Open), ("Paste its cells", Request::Paste)] {
            if ui.button(label, ButtonStyle::Plain) {
                ui.request(request);
            }
        }
        if army.people.is_empty() && ui.button("Try the example", ButtonStyle::Plain) {
            take_in(session, side, import, sheets(EXAMPLE.as_bytes()).unwrap_or_default());
        } else if !army.people.is_empty() && ui.button("Save as CSV", ButtonStyle::Plain) {
            ui.request(Request::save_csv("roster.csv", &csv_text(Roster(army.people.clone()).rows())));
        }
    });
    if let Some(choices) = import.choices() {
        ui.warning(format!("{} Nothing is taken from the sheet until you choose.", Import::QUESTION));
        let titles = choices.iter().map(|title| printable(title)).collect();
        if let Some(choice) = ui.drop_down(Import::QUESTION, titles, None) {
            advance(session, side, import, |import, army| import.choose(choice, army));
        }
    }
    problems(ui, import);
    editing_armies(ui, session, |ui, draft, _| head_count(ui, side, &mut draft.armies[side]));
    if let Some(reasons) = deployment.line_up_reasons().filter(|_| side == Side::Gold) {
        ui.hint(format!("In the line, {reasons}."));
    }
}

fn problems(ui: &mut impl Widgets, import: &Import) {
    let (errors, warnings) = (&import.problems.errors, &import.problems.warnings);
    let all = errors
        .iter()
        .map(|error| (ReportColor::Bad, error))
        .chain(warnings.iter().map(|warning| (ReportColor::Warning, warning)));
    for (ink, problem) in all.take(MOST_PROBLEMS) {
        ui.text(plain(&problem.message).ink(ink));
    }
    if errors.len() + warnings.len() > MOST_PROBLEMS {
        ui.hint(format!("And {} more.", errors.len() + warnings.len() - MOST_PROBLEMS));
    }
    if !errors.is_empty() {
        ui.text(plain("Nothing was taken from that spreadsheet, and the roster is as it was.").ink(ReportColor::Bad));
    }
}

fn head_count(ui: &mut impl Widgets, side: Side, army: &mut Army) {
    if army.people.is_empty() {
        return ui.hint("Bring in a spreadsheet with the columns Name and Kit, and tick who is coming.");
    }
    let coming: f32 = army.people.iter().map(|person| person.comes_percent / 100.0).sum();
    ui.hint(format!("{} on the roster, of whom about {coming:.0} will come.", army.people.len()));
    let mut is_auto = army.line_up == LineUp::Auto;
    ui.checkbox("Line them up for me", &mut is_auto);
    army.line_up = if is_auto { LineUp::Auto } else { LineUp::AsWritten };
    let unnamed = army.head_count() - army.people.len() as u32;
    if unnamed > 0 {
        ui.warning(format!("{} also has {} with no name.", side.title(), counted(unnamed, "fighter")));
        if ui.button("Keep only the roster", ButtonStyle::Plain) {
            dismiss_the_unnamed(army);
        }
    }
    if ui.button("Clear the roster", ButtonStyle::Quiet) {
        clear_the_roster(army);
    }
    if army.size.is_some() || army.unknowns[ArmyVariable::Size].is_some() {
        ui.warning("The army's size is set, whoever comes.");
    }
}
