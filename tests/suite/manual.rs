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

/// Runs a line of Bash in `home`, and returns its standard output. `prelude` defines the function `skirmish`.
#[cfg(unix)]
fn bash(source: &str, home: &Path, prelude: &str, line: &str) -> String {
    let mut shell = Command::new("bash");
    shell.args(["-eo", "pipefail", "-c", &format!("{prelude}\n{line}")]).current_dir(home).env("HOME", home);
    let output = shell.env("SKIRMISH", skirmish().get_program()).env("NO_COLOR", "1").output().unwrap();
    assert!(output.status.success(), "{source}: {line}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Whether `printed` is what the manual shows, where a line `...` stands for any number of lines.
#[cfg(unix)]
fn is_as_shown(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|cut| is_as_shown(rest, &printed[cut..])),
        [line, rest @ ..] => printed.first() == Some(line) && is_as_shown(rest, &printed[1..]),
    }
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
        |line: &&str| (line.contains("skirmish ") || line.contains("> ")) && !line.contains("skirmish open");
    let mut count = 0;
    for line in lines.filter(needs_no_window) {
        bash(source, home.path(), SHORT, line);
        count += 1;
    }
    count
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
            block.lines().filter_map(move |line| match language {
                "sh" => Some(line),
                // The next test runs console blocks. Only the files that they write are needed here.
                _ => line.strip_prefix("$ ").filter(|command| command.contains("> ")),
            })
        });
        run_all(path, lines.filter(|line| !line.starts_with("cargo")))
    };
    assert!(pages().iter().map(run_page).sum::<usize>() >= 10);
}

/// These commands run at full length, so each must be cheap. A page's blocks share one folder.
#[test]
#[cfg(unix)]
fn every_console_block_shows_what_its_commands_print() {
    let mut checked = 0;
    for (path, page) in pages() {
        let home = tempfile::tempdir().unwrap();
        for (_, block) in blocks(&page).filter(|(language, _)| *language == "console") {
            let lines: Vec<_> = block.lines().map(str::trim_end).collect();
            for step in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
                let command = step[0].strip_prefix("$ ").expect("a console block starts with a command");
                let output = bash(&path, home.path(), r#"skirmish() { "$SKIRMISH" "$@"; }"#, command);
                let printed: Vec<_> = output.lines().map(str::trim_end).collect();
                assert!(is_as_shown(&step[1..], &printed), "{path}: {command} now prints\n{output}");
                checked += 1;
            }
        }
    }
    assert!(checked >= 3);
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
