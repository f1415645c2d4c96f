//! The controls that a form may use. egui implements them in `app/shell/forms.rs`, and the page in `web/ui/`.

use std::ops::RangeInclusive;

use bevy_math::{Rect, Vec2};
use serde::Serialize;

use super::read_figure;
use crate::{
    game::Profile,
    report::{Action, Block, Film, Medium, ReportColor, Text, hint, plain},
    session::GestureId,
    text::Vocabulary,
};

/// An immediate-mode interface: one call both shows a control and returns what the user has just done to it.
///
/// A control is identified by its label and the keys of the groups round it, so labels must differ within a group.
/// A front end implements the first part, and forms mostly call the helpers after it.
pub trait Widgets: Sized {
    /// Arranges `contents`. `key` tells the group from its neighbours, and only a card shows its `title`.
    fn keyed_group<T>(
        &mut self,
        key: &str,
        arrangement: Arrangement,
        title: &str,
        contents: impl FnOnce(&mut Self) -> T,
    ) -> T;

    /// Columns of equal width. `cell` is called with each column's index, and adds one control or group.
    fn columns(&mut self, arrangement: Arrangement, count: usize, cell: impl FnMut(&mut Self, usize));

    /// A section that starts folded, with `summary` under its title. `contents` may not be called while it is folded.
    fn fold(&mut self, title: &str, summary: String, contents: impl FnOnce(&mut Self));

    fn text(&mut self, text: Text);

    /// A name, with smaller words under it unless `detail` is empty.
    fn caption(&mut self, name: &str, detail: &str);

    /// A bar filled to `share`, from 0 to 1, or with `None` a spinner.
    fn progress(&mut self, share: Option<f64>, words: String);

    /// Draws a report, and returns what the user asked for with its controls.
    fn report(&mut self, game: &Profile, blocks: impl IntoIterator<Item = Block>) -> Option<Action>;

    /// The same, for a report that fills a page by itself.
    fn report_page(&mut self, game: &Profile, blocks: impl IntoIterator<Item = Block>) -> Option<Action> {
        self.report(game, blocks)
    }

    /// Returns whether the button has just been pressed.
    fn press(&mut self, button: Button) -> bool;

    fn checkbox(&mut self, label: &str, value: &mut bool);

    /// A whole number between minus and plus buttons. Returns a new value, in `range`. `label` is not drawn.
    fn step(&mut self, label: &str, value: i64, range: RangeInclusive<i64>) -> Option<i64>;

    /// A drop-down list, which shows `label` while nothing is `chosen`. Returns the index that has just been picked.
    fn drop_down(&mut self, label: &str, options: Vec<String>, chosen: Option<usize>) -> Option<usize>;

    /// A few options, all in sight. Returns the index that has just been picked. `label` is not drawn.
    fn radios(&mut self, label: &str, options: &[&str], chosen: Option<usize>) -> Option<usize>;

    /// A box that shows `text`, and hands what was typed to `take` once it is left. An error is shown as a notice.
    fn line(&mut self, label: &str, text: &str, take: impl FnOnce(&str) -> Result<(), String>);

    /// An empty box for adding something. What `take` refuses stays in it, to be mended.
    fn entry(&mut self, label: &str, example: &str, take: impl FnOnce(&str) -> Result<(), String>);

    /// A box of several lines. Returns its text after every key.
    fn text_box(&mut self, label: &str, text: &str) -> Option<String>;

    /// An SVG picture of that `size`, with named `spots` in it. Returns the index of one that has just been tapped.
    fn picture(&mut self, svg: &str, size: Vec2, description: &str, spots: &[(String, Rect)]) -> Option<usize>;

    fn request(&mut self, request: Request);

    /// The address that a link's fragment goes on the end of, if the front end has one.
    fn link_address(&self) -> Option<String>;

    /// Whether the device has a share sheet, for [`Request::Share`].
    fn can_share(&self) -> bool {
        false
    }

    /// What a report should be laid out for.
    fn medium(&self) -> Medium;

    /// The drag that is under way, all of whose changes are one step to undo.
    fn gesture(&self) -> Option<GestureId>;

    /// A seed that differs from one tap to the next, for dice that the user asks to have rolled.
    fn fresh_seed(&self) -> u32;

    /// A group whose title is also its key.
    fn group<T>(&mut self, arrangement: Arrangement, title: &str, contents: impl FnOnce(&mut Self) -> T) -> T {
        self.keyed_group(title, arrangement, title, contents)
    }

    fn hint(&mut self, words: impl Into<String>) {
        self.text(hint(words));
    }

    fn warning(&mut self, words: impl Into<String>) {
        self.text(plain(words).ink(ReportColor::Warning));
    }

    fn button(&mut self, label: &str, style: ButtonStyle) -> bool {
        self.press(Button::new(label, style))
    }

    /// A row of buttons, each with whether it is enabled. Returns the index of the one that was pressed.
    fn buttons(&mut self, all: &[(&str, ButtonStyle, bool)]) -> Option<usize> {
        self.group(Arrangement::Buttons, "", |ui| {
            let is_pressed = |&index: &usize| ui.press(Button::new(all[index].0, all[index].1).enabled(all[index].2));
            (0..all.len()).filter(is_pressed).max()
        })
    }

    /// `label` is spoken, or shown on hover. The icons are those of `web/light/icons.tsx`.
    fn icon_button(&mut self, label: &str, icon: &'static str, is_enabled: bool) -> bool {
        self.press(Button { icon: Some(icon), ..Button::new(label, ButtonStyle::Quiet).enabled(is_enabled) })
    }

    fn stepper<N: Copy + Into<i64> + TryFrom<i64>>(&mut self, label: &str, value: &mut N, range: RangeInclusive<N>) {
        let stepped = self.step(label, (*value).into(), (*range.start()).into()..=(*range.end()).into());
        *value = stepped.and_then(|figure| figure.try_into().ok()).unwrap_or(*value);
    }

    /// A stepper beside its label.
    fn count<N: Copy + Into<i64> + TryFrom<i64>>(
        &mut self,
        label: &str,
        detail: &str,
        value: &mut N,
        range: RangeInclusive<N>,
    ) {
        self.group(Arrangement::Setting, "", |ui| {
            ui.caption(label, detail);
            ui.stepper(label, value, range);
        });
    }

    /// A checkbox, and while it is ticked a count of `unit`, which starts from `usual`.
    fn optional_count<N: Copy + Into<i64> + TryFrom<i64>>(
        &mut self,
        [label, unit]: [&str; 2],
        value: &mut Option<N>,
        usual: N,
        range: RangeInclusive<N>,
    ) {
        let mut is_set = value.is_some();
        self.checkbox(label, &mut is_set);
        *value = is_set.then(|| value.unwrap_or(usual));
        if let Some(figure) = value {
            self.group(Arrangement::Setting, "", |ui| {
                ui.caption("", unit);
                ui.stepper(&format!("{label}: {unit}"), figure, range);
            });
        }
    }

    /// A [`Self::line`] whose label stays in sight. `example` may be shown while it is empty.
    fn labelled_line(
        &mut self,
        label: &str,
        _example: &str,
        text: &str,
        take: impl FnOnce(&str) -> Result<(), String>,
    ) {
        self.line(label, text, take);
    }

    /// A number that need not be whole, beside its label. `unit` follows the number, and may be typed with it.
    fn figure(&mut self, label: &str, value: &mut f32, range: RangeInclusive<f32>, unit: &str) {
        self.line(label, &format!("{value}{unit}"), |typed| {
            let ends = [*range.start(), *range.end()].map(f64::from);
            *value = read_figure(typed, ends, false, ["", unit]).map_err(|fault| fault.0)? as f32;
            Ok(())
        });
    }

    /// A checkbox, and while it is ticked a [`Self::figure`], which starts from `usual`.
    fn optional_figure(
        &mut self,
        [label, caption, unit]: [&str; 3],
        value: &mut Option<f32>,
        usual: f32,
        range: RangeInclusive<f32>,
    ) {
        let mut is_set = value.is_some();
        self.checkbox(label, &mut is_set);
        *value = is_set.then(|| value.unwrap_or(usual));
        if let Some(figure) = value {
            self.figure(caption, figure, range, unit);
        }
    }

    /// A drop-down list beside its label. Returns the index that has just been picked.
    fn menu(&mut self, label: &str, options: Vec<String>, chosen: usize) -> Option<usize> {
        self.group(Arrangement::Setting, "", |ui| {
            ui.caption(label, "");
            ui.drop_down(label, options, Some(chosen))
        })
    }

    /// A [`Self::menu`] that sets `value` to one of `options`.
    fn select<V: Copy + PartialEq>(&mut self, label: &str, value: &mut V, options: &[V], title: impl Fn(V) -> String) {
        let chosen = options.iter().position(|option| option == value).unwrap_or_default();
        if let Some(index) = self.menu(label, options.iter().copied().map(title).collect(), chosen) {
            *value = options[index];
        }
    }

    /// A [`Self::menu`] of all the words of a vocabulary.
    fn word<V: Vocabulary>(&mut self, label: &str, value: &mut V) {
        self.select(label, value, V::ALL, V::title);
    }

    /// A [`Self::word`] that can also be left to its default, which `unset` names.
    fn optional_word<V: Vocabulary>(&mut self, label: &str, unset: &str, value: &mut Option<V>) {
        let options = Vec::from_iter([None].into_iter().chain(V::ALL.iter().copied().map(Some)));
        self.select(label, value, &options, |option| option.map_or(unset.into(), V::title));
    }

    /// `what` completes the notice "Copied ...".
    fn copy(&mut self, text: String, what: &'static str) {
        self.request(Request::Copy { text, what, warning: None });
    }
}

#[derive(Clone, Copy)]
pub struct Button<'a> {
    pub label: &'a str,
    /// Identifies a button whose label changes as it is used, or is not its alone.
    #[cfg_attr(feature = "gui", allow(dead_code, reason = "egui knows a button by its place"))]
    pub key: &'a str,
    pub style: ButtonStyle,
    pub icon: Option<&'static str>,
    pub is_enabled: bool,
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str, style: ButtonStyle) -> Self {
        Self { label, key: label, style, icon: None, is_enabled: true }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn keyed(self, key: &'a str) -> Self {
        Self { key, ..self }
    }
}

/// Each is a CSS class on the page.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ButtonStyle {
    Plain,
    Main,
    /// The move that the advice recommends.
    Advised,
    Quiet,
    /// It is meant to be tapped again and again, so a double tap counts twice.
    Repeating,
}

/// How a group's contents are laid out. Each is a CSS class on the page.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Arrangement {
    /// A section under a heading.
    Card,
    Stack,
    /// A stack that starts with room for the words that are coming, so that no button under it moves.
    Steady,
    /// One entry of a list, ruled off from the next.
    Item,
    /// A caption on the left, and controls on the right.
    Setting,
    Buttons,
    /// Large buttons in a grid, for tapping without looking.
    Pad,
    /// Two columns.
    Halves,
    /// Three columns: something of each side's, with a caption between them.
    Versus,
    /// A column for each of a few figures.
    Scores,
}

/// What a form asks of the device. Safari allows most of these only inside a tap.
#[derive(Clone, Serialize)]
#[serde(tag = "kind")]
pub enum Request {
    /// `what` and `warning` go into the notice that says it has been copied.
    Copy {
        text: String,
        what: &'static str,
        warning: Option<String>,
    },
    Save {
        name: String,
        text: String,
    },
    /// Saves an SVG picture as a PNG, or if it `shares`, offers that to the device's share sheet.
    SavePicture {
        name: String,
        svg: String,
        shares: bool,
    },
    /// Saves a film as a GIF.
    SaveFilm {
        name: String,
        film: Film,
    },
    /// Opens the device's own share sheet.
    Share {
        title: String,
        url: String,
    },
    Paste,
    /// Lets the user choose a file to open.
    Open,
}

impl Request {
    /// Starts the file with a byte order mark, without which Excel takes UTF-8 for the machine's own code page.
    pub fn save_csv(name: &str, table: &str) -> Self {
        Self::Save { name: name.into(), text: format!("\u{feff}{table}") }
    }
}
