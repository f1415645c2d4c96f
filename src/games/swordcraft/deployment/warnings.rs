//! Scenarios that can be fought, but probably not as their author meant.

use super::Deployment;
use crate::{
    games::swordcraft::{model::Side, scenario::Mode},
    text::{Problems, counted},
};

impl Deployment {
    /// What was asked for, but will not do what its author may expect.
    pub(super) fn warn_of_surprises(&self, problems: &mut Problems) {
        let scenario = &self.scenario;
        let has_flags = scenario.armies.values().any(|army| army.flag.is_some());
        for (what, is_placed, mode) in
            [("the point", scenario.point.is_some(), Mode::HoldThePoint), ("a flag", has_flags, Mode::CaptureTheFlag)]
        {
            if is_placed && scenario.mode != mode {
                problems.warn(None, format!("{what} is placed, but counts only with \"mode {mode}\""));
            }
        }
        if scenario.mode == Mode::CaptureTheFlag && scenario.flag(Side::Gold).distance(scenario.flag(Side::Blue)) < 5.0
        {
            problems.warn(None, "the flags are side by side, so whoever gets there first wins; move one");
        }
        for (side, army) in scenario.armies.iter().filter(|(_, army)| army.size.is_some()) {
            let fielded = self.fighters.iter().filter(|spec| spec.side == side && spec.name.is_some()).count();
            if fielded < army.people.len() {
                let left_out = counted((army.people.len() - fielded) as u32, "named fighter");
                problems.warn(
                    None,
                    format!("\"{side} size\" leaves out {left_out}; use \"{side} without NAME\" to choose who"),
                );
            }
        }
        for squad in self.squads.iter().filter(|squad| squad.written.at.is_some()) {
            if squad.fighters().all(|id| self.fighter(id).at.distance(squad.anchor) > 2.0 + squad.ranks.spacing()) {
                problems.warn(
                    None,
                    format!(
                        "{} cannot stand where it is placed, and starts on the nearest free ground",
                        squad.full_name()
                    ),
                );
            }
        }
    }

    pub(super) fn warn_of_dead_ends(&self, problems: &mut Problems) {
        let of =
            |side| self.squads.iter().filter(move |squad| squad.side == side).map(|squad| self.fighter(squad.first).at);
        let reaches =
            |side, goal| of(side).take(8).any(|from| self.ground.route(from, self.ground.inside(goal)).is_some());
        if !of(Side::Blue).take(8).any(|goal| reaches(Side::Gold, goal)) {
            problems.warn(None, "the armies can never walk to each other; leave a gap in the terrain, or add a bridge");
            return;
        }
        for side in Side::BOTH {
            let (what, goal) = match self.scenario.mode {
                Mode::Annihilation => return,
                Mode::HoldThePoint => ("the point", self.scenario.point()),
                Mode::CaptureTheFlag => ("the other side's flag", self.scenario.flag(side.enemy())),
            };
            if !reaches(side, goal) {
                problems.warn(None, format!("{side} cannot walk to {what}; move it, or the terrain round it"));
            }
        }
    }
}
