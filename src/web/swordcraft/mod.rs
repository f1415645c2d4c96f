//! Swordcraft before the battle: one battle from above, the odds, the plan, and who is coming.

mod armies;
mod bookmark;
mod field;
mod people;

use super::{
    pages::{ODDS, Page, Tab, in_words},
    ui::Ui,
};
use crate::{
    catalog::Checked,
    forms::{
        Arrangement, Button, ButtonStyle, Widgets,
        answers::{OddsPage, battles_to_fight},
        swordcraft::{adviser, card::CardPanel, roster},
    },
    game::Game,
    games::swordcraft::{deployment::Deployment, model::Side, order_edits, report::tally::Tally, roster::Import},
    report::{Action, Block, ReportColor},
    session::{Adviser, Session, work::BatchJob},
    text::{GameName, MAX_RUNS, counted, grouped},
};

const GAME: GameName = Deployment::PROFILE.name;
const BATTLE: Page = Page { title: "Battle", icon: "field", is_a_form: false };
const PLAN: Page = Page { title: "Plan", icon: "advice", is_a_form: false };
const ARMIES: Page = Page { title: "Who's coming", icon: "people", is_a_form: true };

#[derive(Default)]
pub struct SwordcraftTab {
    odds: OddsPage<Deployment>,
    /// What came of the last spreadsheet.
    import: Import,
    /// The index of the person whose gear is open.
    shown_person: usize,
    adviser: Adviser<Deployment>,
    card: CardPanel,
    /// While the field shows a plan that has not been adopted: the question that it answers, its label, and itself.
    variant: Option<(u64, &'static str, Checked<Deployment>)>,
}

impl SwordcraftTab {
    pub fn restore() -> Self {
        Self { adviser: bookmark::resumed_adviser(), ..Self::default() }
    }

    fn batch(&mut self, session: &mut Session) -> &mut BatchJob<Tally> {
        let answers = self.odds.answers(session);
        answers.dice.get_or_insert_with(|| BatchJob::start(answers.scenario.batch(None), answers.scenario.clone()))
    }

    fn battle(&mut self, ui: &mut Ui, session: &mut Session) {
        let scenario = session.scenario_of::<Deployment>().clone();
        let document = session.document_of(GAME);
        if let Some(&(_, label, _)) = self.variant.as_ref() {
            ui.group(Arrangement::Setting, "", |ui| {
                ui.warning(format!("This is {label}."));
                self.variant.take_if(|_| ui.button("Back to yours", ButtonStyle::Plain));
            });
        }
        let shown = self.variant.as_ref().map_or(&scenario, |(.., variant)| variant);
        let (battle, takes_orders) = (field::show(shown, document.run), self.variant.is_none());
        let order = ui.field(battle, document.is_linked, takes_orders).and_then(|tapped| field::order(&tapped));
        ui.group(Arrangement::Card, "", |ui| {
            let draws = field::fielded().draws(&shown.ready);
            if !draws.is_empty() {
                ui.hint(format!("In this battle: {}.", draws.join("; ")));
            }
            let before = document.run;
            ui.count("Battle number", "The same armies, with other luck", &mut document.run, 1..=MAX_RUNS);
            document.is_linked &= document.run == before;
        });
        if let Some(order) = order {
            document.is_linked = false;
            session.edit_with::<Deployment>(None, |draft| order_edits::give(draft, order));
        }
    }

    /// The adviser and the card. Someone who has come for the card sees that first.
    fn plan(&mut self, ui: &mut Ui, session: &mut Session) {
        let batch = self.batch(session);
        let (odds, is_running) = (batch.tally().gold_wins(), batch.is_running());
        let is_the_card_first = session.document_of(GAME).opens_on_the_card;
        for is_the_card in [is_the_card_first, !is_the_card_first] {
            if is_the_card {
                ui.group(Arrangement::Card, "The plan card", |ui| self.card.show(ui, session, odds, is_running));
            } else if let Some((label, plan)) =
                ui.group(Arrangement::Card, "The adviser", |ui| adviser::show(ui, session, &mut self.adviser))
            {
                let document = session.document_of(GAME);
                (self.variant, document.is_linked, ui.turn_to) =
                    (Some((document.question, label, plan)), false, Some(BATTLE));
            }
        }
    }

    fn odds(&mut self, ui: &mut Ui, session: &mut Session) {
        if let Some(Action::Watch { run }) = self.odds.show(ui, session) {
            let document = session.document_of(GAME);
            (document.run, document.is_linked, self.variant, ui.turn_to) = (run, false, None, Some(BATTLE));
        }
        let batch = self.batch(session);
        let (is_running, is_cut_short) = (batch.is_running(), batch.tally().runs < batch.runs());
        let limit = batch.batch.limit_reached(&batch.tally()).filter(|_| !is_cut_short);
        let is_pressed = ui.keyed_group("batch", Arrangement::Card, "", |ui| {
            battles_to_fight(ui, session);
            if let Some(limit) = limit {
                ui.hint(format!("Note: {limit}."));
            }
            is_cut_short
                && ui.press(
                    Button::new(if is_running { "Stop" } else { "Run the odds" }, ButtonStyle::Plain).keyed("batch"),
                )
        });
        if is_pressed && is_running {
            self.batch(session).cancel();
        } else if is_pressed {
            self.odds.answers(session).dice = None;
        }
    }
}

impl Tab for SwordcraftTab {
    fn game(&self) -> GameName {
        GAME
    }

    fn pages(&self) -> &'static [Page] {
        &[BATTLE, ODDS, PLAN, ARMIES]
    }

    fn opens_on(&self, session: &mut Session) -> Option<Page> {
        (session.document_of(GAME).opens_on_the_card || self.adviser.is_searching()).then_some(PLAN)
    }

    fn keep_working(&mut self) {
        if self.adviser.advance() {
            bookmark::keep(&self.adviser);
        }
    }

    fn take_in(&mut self, session: &mut Session) -> Option<Page> {
        let sheets = session.document_of(GAME).spreadsheet.take()?;
        roster::take_in(session, Side::Gold, &mut self.import, sheets);
        Some(ARMIES)
    }

    fn glance(&mut self, _: Page, ui: &mut Ui, session: &mut Session) {
        let document = session.document_of(GAME);
        self.variant.take_if(|(question, ..)| *question != document.question);
        document.variant_on_show = self.variant.as_ref().map(|(.., variant)| variant.clone().erased());
        let batch = self.batch(session);
        let tally = batch.tally();
        let so_far = (tally.runs > 0).then(|| tally.estimated());
        let parts = [
            ("gold", "Gold wins", ReportColor::Yellow),
            ("draw", "Draw", ReportColor::Grey(160)),
            ("blue", "Blue wins", ReportColor::Blue),
        ];
        let share =
            |(name, title, ink)| (title, so_far.as_ref().and_then(|estimate| Some(estimate.chance(name)?.p)), ink);
        ui.report(Deployment::PROFILE, [Block::Shares(parts.map(share).into())]);
        let (fought, all) = (grouped(tally.runs), grouped(batch.runs()));
        let gold = so_far.and_then(|estimate| estimate.chance("gold"));
        let interval =
            gold.map(|gold| format!(". Gold {:.0} to {:.0}, with 95% confidence", 100.0 * gold.low, 100.0 * gold.high));
        match batch.is_running() {
            true => ui.progress(Some(tally.runs as f64 / batch.runs() as f64), format!("{fought} of {all} battles")),
            false => ui.hint(format!("{}{}.", counted(tally.runs, "battle"), interval.unwrap_or_default())),
        }
    }

    fn show(&mut self, page: Page, ui: &mut Ui, session: &mut Session) {
        match page {
            BATTLE => self.battle(ui, session),
            ODDS => self.odds(ui, session),
            PLAN => self.plan(ui, session),
            _ => {
                armies::show(ui, session, &mut self.import, &mut self.shown_person);
                in_words(ui, session, "blue size 20 to 30");
            }
        }
    }
}
