//! A route's answers as reports.

mod advice;
pub mod chart;
mod fight;
mod odds;

pub use advice::report as advice;
pub use fight::report as fight;
pub use odds::report as odds;
