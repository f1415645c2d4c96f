//! The page on which a battle's casualties are tapped off as the real dice fall. The taps are the document's notebook.

use std::sync::Arc;

use super::battles::{self, open_battle};
use crate::{
    forms::{Arrangement, Button, ButtonStyle, Widgets},
    game::Game,
    games::axis::{
        plan::Plan,
        report::{ink, tracker},
        scenario::Turn,
        tracker::{Outlook, OutlookTask, Position, Tap, Tracker},
        turn::TurnPlan,
        units::Side,
    },
    report::{Block, Span, Text, Tone, strong},
    session::{Memo, Session, work::Job},
    text::Vocabulary,
};

#[derive(Default)]
pub struct TrackerPage {
    /// Keyed by the document's question, the open battle and the state of the table.
    outlook: Memo<(u64, Option<usize>, Position), Job<Option<Outlook>>>,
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
        ui.group(Arrangement::Steady, "", |ui| ui.report(TurnPlan::PROFILE, blocks));
        true
    }

    pub fn show(&mut self, ui: &mut impl Widgets, session: &mut Session) {
        if followed(session).is_none() {
            let tapped = ui.keyed_group("tracker", Arrangement::Stack, "", |ui| battles::list(ui, session));
            return tapped.into_iter().for_each(|index| battles::open(session, Some(index)));
        }
        let Some((plan, mut tracker)) = open(session) else {
            return ui.hint("A raid is one round, so there is nothing to decide once it has begun.");
        };
        let (before, position) = (tracker.clone(), tracker.position(&plan));
        ui.keyed_group("tracker", Arrangement::Card, &tracker::title(&plan, &position), |ui| {
            if let Some(name) = &plan.scenario.name {
                ui.hint(name.to_string());
            }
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
            session.document_of(TurnPlan::PROFILE.name).notebook = tracker.notebook();
        }
        ui.group(Arrangement::Card, "", |ui| {
            ui.hint("Tap a unit for each hit that it takes. The odds are for when the round's casualties are all off.");
            ui.report(TurnPlan::PROFILE, self.blocks(&plan, tracker, session).filter(|block| !is_for_a_glance(block)));
        });
    }

    fn blocks(&mut self, plan: &Plan, tracker: Tracker, session: &mut Session) -> impl Iterator<Item = Block> + use<> {
        let (position, question) = (tracker.position(plan), session.document_of(TurnPlan::PROFILE.name).question);
        let (header, battle) = (session.scenario_of::<TurnPlan>().header().clone(), followed(session));
        let look_ahead = || match position.is_over() {
            true => Job::done(None),
            false => Job::start(OutlookTask(Turn { header, ..plan.scenario.clone().into() }.to_string(), tracker)),
        };
        let outlook = self.outlook.get((question, battle, position), look_ahead).result().and_then(Option::as_ref);
        tracker::report(plan, &position, outlook).blocks.into_iter()
    }
}

/// The index of the open battle, or else of the one that has taps.
fn followed(session: &mut Session) -> Option<usize> {
    let turn = session.scenario_of::<TurnPlan>().ready.clone();
    open_battle(session)
        .or_else(|| Some(Tracker::under_way(&session.document_of(TurnPlan::PROFILE.name).notebook, &turn)?.0))
}

/// The battle that is followed, and its taps so far. A raid has none.
fn open(session: &mut Session) -> Option<(Arc<Plan>, Tracker)> {
    let index = followed(session)?;
    let plan = Some(session.scenario_of::<TurnPlan>().ready.plans[index].clone()).filter(|plan| !plan.is_a_raid())?;
    let tracker = Tracker::open(&session.document_of(TurnPlan::PROFILE.name).notebook, &plan);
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
                Button::new(&plan.house().counted(piece, count), ButtonStyle::Repeating)
                    .keyed(&plan.house().piece(piece))
                    .enabled(count > 0),
            ) {
                tapped = Some(Tap::Hit(side, piece.unit(), piece.mark()));
            }
        }
        let submerged = position.board[side].withdrawn.only(plan.table(side).submarines());
        if !submerged.is_empty() && !position.is_over() {
            ui.hint(format!("Submerged: {}.", plan.house().list(submerged)));
        }
        let may_submerge = position.after(plan, Tap::Submerge(side)).is_some();
        (may_submerge && ui.button("Submerge", ButtonStyle::Quiet)).then_some(Tap::Submerge(side)).or(tapped)
    })
}
