//! Checks that a battle's statements fit its edition and each other.

use super::{
    bomb::Facility,
    cargo::transports_for,
    edition::{RaidRules, RuleTable},
    force::{Force, Mark, Piece, PieceSet},
    scenario::{BattleDraft, Keyword, RealResult, Retreat, Scenario, limits},
    units::{Side, Unit},
};
use crate::text::{Problems, counted, listed};

/// The most planes that one air base may scramble. More draw a warning.
const RULEBOOK_SCRAMBLE_LIMIT: u32 = 3;
/// Japan's kamikaze tokens for a whole game. More draw a warning.
const RULEBOOK_KAMIKAZE_LIMIT: u16 = 6;
/// The hint in errors about a battle that mixes land and sea.
const AS_A_LANDING: &str = "for a landing, list the fleets under \"attacker\" and \"defender\", \
    and the rest under \"then land\" and \"shore\"";

pub fn problems(draft: &BattleDraft) -> Problems {
    let mut validator = Validator {
        draft,
        scenario: &draft.scenario,
        table: draft.scenario.house_table(),
        problems: Problems::default(),
    };
    validator.edition();
    validator.result();
    if draft.scenario.is_a_raid() {
        validator.raid();
    } else {
        validator.units();
        validator.sea_zone();
        validator.landing();
        validator.counter();
        validator.orders();
    }
    validator.problems
}

/// Whether `battle` can be fought.
pub fn accepts(battle: Scenario) -> bool {
    problems(&battle.into()).errors.is_empty()
}

/// Whether a spare `piece` of `side`'s has a place in `battle`.
pub fn may_join(battle: &Scenario, side: Side, piece: Piece) -> bool {
    let is_a_gun = side == Side::Attacker && PieceSet::GUNS.contains(piece);
    !is_a_gun && accepts(battle.reinforced(side, Force::of(piece, 1), Force::default()))
}

struct Validator<'a> {
    draft: &'a BattleDraft,
    scenario: &'a Scenario,
    table: RuleTable,
    problems: Problems,
}

impl Validator<'_> {
    fn error(&mut self, keyword: Keyword, message: impl Into<String>) {
        self.problems.error(self.draft.lines[keyword], message);
    }

    fn warn(&mut self, keyword: Keyword, message: impl Into<String>) {
        self.problems.warn(self.draft.lines[keyword], message);
    }

    fn line(&self, piece: Piece) -> Option<usize> {
        self.draft.unit_lines[piece.unit()]
    }

    fn plural(&self, piece: Piece) -> String {
        self.scenario.house.plural(piece.unit())
    }

    fn result(&mut self) {
        let Some(RealResult::Casualties(lost)) = self.scenario.result else { return };
        for side in Side::BOTH {
            let excess = lost[side] - self.scenario.everything(side).unmarked();
            if !excess.is_empty() {
                let excess = self.scenario.house.list(excess);
                self.error(Keyword::Result, format!("the {side} lost {excess} more than it had; check the units"));
            }
        }
    }

    fn edition(&mut self) {
        let (scenario, rules, table) = (self.scenario, self.scenario.rules, self.table);
        let lacks =
            |what: &str, it: &str| format!("\"rules {rules}\" has no {what}; remove {it}, or choose \"rules 1940\"");
        for piece in (scenario.everything(Side::Attacker) + scenario.everything(Side::Defender)).kinds().iter() {
            let units = self.plural(piece);
            if !table.has(piece.unit()) {
                self.problems.error(self.line(piece), lacks(&units, "them"));
            } else if piece.mark() == Mark::Damaged && !table.stats(piece.unit()).takes_two_hits {
                let message = format!("under \"rules {rules}\" {units} take one hit; remove \"damaged\"");
                self.problems.error(self.line(piece), message);
            }
        }
        for (technology, line) in self.draft.technology_lines {
            if !table.offers[technology] && scenario.technologies.values().any(|known| known[technology]) {
                self.problems.error(line, lacks(&format!("{technology} technology"), "it"));
            }
        }
        let parts = [
            (Keyword::Bombard, "bombardment", !scenario.bombarding.is_empty(), table.has_bombardment),
            (Keyword::Scramble, "scrambling", !scenario.scrambled.is_empty(), table.has_air_war),
            (Keyword::Kamikaze, "kamikaze", !scenario.kamikaze.is_empty(), table.has_air_war),
            (Keyword::Raid, "raids", scenario.is_a_raid(), table.raids.is_some()),
            (Keyword::ThenLand, "transports to land from", scenario.has_landing(), table.has(Unit::Transport)),
        ];
        for (keyword, what, _, _) in parts.into_iter().filter(|&(_, _, is_used, exists)| is_used && !exists) {
            self.error(keyword, lacks(what, "the line"));
        }
    }

    fn units(&mut self) {
        let (scenario, kinds) = (self.scenario, self.scenario.kinds());
        if kinds.is_empty() && scenario.scrambled.is_empty() && !scenario.has_landing() {
            let example = "\"attacker 3 infantry\" and \"defender 2 infantry\"";
            let line = self.draft.first_line.filter(|_| scenario.name.is_some());
            let cure = if line.is_some() {
                "if this line starts no battle, put # before it, or else add one"
            } else {
                "add one"
            };
            self.problems.error(line, format!("neither side has a unit; {cure}, as in {example}"));
        }
        let [attackers, defenders] = Side::BOTH.map(|side| scenario.everything(side).kinds());
        let could_be_raided = defenders.without(PieceSet::GUNS.with(PieceSet::of(Unit::Fighter))).is_empty();
        if let Some(line) = self.draft.facility_line.filter(|_| attackers.is_only(PieceSet::PLANES) && could_be_raided)
        {
            let has_bases = self.table.raids.is_none_or(|rules| rules.has_bases);
            let (raiders, target) = (
                scenario.house.list(scenario.forces[Side::Attacker]),
                if has_bases { "major factory" } else { "factory, worth 10" },
            );
            let lines = format!("\"raid {raiders}\" and \"target {target}\"");
            let cure = format!("for a raid, write {lines}; for a battle, leave it out");
            self.problems
                .error(Some(line), format!("a factory or a base is bombed, and takes no part in a battle; {cure}"));
        }
        let [land, ship] = [PieceSet::LAND, PieceSet::SHIPS].map(|branch| kinds.among(branch).iter().next());
        if let Some((land, ship)) = land.zip(ship).filter(|_| scenario.rules.table().has_special_rules) {
            let [lands, ships] = [land, ship].map(|piece| self.plural(piece));
            let cure = "write \"bombard\" for ships that shell a coast, \"then land\" and \"shore\" for a landing after \
                a sea battle, or \"rules simple\"";
            let cure = if scenario.has_landing() {
                "list cargo under \"then land\", what comes by land under \"overland\", and the defenders under \"shore\""
            } else {
                cure
            };
            let line = self.line(land).max(self.line(ship));
            self.problems.error(line, format!("{lands} and {ships} cannot be in one battle; {cure}"));
        }
    }

    fn sea_zone(&mut self) {
        let (scenario, is_on_land) = (self.scenario, self.scenario.kinds().has(PieceSet::LAND));
        if is_on_land && !scenario.scrambled.is_empty() {
            let why = "planes scramble to a sea zone, and this battle is on land";
            self.error(Keyword::Scramble, format!("{why}; {AS_A_LANDING}"));
        } else if scenario.scrambled.size() > RULEBOOK_SCRAMBLE_LIMIT {
            let planes = scenario.scrambled.size();
            let message = format!("an air base scrambles three planes at most, so these {planes} need more than one");
            self.warn(Keyword::Scramble, message);
        }
        let fleet = scenario.forces[Side::Attacker].kinds();
        if is_on_land && !scenario.kamikaze.is_empty() {
            let message = format!("kamikaze strike in a sea zone, and this battle is on land; {AS_A_LANDING}");
            self.error(Keyword::Kamikaze, message);
        } else if let Some(strike) = scenario.kamikaze.iter().find(|strike| !fleet.has(strike.targets())) {
            let ship = scenario.house.piece(strike.ship);
            let message = format!("the attacker has no {ship} for the kamikaze to strike; name a ship that it has");
            self.error(Keyword::Kamikaze, message);
        } else if scenario.kamikaze.iter().map(|strike| strike.count).sum::<u16>() > RULEBOOK_KAMIKAZE_LIMIT {
            self.warn(Keyword::Kamikaze, "Japan has only six kamikaze in a game");
        }
    }

    fn landing(&mut self) {
        let (scenario, landing) = (self.scenario, &self.scenario.landing);
        let (has, needs) = (
            scenario.forces[Side::Attacker].count(PieceSet::TRANSPORTS),
            transports_for(&landing.cargo(), &self.table),
        );
        if !scenario.has_landing() {
            if !landing.shore.is_empty() {
                self.error(Keyword::Shore, "nobody lands on this shore; say who does, as in \"then land 2 infantry\"");
            }
        } else if needs == 0 && self.draft.lines[Keyword::ThenLand].is_none() && !landing.overland.is_empty() {
            let why = "\"overland\" is for units that join a landing, and nobody lands";
            self.error(Keyword::Overland, format!("{why}; list them under \"attacker\", or add \"then land\""));
        } else if needs == 0 {
            let message = "planes cannot make a landing alone; add a land unit, as in \"then land 2 infantry\"";
            self.error(Keyword::ThenLand, message);
        } else if scenario.kinds().has(PieceSet::LAND) && !scenario.kinds().has(PieceSet::SHIPS) {
            self.error(Keyword::ThenLand, format!("this landing follows a battle that is not at sea; {AS_A_LANDING}"));
        } else if has < needs {
            let needs = counted(needs, "transport");
            let why = "each carries one land unit and one more infantry";
            let message =
                format!("this landing needs {needs} and the attacker has {has}, since {why}; add some, or land fewer");
            self.error(Keyword::ThenLand, message);
        } else if !scenario.later_waves.is_empty() {
            let message = "a wave could be meant for the sea zone or for the shore; remove it, or \"then land\"";
            self.error(Keyword::Wave, message);
        }
    }

    fn counter(&mut self) {
        if !self.scenario.counter.is_empty() && !self.scenario.everything(Side::Attacker).kinds().has(PieceSet::LAND) {
            let why = "a counter-attack follows a capture, and the attacker has no land unit to capture with";
            self.error(Keyword::Counter, format!("{why}; add one, or remove the counter-attack"));
        }
    }

    fn orders(&mut self) {
        let (scenario, first) = (self.scenario, self.scenario.first_wave());
        let (ships, landed) = (
            scenario.bombarding.within(scenario.bombarders()).size(),
            (first.only(PieceSet::LANDED) + scenario.landing.cargo()).size(),
        );
        if ships > 0 && scenario.is_naval() && !scenario.has_landing() {
            let message = "ships bombard a coast, and this battle is at sea; list them under \"attacker\"";
            self.error(Keyword::Bombard, message);
        } else if ships > landed && scenario.rounds_past == 0 {
            let idle = counted(ships - landed, "ship");
            self.warn(Keyword::Bombard, format!("each landed unit lets one ship bombard, so {idle} will not fire"));
        }
        if first.kinds().is_only(PieceSet::LANDED)
            && scenario.retreat != Retreat::default()
            && scenario.later_waves.is_empty()
        {
            let says_lands = scenario.forces[Side::Attacker].kinds().has(PieceSet::LANDED);
            let why = if says_lands { "" } else { ", as all are after a bombardment with no \"lands\"" };
            self.warn(Keyword::Bombard, format!("nobody can retreat, because every attacker is landed{why}"));
        }
        if scenario.submerges.values().any(|&submerges| submerges) && !scenario.rules.table().has_special_rules {
            self.problems
                .warn(None, "nothing submerges under the simple rules; change the rules, as in \"rules 1940\"");
        }
        if scenario.retreat.strafe_percent.is_some() && scenario.is_naval() && !scenario.has_landing() {
            self.problems.error(
                self.draft.retreat_line,
                "a strafe leaves before it captures, and a sea zone is never captured; remove it",
            );
        }
        if scenario.territory_worth > 0 && scenario.is_naval() && !scenario.has_landing() {
            self.warn(Keyword::TerritoryWorth, "a sea zone is never captured, so its worth counts for nothing");
        }
    }

    fn raid(&mut self) {
        let Some(rules) = self.table.raids else { return };
        let guns = if self.table.guns_stand_aside { PieceSet::GUNS } else { PieceSet::default() };
        let (scenario, [raiders, interceptors]) =
            (self.scenario, self.scenario.forces.as_array().map(|force| force.kinds()));
        for (kinds, allowed, who) in [
            (raiders, PieceSet::PLANES, "planes raid"),
            (interceptors, self.table.like(Unit::Fighter).with(guns), "fighters intercept"),
        ] {
            if let Some(piece) = kinds.without(allowed).iter().next() {
                let units = self.plural(piece);
                self.problems.error(
                    self.line(piece),
                    format!("only {who}; remove the {units}, or give them a battle of their own"),
                );
            }
        }
        if !raiders.has(self.table.bombers()) {
            self.error(Keyword::Raid, "a raid needs a bomber; add one, as in \"raid 2 bombers\"");
        } else if let Err((keyword, message)) = self.targets(rules) {
            self.error(keyword, message);
        } else {
            self.bombers_for_each_target();
        }
        let of_a_battle = [
            (Keyword::Wave, "waves", !scenario.later_waves.is_empty()),
            (Keyword::Bombard, "bombardment", !scenario.bombarding.is_empty()),
            (Keyword::Scramble, "scrambling, only \"interceptors\"", !scenario.scrambled.is_empty()),
            (Keyword::Kamikaze, "kamikaze", !scenario.kamikaze.is_empty()),
            (Keyword::ThenLand, "landing", !scenario.landing.attackers.is_empty()),
            (Keyword::Overland, "land units", !scenario.landing.overland.is_empty()),
            (Keyword::Shore, "shore", !scenario.landing.shore.is_empty()),
            (Keyword::Counter, "counter-attack", !scenario.counter.is_empty()),
            (Keyword::TerritoryWorth, "territory to capture", scenario.territory_worth > 0 && rules.has_bases),
            (Keyword::FromRound, "later rounds", scenario.rounds_past > 0),
        ];
        for (keyword, what, _) in of_a_battle.into_iter().filter(|&(_, _, is_used)| is_used) {
            self.error(keyword, format!("a raid has no {what}; remove the line, or give it a battle of its own"));
        }
        if scenario.retreat != Retreat::default() {
            self.problems
                .error(self.draft.retreat_line, "a raid is one round, so there is no retreat; remove the line");
        }
    }

    fn targets(&self, rules: RaidRules) -> Result<(), (Keyword, String)> {
        let (scenario, known, worth) = (self.scenario, Facility::under(rules), self.scenario.territory_worth);
        let refusal = |message| Err((Keyword::Target, message));
        for (index, target) in scenario.targets.iter().enumerate() {
            let Some(facility) = target.facility else {
                return Err((Keyword::Raid, format!("a raid needs a target; name one, as in \"target {}\"", known[0])));
            };
            let most = facility.most_damage(worth);

            if !known.contains(&facility) {
                let known = Vec::from_iter(known.iter().map(Facility::to_string)).join(", ");
                return refusal(format!(
                    "\"{facility}\" is not a target under \"rules {}\"; choose from: {known}",
                    scenario.rules
                ));
            } else if scenario.targets[..index]
                .iter()
                .filter_map(|earlier| earlier.facility)
                .any(|earlier| earlier.excludes(facility))
            {
                return refusal(format!(
                    "a territory has one factory and one of each base; remove the {facility}, or give it a battle of its own"
                ));
            } else if facility == Facility::Factory && !(1..=limits::FACTORY_WORTH).contains(&worth) {
                let why = "a factory takes up to twice its territory's worth in damage";
                return refusal(format!(
                    "{why}; give a worth from 1 to {}, as in \"target factory, worth 10\"",
                    limits::FACTORY_WORTH
                ));
            } else if target.damaged > most {
                return refusal(format!(
                    "the {facility} takes {most} damage at most, not {}; check the figure",
                    target.damaged
                ));
            }
        }
        Ok(())
    }

    fn bombers_for_each_target(&mut self) {
        let (scenario, targets) = (self.scenario, self.scenario.raid_targets());
        let mut waiting = scenario.forces[Side::Attacker].only(self.table.bombers());
        let tacticals = self.table.like(Unit::TacticalBomber);
        if let Some(piece) = waiting
            .kinds()
            .among(tacticals)
            .iter()
            .next()
            .filter(|_| !targets.iter().any(|target| target.facility.is_a_base()))
        {
            return self.problems.error(
                self.line(piece),
                "tactical bombers may raid only bases; remove them, or target an air base or a naval base",
            );
        }
        for target in &targets {
            let (sent, facility) = (target.share_of(waiting, &self.table), target.facility);
            if !(target.bombers - sent).is_empty() {
                let lacking = scenario.house.list(target.bombers - sent);
                let cure = "name bombers that it has and that may raid it";
                return self
                    .error(Keyword::Target, format!("the raid cannot send {lacking} at the {facility}; {cure}"));
            } else if sent.is_empty() {
                return self.error(
                    Keyword::Target,
                    format!(
                        "no bomber is left for the {facility}; give it some, as in \"target {facility}, by 1 bomber\""
                    ),
                );
            }
            waiting = waiting - sent;
        }
        if !waiting.is_empty() {
            let (idle, targets) = (scenario.house.list(waiting), listed(targets.iter().map(|target| target.facility)));
            self.error(Keyword::Target, format!("the raid has {idle} with no target; share them among the {targets}"));
        }
    }
}
