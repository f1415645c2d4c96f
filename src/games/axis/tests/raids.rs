//! Raids under the 1942 and Anniversary rules and on several targets, against sums done by hand.

use super::*;

#[test]
fn each_edition_raids_by_its_own_rules() {
    let raid = |rules, more| format!("rules {rules}; raid 1 bomber; target factory, worth 10; {more}");
    let cases = [
        (raid("1942", ""), DAMAGE, 5.0 / 6.0 * 3.5),
        (raid("1942", "territory worth 1"), DAMAGE, 5.0 / 6.0 * 11.0 / 6.0),
        (raid("1942", "damaged 19"), DAMAGE, 5.0 / 6.0),
        // The bomber fires first, and an interceptor that it misses hits on 2.
        (raid("1942", "interceptors 1 fighter"), "clears", (1.0 - 5.0 / 6.0 * 2.0 / 6.0) * 5.0 / 6.0),
        (raid("anniversary", ""), DAMAGE, 3.5),
        (raid("anniversary", "attacker has heavy bombers"), DAMAGE, 161.0 / 36.0),
        (raid("anniversary", "defender 1 aaa"), DAMAGE, 5.0 / 6.0 * 3.5),
        (raid("anniversary", "defender 1 aaa"), "defender_ipc_loss", 0.0),
        (raid("anniversary", "defender 1 aaa; raid 1 fighter"), "attacker_ipc_loss", 22.0 / 6.0),
        // The gun fires first, and only an escort that it misses can hit the interceptor.
        (
            raid("anniversary", "interceptors 1 fighter, 1 aaa; raid 1 fighter"),
            "defender_ipc_loss",
            5.0 / 6.0 * 10.0 / 6.0,
        ),
        (raid("anniversary", "interceptors 1 fighter"), "clears", 4.0 / 6.0),
    ];
    for (text, name, expected) in cases {
        assert_figure(&text, name, expected);
        assert_dice_agree(&text);
        assert_same(&text, &text);
    }
}

#[test]
fn several_targets_share_one_air_battle_and_each_has_its_own_limit() {
    let both = "raid 1 bomber, 1 tactical bomber; target air base; target major factory";
    let apart = "raid 3 bombers; target air base, by 1 bomber; target naval base, damaged 5, by 1 bomber; target minor factory, damaged 4";
    let cases = [
        (both, 5.0 / 6.0 * (5.5 + 3.5)),
        (&format!("{both}; interceptors 1 fighter"), 5.0 / 6.0 * (5.5 + 5.0 / 6.0 * 3.5)),
        (apart, 5.0 / 6.0 * (5.0 + 1.0 + 2.0)),
    ];
    for (text, damage) in cases {
        assert_figure(text, DAMAGE, damage);
        assert_dice_agree(text);
        assert_same(text, text);
    }
    assert_eq!(
        read("raid 1 bomber; target air base").with("target naval base").unwrap(),
        read("raid 1 bomber; target naval base")
    );
}

#[test]
fn a_raid_that_is_wrong_names_the_line_and_the_cure() {
    for (more, cure) in [
        ("rules 1942; target major factory", "choose from: factory"),
        ("rules 1942; target factory", "target factory, worth 10"),
        ("rules 1942; target factory, worth 3, damaged 7", "takes 6 damage at most"),
        ("rules 1942; target factory, worth 3; defender 1 aaa", "only fighters intercept"),
        ("target major factory; target minor factory", "one factory"),
        ("target major factory; target air base", "no bomber is left for the air base"),
        ("target air base, by 3 bombers", "cannot send 1 bomber"),
        ("target air base, by 1 bomber", "1 bomber with no target"),
    ] {
        assert_refused(&format!("raid 2 bombers\n{more}"), 2, cure);
    }
}
