//! Forms each squad's ranks and stands it on the field.

use std::collections::BTreeMap;

use bevy_math::Vec2;

use super::{
    Deployment, Member, SquadSpec, WarbandSpec,
    warbands::{settings, start_depth},
};
use crate::games::swordcraft::{
    model::{BODY_RADIUS, FighterId, Formation, Place, RANK_DEPTH, Ranks, Role, Side, Tier, Wing, right_of},
    scenario::{Army, SquadPlacement},
    terrain::Ground,
};

/// A line of up to this many fighters stands in one rank. A larger line's depth grows as the square root of its size.
const MAX_SINGLE_RANK: f32 = 32.0;
/// The gap (m) between the end of the line and each squad on that wing.
const WING_GAP: f32 = 2.0;
/// The gap (m) between the rear of the line and the reserve.
const RESERVE_GAP: f32 = 4.0;
/// The space (m) kept clear at the arena's edges.
const MARGIN: f32 = 0.5;
/// The spacing (m) between fighters when there is too little room for their usual spacing.
const PACKED_SPACING: f32 = 0.7;

/// Forms the ranks of `squads` and sets their anchors and facings. They must all have the same stronghold, or none.
pub fn deploy(
    warband: &WarbandSpec,
    army: &Army,
    deployment: &Deployment,
    squads: &mut [SquadSpec],
) -> Result<(), String> {
    let ground = &deployment.ground;
    let (side, arena, stronghold) = (warband.side, ground.arena, squads[0].stronghold);
    let (forward, right) = (side.forward(), right_of(side.forward()));
    let start = stronghold.map(|stronghold| stronghold.at).or(warband.start).unwrap_or(side.to_field(
        arena,
        0.0,
        start_depth(arena),
    ));
    let ahead = (start - side.to_field(arena, 0.0, 0.0)).dot(forward);
    let foremost = ahead.max(arena.y / 2.0 - 1.5);
    let room = [-right, right].map(|heading| room_beside(ground, start, heading, forward));
    let own = room.map(|room| if warband.frontage < arena.x { room.min(warband.frontage / 2.0) } else { room });
    let line: usize = squads.iter().filter(|squad| squad.role == Role::Line).map(|squad| squad.members.len()).sum();
    let usual = usual_ranks(army, line);

    // An army too wide for its ground takes more ranks. If it is then too deep, it packs closer.
    for (packed, room) in [(false, own), (false, room), (true, room), (true, [arena.x / 2.0 - MARGIN; 2])] {
        for extra in 0..(arena.y / RANK_DEPTH) as usize {
            for squad in squads.iter_mut() {
                let fixed = squad.written.at.is_some();
                let members = Vec::from_iter((0..).map(FighterId).zip(squad.members.iter().map(Member::tier)));
                let depth = Depth { usual, extra: if fixed { 0 } else { extra }, is_packed: packed && !fixed };
                squad.ranks = form_ranks(squad.role, &members, army, depth, arena);
            }
            let (left, far_right, depth) = arrange(squads);
            if far_right - left > room[0] + room[1] {
                continue;
            }
            if depth + MARGIN > foremost {
                break;
            }
            let shift = (room[1] - far_right).min(0.0) + (-room[0] - left).max(0.0);
            let origin = start + right * shift + forward * (depth + MARGIN - ahead).max(0.0);
            for squad in squads.iter_mut() {
                squad.anchor = squad.written.at.unwrap_or(origin + right * squad.anchor.x - forward * squad.anchor.y);
                squad.facing = heading(side, squad.written.facing_degrees.unwrap_or(0.0));
            }
            return Ok(());
        }
    }
    let heads: usize = squads.iter().map(|squad| squad.members.len()).sum();
    Err(format!(
        "{side}'s {heads} fighters do not fit their half of a {} by {} arena; enlarge it, or field fewer",
        arena.x, arena.y,
    ))
}

/// Applies a `place` statement to a deployed squad, if there is a squad of that name.
pub fn post(post: &SquadPlacement, arena: Vec2, squads: &mut [SquadSpec]) {
    let Some(squad) = squads.iter_mut().rfind(|squad| post.squad.is(&squad.label())) else { return };
    (squad.anchor, squad.facing) = (post.at, heading(squad.side, post.facing_degrees));
    // From the new position, the crossing that the squad was given may be a detour.
    (squad.written.at, squad.crossing) = (Some(post.at), None);
    if matches!(squad.role, Role::Flankers | Role::Skirmishers) && squad.plan.iter().all(|step| step.wing.is_none()) {
        squad.wing = Wing::at((post.at - arena / 2.0).dot(right_of(squad.side.forward())));
    }
}

fn heading(side: Side, degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    side.forward() * cos + right_of(side.forward()) * sin
}

/// The free width (m) to one side of `start`. An obstacle with a way past it just ahead or behind is ignored.
fn room_beside(ground: &Ground, start: Vec2, heading: Vec2, forward: Vec2) -> f32 {
    let to_edge = (ground.arena.x / 2.0 - (start - ground.arena / 2.0).dot(heading)) - MARGIN;
    if ground.is_open() || !ground.can_stand(start) {
        return to_edge;
    }
    let rooms = [-3.0, 0.0, 3.0].map(|ahead| ground.room(ground.inside(start + forward * ahead), heading, to_edge));
    rooms.into_iter().fold(0.0, f32::max).min(to_edge)
}

/// How many ranks a line of `heads` stands in, given room.
fn usual_ranks(army: &Army, heads: usize) -> f32 {
    army.ranks.map_or((heads as f32 / MAX_SINGLE_RANK).sqrt().max(1.0), |ranks| ranks as f32)
}

/// How deep and how close a squad is to stand.
#[derive(Clone, Copy)]
struct Depth {
    /// The army's number of ranks.
    usual: f32,
    /// The ranks added for want of room.
    extra: usize,
    is_packed: bool,
}

impl Deployment {
    /// The ranks that `members` would stand in as that squad, when it is formed in mid-battle.
    pub fn ranks_for(&self, squad: &SquadSpec, members: &[(FighterId, Tier)]) -> Ranks {
        let army = settings(&self.scenario.armies[squad.side], squad.written_warband);
        let front = members.iter().filter(|(_, tier)| *tier == Tier::Front).count();
        let depth = Depth { usual: usual_ranks(&army, front), extra: 0, is_packed: false };
        form_ranks(squad.role, members, &army, depth, self.ground.arena)
    }
}

fn form_ranks(role: Role, members: &[(FighterId, Tier)], army: &Army, depth: Depth, arena: Vec2) -> Ranks {
    let (Depth { usual, extra, is_packed: packed }, widest) = (depth, arena.x - 2.0 * MARGIN);
    let doctrine = army.doctrine.params();
    let shoots = role == Role::Skirmishers;
    let shape = if shoots { Formation::Loose } else { army.formation.unwrap_or(doctrine.formation) };
    let usual_spacing = match (shape, doctrine.formation) {
        _ if shoots => 1.6,
        (Formation::Loose, Formation::Loose)
        | (Formation::Line | Formation::Wedge | Formation::Column, Formation::Line) => doctrine.spacing,
        (Formation::Loose, _) => 2.5,
        _ => 0.8,
    };
    let spacing = if packed { PACKED_SPACING } else { army.spacing.filter(|_| !shoots).unwrap_or(usual_spacing) };

    // Given `ranks`, a mixed squad stands exactly as written; otherwise each kind of kit takes a rank of its own.
    let as_written = army.ranks.is_some();
    let tier = members.iter().map(|&(_, tier)| tier).min().unwrap_or_default();
    let count = |wanted: Tier| members.iter().filter(|&&(_, tier)| as_written || tier == wanted).count();
    // A few shields do not make the long weapons behind them queue.
    let front = count(tier).max(count(Tier::Polearm));
    let root = (front as f32).sqrt();
    let ranks = match (role, shape) {
        (Role::Line, _) if as_written => usual,
        (Role::Skirmishers, _) => (root / 2.5).ceil(),
        (_, Formation::Column) => (root * 1.5).ceil(),
        (Role::Support, _) => 1.0,
        (_, Formation::Loose) => usual.max((root / 1.8).round()),
        (Role::Flankers | Role::Reserve, _) => usual.max(if front > 10 { 2.0 } else { 1.0 }),
        (Role::Line, _) => usual,
    };
    let files = ((front as f32 / (ranks.max(1.0) + extra as f32)).ceil() as usize).min((widest / spacing) as usize + 1);
    Ranks::new(members.iter().map(|&(id, own)| (id, if as_written { tier } else { own })), files, shape, spacing)
}

/// Sets the anchors of the squads that were not placed by hand, as metres right of and behind the middle of the line.
/// Returns the army's extent (m) to the left, right and rear.
fn arrange(squads: &mut [SquadSpec]) -> (f32, f32, f32) {
    let mut free: Vec<_> = squads.iter_mut().filter(|squad| squad.written.at.is_none()).collect();
    let (frontage, mut depth) = row(&mut free, 0.0, 0.0, |squad| squad.role == Role::Line);
    for (tier, gap) in [(Tier::Front, 0.0), (Tier::Polearm, 0.0), (Tier::Shooter, 0.6), (Tier::Sheltered, 1.2)] {
        let in_row = |squad: &SquadSpec| squad.role == Role::Support && squad.tier() == tier;
        depth = row(&mut free, depth + RANK_DEPTH + gap, frontage, in_row).1.max(depth);
    }
    row(&mut free, depth + RESERVE_GAP, 0.0, |squad| squad.role == Role::Reserve);

    let has_centre = free.iter().any(|squad| !matches!(squad.role, Role::Flankers | Role::Skirmishers));
    if !has_centre && free.iter().all(|squad| squad.role == Role::Skirmishers) {
        row(&mut free, 0.0, 0.0, |_| true);
    } else {
        let centre = free.iter().filter(|squad| matches!(squad.role, Role::Line | Role::Support));
        let end = centre.map(|squad| squad.anchor.x.abs() + squad.ranks.width() / 2.0).fold(0.0, f32::max);
        for wing in [Wing::Left, Wing::Right] {
            let mut end = end;
            for role in [Role::Flankers, Role::Skirmishers] {
                for squad in free.iter_mut().filter(|squad| (squad.role, squad.wing) == (role, wing)) {
                    squad.anchor = Vec2::new((end + WING_GAP + squad.ranks.width() / 2.0) * wing.sign(), 0.0);
                    end += WING_GAP + squad.ranks.width();
                }
            }
        }
    }
    free.iter().fold((0.0, 0.0, 0.0), |(left, right, back), SquadSpec { anchor, ranks, .. }| {
        let half = ranks.width() / 2.0;
        (left.min(anchor.x - half), right.max(anchor.x + half), back.max(anchor.y + ranks.depth()))
    })
}

/// Stands the squads that `belongs` selects side by side, `behind` metres back and spread to at least `cover` metres
/// wide. Returns the row's width and the depth of its rear.
fn row(squads: &mut [&mut SquadSpec], behind: f32, cover: f32, belongs: impl Fn(&SquadSpec) -> bool) -> (f32, f32) {
    let mut row: Vec<_> = squads.iter_mut().filter(|squad| belongs(squad)).collect();
    let heads: usize = row.iter().map(|squad| squad.members.len()).sum();
    let (mut width, mut depth) = (0.0, 0.0_f32);
    for squad in &mut row {
        let share = cover * squad.members.len() as f32 / heads as f32;
        squad.ranks.cover(share);
        let frontage = share.max(squad.ranks.width() + squad.ranks.spacing());
        squad.anchor = Vec2::new(width + frontage / 2.0, behind + squad.set_back);
        width += frontage;
        depth = depth.max(behind + squad.ranks.depth());
    }
    row.iter_mut().for_each(|squad| squad.anchor.x -= width / 2.0);
    (width, depth)
}

/// The positions already given to fighters, indexed by square metre.
#[derive(Default)]
pub struct OccupiedSpots(BTreeMap<(i32, i32), Vec<Vec2>>);

impl OccupiedSpots {
    /// Takes the free position nearest to `place`, which may itself be in water or on top of another squad.
    pub fn claim(&mut self, ground: &Ground, squad: &SquadSpec, place: &Place) -> Result<Vec2, String> {
        const FARTHEST_RING: i32 = 40;
        let wanted = ground.inside(place.at(squad.anchor, squad.facing));
        let forward = squad.side.forward();
        let mut spiral = (0..=FARTHEST_RING).flat_map(|ring| {
            // The back of each ring comes first, so that nobody is moved across a river towards the enemy.
            let square = (-ring..=ring).flat_map(move |y| {
                let stride = if y.abs() == ring { 1 } else { 2 * ring as usize };
                (-ring..=ring).step_by(stride).map(move |x| (x as f32, y as f32))
            });
            square.map(|(x, y)| wanted + (right_of(forward) * x + forward * y) * PACKED_SPACING)
        });
        let spot = spiral.find(|&spot| ground.can_stand(spot) && self.is_free(spot)).ok_or_else(|| {
            let (name, Vec2 { x, y }) = (squad.full_name(), wanted);
            format!("{name} has no room to stand near {x:.0} {y:.0}; move it, or clear some ground")
        })?;
        self.0.entry((spot.x as i32, spot.y as i32)).or_default().push(spot);
        Ok(spot)
    }

    fn is_free(&self, spot: Vec2) -> bool {
        let squares = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (spot.x as i32 + x, spot.y as i32 + y)));
        squares.filter_map(|square| self.0.get(&square)).flatten().all(|other| other.distance(spot) > 1.9 * BODY_RADIUS)
    }
}
