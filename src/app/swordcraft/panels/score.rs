//! Swordcraft's part of the top bar: the scoreboard, and the View menu.

use bevy_egui::egui::{Align, Align2, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, pos2, vec2};

use super::side_text;
use crate::{
    app::{
        shell::{theme, widgets::faint},
        swordcraft::{palette, playback::Playback},
    },
    games::swordcraft::{
        model::{Side, seconds},
        replay::clock,
        sim::Objective,
    },
    session::{Graphics, Preferences},
    text::{Vocabulary, counted},
};

/// The scoreboard's greatest width, and that of the clock in its middle, in logical pixels.
const WIDTHS: (f32, f32) = (440.0, 62.0);

/// Each side's score, or with none its number standing, on either side of the clock. Under each is a bar of its strength.
pub fn show(ui: &mut Ui, playback: &Playback) {
    let (recording, tick) = (playback.recording(), playback.tick());
    let (frame, room) = (recording.frame(tick), ui.available_rect_before_wrap());
    let board = Rect::from_center_size(room.center(), vec2(WIDTHS.0.min(room.width() - 8.0), room.height()));
    let middle = Rect::from_center_size(board.center(), vec2(WIDTHS.1, board.height()));
    ui.allocate_rect(room, Sense::hover());
    let write = |ui: &mut Ui, area: Rect, align: Align, words: RichText| {
        let layout = Layout::top_down(align);
        let label = Label::new(words).extend();
        ui.new_child(UiBuilder::new().max_rect(area).layout(layout)).add(label).rect
    };
    ui.painter().rect_filled(middle.shrink2(vec2(4.0, 3.0)), theme::ROUNDING, theme::GROUND);
    write(
        ui,
        middle.with_min_y(middle.center().y - 9.0),
        Align::Center,
        RichText::new(clock(tick)).size(theme::HEADING),
    );
    for side in Side::BOTH {
        let (area, inner, align) = match side {
            Side::Gold => (board.with_max_x(middle.left() - 4.0), Align2::RIGHT_BOTTOM, Align::Max),
            Side::Blue => (board.with_min_x(middle.right() + 4.0), Align2::LEFT_BOTTOM, Align::Min),
        };
        let (up, heads) = (frame.standing[side], recording.deployment.head_count(side) as u32);
        let bar = |share: f32| inner.align_size_within_rect(vec2(area.width() * share, 3.0), area);
        ui.painter().rect_filled(bar(1.0), 1.5, theme::WELL);
        ui.painter().rect_filled(bar(up as f32 / heads as f32), 1.5, palette::ink(side));

        let figure = frame.score.map_or(up, |score| score[side]).to_string();
        let figure = write(ui, area.translate(vec2(0.0, 1.0)), align, side_text(side, figure).size(theme::DISPLAY));
        let beside = match side {
            Side::Gold => area.with_max_x(figure.left() - 8.0),
            Side::Blue => area.with_min_x(figure.right() + 8.0),
        };
        let goal = match frame.objective {
            Objective::Points { goal: Some(goal), .. } => format!(", to {:.0}", seconds(goal)),
            _ => String::new(),
        };
        let (title, detail) = match frame.score {
            Some(_) => (format!("{}'s score{goal}", side.title()), format!("{up} up · {} down", heads - up)),
            None => {
                let seams = counted(recording.seams(side, tick) as u32, "seam");
                (format!("{} standing", side.title()), format!("{} down · {seams}", heads - up))
            }
        };
        write(ui, beside, align, side_text(side, title).small());
        write(ui, Rect::from_min_max(pos2(beside.left(), beside.top() + 13.0), beside.max), align, faint(detail));
    }
}

pub fn view_menu(ui: &mut Ui, preferences: &mut Preferences) {
    ui.checkbox(&mut preferences.shows_seams, "Seams (red)");
    ui.checkbox(&mut preferences.shows_lefties, "Left-handers (pink rings)");
    ui.checkbox(&mut preferences.shows_orders, "Banners and orders");
    ui.checkbox(&mut preferences.shows_names, "People's names, from afar too");
    ui.checkbox(&mut preferences.shows_pips, "Hit points");
    let mut shows_chances = !preferences.hides_chances;
    ui.checkbox(&mut shows_chances, "Gold's chance, on the timeline");
    preferences.hides_chances = !shows_chances;
    ui.separator();

    ui.label("Graphics");
    ui.radio_value(&mut preferences.graphics, Graphics::Automatic, "Automatic");
    ui.radio_value(&mut preferences.graphics, Graphics::Low, "Low");
    ui.radio_value(&mut preferences.graphics, Graphics::High, "High: shadows, smooth edges");
}
