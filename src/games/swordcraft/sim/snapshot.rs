//! Fills the [`Snapshot`] from the fighters' components, and works out what follows from their gear and their side.

use super::*;

pub fn take_snapshot(
    clock: Res<Clock>,
    mut snapshot: ResMut<Snapshot>,
    mut events: ResMut<TickEvents>,
    fighters: Query<(&FighterId, &Footing, &Health, &Focus, &Arms, &Bout, Option<&Shield>, Option<&Quiver>)>,
) {
    events.0.clear();
    let snapshot = &mut *snapshot;
    fighters.iter().for_each(|(&id, footing, health, focus, arms, bout, shield, quiver)| {
        let view = &mut snapshot[id];
        if !health.is_up() && !view.is_up() {
            view.is_lost = health.is_lost;
            return;
        }
        (view.at, view.facing, view.velocity) = (footing.at, footing.facing, footing.velocity);
        (view.hp, view.is_lost, view.weapon, view.shield) = (health.hp, health.is_lost, arms.in_hand, shield.copied());
        (view.is_engaged, view.poise) = (focus.is_engaged, bout.poise);
        (view.target, view.is_guarded, view.is_in_melee) = (focus.target, focus.is_guarded, focus.is_in_melee);
        if let Some(quiver) = quiver {
            view.tier = if quiver.shots > 0 { Tier::Shooter } else { Tier::Front };
        }
    });
    if clock.0.is_multiple_of(STRIDE_TICKS) {
        snapshot.reindex();
    }
}

/// Who a fighter is, as against how they are doing.
type Outfit<'a> = (&'a Side, &'a Hand, &'a Kit, &'a Armour, &'a Helm, &'a Skill);

/// Works out hit points, pace, accuracy, weapon and squad: as the battle starts, and whenever an [`Outfit`] changes.
/// It does so for everyone, because a banner and the share of left-handers touch them all.
pub fn refit(
    setting: Res<Setting>,
    clock: Res<Clock>,
    mut snapshot: ResMut<Snapshot>,
    mut board: ResMut<Scoreboard>,
    outfits: Query<(&FighterId, Outfit)>,
    mut fighters: Query<(
        &FighterId,
        &Talent,
        &mut SquadId,
        &mut Health,
        &mut Legs,
        &mut Arms,
        &mut Focus,
        Has<Quiver>,
    )>,
) {
    // Asking Bevy which of six components have changed costs more than comparing them.
    let is_stale = |&(&id, (&side, &hand, &kit, &armour, &helm, &skill)): &(&FighterId, Outfit)| {
        (snapshot[id].side, snapshot[id].hand, snapshot[id].gear) != (side, hand, Gear { kit, armour, helm, skill })
    };
    if clock.0 > 0 && outfits.iter().filter(is_stale).count() == 0 {
        return;
    }
    let (estimates, mut lefties, mut has_banner) = (&setting.estimates, 0.0, EnumMap::<Side, bool>::default());
    for (&id, (&side, &hand, &kit, &armour, &helm, &skill)) in &outfits {
        lefties += f32::from(hand == Hand::Left);
        has_banner[side] |= estimates.kits[kit].banner;
        snapshot[id] = FighterView { side, hand, gear: Gear { kit, armour, helm, skill }, ..snapshot[id] };
    }
    let lefty_factor = estimates.lefty_factor(lefties / setting.fighters.len() as f32);
    board.standing = EnumMap::default();
    for (&id, talent, mut squad, mut health, mut legs, mut arms, mut focus, shoots) in &mut fighters {
        let FighterView { side, hand, gear: gear @ Gear { kit, armour, skill, .. }, .. } = snapshot[id];
        health.set_max(RULES.hit_points(gear, has_banner[side]));
        legs.pace = legs.build * (1.0 - estimates[Knob::ArmourDrag] * f32::from(RULES.armour[armour]));
        let edge = if hand == Hand::Left { lefty_factor } else { 1.0 };
        arms.accuracy = estimates.share(Assumption::Accuracy) * edge;
        if arms.main != estimates.kits[kit].weapon {
            (arms.main, arms.in_hand) = (estimates.kits[kit].weapon, estimates.kits[kit].weapon);
        }
        if setting.squad(*squad).side != side {
            // Someone who changes sides falls in with the first squad of the new one.
            *squad = setting.squad_ids().find(|&id| setting.squad(id).side == side).expect("each side has a squad");
        }
        focus.target.take_if(|target| snapshot[*target].side == side);
        focus.threat.take_if(|threat| snapshot[*threat].side == side);
        board.standing[side] += u32::from(health.is_up());
        let view = &mut snapshot[id];
        (view.squad, view.hp, view.max_hp) = (*squad, health.hp, health.max);
        view.prowess = ops::exp(estimates.grades[skill] + talent.0);
        view.tier = if shoots { view.tier } else { kit.tier() };
    }
    snapshot.regroup();
    snapshot.reindex();
}
