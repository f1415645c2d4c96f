//! A scenario worked out into waves, and which wave follows which.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::*;
use crate::text::{Problem, Problems};

#[derive(Debug)]
pub struct Plan {
    pub scenario: Scenario,
    /// A wave leads only to later ones. Before a landing they are the sea battle, and then a landing for each number
    /// of transports from 0 up. A counter-attack is last.
    pub waves: Vec<Wave>,
    /// The scenario's orders of loss, but for a smartest one that has been found.
    pub loses: BySide<Preference>,
    /// This plan with the choices that it leaves to the solver made, once they have been.
    pub settled: OnceLock<Arc<Plan>>,
}

/// A wave, and what it meets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fight {
    pub wave: usize,
    pub defenders: Force,
}

impl Plan {
    pub fn new(draft: Draft) -> Result<(Self, Vec<Problem>), Problems> {
        let (scenario, warnings) = check::problems(&draft).or(draft.scenario)?;
        Ok((Self::unchecked(scenario), warnings))
    }

    /// For a scenario that is a part of one already checked.
    pub fn unchecked(scenario: Scenario) -> Self {
        let is_naval = scenario.is_naval();
        Self::at(scenario, is_naval)
    }

    /// The same, where the place is known: planes that are left without their ships are still over the sea.
    pub fn at(scenario: Scenario, is_naval: bool) -> Self {
        let loses = scenario.loses.clone();
        Self::laid_out(scenario, is_naval, loses)
    }

    pub fn losing(&self, loses: BySide<Preference>) -> Self {
        Self::laid_out(self.scenario.clone(), self.waves[0].is_naval, loses)
    }

    fn laid_out(scenario: Scenario, is_naval: bool, loses: BySide<Preference>) -> Self {
        let layout = Layout { scenario: &scenario, loses: &loses };
        let mut waves = layout.attacks(is_naval);
        if scenario.has_landing() {
            waves.extend(layout.landings());
        }
        if !scenario.counter.is_empty() {
            waves.push(layout.counter(waves.last().map_or(0, |last| last.number + 1)));
        }
        Self { scenario, waves, loses, settled: OnceLock::new() }
    }

    pub fn table(&self, side: Side) -> &RuleTable {
        &self.waves[0].tables[side]
    }

    pub fn first(&self) -> Fight {
        Fight { wave: 0, defenders: self.waves[0].defenders }
    }

    pub fn board(&self, fight: Fight) -> Board {
        self.waves[fight.wave].board(fight.defenders)
    }

    /// How many battles may be fought one after another.
    pub fn length(&self) -> usize {
        self.waves.last().map_or(0, |last| last.number + 1)
    }

    pub fn is_a_raid(&self) -> bool {
        matches!(self.waves[0].phase, Phase::Raid(_))
    }

    /// What the attacker is after: the territory, or with no land unit only the win.
    pub fn aim(&self) -> Outcome {
        let has_land = self.scenario.everything(Side::Attacker).kinds().has(Pieces::LAND);
        if has_land { Outcome::Captures } else { Outcome::Clears }
    }

    /// What is fought next, after wave number `wave` has left `board`.
    pub fn sequel(&self, wave: usize, board: &Board) -> Option<Fight> {
        let is = |wave: usize, phase| self.waves.get(wave).is_some_and(|wave| wave.phase == phase);
        let (last, defenders) = (self.waves.len() - 1, board[Side::Defender].alive());
        if wave == last {
            return None;
        }
        if is(wave, Phase::Sea) {
            let wave = 1 + usize::from(unloading(board).min(transports_for(&self.waves[0].cargo)));
            let landing = &self.waves[wave];
            return (!landing.attackers.is_empty()).then_some(Fight { wave, defenders: landing.defenders });
        }
        match outcome(board) {
            Outcome::Captures if is(last, Phase::Counter) => {
                // Planes fly home. A gun that is still there has changed hands.
                let holders = board[Side::Attacker].fighting.only(Pieces::LAND).unmarked();
                Some(Fight { wave: last, defenders: holders + defenders })
            }
            Outcome::Holds | Outcome::BothSurvive if is(wave + 1, Phase::Attack) => {
                Some(Fight { wave: wave + 1, defenders: self.repaired(defenders) })
            }
            // Nobody is left to fight, so the first wave that has a land unit walks in.
            Outcome::Clears | Outcome::BothDestroyed => {
                let walks_in = |&later: &usize| self.waves[later].attackers.kinds().has(Pieces::LAND);
                let wave = (wave + 1..=last).take_while(|&later| is(later, Phase::Attack)).find(walks_in)?;
                Some(Fight { wave, defenders })
            }
            _ => None,
        }
    }

    /// How one battle ended, for the side that attacked in it.
    pub fn result(&self, fight: Fight, board: &Board) -> Outcome {
        match outcome(board) {
            _ if self.is_a_raid() && bombers(board).is_empty() => Outcome::Holds,
            _ if self.is_a_raid() => Outcome::Clears,
            // Flak or kamikaze did it all, and no defender was there to be destroyed.
            Outcome::BothDestroyed if self.board(fight)[Side::Defender].fighting.is_empty() => Outcome::Holds,
            outcome => outcome,
        }
    }

    /// How the whole attack has ended, if nothing follows this battle.
    pub fn outcome(&self, fight: Fight, board: &Board) -> Outcome {
        let wave = &self.waves[fight.wave];
        match wave.phase {
            Phase::Sea if wave.afloat(board).is_empty() => Outcome::Holds,
            Phase::Sea => Outcome::BothSurvive,
            Phase::Counter => Outcome::Captures,
            _ => self.result(fight, board),
        }
    }

    /// As it is once a battle is over.
    pub fn repaired(&self, force: Force) -> Force {
        if self.table(Side::Attacker).repairs_at_once { force.remarked(Mark::Damaged, Mark::None) } else { force }
    }
}

/// Makes a scenario's waves.
struct Layout<'a> {
    scenario: &'a Scenario,
    loses: &'a BySide<Preference>,
}

impl Layout<'_> {
    fn attacks(&self, is_naval: bool) -> Vec<Wave> {
        let (scenario, first) = (self.scenario, self.scenario.first_wave());
        let attack = |(number, &attackers): (usize, &Force)| Wave {
            number,
            is_naval,
            allies: scenario.allies.within(scenario.defenders()),
            scrambled: scenario.scrambled,
            ..self.wave(Phase::Attack, [attackers, scenario.defenders()])
        };
        let mut waves: Vec<_> = [&first].into_iter().chain(&scenario.later_waves).enumerate().map(attack).collect();
        let wave = &mut waves[0];
        wave.draws_aaa_fire = scenario.rounds_past == 0 && !scenario.is_past_opening_fire;
        if scenario.rounds_past == 0 {
            wave.bombardment = self.bombardment(&first);
        }
        if wave.draws_aaa_fire {
            wave.kamikaze = kamikaze_targets(&scenario.kamikaze, &first);
        }
        if let Some(raid) = scenario.raid {
            wave.phase = Phase::Raid(Target { room: raid.room() });
        } else if scenario.has_landing() {
            (wave.phase, wave.cargo) = (Phase::Sea, scenario.landing.cargo());
        }
        waves
    }

    fn landings(&self) -> impl Iterator<Item = Wave> {
        let landing = &self.scenario.landing;
        (0..=transports_for(&landing.cargo())).map(move |transports| {
            let troops = aboard(&landing.cargo(), transports).remarked(Mark::None, Mark::Landed);
            let mut wave = self.wave(Phase::Landing, [troops + landing.attackers.only(Pieces::PLANES), landing.shore]);
            // Planes that were sent ahead must fight a round even if nothing lands, and then they go home.
            wave.retreat.when_only_air |= transports == 0;
            Wave { number: 1, allies: landing.allies.clone(), bombardment: self.bombardment(&troops), ..wave }
        })
    }

    fn counter(&self, number: usize) -> Wave {
        let scenario = self.scenario;
        let guns = scenario.everything(Side::Defender).only(Pieces::GUNS);
        let holders = scenario.everything(Side::Attacker).only(Pieces::LAND).unmarked();
        let holders = if scenario.rules.table().guns_stand_aside { holders + guns } else { holders };
        Wave { number, retreat: Retreat::default(), prize: 0, ..self.wave(Phase::Counter, [scenario.counter, holders]) }
    }

    fn wave(&self, phase: Phase, forces: [Force; 2]) -> Wave {
        let (scenario, forces, is_counter) = (self.scenario, BySide::from_array(forces), phase == Phase::Counter);
        let owner = |side: Side| if is_counter { side.enemy() } else { side };
        let tables = BySide::from_fn(|side| scenario.table(owner(side)));
        // An order that was found for the attack says nothing of the counter-attack.
        let loses = if is_counter { &scenario.loses } else { self.loses };
        let kept = |side| if side == Side::Attacker && !is_counter { scenario.keeps_land } else { 0 };
        let is_armed = |piece: &Piece, side| tables[side].stats(piece.unit()).value(side) > 0;
        Wave {
            phase,
            number: 0,
            tables,
            attackers: forces[Side::Attacker],
            defenders: forces[Side::Defender],
            allies: Allies::default(),
            scrambled: Force::default(),
            cargo: Force::default(),
            bombardment: Pool::default(),
            draws_aaa_fire: true,
            kamikaze: Vec::new(),
            is_naval: false,
            is_low_luck: scenario.is_low_luck,
            orders: forces
                .map(|side, force| OrderOfLoss::new(&loses[owner(side)], side, &tables[side], &force, kept(side))),
            submerges: scenario.submerges,
            retreat: scenario.retreat,
            prize: scenario.territory_worth,
            departures: None,
            armed: BySide::from_fn(|side| Pieces::ALL.iter().filter(|piece| is_armed(piece, side)).collect()),
        }
    }

    /// The best ships first, and one for each landed unit at most.
    fn bombardment(&self, attackers: &Force) -> Pool {
        let (mut pool, mut landed) = (Pool::default(), attackers.count(Pieces::LANDED));
        for unit in [Unit::Battleship, Unit::Cruiser] {
            let die = Die::at(self.scenario.rules.table().stats(unit).value(Side::Attacker));
            pool.add(die, draw(&mut landed, self.scenario.bombarders()[Piece::plain(unit)]));
        }
        pool
    }
}
