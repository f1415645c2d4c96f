//! The director's camera, which goes to what matters: first contact, a flank arriving, a point changing hands.

use bevy::prelude::*;

use crate::games::swordcraft::{
    model::TICKS_PER_SECOND,
    replay::{Recording, StoryBeat},
};

/// The camera arrives this many ticks before an event, and stays this many after it.
const SHOT: (u32, u32) = (3 * TICKS_PER_SECOND, 4 * TICKS_PER_SECOND);

/// Where the event is that deserves a close look at `tick`, if there is one. A shot is never cut short for the next.
pub fn subject(recording: &Recording, tick: u32) -> Option<Vec2> {
    let mut free_from = 0;
    for &(at, beat) in recording.story.iter().take_while(|&&(at, _)| at <= tick + SHOT.0) {
        if let Some(place) = place_of(recording, at, beat).filter(|_| at >= free_from) {
            free_from = at + SHOT.1;
            if tick < free_from {
                return Some(place);
            }
        }
    }
    None
}

fn place_of(recording: &Recording, tick: u32, beat: StoryBeat) -> Option<Vec2> {
    match beat {
        StoryBeat::Contact { on, .. } | StoryBeat::SeamOpened { on, .. } => {
            Some(recording.frame(tick).poses[on.index()].at())
        }
        StoryBeat::FlankTurned { by: squad, .. } | StoryBeat::Broken { squad, .. } => {
            Some(recording.decision(squad, tick).centre)
        }
        StoryBeat::Captured(capture) => recording.deployment.point(capture.point),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        catalog::Checked,
        games::swordcraft::{deployment::Deployment, sim::Battle},
    };

    #[test]
    fn it_is_at_a_point_as_that_is_taken_and_nowhere_before_anything_happens() {
        let text = "arena 60 by 100; point at 10 45; gold squad 6 shield; blue squad 1 sword; at 0 blue all hold";
        let scenario: Checked<Deployment> = text.parse().unwrap();
        let mut battle = Battle::recorded(scenario.ready.clone(), scenario.run(1));
        battle.finish();
        let recording = battle.recording();
        let (taken, _) = recording.story.iter().find(|(_, beat)| matches!(beat, StoryBeat::Captured(_))).unwrap();
        assert_eq!([0, *taken].map(|tick| subject(recording, tick)), [None, Some(Vec2::new(10.0, 45.0))]);
    }
}
