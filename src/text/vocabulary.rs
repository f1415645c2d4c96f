//! Closed sets of words, such as the kits, with every spelling that the reader accepts.

pub trait Vocabulary: Copy + PartialEq + 'static {
    /// What to call one of them in a message, with its article: "a kit".
    const WHAT: &'static str;
    const ALL: &'static [Self];

    /// In lower case, the writer's own first.
    fn spellings(self) -> &'static [&'static str];

    fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// The name as it starts a sentence.
    fn title(self) -> String {
        let (first, rest) = self.name().split_at(1);
        first.to_uppercase() + rest
    }
}

/// Declares an enum together with its [`Vocabulary`].
macro_rules! vocabulary {
    ($(#[$meta:meta])* $vis:vis enum $name:ident: $what:literal {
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

            fn spellings(self) -> &'static [&'static str] {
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

/// The candidate that `typed` is most likely a slip of the fingers for.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let slips = |candidate: &str| {
        let allowed = (candidate.len() / 3).clamp(1, 3);
        let comparable = typed.len().abs_diff(candidate.len()) <= allowed;
        comparable.then(|| strsim::osa_distance(&typed, &candidate.to_lowercase())).filter(|&slips| slips <= allowed)
    };
    let scored = candidates.into_iter().filter_map(|candidate| Some((slips(candidate)?, candidate)));
    scored.min_by_key(|&(slips, _)| slips).map(|(_, candidate)| candidate)
}
