//! The tab of a dice game: a form on the left, and pages of answers that follow it.

use bevy::prelude::{App, Res, ResMut};
use bevy_egui::egui::{self, Button, CentralPanel, Context, Ui};

use super::{
    Screen, Shell, add_tab, compare,
    entry::number,
    layout::{self, Layout, scrolled},
    report, top_bar,
    widgets::{Explained, if_in_sight, tab, tabs},
    withholds_odds,
};
use crate::{
    forms::{
        self,
        answers::{AdvicePage, OddsPage},
    },
    game::{Advised, Game},
    report::Block,
    session::Memo,
    text::MAX_RUNS,
};

/// The widest that a game's notebook page is laid out, in points.
const NOTEBOOK_WIDTH: f32 = 640.0;

/// What a dice game adds to its tab.
pub trait DiceGame: Default + Send + Sync + 'static {
    type Game: Advised;
    /// The titles of the pages that only this game has. The first works on the document's notebook.
    const OWN_PAGES: &[&str];

    fn form(&mut self, ui: &mut Ui, shell: &mut Shell);
    /// `index` is into [`Self::OWN_PAGES`].
    fn own_page(&mut self, index: usize, ui: &mut Ui, shell: &mut Shell);
}

pub fn plugin<D: DiceGame>(app: &mut App) {
    let (game, odds, advice, rolled) = Default::default();
    let mut own = Tab::<D> { game, page: Page::Odds, odds, advice, rolled };
    add_tab::<D::Game, _>(app, move |screen: Res<Screen>, mut shell: ResMut<Shell>| own.show(&screen, &mut shell));
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Page {
    Odds,
    Advice,
    Own(usize),
    Battle,
    Compare,
}

struct Tab<D: DiceGame> {
    game: D,
    page: Page,
    odds: OddsPage<D::Game>,
    advice: AdvicePage<D::Game>,
    /// How many rolls of the run on show have been told, keyed by the document's question.
    rolled: Memo<u64, usize>,
}

impl<D: DiceGame> Tab<D> {
    fn show(&mut self, ctx: &Screen, shell: &mut Shell) {
        // A panel that is being folded is drawn once more, to take in what was being typed.
        let (shows_setup, shows_share) = unfolded(ctx, &shell.layout);
        top_bar::show(ctx, shell, (shows_setup, shows_share), None);
        // A small screen has no room for a form beside its answers, so the form takes their place under a headline.
        let has_form_alone = shows_setup && !layout::is_wide_window(ctx);
        shell.document().is_on_the_notebook = self.page == Page::Own(0) && !has_form_alone;
        if shows_setup && !has_form_alone {
            layout::left(ctx).show(ctx, |ui| self.form(ui, shell));
        }
        if shows_share {
            layout::share_panel(ctx, shell);
        }
        shell.layout.middle = ctx.available_rect();
        let frame = egui::Frame::central_panel(&ctx.style()).inner_margin(14);
        CentralPanel::default().frame(frame).show(ctx, |ui| {
            match (withholds_odds(ui, shell), has_form_alone) {
                (false, false) => self.pages(ui, shell),
                (false, true) => self.odds.glance(ui, shell),
                (true, _) => {}
            }
            if has_form_alone {
                self.form(ui, shell);
            }
        });
        self.advice.follow(shell);
        if self.odds.answers(shell).dice.as_ref().is_some_and(|dice| dice.is_running()) {
            ctx.request_repaint();
        }
    }

    fn form(&mut self, ui: &mut Ui, shell: &mut Shell) {
        layout::form(ui, shell, |ui, shell| {
            self.game.form(ui, shell);
            forms::warnings(ui, shell);
        });
    }

    fn pages(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (game, one) = (D::Game::PROFILE, format!("One {}", D::Game::PROFILE.noun));
        let first = [(Page::Odds, "Odds")].into_iter().chain(game.advice.map(|title| (Page::Advice, title)));
        let own = D::OWN_PAGES.iter().enumerate().map(|(index, &title)| (Page::Own(index), title));
        tabs(ui, |ui| {
            for (page, title) in first.chain(own).chain([(Page::Battle, &*one), (Page::Compare, "Compare")]) {
                if tab(ui, self.page == page, title).clicked() {
                    self.page = page;
                }
            }
        });
        let page = scrolled((game.name, self.page));
        match self.page {
            Page::Odds => _ = page.show(ui, |ui| self.odds.show(ui, shell)),
            Page::Advice => page.show(ui, |ui| self.advice.show(ui, shell)).inner,
            Page::Own(index) => {
                page.show(ui, |ui| {
                    if index == 0 {
                        ui.set_max_width(ui.available_width().min(NOTEBOOK_WIDTH));
                    }
                    self.game.own_page(index, ui, shell);
                });
            }
            // This page scrolls under its own buttons.
            Page::Battle => self.battle(ui, shell),
            Page::Compare => drop(page.show(ui, |ui| compare::show(ui, shell))),
        }
    }

    /// One run, told a roll at a time.
    fn battle(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (game, run) = (D::Game::PROFILE, shell.document_of(D::Game::PROFILE.name).run);
        let length = self.odds.answers(shell).battle(run, 0).map_or(0, |(_, length)| length);
        let document = shell.document_of(game.name);
        let rolled = self.rolled.get(document.question, || 0);
        ui.horizontal_wrapped(|ui| roll_buttons(ui, game.noun, &mut document.run, rolled, length));
        let (id @ (run, _), rolled) = ((document.run, document.revision), *rolled);
        let mut page = report::Page::new(game, 0);
        let Some((told, _)) = self.odds.answers(shell).battle(run, rolled) else {
            return page.block(ui, &Block::Waiting);
        };
        scrolled((game.name, Page::Battle)).stick_to_bottom(true).show(ui, |ui| {
            for (index, block) in told.blocks.into_iter().enumerate() {
                if_in_sight(ui, (id, index), false, |ui| page.block(ui, &block));
            }
        });
    }
}

/// Whether the form and the Share panel are open. A small screen starts on the form, and has room for one of them.
fn unfolded(ctx: &Context, layout: &Layout) -> (bool, bool) {
    let is_wide_window = layout::is_wide_window(ctx);
    let shows_form = layout.shows_panel.unwrap_or(is_wide_window || layout.shows_share != Some(true));
    (shows_form, layout.shows_share.unwrap_or(is_wide_window) && (is_wide_window || !shows_form))
}

fn roll_buttons(ui: &mut Ui, noun: &str, run: &mut u32, rolled: &mut usize, length: usize) {
    let (goes_on, before) = (*rolled < length, *run);
    *rolled += usize::from(ui.add_enabled(goes_on, Button::new("Roll")).clicked());
    if ui.add_enabled(goes_on, Button::new("Roll to the end")).clicked() {
        *rolled = length;
    }
    *run += u32::from(ui.add_enabled(*run < MAX_RUNS, Button::new(format!("Another {noun}"))).clicked());
    ui.add(number(run, 1..=MAX_RUNS, "").prefix("Run ")).explained(format!("Which {noun} of the batch this is"));
    *rolled = if *run == before { *rolled } else { 0 };
}
