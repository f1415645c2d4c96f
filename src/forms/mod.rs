//! Every form and panel that the window and the light page share, written once against [`Widgets`].
//!
//! A form is a function that is called on every pass. Inside [`editing`], a call such as
//! `ui.checkbox("Low luck", &mut draft.is_low_luck)` both shows a control and changes what it stands for.

pub mod answers;
pub mod axis;
pub mod fantasy;
pub mod share;
pub mod swordcraft;
#[cfg(test)]
mod tests;
mod typed;
mod widgets;

use crate::{
    catalog::Preset,
    game::Game,
    session::Session,
    text::{Label, LabelKind},
};
pub use typed::{fresh_name, read_figure};
pub use widgets::{Arrangement, Button, ButtonStyle, Request, Widgets};

/// What the controls have to tell the user about an edit.
#[derive(Default)]
pub struct Remarks(Vec<String>);

impl Remarks {
    pub fn add(&mut self, remark: String) {
        self.0.push(remark);
    }

    /// Reads a typed name, and adds a remark if the name has to be cut down.
    pub fn label(&mut self, typed: &str, kind: LabelKind) -> Option<Label> {
        Label::new(typed, kind).inspect(|label| self.0.extend(label.warning(typed, kind)))
    }

    /// Shows the remarks as the session's notice, unless it already has one, such as a refusal.
    pub fn tell(self, session: &mut Session) {
        if !self.0.is_empty() {
            session.notice.get_or_insert(self.0.join(". ") + ".");
        }
    }
}

impl Extend<String> for Remarks {
    fn extend<I: IntoIterator<Item = String>>(&mut self, remarks: I) {
        self.0.extend(remarks);
    }
}

/// Lets `controls` change a copy of a game's scenario, and takes the copy as one edit if they did.
pub fn editing<G: Game, W: Widgets>(
    ui: &mut W,
    session: &mut Session,
    controls: impl FnOnce(&mut W, &mut G::Written, &mut Remarks),
) {
    let mut remarks = Remarks::default();
    session.edit_with::<G>(ui.gesture(), |draft| controls(ui, draft, &mut remarks));
    remarks.tell(session);
}

/// The menu of presets, which shows `label`.
pub fn presets(ui: &mut impl Widgets, session: &mut Session, label: &str) {
    let presets = Vec::from_iter(Preset::of(session.game().name));
    let titles = ["Start blank"].into_iter().chain(presets.iter().map(|preset| preset.title()));
    if let Some(index) = ui.drop_down(label, titles.map(str::to_owned).collect(), None) {
        let blank = || session.game().blank.parse().expect("tests start every game blank");
        session.load(index.checked_sub(1).map_or_else(blank, |index| presets[index].scenario()), 1);
    }
}

/// The first few of the scenario's warnings, for the foot of its form.
pub fn warnings(ui: &mut impl Widgets, session: &Session) {
    for warning in session.scenario().warnings().iter().take(3) {
        ui.warning(warning.without_example());
    }
}

/// Joins items with commas, for the summary of a folded section.
fn summary(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}
