//! Closed sets of words, such as the kits, with their accepted spellings and suggestions for typos.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

/// An enum whose values are written as words in scenario text.
pub trait Vocabulary: Copy + PartialEq + 'static {
    /// What a message calls a value, with its article: "a kit".
    const WHAT: &'static str;
    const ALL: &'static [Self];

    /// The canonical spelling, which the writer uses.
    fn name(self) -> &'static str;

    /// Every accepted spelling, in lower case, the name first. Typing one that two values share is an error.
    fn spellings(self) -> &'static [&'static str];

    /// The name with a capital letter.
    fn title(self) -> String {
        capitalised(self.name())
    }
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Declares an enum together with its [`Vocabulary`]. After `also` comes RON that lists the other names of each value.
macro_rules! vocabulary {
    ($(#[$meta:meta])* $vis:vis enum $name:ident: $what:literal $(also $others:expr;)? {
        $($(#[$variant_meta:meta])* $variant:ident = $($spelling:literal)|+,)+
    }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, enum_map::Enum)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        $vis enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::text::Vocabulary for $name {
            const WHAT: &'static str = $what;
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => [$($spelling),+][0],)+
                }
            }

            #[allow(unreachable_code, reason = "the match is for those with no list of other names")]
            fn spellings(self) -> &'static [&'static str] {
                $(
                    static ALL: std::sync::LazyLock<Vec<Vec<&str>>> =
                        std::sync::LazyLock::new(|| $crate::text::with_other_names::<$name>($others));
                    return &ALL[self as usize];
                )?
                match self {
                    $(Self::$variant => &[$($spelling),+],)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::text::Vocabulary::name(*self))
            }
        }
    };
}
pub(crate) use vocabulary;

/// Each value's spellings: its name, then the other names that the RON map `listed` gives it.
pub fn with_other_names<V: Vocabulary + Ord + DeserializeOwned>(listed: &'static str) -> Vec<Vec<&'static str>> {
    let others: BTreeMap<V, Vec<&str>> = ron::from_str(listed).expect("tests read every name");
    let spellings = |value: &V| [&[value.name()][..], others.get(value).map_or(&[][..], Vec::as_slice)].concat();
    V::ALL.iter().map(spellings).collect()
}

/// The candidate that `typed` is most likely a typo for, if any is close enough.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    equally_close(typed, candidates).first().copied()
}

/// Every candidate that ties for closest to `typed`. Short words get little tolerance, since one wrong letter makes
/// another word. The first letter must match, unless the first two are swapped.
pub(super) fn equally_close<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = typed.to_lowercase();
    let start = (typed.chars().next(), typed.chars().nth(1));
    let distance = |candidate: &str| {
        let mut letters = candidate.chars().flat_map(char::to_lowercase);
        let (first, second) = (letters.next(), letters.next());
        if first != start.0 && (second, first) != start {
            return None;
        }
        let (candidate, allowed) = (candidate.to_lowercase(), (candidate.len() / 4).min(3));
        let has_only_letters_of = |one: &str, other: &str| one.chars().all(|letter| other.contains(letter));
        let is_jumbled = has_only_letters_of(&typed, &candidate) && has_only_letters_of(&candidate, &typed);
        let allowed = allowed.max(is_jumbled.into());
        let is_a_plural = !candidate.ends_with('s') && typed.len() > candidate.len();
        let typed = typed.strip_suffix('s').filter(|_| is_a_plural).unwrap_or(&typed);
        let comparable = typed.len() > 2 && typed.len().abs_diff(candidate.len()) <= allowed;
        comparable.then(|| strsim::osa_distance(typed, &candidate)).filter(|&distance| distance <= allowed)
    };
    let scored: Vec<_> =
        candidates.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate))).collect();
    let fewest = scored.iter().map(|&(distance, _)| distance).min();
    scored.into_iter().filter(|&(distance, _)| Some(distance) == fewest).map(|(_, candidate)| candidate).collect()
}
