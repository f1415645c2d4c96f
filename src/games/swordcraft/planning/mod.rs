//! Swordcraft for the adviser: what Gold's commander could change, and what the warband could get next.

mod change;
mod enemy;
mod ideas;
mod orders;
mod reorder;
#[cfg(test)]
mod tests;
mod threats;
mod upgrades;
mod words;

use tiny_sort::stable::{sort, sort_by_key};

use self::change::Change;
use super::{
    deployment::Deployment,
    model::Side,
    report::tally::MEASURES,
    scenario::{Army, Mode, Scenario, SquadSource, Troop},
};
use crate::{
    batch::{Measure, Observation},
    game::{Planned, Scope, Threat},
    text::{Label, LabelKind},
};

/// The most new orders in a plan that wait for a cue. People remember no more.
const MOST_STANDING_ORDERS: usize = 3;

impl Planned for Deployment {
    type Change = Change;

    fn changes(&self) -> Vec<Change> {
        ideas::all(self)
    }

    fn scope(change: &Change) -> Scope {
        change.scope()
    }

    fn fits(plan: &[Change], more: &Change) -> bool {
        let standing_orders = plan.iter().chain([more]).filter(|change| change.is_a_standing_order()).count();
        standing_orders <= MOST_STANDING_ORDERS && !plan.iter().any(|change| change.clashes_with(more))
    }

    fn changed(&self, changes: &[Change]) -> Scenario {
        let (mut scenario, mut changes) = (self.scenario.clone(), Vec::from_iter(changes));
        sort_by_key(&mut changes, |change| change.apply_order());
        changes.iter().for_each(|change| change.apply(&mut scenario));
        scenario
    }

    fn describe(&self, change: &Change) -> String {
        words::of(change, self)
    }

    /// Where one fighter's fall decides the battle, a lead on the score is no guide to winning it.
    fn margin(&self) -> Option<Measure> {
        (self.scenario.has_a_score() && self.protected.values().all(Option::is_none)).then(|| mean("score"))
    }

    /// With no margin it is the win. In a fight to the last, the share of survivors counts too, so that a near loss
    /// has more merit than a rout.
    fn merit(&self, battle: &Observation) -> f64 {
        let value = |measure| f64::from(battle.value(measure));
        let left = |side: Side, name| value(mean(name)) / self.head_count(side) as f64;
        let is_to_the_last = self.scenario.mode == Mode::Annihilation && !self.scenario.has_respawn();
        let survivors = if is_to_the_last { left(Side::Gold, "gold_up") - left(Side::Blue, "blue_up") } else { 0.0 };
        self.margin().map_or(value(Measure::Outcome(0)) + survivors, value)
    }

    fn threats(&self) -> Vec<Threat<Change>> {
        threats::all(self)
    }

    fn upgrades(&self) -> Vec<Change> {
        upgrades::purchases(self).into_iter().map(|(words, army)| Change::Become(words, army.into())).collect()
    }

    fn absences(&self) -> Vec<Change> {
        upgrades::absences(self).into_iter().map(|(words, army)| Change::Become(words, army.into())).collect()
    }
}

fn mean(name: &str) -> Measure {
    MEASURES.all().find(|&measure| MEASURES.name(measure) == name).expect("Swordcraft has that measure")
}

impl Deployment {
    fn gold(&self) -> &Army {
        &self.scenario.armies[Side::Gold]
    }
}

fn label(name: &str) -> Label {
    Label::new(name, LabelKind::Name).expect("a squad has a name")
}

fn is_marked_fixed(troop: &Troop, army: &Army) -> bool {
    matches!(troop.source, SquadSource::Statement(index) if army.squads[index].is_fixed)
        || troop.warband.is_some_and(|index| army.warbands[index].is_fixed)
}

/// The people whose kit, squad and place the adviser may change, as sorted indices into [`Army::people`].
fn free_people(army: &Army) -> Vec<usize> {
    let troops = army.our_troops().into_iter().filter(|troop| !is_marked_fixed(troop, army));
    let mut people: Vec<_> = troops
        .flat_map(|troop| troop.people)
        .filter(|&at| army.people[at].may_come() && !army.people[at].is_fixed)
        .collect();
    sort(&mut people);
    people
}
