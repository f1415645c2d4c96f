//! Every preset reads the same however it was saved, pasted or retyped.

use skirmish::Scenario;

use crate::preset_names;

/// Changes the statements, and leaves the name and the notes, whose spelling is their own.
fn respelt(text: &str, change: impl Fn(&str) -> String) -> String {
    let mut is_prose = false;
    let line = |line: &str| {
        is_prose = line.starts_with("name ") || line.starts_with("note ") || (is_prose && line.starts_with("and "));
        if is_prose { format!("{line}\n") } else { change(line) + "\n" }
    };
    text.lines().map(line).collect()
}

/// Applies `change` to all but the names of squads, fighters, enemies, battles and powers.
fn beside_names(line: &str, change: impl Fn(&str) -> String) -> String {
    let has_a_name = |clause: &&str| {
        clause.split(' ').any(|word| ["named", "in", "fighter", "order", "warband", "ours", "when"].contains(&word))
    };
    let starts = [" of ", "battle ", "result for ", " against "];
    let has_a_name = |clause: &&str| has_a_name(clause) || starts.iter().any(|start| clause.starts_with(start));
    line.split_inclusive(',')
        .map(|clause| if has_a_name(&clause) { clause.to_owned() } else { change(clause) })
        .collect()
}

fn pasted(text: &str) -> Vec<(String, String)> {
    let each_line =
        |before: &str, after: &str| text.lines().map(|line| format!("{before}{line}{after}\n")).collect::<String>();
    let mut ways = vec![
        ("a code fence".into(), format!("```\n{text}```")),
        ("a fence with a language".into(), format!("```text\n{text}```\n")),
        ("capitals".into(), respelt(text, |line| beside_names(line, str::to_uppercase))),
        ("comments".into(), respelt(text, |line| format!("{line} # so we agreed"))),
        ("full stops".into(), respelt(text, |line| if line.ends_with(',') { line.into() } else { format!("{line}.") })),
        ("no header".into(), text.lines().skip(2).map(|line| format!("{line}\n")).collect()),
        (
            "the header last".into(),
            text.lines().cycle().skip(2).take(text.lines().count()).map(|line| format!("{line}\n")).collect(),
        ),
        ("one line".into(), text.replace("\nand ", " ").replace('\n', "; ")),
    ];
    for joint in [": ", " = "] {
        let set = |line: &str| if line.starts_with("and ") { line.into() } else { line.replacen(' ', joint, 1) };
        ways.push((format!("{joint:?} after the keyword"), respelt(text, set)));
    }
    for (before, after) in
        [("> ", ""), (">> ", ""), ("- ", ""), ("* ", ""), ("• ", ""), ("    ", "  "), ("\t", "\t"), ("", "\n")]
    {
        ways.push((format!("{before:?} and {after:?} round each line"), each_line(before, after)));
    }
    for (from, to) in
        [("\n", "\r\n"), ("\n", "\r"), (" ", "  "), (" ", "\t"), (" ", "\u{a0}"), (" ", " \u{200b}"), ("-", "\u{2013}")]
    {
        ways.push((format!("{from:?} as {to:?}"), text.replace(from, to)));
    }
    ways.push(("a break after each comma".into(), respelt(text, |line| line.replace(", ", ",\n"))));
    let respellings = [
        ("armour", "armor"),
        ("half arm", "1/2 arm"),
        ("three-quarter arm", "3/4 arm"),
        ("d and s", "d & s"),
        (" by ", "x"),
        ("%", " %"),
        ("%", " percent"),
        ("infantry", "inf"),
        ("artillery", "arty"),
        ("pike", "pikes"),
        ("flank ", "flank_"),
        ("hold the point", "hold-the-point"),
    ];
    for (from, to) in respellings {
        ways.push((
            format!("{from:?} as {to:?}"),
            respelt(text, |line| beside_names(line, |clause| clause.replace(from, to).replace("pikess", "pikes"))),
        ));
    }
    ways
}

fn saved(text: &str) -> [(&'static str, Vec<u8>); 4] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("UTF-8 with a mark", marked.into()),
        // A non-breaking space is not ASCII, so this is not UTF-8 as well.
        ("Windows-1252", text.replace(' ', "\u{a0}").chars().map(|c| u8::try_from(c).unwrap()).collect()),
    ]
}

#[test]
fn every_preset_reads_the_same() {
    let mut failures = Vec::new();
    for name in preset_names() {
        let clean = Scenario::preset(&name).unwrap().to_string();
        let pasted = pasted(&clean).into_iter().map(|(way, text)| (way, text.into_bytes()));
        for (way, bytes) in pasted.chain(saved(&clean).map(|(way, bytes)| (way.to_owned(), bytes))) {
            match Scenario::from_bytes(&bytes) {
                Ok(read) if read.to_string() == clean && read.warnings().is_empty() => {}
                Ok(read) => failures.push(format!("{name}, {way}: {:?}\n{read}", read.warnings())),
                Err(problems) => failures.push(format!("{name}, {way}: {problems}")),
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
