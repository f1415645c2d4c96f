//! One person's place in the plan, in words: where they stand, between whom, and what they are to do.

use tiny_sort::stable::sort_by_key;

use super::{
    Card,
    rows::{Entry, rows},
};
use crate::{
    games::swordcraft::{deployment::SquadSpec, model::Role},
    text::{capitalised, listed},
};

/// Those further apart than this (m), across the field, are not neighbours.
const BESIDE: f32 = 5.0;
/// Someone in the next row is in front or behind if they are within this distance (m) across the field.
const IN_FILE: f32 = 1.0;

impl Card<'_> {
    /// Our people's names, in alphabetical order.
    pub fn names(&self) -> Vec<String> {
        let ours = self.deployment.our_squads().flat_map(SquadSpec::fighters);
        let mut names =
            Vec::from_iter(ours.filter_map(|id| Some(self.deployment.fighter(id).name.as_ref()?.to_string())));
        sort_by_key(&mut names, |name| name.to_lowercase());
        names
    }

    /// A few short lines for the person with that name. Empty if they are not one of ours.
    pub fn place_of(&self, name: &str) -> Vec<String> {
        let rows = rows(self.deployment, true);
        let find = |(depth, row): (usize, &Vec<Entry>)| Some((depth, row.iter().position(|it| it.name == Some(name))?));
        let Some((depth, place)) = rows.iter().enumerate().find_map(find) else { return Vec::new() };
        let (row, own) = (&rows[depth], &rows[depth][place]);
        let squad = self.deployment.squad(own.first.squad);
        let called = |entry: &Entry| {
            entry.name.map_or_else(|| self.deployment.squad(entry.first.squad).name.clone(), Into::into)
        };
        let beside = |place: Option<usize>, side: &str| {
            let neighbour = row.get(place?).filter(|other| (other.across - own.across).abs() < BESIDE)?;
            Some(format!("{} on your {side}", called(neighbour)))
        };
        let in_file = |row: Option<usize>, words: &str| {
            let near = rows.get(row?)?.iter().filter(|other| (other.across - own.across).abs() < IN_FILE);
            Some(listed(near.take(2).map(called)))
                .filter(|names| !names.is_empty())
                .map(|names| format!("{names} {words}"))
        };
        let neighbours = [
            beside(place.checked_sub(1), "left"),
            beside(Some(place + 1), "right"),
            in_file(depth.checked_sub(1), "in front of you"),
            in_file(Some(depth + 1), "behind you"),
        ];
        let rank = match squad.role {
            _ if depth == 0 => "in the front rank",
            Role::Skirmishers => "out on a wing",
            _ if own.first.tier.is_melee() && squad.role != Role::Reserve => "close behind the front rank",
            _ => "at the back",
        };
        let along = match (place, row.len() - 1 - place) {
            _ if row.len() == 1 || squad.role == Role::Skirmishers => String::new(),
            (0, _) => ", on the left end".into(),
            (_, 0) => ", on the right end".into(),
            (left, right) if left <= right => format!(", number {} from the left", left + 1),
            (_, right) => format!(", number {} from the right", right + 1),
        };
        let job = match self.deployment.own_task(squad) {
            Some(task) => format!("{}.", capitalised(&task)),
            None => format!("{}. {} {}.", self.sentences[self.sentence_for(own.first)].words, squad.name, squad.job()),
        };
        let neighbours = neighbours.into_iter().flatten().reduce(|said, more| format!("{said}; {more}"));
        let lines = [
            Some(format!("{name}, {}: {rank}{along}.", own.first.gear.kit)),
            neighbours.map(|neighbours| format!("You have {neighbours}.")),
            Some(format!("Your job: {job}")),
        ];
        lines.into_iter().flatten().collect()
    }
}
