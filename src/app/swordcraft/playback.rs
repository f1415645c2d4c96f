//! The battle being watched: fought ahead into its recording, with a playhead that moves through that.

use std::time::Duration;

use bevy::utils::Instant;

use super::outlook::Outlook;
use crate::{
    catalog::Checked,
    game::Turn,
    games::swordcraft::{deployment::Deployment, model::TICKS_PER_SECOND, replay::Recording, sim::Battle},
};

pub const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

/// How long a frame may spend fighting ahead. A frame that is slow anyway may give it a thirtieth of its time.
const LEAST_EFFORT: Duration = Duration::from_micros(500);
const MOST_EFFORT: Duration = Duration::from_millis(100);

pub struct Playback {
    battle: Battle,
    /// In ticks. It may be ahead of the recording, which then catches up.
    playhead: f32,
    pub is_playing: bool,
    /// In the last frame. If not, the time since then was spent at rest.
    was_playing: bool,
    pub speed: f32,
    pub outlook: Option<Outlook>,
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

    /// Fights the same run under other orders, and stays at the moment on show.
    pub fn recommand(&mut self, scenario: &Checked<Deployment>) {
        let (playhead, is_playing) = (self.moment(), self.is_playing);
        self.watch(scenario, self.recording().id.run);
        (self.playhead, self.is_playing) = (playhead, is_playing);
        self.advance(Duration::ZERO);
    }

    pub fn mark(&mut self, turns: &[Turn]) {
        self.battle.mark(turns);
    }

    pub fn recording(&self) -> &Recording {
        self.battle.recording()
    }

    /// The moment on show, between ticks.
    pub fn moment(&self) -> f32 {
        self.playhead.min(self.recording().latest as f32)
    }

    pub fn tick(&self) -> u32 {
        self.moment() as u32
    }

    pub fn is_at_the_end(&self) -> bool {
        self.recording().ending.is_some() && self.tick() == self.recording().latest
    }

    pub fn is_busy(&self) -> bool {
        self.is_playing || self.recording().ending.is_none()
    }

    pub fn seek(&mut self, tick: f32) {
        self.playhead = tick.max(0.0);
    }

    pub fn hold_at(&mut self, tick: f32) {
        self.seek(tick);
        self.is_playing = false;
    }

    pub fn step(&mut self, ticks: i32) {
        self.hold_at(self.tick().saturating_add_signed(ticks) as f32);
    }

    pub fn toggle(&mut self) {
        if self.is_at_the_end() {
            self.hold_at(0.0);
        }
        self.is_playing = !self.is_playing;
    }

    pub fn fight_to_the_end(&mut self) {
        self.battle.finish();
    }

    pub fn advance(&mut self, elapsed: Duration) {
        if std::mem::replace(&mut self.was_playing, self.is_playing) && self.is_playing {
            self.playhead =
                self.playhead.max(self.moment() + elapsed.as_secs_f32() * self.speed * TICKS_PER_SECOND as f32);
        }
        let (started, effort) = (Instant::now(), (elapsed / 30).clamp(LEAST_EFFORT, MOST_EFFORT));
        while self.battle.ending().is_none() {
            let is_behind = (self.recording().latest as f32) < self.playhead;
            if started.elapsed() > if is_behind { MOST_EFFORT } else { effort } {
                break;
            }
            self.battle.step();
        }
        self.is_playing &= !self.is_at_the_end();
    }
}
