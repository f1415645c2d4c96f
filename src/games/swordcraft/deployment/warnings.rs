//! Warnings about scenarios that can be fought, but probably not as their author meant.

use std::collections::{HashMap, HashSet};

use super::{Deployment, FighterSpec, SquadSpec};
use crate::{
    games::swordcraft::{
        model::Side,
        scenario::{Army, Mode, SquadPlacement, Warband},
    },
    text::{Vocabulary, abridged_list, counted},
};

/// Two objectives nearer than this (m) are as good as in one place.
const SAME_PLACE: f32 = 5.0;

impl Deployment {
    /// Warns of statements that have no effect, or not the effect that their author may expect.
    pub(super) fn setting_warnings(&self) -> Vec<String> {
        let (scenario, mut warnings) = (&self.scenario, Vec::new());
        let has_flags = scenario.armies.values().any(|army| army.flag.is_some());
        for (what, is_placed, mode) in [
            ("the point is placed", scenario.point.is_some() || !scenario.named_points.is_empty(), Mode::HoldThePoint),
            ("points stay taken", scenario.points_stay_taken, Mode::HoldThePoint),
            ("a score to win is given", scenario.score_to_win != scenario.winning_count(), Mode::HoldThePoint),
            ("a flag is placed", has_flags, Mode::CaptureTheFlag),
        ] {
            if is_placed && scenario.mode != mode {
                warnings.push(format!("{what}, but counts only if the mode is {mode}"));
            }
        }
        for (side, army) in &scenario.armies {
            if scenario.respawn(side).is_none() && army.expects_a_respawn() {
                warnings.push(format!(
                    "{side} has a spawn, lives or tickets, but no respawn; add one, as in \"{side} respawn every 60\""
                ));
            }
            if army.spawn.is_some_and(|at| !self.ground.can_stand(self.ground.inside(at))) {
                warnings.push(format!("nobody can stand at {side}'s spawn, so they return at their own edge; move it"));
            }
            for Warband { name, size, .. } in &army.warbands {
                let mut own = army.squads.iter().filter(|squad| squad.warband.as_ref().is_some_and(|of| of.is(name)));
                if let (Some(size), Some(only), None) = (size, own.next(), own.next())
                    && (1..=size / 3).contains(&only.unnamed())
                {
                    let cure = "give its other squads too, or none for the usual mix";
                    warnings
                        .push(format!("{name} has one squad, so its size makes all {size} {}; {cure}", only.gear.kit));
                }
            }
            let is_empty = |&(index, _): &(usize, &Warband)| {
                !self.warbands.iter().any(|warband| warband.side == side && warband.written == Some(index))
            };
            for (_, Warband { name, .. }) in army.warbands.iter().enumerate().filter(is_empty) {
                warnings.push(format!(
                    "nobody is in {side}'s warband {name}; give it a size, or put a squad in it, as in \"{side} squad 6 pike, of {name}\""
                ));
            }
        }
        let points =
            Vec::from_iter(scenario.points().map(|(_, at)| at).filter(|_| scenario.mode == Mode::HoldThePoint));
        for (one, other) in (0..points.len()).flat_map(|other| (0..other).map(move |one| (one, other))) {
            if points[one].distance(points[other]) < SAME_PLACE {
                let [one, other] = [one, other].map(|index| scenario.point_name(index));
                warnings.push(format!("{one} and {other} are in one place, which then scores twice; move one"));
            }
        }
        let between_flags = scenario.flag(Side::Gold).distance(scenario.flag(Side::Blue));
        if scenario.mode == Mode::CaptureTheFlag && between_flags < SAME_PLACE {
            warnings.push("the flags are side by side, so whoever gets there first wins; move one".into());
        }
        for (side, army) in scenario
            .armies
            .iter()
            .filter(|(_, army)| army.size.is_some() || army.warbands.iter().any(|warband| warband.size.is_some()))
        {
            let ours = self.fighters.iter().filter(|spec| spec.side == side);
            let fielded: HashSet<_> = ours.filter_map(|spec| spec.name.as_deref()).collect();
            let coming = army.people.iter().filter(|person| person.may_come()).map(|person| &*person.name);
            let rest: Vec<_> = coming.filter(|name| !fielded.contains(name)).collect();
            if !rest.is_empty() {
                let rest = format!("{} ({})", counted(rest.len() as u32, "named fighter"), abridged_list(&rest));
                warnings.push(format!(
                    "{side}'s size leaves out {rest}; remove those who are not coming, as in \"{side} without Ash\""
                ));
            }
        }
        for (side, army) in &scenario.armies {
            let fielded: Vec<_> = self.squads.iter().filter(|squad| squad.side == side).map(SquadSpec::label).collect();
            for SquadPlacement { squad, .. } in
                army.posts.iter().filter(|post| !fielded.iter().any(|name| name.is(&post.squad)))
            {
                let names: Vec<_> = fielded.iter().take(12).map(|name| &**name).collect();
                warnings.push(format!(
                    "{side} fields no squad {squad}, so its place is unused; it has: {}",
                    names.join(", ")
                ));
            }
        }
        for squad in self.squads.iter().filter(|squad| squad.written.at.is_some() && !squad.is_detached) {
            if squad.fighters().all(|id| self.fighter(id).at.distance(squad.anchor) > 2.0 + squad.ranks.spacing()) {
                let name = squad.full_name();
                warnings.push(format!("{name} cannot stand where it is placed, and starts on the nearest free ground"));
            }
        }
        warnings
    }

    /// Warns of named people whose kit, armour or experience was changed by reshaping the army.
    pub(super) fn gear_warnings(&self) -> Vec<String> {
        let of_side = |(side, army): (Side, &Army)| {
            let written: HashMap<_, _> = army.people.iter().map(|person| (&*person.name, person.gear)).collect();
            let change = |spec: &FighterSpec| {
                let (name, now) = (spec.name.as_deref()?, spec.gear);
                let was = written.get(name)?;
                let changed = [
                    (now.kit != was.kit, now.kit.name()),
                    (now.armour != was.armour, now.armour.name()),
                    (now.skill != was.skill, now.skill.name()),
                ];
                changed.into_iter().find(|&(is_changed, _)| is_changed).map(|(_, to)| format!("{name} ({to})"))
            };
            let changes: Vec<_> = self.fighters.iter().filter(|spec| spec.side == side).filter_map(change).collect();
            (!changes.is_empty()).then(|| format!("reshaping {side} changes the kit of {}", abridged_list(&changes)))
        };
        self.scenario.armies.iter().filter_map(of_side).collect()
    }

    /// Warns if a side cannot walk to the enemy, an objective or its own spawn.
    pub(super) fn route_warnings(&self) -> Vec<String> {
        let squads = |side| self.squads.iter().filter(move |squad| squad.side == side);
        let starts = |side| squads(side).take(8).map(|squad| self.fighter(squad.first).at);
        let reaches = |side, goal| starts(side).any(|from| self.ground.route(from, self.ground.inside(goal)).is_some());
        if !starts(Side::Blue).any(|goal| reaches(Side::Gold, goal)) {
            return vec!["the armies can never walk to each other; leave a gap in the terrain, or add a bridge".into()];
        }
        let dead_end = |side: Side| {
            let (scenario, mut goals) = (&self.scenario, Vec::new());
            match scenario.mode {
                Mode::Annihilation => {}
                Mode::HoldThePoint => {
                    goals.extend(scenario.points().enumerate().map(|(place, (_, at))| (scenario.point_name(place), at)))
                }
                Mode::CaptureTheFlag => goals.push(("the other side's flag".into(), scenario.flag(side.enemy()))),
            }
            goals.extend(scenario.armies[side].spawn.map(|at| ("its own spawn".into(), at)));
            let (what, _) = goals.into_iter().find(|&(_, goal)| !reaches(side, goal))?;
            Some(format!("{side} cannot walk to {what}; move it, or the terrain round it"))
        };
        Side::BOTH.into_iter().filter_map(dead_end).collect()
    }
}
