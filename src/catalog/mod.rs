//! The one list of games, a scenario of any of them, the presets, and links.

mod checked;
pub mod help;
pub mod link;
mod presets;
mod scenario;
#[cfg(test)]
mod tests;

pub use checked::Checked;
pub use presets::{PRESETS, Preset};
pub use scenario::{Scenario, game_of};

use crate::{
    game::{Game, Profile},
    text::{GameName, Sheet},
};

/// An array of `$body` for every game, with `$G` standing for the game's type.
///
/// This is the order of the app's tabs, and of two games that a text could be of, the earlier is meant.
macro_rules! each_game {
    ($G:ident => $body:expr) => {
        $crate::catalog::each_game!($G => $body;
            $crate::games::swordcraft::deployment::Deployment,
            $crate::games::fantasy::route::Route,
            $crate::games::axis::plan::Plan,
        )
    };
    ($G:ident => $body:expr; $($game:ty,)+) => {
        [$({
            type $G = $game;
            $body
        }),+]
    };
}

/// `$body`, with a [`Scenario`] as the [`Checked`] scenario of whichever game it is.
macro_rules! with_game {
    ($scenario:expr, $checked:ident => $body:expr) => {
        'found: {
            let scenario: &$crate::catalog::Scenario = &$scenario;
            $crate::catalog::each_game!(G => if let Some($checked) = scenario.of::<G>() { break 'found ($body) });
            unreachable!("every scenario is of a listed game")
        }
    };
}
pub(crate) use {each_game, with_game};

pub const GAMES: &[&Profile] = &each_game!(G => G::PROFILE);
pub const NAMES: &[GameName] = &each_game!(G => G::PROFILE.name);

/// Goes up when a scenario and a seed, in any game, no longer give the battle that they gave in the last release.
pub const MODEL: u32 = 6;

/// The game whose form takes in this file, if it is a list and no scenario.
pub fn game_that_wants(sheets: &[Sheet]) -> Option<GameName> {
    each_game!(G => G::wants(sheets).then_some(G::PROFILE.name)).into_iter().flatten().next()
}

/// The games of which something is true, for a message.
pub fn games_that(have_it: impl Fn(&Profile) -> bool) -> String {
    GAMES.iter().filter(|game| have_it(game)).map(|game| game.name.label).collect::<Vec<_>>().join(" and ")
}
