//! A round of a fight. The hero chooses, and rolls against their target and then each other foe. The ally rolls, and
//! last comes any damage of each round.

use super::{
    Due, Fight, Scene, Toll, Turn,
    fight::{Counter, Foes},
};
use crate::games::fantasy::{rolls::*, scenario::*};

impl Fight {
    /// For a hero of this Skill.
    pub fn due(&self, scene: &Scene, skill: u32) -> Due {
        let foe = self.foe(scene);
        match (scene.turn, scene.rolled, &self.ally, foe.enemy.each_round) {
            (Turn::Opening, ..) => Due::Choice,
            (_, Some(clash), ..) => Due::Wound(clash),
            (Turn::Hero(_), ..) => Due::Exchange(skill as i32 + self.arms.attack - foe.strength()),
            (Turn::Ally(_), _, Some(ally), _) => Due::AllysExchange(ally.strength() - foe.strength()),
            (Turn::Hazard(_), .., Some(hazard)) if hazard.is_certain() => Due::Certain(Move::Struck(true)),
            (Turn::Hazard(_), .., Some(hazard)) => Due::Hazard(hazard),
            _ => Due::Nothing,
        }
    }

    /// At the opening of a round. The first is what a hero does who makes no choice.
    pub fn choices(&self, scene: &Scene) -> impl Iterator<Item = Move> + use<> {
        let targets = self.facing(scene).each().take(if self.arms.picks_targets { usize::MAX } else { 1 });
        targets.map(Move::Attack).chain(self.way_out(scene).map(|_| Move::Escape))
    }

    /// The first foe standing who may be escaped from by now.
    pub fn way_out(&self, scene: &Scene) -> Option<u8> {
        self.due_by_now(scene, |enemy| enemy.may_escape_after_rounds).next()
    }

    /// Whether this clash of the hero's makes a wound, which Luck could change.
    pub fn wounds(&self, scene: &Scene, clash: Clash) -> bool {
        clash == Clash::Lost || (clash == Clash::Won && scene.starts_a_round())
    }

    /// After a move that is due, and what it costs the hero. `luck` is for their own exchange.
    pub fn after(&self, before: &Scene, made: Move, luck: Luck) -> (Scene, Toll) {
        let (mut scene, mut toll) = (Scene { rolled: None, ..*before }, Toll::default());
        match (made, before.turn) {
            (Move::Attack(target), _) => return (Scene { turn: Turn::Hero(target), target, ..scene }, toll),
            (Move::Escape, _) => return (self.way_out(before).map_or(scene, |foe| escaping(scene, foe)), toll),
            (Move::Clash(Clash::Won), Turn::Hero(foe)) => self.hero_wins(&mut scene, foe, luck),
            (Move::Clash(Clash::Lost), _) => toll = self.hero_loses(&mut scene, luck),
            (Move::Ally(clash), Turn::Ally(foe)) => self.ally_fights(&mut scene, foe, clash),
            (Move::Struck(true), _) => toll.stamina = self.foe(before).enemy.each_round.map_or(0, |of| of.damage),
            _ => {}
        }
        toll.luck += u32::from(luck != Luck::Untested);
        (self.go_on(scene), toll)
    }

    fn hero_wins(&self, scene: &mut Scene, index: u8, luck: Luck) {
        let (foe, wound) = (&self.foes[usize::from(index)], luck.given(self.arms.damage));
        if foe.enemy.in_a_row {
            foe.hits.set(scene, 0);
        }
        if index != scene.target {
            // It is only a parry.
        } else if foe.falls(scene, wound) {
            self.remove(scene, index);
        } else {
            foe.harm.set(scene, foe.harm.get(scene) + wound);
            foe.wounds.set(scene, foe.wounds.get(scene) + u32::from(foe.enemy.falls_on_hits.is_some()));
        }
    }

    fn hero_loses(&self, scene: &mut Scene, luck: Luck) -> Toll {
        let foe = self.foe(scene);
        if foe.kills(scene, Toll::FATAL, 1, luck) {
            return Toll { stamina: Toll::FATAL, ..Toll::default() };
        }
        foe.hits.set(scene, foe.hits.get(scene) + 1);
        let mut drained = |drain: Option<Drain>, counter: Counter| {
            let Some(Drain { points, every_hits }) = drain else { return 0 };
            counter.set(scene, (counter.get(scene) + 1) % every_hits);
            if counter.get(scene) == 0 { points } else { 0 }
        };
        Toll {
            skill: drained(foe.enemy.drains_skill, foe.drains[0]),
            stamina: luck.taken(foe.enemy.damage),
            luck: drained(foe.enemy.drains_luck, foe.drains[1]),
        }
    }

    fn ally_fights(&self, scene: &mut Scene, index: u8, clash: Clash) {
        let (foe, Some(ally)) = (&self.foes[usize::from(index)], &self.ally) else { return };
        match clash {
            Clash::Won if foe.yields(scene, ally.damage) => self.remove(scene, index),
            Clash::Won => foe.harm.set(scene, foe.harm.get(scene) + ally.damage),
            Clash::Drawn => {}
            Clash::Lost => {
                self.allys_harm.set(scene, (self.allys_harm.get(scene) + foe.enemy.damage).min(ally.stamina))
            }
        }
    }

    /// Its counters are cleared, so that fights which differ only in how it went are the same.
    fn remove(&self, scene: &mut Scene, index: u8) {
        let foe = &self.foes[usize::from(index)];
        if self.may_be_hurt(scene, index) {
            [foe.harm, foe.wounds].into_iter().for_each(|counter| counter.set(scene, 0));
        }
        [foe.hits, foe.drains[0], foe.drains[1]].into_iter().for_each(|counter| counter.set(scene, 0));
        scene.standing = scene.standing.without(Some(index));
    }

    /// Those who roll against the hero: all but the ally's, unless that is the only one.
    fn facing(&self, scene: &Scene) -> Foes {
        let engaged = self.engaged(scene);
        Some(engaged.without(scene.held)).filter(|others| others.first().is_some()).unwrap_or(engaged)
    }

    /// On to the next part of the round, or else to the next round.
    fn go_on(&self, scene: Scene) -> Scene {
        // What the rest of the round does not need is forgotten, for the same reason as in `remove`.
        let late = |turn| Scene { turn, target: 0, held: None, ..scene };
        let last_hazard = match scene.turn {
            Turn::Hero(foe) => {
                let others = self.engaged(&scene).without(scene.held).without(Some(scene.target));
                if let Some(next) = others.after((foe != scene.target).then_some(foe)).first() {
                    return Scene { turn: Turn::Hero(next), ..scene };
                } else if let Some(held) = scene.held.filter(|&held| scene.standing.has(held)) {
                    return late(Turn::Ally(held));
                }
                None
            }
            Turn::Ally(_) => None,
            Turn::Hazard(foe) => Some(foe),
            Turn::Opening | Turn::Escape(_) | Turn::Over => return Scene::default(),
        };
        let mut later = self.engaged(&scene).among(self.eventful).after(last_hazard).each();
        if let Some(foe) = later.find(|&foe| self.foes[usize::from(foe)].enemy.each_round.is_some()) {
            return late(Turn::Hazard(foe));
        }
        let mut scene = Scene { rounds: (scene.rounds + 1).min(self.counted_rounds), ..scene };
        for foe in self.due_by_now(&scene, |enemy| enemy.leaves_after_rounds) {
            self.remove(&mut scene, foe);
        }
        self.open_round(scene)
    }

    /// The ally takes the last foe standing.
    pub(super) fn open_round(&self, scene: Scene) -> Scene {
        let scene = Scene { turn: Turn::Opening, target: 0, ..scene };
        let scene = Scene { held: self.engaged(&scene).last().filter(|_| self.allys_stamina(&scene) > 0), ..scene };
        if let Some(target) = scene.standing.first().filter(|_| self.eventful.first().is_none() && !self.is_open()) {
            // The usual fight has none of what follows, and millions of its rounds are opened.
            return Scene { turn: Turn::Hero(target), target, ..scene };
        }
        let mut choices = self.choices(&scene);
        match (self.due_by_now(&scene, |enemy| enemy.escape_after_rounds).next(), choices.next(), choices.next()) {
            (Some(foe), ..) => escaping(scene, foe),
            (_, None, _) => Scene::default(),
            (_, Some(Move::Attack(target)), None) => Scene { turn: Turn::Hero(target), target, ..scene },
            _ => scene,
        }
    }

    /// The foes engaged whose count of `rounds` has been fought.
    fn due_by_now(&self, scene: &Scene, rounds: fn(&Enemy) -> Option<u32>) -> impl Iterator<Item = u8> + use<'_> {
        let fought = u32::from(scene.rounds);
        let is_due = move |&foe: &u8| rounds(&self.foes[usize::from(foe)].enemy).is_some_and(|after| fought >= after);
        self.engaged(scene).among(self.eventful).each().filter(is_due)
    }
}

/// An escape is an exchange that is already lost, and the last of the fight.
fn escaping(scene: Scene, foe: u8) -> Scene {
    Scene { turn: Turn::Escape(foe), rolled: Some(Clash::Lost), target: 0, held: None, ..scene }
}
