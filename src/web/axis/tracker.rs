//! The page on which a battle's casualties are tapped off as the real dice fall.

use crate::{
    game::Game,
    games::axis::{
        plan::Plan,
        report::{ink, tracker},
        tracker::{LookAhead, Outlook, Position, Tap, Tracker},
        units::Side,
    },
    report::{Block, Span, Text, Tone, strong},
    session::{Memo, Session, work::Job},
    text::Vocabulary,
    web::{
        pages::buttons,
        ui::{Arrangement, Look, Ui, report},
    },
};

#[derive(Default)]
pub struct TrackerPage {
    outlook: Memo<(u64, Position), Job<Option<Outlook>>>,
}

fn open(session: &mut Session) -> (std::sync::Arc<Plan>, Tracker) {
    let plan = session.scenario_of::<Plan>().ready.clone();
    let tracker = Tracker::open(&session.document_of(Plan::PROFILE.name).notebook, &plan);
    (plan, tracker)
}

pub fn is_under_way(session: &mut Session) -> bool {
    !session.scenario_of::<Plan>().ready.is_a_raid() && !open(session).1.is_fresh()
}

/// The shares, what they assume and the verdict stay in sight, and the rest goes under the units.
fn is_for_a_glance(block: &Block) -> bool {
    let is_a_headline = |span: &Span| matches!(span, Span::Text(Text { tone: Tone::Headline(_) | Tone::Strong, .. }));
    matches!(block, Block::Shares(_) | Block::Waiting)
        || matches!(block, Block::Line(_, spans) if spans.iter().any(is_a_headline))
}

impl TrackerPage {
    fn blocks(&mut self, session: &mut Session) -> impl Iterator<Item = Block> + use<> {
        let (plan, tracker) = open(session);
        let (position, question) = (tracker.position(&plan), session.document_of(Plan::PROFILE.name).question);
        let look_ahead = || match position.is_over() {
            true => Job::done(None),
            false => Job::start(LookAhead(plan.scenario.to_string(), tracker)),
        };
        let outlook = self.outlook.get((question, position), look_ahead).result().and_then(Option::as_ref);
        tracker::report(&plan, &position, outlook).blocks.into_iter()
    }

    /// False if there is nothing to follow.
    pub fn glance(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let is_a_battle = !session.scenario_of::<Plan>().ready.is_a_raid();
        is_a_battle.then(|| {
            ui.group(Arrangement::Steady, "", |ui| {
                report::show(ui, Plan::PROFILE, self.blocks(session).filter(is_for_a_glance))
            })
        });
        is_a_battle
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        if session.scenario_of::<Plan>().ready.is_a_raid() {
            return ui.hint("A raid is one round, so there is nothing to decide once it has begun.");
        }
        let (plan, mut tracker) = open(session);
        let (before, position) = (tracker.clone(), tracker.position(&plan));
        ui.group_of("tracker", Arrangement::Card, &tracker::title(&plan, &position), |ui| {
            let mut tap =
                ui.group(Arrangement::Halves, "", |ui| Side::BOTH.map(|side| units(ui, &plan, &position, side)));
            let next =
                if position.is_over() { ("Next battle", Tap::NextBattle) } else { ("Next round", Tap::EndRound) };
            let [may_go_on, may_retreat] = [next.1, Tap::Retreat].map(|step| position.after(&plan, step).is_some());
            let steps = [("Retreat", Look::Plain, may_retreat), (next.0, Look::Main, may_go_on)];
            tap[0] = buttons(ui, &steps).map(|place| [Tap::Retreat, next.1][place]).or(tap[0]);
            tap.into_iter().flatten().for_each(|tap| tracker.tap(&plan, tap));
            match buttons(ui, &["Take back", "Start again"].map(|title| (title, Look::Quiet, !before.is_fresh()))) {
                Some(0) => tracker.take_back(),
                Some(_) => tracker.restart(),
                None => {}
            }
        });
        ui.group(Arrangement::Card, "", |ui| {
            ui.hint("Tap a unit for each hit that it takes. The odds are for when the round's casualties are all off.");
            report::show(ui, Plan::PROFILE, self.blocks(session).filter(|block| !is_for_a_glance(block)));
        });
        if tracker != before {
            session.document_of(Plan::PROFILE.name).notebook = tracker.notebook();
        }
    }
}

/// A unit's button stays when it is gone, so that no other slides under the finger.
fn units(ui: &mut Ui, plan: &Plan, position: &Position, side: Side) -> Option<Tap> {
    ui.group_of(side.name(), Arrangement::Stack, &side.title(), |ui| {
        ui.text(strong(side.title()).ink(ink(side)));
        let mut tapped = None;
        for (piece, count) in position.pieces(plan, side) {
            if ui.button_of(&piece.name(), count > 0, &piece.counted(count), Look::Plain) {
                tapped = Some(Tap::Hit(side, piece.unit(), piece.mark()));
            }
        }
        let may_submerge = position.after(plan, Tap::Submerge(side)).is_some();
        (may_submerge && ui.button("Submerge", Look::Quiet)).then_some(Tap::Submerge(side)).or(tapped)
    })
}
