//! Nothing that the user made is lost: not to a restart, a second window, damage or a folder that cannot be written.

use std::{collections::BTreeSet, fs, path::Path};

use super::{folder::FolderStore, *};
use crate::{
    Scenario,
    analysis::fit,
    games::{
        axis::{tracker::Tracker, turn::TurnPlan},
        swordcraft::deployment::Deployment,
    },
    session::Graphics,
    text::sheets,
};

struct Window(Autosave, Session);

impl Window {
    fn open(home: &Path) -> Self {
        let mut session = Session::default();
        let mut store = Autosave::restore(FolderStore(home.into()), &mut session);
        store.save(&mut session);
        Self(store, session)
    }

    fn load(&mut self, preset: &str) {
        self.1.load(Scenario::preset(preset).unwrap(), 1);
        self.0.save(&mut self.1);
    }

    #[track_caller]
    fn assert_shows(&mut self, preset: &str) {
        let expected = Scenario::preset(preset).unwrap();
        self.1.switch_to(expected.game().name);
        assert_eq!(self.1.scenario().to_string(), expected.to_string());
    }
}

#[test]
fn the_scenarios_and_their_undo_survive_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Window::open(home.path());
    for preset in ["razaak", "moscow", "archers", "duel"] {
        first.load(preset);
    }

    let mut second = Window::open(home.path());
    for preset in ["razaak", "moscow", "duel"] {
        second.assert_shows(preset);
    }
    second.1.undo();
    second.assert_shows("archers");
}

#[test]
fn two_windows_keep_each_others_work() {
    let home = tempfile::tempdir().unwrap();
    let (mut one, mut other) = (Window::open(home.path()), Window::open(home.path()));
    one.load("razaak");
    one.load("archers");
    other.load("pincer");
    other.load("duel");

    let mut next = Window::open(home.path());
    next.assert_shows("razaak");
    next.assert_shows("duel");
    next.1.undo();
    next.assert_shows("archers");
}

#[test]
fn an_older_window_follows_a_newer_one_and_its_edit_builds_on_that() {
    let home = tempfile::tempdir().unwrap();
    let (mut older, mut newer) = (Window::open(home.path()), Window::open(home.path()));
    newer.1.documents[1].notebook = "an adventure".into();
    newer.load("archers");
    older.0.follow(&mut older.1);
    assert!(older.1.notice.as_ref().is_some_and(|notice| notice.contains("another tab")));
    older.1.edit_with::<Deployment>(None, |draft| draft.time_limit_seconds = 77.0);
    older.0.save(&mut older.1);

    newer.0.follow(&mut newer.1);
    assert_eq!(*newer.1.scenario(), Scenario::preset("archers").unwrap().with("time limit 77").unwrap());
    assert_eq!(Window::open(home.path()).1.documents[1].notebook, "an adventure");
    newer.1.undo();
    newer.assert_shows("archers");
}

#[test]
fn a_window_that_is_only_looked_at_never_saves_over_another() {
    let home = tempfile::tempdir().unwrap();
    let (mut one, mut other) = (Window::open(home.path()), Window::open(home.path()));
    one.load("archers");
    other.load("duel");
    other.1.open_text("gold squad 3 pkie".into());
    other.1.preferences.shows_pips = false;
    other.0.save(&mut other.1);
    for &game in crate::catalog::NAMES.iter().rev() {
        one.1.switch_to(game);
        one.0.save(&mut one.1);
        let mut next = Window::open(home.path());
        next.assert_shows("duel");
        assert_eq!((next.1.preferences.shows_pips, next.1.share().unloaded()), (false, Some("gold squad 3 pkie")));
    }
    one.load("pincer");
    Window::open(home.path()).assert_shows("pincer");
}

#[test]
fn one_unreadable_scenario_leaves_the_other_games_open() {
    let (home, frozen) = (tempfile::tempdir().unwrap(), include_str!("../../../tests/frozen/state-1-three-games.ron"));
    fs::write(home.path().join("state.ron"), frozen.replace("gold squad", "gold sqaud")).unwrap();
    for is_first in [true, false] {
        let Window(_, session) = Window::open(home.path());
        assert_eq!((session.scenario().title(), session.set_aside.is_some()), ("Mine", is_first));
        assert!(session.documents[0].share.problems.errors[0].message.contains("sqaud"));
    }
}

#[test]
fn each_games_unloaded_text_survives_a_restart_and_still_withholds_its_odds() {
    let home = tempfile::tempdir().unwrap();
    let (mut window, route) = (Window::open(home.path()), "hero 9/18/9\nenemy 7/6\nsteal 3 stamina\nenemy 8/8");
    window.1.open_text("gold squad 3 pkie".into());
    window.1.open_text(route.into());
    window.1.switch_to(crate::catalog::NAMES[0]);
    window.1.open_text("gold squad 4 pkie".into());
    window.0.save(&mut window.1);
    let Window(_, session) = Window::open(home.path());
    let shares: Vec<_> = session
        .documents
        .iter()
        .map(|document| (document.share.unloaded(), document.share.is_loaded_in_part))
        .collect();
    assert_eq!(shares, [(Some("gold squad 4 pkie"), false), (Some(route), true), (None, false)]);
}

#[test]
fn text_that_the_writer_makes_longer_than_may_be_typed_is_kept() {
    let notes = format!("note {}\n", format!("{} ", "x".repeat(35)).repeat(55)).repeat(520);
    let long: Scenario = format!("attacker 1 tank\n{notes}").parse().unwrap();
    assert!(long.to_string().len() > crate::text::MAX_TYPED_BYTES);
    assert!(Scenario::from_bytes(long.to_string().as_bytes()).is_ok_and(|read| read == long));
    assert!(format!("{long}# and a comment").parse::<Scenario>().is_err());

    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.1.load(long.clone(), 1);
    window.0.save(&mut window.1);
    assert!(*Window::open(home.path()).1.scenario() == long);
}

#[test]
fn a_save_that_cannot_be_read_is_set_aside_whole() {
    let (home, frozen) = (tempfile::tempdir().unwrap(), include_str!("../../../tests/frozen/state-1.ron"));
    let unreadable: [(Vec<u8>, _); 5] = [
        (frozen[..frozen.len() / 2].into(), "damaged"),
        (vec![], "damaged"),
        (vec![0xff; 9], "UTF-8"),
        ("(format: 2, battles: [Siege(walls: 3)])".into(), "newer"),
        (frozen.replace("gold squad", "gold sqaud").into(), "sqaud"),
    ];
    for (number, (bytes, cause)) in (1..).zip(unreadable) {
        fs::write(home.path().join("state.ron"), &bytes).unwrap();
        let mut window = Window::open(home.path());
        window.load("zagor");
        let (notice, aside) = (window.1.set_aside.unwrap(), format!("state-set-aside-{number}.ron"));
        assert!(notice.contains(cause) && notice.contains(&aside), "{notice}");
        assert_eq!(fs::read(home.path().join(aside)).unwrap(), bytes);
    }
}

#[test]
fn a_failure_to_save_is_shown_until_a_save_works() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().join("home");
    fs::write(&home, "a file where the folder should be").unwrap();
    let mut window = Window::open(&home);
    window.load("duel");
    assert!(window.1.unsaved.as_ref().unwrap().starts_with("Edits cannot be kept"));
    assert_eq!(window.1.work().collect::<Vec<_>>(), [Scenario::preset("duel").unwrap().to_string()]);

    fs::remove_file(&home).unwrap();
    window.0.save(&mut window.1);
    assert_eq!(window.1.unsaved, None);
    Window::open(&home).assert_shows("duel");
}

#[test]
fn what_a_crash_in_mid_save_left_is_cleared_away() {
    let home = tempfile::tempdir().unwrap();
    for name in [".skirmish-old", "state-set-aside-1.ron"] {
        fs::File::create(home.path().join(name)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    fs::write(home.path().join(".skirmish-new"), "").unwrap();
    FolderStore(home.path().into()).tidy();
    let exists =
        [".skirmish-old", ".skirmish-new", "state-set-aside-1.ron"].map(|name| home.path().join(name).exists());
    assert_eq!(exists, [false, true, true]);
}

fn frozen(state: &str) -> Session {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("state.ron"), state).unwrap();
    let Window(_, session) = Window::open(home.path());
    assert_eq!(session.set_aside, None);
    session
}

#[test]
fn a_save_with_a_picture_of_the_field_opens_whole() {
    let session = frozen(include_str!("../../../tests/frozen/state-1-backdrop.ron"));
    let backdrop = session.backdrop.as_deref().unwrap();
    assert_eq!((session.scenario().title(), backdrop.turns, backdrop.metres), ("Wall against charge", 2, [60.0, 40.0]));
    assert!(backdrop.jpeg.starts_with("/9j/"));
}

#[test]
fn a_save_from_before_the_third_game_opens_whole() {
    let session = frozen(include_str!("../../../tests/frozen/state-1.ron"));
    assert_eq!(session.scenario().title(), "Friday night");
    assert_eq!(session.documents[1].scenario().title(), "The Iron Cyclops");
    assert_eq!(session.documents[0].earlier.len(), 1);
}

#[test]
fn a_save_with_all_three_games_opens_whole() {
    let session = frozen(include_str!("../../../tests/frozen/state-1-three-games.ron"));
    assert_eq!(*session.scenario(), "name Mine; attacker 2 tanks; defender 1 infantry".parse().unwrap());
    assert_eq!(session.documents[2].earlier.len(), 1);
}

#[test]
fn a_save_with_unloaded_text_in_two_games_opens_whole() {
    let session = frozen(include_str!("../../../tests/frozen/state-1-unloaded.ron"));
    let [_, route, battle] = [0, 1, 2].map(|place| &session.documents[place].share);
    assert!(!route.is_loaded_in_part && route.unloaded().is_none());
    assert_eq!(*session.documents[1].scenario(), "hero 9/18/9; lose 3 stamina; enemy 10/10".parse().unwrap());
    assert_eq!(battle.unloaded(), Some("attacker 2 tnaks"));
}

#[test]
fn a_save_with_logged_bouts_and_a_battle_at_the_table_opens_whole() {
    let session = frozen(include_str!("../../../tests/frozen/state-1-notebooks.ron"));
    let log = sheets(session.documents[0].notebook.as_bytes()).unwrap();
    let (bouts, _) = fit::read_log::<Deployment>(&log, |link| Ok(link.parse().unwrap())).unwrap();
    assert_eq!(Vec::from_iter(bouts.iter().map(|bout| bout.seconds)), [Some(90.0), None]);

    let plan = &session.scenario_of::<TurnPlan>().ready.plans[0];
    let position = Tracker::open(&session.documents[2].notebook, plan).position(plan);
    let left = position.board.into_array().map(|army| army.alive().to_string());
    assert_eq!((position.rounds, left), (1, ["1 tank".to_owned(), "1 infantry".to_owned()]));
}

#[test]
fn a_save_of_format_1_text_keeps_its_meaning() {
    let session = frozen(include_str!("../../../tests/frozen/state-1-written.ron"));
    let texts = [
        include_str!("../../../tests/frozen/swordcraft-written-1.txt"),
        include_str!("../../../tests/frozen/fighting-fantasy-written-1.txt"),
        include_str!("../../../tests/frozen/axis-allies-written-1.txt"),
    ];
    for (document, text) in session.documents.iter().zip(texts) {
        assert_eq!(*document.scenario(), text.parse().unwrap());
    }
}

/// Everything in a session that is meant to survive a restart.
fn contents(session: &Session) -> impl PartialEq + std::fmt::Debug + use<> {
    let documents = Vec::from_iter(session.documents.iter().map(|document| {
        let share = (document.share.unloaded().map(str::to_owned), document.share.is_loaded_in_part);
        (document.scenario().to_string(), document.earlier.clone(), document.notebook.clone(), share)
    }));
    (documents, session.game().name, session.documents[0].run, session.preferences)
}

/// The text that `session` is saved as, in a folder with no earlier save.
fn saved_text(session: &mut Session) -> String {
    let home = tempfile::tempdir().unwrap();
    Autosave::restore(FolderStore(home.path().into()), &mut Session::default()).save(session);
    fs::read_to_string(home.path().join("state.ron")).unwrap()
}

#[test]
fn every_released_save_reads_back_whole_once_it_is_saved_again() {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let states = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron")));
    assert!(!states.is_empty());
    for path in states {
        let mut session = frozen(&fs::read_to_string(&path).unwrap());
        assert_eq!(contents(&frozen(&saved_text(&mut session))), contents(&session), "{}", path.display());
    }
}

#[test]
fn a_save_has_the_released_keys_and_reads_back_whole() {
    let mut session = Session::default();
    session.open_text("hero 9/18/9\nenemy 7/6\nsteal 3 stamina\nenemy 8/8".into());
    (session.documents[0].run, session.documents[2].notebook) = (7, "a battle at the table".into());
    session.preferences = Preferences {
        graphics: Graphics::Low,
        shows_seams: false,
        shows_lefties: false,
        shows_orders: false,
        shows_pips: false,
        shows_names: true,
        hides_chances: true,
    };
    let text = saved_text(&mut session);
    assert_eq!(contents(&frozen(&text)), contents(&session));

    let keys = BTreeSet::from_iter(text.lines().filter_map(|line| Some(line.trim().split_once(": ")?.0)));
    let released = "format game swordcraft fighting_fantasy axis_allies scenario earlier unloaded is_loaded_in_part \
        notebook run preferences graphics shows_seams shows_lefties shows_orders shows_pips shows_names hides_chances";
    assert_eq!(keys, released.split(' ').collect());
    assert!(text.contains("format: 1,") && text.contains("graphics: Low,"), "{text}");
}

#[test]
fn the_picture_of_the_field_outlasts_a_restart_and_another_windows_edit() {
    let home = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (Window::open(home.path()), Window::open(home.path()));
    let backdrop = Some(Arc::new(Backdrop { jpeg: "/9j/".into(), turns: 1, metres: [130.0, 80.5] }));
    first.1.backdrop = backdrop.clone();
    first.0.save(&mut first.1);
    second.load("duel");
    second.load("zagor");
    assert_eq!(Window::open(home.path()).1.backdrop, backdrop);
}

#[test]
fn a_picture_that_there_is_no_room_for_keeps_nothing_else_from_being_saved() {
    struct Cramped(FolderStore);
    impl StateStore for Cramped {
        fn name(&self) -> String {
            self.0.name()
        }
        fn read(&self) -> io::Result<Option<String>> {
            self.0.read()
        }
        fn write(&self, text: &str) -> io::Result<()> {
            if text.len() > 50_000 { Err(io::ErrorKind::StorageFull.into()) } else { self.0.write(text) }
        }
        fn set_aside(&self) -> io::Result<String> {
            self.0.set_aside()
        }
    }
    let (home, mut session) = (tempfile::tempdir().unwrap(), Session::default());
    let mut window = Window(Autosave::restore(Cramped(FolderStore(home.path().into())), &mut session), session);
    window.1.backdrop = Some(Arc::new(Backdrop { jpeg: "A".repeat(60_000), turns: 0, metres: [60.0, 40.0] }));
    window.load("duel");
    assert!(window.1.unsaved.is_none() && window.1.set_aside.unwrap().contains("no room to keep the picture"));
    Window::open(home.path()).assert_shows("duel");
}
