//! The Squads tab: what each squad is doing at the current moment, why, and how its AI scored each order.

use bevy_egui::egui::{self, Align, CollapsingHeader, Color32, Grid, Label, Layout, RichText, Sense, Ui, UiBuilder};

use super::side_text;
use crate::{
    app::{
        shell::widgets::{bar, hint, if_in_sight},
        swordcraft::{palette, playground::Playground, view::Selection},
    },
    games::swordcraft::{
        model::SquadId,
        replay::{Decision, Recording, clock, order_and_reason, reason},
    },
    text::Vocabulary,
};

const RECENT_ORDERS: usize = 5;
/// With more squads than this, each warband starts folded.
const MAX_UNFOLDED_SQUADS: usize = 10;
/// How many order scores a squad shows when it is not selected.
const LEADING_SCORES: usize = 2;

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    let Playground { playback, view, .. } = playground;
    let (recording, tick) = (playback.recording(), playback.tick());
    let chosen = view.selection.map(|selection| selection.squad);
    let last_chosen = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id()), chosen));
    hint(ui, "Click a squad to give it orders, and for all its scores.");
    let deployment = &recording.deployment;
    let mut squad = |ui: &mut Ui, id: SquadId| {
        let is_chosen = chosen == Some(id);
        if_in_sight(ui, id.0, is_chosen, |ui| {
            let fill = if is_chosen { Color32::from_rgb(48, 56, 68) } else { Color32::from_rgb(33, 37, 45) };
            let card = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
                let frame = egui::Frame::new().fill(fill).corner_radius(5).inner_margin(6);
                frame.show(ui, |ui| card(ui, recording, id, tick, is_chosen));
            });
            if card.response.clicked() {
                view.selection = (!is_chosen).then_some(Selection::of_squad(id));
            }
            if is_chosen && last_chosen != chosen {
                card.response.scroll_to_me(None);
            }
        });
    };
    for (place, warband) in deployment.warbands.iter().enumerate() {
        let squads = || deployment.squad_ids().filter(|&id| deployment.squad(id).warband == place);
        if warband.name.is_none() {
            squads().for_each(|id| squad(ui, id));
            continue;
        }
        let poses = &recording.frame(tick).poses;
        let fighters = || squads().flat_map(|id| deployment.squad(id).fighters());
        let standing = fighters().filter(|id| poses[id.index()].is_up()).count();
        let title = format!("{} ({standing} of {}), {}", warband.title(), fighters().count(), warband.doctrine);
        let is_newly_chosen = last_chosen != chosen && squads().any(|id| chosen == Some(id));
        CollapsingHeader::new(RichText::new(title).size(14.0).color(palette::warband(warband)))
            .id_salt(place)
            .default_open(deployment.squads.len() <= MAX_UNFOLDED_SQUADS)
            .open(is_newly_chosen.then_some(true))
            .show_unindented(ui, |ui| squads().for_each(|id| squad(ui, id)));
    }
}

fn card(ui: &mut Ui, recording: &Recording, id: SquadId, tick: u32, is_chosen: bool) {
    let (unit, decision) = (recording.deployment.squad(id), recording.decision(id, tick));
    let poses = &recording.frame(tick).poses;
    let standing = unit.fighters().filter(|id| poses[id.index()].is_up()).count();
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 13.0;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.strong(match decision.joined {
                _ if standing == 0 => "All down",
                Some(_) => "Fallen in",
                None => decision.order.doing(),
            });
            let name = side_text(unit.side, format!("{} ({standing} of {})", unit.name, unit.fighters().len()));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
        });
    });
    if standing == 0 {
        return;
    }
    if let Some(line) = decision.joined {
        return drop(
            ui.label(format!("Too few to stand alone, and now part of {}", recording.deployment.squad(line).name)),
        );
    }
    if let Some(told) = decision.told {
        ui.colored_label(palette::HEALING, format!("Ordered: {told} · own choice: {}", decision.chosen));
    }
    if let Some(mut why) = reason(&recording.deployment, id, decision) {
        if let Some(initial) = why.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        ui.label(why);
    }
    scores(ui, decision, palette::ink(unit.side).into(), if is_chosen { usize::MAX } else { LEADING_SCORES });
    if is_chosen {
        let earlier = |decision: &&Decision| decision.since.checked_sub(1).map(|before| recording.decision(id, before));
        for decision in std::iter::successors(Some(decision), earlier).take(RECENT_ORDERS) {
            let order = order_and_reason(&recording.deployment, id, recording.decision(id, decision.since));
            hint(ui, format!("{}  {order}", clock(decision.since)));
        }
    }
}

fn scores(ui: &mut Ui, decision: &Decision, colour: Color32, most: usize) {
    let mut scores: Vec<_> = decision.percents.into_iter().filter(|&(_, percent)| percent > 0).collect();
    scores.sort_by_key(|&(order, percent)| (order != decision.order, std::cmp::Reverse(percent)));
    Grid::new("scores").min_col_width(20.0).min_row_height(12.0).spacing([6.0, 1.0]).show(ui, |ui| {
        for &(order, percent) in scores.iter().take(most) {
            let fill = if order == decision.order { colour } else { Color32::from_gray(120) };
            bar(ui, 170.0, f64::from(percent) / 100.0, None, fill);
            ui.label(RichText::new(format!("{percent}  {}", order.title())).small());
            ui.end_row();
        }
    });
}
