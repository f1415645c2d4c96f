//! The running adventure sheet's page. The sheet itself is kept in the document's notebook.

use super::form;
use crate::{
    catalog::Checked,
    dice::{Dice, RunId},
    game::Game,
    games::fantasy::{
        adventure::{AdventureSheet, Refusal, Unreadable},
        advice::Advice,
        route::Route,
        scenario::{Score, limits},
    },
    report::{Ink, headline, plain, strong},
    session::{
        Memo, Session,
        work::{Job, tasks::Advise},
    },
    text::{GameName, Vocabulary},
    web::ui::{Arrangement, Look, Node, Ui},
};

const GAME: GameName = Route::PROFILE.name;
const LINES_SHOWN: usize = 12;

type Asking = Result<(Checked<Route>, Job<Option<<Route as Game>::Advice>>), String>;
/// What came of the control that was used, if one was.
type Outcome = Option<Result<(), Refusal>>;

#[derive(Default)]
pub struct SheetPage {
    /// By the notebook's text.
    sheet: Memo<String, Result<Option<AdventureSheet>, Unreadable>>,
    /// By the sheet's.
    advice: Memo<String, Asking>,
}

impl SheetPage {
    /// False if no adventure has been begun.
    pub fn glance(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let notebook = &session.document_of(GAME).notebook;
        let Ok(Some(sheet)) = self.sheet.get(notebook.clone(), || AdventureSheet::open(notebook)) else { return false };
        ui.group(Arrangement::Steady, "", |ui| match sheet.is_over() {
            true => ui.text(headline(sheet.prompt(), 18.0)),
            false => counsel(ui, self.advice.get(sheet.text().into(), || ask(sheet))),
        });
        true
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let (seed, notebook) = (ui.device.luck, session.document_of(GAME).notebook.clone());
        let mut dice = Dice::new(RunId { seed, run: 1 }, 0);
        let opened = self.sheet.get(notebook.clone(), || AdventureSheet::open(&notebook));
        let (outcome, begins) = match opened {
            Ok(Some(sheet)) => {
                let asking = self.advice.get(sheet.text().into(), || ask(sheet)).as_ref().ok();
                let advice =
                    asking.and_then(|(scenario, job)| Some((&*scenario.ready, job.result()?.as_ref()?.as_ref().ok()?)));
                let outcome = play(ui, session, sheet, advice.map(|(_, advice)| advice), &mut dice);
                if let Some((route, advice)) = advice.filter(|_| !sheet.is_over()) {
                    ui.group(Arrangement::Card, "Why", |ui| {
                        advice.sentences(route).into_iter().for_each(|said| ui.text(plain(said)))
                    });
                }
                (outcome.map(|outcome| outcome.map(|()| sheet.notebook())), story(ui, sheet))
            }
            unopened => (None, invitation(ui, unopened.as_ref().err())),
        };
        let scenario = session.scenario_of::<Route>().written();
        let begun =
            begins.then(|| AdventureSheet::begin(&notebook, scenario.clone(), &mut dice).map(|of| of.notebook()));
        match begun.or(outcome) {
            // It is opened afresh, since an undo can lead back to the notebook that it was remembered by.
            Some(Ok(notebook)) => (session.document_of(GAME).notebook, self.sheet) = (notebook, Memo::default()),
            Some(Err(why)) => session.notice = Some(format!("Not changed: {why}.")),
            None => {}
        }
    }
}

/// By the same task as any scenario's advice.
fn ask(sheet: &AdventureSheet) -> Asking {
    let scenario = sheet.text().parse::<Checked<Route>>().map_err(|all| all.errors[0].in_a_form().to_owned())?;
    Ok((scenario.clone(), Job::start(Advise(scenario, Default::default()))))
}

fn counsel(ui: &mut Ui, asking: &Asking) {
    match asking.as_ref().map(|(scenario, job)| (scenario, job.result().and_then(Option::as_ref))) {
        Err(why) => ui.warning(format!("Note: {why}.")),
        Ok((_, Some(Err(why)))) => ui.warning(format!("Note: {why}.")),
        Ok((_, None)) => ui.add(Node::Progress { share: None, words: "Working it out".into() }),
        Ok((scenario, Some(Ok(advice)))) => {
            // What to do comes first in each. The figures behind it are on the page.
            let sentences = advice.sentences(&scenario.ready);
            let orders = sentences.iter().filter_map(|said| said.split_inclusive(". ").next()).map(str::trim_end);
            ui.text(strong(Vec::from_iter(orders).join(" ")).ink(Ink::Good));
            ui.hint(advice.outlook());
        }
    }
}

/// Gives whether the reader would begin.
fn invitation(ui: &mut Ui, unreadable: Option<&Unreadable>) -> bool {
    ui.group(Arrangement::Card, "Adventure sheet", |ui| {
        if let Some(why) = unreadable {
            ui.warning(format!(
                "The saved sheet could not be opened: {why}. It is kept as it is, even if you begin another."
            ));
        }
        ui.text(plain("Keep your scores here as you play, with advice for each moment."));
        ui.hint("It starts from the hero and the route that are set up. Add to it as the book goes on.");
        ui.button("Begin the adventure", Look::Main)
    })
}

/// One control at most is used in a pass, so the sheet changes at most once.
fn play(
    ui: &mut Ui,
    session: &mut Session,
    sheet: &mut AdventureSheet,
    advice: Option<&Advice>,
    dice: &mut Dice,
) -> Outcome {
    let scored = ui.group_of("scores", Arrangement::Card, "", |ui| scores(ui, sheet));
    let moved = ui.group_of("moves", Arrangement::Card, &sheet.prompt(), |ui| {
        moves(ui, sheet, advice, dice).or(enemies(ui, sheet))
    });
    let added = ui.group_of("ahead", Arrangement::Card, "", |ui| {
        let added = ui.entry("What comes next?", "Orc 6/5, or lose 2 stamina", "Add").map(|typed| {
            let warnings = sheet.add(&typed)?;
            session.notice = (!warnings.is_empty()).then(|| warnings.join(". ") + ".");
            ui.taken();
            Ok(())
        });
        let mut ahead = sheet.ahead().to_vec();
        ui.fold("The road ahead", String::new(), |ui| form::route(ui, &mut ahead));
        (ahead != sheet.ahead()).then(|| sheet.set_ahead(ahead)).or(added)
    });
    scored.or(moved).or(added)
}

fn scores(ui: &mut Ui, sheet: &mut AdventureSheet) -> Outcome {
    let (hero, most, mut corrected) = (sheet.now().hero, sheet.most(), None);
    ui.group(Arrangement::Scores, "", |ui| {
        for &score in Score::ALL {
            let mut value = hero.scores[score];
            let range = if hero.is_dead() { value..=value } else { value.min(*score.range().start())..=most[score] };
            ui.group(Arrangement::Stack, "", |ui| {
                ui.text(strong(score.title()));
                ui.stepper(&format!("Your {}", score.title()), &mut value, range);
                ui.hint(format!("of {}", most[score]));
            });
            corrected = corrected.or((value != hero.scores[score]).then_some((score, value)));
        }
    });
    let packed = form::pack(ui, |provision| sheet.carried(provision));
    let corrected = corrected.map(|(score, value)| sheet.correct(score, value));
    corrected.or_else(|| packed.map(|(provision, count)| sheet.set_carried(provision, count)))
}

fn moves(ui: &mut Ui, sheet: &mut AdventureSheet, advice: Option<&Advice>, dice: &mut Dice) -> Outcome {
    let advised = advice.and_then(|advice| advice.best_at(&sheet.now()));
    let made = ui.group(Arrangement::Pad, "", |ui| {
        let pressed = sheet.moves().into_iter().filter(|&made| {
            let is_advised = advised.is_some_and(|advised| advised.is_the_choice_of(made));
            ui.button_of(
                &made.to_string(),
                true,
                &sheet.label(made),
                if is_advised { Look::Advised } else { Look::Plain },
            )
        });
        Vec::from_iter(pressed).pop()
    });
    ui.group(Arrangement::Buttons, "", |ui| {
        let undoes = ui.button_if(sheet.can_undo(), "Undo that", Look::Quiet);
        let roll = sheet.roll_label();
        let rolls = ui.button_of("roll", roll.is_some(), roll.unwrap_or("Roll for me"), Look::Main);
        made.map(|made| sheet.play(made))
            .or_else(|| undoes.then(|| sheet.undo()))
            .or_else(|| rolls.then(|| sheet.roll(dice)))
    })
}

fn enemies(ui: &mut Ui, sheet: &mut AdventureSheet) -> Outcome {
    let ((fight, scene), mut corrected) = (sheet.fight()?, None);
    for (place, foe) in (0..).zip(&fight.foes) {
        let was = fight.stamina_of(&scene, place);
        let about = [format!("Skill {}", foe.enemy.skill)].into_iter().chain(foe.enemy.twists());
        let mut stamina = was;
        ui.group_of(&format!("enemy {place}"), Arrangement::Setting, "", |ui| {
            ui.caption(foe.name(), Vec::from_iter(about).join(", "));
            if was == 0 {
                ui.hint("beaten")
            } else {
                ui.stepper(&format!("{}'s Stamina", foe.name()), &mut stamina, limits::STAMINA)
            }
        });
        corrected = corrected.or((stamina != was).then_some((place, stamina)));
    }
    if let Some(ally) = &fight.ally {
        ui.group(Arrangement::Setting, "", |ui| {
            ui.caption(ally.name(), format!("Skill {}, on your side", ally.skill));
            let stamina = fight.allys_stamina(&scene);
            ui.hint(if stamina == 0 { "dead".into() } else { format!("Stamina {stamina}") });
        });
    }
    let ends = ui.button("End this fight", Look::Quiet);
    corrected.map(|(foe, stamina)| sheet.correct_enemy(foe, stamina)).or_else(|| ends.then(|| sheet.end_fight()))
}

/// Gives whether the reader would begin again.
fn story(ui: &mut Ui, sheet: &AdventureSheet) -> bool {
    ui.group(Arrangement::Card, "The story so far", |ui| {
        ui.group(Arrangement::Stack, "", |ui| sheet.told().take(LINES_SHOWN).for_each(|line| ui.hint(line)));
        ui.group(Arrangement::Buttons, "", |ui| {
            ui.button("Copy as a scenario", Look::Plain)
                .then(|| ui.copy(sheet.text().into(), "this moment as a scenario"));
            if !sheet.set_aside().is_empty() && ui.button("Copy the sheet that could not be opened", Look::Plain) {
                ui.copy(sheet.set_aside().join("\n"), "it");
            }
            ui.button("Begin again", Look::Plain)
        })
    })
}
