//! The Fighting Fantasy form, the running adventure sheet, and the Skill chart.

mod cards;
mod form;
mod route;
mod sheet;
#[cfg(test)]
mod tests;

use bevy::prelude::App;

use super::shell::{
    pages::{self, Form},
    prelude::*,
    report,
};
use crate::{
    games::fantasy::{
        chart::{Chart, DrawChart, Duels},
        report::chart::heat_map,
        route::Route,
        scenario::{Scenario, Sheet, limits},
    },
    report::Block,
    session::{Memo, work::Job},
};

pub fn plugin(app: &mut App) {
    pages::plugin::<FantasyTab>(app);
}

struct FantasyTab {
    entered: Sheet,
    sheet: sheet::SheetPage,
    duels: Duels,
    /// The form's two Staminas, when the chart last took them.
    followed: Option<[u32; 2]>,
    samples_chart: bool,
    chart: Memo<DrawChart, Job<Chart>>,
}

impl Form for FantasyTab {
    type Game = Route;
    const OWN_PAGES: &[&str] = &[sheet::TITLE, "Skill chart"];
    const NOTEBOOK_PAGE: &str = sheet::TITLE;

    fn new() -> Self {
        let (entered, duels) =
            (Sheet::fresh(10, 19, 10), Duels { hero_stamina: 20, enemy_stamina: 12, most_skill: 12 });
        Self { entered, sheet: Default::default(), duels, followed: None, samples_chart: false, chart: Memo::default() }
    }

    fn show(&mut self, ui: &mut Ui, draft: &mut Scenario, remarks: &mut Remarks) {
        form::show(ui, draft, &mut self.entered, remarks);
    }

    fn own_page(&mut self, title: &str, ui: &mut Ui, shell: &mut Shell) {
        if title == sheet::TITLE { self.sheet.show(ui, shell) } else { self.chart(ui, shell) }
    }
}

impl FantasyTab {
    fn chart(&mut self, ui: &mut Ui, shell: &Shell) {
        let route = &shell.scenario_of::<Route>().ready;
        let enemys = route.stages.fights().next().map_or(12, |fight| fight.foes[0].enemy.stamina);
        let staminas = [route.scenario.hero.sheet.map_or(20, |sheet| sheet.now.stamina), enemys];
        if self.followed.replace(staminas) != Some(staminas) {
            [self.duels.hero_stamina, self.duels.enemy_stamina] = staminas;
        }
        ui.horizontal_wrapped(|ui| {
            ui.add(number(&mut self.duels.hero_stamina, limits::STAMINA, "").prefix("Hero's Stamina "));
            ui.add(number(&mut self.duels.enemy_stamina, limits::STAMINA, "").prefix("Enemy's Stamina "));
            ui.add(number(&mut self.duels.most_skill, 12..=20, "").speed(0.1).prefix("Skills to "));
            ui.checkbox(&mut self.samples_chart, "Sample 10,000 fights a cell");
        });
        let key = "The hero's Skill is down and the enemy's across.";
        hint(ui, format!("The hero's chance in percent, in a plain duel with no Luck. {key}"));
        let asked = DrawChart(self.duels, self.samples_chart.then_some(route.scenario.header.seed));
        let chart = self.chart.get(asked, || Job::start(asked)).result();
        report::show(ui, Route::PROFILE, [chart.map_or(Block::Waiting, |chart| heat_map(chart, 0))]);
    }
}
