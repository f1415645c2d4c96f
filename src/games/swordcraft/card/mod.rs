//! Gold's plan for the group chat: as a picture, in motion, as one message, and as each person's own place in it.

mod canvas;
mod film;
mod lettering;
mod line_up;
mod map;
mod message;
mod palette;
mod picture;
mod place;
mod plan;
mod routes;
mod rows;
#[cfg(test)]
mod tests;

pub use film::film;
pub use picture::Picture;
pub use plan::Card;
