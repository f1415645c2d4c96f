//! A battle in a commander's words. Nothing here runs until someone reads it.

mod account;
mod reasons;

pub use account::{Line, account, ending};
pub use reasons::reason;

use super::estimates::TICKS_PER_SECOND;

/// `1:05`: the time at the end of a tick.
pub fn clock(tick: u32) -> String {
    let seconds = (tick + 1) / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `1 seam`, `2 seams`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", crate::text::grouped(count), if count == 1 { "" } else { "s" })
}
