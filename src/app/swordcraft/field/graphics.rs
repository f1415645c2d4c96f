//! Applies the graphics preference: shadows and anti-aliasing, or neither.

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};

use crate::{
    app::shell::{Phase, Shell, SoftwareRendering},
    session::Graphics,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, apply.in_set(Phase::Draw));
}

fn apply(
    shell: Res<Shell>,
    adapter: Res<RenderAdapterInfo>,
    mut sun: Single<&mut DirectionalLight>,
    mut msaa: Single<&mut Msaa, With<Camera3d>>,
    known: Option<Res<SoftwareRendering>>,
    mut is_software: Local<Option<bool>>,
) {
    // Bevy does not re-export wgpu's `DeviceType`, so compare its debug name.
    let is_software = *is_software
        .get_or_insert_with(|| known.is_some_and(|known| known.0) || format!("{:?}", adapter.device_type) == "Cpu");
    let is_high = match shell.preferences.graphics {
        Graphics::Automatic => !is_software,
        Graphics::Low => false,
        Graphics::High => true,
    };
    if sun.shadows_enabled != is_high {
        sun.shadows_enabled = is_high;
    }
    msaa.set_if_neq(if is_high { Msaa::Sample4 } else { Msaa::Off });
}
