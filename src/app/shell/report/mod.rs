//! Draws any report's blocks with egui.

mod comparison;
mod plots;

use bevy_egui::egui::{Button, CollapsingHeader, Grid, RichText, Sense, Ui, vec2};

use super::{
    entry::{runs, stepped},
    widgets::{self, Explained, bar, colour},
};
use crate::{
    game::Profile,
    report::{Action, AdviceGoal, Block, MAX_PURCHASE_BUDGET, ReportColor, Span, Table, Text, Tone},
};

/// Draws `blocks`, and returns the action of any control in them that the user operated.
pub fn show(ui: &mut Ui, game: &Profile, blocks: impl IntoIterator<Item = Block>) -> Option<Action> {
    let mut renderer = Page::new(game, 0);
    blocks.into_iter().for_each(|block| renderer.block(ui, &block));
    renderer.action
}

/// Draws a report one block at a time, and collects the action that the user asked for.
pub struct Page<'a> {
    game: &'a Profile,
    /// The variant to mark in a comparison's picture.
    selected: usize,
    /// How many blocks have been drawn, which gives each its own egui id.
    count: usize,
    pub action: Option<Action>,
}

impl<'a> Page<'a> {
    pub fn new(game: &'a Profile, selected: usize) -> Self {
        Self { game, selected, count: 0, action: None }
    }

    pub fn blocks(&mut self, ui: &mut Ui, blocks: &[Block]) {
        blocks.iter().for_each(|block| self.block(ui, block));
    }

    pub fn block(&mut self, ui: &mut Ui, block: &Block) {
        self.count += 1;
        match block {
            Block::Line(_, spans) if spans.len() == 1 => self.span(ui, &spans[0]),
            Block::Line(gap, spans) => {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = ui.spacing().item_spacing.min([*gap; 2].into());
                    spans.iter().for_each(|span| self.span(ui, span));
                });
            }
            Block::Heading(title) => widgets::heading(ui, title),
            Block::Gap => ui.add_space(6.0),
            Block::Table(table) => self.table(ui, table),
            Block::Shares(parts) => plots::shares(ui, parts),
            Block::Histogram(histogram) => plots::histogram(ui, self.count, histogram),
            Block::HeatMap(map) => plots::heat_map(ui, map),
            Block::Density(map) => plots::density(ui, map),
            Block::IntervalPlot(tracks) => self.set_action(comparison::tracks(ui, tracks, self.selected)),
            Block::Matrix(matrix) => self.set_action(comparison::matrix(ui, matrix, self.selected)),
            Block::Columns { room, columns } if ui.available_width() > *room => ui.columns(columns.len(), |uis| {
                uis.iter_mut().zip(columns).for_each(|(ui, blocks)| drop(ui.vertical(|ui| self.blocks(ui, blocks))));
            }),
            Block::Columns { columns, .. } => columns.iter().for_each(|blocks| self.blocks(ui, blocks)),
            Block::Folded { title, is_open, blocks } => {
                CollapsingHeader::new(*title).default_open(*is_open).show_unindented(ui, |ui| self.blocks(ui, blocks));
            }
            Block::Waiting => drop(ui.horizontal(|ui| (ui.spinner(), ui.label("Working it out")))),
        }
    }

    fn set_action(&mut self, action: Option<Action>) {
        self.action = action.or(self.action.take());
    }

    fn table(&mut self, ui: &mut Ui, Table { heading: titles, rows, hover, column_width, .. }: &Table) {
        let grid = Grid::new((self.count, titles)).striped(!titles.is_empty());
        grid.min_col_width(*column_width.start()).max_col_width(*column_width.end()).show(ui, |ui| {
            for title in titles {
                let title = widgets::hint(ui, title);
                if let Some(more) = *hover {
                    title.explained(more);
                }
            }
            if !titles.is_empty() {
                ui.end_row();
            }
            for row in rows {
                row.iter().for_each(|span| self.span(ui, span));
                ui.end_row();
            }
        });
    }

    fn span(&mut self, ui: &mut Ui, span: &Span) {
        match *span {
            Span::Text(ref words) => text(ui, words),
            // A bar with an interval is dimmed, so that the interval's white marks show.
            Span::Bar { share, interval, ink, width } => {
                bar(ui, width, share, interval, colour(ink).gamma_multiply(if interval.is_some() { 0.8 } else { 1.0 }));
            }
            Span::Die { face, body, pips } => die(ui, face, body, pips),
            Span::Button(title, ref action) => {
                let button =
                    ui.add_enabled(action.is_some(), Button::new(title)).on_disabled_hover_text("There was none");
                self.set_action(action.as_ref().filter(|_| button.clicked()).cloned());
            }
            Span::Choice(title, is_chosen, ref action) => {
                self.set_action(
                    (ui.selectable_label(is_chosen, title).clicked() && !is_chosen).then(|| action.clone()),
                );
            }
            Span::Runs(count) => self.set_action(runs(ui, count as u32, self.game, &format!(" {}s", self.game.noun))),
            Span::Wanted(brief) => {
                let mut percent = (100.0 * brief.chance).round() as u32;
                ui.horizontal(|ui| (stepped(ui, &mut percent, 1..=100), ui.label("%")));
                let chance = f64::from(percent) / 100.0;
                self.set_action(
                    ((chance - brief.chance).abs() > 0.005).then_some(Action::Want(AdviceGoal { chance, ..brief })),
                );
            }
            Span::Budget(brief) => {
                let mut budget = brief.budget.unwrap_or(1);
                stepped(ui, &mut budget, 1..=MAX_PURCHASE_BUDGET);
                self.set_action(
                    (Some(budget) != brief.budget)
                        .then_some(Action::Want(AdviceGoal { budget: Some(budget), ..brief })),
                );
            }
        }
    }
}

pub fn text(ui: &mut Ui, Text { words, tone, ink, hover }: &Text) {
    let text = match *tone {
        Tone::Plain => RichText::new(words),
        Tone::Hint => widgets::faint(words),
        Tone::Monospace => RichText::new(words).monospace(),
        Tone::Strong => RichText::new(words).strong(),
        Tone::Headline(size) => RichText::new(words).strong().size(size),
    };
    let label = ui.label(if let Some(ink) = ink { text.color(colour(*ink)) } else { text });
    if let Some(more) = hover {
        label.explained(more);
    }
}

fn die(ui: &mut Ui, face: u8, body: ReportColor, pips: ReportColor) {
    let (rect, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, colour(body));
    let corners = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 0.0)];
    let pairs = corners.into_iter().take(usize::from(face / 2)).flat_map(|spot| [spot, -spot]);
    for spot in pairs.chain((face % 2 == 1).then_some(vec2(0.0, 0.0))) {
        ui.painter().circle_filled(rect.center() + spot * 5.5, 2.1, colour(pips));
    }
}
