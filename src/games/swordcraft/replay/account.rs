//! The running account of a battle in words: its story and, if asked for, every blow.

use std::ops::RangeInclusive;

use tiny_sort::stable::sort_by_key;

use super::{Decision, Recording, StoryBeat};
use crate::{
    game::TurningPoint,
    games::swordcraft::{
        deployment::Deployment,
        model::{Cover, FighterId, Side, SquadId, TICKS_PER_SECOND, Zone, ticks},
        sim::world::prelude::{Attack, AttackMethod, AttackResult, Capture, Ending, Event, STRIDE_TICKS, Victory},
    },
    text::{Vocabulary, counted},
};

/// One line of the account. [`AccountLine::text`] puts it into words.
#[derive(Debug, Clone, Copy)]
pub struct AccountLine {
    pub tick: u32,
    pub beat: StoryBeat,
}

/// The lines of the account within `ticks`, in order of time.
pub fn account(recording: &Recording, ticks: RangeInclusive<u32>, with_blows: bool) -> Vec<AccountLine> {
    let events = if with_blows { recording.events_between(*ticks.start(), *ticks.end()) } else { &[] };
    let blows = events.iter().map(|&(tick, by, event)| (tick, StoryBeat::Notable(by, event)));
    let story = recording
        .story
        .iter()
        .copied()
        .filter(|(tick, beat)| ticks.contains(tick) && !(with_blows && matches!(beat, StoryBeat::Notable(..))));
    let mut lines: Vec<_> = blows.chain(story).map(|(tick, beat)| AccountLine { tick, beat }).collect();
    sort_by_key(&mut lines, |line| line.tick);
    lines
}

impl AccountLine {
    /// The first tick at which the field shows the result of this line.
    pub fn moment(&self) -> f32 {
        let has_consequences = !matches!(
            self.beat,
            StoryBeat::Ordered(_) | StoryBeat::Commanded { .. } | StoryBeat::Heard { .. } | StoryBeat::Disobeyed { .. }
        );
        (self.tick + u32::from(has_consequences)).next_multiple_of(STRIDE_TICKS) as f32
    }

    /// The line's `kind` in CSV and JSON.
    pub fn kind(&self) -> &'static str {
        match self.beat {
            StoryBeat::Ordered(_) => "order",
            StoryBeat::Commanded { .. } => "commander",
            StoryBeat::Captured(_) => "capture",
            StoryBeat::Heard { .. } => "command",
            StoryBeat::Disobeyed { .. } => "disobeyed",
            StoryBeat::Turned(_) => "turning_point",
            StoryBeat::FirstShot { .. } => "first_shot",
            StoryBeat::Contact { .. } => "contact",
            StoryBeat::FirstDown { .. } => "first_down",
            StoryBeat::FlankTurned { .. } => "flank_turned",
            StoryBeat::SeamOpened { .. } => "seam_opened",
            StoryBeat::Broken { .. } => "squad_broken",
            StoryBeat::Rallied { .. } => "squad_rallied",
            StoryBeat::Refused { .. } => "flank_refused",
            StoryBeat::FellIn { .. } => "squad_joined",
            StoryBeat::WipedOut(_) => "squad_down",
            StoryBeat::Wave { .. } => "wave",
            StoryBeat::Ended(_) => "result",
            StoryBeat::Notable(_, event) => match event {
                Event::Attacked(_) => "blow",
                Event::Shot { .. } => "shot",
                Event::Dropped { .. } => "down",
                Event::Backfired => "backfire",
                Event::Healed { .. } => "heal",
                Event::DrewBadStone { .. } => "bad_stone",
                Event::BledOut => "bled_out",
                Event::Respawned => "respawn",
                Event::TookFlag => "flag_taken",
                Event::LostFlag => "flag_dropped",
            },
        }
    }

    /// The side that the line is about.
    pub fn side(&self, deployment: &Deployment) -> Option<Side> {
        match self.beat {
            StoryBeat::Ordered(squad)
            | StoryBeat::Heard { squad, .. }
            | StoryBeat::Disobeyed { squad, .. }
            | StoryBeat::FlankTurned { by: squad, .. }
            | StoryBeat::Broken { squad, .. }
            | StoryBeat::Rallied { squad, .. }
            | StoryBeat::Refused { squad, .. }
            | StoryBeat::FellIn { squad, .. }
            | StoryBeat::WipedOut(squad) => Some(deployment.squad(squad).side),
            StoryBeat::FirstShot { by }
            | StoryBeat::FirstDown { by, .. }
            | StoryBeat::SeamOpened { by, .. }
            | StoryBeat::Notable(by, _) => Some(deployment.fighter(by).side),
            StoryBeat::Contact { .. } | StoryBeat::Turned(_) => None,
            StoryBeat::Wave { side, .. } => Some(side),
            StoryBeat::Commanded { warband } => Some(deployment.warbands[warband].side),
            StoryBeat::Captured(capture) => Some(capture.by),
            StoryBeat::Ended(ending) => ending.winner,
        }
    }

    /// The fighter that the line is about, if there is one.
    pub fn fighter(&self) -> Option<FighterId> {
        match self.beat {
            StoryBeat::FirstDown { on: id, .. }
            | StoryBeat::SeamOpened { on: id, .. }
            | StoryBeat::FirstShot { by: id }
            | StoryBeat::Notable(_, Event::Dropped { victim: id, .. })
            | StoryBeat::Notable(id, _) => Some(id),
            _ => None,
        }
    }

    pub fn text(&self, recording: &Recording) -> String {
        let deployment = &*recording.deployment;
        let squad = |id| deployment.squad(id).full_name();
        let squad_of = |id: FighterId| squad(recording.frame(self.tick).poses[id.index()].squad());
        match self.beat {
            StoryBeat::Ordered(id) => {
                format!("{}. {}", squad(id), order_and_reason(deployment, id, recording.decision(id, self.tick)))
            }
            StoryBeat::Commanded { warband } => {
                let (last, _) = recording.thought(self.tick).commanders[warband];
                let said = last.map(|last| format!("{}: {}", last.what(deployment), last.why(deployment)));
                format!("The commander of {}. {}", deployment.warbands[warband].title(), said.unwrap_or_default())
            }
            StoryBeat::Captured(Capture { point, by, is_from_the_enemy, .. }) => {
                let from = if is_from_the_enemy { format!(" from {}", by.enemy().title()) } else { String::new() };
                let [gold, blue] = recording.frame(self.tick).score.unwrap_or_default().into_array();
                format!(
                    "{} takes {}{from}, with the score at Gold {gold}, Blue {blue}",
                    by.title(),
                    deployment.scenario.point_name(point)
                )
            }
            StoryBeat::Heard { squad: id, command } => {
                format!("{} hear the order: {}", squad(id), deployment.scenario.commands[command].directive)
            }
            StoryBeat::Disobeyed { squad: id, order } => {
                format!("{} disobey the order to {order}, because they are broken", squad(id))
            }
            StoryBeat::Turned(TurningPoint { seconds: [since, _], chances }) => {
                let ([from, to], since) = (chances.map(|chance| 100.0 * chance), clock(ticks(since)));
                format!("A turning point: Gold's chance has gone from {from:.0}% to {to:.0}% since {since}")
            }
            StoryBeat::FirstShot { by } => format!("First shot, from {}", squad_of(by)),
            StoryBeat::Contact { by, on } => format!("First contact: {} meet {}", squad_of(by), squad_of(on)),
            StoryBeat::FirstDown { by, on } => {
                format!("First down: {} drops {}", full_name(deployment, by), full_name(deployment, on))
            }
            StoryBeat::FlankTurned { by, on } => {
                format!("A flank is turned: {} strike {} from behind", squad(by), squad(on))
            }
            StoryBeat::SeamOpened { by, on } => {
                format!(
                    "A seam opens: {} drops {} through the open side",
                    full_name(deployment, by),
                    full_name(deployment, on)
                )
            }
            StoryBeat::Broken { squad: id, standing, strength } => {
                format!("{} are broken, and run: {standing} of {strength} standing", squad(id))
            }
            StoryBeat::Rallied { squad: id, standing } => format!("{} rally, with {standing} standing", squad(id)),
            StoryBeat::Refused { squad: id, wing } => format!("{} bend back their {wing} to meet flankers", squad(id)),
            StoryBeat::FellIn { squad: id, line } => {
                format!("{} fall in with {}", squad(id), deployment.squad(line).name)
            }
            StoryBeat::WipedOut(id) => format!("The last of {} is down", squad(id)),
            StoryBeat::Wave { side, returned, is_the_last } => {
                let tickets = if is_the_last { ", on the last of its tickets" } else { "" };
                format!("A wave brings back {} for {}{tickets}", counted(returned, "fighter"), side.title())
            }
            StoryBeat::Notable(by, event) => format!("{} {}", full_name(deployment, by), event_text(deployment, event)),
            StoryBeat::Ended(end) => ending(end, recording),
        }
    }
}

/// Why a squad is following its order, such as "the right flank is open, 4 against 11 here". `None` if there is nothing
/// to say.
pub fn reason(deployment: &Deployment, squad: SquadId, decision: &Decision) -> Option<String> {
    let bent: Vec<_> = decision.refused.into_iter().filter(|&(_, is_so)| is_so).map(|(wing, _)| wing.name()).collect();
    let parts = [
        Some(decision.motive.words(deployment, squad, decision.enemy_gap)).filter(|why| !why.is_empty()),
        decision.assigned.map(|command| {
            format!("the order is \"{}\"", deployment.scenario.commands[usize::from(command)].directive)
        }),
        (!bent.is_empty()).then(|| format!("bent back on the {} to meet flankers", bent.join(" and the "))),
        decision.told.filter(|&told| told != decision.chosen).map(|told| match told == decision.order {
            true => format!("left to ourselves we would be {}", decision.chosen.doing().to_lowercase()),
            false => format!("we are past heeding the order to {told}"),
        }),
    ];
    parts.into_iter().flatten().reduce(|first, next| format!("{first}; {next}"))
}

/// What a squad is doing, followed by its [`reason`] if it has one.
pub fn order_and_reason(deployment: &Deployment, squad: SquadId, decision: &Decision) -> String {
    let doing = decision.motive.doing(decision.order);
    reason(deployment, squad, decision).map_or(doing.into(), |why| format!("{doing}: {why}"))
}

/// The battle's result in words.
pub fn ending(ending: Ending, recording: &Recording) -> String {
    let standing = recording.frame(recording.latest).standing;
    let Some(side) = ending.winner else {
        return match ending.by {
            Victory::LastStanding => "A draw: nobody is left standing".into(),
            Victory::Point if recording.deployment.scenario.points().count() > 1 => {
                "A draw: the scores are level".into()
            }
            Victory::Point | Victory::Flag => "A draw: both sides did it at once".into(),
            Victory::Protected => "A draw: both sides lost the one they protect".into(),
            Victory::Count => "A draw: each side downed as many".into(),
            Victory::TimeLimit => {
                format!("A draw at the time limit, {} against {}", standing[Side::Gold], standing[Side::Blue])
            }
        };
    };
    let how = match ending.by {
        Victory::Point => match &recording.frame(recording.latest).objective {
            objective if objective.points().len() > 1 => {
                let score = objective.score(Default::default());
                format!("on points, {} to {}", score[side], score[side.enemy()])
            }
            _ => format!(
                "by holding the point for {} s",
                recording.deployment.scenario.winning_score().unwrap_or_default()
            ),
        },
        Victory::Flag => "by bringing the flag home".into(),
        Victory::Count => {
            let score = recording.frame(recording.latest).score.unwrap_or_default();
            format!("by downing more, {} to {}", score[side], score[side.enemy()])
        }
        Victory::Protected => {
            let fallen = recording.deployment.protected[side.enemy()].map(|id| recording.deployment.name_of(id));
            format!("by downing {}", fallen.unwrap_or_default())
        }
        Victory::LastStanding | Victory::TimeLimit => {
            format!("with {} of {} standing", standing[side], recording.deployment.head_count(side))
        }
    };
    format!("{} wins {how}", side.title())
}

fn full_name(deployment: &Deployment, id: FighterId) -> String {
    format!("{} {}", deployment.fighter(id).side.title(), deployment.name_of(id))
}

fn event_text(deployment: &Deployment, event: Event) -> String {
    let full_name = |id| full_name(deployment, id);
    match event {
        Event::Attacked(Attack { defender, means, cover, meets_guard, result }) => {
            let with = match means {
                AttackMethod::Melee(weapon) => weapon.name(),
                AttackMethod::Missile(launcher) => launcher.name(),
            };
            let side = match cover {
                Cover::Open => ", on the open side",
                Cover::Behind => ", from behind",
                Cover::Covered | Cover::Unshielded => "",
            };
            match result {
                AttackResult::Missed if meets_guard => {
                    format!("is kept off by the guard of {} ({with})", full_name(defender))
                }
                AttackResult::Missed => format!("misses {} ({with})", full_name(defender)),
                AttackResult::Blocked => format!("is blocked by {} ({with}{side})", full_name(defender)),
                AttackResult::Parried => format!("is parried by {} ({with})", full_name(defender)),
                AttackResult::Hit { damage: u8::MAX, .. } => format!("hits {} ({with})", full_name(defender)),
                AttackResult::Hit { zone, damage } => {
                    let zone = if zone == Zone::Torso { "the torso" } else { "a limb" };
                    format!("hits {} on {zone} for {damage} ({with}{side})", full_name(defender))
                }
            }
        }
        Event::Shot { at, with } => format!("shoots at {} ({with})", full_name(at)),
        Event::Dropped { victim, .. } => format!("drops {}", full_name(victim)),
        Event::Backfired => "is dropped by their own fireball".into(),
        Event::Healed { patient, to, was_down: true } => format!("resuscitates {} at {to} HP", full_name(patient)),
        Event::Healed { patient, to, was_down: false } => format!("heals {} to {to} HP", full_name(patient)),
        Event::DrewBadStone { patient } => format!("draws the bad stone for {}", full_name(patient)),
        Event::BledOut => "bleeds out".into(),
        Event::Respawned => "respawns".into(),
        Event::TookFlag => "takes the flag".into(),
        Event::LostFlag => "drops the flag".into(),
    }
}

/// The time at the end of a tick, as minutes and seconds: `1:05`.
pub fn clock(tick: u32) -> String {
    let seconds = (tick + 1) / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
