//! `open --screenshot`: waits for the picture to settle, saves it, and quits.

use std::{
    error::Error,
    io::Cursor,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
};

use bevy::{
    image::ImageFormat,
    prelude::*,
    render::{
        Render, RenderApp, RenderSet,
        camera::NormalizedRenderTarget,
        view::{
            ExtractedWindows, ViewTargetAttachments, prepare_view_targets,
            screenshot::{Screenshot, ScreenshotCaptured},
        },
    },
};

use crate::{
    app::shell::Shell,
    session::{Graphics, storage::folder::write_atomically},
};

/// Frames to wait for the panels to find their sizes, the camera its place, and the renderer its pipelines.
const SETTLING_FRAMES: u32 = 10;

/// Makes the app save a screenshot to `path` and exit. The returned channel gets the outcome before the exit.
pub fn take_and_exit(app: &mut App, path: PathBuf) -> Receiver<Result<(), String>> {
    app.world_mut().resource_mut::<Shell>().preferences.graphics = Graphics::High;

    let include_panels = include_panels.after(prepare_view_targets).in_set(RenderSet::ManageViews);
    app.sub_app_mut(RenderApp).add_systems(Render, include_panels);

    let (sender, outcome) = channel();
    app.add_observer(move |captured: Trigger<ScreenshotCaptured>, mut exit: EventWriter<AppExit>| {
        let saved = save(captured.event().0.clone(), &path)
            .map_err(|error| format!("{}: {error}; choose another folder", path.display()));
        let _ = sender.send(saved);
        exit.send(AppExit::Success);
    });
    app.add_systems(Update, |mut commands: Commands, mut frames: Local<u32>| {
        *frames += 1;
        if *frames == SETTLING_FRAMES {
            commands.spawn(Screenshot::primary_window());
        }
    });
    outcome
}

fn save(image: Image, path: &Path) -> Result<(), Box<dyn Error>> {
    let (mut png, format) = (Cursor::new(Vec::new()), ImageFormat::Png.as_image_crate_format());
    image.try_into_dynamic()?.to_rgb8().write_to(&mut png, format.ok_or("this build has no PNG")?)?;
    Ok(write_atomically(path, png.get_ref())?)
}

/// Puts the egui panels in the screenshot. Bevy points the cameras at a texture of its own, but bevy_egui 0.33 draws
/// straight to the window, so this points the window at that texture too.
fn include_panels(attachments: Res<ViewTargetAttachments>, mut windows: ResMut<ExtractedWindows>) {
    for (target, attachment) in attachments.iter() {
        if let NormalizedRenderTarget::Window(window) = target
            && let Some(window) = windows.get_mut(&window.entity())
        {
            window.swap_chain_texture_view = Some(attachment.view.clone());
        }
    }
}
