//! The page on which a battle's casualties are tapped off as the real dice fall. The taps are the document's notebook.

use std::sync::Arc;

use crate::{
    forms::{Arrangement, Button, ButtonStyle, Widgets},
    game::Game,
    games::axis::{
        force::PieceSet,
        plan::Plan,
        report::{ink, tracker},
        tracker::{Outlook, OutlookTask, Position, Tap, Tracker},
        units::Side,
    },
    report::{Block, Span, Text, Tone, strong},
    session::{Memo, Session, work::Job},
    text::Vocabulary,
};

#[derive(Default)]
pub struct TrackerPage {
    /// Keyed by the document's question and the state of the table.
    outlook: Memo<(u64, Position), Job<Option<Outlook>>>,
}

impl TrackerPage {
    /// Whether anything has been tapped off in this battle.
    #[cfg(not(feature = "gui"))]
    pub fn is_under_way(session: &mut Session) -> bool {
        open(session).is_some_and(|(_, tracker)| !tracker.is_fresh())
    }

    /// The chances from here and the verdict, to stand over the page. Returns false if there is nothing to follow.
    pub fn glance(&mut self, ui: &mut impl Widgets, session: &mut Session) -> bool {
        let Some((plan, tracker)) = open(session) else { return false };
        let blocks = self.blocks(&plan, tracker, session).filter(is_for_a_glance);
        ui.group(Arrangement::Steady, "", |ui| ui.report(Plan::PROFILE, blocks));
        true
    }

    pub fn show(&mut self, ui: &mut impl Widgets, session: &mut Session) {
        let Some((plan, mut tracker)) = open(session) else {
            return ui.hint("A raid is one round, so there is nothing to decide once it has begun.");
        };
        let (before, position) = (tracker.clone(), tracker.position(&plan));
        ui.keyed_group("tracker", Arrangement::Card, &tracker::title(&plan, &position), |ui| {
            let mut tap = None;
            ui.columns(Arrangement::Halves, 2, |ui, column| {
                tap = units(ui, &plan, &position, Side::BOTH[column]).or(tap)
            });
            let (title, next) =
                if position.is_over() { ("Next battle", Tap::NextBattle) } else { ("Next round", Tap::EndRound) };
            let [may_retreat, may_go_on] = [Tap::Retreat, next].map(|step| position.after(&plan, step).is_some());
            let step =
                ui.buttons(&[("Retreat", ButtonStyle::Plain, may_retreat), (title, ButtonStyle::Main, may_go_on)]);
            if let Some(tap) = step.map(|index| [Tap::Retreat, next][index]).or(tap) {
                tracker.tap(&plan, tap);
            }
            match ui.buttons(&["Take back", "Start again"].map(|title| (title, ButtonStyle::Quiet, !before.is_fresh())))
            {
                Some(0) => tracker.take_back(),
                Some(_) => tracker.restart(),
                None => {}
            }
        });
        if tracker != before {
            session.document_of(Plan::PROFILE.name).notebook = tracker.notebook();
        }
        ui.group(Arrangement::Card, "", |ui| {
            ui.hint("Tap a unit for each hit that it takes. The odds are for when the round's casualties are all off.");
            ui.report(Plan::PROFILE, self.blocks(&plan, tracker, session).filter(|block| !is_for_a_glance(block)));
        });
    }

    fn blocks(&mut self, plan: &Plan, tracker: Tracker, session: &mut Session) -> impl Iterator<Item = Block> + use<> {
        let (position, question) = (tracker.position(plan), session.document_of(Plan::PROFILE.name).question);
        let look_ahead = || match position.is_over() {
            true => Job::done(None),
            false => Job::start(OutlookTask(plan.scenario.to_string(), tracker)),
        };
        let outlook = self.outlook.get((question, position), look_ahead).result().and_then(Option::as_ref);
        tracker::report(plan, &position, outlook).blocks.into_iter()
    }
}

/// The open battle and its taps so far. A raid has none.
fn open(session: &mut Session) -> Option<(Arc<Plan>, Tracker)> {
    let plan = Some(session.scenario_of::<Plan>().ready.clone()).filter(|plan| !plan.is_a_raid())?;
    let tracker = Tracker::open(&session.document_of(Plan::PROFILE.name).notebook, &plan);
    Some((plan, tracker))
}

/// The shares, what they assume and the verdict stay in sight. The rest of the report goes under the units.
fn is_for_a_glance(block: &Block) -> bool {
    let is_a_headline = |span: &Span| matches!(span, Span::Text(Text { tone: Tone::Headline(_) | Tone::Strong, .. }));
    matches!(block, Block::Shares(_) | Block::Waiting)
        || matches!(block, Block::Line(_, spans) if spans.iter().any(is_a_headline))
}

/// A unit's button stays when the last of them is lost, so that no other slides under the finger.
fn units(ui: &mut impl Widgets, plan: &Plan, position: &Position, side: Side) -> Option<Tap> {
    ui.group(Arrangement::Stack, &side.title(), |ui| {
        ui.text(strong(side.title()).ink(ink(side)));
        let mut tapped = None;
        for (piece, count) in position.pieces(plan, side) {
            if ui.press(
                Button::new(&piece.counted(count), ButtonStyle::Repeating).keyed(&piece.name()).enabled(count > 0),
            ) {
                tapped = Some(Tap::Hit(side, piece.unit(), piece.mark()));
            }
        }
        let submerged = position.board[side].withdrawn.only(PieceSet::SUBMARINES);
        if !submerged.is_empty() && !position.is_over() {
            ui.hint(format!("Submerged: {submerged}."));
        }
        let may_submerge = position.after(plan, Tap::Submerge(side)).is_some();
        (may_submerge && ui.button("Submerge", ButtonStyle::Quiet)).then_some(Tap::Submerge(side)).or(tapped)
    })
}
