//! Paragraphs as a gamebook prints them. Each was written for these tests, in the books' manner.

use proptest::{collection::vec, prelude::*, sample::select};

use super::*;

const HERO: &str = "hero 9/18/9\n";

/// The paragraph as it is, wrapped narrowly, and on one line, as a box of one line would get it.
fn layouts(paragraph: &str) -> [String; 3] {
    let wrap = |line: &str| {
        let (mut wrapped, mut width) = (String::new(), 0);
        let is_prose = line.contains('.');
        for word in line.split(' ') {
            wrapped.push(if width > 44 && is_prose { '\n' } else { ' ' });
            width = word.len() + if wrapped.ends_with('\n') { 0 } else { width + 1 };
            wrapped += word;
        }
        wrapped
    };
    [paragraph.into(), Vec::from_iter(paragraph.lines().map(wrap)).join("\n"), paragraph.replace('\n', " ")]
}

#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    for (paragraph, clean) in cases {
        let clean = read(&format!("{HERO}{clean}")).to_string();
        for text in layouts(paragraph) {
            assert_eq!(read(&format!("{HERO}{text}")).to_string(), clean, "{text}");
        }
    }
}

#[test]
fn narrative_is_skipped_however_much_it_sounds_like_a_battle() {
    assert_reads(&[
        (
            "88\nThree doors open off the landing; two of them are barred. If only you had kept the lamp! With great skill the \
            keeper swings his flail, and the first of its spikes hits the wall. Before you can escape, he is upon you.\n\
            TOLL KEEPER SKILL 7 STAMINA 8\nIf you win, turn to 140.",
            "enemy 7/8, named TOLL KEEPER",
        ),
        (
            "The thing runs at you. Name your god, it hisses, for you will die here. Add to that the stench, and you curse your \
            luck. There is no escape.\n\nBOG HAG   SKILL 8   STAMINA 6\n\nIf you defeat the Hag, turn to 31. If you lose the fight, \
            your adventure ends here.",
            "enemy 8/6, named BOG HAG",
        ),
        (
            "If you have a silver bell, turn to 9. Otherwise you must fight.\nSHADE SKILL 9 STAMINA 4\nIf you win, turn to 12",
            "enemy 9/4, named SHADE",
        ),
    ]);
    let skipped = read(&format!("{HERO}It is dark. It is cold.\nRAT SKILL 4 STAMINA 4\nIf you win, turn to 3."));
    let lines = Vec::from_iter(skipped.warnings().iter().map(|warning| (warning.line, warning.is_left_out)));
    assert_eq!(lines, [(Some(2), true), (Some(4), true)]);
}

#[test]
fn a_paragraphs_number_counts_no_enemies() {
    let enemies = |text: &str| read(&format!("{HERO}{text}")).to_string().matches("\nenemy").count();
    assert_eq!(enemies("If you want to run, turn to 12. Otherwise turn to 40 GUARDS SKILL 6 STAMINA 5"), 1);
    assert_eq!(enemies("ORC SKILL 5 STAMINA 4 If you win, turn to 12 GUARDS SKILL 6 STAMINA 5"), 2);
    assert_eq!(enemies("THREE EYED GIANT SKILL 7 STAMINA 8"), 1);
    let crowd = read(&format!("{HERO}37 GIANT RATS SKILL 6 STAMINA 5"));
    assert!(crowd.warnings()[0].message.contains("37 enemies"), "{:?}", crowd.warnings());
}

#[test]
fn each_kind_of_rule_is_read_before_or_after_the_scores() {
    let rules = [
        ("Reduce your Attack Strength by 2 for the duration of this combat.", "attack 2"),
        ("You must fight bare-handed, reducing your SKILL by 3 during this fight.", "attack 3"),
        ("The high ground is yours, so you may add 1 to your Attack Strength.", "attack -1"),
        ("Each time the Newt wounds you, deduct 3 STAMINA points instead of the usual 2.", "damage 3"),
        ("If it bites you, lose an extra 2 points of STAMINA.", "damage 4"),
        ("Its tail causes 1d6 STAMINA points of damage rather than the usual 2.", "damage 1d6"),
        ("Whenever it hits you, roll one die and lose that many STAMINA points.", "damage 1d6"),
        ("Every time it wounds you, lose 1 SKILL point as well as the normal 2 STAMINA.", "drains 1 skill"),
        ("For every third wound it inflicts, deduct 1 LUCK point.", "drains 1 luck every 3 hits"),
        ("You lose 1 STAMINA point each Attack Round from the fumes.", "each round 1 damage"),
        ("If it touches you even once, you die.", "kills on 1 hit"),
        ("If the Newt wins two Attack Rounds in a row, your adventure ends here.", "kills on 2 hits in a row"),
        ("If you reduce its STAMINA to 4 or less, turn to 60.", "yields at 4"),
        ("As soon as you win your second Attack Round, turn to 60.", "falls on 2 hits"),
        ("If you are still alive after five Attack Rounds, turn to 60.", "leaves after 5 rounds"),
        (
            "You may Escape after three Attack Rounds by diving into the river (turn to 60).",
            "may escape after 3 rounds",
        ),
        ("If you wish to Escape, turn to 60.", "may escape"),
        ("The Newt has two attacks each Attack Round.", "attacks 2"),
        ("Note that you must reduce your Attack Strength by 1.", "attack 1"),
    ];
    for (rule, clause) in rules {
        let (scores, clean) = ("FIRE NEWT SKILL 8 STAMINA 9", format!("enemy 8/9, {clause}, named FIRE NEWT"));
        assert_reads(&[
            (&format!("Steam fills the cave. {rule}\n{scores}\nIf you win, turn to 7."), &clean),
            (&format!("Steam fills the cave.\n{scores}\n{rule} If you win, turn to 7."), &clean),
        ]);
    }
}

#[test]
fn losses_gains_and_tests_take_their_places_on_the_route() {
    let (scores, wolf) = ("WOLF SKILL 7 STAMINA 6", "enemy 7/6, named WOLF");
    assert_reads(&[
        (
            &format!(
                "Teeth close on your wrist: lose 1 SKILL point and 2 STAMINA points. If you are still alive, you fight.\n{scores}\n\
            If you win, add 1 LUCK point and turn to 5."
            ),
            &format!("lose 1 skill, 2 stamina; {wolf}; gain 1 luck"),
        ),
        (
            &format!(
                "It leaps. Test your Luck. If you are Lucky, it sails past. If you are Unlucky, lose 3 STAMINA points.\n{scores}"
            ),
            &format!("test luck or lose 3 stamina; {wolf}"),
        ),
        ("The water is icy. Test your Stamina. If you fail, you die. Turn to 90.", "test stamina or die"),
    ]);
}

#[test]
fn a_list_of_enemies_is_fought_as_the_text_says() {
    let table = "SKILL STAMINA\nFirst REAVER 6 5\nSecond REAVER 7 4";
    let pair = |first: &str, second: &str| {
        format!("enemy 6/5{first}, named First REAVER; enemy 7/4{second}, named Second REAVER")
    };
    assert_reads(&[
        (
            &format!(
                "Two REAVERS bar the stair, which is too narrow for both to attack you at once.\n{table}\nIf you win, turn to 2."
            ),
            &pair("", ", in turn"),
        ),
        (
            &format!("Fight them one at a time.\n{table}\nIf you win, turn to 2. You may Escape (turn to 3)."),
            &pair(", may escape", ", may escape, in turn"),
        ),
        (
            &format!(
                "They close in.\n{table}\nBoth have a separate attack on you in each Attack Round, but you must choose which of \
            the two you will fight. Against the other you roll for your Attack Strength, but you cannot wound it."
            ),
            &pair(", hero picks targets", ", together"),
        ),
        (
            "Fight them both at the same time.\n2 ORCS SKILL 6 STAMINA 5",
            "enemy 6/5, named ORC 1; enemy 6/5, together, named ORC 2",
        ),
        (
            "Nine bats swoop. Treat the swarm as a single creature.\nBATS SKILL 5 STAMINA 9\nIf you win, turn to 2.",
            "enemy 5/9, named BATS",
        ),
        (
            "A toad hops up.\nTOAD SKILL 5 STAMINA 4\nIf you win, turn to 9. You may Escape (turn to 4).\nThe ledge is slick, so \
            reduce your Attack Strength by 1.\nCRAB SKILL 6 STAMINA 7\nIf you win, turn to 10.",
            "enemy 5/4, may escape, named TOAD; enemy 6/7, attack 1, named CRAB",
        ),
    ]);
}

#[test]
fn several_enemies_may_share_their_scores() {
    let in_turn = "enemy 6/5, named Orc 1; enemy 6/5, in turn, named Orc 2";
    for line in [
        "2 Orcs SKILL 6 STAMINA 5",
        "Two Orcs (6/5) each",
        "Orc x2 (6/5)",
        "2 x Orc 6/5",
        "Orcs (2) SKILL 6 STAMINA 5",
        "Two Orcs\nSKILL 6\nSTAMINA 5",
    ] {
        assert_eq!(read(&format!("{HERO}{line}")).to_string(), read(&format!("{HERO}{in_turn}")).to_string(), "{line}");
    }
    assert_reads(&[
        (
            "3 WOLVES SKILL 7 STAMINA 6, together",
            "enemy 7/6, named WOLVES 1; enemy 7/6, together, named WOLVES 2; enemy 7/6, together, named WOLVES 3",
        ),
        ("HYDRA SKILL 9 STAMINA 9 ATTACKS 3", "enemy 9/9, attacks 3, named HYDRA"),
        ("HYDRA SKILL 9 STAMINA 9\n2 Attacks", "enemy 9/9, attacks 2, named HYDRA"),
        ("It coils. ASP SKILL 6 STAMINA 4, yields at 2. If you win, turn to 5.", "enemy 6/4, yields at 2, named ASP"),
        ("Two Headed Dogs SKILL 7 STAMINA 7", "enemy 7/7, named Two Headed Dogs"),
    ]);
}

#[test]
fn the_french_editions_are_read() {
    assert_reads(&[
        (
            "Par chance, la herse tient bon. Le geôlier vous entaille le bras : vous perdez 2 points d'ENDURANCE.\n\
            GEÔLIER HABILETÉ : 8 ENDURANCE : 7\nSi vous êtes vainqueur, rendez-vous au 14. Vous pouvez prendre la Fuite après \
            deux Assauts (rendez-vous au 3).",
            "lose 2 stamina; enemy 8/7, may escape after 2 rounds, named GEÔLIER",
        ),
        (
            "Vous devez les combattre tous les deux en même temps. Réduisez de 1 point votre Force d'Attaque pendant ce combat.\n\
            HABILETÉ ENDURANCE\nPremier RAT 5 4\nDeuxième RAT 4 4\nSi vous remportez la victoire, rendez-vous au 20.",
            "enemy 5/4, attack 1, named Premier RAT; enemy 4/4, attack 1, together, named Deuxième RAT",
        ),
        (
            "Le sol est si glissant que vous tombez. Lancez un dé et déduisez le chiffre obtenu de votre total d'ENDURANCE. \
            Rendez-vous au 8.",
            "lose 1d6 stamina",
        ),
        ("DEUX LOUPS HABILETE: 7 ENDURANCE: 6", "enemy 7/6, named LOUP 1; enemy 7/6, in turn, named LOUP 2"),
    ]);
    let sheet = "HABILETÉ : 9\nENDURANCE : 14/18\nCHANCE : 8\nRepas : 4\nOGRE HABILETÉ : 8 ENDURANCE : 10";
    assert!(read(sheet) == read("hero skill 9, stamina 14 of 18, luck 8; provisions 4; enemy 8/10, named OGRE"));
}

#[test]
fn a_rule_that_cannot_be_read_is_refused_on_its_line_wherever_it_stands() {
    let rules = [
        ("Unless you have a shield, reduce your Attack Strength by 2.", "attack 2"),
        ("Reduce your Attack Strength by 2 for the first Attack Round.", "leaves after"),
        ("Reduce your Attack Strength by 1 for the rest of the adventure.", "attack 2"),
        ("Your blows cause 1 point of damage instead of the usual 2.", "damage 3"),
        ("Each time you hit it, deduct 3 points from its STAMINA.", "then hero damage 3"),
        ("It will lose 2 STAMINA points each Attack Round.", "cannot be read"),
        ("If it wins an Attack Round, turn to 8.", "kills on 1 hit"),
        ("The first time it wounds you, lose 1 SKILL point.", "cannot be read"),
        ("Roll one die after every blow.", "each round"),
        ("Only a blessed blade can harm it.", "cannot be read"),
        ("Do not fight them one at a time.", "cannot be read"),
        ("Its club does double damage.", "damage 4"),
        ("You may rest and regain 4 STAMINA points if it is dry.", "gain 4 stamina"),
        ("You may Escape after three Attack Rounds, but only if you have the rope.", "may escape after"),
        ("Its sting is fatal.", "kills on 1 hit"),
        ("You must fight it unarmed.", "by how much"),
        ("Test your Luck.", "test luck or lose"),
        ("If you have no cloak, the frost gets in. Lose 2 STAMINA points.", "\"if\" before it"),
        ("Lose 2 STAMINA points for each thorn.", "cannot be read"),
        ("Lose 5000 STAMINA points.", "cannot be read"),
        ("Add 2 FEAR points.", "cannot be read"),
        ("Fight them both at the same time.", "one enemy is listed"),
        ("Three hungry ghouls rise from the pit.", ""),
        ("You may Escape once it has fallen asleep, if you have the flute (turn to 4).", "may escape"),
        ("Vous perdez automatiquement le premier Assaut.", "cannot be read"),
    ];
    for (rule, cure) in rules {
        let scores = "GHOUL SKILL 8 STAMINA 7";
        for (text, line) in
            [(format!("It is dark.\n{rule}\n{scores}"), 3), (format!("It is dark.\n{scores}\n{rule}"), 4)]
        {
            let errors = format!("{HERO}{text}").parse::<Checked<Route>>().expect_err(&text).errors;
            assert!(errors[0].line == Some(line) && errors[0].message.contains(cure), "{text}: {errors:?}");
        }
    }
    let others = [
        ("GHOUL SKILL 8 STAMINA 7\nReduce your SKILL by 2.", "for this fight"),
        ("GHOUL SKILL 8 STAMINA 7\nIf it drags you under, turn to 8.", "cannot be read"),
        ("GHOUL SKILL 8 STAMINA 7\nThere are three of them.", "cannot be read"),
        ("RAT SKILL 4 STAMINA 4\nReduce your Attack Strength by 1.\nBAT SKILL 4 STAMINA 4", "between two fights"),
        ("RAT SKILL 4 STAMINA 4\nBAT SKILL 4 STAMINA 4\nIf it bites you, lose 1 LUCK point.", "several enemies"),
        ("Three bats swoop.\nBATS SKILL 4 STAMINA 4", "one enemy is listed"),
        ("It is dark. You must fight two BATS SKILL 4 STAMINA 4", "one enemy is listed"),
        ("GHOUL SKILL 8 STAMINA 7\nFor each blow you strike, lose 1 STAMINA point.", "cannot be read"),
        (
            "Reduce your Attack Strength by 1.\nRAT SKILL 4 STAMINA 4\nRemember to reduce your Attack Strength by 1.",
            "keep one",
        ),
        ("Vordak: COMBAT SKILL 17 ENDURANCE 25", ""),
        ("101 ORCS SKILL 6 STAMINA 5", "100 enemies"),
        (&"It is dark. Turn to 5. ".repeat(600), "1,000 lines"),
        (&format!("It is {}dark. Turn to 5.", "very ".repeat(300)), "1,000 characters"),
    ];
    for (text, cure) in others {
        let errors = format!("{HERO}{text}").parse::<Checked<Route>>().expect_err(text).errors;
        assert!(errors[0].message.contains(cure), "{text}: {errors:?}");
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(300))]

    #[test]
    fn any_jumble_of_a_books_words_is_read_or_refused(pieces in vec(select(Vec::from_iter(JUMBLE.split('|'))), 1..25)) {
        if let Ok(scenario) = format!("{HERO}{}", pieces.join(" ")).parse::<Checked<Route>>() {
            prop_assert!(read(&scenario.to_string()) == scenario);
        }
    }
}

const JUMBLE: &str = "ORC SKILL 6 STAMINA 5|2 RATS|SKILL STAMINA|First ÉLFE 5 5|HABILETÉ : 7 ENDURANCE : 0|ATTACKS 2|\n|\n\n|.|…|»|;|\
    212|If you win,|turn to 5|You may Escape|after two Attack Rounds|lose 1d6 STAMINA points|Test your Luck.|If you are Unlucky,|\
    It is dark.|Fight them together.|each time it wounds you|Gold: 5|Fear 3|é-|x3|99999999999";
