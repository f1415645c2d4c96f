//! What a battle is made of: the rules, the kits, the estimates, the doctrines, and who can strike whom where.

mod doctrine;
mod estimates;
mod ids;
mod kit;
mod ranks;
mod rules;
mod side;
mod snapshot;
mod tuning;

pub use self::{doctrine::*, estimates::*, ids::*, kit::*, ranks::*, rules::*, side::*, snapshot::*, tuning::*};
