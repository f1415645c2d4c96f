//! Tests of reading rosters in the forms that spreadsheets save them in.

use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::{
    catalog::{Checked, NAMES},
    games::swordcraft::{
        deployment::Deployment,
        model::{Armour, Hand, Kit},
        scenario::Army,
    },
    text::{Problem, Problems, csv_text, sheets},
};

const CLEAN: &str = "Name,Kit,Armour,Helm,Hand,Experience,Coming,Also
Ash,Sword & board,1/2,light,L,veteran,yes,pike
Bryn O'Dell,Halberd,full plate,heavy,right,,maybe,
Жанна,Bow,,,,new,no,
";

fn read(bytes: impl AsRef<[u8]>) -> Result<(Roster, Vec<Problem>), Problems> {
    let sign_up = SignUp::read(&sheets(bytes.as_ref())?, None).map_err(|refusal| refusal.problems)?;
    Ok((sign_up.roster, sign_up.warnings))
}

/// Each person as `name:kit:chance`.
#[track_caller]
fn people(bytes: impl AsRef<[u8]>) -> String {
    listed(&read(bytes).unwrap().0.0)
}

fn listed(people: &[Person]) -> String {
    Vec::from_iter(people.iter().map(|person| format!("{}:{}:{}", person.name, person.gear.kit, person.comes_percent)))
        .join(" ")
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
    // The workbook has a sheet of notes first, a title row, a half that became a date, and a percentage.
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
    assert!(refusal("Name,Kit\nBo,Sword, shield").contains("in row 2"));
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
        assert_eq!(read(sheet).unwrap().0, clean.0, "{sheet}");
    }
    let other_day = "Name,Kit,Going on Saturday?,Playing\nSam,shield,n,y\nAl,spear and shield,y,n\nJo,bow,n,y";
    assert_eq!(SignUp::read(&sheets(other_day.as_bytes()).unwrap(), Some("playing")).unwrap().roster, clean.0);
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
fn attendance_is_read_in_its_own_sense_whatever_its_heading() {
    let asking_who_comes = "Can you attend?|Status|Confirmed|Attending Y/N|Will you be there on Friday?|8 Jan|2027-01-08|\
        Fri 8/1|RSVP|Are you coming to the away game?|Are you coming? (note: 7pm)|Coming on Friday? Don't miss it!|Will you join the warband on Friday?|Are you able to make it this week?|Response";
    for title in asking_who_comes.split('|') {
        assert_eq!(
            people(format!("Name,Kit,{title}\nAl,pike,yes\nBo,bow,no\nCy,bow,")),
            "Al:pike:100 Bo:bow:0 Cy:bow:0",
            "{title}"
        );
    }
    for title in
        "Absent|Away|Not coming|Away this week?|Can't make it|Not available|Won't be there|Cancelled|Can't play Friday"
            .split('|')
    {
        for marks in [["", "x", "no"], ["FALSE", "TRUE", ""], ["", "sick", "coming"]] {
            let sheet = format!("Name,Kit,{title}\nAl,pike,{}\nBo,bow,{}\nCy,bow,{}", marks[0], marks[1], marks[2]);
            assert_eq!(people(&sheet), "Al:pike:100 Bo:bow:0 Cy:bow:100", "{sheet}");
        }
    }
    assert_eq!(people("Name,Kit,Coming\nAl,pike,\nBo,bow,no"), "Al:pike:100 Bo:bow:0");
    assert_eq!(people("Name,Kit,Coming\nAl,pike,\nBo,bow,"), "Al:pike:100 Bo:bow:100");
}

#[test]
fn answers_are_read_as_people_give_them() {
    let answers = [
        (100, "Accepted|Yes, I'll be there|x|Yes!|I'm in|Going|Yes (late)|✅|Definitely|No worries|Can't wait!"),
        (25, "Probably not|Don't think I'm coming"),
        (0, "I will not be attending|No, I will not be attending|isn't coming|Definitely not|No longer available"),
        (0, "Not currently available|No, see you next week|Not yet confirmed|Never coming"),
        (50, "Tentative|Not sure yet|Maybe - depends on work|Yes, probably|?"),
        (0, "Declined|No, sorry|Sorry, I can't make it|I won't be there|Not this week|No response|Can’t go|❌"),
    ];
    for (chance, answer) in answers.into_iter().flat_map(|(chance, all)| all.split('|').map(move |one| (chance, one))) {
        assert_eq!(
            people(format!("Name;Kit;Coming\nAl;pike;yes\nBo;bow;{answer}")),
            format!("Al:pike:100 Bo:bow:{chance}"),
            "{answer}"
        );
    }
    for unclear in ["Yes, but I can't come", "Yes (marshalling, not fighting)", "Coming, but not for long"] {
        assert!(refusal(format!("Name;Kit;Coming\nAl;pike;{unclear}")).contains("row 2"), "{unclear}");
    }
    assert_eq!(
        people("Name,Kit\nAl NOT COMING,pike\n~~Bo~~,bow\nCy ❌,bow\nDi Holiday,bow"),
        "Al:pike:0 Bo:bow:0 Cy:bow:0 Di Holiday:bow:100"
    );
    let noted =
        "Name,Kit,Notes\nAl (not coming),pike,\nBo - maybe,bow,\nCy,bow,can't make it\nDi (Red),bow,sick of pikes";
    assert_eq!(people(noted), "Al:pike:0 Bo:bow:50 Cy:bow:0 Di Red:bow:100");
}

#[test]
fn it_asks_which_column_counts_where_that_is_not_plain() {
    for (titles, asked) in [
        ("8 Jan,15 Jan", 2),
        ("Status,In tonight", 2),
        ("Playing a game?,Up for it?", 2),
        ("Paid,Lift", 2),
        ("Coming,Confirmed", 2),
    ] {
        let sheets = sheets(format!("Name,Kit,{titles}\nAl,pike,y,n\nBo,bow,n,y").as_bytes()).unwrap();
        let choices = SignUp::read(&sheets, None).unwrap_err().choices;
        assert_eq!((choices.len(), choices.join(",").as_str()), (asked, titles));
        let chosen = |choice| listed(&SignUp::read(&sheets, Some(choice)).unwrap().roster.0);
        assert_eq!([chosen(&choices[1]), chosen(NO_COLUMN)], ["Al:pike:0 Bo:bow:100", "Al:pike:100 Bo:bow:100"]);
        let mut army = Army::default();
        let mut import = Import::begin(sheets.clone(), &mut army);
        assert!(army.people.is_empty() && import.choices().is_some());
        import.choose(0, &mut army);
        assert_eq!(listed(&army.people), "Al:pike:100 Bo:bow:0");
    }
    assert_eq!(people("Name,Kit,Coming,Paid\nAl,pike,y,n\nBo,bow,n,y"), "Al:pike:100 Bo:bow:0");
}

#[test]
fn a_forms_export_is_read_untouched() {
    let (roster, warnings) = read(include_str!("../../../../tests/cases/sign-up-form.csv")).unwrap();
    let expected = "Ash:pike:100 Bryn:sword and shield:0 Cole:bow:50 Eli:two-hander:100 Fern:healer:100 Gale:spear:100";
    assert_eq!(listed(&roster.0), expected);
    assert_eq!((roster.0[0].gear.armour, roster.0[3].hand), (Armour::Half, Hand::Left));
    let said = Vec::from_iter(warnings.iter().map(Problem::to_string)).join("\n");
    for left_out in ["Ash (row 2)", "Bryn (row 3)", "give no kit: Dana", "Do you need a lift?"] {
        assert!(said.contains(left_out), "{left_out} in {said}");
    }
    // The later answer need not be the lower row, and a date may have its day or its month first.
    for [early, late] in [
        ["1/8/2027 9:00", "1/8/2027 13:00"],
        ["31/12/2026", "02/01/2027"],
        ["Jan 8 2027 11:00 AM", "Jan 8 2027 1:00 PM"],
    ] {
        assert_eq!(people(format!("Timestamp,Name,Kit\n{late},Al,pike\n{early},al,bow")), "Al:pike:100", "{late}");
    }
    assert!(
        refusal("Timestamp,Email,Name,Kit\n1/8/2027,a@example.org,Al,pike\n2/8/2027,b@example.org,Al,bow")
            .contains("also in row 2")
    );
    assert!(SignUp::is_among(&sheets(b"Timestamp\tYour name\tPhone\n1/8/2027\tAl\t555").unwrap()));
}

#[test]
fn columns_that_change_a_battle_are_read_or_refused() {
    let read_as = [
        (
            "Name,Kit,Role\nAl,sword,Healer\nBo,crossbow,Archer\nCy,pike,Captain",
            "Al:healer:100 Bo:crossbow:100 Cy:pike:100",
        ),
        ("Name,Role\nAl,Healer\nBo,Archer", "Al:healer:100 Bo:bow:100"),
        ("Name,Kit,Healer?\nAl,sword,yes\nBo,pike,no", "Al:healer:100 Bo:pike:100"),
        ("Name,Kit,Count\nAl,pike,2\nBo,bow,\nCy,bow,0", "Al:pike:100 Al 2:pike:100 Bo:bow:100"),
        ("Name,Main hand,Off hand\nAl,Sword,Shield\nBo,Pike,", "Al:sword and shield:100 Bo:pike:100"),
        ("Name,Character,Kit\n,Al,pike\nBo,Bear,bow", "Al:pike:100 Bo:bow:100"),
        ("Name,Kit,Coming,Injured\nAl,pike,yes,yes\nBo,bow,yes,", "Al:pike:0 Bo:bow:100"),
        ("Name,Kit,Coming,Absent\nAl,pike,,x\nBo,bow,x,", "Al:pike:0 Bo:bow:100"),
        ("Name,Kit,Absent\nAl,pike,20%\nBo,bow,", "Al:pike:80 Bo:bow:100"),
        ("Name,Kit,Coming by car?,Do you need a healer?,Coming\nAl,pike,no,yes,yes", "Al:pike:100"),
        ("Name,Kit,Coming,Photo consent\nAl,pike,yes,Declined\nBo,bow,no,Accepted", "Al:pike:100 Bo:bow:0"),
        ("Id,Name,Right hand,Left hand\n1,Al,sword,shield", "Al:sword and shield:100"),
        ("Name,Kit,Notes\nAl,pike,\"late\nmight bring a bow, pike, or spear\"", "Al:pike:100"),
        ("Name,Kit,Side\nAl,pike,Gold\nBo,bow,gold", "Al:pike:100 Bo:bow:100"),
        ("Name,Kit,Notes\nAl,pike,\"late,\nsorry, traffic\"\nBo,bow,5\" dagger", "Al:pike:100 Bo:bow:100"),
    ];
    for (sheet, expected) in read_as {
        assert_eq!(people(sheet), expected, "{sheet}");
    }
    assert_eq!(read("Name,Kit,Right handed\nAl,pike,no").unwrap().0.0[0].hand, Hand::Left);
    for (sheet, row) in [
        ("Name,Kit,Side\nAl,pike,Gold\nBo,bow,Blue", "row 3"),
        ("Name,Kit,Colour\nAl,pike,Gold\nBo,bow,Blue", "row 3"),
        ("Name,Kit,Role\nAl,pike,Flanker", "row 2"),
        ("Name,Kit,Guests\nAl,pike,2", "row 2"),
        ("Name,Kit,Notes\nAl,pike,\nBo,bow,\"tall\nCy,bow,\nDi,pike,6 foot 2\"\nEd,pike,", "row 3"),
    ] {
        assert!(refusal(sheet).contains(row), "{sheet}");
    }
}

/// Each workbook has last week's sheet first. Its active sheet has merged cells, hidden and struck rows, and a hidden
/// column.
#[test]
fn a_workbook_is_read_as_its_user_sees_it() {
    let workbooks: [&[u8]; 3] = [
        include_bytes!("../../../../tests/cases/as-shown.xlsx"),
        include_bytes!("../../../../tests/cases/as-shown.ods"),
        include_bytes!("../../../../tests/cases/as-shown.xls"),
    ];
    for workbook in workbooks {
        let (roster, warnings) = read(workbook).unwrap();
        assert_eq!(listed(&roster.0), "Ash:pike:100 Bryn:pike:100 Eli:bow:0 Fern:sword:100");
        assert_eq!(roster.0[0].gear.armour, Armour::None);
        let said = Vec::from_iter(warnings.iter().map(Problem::to_string)).join("\n");
        for left_out in [
            "rows are hidden, and so ignored: 4",
            "columns are hidden, and so ignored: C",
            "struck through, and so ignored: 5",
            "\"Last week\"",
        ] {
            assert!(said.contains(left_out), "{left_out} in {said}");
        }
    }
    let partly_struck: [&[u8]; 2] = [
        include_bytes!("../../../../tests/cases/partly-struck.xlsx"),
        include_bytes!("../../../../tests/cases/partly-struck.ods"),
    ];
    for workbook in partly_struck {
        assert_eq!(people(workbook), "Ash:pike:100 Bo:bow:0");
    }
    assert!(refusal(include_bytes!("../../../../tests/cases/uncalculated.xlsx")).contains("row 3, column \"C\""));
}

#[test]
fn a_sheet_pasted_again_keeps_the_marks_that_it_does_not_speak_of() {
    let paste = |sheet: &str, army: &mut Army| Import::begin(sheets(sheet.as_bytes()).unwrap(), army).problems.warnings;
    let mut army = Army::default();
    paste("Name,Kit,Armour,Coming\nAl,pike,half,no\nBo,bow,,maybe\nCy,bow,,yes", &mut army);
    let said = paste("Name,Kit\nAl,spear\nBo,bow\nDi,pike", &mut army);
    assert_eq!(
        (listed(&army.people).as_str(), army.people[0].gear.armour),
        ("Al:spear:0 Bo:bow:50 Di:pike:100", Armour::Half)
    );
    assert_eq!(said[0].message, "the sheet adds Di, and removes Cy");
    paste("Name,Kit\nLatecomer,bow", &mut army);
    assert_eq!(army.people.len(), 4);
}

#[test]
fn this_weeks_sheet_says_who_comes_to_last_weeks_plan() {
    let with = |sheet: &str, text: &str| {
        let sign_up = SignUp::read(&sheets(sheet.as_bytes()).unwrap(), None).unwrap();
        let checked = Checked::<Deployment>::amended(sign_up.with_scenario(text, NAMES).unwrap(), &[]).unwrap();
        listed(&checked.written().armies[Side::Gold].people)
    };
    let plan = "format 1\ngold fighter Bo, spear, comes 0%, or bow, in Front\ngold fighter Al, pike\n\
        gold fighter Cy, bow, in Wing\ngold order Wing, flank left\nblue squad 3 sword";
    let this_week = "Name,Kit,Also,Coming\nAl,pike,,no\nBo,bow,spear,yes\nDi,pike,,yes";
    assert_eq!(with(this_week, plan), "Bo:spear:100 Al:pike:0 Cy:bow:0 Di:pike:100");
    assert_eq!(with("Name,Kit\nAl,sword\nBo,bow", plan), "Bo:bow:100 Al:sword:100 Cy:bow:0");
    let amending = "gold fighter Bo, comes 0%; gold fighter Guest, pike; blue squad 3 sword";
    assert_eq!(with(this_week, amending), "Al:pike:0 Bo:bow:0 Di:pike:100 Guest:pike:100");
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
            let scenario: Checked<Deployment> = text.parse().unwrap();
            prop_assert_eq!(&scenario.written().armies[Side::Gold].people, &roster.0);
        }
    }

    #[test]
    fn a_damaged_workbook_is_refused_or_read_whole(place in any::<prop::sample::Index>(), byte in any::<u8>()) {
        let mut workbook = include_bytes!("../../../../tests/cases/roster.xlsx").to_vec();
        *place.get_mut(&mut workbook) = byte;
        prop_assert!(read(workbook).ok().is_none_or(|(roster, _)| roster == read(CLEAN).unwrap().0));
    }

    /// An .xls has no checksum, so it may be read as something else.
    #[test]
    fn a_damaged_old_workbook_is_refused_or_has_people(place in any::<prop::sample::Index>(), byte in any::<u8>()) {
        let mut workbook = include_bytes!("../../../../tests/cases/as-shown.xls").to_vec();
        *place.get_mut(&mut workbook) = byte;
        prop_assert!(read(workbook).ok().is_none_or(|(roster, _)| !roster.0.is_empty()));
    }
}
