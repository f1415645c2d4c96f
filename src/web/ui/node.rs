//! What crosses to the page and back. `web/light/view.ts` has the same types.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::forms::{Arrangement, ButtonStyle, Request};

/// What the page knows of where it is.
#[wasm_bindgen]
pub struct Device {
    /// That of a page, in points.
    pub(in crate::web) width: f32,
    pub(in crate::web) is_wide: bool,
    /// What a link's fragment goes on the end of.
    pub(in crate::web) address: String,
    pub(in crate::web) can_share: bool,
    /// Fresh for each tap, for dice that a reader asks to have rolled.
    pub(in crate::web) luck: u32,
}

#[wasm_bindgen]
impl Device {
    #[wasm_bindgen(constructor)]
    pub fn new(width: f32, is_wide: bool, address: String, can_share: bool, luck: u32) -> Self {
        Self { width, is_wide, address, can_share, luck }
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a view is plain data")
}

/// What was done to a control.
pub struct Input {
    pub control: String,
    pub value: String,
}

/// What the page must do before a tap is over.
#[derive(Serialize)]
#[serde(tag = "kind")]
pub enum Effect {
    /// The line that was entered has been taken, so its box can be emptied.
    Taken,
    /// It has not, for the reason that is to be shown under its box.
    Refused { why: String },
    #[serde(untagged)]
    Request(Request),
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all_fields = "camelCase")]
pub enum Node {
    Text {
        words: String,
        tone: &'static str,
        ink: Option<&'static str>,
        more: Option<String>,
    },
    /// `name` tells it from its neighbours as those come and go, so that a box in it keeps what is being typed.
    Group {
        name: String,
        arrangement: Arrangement,
        title: String,
        children: Vec<Node>,
    },
    /// A part of a report, whose `layout` is a CSS class.
    Part {
        layout: &'static str,
        children: Vec<Node>,
    },
    /// `holds` is said while it is folded.
    Fold {
        id: String,
        title: String,
        holds: String,
        is_open: bool,
        children: Vec<Node>,
    },
    /// `words` is how many columns hold words and not numbers.
    Table {
        heading: Vec<String>,
        words: usize,
        rows: Vec<Vec<Node>>,
    },
    Shares {
        parts: Vec<Share>,
    },
    Bar {
        share: f64,
        interval: Option<[f64; 2]>,
        ink: &'static str,
    },
    Die {
        face: u8,
    },
    /// Each bar's middle, its height in percent, and its ink.
    Histogram {
        bars: Vec<(f64, f64, &'static str)>,
        bar_width: f64,
        ends: [f64; 2],
        is_signed: bool,
    },
    /// Each cell's heat from -1 to 1, its text, and what it means.
    HeatMap {
        rows: Vec<String>,
        columns: Vec<String>,
        cells: Vec<(f64, String, String)>,
    },
    /// From 0 to 1, row by row from the top.
    Density {
        shades: Vec<Vec<f64>>,
    },
    /// With no share it is only waiting.
    Progress {
        share: Option<f64>,
        words: String,
    },
    /// Each spot has a name, and its left, top, width and height as shares of the picture.
    Picture {
        id: String,
        svg: String,
        description: String,
        spots: Vec<(String, [f32; 4])>,
    },
    /// The battle on show. A new `battle` is another one.
    Field {
        id: String,
        battle: u32,
        waits: bool,
        takes_orders: bool,
    },
    Button {
        id: String,
        label: String,
        style: ButtonStyle,
        icon: Option<&'static str>,
        is_enabled: bool,
        is_chosen: Option<bool>,
    },
    /// Turns to another page.
    PageButton {
        id: String,
        label: &'static str,
        icon: &'static str,
        is_open: bool,
    },
    Stepper {
        id: String,
        label: String,
        value: i64,
        least: i64,
        most: i64,
    },
    Tick {
        id: String,
        label: String,
        is_ticked: bool,
    },
    /// With nothing chosen it shows its label, and is for picking something to do.
    Menu {
        id: String,
        label: String,
        options: Vec<String>,
        chosen: Option<usize>,
    },
    Radios {
        id: String,
        label: String,
        options: Vec<String>,
        chosen: Option<usize>,
    },
    Line {
        id: String,
        label: String,
        text: String,
    },
    Entry {
        id: String,
        label: String,
        example: String,
    },
    TextBox {
        id: String,
        label: String,
        text: String,
    },
}

#[derive(Serialize)]
pub struct Share {
    pub title: &'static str,
    pub figure: Option<String>,
    pub share: f64,
    pub ink: &'static str,
}
