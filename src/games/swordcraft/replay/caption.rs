//! What a fighter is doing and why, in a spectator's words.

use super::{Activity, Conduct, Pose};
use crate::games::swordcraft::{
    model::Order,
    sim::{AttackReason, BADLY_HURT},
};

impl Pose {
    /// Text such as "Holding measure: 2 against 3 here". `order` is the order of the fighter's squad.
    pub fn doing_and_why(&self, order: Order) -> String {
        let here = format!("{} here", self.odds());
        let (doing, why) = match self.conduct {
            Conduct::Lying if self.activity == Activity::BledOut => ("Bled out", "no healer came in time".into()),
            Conduct::Lying => ("Down", "only a healer or a respawn brings them back".into()),
            Conduct::CarryingTheFlag => ("Running for home", "they have the flag".into()),
            Conduct::Running => ("Running", "their squad is broken".into()),
            Conduct::Reeling => ("Reeling", "hit from behind".into()),
            Conduct::Healing => ("Healing", "neither of them is in a fight".into()),
            Conduct::GoingToAPatient => ("Going to a patient", "the nearest who is safe to reach".into()),
            Conduct::Kneeling => ("Kneeling", "a healer is at work on them".into()),
            Conduct::SeekingAHealer => ("Stepping back to a healer", format!("down to {} HP", self.hp)),
            Conduct::Casting => ("Saying a fireball", "they have a clear throw".into()),
            Conduct::GoingIn(AttackReason::Nerve) => ("Going in", here),
            Conduct::GoingIn(AttackReason::Outreached) => ("Going in", "outreached where they stood".into()),
            Conduct::GoingIn(AttackReason::Together) => ("Going in", "with the friend beside them".into()),
            Conduct::GoingIn(AttackReason::Opening) => ("Going in", "their foe is off guard".into()),
            Conduct::GoingIn(AttackReason::Charge) => ("Going in", "at the end of a charge".into()),
            Conduct::GoingIn(AttackReason::Answer) => ("Striking back", "a foe has come into reach".into()),
            Conduct::Evading => ("Backing away", "they are not here to fight".into()),
            Conduct::GivingGround => ("Giving ground", "to keep the point between them".into()),
            Conduct::HangingBack if self.hp <= BADLY_HURT => {
                ("Hanging back", format!("down to {} HP, and {here}", self.hp))
            }
            Conduct::HangingBack => ("Hanging back", here),
            Conduct::Resting => ("Coming out", "to rest after going in".into()),
            Conduct::HoldingMeasure => ("Holding measure", here),
            Conduct::Waiting => ("Keeping the line", "the nearest foe is too far from their place".into()),
            Conduct::Shooting => ("Taking aim", "they have a clear shot".into()),
            Conduct::KeepingPlace => ("Keeping their place", format!("the squad is {}", order.doing().to_lowercase())),
        };
        // Local odds are counted only when the fighter looks round, so a count of no foes is left unsaid.
        if why.ends_with("against 0 here") { doing.into() } else { format!("{doing}: {why}") }
    }
}
