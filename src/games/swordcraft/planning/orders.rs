//! Lists the orders that the adviser tries: where to go first, with whom, and what to do if it goes wrong.

use std::cmp::Reverse;

use bevy_math::Vec2;
use tiny_sort::stable::sort_by_key;

use super::{
    change::{Change, Party},
    free_people, label,
};
use crate::{
    games::swordcraft::{
        briefing::OPENING,
        deployment::{Deployment, SquadSpec, WarbandSpec},
        model::{Kit, Order, Role, Side, Tier},
        scenario::{Command, Cue, Directive, Mode, SquadSelector, SquadSource},
    },
    text::Label,
};

/// The most points, and the most allies, that are tried for a warband. The nearest come first.
const MOST_NEAR: usize = 4;
/// The most warbands of ours that are given orders.
const MOST_WARBANDS: usize = 3;
/// A warband that is split sends this fraction of its melee fighters, and must have at least that many squared.
const SPLIT_DIVISOR: usize = 3;

/// One of our warbands, as orders address it.
pub struct OurWarband<'a> {
    deployment: &'a Deployment,
    to: SquadSelector,
    squads: Vec<&'a SquadSpec>,
    points: Vec<Label>,
    allies: Vec<Label>,
}

/// Our warbands that the adviser may give orders to.
pub fn our_warbands<'a>(deployment: &'a Deployment) -> Vec<OurWarband<'a>> {
    let (scenario, ours) = (&deployment.scenario, deployment.our_warbands());
    let gold = || deployment.warbands.iter().filter(|warband| warband.side == Side::Gold);
    let addressed = |warband: &'a WarbandSpec| {
        let squads = Vec::from_iter(deployment.squads_in(warband));
        let is_fixed = squads.iter().any(|squad| is_fixed(squad, deployment));
        // Those in no warband can be addressed only as `all`.
        if is_fixed || (warband.name.is_none() && gold().count() > 1) {
            return None;
        }
        let nearest = |mut all: Vec<(Label, Vec2)>| {
            sort_by_key(&mut all, |(_, at)| at.distance(squads[0].anchor) as u32);
            all.into_iter().take(MOST_NEAR).map(|(name, _)| name).collect()
        };
        let points = scenario.points().filter(|_| scenario.mode == Mode::HoldThePoint);
        let points = nearest(points.map(|(name, at)| (name.cloned().unwrap_or_else(|| label("point")), at)).collect());
        let allies = gold().filter(|ally| !std::ptr::eq(*ally, warband));
        let allies = nearest(
            allies.filter_map(|ally| Some((ally.name.clone()?, deployment.squads_in(ally).next()?.anchor))).collect(),
        );
        let to = SquadSelector { side: Side::Gold, name: warband.name.clone() };
        Some(OurWarband { deployment, to, squads, points, allies })
    };
    ours.into_iter().filter_map(addressed).take(MOST_WARBANDS).collect()
}

fn is_fixed(squad: &SquadSpec, deployment: &Deployment) -> bool {
    squad.written.is_fixed || squad.written_warband.is_some_and(|index| deployment.gold().warbands[index].is_fixed)
}

/// Every order worth trying, and the dropping of each that is ours alone: those for the start, and those for later.
pub fn all(deployment: &Deployment) -> (Vec<Change>, Vec<Change>) {
    let is_free = |squad: &SquadSpec| deployment.is_ours(squad) && !is_fixed(squad, deployment);
    let own = deployment.our_orders().filter(|(_, spec)| spec.squads.iter().all(|&id| is_free(deployment.squad(id))));
    let drops = own.take(2 * MOST_NEAR).map(|(command, _)| Change::Drop(command.clone()));
    let ideas =
        our_warbands(deployment).into_iter().flat_map(|it| [it.openings(), it.splits(), it.standing_orders()].concat());
    let is_new = |idea: &Change| !matches!(idea, Change::Order(order) if deployment.scenario.commands.contains(order));
    let is_for_later = |change: &Change| matches!(change, Change::Order(it) | Change::Drop(it) if it.cue != OPENING);
    drops.chain(ideas.filter(is_new)).partition(|change| !is_for_later(change))
}

impl OurWarband<'_> {
    fn order(&self, cue: Cue, directive: Directive) -> Command {
        Command { cue, to: self.to.clone(), directive }
    }

    fn openings(&self) -> Vec<Change> {
        let points =
            self.points.iter().flat_map(|point| [Directive::Attack, Directive::Hold].map(|to| to(point.clone())));
        let all = points.chain(self.allies.iter().cloned().map(Directive::Support));
        all.map(|directive| Change::Order(self.order(OPENING, directive))).collect()
    }

    /// Sends about a third of the warband to a point or an ally by itself.
    fn splits(&self) -> Vec<Change> {
        let points = self.points.iter().filter(|_| self.points.len() > 1).cloned().map(Directive::Hold);
        let jobs = points.chain(self.allies.iter().cloned().map(Directive::Support));
        self.party().map_or(Vec::new(), |party| jobs.map(|job| Change::Split(party.clone(), job)).collect())
    }

    fn party(&self) -> Option<Party> {
        let (army, is_melee) = (self.deployment.gold(), |squad: &&&SquadSpec| squad.tier().is_melee());
        let melee = Vec::from_iter(self.squads.iter().filter(is_melee).flat_map(|squad| squad.fighters()));
        let free = free_people(army);
        let is_free = |name: &&Label| free.iter().any(|&at| army.people[at].name == **name);
        let named = melee.iter().filter_map(|&id| self.deployment.fighter(id).name.as_ref()).filter(is_free);
        let mut fronts = Vec::from_iter(self.squads.iter().filter(|squad| squad.tier() == Tier::Front));
        sort_by_key(&mut fronts, |squad| Reverse(squad.fighters().len()));
        match (&fronts[..], fronts.first()?.source) {
            _ if melee.len() < SPLIT_DIVISOR * SPLIT_DIVISOR => None,
            // Every third along the line, so that the party has its share of each kit and of the veterans.
            _ if 2 * named.clone().count() > melee.len() => {
                Some(Party::People(named.skip(1).step_by(SPLIT_DIVISOR).cloned().collect()))
            }
            ([_, second, ..], _) => Some(Party::Squad(second.label())),
            (_, Some(SquadSource::Statement(index))) => Some(army.squads[index].count / SPLIT_DIVISOR as u32)
                .filter(|&count| count > 0)
                .map(|count| Party::PartOf(index, count)),
            _ => None,
        }
    }

    fn standing_orders(&self) -> Vec<Change> {
        let (scenario, mut orders) = (&self.deployment.scenario, self.fallbacks());
        for (index, point) in self.points.iter().enumerate().filter(|_| self.points.len() > 1) {
            let next = Directive::Attack(self.points[usize::from(index == 0)].clone());
            orders.push(self.order(Cue::TakesPoint { side: Side::Gold, point: point.clone() }, next));
            if scenario.respawn(Side::Gold).is_some() {
                orders.push(self.order(Cue::Respawn, Directive::Hold(point.clone())));
            }
        }
        for ally in &self.allies {
            let party = SquadSelector { side: Side::Gold, name: Some(ally.clone()) };
            orders.push(self.order(Cue::Loses { party, percent: 25.0 }, Directive::Support(ally.clone())));
        }
        let has_healers = self.deployment.squads.iter().any(|squad| squad.side == Side::Blue && squad.has(Kit::Healer));
        for squad in self.squads.iter().filter(|squad| !squad.is_detached && !scenario.has_parties()) {
            let directive = match squad.role {
                Role::Flankers | Role::Skirmishers if has_healers => Directive::Attack(label("healers")),
                Role::Reserve => Directive::Do(Order::Commit, None),
                _ => continue,
            };
            let to = SquadSelector { side: Side::Gold, name: Some(squad.label()) };
            orders.push(Command { cue: Cue::Contact, to, directive });
        }
        orders.into_iter().map(Change::Order).collect()
    }

    /// The orders for when things go wrong.
    pub fn fallbacks(&self) -> Vec<Command> {
        let lost = |point: &Label| {
            self.order(Cue::LosesPoint { side: Side::Gold, point: point.clone() }, Directive::Attack(point.clone()))
        };
        let (flanked, mauled) = (Cue::Flanked(self.to.clone()), Cue::Loses { party: self.to.clone(), percent: 25.0 });
        let in_the_fight = [
            (flanked.clone(), Order::FallBack),
            (flanked, Order::Engage),
            (mauled.clone(), Order::FallBack),
            (mauled, Order::Regroup),
        ];
        let in_the_fight = in_the_fight.map(|(cue, order)| self.order(cue, Directive::Do(order, None)));
        // Over points, a warband is in several parties, which one such order would call together.
        let in_the_fight = in_the_fight.into_iter().filter(|_| self.points.len() < 2);
        self.points.iter().filter(|_| self.points.len() > 1).map(lost).chain(in_the_fight).collect()
    }
}
