//! Background work: on threads in a native window, and in Web Workers on a page.
//!
//! A [`Job`] runs one task, and an [`BatchJob`] runs a batch from a [`SamplerSource`]. Dropping either stops it.

pub mod tasks;
#[cfg(not(target_family = "wasm"))]
mod threads;
#[cfg(target_family = "wasm")]
mod workers;

#[cfg(not(target_family = "wasm"))]
pub use threads::{BatchJob, Job};
#[cfg(target_family = "wasm")]
pub use workers::{BatchJob, Job};

use crate::batch::{Message, Sampler, Stop};

/// Plain data that can be sent to a thread or a worker, which builds a batch's sampler from it.
pub trait SamplerSource: Message {
    type Sampler: Sampler<Tally: Message> + 'static;

    fn sampler(&self, stop: Stop) -> Self::Sampler;
}
