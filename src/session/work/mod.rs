//! Work done off the frame: on threads in a window, and in Web Workers on a page.
//!
//! A [`Job`] is one task, and an [`OddsRun`] a batch of one [`Fought`] scenario. Dropping either stops it.

pub mod tasks;
#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(target_family = "wasm")]
mod workers;

#[cfg(not(target_family = "wasm"))]
pub use threads::{Job, OddsRun};
#[cfg(target_family = "wasm")]
pub use workers::{Job, OddsRun};

use crate::batch::{Message, Sampler, Stop};

/// What a batch is fought of.
pub trait Fought: Message {
    type Sampler: Sampler<Tally: Message> + 'static;

    fn sampler(&self, stop: Stop) -> Self::Sampler;
}
