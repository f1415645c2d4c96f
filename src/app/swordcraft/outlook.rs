//! Keeps the win chances of the battle being shown up to date, in the background.

use bevy::prelude::*;

use super::{playground::Playground, win_chances::WinChances};
use crate::{
    app::shell::{Phase, Shell},
    games::swordcraft::deployment::Deployment,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, update_win_chances.in_set(Phase::Advance).after(super::advance));
}

fn update_win_chances(mut shell: ResMut<Shell>, mut playground: ResMut<Playground>) {
    playground.playback.outlook.take_if(|_| shell.preferences.hides_chances);
    if shell.preferences.hides_chances || !shell.shows::<Deployment>() || playground.view.is_screenshot {
        return;
    }
    let is_comparing = shell.document().comparing.trial.as_ref().is_some_and(|trial| trial.is_running());
    let may_start = !is_comparing && !playground.is_working();
    let scenario = playground.shown_scenario().clone();
    let playback = &mut playground.playback;
    if playback.outlook.is_none() {
        playback.outlook = WinChances::of(&scenario, playback.recording());
    }
    if let Some(turns) = playback.outlook.as_mut().and_then(|outlook| outlook.advance(may_start)) {
        playback.mark(&turns);
    }
}
