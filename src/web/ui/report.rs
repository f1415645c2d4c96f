//! Any report's blocks as the page's nodes.

use super::{
    Ui,
    node::{Node, Share},
};
use crate::{
    forms::{Arrangement, Button, ButtonStyle, Widgets},
    game::Profile,
    report::{
        Action, AdviceGoal, Block, HeatMap, Histogram, IntervalPlot, IntervalPlotRow, MAX_PURCHASE_BUDGET, Matrix,
        ReportColor, Scale, Span, Table, hint, plain, spans, strong,
    },
    text::{MAX_RUNS, percent},
};

/// The colour's CSS class, which has a shade for a light ground and one for a dark.
pub fn ink(ink: ReportColor) -> &'static str {
    match ink {
        ReportColor::Good => "good",
        ReportColor::Bad => "bad",
        ReportColor::Warning => "warning",
        ReportColor::Yellow => "yellow",
        ReportColor::Blue => "blue",
        ReportColor::Green => "green",
        ReportColor::Red | ReportColor::Crimson => "red",
        ReportColor::Grey(_) => "grey",
    }
}

/// Returns what the user asked for with the report's controls.
pub fn show(ui: &mut Ui, game: &Profile, blocks: impl IntoIterator<Item = Block>) -> Option<Action> {
    let mut reader = Reader { game, titles: Vec::new(), action: None };
    blocks.into_iter().for_each(|block| reader.block(ui, block));
    reader.action
}

/// The same, with a card for each heading.
pub fn cards(ui: &mut Ui, game: &Profile, blocks: impl IntoIterator<Item = Block>) -> Option<Action> {
    let (mut reader, mut blocks) = (Reader { game, titles: Vec::new(), action: None }, blocks.into_iter().peekable());
    while blocks.peek().is_some() {
        let is_a_heading = |block: &Block| matches!(block, Block::Heading(_));
        let title = if let Some(Block::Heading(title)) = blocks.next_if(is_a_heading) { title } else { String::new() };
        // A title may hold a figure that changes, so it is no part of a control's name.
        ui.keyed_group("", Arrangement::Card, &title, |ui| {
            while let Some(block) = blocks.next_if(|block| !is_a_heading(block)) {
                reader.block(ui, block);
            }
        });
    }
    reader.action
}

struct Reader<'a> {
    game: &'a Profile,
    /// The titles of the buttons so far, by which several with one title are told apart.
    titles: Vec<&'static str>,
    action: Option<Action>,
}

impl Reader<'_> {
    fn blocks(&mut self, ui: &mut Ui, blocks: Vec<Block>) {
        blocks.into_iter().for_each(|block| self.block(ui, block));
    }

    fn block(&mut self, ui: &mut Ui, block: Block) {
        match block {
            Block::Line(gap, spans) => self.line(ui, gap, spans),
            Block::Heading(title) => ui.text(strong(title)),
            Block::Gap => {}
            Block::Table(Table { heading, rows, words, hover, .. }) => {
                let row = |row: Vec<Span>| ui.collect("", |ui| row.into_iter().for_each(|span| self.span(ui, span)));
                let rows = rows.into_iter().map(row).collect();
                ui.add(Node::Table { heading, words: words.min(u8::MAX.into()), rows });
                hover.into_iter().for_each(|more| ui.hint(format!("{more}.")));
            }
            Block::Shares(parts) => {
                let share = |(title, share, colour): (_, Option<f64>, _)| Share {
                    title,
                    figure: share.map(percent),
                    share: share.unwrap_or_default(),
                    ink: ink(colour),
                };
                ui.add(Node::Shares { parts: parts.into_iter().map(share).collect() });
            }
            Block::Histogram(plot) => ui.add(histogram(plot)),
            Block::HeatMap(HeatMap { rows, columns, cells, .. }) => {
                let [rows, columns] = [rows, columns].map(|scores| scores.map(|score| score.to_string()).collect());
                let cells = cells.into_iter().map(|cell| (cell.heat, cell.text, cell.hover)).collect();
                ui.add(Node::HeatMap { rows, columns, cells });
            }
            Block::Density(map) => ui.add(Node::Density { shades: map.shades() }),
            Block::IntervalPlot(IntervalPlot { rows, .. }) => {
                let row = |IntervalPlotRow { name, figure, hover, verdict, .. }| {
                    spans![name, plain(figure).hover(hover), hint(verdict)]
                };
                self.block(ui, Table::bare(rows.into_iter().map(row)).into());
            }
            Block::Matrix(Matrix { rows, columns, cells, .. }) => {
                let cells = cells.into_iter().map(|(figure, heat, _)| (heat, format!("{figure:.0}"), String::new()));
                ui.add(Node::HeatMap { rows, columns, cells: cells.collect() });
            }
            Block::Columns { columns, .. } => part(ui, "columns", |ui| {
                columns.into_iter().for_each(|blocks| ui.group(Arrangement::Stack, "", |ui| self.blocks(ui, blocks)));
            }),
            Block::Folded { title, is_open, blocks } => {
                let (id, children) = (ui.id(title), ui.collect(title, |ui| self.blocks(ui, blocks)));
                ui.add(Node::Fold { id, title: title.into(), holds: String::new(), is_open, children });
            }
            Block::Waiting => ui.add(Node::Progress { share: None, words: "Working it out".into() }),
        }
    }

    fn line(&mut self, ui: &mut Ui, gap: f32, mut spans: Vec<Span>) {
        let is_a_button = |span: &Span| matches!(span, Span::Button(..) | Span::Choice(..));
        let layout = match spans[..] {
            [Span::Text(_)] => return self.span(ui, spans.remove(0)),
            _ if spans.iter().all(is_a_button) => "buttons",
            _ if gap == 0.0 => "sentence",
            _ => "line",
        };
        part(ui, layout, |ui| spans.into_iter().for_each(|span| self.span(ui, span)));
    }

    fn span(&mut self, ui: &mut Ui, span: Span) {
        let asked = match span {
            Span::Text(text) => return ui.text(text),
            Span::Bar { share, interval, ink: colour, .. } => {
                return ui.add(Node::Bar { share, interval, ink: ink(colour) });
            }
            Span::Die { face, .. } => return ui.add(Node::Die { face }),
            Span::Button(title, action) => {
                let key = format!("{title} {}", self.titles.iter().filter(|&&earlier| earlier == title).count());
                self.titles.push(title);
                let button = Button::new(title, ButtonStyle::Plain).keyed(&key).enabled(action.is_some());
                ui.press(button).then_some(action).flatten()
            }
            Span::Choice(title, is_chosen, action) => ui.choice(title, is_chosen).then_some(action),
            Span::Runs(runs) => {
                let noun = format!("{}s", self.game.noun);
                let asked = ui.step(&format!("Number of {noun}"), runs as i64, 1..=MAX_RUNS.into());
                ui.text(plain(noun));
                asked.map(|runs| Action::Runs(runs as u32))
            }
            Span::Wanted(brief) => {
                let wanted = ui.step("Chance wanted, in percent", (100.0 * brief.chance).round() as i64, 1..=100);
                ui.text(plain("%"));
                wanted.map(|percent| Action::Want(AdviceGoal { chance: percent as f64 / 100.0, ..brief }))
            }
            Span::Budget(brief) => {
                let budget = ui.step("Budget", brief.budget.unwrap_or(1).into(), 1..=MAX_PURCHASE_BUDGET.into());
                budget.map(|budget| Action::Want(AdviceGoal { budget: Some(budget as u32), ..brief }))
            }
        };
        self.action = asked.or(self.action.take());
    }
}

fn part(ui: &mut Ui, layout: &'static str, contents: impl FnOnce(&mut Ui)) {
    let children = ui.collect("", contents);
    ui.add(Node::Part { layout, children });
}

fn histogram(Histogram { bars, bar_width, scale }: Histogram) -> Node {
    let included = match scale {
        Scale::Unsigned => Vec::new(),
        Scale::FromZero => vec![0.0],
        Scale::Signed(ends) => ends.into(),
    };
    let edges = bars.iter().flat_map(|&(middle, ..)| [middle - bar_width / 2.0, middle + bar_width / 2.0]);
    let ends =
        edges.chain(included).map(|edge| [edge; 2]).reduce(|[low, high], [edge, _]| [low.min(edge), high.max(edge)]);
    Node::Histogram {
        bars: bars.into_iter().map(|(middle, height, colour)| (middle, height, ink(colour))).collect(),
        bar_width,
        ends: ends.unwrap_or([0.0, 1.0]),
        is_signed: matches!(scale, Scale::Signed(_)),
    }
}
