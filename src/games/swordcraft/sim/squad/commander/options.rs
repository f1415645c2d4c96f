//! Finds each commander's best move of each kind, and scores it by what it is expected to gain.

use super::{
    decision::{CARRYING_ON, Commander, Plan, Who},
    stakes::{self, Stake},
};
use crate::games::swordcraft::sim::{
    squad::{
        ORDER_TICKS, Overview, SquadState,
        facts::{A_HANDFUL, SquadEntities, SquadSummary},
        transfer::free_spare,
    },
    world::prelude::*,
};

/// A move must gain this fraction of an objective's worth to be better than carrying on.
const WORTH_THE_TROUBLE: f32 = 0.12;
/// What a move scores for each whole objective that it gains.
const SCORE_PER_GAIN: f32 = 0.6;
/// What it gains to give an idle party any job at all.
const BETTER_THAN_IDLE: f32 = 0.3;
/// The party sizes that are tried for an objective, as multiples of the threat to it.
const ODDS_TRIED: [f32; 3] = [1.1, 1.5, 2.1];
/// A party that leaves a point where the threat is this many times its side's numbers is giving it up.
const LOST: f32 = 1.2;
/// What it costs to take people from a party that is on its way, or is facing the enemy.
const TURNING_BACK: f32 = 0.2;
/// A party is still on its way while it is further than this (m) from its objective.
const THERE: f32 = 12.0;
/// The fraction of each objective that a side expects to have. It sets what an idle fighter is worth.
const USUAL_SHARE: f32 = 0.35;
/// For this many ticks the warband is being shared out, and a party may be of any size.
const OPENING_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// The fewest who come back from the spawn as a party of their own, when they are divided.
const A_BODY: u16 = 8;
/// How many are sent to stand on a point that the fighting has left empty.
const SENTRIES: u16 = 2;
/// They are sent only when the commander has done nothing else for this many ticks, so that it is not tried over and over.
const MANNING_TICKS: u32 = 12 * TICKS_PER_SECOND;
/// What it gains to send them.
const MANNING: f32 = 0.4;
/// What it gains to merge a small party into one of at least twice its size.
const MERGING: f32 = 0.25;
/// A line needs this many standing to spare any while it is fighting.
const ENOUGH_TO_SPARE: u16 = 8;
/// What a raid gains for each of their healers and banners, per ten of their party.
const RAIDING: f32 = 0.2;

pub fn weigh_moves(
    BattleView { setting, clock, snapshot }: BattleView,
    (overview, objective, board): (Res<Overview>, Res<Objective>, Res<Scoreboard>),
    (entities, states): (Res<SquadEntities>, Query<&SquadState>),
    mut commanders: Query<&mut Commander>,
    mut stakes: Local<EnumMap<Side, Vec<Stake>>>,
) {
    if !clock.0.is_multiple_of(ORDER_TICKS) {
        return;
    }
    // Unless a party is waiting for the word, commanders take stock at every other turn.
    let is_waiting = |side| overview.leaders(side).any(|leader| leader.job == Job::Unassigned);
    if !clock.0.is_multiple_of(2 * ORDER_TICKS) && !Side::BOTH.into_iter().any(is_waiting) {
        return;
    }
    let state = |id: SquadId| states.get(entities.0[id.index()]).expect("every squad has a state");
    for (side, stakes) in &mut *stakes {
        match setting.scenario.has_parties() {
            true => stakes::assess(side, (&objective, &overview, &setting), |id| state(id).is_under_orders(), stakes),
            false => stakes.clear(),
        }
    }
    for mut commander in &mut commanders {
        let (warband, side) = (commander.warband, setting.warbands[commander.warband].side);
        let (setting, snapshot, overview, board) = (&*setting, &*snapshot, &*overview, &*board);
        let mut staff = Staff {
            setting,
            snapshot,
            overview,
            board,
            state: &state,
            stakes: &stakes[side],
            warband,
            last_moved: commander.last.map(|last| last.tick),
            best: EnumMap::default(),
        };
        for leader in overview.leaders(side).filter(|leader| leader.warband == warband) {
            staff.consider_jobs(leader);
            staff.consider_a_raid(leader);
        }
        commander.options = staff.best;
    }
}

/// One commander's search for moves.
struct Staff<'a> {
    setting: &'a BattleConfig,
    snapshot: &'a Snapshot,
    overview: &'a Overview,
    board: &'a Scoreboard,
    state: &'a dyn Fn(SquadId) -> &'a SquadState,
    stakes: &'a [Stake],
    warband: usize,
    /// The tick of the commander's last move.
    last_moved: Option<u32>,
    best: EnumMap<Move, Option<(f32, Plan)>>,
}

impl<'a> Staff<'a> {
    /// Keeps `plan` if it is the best of its kind so far, and if `is_possible`, which is slow to tell.
    fn offer(&mut self, kind: Move, gain: f32, plan: Plan, is_possible: impl Fn() -> bool) {
        let gain = gain * self.setting.warbands[self.warband].doctrine.params().habits[kind];
        let score = (CARRYING_ON + SCORE_PER_GAIN * (gain - WORTH_THE_TROUBLE)).min(1.0);
        if gain > 0.0 && self.best[kind].is_none_or(|(best, _)| score > best) && is_possible() {
            self.best[kind] = Some((score, plan));
        }
    }

    /// The party's squads that its commander may move.
    fn free(&self, leader: &SquadSummary) -> impl Iterator<Item = &'a SquadSummary> + Clone + use<'a> {
        let Self { setting, overview, state, .. } = *self;
        overview
            .party(leader)
            .filter(move |squad| state(squad.id).is_free() && !setting.squad(squad.id).has(Kit::WarMachine))
    }

    /// How many could be taken out of the party's line to make a new party.
    fn to_spare(&self, leader: &SquadSummary) -> u16 {
        let can_divide = |squad: &&SquadSummary| {
            let spec = self.setting.squad(squad.id);
            squad.role == Role::Line
                && !spec.is_indivisible()
                && free_spare(spec, &[], self.snapshot, self.board).is_some()
        };
        self.free(leader).filter(can_divide).map(|squad| squad.standing - squad.fighting).sum()
    }

    fn consider_jobs(&mut self, leader: &SquadSummary) {
        let Self { setting, overview, snapshot, state, .. } = *self;
        let heads: u16 = self.free(leader).map(|squad| squad.standing).sum();
        let fighting: u16 = self.free(leader).map(|squad| squad.fighting).sum();
        let (is_idle, from) = (leader.job == Job::Unassigned, self.stakes.iter().find(|stake| stake.job == leader.job));
        let since_sent = seconds(overview.tick - state(leader.id).job_since);
        let is_settled = from.is_some() && since_sent >= setting.estimates[TuningParam::SecondThoughts];
        if heads == 0 || !(is_idle || is_settled) {
            return;
        }
        let to_spare = self.to_spare(leader);
        if let Some(from) = from.filter(|_| fighting > 0 && heads >= ENOUGH_TO_SPARE && to_spare >= SENTRIES) {
            self.consider_manning(leader, from);
        }
        if !is_idle && fighting * 3 > heads {
            return;
        }
        // It takes more to turn back a party that has yet to get there, or to march one across the enemy's front.
        let is_on_its_way = from.and_then(|from| from.at).is_some_and(|at| at.distance(leader.centre) > THERE);
        let reluctance = if is_on_its_way || !leader.is_far_from_the_enemy { TURNING_BACK } else { 0.0 };
        // An idle fighter is worth what any other would bring elsewhere.
        let side: f32 = overview.of(leader.side).map(|squad| f32::from(squad.standing)).sum();
        let worth_of_one = USUAL_SHARE * self.stakes.len() as f32 / side;
        let discount = |stake: &Stake| {
            1.0 / (1.0
                + stake.at.map_or(0.0, |at| at.distance(leader.centre)) / setting.estimates[TuningParam::LongWalk])
        };
        for to in self.stakes.iter().filter(|stake| stake.job != leader.job) {
            for (going, who) in self.divisions(leader, [heads, fighting, to_spare], from, to) {
                let loss = match from {
                    Some(from) => {
                        reluctance + discount(from) * (from.value_with(0.0) - from.value_with(-f32::from(going)))
                    }
                    None => -BETTER_THAN_IDLE - worth_of_one * f32::from(heads - going),
                };
                let gain = discount(to) * (to.value_with(going.into()) - to.value_with(0.0)) - loss;
                let job = match to.job {
                    Job::Fight => self.party_to_join(leader, going.div_ceil(2)).map_or(Job::Fight, Job::Join),
                    job => job,
                };
                let kind = match from {
                    Some(from) if who == Who::All && from.at.is_some() && from.threat > LOST * from.committed => {
                        Move::GiveUp
                    }
                    Some(from) if matches!(who, Who::AllBut(_)) && from.holder == Some(leader.side) => {
                        Move::LeaveSentry
                    }
                    _ if to.committed == 0.0 || job == Job::Fight => Move::Send,
                    Some(_) if who == Who::All && heads <= A_HANDFUL => Move::Merge,
                    _ => Move::Reinforce,
                };
                let start = || snapshot.squad(leader.id).next().map_or(leader.centre, |(_, fighter)| fighter.at);
                let has_a_route =
                    || to.at.is_none_or(|at| setting.ground.route(start(), setting.ground.inside(at)).is_some());
                self.offer(kind, gain, Plan { party: leader.id, who, from: leader.job, to: job }, has_a_route);
            }
        }
        let roams =
            leader.job == Job::Fight && leader.role == Role::Line && !setting.doctrine_params(leader.id).takes_ground;
        if let Some(larger) = self.party_to_join(leader, 2 * heads).filter(|_| roams) {
            let plan = Plan { party: leader.id, who: Who::All, from: Job::Fight, to: Job::Join(larger) };
            self.offer(Move::Merge, MERGING, plan, || true);
        }
    }

    /// The ways of sending some or all of a party, each with how many would go.
    fn divisions(
        &self,
        leader: &SquadSummary,
        [heads, fighting, to_spare]: [u16; 3],
        from: Option<&'a Stake>,
        to: &Stake,
    ) -> impl Iterator<Item = (u16, Who)> + use<'a> {
        let enough =
            |stake: &Stake, others: f32| ODDS_TRIED.map(|odds| (odds * stake.threat - others).ceil().max(1.0) as u16);
        let kept = from.map(|from| enough(from, from.committed - f32::from(heads))).into_iter().flatten();
        let sizes = enough(to, to.committed)
            .into_iter()
            .chain([heads / 2])
            .chain(kept.map(move |kept| heads.saturating_sub(kept)));
        // Those who have respawned come back as a body, unless there are enough of them for two.
        let fewest = match from {
            Some(_) => 1,
            None if self.overview.tick > OPENING_TICKS => A_BODY.max(heads / 3),
            None => (heads / (self.stakes.len() as u16 + 1)).max(1),
        };
        let parts = sizes.filter(move |&going| going >= fewest && going + fewest <= heads).filter_map(move |going| {
            match heads - going {
                staying if staying >= going => (going <= to_spare).then_some((going, Who::Few(going))),
                staying => (staying <= to_spare && fighting == 0).then_some((going, Who::AllBut(staying))),
            }
        });
        let setting = self.setting;
        let goes_whole = move |squad: &&SquadSummary| {
            setting.squad(squad.id).is_indivisible()
                && squad.tier.is_melee()
                && squad.fighting == 0
                && squad.standing < heads
        };
        let squads = self.free(leader).filter(goes_whole).map(|squad| (squad.standing, Who::Squad(squad.id)));
        parts.chain(squads).chain([(heads, Who::All)])
    }

    /// Sends a few to stand on the party's own point, while the rest are held up short of it.
    fn consider_manning(&mut self, leader: &SquadSummary, stake: &Stake) {
        let Some(at) = stake.at.filter(|_| stake.holder != Some(leader.side) && stake.job != Job::GuardFlag) else {
            return;
        };
        let is_free_to_go =
            |squad: &SquadSummary| squad.job == stake.job && squad.role == Role::Line && squad.fighting == 0;
        let is_open = || {
            self.snapshot.count(leader.side.enemy(), at, POINT_RADIUS + 1.0) < SENTRIES
                && !self.overview.of(leader.side).any(is_free_to_go)
        };
        let is_held_up = leader.distance_squared(at) > POINT_RADIUS * POINT_RADIUS;
        let has_paused = self.last_moved.is_none_or(|tick| self.overview.tick >= tick + MANNING_TICKS);
        if is_held_up && has_paused && is_open() {
            let plan = Plan { party: leader.id, who: Who::Few(SENTRIES), from: stake.job, to: stake.job };
            self.offer(Move::Send, MANNING, plan, || true);
        }
    }

    /// The leader of the warband's largest other party that is there to fight, if it has at least `fewest`.
    fn party_to_join(&self, me: &SquadSummary, fewest: u16) -> Option<SquadId> {
        let is_a_line =
            |other: &&SquadSummary| other.warband == me.warband && other.job == Job::Fight && other.role == Role::Line;
        let others = self.overview.leaders(me.side).filter(|other| other.id != me.id).filter(is_a_line);
        let sized = others.map(|other| (self.overview.ours(other).standing, other.id));
        sized.max().filter(|&(standing, _)| standing >= fewest).map(|(_, id)| id)
    }

    /// Sends a few from the line for healers who have been seen at work, or for whoever the enemy protects.
    fn consider_a_raid(&mut self, leader: &SquadSummary) {
        let Self { setting, overview, snapshot, state, .. } = *self;
        let (ours, enemy) = (overview.ours(leader), leader.side.enemy());
        let Some((raiders, opponent)) = setting.warbands[self.warband].raiders.zip(ours.opponent) else { return };
        let is_protected = setting.protected[enemy].is_some_and(|id| overview[snapshot[id].squad].party == opponent);
        let can_spare = ours.joined_at.is_some()
            && leader.role == Role::Line
            && leader.tier.is_melee()
            && leader.standing >= ENOUGH_TO_SPARE
            && !state(leader.id).is_under_orders()
            && state(leader.id).assigned.is_none()
            && !setting.squad(leader.id).is_indivisible()
            && !setting.squad(leader.id).holds_a_gap();
        if !can_spare || overview[raiders].standing > 0 || !(is_protected || self.board.heals[enemy] > 0) {
            return;
        }
        let prey: u16 = overview.party(&overview[opponent]).map(|squad| squad.sheltered).sum();
        let has_flankers = overview.party(leader).any(|squad| squad.role == Role::Flankers);
        let going = prey.max(SENTRIES).min(leader.standing / 4);
        let gain = if is_protected {
            1.0
        } else {
            RAIDING * 10.0 * f32::from(prey) / f32::from(overview.theirs(leader).standing)
        };
        let theirs = overview.theirs(leader);
        let has_a_way_round = || {
            [Wing::Left, Wing::Right].into_iter().any(|wing| {
                let [level, behind] =
                    [theirs.high.y + 1.0, theirs.low.y - 1.0].map(|ahead| theirs.beside(wing, 2.0, ahead));
                setting.ground.can_stand(level) && setting.ground.can_walk(level, behind)
            })
        };
        let plan = Plan { party: leader.id, who: Who::Few(going), from: leader.job, to: leader.job };
        self.offer(Move::Raid, gain, plan, || prey > 0 && !has_flankers && has_a_way_round());
    }
}
