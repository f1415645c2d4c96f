//! What a squad knows about itself and the field. Its orders are scored from this alone.

mod march;
mod overview;
mod situation;
mod state;

pub use self::{march::*, overview::*, situation::*, state::*};
use crate::games::swordcraft::sim::{fighter::Quiver, world::prelude::*};
