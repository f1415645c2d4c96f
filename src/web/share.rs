//! The scenario as a link, and as text: to copy, paste, edit, save and open.

use super::{
    pages::Page,
    ui::{Effect, Ui},
};
use crate::{
    forms::{Arrangement, Button, ButtonStyle, Remarks, Request, Widgets},
    report::{ReportColor, plain},
    session::Session,
    text::{Header, LabelKind},
};

pub const PAGE: Page = Page { title: "Share", icon: "share", is_a_form: false };
const MOST_PROBLEMS: usize = 30;

/// Text that has something wrong with it comes first.
pub fn show(ui: &mut Ui, session: &mut Session) {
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

fn pass_on(ui: &mut Ui, session: &mut Session) {
    let header = session.scenario().header().clone();
    ui.line("Name this battle", header.name.clone().as_deref().unwrap_or(""), |typed| {
        let mut remarks = Remarks::default();
        session.edit_header(Header { name: remarks.label(typed, LabelKind::Title), ..header }, None);
        remarks.tell(session);
        Ok(())
    });
    ui.group(Arrangement::Buttons, "", |ui| {
        let (address, title) = (ui.device.address.clone(), session.scenario().title().to_owned());
        if ui.device.can_share
            && ui.button("Send the link", ButtonStyle::Main)
            && let Some(url) = session.link(&address)
        {
            ui.effects.push(Effect::Share { title, url });
        }
        if ui.button("Copy link", if ui.device.can_share { ButtonStyle::Plain } else { ButtonStyle::Main })
            && let Some(link) = session.link(&address)
        {
            ui.request(Request::Copy { text: link, what: "a link to this battle", warning: session.notice.clone() });
        }
        if ui.button("Copy the text", ButtonStyle::Plain) {
            ui.copy(session.text_to_share(), "the text");
        }
        if ui.button("Save a file", ButtonStyle::Plain) {
            let name = format!("{}.txt", session.scenario().title());
            ui.request(Request::Save { name, text: session.text_to_share() });
        }
    });
    ui.hint("The whole battle is in the link. Nothing is sent to any server.");
}

fn text(ui: &mut Ui, session: &mut Session) {
    let share = session.share();
    if let Some(typed) = ui.text_box("Scenario text", &share.text) {
        (share.text, share.is_typed, share.is_edited) = (typed, true, true);
    }
    let errors = share.problems.errors.iter().map(|problem| (ReportColor::Bad, problem));
    let warnings = share.problems.warnings.iter().map(|problem| (ReportColor::Warning, problem));
    errors.chain(warnings).take(MOST_PROBLEMS).for_each(|(ink, problem)| ui.text(plain(problem.to_string()).ink(ink)));
    ui.hint(format!("{} {}.", share.standing(), share.length()));
    let is_edited = share.is_edited;
    ui.group(Arrangement::Buttons, "", |ui| {
        if ui.press(Button::new("Load from text", ButtonStyle::Main).enabled(is_edited)) {
            session.load_text();
            session.share().wants_showing = true;
            if !session.share().is_edited {
                session.notice.get_or_insert_with(|| "Loaded.".into());
            } else if let Some(first) = session.share().problems.errors.first().map(ToString::to_string) {
                session.notice.get_or_insert(format!("Not all of it could be read: {first}."));
            }
        }
        if ui.press(Button::new("Discard typing", ButtonStyle::Plain).enabled(is_edited)) {
            session.reset_text();
        }
    });
}
