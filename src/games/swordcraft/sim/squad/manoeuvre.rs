//! What each order means on the ground: where to go, how fast, and facing which way.

use bevy_math::Vec2;

use super::{Motive, Overview, SquadState, THINK_SECONDS, overview::Outline, situation::Situation};
use crate::games::swordcraft::{
    deployment::SquadSpec,
    model::{Gait, Kit, Order, RANK_DEPTH, Role, SquadId, Tier, Wing, right_of},
    sim::Stance,
};

/// How far short of an enemy a front rank halts.
const SWORD_RANGE: f32 = 1.3;
/// How wide of the enemy's end flankers pass.
const BERTH: f32 = 4.0;
/// The share of their range that shooters close to.
const GOOD_RANGE: f32 = 0.6;

#[derive(Debug, Clone, Copy)]
pub struct Manoeuvre {
    /// Where the middle of the front rank should go.
    pub goal: Vec2,
    pub face: Vec2,
    pub gait: Gait,
    /// The share of the gait's speed, which keeps squads in step.
    pub pace: f32,
    pub stance: Stance,
    /// The squad whose fighters they go for, each on their own, when they do not keep their places.
    pub hunt: Option<SquadId>,
    /// They have met the enemy: the anchor follows the fighters, not they the anchor.
    pub is_locked: bool,
    /// The most slack that a fighter with nobody in reach may earn.
    pub most_slack: f32,
    pub cover: Option<f32>,
}

pub struct Commander<'a> {
    pub me: &'a Outline,
    pub unit: &'a SquadSpec,
    pub it: &'a Situation,
    pub state: &'a SquadState,
    pub overview: &'a Overview,
}

impl Commander<'_> {
    pub fn manoeuvre(&self) -> Manoeuvre {
        let it = self.it;
        let manoeuvre = match self.state.order {
            Order::Advance => self.advance(),
            Order::Hold => Manoeuvre { most_slack: if it.fighting > 0 { 2.5 } else { 0.0 }, ..self.stand() },
            Order::Engage => self.engage(),
            Order::Charge if it.gap < 18.0 => Manoeuvre { gait: Gait::Sprint, ..self.rush(self.quarry()) },
            Order::Charge => Manoeuvre { gait: Gait::Jog, ..self.advance() },
            Order::Flank => self.flank(),
            Order::GuardFlank => self.guard_flank(),
            Order::Wait => self.wait(),
            Order::Commit => self.commit(),
            Order::FallBack => self.fall_back(),
            Order::Regroup => Manoeuvre { goal: self.me.centre, pace: 3.0, ..self.stand() },
            Order::Shoot => self.shoot(),
            Order::Screen => it.ward.map_or_else(|| self.wait(), |(_, foe)| self.rush(Some(foe.squad))),
            Order::Raid if !self.state.is_round && it.prey.is_none_or(|prey| prey.gap > 8.0) => self.flank(),
            Order::Raid => self.raid(),
            Order::Support | Order::Heal => self.support(),
            Order::Objective => self.objective(),
        };
        let attacks = matches!(self.state.order, Order::Advance | Order::Engage | Order::Charge);
        match attacks && !it.drill().keeps_slots {
            true => Manoeuvre { gait: manoeuvre.gait.max(Gait::Jog), ..self.rush(self.quarry()) },
            false => manoeuvre,
        }
    }

    fn quarry(&self) -> Option<SquadId> {
        self.it.quarry.map(|quarry| quarry.squad)
    }

    /// Between the quarry's nearest fighter and its middle, so that a line meets a line squarely.
    fn towards_the_enemy(&self) -> Vec2 {
        let (me, facing) = (self.me, self.me.march.facing);
        let Some(quarry) = self.quarry().map(|id| &self.overview[id]) else { return facing };
        let to_middle = (quarry.centre - me.centre).normalize_or(facing);
        let to_nearest = (self.it.nearest - me.centre).normalize_or(facing);
        (to_nearest + to_middle * (self.it.gap / 8.0).min(2.0)).normalize_or(facing)
    }

    fn stand(&self) -> Manoeuvre {
        let (facing, towards) = (self.me.march.facing, self.towards_the_enemy());
        // A line on its ground turns only for an enemy who is well off its front.
        let turns = self.it.gap < 12.0 && self.it.is_in_plain_way && towards.dot(facing) < 0.5;
        Manoeuvre {
            goal: self.me.march.anchor,
            face: if turns { towards } else { facing },
            gait: Gait::Walk,
            pace: 1.0,
            stance: Stance::Formed,
            hunt: None,
            is_locked: false,
            most_slack: 0.0,
            cover: None,
        }
    }

    fn go(&self, goal: Vec2, gait: Gait) -> Manoeuvre {
        let way = goal - self.me.march.anchor;
        let face = if way.length() > 3.0 { way.normalize() } else { self.towards_the_enemy() };
        Manoeuvre { goal, face, gait, ..self.stand() }
    }

    /// Everyone goes for that squad at a run, keeping no places.
    fn rush(&self, squad: Option<SquadId>) -> Manoeuvre {
        let Some(foe) = squad.map(|id| &self.overview[id]) else { return self.stand() };
        Manoeuvre { stance: Stance::Loose, hunt: squad, ..self.go(foe.nearest_to(self.me.centre), Gait::Jog) }
    }

    fn advance(&self) -> Manoeuvre {
        let (it, me) = (self.it, self.me);
        let hurries = self.state.harassed > 1.0 || it.joined.is_some();
        let gait = if hurries { Gait::Jog } else { Gait::Walk };
        let (ours, apart) = (&it.ours, it.ours.centre.distance(it.theirs.centre));
        let is_ahead = self.towards_the_enemy().dot(ours.heading) > 0.5;
        if me.role != Role::Line || it.joined.is_some() || !is_ahead {
            return Manoeuvre { face: self.towards_the_enemy(), ..self.close(gait) };
        }
        if apart < 7.0 {
            // The order to engage may be a second away. Until then the squads of a line must not turn in on each other.
            return self.engage();
        }
        let local = ours.to_local(me.march.anchor);
        let lead = local.y + self.unit.set_back - ours.dressing;
        let goal = ours.to_field(Vec2::new(local.x, apart));
        // A line that is there to pin the enemy gives its flankers time to get round.
        let pins = self.overview.of(me.side).any(|friend| friend.order == Order::Flank);
        let pace = (1.0 - 0.5 * lead).clamp(0.3, 1.15) * if pins { 0.8 } else { 1.0 };
        Manoeuvre { face: ours.heading, pace, ..self.go(goal, gait) }
    }

    fn close(&self, gait: Gait) -> Manoeuvre {
        if self.it.quarry.is_none() {
            return self.stand();
        }
        let (anchor, towards) = (self.me.march.anchor, self.towards_the_enemy());
        let goal = match self.it.is_in_plain_way {
            true => anchor + towards * ((self.it.nearest - anchor).dot(towards) - SWORD_RANGE).max(0.3),
            false => self.it.nearest,
        };
        Manoeuvre { face: towards, hunt: self.quarry(), ..self.go(goal, gait) }
    }

    fn engage(&self) -> Manoeuvre {
        let it = self.it;
        // Keeping ranks against the end or the back of a line would let only a few strike.
        let laps_round =
            (self.me.role == Role::Flankers && self.state.is_round) || (it.quarry_is_turned && it.gap < 3.0);
        let fights_alone = it.standing <= 2 || !it.is_melee || laps_round;
        if fights_alone {
            return self.rush(self.quarry());
        }
        let gait = if it.joined.is_some() && it.fighting == 0 && it.gap > 2.5 { Gait::Jog } else { Gait::Walk };
        let manoeuvre = self.close(gait);
        // Squads that are still in step keep their front until the enemy is off it.
        let keeps_front = it.joined.is_none() && manoeuvre.face.dot(self.me.march.facing) > 0.7 && it.is_in_plain_way;
        let ahead = self.me.march.anchor + self.me.march.facing * 3.0;
        let manoeuvre =
            if keeps_front { Manoeuvre { goal: ahead, face: self.me.march.facing, ..manoeuvre } } else { manoeuvre };
        Manoeuvre { is_locked: it.fighting > 0, most_slack: if it.fighting > 0 { 12.0 } else { 0.0 }, ..manoeuvre }
    }

    /// Out beyond the enemy's end, past it, and then in behind it.
    fn flank(&self) -> Manoeuvre {
        let (theirs, me) = (&self.it.theirs, self.me);
        // Our right faces their left.
        let their_wing = Wing::at(-self.state.wing.sign());
        let (end, outwards) = (theirs.end(their_wing), their_wing.sign());
        let local = theirs.to_local(me.centre);
        let beside = end + outwards * (BERTH + me.size.x / 4.0);
        // Sent in before the lines have met, they would fight the whole enemy alone.
        let is_closing =
            self.overview.of(me.side).any(|friend| friend.role == Role::Line && friend.order == Order::Advance);
        let is_early = is_closing && self.it.joined.is_none() && theirs.centre.distance(self.it.ours.centre) > 10.0;
        let corner = match () {
            () if is_early && local.y > theirs.high.y => Vec2::new(beside + outwards, theirs.high.y + 4.0),
            () if local.y < theirs.low.y + 0.5 => Vec2::new(end - outwards * me.size.x, theirs.low.y - 2.0),
            () if (local.x - end) * outwards > BERTH / 2.0 => Vec2::new(beside, theirs.low.y - 4.0),
            () => Vec2::new(beside + outwards, (local.y - 5.0).max(theirs.high.y + 3.0)),
        };
        Manoeuvre { stance: Stance::Passing, ..self.go(theirs.to_field(corner), Gait::Jog) }
    }

    fn guard_flank(&self) -> Manoeuvre {
        let (ours, it) = (&self.it.ours, self.it);
        let wing = it.flanker.map_or(self.state.wing, |(wing, _)| wing);
        let outwards = right_of(ours.heading) * wing.sign();
        let slot =
            ours.to_field(Vec2::new(ours.end(wing) + wing.sign() * (1.0 + self.me.size.x / 3.0), ours.low.y - 1.5));
        let goal = if self.me.role == Role::Line { self.me.march.anchor } else { slot };
        let threat = it.flanker.map(|(_, foe)| self.overview[foe.squad].centre - self.me.centre);
        let face = threat.unwrap_or(outwards + ours.heading).normalize_or(outwards);
        Manoeuvre { face, ..self.go(goal, Gait::Jog) }
    }

    /// A reserve follows the line. Anyone else told to wait stands still.
    fn wait(&self) -> Manoeuvre {
        let ours = &self.it.ours;
        if self.me.role != Role::Reserve || self.state.step.is_some() {
            return self.stand();
        }
        let goal = ours.to_field(Vec2::new(ours.to_local(self.me.march.anchor).x, ours.low.y - 4.0));
        Manoeuvre { face: ours.heading, pace: 1.15, ..self.go(goal, Gait::Walk) }
    }

    /// Behind an unbroken line a reserve would only queue, so it goes in at a hole, or else at the worse end.
    fn commit(&self) -> Manoeuvre {
        let (ours, theirs) = (&self.it.ours, &self.it.theirs);
        let local = ours.to_local(self.me.centre);
        let is_holed = f32::from(ours.line_standing) * 1.4 < ours.high.x - ours.low.x;
        let overlap = |wing: Wing| {
            let their_end = theirs.to_field(Vec2::X * theirs.end(Wing::at(-wing.sign())));
            (ours.to_local(their_end).x - ours.end(wing) + local.x) * wing.sign()
        };
        let wing = if overlap(Wing::Left) > overlap(Wing::Right) { Wing::Left } else { Wing::Right };
        if is_holed || (local.x - ours.end(wing)) * wing.sign() > 0.0 {
            return self.rush(self.quarry());
        }
        let beside = ours.to_field(Vec2::new(ours.end(wing) + wing.sign() * 3.0, ours.low.y - 1.5));
        Manoeuvre { stance: Stance::Passing, ..self.go(beside, Gait::Jog) }
    }

    fn fall_back(&self) -> Manoeuvre {
        let (me, towards) = (self.me, self.towards_the_enemy());
        let friends = self.overview.of(me.side).filter(|friend| friend.id != me.id && friend.tier.is_melee());
        let help =
            friends.max_by_key(|friend| friend.standing).map(|friend| (friend.centre - me.centre).normalize_or_zero());
        let way = (help.unwrap_or_default() * 0.7 - towards).normalize_or_zero();
        Manoeuvre {
            goal: me.march.anchor + way * 4.0,
            face: towards,
            pace: 0.8,
            stance: Stance::Backing,
            ..self.stand()
        }
    }

    fn shoot(&self) -> Manoeuvre {
        let (it, me, towards) = (self.it, self.me, self.towards_the_enemy());
        let facing_them = Manoeuvre { face: towards, ..self.stand() };
        if self.unit.has(Kit::WarMachine) {
            return Manoeuvre { goal: self.unit.anchor, face: self.unit.facing, ..facing_them };
        }
        if !it.is_in_plain_sight {
            return self.go(it.nearest, Gait::Walk);
        }
        let ours = &it.ours;
        if matches!(self.state.motives[Order::Shoot], Motive::GivingGround { .. }) {
            let shelter = ours.to_field(Vec2::new(ours.to_local(me.centre).x * 0.5, ours.low.y - 4.0));
            let has_shelter = it.host.is_some() && (shelter - me.centre).normalize_or_zero().dot(towards) < 0.3;
            return match has_shelter {
                true => Manoeuvre { stance: Stance::Passing, ..self.go(shelter, Gait::Jog) },
                false => Manoeuvre {
                    goal: me.march.anchor - towards * 3.0,
                    pace: 0.75,
                    stance: Stance::Backing,
                    ..facing_them
                },
            };
        }
        // From beyond the line's end there is a clear shot, and it is at the enemy's side.
        let wing = Wing::at(ours.to_local(me.centre).x);
        let on_the_wing = ours.to_field(Vec2::new(ours.end(wing) + wing.sign() * (3.0 + me.size.x / 2.0), ours.high.y));
        let stays = it.stronghold.is_some() || self.unit.written.at.is_some();
        let from = if it.host.is_some() && !stays { on_the_wing } else { me.march.anchor };
        let furthest = if stays { it.range * 0.9 } else { it.range * GOOD_RANGE };
        let nearest = if it.host.is_some() { furthest.min(8.0) } else { 0.0 };
        let goal = it.nearest + (from - it.nearest).clamp_length(nearest, furthest);
        if !goal.is_finite() || goal.distance(me.march.anchor) < 1.5 {
            facing_them
        } else {
            Manoeuvre { goal, ..facing_them }
        }
    }

    fn raid(&self) -> Manoeuvre {
        let manoeuvre = self.rush(self.it.prey.map(|prey| prey.squad).or(self.quarry()));
        if self.it.prey.is_some_and(|prey| prey.gap > 3.0) {
            Manoeuvre { stance: Stance::Passing, ..manoeuvre }
        } else {
            manoeuvre
        }
    }

    fn support(&self) -> Manoeuvre {
        let me = self.me;
        let Some(host) = self.it.host.map(|host| &self.overview[host.squad]) else { return self.stand() };
        let behind = match me.tier {
            Tier::Front | Tier::Polearm => RANK_DEPTH,
            Tier::Shooter => RANK_DEPTH + 1.5,
            Tier::Sheltered => RANK_DEPTH + 2.2,
        };
        let play = ((host.size.x - me.size.x) / 2.0).max(0.0);
        // Behind all of a deep, loose squad, a polearm would reach nobody.
        let depth = if host.is_in_open_order && me.tier.is_melee() { 0.0 } else { host.size.y };
        let local = Vec2::new(host.march.to_local(me.march.anchor).x.clamp(-play, play), -depth - behind);
        let goal = host.march.to_field(local) + host.march.velocity * THINK_SECONDS;
        let is_needed = me.tier.is_melee() && host.fighting > 0;
        // Behind a line that holds a gap, they gather where the enemy has to come.
        let gap =
            self.it.stronghold.filter(|_| host.order == Order::Hold).map_or(f32::INFINITY, |ground| ground.width + 2.0);
        Manoeuvre {
            goal,
            face: host.march.facing,
            gait: if host.order == Order::Charge { Gait::Sprint } else { Gait::Jog },
            hunt: self.quarry().filter(|_| is_needed),
            most_slack: if is_needed { 4.0 } else { 0.0 },
            cover: Some((self.unit.ranks.width() + 0.8).min(host.size.x + 0.8).min(gap)),
            ..self.stand()
        }
    }

    fn objective(&self) -> Manoeuvre {
        let Some(goal) = self.it.objective else { return self.advance() };
        let ours = &self.it.ours;
        match goal.motive {
            Motive::Point { distance, .. } => {
                let beside = if self.me.role == Role::Line { ours.to_local(self.me.march.anchor).x } else { 0.0 };
                let slot = goal.at
                    + right_of(ours.heading) * beside.clamp(-4.0 - self.me.size.x / 2.0, 4.0 + self.me.size.x / 2.0)
                    + ours.heading * 2.0;
                let manoeuvre = self.go(slot, if distance > 8.0 { Gait::Jog } else { Gait::Walk });
                Manoeuvre { most_slack: if self.it.fighting > 0 { 2.5 } else { 0.0 }, ..manoeuvre }
            }
            Motive::TheirFlag { distance }
                if self.me.role == Role::Flankers && !self.state.is_round && distance > 10.0 =>
            {
                self.flank()
            }
            Motive::TheirFlag { .. } => {
                Manoeuvre { stance: Stance::Passing, cover: Some(0.0), ..self.go(goal.at, Gait::Jog) }
            }
            Motive::OurFlag { distance } if distance > 4.0 => {
                Manoeuvre { stance: Stance::Passing, ..self.go(goal.at, Gait::Sprint) }
            }
            _ => Manoeuvre { stance: Stance::Loose, ..self.go(goal.at, Gait::Sprint) },
        }
    }
}
