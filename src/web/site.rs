//! The whole page: the bar, the presets, and the open game's pages.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    pages::{Page, SHARE, Tab},
    ui::{Device, Effect, Input, Node, Ui},
};
use crate::{
    catalog::{NAMES, link},
    forms::{ButtonStyle, Widgets, answers::withholds_odds, presets, share},
    session::{
        Memo, Session,
        storage::{Autosave, browser::LocalStorage},
    },
    text::{GameName, left_out_line, printable},
};

pub struct Site {
    pub session: Session,
    autosave: Autosave,
    tabs: Vec<Box<dyn Tab>>,
    /// The page that each game has been turned to.
    turned_to: BTreeMap<GameName, Page>,
    /// The open battle's link, keyed by the game, its revision and its run.
    fragment: Memo<(GameName, u64, u32), Option<String>>,
}

/// `View` in `web/light/view.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    title: String,
    /// The playground has a field to show, and nothing here must be read first.
    offers_field: bool,
    notice: Option<String>,
    tools: Vec<Node>,
    games: Vec<Node>,
    masthead: Vec<Node>,
    answer: Vec<Node>,
    /// On a wide screen the form stands beside the pages. Otherwise it is among them.
    form: Vec<Node>,
    pages: Vec<Node>,
    page: &'static str,
    body: Vec<Node>,
}

impl Site {
    pub fn restore(tabs: Vec<Box<dyn Tab>>) -> Self {
        let mut session = Session::default();
        let autosave = Autosave::restore(LocalStorage, &mut session);
        let mut site = Self { session, autosave, tabs, turned_to: BTreeMap::new(), fragment: Memo::default() };
        site.settle();
        site
    }

    pub fn view(&mut self, device: Device) -> View {
        self.lay_out(&mut Ui::new(device, None))
    }

    pub fn act(&mut self, device: Device, input: Input) -> Vec<Effect> {
        self.follow();
        let mut ui = Ui::new(device, Some(input));
        self.lay_out(&mut ui);
        if let Some(why) = ui.complaint {
            self.session.notice = Some(format!("Not changed: {why}."));
        }
        self.settle();
        ui.effects
    }

    /// What is opened is shown from its first page, unless it is a spreadsheet or has something wrong with it.
    pub fn open(&mut self, open: impl FnOnce(&mut Session)) {
        self.follow();
        let before = self.session.loads();
        open(&mut self.session);
        if self.session.loads() != before {
            self.turned_to.remove(&self.session.game().name);
        }
        self.settle();
    }

    /// Turns to a game's page, as the browser's Back does. The game is an index into the list of them.
    pub fn turn_to(&mut self, game: usize, title: &str) {
        let Some(&game) = NAMES.get(game) else { return };
        self.session.switch_to(game);
        let page = tab_of(&mut self.tabs, game).pages().iter().chain([&SHARE]).find(|page| page.title == title);
        self.turned_to.extend(page.map(|&page| (game, page)));
        self.settle();
    }

    /// Takes in what another tab has done.
    pub fn follow(&mut self) {
        self.autosave.follow(&mut self.session);
    }

    /// The open battle as a link's fragment.
    pub fn fragment(&mut self) -> Option<String> {
        let (game, document) = (self.session.game().name, self.session.document());
        let link = || link::fragment(document.scenario(), document.run).ok();
        self.fragment.get((game, document.revision, document.run), link).clone()
    }

    pub fn arrived_by(&mut self) -> Option<String> {
        let document = self.session.document();
        let came_by_one = document.is_linked && document.share.unloaded().is_none();
        self.fragment().filter(|_| came_by_one)
    }

    /// Takes in any spreadsheet that is waiting, and saves. It follows every change.
    fn settle(&mut self) {
        let game = self.session.game().name;
        if let Some(page) = tab_of(&mut self.tabs, game).take_in(&mut self.session) {
            self.turned_to.insert(game, page);
            self.session.share().wants_showing = false;
        }
        self.autosave.save(&mut self.session);
    }

    fn lay_out(&mut self, ui: &mut Ui) -> View {
        let Self { session, tabs, turned_to, .. } = self;
        let (game, is_wide) = (session.game().name, ui.device.is_wide);
        tabs.iter_mut().for_each(|tab| tab.keep_working());
        let tab = tab_of(tabs, game);
        let (beside, listed): (Vec<Page>, Vec<Page>) = tab.pages().iter().partition(|page| is_wide && page.is_a_form);
        if std::mem::take(&mut session.share().wants_showing) {
            turned_to.insert(game, SHARE);
        }
        let is_offered = |page: &Page| *page == SHARE || listed.contains(page);
        let page = turned_to.get(&game).copied().filter(is_offered);
        let page = page.or_else(|| tab.opens_on(session).filter(is_offered)).unwrap_or(listed[0]);
        turned_to.insert(game, page);
        session.document().is_on_the_notebook = tab.notebook_page() == Some(page);

        let answer = ui.collect("answer", |ui| {
            if !withholds_odds(ui, session) {
                tab.glance(page, ui, session);
            }
        });
        let form = ui.collect("", |ui| beside.iter().for_each(|&part| tab.show(part, ui, session)));
        let body = ui.collect("", |ui| match page {
            SHARE => share::show(ui, session),
            _ if !page.is_a_form && session.share().is_loaded_in_part => {}
            _ => tab.show(page, ui, session),
        });
        let pages = ui.collect("page", |ui| listed.iter().for_each(|&to| ui.page_button(to, to == page)));
        let tools = ui.collect("", |ui| {
            let document = session.document();
            let [may_undo, may_redo] = [document.may_undo(), document.may_redo()];
            if ui.icon_button("Undo", "undo", may_undo) {
                session.undo();
            }
            if ui.icon_button("Redo", "redo", may_redo) {
                session.redo();
            }
            ui.page_button(SHARE, page == SHARE);
        });
        let masthead = ui.collect("", |ui| masthead(ui, session));
        let games = ui.collect("game", |ui| {
            for &other in NAMES {
                if ui.choice(other.label, other == game) {
                    session.switch_to(other);
                }
            }
        });
        turned_to.extend(ui.turn_to.map(|page| (game, page)));
        View {
            title: session.scenario().title().into(),
            offers_field: session.game().has_field && session.set_aside.is_none() && page == listed[0],
            notice: session.notice.as_deref().map(printable),
            page: page.title,
            tools,
            games,
            masthead,
            answer,
            form,
            pages,
            body,
        }
    }
}

fn tab_of(tabs: &mut [Box<dyn Tab>], game: GameName) -> &mut dyn Tab {
    &mut **tabs.iter_mut().find(|tab| tab.game() == game).expect("every game has a tab")
}

fn masthead(ui: &mut Ui, session: &mut Session) {
    presets(ui, session, "Presets");
    for note in &session.scenario().header().notes {
        ui.hint(format!("{note}."));
    }
    if let Some(line) = left_out_line(&session.document().left_out) {
        ui.hint(line);
    }
    if let Some(why) = &session.unsaved {
        ui.warning(format!("{} Copy a link from Share before you leave.", printable(why)));
    }
    if let Some(why) = session.set_aside.clone() {
        ui.warning(printable(&why));
        session.set_aside.take_if(|_| ui.button("Understood", ButtonStyle::Plain));
    }
}
