//! What a line fight looks like from close to: the credibility rows that need a recording, and how fighters behave.

use super::*;

const WALLS: [&str; 3] = [
    "gold squad 25 shield, half armour; blue squad 25 shield, half armour",
    "arena 70 by 50; gold squad 28 shield, light helm; blue squad 28 shield, light helm",
    "arena 45 by 36; seed 9; gold squad 22 shield, full armour, veteran; blue squad 22 shield, full armour, veteran",
];
const RUNS: u32 = 40;

/// Those who are standing at a tick, each with the distance to their nearest enemy.
fn distances(recording: &Recording, tick: u32) -> Vec<(u8, f32)> {
    let standing =
        || recording.deployment.fighters.iter().zip(&recording.frame(tick).poses).filter(|(_, pose)| pose.is_up());
    let nearest = |side, at: Vec2| {
        standing().filter(|(spec, _)| spec.side != side).map(|(_, foe)| foe.at().distance(at)).fold(99.0, f32::min)
    };
    standing().map(|(spec, pose)| (pose.hp, nearest(spec.side, pose.at()))).collect()
}

fn first_blow(recording: &Recording) -> u32 {
    recording.events.iter().find(|(.., event)| matches!(event, Event::Attacked(_))).unwrap().0
}

fn mean(figures: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = figures.fold((0.0, 0.0), |(sum, count), figure| (sum + f64::from(figure), count + 1.0));
    (sum / count) as f32
}

#[test]
fn row_12_a_fight_lasts_one_to_four_minutes_and_less_when_one_side_charges() {
    let median = |text: &str| {
        let (scenario, length) =
            (scenario(text), |battle: Battle| battle.recording().latest - first_blow(battle.recording()));
        let mut lengths: Vec<_> = (1..=2 * RUNS).map(|run| length(fought(&scenario, run))).collect();
        lengths.sort_unstable();
        seconds(lengths[RUNS as usize])
    };
    for walls in WALLS {
        let (steady, charged) = (median(walls), median(&format!("{walls}; blue doctrine charge")));
        println!("row 12: {steady} s, and {charged} s with a charge");
        assert!((60.0..=240.0).contains(&steady) && charged < steady, "{walls}");
    }
}

#[test]
fn rows_13_to_16_lines_stand_off_and_probe_and_the_hurt_hang_back() {
    for walls in WALLS {
        let (scenario, mut seen, mut swings, mut losses) = (scenario(walls), Vec::new(), 0, Vec::new());
        for battle in (1..=RUNS).map(|run| fought(&scenario, run)) {
            let recording = battle.recording();
            seen.extend(
                (first_blow(recording)..recording.latest).step_by(10).flat_map(|tick| distances(recording, tick)),
            );
            swings += attacks_in(&recording.events).len();
            let lost = |side| 1.0 - battle.scoreboard().standing[side] as f32 / scenario.ready.head_count(side) as f32;
            losses.extend(battle.ending().unwrap().winner.map(lost));
        }
        let near = || seen.iter().filter(|&&(_, distance)| distance < 4.0);
        let a_minute = 60.0 * swings as f32 / near().count() as f32;
        let in_reach = mean(near().map(|&(_, distance)| f32::from(distance <= ESTIMATES.weapons[Weapon::Sword].reach)));
        let off =
            |is_hurt| mean(seen.iter().filter(|&&(hp, off)| off < 6.0 && (hp <= 2) == is_hurt).map(|&(_, off)| off));
        let (further, losses) = (off(true) - off(false), mean(losses.into_iter()));
        println!(
            "rows 13 to 16: {a_minute:.1} swings, {in_reach:.2} in reach, hurt {further:.2} m further, winner lost {losses:.2}"
        );
        assert!((4.0..=15.0).contains(&a_minute) && (0.1..=0.55).contains(&in_reach), "{walls}");
        assert!(further >= 0.3 && (0.25..=0.55).contains(&losses), "{walls}");
    }
}

/// How many of the poses in the first half minute's fighting of ten battles have each conduct.
fn tally_of(text: &str) -> impl Fn(Conduct) -> f32 + use<> {
    let (scenario, mut all) = (scenario(text), Vec::new());
    for battle in (1..=10).map(|run| fought(&scenario, run)) {
        let from = first_blow(battle.recording());
        all.extend((from..from + 300).flat_map(|tick| &battle.recording().frame(tick).poses).map(|pose| pose.conduct));
    }
    move |conduct| all.iter().filter(|&&other| other == conduct).count() as f32
}

#[test]
fn ranks_go_in_together_and_a_mob_one_by_one() {
    let together = |changes: &str| {
        let count = tally_of(&format!("{}; estimates middle; {changes}", WALLS[0]));
        let leading: f32 =
            [AttackReason::Nerve, AttackReason::Opening].map(|spur| count(Conduct::GoingIn(spur))).iter().sum();
        count(Conduct::GoingIn(AttackReason::Together)) / leading
    };
    let (in_ranks, mob) = (together(""), together("gold doctrine mob; blue doctrine mob"));
    println!("{in_ranks:.2} join each leader in ranks, and {mob:.2} in a mob");
    assert!(in_ranks > 0.7 && in_ranks > 2.0 * mob, "{in_ranks} {mob}");
    assert_eq!(together("assume join rate 0"), 0.0);
}

#[test]
fn two_fighters_wait_at_the_measure_that_is_assumed() {
    for (kit, reach) in [("shield", 1.65), ("spear", 2.6)] {
        for measure in [0.3, 0.9] {
            let text = format!(
                "gold squad 1 {kit}; blue squad 1 {kit}; time limit 15 s; assume wait time 600; assume measure {measure}"
            );
            let battle = fought(&scenario(&text), 1);
            let [one, other] = battle.recording().frame(140).poses[..] else { panic!() };
            assert!((one.at().distance(other.at()) - reach - measure).abs() < 0.1, "{text}");
            assert_eq!(one.doing_and_why(Order::Engage), "Holding measure: 1 against 1 here");
        }
    }
}

#[test]
fn nobody_sees_behind_them_and_a_hit_from_there_sends_them_reeling() {
    let text = "assume accuracy 100%; gold squad 1 shield, full plate, at 30 20; gold order Shields, wait 60
        blue squad 1 sword, at 30 17, facing 180; blue order Swords, charge";
    let battle = fought(&scenario(text), 1);
    let (recording, tick) = (battle.recording(), first_blow(battle.recording()));
    assert!((0..tick).all(|tick| recording.frame(tick).poses[0].target().is_none()));
    assert_eq!(attacks_in(&recording.events)[0].1.cover, Cover::Behind);
    assert_eq!(recording.frame(tick + STRIDE_TICKS).poses[0].conduct, Conduct::Reeling);
    assert!(recording.frame(tick + 20).poses[0].facing().y < 0.0);
}

#[test]
fn shooters_hold_their_shot_for_a_friend_in_the_way() {
    let attacks = attacks("gold squad 14 shield; gold squad 8 bow; blue squad 22 shield, full plate", 120);
    let arrows = attacks.iter().filter(|(_, attack)| matches!(attack.means, AttackMethod::Missile(_)));
    let on_friends = arrows.clone().filter(|(_, attack)| attack.defender.0 < 22).count();
    let all = arrows.count();
    assert!(all > 500 && on_friends * 12 < all, "{on_friends} of {all}");
}

#[test]
fn a_squad_is_broken_only_while_it_runs_and_may_rally() {
    let (scenario, mut routs, mut rallies) = (scenario(WALLS[0]), 0, 0);
    for battle in (1..=20).map(|run| fought(&scenario, run)) {
        let recording = battle.recording();
        for &(from, beat) in &recording.story {
            let StoryBeat::Broken { squad, .. } = beat else { continue };
            let rally = recording.story.iter().find(|&&(tick, beat)| {
                tick > from && matches!(beat, StoryBeat::Rallied { squad: it, .. } if it == squad)
            });
            let blows = attacks_in(recording.events_between(from, rally.map_or(u32::MAX, |(tick, _)| tick - 1)));
            assert!(blows.iter().all(|&(by, _)| scenario.ready.fighter(by).squad != squad));
            (routs, rallies) = (routs + 1, rallies + u32::from(rally.is_some()));
        }
    }
    assert!(routs >= 10 && rallies >= 5, "{routs} {rallies}");
}

#[test]
fn the_hurt_step_back_to_a_healer_and_return() {
    let scenario = scenario(&format!("{}; gold healers 2", WALLS[0]));
    let mut round_trips = 0;
    for battle in (1..=10).map(|run| fought(&scenario, run)) {
        for &(tick, _, event) in &battle.recording().events {
            let Event::Healed { patient, was_down: false, .. } = event else { continue };
            let conduct = |tick| battle.recording().frame(tick).poses[patient.index()].conduct;
            let came = (tick.saturating_sub(150)..tick).any(|tick| conduct(tick) == Conduct::SeekingAHealer);
            round_trips += u32::from(came && (tick..tick + 100).any(|tick| conduct(tick) == Conduct::HoldingMeasure));
        }
    }
    assert!(round_trips > 30, "{round_trips}");
}
