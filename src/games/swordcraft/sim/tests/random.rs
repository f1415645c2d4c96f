//! What must hold in any battle at all.

use proptest::{collection::vec, option, sample::select};

use super::*;

fn any_name<V: Vocabulary + std::fmt::Debug>() -> impl Strategy<Value = &'static str> {
    select(V::ALL).prop_map(V::name)
}

fn any_squad() -> impl Strategy<Value = String> {
    let clause = |clause: BoxedStrategy<String>| option::weighted(0.2, clause).prop_map(Option::unwrap_or_default);
    let clauses = [
        clause(any_name::<Role>().prop_map(|role| format!(", as {role}")).boxed()),
        clause((0..=10, 0..=10).prop_map(|(x, y)| format!(", at {x} {y}")).boxed()),
        clause((-4..=4).prop_map(|turn| format!(", facing {}", 45 * turn)).boxed()),
        clause(
            select(&[", full plate", ", novice", ", veteran", ", lefties 100%"][..]).prop_map(str::to_owned).boxed(),
        ),
    ];
    (prop_oneof![Just(1), 1..9, 1..30], any_name::<Kit>(), clauses)
        .prop_map(|(count, kit, clauses)| format!("{count} {kit}{}", clauses.concat()))
}

fn any_army(side: Side) -> impl Strategy<Value = String> {
    const SETTINGS: &[&str] = &[
        "ranks 1",
        "ranks 100",
        "spacing 0.6",
        "spacing 10",
        "size 1",
        "size 70",
        "healers 1",
        "pikes 100%",
        "archers 50%",
        "healing timer",
        "healing none",
        "lefties 50%",
        "lefty placement own squad",
        "flag at 0 0",
        "fighter Ash, banner",
        "fighter Elm, bow, comes 50%, or pike",
        "size 2 to 20",
        "doctrine any",
        "veterans 0% to 100%",
        "lives 2",
        "tickets 5",
        "fighter Oak, pike; SIDE protects Oak",
        "warband Stags, size 1 to 12, doctrine any",
        "squad 4 shield, fixed",
        "spawn at 3 3",
        "respawn every 7",
        "warband Ravens, doctrine pincer; SIDE squad 6 shield, of Ravens; SIDE squad 1 healer, of Ravens",
        "warband Boars, at 5 5; SIDE squad 3 bow, of Boars",
    ];
    let plan = option::weighted(0.3, vec(any_name::<Order>(), 1..4));
    (any_name::<Doctrine>(), any_name::<Formation>(), vec(any_squad(), 1..4), plan, vec(select(SETTINGS), 0..4))
        .prop_map(move |(doctrine, formation, squads, plan, settings)| {
            let mut statements = vec![format!("doctrine {doctrine}"), format!("formation {formation}")];
            statements.extend(squads.iter().enumerate().map(|(index, squad)| format!("squad {squad}, named S{index}")));
            statements.extend(plan.map(|steps| format!("order S0, {}", steps.join(", "))));
            statements.extend(settings.into_iter().map(|setting| setting.replace("SIDE", side.name())));
            statements.iter().map(|statement| format!("{side} {statement}\n")).collect()
        })
}

fn any_command() -> impl Strategy<Value = String> {
    let cue = prop_oneof![
        (0..50).prop_map(|seconds| format!("at {seconds}")),
        Just("on contact".into()),
        select(&["when blue S0 loses 20%", "on respawn", "when gold takes Mill", "when gold all is flanked"][..])
            .prop_map(str::to_owned)
    ];
    let directive = prop_oneof![
        any_name::<Order>(),
        select(&["go to 2 9", "go to 10 0", "attack S0", "as you will", "hold Mill", "support S1"][..])
    ];
    (cue, any_name::<Side>(), select(&["S0", "all"][..]), directive)
        .prop_map(|(cue, side, squad, directive)| format!("{cue} {side} {squad} {directive}\n"))
}

/// On a grid of twentieths of the arena, so that pieces often touch, and now and then a sealed pen.
fn any_terrain(arena: Vec2) -> impl Strategy<Value = String> {
    let at = move |x: u8, y: u8| format!("{} {}", f32::from(x) * arena.x / 20.0, f32::from(y) * arena.y / 20.0);
    let piece = (any_name::<Terrain>(), prop::array::uniform4(0..=20_u8), prop::bool::weighted(0.15));
    let piece = piece.prop_map(move |(kind, [a, b, c, d], is_pen)| {
        let pen = [(a, b, c, b), (c, b, c, d), (c, d, a, d), (a, d, a, b)];
        match is_pen {
            _ if a == c || b == d => String::new(),
            true => pen.map(|(a, b, c, d)| format!("terrain wall from {} to {}\n", at(a, b), at(c, d))).concat(),
            false => format!("terrain {kind} from {} to {}\n", at(a, b), at(c, d)),
        }
    });
    vec(piece, 0..7).prop_map(|pieces| pieces.concat())
}

fn any_battle() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1 => Just(10_u16), 6 => 10..50_u16, 1 => Just(500)];
    let field = (side(), side()).prop_flat_map(|(width, depth)| {
        any_terrain(Vec2::new(width.into(), depth.into()))
            .prop_map(move |terrain| format!("arena {width} by {depth}\n{terrain}"))
    });
    let extreme = (select(Assumption::ALL), any::<bool>()).prop_map(|(assumption, is_high)| {
        let value = if is_high { *assumption.range().end() } else { *assumption.range().start() };
        format!("assume {assumption} {value}\n")
    });
    let respawn = select(&["none", "none", "every 15", "every 1"][..]);
    let points = select(&["", "", "point at 1 9, named Mill; point at 8 4, named Ford\n"][..]);
    let game = (any_name::<Mode>(), respawn, vec(extreme, 0..3), vec(any_command(), 0..4), points);
    (field, any_army(Side::Gold), any_army(Side::Blue), game).prop_map(
        |(field, gold, blue, (mode, respawn, assumed, commands, points))| {
            let (assumed, commands) = (assumed.concat(), commands.concat());
            format!("time limit 60; {points}mode {mode}; respawn {respawn}\n{assumed}{gold}{blue}{commands}{field}")
        },
    )
}

/// Fights it to its end, and checks everyone at every stride and every word of the account.
fn check(scenario: &Scenario) -> Result<(), TestCaseError> {
    let (ground, mut battle) = (&scenario.ready.ground, scenario.battle(1));
    // Where each was standing, unless they have since been carried off by a respawn.
    let mut last: Vec<Option<Vec2>> = vec![None; battle.deployment().fighters.len()];
    while battle.ending().is_none() {
        battle.step();
        for &(_, id, _) in battle.resource::<StrideEvents>().0.iter().filter(|(.., event)| *event == Event::Respawned) {
            last[id.index()] = None;
        }
        for ((_, fighter), last) in battle.world.resource::<Snapshot>().all().zip(&mut last) {
            prop_assert!(ground.can_stand(fighter.at) && fighter.facing.is_normalized(), "{fighter:?}");
            prop_assert!(last.is_none_or(|from| ground.can_strike(from, fighter.at)), "{fighter:?}");
            *last = fighter.is_up().then_some(fighter.at);
        }
    }
    let recording = battle.recording();
    for line in account(recording, 0..=recording.latest, true) {
        let told = line.text(recording);
        prop_assert!(!told.contains("NaN") && !told.contains("inf "), "{told}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(crate::seeded_cases(1000))]

    #[test]
    fn any_battle_ends_with_nobody_in_or_through_the_terrain(text in any_battle()) {
        check(&text.parse().map_err(|_| TestCaseError::reject("it does not fit"))?)?;
    }
}

#[test]
fn a_crowd_that_is_shoved_round_the_end_of_a_wall_does_not_clip_it() {
    let text = "time limit 60; mode annihilation; respawn every 1 s; assume parry 100; arena 10 by 10
        gold doctrine charge; gold formation wedge; gold squad 16 sword and shield, named S0; gold squad 1 bow, named S1
        blue doctrine skirmish; blue formation line; blue squad 12 banner, as flankers, at 2 2, veteran, named S0
        terrain wall from 8 7.5 to 0 5.5; terrain water from 9.5 5.5 to 0 3";
    check(&text.parse().unwrap()).unwrap();
}

#[test]
fn a_battle_at_the_limits_ends_with_nobody_in_the_terrain() {
    let squads =
        |side| Kit::ALL.iter().cycle().take(200).map(move |kit| format!("{side} squad {} {kit}\n", 12 / kit.crew()));
    let piece = |(index, kind): (u32, _)| {
        let (x, y) = (index % 100 * 5, 42 + index / 100 * 2);
        format!("terrain {kind} from {x} {y} to {} {}\n", x + 2, y + 1)
    };
    let mut text: String = Side::BOTH.into_iter().flat_map(squads).collect();
    text.extend((0..1000).zip(Terrain::ALL.iter().cycle()).map(piece));
    check(&scenario(&(text + "arena 500 by 100; gold size 2500; blue size 2500; time limit 3 s"))).unwrap();
}
