//! The one list of games, a scenario of any of them, the presets, and links.

mod checked;
mod film;
pub mod help;
pub mod link;
mod presets;
mod read;
mod scenario;
#[cfg(test)]
mod tests;

use crate::{
    game::{Game, Profile},
    games::swordcraft::{deployment::Deployment, roster::SignUp},
    text::{GameName, Sheet},
};
pub use checked::Checked;
pub use presets::{PRESETS, Preset};
pub use scenario::{AnyGame, Scenario, game_of};

/// The long work that only one game's page asks for, which a Web Worker must be able to do.
#[cfg(target_family = "wasm")]
pub use crate::games::{axis::tracker::OutlookTask, fantasy::chart::DrawChart};
pub use film::FilmTheCard;

/// An array of `$body` for every game, with `$G` standing for the game's type.
///
/// This is the order of the app's tabs, and of two games that a text could be of, the earlier is meant.
macro_rules! each_game {
    ($G:ident => $body:expr) => {
        $crate::catalog::each_game!($G => $body;
            $crate::games::swordcraft::deployment::Deployment,
            $crate::games::fantasy::route::Route,
            $crate::games::axis::turn::TurnPlan,
        )
    };
    ($G:ident => $body:expr; $($game:ty,)+) => {
        [$({
            type $G = $game;
            $body
        }),+]
    };
}

/// The same as [`each_game`], for the games that are [`Advised`](crate::game::Advised).
macro_rules! each_dice_game {
    ($G:ident => $body:expr) => {
        $crate::catalog::each_game!($G => $body; $crate::games::fantasy::route::Route, $crate::games::axis::turn::TurnPlan,)
    };
}

/// Evaluates `$body` with `$checked` as the [`Checked`] scenario of whichever game a [`Scenario`] is of.
macro_rules! with_game {
    ($scenario:expr, $checked:ident => $body:expr) => {
        match &$scenario.0 {
            $crate::catalog::AnyGame::Swordcraft($checked) => $body,
            $crate::catalog::AnyGame::Fantasy($checked) => $body,
            $crate::catalog::AnyGame::Axis($checked) => $body,
        }
    };
}
pub(crate) use {each_dice_game, each_game, with_game};

pub const GAMES: &[&Profile] = &each_game!(G => G::PROFILE);
pub const NAMES: &[GameName] = &each_game!(G => G::PROFILE.name);

/// Goes up when a scenario and a seed, in any game, no longer give the battle that they gave in the last release.
pub const MODEL: u32 = 6;

/// The game whose form takes in this file, if it is a list and no scenario.
pub fn game_that_wants(sheets: &[Sheet]) -> Option<GameName> {
    SignUp::is_among(sheets).then_some(Deployment::PROFILE.name)
}

/// The games of which something is true, for a message.
pub fn games_that(have_it: impl Fn(&Profile) -> bool) -> String {
    GAMES.iter().filter(|game| have_it(game)).map(|game| game.name.label).collect::<Vec<_>>().join(" and ")
}
