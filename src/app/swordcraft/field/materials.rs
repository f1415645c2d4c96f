//! The materials of the 3D field.

use bevy::prelude::*;

/// The three materials that the whole field shares. Colour comes from the meshes' vertices.
#[derive(Resource)]
pub struct FieldMaterials {
    pub matt: Handle<StandardMaterial>,
    pub unlit: Handle<StandardMaterial>,
    pub faded: Handle<StandardMaterial>,
}

impl FromWorld for FieldMaterials {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<StandardMaterial>>();
        Self {
            faded: materials.add(StandardMaterial { base_color: Color::srgb(0.62, 0.62, 0.6), ..matt() }),
            unlit: materials.add(StandardMaterial { unlit: true, fog_enabled: false, ..default() }),
            matt: materials.add(matt()),
        }
    }
}

pub fn matt() -> StandardMaterial {
    StandardMaterial { perceptual_roughness: 0.9, reflectance: 0.1, ..default() }
}
