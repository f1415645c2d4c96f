//! The timeline to scrub through. It plots each side's strength or score, Gold's chance, the key events and the orders.

use bevy_egui::egui::{
    self, AboveOrBelow, Align, Color32, CursorIcon, Label, Layout, Mesh, PopupCloseBehavior, Rect, RichText, Sense,
    Shape, Stroke, Ui, UiBuilder, pos2, vec2,
};

use crate::{
    analysis::chances::ChancePoint,
    app::{
        shell::{Shell, entry::number, layout::is_narrow_window, theme, widgets::faint},
        swordcraft::{
            palette,
            playback::Playback,
            playground::Playground,
            win_chances::{OrderEffect, WinChances},
        },
    },
    batch::Estimate,
    forms::editing,
    games::swordcraft::{
        deployment::Deployment,
        model::{Side, seconds, ticks},
        replay::{AccountLine, Frame, Recording, StoryBeat, clock},
        scenario::{CUE_SECONDS, Command, Cue},
    },
    text::Vocabulary,
};

/// The timeline's height with its key, and the key's, in logical pixels.
pub const HEIGHT: f32 = 47.0;
const KEY_HEIGHT: f32 = 15.0;
/// How near the pointer must be to an event's mark to pick it, in logical pixels.
const MARK_PICK_DISTANCE: f32 = 4.0;
const MARGIN: egui::Vec2 = vec2(6.0, 3.0);
/// The size of the pennant that marks an order, in logical pixels.
const PENNANT: egui::Vec2 = vec2(16.0, 18.0);

pub fn show(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    let playback = &playground.playback;
    let readings = playback.outlook.as_ref().map_or(Vec::new(), |outlook| outlook.readings());
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (top, frame) = whole.split_top_bottom_at_y(whole.top() + KEY_HEIGHT);
    let has_chances = !shell.preferences.hides_chances
        && WinChances::supports(playground.shown_scenario())
        && !playground.view.is_screenshot;
    let mut row = ui.new_child(UiBuilder::new().max_rect(top).layout(Layout::left_to_right(Align::Min)));
    key(&mut row, playback, has_chances.then_some(&readings));
    let response = ui.interact(frame, ui.id().with("track"), Sense::click_and_drag());
    draw(ui, frame, playback, &readings);
    scrub(frame, response, playground);
    if playground.variant.is_none() {
        orders(ui, shell, &mut playground.playback, frame.shrink2(MARGIN));
    }
}

fn marks(recording: &Recording) -> impl Iterator<Item = AccountLine> {
    recording.story.iter().filter(|(_, beat)| beat.is_key()).map(|&(tick, beat)| AccountLine { tick, beat })
}

fn draw(ui: &Ui, frame: Rect, playback: &Playback, readings: &[ChancePoint]) {
    let (rect, painter, recording) = (frame.shrink2(MARGIN), ui.painter(), playback.recording());
    let length = recording.latest.max(1) as f32;
    let x = |tick: f32| rect.left() + rect.width() * tick / length;
    painter.rect_filled(frame, 4.0, theme::GROUND);
    painter.rect_filled(frame.with_max_x(x(playback.moment())), 4.0, theme::WELL);

    let frames = recording.frames();
    let plotted = |frame: &Frame| frame.score.unwrap_or(frame.standing);
    let most = frames.iter().flat_map(|frame| plotted(frame).into_values()).max().unwrap_or(0).max(1) as f32;
    for side in Side::BOTH {
        let sampled = frames.iter().step_by(frames.len().div_ceil(300)).chain(frames.last());
        let points = sampled.map(|frame| {
            pos2(x(frame.tick as f32), rect.bottom() - rect.height() * plotted(frame)[side] as f32 / most)
        });
        painter.add(Shape::line(points.collect(), Stroke::new(1.5, palette::ink(side))));
    }
    curve(ui, rect, readings, x);
    let mut drawn_to = f32::MIN;
    for mark in marks(recording) {
        // In a long battle many marks fall on the same spot.
        if x(mark.tick as f32) < drawn_to + 2.0 {
            continue;
        }
        drawn_to = x(mark.tick as f32);
        let colour = mark.side(&recording.deployment).map_or(Color32::WHITE, |side| palette::ink(side).into());
        painter.circle_filled(pos2(x(mark.tick as f32), rect.bottom()), 2.0, colour);
    }
    painter.vline(x(playback.moment()), frame.y_range(), Stroke::new(2.0, theme::ACCENT));
}

/// Says what the lines are, each in its colour, and Gold's chance at the last reading before the playhead.
fn key(ui: &mut Ui, playback: &Playback, readings: Option<&[ChancePoint]>) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let is_cramped = is_narrow_window(ui.ctx());
    let mut entry = |words: String, colour: Color32| {
        let (dash, _) = ui.allocate_exact_size(vec2(12.0, KEY_HEIGHT - 2.0), Sense::hover());
        ui.painter().hline(dash.x_range(), dash.center().y, Stroke::new(2.0, colour));
        ui.add(Label::new(faint(words)).truncate());
        ui.add_space(6.0);
    };
    let what = if playback.recording().deployment.scenario.has_a_score() { "score" } else { "standing" };
    for side in Side::BOTH {
        entry(if is_cramped { side.title() } else { format!("{} {what}", side.title()) }, palette::ink(side).into());
    }
    let Some(readings) = readings else { return };
    let last = readings.iter().rfind(|reading| !reading.is_the_end() && ticks(reading.seconds) <= playback.tick());
    let words = last.map(|from| format!("Gold's chance from {}: {}", clock(ticks(from.seconds)), figures(from.chance)));
    entry(words.unwrap_or("Working out Gold's chance...".into()), Color32::WHITE);
}

fn scrub(frame: Rect, response: egui::Response, playground: &mut Playground) {
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let (rect, recording) = (frame.shrink2(MARGIN), playground.playback.recording());
    let length = recording.latest.max(1) as f32;
    let x = |tick: f32| egui::remap(tick, 0.0..=length, rect.x_range());
    let miss = |mark: &AccountLine| (x(mark.tick as f32) - pointer.x).abs();
    let mark =
        marks(recording).filter(|mark| miss(mark) < MARK_PICK_DISTANCE).min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let tick = egui::remap_clamp(pointer.x, rect.x_range(), 0.0..=length);
    let told = mark.map(|mark| format!("{}  {}", clock(mark.tick), mark.text(recording)));
    if let Some(mark) = mark.filter(|_| response.clicked()) {
        playground.jump_to(mark);
    } else if response.clicked() || response.dragged() || response.drag_stopped() {
        playground.playback.pause_at(tick);
    }
    response.on_hover_text_at_pointer(told.unwrap_or_else(|| clock(tick as u32)));
}

/// Draws Gold's chance as a line, and its confidence interval as a band. `x` maps a tick to the screen.
fn curve(ui: &Ui, rect: Rect, readings: &[ChancePoint], x: impl Fn(f32) -> f32) {
    let at = |reading: &ChancePoint, chance: f64| {
        pos2(x(ticks(reading.seconds) as f32), rect.bottom() - rect.height() * chance as f32)
    };
    let mut band = Mesh::default();
    for (first, reading) in (0..).step_by(2).zip(readings) {
        for end in [reading.chance.low, reading.chance.high] {
            band.colored_vertex(at(reading, end), Color32::from_white_alpha(22));
        }
        if first > 0 {
            band.add_triangle(first - 2, first - 1, first);
            band.add_triangle(first - 1, first, first + 1);
        }
    }
    ui.painter().add(band);
    ui.painter().add(Shape::line(
        readings.iter().map(|reading| at(reading, reading.chance.p)).collect(),
        Stroke::new(1.5, Color32::WHITE),
    ));
}

fn figures(chance: Estimate) -> String {
    format!("{:.0}% ({:.0} to {:.0})", 100.0 * chance.p, 100.0 * chance.low, 100.0 * chance.high)
}

/// What the last order did to Gold's chance, once that is known.
pub fn order_effect(playback: &Playback) -> Option<RichText> {
    let OrderEffect { seconds, with, without } = playback.outlook.as_ref()?.order_effect()?;
    let colour = match with.clearly_differs(without, 1) {
        true if with.p > without.p => theme::GOOD,
        true => theme::WARNING,
        false => theme::TEXT,
    };
    let (moment, with, without) = (clock(ticks(seconds)), figures(with), figures(without));
    Some(RichText::new(format!("With the order at {moment}, Gold wins {with}. Without it, {without}.")).color(colour))
}

/// Draws a pennant for each order: at its time, or else where it was first heard, or else at the end. A click opens the
/// order's menu, and a timed order can be dragged.
fn orders(ui: &mut Ui, shell: &mut Shell, playback: &mut Playback, rect: Rect) {
    let recording = playback.recording();
    let (length, mut taken, mut jump_to) = (recording.latest.max(1) as f32, Vec::<Rect>::new(), None);
    let tick_of = |place: usize, command: &Command| match command.cue {
        Cue::At { seconds } => Some(ticks(seconds)),
        _ => recording
            .story
            .iter()
            .find(|(_, beat)| matches!(*beat, StoryBeat::Heard { command, .. } if command == place))
            .map(|heard| heard.0),
    };
    editing::<Deployment, _>(ui, shell, |ui, draft, _| {
        let mut removed = None;
        for (place, command) in draft.commands.iter_mut().enumerate() {
            let tick = tick_of(place, command).map_or(length, |tick| tick as f32);
            let left = egui::remap_clamp(tick, 0.0..=length, rect.x_range()).min(rect.right() - PENNANT.x);
            let mut spot = Rect::from_min_size(pos2(left, rect.top()), PENNANT);
            while taken.iter().any(|other| other.shrink(1.0).intersects(spot)) {
                spot = spot.translate(vec2(if left < rect.center().x { PENNANT.x } else { -PENNANT.x }, 0.0));
            }
            taken.push(spot);
            let (id, words) = (ui.id().with(("order", place)), command.to_string());
            let response =
                ui.interact(spot, id, Sense::click_and_drag()).on_hover_cursor(CursorIcon::Grab).on_hover_text(&words);
            response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &words));
            if let (Cue::At { seconds: moment }, Some(pointer)) = (&mut command.cue, response.interact_pointer_pos()) {
                spot = if response.dragged() { spot.translate(vec2(pointer.x - spot.left(), 0.0)) } else { spot };
                // Edit only on release, because the edit changes the battle's length and so the timeline's scale.
                if response.drag_stopped() {
                    *moment = seconds(egui::remap_clamp(pointer.x, rect.x_range(), 0.0..=length) as u32).round();
                }
            }
            let colour = palette::ink(command.to.side);
            let flag =
                vec![spot.left_top(), pos2(spot.right(), spot.top() + 6.0), pos2(spot.left(), spot.top() + 12.0)];
            ui.painter().add(Shape::convex_polygon(flag, colour, Stroke::new(1.0, Color32::BLACK)));
            ui.painter().vline(spot.left(), rect.y_range(), Stroke::new(1.0, colour));
            if response.clicked() {
                ui.memory_mut(|memory| memory.toggle_popup(id.with("menu")));
                jump_to = Some(tick);
            }
            let closing = PopupCloseBehavior::CloseOnClickOutside;
            egui::popup_above_or_below_widget(ui, id.with("menu"), &response, AboveOrBelow::Above, closing, |ui| {
                ui.set_min_width(220.0);
                ui.strong(&words);
                ui.horizontal(|ui| {
                    if let Cue::At { seconds } = &mut command.cue {
                        ui.add(number(seconds, CUE_SECONDS, " s").prefix("At "));
                    }
                    if ui.button("Remove the order").clicked() {
                        removed = Some(place);
                        ui.memory_mut(|memory| memory.close_popup());
                    }
                });
            });
        }
        if let Some(place) = removed {
            draft.commands.remove(place);
        }
    });
    if let Some(tick) = jump_to {
        playback.pause_at(tick);
    }
}
