//! Draws a report's blocks as text, with plots made of characters.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::{
    report::{
        Block, DEFAULT_BAR_WIDTH, Density, HeatMap, Histogram, IntervalPlot, IntervalPlotRow, Mark, Matrix,
        ReportColor, Span, Table, Text, Tone, heading, spans,
    },
    text::{grouped, percent},
};

const BOLD: Style = Style::new().bold();
/// The width of a full bar, in characters.
const BAR_WIDTH: usize = 30;
/// The width of an interval plot, in characters.
const PLOT_WIDTH: usize = 24;

pub fn write(block: &Block, out: &mut dyn Write) -> io::Result<()> {
    match block {
        Block::Line(gap, spans) => {
            let spans: Vec<_> = spans.iter().map(|span| styled(span).0).collect();
            writeln!(out, "{}", spans.join(if *gap > 0.0 { " " } else { "" }))
        }
        Block::Heading(title) => writeln!(out, "\n{BOLD}{title}{BOLD:#}"),
        Block::Gap => writeln!(out),
        Block::Table(rows) => table(rows, out),
        Block::Shares(parts) => {
            let row = |&(title, share, ink): &(&str, Option<f64>, ReportColor)| {
                [spans![title], bar(share.unwrap_or(0.0), ink)].concat()
            };
            table(&Table::bare(parts.iter().map(row)), out)
        }
        Block::Histogram(Histogram { bars, .. }) => {
            let row = |&(at, height, ink): &(f64, f64, ReportColor)| {
                [spans![at.to_string()], bar(height / 100.0, ink)].concat()
            };
            table(&Table::new(&[], 0, bars.iter().map(row)), out)
        }
        Block::HeatMap(map) => heat_map(map, out),
        Block::Density(map) => density(map, out),
        Block::IntervalPlot(IntervalPlot { heading, ends, rows }) => {
            let row = |IntervalPlotRow { name, mark, details: [first, second], verdict, .. }: &IntervalPlotRow| {
                spans![&**name, &**first, &**second, plotted(*ends, *mark), &**verdict]
            };
            table(&Table { heading: heading.to_vec(), ..Table::bare(rows.iter().map(row)) }, out)
        }
        Block::Matrix(Matrix { rows, columns, cells, .. }) => {
            let cell =
                |&(figure, _, is_best): &(f64, f64, bool)| format!("{}{figure:.1}", if is_best { "*" } else { "" });
            let row = |(name, cells): (&String, &[_])| {
                [name.clone()].into_iter().chain(cells.iter().map(cell)).map(Span::from).collect()
            };
            let heading: Vec<_> = [""].into_iter().chain(columns.iter().map(String::as_str)).collect();
            table(&Table::new(&heading, 1, rows.iter().zip(cells.chunks(columns.len())).map(row)), out)
        }
        Block::Columns { columns, .. } => columns.iter().flatten().try_for_each(|block| write(block, out)),
        Block::Folded { title, blocks, .. } => {
            [heading(*title)].iter().chain(blocks).try_for_each(|block| write(block, out))
        }
        Block::Waiting => writeln!(out, "Working it out"),
    }
}

/// A span's text with its ANSI escape codes, and its width on screen in columns.
fn styled(span: &Span) -> (String, usize) {
    let (style, words, rest) = match *span {
        Span::Text(Text { ref words, tone, ink, .. }) => {
            let (style, is_bold) =
                (ink.map(colour).unwrap_or_default(), matches!(tone, Tone::Strong | Tone::Headline(_)));
            (if is_bold { style.bold() } else { style }, words.clone(), 0)
        }
        Span::Bar { share, ink, .. } => {
            let filled = ((share * BAR_WIDTH as f64).round() as usize).min(BAR_WIDTH);
            (colour(ink), "█".repeat(filled), BAR_WIDTH - filled)
        }
        Span::Die { face, body, .. } => (colour(body), face.to_string(), 0),
        Span::Button(title, _) | Span::Choice(title, ..) => (Style::new(), format!("[{title}]"), 0),
        Span::Runs(runs) => (Style::new(), format!("{} runs", grouped(runs)), 0),
        Span::Wanted(brief) => (Style::new(), percent(brief.chance), 0),
        Span::Budget(brief) => (Style::new(), brief.budget.unwrap_or_default().to_string(), 0),
    };
    (format!("{style}{words}{style:#}{}", "·".repeat(rest)), words.width() + rest)
}

fn colour(ink: ReportColor) -> Style {
    match ink {
        ReportColor::Yellow | ReportColor::Warning => AnsiColor::Yellow.on_default(),
        ReportColor::Good | ReportColor::Green => AnsiColor::Green.on_default(),
        ReportColor::Bad | ReportColor::Red | ReportColor::Crimson => AnsiColor::Red.on_default(),
        ReportColor::Blue => AnsiColor::BrightBlue.on_default(),
        ReportColor::Grey(_) => Style::new(),
    }
}

fn bar(share: f64, ink: ReportColor) -> Vec<Span> {
    spans![format!("{:5.1}%", 100.0 * share), Span::bar(share, ink, DEFAULT_BAR_WIDTH)]
}

fn table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let heading = table.heading.iter().map(|title| (title.clone(), title.width())).collect();
    let rows: Vec<Vec<_>> = table.rows.iter().map(|row| row.iter().map(styled).collect()).collect();
    let body = || rows.iter().map(|row| (Style::new(), row));
    let all = || [(BOLD, &heading)].into_iter().chain(body()).filter(|(_, row)| !row.is_empty());
    let widest = |column: usize| all().filter_map(|(_, row)| row.get(column)).map(|&(_, width)| width).max();
    let widths: Vec<_> = (0..).map_while(widest).collect();
    all().try_for_each(|(style, row)| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, ((cell, width), room))| {
            let padding = " ".repeat(room - width);
            if column < table.words { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        writeln!(out, "{style}{}{style:#}", cells.collect::<Vec<_>>().join("  ").trim_end())
    })
}

fn heat_map(map: &HeatMap, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{BOLD}  {}{BOLD:#}", map.columns.clone().map(|score| format!("{score:6}")).collect::<String>())?;
    map.rows.clone().zip(map.cells.chunks(map.columns.clone().count())).try_for_each(|(score, row)| {
        let cells: String = row.iter().map(|cell| format!("{:>6}", cell.text)).collect();
        writeln!(out, "{BOLD}{score:2}{BOLD:#}{cells}")
    })
}

/// Draws a density map as shaded cells, omitting nearly empty rows at the top and the bottom.
fn density(map: &Density, out: &mut dyn Write) -> io::Result<()> {
    const SHADES: [&str; 5] = ["··", "░░", "▒▒", "▓▓", "██"];
    let shade = |&share: &f64| SHADES[((share * SHADES.len() as f64) as usize).min(SHADES.len() - 1)];
    let rows: Vec<String> = map.shades().iter().map(|row| row.iter().map(shade).collect()).collect();
    let is_marked = |row: &String| row.contains(|cell| cell != '·');
    let shown =
        rows.iter().position(is_marked).unwrap_or(0)..rows.iter().rposition(is_marked).map_or(0, |last| last + 1);
    shown
        .into_iter()
        .try_for_each(|row| writeln!(out, "{:4.0} m  {}", (rows.len() - row - 1) as f32 * map.cell_metres, rows[row]))
}

/// Draws `mark` on a one-line axis from `least` to `most`.
fn plotted([least, most]: [f64; 2], mark: Mark) -> String {
    let ([from, to], stroke, marks) = match mark {
        Mark::Interval(estimate, _) => ([estimate.low, estimate.high], '─', [(0.0, '│'), (estimate.p, '●')]),
        Mark::Swing { usual, to } => (to, '█', [(0.0, '0'), (usual, '│')]),
    };
    let place = |value: f64| {
        (((value - least) / (most - least).max(1e-9) * (PLOT_WIDTH - 1) as f64).round() as usize).min(PLOT_WIDTH - 1)
    };
    let mut line = ['·'; PLOT_WIDTH];
    line[place(from.min(to))..=place(from.max(to))].fill(stroke);
    for (value, mark) in marks {
        line[place(value)] = mark;
    }
    line.iter().collect()
}
