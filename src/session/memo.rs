//! A cache of one value, computed on demand.

/// Holds one answer, with the question that is its key.
pub struct Memo<Q, A>(Option<(Q, A)>);

impl<Q, A> Default for Memo<Q, A> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Q: PartialEq, A> Memo<Q, A> {
    /// The cached answer to `question`, or else a new one from `answer`. An answer to another question is dropped
    /// first, which stops any work on it.
    pub fn get(&mut self, question: Q, answer: impl FnOnce() -> A) -> &mut A {
        self.0.take_if(|(asked, _)| *asked != question);
        &mut self.0.get_or_insert_with(|| (question, answer())).1
    }
}
