//! The list of models to draw in one frame.

use bevy::prelude::Transform;

use super::model::Model;

/// One model to draw, and its transform.
pub struct ModelInstance {
    pub model: Model,
    pub place: Transform,
    /// Fallen fighters are greyed, so that those still standing are easy to see.
    pub is_faded: bool,
}

/// Everything to draw in this frame, besides the landscape and the sky.
#[derive(Default)]
pub struct DrawList(Vec<ModelInstance>);

impl DrawList {
    pub fn put(&mut self, model: Model, place: Transform) {
        self.0.push(ModelInstance { model, place, is_faded: false });
    }

    /// Calls `put`, and sets `is_faded` on every instance that it adds.
    pub fn faded_if(&mut self, is_faded: bool, put: impl FnOnce(&mut Self)) {
        let first = self.0.len();
        put(self);
        self.0[first..].iter_mut().for_each(|instance| instance.is_faded = is_faded);
    }

    /// Empties the list, and keeps its allocation for the next frame.
    pub fn drain(&mut self) -> impl Iterator<Item = ModelInstance> {
        self.0.drain(..)
    }
}
