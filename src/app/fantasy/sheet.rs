//! The running adventure sheet's page. The sheet itself is kept in the document's notebook.

use super::route;
use crate::{
    app::shell::prelude::*,
    catalog::Checked,
    dice::{Dice, RunId},
    games::fantasy::{
        adventure::{AdventureSheet, Refusal, Unreadable},
        advice::Advice,
        route::Route,
        rules::Fight,
        scenario::*,
    },
    report::Ink,
    session::{
        Memo,
        work::{Job, tasks::Advise},
    },
    text::GameName,
};

pub const TITLE: &str = "Adventure sheet";
const GAME: GameName = Route::PROFILE.name;
const LINES_SHOWN: usize = 12;

type Asking = Result<(Checked<Route>, Job<Option<<Route as Game>::Advice>>), String>;

#[derive(Default)]
pub struct SheetPage {
    /// What the notebook held when the sheet was last opened from it or stored in it.
    notebook: String,
    sheet: Option<Result<AdventureSheet, Unreadable>>,
    /// By the sheet's text.
    advice: Memo<String, Asking>,
    /// The control that made the last change, while it is still being dragged.
    gesture: Option<egui::Id>,
}

/// What the reader asked for in this frame.
enum Wish {
    Play(Move),
    Roll,
    Correct(Score, u32),
    CorrectEnemy(u8, u32),
    Carry(Provision, u32),
    EndFight,
    Ahead(Vec<Stop>),
    Undo,
    Begin,
}

impl SheetPage {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.notebook != shell.document_of(GAME).notebook {
            self.notebook.clone_from(&shell.document_of(GAME).notebook);
            self.sheet = AdventureSheet::open(&self.notebook).transpose();
        }
        ui.set_max_width(ui.available_width().min(560.0));
        let wish = match &mut self.sheet {
            Some(Ok(sheet)) => {
                let (before, asking) = (sheet.text().to_owned(), self.advice.get(sheet.text().into(), || ask(sheet)));
                let wish = page(ui, shell, sheet, asking);
                (sheet.text() != before).then(|| self.store(shell));
                wish
            }
            unopened => {
                if let Some(Err(why)) = unopened {
                    let kept = "It is kept as it is, even if you begin another.";
                    ui.colored_label(WARNING, format!("The saved sheet could not be opened: {why}. {kept}"));
                }
                ui.label("Keep your scores here as you play, with advice for each moment.");
                hint(ui, "It starts from the hero and the route in the form. Add to it as the book goes on.");
                ui.button("Begin the adventure").clicked().then_some(Wish::Begin)
            }
        };
        if let Some(wish) = wish {
            match self.grant(wish, ui, shell) {
                Ok(()) => self.store(shell),
                Err(why) => shell.notice = Some(format!("Not changed: {why}.")),
            }
            self.gesture = ui.ctx().dragged_id();
            ui.ctx().request_repaint();
        }
        self.gesture.take_if(|_| ui.ctx().dragged_id().is_none());
    }

    fn grant(&mut self, wish: Wish, ui: &Ui, shell: &Shell) -> Result<(), Refusal> {
        // No two taps come at the same instant, which is all the chance that a reader's dice need.
        let instant = ui.input(|input| input.time).to_bits();
        let mut dice = Dice::new(RunId { seed: (instant >> 32) as u32, run: instant as u32 }, 0);
        let (Some(Ok(sheet)), false) = (&mut self.sheet, matches!(wish, Wish::Begin)) else {
            let scenario = shell.scenario_of::<Route>().written().clone();
            self.sheet = Some(Ok(AdventureSheet::begin(&self.notebook, scenario, &mut dice)?));
            return Ok(());
        };
        match wish {
            Wish::Play(made) => sheet.play(made),
            Wish::Roll => sheet.roll(&mut dice),
            Wish::Correct(score, value) => sheet.correct(score, value),
            Wish::CorrectEnemy(foe, stamina) => sheet.correct_enemy(foe, stamina),
            Wish::Carry(provision, count) => sheet.set_carried(provision, count),
            Wish::EndFight => sheet.end_fight(),
            Wish::Ahead(stops) => sheet.set_ahead(stops),
            Wish::Undo => return sheet.undo(),
            Wish::Begin => Ok(()),
        }?;
        if self.gesture.is_some() && self.gesture == ui.ctx().dragged_id() {
            sheet.merge_the_last_two();
        }
        Ok(())
    }

    fn store(&mut self, shell: &mut Shell) {
        if let Some(Ok(sheet)) = &self.sheet {
            self.notebook = sheet.notebook();
            shell.document_of(GAME).notebook.clone_from(&self.notebook);
        }
    }
}

/// By the same task as any scenario's advice.
fn ask(sheet: &AdventureSheet) -> Asking {
    let scenario = sheet.text().parse::<Checked<Route>>().map_err(|all| all.errors[0].in_a_form().to_owned())?;
    Ok((scenario.clone(), Job::start(Advise(scenario, Default::default()))))
}

fn page(ui: &mut Ui, shell: &mut Shell, sheet: &mut AdventureSheet, asking: &Asking) -> Option<Wish> {
    let mut wish = scores(ui, sheet);
    ui.separator();
    ui.label(RichText::new(sheet.prompt()).strong().size(16.0));
    let advice = asking.as_ref().ok().and_then(|(_, job)| job.result()?.as_ref()?.as_ref().ok());
    wish = buttons(ui, sheet, advice).or(wish);
    if !sheet.is_over() {
        counsel(ui, asking);
    }
    // Under the buttons, so that they stay where they are from one fight to the next.
    if let Some((fight, scene)) = sheet.fight() {
        ui.separator();
        let staminas = (0..).zip(&fight.foes).map(|(foe, _)| fight.stamina_of(&scene, foe)).collect();
        wish = enemies(ui, fight, staminas, fight.allys_stamina(&scene)).or(wish);
    }
    ui.separator();
    let mut remarks = Remarks::default();
    text_line(ui, "next", f32::INFINITY, "What comes next? Orc 6/5, or lose 2 stamina", "", |typed| {
        sheet.add(typed).map(|warnings| warnings.into_iter().for_each(|warning| remarks.add(warning)))
    });
    let mut ahead = sheet.ahead().to_vec();
    CollapsingHeader::new("The road ahead").show(ui, |ui| route::show(ui, &mut ahead, &mut remarks));
    wish = wish.or((ahead != sheet.ahead()).then_some(Wish::Ahead(ahead)));
    remarks.tell(shell);
    sheet.told().take(LINES_SHOWN).for_each(|line| drop(hint(ui, line)));
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        if ui.button("Copy as a scenario").on_hover_text("\"skirmish advise\" gives the same advice for it").clicked() {
            shell.copy(ui.ctx(), sheet.text().into(), "this moment as a scenario");
        }
        if !sheet.set_aside().is_empty() && ui.button("Copy the sheet that could not be opened").clicked() {
            shell.copy(ui.ctx(), sheet.set_aside().join("\n"), "it");
        }
        let begin = ui.button("Begin again").on_hover_text("From the form. Undo brings this sheet back");
        begin.clicked().then_some(Wish::Begin).or(wish)
    })
    .inner
}

fn scores(ui: &mut Ui, sheet: &AdventureSheet) -> Option<Wish> {
    let (hero, most, mut wish) = (sheet.now().hero, sheet.most(), None);
    Grid::new("scores").show(ui, |ui| {
        for &score in Score::ALL {
            let mut value = hero.scores[score];
            ui.label(RichText::new(score.title()).strong());
            let least = (*score.range().start()).min(value);
            ui.add_enabled_ui(!hero.is_dead(), |ui| stepped(ui, &mut value, least..=most[score]));
            ui.label(format!("of {}", most[score]));
            ui.end_row();
            wish = wish.take().or((value != hero.scores[score]).then_some(Wish::Correct(score, value)));
        }
    });
    CollapsingHeader::new(sheet.pack()).id_salt("pack").show(ui, |ui| {
        Grid::new("pack").show(ui, |ui| {
            for &provision in Provision::ALL {
                let mut count = sheet.carried(provision);
                ui.label(provision.label());
                stepped(ui, &mut count, limits::CARRIED);
                ui.end_row();
                wish = wish.take().or((count != sheet.carried(provision)).then_some(Wish::Carry(provision, count)));
            }
        });
    });
    wish
}

/// What is advised is green.
fn buttons(ui: &mut Ui, sheet: &AdventureSheet, advice: Option<&Advice>) -> Option<Wish> {
    let (advised, mut wish) = (advice.and_then(|advice| advice.best_at(&sheet.now())), None);
    let large = |title: String| Button::new(RichText::new(title).size(15.0)).min_size(egui::vec2(44.0, 34.0));
    ui.horizontal_wrapped(|ui| {
        for made in sheet.moves() {
            let is_advised = advised.is_some_and(|advised| advised.is_the_choice_of(made));
            let button = large(sheet.label(made));
            if is_tapped(&ui.add(if is_advised { button.fill(ui.visuals().selection.bg_fill) } else { button })) {
                wish = Some(Wish::Play(made));
            }
        }
        if let Some(title) = sheet.roll_label()
            && is_tapped(&ui.add(large(title.into())))
        {
            wish = Some(Wish::Roll);
        }
        if ui.add_enabled(sheet.can_undo(), large("Undo that".into())).clicked() {
            wish = Some(Wish::Undo);
        }
    });
    wish
}

fn counsel(ui: &mut Ui, asking: &Asking) {
    let note = |ui: &mut Ui, why: &str| drop(ui.colored_label(WARNING, format!("Note: {why}.")));
    match asking.as_ref().map(|(scenario, job)| (scenario, job.result().and_then(Option::as_ref))) {
        Err(why) => note(ui, why),
        Ok((_, Some(Err(why)))) => note(ui, &why.to_string()),
        Ok((_, None)) => drop(ui.horizontal(|ui| (ui.spinner(), ui.label("Working it out")))),
        Ok((scenario, Some(Ok(advice)))) => {
            advice
                .sentences(&scenario.ready)
                .into_iter()
                .for_each(|said| drop(ui.colored_label(colour(Ink::Good), said)));
            hint(ui, advice.outlook());
        }
    }
}

fn enemies(ui: &mut Ui, fight: &Fight, staminas: Vec<u32>, allys_stamina: u32) -> Option<Wish> {
    let mut wish = None;
    Grid::new("enemies").max_col_width(130.0).show(ui, |ui| {
        for ((place, foe), was) in (0..).zip(&fight.foes).zip(staminas) {
            let (mut stamina, twists) = (was, foe.enemy.twists().collect::<Vec<_>>().join(", "));
            let name = ui.label(RichText::new(foe.name()).strong());
            (!twists.is_empty()).then(|| name.explained(twists));
            ui.label(format!("Skill {}", foe.enemy.skill));
            if was == 0 {
                drop(ui.label("beaten"))
            } else {
                stepped(ui, &mut stamina, limits::STAMINA)
            }
            ui.end_row();
            wish = wish.take().or((stamina != was).then_some(Wish::CorrectEnemy(place, stamina)));
        }
        if let Some(ally) = &fight.ally {
            ui.label(ally.name());
            ui.label(format!("Skill {}", ally.skill));
            ui.label(if allys_stamina == 0 { "dead".into() } else { format!("Stamina {allys_stamina}") });
        }
    });
    let end = ui.button("End this fight").on_hover_text("For when a spell or the book ends it");
    is_tapped(&end).then_some(Wish::EndFight).or(wish)
}
