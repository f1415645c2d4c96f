//! The shared forms' [`Widgets`] as the page's nodes. One pass both lists the controls and takes in what was done to one.
//!
//! A control's id is its label after the keys of the groups round it, so a tap finds it even if the page has changed.

mod node;
mod report;

use std::ops::RangeInclusive;

use bevy_math::{Rect, Vec2};

use crate::{
    forms::{Arrangement, Button, ButtonStyle, Request, Widgets},
    game::Profile,
    report::{Action, Block, Medium, Text, Tone, plain},
    session::GestureId,
};
pub use node::{Device, Effect, Input, Node, json};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Page {
    pub title: &'static str,
    /// One of those in `web/light/icons.tsx`.
    pub icon: &'static str,
    /// The page edits the scenario, and on a wide screen stands beside the others.
    pub is_a_form: bool,
}

pub struct Ui {
    pub device: Device,
    pub effects: Vec<Effect>,
    pub turn_to: Option<Page>,
    /// Why something that was typed in this pass was not taken.
    pub complaint: Option<String>,
    input: Option<Input>,
    scope: String,
    nodes: Vec<Node>,
}

impl Ui {
    pub fn new(device: Device, input: Option<Input>) -> Self {
        let (effects, turn_to, complaint, scope, nodes) = Default::default();
        Self { device, effects, turn_to, complaint, input, scope, nodes }
    }

    pub fn add(&mut self, node: Node) {
        self.nodes.push(node);
    }

    /// Returns the nodes that `contents` adds, in place of adding them to the page.
    pub fn collect(&mut self, scope: &str, contents: impl FnOnce(&mut Self)) -> Vec<Node> {
        let outer = self.enter(scope);
        contents(self);
        self.leave(outer)
    }

    /// The battle on show. Returns an order that has just been tapped on it, as the page words it.
    pub fn field(&mut self, battle: u32, waits: bool, takes_orders: bool) -> Option<String> {
        let id = self.id("Field");
        let tapped = self.take(&id);
        self.add(Node::Field { id, battle, waits, takes_orders });
        tapped
    }

    /// One of several alternatives. Returns whether it has just been chosen.
    pub fn choice(&mut self, label: &str, is_chosen: bool) -> bool {
        self.add_button(Button::new(label, ButtonStyle::Plain), Some(is_chosen)) && !is_chosen
    }

    fn add_button(&mut self, Button { label, key, style, icon, is_enabled }: Button, is_chosen: Option<bool>) -> bool {
        let id = self.id(key);
        let is_pressed = self.take(&id).is_some() && is_enabled;
        self.add(Node::Button { id, label: label.into(), style, icon, is_enabled, is_chosen });
        is_pressed
    }

    pub fn page_button(&mut self, page: Page, is_open: bool) {
        let (id, label) = (self.id(page.title), page.title);
        self.turn_to = self.take(&id).map(|_| page).or(self.turn_to);
        self.add(Node::PageButton { id, label, icon: page.icon, is_open });
    }

    fn enter(&mut self, scope: &str) -> (usize, Vec<Node>) {
        let outer = (self.scope.len(), std::mem::take(&mut self.nodes));
        if !scope.is_empty() {
            self.scope = self.id(scope) + "/";
        }
        outer
    }

    fn leave(&mut self, (scope, nodes): (usize, Vec<Node>)) -> Vec<Node> {
        self.scope.truncate(scope);
        std::mem::replace(&mut self.nodes, nodes)
    }

    /// Kept out of [`Widgets::keyed_group`], which is compiled afresh for every group.
    #[inline(never)]
    fn close(&mut self, outer: (usize, Vec<Node>), key: &str, arrangement: Arrangement, title: &str) {
        let children = self.leave(outer);
        self.add(Node::Group { name: key.into(), arrangement, title: title.into(), children });
    }

    fn id(&self, label: &str) -> String {
        format!("{}{label}", self.scope)
    }

    /// The value that the user has just given the control with this id, if it is the one that they used.
    fn take(&mut self, id: &str) -> Option<String> {
        self.input.take_if(|input| input.control == id).map(|input| input.value)
    }

    /// The id of a control that has `count` options, and the index of the one that has just been picked.
    fn pick(&mut self, label: &str, count: usize) -> (String, Option<usize>) {
        let id = self.id(label);
        let picked = self.take(&id).and_then(|index| index.parse().ok()).filter(|&index| index < count);
        (id, picked)
    }
}

impl Widgets for Ui {
    fn keyed_group<T>(
        &mut self,
        key: &str,
        arrangement: Arrangement,
        title: &str,
        contents: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.enter(key);
        let result = contents(self);
        self.close(outer, key, arrangement, title);
        result
    }

    fn columns(&mut self, arrangement: Arrangement, count: usize, mut cell: impl FnMut(&mut Self, usize)) {
        self.group(arrangement, "", |ui| (0..count).for_each(|column| cell(ui, column)));
    }

    fn fold(&mut self, title: &str, summary: String, contents: impl FnOnce(&mut Self)) {
        let (id, children) = (self.id(title), self.collect(title, contents));
        self.add(Node::Fold { id, title: title.into(), holds: summary, is_open: false, children });
    }

    fn text(&mut self, Text { words, tone, ink, hover }: Text) {
        let tone = match tone {
            Tone::Plain => "plain",
            Tone::Hint => "hint",
            Tone::Monospace => "monospace",
            Tone::Strong => "strong",
            Tone::Headline(_) => "headline",
        };
        self.add(Node::Text { words, tone, ink: ink.map(report::ink), more: hover });
    }

    fn caption(&mut self, name: &str, detail: &str) {
        self.group(Arrangement::Stack, "", |ui| {
            if !name.is_empty() {
                ui.text(plain(name));
            }
            if !detail.is_empty() {
                ui.hint(detail);
            }
        });
    }

    fn progress(&mut self, share: Option<f64>, words: String) {
        self.add(Node::Progress { share, words });
    }

    fn report(&mut self, game: &Profile, blocks: impl IntoIterator<Item = Block>) -> Option<Action> {
        report::show(self, game, blocks)
    }

    /// The bar of shares is left out, since it stands over every page already.
    fn report_page(&mut self, game: &Profile, blocks: impl IntoIterator<Item = Block>) -> Option<Action> {
        report::cards(self, game, blocks.into_iter().skip_while(|block| matches!(block, Block::Shares(_))))
    }

    fn press(&mut self, button: Button) -> bool {
        self.add_button(button, None)
    }

    fn checkbox(&mut self, label: &str, value: &mut bool) {
        let id = self.id(label);
        *value = self.take(&id).map_or(*value, |ticked| ticked == "true");
        self.add(Node::Tick { id, label: label.into(), is_ticked: *value });
    }

    /// A figure beyond the range is taken as the range's end.
    fn step(&mut self, label: &str, value: i64, range: RangeInclusive<i64>) -> Option<i64> {
        let (id, (least, most)) = (self.id(label), range.into_inner());
        let figure = self.take(&id).and_then(|figure| figure.parse::<i64>().ok());
        self.add(Node::Stepper { id, label: label.into(), value, least, most });
        figure.map(|figure| figure.max(least).min(most))
    }

    fn drop_down(&mut self, label: &str, options: Vec<String>, chosen: Option<usize>) -> Option<usize> {
        let (id, picked) = self.pick(label, options.len());
        self.add(Node::Menu { id, label: label.into(), options, chosen });
        picked
    }

    fn radios(&mut self, label: &str, options: &[&str], chosen: Option<usize>) -> Option<usize> {
        let (id, picked) = self.pick(label, options.len());
        let options = options.iter().map(|&option| option.into()).collect();
        self.add(Node::Radios { id, label: label.into(), options, chosen });
        picked
    }

    fn line(&mut self, label: &str, text: &str, take: impl FnOnce(&str) -> Result<(), String>) {
        let id = self.id(label);
        if let Some(typed) = self.take(&id) {
            self.complaint = take(&typed).err();
        }
        self.add(Node::Line { id, label: label.into(), text: text.into() });
    }

    fn entry(&mut self, label: &str, example: &str, take: impl FnOnce(&str) -> Result<(), String>) {
        let id = self.id(label);
        match self.take(&id).map(|typed| take(&typed)) {
            Some(Ok(())) => self.effects.push(Effect::Taken),
            Some(Err(why)) => self.effects.push(Effect::Refused { why }),
            None => {}
        }
        self.add(Node::Entry { id, label: label.into(), example: example.into() });
    }

    fn text_box(&mut self, label: &str, text: &str) -> Option<String> {
        let id = self.id(label);
        let typed = self.take(&id);
        self.add(Node::TextBox { id, label: label.into(), text: text.into() });
        typed
    }

    fn picture(&mut self, svg: &str, size: Vec2, description: &str, spots: &[(String, Rect)]) -> Option<usize> {
        let (id, tapped) = self.pick("Picture", spots.len());
        let shares = |(name, area): &(String, Rect)| {
            let (corner, extent) = (area.min / size, area.size() / size);
            (name.clone(), [corner.x, corner.y, extent.x, extent.y])
        };
        let spots = spots.iter().map(shares).collect();
        self.add(Node::Picture { id, svg: svg.into(), description: description.into(), spots });
        tapped
    }

    fn link_address(&self) -> Option<String> {
        Some(self.device.address.clone())
    }

    fn can_share(&self) -> bool {
        self.device.can_share
    }

    fn request(&mut self, request: Request) {
        self.effects.push(Effect::Request(request));
    }

    fn medium(&self) -> Medium {
        Medium::Screen(self.device.width)
    }

    fn gesture(&self) -> Option<GestureId> {
        None
    }

    fn fresh_seed(&self) -> u32 {
        self.device.luck
    }
}
