//! A night from close to: the credibility rows that need a recording, commanders, respawn, and the games' own rules.

use super::*;
use crate::games::swordcraft::replay::reason;

pub const THREE_POINTS: &str =
    "arena 130 by 80; point at 22 40, named Mill; point at 65 40, named Tower; point at 108 40, named Ford";

/// Even nights at 20, 60 and 165 a side, with how many runs of each to watch. The last was not tuned on.
fn even_nights() -> [(Scenario, u32); 3] {
    let both = |army: &str| ["gold", "blue"].map(|side| army.replace("SIDE", side)).join("; ");
    let three =
        "SIDE warband A, size 55; SIDE warband B, size 55, doctrine charge; SIDE warband C, size 55, doctrine pincer";
    let other_field = "arena 110 by 90; point at 20 45, named Mill; point at 55 45, named Tower; point at 90 45, named Ford
        points stay taken; terrain hill from 45 35 to 65 55; terrain wall from 36 40 to 36 50; terrain wall from 74 40 to 74 50";
    [
        (format!("{THREE_POINTS}; respawn every 60; {}", both("SIDE squad 20 shield")), 12),
        (format!("{THREE_POINTS}; respawn every 60; {}", both("SIDE warband A, size 60")), 6),
        (format!("{other_field}; respawn every 30; {}", both(three)), 8),
    ]
    .map(|(text, runs)| (scenario(&text), runs))
}

/// Whether a party of more than a sentry is standing about with no enemy near.
fn is_a_party_idle(recording: &Recording, tick: u32) -> bool {
    recording.thought(tick).decisions.iter().any(|squad| {
        squad.standing > 4
            && squad.job != Job::Gather
            && squad.enemy_gap > 25.0
            && squad.centre.distance(squad.goal) < 3.0
    })
}

#[test]
fn row_25_between_equals_points_change_hands_and_none_is_left_empty() {
    for (scenario, runs) in even_nights() {
        let (mut lively, mut longest) = (0, 0);
        for battle in (1..=runs).map(|run| fought(&scenario, run)) {
            let (recording, captures) = (battle.recording(), &battle.scoreboard().captures);
            lively += u32::from(captures.iter().filter(|capture| capture.is_from_the_enemy).count() >= 2);
            assert_eq!(
                account(recording, 0..=recording.latest, false).iter().filter(|line| line.kind() == "capture").count(),
                captures.len()
            );
            for index in 0..3 {
                let is_neglected = |tick| {
                    let point = recording.frame(tick).objective.points()[index];
                    point.holder().is_none()
                        && point.present.values().all(|&count| count == 0)
                        && is_a_party_idle(recording, tick)
                };
                let seconds = (0..recording.latest).step_by(10).map(is_neglected).collect::<Vec<_>>();
                longest = seconds.split(|&is_so| !is_so).map(<[_]>::len).fold(longest, usize::max);
            }
        }
        println!(
            "row 25: two changes in {lively} of {runs} rounds; empty beside an idle party for {longest} s at most"
        );
        assert!(2 * lively > runs && longest < 60);
    }
}

#[test]
fn the_order_in_which_points_are_written_changes_no_opening_move() {
    let armies = ["squad 104 shield; SIDE squad 64 spear; SIDE squad 24 bow", "warband A, size 60", "squad 20 shield"];
    let points = ["point at 22 40, named Mill", "point at 65 40, named Tower", "point at 108 40, named Ford"];
    for army in armies.map(|army| ["gold", "blue"].map(|side| format!("SIDE {army}").replace("SIDE", side)).join("; "))
    {
        for run in 1..=4 {
            let [forwards, backwards, jumbled] = [[0, 1, 2], [2, 1, 0], [1, 2, 0]].map(|order| {
                let points = order.map(|index| points[index]).join("; ");
                let text = format!("{army}; arena 130 by 80; {points}; respawn every 60; time limit 12 s");
                let battle = fought(&scenario(&text), run);
                Vec::from_iter(battle.resource::<Snapshot>().all().map(|(_, fighter)| fighter.at))
            });
            assert!(forwards == backwards && forwards == jumbled, "run {run} of {army}");
        }
    }
}

#[test]
fn row_26_few_fall_at_their_own_spawn() {
    let small = [
        "",
        "mode hold the point; score to win 9999",
        "mode capture the flag",
        "gold spawn at 8 4; blue spawn at 52 36",
    ];
    let small = small.map(|game| {
        (scenario(&format!("gold warband A, size 24; blue warband A, size 24; respawn every 30; {game}")), 40)
    });
    for (scenario, runs) in even_nights().into_iter().chain(small) {
        let (mut near, mut all) = (0, 0);
        for battle in (1..=runs).map(|run| fought(&scenario, run)) {
            let deployment = battle.deployment();
            let spawn = |id| deployment.warband_of(deployment.squad(deployment.fighter(id).squad)).spawn.unwrap().at;
            near += battle.scoreboard().falls.iter().filter(|fall| fall.at.distance(spawn(fall.victim)) < 10.0).count();
            all += battle.scoreboard().falls.len();
        }
        println!("row 26: {near} of {all} falls");
        assert!(20 * near < all);
    }
}

#[test]
fn row_30_archers_with_no_arrows_stay_with_their_line() {
    for armies in [
        "gold doctrine hold; gold squad 14 shield; gold squad 5 bow; blue squad 14 shield; at 0 blue all hold",
        "arena 80 by 60; gold squad 20 spear and shield; gold squad 8 crossbow; blue squad 20 shield; at 0 blue all hold; gold order Shield spears, hold 60",
    ] {
        let scenario = scenario(&format!("{armies}; assume ammunition 1; assume missile range 40; time limit 30 s"));
        let battle = fought(&scenario, 1);
        let (recording, deployment) = (battle.recording(), battle.deployment());
        let furthest = |is_archer: bool| {
            let gold = deployment
                .fighters
                .iter()
                .zip(&recording.frame(recording.latest).poses)
                .filter(|(spec, _)| spec.side == Side::Gold);
            gold.filter(|(spec, _)| spec.gear.kit.is_archer() == is_archer)
                .map(|(_, pose)| pose.at().y)
                .fold(0.0, f32::max)
        };
        assert!((furthest(true) - furthest(false)).abs() < 2.0, "{armies}");
    }
}

#[test]
fn row_31_bodies_do_not_overlap_on_a_bridge() {
    let crowds = [
        (Preset::find("the-bridge").unwrap().text.to_owned(), 10.0..30.0),
        (Preset::find("the-gate").unwrap().text.to_owned() + "time limit 120", 10.0..27.0),
        ("arena 70 by 60; gold warband A, size 60, doctrine mob; blue warband A, size 60, doctrine charge; time limit 120
        terrain water from 0 24 to 70 36; terrain bridge from 33.5 23 to 36.5 37".into(), 14.0..46.0),
    ];
    for ((text, crossing), run) in crowds.iter().flat_map(|crowd| (1..=10).map(move |run| (crowd, run))) {
        let battle = fought(&scenario(text), run);
        let (mut since, mut longest) = (BTreeMap::new(), 0);
        for frame in battle.recording().frames() {
            let standing = Vec::from_iter(
                frame.poses.iter().enumerate().filter(|(_, pose)| pose.is_up() && crossing.contains(&pose.at().y)),
            );
            let pairs = standing
                .iter()
                .enumerate()
                .flat_map(|(nth, one)| standing[..nth].iter().map(move |other| (one, other)));
            let overlapping = pairs
                .filter(|(one, other)| one.1.at().distance(other.1.at()) < 0.45)
                .map(|(one, other)| (one.0, other.0));
            since = overlapping.map(|pair| (pair, since.get(&pair).copied().unwrap_or(frame.tick))).collect();
            longest = since.values().map(|start| frame.tick - start).fold(longest, u32::max);
        }
        println!("row 31: {} s at most", seconds(longest));
        assert!(longest <= TICKS_PER_SECOND, "run {run} of {text}");
    }
}

#[test]
fn row_32_a_squads_reason_is_true_of_the_field() {
    let rear = "gold squad 12 shield; blue squad 8 shield; blue squad 4 shield, at 30 3, facing 180";
    let mut checked = 0;
    for battle in [fought(&scenario(rear), 1), fought(&even_nights()[1].0, 1)] {
        let (recording, deployment) = (battle.recording(), battle.deployment());
        for (tick, id) in
            (0..recording.latest).step_by(10).flat_map(|tick| deployment.all_squad_ids().map(move |id| (tick, id)))
        {
            let (decision, poses) = (recording.decision(id, tick), &recording.frame(tick).poses);
            let Some(why) = reason(deployment, id, decision).filter(|_| decision.standing > 0) else { continue };
            assert!(!why.contains("flanks are safe"), "{why}");
            let Some(said) =
                why.split("the enemy is ").nth(1).and_then(|rest| rest.split(' ').next()?.parse::<f32>().ok())
            else {
                continue;
            };
            let is_a_foe = |other: &FighterId| {
                poses[other.index()].is_up() && deployment.fighter(*other).side != deployment.squad(id).side
            };
            let foes = || deployment.fighter_ids().filter(is_a_foe).map(|other| poses[other.index()].at());
            let own = recording.members(id, tick).map(|id| poses[id.index()]).filter(|pose| pose.is_up());
            let nearest = own.flat_map(|pose| foes().map(move |at| at.distance(pose.at()))).fold(f32::MAX, f32::min);
            assert!((nearest - said).abs() < 1.0, "{why}, and they are {nearest} m off");
            checked += 1;
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn a_commander_forms_mixed_parties_and_says_why() {
    let battle = fought(
        &scenario(&format!("{THREE_POINTS}; time limit 20 s; gold warband A, size 60; blue warband A, size 60")),
        1,
    );
    let (recording, deployment) = (battle.recording(), battle.deployment());
    // Each side takes the point on its own right, and contests the middle.
    for (side, point) in [(Side::Gold, 2), (Side::Gold, 1), (Side::Blue, 1), (Side::Blue, 0)] {
        let party = deployment
            .all_squad_ids()
            .filter(|&id| deployment.squad(id).side == side && recording.decision(id, 100).job == Job::Point(point));
        let kits =
            Vec::from_iter(party.flat_map(|id| recording.members(id, 100)).map(|id| deployment.fighter(id).gear.kit));
        assert!(
            kits.contains(&Kit::SwordAndShield)
                && kits.contains(&Kit::Healer)
                && kits.iter().any(|kit| kit.tier() == Tier::Polearm),
            "{kits:?}"
        );
    }
    let status = recording.commander(0, 50);
    assert!(
        status.what.contains("Sent") && status.why.contains("near") && status.scores[0].0 == Move::Send,
        "{}",
        status.what
    );
}

#[test]
fn a_commander_makes_every_kind_of_move_and_leaves_a_fixed_squad_whole() {
    let fixed = "gold squad 7 two-hander, fixed, named Guard; gold squad 40 shield; gold squad 4 healer; blue warband A, size 50";
    let games = [THREE_POINTS, "arena 130 by 80"].map(|game| scenario(&format!("{game}; respawn every 45; {fixed}")));
    let mut made = EnumMap::<Move, bool>::default();
    for battle in games.iter().flat_map(|game| (1..=20).map(|run| fought(game, run))) {
        let (recording, deployment) = (battle.recording(), battle.deployment());
        for tick in (0..recording.latest).step_by(20) {
            for (last, _) in &recording.thought(tick).commanders {
                made[last.map_or(Move::CarryOn, |last| last.kind)] = true;
            }
            let guard = deployment.squad_ids().find(|&id| deployment.squad(id).name == "Guard").unwrap();
            for squad in deployment
                .squad(guard)
                .fighters()
                .map(|id| recording.frame(tick + STRIDE_TICKS).poses[id.index()])
                .filter(|pose| pose.is_up())
                .map(|pose| pose.squad())
            {
                let job = recording.decision(squad, tick).job;
                assert!(squad == guard || job == Job::Gather || job == Job::Join(guard), "{job:?} at {tick}");
            }
        }
    }
    assert!(made.values().all(|&is_made| is_made), "{made:?}");
}

#[test]
fn those_who_respawn_are_safe_and_come_back_together_even_if_the_enemy_is_told_to_camp() {
    let scenario = scenario(
        "respawn every 30; time limit 240; gold squad 10 sword; blue squad 16 shield; gold spawn at 30 4; blue squad 4 bow; at 20 blue Shields go to 30 4",
    );
    let battle = fought(&scenario, 1);
    let (recording, mut waves) = (battle.recording(), 0);
    for &(tick, id, _) in recording.events.iter().filter(|(tick, _, event)| *event == Event::Respawned && *tick < 2100)
    {
        let blows = attacks_in(recording.events_between(tick + 1, tick + 30));
        assert!(blows.iter().all(|(by, attack)| *by != id && attack.defender != id));
        let squad = recording.frame(tick + 20).poses[id.index()].squad();
        assert_eq!(
            recording.decision(squad, tick + 20).job,
            Job::Gather,
            "{id:?} in {} at {tick}",
            recording.deployment.squad(squad).name
        );
        waves += 1;
    }
    assert!(waves > 30, "{waves}");
}

#[test]
fn a_point_that_stays_taken_scores_with_nobody_on_it() {
    let walk_off =
        "point at 30 12, named Mill; score to win 500; time limit 60 s; gold squad 4 shield; blue squad 1 sword
        at 0 blue all hold; at 10 gold all go to 3 3";
    let score =
        |rule| fought(&scenario(&format!("{walk_off}; {rule}")), 1).recording().frame(600).score.unwrap()[Side::Gold];
    assert!(score("") < 20 && score("points stay taken") > 50);
}

#[test]
fn one_enemy_does_not_contest_a_point_that_is_held_in_force() {
    let mut point = Point::default();
    for (present, holder) in [([9, 1], Some(Side::Gold)), ([3, 2], None), ([0, 1], Some(Side::Blue)), ([0, 0], None)] {
        point.contest(EnumMap::from_array(present));
        assert_eq!(point.holder(), holder);
    }
}

#[test]
fn tickets_are_one_pool_of_respawns() {
    let battle = fought(
        &scenario("gold squad 5 sword; blue squad 14 shield, full plate; gold respawn every 10; gold tickets 7"),
        1,
    );
    let returns = battle.recording().events.iter().filter(|(.., event)| *event == Event::Respawned).count();
    assert_eq!((returns, battle.ending().unwrap().by), (7, Victory::LastStanding));
}

#[test]
fn a_side_loses_when_the_one_it_protects_falls_and_keeps_them_out_of_the_fight() {
    let scenario = scenario(
        "gold squad 12 shield, named Wall; gold fighter Queen, shield, in Wall; gold protects Queen; blue squad 14 shield",
    );
    let (queen, mut lost) = (scenario.ready.protected[Side::Gold].unwrap(), 0);
    for battle in (1..=20).map(|run| fought(&scenario, run)) {
        let (ending, falls) = (battle.ending().unwrap(), &battle.scoreboard().falls);
        assert_eq!(ending.by == Victory::Protected, falls.iter().any(|fall| fall.victim == queen));
        assert_eq!(ending.by == Victory::Protected, ending.winner == Some(Side::Blue));
        assert!(falls[0].victim != queen);
        lost += u32::from(ending.by == Victory::Protected);
    }
    assert!(lost >= 5, "{lost}");
}

#[test]
fn a_half_known_warband_is_drawn_for_each_run_and_is_of_the_usual_mix() {
    let scenario = scenario(
        "gold squad 30 shield; arena 90 by 60; blue warband Stags, size 40 to 60, doctrine any; blue warband Owls, size 9; blue squad 2 pike, of Owls",
    );
    let drawn = Vec::from_iter((1..=40).map(|run| scenario.ready.for_run(scenario.run(run))));
    let sizes = BTreeMap::from_iter(drawn.iter().map(|run| (run.head_count(Side::Blue) - 9, ())));
    assert!(sizes.len() > 10 && sizes.keys().all(|size| (40..=60).contains(size)));
    assert!(drawn.iter().any(|run| run.warbands[1].doctrine != drawn[0].warbands[1].doctrine));
    let has = |kit| drawn[0].squads.iter().any(|squad| squad.warband == 1 && squad.has(kit));
    assert!([Kit::SwordAndShield, Kit::Pike, Kit::Bow, Kit::Healer].into_iter().all(has));
}

#[test]
fn named_people_are_part_of_a_warbands_usual_mix() {
    let scenario = scenario("gold warband Foxes, size 30; gold fighter Ash, healer, of Foxes; blue squad 9 shield");
    let count = |kit| scenario.ready.fighters.iter().filter(|it| it.side == Side::Gold && it.gear.kit == kit).count();
    assert_eq!(scenario.ready.head_count(Side::Gold), 30);
    assert!(count(Kit::Healer) < 6 && count(Kit::SwordAndShield) > 10);
}

#[test]
fn the_one_who_is_protected_is_not_sent_out_alone() {
    let scenario = scenario(&format!(
        "{THREE_POINTS}; respawn every 30; time limit 40 s; gold fighter King, sword; gold protects King
        gold warband A, size 12; gold warband B, size 12; blue warband A, size 12; blue warband B, size 12"
    ));
    assert_eq!(scenario.ready.warbands.len(), 4);
    let king = scenario.ready.protected[Side::Gold].unwrap();
    for battle in (1..=10).map(|run| fought(&scenario, run)) {
        let poses = &battle.recording().frame(140).poses;
        let gold = poses.iter().zip(&battle.deployment().fighters).filter(|(_, spec)| spec.side == Side::Gold);
        let at = poses[king.index()].at();
        assert!(gold.filter(|(pose, _)| pose.at().distance(at) < 10.0 && pose.at().y > at.y).count() >= 3);
    }
}

#[test]
fn a_wave_that_is_due_after_the_time_limit_keeps_nobody_in_the_game() {
    let battle = fought(&scenario("gold squad 2 sword; blue squad 12 shield; respawn every 3600"), 1);
    assert_eq!(battle.ending().unwrap().by, Victory::LastStanding);
}

#[test]
fn a_doctrine_detaches_as_many_however_the_line_was_typed() {
    for squads in [1, 2, 3, 4, 6, 8] {
        let line = format!("gold squad {} shield; ", 24 / squads).repeat(squads);
        let scenario = scenario(&format!("{line} gold doctrine pincer; blue squad 9 shield"));
        let flankers = scenario.ready.squads.iter().filter(|squad| squad.role == Role::Flankers);
        assert_eq!(flankers.map(|squad| squad.fighters().count()).sum::<usize>(), 12, "{squads}");
    }
}
