//! Battles as forums, books and chats give them are read, or are errors. They never get another battle's odds.

use serde_json::Value;
use skirmish::{Problem, Scenario};

use crate::scenario;

pub const ARMIES: &str = "gold squad 6 pike\nblue squad 6 pike\n";

/// Gives the warnings.
#[track_caller]
pub fn assert_means(text: &str, clean: &str) -> Vec<Problem> {
    assert_eq!(scenario(text).to_string(), scenario(clean).to_string(), "{text}");
    scenario(text).warnings().to_vec()
}

#[track_caller]
fn assert_all_mean(clean: &str, texts: &[&str]) {
    texts.iter().for_each(|text| drop(assert_means(text, clean)));
}

#[track_caller]
pub fn assert_refused(text: &str, line: usize, said: &str) {
    let errors = text.parse::<Scenario>().expect_err(text).errors;
    assert!(errors[0].line == Some(line) && errors[0].message.contains(said), "{text}\n{errors:?}");
}

#[test]
fn every_reference_text_means_its_clean_one() {
    let reference: Value = serde_json::from_str(include_str!("../cases/inputs.json")).unwrap();
    let cases = reference["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 15);
    for case in cases {
        assert_eq!(assert_means(case["text"].as_str().unwrap(), case["same_as"].as_str().unwrap()), [], "{case}");
    }
}

#[test]
fn a_board_game_battle_is_read_as_the_forums_give_it() {
    assert_all_mean(
        "attacker 3 infantry, 1 tank; defender 2 infantry, 1 fighter",
        &[
            "3 inf, 1 tank vs. 2 inf, 1 ftr?",
            "3 inf + 1 arm v 2 inf + 1 fig",
            "3inf 1tank VS 2inf 1ftr",
            "three infantry and a tank against two infantry and a fighter",
            "3 inf, 1 tank\nvs\n2 inf, 1 ftr",
            "Germany vs Russia\n3 inf\n1 tank\nversus\n2 inf\n1 ftr",
            "Germany: 3 inf, 1 tank\nvs Russia: 2 inf, 1 ftr",
            "attacker 3 inf, 1 tank vs 2 inf, 1 ftr",
            "Def: 2 inf, 1 ftr vs Att: 3 inf, 1 tank",
            "2 inf, 1 ftr (defender) vs 3 inf, 1 tank",
            "2 inf, 1 ftr defending against 3 inf, 1 tank",
            "3 inf and 1 tank attack 2 inf and 1 ftr",
            "3 inf, 1 tank attacking, 2 inf, 1 ftr defending",
            "I attack with 3 inf and a tank, he defends with 2 inf and a fighter",
            "Germany attacks Ukraine with 3 inf, 1 tank\nRussia defends with 2 inf, 1 ftr",
            "Attacker: 3 inf, 1 tank / Defender: 2 inf, 1 ftr",
            "A: 3 inf 1 tank\nD: 2 inf 1 ftr",
            "A: 3 inf 1 tank D: 2 inf 1 ftr",
            "ATTACKING: inf x3, tank x1\nDEFENDING: inf x 2, ftr",
            "Attacker (Germany):\n- inf: 3\n- tank: 1\n\nDefender (Sam):\n- inf: 1\n- inf: 1\n- ftr: 1",
            "Attackers: Germany\n3 inf\nGermany: 1 tank\nDefenders:\nRussia:\n2 inf\nUK: 1 ftr",
            "attacker 3 inf\n1 tank\ndefender 2 inf\n1 ftr",
            "Att: 3 German inf, 1 tank (Germany)\nDef: 2 Russian inf, 1 fighter of UK, 1 minor IC",
            "Att:\t3\tinf\t1\ttank\nDef:\t2\tinf\t1\tftr",
            "[26/12/2026, 19:02] Sam: 3 inf, 1 tank vs 2 inf, 1 ftr (edited)",
            "[19:02] Sam: Att: 3 inf, 1 tank\nDef: 2 inf, 1 ftr",
            "[19:02] Att: 3 inf, 1 tank\n[19:03] Def: 2 inf, 1 ftr",
            "**Attacker:** inf 3 tank 1\n*Def:* 2 inf, 1 ftr \u{1f62c}",
            "<sam> What are the odds of 3 inf, 1 tank vs 2 inf, 1 ftr?",
            "Sam [7:02 PM] Att: 3 inf, 1 tank\nDef: 2 inf, 1 ftr",
        ],
    );
    assert_all_mean(
        "attacker 2 destroyers, 1 battleship, 1 damaged battleship; defender 1 cruiser, 1 damaged carrier, 3 transports",
        &[
            "Battle in 110 Sea Zone\nGermans attack with 2 DD's, 1 battleship and 1 damaged battleship
            British defend with 1 cruiser, 1 damaged carrier and 3 transports",
            "2 DDs, 2 BBs (1 damaged) vs CA, CV (damaged), 3 TTs",
            "2 DD 1 BB 1 damaged BB vs 1 cru 1 AC damaged 3 trn",
        ],
    );
}

#[test]
fn a_gamebook_fight_is_read_as_the_books_give_it() {
    assert_all_mean(
        "hero 10/20/9; enemy 6/5, named Orc; enemy 8/7, named Cave Troll",
        &[
            "SKILL 10 STAMINA 20 LUCK 9\nOrc SKILL 6 STAMINA 5\nCave Troll: SKILL: 8, STAMINA: 7",
            "Adventure Sheet\nSkill: 10\nStamina: 20\nLuck: 9\nJewels: 20\nTreasure: crown, 2 rings\nOrc - Skill 6 - Stamina 5\nCave Troll (8/7)",
            "Me 10/20/9\nOrc (6/5), Cave Troll (SKILL 8, STAMINA 7)",
            "10/20/9 vs Orc 6/5 then Cave Troll 8/7",
            "Hero: Skill 10 / Stamina 20 / Luck 9\nEnemy: Orc\nSkill 6\nStamina 5\nenemy Cave Troll skill 8 stamina 7",
            "Hero:\nskill 10\nluck 9\nstamina 20\nEnemies:\nOrc\nSKILL 6 STAMINA 5\n\nCave Troll\nSTAMINA: 7\nSKILL: 8",
            "SK 10 ST 20 LK 9\n**Orc** SK6 ST5\n* Cave Troll SK:8 ST:7.",
            "hero 10/20/9\n| Monster | Stamina | Skill |\n|---|---|---|\n| Orc | 5 | 6 |\n| Cave Troll | 7 | 8 |",
            "hero 10/20/9\nName,Skill,Stamina\nOrc,6,5\nCave Troll,8,7",
            "SKILL STAMINA LUCK\n10 20 9\n   SKILL   STAMINA\nOrc   6   5\nCave Troll   8   7",
            "[26/12/2026, 19:02] Sam: hero skill 10, stamina 20, luck 9\nOrc (6/5)\nCave Troll (8/7) (edited)",
            "26/12/2026, 7:02 pm - +44 7700 900123: hero 10/20/9; Orc (6/5); Cave Troll (8/7)",
            "Sam: hero 10/20/9\nSam: enemy Orc (6/5)\nCave Troll (8/7)",
        ],
    );
    assert_all_mean(
        "hero skill 9 of 10, stamina 14 of 20, luck 7 of 11; provisions 10; enemy 7/8, damage 3, named Two-headed Dog",
        &[
            "Skill: 9/10\nStamina: 14/20\nLuck: 7 (11)\nProvisions: 10\nTwo-headed Dog SKILL 7 STAMINA 8, damage 3",
            "Initial Skill 10\nSkill 9\nInitial Stamina 20\nCurrent Stamina 14\nLuck 7 (initial 11)\n10 provisions\nTwo-headed Dog (7/8) damage 3",
        ],
    );
}

#[test]
fn a_weapon_is_the_kit_that_has_its_rules() {
    let kits = [
        ("sword", "axe|Mace|hammer|long sword"),
        (
            "sword and shield",
            "board|axe & board|mace and shield|hammer with shield|sword/shield|S&B|axe and kite shield",
        ),
        ("sword and buckler", "axe and buckler"),
        ("spear and shield", "spear and board|short spear, round shield"),
        ("two swords", "dual wield|Florentine|two axes|sword and dagger"),
        ("two-hander", "great sword|2H axe|two-handed hammer|Zweihänder"),
        ("polearm", "glaive|staff|halberdiers"),
        ("pike", "pikemen|two-handed spear"),
        ("spear", "spearmen"),
        ("bow", "longbow|archers"),
    ];
    for (kit, name) in kits.into_iter().flat_map(|(kit, names)| names.split('|').map(move |name| (kit, name))) {
        let armies = |kit| format!("gold squad 3 {kit}, half armour\nblue fighter Ash, {kit}");
        assert_eq!(assert_means(&armies(name), &armies(kit)), [], "{name}");
    }
    assert_all_mean(
        "gold fighter Ash Lee, pike, veteran, in Front; gold order Front, wait 5, charge; blue squad 2 bow, light helm",
        &[
            "gold\tfighter\tAsh Lee\tpike\t\tveteran\tin Front\ngold order Front\twait 5\tcharge\nblue squad\t2\tbow\tlight helm",
        ],
    );
}

#[test]
fn a_line_that_looks_like_part_of_a_battle_is_never_skipped() {
    let (route, battle) = ("hero 10/20/9\nenemy 7/6\n", "attacker 3 inf\nattacker keeps 1 land\n");
    let lines = [
        (
            route,
            "lose some stamina|lose 1 skill or 2 stamina|Provisions: some|eat provisions|Skill: 7|Orc 6 5|ally 8|Luck +1",
        ),
        (
            route,
            "2 ORC SKILL 6 STAMINA 5|Some Orcs x (6/5)|Fight them both at the same time.|SKILL STAMINA|Troll (9, 9)|TWO ORCS",
        ),
        (
            route,
            "ORC SKILL 6 STAMINA 5 SKILL 7|ORC SKILL 6 STAMINA 5 ATTACKS 20|GOBLIN SKILL 5|[19:02] Sam: gain 2 lcuk",
        ),
        (
            battle,
            "2 tanks|scramble 2 fighters|and maybe a bomber too|Germany attacks 3 inf|4 stukas|Tanks: 3|Def submerges",
        ),
        (route, "I am down to 14/20|HP 14/20|A pair of Orcs (6/5)|my skill is 7|ZAGOR SKILL 11 STAMINA 18 LUCK 10"),
        (
            route,
            "If you wish to escape, turn to 12.|You may escape through the door|Test your Luck.|It bites each round",
        ),
        (battle, "I forgot he also has a sub there|the BB is damaged|retreat after round 1|Def: same"),
        (battle, "1 inf vs 2 inf vs 1 tank"),
        (ARMIES, "time limit 2:75|we also have a couple of archers|they are all veterans"),
        (
            battle,
            "Casualties for the attacker: 2 inf|3 infantry owned by the Russians lost in Ukraine|3 inf vs 2 hussars",
        ),
        (
            ARMIES,
            "4 healers|Ash, pike|Bryn\taxe\thalf|12 dragoons|red doctrine mob|red size 30|Cole has a crossbow and will be late",
        ),
    ];
    for (start, line) in lines.into_iter().flat_map(|(start, lines)| lines.split('|').map(move |line| (start, line))) {
        assert_refused(&format!("{start}{line}"), 3, "");
    }
    assert_refused("Attacker:\n3 inf\nCasualties:\n1 inf\nDefender:\n2 inf", 4, "1 inf");
    assert_refused("3 inf\nvs\n2 inf\n5 inf\nvs\n2 inf", 5, "second battle");
    assert_refused("Attacker\n3 inf\n## Defender\n2 inf", 4, "no defender");
    assert_refused("Att: Germany 3 inf\nDef: Russia 2 inf\nGermany 2 tanks", 3, "Germany");
    assert_refused("[19:02] Sam: Att: 3 inf\n[19:03] Jo: Def: 2 inf\n[19:04] Sam: 2 tanks", 3, "2 tanks");
    assert_refused("Att: I have 3 inf and he has 2 inf", 1, "two sides");
    assert_refused("attacker 1 fighter bomber", 1, "a count");
    assert_refused("attacker 2 bb, 1 damaged", 1, "a unit");
}

#[test]
fn a_rule_in_a_players_own_words_is_refused_with_its_statement() {
    let (route, battle) = ("hero 10/20/9\nenemy 7/6\n", "Att: 3 inf\nDef: 4 inf\n");
    let lines = [
        (route, "Fight them all at once.", "enemy 7/6, together"),
        (route, "They both attack.", "enemy 7/6, together"),
        (route, "If it hits you twice in a row you are dead.", "kills on 2 hits in a row"),
        (route, "The second time it wounds you, you die.", "part of the battle"),
        (route, "You may run away.", "may escape"),
        (route, "use luck", "strategy optimal"),
        (route, "poison 4", "part of the battle"),
        (route, "stamina -2", "lose 2 stamina"),
        (route, "aly 8/10", "ally"),
        (route, "allies 8/10", "ally"),
        (route, "EACH ORC SKILL 6 STAMINA 5", "part of the battle"),
        (battle, "AA50", "rules anniversary"),
        (battle, "1 tank (AA42)", "rules 1942"),
        (battle, "1 tank (1942)", "rules 1942"),
        (battle, "Axis & Allies 1942 Online", "rules 1942"),
        (battle, "we play anniversary", "rules anniversary"),
        (battle, "LL", "dice low luck"),
        (battle, "must take territory", "attacker keeps 1 land"),
        (battle, "attacker 3 jets", "attacker has jet fighters"),
        (ARMIES, "they usually flank left", "part of the battle"),
        (ARMIES, "blue flank left", "blue doctrine flank left"),
        (ARMIES, "blue squad 20-25 shields", "blue size 20 to 25"),
        (ARMIES, "gold squad 12 shields, 6 pikes", "start the next"),
    ];
    for (start, line, cure) in lines {
        assert_refused(&format!("{start}{line}"), 3, cure);
    }
    for talk in ["The winter of 1942", "I'll roll it", "Amphibious assault on London"] {
        assert_means(&format!("{talk}\n{battle}"), battle);
    }
    assert_means(&format!("{route}Poison Toad\nSKILL 5\nSTAMINA 4"), &format!("{route}enemy 5/4, named Poison Toad"));
    assert_means(&format!("Axis & Allies 1942 Online\nrules 1942\n{battle}"), &format!("rules 1942\n{battle}"));
    assert_means(&format!("{route}Cyclops (2) SKILL 8 STAMINA 8"), &format!("{route}enemy 8/8, named Cyclops 2"));
}

#[test]
fn a_potion_on_a_sheet_is_in_the_pack_and_on_the_route_is_drunk() {
    assert_all_mean(
        "hero 8/16/8; provisions 2; carries potion of strength; enemy 9/9, named Troll; potion of skill; enemy 6/5",
        &[
            "Skill 8\nStamina 16\nLuck 8\nProvisions 2\nPotion of Strength\nTroll (9/9)\npotion of skill\nenemy 6/5",
            "SKILL 8 STAMINA 16 LUCK 8\nJewels: 3\n2 provisions\nPotion: Stamina\nTroll (9/9)\npotion of skill\nenemy 6/5",
        ],
    );
    assert_means(
        "hero skill 8 stamina 9/16 luck 8; potion strength; enemy 9/9",
        "hero skill 8, stamina 9 of 16, luck 8; potion of strength; enemy 9/9",
    );
}

#[test]
fn what_is_plainly_talk_is_still_skipped() {
    let talk = [
        "Archer Tom \u{2014} Today at 7:42 PM",
        "[26/12/2026, 19:02] Sam: what do you think?",
        "[19:02] Sam: gold is going to win",
        "Sam, [26.12.2026 19:02]",
        "On Sat, 26 Dec 2026 at 19:02, Sam <sam99@example.org> wrote:",
        "Date: Sat, 26 Dec 2026 19:02:11 +1100",
        "26/12/2026",
        "26 December 2026",
        "Saturday 26/12",
        "Subject: Tanks, pikes and Stamina",
        "Blue Fox - Today at 7:42 PM",
        "u/sam 3h ago",
        "thanks Bill",
        "3 new messages",
        "See you at 7 tomorrow, good luck!",
        "If you win, turn to 278.",
        "I am in the car",
        "see you at the club",
        "Sent from my iPhone 12",
        "https://example.org/t/3-inf-vs-2-inf/41",
    ];
    for clean in [ARMIES, "hero 10/20/9\nenemy 7/6\n", "attacker 3 inf\ndefender 2 inf\n"] {
        for line in talk {
            for (text, at) in [(format!("{line}\n{clean}"), 1), (format!("{clean}{line}"), 3)] {
                let warnings = assert_means(&text, clean);
                assert!(matches!(&warnings[..], [only] if only.line == Some(at)), "{text}: {warnings:?}");
            }
        }
    }
}

#[test]
fn what_could_mean_two_things_names_both() {
    assert_refused("attacker 2 t", 1, "\"tank\" or \"transport\"");
    assert_refused("attacker 3 planes", 1, "\"fighter\" or \"bomber\"");
    assert_refused("Germany 3 inf\nRussia 4 inf", 1, "\"attacker Germany 3 inf\" or \"defender Germany 3 inf\"");
    assert_refused("Attacker:\n3 inf\nRussia:\n4 inf", 4, "\"attacker 4 inf\" or \"defender 4 inf\"");
    assert_refused("Skill: 7\nStamina: 15\nenemy 9/9", 1, "the hero's or an enemy's");
    assert_refused(&format!("{ARMIES}gold fighter Ash, caster"), 3, "\"mage\" or \"healer\"");
    assert_refused(&format!("{ARMIES}squad 3 bow"), 3, "\"gold squad 3 bow\" or \"blue squad 3 bow\"");
}

#[test]
fn a_suggestion_is_close_or_else_is_a_list() {
    let far = [
        ("attacker 1 tank\nparadrop 2 infantry", "attacker, defender, bombard"),
        ("enemy 7/6\nspell 8 skill 10 rounds", "hero, enemy, meal"),
        ("attacker 1 tank\ndefender 1 bmx", "infantry, mech"),
        ("attacker 1 tank\ndefender 1 freighter", "infantry, mech"),
        ("blue squad 1 pike\nred squad 12 pike", "gold, blue"),
        ("blue squad 1 pike\ngold squad 12 bike", "spear, polearm, pike"),
    ];
    for (text, list) in far {
        assert_refused(text, 2, list);
        assert!(!text.parse::<Scenario>().unwrap_err().to_string().contains("did you mean"), "{text}");
    }
    assert_refused("attacker 1 tank\ndefnder 1 tank", 2, "did you mean \"defender\"?");
    assert_refused("attacker 2 figthers", 1, "did you mean \"fighter\"?");
    assert_refused("attacker 1 tnak", 1, "did you mean \"tank\"?");
}

#[test]
fn a_hero_changed_by_then_is_changed_from_there_on() {
    let from_here = scenario("hero 9/18/9\nenemy 7/6\nthen hero attack -3\nenemy 8/8");
    let chance = |parsed: Scenario| parsed.odds().exact.unwrap().chance("hero").unwrap();
    assert_eq!(from_here.warnings(), []);
    assert!((chance(from_here) - chance(scenario("hero 9/18/9; enemy 7/6; enemy 8/8, attack 3"))).abs() < 1e-12);
}

#[test]
fn the_manual_lists_every_name_and_each_is_read() {
    let manual = include_str!("../../docs/names.md");
    let lists = [
        (include_str!("../../assets/axis/unit-names.ron"), "defender 2"),
        (include_str!("../../assets/swordcraft/kit-names.ron"), "blue squad 1 pike; gold squad 2"),
    ];
    for (list, start) in lists {
        let names: Vec<_> = list
            .lines()
            .filter(|line| !line.starts_with("//"))
            .flat_map(|line| line.split('"').skip(1).step_by(2))
            .collect();
        assert!(names.len() > 50);
        for name in &names {
            let row = manual.lines().find(|row| row.split([',', '|']).any(|cell| cell.trim() == *name));
            let own = row.and_then(|row| row.split('`').nth(1)).unwrap_or_else(|| panic!("the manual lacks {name}"));
            match names.iter().filter(|other| other == &name).count() {
                1 => drop(assert_means(&format!("{start} {name}"), &format!("{start} {own}"))),
                _ => assert_refused(&format!("{start} {name}"), 1, "could be"),
            }
        }
    }
}
