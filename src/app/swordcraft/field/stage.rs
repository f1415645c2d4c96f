//! Shows the current moment of the battle by laying a list of models onto pooled entities.
//!
//! The list is rebuilt from the recording every frame, so scrubbing has no state to undo.

use bevy::{pbr::NotShadowCaster, prelude::*, utils::HashMap};

use super::{
    camera::FieldCamera,
    draw_list::{DrawList, ModelInstance},
    effects,
    materials::FieldMaterials,
    model::Model,
    troops,
};
use crate::app::{
    shell::{Phase, Shell},
    swordcraft::playground::Playground,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FieldMaterials>().add_systems(Update, draw.in_set(Phase::Draw));
}

/// The entities that show one model in one material. Those from index `used` onwards are hidden.
struct Pool {
    mesh: Handle<Mesh>,
    entities: Vec<Entity>,
    used: usize,
}

/// Marks an entity that belongs to a [`Pool`].
#[derive(Component)]
struct Pooled;

fn draw(
    mut commands: Commands,
    (playground, shell): (Res<Playground>, Res<Shell>),
    materials: Res<FieldMaterials>,
    mut meshes: ResMut<Assets<Mesh>>,
    camera: Single<&Transform, (With<FieldCamera>, Without<Pooled>)>,
    mut pooled: Query<(&mut Transform, &mut Visibility), With<Pooled>>,
    mut pools: Local<HashMap<(Model, bool), Pool>>,
    mut draw_list: Local<DrawList>,
) {
    troops::draw(&playground.playback, shell.preferences, &camera, &mut draw_list);
    effects::draw(&playground.playback, shell.preferences, &camera, &mut draw_list);

    for ModelInstance { model, place, is_faded } in draw_list.drain() {
        let fresh = || Pool { mesh: meshes.add(model.mesh()), entities: Vec::new(), used: 0 };
        let pool = pools.entry((model, is_faded)).or_insert_with(fresh);
        if let Some((mut transform, mut visibility)) =
            pool.entities.get(pool.used).and_then(|&entity| pooled.get_mut(entity).ok())
        {
            transform.set_if_neq(place);
            visibility.set_if_neq(Visibility::Visible);
        } else {
            let lit = if is_faded { &materials.faded } else { &materials.matt };
            let paint = MeshMaterial3d(if model.is_unlit() { &materials.unlit } else { lit }.clone());
            let mut entity = commands.spawn((Pooled, Mesh3d(pool.mesh.clone()), paint, place, Visibility::Visible));
            entity.insert_if(NotShadowCaster, || model.is_unlit());
            pool.entities.push(entity.id());
        }
        pool.used += 1;
    }
    for pool in pools.values_mut() {
        for &entity in &pool.entities[std::mem::take(&mut pool.used)..] {
            if let Ok((_, mut visibility)) = pooled.get_mut(entity) {
                visibility.set_if_neq(Visibility::Hidden);
            }
        }
    }
}
