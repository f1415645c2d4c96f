//! The tab of a game with no field: a form on the left, and pages of answers that follow it.

use std::marker::PhantomData;

use bevy::prelude::{App, Res, ResMut};
use bevy_egui::egui::CentralPanel;

use super::{
    Screen, add_tab, compare,
    layout::{self, scrolled},
    prelude::*,
    report, share, top_bar,
};
use crate::{
    catalog::{Checked, each_game},
    report::{Action, Block, Brief, Medium},
    session::{Answers, Memo},
    text::MAX_RUNS,
};

/// The controls that make a game's scenario.
pub trait Form: Send + Sync + 'static {
    type Game: Game;
    /// The titles of the pages that only this game has.
    const OWN_PAGES: &[&str] = &[];
    /// The one of them that works on the document's notebook.
    const NOTEBOOK_PAGE: &str = "";

    fn new() -> Self;
    fn show(&mut self, ui: &mut Ui, draft: &mut <Self::Game as Game>::Written, remarks: &mut Remarks);
    fn own_page(&mut self, _title: &str, _: &mut Ui, _: &mut Shell) {}
}

pub fn plugin<F: Form>(app: &mut App) {
    let game = F::Game::PROFILE;
    let mut tab = Tab {
        form: F::new(),
        page: Page::Odds,
        rolled: 0,
        brief: Brief { chance: game.usual_chance.unwrap_or_default(), ..Brief::default() },
        answers: Memo::default(),
    };
    add_tab::<F::Game, _>(app, move |screen: Res<Screen>, mut shell: ResMut<Shell>| tab.show(&screen, &mut shell));
}

/// Gives a tab to each game that has none of its own.
pub fn for_the_rest(app: &mut App) {
    each_game!(G => plugin::<NoForm<G>>(app));
}

struct NoForm<G>(PhantomData<G>);

impl<G: Game> Form for NoForm<G> {
    type Game = G;

    fn new() -> Self {
        Self(PhantomData)
    }

    fn show(&mut self, ui: &mut Ui, _: &mut G::Written, _: &mut Remarks) {
        hint(ui, "Edit the scenario's text in Share.");
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Page {
    Odds,
    Advice,
    Own(&'static str),
    Battle,
    Compare,
}

struct Tab<F: Form> {
    form: F,
    page: Page,
    /// How much of the run on show has been told.
    rolled: usize,
    brief: Brief,
    /// Of one battle, and dropped with it.
    answers: Memo<u64, Answers<F::Game>>,
}

impl<F: Form> Tab<F> {
    fn show(&mut self, ctx: &Screen, shell: &mut Shell) {
        // A panel that is being folded is drawn once more, to take in what was being typed.
        let (shows_setup, shows_share) = layout::unfolded(ctx, shell);
        top_bar::show(ctx, shell, None);
        // A small screen has no room for a form beside its answers, so the form takes their place under a headline.
        let has_form_alone = shows_setup && !layout::is_roomy(ctx);
        shell.document().is_on_the_notebook = self.page == Page::Own(F::NOTEBOOK_PAGE) && !has_form_alone;
        if shows_setup && !has_form_alone {
            layout::left(ctx).show(ctx, |ui| self.form(ui, shell));
        }
        if shows_share {
            layout::right(ctx).show(ctx, |ui| {
                ui.add_space(6.0);
                ui.strong("Save or share");
                scrolled("share").show(ui, |ui| share::show(ui, shell));
            });
        }
        shell.layout.middle = ctx.available_rect();
        let frame = egui::Frame::central_panel(&ctx.style()).fill(Color32::from_rgb(20, 22, 27)).inner_margin(12);
        CentralPanel::default().frame(frame).show(ctx, |ui| {
            match (share::withholds_odds(ui, shell), has_form_alone) {
                (false, false) => self.pages(ui, shell),
                (false, true) => self.odds(ui, shell, Medium::Glance),
                (true, _) => {}
            }
            has_form_alone.then(|| self.form(ui, shell));
        });
    }

    fn form(&mut self, ui: &mut Ui, shell: &mut Shell) {
        layout::form(ui, shell, |ui, shell| {
            editing::<F::Game>(ui, shell, |ui, draft, remarks| self.form.show(ui, draft, remarks));
            for warning in shell.scenario().warnings().iter().take(3) {
                ui.colored_label(WARNING, warning.in_a_form());
            }
        });
    }

    fn pages(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (game, one) = (F::Game::PROFILE, format!("One {}", F::Game::PROFILE.noun));
        let first = [(Page::Odds, "Odds")].into_iter().chain(game.advice.map(|title| (Page::Advice, title)));
        let own = F::OWN_PAGES.iter().map(|&title| (Page::Own(title), title));
        ui.horizontal_wrapped(|ui| {
            for (page, title) in first.chain(own).chain([(Page::Battle, &*one), (Page::Compare, "Compare")]) {
                ui.selectable_value(&mut self.page, page, title);
            }
        });
        ui.separator();
        let page = scrolled((game.name, self.page));
        match self.page {
            Page::Odds => page.show(ui, |ui| self.odds(ui, shell, Medium::Screen(ui.available_width()))).inner,
            Page::Advice => page.show(ui, |ui| self.advice(ui, shell)).inner,
            Page::Own(title) => page.show(ui, |ui| self.form.own_page(title, ui, shell)).inner,
            // It scrolls under its own buttons.
            Page::Battle => self.battle(ui, shell),
            Page::Compare => drop(page.show(ui, |ui| compare::show(ui, shell))),
        }
    }

    /// Drops the answers if they are of another scenario. Every way to an answer passes through here.
    fn answers(&mut self, shell: &mut Shell) -> &mut Answers<F::Game> {
        let answers = self.answers.get(shell.document_of(F::Game::PROFILE.name).question, || {
            self.rolled = 0;
            Answers::new(Checked::clone(shell.scenario_of()))
        });
        answers.scenario.clone_from(shell.scenario_of());
        answers
    }

    fn odds(&mut self, ui: &mut Ui, shell: &mut Shell, medium: Medium) {
        let answers = self.answers(shell);
        let action = report::show(ui, F::Game::PROFILE, answers.odds(medium).blocks);
        if answers.dice.as_ref().is_some_and(|dice| dice.is_running()) {
            ui.ctx().request_repaint();
        }
        if let Some(Action::Cancel) = act(ui, shell, action) {
            answers.dice.iter().for_each(|dice| dice.cancel());
        }
    }

    fn advice(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (brief, medium) = (self.brief, Medium::Screen(ui.available_width()));
        let action = match self.answers(shell).advice(brief, medium) {
            Ok(advice) => report::show(ui, F::Game::PROFILE, advice.blocks),
            Err(why) => return drop(ui.colored_label(WARNING, format!("Note: {why}."))),
        };
        if let Some(Action::Want(brief)) = act(ui, shell, action) {
            self.brief = brief;
        }
    }

    /// One run, told a roll at a time.
    fn battle(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (game, run) = (F::Game::PROFILE, shell.document_of(F::Game::PROFILE.name).run);
        let length = self.answers(shell).battle(run, 0).map_or(0, |(_, length)| length);
        let document = shell.document_of(game.name);
        ui.horizontal_wrapped(|ui| roll_buttons(ui, game.noun, &mut document.run, &mut self.rolled, length));
        let (id @ (run, _), rolled) = ((document.run, document.revision), self.rolled);
        let mut page = report::Page::new(game, 0);
        let Some((told, _)) = self.answers(shell).battle(run, rolled) else { return page.block(ui, &Block::Waiting) };
        scrolled((game.name, Page::Battle)).stick_to_bottom(true).show(ui, |ui| {
            for (index, block) in told.blocks.into_iter().enumerate() {
                if_in_sight(ui, (id, index), false, |ui| page.block(ui, &block));
            }
        });
    }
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
