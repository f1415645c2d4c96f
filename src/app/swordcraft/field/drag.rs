//! The drag in progress on the field, and the edit that it makes when it ends.

use bevy::prelude::{Resource, Vec2};
use bevy_egui::egui;

use crate::{
    app::{
        shell::Shell,
        swordcraft::edits::{self, Landmark},
    },
    games::swordcraft::{
        deployment::{Deployment, SquadSpec},
        model::SquadId,
        scenario::TerrainFeature,
    },
};

/// Distance from a squad's anchor to its rotation handle, in metres.
const HANDLE_AHEAD: f32 = 3.5;
/// Radius of a squad's rotation handle, in metres.
pub const HANDLE_RADIUS: f32 = 0.8;

/// The state of the pointer on the field, which the overlays preview.
#[derive(Resource, Default)]
pub struct Drag {
    /// The field position under the pointer.
    pub hover: Option<Vec2>,
    /// What a click would erase.
    pub erase_target: Option<Erasable>,
    pub target: Option<DragTarget>,
}

#[derive(Debug, Clone, Copy)]
pub enum Erasable {
    /// A point or a spawn, and its position.
    Landmark(Landmark, Vec2),
    /// An index into the scenario's terrain.
    Terrain(usize),
}

/// What is being dragged with the primary button.
#[derive(Debug, Clone, Copy)]
pub enum DragTarget {
    /// Nothing was grabbed, so the drag orbits the camera. It may still turn out to be a click.
    Camera {
        pressed_at: egui::Pos2,
    },
    Terrain(TerrainFeature),
    Squad {
        id: SquadId,
        /// Offset of the grabbed point from the squad's anchor, or `None` if the rotation handle was grabbed.
        grab_offset: Option<Vec2>,
        at: Vec2,
        facing: Vec2,
    },
    Landmark {
        which: Landmark,
        at: Vec2,
    },
}

impl Drag {
    pub fn is_editing(&self) -> bool {
        !matches!(self.target, None | Some(DragTarget::Camera { .. }))
    }
}

/// The field position of a squad's rotation handle.
pub fn rotation_handle(unit: &SquadSpec) -> Vec2 {
    unit.anchor + unit.facing * HANDLE_AHEAD
}

impl DragTarget {
    pub fn move_to(&mut self, spot: Vec2, arena: Vec2) {
        match self {
            Self::Camera { .. } => {}
            Self::Terrain(TerrainFeature { to: at, .. }) | Self::Landmark { at, .. } => *at = edits::snap(spot, arena),
            Self::Squad { grab_offset: Some(grab_offset), at, .. } => *at = edits::snap(spot - *grab_offset, arena),
            Self::Squad { grab_offset: None, at, facing, .. } => *facing = (spot - *at).normalize_or(*facing),
        }
    }

    /// Ends the drag, and makes its edit to the scenario.
    pub fn release(self, shell: &mut Shell, deployment: &Deployment) {
        match self {
            Self::Camera { .. } => {}
            Self::Terrain(feature) if feature.has_size() => {
                shell.edit_with::<Deployment>(None, |draft| draft.terrain.push(feature))
            }
            Self::Terrain(feature) => {
                shell.notice = Some(format!("Drag across the field to draw the {}.", feature.kind))
            }
            Self::Landmark { which, at } => shell.edit_with::<Deployment>(None, |draft| which.put(draft, at)),
            Self::Squad { id, at, facing, .. } => {
                let has_moved = |unit: &SquadSpec| unit.anchor.distance(at) > 0.4 || unit.facing != facing;
                if deployment.squads.get(id.index()).is_some_and(has_moved) {
                    shell.edit_with::<Deployment>(None, |draft| edits::deploy(draft, deployment.squad(id), at, facing));
                }
            }
        }
    }
}
