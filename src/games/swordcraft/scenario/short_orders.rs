//! Orders that are typed without their cue or their side, such as `gold Ravens hold Mill`.

use super::{Command, Cue, Directive, Draft};
use crate::{
    games::swordcraft::model::Side,
    text::{Label, Vocabulary, Words},
};

/// The most words that a cue and a squad's name are looked for in.
const LONGEST_CUE: usize = 12;

impl Draft {
    /// `typed` as an order at 0:00, if it starts with `all`, or with a warband or a squad that `side` has so far.
    fn opening_order(&self, side: Side, typed: &str) -> Option<Command> {
        let army = &self.scenario.armies[side];
        let is_known = |name: &Label| army.warband(name).is_some() || !army.troops_called(name).is_empty();
        let order = format!("{side} {typed}");
        let mut words = Words::new(&order);
        let command = Command::read(Cue::At { seconds: 0.0 }, &mut words).ok()?;
        (!words.next_clause() && command.to.name.as_ref().is_none_or(is_known)).then_some(command)
    }

    /// Whether `typed` sends a squad to a place, an enemy or an ally. Such an order needs no cue, and is given at 0:00.
    pub(super) fn is_a_standing_order(&self, side: Side, typed: &str) -> bool {
        let order = self.opening_order(side, typed);
        order.is_some_and(|order| !matches!(order.directive, Directive::Do(..) | Directive::AsYouWill))
    }

    /// The order that `text` would be if it named its side.
    pub(super) fn order_with_its_side(&self, text: &str) -> Option<String> {
        let has_a_cue = Words::new(text).eat(&["at", "on", "when"]);
        let starts = text.match_indices(' ').map(|(at, _)| at + 1).take(if has_a_cue { LONGEST_CUE } else { 0 });
        [0].into_iter().chain(starts).map(|start| text.split_at(start)).find_map(|(cue, order)| {
            let side = Side::ALL
                .iter()
                .find(|&&side| self.opening_order(side, order).is_some_and(|it| it.to.name.is_some()))?;
            Some(format!("{}{side} {order}", if cue.is_empty() { "at 0 " } else { cue }))
        })
    }
}
