//! A whole turn: its battles, and the spare units that could join them.

use super::Scenario;
use crate::{
    games::axis::{force::Piece, units::Side},
    text::{Header, Label, LabelKind},
};

/// What scenario text describes. Most have one battle and no spare unit.
#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    pub header: Header,
    /// Never empty.
    pub battles: Vec<Scenario>,
    pub spares: Vec<Spare>,
}

/// Units of one kind that are in no battle yet.
#[derive(Debug, Clone, PartialEq)]
pub struct Spare {
    pub side: Side,
    pub piece: Piece,
    pub count: u16,
    /// The names of the battles that they could join. If there are none, they could join any.
    pub reach: Vec<Label>,
}

impl Spare {
    pub fn reaches(&self, battle: &Scenario) -> bool {
        self.reach.is_empty() || self.reach.iter().any(|name| battle.is_called(name))
    }
}

impl Scenario {
    pub fn is_called(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| own.is(name))
    }
}

impl From<Scenario> for Turn {
    fn from(battle: Scenario) -> Self {
        Self { header: Header::default(), battles: vec![battle], spares: Vec::new() }
    }
}

impl Turn {
    pub fn has_several(&self) -> bool {
        self.battles.len() > 1
    }

    pub fn spares_of(&self, side: Side) -> impl Iterator<Item = &Spare> {
        self.spares.iter().filter(move |spare| spare.side == side)
    }

    /// Gives every battle what it shares with the one at `index`.
    pub fn share_from(&mut self, index: usize) {
        let shared = self.battles[index].blank();
        self.battles.iter_mut().for_each(|battle| battle.share(&shared));
    }

    /// Keeps the battles for which `keep` is true, and the spare units that still reach one.
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let mut indices = 0..;
        self.battles.retain(|_| indices.next().is_some_and(&mut keep));
        self.spares.retain_mut(|spare| {
            let is_free = spare.reach.is_empty();
            spare.reach.retain(|name| self.battles.iter().any(|battle| battle.is_called(name)));
            is_free || !spare.reach.is_empty()
        });
    }

    /// Renames the battle at `index`, and keeps it within reach of the same spare units.
    pub fn rename(&mut self, index: usize, name: Label) {
        let name = battle_name(name);
        for spare in
            self.spares.iter_mut().filter(|spare| !spare.reach.is_empty() && spare.reaches(&self.battles[index]))
        {
            spare.reach.push(name.clone());
        }
        self.battles[index].name = Some(name);
        self.retain(|_| true);
    }
}

/// `typed` as a battle's name. A bare number becomes the likes of `Battle 2`.
pub fn battle_name(typed: Label) -> Label {
    let is_a_number = typed.bytes().all(|letter| letter.is_ascii_digit());
    is_a_number.then(|| Label::new(&format!("Battle {typed}"), LabelKind::Name)).flatten().unwrap_or(typed)
}

/// A name such as `Battle 2` for the battle at `index`, which is not taken.
pub fn numbered_name(index: usize, is_taken: impl Fn(&str) -> bool) -> Option<Label> {
    let name = (index + 1..).map(|number| format!("Battle {number}")).find(|name| !is_taken(name))?;
    Label::new(&name, LabelKind::Name)
}
