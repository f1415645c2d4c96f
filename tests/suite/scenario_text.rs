//! The reader: what it forgives, and what it refuses.

use skirmish::{Problems, Scenario};

use crate::{preset_names, scenario};

const CLEAN: &str = "\
format 2
game swordcraft
name Le gué
seed 7
runs 10000
arena 70 by 40
gold doctrine flank left
gold lefties 12.5%
gold squad 12 sword and shield, half armour, light helm, named Front
gold squad 6 pike, three-quarter armour
blue squad 20 two-hander
terrain water from 10 5 to 20 6
";
const ARMIES: &str = "gold squad 6 pike\nblue squad 6 pike\n";

fn problems(text: &str) -> Problems {
    text.parse::<Scenario>().expect_err(text)
}

#[test]
fn the_writer_gives_back_clean_text() {
    assert_eq!(scenario(CLEAN).to_string(), CLEAN);
}

#[test]
fn every_preset_is_listed_clean_and_fits_one_chat_message() {
    for name in preset_names() {
        let preset = Scenario::preset(&name).unwrap_or_else(|| panic!("{name} is not embedded"));
        assert_eq!(preset.warnings(), [], "{name}");
        assert!(preset.to_string().len() <= 2000, "{name}");
        assert_eq!(scenario(&preset.to_string()), preset);
    }
}

#[test]
fn other_spellings_read_the_same() {
    let respellings = [
        ("gold squad 6 pike", "GOLD  Squad\t6 Pikes"),
        ("\n", " .\n\n  "),
        ("flank left", "flank-left"),
        ("flank left", "flank_left"),
        ("two-hander", "two handers"),
        ("two-hander", "two\u{2013}hander"),
        ("half armour", "1/2 armor"),
        ("three-quarter armour", "3/4 armour"),
        ("sword and shield", "sword & shield"),
        ("70 by 40", "70x40"),
        ("70 by 40", "70 x 40 m"),
        ("seed 7", "seed: 7"),
        ("seed 7", "seed = 7 # lucky"),
        ("seed 7\n", "# a comment\nseed 7; "),
        ("12.5%", "12,5 %"),
        ("12.5%", "12.5 percent"),
        ("10000", "10,000"),
        ("10 5 to 20 6", "10,5 to 20,6"),
        ("10 5 to 20 6", "(10, 5) to (20, 6)"),
        ("10 5 to 20 6", "10,0 5,0 to 20,0 6,0"),
        (", light helm", ",\nlight helm"),
        (", light helm", "\nand light helm"),
        ("format 2\ngame swordcraft\n", ""),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\n> "),
        ("\n", "\n- "),
        ("\n", "\n• "),
        (" ", "\u{a0}"),
        ("squad", "squ\u{200b}ad"),
        ("é", "e\u{301}"),
    ];
    let mut texts: Vec<_> = respellings.iter().map(|(from, to)| CLEAN.replace(from, to)).collect();
    texts.push(format!("```text\n{CLEAN}```"));
    texts.push(format!("```{}```", CLEAN.trim()));
    texts.push(CLEAN.replace("arena 70 by 40\n", "") + "arena 70 by 40");
    for text in texts {
        assert_ne!(text, CLEAN);
        assert_eq!((scenario(&text).to_string().as_str(), scenario(&text).warnings()), (CLEAN, &[][..]), "{text}");
    }
}

#[test]
fn other_encodings_read_the_same() {
    let marked = format!("\u{feff}{CLEAN}");
    let encodings: [Vec<u8>; 4] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        CLEAN.chars().map(|c| c as u8).collect(),
    ];
    for bytes in encodings {
        assert_eq!(Scenario::from_bytes(&bytes).unwrap().to_string(), CLEAN);
    }
}

#[test]
fn chatter_is_skipped_with_a_warning_that_names_its_line() {
    let read = scenario(&format!(
        "Blue Fox - Today at 7:42 PM\nNate says hi,\n{CLEAN}Same as last week\nCheers,\nSent from my phone"
    ));
    assert_eq!(read.to_string(), CLEAN);
    assert_eq!(read.warnings().iter().map(|warning| warning.line.unwrap()).collect::<Vec<_>>(), [1, 2, 15, 16, 17]);
    assert!(problems("Hello there\n").errors[0].message.contains("no statement"));
}

#[test]
fn a_mistake_names_its_line_its_word_and_the_cure() {
    let mistakes = [
        ("glod squad 12 pike", "\"glod\"", "\"gold\""),
        ("squad 12 pike", "\"squad\"", "gold squad 12 pike"),
        ("doctrine mob", "\"doctrine\"", "gold doctrine mob"),
        ("ranks 2", "\"ranks\"", "gold ranks 2"),
        ("goldsquad 3 pike", "goldsquad", "gold squad 3 pike"),
        ("glod squad 3 pkie", "\"glod\"", "\"gold\""),
        ("half armour", "half armour", "line before"),
        ("lefties 20", "lefties", "gold lefties 20"),
        ("blue: 16 two handers", "16 two handers", "blue squad 12 pike"),
        ("gold fighter Cy, lasso", "lasso", "spear, polearm, pike"),
        ("red squad 12 pike", "red squad", "gold, blue"),
        ("gold sqaud 12 pike", "\"sqaud\"", "\"squad\""),
        ("gold squad 12 pkie", "\"pkie\"", "\"pike\""),
        ("gold squad 12 sword and shiled", "shiled", "\"sword and shield\""),
        ("gold squad 12 pike, hlaf armour", "hlaf", "\"half armour\""),
        ("gold squad 12.5 pike", "12.5", "whole number"),
        ("gold squad 2501 pike", "2501", "2,500"),
        ("gold doctrine turtle", "turtle", "shield wall, mob"),
        ("gold fighter Ash pike", "Ash pike", "comma"),
        ("gold order Pkies, charge", "Pkies", "\"Pikes\""),
        ("gold Pikes charge at 42", "when it is given", "at 42 gold Pikes charge"),
        ("gold all fall back, on contact", "when it is given", "on contact gold all fall back"),
        ("gold without Ash", "Ash", "Pikes"),
        ("gold lefties 0.1", "0.1", "10%"),
        ("gold lefties 101%", "101", "0% to 100%"),
        ("gold squad 2 bow, at 61 5", "61 5", "enlarge the arena"),
        ("seed 7 8", "\"8\"", "left over"),
        ("seed -1", "-1", "4,294,967,295"),
        ("runs 10.000", "10.000", "whole number"),
        ("arena 501 by 40", "501", "10 to 500"),
        ("time limit 3601", "3601", "3600"),
        ("terrain water from 1 1 to 9 1", "water", "opposite corners"),
        ("game chess", "chess", "swordcraft"),
        ("format 3", "format 3", "update"),
    ];
    for (mistake, word, cure) in mistakes {
        let errors = problems(&format!("{ARMIES}{mistake}")).errors;
        assert_eq!(errors.len(), 1, "{mistake}: {errors:?}");
        assert!(
            errors[0].line == Some(3) && errors[0].message.contains(word) && errors[0].message.contains(cure),
            "{mistake}: {errors:?}"
        );
    }
}

#[test]
fn all_errors_come_at_once_each_on_its_own_line() {
    let errors = problems("glod squad 1 pike\nblue squad 2 pike,\nhlaf armour\n\nseed x").errors;
    assert_eq!(errors.iter().map(|error| error.line.unwrap()).collect::<Vec<_>>(), [1, 3, 5]);
}

#[test]
fn a_repeated_setting_wins_with_a_warning_unless_it_is_an_override() {
    let twice = scenario(&format!("seed 2\n{ARMIES}seed 3"));
    assert_eq!((twice.odds().seed, twice.warnings()[0].line), (3, Some(4)));
    assert_eq!(twice.with("seed 4").unwrap().warnings(), []);
}

#[test]
fn names_are_cut_down_with_a_warning() {
    let read = scenario(&format!("{ARMIES}gold fighter *Éowyn* 李 <3 \u{1b}[31m, pike"));
    assert!(read.to_string().contains("gold fighter Éowyn 李 3 31m, pike"));
    assert!(!read.warnings()[0].message.contains('\u{1b}'));
}

#[test]
fn naming_someone_again_changes_them_and_without_drops_them() {
    let roster = scenario(&format!(
        "{ARMIES}gold squad 3 bow\ngold fighter Ash, sword, full plate, left-handed\ngold fighter Elm, spear"
    ));
    let changed = roster.with("gold fighter ash, pike; gold without Elm; gold without the archers").unwrap();
    assert_eq!(changed, scenario(&format!("{ARMIES}gold fighter Ash, pike, full plate, left-handed")));
}

#[test]
fn reshaping_keeps_the_head_count_and_size_scales_it() {
    let kits = |changes: &str| {
        let odds = scenario("runs 1; gold squad 15 shield; gold squad 5 pike; blue squad 1 sword")
            .with(changes)
            .unwrap()
            .odds();
        odds.breakdown
            .kits
            .iter()
            .filter(|kit| kit.side == "gold")
            .map(|kit| format!("{} {}", kit.size, kit.name))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(kits("gold size 8"), "6 sword and shield, 2 pike");
    assert_eq!(kits("gold pikes 0%"), "20 sword and shield");
    assert_eq!(
        kits("gold healers 2; gold archers 10%; gold pikes 50%"),
        "6 sword and shield, 10 pike, 2 bow, 2 healer"
    );
}

#[test]
fn limits_and_impossible_fields_are_named() {
    let refused = [
        (format!("{ARMIES}{}", "#".repeat(1 << 20)), "1 MB"),
        (format!("{ARMIES}{}", "hello there\n".repeat(1001)), "1,000 lines"),
        (format!("{ARMIES}{}", "gold squad 1 pike\n".repeat(200)), "200 squads"),
        (format!("{ARMIES}{}", "terrain mud from 1 1 to 2 2\n".repeat(1001)), "1,000 pieces"),
        (format!("{ARMIES}gold squad 1250 war machine"), "2,500"),
        (format!("{ARMIES}arena 10 by 10; gold size 300"), "do not fit"),
        (format!("{ARMIES}terrain water from 0 0 to 60 40"), "no room"),
        ("gold squad 6 pike".into(), "blue has no fighters"),
    ];
    for (text, limit) in refused {
        assert!(problems(&text).errors[0].message.contains(limit), "{limit}");
    }
    assert!(scenario(&format!("{ARMIES}terrain water from 0 18 to 60 22")).warnings()[0].message.contains("never"));
}

#[test]
fn what_players_naturally_type_is_answered_in_their_own_game() {
    let mistakes = [
        ("skill 7", "hero skill 10, stamina 20, luck 9"),
        ("eat provisions; enemy 5/5", "\"meal\""),
        ("2 meals; enemy 5/5", "\"meal\""),
        ("hero stamina 12/18", "12 of 18"),
        ("3 inf, 2 tanks", "attacker 3 inf, 2 tanks"),
        ("4 healers", "gold squad 4 healers"),
        ("Ash, pike", "gold fighter Ash, pike"),
    ];
    for (text, cure) in mistakes {
        let error = &problems(text).errors[0];
        assert!(error.line == Some(1) && error.message.contains(cure), "{text}: {error}");
    }
    let same = |typed: &str, clean: &str| assert_eq!(scenario(typed), scenario(clean));
    same("enemy 7/6; enemy 8/8 named Goblin together", "enemy 7/6; enemy 8/8, named Goblin, together");
    same("enemy 8/8, named Goblin kills on 2 hits", "enemy 8/8, named Goblin, kills on 2 hits");
    same("attacker infantry 3, tanks 2", "attacker 3 infantry, 2 tanks");
    same(
        "gold squad 2 sword, shield; blue fighter Ash, spear, shield",
        "gold squad 2 shield; blue fighter Ash, spear and shield",
    );
}

#[test]
fn what_may_not_do_what_was_meant_gets_a_warning() {
    let doubtful = [
        ("attacker lands 1 damaged tank".into(), "ignored"),
        (format!("{ARMIES}gold place Archers, at 5 5"), "its place is unused"),
        ("gold fighter Ash, pike; gold fighter Elm, pike; gold size 1; blue squad 1 bow".into(), "1 named fighter"),
        ("attacker 3 inf; bombard 1 cruiser; attacker retreats after 1 round".into(), "nobody can retreat"),
    ];
    for (text, warning) in doubtful {
        assert!(matches!(scenario(&text).warnings(), [only] if only.message.contains(warning)), "{text}");
    }
}
