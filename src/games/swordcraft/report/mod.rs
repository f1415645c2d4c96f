//! What a batch came to, and how one battle went.

pub mod battle;
pub mod estimates;
pub mod odds;
pub mod tally;

use enum_map::EnumMap;

use crate::{
    batch::{Chance, Sampled},
    games::swordcraft::{
        deployment::Deployment,
        model::{FighterId, Kit, Side, TICKS_PER_SECOND},
        report::tally::{MEASURES, Tally},
    },
    report::{Breakdown, Ink, Performance},
    text::{Vocabulary, counted},
};

pub const fn ink(side: Side) -> Ink {
    if matches!(side, Side::Gold) { Ink::Yellow } else { Ink::Blue }
}

pub fn sampled(deployment: &Deployment, tally: &Tally) -> Sampled {
    let runs = tally.runs;
    let mean = |total: u64| total as f64 / runs.max(1) as f64;
    let ([gold, blue], seconds) = (tally.wins.into_array(), mean(tally.ticks) / f64::from(TICKS_PER_SECOND));
    let (standing, seams) = (tally.standing.into_values().map(mean), deployment.seams.into_values().map(f64::from));
    MEASURES.sampled(runs, [gold, blue, runs - gold - blue], [seconds].into_iter().chain(standing).chain(seams))
}

pub fn breakdown(deployment: &Deployment, tally: &Tally) -> Breakdown {
    let performance = |side: Side, name: String, fighters: &[FighterId]| {
        let each = |total: fn(&_) -> u64| {
            let sum: u64 = fighters.iter().filter_map(|id| tally.fighters.get(id.index())).map(total).sum();
            sum as f64 / (tally.runs.max(1) * fighters.len() as u64) as f64
        };
        let (survives, hits, kills) = (each(|t| t.survived), each(|t| t.hits), each(|t| t.kills));
        Performance { side: side.name(), name, size: fighters.len(), survives, hits, kills }
    };
    let mut by_kit = EnumMap::<Side, EnumMap<Kit, Vec<_>>>::default();
    let mut breakdown = Breakdown::default();
    for id in deployment.fighter_ids() {
        let spec = deployment.fighter(id);
        by_kit[spec.side][spec.gear.kit].push(id);
        breakdown.fighters.extend(spec.name.as_ref().map(|name| performance(spec.side, name.to_string(), &[id])));
    }
    for squad in &deployment.squads {
        breakdown.squads.push(performance(squad.side, squad.name.clone(), &squad.fighters().collect::<Vec<_>>()));
    }
    for (side, kits) in by_kit {
        let fielded = kits.into_iter().filter(|(_, fighters)| !fighters.is_empty());
        breakdown.kits.extend(fielded.map(|(kit, fighters)| performance(side, kit.to_string(), &fighters)));
    }
    breakdown
}

/// Who wins, in a sentence that claims no more than the intervals allow.
pub fn verdict(tally: &Tally) -> String {
    let (gold, blue) = (tally.wins[Side::Gold], tally.wins[Side::Blue]);
    let share = |count: u64| format!("{:.0}%", 100.0 * count as f64 / tally.runs as f64);
    let (favourite, most) = if gold >= blue { (Side::Gold, gold) } else { (Side::Blue, blue) };
    if tally.runs == 0 {
        "No battle has finished.".into()
    } else if (gold + blue) * 2 < tally.runs {
        format!("Most battles are drawn: {} of them.", share(tally.runs - gold - blue))
    } else if Chance::wilson(most, gold + blue).low <= 0.5 {
        let battles = counted(tally.runs, "battle");
        format!("Too close to call after {battles}: Gold wins {} and Blue {}.", share(gold), share(blue))
    } else {
        format!("{} is the favourite, and wins {} of battles.", favourite.title(), share(most))
    }
}
