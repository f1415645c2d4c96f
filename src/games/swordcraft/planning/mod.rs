//! Swordcraft for the adviser: what Gold's commander could change, and what the warband could get next.

mod change;
mod ideas;
#[cfg(test)]
mod tests;
mod upgrades;

use self::change::Change;
use super::{
    deployment::Deployment,
    model::{Doctrine, Side},
    scenario::{Army, ArmyVariable, Mode, Scenario, SquadSource, Troop, Unknown},
};
use crate::{
    batch::Sampled,
    game::Planned,
    text::{Label, LabelKind, Vocabulary},
};

/// The default budget, as fighters on the field times battles.
const USUAL_WORK: usize = 50 * 12_000;
/// The least and greatest default budget, in battles. Fewer could confirm nothing, and more are not worth the wait.
const BUDGETS: (usize, usize) = (2000, 24_000);
/// Roughly how far the margin (Gold's share of survivors less Blue's) moves as the chance of winning goes from 0 to 1.
const MARGIN_PER_WIN: f64 = 1.3;

impl Planned for Deployment {
    type Change = Change;

    fn changes(&self) -> Vec<Change> {
        ideas::all(self)
    }

    fn clash(one: &Change, other: &Change) -> bool {
        one.clashes_with(other)
    }

    fn is_sweeping(change: &Change) -> bool {
        matches!(change, Change::Set(ArmyVariable::Doctrine, _) | Change::Lead(_, ArmyVariable::Doctrine, _))
    }

    fn changed(&self, changes: &[Change]) -> Scenario {
        let (mut scenario, mut changes) = (self.scenario.clone(), changes.to_vec());
        changes.sort_by_key(Change::apply_order);
        changes.iter().for_each(|change| change.apply(&mut scenario.armies[Side::Gold]));
        scenario
    }

    fn describe(&self, change: &Change) -> String {
        change.words()
    }

    /// The chance of winning, blended with the margin of survivors so that a near loss scores above a rout. The margin
    /// is ignored if the battle has an objective or respawns.
    fn plan_score(&self, sampled: &Sampled) -> f64 {
        let (p, scenario) = (sampled.outcomes[0].1.p, &self.scenario);
        let left = |side: Side| sampled.mean(&format!("{side}_up")).unwrap_or_default() / self.head_count(side) as f64;
        match scenario.mode == Mode::Annihilation && !scenario.has_respawn() {
            true => (p + left(Side::Gold) - left(Side::Blue)) / (1.0 + MARGIN_PER_WIN),
            false => p,
        }
    }

    fn usual_budget(&self) -> u32 {
        // With respawn, a battle goes on for several times as long.
        let length = if self.scenario.has_respawn() { 4 } else { 1 };
        (USUAL_WORK / (length * self.fighters.len())).clamp(BUDGETS.0, BUDGETS.1) as u32
    }

    fn threats(&self) -> Vec<(String, String)> {
        let possible =
            self.scenario.armies[Side::Blue].unknowns[ArmyVariable::Doctrine].as_ref().map(Unknown::extremes);
        let is_possible =
            |doctrine: &&Doctrine| possible.as_ref().is_none_or(|all| all.contains(&f32::from(**doctrine as u8)));
        let threat = |doctrine| {
            let warbands = self.scenario.armies[Side::Blue]
                .warbands
                .iter()
                .map(|warband| format!("\nblue warband {}, doctrine {doctrine}", warband.name));
            let statement = format!("blue doctrine {doctrine}");
            (statement.clone(), statement + &warbands.collect::<String>())
        };
        Doctrine::ALL.iter().filter(is_possible).map(threat).collect()
    }

    fn upgrades(&self) -> Vec<(String, Scenario)> {
        upgrades::purchases(self).into_iter().map(|(words, army)| (words, self.with_gold(army))).collect()
    }

    fn absences(&self) -> Vec<(String, Scenario)> {
        upgrades::absences(self).into_iter().map(|(words, army)| (words, self.with_gold(army))).collect()
    }
}

impl Deployment {
    fn gold(&self) -> &Army {
        &self.scenario.armies[Side::Gold]
    }

    fn with_gold(&self, army: Army) -> Scenario {
        let mut scenario = self.scenario.clone();
        scenario.armies[Side::Gold] = army;
        scenario
    }
}

fn label(name: &str) -> Label {
    Label::new(name, LabelKind::Name).expect("a squad has a name")
}

/// The troops of our warband, or of the whole side if no warband is ours.
fn our_troops(army: &Army) -> Vec<Troop> {
    let ours = army.our_warband();
    army.troops().into_iter().filter(|troop| ours.is_none() || troop.warband == ours).collect()
}

fn is_marked_fixed(troop: &Troop, army: &Army) -> bool {
    matches!(troop.source, SquadSource::Statement(index) if army.squads[index].is_fixed)
}

/// The people whose kit, squad and place the adviser may change, as sorted indices into [`Army::people`].
fn free_people(army: &Army) -> Vec<usize> {
    let troops = our_troops(army).into_iter().filter(|troop| !is_marked_fixed(troop, army));
    let mut people: Vec<_> = troops
        .flat_map(|troop| troop.people)
        .filter(|&at| army.people[at].may_come() && !army.people[at].is_fixed)
        .collect();
    people.sort_unstable();
    people
}
