//! The card's colours.

pub use crate::report::theme::{
    BLUE, CARD as PANEL, FAINT as GREY, NIGHT as BACKGROUND, RULE, TEXT as WHITE, YELLOW as GOLD,
};

use crate::games::swordcraft::model::Side;

/// Gold's fighters who are not in our warband.
pub const ALLIES: &str = "#c9b98a";
/// Behind words on the map.
pub const SHADE: &str = "#171b24cc";

pub fn of_side(side: Side) -> &'static str {
    if side == Side::Gold { GOLD } else { BLUE }
}

/// The colour that ties the plan's sentence with that index to its arrow and its people.
pub fn of_sentence(index: usize) -> &'static str {
    const OTHERS: [&str; 4] = ["#ff9166", "#7fe3c3", "#f3a4f0", WHITE];
    index.checked_sub(1).map_or(GOLD, |other| OTHERS[other % OTHERS.len()])
}
