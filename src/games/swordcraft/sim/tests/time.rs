//! Blows within a stride, the count of fighter-steps, and stalemates.

use super::*;

const SEALED: &str = "gold squad 30 shield; gold squad 6 bow; blue squad 30 shield; time limit 3600";

#[test]
fn nobody_strikes_after_the_tick_that_they_fall_on_and_two_can_drop_each_other() {
    let (scenario, mut draws) =
        (scenario("gold squad 1 two swords; blue squad 1 two swords; assume swing time 0.5"), 0);
    for battle in (1..=500).map(|run| fought(&scenario, run)) {
        let events = &battle.recording().events;
        let (fell, ..) = events.iter().find(|(.., event)| matches!(event, Event::Dropped { .. })).unwrap();
        assert!(events.is_sorted_by_key(|event| event.0) && events.last().unwrap().0 == *fell, "{events:?}");
        draws += u32::from(battle.ending().unwrap().winner.is_none());
    }
    assert!((1..50).contains(&draws), "{draws}");
}

#[test]
fn fighter_steps_are_those_standing_times_tenths_of_a_second() {
    for limit in ["600", "31.3"] {
        let battle = fought(&scenario(&format!("gold squad 9 shield; blue squad 9 bow; time limit {limit} s")), 1);
        let end = battle.ending().unwrap().ticks;
        let falls = battle.recording().events.iter().filter(|(.., event)| matches!(event, Event::Dropped { .. }));
        let lain: u32 = falls.map(|(tick, ..)| end - 1 - tick).sum();
        assert!(lain > 0);
        assert_eq!(battle.scoreboard().fighter_steps, u64::from(18 * end - lain));
    }
}

#[test]
fn a_sealed_hour_is_a_draw_at_the_time_limit_and_is_not_all_fought() {
    for barrier in ["wall from 0 20 to 60 20", "wall from 0 14 to 60 26", "water from 0 17 to 60 23"] {
        let battle = fought(&scenario(&format!("{SEALED}; terrain {barrier}")), 1);
        assert_eq!(battle.ending(), Some(Ending { winner: None, by: Victory::TimeLimit, ticks: 36_000 }), "{barrier}");
        assert!(battle.recording().frames().len() < 1500, "{barrier}: {}", battle.recording().frames().len());
        assert!(battle.recording().frame(20_000).poses[0].is_up());
    }
}

#[test]
fn no_stalemate_is_called_while_a_plan_waits_or_anyone_is_on_their_way() {
    let ending = |text: &str| fought(&scenario(text), 1).ending().unwrap();
    let armies = "time limit 3600; gold squad 9 shield, at 5 5; blue squad 3 sword";
    let waited = ending(&format!("{armies}; gold order Shields, wait 900; blue order Swords, wait 3600"));
    assert!(waited.winner.is_some() && waited.ticks > 9000);
    assert!(
        ending(&format!("{armies}, at 490 490; arena 500 by 500; terrain mud from 0 0 to 500 500")).winner.is_some()
    );
    assert!(ending(&format!("{armies}; gold doctrine hold; blue doctrine hold")).winner.is_some());
}
