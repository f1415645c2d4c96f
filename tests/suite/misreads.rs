//! Inputs that could be answered as a battle that nobody meant. Each is the right battle, or an error with its cure.

use serde_json::Value;
use skirmish::Scenario;

use crate::{
    as_written::{ARMIES, assert_means, assert_refused},
    scenario,
};

#[track_caller]
fn exact(text: &str, outcome: &str) -> f64 {
    scenario(&format!("{text}\nruns 1")).odds().exact.expect(text).chance(outcome).unwrap()
}

#[track_caller]
fn assert_same_odds(text: &str, clean: &str) {
    let [one, other] =
        [text, clean].map(|text| scenario(&format!("{text}\nruns 1")).odds().exact.expect(text).outcomes);
    assert!(one.iter().zip(&other).all(|(one, other)| (one.1 - other.1).abs() < 1e-9), "{text}\n{one:?}\n{other:?}");
}

/// How many of each kit Gold fields.
fn golds_kits(scenario: &Scenario) -> Vec<(String, usize)> {
    let kits = scenario.with("runs 1").unwrap().odds().breakdown.kits;
    kits.into_iter().filter(|kit| kit.side == "gold").map(|kit| (kit.name, kit.size)).collect()
}

#[test]
fn every_reference_case_has_its_right_value() {
    let reference: Value = serde_json::from_str(include_str!("../cases/misreads.json")).unwrap();
    let cases = reference["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 13);
    for case in cases {
        let text = case["text"].as_str().unwrap();
        let must_refuse = case["refuse"] == true;
        match (text.parse::<Scenario>(), case["same_as"].as_str()) {
            (Err(why), _) => {
                assert!((must_refuse || case["may_refuse"] == true) && why.errors[0].line.is_some(), "{case}: {why}")
            }
            (Ok(_), _) if must_refuse => panic!("{case} is answered"),
            (Ok(read), _) if case["battles"].is_array() => {
                let battles = case["battles"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|battle| format!("battle; {}\n", battle.as_str().unwrap()));
                assert_eq!(read, scenario(&String::from_iter(battles)));
            }
            (Ok(read), Some(clean)) if text.starts_with("gold") => {
                assert_eq!(golds_kits(&read), golds_kits(&scenario(clean)))
            }
            (Ok(_), Some(clean)) => assert_same_odds(text, clean),
            (Ok(_), None) => {
                for (outcome, chance) in case["exact"].as_object().unwrap() {
                    assert!((exact(text, outcome) - chance.as_f64().unwrap()).abs() < 1e-7, "{case}");
                }
            }
        }
    }
}

#[test]
fn a_later_wave_walks_into_an_emptied_territory() {
    let first = "attacker 1 fighter; defender 1 infantry";
    let emptied = exact(first, "clears") + exact(first, "both_destroyed");
    let then = "attacker 1 tank; defender 1 infantry";
    let expected = emptied + (1.0 - emptied) * exact(then, "captures");
    assert!((exact(&format!("{first}; wave 1 tank"), "captures") - expected).abs() < 1e-9);
    assert!(exact(&format!("{first}; wave 1 bomber; wave 1 tank"), "captures") > expected);
}

#[test]
fn a_landing_goes_past_what_its_edition_lets_it_ignore() {
    let landing = "then land 2 infantry; shore 2 infantry";
    let (shelled, plain) = ("attacker 2 inf; defender 2 inf; bombard 1 bb", "attacker 2 inf; defender 2 inf");
    for (fleets, same) in [
        ("attacker 1 transport, 1 battleship; defender 2 submarines, 1 transport", shelled),
        ("attacker 1 transport; bombard 1 battleship; defender 1 submarine", shelled),
        ("attacker 1 transport, 1 battleship; bombard none", plain),
        ("attacker 1 transport; defender 1 transport", plain),
        ("rules 1942; attacker 1 transport; defender 1 submarine", plain),
        ("attacker 1 transport, 1 battleship; defender 1 transport; attacker fights at sea", plain),
    ] {
        assert_same_odds(&format!("{fleets}; {landing}"), same);
    }
    assert_eq!(exact(&format!("attacker 1 transport; defender 1 submarine; {landing}"), "captures"), 0.0);
    for enemy in ["defender 1 destroyer", "defender 1 transport; scramble 1 fighter"] {
        for fleet in ["attacker 1 transport; bombard 1 bb", "attacker 1 transport, 1 bb; bombard 1 bb"] {
            assert_same_odds(
                &format!("{fleet}; {enemy}; {landing}"),
                &format!("attacker 1 transport, 1 bb; {enemy}; {landing}"),
            );
        }
    }
}

#[test]
fn a_board_game_paste_is_one_whole_battle_or_an_error() {
    for (text, line, cure) in [
        ("6 inf vs", 1, "cut off"),
        ("Att: 6 inf\nDef:", 2, "cut off"),
        ("Attacker: 6 inf", 1, "defender none"),
        ("vs 6 inf", 1, "cut off"),
        ("3 inf vs 2 inf vs 1 inf", 1, "second battle"),
        ("game axis\nattacker 1 inf\ngame axis\nattacker 2 inf", 3, "second scenario"),
        ("3 bombers vs 1 factory", 1, "\"raid 3 bombers\" and \"target major factory\""),
        ("Att: 2 bombers, 1 ftr\nDef: minor IC, 1 aa", 2, "raid"),
        ("6 inf vs 3 inf and", 1, "cut off"),
        ("G1 France (LL): 6 inf vs 5 inf", 1, "dice low luck"),
        ("Anniversary: 3 inf vs 4 inf", 1, "rules anniversary"),
        ("Revised: 3 inf vs 4 inf", 1, "a rule"),
        ("SBR London: 3 bombers vs 2 ftr", 1, "raid"),
        ("Round 2: 3 inf, 2 ftr vs 2 inf, 1 aa", 1, "from round 2"),
        ("Des vs Bat 2 Tra", 1, "a count"),
        ("rules 1914\n1 inf vs 1 inf", 1, "not supported"),
        ("rules revised\n1 inf vs 1 inf", 1, "not supported"),
    ] {
        assert_refused(text, line, cure);
    }
    for (text, clean) in [
        ("6 inf vs nothing", "attacker 6 inf"),
        (
            "Attacker: 3 inf\nDefender: 2 inf\n\nAttacker: 2 tanks\nDefender: 1 inf",
            "battle; 3 inf vs 2 inf; battle; 2 tanks vs 1 inf",
        ),
        (
            "France: 3 inf vs 2 inf\nNormandy: 1 inf vs 1 inf",
            "battle France; 3 inf vs 2 inf; battle Normandy; 1 inf vs 1 inf",
        ),
        ("rules v3\n1 inf vs 1 inf", "rules anniversary; attacker 1 inf; defender 1 inf"),
        ("G1 France: 3 inf vs 2 inf", "name G1 France; attacker 3 inf; defender 2 inf"),
        ("G1: SZ 110: 2 subs vs 1 bb", "name G1 SZ 110; attacker 2 subs; defender 1 bb"),
        ("SZ 110 2 subs vs 1 bb", "name SZ 110; attacker 2 subs; defender 1 bb"),
        ("(Amphibious) 3 inf, 1 bb, 2 tra vs 2 inf", "attacker lands 3 inf; bombard 1 bb; defender 2 inf"),
        ("3 inf, 1 bb vs 2 inf (Amphibious)", "attacker lands 3 inf; bombard 1 bb; defender 2 inf"),
        ("110 Sea Zone:\nAtt: 1 sub\nDef: 1 dd", "name 110 Sea Zone; attacker 1 sub; defender 1 dd"),
        ("Norway (Amphibious): 3 inf vs 2 inf", "name Norway Amphibious; attacker lands 3 inf; defender 2 inf"),
        (
            "Att: 2 inf, 1 ftr, 1 BB (Amphibious)\nDef: 2 inf",
            "attacker 1 ftr; attacker lands 2 inf; bombard 1 bb; defender 2 inf",
        ),
        ("Att: 2 inf (amphibious), 1 tank\nDef: 2 inf", "attacker 1 tank; attacker lands 2 inf; defender 2 inf"),
        ("Des Cru Bom vs ACC Bat, 2 Tra", "attacker 1 dd, 1 ca, 1 bomber; defender 1 cv, 1 bb, 2 transports"),
    ] {
        assert_means(text, clean);
    }
}

#[test]
fn a_sentence_that_gives_a_rule_is_never_skipped_and_a_story_is() {
    let games = [
        (
            "hero 10/20/9\nenemy 7/6\n",
            "The poison kills you on the first wound|If it touches you even once, you die.|Its bite is fatal.|\
            You must fight unarmed|If you win the first round, it flees.|It will surrender once it is hurt.|\
            Only a magic sword can harm it.|Never test your luck here|Its touch means death.|\
            It attacks twice.|Luck may not be used.",
            "The cave is dark, and something stirs.|You must fight it.|If you kill the Orc, turn to 212.|\
            It raises its club and charges at you!|Turn to 212|You must fight the wounded Orc.|After a moment the wind blows out your torch.|\
            If you are killed, your adventure ends here.|You have no choice but to fight to the death.",
        ),
        (
            "Att: 3 inf\nDef: 4 inf\n",
            "Anniversary 1941 setup|We are playing 1942|Expensive first|Just a strafe|I must keep a land unit alive|\
            His AA can't fire|Using LL|Revised|He's got super subs|Just the first round please",
            "Hi all, what do you think?|Good luck with the dice|G1 opening|Thanks in advance|Should I hit it or wait?",
        ),
        (
            ARMIES,
            "no healing|Tonight is capture the flag|There are respawns|One life each|They always charge|Hold the bridge|\
            There is a river in the middle|No magic allowed|We are outnumbered|Ash isn't coming|They're all vets",
            "See you Friday!|Bring water and snacks|Great fight last week|Who is driving?|Parking is behind the oval|\
            Thanks in advance, see you tonight|Hold on, I'll check the list|Will hit the pub after|Charge your phones",
        ),
    ];
    for (start, rules, talk) in games {
        rules.split('|').for_each(|rule| assert_refused(&format!("{start}{rule}"), 3, "put # before it"));
        talk.split('|').for_each(|line| drop(assert_means(&format!("{start}{line}"), start)));
    }
    let flags = format!("{ARMIES}mode capture the flag");
    assert_means(&format!("Tonight is capture the flag\n{flags}"), &flags);
    assert_refused(&format!("Tonight is capture the flag, with no magic\n{flags}"), 1, "put # before it");
}

#[test]
fn an_escape_under_a_list_of_enemies_is_from_them_all() {
    let (hero, thugs) = ("hero 8/10/7\nstrategy optimal\n", "THUG (10/9)\nBRUTE (9/9)\n");
    let one_encounter = "enemy 10/9, may escape, named THUG; enemy 9/9, may escape, in turn, named BRUTE";
    for between in ["", "Fight them one at a time.\n", "Fight them one at a time. "] {
        assert_means(&format!("{hero}{thugs}{between}You may escape."), &format!("{hero}{one_encounter}"));
    }
    assert_means(
        &format!("{hero}THUG (10/9)\nBRUTE SKILL 9 STAMINA 9. You may escape."),
        &format!("{hero}{one_encounter}"),
    );
    assert_refused(&format!("{hero}DRAGON (12/20)\n\nRAT (4/4)\nYou may escape."), 6, "which enemies");
    let the_last_alone = format!("{hero}enemy 10/9, named THUG; enemy 9/9, may escape, named BRUTE");
    assert_means(&format!("{hero}{thugs}may escape"), &the_last_alone);
    assert_means(
        &format!("{hero}THUG (10/9)\nYou walk on, down the lane.\nBRUTE (9/9)\nYou may escape."),
        &the_last_alone,
    );
    // With no escape and no pack, one encounter in turn is the same as a fight after a fight.
    for more in ["", ", each round 1 damage on 1 to 2", ", drains 1 skill"] {
        let route =
            |clause| format!("hero 9/20/9; strategy optimal; enemy 7/6; enemy 6/4, together; enemy 8/8{more}{clause}");
        assert_same_odds(&route(", in turn"), &route(""));
    }
}

#[test]
fn optimal_is_solved_for_every_hero_or_is_refused() {
    let route = "hero rolled; provisions 10; carries potion of fortune; enemy 7/6; enemy 8/8; enemy 9/9; enemy 10/12";
    let odds = scenario(&format!("{route}; strategy optimal")).odds();
    let (chance, dice) = (odds.exact.unwrap().chance("hero").unwrap(), odds.sampled.unwrap().chance("hero").unwrap());
    assert!((chance - 0.716).abs() < 0.0005 && (dice.p - chance).abs() < 0.02, "{chance} {dice:?}");
}

#[test]
fn a_gamebooks_hero_and_pack_are_where_they_were_meant() {
    for text in
        ["Conan SKILL 10 STAMINA 20", "Conan SKILL 10 STAMINA 8\nORC SKILL 6 STAMINA 5", "CONAN (10/20)\nORC (6/5)"]
    {
        assert_refused(text, 1, "the hero's Luck");
    }
    assert_refused("hero 7/20/9\nenemy 9/9\nhero skill 12\nenemy 11/10", 3, "then hero");
    for (text, clean) in [
        ("ZAGOR SKILL 11 STAMINA 18", "enemy 11/18, named ZAGOR"),
        ("Conan SKILL 10 STAMINA 20 LUCK 9\nOrc (6/5)", "hero 10/20/9; enemy 6/5, named Orc"),
        (
            "Skill\n9\nStamina\n14/20\nLuck\n9\nGold\n3\nProvisions\n4\nORC\n8/9",
            "hero skill 9, stamina 14 of 20, luck 9; gold 3; provisions 4; enemy 8/9, named ORC",
        ),
        ("hero 8/16/8; potion of strength; enemy 9/9", "hero 8/16/8; carries potion of strength; enemy 9/9"),
        ("enemy 7/6; potion of skill; enemy 9/9", "enemy 7/6; carries potion of skill; enemy 9/9"),
        ("enemy 7/6; enemy 9/9; provisions 4", "provisions 4; enemy 7/6; enemy 9/9"),
    ] {
        assert_means(text, clean);
    }
    let pinned = scenario("hero 8/16/8; then potion of strength; enemy 9/9; then provisions 4");
    assert!(pinned.to_string().contains("then potion of strength") && scenario(&pinned.to_string()) == pinned);
}

#[test]
fn a_figure_with_no_sign_is_a_head_count() {
    let army = scenario("gold squad 20 sword and shield; blue squad 20 sword and shield");
    let kits = |setting| golds_kits(&army.with(setting).unwrap());
    assert_eq!(kits("gold pikes 3; gold archers 1"), kits("gold pikes 15%; gold archers 5%"));
    for (count, share) in [("gold lefties 5", "gold lefties 25%"), ("gold veterans 10", "gold veterans 50%")] {
        let [counted, shared] = [count, share].map(|setting| army.with(&format!("{setting}; runs 20")).unwrap());
        assert_eq!(counted.odds(), shared.odds(), "{count}");
        assert!(counted.to_string().contains(&format!("{count}\n")));
    }
    assert!(army.with("blue pikes 2 to 4; gold pikes 10 to 40%").unwrap().to_string().contains("pikes 10% to 40%"));
    assert_refused(&format!("{ARMIES}gold archers 20"), 3, "gold archers 20%");
    assert_refused(&format!("{ARMIES}gold squad 4 bow, lefties 50"), 3, "lefties 50%");
}

#[test]
fn a_swordcraft_statement_is_never_dropped_or_undone_unasked() {
    for (lines, cure) in [
        ("\ntime limit 10", "\"10 minutes\" or \"10 s\""),
        ("\nrespawn every 2", "\"2 minutes\" or \"2 s\""),
        ("\nat 1.30 gold Pikes charge", "write 1:30, or \"1.3 s\""),
        ("\ngold order Pikes, wait 1.30, charge", "write 1:30"),
        ("\ngold squad 4 bow named Back in reserve", "reserve"),
        ("\ngold squad 4 bow named Back as resrve", "\"reserve\""),
        ("\ngold fighter Bob (not coming), pike", "not coming"),
        ("mode capture the flag\nscore to win 3", "not both"),
        ("\ngold lives 3", "respawn every 60"),
        ("\nblue spawn at 5 35", "respawn every 60"),
        ("point at 5 5\ngold flag at 9 9", "mode"),
        ("point at 5 5, named A\npoint at 9 9, named a", "another name"),
        ("gold squad 3 bow, named Back\ngold squad 2 mage, named Back", "another name"),
        ("gold fighter Sam, bow\ngold fighter Sam, pike", "different names"),
        ("gold order Pikes, wait 5\ngold order Pikes, charge", "one line"),
        ("\ngold fighter Ash, pike, bow", "keep one"),
        ("gold squad 3 bow, named Front\ngold fighter Ash, pike, in Frnot", "\"Front\""),
    ] {
        assert_refused(&format!("{ARMIES}{lines}"), 4, cure);
    }
    for (lines, clean) in [
        ("point at 5 5", "mode hold the point; point at 5 5"),
        ("score to win 30", "mode hold the point; score to win 30"),
        ("blue flag at 5 35", "mode capture the flag; blue flag at 5 35"),
        ("point at 5 5; point at 9 9", "point at 5 5; point at 9 9, named Point 2"),
        ("gold squad 12 pike named Front as reserve", "gold squad 12 pike, as reserve, named Front"),
        (
            "gold warband Ravens; gold squad 2 bow named Eyes of Ravens",
            "gold warband Ravens; gold squad 2 bow, named Eyes, of Ravens",
        ),
        ("gold fighter Ash left-handed, pike", "gold fighter Ash, pike, left-handed"),
    ] {
        assert_means(&format!("{ARMIES}{lines}"), &format!("{ARMIES}{clean}"));
    }
    let names = "gold fighter Old Veteran, pike\ngold fighter \"Ash at 5 5\", bow\n";
    assert!(scenario(&format!("{ARMIES}{names}")).to_string().contains(names));
}
