//! The running adventure sheet's page. The sheet itself is the document's notebook.

use super::{belongings, hero, route};
use crate::{
    catalog::Checked,
    dice::{Dice, RunId},
    forms::{Arrangement, Button, ButtonStyle, Remarks, Widgets, summary},
    game::{Advised, Game},
    games::fantasy::{
        adventure::{AdventureSheet, NotebookError, Refusal},
        advice::Advice,
        route::Route,
        scenario::{Belongings, Score, limits},
    },
    report::{ReportColor, headline, plain, strong},
    session::{
        GestureId, Memo, Session,
        work::{Job, tasks::Advise},
    },
    text::{GameName, Label, Vocabulary},
};

const GAME: GameName = Route::PROFILE.name;
/// How many of the story's latest lines are shown.
const LINES_SHOWN: usize = 12;

/// The sheet's present moment as a scenario, and the work of advising on it; or why it is no scenario.
type AdviceJob = Result<(Checked<Route>, Job<Option<<Route as Advised>::Advice>>), String>;
/// What came of the control that was used, if one was.
type Outcome = Option<Result<(), Refusal>>;

#[derive(Default)]
pub struct SheetPage {
    /// Keyed by the notebook.
    sheet: Memo<String, Result<Option<AdventureSheet>, NotebookError>>,
    /// Keyed by the sheet's scenario text.
    advice: Memo<String, AdviceJob>,
    /// The drag that made the last change, for as long as it goes on.
    gesture: Option<GestureId>,
}

impl SheetPage {
    /// What to do now, to stand over the page. Returns false if no adventure has been begun.
    pub fn glance(&mut self, ui: &mut impl Widgets, session: &mut Session) -> bool {
        let notebook = &session.document_of(GAME).notebook;
        let Ok(Some(sheet)) = self.sheet.get(notebook.clone(), || AdventureSheet::open(notebook)) else { return false };
        ui.group(Arrangement::Steady, "", |ui| match sheet.is_over() {
            true => ui.text(headline(sheet.prompt(), 18.0)),
            false => what_to_do(ui, self.advice.get(sheet.text().into(), || ask(sheet))),
        });
        true
    }

    pub fn show(&mut self, ui: &mut impl Widgets, session: &mut Session) {
        let (notebook, mut remarks) = (session.document_of(GAME).notebook.clone(), Remarks::default());
        let mut dice = Dice::new(RunId { seed: ui.fresh_seed(), run: 1 }, 0);
        self.gesture.take_if(|gesture| ui.gesture() != Some(*gesture));
        let (mut changed, begins) = match self.sheet.get(notebook.clone(), || AdventureSheet::open(&notebook)) {
            Ok(Some(sheet)) => {
                let job = self.advice.get(sheet.text().into(), || ask(sheet)).as_ref().ok();
                let advice = job.and_then(|(scenario, job)| Some((scenario, job.result()?.as_ref()?.as_ref().ok()?)));
                let outcome = play(ui, sheet, advice.map(|(_, advice)| advice), &mut dice, &mut remarks);
                if outcome == Some(Ok(())) && std::mem::replace(&mut self.gesture, ui.gesture()).is_some() {
                    sheet.merge_the_last_two();
                }
                if let Some((scenario, advice)) = advice.filter(|_| !sheet.is_over()) {
                    ui.group(Arrangement::Card, "Why", |ui| {
                        for sentence in advice.sentences(&scenario.ready) {
                            ui.text(plain(sentence));
                        }
                    });
                }
                (outcome.map(|outcome| outcome.map(|()| sheet.notebook())), story(ui, sheet))
            }
            unopened => (None, invitation(ui, unopened.as_ref().err())),
        };
        if begins {
            let scenario = session.scenario_of::<Route>().written().clone();
            changed = Some(AdventureSheet::begin(&notebook, scenario, &mut dice).map(|sheet| sheet.notebook()));
        }
        match changed {
            // The sheet is opened afresh, since an undo can lead back to the notebook that it is remembered by.
            Some(Ok(notebook)) => (session.document_of(GAME).notebook, self.sheet) = (notebook, Memo::default()),
            Some(Err(why)) => session.notice = Some(format!("Not changed: {why}.")),
            None => {}
        }
        remarks.tell(session);
    }
}

fn ask(sheet: &AdventureSheet) -> AdviceJob {
    let scenario = sheet.text().parse::<Checked<Route>>().map_err(|all| all.errors[0].without_example().to_owned())?;
    Ok((scenario.clone(), Job::start(Advise(scenario, Default::default()))))
}

fn what_to_do(ui: &mut impl Widgets, job: &AdviceJob) {
    match job.as_ref().map(|(scenario, job)| (scenario, job.result().and_then(Option::as_ref))) {
        Err(why) => ui.warning(format!("Note: {why}.")),
        Ok((_, Some(Err(why)))) => ui.warning(format!("Note: {why}.")),
        Ok((_, None)) => ui.progress(None, "Working it out".into()),
        Ok((scenario, Some(Ok(advice)))) => {
            // Each piece of advice opens with what to do. The figures behind it are under "Why".
            let sentences = advice.sentences(&scenario.ready);
            let orders = sentences.iter().filter_map(|said| said.split_inclusive(". ").next()).map(str::trim_end);
            ui.text(strong(Vec::from_iter(orders).join(" ")).ink(ReportColor::Good));
            ui.hint(advice.outlook());
        }
    }
}

/// Returns whether the reader has asked to begin.
fn invitation(ui: &mut impl Widgets, unreadable: Option<&NotebookError>) -> bool {
    ui.group(Arrangement::Card, "", |ui| {
        if let Some(why) = unreadable {
            let kept = "It is kept as it is, even if you begin another.";
            ui.warning(format!("The saved sheet could not be opened: {why}. {kept}"));
        }
        ui.text(plain("Keep your scores here as you play, with advice for each moment."));
        ui.hint("It starts from the hero and the route that are set up. Add to it as the book goes on.");
        ui.button("Begin the adventure", ButtonStyle::Main)
    })
}

fn play(
    ui: &mut impl Widgets,
    sheet: &mut AdventureSheet,
    advice: Option<&Advice>,
    dice: &mut Dice,
    remarks: &mut Remarks,
) -> Outcome {
    let scored = ui.keyed_group("scores", Arrangement::Card, "", |ui| scores(ui, sheet, remarks));
    // How the adventure ended is said over the page.
    let title = if sheet.is_over() { String::new() } else { sheet.prompt() };
    let moved = ui.keyed_group("moves", Arrangement::Card, &title, |ui| {
        // The enemies are under the buttons, which so stay where they are from one fight to the next.
        moves(ui, sheet, advice, dice).or(enemies(ui, sheet))
    });
    let added = ui.keyed_group("ahead", Arrangement::Card, "", |ui| {
        let mut added = with_belongings(sheet, |belongings, _| belongings::paragraph(ui, belongings));
        ui.entry("What comes next?", "Orc 6/5, or lose 2 stamina", |typed| {
            remarks.extend(sheet.add(typed)?);
            added = Some(Ok(()));
            Ok(())
        });
        let mut ahead = sheet.ahead().to_vec();
        ui.fold("The road ahead", String::new(), |ui| route::show(ui, &mut ahead, remarks));
        added.or((ahead != sheet.ahead()).then(|| sheet.set_ahead(ahead)))
    });
    // A click that ends typing uses two controls in one pass, and whatever succeeded must be stored.
    [scored, moved, added].into_iter().flatten().reduce(Result::or)
}

/// Lets `controls` change a copy of the sheet's belongings and notes, and takes the copy as one step if they did.
fn with_belongings(sheet: &mut AdventureSheet, controls: impl FnOnce(&mut Belongings, &mut Vec<Label>)) -> Outcome {
    let mut copy = sheet.belongings();
    controls(&mut copy.0, &mut copy.1);
    (copy != sheet.belongings()).then(|| sheet.set_belongings(copy.0, copy.1))
}

fn scores(ui: &mut impl Widgets, sheet: &mut AdventureSheet, remarks: &mut Remarks) -> Outcome {
    let (hero, most, mut corrected) = (sheet.now().hero, sheet.most(), None);
    ui.columns(Arrangement::Scores, Score::ALL.len(), |ui, column| {
        let score = Score::ALL[column];
        let mut value = hero.scores[score];
        let range = if hero.is_dead() { value..=value } else { value.min(*score.range().start())..=most[score] };
        ui.group(Arrangement::Stack, "", |ui| {
            ui.text(strong(score.title()));
            ui.stepper(&format!("Your {}", score.title()), &mut value, range);
            ui.hint(format!("of {}", most[score]));
        });
        corrected = corrected.or((value != hero.scores[score]).then_some((score, value)));
    });
    let scored = with_belongings(sheet, |belongings, _| belongings::added_scores(ui, belongings));
    let packed = hero::pack(ui, |provision| sheet.carried(provision));
    let listed =
        with_belongings(sheet, |belongings, notes| belongings::fold(ui, belongings, notes, remarks, |_, _| {}));
    let corrected = corrected.map(|(score, value)| sheet.correct(score, value));
    corrected.or_else(|| packed.map(|(provision, count)| sheet.set_carried(provision, count))).or(scored).or(listed)
}

fn moves(ui: &mut impl Widgets, sheet: &mut AdventureSheet, advice: Option<&Advice>, dice: &mut Dice) -> Outcome {
    let (advised, mut made) = (advice.and_then(|advice| advice.best_at(&sheet.now())), None);
    ui.group(Arrangement::Pad, "", |ui| {
        for option in sheet.moves() {
            let is_advised = advised.is_some_and(|advised| advised.is_the_choice_of(option));
            let style = if is_advised { ButtonStyle::Advised } else { ButtonStyle::Plain };
            if ui.press(Button::new(&sheet.label(option), style).keyed(&option.to_string())) {
                made = Some(option);
            }
        }
    });
    let roll = sheet.roll_label();
    let undo = ("Undo that", ButtonStyle::Quiet, sheet.can_undo());
    match ui.buttons(&[undo, (roll.unwrap_or("Roll for me"), ButtonStyle::Main, roll.is_some())]) {
        Some(0) => Some(sheet.undo()),
        Some(_) => Some(sheet.roll(dice)),
        None => made.map(|made| sheet.play(made)),
    }
}

fn enemies(ui: &mut impl Widgets, sheet: &mut AdventureSheet) -> Outcome {
    let ((fight, scene), mut corrected) = (sheet.fight()?, None);
    for (index, foe) in (0..).zip(&fight.foes) {
        let before = fight.stamina_of(&scene, index);
        let mut stamina = before;
        ui.keyed_group(&format!("enemy {index}"), Arrangement::Setting, "", |ui| {
            let about = [format!("Skill {}", foe.enemy.skill)].into_iter().chain(foe.enemy.twists());
            ui.caption(&foe.name(), &summary(about));
            match before {
                0 => ui.hint("beaten"),
                _ => ui.stepper(&format!("{}'s Stamina", foe.name()), &mut stamina, limits::STAMINA),
            }
        });
        corrected = corrected.or((stamina != before).then_some((index, stamina)));
    }
    if let Some(ally) = &fight.ally {
        ui.group(Arrangement::Setting, "", |ui| {
            ui.caption(&ally.name(), &format!("Skill {}, on your side", ally.skill));
            let stamina = fight.allys_stamina(&scene);
            ui.hint(if stamina == 0 { "dead".into() } else { format!("Stamina {stamina}") });
        });
    }
    let ends = ui.button("End this fight", ButtonStyle::Plain);
    corrected.map(|(foe, stamina)| sheet.correct_enemy(foe, stamina)).or_else(|| ends.then(|| sheet.end_fight()))
}

/// Returns whether the reader has asked to begin again.
fn story(ui: &mut impl Widgets, sheet: &AdventureSheet) -> bool {
    ui.group(Arrangement::Card, "The story so far", |ui| {
        ui.group(Arrangement::Stack, "", |ui| {
            for line in sheet.told().take(LINES_SHOWN) {
                ui.hint(line);
            }
        });
        ui.group(Arrangement::Buttons, "", |ui| {
            if ui.button("Copy as a scenario", ButtonStyle::Plain) {
                ui.copy(sheet.text().into(), "this moment as a scenario");
            }
            if !sheet.set_aside().is_empty() && ui.button("Copy the sheet that could not be opened", ButtonStyle::Plain)
            {
                ui.copy(sheet.set_aside().join("\n"), "it");
            }
            ui.button("Begin again", ButtonStyle::Plain)
        })
    })
}
