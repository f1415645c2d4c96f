//! The Squads tab: what each commander and squad is doing at the current moment, why, and how its AI scored each choice.

use bevy_egui::egui::{
    Align, Color32, Grid, Label, Layout, RichText, Sense, Ui, UiBuilder,
    collapsing_header::{CollapsingState, paint_default_icon},
};

use super::side_text;
use crate::{
    app::{
        shell::{
            theme,
            widgets::{bar, hint, if_in_sight},
        },
        swordcraft::{palette, playground::Playground, view::Selection},
    },
    games::swordcraft::{
        model::SquadId,
        replay::{CommanderStatus, Decision, Recording, clock, order_and_reason},
    },
    text::{Vocabulary, capitalised},
};

const RECENT_ORDERS: usize = 5;
/// How many of a commander's scores are shown.
const LEADING_MOVES: usize = 3;

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    let Playground { playback, view, .. } = playground;
    let (recording, tick) = (playback.recording(), playback.tick());
    let chosen = view.selection.map(|selection| selection.squad);
    let last_chosen = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id()), chosen));
    ui.spacing_mut().item_spacing.y = 4.0;
    hint(ui, "What your squads are doing, and why. Click one to give it orders.");
    let deployment = &recording.deployment;
    let mut squad = |ui: &mut Ui, id: SquadId| {
        let is_chosen = chosen == Some(id);
        if_in_sight(ui, id.0, is_chosen, |ui| {
            let fill = if is_chosen { theme::WELL } else { theme::CARD };
            let card = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
                theme::card().fill(fill).inner_margin(6).show(ui, |ui| card(ui, recording, id, tick, is_chosen));
            });
            if card.response.clicked() {
                view.selection = (!is_chosen).then_some(Selection::of_squad(id));
            }
            if is_chosen && last_chosen != chosen {
                card.response.scroll_to_me(None);
            }
        });
    };
    for (index, warband) in deployment.warbands.iter().enumerate() {
        let status = recording.commander(index, tick);
        let is_chosen = chosen.is_some_and(|id| deployment.squad(id).warband == index);
        let title = RichText::new(&status.title).color(palette::warband(warband));
        // The commander stays in sight when the squads are folded away.
        let mut fold = CollapsingState::load_with_default_open(ui.ctx(), ui.id().with(index), true);
        if is_chosen && last_chosen != chosen {
            fold.set_open(true);
        }
        ui.horizontal(|ui| (fold.show_toggle_button(ui, paint_default_icon), ui.add(Label::new(title).truncate())));
        ui.push_id(("commander", index), |ui| commander(ui, &status, is_chosen, palette::ink(warband.side).into()));
        fold.show_body_unindented(ui, |ui| recording.squads(index, tick).for_each(|id| squad(ui, id)));
    }
}

fn commander(ui: &mut Ui, status: &CommanderStatus, shows_scores: bool, colour: Color32) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(RichText::new(format!("Commander: {}", status.what)).small());
    if !status.why.is_empty() {
        hint(ui, capitalised(&status.why));
    }
    if shows_scores && status.scores.len() > 1 {
        scores(ui, status.scores.iter().take(LEADING_MOVES).map(|&(kind, percent)| (kind.title(), percent)), colour);
    }
}

fn card(ui: &mut Ui, recording: &Recording, id: SquadId, tick: u32, is_chosen: bool) {
    let (unit, decision, status) =
        (recording.deployment.squad(id), recording.decision(id, tick), recording.squad(id, tick));
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 13.0;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            hint(ui, format!("{} of {}", status.standing, status.size));
            let name = Label::new(side_text(unit.side, &unit.name)).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
        });
    });
    ui.label(status.doing);
    if let Some(why) = status.why {
        hint(ui, capitalised(&why));
    }
    if decision.standing == 0 {
        return;
    }
    if let Some(told) = decision.told {
        ui.colored_label(palette::HEALING, format!("Ordered: {told} · own choice: {}", decision.chosen));
    }
    if !is_chosen {
        return;
    }
    let mut orders: Vec<_> = decision.percents.into_iter().filter(|&(_, percent)| percent > 0).collect();
    orders.sort_by_key(|&(order, percent)| (order != decision.order, std::cmp::Reverse(percent)));
    scores(ui, orders.into_iter().map(|(order, percent)| (order.title(), percent)), palette::ink(unit.side).into());
    let earlier = |decision: &&Decision| decision.since.checked_sub(1).map(|before| recording.decision(id, before));
    for decision in
        std::iter::successors(Some(decision), earlier).take(RECENT_ORDERS).take_while(|decision| decision.standing > 0)
    {
        let order = order_and_reason(&recording.deployment, id, recording.decision(id, decision.since));
        hint(ui, format!("{}  {order}", clock(decision.since)));
    }
}

/// A bar for each score. The first is of what was chosen, and has the colour.
fn scores(ui: &mut Ui, scores: impl Iterator<Item = (String, u8)>, colour: Color32) {
    Grid::new("scores").min_col_width(20.0).min_row_height(12.0).spacing([6.0, 1.0]).show(ui, |ui| {
        for (index, (title, percent)) in scores.enumerate() {
            bar(ui, 80.0, f64::from(percent) / 100.0, None, if index == 0 { colour } else { theme::EDGE });
            ui.label(RichText::new(format!("{percent}  {title}")).small());
            ui.end_row();
        }
    });
}
