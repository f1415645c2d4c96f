//! The battle as a commander sees it: where each squad stands, and each warband's main body.

use std::ops::Index;

use super::{FormationState, SquadState};
use crate::games::swordcraft::sim::{fighter::Quiver, world::prelude::*};

/// A squad further than this (m) from every enemy cannot meet one before its next update.
const FAR: f32 = 12.0;
/// Two main bodies nearer than this (m) keep their headings, since the line between their centres says little.
pub const HEADING_HOLDS: f32 = 7.0;
/// The spacing (m) from which another rank fits between the files.
const OPEN_ORDER: f32 = 2.0;
/// The most nerve that impatience adds: enough to make even the wounded attack, against any odds.
const MOST_IMPATIENT: f32 = 4.0;
/// The impatience from a long fight at which the wounded stop leaving it for healers. Otherwise good healers could keep
/// two armoured lines fighting for ever.
const ALL_IN: f32 = 1.5;

/// In picking an opponent, multiplies the distance to the warband already faced.
const KEPT_FACING: f32 = 0.8;
/// In picking an opponent, multiplies the distance to a warband that is beating a friendly one.
const PRESSING: f32 = 0.7;

/// What other squads can see of a squad.
#[derive(Debug, Clone, Copy, Default)]
pub struct SquadSummary {
    pub id: SquadId,
    pub side: Side,
    pub warband: usize,
    pub role: Role,
    pub order: Order,
    has_their_flank: bool,
    command: Option<usize>,
    /// The foremost tier among its standing fighters.
    pub tier: Tier,
    pub standing: u16,
    /// How many of its fighters are at measure with an enemy, or nearer.
    pub fighting: u16,
    /// The mean reach (m) of the front rank's main weapons.
    pub reach: f32,
    pub shots: u16,
    pub range: f32,
    pub centre: Vec2,
    pub march: FormationState,
    /// The width and depth of its ranks (m).
    pub size: Vec2,
    /// There is room to walk between its files.
    pub is_in_open_order: bool,
    /// The box round its fighters, as metres right of and ahead of the anchor.
    low: Vec2,
    high: Vec2,
    pub is_far_from_the_enemy: bool,
}

/// A warband's main body: its line, or with no line left whoever can still fight.
#[derive(Debug, Clone, Copy, Default)]
pub struct MainBody {
    pub centre: Vec2,
    /// The unit vector towards the opponent's main body.
    pub heading: Vec2,
    /// The corners of its bounding box, in metres from `centre` to the right and along `heading`.
    pub low: Vec2,
    pub high: Vec2,
    /// Where the line's front is, in metres along `heading`: the mean of its squads' anchors, ignoring set-backs.
    pub dressing: f32,
    pub line_standing: u16,
    pub line_started: u16,
    pub standing: u16,
    pub melee: u16,
    /// The tick on which it first came to measure.
    pub joined_at: Option<u32>,
    /// The index of the enemy warband that it is facing.
    pub opponent: usize,
}

/// A summary of every squad and every warband, rebuilt at each squad update.
#[derive(Resource)]
pub struct Overview {
    /// Indexed by [`SquadId`], so gold's come first.
    squads: Vec<SquadSummary>,
    gold_squads: usize,
    /// Indexed by warband.
    fronts: Vec<MainBody>,
    /// The side that stops first, when two squads are going round and round an obstacle. It is drawn for each run.
    pub more_patient: Side,
    /// The tick on which anyone first came to measure.
    pub met_at: Option<u32>,
}

impl Overview {
    /// An empty overview, for [`update_overview`] to fill in.
    pub fn new(deployment: &Deployment, more_patient: Side) -> Self {
        let first_of = |side| deployment.warbands.iter().position(|warband| warband.side == side).unwrap_or_default();
        let front = |&WarbandSpec { side, .. }: &WarbandSpec| MainBody {
            heading: side.forward(),
            opponent: first_of(side.enemy()),
            ..MainBody::default()
        };
        let fronts = deployment.warbands.iter().map(front).collect();
        let gold_squads = deployment.squads.partition_point(|squad| squad.side == Side::Gold);
        Self {
            squads: vec![SquadSummary::default(); deployment.squads.len()],
            gold_squads,
            fronts,
            more_patient,
            met_at: None,
        }
    }

    /// The squads of `side` that have anyone standing.
    pub fn of(&self, side: Side) -> impl Iterator<Item = &SquadSummary> + Clone {
        let (gold, blue) = self.squads.split_at(self.gold_squads);
        (if side == Side::Gold { gold } else { blue }).iter().filter(|squad| squad.standing > 0)
    }

    pub fn ours(&self, squad: &SquadSummary) -> &MainBody {
        &self.fronts[squad.warband]
    }

    pub fn theirs(&self, squad: &SquadSummary) -> &MainBody {
        &self.fronts[self.ours(squad).opponent]
    }

    /// The squads of a warband that have anyone standing.
    fn within(&self, warband: usize) -> impl Iterator<Item = &SquadSummary> + Clone {
        let [first, end] = [warband, warband + 1].map(|next| self.squads.partition_point(|squad| squad.warband < next));
        self.squads[first..end].iter().filter(|squad| squad.standing > 0)
    }

    fn main_body(&self, warband: usize) -> impl Iterator<Item = &SquadSummary> + Clone {
        let rank = |squad: &SquadSummary| (!squad.tier.is_melee(), squad.role != Role::Line);
        let foremost = self.within(warband).map(rank).min();
        self.within(warband).filter(move |squad| Some(rank(squad)) == foremost)
    }

    /// The nearest enemy warband with anyone standing. One that is beating a friendly warband counts as nearer.
    fn opponent(&self, warband: usize, centres: &[Vec2], warbands: &[WarbandSpec]) -> usize {
        let (side, last) = (warbands[warband].side, self.fronts[warband].opponent);
        let is_pressing = |foe: usize| {
            let is_in_trouble =
                |friend: &MainBody| friend.opponent == foe && friend.melee > 0 && friend.melee < self.fronts[foe].melee;
            self.fronts
                .iter()
                .enumerate()
                .any(|(friend, front)| friend != warband && front.joined_at.is_some() && is_in_trouble(front))
        };
        let cost = |foe: usize| {
            let shares = [(foe == last, KEPT_FACING), (is_pressing(foe), PRESSING)]
                .map(|(is_so, share)| if is_so { share } else { 1.0 });
            centres[warband].distance(centres[foe]) * shares[0] * shares[1]
        };
        let foes = (0..warbands.len()).filter(|&foe| warbands[foe].side != side && self.within(foe).next().is_some());
        foes.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(last)
    }
}

impl Index<SquadId> for Overview {
    type Output = SquadSummary;

    fn index(&self, id: SquadId) -> &SquadSummary {
        &self.squads[id.index()]
    }
}

impl SquadSummary {
    fn of(
        id: SquadId,
        spec: &SquadSpec,
        ranks: &Ranks,
        march: FormationState,
        state: &SquadState,
        snapshot: &Snapshot,
    ) -> Self {
        let mut outline = Self {
            id,
            side: spec.side,
            warband: spec.warband,
            role: spec.role,
            order: state.order,
            has_their_flank: state.has_their_flank,
            command: state.heard.filter(|_| state.is_obeying()).map(|heard| heard.command),
            tier: Tier::Sheltered,
            standing: ranks.places().len() as u16,
            march,
            size: Vec2::new(ranks.width(), ranks.depth()),
            is_in_open_order: ranks.spacing() >= OPEN_ORDER,
            low: Vec2::MAX,
            high: Vec2::MIN,
            ..Self::default()
        };
        for fighter in ranks.places().iter().map(|place| &snapshot[place.fighter]) {
            let local = march.to_local(fighter.at);
            (outline.low, outline.high) = (outline.low.min(local), outline.high.max(local));
            outline.centre += fighter.at;
            outline.tier = outline.tier.min(fighter.tier);
            outline.fighting += u16::from(fighter.is_engaged);
        }
        let front = ranks.places().iter().take_while(|place| place.is_in_front);
        let reach = |place: &Place| ESTIMATES.weapons[snapshot[place.fighter].gear.kit.estimate().weapon].reach;
        outline.reach = front.clone().map(reach).sum::<f32>() / front.count().max(1) as f32;
        outline.centre /= f32::from(outline.standing.max(1));
        outline
    }

    /// The squad's actual frontage (m), which is less than its ranks' once a bridge or a fight has bunched it.
    pub fn breadth(&self) -> f32 {
        (self.high.x - self.low.x).min(self.size.x)
    }

    /// Whether more than half of the squad is fighting.
    pub fn is_tied_down(&self) -> bool {
        self.fighting * 2 > self.standing
    }

    /// The point of the squad's bounding box that is nearest to `to`.
    pub fn nearest_to(&self, to: Vec2) -> Vec2 {
        self.march.to_field(clamped(self.march.to_local(to), self.low, self.high))
    }

    pub fn distance_squared(&self, to: Vec2) -> f32 {
        let local = self.march.to_local(to);
        local.distance_squared(clamped(local, self.low, self.high))
    }

    /// The approximate distance (m) between two squads' bounding boxes.
    pub fn gap_to(&self, other: &Self) -> f32 {
        other.distance_squared(self.nearest_to(other.nearest_to(self.centre))).sqrt()
    }

    fn corners(&self) -> [Vec2; 4] {
        let (low, high) = (self.low, self.high);
        [low, high, Vec2::new(low.x, high.y), Vec2::new(high.x, low.y)].map(|corner| self.march.to_field(corner))
    }
}

impl MainBody {
    pub fn to_local(self, at: Vec2) -> Vec2 {
        Vec2::new((at - self.centre).dot(right_of(self.heading)), (at - self.centre).dot(self.heading))
    }

    pub fn to_field(self, local: Vec2) -> Vec2 {
        self.centre + right_of(self.heading) * local.x + self.heading * local.y
    }

    /// Where `wing` ends, in metres right of the centre.
    pub fn end(&self, wing: Wing) -> f32 {
        if wing == Wing::Right { self.high.x } else { self.low.x }
    }

    /// The point `beyond` metres past the end of `wing`, and `ahead` metres in front of the centre.
    pub fn beside(&self, wing: Wing, beyond: f32, ahead: f32) -> Vec2 {
        self.to_field(Vec2::new(self.end(wing) + wing.sign() * beyond, ahead))
    }
}

/// Moves each formation on and closes its ranks, then rebuilds the [`Overview`] and the [`Briefings`].
pub fn update_overview(
    BattleView { setting, clock, snapshot }: BattleView,
    board: Res<Scoreboard>,
    mut overview: ResMut<Overview>,
    mut briefings: ResMut<Briefings>,
    mut squads: Query<(&SquadId, &mut Ranks, &mut FormationState, &SquadState)>,
    quivers: Query<(&SquadId, &FighterId, &Quiver)>,
    (mut centres, mut fronts): (Local<Vec<Vec2>>, Local<Vec<MainBody>>),
) {
    for (&id, mut ranks, mut march, state) in &mut squads {
        let spec = setting.squad(id);
        march.anchor = setting.ground.inside(march.anchor + march.velocity * THINK_SECONDS);
        update_ranks(id, spec, &mut ranks, &march, &snapshot);
        let is_wary = |id| snapshot[id].posture == CombatPosture::Wary;
        ranks.relieve(is_wary);
        if state.order == Order::Hold && (spec.holds_a_gap() || state.heard.is_some_and(|heard| heard.is_to_a_gap)) {
            ranks.close_on_the_middle(is_wary);
        }
        overview.squads[id.index()] = SquadSummary::of(id, spec, &ranks, *march, state, &snapshot);
    }
    for (squad, &id, quiver) in &quivers {
        let outline = &mut overview.squads[squad.index()];
        if snapshot[id].is_up() && quiver.shots > 0 {
            outline.shots = outline.shots.saturating_add(quiver.shots);
            outline.range = outline.range.max(setting.estimates.range(quiver.launcher));
        }
    }
    overview.met_at = overview.met_at.or(overview.squads.iter().any(|squad| squad.fighting > 0).then_some(clock.0));
    let (stand_off, drag) = overview.met_at.map_or((0.0, 0.0), |at| impatience(clock.0, at, board.hurt_at, &setting));
    for (index, briefing) in briefings.0.iter_mut().enumerate() {
        let squad = &overview.squads[index];
        let is_far = squad.fighting == 0 && overview.of(squad.side.enemy()).all(|foe| squad.gap_to(foe) > FAR);
        let (is_raiding, role) = (squad.order == Order::Raid, squad.role);
        let urge = (stand_off + drag).min(MOST_IMPATIENT) + setting.doctrine_params(squad.id).zeal;
        *briefing = Briefing {
            is_raiding,
            role,
            has_their_flank: squad.has_their_flank,
            command: squad.command,
            is_far_from_the_enemy: is_far,
            urge,
            is_all_in: drag >= ALL_IN,
        };
        overview.squads[index].is_far_from_the_enemy = is_far;
    }

    centres.clear();
    centres.extend((0..setting.warbands.len()).map(|warband| {
        let squads = overview.main_body(warband);
        let standing: f32 = squads.clone().map(|squad| f32::from(squad.standing)).sum();
        squads.map(|squad| squad.centre * f32::from(squad.standing) / standing).sum::<Vec2>()
    }));
    // Every main body is computed from the previous ones, so that their order does not matter.
    fronts.extend((0..centres.len()).map(|warband| front(warband, &centres, &overview, &setting, clock.0)));
    overview.fronts.clear();
    overview.fronts.append(&mut fronts);
}

/// The nerve that everyone gains: `(from a stand-off, from a fight that drags on)`. This is what makes battles end.
fn impatience(
    now: u32,
    met_at: u32,
    hurt_at: u32,
    BattleConfig { deployment, estimates }: &BattleConfig,
) -> (f32, f32) {
    let drag = (seconds(now - met_at) / estimates[TuningParam::DragTime] - 1.0).max(0.0);
    // With respawn, a battle is meant to go on.
    let drag = if deployment.scenario.has_respawn() { 0.0 } else { drag };
    (seconds(now - hurt_at.max(met_at)) / estimates[TuningParam::Impatience], drag)
}

/// Removes fighters who are down or have left the squad from its ranks, and adds those who are up again or have joined.
fn update_ranks(squad: SquadId, spec: &SquadSpec, ranks: &mut Ranks, march: &FormationState, snapshot: &Snapshot) {
    ranks.close_up(|id| snapshot[id].is_up() && snapshot[id].squad == squad);
    if snapshot.squad(squad).count() == ranks.places().len() {
        return;
    }
    let mut placed: Vec<_> = ranks.places().iter().map(|place| place.fighter).collect();
    placed.sort_unstable();
    for (id, fighter) in snapshot.squad(squad).filter(|(id, _)| placed.binary_search(id).is_err()) {
        let deployed = spec.ranks.places().iter().find(|place| place.fighter == id);
        ranks.rejoin(id, deployed.map_or(fighter.tier, |place| place.tier), march.to_local(fighter.at).x);
    }
}

fn front(warband: usize, centres: &[Vec2], overview: &Overview, deployment: &Deployment, now: u32) -> MainBody {
    let (last, opponent) = (overview.fronts[warband], overview.opponent(warband, centres, &deployment.warbands));
    let towards = centres[opponent] - centres[warband];
    let is_clear = towards.length() > HEADING_HOLDS && overview.within(opponent).next().is_some();
    let mut front = MainBody {
        centre: centres[warband],
        opponent,
        heading: if is_clear { towards.normalize() } else { last.heading },
        joined_at: last.joined_at,
        ..MainBody::default()
    };
    for squad in overview.main_body(warband) {
        for local in squad.corners().map(|corner| front.to_local(corner)) {
            (front.low, front.high) = (front.low.min(local), front.high.max(local));
        }
        front.dressing +=
            (front.to_local(squad.march.anchor).y + deployment.squad(squad.id).set_back) * f32::from(squad.standing);
        front.line_standing += squad.standing;
        front.line_started += deployment.squad(squad.id).fighters().len() as u16;
        front.joined_at = front.joined_at.or((squad.fighting > 0).then_some(now));
    }
    front.dressing /= f32::from(front.line_standing.max(1));
    for squad in overview.within(warband) {
        front.standing += squad.standing;
        front.melee += if squad.tier.is_melee() { squad.standing } else { 0 };
    }
    front
}
