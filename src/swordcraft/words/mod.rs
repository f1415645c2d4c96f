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
