//! Scenarios that were stored with a release. Every later release must read each of them to the same meaning.

use std::fs;

use crate::scenario;

#[test]
fn every_format_is_read_whole() {
    let files =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen")).unwrap().map(|file| file.unwrap().path());
    let mut count = 0;
    for path in files {
        let name = path.file_name().unwrap().to_string_lossy().replace('-', "_");
        let is_of_a_game =
            |name: &&str| ["swordcraft", "fighting_fantasy", "axis_allies"].iter().any(|game| name.starts_with(game));
        let Some(name) = name.strip_suffix("_1.txt").or(name.strip_suffix("_2.txt")).filter(is_of_a_game) else {
            continue;
        };
        let read = scenario(&fs::read_to_string(&path).unwrap());
        // One has a line of talk, which the release skipped too.
        let skipped = read.warnings().iter().filter(|warning| warning.message.contains("skipped")).count();
        assert_eq!(skipped, usize::from(name == "swordcraft_bare"), "{name}");
        insta::assert_snapshot!(name, read);
        count += 1;
    }
    assert!(count >= 7, "only {count} were found");
}

macro_rules! frozen {
    ($name:literal) => {
        scenario(include_str!(concat!("../frozen/", $name, ".txt")))
    };
}

#[test]
fn a_gamebooks_rolled_damage_and_sheet_are_written_as_they_were_stored() {
    let stored = include_str!("../frozen/fighting-fantasy-sheet-2.txt");
    assert_eq!(scenario(stored).to_string(), stored);
}

/// The chances are those that the release gave.
#[test]
fn format_1_keeps_the_meaning_that_format_2_has_changed() {
    let texts = [
        [frozen!("swordcraft-bare-1"), frozen!("swordcraft-written-1"), frozen!("link-1-written-swordcraft")],
        [frozen!("fighting-fantasy-idle-1"), frozen!("fighting-fantasy-written-1"), frozen!("link-1-written-fantasy")],
        [frozen!("axis-allies-written-1"), frozen!("axis-allies-written-1"), frozen!("link-1-written-axis")],
    ];
    for [typed, written, linked] in &texts {
        assert!(typed == written && typed == linked && *typed == scenario(&typed.to_string()), "{typed}");
    }
    for (read, outcome, chance) in
        [(&texts[1][0], "hero", 0.659_003_479_075_825), (&texts[2][0], "captures", 0.214_330_991_017_096)]
    {
        assert!((read.odds().exact.unwrap().chance(outcome).unwrap() - chance).abs() < 1e-12);
    }
}
