//! The real binary, when what is round it goes wrong.

use std::{
    fs::File,
    process::{Command, Stdio},
    thread::sleep,
    time::Duration,
};

use serde_json::Value;

use crate::skirmish;

const COMMANDS: [&[&str]; 8] = [
    &["odds", "duel", "--runs", "5"],
    &["play", "warbands", "--blows"],
    &["play", "moscow"],
    &["advise", "zagor"],
    &["compare", "zagor", "--vary", "strategy"],
    &["chart", "--hero-stamina", "4", "--enemy-stamina", "4", "--runs", "9"],
    &["check", "duel"],
    &["presets"],
];

fn in_every_format() -> impl Iterator<Item = Command> {
    COMMANDS.into_iter().flat_map(|arguments| {
        ["text", "json", "csv"].map(|format| {
            let mut command = skirmish();
            command.args(arguments).args(["--format", format]);
            command
        })
    })
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for mut command in in_every_format() {
        let (_, closed) = std::io::pipe().unwrap();
        let output = command.stdout(closed).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command:?}: {output:?}");
    }
}

#[test]
fn a_full_disk_is_status_1_and_says_so() {
    for mut command in in_every_format() {
        let output = command.stdout(File::create("/dev/full").unwrap()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && said.starts_with("error: cannot write the result"),
            "{command:?}: {said}"
        );
    }
}

#[test]
fn an_endless_source_is_refused_by_its_size() {
    for source in ["/dev/zero", "-"] {
        let output = skirmish().args(["check", source]).stdin(File::open("/dev/zero").unwrap()).output().unwrap();
        assert!(output.status.code() == Some(2) && String::from_utf8(output.stderr).unwrap().contains("1 MB"));
    }
}

/// The output of a command that is stopped long before its last run.
fn interrupted(arguments: &[&str], format: &str) -> String {
    let mut command = skirmish();
    command.args(arguments).args(["--runs", "1000000000", "--threads", "1", "--format", format]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Half a second of its own processor time is far past start-up, however busy the machine is.
    let stat = || std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    for _ in (0..1200).take_while(|_| stat().split(' ').nth(13).unwrap().parse::<u32>().unwrap() < 50) {
        sleep(Duration::from_millis(50));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("partial"));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn ctrl_c_prints_the_runs_so_far() {
    let cases: [(&[&str], _); 3] = [
        (&["odds", "duel"], "/sampled/runs"),
        (&["compare", "duel", "--variant", "gold armour none"], "/variants/1/sampled/runs"),
        (&["chart", "--hero-stamina", "2", "--enemy-stamina", "2", "--most-skill", "1"], "/sampled/runs"),
    ];
    for (arguments, runs) in cases {
        let sheet = interrupted(arguments, "csv");
        assert!(sheet.contains("partial,1") || (sheet.contains(",partial,") && sheet.contains(",true,")), "{sheet}");
        let report: Value = serde_json::from_str(&interrupted(arguments, "json")).unwrap();
        assert!(report["partial"] == true && report.pointer(runs).and_then(Value::as_u64) > Some(0), "{report}");
    }
}
