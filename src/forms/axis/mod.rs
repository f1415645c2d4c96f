//! The Axis & Allies form, and the page that follows a battle at the table.

mod battles;
mod forces;
mod house;
mod orders;
mod raid;
mod result;
mod spares;
mod stages;
#[cfg(test)]
mod tests;
mod tracker;

use super::{Arrangement, ButtonStyle, Widgets, editing};
use crate::{
    games::axis::{
        place::{BattleKind, available_pieces, fit, fresh},
        scenario::{Scenario, Turn},
        set_aside::EditStash,
        turn::TurnPlan,
    },
    session::Session,
};
use battles::open_battle;
pub use tracker::TrackerPage;

pub struct AxisForm {
    /// Decides which units are offered. A battle of planes alone could be anywhere, and leaves it as it was.
    place: BattleKind,
    set_aside: EditStash,
}

impl Default for AxisForm {
    fn default() -> Self {
        Self { place: BattleKind::Land, set_aside: EditStash::default() }
    }
}

impl AxisForm {
    /// The list of battles, or else the open one: its kind, both sides' units, and what comes before and after it.
    pub fn forces(&mut self, ui: &mut impl Widgets, session: &mut Session) {
        let open = open_battle(session);
        let mut next = if open.is_none() { battles::list(ui, session) } else { open };
        editing::<TurnPlan, _>(ui, session, |ui, turn, remarks| {
            let (before, index) = (turn.clone(), open.unwrap_or(0));
            if open.is_some() {
                let wish = battles::heading(ui, turn, index, remarks);
                let (draft, mut clears) = (&mut turn.battles[index], false);
                self.place = self.place.of(draft);
                remarks
                    .extend(self.set_aside.edit(draft, |draft| forces::show(ui, draft, &mut self.place, &mut clears)));
                if clears {
                    clear(turn, index, self.place);
                }
                turn.share_from(index);
                next = wish.grant(turn, index);
            }
            if open.is_none() || !before.has_several() {
                ui.group(Arrangement::Card, "The turn", |ui| {
                    if open.is_none() {
                        ui.word("Rules", &mut turn.battles[0].rules);
                    }
                    house::show(ui, &mut turn.battles[0]);
                    turn.share_from(0);
                    spares::show(ui, turn);
                    if ui.button("Add a battle", ButtonStyle::Plain) {
                        next = Some(battles::add(turn));
                    }
                });
            }
            if *turn != before {
                fit_to_the_rules(turn, &before);
                remarks.extend(spares::drop_misfits(turn));
            }
        });
        if next != open {
            battles::open(session, next);
        }
    }

    /// Casualties, retreats, the dice and technologies.
    pub fn orders(&self, ui: &mut impl Widgets, session: &mut Session) {
        let open = open_battle(session);
        editing::<TurnPlan, _>(ui, session, |ui, turn, _| {
            let draft = &mut turn.battles[open.unwrap_or(0)];
            let place = open.map(|_| self.place.of(draft));
            match place {
                Some(place) => orders::show(ui, draft, place),
                None => ui.hint("Open a battle to give it orders."),
            }
            orders::dice(ui, draft, place);
            turn.share_from(open.unwrap_or(0));
        });
    }

    /// The statement that makes those after it about the open battle. Empty unless one of several is open.
    #[cfg_attr(
        not(all(target_family = "wasm", not(feature = "gui"))),
        allow(dead_code, reason = "only the page has a box for them")
    )]
    pub fn heading(session: &mut Session) -> String {
        let (open, turn) = (open_battle(session), session.scenario_of::<TurnPlan>().written());
        open.filter(|_| turn.has_several()).map_or(String::new(), |index| turn.battles[index].heading())
    }
}

/// Starts the battle at `index` afresh. A lone battle takes all but the rules with it.
fn clear(turn: &mut Turn, index: usize, place: BattleKind) {
    let old = &turn.battles[index];
    if turn.has_several() {
        turn.battles[index] = Scenario { name: old.name.clone(), ..fresh(old, place) };
    } else {
        *turn = fresh(&Scenario { rules: old.rules, house: old.house.clone(), ..Scenario::default() }, place).into();
    }
}

/// After a change of rules or of house rules, takes what no longer exists out of every battle.
fn fit_to_the_rules(turn: &mut Turn, before: &Turn) {
    let rules = |turn: &Turn| (turn.battles[0].rules, available_pieces(&turn.battles[0].house_table()));
    let ((old_rules, had), (new_rules, has)) = (rules(before), rules(turn));
    if old_rules != new_rules || !had.without(has).is_empty() {
        for battle in &mut turn.battles {
            fit(battle, BattleKind::Land.of(battle).under(new_rules.table()));
        }
    }
}
