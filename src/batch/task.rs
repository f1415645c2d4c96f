//! Background work other than a batch, such as solving a battle exactly.
//!
//! A Web Worker shares no memory with its page, so a piece of work is plain data and not a closure.

use serde::{Serialize, de::DeserializeOwned};

/// A callback that returns true once the work should be cancelled.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// A value that can be sent to or from a thread or a Web Worker.
pub trait Message: Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Message for T {}

pub trait Task: Message {
    type Output: Message;

    fn run(self, stop: Stop) -> Self::Output;
}

impl Task for () {
    type Output = ();

    fn run(self, _: Stop) {}
}
