//! What a squad knows about itself and the field. Its orders are scored from this alone.

mod march;
mod overview;
mod party;
mod remember;
mod situation;
mod state;
mod summary;

pub use march::FormationState;
pub use overview::{Overview, SquadEntities, update_overview};
pub use party::{HEADING_HOLDS, MainBody};
pub use situation::{
    A_HANDFUL, ARRIVED, Exposure, Flankers, ObjectiveTask, SCATTERED, STRAGGLING, Sighting, Situation,
};
pub use state::{AfterGathering, SquadState};
pub use summary::SquadSummary;
