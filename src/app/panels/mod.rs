//! The egui panels. Each is a plain function of the [`Playground`], so they are tested with no window.

mod account;
mod army;
mod battleboard;
mod dice;
mod gamebook;
mod help;
mod inspector;
mod odds;
mod roster;
mod rules;
mod score_bar;
mod setup;
mod share;
mod squads;
#[cfg(test)]
mod tests;
mod timeline;
mod widgets;

use bevy::prelude::{App, IntoSystemConfigs, Rect, ResMut, Startup, Update};
use bevy_egui::{
    EguiContexts, EguiPlugin,
    egui::{self, Color32, Context, ScrollArea, SidePanel, TopBottomPanel},
};

use super::{
    Phase,
    playground::{Playground, Tab},
};
use crate::text::GameName;

/// Narrower than this, the side panels start folded and only one opens at a time.
const ROOMY: f32 = 1060.0;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin).add_systems(Startup, set_style).add_systems(Update, draw.in_set(Phase::Edit));
}

fn set_style(mut contexts: EguiContexts) {
    let Some(ctx) = contexts.try_ctx_mut() else { return };
    // The field is placed in egui's points, which must therefore stay the window's.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_theme(egui::Theme::Dark);
    ctx.style_mut(|style| {
        style.spacing.button_padding = egui::vec2(6.0, 3.0);
        style.spacing.item_spacing = egui::vec2(6.0, 5.0);
        style.spacing.combo_height = 420.0;
        style.interaction.selectable_labels = false;
        style.text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(11.0));
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (Color32::from_rgb(26, 29, 35), Color32::from_rgb(32, 36, 43));
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(208);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(222);
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(52, 57, 68);
        visuals.selection.bg_fill = Color32::from_rgb(62, 104, 84);
        visuals.selection.stroke.color = Color32::WHITE;
    });
}

pub fn draw(mut contexts: EguiContexts, mut playground: ResMut<Playground>) {
    if let Some(ctx) = contexts.try_ctx_mut() {
        show(ctx, &mut playground);
    }
}

pub fn show(ctx: &Context, playground: &mut Playground) {
    help::obey_keys(ctx, playground);
    TopBottomPanel::top("score bar").show(ctx, |ui| score_bar::show(ui, playground));
    let has_field = playground.game() == GameName::Swordcraft;
    if has_field {
        TopBottomPanel::bottom("timeline").show(ctx, |ui| timeline::show(ui, playground));
    }
    let (shows_setup, shows_reports) = unfolded(ctx, playground);
    let width = |wanted: f32| wanted.min(ctx.screen_rect().width());
    // A small screen has no room for a form beside its answers, so the form takes their place under a headline.
    let has_form_alone = shows_setup && !has_field && !is_roomy(ctx);
    if shows_setup && !has_form_alone {
        SidePanel::left("set-up").resizable(false).exact_width(width(296.0)).show(ctx, |ui| form(ui, playground));
    }
    if shows_reports {
        SidePanel::right("reports").resizable(false).exact_width(width(320.0)).show(ctx, |ui| reports(ui, playground));
    }
    let field = ctx.available_rect();
    playground.view.field = Rect::new(field.min.x, field.min.y, field.max.x, field.max.y);
    if has_field {
        inspector::show(ctx, field, playground);
        help::over_the_field(ctx, field, playground);
    } else {
        let frame = egui::Frame::central_panel(&ctx.style()).fill(Color32::from_rgb(20, 22, 27)).inner_margin(12);
        egui::CentralPanel::default().frame(frame).show(ctx, |ui| {
            match (playground.game(), has_form_alone) {
                (GameName::AxisAllies, true) => battleboard::headline(ui, playground),
                (GameName::AxisAllies, false) => battleboard::pages(ui, playground),
                (_, true) => gamebook::headline(ui, playground),
                (_, false) => gamebook::pages(ui, playground),
            }
            if has_form_alone {
                form(ui, playground);
            }
        });
    }
    help::show(ctx, field, playground);
    if ctx.dragged_id().is_none() {
        playground.history().end_gesture();
    }
}

fn is_roomy(ctx: &Context) -> bool {
    ctx.screen_rect().width() >= ROOMY
}

/// Whether the set-up panel and the reports are open.
fn unfolded(ctx: &Context, playground: &Playground) -> (bool, bool) {
    let (is_roomy, view) = (is_roomy(ctx), &playground.view);
    let starts_on_its_form = playground.game() != GameName::Swordcraft && view.shows_reports != Some(true);
    let shows_setup = view.shows_setup.unwrap_or(is_roomy || starts_on_its_form);
    (shows_setup, view.shows_reports.unwrap_or(is_roomy) && (is_roomy || !shows_setup))
}

fn form(ui: &mut egui::Ui, playground: &mut Playground) {
    ScrollArea::vertical().id_salt(playground.game()).auto_shrink(false).show(ui, |ui| match playground.game() {
        GameName::Swordcraft => setup::show(ui, playground),
        GameName::FightingFantasy => gamebook::form(ui, playground),
        GameName::AxisAllies => battleboard::form(ui, playground),
    });
}

fn reports(ui: &mut egui::Ui, playground: &mut Playground) {
    ui.add_space(6.0);
    if playground.game() != GameName::Swordcraft {
        ui.strong("Save or share");
        return ScrollArea::vertical().auto_shrink(false).show(ui, |ui| share::show(ui, playground)).inner;
    }
    ui.horizontal(|ui| {
        let tabs = [
            (Tab::Squads, "Squads"),
            (Tab::Account, "Account"),
            (Tab::Odds, "Odds"),
            (Tab::Rules, "Rules"),
            (Tab::Share, "Share"),
        ];
        for (tab, title) in tabs {
            ui.selectable_value(&mut playground.view.tab, tab, title);
        }
    });
    ui.separator();
    let tab = playground.view.tab;
    let scrolled = ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false);
    match tab {
        Tab::Account => account::show(ui, playground),
        Tab::Squads => drop(scrolled.show(ui, |ui| squads::show(ui, playground))),
        Tab::Odds => drop(scrolled.show(ui, |ui| odds::show(ui, playground))),
        Tab::Rules => drop(scrolled.show(ui, |ui| rules::show(ui, playground))),
        Tab::Share => drop(scrolled.show(ui, |ui| share::show(ui, playground))),
    }
}
