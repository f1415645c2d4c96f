//! Runs the app's per-frame CPU work with no window and no GPU, for `benches/app.rs` and the panels' tests.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui;

use super::{field, playground::Playground};
use crate::{
    app::{assemble, shell::Screen},
    catalog::Scenario,
    session::Session,
};

/// The app, run headless on a simulated 1920×1080 screen.
pub struct Rig {
    pub(crate) app: App,
    ctx: egui::Context,
}

impl Rig {
    /// Loads `scenario` and plays run 1 from its start.
    pub fn new(scenario: Scenario) -> Self {
        let mut session = Session::default();
        session.load(scenario, 1);
        Self::of(session)
    }

    pub(crate) fn of(session: Session) -> Self {
        let mut app = App::new();
        assemble(&mut app, session);
        app.init_resource::<Time<Real>>().add_plugins(field::headless_plugin);
        Self { app, ctx: egui::Context::default() }
    }

    /// Runs one frame of 1/60 s: lays out and tessellates the panels, simulates ahead, and places the field's models.
    pub fn frame(&mut self) {
        self.app.world_mut().resource_mut::<Time<Real>>().update_with_duration(Duration::from_secs(1) / 60);
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1080.0)));
        let output = self.ctx.clone().run(egui::RawInput { screen_rect, ..default() }, |ctx| self.show(ctx));
        std::hint::black_box(self.ctx.tessellate(output.shapes, 1.0));
    }

    pub(crate) fn show(&mut self, ctx: &egui::Context) {
        self.app.insert_resource(Screen(ctx.clone())).update();
    }

    /// Moves the playhead to a fraction (0 to 1) of what has been recorded.
    pub fn scrub(&mut self, share: f32) {
        let playback = &mut self.app.world_mut().resource_mut::<Playground>().into_inner().playback;
        playback.seek(share * playback.recording().latest as f32);
    }

    /// Whether the battle has been fought to its end.
    pub fn is_recorded(&self) -> bool {
        self.app.world().resource::<Playground>().playback.recording().ending.is_some()
    }

    /// The recording's length in ticks, and its size in bytes.
    pub fn history(&self) -> (u32, usize) {
        let recording = self.app.world().resource::<Playground>().playback.recording();
        (recording.latest, recording.bytes())
    }

    /// How many meshes are visible on the field, and how many distinct pairs of mesh and material they use.
    pub fn pieces(&mut self) -> (usize, usize) {
        let mut query = self.app.world_mut().query::<(&Mesh3d, &MeshMaterial3d<StandardMaterial>, &Visibility)>();
        let shown = query.iter(self.app.world()).filter(|(.., visibility)| **visibility != Visibility::Hidden);
        let pairs: Vec<_> = shown.map(|(mesh, material, _)| (mesh.id(), material.id())).collect();
        (pairs.len(), pairs.iter().collect::<std::collections::HashSet<_>>().len())
    }
}
