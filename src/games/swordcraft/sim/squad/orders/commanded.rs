//! How a squad carries out a mid-battle command, and when the command is complete.

use super::{Manoeuvre, OrderContext, context::A_FEW_STEPS};
use crate::games::swordcraft::sim::world::prelude::*;

/// The fewest seconds that a commanded order lasts.
const SHORTEST: f32 = 3.0;
/// The seconds in contact after which an order to attack is complete.
pub const DRIVEN_HOME: f32 = 6.0;
/// From this near (m), a squad breaks ranks to rush the targets that it was given.
const SET_ON: f32 = 8.0;

impl OrderContext<'_> {
    /// The order that the current command, or else the current step of the plan, calls for now.
    pub fn told(&self) -> Option<Order> {
        match self.directive {
            None => self.state.step.map(|step| step.order),
            Some(Directive::AsYouWill | Directive::GoToNamed(_) | Directive::Hold(_) | Directive::Support(_)) => None,
            Some(&Directive::Do(order, _)) => Some(order),
            Some(&Directive::GoTo(at)) => Some(if self.is_at(at) { Order::Hold } else { Order::Advance }),
            Some(Directive::Attack(_)) => {
                Some(if self.me.shots > 0 && !self.me.tier.is_melee() { Order::Shoot } else { Order::Engage })
            }
        }
    }

    /// Whether the current command is complete. One with no natural end stands until it is replaced.
    pub fn has_done_as_told(&self, now: u32) -> bool {
        let Some((directive, heard)) = self.directive.zip(self.state.heard) else { return false };
        let lasted = seconds(now - heard.since);
        match directive {
            Directive::Attack(_) => !self.situation.has_its_target,
            _ if lasted < SHORTEST => false,
            Directive::Do(Order::Advance | Order::Engage | Order::Charge | Order::Commit, _) => {
                heard.in_contact >= DRIVEN_HOME
            }
            Directive::Do(Order::Shoot, _) => self.me.shots == 0,
            Directive::Do(order, _) => order.tactic().is_done.is_some_and(|is_done| is_done(self, lasted)),
            Directive::GoTo(_) => false,
            // These give a job instead. With nobody of that name in this run, there is nothing to do.
            Directive::AsYouWill | Directive::GoToNamed(_) | Directive::Hold(_) | Directive::Support(_) => true,
        }
    }

    /// The manoeuvre for the current command. `None` if the order's own manoeuvre serves.
    pub(super) fn as_told(&self) -> Option<Manoeuvre> {
        let Self { me, situation, .. } = self;
        Some(match *self.directive? {
            Directive::GoTo(at) if self.is_at(at) => {
                let stands_fast = self.state.heard.is_some_and(|heard| heard.is_to_a_gap);
                Manoeuvre { stands_fast, most_slack: self.slack(TuningParam::HoldingSlack), ..self.go(at, Gait::Walk) }
            }
            Directive::GoTo(at) if me.fighting > 0 => self.pass(at),
            Directive::GoTo(at) => self.go(at, Gait::Jog),
            Directive::Attack(_) if self.state.order == Order::Shoot => return None,
            Directive::Attack(_) if situation.gap > SET_ON && me.fighting == 0 => {
                Manoeuvre { hunt: self.quarry(), ..self.go(situation.nearest, Gait::Jog) }
            }
            Directive::Attack(_) if situation.gap > A_FEW_STEPS => {
                Manoeuvre { stance: Stance::Passing, goal: situation.nearest, ..self.rush(self.quarry()) }
            }
            Directive::Attack(_) => self.rush(self.quarry()),
            _ => return None,
        })
    }

    fn is_at(&self, at: Vec2) -> bool {
        self.me.march.anchor.distance(at) < A_FEW_STEPS
    }
}
