//! Each rule and estimate, as it comes out in battles.

use super::*;
use crate::games::swordcraft::sim::AttackCycle;

fn zone_of(result: AttackResult) -> Option<Zone> {
    if let AttackResult::Hit { zone, .. } = result { Some(zone) } else { None }
}

#[test]
fn hit_points_are_three_plus_armour_plus_helm() {
    let armours = [
        ("no armour", 0),
        ("quarter armour", 1),
        ("half armour", 2),
        ("three-quarter armour", 3),
        ("full armour", 4),
        ("full plate", 5),
    ];
    for (armour, more) in armours {
        for (helm, most) in [("no helm", 0), ("light helm", 1), ("medium helm", 1), ("heavy helm", 2)] {
            let battle = scenario(&format!("gold squad 1 sword, {armour}, {helm}; blue squad 1 sword")).battle(1);
            assert_eq!(battle.recording().frame(0).poses[0].hp, 3 + more + most, "{armour}, {helm}");
        }
    }
}

#[test]
fn a_banner_adds_one_to_its_side_and_two_to_its_bearer() {
    let battle = scenario("gold squad 1 sword; gold squad 2 banner; blue squad 1 sword").battle(1);
    assert_eq!(battle.recording().frame(0).poses.iter().map(|pose| pose.hp).collect::<Vec<_>>(), [4, 5, 5, 3]);
}

#[test]
fn every_weapon_takes_the_hit_points_in_the_table() {
    let (melee, missile) = (AttackMethod::Melee, AttackMethod::Missile);
    let table = [
        ("sword", melee(Weapon::Sword), 1, 2),
        ("two swords", melee(Weapon::TwoSwords), 1, 2),
        ("healer", melee(Weapon::ShortSword), 1, 2),
        ("spear and shield", melee(Weapon::ShortSpear), 1, 2),
        ("spear", melee(Weapon::Spear), 1, 2),
        ("pike", melee(Weapon::Pike), 1, 2),
        ("two-hander", melee(Weapon::TwoHander), 2, 2),
        ("polearm", melee(Weapon::Polearm), 2, 2),
        ("bow", missile(Launcher::Bow), 1, 2),
        ("crossbow", missile(Launcher::Crossbow), 1, 2),
        ("band gun", missile(Launcher::BandGun), 1, 2),
        ("mage", missile(Launcher::Fireball), 10, 10),
        ("war machine", missile(Launcher::WarMachine), 10, 10),
    ];
    for (kit, means, limb, torso) in table {
        let text = format!(
            "gold squad 2 {kit}; gold healing none; blue squad 1 shield, full plate, heavy helm; blue order Shields, wait 15"
        );
        let (scenario, mut taken) = (scenario(&text), BTreeMap::new());
        for battle in (1..=120).map(|run| fought(&scenario, run)) {
            let (recording, target) = (battle.recording(), scenario.ready.fighters.len() - 1);
            // The first blood of the battle, if it is one hit by the weapon being tested.
            let on_target = |&(tick, _, event): &(u32, _, Event)| {
                let Event::Attacked(Attack { defender, means, result, .. }) = event else { return None };
                zone_of(result).filter(|_| defender.index() == target).map(|zone| (tick, means, zone))
            };
            let hits: Vec<_> = recording.events.iter().filter_map(on_target).take(2).collect();
            if let Some(&(tick, _, zone)) = hits.first().filter(|first| {
                first.1 == means && hits.get(1).is_none_or(|next| next.0 / STRIDE_TICKS > first.0 / STRIDE_TICKS)
            }) {
                let lost = 10 - recording.frame(tick + STRIDE_TICKS).poses[target].hp;
                assert_eq!(*taken.entry(zone == Zone::Torso).or_insert(lost), lost, "{kit}");
            }
        }
        assert_eq!(taken.into_values().collect::<Vec<_>>(), [limb, torso], "{kit}");
    }
}

const MIXED: &str =
    "gold squad 10 shield, full plate; gold squad 8 two swords, full plate; gold doctrine pincer; gold lefties 0%
    blue squad 10 shield, full plate; blue squad 8 pike, full plate; blue doctrine mob; blue lefties 0%";

/// The attacks in battles where nobody is allowed to tire.
fn attacks_while_fresh(text: &str, runs: u32) -> Vec<(FighterId, Attack)> {
    let scenario = scenario(text);
    let fight = |run| {
        let mut battle = scenario.battle(run);
        while battle.ending().is_none() {
            let world = &mut battle.world;
            world.query::<&mut AttackCycle>().iter_mut(world).for_each(|mut cycle| cycle.fatigue = 0.0);
            battle.step();
        }
        attacks_in(&battle.recording().events)
    };
    (1..=runs).flat_map(fight).collect()
}

#[test]
fn the_tired_guard_less_well() {
    let text = format!("{MIXED}\n{PLAIN}");
    let on_target = |attacks: Vec<(FighterId, Attack)>| {
        let guarded = attacks.iter().filter(|(_, attack)| attack.meets_guard);
        guarded.clone().filter(|(_, attack)| attack.result != AttackResult::Missed).count() as f64
            / guarded.count() as f64
    };
    assert!(on_target(attacks(&text, 60)) > on_target(attacks_while_fresh(&text, 60)) + 0.02);
}

#[test]
fn measured_rates_match_the_estimates() {
    let assumed = "assume covered block 70%; assume open block 30%; assume torso 20%; assume accuracy 45%; assume parry 40%; assume guard 70%";
    for (assume, covered, open, torso, accuracy, guard, parries) in
        [("", 0.55, 0.15, 0.4, 0.6, 0.4, [0.28, 0.22]), (assumed, 0.7, 0.3, 0.2, 0.45, 0.7, [0.4, 0.4])]
    {
        let text = format!("{MIXED}\n{PLAIN}\n{assume}");
        let (deployment, attacks) = (scenario(&text).ready, attacks_while_fresh(&text, 60));
        let unmissed = attacks.iter().map(|(_, attack)| attack).filter(|attack| attack.result != AttackResult::Missed);
        let on_target = |cover| unmissed.clone().filter(move |attack| attack.cover == cover);
        for (meets_guard, accuracy) in [(false, accuracy), (true, accuracy * guard)] {
            let swings = attacks.iter().filter(|(_, attack)| attack.meets_guard == meets_guard);
            assert_rate(swings.map(|(_, attack)| attack.result != AttackResult::Missed), accuracy);
        }
        assert_rate(on_target(Cover::Covered).map(|attack| attack.result == AttackResult::Blocked), covered);
        assert_rate(on_target(Cover::Open).map(|attack| attack.result == AttackResult::Blocked), open);
        assert_rate(on_target(Cover::Behind).map(|attack| matches!(attack.result, AttackResult::Hit { .. })), 1.0);
        for (side, parry) in Side::BOTH.into_iter().zip(parries) {
            let on_side =
                on_target(Cover::Unshielded).filter(|attack| deployment.fighter(attack.defender).side == side);
            assert_rate(on_side.map(|attack| attack.result == AttackResult::Parried), parry);
        }
        let zones = attacks.iter().filter_map(|(_, attack)| zone_of(attack.result));
        assert_rate(zones.map(|zone| zone == Zone::Torso), torso);
    }
}

#[test]
fn only_a_shield_stops_an_arrow_and_nothing_stops_a_fireball() {
    let text = "arena 30 by 18; blue order Shields, wait 30; blue order Swords, wait 30
        terrain fence from 0 9 to 30 9; time limit 30 s; gold squad 8 bow; gold squad 8 mage; blue squad 8 shield, full plate; blue squad 8 sword, full plate";
    let attacks = attacks(text, 150);
    let by = |launcher, cover| {
        attacks
            .iter()
            .filter(move |(_, attack)| (attack.means, attack.cover) == (AttackMethod::Missile(launcher), cover))
    };
    let hits = |(_, attack): &(_, Attack)| matches!(attack.result, AttackResult::Hit { .. });
    assert_rate(by(Launcher::Bow, Cover::Covered).map(hits), 0.45);
    assert_rate(by(Launcher::Bow, Cover::Unshielded).map(hits), 1.0);
    assert!(by(Launcher::Fireball, Cover::Covered).count() > 50 && by(Launcher::Fireball, Cover::Covered).all(hits));
}

#[test]
fn the_lefty_edge_fades_as_left_handers_become_common() {
    for (lefties, factor) in [(10, 1.0 + 0.18 * 0.8), (30, 1.0 + 0.18 * 0.4), (50, 1.0), (80, 1.0)] {
        let text = format!(
            "gold squad 20 sword, full plate; blue squad 20 sword, full plate; gold lefties {lefties}%; blue lefties {lefties}%; {PLAIN}; assume guard 100%"
        );
        let (deployment, attacks) = (scenario(&text).ready, attacks(&text, 1500 / lefties));
        let by_lefties = attacks.iter().filter(|(actor, _)| deployment.fighter(*actor).hand.name() == "left-handed");
        assert_rate(by_lefties.map(|(_, attack)| attack.result != AttackResult::Missed), 0.6 * factor);
    }
}

fn line_of(hands: &str) -> Scenario {
    let fighter = |(number, hand)| match hand {
        'R' => format!("gold fighter F{number}, shield, in Wall\n"),
        'L' => format!("gold fighter F{number}, shield, left-handed, in Wall\n"),
        _ => format!("gold fighter F{number}, sword, in Wall\n"),
    };
    scenario(&(hands.chars().enumerate().map(fighter).collect::<String>() + "blue squad 1 sword"))
}

#[test]
fn seams_are_where_a_weapon_side_has_no_shield_beside_it() {
    for (hands, seams) in
        [("RRRRRR", 0), ("RRLRLR", 2), ("RRRRLL", 1), ("LLRRRR", 0), ("RL", 1), ("LR", 0), ("RR-RR", 1), ("LL-RR", 0)]
    {
        assert_eq!(line_of(hands).ready.seams[Side::Gold], seams, "{hands}");
    }
    let spaced = |metres: f32| line_of("RRRR").with(&format!("gold spacing {metres}")).unwrap().ready.seams[Side::Gold];
    assert_eq!([1.1, 2.0, 3.5].map(spaced), [0, 3, 0]);
    assert_eq!(line_of("RRRRLR").with("gold ranks 2").unwrap().ready.seams[Side::Gold], 0, "a rear rank has none");
}

#[test]
fn a_shield_covers_from_ten_degrees_on_the_weapon_side_round_to_110_on_its_own() {
    let cover = |hands: &str, degrees_right: f32| {
        let snapshot = line_of(hands).ready.snapshot();
        let (me, (sin, cos)) = (snapshot[FighterId(0)], degrees_right.to_radians().sin_cos());
        snapshot.cover(FighterId(0), me.at + (me.facing * cos + right_of(me.facing) * sin) * 1.5)
    };
    use Cover::*;
    for (degrees, expected) in
        [(-111.0, Behind), (-109.0, Covered), (9.0, Covered), (11.0, Open), (109.0, Open), (111.0, Behind)]
    {
        assert_eq!((cover("R", degrees), cover("L", -degrees)), (expected, expected), "{degrees}");
    }
    assert_eq!(
        [cover("RR", 45.0), cover("RL", 45.0), cover("RR", 150.0), cover("-", 45.0)],
        [Covered, Open, Behind, Unshielded]
    );
}

#[test]
fn a_buckler_covers_less_and_guards_no_neighbour() {
    let snapshot = scenario("gold squad 2 sword and buckler; gold lefties 0%; blue squad 1 sword").ready.snapshot();
    let cover = |degrees_right: f32| {
        let (sin, cos) = degrees_right.to_radians().sin_cos();
        snapshot.cover(FighterId(0), snapshot[FighterId(0)].at + Vec2::new(sin, cos) * 1.5)
    };
    use Cover::*;
    assert_eq!([-111.0, -41.0, -39.0, 9.0, 45.0].map(cover), [Behind, Open, Covered, Covered, Open]);
}

#[test]
fn in_a_duel_like_hands_strike_shields_and_unlike_hands_open_sides() {
    for (hand, expected) in [("right-handed", Cover::Covered), ("left-handed", Cover::Open)] {
        let attacks = attacks(&format!("gold fighter A, shield, {hand}; blue fighter B, shield"), 40);
        let share = attacks.iter().filter(|(_, attack)| attack.cover == expected).count() as f32 / attacks.len() as f32;
        assert!(share > 0.95, "{hand}: {share}");
    }
}

#[test]
fn a_crowded_pike_draws_its_short_sword() {
    // A line of them cannot give ground, as a lone one would.
    let attacks = attacks("gold squad 9 pike, full plate; blue squad 9 shield, full plate", 10);
    let with = |weapon| attacks.iter().filter(|(_, attack)| attack.means == AttackMethod::Melee(weapon)).count();
    assert!(with(Weapon::Pike) > 0 && with(Weapon::ShortSword) > with(Weapon::Pike));
}

const WITH_HEALERS: &str =
    "gold squad 12 shield, full armour; gold squad 3 healer; blue squad 15 shield, full armour; estimates middle";

#[test]
fn a_quick_heal_raises_the_downed_to_one_and_the_standing_to_full() {
    let scenario = scenario(WITH_HEALERS);
    let (mut raised, mut mended, mut bad_stones, mut in_a_fight) = (0, 0, 0, 0);
    for battle in (1..=80).map(|run| fought(&scenario, run)) {
        let recording = battle.recording();
        let hp = |tick, id: FighterId| recording.frame(tick).poses[id.index()].hp;
        for &(tick, healer, event) in &recording.events {
            match event {
                Event::Healed { patient, .. } => {
                    assert_ne!(patient, healer);
                    let was_down = hp(tick, patient) == 0;
                    let whole = scenario.ready.fighter(patient).hit_points;
                    let blows = attacks_in(recording.events_between(tick, tick + STRIDE_TICKS - 1));
                    if blows.iter().all(|(_, blow)| blow.defender != patient) {
                        assert_eq!(hp(tick + STRIDE_TICKS, patient), if was_down { 1 } else { whole });
                    }
                    let meanwhile = attacks_in(recording.events_between(tick - ticks(5.0), tick));
                    let is_unhurt =
                        |id| meanwhile.iter().all(|(_, on)| on.defender != id || zone_of(on.result).is_none());
                    assert!(is_unhurt(patient) && is_unhurt(healer), "a hit spoils it");
                    let poses = &recording.frame(tick - 1).poses;
                    assert!(was_down || matches!(poses[patient.index()].conduct, Conduct::Kneeling | Conduct::Healing));
                    let foes = poses[15..].iter().filter(|foe| foe.is_up());
                    let nearest = |id: FighterId| {
                        foes.clone().map(|foe| foe.at().distance(poses[id.index()].at())).fold(9.0, f32::min)
                    };
                    // It is checked as each stride begins, and a foe may have come a step nearer since.
                    in_a_fight += u32::from(nearest(healer) < 1.45 || (!was_down && nearest(patient) < 1.65));
                    *(if was_down { &mut raised } else { &mut mended }) += 1;
                }
                Event::DrewBadStone { patient } => {
                    bad_stones += 1;
                    let again = |&(_, by, event): &(_, _, Event)| {
                        by == healer && matches!(event, Event::Healed { patient: who, .. } if who == patient)
                    };
                    let while_barred = recording.events_between(tick, tick + ticks(180.0));
                    assert!(!while_barred.iter().any(again), "the healer is barred");
                }
                _ => {}
            }
        }
    }
    assert!(raised > 40 && mended > 10 && bad_stones > 5, "{raised} {mended} {bad_stones}");
    assert!(in_a_fight * 20 < raised + mended, "{in_a_fight}");
}

#[test]
fn the_timer_restores_everything_with_no_draw_and_none_heals_nobody() {
    let heals_with = |healing| {
        let events = events(&format!("{WITH_HEALERS}; assume swing time 5; gold healing {healing}"), 40);
        let is_a_heal = |event: &Event| matches!(event, Event::Healed { .. } | Event::DrewBadStone { .. });
        events.into_iter().map(|(.., event)| event).filter(is_a_heal).collect::<Vec<_>>()
    };
    let timed = heals_with("timer");
    assert!(timed.iter().any(|event| matches!(event, Event::Healed { was_down: true, to: 7, .. })));
    assert!(timed.iter().all(|event| matches!(event, Event::Healed { to: 7 | 3, .. })));
    assert_eq!(heals_with("none"), []);
}

#[test]
fn those_who_have_bled_out_stay_down() {
    let events = events(&format!("{WITH_HEALERS}; assume bleed out 2"), 10);
    assert!(events.iter().any(|(.., event)| *event == Event::BledOut));
    assert!(!events.iter().any(|(.., event)| matches!(event, Event::Healed { was_down: true, .. })));
}

#[test]
fn one_first_fireball_in_eleven_drops_its_caster_and_is_thrown_all_the_same() {
    let scenario = scenario(
        "arena 10 by 12; time limit 14 s; estimates middle; gold squad 1 mage; blue squad 1 sword; blue order Swords, wait 60; terrain fence from 0 6 to 10 6",
    );
    let backfires = (1..=800).map(|run| {
        let battle = fought(&scenario, run);
        let (tick, _, first) = battle.recording().events[0];
        assert!(matches!(first, Event::Shot { .. }));
        let backfired =
            battle.recording().events_between(tick, tick).iter().any(|(.., event)| *event == Event::Backfired);
        assert_eq!(battle.recording().frame(tick + STRIDE_TICKS).poses[0].activity == Activity::Down, backfired);
        backfired
    });
    assert_rate(backfires, 1.0 / 11.0);
}

#[test]
fn walls_stop_missiles_and_fences_do_not() {
    let across = |kind| {
        attacks(&format!("time limit 40 s; gold squad 5 bow; blue squad 5 bow; terrain {kind} from 0 20 to 60 20"), 3)
            .len()
    };
    assert_eq!(across("wall"), 0);
    assert!(across("fence") > 10);
}

#[test]
fn each_mode_is_won_its_own_way() {
    let ending = |text: &str| {
        fought(&scenario(text), 1).ending().map(|ending| (ending.winner, ending.by, ending.ticks / 10)).unwrap()
    };
    let idle_blue = "gold squad 8 shield; blue squad 1 sword, at 2 38; blue order Swords, wait 900";
    let (winner, by, seconds) = ending(&format!("{idle_blue}; mode hold the point"));
    assert!((winner, by) == (Some(Side::Gold), Victory::Point) && (60..70).contains(&seconds), "{seconds}");
    let (winner, by, _) = ending(&format!("{idle_blue}; mode capture the flag; respawn every 10"));
    assert_eq!((winner, by), (Some(Side::Gold), Victory::Flag));
    assert_eq!(
        ending("gold squad 8 shield; blue squad 3 sword; respawn every 20; time limit 90"),
        (Some(Side::Gold), Victory::Count, 90)
    );
    let stored = "format 1\ngold squad 8 shield; blue squad 3 sword; respawn every 20; time limit 200; score to win 5";
    assert_eq!((ending(stored).2, scenario(stored).warnings().len()), (200, 1));
    let first_to_five = scenario("gold squad 8 shield; blue squad 3 sword; respawn every 20; score to win 5");
    assert!(
        first_to_five.warnings().is_empty() && first_to_five.to_string().parse::<Scenario>().unwrap() == first_to_five
    );
    let board = fought(&first_to_five, 1).scoreboard().clone();
    assert_eq!((board.downed[Side::Blue], board.ending.map(|ending| ending.by)), (5, Some(Victory::Count)));
    assert_eq!(ending("gold squad 2 shield; blue squad 2 shield; time limit 3 s"), (None, Victory::TimeLimit, 3));
}

#[test]
fn the_running_order_is_always_the_best_scoring_one() {
    let battle = fought(&PRESETS[0].scenario(), 1);
    let recording = battle.recording();
    for tick in (0..recording.latest).step_by(THINK_TICKS as usize) {
        for decision in recording.thought(tick).decisions.iter().filter(|decision| decision.standing > 0) {
            let best = decision.percents.values().max();
            assert_eq!(Some(&decision.percents[decision.order]), best, "tick {tick}: {decision:?}");
        }
    }
}
