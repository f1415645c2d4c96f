//! Orders that name points and allies, and cues that come round again.

use super::{night::THREE_POINTS, *};

const WARBANDS: &str =
    "respawn every 30; gold warband Ravens, size 16; gold warband Foxes, size 16; blue warband Stags, size 32";

fn night(orders: &str) -> Scenario {
    scenario(&format!("{THREE_POINTS}; {WARBANDS}; {orders}"))
}

/// The jobs of the squads that a warband's standing fighters are in.
fn jobs(recording: &Recording, warband: usize, tick: u32) -> Vec<Job> {
    let squads = recording.squads(warband, tick).map(|id| recording.decision(id, tick).job);
    squads.filter(|&job| job != Job::Gather).collect()
}

fn times_heard(battle: &Battle, command: usize) -> usize {
    BTreeMap::from_iter(battle.scoreboard().heard.iter().filter(|heard| heard.2 == command).map(|heard| (heard.0, ())))
        .len()
}

#[test]
fn a_warband_that_is_sent_to_a_point_stays_there_through_its_respawns() {
    for order in ["go to Ford", "hold Ford", "hold the Ford", "hold point Ford"] {
        let battle = fought(&night(&format!("time limit 300; at 0 gold Ravens {order}")), 1);
        let recording = battle.recording();
        assert!(
            (0..3000).step_by(50).all(|tick| jobs(recording, 0, tick).iter().all(|&job| job == Job::Point(2))),
            "{order}"
        );
        assert!(recording.events.iter().any(|&(_, id, event)| event == Event::Respawned && id.0 < 16));
    }
}

#[test]
fn an_attack_on_a_point_ends_when_it_is_taken() {
    let battle = fought(&night("time limit 60 s; at 0 gold Ravens attack Mill; at 0 blue all hold"), 1);
    let assigned =
        |tick| battle.recording().squads(0, tick).any(|id| battle.recording().decision(id, tick).assigned.is_some());
    assert!(assigned(20) && !assigned(500));
}

#[test]
fn a_squad_wins_over_a_point_of_the_same_name() {
    let spec = |order: &str| {
        night(&format!("blue squad 4 pike, named Mill; at 5 gold Ravens {order}")).ready.commands[0].clone()
    };
    assert_eq!((spec("attack Mill").job, spec("attack Mill").targets.len()), (None, 4));
    assert_eq!(spec("attack point Mill").job, Some(Job::Point(0)));
}

#[test]
fn a_points_name_stands_wherever_a_place_can() {
    let placed = |[mill, ford]: [&str; 2]| {
        let lines = format!(
            "gold squad 3 pike, at {mill}, named P; gold spawn at {ford}; blue warband Owls, at {ford}, size 4; gold place P, at {mill}"
        );
        scenario(&format!("{lines}; {THREE_POINTS}; {WARBANDS}")).to_string()
    };
    assert_eq!(placed(["Mill", "the Ford"]), placed(["22 40", "108 40"]));
}

#[test]
fn supporters_stay_with_their_ally() {
    let battle = fought(
        &night("time limit 120; at 0 gold Foxes hold Ford; at 0 gold Ravens support Foxes; at 0 blue all hold"),
        1,
    );
    let recording = battle.recording();
    let centre = |warband, tick| {
        recording
            .squads(warband, tick)
            .map(|id| recording.decision(id, tick))
            .max_by_key(|squad| squad.standing)
            .unwrap()
            .centre
    };
    assert!(centre(0, 0).distance(centre(1, 0)) > 40.0 && centre(0, 450).distance(centre(1, 450)) < 15.0);
}

#[test]
fn cues_come_round_again() {
    let orders = "when gold takes Tower gold Foxes as you will; when gold loses Tower gold Ravens attack Tower
        when gold Foxes is flanked gold Foxes regroup; on respawn gold Foxes hold Mill";
    let (scenario, mut most) = (night(orders), [0; 4]);
    for battle in (1..=4).map(|run| fought(&scenario, run)) {
        let captures =
            |by| battle.scoreboard().captures.iter().filter(|capture| (capture.point, capture.by) == (1, by)).count();
        assert!(
            times_heard(&battle, 0) <= 2 * captures(Side::Gold) && times_heard(&battle, 1) <= 20 * captures(Side::Blue)
        );
        most = std::array::from_fn(|command| most[command].max(times_heard(&battle, command)));
    }
    assert!(most.iter().all(|&times| times >= 2), "{most:?}");
}

#[test]
fn an_order_recalls_a_squad_that_its_commander_has_mixed_with_others() {
    let armies = "gold squad 8 shield, named Left; gold squad 8 shield, named Right; blue squad 4 shield; at 0 blue all hold; arena 60 by 120";
    let battle = fought(&scenario(&format!("{armies}; time limit 30 s; at 4 gold Left go to 5 20")), 1);
    let (recording, left) = (battle.recording(), battle.recording().decision(SquadId(0), 290));
    assert!(recording.decision(SquadId(0), 20).joined.is_some());
    assert!(left.standing == 8 && left.centre.distance(Vec2::new(5.0, 20.0)) < 3.0, "{left:?}");
    assert!(recording.frame(290).poses[8..16].iter().all(|pose| pose.at().y > 40.0));
}

#[test]
fn every_new_statement_is_written_as_it_reads() {
    let lines = "points stay taken; gold tickets 40; gold fighter Ash, pike; gold protects Ash; point at 9 9, named Old Gold Mine
        blue warband Owls, size 10 to 20, doctrine hold or mob, wedge; gold squad 3 bow, named Fire Support
        gold squad 3 pike, named Reserve; when gold loses Old Gold Mine, gold Ravens, attack Old Gold Mine
        when gold takes Mill gold Foxes go to Ford; when gold Ravens are flanked gold Foxes support Ravens
        on respawn gold all hold Tower; at 5 gold Fire Support charge; at 6 gold Ravens support Reserve";
    let read = night(lines);
    assert_eq!(scenario(&read.to_string()).written(), read.written());
    let orders = Vec::from_iter(
        read.written().commands[4..].iter().map(|command| (command.to.to_string(), command.directive.to_string())),
    );
    assert_eq!(
        orders,
        [("gold Fire Support".into(), "charge".into()), ("gold Ravens".into(), "support Reserve".into())]
    );
}

#[test]
fn a_night_statement_that_cannot_be_followed_names_its_line_and_the_cure() {
    for (line, said) in [
        ("at 0 gold Ravens hold Mil", "did you mean \"Mill\""),
        ("at 0 gold Ravens attack Towr", "did you mean \"Tower\""),
        ("when gold loses Castle gold all hold", "Mill, Tower, Ford"),
        ("when gold Ravens loses Tower gold all hold", "when gold loses Tower"),
        ("at 0 gold Ravens support Wolves", "Wolves"),
        ("at 0 gold Ravens support Ravens", "themselves"),
        ("gold squad 3 pike, at Mil", "did you mean \"Mill\""),
        ("gold protects Ash", "gold fighter Ash"),
        ("gold fighter Ash, pike, comes 50%; gold protects Ash", "comes 100%"),
        ("blue warband Owls, size 60 to 40", "backwards"),
        ("blue warband Owls, size 2490", "2,500"),
        ("blue respawn none; on respawn blue all hold Mill", "never respawns"),
        ("gold tickets many", "number"),
        ("at 0 gold Ravns hold Mill", "did you mean \"Ravens\""),
        ("at 0 Ravens hold Mill", "at 0 gold Ravens hold Mill"),
        ("Stags attack Ford", "at 0 blue Stags attack Ford"),
        ("gold fighter Ash, pike, of Foxes; at 0 gold Ash go to 2 2", "gold fighter Ash, in Guard"),
    ] {
        let problems = format!("{THREE_POINTS}; {WARBANDS}\n{line}").parse::<Scenario>().unwrap_err();
        assert!(problems.errors[0].line == Some(2) && problems.errors[0].message.contains(said), "{line}: {problems}");
    }
}

#[test]
fn an_order_may_be_put_as_it_is_said() {
    let written = |orders| night(&format!("point at 9 9, named The Old Mill; gold squad 4 pike; {orders}")).to_string();
    for (said, meant) in [
        ("gold Ravens support Foxes", "at 0 gold Ravens support Foxes"),
        ("gold Pikes hold Mill", "at 0 gold Pikes hold Mill"),
        ("at 5 gold Ravens defend Mill", "at 5 gold Ravens hold Mill"),
        ("at 5 gold Ravens take old mill", "at 5 gold Ravens attack old mill"),
    ] {
        assert_eq!(written(said), written(meant));
    }
    assert_eq!(night("Please hold the door").written(), night("").written());
}

#[test]
fn a_commander_takes_no_raiders_from_a_warband_that_is_under_orders() {
    for battle in (1..=3).map(|run| fought(&night("at 0 gold Ravens hold Tower; time limit 300"), run)) {
        let recording = battle.recording();
        let moves = (0..recording.latest).step_by(20).filter_map(|tick| recording.thought(tick).commanders[0].0);
        assert!(moves.map(|decision| decision.what(battle.deployment())).all(|what| !what.contains("raider")));
    }
}
