//! The sheet as a reader keeps it.

use proptest::{collection::vec, prelude::*, sample::Index};

use super::*;
use crate::{
    catalog::Checked,
    dice::RunId,
    game::Game,
    games::fantasy::{advice::Advice, tests::random::any_route},
    session::{
        Session,
        storage::{Autosave, folder::FolderStore},
    },
};

fn dice() -> Dice {
    Dice::new(RunId { seed: 1, run: 1 }, 0)
}

fn scenario(text: &str) -> Scenario {
    text.parse::<Checked<Route>>().unwrap().written().clone()
}

fn begin(text: &str) -> AdventureSheet {
    AdventureSheet::begin("", scenario(text), &mut dice()).unwrap()
}

fn tap(sheet: &mut AdventureSheet, labels: &str) {
    for label in labels.split(", ") {
        let made = sheet.moves().into_iter().find(|&made| sheet.label(made) == label);
        sheet.play(made.unwrap_or_else(|| panic!("no {label} at {}", sheet.prompt()))).unwrap();
    }
}

#[track_caller]
fn assert_holds(sheet: &AdventureSheet, text: &str) {
    assert_eq!(sheet.text(), read(text).unwrap().scenario.to_string());
}

#[test]
fn the_scores_follow_the_taps_into_the_next_fight_and_back() {
    let route = "enemy 7/5, drains 1 skill, named Wight; then hero attack -1; ally 8/8; lose 1d6 stamina; enemy 8/8";
    let mut sheet = begin(&format!("hero 9/12/9; provisions 2; {route}"));
    tap(&mut sheet, "Lost, Unlucky, Won");
    assert_eq!(sheet.prompt(), "You have wounded Wight. Do you test your Luck?");
    assert_holds(&sheet, &format!("hero 9/12/9; provisions 2; {route}; so far lost, unlucky, won"));
    tap(&mut sheet, "Lucky, Won, No test, Go on, 4, Eat a meal");
    let hero = "hero skill 8 of 9, stamina 9 of 12, luck 7 of 9, attack -1";
    assert_holds(&sheet, &format!("{hero}; provisions 1; ally 8/8; enemy 8/8"));
    assert_eq!(sheet.told().next(), Some("The hero eats a meal: Stamina 5 to 9."));
    tap(&mut sheet, "Go on, Drawn, Drawn");
    assert!(!sheet.moves().contains(&Move::Take(Provision::Meal)), "nobody eats in a fight");
    while sheet.can_undo() {
        sheet.undo().unwrap();
    }
    assert_holds(&sheet, &format!("hero 9/12/9; provisions 2; {route}"));
}

#[test]
fn ending_a_fight_keeps_the_wound_that_waited_for_its_test() {
    let mut sheet = begin("hero 9/12/9; enemy 7/6; enemy 8/8");
    tap(&mut sheet, "Lost");
    sheet.end_fight().unwrap();
    assert_holds(&sheet, "hero skill 9, stamina 10 of 12, luck 9; enemy 8/8");
    sheet.undo().unwrap();
    tap(&mut sheet, "Lucky");
}

#[test]
fn what_is_typed_means_now_and_leaves_played_rounds_alone() {
    let mut sheet = begin("hero 9/20/9; enemy 7/12; enemy 8/8");
    let scores =
        |sheet: &AdventureSheet| Score::ALL.iter().map(|&score| sheet.now().hero.scores[score]).collect::<Vec<_>>();
    tap(&mut sheet, "Lost, No test, Lost, No test, Won, No test");
    for (typed, expected) in [
        ("provisions 10", [9, 16, 9]),
        ("hero stamina 10", [9, 10, 9]),
        ("lose 2 stamina", [9, 8, 9]),
        ("drains 1 skill", [9, 8, 9]),
    ] {
        sheet.add(typed).unwrap();
        assert_eq!(scores(&sheet), expected, "{typed}");
    }
    assert_eq!((sheet.carried(Provision::Meal), sheet.most().stamina), (10, 20));
    assert!(sheet.text().contains("stamina 10, drains 1 skill"), "{}", sheet.text());
    tap(&mut sheet, "Lost, No test");
    assert_eq!(scores(&sheet), [8, 6, 9]);
}

#[test]
fn the_reader_adds_what_the_book_says_next() {
    let mut sheet = begin("hero 9/12/9; carries potion of fortune; enemy 7/2");
    tap(&mut sheet, "Drink the potion of fortune, Won, Lucky");
    assert!(sheet.is_over());
    assert!(sheet.add("what now").unwrap_err().contains("adds nothing"));
    sheet.add("gain 5 luck\nOGRE SKILL 8 STAMINA 10\nYou may escape.").unwrap();
    tap(&mut sheet, "Go on, Won, No test");
    assert_eq!((sheet.now().hero.scores.luck, sheet.most().luck), (10, 10));
    sheet.correct(Score::Stamina, 7).unwrap();
    sheet.correct_enemy(0, 3).unwrap();
    assert_holds(
        &sheet,
        "hero skill 9, stamina 12, luck 10 of 9; enemy 8/5, may escape, named OGRE; so far won, untested, stamina 7",
    );
    assert!(sheet.correct(Score::Stamina, 13).unwrap_err().contains("starting Stamina"));
    tap(&mut sheet, "Escape, Lucky");
    assert_holds(&sheet, "hero skill 9, stamina 6 of 12, luck 9, after a potion of fortune");
    sheet.undo().unwrap();
    sheet.end_fight().unwrap();
    assert_holds(&sheet, "hero skill 9, stamina 5 of 12, luck 10 of 9");
}

#[test]
fn a_rolled_hero_is_rolled_up_and_the_dice_play_to_the_end() {
    let (mut sheet, mut dice) = (begin("hero rolled; enemy 30/9, each round 1 damage on 1 to 3"), dice());
    assert!((14..=24).contains(&sheet.now().hero.scores.stamina));
    while !sheet.is_over() {
        sheet.roll(&mut dice).unwrap();
    }
    assert_eq!(sheet.prompt(), "Your adventure ends here.");
    assert!(sheet.moves().is_empty() && sheet.roll(&mut dice).is_err());
    assert!(AdventureSheet::open(&sheet.notebook()).unwrap().unwrap().now().hero.is_dead());
}

#[test]
fn a_notebook_that_cannot_be_read_is_kept_inside_the_next() {
    let unknown = begin("hero 9/9/9; enemy 7/6").notebook().replace("enemy", "enmey");
    let notebooks =
        [("(format:2,chapters:[Tower(floor:3)])", "newer"), ("(format:1,pag", "damaged"), (&unknown, "enmey")];
    for (notebook, why) in notebooks {
        assert!(AdventureSheet::open(notebook).err().unwrap().to_string().contains(why), "{notebook}");
        let first = AdventureSheet::begin(notebook, scenario("enemy 7/6"), &mut dice()).unwrap();
        let second = AdventureSheet::begin(&first.notebook(), scenario("enemy 8/8"), &mut dice()).unwrap();
        assert!(second.set_aside() == [notebook] && second.can_undo());
    }
}

#[test]
fn a_save_with_an_adventure_sheet_opens_whole() {
    let (home, mut session) = (tempfile::tempdir().unwrap(), Session::default());
    std::fs::write(home.path().join("state.ron"), include_str!("../../../../tests/frozen/state-1-adventure.ron"))
        .unwrap();
    Autosave::restore(FolderStore(home.path().into()), &mut session);
    assert_eq!(session.set_aside, None);
    let mut sheet = AdventureSheet::open(&session.document_of(Route::PROFILE.name).notebook).unwrap().unwrap();
    assert_eq!(sheet.now().hero.scores, Scores { skill: 10, stamina: 15, luck: 8 });
    assert_eq!(sheet.prompt(), "You have wounded Orc. Do you test your Luck?");
    while sheet.can_undo() {
        sheet.undo().unwrap();
    }
    assert_eq!(sheet.now().hero.scores, Scores { skill: 10, stamina: 18, luck: 9 });
}

proptest! {
    #![proptest_config(crate::seeded_cases(100))]

    /// The sheet forgets what is behind it, which must make no difference.
    #[test]
    fn the_sheet_is_where_the_same_moves_lead_on_the_whole_route(route in any_route(3), taps in vec(any::<Index>(), 1..30)) {
        let (mut sheet, mut whole) = (begin(&route), scenario(&route));
        let chance = |text: &str| Some(Advice::new(&text.parse::<Checked<Route>>().ok()?.ready, &|| false).ok()?.survives);
        for tap in taps {
            if sheet.is_over() {
                break;
            }
            let made = *tap.get(&sheet.moves());
            sheet.play(made).unwrap();
            whole.so_far.push(made);
            sheet = AdventureSheet::open(&sheet.notebook()).unwrap().unwrap();
            prop_assert_eq!(sheet.now().hero, read(&whole.to_string()).unwrap().heroes[0].start.hero);
        }
        let [own, wholes] = [sheet.text(), &whole.to_string()].map(|text| chance(text).unwrap_or(-1.0));
        prop_assert!((own - wholes).abs() < 1e-10, "{own} and {wholes} for\n{}", sheet.text());
    }
}
