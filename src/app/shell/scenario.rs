//! The controls' way to the scenario: presets, Undo, and edits.

use bevy_egui::egui::{Button, ComboBox, Ui, vec2};

use super::{
    Shell,
    widgets::{hint, menu},
};
use crate::{
    catalog::Preset,
    game::Game,
    report::Action,
    session::Gesture,
    text::{Label, LabelKind},
};

/// What the controls have to tell the user about an edit.
#[derive(Default)]
pub struct Remarks(Vec<String>);

impl Remarks {
    pub fn add(&mut self, remark: String) {
        self.0.push(remark);
    }

    /// A name as it was typed, with a remark if it has to be cut down.
    pub fn label(&mut self, typed: &str, kind: LabelKind) -> Option<Label> {
        Label::new(typed, kind).inspect(|label| self.0.extend(label.warning(typed, kind)))
    }

    pub fn tell(self, shell: &mut Shell) {
        let said = (!self.0.is_empty()).then(|| self.0.join(". ") + ".");
        shell.notice = shell.notice.take().or(said);
    }
}

/// Lets `controls` change a copy of the scenario, and takes the copy if they did.
pub fn editing<G: Game>(ui: &mut Ui, shell: &mut Shell, controls: impl FnOnce(&mut Ui, &mut G::Written, &mut Remarks)) {
    let (mut draft, mut remarks) = (shell.scenario_of::<G>().written().clone(), Remarks::default());
    controls(ui, &mut draft, &mut remarks);
    if draft != *shell.scenario_of::<G>().written() {
        shell.edit(G::PROFILE.name, &draft, gesture(ui));
    }
    remarks.tell(shell);
}

/// Does what a report's control asks, if that is the same in every tab. Gives back any other action.
pub fn act(ui: &Ui, shell: &mut Shell, action: Option<Action>) -> Option<Action> {
    match action? {
        Action::Copy(results) => shell.copy(ui.ctx(), results, "the results"),
        Action::Edit(text) => shell.session.edit(shell.shown, &text, None),
        Action::Runs(runs) => shell.set_runs(runs, gesture(ui)),
        other => return Some(other),
    }
    None
}

fn gesture(ui: &Ui) -> Option<Gesture> {
    ui.ctx().dragged_id().map(|id| id.value())
}

pub fn presets_and_undo(ui: &mut Ui, shell: &mut Shell) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.allocate_ui(vec2(178.0, 22.0), |ui| presets(ui, shell));
        ui.add_enabled(shell.document().may_undo(), Button::new("Undo")).clicked().then(|| shell.undo());
        ui.add_enabled(shell.document().may_redo(), Button::new("Redo")).clicked().then(|| shell.redo());
    });
    for note in &shell.scenario().header().notes {
        hint(ui, format!("{note}."));
    }
}

fn presets(ui: &mut Ui, shell: &mut Shell) {
    let name = shell.scenario().header().name.as_deref().unwrap_or("Presets").to_owned();
    menu(ui, ComboBox::from_id_salt("preset").width(174.0).truncate(), &name, |ui| {
        if ui.selectable_label(false, "Start blank").clicked() {
            let blank = shell.game().blank.parse().expect("tests start every game blank");
            shell.load(blank, 1);
        }
        ui.separator();
        for preset in Preset::of(shell.shown) {
            ui.selectable_label(false, preset.title()).clicked().then(|| shell.load(preset.scenario(), 1));
        }
    });
}
