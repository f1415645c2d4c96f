//! No text panics the reader, whichever game it is taken for.

use proptest::{collection::vec, prelude::*, sample::select};

use super::{PRESETS, Scenario};

/// A preset, or a battle as people write it, with pieces of others, stray numbers and punctuation spliced into it.
fn mangled() -> impl Strategy<Value = String> {
    const CHAT: &str = "[26/12/2026, 19:02] Sam: 2 BB (1 damaged), inf x4 vs Orc (6/5) Stamina: 14/20 <Jo> (edited)";
    let written: serde_json::Value = serde_json::from_str(include_str!("../../tests/cases/inputs.json")).unwrap();
    let written = written["cases"].as_array().unwrap().iter().map(|case| case["text"].as_str().unwrap());
    let texts: Vec<_> =
        PRESETS.iter().map(|preset| preset.text).chain(written).chain([CHAT]).map(str::to_owned).collect();
    let words: Vec<_> = texts.iter().flat_map(|text| text.split_whitespace()).map(str::to_owned).collect();
    let signs = "[;#>`*\n\r\t :=&()<|\\[\\]]{1,3}";
    let junk = prop_oneof![3 => select(words), 1 => "[-0-9.,%/:]{1,12}", 1 => signs, 1 => "\\PC{1,3}", 1 => Just("\nand ".to_owned())];
    (select(texts), vec((any::<prop::sample::Index>(), junk, any::<bool>()), 1..6)).prop_map(|(text, splices)| {
        let mut words: Vec<_> = text.split_inclusive([' ', '\n']).map(str::to_owned).collect();
        for (place, junk, replaces) in splices {
            let word = place.get_mut(&mut words);
            *word = if replaces { junk + " " } else { junk + word };
        }
        words.concat()
    })
}

proptest! {
    #![proptest_config(crate::seeded_cases(1500))]

    #[test]
    fn no_text_panics_the_reader_and_what_it_accepts_it_writes_back(text in prop_oneof![3 => mangled(), 1 => any::<String>()]) {
        match text.parse::<Scenario>() {
            Ok(scenario) => prop_assert_eq!(scenario.to_string().parse::<Scenario>(), Ok(scenario)),
            Err(problems) => prop_assert!(!problems.errors.is_empty()),
        }
    }

    #[test]
    fn random_bytes_are_refused(bytes in vec(any::<u8>(), 0..200)) {
        prop_assert!(Scenario::from_bytes(&bytes).is_err());
    }
}

/// Programs written against a release may rely on any of these.
#[test]
fn a_scenario_can_be_shared_between_threads_and_across_a_panic() {
    let duel = Scenario::preset("duel").unwrap();
    let (borrowed, moved) = (&duel, duel.clone());
    let is_same =
        std::thread::scope(|scope| scope.spawn(|| std::panic::catch_unwind(move || *borrowed == moved)).join());
    assert!(is_same.unwrap().unwrap());
}
