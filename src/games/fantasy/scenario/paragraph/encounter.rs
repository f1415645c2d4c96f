//! Applies the rules of a paragraph's sentences to the enemies that it lists.

use super::sentence::FightRule;
use crate::games::fantasy::scenario::{Enemy, Hazard, Score, limits};

/// Why a rule does not fit, with the cure.
pub type Misfit = &'static str;

/// Whether two enemies' names share a word, as `First THUG` and `Second THUG` do.
pub fn are_of_a_kind(one: &Enemy, other: &Enemy) -> bool {
    let [one, other] = [one, other].map(|enemy| enemy.name.as_deref().unwrap_or(""));
    one.split_whitespace().any(|word| other.split(' ').any(|own| own == word))
}

/// Applies `rule`, which is one of `all` that the paragraph gives. An escape is left to the caller.
pub fn apply(rule: FightRule, all: &[FightRule], enemies: &mut [&mut Enemy]) -> Result<(), Misfit> {
    use FightRule::*;
    let (is_alone, is_a_melee) = (enemies.len() == 1, all.contains(&Together) || all.contains(&PicksTargets));
    let are_alike = enemies.windows(2).all(|pair| are_of_a_kind(pair[0], pair[1]));
    match rule {
        InTurn if is_a_melee => {
            return Err("another sentence has them fight together; delete the one that does not apply");
        }
        Together | PicksTargets if is_alone => {
            return Err(
                "one enemy is listed; give their number, as in \"2 ORCS SKILL 6 STAMINA 5\", or write \"attacks 2\"",
            );
        }
        AsOne if !is_alone => return Err("several enemies are listed; give one name and one set of scores"),
        Handicap if !all.iter().any(|rule| matches!(rule, Attack(1..))) => {
            return Err(
                "it does not say by how much; add the likes of \"Reduce your Attack Strength by 2.\", or delete it",
            );
        }
        InTurn | Together | PicksTargets => {
            enemies[0].may_be_picked |= rule == PicksTargets;
            enemies[1..].iter_mut().for_each(|enemy| (enemy.together, enemy.in_turn) = (true, rule == InTurn));
            return Ok(());
        }
        AsOne | Handicap | MayEscape { .. } | Attack(_) => {}
        Damage(_) | Drains(..) | KillsOn { hits: 1, .. } if are_alike => {}
        _ if is_alone => {}
        _ => {
            return Err(
                "several enemies are listed; delete it, and write it as a clause after the scores that it is for",
            );
        }
    }
    // A second change to Attack Strength could add to the first, or only recall it.
    if all.iter().filter(|&&other| clashes(other, rule)).count() > 1 {
        return Err("another sentence gives a rule of the same kind; keep one, with the whole figure");
    }
    enemies.iter_mut().try_for_each(|enemy| set(rule, enemy))
}

fn clashes(one: FightRule, other: FightRule) -> bool {
    match (one, other) {
        (FightRule::Drains(one, _), FightRule::Drains(other, _)) => one == other,
        (FightRule::MayEscape { .. } | FightRule::AsOne | FightRule::Handicap, _) => false,
        _ => std::mem::discriminant(&one) == std::mem::discriminant(&other),
    }
}

fn set(rule: FightRule, enemy: &mut Enemy) -> Result<(), Misfit> {
    use FightRule::*;
    match rule {
        Attack(lead) if limits::ATTACK.contains(&(enemy.attack + lead)) => enemy.attack += lead,
        Attack(_) => return Err("the limit is 99 either way; give a smaller figure"),
        Attacks(attacks) => enemy.attacks = attacks,
        Damage(damage) => enemy.damage = damage,
        Drains(Score::Skill, drain) => enemy.drains_skill = Some(drain),
        Drains(_, drain) => enemy.drains_luck = Some(drain),
        EachRound(damage) => enemy.each_round = Some(Hazard::always(damage)),
        YieldsAt(stamina) => enemy.yields_at = Some(stamina),
        FallsOn(hits) => enemy.falls_on_hits = Some(hits),
        LeavesAfter(rounds) => enemy.leaves_after_rounds = Some(rounds),
        KillsOn { hits, in_a_row } => (enemy.kills_on_hits, enemy.in_a_row) = (Some(hits), in_a_row),
        InTurn | Together | PicksTargets | AsOne | Handicap | MayEscape { .. } => {}
    }
    Ok(())
}
