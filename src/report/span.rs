//! The inline contents of a line or a table cell: text, bars, dice and controls.

use super::theme;

/// The default width of a bar, in points.
pub const DEFAULT_BAR_WIDTH: f32 = 128.0;
/// The largest purchase budget that advice may be asked for, in IPCs.
pub const MAX_PURCHASE_BUDGET: u32 = 300;

#[derive(Debug, Clone)]
pub enum Span {
    Text(Text),
    /// A bar filled to the fraction `share`, with any confidence interval marked. `width` is in points.
    Bar {
        share: f64,
        interval: Option<[f64; 2]>,
        ink: ReportColor,
        width: f32,
    },
    Die {
        face: u8,
        body: ReportColor,
        pips: ReportColor,
    },
    /// A labelled button, which is disabled if it has no action.
    Button(&'static str, Option<Action>),
    /// A radio button: its label, whether it is selected, and its action.
    Choice(&'static str, bool, Action),
    /// A control for the number of runs.
    Runs(u64),
    /// A control for the probability of winning that advice should reach.
    Wanted(AdviceGoal),
    /// A control for how much the advice may spend.
    Budget(AdviceGoal),
}

/// What the user asks for by using a control.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Cancel,
    Copy(String),
    /// Replaces the scenario with this text.
    Edit(String),
    Runs(u32),
    Watch {
        run: u32,
    },
    Select {
        variant: usize,
    },
    Adopt {
        variant: usize,
    },
    Want(AdviceGoal),
    /// Opens one part of the scenario, such as a battle among several, or with `None` the whole.
    Open(Option<usize>),
}

/// The goal of advice, in a game whose advice needs more than the scenario.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct AdviceGoal {
    /// The target probability of winning.
    pub chance: f64,
    /// Whether the advice is for the defender.
    pub defends: bool,
    /// The amount to spend, if the question is what to buy.
    pub budget: Option<u32>,
    /// Whether the advice is for the most gain, and not for the best chance.
    pub by_swing: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Text {
    pub words: String,
    pub tone: Tone,
    pub ink: Option<ReportColor>,
    /// A tooltip.
    pub hover: Option<String>,
}

/// A text style.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Hint,
    Monospace,
    Strong,
    /// Strong, at this size in points.
    Headline(f32),
}

/// A colour of the reports' palette.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReportColor {
    Good,
    Bad,
    Warning,
    Yellow,
    Blue,
    /// Differs from `Red` in brightness as well as hue, for colour-blind readers.
    Green,
    Red,
    Crimson,
    Grey(u8),
}

impl ReportColor {
    /// The sRGB value, chosen for a dark background.
    pub const fn rgb(self) -> [u8; 3] {
        match self {
            Self::Good => theme::rgb(theme::GOOD),
            Self::Bad => theme::rgb(theme::BAD),
            Self::Warning => theme::rgb(theme::WARNING),
            Self::Yellow => theme::rgb(theme::YELLOW),
            Self::Blue => theme::rgb(theme::BLUE),
            Self::Green => [122, 222, 176],
            Self::Red => [236, 104, 92],
            Self::Crimson => [190, 56, 48],
            Self::Grey(brightness) => [brightness; 3],
        }
    }
}

pub fn plain(words: impl Into<String>) -> Text {
    Text { words: words.into(), ..Text::default() }
}

pub fn hint(words: impl Into<String>) -> Text {
    plain(words).tone(Tone::Hint)
}

pub fn strong(words: impl Into<String>) -> Text {
    plain(words).tone(Tone::Strong)
}

pub fn headline(words: impl Into<String>, size: f32) -> Text {
    plain(words).tone(Tone::Headline(size))
}

/// Styles the first sentence as a headline of `size` points, and the rest as plain text.
pub fn with_headline(sentences: Vec<String>, size: f32) -> impl Iterator<Item = Text> {
    (0..).zip(sentences).map(move |(index, words)| if index == 0 { headline(words, size) } else { plain(words) })
}

impl Text {
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn ink(self, ink: impl Into<Option<ReportColor>>) -> Self {
        Self { ink: ink.into(), ..self }
    }

    pub fn hover(self, more: impl Into<String>) -> Self {
        Self { hover: Some(more.into()), ..self }
    }
}

impl Span {
    pub fn bar(share: f64, ink: ReportColor, width: f32) -> Self {
        Self::Bar { share, interval: None, ink, width }
    }
}

impl From<Text> for Span {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<String> for Span {
    fn from(words: String) -> Self {
        plain(words).into()
    }
}

impl From<&str> for Span {
    fn from(words: &str) -> Self {
        plain(words).into()
    }
}

/// A list of anything that can be a [`Span`].
macro_rules! spans {
    ($($span:expr),* $(,)?) => { vec![$($crate::report::Span::from($span)),*] };
}
pub(crate) use spans;
