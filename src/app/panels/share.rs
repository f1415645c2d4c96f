//! The scenario as text: to copy, paste, edit, save and open.

use bevy_egui::egui::{Button, FontId, Id, TextEdit, Ui};

use super::widgets::{ERROR, WARNING, hint, label, text_line};
use crate::{
    app::{host, playground::Playground},
    catalog::link,
    text::{Header, LabelKind},
};

const MOST_PROBLEMS: usize = 30;
const CHAT_LIMIT: usize = 2000;

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    let name = playground.scenario().header().name.clone();
    if let Some(typed) = text_line(ui, "title", f32::INFINITY, "Name this battle", name.as_deref().unwrap_or("")) {
        let header = Header { name: label(ui, &typed, LabelKind::Title), ..playground.scenario().header().clone() };
        playground.edit_header(header, None);
    }
    ui.horizontal_wrapped(|ui| buttons(ui, playground));

    let share = &mut playground.share;
    let errors = share.problems.errors.iter().map(|problem| (ERROR, problem));
    for (colour, problem) in
        errors.chain(share.problems.warnings.iter().map(|problem| (WARNING, problem))).take(MOST_PROBLEMS)
    {
        ui.colored_label(colour, problem.to_string());
        let line = problem.line.and_then(|line| share.text.lines().nth(line - 1)).filter(|_| share.is_edited);
        if let Some(line) = line {
            hint(ui, line.chars().take(90).collect::<String>());
        }
    }
    // There is always a line here, so that the box does not move under the first key.
    hint(
        ui,
        if share.is_edited {
            "This text is not loaded. The battle is as it was."
        } else {
            "Edit it here, and then load it."
        },
    );
    let editor = TextEdit::multiline(&mut share.text)
        .id(Id::new("scenario text"))
        .font(FontId::monospace(11.0))
        .desired_width(f32::INFINITY)
        .desired_rows(16);
    share.is_typed |= ui.add(editor).changed();
    share.is_edited |= share.is_typed;
    let length = share.text.chars().count();
    let fit = if length <= CHAT_LIMIT {
        "fits one Discord message"
    } else {
        "too long for one Discord message; send it as a file"
    };
    hint(ui, format!("{length} characters: {fit}. A file can also be dropped on the window."));
}

fn buttons(ui: &mut Ui, playground: &mut Playground) {
    if ui.button("Copy").clicked() {
        playground.copy(ui.ctx(), playground.share.text.clone(), "the text");
    }
    if let Some(address) = host::link_base()
        && ui.button("Copy link").clicked()
    {
        match link::fragment(&playground.scenario(), playground.run()) {
            Ok(fragment) => playground.copy(ui.ctx(), address + &fragment, "a link to this battle"),
            Err(why) => playground.notice = Some(format!("No link was made: {why}.")),
        }
    }
    // A phone has no Ctrl+V.
    #[cfg(target_family = "wasm")]
    if ui.button("Paste").clicked() {
        host::paste();
    }
    if ui.button("Load from text").clicked() {
        playground.load_text();
    }
    let is_free = playground.dialog.is_none();
    if ui.add_enabled(is_free, Button::new("Save...")).clicked() {
        playground.save_as(&format!("{}.txt", playground.scenario().title()), playground.share.text.clone());
    }
    if ui.add_enabled(is_free, Button::new("Open...")).clicked() {
        playground.choose_file();
    }
    if ui.add_enabled(playground.share.is_edited, Button::new("Discard typing")).clicked() {
        playground.reset_text();
    }
}
