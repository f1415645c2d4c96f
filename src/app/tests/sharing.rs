//! Text, files and links on their way in and out.

use super::*;

#[test]
fn a_bad_paste_lists_its_errors_keeps_the_text_and_changes_nothing() {
    let mut app = app(SMALL);
    let (before, pasted) = (text(&app), "glod squad 3 pike\nblue squad 3 pkie");
    paste(&mut app, pasted);
    app.run_steps(3);
    app.get_by_label_contains("line 1: \"glod\"");
    app.get_by_label_contains("line 2: \"pkie\"");
    assert_eq!(text(&app), before);
    open(&mut app, Tab::Field);
    click(&mut app, "New seed");
    assert_eq!(shell(&mut app).share().text, pasted, "other edits leave the pasted text alone");
}

#[test]
fn a_saved_file_opens_again_and_a_failed_save_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let (mut shell, duel) = (Shell::new(session(SMALL)), Scenario::preset("duel").unwrap());
    shell.save_file(&folder.path().join("duel.txt"), duel.to_string());
    shell.open_file(&folder.path().join("duel.txt"));
    assert_eq!(*shell.scenario(), duel);
    shell.save_file(&folder.path().join("missing/duel.txt"), "");
    assert!(shell.notice.take().unwrap().starts_with("Could not save"));
}

#[test]
fn pasted_text_opens_in_its_own_games_tab() {
    let mut app = app(SMALL);
    paste(&mut app, "hero 9/24/12; enemy 9/24");
    wait_for(&mut app, "survives 50.0% of the time");
}

#[test]
fn a_pasted_link_opens_its_run_and_a_bad_one_changes_nothing() {
    let (mut app, duel) = (app(SMALL), Scenario::preset("duel").unwrap());
    let link = format!("https://example.org/{}", crate::catalog::link::fragment(&duel, 7).unwrap());
    paste(&mut app, &link[..link.len() - 20]);
    wait_for(&mut app, "the link is damaged");
    assert_eq!(*shell(&mut app).scenario(), SMALL.parse().unwrap());
    paste(&mut app, &link.replace("model=", "model=9"));
    wait_for(&mut app, "may go differently");
    assert_eq!((shell(&mut app).scenario().clone(), shell(&mut app).document().run), (duel, 7));
}

#[test]
fn a_paste_does_not_overwrite_typing() {
    let mut shell = session(SMALL);
    let share = shell.share();
    (share.text, share.is_edited, share.is_typed) = ("gold squ".into(), true, true);
    shell.open_text("attacker 2 infantyr".into());
    assert!(shell.notice.as_ref().unwrap().contains("did you mean"));
    shell.open_text("attacker 2 tanks".into());
    assert!(shell.game().name.label == "Axis & Allies" && shell.share().text.contains("attacker 2 tanks"));
    assert_eq!(shell.documents()[0].share.text, "gold squ", "typing stays in its own game's tab");
}

#[test]
#[cfg(unix)]
fn saving_over_a_link_keeps_the_link_and_the_permissions() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file.txt"), folder.path().join("link.txt"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    Shell::new(session(SMALL)).save_file(&link, "new");
    assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn the_text_box_keeps_the_keyboard_from_the_first_key_on() {
    let mut app = app(SMALL);
    click(&mut app, "Share");
    app.get_by_role(Role::MultilineTextInput).focus();
    for key in "seed 5".chars() {
        app.run_steps(3);
        app.input_mut().events.push(egui::Event::Text(key.into()));
    }
    app.run_steps(3);
    assert!(shell(&mut app).share().text.contains("seed 5"), "{}", shell(&mut app).share().text);
}

#[test]
fn a_good_link_clears_a_bad_paste_and_waits_at_its_start() {
    let (mut app, duel) = (app(SMALL), Scenario::preset("duel").unwrap());
    paste(&mut app, "glod squad 3 pike");
    wait_for(&mut app, "The battle is as it was");
    paste(&mut app, &format!("Try <https://example.org/{}>.", crate::catalog::link::fragment(&duel, 7).unwrap()));
    app.run_steps(3);
    assert!(app.query_by_label_contains("glod").is_none() && shell(&mut app).share().text == duel.to_string());
    assert!(!playground(&mut app).playback.is_playing && playground(&mut app).playback.tick() == 0);
}

#[test]
fn what_is_wrong_with_a_paste_shows_where_only_one_panel_fits() {
    for (preset, pasted, said) in [
        ("duel", "glod squad 3 pike", "did you mean"),
        ("duel", "Hello all\ngold squad 1 pike; blue squad 1 pike", "skipped"),
        ("zagor", "hero 9/9/9; enemy 7", "line 1"),
    ] {
        let mut app = sized(preset, 960.0, 600.0);
        shell(&mut app).layout.shows_panel = Some(true);
        paste(&mut app, pasted);
        wait_for(&mut app, said);
    }
}

#[test]
fn text_with_an_unread_line_opens_whole_and_marked_but_gets_no_odds() {
    let (mut app, route) = (app(SMALL), "hero 9/24/12\nsteal 3 stamina\nenemy 9/24");
    paste(&mut app, route);
    wait_for(&mut app, "line 2: \"steal 3 stamina\"");
    app.get_by_label_contains("Line 2 of the text could not be read");
    assert!(shell(&mut app).share().text == route && app.query_by_label("Odds").is_none());
    assert_has(&app, "enemy skill 9, stamina 24");
    click(&mut app, "Go on without it");
    wait_for(&mut app, "survives 50.0% of the time");
}

#[test]
fn every_game_starts_blank_and_a_notice_leaves_by_itself() {
    for preset in ["the-bridge", "zagor", "sealion"] {
        let mut app = app(preset);
        let name = shell(&mut app).scenario().title().to_owned();
        pick(&mut app, &name, 0, "Start blank");
        assert_eq!(*shell(&mut app).scenario().header(), Default::default());
        click(&mut app, "Help");
        assert_eq!(app.query_by_label_contains("seam:").is_some(), preset == "the-bridge");
        shell(&mut app).notice = Some("Copied.".into());
        app.run_steps(40);
        assert_eq!(shell(&mut app).notice, None);
    }
}
