//! Work done off the frame: on threads in a window, and in Web Workers on a page.
//!
//! A worker shares no memory with its page, so a piece of work is plain data and not a closure. A [`Job`] is one
//! [`Task`], and an [`OddsRun`] a batch of one [`Fought`] scenario. Dropping either stops it.

pub mod tasks;
#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(target_family = "wasm")]
mod workers;

use serde::{Serialize, de::DeserializeOwned};
#[cfg(not(target_family = "wasm"))]
pub use threads::{Job, OddsRun};
#[cfg(target_family = "wasm")]
pub use workers::{Job, OddsRun};

use crate::batch::Sampler;

/// Whatever crosses to a worker and back.
pub trait Message: Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Message for T {}

pub trait Task: Message {
    type Output: Message;

    /// `stop` says when the answer is no longer wanted.
    fn run(self, stop: &dyn Fn() -> bool) -> Self::Output;
}

/// What a batch is fought of.
pub trait Fought: Message {
    type Game: Sampler<Tally: Message> + 'static;

    fn game(&self, stop: &dyn Fn() -> bool) -> Self::Game;
}
