//! Spawns the sky, the sun and the landscape, and rebuilds the landscape when the terrain changes.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    pbr::{CascadeShadowConfig, CascadeShadowConfigBuilder, DirectionalLightShadowMap, NotShadowCaster},
    prelude::*,
    render::{
        render_resource::{Extent3d, TextureDimension, TextureFormat},
        view::NoFrustumCulling,
    },
};
use bevy_egui::egui::ColorImage;
use bevy_panorbit_camera::PanOrbitCamera;

use super::{
    landscape::{self, SKY_RADIUS},
    materials::{FieldMaterials, matt},
    shapes::ShapeBuilder,
};
use crate::{
    app::{
        shell::Phase,
        swordcraft::{palette::Rgb, playground::Playground},
    },
    games::swordcraft::scenario::{Scenario, TerrainFeature},
};

pub const HAZE: Rgb = Rgb(214, 228, 234);
const ZENITH: Rgb = Rgb(96, 156, 224);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(HAZE.into()))
        .insert_resource(AmbientLight { color: Color::srgb(0.86, 0.92, 1.0), brightness: 620.0 })
        .insert_resource(DirectionalLightShadowMap { size: 4096 })
        .add_systems(Startup, spawn_sun_and_sky)
        .add_systems(Update, (rebuild_landscape, fit_shadows).in_set(Phase::Draw));
}

#[derive(Component)]
struct Landscape;

fn spawn_sun_and_sky(mut commands: Commands, materials: Res<FieldMaterials>, mut meshes: ResMut<Assets<Mesh>>) {
    commands.spawn((
        DirectionalLight { illuminance: 2900.0, color: Color::srgb(1.0, 0.95, 0.86), ..default() },
        Transform::default().looking_to(Vec3::new(-0.45, -0.75, -0.5), Vec3::Y),
    ));
    let mut sky = ShapeBuilder::default();
    for triangle in Sphere::new(SKY_RADIUS).mesh().uv(16, 12).triangles().into_iter().flatten() {
        let [a, b, c] = triangle.vertices.map(|corner| (corner, if corner.y > 1.0 { ZENITH } else { HAZE }));
        // Wound backwards, to be seen from inside.
        sky.blended([a, c, b]);
    }
    commands.spawn((Mesh3d(meshes.add(sky.finish())), MeshMaterial3d(materials.unlit.clone()), NotShadowCaster));
}

fn rebuild_landscape(
    mut commands: Commands,
    playground: Res<Playground>,
    materials: Res<FieldMaterials>,
    mut meshes: ResMut<Assets<Mesh>>,
    (mut images, mut paints): (ResMut<Assets<Image>>, ResMut<Assets<StandardMaterial>>),
    old: Query<Entity, With<Landscape>>,
    mut built: Local<(Vec2, Vec<TerrainFeature>, Option<Arc<ColorImage>>)>,
) {
    let deployment = &playground.playback.recording().deployment;
    let (Scenario { arena, terrain, .. }, ground) = (&deployment.scenario, &deployment.ground);
    let picture = playground.tracing.pixels_of(*arena);
    if (&built.0, &built.1, built.2.as_ref().map(Arc::as_ptr)) == (arena, terrain, picture.map(Arc::as_ptr)) {
        return;
    }
    *built = (*arena, terrain.clone(), picture.cloned());
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let mut piece = |mesh, paint| (Landscape, Mesh3d(meshes.add(mesh)), MeshMaterial3d(paint), NoFrustumCulling);
    commands.spawn((piece(landscape::ground(deployment, picture.is_some()), materials.matt.clone()), NotShadowCaster));
    commands.spawn(piece(landscape::props(deployment), materials.matt.clone()));
    if let Some(picture) = picture {
        let paint = paints.add(StandardMaterial { base_color_texture: Some(images.add(image(picture))), ..matt() });
        commands.spawn((piece(landscape::picture_ground(ground), paint), NotShadowCaster));
    }
}

fn image(picture: &ColorImage) -> Image {
    let size = Extent3d { width: picture.width() as u32, height: picture.height() as u32, depth_or_array_layers: 1 };
    let bytes = picture.pixels.iter().flat_map(|pixel| pixel.to_array()).collect();
    Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD)
}

/// Fits the shadow range to the camera's distance, because WebGL2 allows only one shadow cascade.
fn fit_shadows(camera: Single<&PanOrbitCamera>, mut cascades: Single<&mut CascadeShadowConfig>) {
    let maximum_distance = camera.radius.unwrap_or(60.0) * 1.8 + 25.0;
    **cascades = CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance, ..default() }.build();
}
