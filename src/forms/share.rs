//! The scenario as a link, and as text: to copy, paste, edit, save and open.

use super::{Arrangement, ButtonStyle, Remarks, Request, Widgets};
use crate::{
    report::{ReportColor, plain},
    session::Session,
    text::{Header, LabelKind, printable},
};

const MOST_PROBLEMS: usize = 30;
/// How many characters of a faulty line are shown under its problem.
const LONGEST_QUOTE: usize = 90;

/// Text that has something wrong with it comes first.
pub fn show(ui: &mut impl Widgets, session: &mut Session) {
    let has_problems = session.share().problems != Default::default();
    if has_problems {
        ui.group(Arrangement::Card, "The text", |ui| text(ui, session));
    }
    ui.group(Arrangement::Card, "Pass it on", |ui| pass_on(ui, session));
    ui.group(Arrangement::Card, "Bring one in", |ui| {
        ui.hint("A link, a scenario, a battle as a forum or a book gives it, or a roster's cells.");
        ui.group(Arrangement::Buttons, "", |ui| {
            for (label, request) in [("Paste", Request::Paste), ("Open a file", Request::Open)] {
                if ui.button(label, ButtonStyle::Plain) {
                    ui.request(request);
                }
            }
        });
    });
    if !has_problems {
        ui.group(Arrangement::Card, "The text", |ui| text(ui, session));
    }
}

/// A box for each note, and one for a new one. Emptying a box removes its note.
fn notes(ui: &mut impl Widgets, session: &mut Session) {
    let header = session.scenario().header().clone();
    for (index, note) in header.notes.iter().map(|note| &**note).chain([""]).enumerate() {
        ui.line(&format!("Note {}", index + 1), note, |typed| {
            let (mut remarks, mut header) = (Remarks::default(), header.clone());
            header.notes.splice(index..header.notes.len().min(index + 1), remarks.label(typed, LabelKind::Note));
            session.edit_header(header, None);
            remarks.tell(session);
            Ok(())
        });
    }
}

fn pass_on(ui: &mut impl Widgets, session: &mut Session) {
    let header = session.scenario().header().clone();
    ui.line("Name this battle", header.name.clone().as_deref().unwrap_or(""), |typed| {
        let mut remarks = Remarks::default();
        session.edit_header(Header { name: remarks.label(typed, LabelKind::Title), ..header }, None);
        remarks.tell(session);
        Ok(())
    });
    ui.fold("Notes", String::new(), |ui| notes(ui, session));
    ui.group(Arrangement::Buttons, "", |ui| {
        if let Some(address) = ui.link_address() {
            link_buttons(ui, session, &address);
        }
        if ui.button("Copy the text", ButtonStyle::Plain) {
            ui.copy(session.text_to_share(), "the text");
        }
        if ui.button("Save a file", ButtonStyle::Plain) {
            let name = format!("{}.txt", session.scenario().title());
            ui.request(Request::Save { name, text: session.text_to_share() });
        }
    });
    if ui.link_address().is_some() {
        if session.document().variant_on_show.is_some() {
            ui.warning("The link is to the variant that is on show. The text is still your own battle.");
        }
        ui.hint("The whole battle is in the link. Nothing is sent to any server.");
    }
}

fn link_buttons(ui: &mut impl Widgets, session: &mut Session, address: &str) {
    if ui.can_share()
        && ui.button("Send the link", ButtonStyle::Main)
        && let Some(url) = session.link(address)
    {
        ui.request(Request::Share { title: session.scenario().title().into(), url });
    }
    if ui.button("Copy link", if ui.can_share() { ButtonStyle::Plain } else { ButtonStyle::Main })
        && let Some(link) = session.link(address)
    {
        ui.request(Request::Copy { text: link, what: "a link to this battle", warning: session.notice.clone() });
    }
}

/// The buttons stand above the box, which may be taller than the screen.
fn text(ui: &mut impl Widgets, session: &mut Session) {
    let share = session.share();
    let errors = share.problems.errors.iter().map(|problem| (ReportColor::Bad, problem));
    let warnings = share.problems.warnings.iter().map(|problem| (ReportColor::Warning, problem));
    for (ink, problem) in errors.chain(warnings).take(MOST_PROBLEMS) {
        ui.text(plain(problem.to_string()).ink(ink));
        if let Some(line) = problem.line.and_then(|line| share.text.lines().nth(line - 1)).filter(|_| share.is_edited) {
            ui.hint(printable(&line.chars().take(LONGEST_QUOTE).collect::<String>()));
        }
    }
    ui.hint(share.standing());
    let is_edited = share.is_edited;
    match ui
        .buttons(&[("Load from text", ButtonStyle::Main, is_edited), ("Discard typing", ButtonStyle::Plain, is_edited)])
    {
        Some(0) => load(session),
        Some(_) => session.reset_text(),
        None => {}
    }
    let share = session.share();
    if let Some(typed) = ui.text_box("Scenario text", &share.text) {
        (share.text, share.is_typed, share.is_edited) = (typed, true, true);
    }
    ui.hint(format!("{}.", share.length()));
}

fn load(session: &mut Session) {
    session.load_text();
    session.share().wants_showing = true;
    if !session.share().is_edited {
        session.notice.get_or_insert_with(|| "Loaded.".into());
    } else if let Some(first) = session.share().problems.errors.first().map(ToString::to_string) {
        session.notice.get_or_insert(format!("Not all of it could be read: {first}."));
    }
}
