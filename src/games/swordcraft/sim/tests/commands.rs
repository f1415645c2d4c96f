//! Orders in mid-battle, and fighting on from a moment.

use super::*;

const FIELD: &str = "gold squad 10 shield, named Front; gold squad 5 two-hander, as reserve, named Runners
    blue doctrine hold; blue squad 12 shield; blue squad 3 healer";

fn squad(recording: &Recording, name: &str) -> SquadId {
    recording.deployment.squad_ids().find(|&id| recording.deployment.squad(id).full_name() == name).unwrap()
}

fn heard(recording: &Recording) -> Vec<f32> {
    recording
        .story
        .iter()
        .filter(|(_, beat)| matches!(beat, StoryBeat::Heard { .. }))
        .map(|heard| seconds(heard.0))
        .collect()
}

fn chance(text: &str) -> f64 {
    text.parse::<crate::Scenario>().unwrap().odds().sampled.unwrap().chance("gold").unwrap().p
}

#[test]
fn an_order_changes_nothing_before_its_moment_and_something_after() {
    let orders = ["Runners flank left", "all fall back", "Front go to 5 5", "Runners attack healers"];
    for (run, order) in (1..).zip(orders) {
        let [mut plain, mut told] =
            ["".into(), format!("at 14 gold {order}")].map(|order| scenario(&format!("{FIELD}; {order}")).battle(run));
        let bits = |battle: &mut Battle| {
            battle.step();
            Vec::from_iter(
                battle
                    .resource::<Snapshot>()
                    .all()
                    .map(|(_, fighter)| (fighter.at.to_array().map(f32::to_bits), fighter.hp)),
            )
        };
        let first_difference = (2..80).find(|_| bits(&mut plain) != bits(&mut told)).unwrap();
        assert!((14.0..20.0).contains(&seconds(first_difference * STRIDE_TICKS)), "{order}: stride {first_difference}");
    }
}

#[test]
fn an_order_arrives_after_a_shout_and_stands_until_it_is_lifted() {
    let scenario = scenario(&format!("{FIELD}; at 1 gold all hold; at 40 gold Front as you will"));
    for battle in (1..=5).map(|run| fought(&scenario, run)) {
        let (recording, front) = (battle.recording(), squad(battle.recording(), "Gold Front"));
        assert!((2.0..=4.0).contains(&heard(recording)[0]), "{:?}", heard(recording));
        let (held, freed) = (recording.decision(front, 300), recording.decision(front, 450));
        assert_eq!(
            (held.order, held.chosen, freed.told, freed.order),
            (Order::Hold, Order::Advance, None, freed.chosen)
        );
    }
}

#[test]
fn one_or_two_obey_even_after_they_have_fallen_in_with_the_line() {
    let armies = "arena 60 by 120; time limit 70; gold squad 10 shield, named Front, at 30 10; blue squad 4 shield
        at 0 gold Front hold; at 0 blue all hold";
    for (count, moment) in [(1, 0), (2, 0), (1, 25), (2, 25)] {
        let pair = format!("gold squad {count} shield, named Pair, at 36 10; at {moment} gold Pair go to 6 30");
        let battle = fought(&scenario(&format!("{armies}; {pair}")), 1);
        let decision = battle.recording().decision(squad(battle.recording(), "Gold Pair"), 650);
        assert!(
            decision.standing == count && decision.centre.distance(Vec2::new(6.0, 30.0)) < 3.0,
            "{pair}: {decision:?}"
        );
    }
}

#[test]
fn an_opening_plan_is_obeyed() {
    let bridge = Preset::find("the-bridge").unwrap().text;
    let battle = fought(&scenario(&format!("{bridge}gold order Shields, hold 20, charge")), 1);
    let order = |tick| battle.recording().decision(squad(battle.recording(), "Gold Shields"), tick).order;
    assert_eq!([order(100), order(220)], [Order::Hold, Order::Charge]);
}

#[test]
fn a_squad_goes_where_it_is_sent_and_attacks_whom_it_is_told_to() {
    let battle =
        fought(&scenario(&format!("{FIELD}; at 0 gold Front hold; at 0 gold Runners go to 6 12; time limit 40 s")), 1);
    let centre = battle.recording().decision(squad(battle.recording(), "Gold Runners"), 350).centre;
    assert!(centre.distance(Vec2::new(6.0, 12.0)) < 3.0, "{centre}");

    let apart = "gold squad 6 two-hander, at 30 8; blue doctrine hold; blue squad 4 shield, at 22 24; blue squad 4 spear, at 50 34
        at 0 blue all hold";
    let first_foe = |order: &str| {
        let battle = fought(&scenario(&format!("{apart}; {order}")), 1);
        let (deployment, attacks) = (battle.deployment(), attacks_in(&battle.recording().events));
        let (_, attack) = attacks.into_iter().find(|(by, _)| deployment.fighter(*by).side == Side::Gold).unwrap();
        deployment.fighter(attack.defender).gear.kit
    };
    assert_eq!([first_foe(""), first_foe("at 0 gold all attack spears")], [Kit::SwordAndShield, Kit::Spear]);
}

#[test]
fn a_squad_that_is_sent_to_a_bridge_mouth_holds_it_as_the_doctrine_would() {
    const BRIDGE: &str = "runs 300; terrain water from 0 17 to 60 23; terrain bridge from 28 16 to 32 24
        gold squad 8 shield; gold squad 5 pike; blue squad 16 shield";
    let [posted, sent, sent_short] =
        ["gold doctrine hold", "at 0 gold Shields go to 30 15.5", "at 0 gold Shields go to 30 10"]
            .map(|plan| chance(&format!("{BRIDGE}; {plan}")));
    assert!((posted - sent).abs() < 0.15 && sent > sent_short + 0.1, "{posted}, {sent} and {sent_short}");
}

#[test]
fn the_first_battle_of_the_bridge_is_lost_and_an_order_can_save_it() {
    let bridge = Preset::find("the-bridge").unwrap().text;
    assert_eq!(fought(&scenario(bridge), 1).ending().unwrap().winner, Some(Side::Blue));
    let from_there = |order| chance(&format!("{bridge}runs 100; resume run 1 at 20; {order}"));
    assert!(from_there("at 20 gold Reserve charge") > from_there("") + 0.2);
}

#[test]
fn contact_and_losses_are_cues() {
    for run in 1..=5 {
        let battle = fought(&scenario(&format!("{FIELD}; on contact gold Runners flank left")), run);
        let contact =
            battle.recording().story.iter().find(|(_, beat)| matches!(beat, StoryBeat::Contact { .. })).unwrap().0;
        assert!((heard(battle.recording())[0] - seconds(contact)).abs() < 8.0, "run {run}");

        let battle =
            fought(&scenario(&format!("{FIELD}; blue size 30; when gold Front loses 30% gold Runners commit")), run);
        let recording = battle.recording();
        let thinned = (0..recording.latest).find(|&tick| {
            let front = recording.deployment.squad(squad(recording, "Gold Front")).fighters();
            front.filter(|id| recording.frame(tick).poses[id.index()].is_up()).count() <= 7
        });
        assert!(
            heard(recording).iter().all(|heard| (0.5..=3.5).contains(&(heard - seconds(thinned.unwrap())))),
            "run {run}"
        );
    }
}

#[test]
fn only_a_broken_squad_disobeys_and_the_account_says_so() {
    let scenario = scenario("gold squad 10 sword, novice; blue squad 20 shield, full armour; at 0 gold all hold");
    let mut disobeyed = 0;
    for battle in (1..=20).map(|run| fought(&scenario, run)) {
        let recording = battle.recording();
        let has_run = (40..recording.latest)
            .map(|tick| recording.decision(SquadId(0), tick))
            .filter(|decision| decision.standing > 0)
            .fold(false, |has_run, decision| {
                assert!([Order::Hold, Order::Rout].contains(&decision.order), "{decision:?}");
                has_run || decision.order == Order::Rout
            });
        assert_eq!(recording.story.iter().any(|(_, beat)| matches!(beat, StoryBeat::Disobeyed { .. })), has_run);
        disobeyed += u32::from(has_run);
    }
    assert!(disobeyed > 0);
}

#[test]
fn an_order_is_read_as_people_give_it() {
    let meaning = |order: &str| format!("{:?}", scenario(&format!("{FIELD}; {order}")).ready.commands);
    for (typed, plain) in [
        ("At 0:42, Gold runners CHARGE!", "at 42 gold Runners charge"),
        ("when gold loses half gold Reserve commit", "when gold all loses 50% gold Runners commit"),
        ("at 9 gold Front attack blue Shields", "at 9 gold Front attack Shields"),
    ] {
        assert_eq!(meaning(typed), meaning(plain), "{typed}");
    }
    // Some nights have them.
    scenario(&format!("{FIELD}; blue pikes 0% to 7%; at 3 gold Front attack pikes"));
}

#[test]
fn an_order_that_cannot_be_followed_names_its_line() {
    for (order, said) in [
        ("at 5 gold Frnt charge", "Front"),
        ("at 5 gold Front go to 70 5", "60"),
        ("at 5 gold Front attack mages", "blue fields no"),
        ("when blue Pikes loses 10% gold Front charge", "Pikes"),
        ("at 5 gold Front dance", "as you will"),
        ("at 5 gold fall back", "gold all fall back"),
        ("at 1:75 gold all charge", "seconds"),
        ("when gold Front loses 3 gold Runners commit", "30%"),
        ("at 5 gold Front heal", "nobody in Front can heal"),
        ("at 5 gold all objective", "no point or flag"),
    ] {
        let problems = format!("{FIELD}\n{order}").parse::<Scenario>().unwrap_err();
        assert!(problems.errors[0].line == Some(3) && problems.errors[0].message.contains(said), "{problems}");
    }
}

#[test]
fn the_chance_from_a_moment_averages_to_the_plain_odds() {
    const EVEN: &str = "arena 30 by 24; gold squad 7 shield; blue squad 6 two-hander, full armour";
    let from_there: Vec<_> = (1..=300).map(|run| chance(&format!("{EVEN}; runs 10; resume run {run} at 14"))).collect();
    let (plain, mean) = (chance(&format!("{EVEN}; runs 4000; seed 2")), from_there.iter().sum::<f64>() / 300.0);
    let variance = from_there.iter().map(|p| (p - mean).powi(2)).sum::<f64>() / 299.0;
    assert!((mean - plain).abs() < 3.0 * (variance / 300.0 + 0.25 / 4000.0).sqrt(), "{mean} against {plain}");
    // Ten runs of one and the same chance would vary by a tenth of this, and ten of the same battle by all of it.
    assert!((0.15..0.9).contains(&(variance / (plain * (1.0 - plain)))), "{variance} at {plain}");
}
