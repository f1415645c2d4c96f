//! No text panics the reader, whichever game it is taken for.

use proptest::{collection::vec, prelude::*, sample::select};

use super::{PRESETS, Scenario};

/// A preset with pieces of other presets, stray numbers and punctuation spliced into it.
fn mangled() -> impl Strategy<Value = String> {
    let words: Vec<_> = PRESETS.iter().flat_map(|preset| preset.text.split_whitespace()).map(str::to_owned).collect();
    let junk =
        prop_oneof![select(words), "[-0-9.,%/]{1,12}", "[;#>`*\n\r :=&]{1,3}", "\\PC{1,3}", Just("\nand ".to_owned())];
    (select(PRESETS), vec((any::<prop::sample::Index>(), junk, any::<bool>()), 1..6)).prop_map(|(preset, splices)| {
        let mut words: Vec<_> = preset.text.split_inclusive([' ', '\n']).map(str::to_owned).collect();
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
