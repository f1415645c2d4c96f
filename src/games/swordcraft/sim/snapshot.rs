//! Fills the [`Snapshot`] from the fighters' components, and derives their stats from their gear and side.

use super::{AttackCycle, Quiver, Scoreboard, world::prelude::*};

pub fn take_snapshot(
    mut snapshot: ResMut<Snapshot>,
    mut starters: Local<Vec<FighterId>>,
    fighters: Query<(
        &FighterId,
        &Kinematics,
        &Health,
        &Perception,
        &WeaponState,
        &AttackCycle,
        Option<&Shield>,
        Option<&Quiver>,
    )>,
) {
    let snapshot = &mut *snapshot;
    for (&id, kinematics, health, perception, weapon_state, cycle, shield, quiver) in &fighters {
        let view = &mut snapshot[id];
        if cycle.posture.is_going_in() & !view.posture.is_going_in() {
            starters.push(id);
        }
        (view.at, view.facing, view.velocity) = (kinematics.at, kinematics.facing, kinematics.velocity);
        (view.hp, view.weapon, view.shield) = (health.hp, weapon_state.in_hand, shield.copied());
        (view.is_engaged, view.posture) = (perception.is_engaged, cycle.posture);
        (view.is_prompted, view.is_surprised) = (false, false);
        (view.target, view.is_guarded) = (perception.target, perception.is_guarded);
        (view.fatigue, view.is_withdrawn) = (cycle.fatigue, cycle.is_withdrawn);
        if let Some(quiver) = quiver.filter(|_| view.tier != Tier::Sheltered) {
            view.tier = if quiver.shots > 0 { Tier::Shooter } else { Tier::Front };
        }
    }
    snapshot.reindex();
    starters.drain(..).for_each(|id| snapshot.announce_attack(id));
}

/// The components that a fighter's stats are derived from.
type Loadout<'a> = (&'a Side, &'a Hand, &'a Kit, &'a Armour, &'a Helm, &'a Skill);

/// Derives hit points, speed, accuracy, weapon and squad, at the start and whenever any [`Loadout`] changes. Every
/// fighter is updated, because a banner and the share of left-handers affect them all.
pub fn update_derived_stats(
    setting: Res<BattleConfig>,
    clock: Res<Clock>,
    mut snapshot: ResMut<Snapshot>,
    mut board: ResMut<Scoreboard>,
    loadouts: Query<(&FighterId, Loadout)>,
    mut fighters: Query<(
        &FighterId,
        &SkillOffset,
        &mut SquadId,
        &mut Health,
        &mut Locomotion,
        &mut WeaponState,
        &mut Perception,
        Has<Quiver>,
    )>,
) {
    // Asking Bevy which of six components have changed costs more than comparing them.
    let is_stale = |&(&id, (&side, &hand, &kit, &armour, &helm, &skill)): &(&FighterId, Loadout)| {
        (snapshot[id].side, snapshot[id].hand, snapshot[id].gear) != (side, hand, Gear { kit, armour, helm, skill })
    };
    if clock.0 > 0 && loadouts.iter().filter(is_stale).count() == 0 {
        return;
    }
    let (estimates, mut lefties, mut has_banner) = (&setting.estimates, 0.0, vec![false; setting.warbands.len()]);
    // A fighter who changes sides joins the first squad of the new side.
    let first_of =
        |side| setting.squad_ids().find(|&id| setting.squad(id).side == side).expect("each side has a squad");
    let warband = |id, side| {
        setting.squad(if setting.fighter(id).side == side { setting.fighter(id).squad } else { first_of(side) }).warband
    };
    for (&id, (&side, &hand, &kit, &armour, &helm, &skill)) in &loadouts {
        lefties += f32::from(hand == Hand::Left);
        has_banner[warband(id, side)] |= estimates.kits[kit].banner;
        snapshot[id] = FighterView { side, hand, gear: Gear { kit, armour, helm, skill }, ..snapshot[id] };
    }
    let lefty_factor = estimates.lefty_factor(lefties / setting.fighters.len() as f32);
    board.standing = EnumMap::default();
    for (&id, talent, mut squad, mut health, mut locomotion, mut weapon_state, mut perception, shoots) in &mut fighters
    {
        let FighterView { side, hand, gear: gear @ Gear { kit, armour, skill, .. }, .. } = snapshot[id];
        health.set_max(RULES.hit_points(gear, has_banner[warband(id, side)]));
        locomotion.pace =
            locomotion.build * (1.0 - estimates[TuningParam::ArmourDrag] * f32::from(RULES.armour[armour]));
        let edge = if hand == Hand::Left { lefty_factor } else { 1.0 };
        weapon_state.accuracy = estimates.share(Assumption::Accuracy) * edge;
        if weapon_state.main != estimates.kits[kit].weapon {
            (weapon_state.main, weapon_state.in_hand) = (estimates.kits[kit].weapon, estimates.kits[kit].weapon);
        }
        if setting.squad(*squad).side != side {
            *squad = first_of(side);
        }
        perception.target.take_if(|target| snapshot[*target].side == side);
        perception.threat.take_if(|threat| snapshot[*threat].side == side);
        board.standing[side] += u32::from(health.is_up());
        let view = &mut snapshot[id];
        (view.squad, view.hp, view.max_hp) = (*squad, health.hp, health.max);
        view.prowess = libm::expf(estimates.grades[skill] + talent.0);
        view.tier = if shoots || setting.protected[side] == Some(id) { view.tier } else { kit.tier() };
    }
    snapshot.regroup();
    snapshot.reindex();
}
