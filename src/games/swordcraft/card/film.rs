//! The card in motion: a typical round, played on its map.

use std::sync::Arc;

use bevy_math::{Rect, Vec2};

use super::{
    Card,
    canvas::{Anchor, Canvas},
    lettering::{TextStyle, width},
    map::{Projection, ROUNDING},
    palette::{self, SHADE, WHITE},
};
use crate::{
    batch::{Batch, Measured, Stop},
    dice::RunId,
    games::swordcraft::{
        deployment::Deployment,
        model::{Side, ticks},
        replay::{Recording, clock},
        report::Battles,
        sim::{Battle, Objective},
    },
    report::{Backdrop, Film},
};

const FRAMES: u32 = 110;
/// A longer round is shown for only so many seconds, or people would jump from frame to frame.
const MOST_SECONDS: f32 = 180.0;
/// The runs that a typical one is picked from.
const CANDIDATES: u32 = 7;

/// `None` if it was stopped.
pub fn film(
    deployment: &Arc<Deployment>,
    odds: Option<Measured>,
    backdrop: Option<&Backdrop>,
    stop: Stop,
) -> Option<Film> {
    let seed = deployment.scenario.header.seed;
    let tally = Batch::new(seed, 0, CANDIDATES).fight_on_this_thread(&Battles::of(deployment), stop);
    let usual_winner = if tally.wins[Side::Gold] < tally.wins[Side::Blue] { Side::Blue } else { Side::Gold };
    let mut battle =
        Battle::recorded(deployment.clone(), RunId { seed, run: tally.typical_win(usual_winner).unwrap_or(1) });
    while battle.ending().is_none() && battle.recording().latest < ticks(MOST_SECONDS) && !stop() {
        battle.step();
    }
    let (recording, still) = (battle.recording(), Card::new(deployment, odds).on(backdrop).draw(None, false));
    let frame = |number: u32| {
        let (mut canvas, tick) = (Canvas::default(), (recording.latest * number) as f32 / (FRAMES - 1) as f32);
        canvas.paste_within(&moment(recording, tick, still.projection), still.projection.frame, ROUNDING);
        canvas.finish(still.size, "")
    };
    (!stop()).then(|| Film { frames: (0..FRAMES).map(frame).collect(), still: still.svg.clone() })
}

/// Who holds each point, the fighters, and the clock with the score or the numbers standing.
fn moment(recording: &Recording, tick: f32, projection: Projection) -> Canvas {
    let (mut canvas, deployment) = (Canvas::default(), &*recording.deployment);
    let (before, after, share) = recording.around(tick);
    for (at, holder) in before.objective.points().iter().filter_map(|point| Some((point.at, point.holder()?))) {
        let colour = palette::of_side(holder);
        canvas.circle(projection.place(at), projection.point_radius(), &format!("{colour}50"), colour);
    }
    let poses = deployment.fighters.iter().zip(before.poses.iter().zip(&after.poses));
    canvas.dots(
        poses.clone().filter(|(_, (pose, _))| !pose.is_up()).map(|(_, (it, _))| projection.place(it.at())),
        3.0,
        palette::BACKGROUND,
    );
    let standing =
        poses.filter(|(_, (pose, _))| pose.is_up()).map(|(spec, (now, next))| (spec, now.at().lerp(next.at(), share)));
    projection.fighters(&mut canvas, deployment, &Vec::from_iter(standing));
    if let Objective::Flags(flags) = &before.objective {
        flags
            .iter()
            .for_each(|(side, flag)| canvas.circle(projection.place(flag.at), 10.0, palette::of_side(side), WHITE));
    }
    let ([ours, theirs], what) =
        before.score.map_or((before.standing.into_array(), "up"), |it| (it.into_array(), "scored"));
    let (words, style) = (format!("{} · {what} {ours} to {theirs}", clock(tick as u32)), TextStyle::plain(25.0, WHITE));
    let corner = projection.frame.min + 12.0;
    canvas.rect(Rect::from_corners(corner, corner + Vec2::new(width(&words, style) + 16.0, 38.0)), 10.0, SHADE);
    canvas.text(&words, corner + Vec2::new(10.0, 4.0), Anchor::Start, style);
    canvas
}
