//! Long work that is not a batch.
//!
//! A Web Worker shares no memory with its page, so a piece of work is plain data and not a closure.

use serde::{Serialize, de::DeserializeOwned};

/// Says when the answer is no longer wanted.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// Whatever crosses to a worker and back.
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
