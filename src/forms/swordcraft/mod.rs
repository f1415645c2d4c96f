//! The Swordcraft panels that the window and the page share: the set-up, the adviser, the card, and the import of a roster.

pub mod adviser;
pub mod army;
pub mod card;
pub mod field;
pub mod orders;
pub mod roster;
pub mod warbands;

use super::{Remarks, Widgets, editing};
use crate::{
    games::swordcraft::{deployment::Deployment, order_edits::edit_armies, scenario::Scenario},
    session::Session,
};

/// As [`editing`], for controls that may rename or remove a squad or a point. Its orders follow it, or are removed with it.
pub fn editing_armies<W: Widgets>(
    ui: &mut W,
    session: &mut Session,
    controls: impl FnOnce(&mut W, &mut Scenario, &mut Remarks),
) {
    editing::<Deployment, _>(ui, session, |ui, draft, remarks| {
        let remark = edit_armies(draft, |draft| controls(ui, draft, remarks));
        remarks.extend(remark);
    });
}
