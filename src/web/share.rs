//! The scenario as a link, and as text: to copy, paste, edit, save and open.

use super::{
    pages::Page,
    ui::{Arrangement, Effect, Look, Ui},
};
use crate::{
    report::{Ink, plain},
    session::Session,
    text::{Header, Label, LabelKind},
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
            ui.button("Paste", Look::Plain).then(|| ui.effects.push(Effect::Paste));
            ui.button("Open a file", Look::Plain).then(|| ui.effects.push(Effect::Open));
        });
    });
    if !has_problems {
        ui.group(Arrangement::Card, "The text", |ui| text(ui, session));
    }
}

fn pass_on(ui: &mut Ui, session: &mut Session) {
    let header = session.scenario().header().clone();
    if let Some(typed) = ui.line("Name this battle", header.name.as_deref().unwrap_or("")) {
        let name = Label::new(&typed, LabelKind::Title);
        let warning = name.as_ref().and_then(|name| name.warning(&typed, LabelKind::Title));
        session.edit_header(Header { name, ..header }, None);
        session.notice = session.notice.take().or(warning.map(|warning| warning + "."));
    }
    ui.group(Arrangement::Buttons, "", |ui| {
        let (address, title) = (ui.device.address.clone(), session.scenario().title().to_owned());
        if ui.device.can_share
            && ui.button("Send the link", Look::Main)
            && let Some(url) = session.link(&address)
        {
            ui.effects.push(Effect::Share { title, url });
        }
        if ui.button("Copy link", if ui.device.can_share { Look::Plain } else { Look::Main })
            && let Some(link) = session.link(&address)
        {
            ui.effects.push(Effect::Copy {
                text: link,
                what: "a link to this battle",
                warning: session.notice.clone(),
            });
        }
        ui.button("Copy the text", Look::Plain).then(|| ui.copy(session.text_to_pass_on(), "the text"));
        if ui.button("Save a file", Look::Plain) {
            let name = format!("{}.txt", session.scenario().title());
            ui.effects.push(Effect::Save { name, text: session.text_to_pass_on() });
        }
    });
    ui.hint("The whole battle is in the link. Nothing is sent to any server.");
}

fn text(ui: &mut Ui, session: &mut Session) {
    let share = session.share();
    if let Some(typed) = ui.text_box("Scenario text", &share.text) {
        (share.text, share.is_typed, share.is_edited) = (typed, true, true);
    }
    let errors = share.problems.errors.iter().map(|problem| (Ink::Bad, problem));
    let warnings = share.problems.warnings.iter().map(|problem| (Ink::Warning, problem));
    errors.chain(warnings).take(MOST_PROBLEMS).for_each(|(ink, problem)| ui.text(plain(problem.to_string()).ink(ink)));
    ui.hint(format!("{} {}.", share.standing(), share.length()));
    let is_edited = share.is_edited;
    ui.group(Arrangement::Buttons, "", |ui| {
        if ui.button_if(is_edited, "Load from text", Look::Main) {
            session.load_text();
            session.share().wants_showing = true;
            if !session.share().is_edited {
                session.notice.get_or_insert_with(|| "Loaded.".into());
            } else if let Some(first) = session.share().problems.errors.first().map(ToString::to_string) {
                session.notice.get_or_insert(format!("Not all of it could be read: {first}."));
            }
        }
        ui.button_if(is_edited, "Discard typing", Look::Plain).then(|| session.reset_text());
    });
}

/// Says so, in place of any odds, if the scenario lacks lines of the text that it came from.
pub fn withholds_odds(ui: &mut Ui, session: &mut Session) -> bool {
    let share = session.share();
    let Some(why) = share.withholding() else { return false };
    ui.warning(why);
    ui.group(Arrangement::Buttons, "", |ui| {
        share.wants_showing |= ui.button("Mend it", Look::Plain);
        share.is_loaded_in_part &= !ui.button("Go on without it", Look::Plain);
    });
    true
}
