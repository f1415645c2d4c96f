//! Rosters as spreadsheets save them.

use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::text::{csv_text, sheets};

const CLEAN: &str = "Name,Kit,Armour,Helm,Hand,Experience,Coming,Also
Ash,Sword & board,1/2,light,L,veteran,yes,pike
Bryn O'Dell,Halberd,full plate,heavy,right,,maybe,
Жанна,Bow,,,,new,no,
";

fn read(bytes: impl AsRef<[u8]>) -> Result<(Roster, Vec<Problem>), Problems> {
    Roster::read(&sheets(bytes.as_ref())?)
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).unwrap_err().to_string()
}

#[test]
fn a_roster_becomes_statements() {
    let (roster, warnings) = read(CLEAN).unwrap();
    let expected = "gold fighter Ash, sword and shield, half armour, light helm, veteran, left-handed, or pike
        gold fighter Bryn O'Dell, polearm, full plate, heavy helm, comes 50%
        gold fighter Жанна, bow, novice, comes 0%";
    let against = |people: &str| format!("{people}\nblue squad 1 sword").parse::<crate::Scenario>().unwrap();
    assert_eq!((against(&roster.statements(Side::Gold)), warnings), (against(expected), Vec::new()));
}

#[test]
fn however_it_is_saved_it_is_the_same_roster() {
    let reordered = "Friday's list;;\r\n\r\nATTENDING;weapon;Phone;armor;Player;skill;helmet;lefty;other kits\r\n\
        Y;sword and shield;0400;0,5;Ash;Vet;Light;x;Pike\r\n;;;\r\n?;halberd;;Full Plate;Bryn O'Dell;;heavy;;\r\n\
        FALSE;longbow;;none;Жанна;beginner;;;\r\n";
    let utf16: Vec<_> =
        format!("\u{feff}{}", CLEAN.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    // It has a sheet of notes first, a title, a half that became a date, and a percentage.
    let workbook = include_bytes!("../../../../tests/cases/roster.xlsx");
    let fenced = format!("```csv\n{CLEAN}```\n");
    let table = String::from_iter(CLEAN.lines().map(|row| format!("| {} |\n", row.replace(',', " | "))));
    let table = table.replacen('\n', "\n|:--|---|---|---|---|---|---|--:|\n", 1);
    for (form, bytes) in [
        ("reordered", reordered.as_bytes()),
        ("UTF-16", &utf16),
        ("workbook", workbook),
        ("fenced in a chat", fenced.as_bytes()),
        ("a Markdown table", table.as_bytes()),
    ] {
        assert_eq!(read(bytes).unwrap().0, read(CLEAN).unwrap().0, "{form}");
    }
    let warnings = read(reordered).unwrap().1;
    assert!(warnings.len() == 1 && warnings[0].message.contains("Phone"), "{warnings:?}");
}

#[test]
fn what_is_exported_reads_back() {
    let (roster, _) = read(EXAMPLE).unwrap();
    assert_eq!(read(csv_text(roster.rows())).unwrap().0, roster);
}

#[test]
fn a_bad_cell_names_its_row_its_column_and_the_choices() {
    let why = refusal("Name,Kit,Armour\nAsh,pike,tin\n\nElm,lightsabre,\nash,bow,\n");
    for said in ["row 2", "Armour", "three-quarter", "row 4", "Kit", "two-hander", "row 5", "also in row 2"] {
        assert!(why.contains(said), "{said} in {why}");
    }
    assert!(refusal("Name,Kit\nTotally Tom,pikke\nAsh,pike\nTotal:,2").contains("row 2"));
    assert!(read("Name,Kit\nBo,Sword, shield").unwrap().1[0].message.contains("in row 2"));
    assert!(refusal("Name,Phone\nAsh,1").contains("a column for the kit"));
}

#[test]
fn a_sign_up_sheet_means_what_its_people_meant() {
    let clean = read("Name,Kit,Coming\nSam,sword and shield,yes\nAl,spear and shield,no\nJo,bow,yes").unwrap();
    for sheet in [
        "Name,Primary,Secondary,Coming Friday\nSam,Sword,Shield,✓\nAl,Spear,shield,X\nJo,Bow,,✓",
        "Name,Weapon 1,Weapon 2,Attending this Friday?\nSam,Sword,Shield,x\nAl,Spear,board,\nJo,Bow,,x",
        "What's your name?,What weapon are you bringing?,Off hand,Are you coming?\nSam,axe,shield,y\nAl,spear,yes,n\nJo,bow,none,y",
        "Name,Primary,Secondary,Coming\nSam,Sword,round shield,y\nAl,Spear,kite shield,n\nJo,Bow,,y",
        "Name,Kit,Shield,Lefty,Coming\nSam,shield,FALSE,,y\nAl,Spear,✓,,n\nJo,Bow,x,,y",
    ] {
        assert_eq!(read(sheet).unwrap(), clean, "{sheet}");
    }
    let other_day = "Name,Kit,Going on Saturday?,Playing\nSam,shield,n,y\nAl,spear and shield,y,n\nJo,bow,n,y";
    assert_eq!(read(other_day).unwrap().0, clean.0);
    assert_eq!(read("Name,Kit,Also\nAl,spear,shield").unwrap().0.0[0].also, [Kit::SpearAndShield]);
    assert_eq!(read("Name,Weapon,Off hand\nAl,sword,axe").unwrap().0.0[0].gear.kit, Kit::TwoSwords);
    assert!(refusal("Name,Kit,Shield\nJo,sword and shield,no").contains("which has one"));
    assert!(refusal("Name,Kit\nJo,spear or pike").contains("headed Also"));
}

#[test]
fn a_one_is_full_armour_only_among_shares() {
    let in_words = read("Name,Kit,Armour\nAsh,pike,full\nElm,bow,quarter").unwrap();
    for shares in ["Name,Kit,Armour\nAsh,pike,1\nElm,bow,0.25", "Name;Kit;Armour\nAsh;pike;1,00\nElm;bow;0,25"] {
        assert_eq!(read(shares).unwrap(), in_words);
    }
    assert!(refusal("Name,Kit,Armour\nAsh,pike,1\nElm,bow,0").contains("100% or one hit point"));
}

#[test]
fn a_doubled_column_is_an_error_and_is_not_said_to_be_ignored() {
    let problems = read("Name,Kit,Kit\nAsh,pike,bow").unwrap_err();
    assert!(problems.errors[0].message.contains("two columns for"));
    assert_eq!(problems.warnings, []);
}

#[test]
fn its_limits_are_kept() {
    let rows =
        |count| format!("Name,Kit\n{}", (0..count).map(|number| format!("P{number},pike\n")).collect::<String>());
    assert_eq!(read(rows(2500)).unwrap().0.0.len(), 2500);
    assert!(refusal(rows(2501)).contains("the limit is 2,500"));

    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let packed = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::DEFLATE);
    archive.start_file("xl/worksheets/sheet1.xml", packed).unwrap();
    archive.write_all(&vec![b' '; 21 << 20]).unwrap();
    assert!(refusal(archive.finish().unwrap().into_inner()).contains("limit of 20 MB"));
}

proptest! {
    #![proptest_config(crate::seeded_cases(2000))]

    #[test]
    fn a_mangled_roster_is_refused_or_reads_back(
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[,;\t\n\"'=@ .%/0-9a-z]{0,3}|\\PC"), 1..6),
    ) {
        let mut letters: Vec<_> = CLEAN.chars().map(String::from).collect();
        edits.into_iter().for_each(|(place, typed)| *place.get_mut(&mut letters) = typed);
        if let Ok((roster, _)) = read(letters.concat()) {
            let text = roster.statements(Side::Gold) + "gold squad 1 sword; blue squad 1 sword";
            let scenario: crate::catalog::Checked<super::super::deployment::Deployment> = text.parse().unwrap();
            prop_assert_eq!(&scenario.written().armies[Side::Gold].people, &roster.0);
        }
    }

    #[test]
    fn a_damaged_workbook_is_refused_or_read_whole(place in any::<prop::sample::Index>(), byte in any::<u8>()) {
        let mut workbook = include_bytes!("../../../../tests/cases/roster.xlsx").to_vec();
        *place.get_mut(&mut workbook) = byte;
        prop_assert!(read(workbook).ok().is_none_or(|(roster, _)| roster == read(CLEAN).unwrap().0));
    }
}
