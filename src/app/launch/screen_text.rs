//! Lists each frame's text and where it is, so that a test can read the real app as a person would and aim the
//! mouse at it.

use bevy::{core::FrameCount, prelude::*};
use bevy_egui::{EguiContexts, egui};
use serde_json::json;

use crate::app::shell::Phase;

/// Calls `show` every frame with JSON that gives each visible piece of text and the position of its centre.
pub fn list_each_frame(app: &mut App, show: impl Fn(&str) + Send + Sync + 'static) {
    let list = move |mut contexts: EguiContexts, frame: Res<FrameCount>| {
        let Some(ctx) = contexts.try_ctx_mut() else { return };
        let mut layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
        layers.retain(|&layer| layer != egui::LayerId::background());
        layers.insert(0, egui::LayerId::background());
        let texts: Vec<_> = ctx.graphics(|graphics| {
            let shapes = layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|list| list.all_entries());
            let texts = shapes.filter_map(|clipped| {
                let egui::Shape::Text(text) = &clipped.shape else { return None };
                let at = text.visual_bounding_rect().intersect(clipped.clip_rect);
                at.is_positive().then(|| json!({ "text": text.galley.text(), "x": at.center().x, "y": at.center().y }))
            });
            texts.collect()
        });
        show(&json!({ "frame": frame.0, "texts": texts }).to_string());
    };
    app.add_systems(Update, list.after(Phase::Draw));
}
