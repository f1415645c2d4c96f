//! Boxes that are typed in. What is typed is taken, or else the user is told why not.

use std::{hash::Hash, ops::RangeInclusive};

use bevy_egui::egui::{
    self, Button, Context, DragValue, Id, Key, Response, TextEdit, Ui, Widget, emath::Numeric, style::ScrollAnimation,
};

use super::theme::ERROR;
use crate::{
    forms::read_figure,
    game::Profile,
    report::Action,
    text::{MAX_RUNS, ParseError},
};

const COMPLAINT: &str = "complaint";
const LOADS: &str = "loads";

/// Tells the boxes how many scenarios have been loaded. What was typed for an earlier one is given up.
pub fn count_loads(ctx: &Context, loads: u64) {
    ctx.data_mut(|data| data.insert_temp(Id::new(LOADS), loads));
}

/// Why something typed in this frame was not taken.
pub fn take_complaint(ctx: &Context) -> Option<String> {
    ctx.data_mut(|data| data.remove_temp(Id::new(COMPLAINT)))
}

fn complain(ctx: &Context, why: String) {
    ctx.data_mut(|data| data.insert_temp(Id::new(COMPLAINT), why));
}

/// A figure to drag with a mouse, or to type as the scenario text would have it.
pub struct Number<'a, N> {
    value: &'a mut N,
    range: RangeInclusive<N>,
    prefix: &'a str,
    suffix: &'a str,
    speed: f64,
}

pub fn number<'a, N>(value: &'a mut N, range: RangeInclusive<N>, suffix: &'a str) -> Number<'a, N> {
    Number { value, range, prefix: "", suffix, speed: 0.2 }
}

impl<'a, N> Number<'a, N> {
    pub fn prefix(self, prefix: &'a str) -> Self {
        Self { prefix, ..self }
    }

    /// How much the figure changes for each point that the mouse is dragged.
    pub fn speed(self, speed: impl Into<f64>) -> Self {
        Self { speed: speed.into(), ..self }
    }
}

impl<N: Numeric> Widget for Number<'_, N> {
    fn ui(self, ui: &mut Ui) -> Response {
        let Self { value, range, prefix, suffix, speed } = self;
        let (ctx, is_touched) = (ui.ctx().clone(), ui.input(|input| input.any_touches()));
        let ends = [range.start(), range.end()].map(|end| end.to_f64());
        let read = move |typed: &str| {
            read_figure(typed, ends, N::INTEGRAL, [prefix, suffix]).map_err(|ParseError(why)| complain(&ctx, why)).ok()
        };
        let drag = DragValue::new(value).range(range).prefix(prefix).suffix(suffix).custom_parser(read);
        let drag = drag.speed(if is_touched { 0.0 } else { speed }).update_while_editing(false);
        let shown = |value: f64, _| format!("{}", value as f32);
        let response =
            ui.add(if N::INTEGRAL { drag.max_decimals(0) } else { drag.max_decimals(3).custom_formatter(shown) });
        // A finger that moves means to scroll.
        if is_touched && response.dragged() && !response.has_focus() {
            ui.scroll_with_delta_animation(response.drag_delta(), ScrollAnimation::none());
        }
        response
    }
}

/// A grid row for a figure that is either set or left alone. Ticking it starts from `usual`.
pub fn optional_number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<N>,
    usual: N,
    range: RangeInclusive<N>,
    suffix: &str,
) {
    let mut is_set = value.is_some();
    ui.checkbox(&mut is_set, label);
    let mut figure = value.unwrap_or(usual);
    let speed = ((range.end().to_f64() - range.start().to_f64()) / 400.0).clamp(0.02, 0.5);
    // "1 round", but "1 s".
    let suffix = suffix.strip_suffix('s').filter(|noun| figure.to_f64() == 1.0 && *noun != " ").unwrap_or(suffix);
    ui.add_enabled(is_set, number(&mut figure, range, suffix).speed(speed));
    *value = is_set.then_some(figure);
    ui.end_row();
}

/// A count with a button each side, for use beside a book or a board.
pub fn stepped<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let square = egui::Vec2::splat(ui.spacing().interact_size.y);
        if ui.add_enabled(*value > *range.start(), Button::new("−").min_size(square)).clicked() {
            *value = N::from_f64(value.to_f64() - 1.0);
        }
        ui.add(number(value, range.clone(), "").speed(0.1));
        if ui.add_enabled(*value < *range.end(), Button::new("+").min_size(square)).clicked() {
            *value = N::from_f64(value.to_f64() + 1.0);
        }
    });
}

/// The size of a batch.
pub fn runs(ui: &mut Ui, mut runs: u32, game: &Profile, suffix: &str) -> Option<Action> {
    ui.add(number(&mut runs, 1..=MAX_RUNS, suffix).speed(game.default_runs / 100))
        .changed()
        .then_some(Action::Runs(runs))
}

/// What is in a [`text_line`] and has not been taken.
#[derive(Clone)]
struct Typing {
    text: String,
    /// What the line showed when typing began. If that changes, the line is now another thing's, and the typing is dropped.
    over: String,
    /// How many scenarios had been loaded then. Another load also drops the typing.
    loads: u64,
    is_refused: bool,
}

/// A line of text that shows `current`, and hands what was typed to `take` once the user leaves it. What `take` refuses
/// stays in the box to be mended, and Esc gives it up.
pub fn text_line(
    ui: &mut Ui,
    id: impl Hash,
    width: f32,
    prompt: &str,
    current: &str,
    take: impl FnOnce(&str) -> Result<(), String>,
) {
    let (id, loads) = (ui.make_persistent_id(id), ui.data(|data| data.get_temp(Id::new(LOADS)).unwrap_or(0)));
    let typing =
        ui.data(|data| data.get_temp::<Typing>(id)).filter(|typing| typing.over == current && typing.loads == loads);
    let mut typing =
        typing.unwrap_or_else(|| Typing { text: current.into(), over: current.into(), loads, is_refused: false });
    let line = TextEdit::singleline(&mut typing.text).id(id).desired_width(width).hint_text(prompt);
    let response = ui.add(line.text_color_opt(typing.is_refused.then_some(ERROR)));
    // Taking the text while a mouse button is down could move what is being clicked. `Response::has_focus` would not do
    // here: it is false while the window has no focus, and in a browser the page's own field has the focus.
    let is_at_rest = !ui.memory(|memory| memory.has_focus(id)) && !ui.input(|input| input.pointer.any_down());
    let was_left = is_at_rest && (!typing.is_refused || response.lost_focus());
    typing.is_refused &= !response.changed();
    let mut is_kept = typing.text != current;
    if is_kept && was_left {
        let is_given_up = ui.input(|input| input.key_pressed(Key::Escape));
        typing.is_refused = !is_given_up && take(&typing.text).map_err(|why| complain(ui.ctx(), why)).is_err();
        is_kept = typing.is_refused;
    }
    ui.data_mut(|data| if is_kept { data.insert_temp(id, typing) } else { data.remove::<Typing>(id) });
}
