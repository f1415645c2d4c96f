//! What a battle is made of: the rules, the kits, the estimates, the doctrines, and who can strike whom where.

mod assumption;
mod bounded;
mod command;
mod doctrine;
mod estimates;
mod fighter_view;
mod grid;
mod guess;
mod ids;
mod kit;
mod least;
mod range;
mod ranks;
mod rules;
mod shields;
mod side;
mod snapshot;
mod streams;
mod tuning;

pub use assumption::{Assumption, UnitOfMeasure};
pub use bounded::Bounded;
pub use command::{Job, Move};
pub use doctrine::{Detachment, Doctrine, DoctrineParams, Formation, Order, Role};
pub use estimates::{
    BODY_RADIUS, ESTIMATES, Estimates, Gait, KitEstimate, TICK_SECONDS, TICKS_PER_SECOND, WeaponEstimate, seconds,
    ticks,
};
pub use fighter_view::{COS_60_DEGREES, COS_EDGE_OF_SIGHT, CombatPosture, FighterView, worth};
pub use grid::{Neighbour, Neighbours};
pub use guess::{Assumptions, Estimate, draws};
pub use ids::{FighterId, SquadId};
pub use kit::{Armour, Gear, Hand, Helm, Kit, Launcher, Shield, Skill, Strike, Tier, USUAL_WARBAND, Weapon};
pub use least::Least;
pub use range::EstimateRange;
pub use ranks::{Place, RANK_DEPTH, Ranks};
pub use rules::{Damage, RULES, Zone};
pub use shields::{Cover, Seam};
pub use side::{Side, Wing, right_of};
pub use snapshot::{BESIDE, Snapshot};
pub use streams::{PersonalDraws, Stream, form};
pub use tuning::TuningParam;

/// A table from `assets/swordcraft`, built into the program and read on first use.
macro_rules! table {
    ($file:literal) => {
        LazyLock::new(|| ron::from_str(include_str!(concat!("../../../../assets/swordcraft/", $file))).expect($file))
    };
}
use table;
