//! What the README, the manual and `--help` tell people to type.

use std::{fs, path::Path, process::Command};

use crate::{scenario, skirmish};

fn pages() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths =
        fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    let read = |path: std::path::PathBuf| (path.display().to_string(), fs::read_to_string(path).unwrap());
    paths.filter(|path| path.extension().is_some_and(|end| end == "md")).map(read).collect()
}

/// Each fenced block, with the language that its fence names.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// In order and in one folder, since one may write the file that the next reads. Batches are cut short.
#[cfg(unix)]
fn run_all<'a>(source: &str, lines: impl Iterator<Item = &'a str>) -> usize {
    const SHORT: &str = r#"skirmish() { case "$1 $*" in
        *--runs*) "$SKIRMISH" "$@";;
        odds*|compare*|card*) "$SKIRMISH" "$@" --runs 20;; advise*|fit*) "$SKIRMISH" "$@" --runs 100;;
        *) "$SKIRMISH" "$@";;
    esac; }"#;
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join(".config/fish/completions")).unwrap();
    let needs_no_window =
        |line: &&str| (line.contains("skirmish ") || line.contains(" > ")) && !line.contains("skirmish open");
    let run = |line: &str| {
        let mut shell = Command::new("bash");
        shell.args(["-eo", "pipefail", "-c", &format!("{SHORT}\n{line}")]).current_dir(&home).env("HOME", home.path());
        let output = shell.env("SKIRMISH", skirmish().get_program()).output().unwrap();
        assert!(output.status.success(), "{source}: {line}\n{}", String::from_utf8_lossy(&output.stderr));
    };
    lines.filter(needs_no_window).map(run).count()
}

#[test]
#[cfg(unix)]
fn every_example_in_the_help_works() {
    for command in
        ["", "odds", "play", "compare", "advise", "roster", "card", "fit", "chart", "check", "estimates", "completions"]
    {
        let help = skirmish().arg("help").args(command.split_terminator(' ')).env("COLUMNS", "200").output().unwrap();
        let help = String::from_utf8(help.stdout).unwrap();
        // Two spaces part an example from what it does.
        let examples =
            help.split_once("Examples:\n").unwrap().1.lines().filter_map(|line| line.trim().split("  ").next());
        assert!(run_all(command, examples) > 0, "{command}");
    }
}

#[test]
#[cfg(unix)]
fn every_command_in_the_manual_works() {
    let run_page = |(path, page): &(String, String)| {
        let lines = blocks(page).flat_map(|(language, block)| {
            block.lines().filter_map(move |line| if language == "sh" { Some(line) } else { line.strip_prefix("$ ") })
        });
        run_all(path, lines.filter(|line| !line.starts_with("cargo")))
    };
    assert!(pages().iter().map(run_page).sum::<usize>() >= 10);
}

#[test]
fn every_scenario_in_the_manual_reads_clean() {
    let pages = pages();
    let scenarios: Vec<_> =
        pages.iter().flat_map(|(_, page)| blocks(page)).filter(|(language, _)| *language == "text").collect();
    assert!(scenarios.len() >= 3);
    for (_, text) in scenarios {
        assert_eq!(scenario(text).warnings(), [], "{text}");
    }
}
