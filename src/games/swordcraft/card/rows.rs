//! Sorts our fighters into rows, from the front back and each from left to right.

use tiny_sort::stable::sort_by;

use crate::games::swordcraft::{
    deployment::{Deployment, FighterSpec, SquadSpec},
    model::{Place, Role, Tier},
};

/// If more of our fighters than this have names, they are counted by kit and not named.
const MOST_NAMES: usize = 60;
/// Ranks behind the third share its row.
const LAST_RANK: usize = 2;

/// One person, or all those of a squad who have the same kit and no name.
#[derive(Clone)]
pub struct Entry<'a> {
    pub first: &'a FighterSpec,
    pub name: Option<&'a str>,
    pub count: usize,
    /// Metres from the field's left, on average.
    pub across: f32,
}

pub fn has_room_for_names(deployment: &Deployment) -> bool {
    let ours = deployment.our_squads().flat_map(SquadSpec::fighters);
    ours.filter(|&id| deployment.fighter(id).name.is_some()).count() <= MOST_NAMES
}

/// Lists the fighters at `places` in that order. Without `names`, all who have the same kit are one entry.
pub fn entries<'a>(deployment: &'a Deployment, places: &[Place], names: bool) -> Vec<Entry<'a>> {
    let mut entries = Vec::<Entry>::new();
    for spec in places.iter().map(|place| deployment.fighter(place.fighter)) {
        let name = spec.name.as_deref().filter(|_| names);
        let is_alike = |entry: &&mut Entry| name.or(entry.name).is_none() && entry.first.gear.kit == spec.gear.kit;
        match entries.iter_mut().find(is_alike) {
            Some(entry) => {
                entry.count += 1;
                entry.across += (spec.at.x - entry.across) / entry.count as f32;
            }
            None => entries.push(Entry { first: spec, name, count: 1, across: spec.at.x }),
        }
    }
    entries
}

/// A squad's places, rank by rank. With no names to show, the whole squad is one rank.
pub fn ranks<'a>(
    deployment: &Deployment,
    squad: &'a SquadSpec,
    names: bool,
) -> impl Iterator<Item = &'a [Place]> + use<'a> {
    let names = names && squad.fighters().any(|id| deployment.fighter(id).name.is_some());
    squad.ranks.places().chunk_by(move |a, b| !names || (a.tier == b.tier && a.offset.x < b.offset.x))
}

/// The line's ranks, then those who reach or shoot past it, and then those who keep back.
pub fn rows(deployment: &Deployment, names: bool) -> Vec<Vec<Entry<'_>>> {
    let mut rows = vec![Vec::new(); LAST_RANK + 3];
    for squad in deployment.our_squads() {
        for (rank, places) in ranks(deployment, squad, names).enumerate() {
            let row = match (squad.role, places[0].tier) {
                (Role::Reserve, _) | (_, Tier::Sheltered) => LAST_RANK + 2,
                (Role::Line | Role::Flankers, tier) if tier == squad.tier() => rank.min(LAST_RANK),
                _ => LAST_RANK + 1,
            };
            rows[row].extend(entries(deployment, places, names));
        }
    }
    rows.retain(|row| !row.is_empty());
    rows.iter_mut().for_each(|row| sort_by(row, |a, b| a.across.total_cmp(&b.across)));
    rows
}
