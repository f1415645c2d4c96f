//! The egui panels. Each is a plain function of the [`Playground`], so they are tested with no window.

mod account;
mod army;
mod battleboard;
mod compare;
mod dice;
mod gamebook;
mod help;
mod histogram;
mod inspector;
mod keys;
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
    playground::{Playground, Tab, Tool},
};
use crate::text::GameName;

/// Narrower than this, the side panels start folded and only one opens at a time.
const ROOMY: f32 = 1060.0;
/// With a side shorter than this, the controls are sized for a finger and a panel takes the whole width.
const PHONE: f32 = 480.0;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin).add_systems(Startup, set_style).add_systems(Update, draw.in_set(Phase::Edit));
}

fn set_style(mut contexts: EguiContexts) {
    let Some(ctx) = contexts.try_ctx_mut() else { return };
    // The field is placed in egui's points, which must therefore stay the window's.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    // Nothing here has a long press, and on a slow phone an ordinary tap would be taken for one.
    ctx.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    ctx.set_theme(egui::Theme::Dark);
    ctx.style_mut(|style| {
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
    fit_fingers(ctx);
    keys::obey(ctx, playground);
    let tool = playground.view.tool;
    TopBottomPanel::top("score bar").show(ctx, |ui| score_bar::show(ui, playground));
    let has_field = playground.game() == GameName::Swordcraft;
    if has_field {
        TopBottomPanel::bottom("timeline").show(ctx, |ui| timeline::show(ui, playground));
    }
    let (shows_setup, shows_reports) = unfolded(ctx, playground);
    let screen = ctx.screen_rect().width();
    let width = |wanted: f32| {
        if screen < PHONE {
            screen
        } else if is_phone(ctx) {
            wanted + 50.0
        } else {
            wanted
        }
    };
    // A small screen has no room for a form beside its answers, so the form takes their place under a headline.
    let has_form_alone = shows_setup && !has_field && !is_roomy(ctx);
    if shows_setup && !has_form_alone {
        SidePanel::left("set-up").resizable(false).exact_width(width(296.0)).show(ctx, |ui| form(ui, playground));
    }
    if shows_reports {
        SidePanel::right("reports").resizable(false).exact_width(width(320.0)).show(ctx, |ui| reports(ui, playground));
    }
    // On a small screen the form hides the field that a tool was picked for.
    if !is_roomy(ctx) && playground.view.tool != tool && playground.view.tool != Tool::Look {
        playground.view.shows_setup = Some(false);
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
    playground.notice = playground.notice.take().or(widgets::take_remarks(ctx));
    help::show(ctx, field, playground);
    if ctx.dragged_id().is_none() {
        playground.history().end_gesture();
    }
}

fn is_phone(ctx: &Context) -> bool {
    ctx.screen_rect().size().min_elem() < PHONE
}

fn fit_fingers(ctx: &Context) {
    let (height, padding) = if is_phone(ctx) { (30.0, egui::vec2(8.0, 6.0)) } else { (18.0, egui::vec2(6.0, 3.0)) };
    if ctx.style().spacing.button_padding != padding {
        ctx.style_mut(|style| (style.spacing.interact_size.y, style.spacing.button_padding) = (height, padding));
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
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 5.0;
        let tabs = [
            (Tab::Squads, "Squads"),
            (Tab::Account, "Account"),
            (Tab::Odds, "Odds"),
            (Tab::Compare, "Compare"),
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
        Tab::Compare => drop(scrolled.show(ui, |ui| compare::show(ui, playground))),
        Tab::Rules => drop(scrolled.show(ui, |ui| rules::show(ui, playground))),
        Tab::Share => drop(scrolled.show(ui, |ui| share::show(ui, playground))),
    }
}
