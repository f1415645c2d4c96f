//! The card's colours.

use crate::games::swordcraft::model::Side;

pub const BACKGROUND: &str = "#14171d";
pub const PANEL: &str = "#20252e";
pub const RULE: &str = "#343b48";
pub const GOLD: &str = "#ffd45a";
pub const BLUE: &str = "#74aaff";
/// Gold's fighters who are not in our warband.
pub const ALLIES: &str = "#c9b98a";
pub const WHITE: &str = "#f6f4ec";
pub const GREY: &str = "#aeb5c0";
/// Behind words on the map.
pub const SHADE: &str = "#14171dcc";

pub fn of_side(side: Side) -> &'static str {
    if side == Side::Gold { GOLD } else { BLUE }
}

/// The colour that ties the plan's sentence with that index to its arrow and its people.
pub fn of_sentence(index: usize) -> &'static str {
    const OTHERS: [&str; 4] = ["#ff9166", "#7fe3c3", "#f3a4f0", WHITE];
    index.checked_sub(1).map_or(GOLD, |other| OTHERS[other % OTHERS.len()])
}
