//! How armies are made into squads, and how those keep together.

use super::*;

fn squads_of(scenario: &Scenario, side: Side) -> Vec<(&str, usize)> {
    let squads = scenario.ready.squads.iter().filter(|squad| squad.side == side);
    squads.map(|squad| (&*squad.name, squad.fighters().len())).collect()
}

#[test]
fn a_doctrine_detaches_those_who_suit_the_job_and_says_who() {
    let lines = ["blue squad 16 shield", "blue squad 8 two-hander"];
    for [first, second] in [lines, [lines[1], lines[0]]] {
        let told = |doctrine| {
            scenario(&format!("gold squad 9 pike; {first}; {second}; blue doctrine {doctrine}")).ready.detachments()
        };
        assert_eq!(told("flank right"), ["Blue Two-handers go round the right: 8 two-hander"]);
        assert_eq!(told("refused flank"), ["Blue Shields left stay back on the left: 8 sword and shield"]);
        assert!(told("shield wall").is_empty());
    }
    let named =
        "gold doctrine flank left; gold fighter Ash, shield, full plate, in A; gold fighter Bo, two swords, in A
        gold fighter Cy, shield, in A; blue squad 1 sword";
    assert_eq!(scenario(named).ready.detachments(), ["Gold A left go round the left: Bo"]);
    let mixed = "gold doctrine flank left; gold squad 2 sword, named W; gold fighter A, pike, in W; gold fighter B, healer, in W
        gold squad 3 shield; blue squad 1 sword";
    assert_eq!(scenario(mixed).ready.detachments(), ["Gold W left go round the left: 2 sword"]);
}

#[test]
fn a_roster_of_every_kit_makes_five_squads_and_a_plan_keeps_its_own() {
    let roster: String = Kit::ALL
        .iter()
        .cycle()
        .take(25)
        .enumerate()
        .map(|(number, kit)| format!("gold fighter F{number}, {kit}\n"))
        .collect();
    let all = scenario(&(roster + "blue squad 1 sword"));
    assert_eq!(
        squads_of(&all, Side::Gold),
        [("Shields", 12), ("Spears", 7), ("Archers", 3), ("Healers", 2), ("War machines", 1)]
    );
    assert!(squads_of(&all.with("gold order Pikes, wait 20").unwrap(), Side::Gold).contains(&("Pikes", 2)));
}

#[test]
fn both_armies_use_every_bridge() {
    let two = scenario(
        "gold doctrine hold; gold squad 12 shield, half armour; gold squad 8 pike, half armour
        blue squad 22 shield, half armour; blue squad 8 spear
        terrain water from 0 17 to 60 23; terrain bridge from 28 16 to 32 24; terrain bridge from 10 15 to 14 25",
    );
    for battle in (1..=5).map(|run| fought(&two, run)) {
        let recording = battle.recording();
        for (side, bridge) in Side::BOTH.into_iter().flat_map(|side| [(side, 12.0), (side, 30.0)]) {
            let poses = two.ready.fighters.iter().zip(&recording.frame(250).poses);
            let there =
                poses.filter(|(spec, pose)| spec.side == side && pose.at().distance(Vec2::new(bridge, 18.0)) < 6.0);
            assert!(there.count() >= 6, "{side} at {bridge}");
        }
    }
}

#[test]
fn a_lone_fighter_joins_the_nearest_line_unless_told_otherwise() {
    let text = "arena 60 by 90; gold squad 8 shield, at 10 10; gold squad 8 shield, at 40 10; gold squad 1 two-hander, at 50 8; blue squad 17 shield";
    let squad_at_20_s = |text: &str| fought(&scenario(text), 1).recording().frame(200).poses[16].squad();
    assert_eq!(squad_at_20_s(text), SquadId(1));
    assert_eq!(squad_at_20_s(&format!("{text}; gold order Two-handers, hold 60")), SquadId(2));
}

#[test]
fn a_line_bends_back_for_flankers_that_it_can_see_and_is_not_swept_away() {
    let warbands = PRESETS[0].scenario::<Scenario>();
    for battle in (1..=10).map(|run| fought(&warbands, run)) {
        let recording = battle.recording();
        let is_refusal =
            |(_, beat): &&(u32, StoryBeat)| *beat == StoryBeat::Refused { squad: SquadId(0), wing: Wing::Left };
        let (tick, _) = recording.story.iter().find(is_refusal).expect("the line never bent");
        assert!(recording.frame(tick + 160).standing[Side::Gold] > 15);
    }
}

#[test]
fn bows_leave_a_mixed_squad_and_its_plan() {
    let mixed =
        scenario("gold squad 6 shield, named W; gold fighter A, bow, in W; gold order W, charge; blue squad 1 sword");
    assert_eq!(squads_of(&mixed, Side::Gold), [("W", 6), ("W shooters", 1)]);
    assert!(mixed.ready.squads[1].plan.is_empty());
}

#[test]
fn every_gate_gets_a_party_that_can_hold_it_and_placed_attackers_use_them_too() {
    let walls = [(0, 10), (13, 28), (31, 45), (48, 60)]
        .map(|(from, to)| format!("terrain wall from {from} 20 to {to} 20"))
        .join("; ");
    let gates = scenario(&format!(
        "{walls}; gold doctrine hold; gold squad 5 shield; gold squad 4 two-hander
        blue squad 6 shield, at 24 30; blue squad 6 shield, at 30 30; blue squad 6 shield, at 36 30"
    ));
    for (side, each) in [(Side::Gold, 3), (Side::Blue, 6)] {
        let mut parties = BTreeMap::<i32, usize>::new();
        for squad in gates.ready.squads.iter().filter(|squad| squad.side == side) {
            *parties.entry(squad.crossing.unwrap().x as i32).or_default() += squad.fighters().len();
        }
        assert_eq!(parties.into_values().collect::<Vec<_>>(), [each; 3], "{side}");
    }
}

fn told(scenario: &Scenario, run: u32) -> Vec<String> {
    let battle = fought(scenario, run);
    account(battle.recording(), 0..=u32::MAX, false).iter().map(|line| line.text(battle.recording())).collect()
}

#[test]
fn a_squad_claims_only_the_ground_that_it_stands_on() {
    let bridge = scenario(Preset::find("the-bridge").unwrap().text);
    assert!(told(&bridge, 1)[0].contains("we have the bridge mouth"));
    for placed in ["gold place Shields, at 8 4", "gold squad 6 sword, at 8 4, named Late"] {
        let told = told(&bridge.with(placed).unwrap(), 1);
        assert!(told[..4].iter().any(|line| line.contains("we are to wait where we stand")), "{told:?}");
    }
}

#[test]
fn counts_and_verbs_agree_and_no_reason_is_empty() {
    let presets =
        PRESETS.iter().filter(|preset| preset.text.contains("game swordcraft") && preset.name != "friday-night");
    for line in presets.flat_map(|preset| (1..=3).flat_map(|run| told(&scenario(preset.text), run))) {
        let empty = [" 0 m", " 0 s", " 0 down", " 0 badly", " 0 against", "against 0 here", "inf m"];
        assert!(!empty.iter().any(|words| line.contains(words)) && !line.ends_with(": "), "{line}");
        let of_one = line.split_once(": 1 of Gold ").or(line.split_once(": 1 of Blue "));
        assert!(of_one.is_none_or(|(_, rest)| rest.contains(" is ")), "{line}");
    }
}
