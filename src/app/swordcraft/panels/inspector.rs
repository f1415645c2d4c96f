//! The card for a fighter who has been clicked.

use bevy_egui::egui::{Area, Context, Id, Rect, Ui, vec2};
use icondata_lu::{LuEye, LuVideo};

use super::side_text;
use crate::{
    app::{
        shell::{icons::labelled, theme, widgets::hint},
        swordcraft::{
            playground::Playground,
            view::{AppMode, Shot},
        },
    },
    games::swordcraft::{
        model::{Cover, FighterId, Hand, Shield, Snapshot},
        replay::{Activity, Recording},
    },
    text::Vocabulary,
};

pub fn show(ctx: &Context, field: Rect, playground: &mut Playground) {
    let Some(id) = playground.view.selection.and_then(|selection| selection.fighter) else { return };
    Area::new(Id::new("inspector")).fixed_pos(field.left_top() + vec2(8.0, 8.0)).show(ctx, |ui| {
        theme::floating().show(ui, |ui| {
            ui.set_width(244.0);
            card(ui, playground.playback.recording(), playground.playback.tick(), id);
            ui.horizontal(|ui| {
                for (shot, icon, title) in
                    [(Shot::Shoulder, LuVideo.data, "Over the shoulder"), (Shot::Eyes, LuEye.data, "Their eyes")]
                {
                    if ui.add(labelled(icon, title).filled().chosen(playground.view.is_following_with(shot))).clicked()
                    {
                        playground.enter(AppMode::Watch);
                        playground.view.toggle(shot);
                    }
                }
            });
        });
    });
}

fn card(ui: &mut Ui, recording: &Recording, tick: u32, id: FighterId) {
    let deployment = &recording.deployment;
    let (spec, pose) = (deployment.fighter(id), recording.frame(tick).poses[id.index()]);
    let gear = spec.gear;
    ui.label(side_text(spec.side, deployment.name_of(id)).size(theme::HEADING));
    ui.label(format!("{}, {}", gear.kit.title(), spec.hand));
    let squad = &deployment.squad(pose.squad()).name;
    hint(ui, format!("{}, {}, {}; in {squad}", gear.armour.title(), gear.helm, gear.skill));
    let sidearm = if pose.activity == Activity::Sidearm { ", short sword drawn" } else { "" };
    ui.strong(format!("{} of {} HP{sidearm}", pose.hp, spec.hit_points));
    ui.strong(pose.doing_and_why(recording.decision(pose.squad(), tick).order));
    if !pose.is_up() {
        return;
    }
    let snapshot = recording.snapshot(tick);
    ui.label(format!("Cover: {}", own_cover(&snapshot, id)));
    let Some(target) = pose.target() else { return drop(ui.label("Target: nobody near")) };
    let meets = match snapshot.cover(target, snapshot[id].weapon_hand()) {
        Cover::Covered => "at a shield",
        Cover::Open => "at their open side",
        Cover::Unshielded => "who can only parry",
        Cover::Behind => "from behind",
    };
    ui.label(format!("Target: {}, {meets}", deployment.name_of(target)));
}

fn own_cover(snapshot: &Snapshot, id: FighterId) -> String {
    let weapon_side = if snapshot[id].hand == Hand::Right { "right" } else { "left" };
    match (
        snapshot[id].shield.map(|shield| if shield == Shield::Buckler { "buckler" } else { "shield" }),
        snapshot.is_guarded(id),
    ) {
        (None, _) => "no shield".into(),
        (Some(own), true) => format!("own {own}, and a neighbour's shield on the {weapon_side}"),
        (Some(own), false) => format!("own {own}; the {weapon_side} is open"),
    }
}
