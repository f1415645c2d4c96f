//! What must hold in any battle at all.

use super::*;

fn any_name<V: Vocabulary + std::fmt::Debug>() -> impl Strategy<Value = &'static str> {
    prop::sample::select(V::ALL).prop_map(V::name)
}

fn any_battle() -> impl Strategy<Value = String> {
    use crate::swordcraft::{doctrine::*, kit::Kit, scenario::*};
    let army = |side: Side| {
        let role = prop::option::weighted(0.2, any_name::<Role>());
        let squads = prop::collection::vec((1..9, any_name::<Kit>(), role), 1..4);
        let plan = prop::option::weighted(0.3, any_name::<Order>());
        (any_name::<Doctrine>(), any_name::<Formation>(), squads, plan).prop_map(
            move |(doctrine, formation, squads, plan)| {
                let squad = |(index, (count, kit, role)): (_, &(_, _, Option<_>))| {
                    format!(
                        "{side} squad {count} {kit}, named S{index}{}\n",
                        role.map_or(String::new(), |role| format!(", as {role}"))
                    )
                };
                let plan = plan.map_or(String::new(), |order| format!("{side} order S0, {order}\n"));
                format!("{side} doctrine {doctrine}; {side} formation {formation}\n{plan}")
                    + &squads.iter().enumerate().map(squad).collect::<String>()
            },
        )
    };
    let terrain = prop::collection::vec((any_name::<Terrain>(), prop::array::uniform4(0..=20)), 0..7);
    (10..50, 10..50, army(Side::Gold), army(Side::Blue), terrain, any_name::<Mode>(), any::<bool>()).prop_map(
        |(width, depth, gold, blue, terrain, mode, respawns)| {
            let at = |x, y| format!("{} {}", (x * width) as f32 / 20.0, (y * depth) as f32 / 20.0);
            let pieces = terrain.iter().filter(|(_, [a, b, c, d])| a != c && b != d);
            let pieces: String = pieces
                .map(|&(kind, [a, b, c, d])| format!("terrain {kind} from {} to {}\n", at(a, b), at(c, d)))
                .collect();
            let respawn = if respawns { "respawn every 15" } else { "" };
            format!("arena {width} by {depth}; time limit 60; mode {mode}; {respawn}\n{gold}{blue}{pieces}")
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded_cases(400))]

    #[test]
    fn any_battle_ends_with_nobody_in_or_through_the_terrain(text in any_battle()) {
        let Ok(scenario) = text.parse::<Scenario>() else { return Err(TestCaseError::reject("it does not fit")) };
        let (ground, mut battle) = (&scenario.ready.ground, scenario.battle(1));
        let mut last: Vec<(Vec2, bool)> = Vec::new();
        while battle.ending().is_none() {
// Someone may fall and respawn on one tick, and so be up at both ends of the jump.
for &(id, event) in &battle.world.resource::<Events>().0 { last.get_mut(id.index()).into_iter().for_each(|(_, was_up)| *was_up &= event != Event::Respawned); }
battle.step();
            let crowd = battle.world.resource::<crate::swordcraft::crowd::Crowd>();
            for (id, body) in crowd.all() {
                prop_assert!(ground.can_stand(body.at) && body.facing.is_normalized(), "{body:?}");
                prop_assert!(last.get(id.index()).is_none_or(|&(from, was_up)| !was_up || ground.can_strike(from, body.at)), "{body:?}");
            }
            last = crowd.all().map(|(_, body)| (body.at, body.is_up())).collect();
        }
        let recording = battle.recording();
        for line in crate::swordcraft::words::account(recording, 0..=recording.latest, true) {
            let told = line.text(recording);
            prop_assert!(!told.contains("NaN") && !told.contains("inf "), "{told}");
        }
    }
}
