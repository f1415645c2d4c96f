//! Who gets a banner over the field, and what it says.

use std::cmp::Reverse;

use crate::{
    app::swordcraft::palette::{self, Rgb},
    games::swordcraft::{
        deployment::Deployment,
        model::{FighterId, Job, Order, SquadId},
        replay::{Decision, Recording},
    },
};

/// In a line fight with no more squads than this, each has a banner of its own.
const MAX_SQUAD_BANNERS: usize = 14;

pub struct Banner {
    pub leader: SquadId,
    /// Who they are, and their order.
    pub words: String,
    pub colour: Rgb,
    /// Those of them who are standing.
    pub fighters: Vec<FighterId>,
}

/// One for each party, the strongest first, since the last may find no room.
pub fn banners(recording: &Recording, tick: u32) -> Vec<Banner> {
    let (deployment, poses) = (&*recording.deployment, &recording.frame(tick).poses);
    let decision = |id| recording.decision(id, tick);
    let squads = Vec::from_iter(deployment.all_squad_ids().filter(|&id| decision(id).standing > 0));
    let goes_by_squad = !deployment.scenario.has_parties() && squads.len() <= MAX_SQUAD_BANNERS;
    let leader_of = |id| if goes_by_squad { id } else { decision(id).party };
    let mut parties = vec![Vec::new(); deployment.all_squad_ids().count()];
    for (id, pose) in deployment.fighter_ids().zip(poses).filter(|(_, pose)| pose.is_up()) {
        parties[leader_of(pose.squad()).index()].push(id);
    }
    let banner = |(leader, fighters): (SquadId, Vec<FighterId>)| {
        let own = squads.iter().copied().filter(|&id| leader_of(id) == leader);
        let main = own.max_by_key(|&id| decision(id).standing)?;
        let (squad, warband) = (deployment.squad(main), deployment.warband_of(deployment.squad(main)));
        let name = if goes_by_squad { squad.name.clone() } else { warband.title() };
        let words = format!("{name} · {}", doing(decision(main), deployment));
        Some(Banner { leader, words, colour: palette::warband(warband), fighters })
    };
    let mut banners = Vec::from_iter(
        deployment.all_squad_ids().zip(parties).filter(|(_, fighters)| !fighters.is_empty()).filter_map(banner),
    );
    tiny_sort::stable::sort_by_key(&mut banners, |banner| Reverse(banner.fighters.len()));
    banners
}

/// A squad's order in a word or two. One that is about a point is named by the point.
fn doing(decision: &Decision, deployment: &Deployment) -> String {
    match (decision.order, decision.job) {
        (Order::Objective, Job::Point(index)) => deployment.scenario.point_name(index),
        (Order::Objective, _) => decision.motive.doing(decision.order).to_lowercase(),
        (order, _) => order.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{catalog::Checked, games::swordcraft::sim::Battle};

    #[test]
    fn on_a_night_everyone_standing_is_under_one_banner_of_their_own_warband() {
        let scenario: Checked<Deployment> = crate::Scenario::preset("friday-night").unwrap().of().cloned().unwrap();
        let mut battle = Battle::recorded(scenario.ready.clone(), scenario.run(1));
        (0..160).for_each(|_| battle.step());
        let (recording, tick) = (battle.recording(), battle.recording().latest / 20 * 20);
        let (banners, deployment) = (banners(recording, tick), &recording.deployment);
        let heads: usize = banners.iter().map(|banner| banner.fighters.len()).sum();
        assert_eq!(heads as u32, recording.frame(tick).standing.values().sum::<u32>());
        assert!((7..30).contains(&banners.len()), "{}", banners.len());
        for banner in banners {
            let warband =
                |&id: &FighterId| deployment.warband_of(deployment.squad(deployment.fighter(id).squad)).name.clone();
            assert!(
                banner.fighters.iter().all(|id| banner.words.starts_with(&*warband(id).unwrap())),
                "{}",
                banner.words
            );
        }
    }
}
