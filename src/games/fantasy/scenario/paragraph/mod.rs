//! The rules in a gamebook's paragraphs.
//!
//! [`sentence`] works out what each sentence does. A fight's rules may come before or after its scores, so they wait in
//! an [`Outline`] until the whole text has been read, and then [`encounter`] applies them.

pub mod encounter;
mod outline;
mod sentence;
mod wording;

pub use outline::{Outline, Part, Said};
pub use sentence::{Effect, FightRule, Place, Sentence, Unread};
pub use wording::{WORDING, number_in, plain_words};
