//! Expands a scenario into waves, and decides which wave follows which.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{
    allies::Allies,
    cargo::{aboard, transports_for},
    edition::RuleTable,
    force::{Force, Mark, Piece, PieceSet, take_up_to},
    house::HouseRules,
    opening::kamikaze_targets,
    order::{LossPreference, OrderOfLoss},
    rules::{Board, Outcome, Wave, WavePhase, outcome, unloading},
    scenario::{Retreat, Scenario},
    units::{BySide, Side, Unit},
    volley::{DicePool, Die},
};

/// A checked battle, ready to solve or sample.
#[derive(Debug)]
pub struct Plan {
    pub scenario: Scenario,
    /// A wave leads only to later waves. With a landing, the sea battle is first, followed by one landing for each
    /// number of unloading transports from 0 up. A counter-attack is last.
    pub waves: Vec<Wave>,
    /// The scenario's orders of loss, with a smartest order replaced once the search has found it.
    pub loses: BySide<LossPreference>,
    /// A copy of this plan with the solver's choices filled in. [`Plan::solved`] sets it.
    pub settled: OnceLock<Arc<Plan>>,
}

/// One battle: an index into [`Plan::waves`], and the defenders that the wave meets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fight {
    pub wave: usize,
    pub defenders: Force,
}

impl Plan {
    /// The scenario must have been checked, or be derived from one that has.
    pub fn unchecked(scenario: Scenario) -> Self {
        let is_naval = scenario.is_naval();
        Self::at(scenario, is_naval)
    }

    /// Like [`Self::unchecked`], but is told if the battle is at sea: planes that have lost their ships are still
    /// there.
    pub fn at(scenario: Scenario, is_naval: bool) -> Self {
        let loses = scenario.loses.clone();
        Self::build(scenario, is_naval, loses)
    }

    /// A copy of this plan with other orders of loss.
    pub fn with_loss_orders(&self, loses: BySide<LossPreference>) -> Self {
        Self::build(self.scenario.clone(), self.waves[0].is_naval, loses)
    }

    fn build(scenario: Scenario, is_naval: bool, loses: BySide<LossPreference>) -> Self {
        let builder = WaveBuilder { scenario: &scenario, table: scenario.house_table(), loses: &loses };
        let mut waves = builder.attacks(is_naval);
        if scenario.has_landing() {
            waves.extend(builder.landings());
        }
        if !scenario.counter.is_empty() {
            waves.push(builder.counter(waves.last().map_or(0, |last| last.number + 1)));
        }
        Self { scenario, waves, loses, settled: OnceLock::new() }
    }

    pub fn table(&self, side: Side) -> &RuleTable {
        &self.waves[0].tables[side]
    }

    pub fn house(&self) -> &HouseRules {
        &self.scenario.house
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
        self.waves[0].phase == WavePhase::Raid
    }

    /// The attacker's goal, counting the units of every wave.
    pub fn aim(&self) -> Outcome {
        Outcome::aim_of(&self.scenario.everything(Side::Attacker))
    }

    /// The battle that follows once the wave at index `wave` has ended with `board`.
    pub fn next_fight(&self, wave: usize, board: &Board) -> Option<Fight> {
        let is = |wave: usize, phase| self.waves.get(wave).is_some_and(|wave| wave.phase == phase);
        let (last, defenders) = (self.waves.len() - 1, board[Side::Defender].alive());
        if wave == last {
            return None;
        }
        if is(wave, WavePhase::Sea) {
            let wave =
                1 + usize::from(unloading(board).min(transports_for(&self.waves[0].cargo, self.table(Side::Attacker))));
            let landing = &self.waves[wave];
            return (!landing.attackers.is_empty()).then_some(Fight { wave, defenders: landing.defenders });
        }
        match outcome(board) {
            Outcome::Captures if is(last, WavePhase::Counter) => {
                // Planes fly home. A gun that is still there has changed hands.
                let holders = board[Side::Attacker].fighting.only(PieceSet::LAND).unmarked();
                Some(Fight { wave: last, defenders: holders + defenders })
            }
            Outcome::Holds | Outcome::BothSurvive if is(wave + 1, WavePhase::Attack) => {
                Some(Fight { wave: wave + 1, defenders: self.repaired(defenders) })
            }
            // Nobody is left to fight, so the first wave that has a land unit walks in.
            Outcome::Clears | Outcome::BothDestroyed => {
                let walks_in = |&later: &usize| self.waves[later].attackers.kinds().has(PieceSet::LAND);
                let wave = (wave + 1..=last).take_while(|&later| is(later, WavePhase::Attack)).find(walks_in)?;
                Some(Fight { wave, defenders })
            }
            _ => None,
        }
    }

    /// How one battle ended, for the side that attacked in it.
    pub fn result(&self, fight: Fight, board: &Board) -> Outcome {
        match outcome(board) {
            _ if self.is_a_raid() && self.waves[0].bombers(board).is_empty() => Outcome::Holds,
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
            WavePhase::Sea if wave.afloat(board).is_empty() => Outcome::Holds,
            WavePhase::Sea => Outcome::BothSurvive,
            WavePhase::Counter => Outcome::Captures,
            _ => self.result(fight, board),
        }
    }

    /// `force` with its ships repaired, if the rule set repairs them after each battle.
    pub fn repaired(&self, force: Force) -> Force {
        if self.table(Side::Attacker).repairs_at_once { force.change_mark(Mark::Damaged, Mark::None) } else { force }
    }
}

/// Makes a scenario's waves.
struct WaveBuilder<'a> {
    scenario: &'a Scenario,
    table: RuleTable,
    loses: &'a BySide<LossPreference>,
}

impl WaveBuilder<'_> {
    fn attacks(&self, is_naval: bool) -> Vec<Wave> {
        let (scenario, first) = (self.scenario, self.scenario.first_wave());
        let attack = |(number, &attackers): (usize, &Force)| Wave {
            number,
            is_naval,
            allies: scenario.allies.within(scenario.defenders()),
            scrambled: scenario.scrambled,
            ..self.wave(WavePhase::Attack, [attackers, scenario.defenders()])
        };
        let mut waves: Vec<_> = [&first].into_iter().chain(&scenario.later_waves).enumerate().map(attack).collect();
        let wave = &mut waves[0];
        wave.draws_aaa_fire = scenario.rounds_past == 0 && !scenario.is_past_opening_fire;
        if scenario.rounds_past == 0 {
            wave.bombardment = self.bombardment(&first);
        }
        if wave.draws_aaa_fire {
            wave.kamikaze = kamikaze_targets(&scenario.kamikaze, &first, &self.table);
        }
        if scenario.is_a_raid() {
            (wave.phase, wave.targets) = (WavePhase::Raid, scenario.raid_targets());
        } else if scenario.has_landing() {
            (wave.phase, wave.cargo) = (WavePhase::Sea, scenario.landing.cargo());
        }
        waves
    }

    fn landings(&self) -> impl Iterator<Item = Wave> {
        let landing = &self.scenario.landing;
        (0..=transports_for(&landing.cargo(), &self.table)).map(move |transports| {
            let troops = aboard(&landing.cargo(), transports, &self.table).change_mark(Mark::None, Mark::Landed);
            let attackers = troops + landing.overland + landing.attackers.only(PieceSet::PLANES);
            let mut wave = self.wave(WavePhase::Landing, [attackers, landing.shore]);
            // Planes that were sent ahead must fight a round even if nothing lands, and then they go home.
            wave.retreat.when_only_air |= transports == 0 && landing.overland.is_empty();
            Wave { number: 1, allies: landing.allies.clone(), bombardment: self.bombardment(&troops), ..wave }
        })
    }

    fn counter(&self, number: usize) -> Wave {
        let scenario = self.scenario;
        let guns = scenario.everything(Side::Defender).only(PieceSet::GUNS);
        let holders = scenario.everything(Side::Attacker).only(PieceSet::LAND).unmarked();
        let holders = if scenario.rules.table().guns_stand_aside { holders + guns } else { holders };
        Wave {
            number,
            retreat: Retreat::default(),
            prize: 0,
            ..self.wave(WavePhase::Counter, [scenario.counter, holders])
        }
    }

    fn wave(&self, phase: WavePhase, forces: [Force; 2]) -> Wave {
        let (scenario, forces, is_counter) = (self.scenario, BySide::from_array(forces), phase == WavePhase::Counter);
        let owner = |side: Side| if is_counter { side.enemy() } else { side };
        let tables = BySide::from_fn(|side| scenario.table(owner(side)));
        // An order that the search found for the attack does not apply to the counter-attack.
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
            bombardment: DicePool::default(),
            draws_aaa_fire: true,
            kamikaze: Vec::new(),
            is_naval: false,
            is_low_luck: scenario.is_low_luck,
            orders: forces
                .map(|side, force| OrderOfLoss::new(&loses[owner(side)], side, &tables[side], &force, kept(side))),
            submerges: scenario.submerges,
            retreat: scenario.retreat,
            prize: scenario.territory_worth,
            retreat_policies: Vec::new(),
            targets: Vec::new(),
            armed: BySide::from_fn(|side| PieceSet::ALL.iter().filter(|piece| is_armed(piece, side)).collect()),
        }
    }

    /// The bombardment dice: at most one ship for each landed unit, battleships first.
    fn bombardment(&self, attackers: &Force) -> DicePool {
        let (mut pool, mut landed) = (DicePool::default(), attackers.count(PieceSet::LANDED));
        let ships = self.scenario.bombarders();
        for ship in [Unit::Battleship, Unit::Cruiser].into_iter().flat_map(|model| self.table.like(model).iter()) {
            let die = Die::at(self.table.stats(ship.unit()).value(Side::Attacker));
            pool.add(die, take_up_to(&mut landed, ships[ship]));
        }
        pool
    }
}
