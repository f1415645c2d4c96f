//! The bottom bar while setting up: the tools that work on the field, and the way on to the battle.

use bevy_egui::egui::{Align, Layout, Ui};
use icondata_lu::{
    LuBrickWall, LuEraser, LuFence, LuFlag, LuFootprints, LuMountain, LuMousePointer2, LuMove, LuPlay, LuRows4, LuTent,
    LuTrash2, LuTrees, LuWaves,
};

use crate::{
    app::{
        shell::{
            Shell,
            icons::labelled,
            layout::{is_narrow_window, is_wide_window},
            widgets::Explained,
        },
        swordcraft::{
            playground::Playground,
            view::{AppMode, Tool},
        },
    },
    games::swordcraft::{deployment::Deployment, model::Side, scenario::Terrain},
    text::Vocabulary,
};

/// Returns the mode to go on to.
pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) -> Option<AppMode> {
    ui.spacing_mut().interact_size.y = 30.0;
    ui.spacing_mut().item_spacing = [if is_wide_window(ui.ctx()) { 2.0 } else { 0.0 }, 2.0].into();
    let start = |ui: &mut Ui| ui.add(labelled(LuPlay.data, "Lay on").accented(true)).on_hover_text("Watch the battle");
    let row = ui.horizontal_wrapped(|ui| {
        tools(ui, shell, playground);
        match is_narrow_window(ui.ctx()) || ui.available_size_before_wrap().x < 100.0 {
            true => start(ui),
            false => ui.with_layout(Layout::right_to_left(Align::Center), start).inner,
        }
    });
    row.inner.clicked().then_some(AppMode::Watch)
}

fn tools(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    let held = &mut playground.view.tool;
    let mut offer = |ui: &mut Ui, tool: Tool, icon, title: &str, meaning: &str| {
        if ui.add(labelled(icon, title).chosen(*held == tool)).explained(meaning).clicked() {
            *held = if *held == tool { Tool::Look } else { tool };
        }
    };
    offer(ui, Tool::Look, LuMousePointer2.data, "Look", "Drag to orbit, and click someone");
    offer(ui, Tool::Deploy, LuMove.data, "Move", "Drag a squad, a point, a flag or a spawn");
    ui.separator();
    for &kind in Terrain::ALL {
        let icon = match kind {
            Terrain::Wall => LuBrickWall.data,
            Terrain::Fence => LuFence.data,
            Terrain::Water => LuWaves.data,
            Terrain::Bridge => LuRows4.data,
            Terrain::Forest => LuTrees.data,
            Terrain::Mud => LuFootprints.data,
            Terrain::Hill => LuMountain.data,
        };
        offer(ui, Tool::Draw(kind), icon, &kind.title(), kind.effect());
    }
    ui.separator();
    offer(ui, Tool::Point, LuFlag.data, "Point", "Add a point to hold");
    for side in Side::BOTH {
        offer(ui, Tool::Spawn(side), LuTent.data, &format!("{} spawn", side.title()), "Where the fallen come back");
    }
    ui.separator();
    offer(ui, Tool::Erase, LuEraser.data, "Erase", "Click a piece of terrain, a point or a spawn");
    let has_terrain = !playground.scenario.written().terrain.is_empty();
    if ui.add_enabled(has_terrain, labelled(LuTrash2.data, "Clear")).on_hover_text("Remove all terrain").clicked() {
        shell.edit_with::<Deployment>(None, |draft| draft.terrain.clear());
    }
}
