//! What the statements for the rest of the attack accept, refuse and warn of.

use super::*;

#[test]
fn a_statement_that_does_not_fit_says_why() {
    let (land, sea) =
        ("attacker 2 tanks; defender 1 infantry", "attacker 1 cruiser, 1 transport; defender 1 destroyer");
    let raid = "raid 1 bomber; target minor factory";
    let cases = [
        (land, "rules 1942; attacker has radar", "\"rules 1942\" has no radar technology"),
        (land, "rules anniversary; attacker has improved mech", "has no improved mech technology"),
        (land, "attacker has heavy bombrs", "did you mean \"heavy bombers\"?"),
        (land, "attacker has improvd mech", "did you mean \"improved mech\"?"),
        (land, "attacker has rockets", "is not a technology that changes a battle; choose from: heavy bombers"),
        (land, "rules 1941; bombard 1 battleship", "\"rules 1941\" has no bombardment"),
        (land, "rules 1941; counter 1 artillery", "\"rules 1941\" has no artillery"),
        (land, "defender 1 tank of Narnia", "\"Narnia\" is not a nation"),
        (land, "attacker loses 0 tanks", "a count of casualties must be a whole number from 1"),
        (land, "scramble 1 fighter", "planes scramble to a sea zone"),
        (land, "kamikaze 1 at cruiser", "kamikaze strike in a sea zone"),
        (land, "then land 1 infantry", "follows a battle that is not at sea"),
        (land, "shore 1 infantry", "nobody lands on this shore"),
        (land, "counter 1 aaa", "AAA cannot attack"),
        (land, "counter 1 cruiser", "a counter-attack is fought on land"),
        (land, "territory worth -1", "the territory's worth must be"),
        (sea, "scramble 1 bomber", "only fighters and tactical bombers scramble"),
        (sea, "rules 1942; scramble 1 fighter", "\"rules 1942\" has no scrambling"),
        (sea, "rules 1942; kamikaze 1 at cruiser", "\"rules 1942\" has no kamikaze"),
        (sea, "kamikaze 1 at transport", "only surface warships"),
        (sea, "kamikaze 1 at battleship", "the attacker has no battleship"),
        (sea, "kamikaze 2", "expected \"at\", as in \"kamikaze 2 at cruiser\""),
        (sea, "kamikaze 15 at cruiser, 15 at cruiser", "the limit is 20 kamikaze"),
        (sea, "then land 2 tanks", "needs 2 transports and the attacker has 1"),
        (sea, "then land 3 infantry", "needs 2 transports"),
        (sea, "then land 1 fighter", "planes cannot make a landing alone"),
        (sea, "then land 1 cruiser", "ships stay at sea"),
        (sea, "then land 1 tank; shore 1 cruiser", "ships defend the sea zone"),
        (sea, "then land 1 tank; wave 1 fighter", "a wave could be meant for"),
        (sea, "counter 1 tank", "no land unit to capture with"),
        (raid, "raid 1 tactical bomber", "tactical bombers may raid only bases"),
        (raid, "raid 1 tank", "only planes raid"),
        (raid, "interceptors 1 bomber", "only fighters intercept"),
        (raid, "damaged 7", "takes 6 damage at most"),
        ("raid 1 bomber", "target factory", "is not a target under \"rules 1940\"; choose from: major factory"),
        (raid, "counter 1 tank", "a raid has no counter-attack"),
        (raid, "attacker retreats when it pays", "there is no retreat"),
        ("rules 1941", raid, "\"rules 1941\" has no raids"),
        ("seed 1", "raid 2 bombers", "a raid needs a target"),
        ("seed 1", "raid 1 fighter; target air base", "a raid needs a bomber"),
    ];
    for (first, second, expected) in cases {
        let errors = format!("{first}\n{second}").parse::<Scenario>().expect_err(second).errors;
        assert!(errors[0].line == Some(2) && errors[0].message.contains(expected), "{second}: {errors:?}");
    }
}

#[test]
fn what_is_doubtful_or_idle_is_warned_of() {
    let fleet = "attacker 1 cruiser, 1 transport";
    let cases = [
        ("scramble 4 fighters", "three planes at most"),
        ("kamikaze 7 at cruiser", "only six"),
        ("then land 1 tank; bombard 2 cruisers", "1 ship will not fire"),
        ("territory worth 3", "never captured"),
        ("Raid on London", "skipped"),
    ];
    for (more, expected) in cases {
        let warnings = read(&format!("{fleet}; {more}")).warnings().to_vec();
        assert!(matches!(&warnings[..], [only] if only.message.contains(expected)), "{more}: {warnings:?}");
    }
}

#[test]
fn other_spellings_mean_the_same() {
    let cases = [
        ("raid 2 bombers; target major factory, damaged 3", "damaged 3\ntarget: major IC\nraid 2 strat bombers"),
        ("raid 2 bombers; target major factory, damaged 3", "raid 2 bombers; target major factory damaged 3"),
        ("attacker 1 tank; attacker has radar, jet fighters", "attacker 1 tank; attacker has jets and radar"),
        ("attacker 1 tank", "attacker 1 tank; attacker has radar; attacker has no radar; counter 1 tank; counter none"),
        ("attacker 1 tank; defender 2 infantry of UK", "Attacker has:\n1 tank\nDef: 2 inf of the UK"),
        (
            "attacker 1 tank; defender 1 infantry of UK",
            "attacker 1 tank of Italy; defender 2 inf of UK; defender without 1 inf",
        ),
        ("attacker 1 tank; defender 3 infantry", "attacker 1 tank; defender 2 Russian inf, 1 inf of UK"),
        ("attacker 1 tank; counter 2 infantry", "attacker 1 tank; counter-attack with 2 inf"),
        ("attacker 1 cruiser, 1 damaged battleship", "attacker 1 cruiser,\ndamaged battleship"),
    ];
    for (clean, text) in cases {
        assert_eq!((read(text), read(text).warnings()), (read(clean), &[][..]), "{text}");
    }
}
