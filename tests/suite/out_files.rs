//! `--out` loses nothing, and the README's path from a form's export to a card.

use std::{fs, path::Path, process::Output};

use serde_json::Value;

use crate::skirmish;

const ENEMY: &str = "# From Sam's scouting\nblue squad 5 sword # perhaps more\nSee you Friday!\n";
const FORM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/sign-up-form.csv");

fn run(folder: &Path, arguments: &[&str]) -> Output {
    skirmish().current_dir(folder).args(arguments).output().unwrap()
}

fn advise(folder: &Path, scenario: &str, out: &str) -> Output {
    run(folder, &["advise", scenario, "--roster", FORM, "--runs", "60", "--out", out])
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("friday.txt"), ENEMY).unwrap();
    folder
}

#[test]
fn a_forms_export_becomes_a_card_and_each_answer_says_what_it_left_out() {
    let folder = folder();
    let advice = advise(folder.path(), "friday.txt", "plan.txt");
    assert!(advice.status.success(), "{advice:?}");
    assert!(String::from_utf8_lossy(&advice.stdout).contains("Left out of this answer"));
    assert!(run(folder.path(), &["card", "plan.txt", "--runs", "20", "--out", "plan.svg"]).status.success());
    let card = fs::read_to_string(folder.path().join("plan.svg")).unwrap();
    assert!(card.contains("Ash") && !card.contains("Dana"));
    let odds = run(folder.path(), &["odds", "friday.txt", "--roster", FORM, "--runs", "5", "--format", "json"]);
    let left_out = serde_json::from_slice::<Value>(&odds.stdout).unwrap()["skipped"].to_string();
    assert!(left_out.contains("Do you need a lift?") && left_out.contains("See you Friday!"), "{left_out}");
}

#[test]
fn only_an_empty_file_or_one_of_the_kind_is_replaced() {
    let folder = folder();
    let path = |name| folder.path().join(name);
    let others = [
        ("diary.txt", "Dear diary,\nwhat a night.\n"),
        ("dice.txt", "attacker 3 inf; defender 2 inf"),
        ("notes.png", "no picture"),
    ];
    for (name, text) in others {
        fs::write(path(name), text).unwrap();
        assert_eq!(advise(folder.path(), "friday.txt", name).status.code(), Some(2), "{name}");
        assert_eq!(run(folder.path(), &["card", "duel", "--out", name]).status.code(), Some(2), "{name}");
        assert_eq!(fs::read_to_string(path(name)).unwrap(), text);
    }
    fs::write(path("plan.txt"), "").unwrap();
    for _ in 0..2 {
        assert!(advise(folder.path(), "friday.txt", "plan.txt").status.success());
    }
    let (plan, mut permissions) =
        (fs::read_to_string(path("plan.txt")).unwrap(), path("plan.txt").metadata().unwrap().permissions());
    assert_eq!(plan.matches("perhaps more").count(), 1, "{plan}");
    permissions.set_readonly(true);
    fs::set_permissions(path("plan.txt"), permissions).unwrap();
    assert!(String::from_utf8_lossy(&advise(folder.path(), "friday.txt", "plan.txt").stderr).contains("read-only"));
}

#[test]
fn a_plan_over_its_own_input_keeps_what_was_written_round_it() {
    let folder = folder();
    assert!(advise(folder.path(), "friday.txt", "friday.txt").status.success());
    let plan = fs::read_to_string(folder.path().join("friday.txt")).unwrap();
    for kept in [
        "# From Sam's scouting\nformat 2",
        "# perhaps more\nblue squad 5 sword",
        "# See you Friday!",
        "gold fighter Ash",
    ] {
        assert!(plan.contains(kept), "{kept} in {plan}");
    }
}

#[test]
fn a_bad_path_is_found_before_the_battles() {
    let folder = folder();
    for out in ["nowhere/plan.txt", ".", "friday.txt/plan.txt"] {
        let refusal = run(folder.path(), &["advise", "warbands", "--runs", "1000000000", "--out", out]);
        assert_eq!(refusal.status.code(), Some(1), "{out}");
        assert!(String::from_utf8_lossy(&refusal.stderr).contains("cannot save"), "{out}");
    }
}

#[test]
fn a_dash_is_standard_output() {
    let folder = folder();
    let plan = String::from_utf8(advise(folder.path(), "friday.txt", "-").stdout).unwrap();
    assert!(crate::scenario(&plan).to_string().contains("gold fighter Ash") && !folder.path().join("-").exists());
    assert!(run(folder.path(), &["card", "duel", "--runs", "5", "--out", "-"]).stdout.starts_with(b"<svg"));
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_through() {
    use std::os::unix::fs::FileTypeExt;

    let folder = folder();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || fs::read_to_string(pipe).unwrap()
    });
    assert!(advise(folder.path(), "friday.txt", "pipe").status.success());
    assert!(pipe.metadata().unwrap().file_type().is_fifo() && reader.join().unwrap().contains("gold fighter Ash"));
}
