//! The scenario as text: to copy, paste, edit, save and open.

use bevy_egui::egui::{Button, FontId, Id, TextEdit, Ui};

use super::{
    Shell,
    entry::text_line,
    host,
    widgets::{ERROR, WARNING, hint},
};
use crate::{
    forms::{Remarks, answers},
    text::{Header, LabelKind, left_out_line},
};

const MOST_PROBLEMS: usize = 30;

pub fn show(ui: &mut Ui, shell: &mut Shell) {
    let name = shell.scenario().header().name.clone();
    text_line(ui, (shell.shown, "title"), f32::INFINITY, "Name this battle", name.as_deref().unwrap_or(""), |typed| {
        let mut remarks = Remarks::default();
        let header = Header { name: remarks.label(typed, LabelKind::Title), ..shell.scenario().header().clone() };
        shell.edit_header(header, None);
        remarks.tell(shell);
        Ok(())
    });
    ui.horizontal_wrapped(|ui| buttons(ui, shell));

    let (id, share) = (Id::new((shell.shown, "scenario text")), shell.share());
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
    hint(ui, share.standing());
    let editor = TextEdit::multiline(&mut share.text).id(id).font(FontId::monospace(11.0));
    let editor = editor.desired_width(f32::INFINITY).desired_rows(16);
    share.is_typed |= ui.add(editor).changed();
    share.is_edited |= share.is_typed;
    hint(ui, format!("{}. A file can also be dropped on the window.", share.length()));
}

/// Lists any lines that were skipped. Returns true if some could not be read, and so no odds may be shown.
pub fn withholds_odds(ui: &mut Ui, shell: &mut Shell) -> bool {
    if let Some(line) = left_out_line(&shell.document().left_out) {
        hint(ui, line);
    }
    answers::withholds_odds(ui, shell)
}

fn buttons(ui: &mut Ui, shell: &mut Shell) {
    if ui.button("Copy").clicked() {
        let text = shell.text_to_share();
        shell.copy(ui.ctx(), text, "the text");
    }
    if let Some(address) = host::link_base()
        && ui.button("Copy link").clicked()
        && let Some(link) = shell.link(&address)
    {
        let warning = shell.notice.take();
        shell.copy(ui.ctx(), link, "a link to this battle");
        shell.notice = warning.or(shell.notice.take());
    }
    // A phone has no Ctrl+V.
    if cfg!(target_family = "wasm") && ui.button("Paste").clicked() {
        host::paste(shell);
    }
    if ui.button("Load from text").clicked() {
        shell.load_text();
    }
    let is_free = shell.dialog.is_none();
    if ui.add_enabled(is_free, Button::new("Save...")).clicked() {
        let text = shell.text_to_share();
        shell.save_as(&format!("{}.txt", shell.scenario().title()), text);
    }
    if ui.add_enabled(is_free, Button::new("Open...")).clicked() {
        shell.choose_file();
    }
    if ui.add_enabled(shell.share().is_edited, Button::new("Discard typing")).clicked() {
        shell.reset_text();
    }
}
