//! The statements: their spellings, their mistakes, and what they do in a setting.

use super::*;

#[test]
fn mistakes_name_their_line_and_the_cure() {
    let mistakes = [
        ("hero 100/20/9", "0 to 99"),
        ("hero skill 9, stamina 0, luck 9", "1 to 999"),
        ("hero skill 9, stamina 21 of 20, luck 9", "starting Stamina"),
        ("hero skill 9", "all three"),
        ("enemy skill 7", "both scores"),
        ("enemy 7/6, togther", "\"together\""),
        ("enemy 7/6, yields at 6", "lower"),
        ("meal; enemy 7/6, together", "just before"),
        ("enmey 7/6", "\"enemy\""),
        ("strategy optmal", "\"optimal\""),
        ("enemy 40/6, damage 0", "never end"),
        ("enemy 7/6, drains 1 stamina", "damage 3"),
        ("enemy 7/6, drains 1 skill, drains 2 skill", "already"),
        ("enemy 7/6, each round 1 damage on 1 or 6", "next to each other"),
        ("enemy 7/6, each round 1 damage on 5 to 7", "5 to 6"),
        ("enemy 7/6, escape after 2 rounds, may escape after 2 rounds", "lower"),
        ("enemy 12/6, damage 0, drains 1 skill", "never end"),
        ("meal; may escape", "straight after"),
        ("ally 8/10", "none comes"),
        ("ally 8/10/9; enemy 7/6", "only the hero has Luck"),
        ("ally 8/10; ally 7/7; enemy 7/6", "already"),
        ("lose 3", "skill, stamina, luck"),
        ("lose 0 stamina", "1 to 999"),
        ("lose 1d8 stamina", "six sides"),
        ("lose 7d6 stamina", "6 dice"),
        ("lose 1 skill and gain 2 luck", "a line of its own"),
        ("test luck", "or lose 4 stamina"),
        ("test fear or die", "luck, skill, stamina"),
        ("test stamina on 7 dice or die", "1 to 6 dice"),
        ("test stamina on 3 or die", "3 dice"),
        ("enemy 7/6, damage 1d8", "six sides"),
        ("enemy 7/6, damage 0d6", "1 to 6 dice"),
        ("enemy 7/6, attacks 10", "1 to 9"),
        ("hero 9/9/9, attacks 2", "only an enemy"),
        ("gold 1000000", "0 to 999,999"),
        ("score Skill 3", "other than Skill"),
        ("score Fear 10000", "0 to 9,999"),
        ("Equipment: rope, potion of strength", "carries potion"),
        ("test lcuk or die", "\"luck\""),
        ("then hero skill 8", "lose 1 skill"),
        ("then hero", "attack, damage"),
        ("then attack -3", "then hero attack -3"),
        ("provisions 100", "0 to 99"),
        ("provisions 60; provisions 60; enemy 7/6", "99 meals"),
        ("carries potion of flight", "of fortune"),
        ("so far won", "one hero"),
        ("hero 9/9/9; so far lucky", "\"won\", \"drawn\", \"lost\""),
        ("hero 9/2/0; so far lost", "nothing to play"),
        ("hero 9/9/9; so far won, eats", "move 2"),
        ("game swordcraft; game fighting-fantasy", "game"),
    ];
    for (mistake, cure) in mistakes {
        let errors = format!("enemy 5/5\n{mistake}").parse::<Checked<Route>>().expect_err(mistake).errors;
        assert!(errors[0].line == Some(2) && errors[0].message.contains(cure), "{mistake}: {errors:?}");
    }
    assert!("enemy 1/1\n".repeat(101).parse::<Scenario>().unwrap_err().errors[0].message.contains("100 enemies"));
}

#[test]
fn other_spellings_read_the_same() {
    let clean = "format 2\ngame fighting-fantasy\nhero skill 10, stamina 20, luck 9, attack -2\nenemy skill 3, stamina 4\nstrategy when it pays\n";
    let typed = [
        "HERO 10/20/9, attack \u{2013}2\nenemy 3/4\nstrategy: Only when it pays",
        "> game ff\n> hero: SKILL 10 STAMINA 20 LUCK 9 attack - 2\n> Enemy Skill=3, Stamina=4.\n> strategy when_it_pays",
    ];
    for text in typed {
        assert_eq!(text.parse::<Scenario>().unwrap().to_string(), clean);
    }
}

#[test]
fn the_books_own_words_are_read() {
    let same = [
        ("lose 2 stamina", "Deduct 2 points from your STAMINA.|You lose two STAMINA points|then lose 2 stamina"),
        ("lose 1 skill, 2d6-1 stamina", "lose 1 skill and 2d6-1 stamina|lose 1 skill and lose 2 dice - 1 stamina"),
        ("lose 1d6+2 stamina", "lose d6 + 2 stamina|lose one die+2 stamina"),
        ("gain 1 luck", "Add 1 LUCK point|restore 1 luck"),
        ("test luck or die", "Test your Luck, or die."),
        ("test luck or lose 4 stamina", "Test your Luck. If you are Unlucky, lose 4 STAMINA points."),
        ("and may escape", "You may Escape.|you may escape by turning to 278"),
        ("and may escape after 2 rounds", "You may escape after two Attack Rounds"),
        (
            "and each round 1 damage on 5 to 6",
            "each round 1 damage on 5-6|and every round 1 damage on 5 or 6|each round 1 stamina on a 5+",
        ),
        (
            "and drains 1 skill, drains 2 luck",
            "drains 1 skill and 2 luck|drains 1 skill every hit, drains 2 luck points",
        ),
        ("and drains 1 skill every 2 hits", "drains 1 skill every other hit|drains 1 skill every 2nd wound"),
        ("and drains 1 luck every 8 hits", "drains 1 luck every eighth hit|drains 1 luck every 8th hit"),
        ("and may escape after 3 rounds", "may escape after the third round|may escape after the 3rd attack round"),
        ("and kills on 3 hits", "and kills on its third hit"),
        ("provisions 4", "Provisions: 4|4 provisions|carries four meals|Meals: 4|hero provisions 4"),
        ("provisions 2; carries potion of fortune", "carries 2 provisions and a potion of luck"),
        ("ally 8/10, named Mungo", "ally Mungo SKILL 8 STAMINA 10|Companion: Mungo (8/10)"),
    ];
    let route = |line: &str| read(&format!("hero 9/9/9\nenemy 7/6\n{}\nenemy 8/8", line));
    for (clean, typed) in same.into_iter().flat_map(|(clean, all)| all.split('|').map(move |typed| (clean, typed))) {
        assert!(route(typed) == route(clean) && route(typed).warnings().is_empty(), "{typed}\n{}", route(typed));
    }
    for talk in ["so far so good", "then we go home", "Test message", "Chapter 3", "278", "won"] {
        assert!(route(talk) == route("") && route(talk).warnings().len() == 1, "{talk}");
    }
}

#[test]
fn a_sheets_boxes_are_read_as_a_player_writes_them() {
    let clean =
        "hero 9/18/8; paragraph 212; gold 20; score Fear 3 of 9; item rope; item 2 keys; provisions 4; enemy 7/6";
    let sheets = [
        "Skill: 9\nStamina: 18\nFear: 3/9\nLuck: 8\nGold: 20\nEquipment: rope, 2 keys\nProvisions: 4\nParagraph: 212\nenemy 7/6",
        "SKILL 9 STAMINA 18 LUCK 8\n20 Gold Pieces\nscore Fear 3 of 9\nItems: rope, 2 keys.\n4 provisions\nparagraph 212\nenemy 7/6",
    ];
    for sheet in sheets {
        assert_eq!(read(sheet).to_string(), read(clean).to_string());
    }
    let awkward = read("hero 9/9/9; item Sword SKILL 6 STAMINA 5; item potion of luck; score Test 2; enemy 7/6");
    assert!(read(&awkward.to_string()) == awkward && awkward.written().belongings.equipment.len() == 2);
    let crowded = format!("enemy 7/6\n{}", "item rope\n".repeat(101)).parse::<Scenario>().unwrap_err();
    assert!(crowded.errors[0].line == Some(102) && crowded.errors[0].message.contains("100 items"));
}

#[test]
fn what_comes_too_late_or_has_nothing_to_act_on_is_told_so() {
    for (line, said) in
        [("then provisions 4", "put it first"), ("then hero damage 3", "nothing"), ("hero picks targets", "together")]
    {
        let scenario = read(&format!("hero 9/9/9; enemy 7/6\n{line}"));
        assert!(matches!(scenario.warnings(), [only] if only.line == Some(2) && only.message.contains(said)), "{line}");
    }
}

#[test]
fn a_setting_gives_its_pack_or_its_ally_at_the_start() {
    let settings = [
        ("enemy 7/6; enemy 8/8", "provisions 2", "provisions 2; enemy 7/6; enemy 8/8"),
        (
            "provisions 4; enemy 7/6; provisions 1; enemy 8/8",
            "provisions 0",
            "provisions 0; enemy 7/6; provisions 1; enemy 8/8",
        ),
        ("enemy 7/6", "provisions 2; enemy 8/8", "enemy 7/6; provisions 2; enemy 8/8"),
        ("ally 5/5; enemy 7/6", "ally 8/10", "ally 8/10; enemy 7/6"),
        ("enemy 7/6", "may escape", "enemy 7/6, may escape"),
    ];
    for (route, setting, whole) in settings {
        assert_eq!(read(route).with(setting).unwrap().to_string(), read(whole).to_string());
    }
}
