//! The egui panels round the 3D field. Each mode has one panel at the side and one bar at the bottom.

mod account;
mod bouts;
mod captions;
mod command;
mod inspector;
mod keys;
mod odds;
mod our_field;
mod people;
mod plan;
mod roster;
mod roster_table;
mod rules;
mod score;
mod setup;
mod small_map;
mod squads;
mod timeline;
mod toolbar;
mod track;
mod welcome;

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Context, Frame, Margin, RichText, TopBottomPanel, Ui};
use icondata_lu::{LuLightbulb, LuSlidersHorizontal, LuSwords};

use super::{
    palette,
    playground::Playground,
    view::{AppMode, Tab, Tool},
};
use crate::{
    app::shell::{
        Screen, Shell,
        compare::{self, Watch},
        icons::labelled,
        layout::{self, Layout},
        scenario, theme,
        top_bar::{self, FieldBar},
        widgets::{self, segments},
        withholds_odds,
    },
    games::swordcraft::model::Side,
};

pub fn show(ctx: Res<Screen>, mut shell: ResMut<Shell>, mut playground: ResMut<Playground>) {
    let (ctx, shell, playground) = (&**ctx, &mut *shell, &mut *playground);
    playground.follow(shell);
    playground.follow_the_selected_fighter();
    let tool = playground.view.tool;
    playground.tracing.advance(ctx, shell, &mut playground.view);
    // A panel that the top bar or a key closes is drawn once more, to take in what was being typed.
    let mode = playground.view.mode;
    let unfolded @ (shows_panel, shows_share) = unfolded(ctx, &shell.layout, mode);
    let mut chosen = keys::handle(ctx, playground);
    let bar = FieldBar {
        modes: &mut |ui| chosen = modes(ui, mode).or(chosen),
        score: &|ui| score::show(ui, &playground.playback),
        view_menu: score::view_menu,
    };
    top_bar::show(ctx, shell, unfolded, Some(bar));
    let frame = Frame::new().fill(theme::NIGHT).inner_margin(Margin::symmetric(8, 4));
    TopBottomPanel::bottom(format!("bar {}", mode == AppMode::SetUp)).frame(frame).default_height(38.0).show(
        ctx,
        |ui| match mode {
            AppMode::SetUp => chosen = toolbar::show(ui, shell, playground).or(chosen),
            AppMode::Watch | AppMode::Decide => timeline::show(ui, shell, playground),
        },
    );
    if shows_panel {
        let panel = match mode {
            AppMode::SetUp => layout::left(ctx),
            AppMode::Watch => layout::right(ctx, "watch", 244.0, 0.17),
            AppMode::Decide => layout::right(ctx, "decide", 420.0, 0.3),
        };
        panel.show(ctx, |ui| side_panel(ui, mode, shell, playground));
    }
    if shows_share {
        layout::share_panel(ctx, shell);
    }
    // On a small screen the form covers the field, so picking a tool folds the form.
    if layout::is_narrow_window(ctx) && playground.view.tool != tool && playground.view.tool != Tool::Look {
        shell.layout.shows_panel = Some(false);
    }
    shell.layout.middle = ctx.available_rect();
    roster_table::show(ctx, shell, &mut playground.view);
    playground.follow(shell);
    inspector::show(ctx, shell.layout.middle, playground);
    if !welcome::show(ctx, shell, playground) {
        captions::show(ctx, shell, playground);
    }
    if let Some(mode) = chosen {
        playground.enter(mode);
        (shell.layout.shows_panel, shell.layout.shows_share) = (None, None);
    }
}

/// Whether the mode's panel and the Share panel are open. Share takes the other's place, unless both fit.
fn unfolded(ctx: &Context, layout: &Layout, mode: AppMode) -> (bool, bool) {
    let shows_share = layout.shows_share == Some(true);
    let is_wanted = layout.shows_panel.unwrap_or(mode != AppMode::Watch || !layout::is_narrow_window(ctx));
    (is_wanted && (!shows_share || (mode == AppMode::SetUp && layout::is_wide_window(ctx))), shows_share)
}

/// Returns the mode that was clicked.
fn modes(ui: &mut Ui, open: AppMode) -> Option<AppMode> {
    let mut chosen = None;
    segments(ui, |ui| {
        for (mode, icon, title) in [
            (AppMode::SetUp, LuSlidersHorizontal.data, "Set up"),
            (AppMode::Watch, LuSwords.data, "Watch"),
            (AppMode::Decide, LuLightbulb.data, "Decide"),
        ] {
            chosen = ui.add(labelled(icon, title).chosen(mode == open)).clicked().then_some(mode).or(chosen);
        }
    });
    chosen
}

fn side_panel(ui: &mut Ui, mode: AppMode, shell: &mut Shell, playground: &mut Playground) {
    scenario::name_and_presets(ui, shell);
    playground.follow(shell);
    match mode {
        AppMode::SetUp => scenario::notes(ui, shell),
        AppMode::Watch => small_map::show(ui, playground),
        AppMode::Decide => {}
    }
    let (tab, side) = (playground.view.tab_of(mode), playground.view.side);
    widgets::tabs(ui, |ui| {
        for &other in mode.tabs() {
            if other == Tab::Army {
                setup::army_tabs(ui, tab == other, playground);
            } else if widgets::tab(ui, tab == other, format!("{other:?}")).clicked() {
                playground.view.open(other);
            }
        }
    });
    let scrolled = layout::scrolled(tab as u8);
    match tab {
        Tab::Odds | Tab::Plan | Tab::Compare if withholds_odds(ui, shell) => {}
        Tab::Army => scrolled.show(ui, |ui| setup::army(ui, side, shell, playground)).inner,
        Tab::Field => scrolled.show(ui, |ui| setup::field(ui, shell, playground)).inner,
        Tab::Rules => scrolled.show(ui, |ui| rules::show(ui, shell)).inner,
        Tab::Squads => scrolled.show(ui, |ui| squads::show(ui, playground)).inner,
        Tab::Account => account::show(ui, playground),
        Tab::Odds => scrolled.show(ui, |ui| odds::show(ui, shell, playground)).inner,
        Tab::Plan => scrolled.show(ui, |ui| plan::show(ui, shell, playground)).inner,
        Tab::Compare => match scrolled.show(ui, |ui| compare::show(ui, shell)).inner {
            Some(Watch::Variant(variant)) => playground.watch_variant(variant),
            Some(Watch::Scenario) => playground.leave_variant(),
            None => {}
        },
    }
}

fn side_text(side: Side, text: impl Into<String>) -> RichText {
    RichText::new(text).color(palette::ink(side))
}
