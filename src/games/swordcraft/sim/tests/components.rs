//! A fighter's components are the truth: change one in mid-battle, and the battle changes.

use super::*;

const ASH: FighterId = FighterId(0);
const DUEL: &str = "gold fighter Ash, shield, full plate; blue fighter Bo, shield, full plate; estimates middle";

/// Fights until someone is hurt, changes Ash, and fights the stride that takes the change in.
fn changed(text: &str, run: u32, change: impl Fn(&mut EntityWorldMut)) -> Battle {
    let mut battle = scenario(text).battle(run);
    while battle.scoreboard().hurt_at.iter().all(|&tick| tick == 0)
        || !battle.resource::<Clock>().0.is_multiple_of(THINK_TICKS)
    {
        battle.step();
    }
    let ash = battle.resource::<FighterEntities>().entity(ASH);
    change(&mut battle.world.entity_mut(ash));
    battle.step();
    battle
}

fn given(component: impl Component + Copy) -> impl Fn(&mut EntityWorldMut) {
    move |ash| _ = ash.insert(component)
}

/// The attacks from here to the end.
fn the_rest(mut battle: Battle) -> Vec<(FighterId, Attack)> {
    let from = battle.resource::<Clock>().0;
    battle.finish();
    attacks_in(battle.recording().events_between(from, u32::MAX))
}

#[test]
fn armour_and_a_helm_give_hit_points_and_armour_costs_pace() {
    let ash = |battle: &Battle| {
        let (view, entity) = (battle.resource::<Snapshot>()[ASH], battle.resource::<FighterEntities>().entity(ASH));
        (view.hp, view.max_hp, battle.world.get::<Locomotion>(entity).unwrap().pace)
    };
    let (hp, max, pace) = ash(&changed(DUEL, 1, |_| {}));
    assert_eq!(ash(&changed(DUEL, 1, given(Helm::Heavy))), (hp + 2, max + 2, pace));
    let bare = ash(&changed(DUEL, 1, given(Armour::None)));
    assert_eq!((bare.0, bare.1), (hp - 5, 3));
    assert!((pace / bare.2 - (1.0 - 5.0 * 0.035)).abs() < 1e-4);

    let wins = |change: &dyn Fn(&mut EntityWorldMut)| {
        (1..=400).filter(|&run| changed(DUEL, run, change).finish().winner == Some(Side::Gold)).count()
    };
    let wins = [wins(&given(Armour::None)), wins(&|_| {}), wins(&given(Helm::Heavy))];
    assert!(wins[0] + 80 < wins[1] && wins[1] + 30 < wins[2], "{wins:?}");
}

#[test]
fn the_hand_and_the_shield_decide_what_a_blow_meets() {
    let meets = |change: &dyn Fn(&mut EntityWorldMut), cover| {
        let attacks = (1..=20).flat_map(|run| the_rest(changed(DUEL, run, change)));
        let (right, wrong): (Vec<_>, Vec<_>) =
            attacks.filter(|(by, _)| *by != ASH).partition(|(_, on)| on.cover == cover);
        assert!(right.len() > 20 * wrong.len(), "{cover:?}: {} against {}", right.len(), wrong.len());
    };
    meets(&|_| {}, Cover::Covered);
    meets(&given(Hand::Left), Cover::Open);
    meets(&|ash| _ = ash.remove::<Shield>(), Cover::Unshielded);
}

#[test]
fn the_kit_decides_the_weapon() {
    let attacks = the_rest(changed(DUEL, 1, given(Kit::TwoHander)));
    let means: Vec<_> = attacks.iter().filter(|(by, _)| *by == ASH).map(|(_, attack)| attack.means).collect();
    assert!(
        !means.is_empty() && means.iter().all(|&means| means == AttackMethod::Melee(Weapon::TwoHander)),
        "{means:?}"
    );
}

#[test]
fn someone_who_changes_sides_fights_their_old_friends_and_counts_for_the_new() {
    let text =
        "gold squad 6 shield, full plate; gold squad 1 healer; blue squad 5 shield, full plate; blue squad 1 healer";
    let (mut struck, mut was_struck) = (0, 0);
    for run in 1..=20 {
        let battle = changed(text, run, given(Side::Blue));
        assert_eq!(battle.scoreboard().standing.into_array(), [6, 7]);
        for (by, Attack { defender, .. }) in the_rest(battle) {
            let is_gold = |id: FighterId| (1..7).contains(&id.0);
            assert_ne!(is_gold(by), is_gold(defender), "run {run}: {by:?} struck {defender:?}");
            (struck, was_struck) = (struck + u32::from(by == ASH), was_struck + u32::from(defender == ASH));
        }
    }
    assert!(struck > 50 && was_struck > 50, "{struck} and {was_struck}");
    assert_eq!(changed(DUEL, 1, given(Side::Blue)).ending().unwrap().winner, Some(Side::Blue));
}
