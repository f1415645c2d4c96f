//! What a squad knows about itself and the field. Its orders are scored from this alone.

mod march;
mod overview;
mod remember;
mod situation;
mod state;

pub use march::FormationState;
pub use overview::{HEADING_HOLDS, MainBody, Overview, SquadSummary, update_overview};
pub use situation::{A_HANDFUL, ARRIVED, Flankers, ObjectiveTask, SCATTERED, STRAGGLING, Sighting, Situation};
pub use state::SquadState;
