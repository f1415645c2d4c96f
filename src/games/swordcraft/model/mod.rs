//! What a battle is made of: the rules, the kits, the estimates and the doctrines.

mod doctrine;
mod estimates;
mod ids;
mod kit;
mod ranks;
mod rules;
mod side;

pub use self::{doctrine::*, estimates::*, ids::*, kit::*, ranks::*, rules::*, side::*};
