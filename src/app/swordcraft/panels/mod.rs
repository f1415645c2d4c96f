//! The egui panels round the 3D field.

mod account;
mod bouts;
mod captions;
mod command;
mod inspector;
mod keys;
mod odds;
mod people;
mod plan;
mod roster;
mod roster_table;
mod rules;
mod score;
mod setup;
mod squads;
mod timeline;
mod track;

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{RichText, TopBottomPanel, Ui};

use super::{
    palette,
    playground::Playground,
    view::{Tab, Tool},
};
use crate::{
    app::shell::{
        Screen, Shell,
        compare::{self, Watch},
        layout,
        top_bar::{self, FieldBar},
        withholds_odds,
    },
    forms::share,
    games::swordcraft::model::Side,
};

pub fn show(ctx: Res<Screen>, mut shell: ResMut<Shell>, mut playground: ResMut<Playground>) {
    let (ctx, shell, playground) = (&**ctx, &mut *shell, &mut *playground);
    playground.follow(shell);
    keys::handle(ctx, playground);
    playground.follow_the_selected_fighter();
    if shell.is_turning_to_share {
        playground.view.tab = Tab::Share;
    }
    // Read before the top bar can change it, so that a closing panel is drawn once more and commits any typing.
    let (shows_setup, shows_reports) = layout::unfolded(ctx, shell);
    let (tool, score) = (playground.view.tool, |ui: &mut Ui| score::show(ui, &playground.playback));
    top_bar::show(ctx, shell, Some(FieldBar { score: &score, view_menu: score::view_menu }));
    TopBottomPanel::bottom("timeline").show(ctx, |ui| timeline::show(ui, shell, playground));
    if shows_setup {
        layout::left(ctx).show(ctx, |ui| layout::form(ui, shell, |ui, shell| setup::show(ui, shell, playground)));
    }
    playground.follow(shell);
    if shows_reports {
        layout::right(ctx).show(ctx, |ui| reports(ui, shell, playground));
    }
    // On a small screen the form covers the field, so picking a tool folds the form.
    if !layout::is_wide_window(ctx) && playground.view.tool != tool && playground.view.tool != Tool::Look {
        shell.layout.shows_setup = Some(false);
    }
    shell.layout.middle = ctx.available_rect();
    roster_table::show(ctx, shell, &mut playground.view);
    playground.follow(shell);
    inspector::show(ctx, shell.layout.middle, playground);
    captions::show(ctx, shell, playground);
}

fn reports(ui: &mut Ui, shell: &mut Shell, playground: &mut Playground) {
    let tab = playground.view.tab;
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 2.5;
        for tab in [Tab::Squads, Tab::Account, Tab::Odds, Tab::Plan, Tab::Compare, Tab::Rules, Tab::Share] {
            ui.selectable_value(&mut playground.view.tab, tab, format!("{tab:?}"));
        }
    });
    ui.separator();
    let scrolled = layout::scrolled(tab as u8);
    match tab {
        Tab::Odds | Tab::Plan | Tab::Compare if withholds_odds(ui, shell) => {}
        Tab::Account => account::show(ui, playground),
        Tab::Squads => scrolled.show(ui, |ui| squads::show(ui, playground)).inner,
        Tab::Odds => scrolled.show(ui, |ui| odds::show(ui, shell, playground)).inner,
        Tab::Plan => scrolled.show(ui, |ui| plan::show(ui, shell, playground)).inner,
        Tab::Rules => scrolled.show(ui, |ui| rules::show(ui, shell)).inner,
        Tab::Share => scrolled.show(ui, |ui| share::show(ui, shell)).inner,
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
