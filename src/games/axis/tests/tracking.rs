//! Tests of the battle tracker.

use super::*;
use crate::games::axis::force::Mark;
use crate::games::axis::plan::Plan;
use crate::games::axis::rules::Outcome;
use crate::games::axis::units::Side;
use crate::games::axis::units::Unit;
use crate::{batch::Task, games::axis::tracker::*};

fn hit(side: Side, unit: Unit) -> Tap {
    Tap::Hit(side, unit, Mark::None)
}

/// A tracker after `taps`, saved and restored as it is after a restart.
fn tapped(plan: &Plan, taps: &[Tap]) -> Tracker {
    let mut tracker = Tracker::open("", plan);
    taps.iter().for_each(|&tap| tracker.tap(plan, tap));
    Tracker::open(&tracker.notebook(), plan)
}

fn outlook(text: &str, taps: &[Tap]) -> Outlook {
    OutlookTask(text.into(), tapped(&plan(text), taps)).run(&|| false).unwrap()
}

#[test]
fn a_plane_lost_to_aaa_does_not_start_the_first_round() {
    let text = "attacker 1 infantry, 2 fighters; defender 3 infantry, 1 aaa";
    let shot_down = outlook(text, &[hit(Side::Attacker, Unit::Fighter)]);
    assert_eq!(shot_down.leaving, None);
    assert!(shot_down.chances[Outcome::Captures] < outlook(text, &[]).chances[Outcome::Captures]);
    assert!(outlook(text, &[hit(Side::Attacker, Unit::Infantry)]).leaving.is_some());
}

#[test]
fn staying_is_weighed_against_leaving() {
    let text = "attacker 1 infantry, 1 tank; defender 2 infantry";
    let taps = [hit(Side::Attacker, Unit::Infantry), hit(Side::Defender, Unit::Infantry)];
    assert_eq!(outlook(text, &[]).leaving, None);
    // One more round destroys 3 IPCs half of the time and loses 6 a third of the time.
    let plain = outlook(text, &taps);
    assert_near(plain.chances[Outcome::Captures], 0.5);
    assert_near(plain.staying, 1.5 - 2.0);
    assert_eq!(plain.leaving, Some(0.0));
    assert_near(outlook(&format!("{text}; territory worth 4"), &taps).staying, -0.75 + 2.0);
    // The landed tank fights on whatever the fighter does.
    let landed = outlook("attacker 1 fighter; attacker lands 1 tank; defender 1 infantry", &[Tap::EndRound]);
    assert_near(landed.leaving.unwrap(), -0.75);
}

#[test]
fn the_odds_from_here_are_those_of_what_is_left() {
    let text = "attacker 3 infantry, 2 tanks, 1 fighter; defender 4 infantry, 1 aaa; bombard 1 cruiser";
    assert_near(outlook(text, &[]).chances[Outcome::Captures], solved(text).chance(Outcome::Captures));
    let counted = format!("{text}; attacker loses 1 infantry, 1 tank, infantry");
    let taps = [Tap::Hit(Side::Attacker, Unit::Infantry, Mark::Landed), Tap::EndRound];
    let left =
        "attacker 2 infantry, 2 tanks, 1 fighter; defender 4 infantry, 1 aaa; from round 2; attacker loses 1 tank";
    assert_near(outlook(&counted, &taps).chances[Outcome::Captures], solved(left).chance(Outcome::Captures));
}

#[test]
fn it_goes_on_from_the_sea_to_the_shore_and_the_counter_attack() {
    let text = "attacker 1 battleship, 2 transports; defender 1 destroyer; then land 2 tanks; shore 1 infantry; counter 1 infantry";
    let plan = plan(text);
    let mut taps = vec![Tap::NextBattle, hit(Side::Attacker, Unit::Battleship), hit(Side::Attacker, Unit::Transport)];
    assert_eq!(
        tapped(&plan, &taps).position(&plan).board[Side::Attacker].fighting.to_string(),
        "1 transport, 1 damaged battleship"
    );
    taps.extend([hit(Side::Defender, Unit::Destroyer), Tap::NextBattle]);
    assert_near(outlook(text, &taps).chances[Outcome::Captures], 0.5);
    taps.extend([hit(Side::Defender, Unit::Infantry), Tap::NextBattle]);
    assert_near(outlook(text, &taps).chances[Outcome::Captures], 1.0 / 7.0);
}

#[test]
fn a_notebook_outlasts_a_change_of_orders_but_not_of_forces() {
    let text = "attacker 2 tanks; defender 2 infantry";
    let notebook = tapped(&plan(text), &[hit(Side::Attacker, Unit::Tank)]).notebook();
    assert!(!Tracker::open(&notebook, &plan(&format!("{text}; territory worth 3"))).is_fresh());
    assert!(Tracker::open(&notebook, &plan(&format!("{text}; attacker 1 tank"))).is_fresh());
    for spoilt in [notebook.replace("Tank", "Cruiser"), notebook[..20].into()] {
        assert!(Tracker::open(&spoilt, &plan(text)).is_fresh());
    }
}

#[test]
fn after_a_retreat_there_is_no_next_round_and_nobody_looks_lost() {
    use super::super::report::tracker::{report, title};

    let plan = plan("attacker 1 infantry, 2 tanks; defender 4 infantry");
    let position = tapped(&plan, &[hit(Side::Attacker, Unit::Infantry), Tap::Retreat]).position(&plan);
    assert_eq!(title(&plan, &position), "The end");
    assert!(
        format!("{:?}", Vec::from_iter(report(&plan, &position, None).blocks)).contains("left the battle with 2 tanks")
    );
}
