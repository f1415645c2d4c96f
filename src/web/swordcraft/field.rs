//! Supplies the light page with the battle that it draws from above. `web/light/field/battle.ts` is the caller.
//!
//! The page owns the playhead, and asks for a moment at a time.

use std::{cell::RefCell, sync::Arc, time::Duration};

use bevy::utils::Instant;
use bevy_math::Vec2;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{
    catalog::Checked,
    dice::RunId,
    forms::swordcraft::orders::directives,
    games::swordcraft::{
        deployment::Deployment,
        model::{ESTIMATES, Kit, KitEstimate, Launcher, Shield, Side, SquadId, TICKS_PER_SECOND},
        replay::{CommanderStatus, Recording, account, clock},
        scenario::{Command, Cue, Directive, SquadSelector},
        sim::{Battle, Objective, POINT_RADIUS},
    },
    text::Vocabulary,
    web::ui::json,
};

/// How many of the latest key events a [`Moment`] lists.
const STORY_LINES: usize = 4;
/// How many of a commander's scores it lists.
const LEADING_MOVES: usize = 3;

struct ShownBattle {
    number: u32,
    source: (Arc<Deployment>, RunId),
    battle: Battle,
}

thread_local! {
    static SHOWN: RefCell<Option<ShownBattle>> = RefCell::default();
}

/// Makes `run` of `scenario` the battle to draw, unless it already is. Returns a number that changes with the battle.
pub fn show(scenario: &Checked<Deployment>, run: u32) -> u32 {
    let (deployment, id) = (&scenario.ready, scenario.run(run));
    SHOWN.with_borrow_mut(|shown| match shown {
        Some(shown) if Arc::ptr_eq(&shown.source.0, deployment) && shown.source.1 == id => shown.number,
        _ => {
            let (number, battle) =
                (shown.as_ref().map_or(0, |last| last.number + 1), Battle::recorded(deployment.clone(), id));
            shown.insert(ShownBattle { number, source: (deployment.clone(), id), battle }).number
        }
    })
}

fn with_battle<T>(act: impl FnOnce(&mut Battle) -> T) -> T {
    SHOWN.with_borrow_mut(|shown| {
        act(&mut shown.as_mut().expect("the page draws only a field that it was given").battle)
    })
}

/// The battle's deployment, as its run drew it.
pub fn fielded() -> Arc<Deployment> {
    with_battle(|battle| battle.deployment().clone())
}

/// The squad with that id, and the orders that it could be given.
fn orders_for(squad: u16) -> (SquadSelector, Vec<Directive>) {
    let deployment = fielded();
    let squad = deployment.squad(SquadId(squad));
    let to = SquadSelector { side: squad.side, name: Some(squad.label()) };
    let mut all = directives(&to, &deployment);
    all.retain(|it| !matches!(it, Directive::Do(order, _) if !order.is_open_to(squad, &deployment.scenario)));
    (to, all)
}

/// The orders that a squad could be given, in words.
#[wasm_bindgen]
pub fn orders(squad: u16) -> String {
    json(&Vec::from_iter(orders_for(squad).1.iter().map(Directive::to_string)))
}

/// Reads an order that was tapped: the squad, the second, and either its index in [`orders`] or a place to go to.
pub fn order(tapped: &str) -> Option<Command> {
    let numbers = tapped.split(' ').map(|number| number.parse().ok()).collect::<Option<Vec<u16>>>()?;
    let (&[squad, seconds], what) = numbers.split_first_chunk()?;
    let (to, all) = orders_for(squad);
    let directive = match *what {
        [x, y] => Directive::GoTo(Vec2::new(x.into(), y.into())),
        _ => all.into_iter().nth(usize::from(*what.first()?))?,
    };
    Some(Command { cue: Cue::At { seconds: seconds.into() }, to, directive })
}

/// Simulates for about `milliseconds`, and returns the last tick that can be shown.
#[wasm_bindgen(js_name = fightAhead)]
pub fn fight_ahead(milliseconds: u32) -> u32 {
    let (started, effort) = (Instant::now(), Duration::from_millis(milliseconds.into()));
    with_battle(|battle| {
        while battle.ending().is_none() && started.elapsed() < effort {
            battle.step();
        }
        battle.recording().latest
    })
}

#[wasm_bindgen(js_name = isFought)]
pub fn is_fought() -> bool {
    with_battle(|battle| battle.ending().is_some())
}

/// What does not change in a battle. Lengths are in metres.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Scene {
    arena: [f32; 2],
    ticks_per_second: u32,
    /// For each feature: its kind, whether it is a line rather than a rectangle, and its two ends or corners.
    terrain: Vec<(&'static str, bool, [f32; 2], [f32; 2])>,
    kits: Vec<KitAppearance>,
    /// For each fighter: their side, their index into `kits`, +1 if right-handed or else -1, and their name.
    fighters: Vec<(&'static str, usize, f32, Option<String>)>,
}

/// What the page needs to draw a kit.
#[derive(Serialize)]
struct KitAppearance {
    title: String,
    weapon: &'static str,
    length: f32,
    shield: Option<&'static str>,
    launcher: Option<&'static str>,
    heals: bool,
    banner: bool,
}

#[wasm_bindgen]
pub fn scene() -> String {
    with_battle(|battle| {
        let Deployment { scenario, fighters, .. } = &**battle.deployment();
        let kits = Vec::from_iter(Kit::ALL.iter().filter(|&&kit| fighters.iter().any(|spec| spec.gear.kit == kit)));
        let appearance = |kit: &&Kit| {
            let KitEstimate { weapon, shield, launcher, heals, banner, .. } = *kit.estimate();
            KitAppearance {
                title: kit.title(),
                weapon: weapon.name(),
                length: ESTIMATES.weapons[weapon].length,
                shield: shield.map(|shield| if shield == Shield::Full { "full" } else { "buckler" }),
                launcher: launcher.map(Launcher::name),
                heals,
                banner,
            }
        };
        let terrain = scenario
            .terrain
            .iter()
            .map(|feature| (feature.kind.name(), feature.kind.is_segment(), feature.from.into(), feature.to.into()));
        let fighters = fighters.iter().map(|spec| {
            let kit = kits.iter().position(|&&kit| kit == spec.gear.kit).unwrap_or_default();
            (spec.side.name(), kit, spec.hand.sign(), spec.name.as_deref().map(str::to_owned))
        });
        json(&Scene {
            arena: scenario.arena.into(),
            ticks_per_second: TICKS_PER_SECOND,
            terrain: terrain.collect(),
            kits: kits.iter().map(appearance).collect(),
            fighters: fighters.collect(),
        })
    })
}

/// Five numbers for each fighter: x and y of their position, x and y of their facing, and the fraction of their hit
/// points that is left.
#[wasm_bindgen]
pub fn poses(tick: f32) -> Vec<f32> {
    /// A move between frames longer than this (m) is a respawn, and is not interpolated.
    const MAX_STEP: f32 = 8.0;
    with_battle(|battle| {
        let (before, after, share) = battle.recording().around(tick);
        let all = before.poses.iter().zip(&after.poses).zip(&battle.deployment().fighters);
        let numbers = all.flat_map(|((from, to), spec)| {
            let share = if from.at().distance(to.at()) > MAX_STEP { 0.0 } else { share };
            let (at, facing) = (from.at().lerp(to.at(), share), from.facing().lerp(to.facing(), share));
            [at.x, at.y, facing.x, facing.y, f32::from(from.hp) / f32::from(spec.hit_points)]
        });
        numbers.collect()
    })
}

/// Four numbers for each missile in the air: x and y of its position, and x and y of its heading.
#[wasm_bindgen]
pub fn missiles(tick: f32) -> Vec<f32> {
    with_battle(|battle| {
        let (frame, _, share) = battle.recording().around(tick);
        let numbers = frame.missiles.iter().flat_map(|missile| {
            let at = missile.position(missile.flown_before + (missile.flown - missile.flown_before) * share);
            [at.x, at.y, missile.heading.x, missile.heading.y]
        });
        numbers.collect()
    })
}

/// The state of the battle at one tick.
#[derive(Serialize)]
struct Moment {
    clock: String,
    /// How many of Gold's and of Blue's fighters are standing.
    standing: [u32; 2],
    /// Gold's score and Blue's, if the game has one.
    score: Option<[u32; 2]>,
    /// Each point and flag: where it is, its radius and its name if it is a point, and whose it is.
    prizes: Vec<([f32; 2], Option<(f32, String)>, Option<&'static str>)>,
    /// Each spawn: where it is, how far it is safe, and whose it is.
    spawns: Vec<([f32; 2], f32, &'static str)>,
    warbands: Vec<WarbandView>,
    /// The latest key events, newest first: the time, the side and the text of each.
    story: Vec<(String, Option<&'static str>, String)>,
}

/// A warband's commander, and its squads.
#[derive(Serialize)]
struct WarbandView {
    title: String,
    side: &'static str,
    what: String,
    why: String,
    /// The leading kinds of move, with their scores out of 100.
    scores: Vec<(&'static str, u8)>,
    squads: Vec<SquadView>,
}

#[derive(Serialize)]
struct SquadView {
    id: u16,
    name: String,
    /// The indices of its fighters.
    people: Vec<u16>,
    size: usize,
    standing: usize,
    doing: &'static str,
    why: String,
}

#[wasm_bindgen]
pub fn moment(tick: u32) -> String {
    with_battle(|battle| {
        let recording = battle.recording();
        let (frame, deployment) = (recording.frame(tick), &*recording.deployment);
        let prizes = match &frame.objective {
            Objective::Flags(flags) => {
                flags.iter().map(|(side, flag)| (flag.at.into(), None, Some(side.name()))).collect()
            }
            other => other
                .points()
                .iter()
                .enumerate()
                .map(|(index, point)| {
                    let ring = (POINT_RADIUS, deployment.scenario.point_name(index));
                    (point.at.into(), Some(ring), point.holder().map(Side::name))
                })
                .collect(),
        };
        let spawns = deployment.warbands.iter().filter_map(|warband| Some((warband.spawn?, warband.side)));
        let key_lines = account(recording, 0..=tick, false).into_iter().rev().filter(|line| line.beat.is_key());
        let told =
            key_lines.map(|line| (clock(line.tick), line.side(deployment).map(Side::name), line.text(recording)));
        json(&Moment {
            clock: clock(tick),
            standing: frame.standing.into_array(),
            prizes,
            score: frame.score.map(|score| score.into_array()),
            spawns: spawns.map(|(spawn, side)| (spawn.at.into(), spawn.safe_radius, side.name())).collect(),
            warbands: (0..deployment.warbands.len()).map(|index| warband(recording, index, tick)).collect(),
            story: told.take(STORY_LINES).collect(),
        })
    })
}

fn warband(recording: &Recording, index: usize, tick: u32) -> WarbandView {
    let squad = |id: SquadId| {
        let (status, name) = (recording.squad(id, tick), recording.deployment.squad(id).name.clone());
        let people = recording.people_of(id, tick).map(|id| id.0).collect();
        SquadView {
            id: id.0,
            name,
            people,
            size: status.size,
            standing: status.standing,
            doing: status.doing,
            why: status.why.unwrap_or_default(),
        }
    };
    let CommanderStatus { title, what, why, scores } = recording.commander(index, tick);
    WarbandView {
        title,
        side: recording.deployment.warbands[index].side.name(),
        what,
        why,
        scores: scores.into_iter().take(LEADING_MOVES).map(|(kind, percent)| (kind.name(), percent)).collect(),
        squads: recording.squads(index, tick).map(squad).collect(),
    }
}
