//! The Fighting Fantasy form, and the Skill chart.

mod form;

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
        scenario::{Scenario, limits},
    },
    report::Block,
    session::{Memo, work::Job},
};

pub fn plugin(app: &mut App) {
    pages::plugin::<FantasyTab>(app);
}

struct FantasyTab {
    duels: Duels,
    samples_chart: bool,
    chart: Memo<DrawChart, Job<Chart>>,
}

impl Form for FantasyTab {
    type Game = Route;
    const OWN_PAGE: Option<&str> = Some("Skill chart");

    fn new(route: &Route) -> Self {
        let hero_stamina = route.scenario.hero.sheet.map_or(20, |sheet| sheet.stamina);
        let duels = Duels { hero_stamina, enemy_stamina: route.fights[0].foes[0].enemy.stamina, most_skill: 12 };
        Self { duels, samples_chart: false, chart: Memo::default() }
    }

    fn show(&mut self, ui: &mut Ui, draft: &mut Scenario, remarks: &mut Remarks) {
        form::show(ui, draft, remarks);
    }

    fn own_page(&mut self, ui: &mut Ui, route: &Route) {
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
