//! The Fighting Fantasy tab: the shared form and adventure sheet, and the Skill chart.

#[cfg(test)]
mod tests;

use bevy::prelude::App;
use bevy_egui::egui::Ui;

use super::shell::{
    Shell,
    entry::number,
    pages::{self, DiceGame},
    report,
    widgets::hint,
};
use crate::{
    forms::fantasy::{FantasyForm, SheetPage},
    game::Game,
    games::fantasy::{
        chart::{Chart, DrawChart, SkillChartParams},
        report::chart::heat_map,
        route::Route,
        scenario::limits,
    },
    report::Block,
    session::{Memo, work::Job},
};

pub fn plugin(app: &mut App) {
    pages::plugin::<FantasyTab>(app);
}

#[derive(Default)]
struct FantasyTab {
    form: FantasyForm,
    sheet: SheetPage,
    chart: ChartPage,
}

impl DiceGame for FantasyTab {
    type Game = Route;
    const OWN_PAGES: &[&str] = &["Adventure sheet", "Skill chart"];

    fn form(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.form.show(ui, shell);
    }

    fn own_page(&mut self, index: usize, ui: &mut Ui, shell: &mut Shell) {
        if index == 0 {
            self.sheet.glance(ui, shell);
            self.sheet.show(ui, shell);
        } else {
            self.chart.show(ui, shell);
        }
    }
}

struct ChartPage {
    duels: SkillChartParams,
    /// The hero's and the first enemy's Stamina in the form, when the chart last took them from it.
    followed: Option<[u32; 2]>,
    is_sampled: bool,
    chart: Memo<DrawChart, Job<Chart>>,
}

impl Default for ChartPage {
    fn default() -> Self {
        let duels = SkillChartParams { hero_stamina: 20, enemy_stamina: 12, most_skill: 12 };
        Self { duels, followed: None, is_sampled: false, chart: Memo::default() }
    }
}

impl ChartPage {
    fn show(&mut self, ui: &mut Ui, shell: &Shell) {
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
            ui.checkbox(&mut self.is_sampled, "Sample 10,000 fights a cell");
        });
        let key = "The hero's Skill is down and the enemy's across.";
        hint(ui, format!("The hero's chance in percent, in a plain duel with no Luck. {key}"));
        let asked = DrawChart(self.duels, self.is_sampled.then_some(route.scenario.header.seed));
        let chart = self.chart.get(asked, || Job::start(asked)).result();
        report::show(ui, Route::PROFILE, [chart.map_or(Block::Waiting, |chart| heat_map(chart, 0))]);
    }
}
