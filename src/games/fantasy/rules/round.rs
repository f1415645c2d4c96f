//! One round of a fight. The hero chooses a target, and rolls against it and then against each other foe, once for each of a
//! foe's attacks. Then the ally rolls, and last comes any `each round` damage.

use super::{
    DamageRoll, Fight, FightState, MoveCost, Pending, RoundPhase,
    fight::{FoeSet, PackedCounter},
};
use crate::games::fantasy::{
    rolls::{Clash, Luck},
    scenario::{Drain, Enemy, Move},
};

impl Fight {
    /// What must be resolved next, for a hero of this Skill.
    pub fn due(&self, scene: &FightState, skill: u32) -> Pending {
        if let DamageRoll::Due(clash) = scene.damage {
            return Pending::Amount(self.damage(scene, clash).dice);
        }
        let foe = self.foe(scene);
        match (scene.turn, scene.rolled, &self.ally, foe.enemy.each_round) {
            (RoundPhase::Opening, ..) => Pending::Choice,
            (_, Some(clash), ..) => Pending::Wound(clash),
            (RoundPhase::Hero(_), ..) => Pending::Exchange(skill as i32 + self.arms.attack - foe.strength()),
            (RoundPhase::Ally(_), _, Some(ally), _) => Pending::AllysExchange(ally.strength() - foe.strength()),
            (RoundPhase::Hazard(_), .., Some(hazard)) if hazard.is_certain() => Pending::Certain(Move::Struck(true)),
            (RoundPhase::Hazard(_), .., Some(hazard)) => Pending::Hazard(hazard),
            _ => Pending::Nothing,
        }
    }

    /// The hero's choices at the start of a round. The first is the default.
    pub fn choices(&self, scene: &FightState) -> impl Iterator<Item = Move> + use<> {
        let targets = self.facing(scene).each().take(if self.arms.picks_targets { usize::MAX } else { 1 });
        targets.map(Move::Attack).chain(self.escapable_foe(scene).map(|_| Move::Escape))
    }

    /// The first engaged foe that the hero may escape from by now.
    pub fn escapable_foe(&self, scene: &FightState) -> Option<u8> {
        self.foes_past_round(scene, |enemy| enemy.may_escape_after_rounds).next()
    }

    /// Whether this result of the hero's exchange causes a wound of known damage, which a test of Luck could change.
    pub fn wounds(&self, scene: &FightState, clash: Clash) -> bool {
        scene.draws_blood(clash) && !self.awaits_damage(scene, clash)
    }

    /// The state after a legal move, and what the move costs the hero. `luck` applies to the hero's own exchange.
    pub fn after(&self, before: &FightState, made: Move, luck: Luck) -> (FightState, MoveCost) {
        let (mut scene, mut cost) =
            (FightState { rolled: None, damage: DamageRoll::None, ..*before }, MoveCost::default());
        let (clash, points) = match (made, before.damage) {
            (Move::Attack(target), _) => return (FightState { turn: RoundPhase::Hero(target), target, ..scene }, cost),
            (Move::Escape, _) => {
                return (self.escapable_foe(before).map_or(scene, |foe| self.escaping(scene, foe)), cost);
            }
            (Move::Rolled(total), DamageRoll::Due(clash)) => {
                let known = FightState { rolled: Some(clash), damage: DamageRoll::Total(total as u8), ..scene };
                // Luck may still be tested on the hero's own exchange.
                if before.turn.is_the_heros() {
                    return (known, cost);
                }
                (clash, self.points(&known, clash))
            }
            _ => {
                let clash = match made {
                    Move::Clash(clash) | Move::Ally(clash) => clash,
                    Move::Struck(true) => Clash::Lost,
                    _ => Clash::Drawn,
                };
                if self.awaits_damage(before, clash) {
                    return (FightState { damage: DamageRoll::Due(clash), ..scene }, cost);
                }
                (clash, self.points(before, clash))
            }
        };
        match (before.turn, clash) {
            (_, Clash::Drawn) => {}
            (RoundPhase::Hazard(_), _) => cost.stamina = points,
            (RoundPhase::Ally(foe), _) => self.ally_fights(&mut scene, foe, clash, points),
            (RoundPhase::Hero(foe), Clash::Won) => self.hero_wins(&mut scene, foe, luck.given(points)),
            (_, Clash::Won) => {}
            (_, Clash::Lost) => cost = self.hero_loses(&mut scene, luck.taken(points)),
        }
        cost.luck += u32::from(luck != Luck::Untested);
        (self.next_phase(scene), cost)
    }

    fn hero_wins(&self, scene: &mut FightState, index: u8, wound: u32) {
        let foe = &self.foes[usize::from(index)];
        if foe.enemy.in_a_row {
            foe.hits.set(scene, 0);
        }
        if !scene.is_the_heros_blow() {
            // Any other exchange that the hero wins is only a parry.
        } else if foe.falls(scene, wound) {
            self.remove(scene, index);
        } else {
            foe.stamina_lost.set(scene, foe.stamina_lost.get(scene) + wound);
            foe.wounds.set(scene, foe.wounds.get(scene) + u32::from(foe.enemy.falls_on_hits.is_some()));
        }
    }

    fn hero_loses(&self, scene: &mut FightState, wound: u32) -> MoveCost {
        let foe = self.foe(scene);
        if foe.kills(scene, MoveCost::FATAL, 1, wound) {
            return MoveCost { stamina: MoveCost::FATAL, ..MoveCost::default() };
        }
        foe.hits.set(scene, foe.hits.get(scene) + 1);
        let mut drained = |drain: Option<Drain>, counter: PackedCounter| {
            let Some(Drain { points, every_hits }) = drain else { return 0 };
            counter.set(scene, (counter.get(scene) + 1) % every_hits);
            if counter.get(scene) == 0 { points } else { 0 }
        };
        MoveCost {
            skill: drained(foe.enemy.drains_skill, foe.drains[0]),
            stamina: wound,
            luck: drained(foe.enemy.drains_luck, foe.drains[1]),
        }
    }

    /// Applies a wound that the ally gives or takes.
    fn ally_fights(&self, scene: &mut FightState, index: u8, clash: Clash, wound: u32) {
        let (foe, Some(ally)) = (&self.foes[usize::from(index)], &self.ally) else { return };
        match clash {
            Clash::Won if foe.yields(scene, wound) => self.remove(scene, index),
            Clash::Won => foe.stamina_lost.set(scene, foe.stamina_lost.get(scene) + wound),
            _ => self.ally_stamina_lost.set(scene, (self.ally_stamina_lost.get(scene) + wound).min(ally.stamina)),
        }
    }

    /// Takes a foe out of the fight. Its counters are cleared, so that states which differ only in its history are
    /// equal.
    fn remove(&self, scene: &mut FightState, index: u8) {
        let foe = &self.foes[usize::from(index)];
        if self.may_be_hurt(scene, index) {
            foe.stamina_lost.set(scene, 0);
            foe.wounds.set(scene, 0);
        }
        for counter in [foe.hits, foe.drains[0], foe.drains[1]] {
            counter.set(scene, 0);
        }
        scene.standing = scene.standing.without(Some(index));
    }

    /// The foes that roll against the hero: all engaged foes but the ally's target, unless that is the only one.
    fn facing(&self, scene: &FightState) -> FoeSet {
        let engaged = self.engaged(scene);
        Some(engaged.without(scene.ally_target)).filter(|others| others.first().is_some()).unwrap_or(engaged)
    }

    /// Advances to the next phase of the round, or else to the next round.
    fn next_phase(&self, scene: FightState) -> FightState {
        let attacks_made = scene.attacks_made + 1;
        if matches!(scene.turn, RoundPhase::Hero(foe) if scene.standing.has(foe))
            && u32::from(attacks_made) < self.foe(&scene).enemy.attacks
        {
            return FightState { attacks_made, ..scene };
        }
        // Clear the fields that the later phases do not need, so that equivalent states are equal.
        let scene = FightState { attacks_made: 0, ..scene };
        let late = |turn| FightState { turn, target: 0, ally_target: None, ..scene };
        let last_hazard = match scene.turn {
            RoundPhase::Hero(foe) => {
                let others = self.engaged(&scene).without(scene.ally_target).without(Some(scene.target));
                if let Some(next) = others.after((foe != scene.target).then_some(foe)).first() {
                    return FightState { turn: RoundPhase::Hero(next), ..scene };
                } else if let Some(ally_target) =
                    scene.ally_target.filter(|&ally_target| scene.standing.has(ally_target))
                {
                    return late(RoundPhase::Ally(ally_target));
                }
                None
            }
            RoundPhase::Ally(_) => None,
            RoundPhase::Hazard(foe) => Some(foe),
            RoundPhase::Opening | RoundPhase::Escape(_) | RoundPhase::Over => return FightState::default(),
        };
        let mut later = self.engaged(&scene).among(self.round_end_foes).after(last_hazard).each();
        if let Some(foe) = later.find(|&foe| self.foes[usize::from(foe)].enemy.each_round.is_some()) {
            return late(RoundPhase::Hazard(foe));
        }
        let mut scene = FightState { rounds: (scene.rounds + 1).min(self.counted_rounds), ..scene };
        for foe in self.foes_past_round(&scene, |enemy| enemy.leaves_after_rounds) {
            self.remove(&mut scene, foe);
        }
        self.open_round(scene)
    }

    /// Starts a round, skipping the opening if the hero has no choice. The ally targets the last engaged foe.
    pub(super) fn open_round(&self, scene: FightState) -> FightState {
        let scene = FightState { turn: RoundPhase::Opening, target: 0, ..scene };
        let scene =
            FightState { ally_target: self.engaged(&scene).last().filter(|_| self.allys_stamina(&scene) > 0), ..scene };
        if let Some(target) =
            scene.standing.first().filter(|_| self.round_end_foes.first().is_none() && !self.can_wound_any_foe())
        {
            // Fast path for an ordinary fight, with no choice of target and no escape.
            return FightState { turn: RoundPhase::Hero(target), target, ..scene };
        }
        let mut choices = self.choices(&scene);
        match (self.foes_past_round(&scene, |enemy| enemy.escape_after_rounds).next(), choices.next(), choices.next()) {
            (Some(foe), ..) => self.escaping(scene, foe),
            (_, None, _) => FightState::default(),
            (_, Some(Move::Attack(target)), None) => FightState { turn: RoundPhase::Hero(target), target, ..scene },
            _ => scene,
        }
    }

    /// The engaged foes for which at least `rounds(enemy)` rounds have been fought.
    fn foes_past_round(
        &self,
        scene: &FightState,
        rounds: fn(&Enemy) -> Option<u32>,
    ) -> impl Iterator<Item = u8> + use<'_> {
        let fought = u32::from(scene.rounds);
        let is_due = move |&foe: &u8| rounds(&self.foes[usize::from(foe)].enemy).is_some_and(|after| fought >= after);
        self.engaged(scene).among(self.round_end_foes).each().filter(is_due)
    }

    /// Models an escape as a last exchange that the hero has already lost.
    fn escaping(&self, scene: FightState, foe: u8) -> FightState {
        let scene = FightState { turn: RoundPhase::Escape(foe), target: 0, ally_target: None, ..scene };
        match self.awaits_damage(&scene, Clash::Lost) {
            true => FightState { damage: DamageRoll::Due(Clash::Lost), ..scene },
            false => FightState { rolled: Some(Clash::Lost), ..scene },
        }
    }
}
