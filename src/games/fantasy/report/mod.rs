//! The reports for a Fighting Fantasy route.

mod advice;
pub mod chart;
mod fight;
mod odds;

pub use advice::report as advice;
pub use fight::report as fight;
pub use odds::report as odds;
