//! A scenario checked against its rule set, and worked out into waves.

use super::*;
use crate::text::{Problem, Problems, counted};

#[derive(Debug)]
pub struct Plan {
    pub scenario: Scenario,
    pub waves: Vec<Wave>,
}

impl Plan {
    pub fn new(draft: Draft) -> Result<(Self, Vec<Problem>), Problems> {
        let mut problems = Problems::default();
        check_units(&draft, &mut problems);
        let plan = Self::unchecked(draft.scenario);
        plan.check_orders(draft.bombard_line, &mut problems);
        problems.or(plan)
    }

    /// For a scenario that is a part of one already checked.
    pub fn unchecked(scenario: Scenario) -> Self {
        let mut first = scenario.forces[Side::Attacker];
        if !scenario.bombarding.is_empty() && !first.kinds().has(Pieces::LANDED) {
            first = first.remarked(Mark::None, Mark::Landed);
        }
        let mut waves: Vec<_> =
            [&first].into_iter().chain(&scenario.later_waves).map(|of| wave(&scenario, of)).collect();
        waves[0].draws_aaa_fire = scenario.rounds_past == 0;
        if scenario.rounds_past == 0 {
            waves[0].bombardment = bombardment(&scenario, first.count(Pieces::LANDED));
        }
        Self { scenario, waves }
    }

    pub fn table(&self) -> &'static RuleTable {
        self.scenario.rules.table()
    }

    pub fn defenders(&self) -> Force {
        self.scenario.forces[Side::Defender]
    }

    /// What the attacker is after: the territory, or with no land unit only the win.
    pub fn aim(&self) -> Outcome {
        let has_land = self.scenario.everything(Side::Attacker).kinds().has(Pieces::LAND);
        if has_land { Outcome::Captures } else { Outcome::Clears }
    }

    fn check_orders(&self, bombard_line: Option<usize>, problems: &mut Problems) {
        let (scenario, first) = (&self.scenario, &self.waves[0]);
        let (ships, landed) = (scenario.bombarding.size(), first.attackers.count(Pieces::LANDED));
        if ships > 0 && first.is_naval {
            let message = "ships bombard a coast, and this battle is at sea; list them under \"attacker\"";
            problems.error(bombard_line, message);
        } else if ships > landed.into() && scenario.rounds_past == 0 {
            let idle = counted(ships - u32::from(landed), "ship");
            problems.warn(bombard_line, format!("each landed unit lets one ship bombard, so {idle} will not fire"));
        }
        let is_all_landed = landed > 0 && u32::from(landed) == first.attackers.size();
        if is_all_landed && scenario.retreat != Retreat::default() && scenario.later_waves.is_empty() {
            let says_lands = scenario.forces[Side::Attacker].kinds().has(Pieces::LANDED);
            let why = if says_lands { "" } else { ", as all are after a bombardment with no \"lands\"" };
            problems.warn(bombard_line, format!("nobody can retreat, because every attacker is landed{why}"));
        }
        if scenario.submerges.values().any(|&submerges| submerges) && !self.table().has_special_rules {
            problems.warn(None, "nothing submerges under the simple rules; change the rules, as in \"rules 1940\"");
        }
    }
}

fn check_units(draft: &Draft, problems: &mut Problems) {
    let (rules, kinds) = (draft.scenario.rules, draft.scenario.kinds());
    let line = |piece: Piece| draft.unit_lines[piece.unit()];
    if kinds.is_empty() {
        let example = "\"attacker 3 infantry\" and \"defender 2 infantry\"";
        problems.error(None, format!("neither side has a unit; add one, as in {example}"));
    }
    for piece in kinds.iter() {
        let units = piece.unit().plural();
        if !rules.table().has(piece.unit()) {
            problems
                .error(line(piece), format!("\"rules {rules}\" has no {units}; remove them, or choose \"rules 1940\""));
        } else if piece.mark() == Mark::Damaged && !rules.table().stats(piece.unit()).takes_two_hits {
            problems.error(line(piece), format!("under \"rules {rules}\" {units} take one hit; remove \"damaged\""));
        }
    }
    let [land, ship] = [Pieces::LAND, Pieces::SHIPS].map(|branch| kinds.among(branch).iter().next());
    if let Some((land, ship)) = land.zip(ship).filter(|_| rules.table().has_special_rules) {
        let [lands, ships] = [land, ship].map(|piece| piece.unit().plural());
        let cure = "write \"bombard\" for ships that shell a coast, or \"rules simple\"";
        problems.error(line(land).max(line(ship)), format!("{lands} and {ships} cannot be in one battle; {cure}"));
    }
}

fn wave(scenario: &Scenario, attackers: &Force) -> Wave {
    let table = scenario.rules.table();
    let order = |side, force, kept| OrderOfLoss::new(&scenario.loses[side], side, table, force, kept);
    let is_armed = |piece: &Piece, side| table.stats(piece.unit()).value(side) > 0;
    Wave {
        table,
        attackers: *attackers,
        bombardment: Pool::default(),
        draws_aaa_fire: true,
        is_naval: table.has_special_rules && scenario.kinds().has(Pieces::SHIPS),
        is_low_luck: scenario.is_low_luck,
        orders: BySide::from_array([
            order(Side::Attacker, attackers, scenario.keeps_land),
            order(Side::Defender, &scenario.forces[Side::Defender], 0),
        ]),
        submerges: scenario.submerges,
        retreat: scenario.retreat,
        armed: BySide::from_fn(|side| Pieces::ALL.iter().filter(|piece| is_armed(piece, side)).collect()),
    }
}

/// The best ships first, and one for each landed unit at most.
fn bombardment(scenario: &Scenario, mut landed: u16) -> Pool {
    let mut pool = Pool::default();
    for unit in [Unit::Battleship, Unit::Cruiser] {
        let firing = scenario.bombarding[Piece::plain(unit)].min(landed);
        pool.add(scenario.rules.table().stats(unit).value(Side::Attacker), firing);
        landed -= firing;
    }
    pool
}
