//! What units and forces are called. The house rules are asked, because they name the units that they add.

use super::{
    force::{Force, Mark, Piece},
    house::HouseRules,
    units::Unit,
};
use crate::text::Vocabulary;

impl HouseRules {
    pub fn name(&self, unit: Unit) -> &str {
        self.of(unit).map_or(unit.name(), |rule| &rule.name)
    }

    pub fn plural(&self, unit: Unit) -> String {
        let name = self.name(unit);
        let is_unchanged = ["infantry", "artillery", "cavalry", "aaa", "s"].iter().any(|end| name.ends_with(end));
        format!("{name}{}", if is_unchanged { "" } else { "s" })
    }

    /// The capitalised plural, for the label of a table row.
    pub fn label(&self, unit: Unit) -> String {
        let plural = self.plural(unit);
        let mut letters = plural.chars();
        if unit == Unit::Aaa {
            "AAA".into()
        } else {
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        }
    }

    /// `tank`, `damaged battleship`, and so on.
    pub fn piece(&self, piece: Piece) -> String {
        format!("{}{}", adjective(piece), self.name(piece.unit()))
    }

    /// `4 infantry`, `1 damaged battleship`, and so on.
    pub fn counted(&self, piece: Piece, count: u16) -> String {
        match count {
            1 => format!("1 {}", self.piece(piece)),
            _ => format!("{count} {}{}", adjective(piece), self.plural(piece.unit())),
        }
    }

    /// Each kind of piece in `force`, with its count.
    pub fn phrases(&self, force: Force) -> Vec<String> {
        force.iter().map(|(piece, count)| self.counted(piece, count)).collect()
    }

    /// The whole of `force` in one phrase.
    pub fn list(&self, force: Force) -> String {
        if force.is_empty() { "nothing".into() } else { self.phrases(force).join(", ") }
    }
}

fn adjective(piece: Piece) -> &'static str {
    match piece.mark() {
        Mark::None => "",
        Mark::Landed => "landed ",
        Mark::Damaged => "damaged ",
    }
}

#[cfg(test)]
impl std::fmt::Display for Force {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&HouseRules::default().list(*self))
    }
}
