//! The shared forms' [`Widgets`] in egui.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    self, CollapsingHeader, ComboBox, Context, FontId, Id, Label, ProgressBar, RichText, TextEdit, Ui, vec2,
};
use bevy_math::{Rect, Vec2};
use icondata_lu::LuArrowUp;

use super::{
    Shell,
    entry::{number, stepped, text_line},
    host,
    icons::{icon, main_button},
    raster, report, theme,
    widgets::{faint, heading, is_tapped, menu, remover},
};
use crate::{
    forms::{Arrangement, Button, ButtonStyle, Request, Widgets, answers},
    game::Profile,
    report::{Action, Block, Medium, Text},
    session::GestureId,
    text::left_out_line,
};

/// The width of a caption that stands before its controls, so that the controls of a form line up.
const CAPTION_WIDTH: f32 = 124.0;
/// The room that an [`Arrangement::Steady`] keeps, which is that of a bar of shares and a verdict.
const STEADY_HEIGHT: f32 = 84.0;
/// Under this width a column is too narrow for a stepper with a phone's padding.
const NARROW_COLUMN: f32 = 112.0;
/// The key in egui's memory of the requests made in this frame.
const REQUESTS: &str = "requests";

impl Widgets for Ui {
    fn keyed_group<T>(
        &mut self,
        key: &str,
        arrangement: Arrangement,
        title: &str,
        contents: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let arranged = |ui: &mut Ui| match arrangement {
            Arrangement::Card if title.is_empty() => {
                ui.add_space(6.0);
                contents(ui)
            }
            Arrangement::Card => {
                heading(ui, title);
                contents(ui)
            }
            Arrangement::Steady => {
                ui.set_min_height(STEADY_HEIGHT);
                contents(ui)
            }
            Arrangement::Item => {
                let result = contents(ui);
                ui.separator();
                result
            }
            Arrangement::Setting => ui.horizontal(contents).inner,
            Arrangement::Buttons => ui.horizontal_wrapped(contents).inner,
            Arrangement::Pad => {
                ui.spacing_mut().interact_size = vec2(64.0, 34.0);
                ui.spacing_mut().button_padding.x = 14.0;
                ui.horizontal_wrapped(contents).inner
            }
            Arrangement::Stack | Arrangement::Halves | Arrangement::Versus | Arrangement::Scores => contents(ui),
        };
        self.push_id(key, arranged).inner
    }

    fn columns(&mut self, _: Arrangement, count: usize, mut cell: impl FnMut(&mut Self, usize)) {
        Ui::columns(self, count, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                if ui.available_width() < NARROW_COLUMN {
                    (ui.spacing_mut().interact_size.x, ui.spacing_mut().button_padding.x) = (28.0, 4.0);
                }
                ui.vertical(|ui| cell(ui, index));
            }
        });
    }

    fn fold(&mut self, title: &str, summary: String, contents: impl FnOnce(&mut Self)) {
        if CollapsingHeader::new(title).show(self, contents).fully_closed() && !summary.is_empty() {
            self.label(faint(summary));
        }
    }

    fn text(&mut self, text: Text) {
        report::text(self, &text);
    }

    fn caption(&mut self, name: &str, detail: &str) {
        let width = CAPTION_WIDTH.min(self.available_width());
        self.vertical(|ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 0.0;
            if detail.is_empty() {
                // One line is level with the words of the controls beside it.
                ui.add_space(ui.spacing().button_padding.y);
            }
            for words in [RichText::new(name), faint(detail)].into_iter().filter(|words| !words.is_empty()) {
                ui.add(Label::new(words).wrap());
            }
        });
    }

    fn progress(&mut self, share: Option<f64>, words: String) {
        self.ctx().request_repaint();
        match share {
            Some(share) => self.add(ProgressBar::new(share as f32).text(words)),
            None => self.horizontal(|ui| (ui.spinner(), ui.label(words))).response,
        };
    }

    fn report(&mut self, game: &Profile, blocks: impl IntoIterator<Item = Block>) -> Option<Action> {
        report::show(self, game, blocks)
    }

    fn press(&mut self, Button { label, style, icon: name, is_enabled, .. }: Button) -> bool {
        let response = match (name, style) {
            (Some("remove"), _) => return remover(self, label),
            (Some(_), _) => return self.add_enabled(is_enabled, icon(LuArrowUp.data, label)).clicked(),
            (_, ButtonStyle::Main) => self.add_enabled(is_enabled, main_button(label)),
            (_, ButtonStyle::Advised) => self.add_enabled(is_enabled, main_button(label).coloured(theme::GOOD)),
            (_, ButtonStyle::Repeating) => {
                self.add_enabled(is_enabled, egui::Button::new(label).min_size(vec2(120.0, 28.0)))
            }
            _ => self.add_enabled(is_enabled, egui::Button::new(label)),
        };
        if matches!(style, ButtonStyle::Repeating | ButtonStyle::Quiet) {
            response.clicked()
        } else {
            is_tapped(&response)
        }
    }

    fn checkbox(&mut self, label: &str, value: &mut bool) {
        Ui::checkbox(self, value, label);
    }

    fn step(&mut self, _: &str, value: i64, range: RangeInclusive<i64>) -> Option<i64> {
        // egui would pull a value that is out of range into it, with nothing touched.
        let mut figure = value;
        stepped(self, &mut figure, value.min(*range.start())..=value.max(*range.end()));
        (figure != value).then_some(figure)
    }

    fn drop_down(&mut self, label: &str, options: Vec<String>, chosen: Option<usize>) -> Option<usize> {
        let (shown, mut picked) = (chosen.map_or(label, |index| &options[index]), None);
        let combo = ComboBox::from_id_salt(label).width(self.spacing().combo_width.max(120.0));
        menu(self, combo, shown, |ui| {
            for (index, option) in options.iter().enumerate() {
                picked = ui.selectable_label(chosen == Some(index), option).clicked().then_some(index).or(picked);
            }
        });
        picked
    }

    fn radios(&mut self, _: &str, options: &[&str], chosen: Option<usize>) -> Option<usize> {
        let row = |ui: &mut Ui| {
            (0..options.len())
                .filter(|&index| ui.selectable_label(chosen == Some(index), options[index]).clicked())
                .max()
        };
        self.horizontal(row).inner
    }

    fn line(&mut self, label: &str, text: &str, take: impl FnOnce(&str) -> Result<(), String>) {
        text_line(self, label, f32::INFINITY, label, text, take);
    }

    fn entry(&mut self, label: &str, example: &str, take: impl FnOnce(&str) -> Result<(), String>) {
        text_line(self, label, f32::INFINITY, &format!("{label} {example}"), "", take);
    }

    fn labelled_line(&mut self, label: &str, example: &str, text: &str, take: impl FnOnce(&str) -> Result<(), String>) {
        self.horizontal(|ui| {
            ui.caption(label, "");
            text_line(ui, label, f32::INFINITY, example, text, take);
        });
    }

    fn figure(&mut self, label: &str, value: &mut f32, range: RangeInclusive<f32>, unit: &str) {
        self.horizontal(|ui| {
            ui.caption(label, "");
            ui.add(number(value, range, unit).speed(1.0));
        });
    }

    fn text_box(&mut self, label: &str, text: &str) -> Option<String> {
        let mut typed = text.to_owned();
        let editor = TextEdit::multiline(&mut typed).id(self.id().with(label)).font(FontId::monospace(11.0));
        self.add(editor.desired_width(f32::INFINITY).desired_rows(16)).changed().then_some(typed)
    }

    fn picture(&mut self, svg: &str, size: Vec2, _: &str, spots: &[(String, Rect)]) -> Option<usize> {
        let clicked = raster::preview(self, svg, size)?;
        spots.iter().position(|(_, area)| area.contains(clicked))
    }

    fn link_address(&self) -> Option<String> {
        host::link_base()
    }

    fn request(&mut self, request: Request) {
        self.data_mut(|data| data.get_temp_mut_or_default::<Vec<Request>>(Id::new(REQUESTS)).push(request));
    }

    fn medium(&self) -> Medium {
        Medium::Screen(self.available_width())
    }

    fn gesture(&self) -> Option<GestureId> {
        self.ctx().dragged_id().map(|id| id.value())
    }

    /// No two clicks come at the same instant, which is all the chance that a reader's dice need.
    fn fresh_seed(&self) -> u32 {
        let instant = self.input(|input| input.time).to_bits();
        (instant >> 32) as u32 ^ instant as u32
    }
}

/// Does what the forms have asked of the device in this frame.
pub fn fulfil_requests(ctx: &Context, shell: &mut Shell) {
    for request in ctx.data_mut(|data| data.remove_temp::<Vec<Request>>(Id::new(REQUESTS))).unwrap_or_default() {
        match request {
            Request::Copy { text, what, warning } => {
                shell.copy(ctx, text, what);
                shell.notice = warning.or(shell.notice.take());
            }
            Request::Share { url, .. } => shell.copy(ctx, url, "a link to this battle"),
            Request::Save { name, text } => shell.save_as(&name, text),
            Request::SavePicture { name, svg, .. } => shell.save_as_png(&name, svg),
            Request::SaveFilm { name, film } => shell.save_as_gif(&name, film),
            Request::Open => shell.choose_file(),
            Request::Paste => host::paste(shell),
        }
    }
}

/// Lists any lines that were skipped. Returns true if some could not be read, and so no odds may be shown.
pub fn withholds_odds(ui: &mut Ui, shell: &mut Shell) -> bool {
    if let Some(line) = left_out_line(&shell.document().left_out) {
        ui.hint(line);
    }
    answers::withholds_odds(ui, shell)
}
