//! The battle as a commander sees it: where each squad stands, and each party's main body.

use std::ops::Index;

use super::{
    FormationState, MainBody, SquadState, SquadSummary,
    party::{centre_of, form_parties},
};
use crate::games::swordcraft::sim::{fighter::Quiver, world::prelude::*};

/// A squad further than this (m) from every enemy cannot meet one before its next update.
const FAR: f32 = 12.0;
/// The most nerve that impatience adds: enough to make even the wounded attack, against any odds.
const MOST_IMPATIENT: f32 = 4.0;

/// Each squad's entity, by [`SquadId`].
#[derive(Resource)]
pub struct SquadEntities(pub Vec<Entity>);

/// A summary of every squad and every party, rebuilt at each squad update.
#[derive(Resource, Clone)]
pub struct Overview {
    /// Indexed by [`SquadId`].
    squads: Vec<SquadSummary>,
    /// Each side's squads that have anyone standing and are not gathering, in id order.
    active: EnumMap<Side, Vec<SquadId>>,
    gathering: EnumMap<Side, Vec<SquadId>>,
    /// Each side's parties: the leader, and who led that squad at the update before.
    leaders: EnumMap<Side, Vec<(SquadId, SquadId)>>,
    /// Indexed by the leader's [`SquadId`].
    bodies: Vec<MainBody>,
    /// The opponent of a party that has no enemy left.
    nobody: MainBody,
    /// The side that stops first, when two squads are going round and round an obstacle. It is drawn for each run.
    pub more_patient: Side,
    /// How far each side's formations stand off their marks in this run.
    pub misstep: EnumMap<Side, Vec2>,
    /// The tick on which it was made.
    pub tick: u32,
    /// The tick on which anyone first came to measure.
    pub met_at: Option<u32>,
    /// Someone has changed squads, or been given a job, since the last update.
    pub is_reorganised: bool,
    /// Orders are scored at this update: it is their turn, or squads have been reorganised.
    pub is_weighing: bool,
}

impl Overview {
    /// An empty overview, for [`update_overview`] to fill in.
    pub fn new(deployment: &Deployment, more_patient: Side, misstep: EnumMap<Side, Vec2>) -> Self {
        // Each warband starts as one party, under its first squad.
        let summary = |id| {
            let &SquadSpec { side, warband, .. } = deployment.squad(id);
            let party = SquadId(deployment.squads.partition_point(|squad| squad.warband < warband) as u16);
            SquadSummary::empty(id, side, party)
        };
        let body = |id| MainBody { heading: deployment.squad(id).side.forward(), ..MainBody::default() };
        let (active, gathering, leaders, nobody, tick, met_at, is_reorganised, is_weighing) = Default::default();
        let (squads, bodies) = deployment.all_squad_ids().map(|id| (summary(id), body(id))).unzip();
        Self {
            squads,
            active,
            gathering,
            leaders,
            bodies,
            nobody,
            more_patient,
            misstep,
            tick,
            met_at,
            is_reorganised,
            is_weighing,
        }
    }

    /// The squads of `side` that have anyone standing, but for those gathering at their spawn.
    pub fn of(&self, side: Side) -> impl Iterator<Item = &SquadSummary> + Clone {
        self.active[side].iter().map(|&id| &self[id])
    }

    pub fn gathering(&self, side: Side) -> impl Iterator<Item = &SquadSummary> + Clone {
        self.gathering[side].iter().map(|&id| &self[id])
    }

    /// The leader of each of a side's parties.
    pub fn leaders(&self, side: Side) -> impl Iterator<Item = &SquadSummary> + Clone {
        self.leaders[side].iter().map(|&(id, _)| &self[id])
    }

    /// The squads of a squad's party, itself among them.
    pub fn party(&self, squad: &SquadSummary) -> impl Iterator<Item = &SquadSummary> + Clone + use<'_> {
        let party = squad.party;
        self.of(squad.side).filter(move |other| other.party == party)
    }

    pub fn ours(&self, squad: &SquadSummary) -> &MainBody {
        &self.bodies[squad.party.index()]
    }

    pub fn theirs(&self, squad: &SquadSummary) -> &MainBody {
        self.ours(squad).opponent.map_or(&self.nobody, |leader| &self.bodies[leader.index()])
    }

    /// The last tick on which anyone was hurt in the squad's party, or in the party that it faces.
    pub fn hurt_at(&self, squad: &SquadSummary) -> u32 {
        self.ours(squad).hurt_at.max(self.theirs(squad).hurt_at)
    }

    /// Has a newly formed squad stand for `like`, in `like`'s party, until the next update.
    pub fn inherit(&mut self, id: SquadId, like: SquadId) {
        let summary = self[like];
        self.squads[id.index()] = summary.under(id);
    }

    /// The nearest enemy party, with its centre. One that is beating a friendly party counts as nearer.
    fn opponent(&self, before: SquadId, centre: Vec2, side: Side, foes: &[Party]) -> Option<(SquadId, Vec2)> {
        let last = &self.bodies[before.index()];
        let cost = |foe: &Party| {
            let theirs = &self.bodies[foe.before.index()];
            let is_in_trouble = |&(_, friend): &(SquadId, SquadId)| {
                let body = &self.bodies[friend.index()];
                let is_theirs = friend != before && body.joined_at.is_some() && body.opponent == Some(foe.before);
                is_theirs && body.melee > 0 && body.melee < theirs.melee
            };
            let is_pressing = theirs.met_at.is_some() && self.leaders[side].iter().any(is_in_trouble);
            last.cost_of_facing(theirs, centre.distance(foe.centre), last.opponent == Some(foe.before), is_pressing)
        };
        let costs = foes.iter().map(|foe| (cost(foe), foe));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, foe)| (foe.leader, foe.centre))
    }
}

/// A party, while its main body is being worked out.
pub struct Party {
    leader: SquadId,
    /// The leader under whom its last main body is kept.
    before: SquadId,
    centre: Vec2,
}

impl Index<SquadId> for Overview {
    type Output = SquadSummary;

    fn index(&self, id: SquadId) -> &SquadSummary {
        &self.squads[id.index()]
    }
}

/// Moves each formation on and closes its ranks, then rebuilds the [`Overview`] and the [`Briefings`].
pub fn update_overview(
    BattleView { setting, clock, snapshot }: BattleView,
    board: Res<Scoreboard>,
    (mut overview, mut briefings): (ResMut<Overview>, ResMut<Briefings>),
    mut squads: Query<(&SquadId, &mut Ranks, &mut FormationState, &SquadState)>,
    quivers: Query<(&SquadId, &FighterId, &Quiver)>,
    (mut parties, mut bodies): (Local<EnumMap<Side, Vec<Party>>>, Local<Vec<(SquadId, MainBody)>>),
) {
    let (overview, now) = (&mut *overview, clock.0);
    overview.tick = now;
    overview.is_weighing = std::mem::take(&mut overview.is_reorganised) || now.is_multiple_of(2 * THINK_TICKS);
    overview.active.values_mut().chain(overview.gathering.values_mut()).for_each(Vec::clear);
    for (&id, mut ranks, mut march, state) in &mut squads {
        let summary = &mut overview.squads[id.index()];
        if summary.standing == 0 && ranks.places().is_empty() && snapshot.squad(id).next().is_none() {
            continue;
        }
        let spec = setting.squad(id);
        march.anchor = setting.ground.inside(march.anchor + march.velocity * THINK_SECONDS);
        update_ranks(id, spec, &mut ranks, &march, &snapshot);
        let is_wary = |id| snapshot[id].posture == CombatPosture::Wary;
        ranks.relieve(is_wary);
        if state.order == Order::Hold && (spec.holds_a_gap() || state.heard.is_some_and(|heard| heard.is_to_a_gap)) {
            ranks.close_on_the_middle(is_wary);
        }
        *summary = SquadSummary::of(id, spec, &ranks, *march, state, &snapshot).in_party(summary.party);
        if summary.standing > 0 {
            let list = if state.job == Job::Gather { &mut overview.gathering } else { &mut overview.active };
            list[spec.side].push(id);
        }
    }
    for (&squad, &id, quiver) in quivers.iter().filter(|&(_, &id, quiver)| quiver.shots > 0 && snapshot[id].is_up()) {
        let summary = &mut overview.squads[squad.index()];
        summary.shots = summary.shots.saturating_add(quiver.shots);
        summary.range = summary.range.max(setting.estimates.range(quiver.launcher));
        // Shooters are shooters until the last of them has run out.
        if snapshot[id].tier == Tier::Shooter
            && summary.tier == Tier::Front
            && setting.squad(squad).tier() == Tier::Shooter
        {
            summary.tier = Tier::Shooter;
        }
    }

    for side in Side::BOTH {
        let Overview { squads, active, leaders, gathering, .. } = overview;
        form_parties(squads, &mut active[side], &mut leaders[side], setting.scenario.has_parties());
        gathering[side].sort_unstable();
        for index in 0..overview.active[side].len() {
            let squad = &overview[overview.active[side][index]];
            let is_far = squad.fighting == 0 && !overview.of(side.enemy()).any(|foe| squad.is_within(FAR, foe));
            let (id, is_fighting) = (squad.id, squad.fighting > 0);
            overview.squads[id.index()].is_far_from_the_enemy = is_far;
            overview.met_at = overview.met_at.or(is_fighting.then_some(now));
        }
        let party = |&(leader, before): &(SquadId, SquadId)| Party {
            leader,
            before,
            centre: centre_of(overview.party(&overview[leader])),
        };
        parties[side].clear();
        parties[side].extend(overview.leaders[side].iter().map(party));
    }
    // Every main body is computed from the previous ones, so that their order does not matter.
    for side in Side::BOTH {
        bodies.extend(parties[side].iter().map(|&Party { leader, before, centre }| {
            let opponent = overview.opponent(before, centre, side, &parties[side.enemy()]);
            let (party, last) = (overview.party(&overview[leader]), &overview.bodies[before.index()]);
            (leader, MainBody::of(party, centre, opponent, last, (&setting, &board, now)))
        }));
        for &id in &overview.gathering[side] {
            let squad = &mut overview.squads[id.index()];
            (squad.party, squad.is_far_from_the_enemy) = (id, true);
            bodies.push((
                id,
                MainBody { centre: squad.centre, heading: side.forward(), hurt_at: now, ..MainBody::default() },
            ));
        }
    }
    bodies.drain(..).for_each(|(leader, body)| overview.bodies[leader.index()] = body);

    for squad in Side::BOTH.into_iter().flat_map(|side| overview.of(side).chain(overview.gathering(side))) {
        let stand_off = overview.ours(squad).met_at.map_or(0.0, |at| seconds(now - at.max(overview.hurt_at(squad))));
        let impatience = (stand_off / setting.estimates[TuningParam::Impatience]).min(MOST_IMPATIENT);
        briefings.0[squad.id.index()] = Briefing {
            is_raiding: squad.order == Order::Raid,
            role: squad.role,
            has_their_flank: squad.has_their_flank,
            command: squad.command,
            is_far_from_the_enemy: squad.is_far_from_the_enemy,
            urge: impatience + setting.doctrine_params(squad.id).zeal,
        };
    }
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
