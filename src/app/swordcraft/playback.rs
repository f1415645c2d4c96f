//! Playback of one battle. The battle is simulated ahead into a recording, and a playhead moves through the recording.

use std::time::Duration;

use bevy::utils::Instant;

use super::win_chances::WinChances;
use crate::{
    catalog::Checked,
    game::TurningPoint,
    games::swordcraft::{deployment::Deployment, model::TICKS_PER_SECOND, replay::Recording, sim::Battle},
};

pub const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// The least time that a frame gives to simulating ahead. A slower frame gives a thirtieth of its own duration.
const MIN_SIM_TIME: Duration = Duration::from_micros(500);
/// The most time that a frame gives to simulating, which it also gives when the playhead is ahead of the recording.
const MAX_SIM_TIME: Duration = Duration::from_millis(100);

pub struct Playback {
    battle: Battle,
    /// The playhead, in ticks. It may be ahead of the recording, which then catches up.
    playhead: f32,
    pub is_playing: bool,
    /// Whether the last frame was playing. If not, the time since then does not move the playhead.
    was_playing: bool,
    pub speed: f32,
    pub outlook: Option<WinChances>,
}

impl Playback {
    pub fn new(scenario: &Checked<Deployment>, run: u32) -> Self {
        let battle = Battle::recorded(scenario.ready.clone(), scenario.run(run));
        Self { battle, playhead: 0.0, is_playing: true, was_playing: false, speed: 1.0, outlook: None }
    }

    /// Plays a run from its start.
    pub fn watch(&mut self, scenario: &Checked<Deployment>, run: u32) {
        *self = Self { speed: self.speed, ..Self::new(scenario, run) };
    }

    /// Restarts the same run with changed orders, and keeps the playhead where it is.
    pub fn restart_with_orders(&mut self, scenario: &Checked<Deployment>) {
        let (playhead, is_playing) = (self.moment(), self.is_playing);
        self.watch(scenario, self.recording().id.run);
        (self.playhead, self.is_playing) = (playhead, is_playing);
        self.advance(Duration::ZERO);
    }

    /// Adds turning points to the recording's story, replacing any earlier ones.
    pub fn mark(&mut self, turns: &[TurningPoint]) {
        self.battle.mark(turns);
    }

    pub fn recording(&self) -> &Recording {
        self.battle.recording()
    }

    /// The moment being shown, in fractional ticks. It is never past the end of the recording.
    pub fn moment(&self) -> f32 {
        self.playhead.min(self.recording().latest as f32)
    }

    pub fn tick(&self) -> u32 {
        self.moment() as u32
    }

    pub fn is_at_the_end(&self) -> bool {
        self.recording().ending.is_some() && self.tick() == self.recording().latest
    }

    /// Whether the battle is playing or still being simulated, so that another frame is needed.
    pub fn is_busy(&self) -> bool {
        self.is_playing || self.recording().ending.is_none()
    }

    pub fn seek(&mut self, tick: f32) {
        self.playhead = tick.max(0.0);
    }

    /// Seeks to `tick` and pauses.
    pub fn pause_at(&mut self, tick: f32) {
        self.seek(tick);
        self.is_playing = false;
    }

    pub fn step(&mut self, ticks: i32) {
        self.pause_at(self.tick().saturating_add_signed(ticks) as f32);
    }

    pub fn toggle(&mut self) {
        if self.is_at_the_end() {
            self.pause_at(0.0);
        }
        self.is_playing = !self.is_playing;
    }

    pub fn simulate_to_end(&mut self) {
        self.battle.finish();
    }

    /// Moves the playhead on by `elapsed` real time if playing, and simulates ahead within the frame's time budget.
    pub fn advance(&mut self, elapsed: Duration) {
        if std::mem::replace(&mut self.was_playing, self.is_playing) && self.is_playing {
            self.playhead =
                self.playhead.max(self.moment() + elapsed.as_secs_f32() * self.speed * TICKS_PER_SECOND as f32);
        }
        let (started, effort) = (Instant::now(), (elapsed / 30).clamp(MIN_SIM_TIME, MAX_SIM_TIME));
        while self.battle.ending().is_none() {
            let is_behind = (self.recording().latest as f32) < self.playhead;
            if started.elapsed() > if is_behind { MAX_SIM_TIME } else { effort } {
                break;
            }
            self.battle.step();
        }
        self.is_playing &= !self.is_at_the_end();
    }
}
