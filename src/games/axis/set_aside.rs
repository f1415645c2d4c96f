//! Remembers what a form's edit removed as a side effect, and restores it when the cause is undone.
//!
//! While a count is typed it may pass through zero or a typo. That must not lose the landing, kamikaze or
//! counter-attack that depend on it.

use super::{
    cargo::{aboard, transports_for},
    force::{Force, Piece, PieceSet},
    place::lost_by,
    scenario::{Kamikaze, Landing, Scenario},
    units::{BySide, Side, Unit},
};

const TRANSPORT: Piece = Piece::plain(Unit::Transport);

/// The parts of a scenario that earlier edits removed and a later edit may restore.
#[derive(Default)]
pub struct EditStash {
    /// The forces after the last edit. If they differ at the next edit, the battle was changed elsewhere and everything
    /// here is discarded.
    forces: BySide<Force>,
    /// The number of transports that the user set, before any were added to fit the cargo.
    own_transports: Option<u16>,
    /// The cargo before any was left behind for lack of transports.
    whole_cargo: Option<Force>,
    /// A removed landing, with its bombarding ships.
    landing: Option<(Landing, Force)>,
    counter: Force,
    kamikaze: Vec<Kamikaze>,
}

impl EditStash {
    /// Lets `controls` change the draft, and then makes the rest of the scenario consistent. `controls` returns any
    /// pieces that it removed. Returns a message that lists all the pieces removed, if any were.
    pub fn edit(&mut self, draft: &mut Scenario, controls: impl FnOnce(&mut Scenario) -> Force) -> Option<String> {
        let before = draft.clone();
        let left_out = controls(draft);
        if *draft == before {
            return None;
        }
        let is_a_new_battle = Side::BOTH.iter().all(|&side| draft.forces[side] != before.forces[side]);
        if before.forces != self.forces || is_a_new_battle || draft.rules != before.rules {
            *self = Self::default();
        }
        if !is_a_new_battle && left_out.is_empty() {
            self.match_cargo_and_transports(&before, draft);
        }
        self.put_back(draft);
        let lost = left_out + lost_by(draft, |draft| self.take_off(draft));
        self.forces = draft.forces;
        (!lost.is_empty()).then(|| format!("Taken off the board: {}. Undo brings them back", before.house.list(lost)))
    }

    fn match_cargo_and_transports(&mut self, before: &Scenario, draft: &mut Scenario) {
        let (cargo, had) = (draft.landing.cargo(), before.forces[Side::Attacker][TRANSPORT]);
        let table = draft.house_table();
        let transports = &mut draft.forces[Side::Attacker][TRANSPORT];
        if cargo != before.landing.cargo() {
            self.whole_cargo = None;
            *transports = transports_for(&cargo, &table).max(*self.own_transports.get_or_insert(had)).max(had.min(1));
        } else if *transports != had {
            self.own_transports = None;
            let whole = *self.whole_cargo.get_or_insert(cargo);
            // Cargo that no longer fits is left for `take_off` to remove, so that it is reported.
            draft.landing.attackers = draft.landing.attackers + (aboard(&whole, *transports, &table) - cargo);
        }
    }

    fn put_back(&mut self, draft: &mut Scenario) {
        if let Some((landing, bombarding)) = self.landing.take_if(|_| draft.has_landing()) {
            let attackers = draft.landing.attackers + landing.attackers.only(PieceSet::PLANES);
            (draft.landing, draft.bombarding) = (Landing { attackers, ..landing }, bombarding);
        }
        if draft.counter.is_empty() {
            draft.counter = self.counter.only(if draft.has_troops() { PieceSet::ALL } else { PieceSet::default() });
        }
        let fleet = draft.forces[Side::Attacker].kinds();
        draft.kamikaze.extend(self.kamikaze.extract_if(.., |strike| fleet.has(strike.targets())));
    }

    fn take_off(&mut self, draft: &mut Scenario) {
        let whole = draft.clone();
        draft.tidy();
        if !draft.has_landing() && whole.landing != Landing::default() {
            self.landing = Some((whole.landing, whole.bombarding));
        }
        if draft.has_troops() || !whole.counter.is_empty() {
            self.counter = whole.counter - draft.counter;
        }
        self.kamikaze.extend(whole.kamikaze.into_iter().filter(|strike| !draft.kamikaze.contains(strike)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        catalog::Checked,
        games::axis::{scenario::Turn, turn::TurnPlan},
    };

    const INFANTRY: Piece = Piece::plain(Unit::Infantry);

    fn battle(text: &str) -> Scenario {
        text.parse::<Checked<TurnPlan>>().unwrap().written().battles[0].clone()
    }

    /// Applies each step, and then writes and rereads the scenario, as a form's edit does.
    fn after(text: &str, steps: &[fn(&mut Scenario)]) -> Scenario {
        let (mut draft, mut set_aside) = (battle(text), EditStash::default());
        for step in steps {
            set_aside.edit(&mut draft, |draft| {
                step(draft);
                Force::default()
            });
            draft = battle(&Turn::from(draft).to_string());
        }
        draft
    }

    #[test]
    fn a_count_that_passes_through_nought_or_a_slip_costs_nothing_else() {
        let text = "attacker 2 transports, 1 cruiser; defender 1 destroyer; kamikaze 1 at cruiser
            then land 3 infantry, 1 fighter; shore 4 infantry of Japan; counter 2 tanks";
        let slips: [[fn(&mut Scenario); 2]; 4] = [
            [|draft| draft.landing.attackers[INFANTRY] = 0, |draft| draft.landing.attackers[INFANTRY] = 3],
            [|draft| draft.landing.attackers[INFANTRY] = 33, |draft| draft.landing.attackers[INFANTRY] = 3],
            [|draft| draft.forces[Side::Attacker][TRANSPORT] = 0, |draft| draft.forces[Side::Attacker][TRANSPORT] = 2],
            [
                |draft| draft.forces[Side::Attacker][Piece::plain(Unit::Cruiser)] = 0,
                |draft| draft.forces[Side::Attacker][Piece::plain(Unit::Cruiser)] = 1,
            ],
        ];
        for steps in slips {
            assert_ne!(after(text, &steps[..1]), battle(text));
            assert_eq!(after(text, &steps), battle(text));
        }
    }

    #[test]
    fn a_new_cargo_meets_the_old_shore() {
        let steps: [fn(&mut Scenario); 2] = [
            |draft| draft.landing.attackers[INFANTRY] = 0,
            |draft| draft.landing.attackers[Piece::plain(Unit::Tank)] = 1,
        ];
        let start = "attacker 1 transport; shore 9 infantry; then land";
        assert_eq!(after(&format!("{start} 1 infantry"), &steps), battle(&format!("{start} 1 tank")));
    }
}
