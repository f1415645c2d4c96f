//! Puts the moment on show onto a pool of entities.
//!
//! The picture is worked out afresh from the recording every frame, so scrubbing has no state to undo.

use bevy::{pbr::NotShadowCaster, prelude::*, utils::HashMap};

use super::{camera::FieldCamera, effects, model::Model, troops};
use crate::app::swordcraft::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Paints>().add_systems(Update, stage.in_set(Phase::Draw));
}

/// One model in one place.
pub struct Piece {
    pub model: Model,
    pub place: Transform,
    /// The downed are greyed, so that the standing stand out.
    pub is_faded: bool,
}

#[derive(Default)]
pub struct Pieces(Vec<Piece>);

impl Pieces {
    pub fn put(&mut self, model: Model, place: Transform) {
        self.0.push(Piece { model, place, is_faded: false });
    }

    /// Fades whatever `put` adds if `is_faded`.
    pub fn faded_if(&mut self, is_faded: bool, put: impl FnOnce(&mut Self)) {
        let first = self.0.len();
        put(self);
        self.0[first..].iter_mut().for_each(|piece| piece.is_faded = is_faded);
    }
}

/// The only materials there are. All colour is in the meshes.
#[derive(Resource)]
pub struct Paints {
    pub matt: Handle<StandardMaterial>,
    pub glowing: Handle<StandardMaterial>,
    faded: Handle<StandardMaterial>,
}

impl FromWorld for Paints {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<StandardMaterial>>();
        let matt = StandardMaterial { perceptual_roughness: 0.9, reflectance: 0.1, ..default() };
        Self {
            faded: materials.add(StandardMaterial { base_color: Color::srgb(0.62, 0.62, 0.6), ..matt.clone() }),
            glowing: materials.add(StandardMaterial { unlit: true, fog_enabled: false, ..default() }),
            matt: materials.add(matt),
        }
    }
}

/// The entities that show one model in one paint. Those beyond `used` are hidden.
struct Pool {
    mesh: Handle<Mesh>,
    entities: Vec<Entity>,
    used: usize,
}

#[derive(Component)]
struct Staged;

fn stage(
    mut commands: Commands,
    (playground, shell): (Res<Playground>, Res<Shell>),
    paints: Res<Paints>,
    mut meshes: ResMut<Assets<Mesh>>,
    camera: Single<&Transform, (With<FieldCamera>, Without<Staged>)>,
    mut staged: Query<(&mut Transform, &mut Visibility), With<Staged>>,
    mut pools: Local<HashMap<(Model, bool), Pool>>,
    mut pieces: Local<Pieces>,
) {
    troops::stage(&playground.playback, shell.preferences, camera.rotation, &mut pieces);
    effects::stage(&playground.playback, shell.preferences, &mut pieces);

    for Piece { model, place, is_faded } in pieces.0.drain(..) {
        let fresh = || Pool { mesh: meshes.add(model.mesh()), entities: Vec::new(), used: 0 };
        let pool = pools.entry((model, is_faded)).or_insert_with(fresh);
        if let Some((mut transform, mut visibility)) =
            pool.entities.get(pool.used).and_then(|&entity| staged.get_mut(entity).ok())
        {
            transform.set_if_neq(place);
            visibility.set_if_neq(Visibility::Visible);
        } else {
            let lit = if is_faded { &paints.faded } else { &paints.matt };
            let paint = MeshMaterial3d(if model.glows() { &paints.glowing } else { lit }.clone());
            let mut entity = commands.spawn((Staged, Mesh3d(pool.mesh.clone()), paint, place, Visibility::Visible));
            entity.insert_if(NotShadowCaster, || model.glows());
            pool.entities.push(entity.id());
        }
        pool.used += 1;
    }
    for pool in pools.values_mut() {
        for &entity in &pool.entities[std::mem::take(&mut pool.used)..] {
            if let Ok((_, mut visibility)) = staged.get_mut(entity) {
                visibility.set_if_neq(Visibility::Hidden);
            }
        }
    }
}
