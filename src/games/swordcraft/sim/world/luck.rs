//! Keeps count of Gold's luck in a battle, so that a batch can take it out of its estimate. No rule reads it.
//!
//! Luck is what a roll did for Gold's chance of winning, less what it was expected to do. So it has a mean of zero,
//! however rough the chance that it is weighed by. A better [`Outlook`] only makes the estimate tighter.

use bevy_math::Vec4;

use super::prelude::*;

/// The outlook is worked out four times over, because nothing tells it how far kit and doctrine favour a side. Each
/// lane gives Gold this many standard deviations of head start. The batch finds which lanes fit.
const HEAD_STARTS: Vec4 = Vec4::new(-1.3, -0.4, 0.4, 1.3);
/// The log-odds that a lead of 1 is worth, for each square root of the strength on the field.
const DECISIVENESS: f32 = 2.0;
/// The most log-odds that a lead of 1 is taken to be worth. Steeper outlooks would leave gaps between the lanes.
const MOST_DECISIVE: f32 = 34.0;
/// About the standard deviation of the lead that form gives.
const FORM_LEAD: f32 = 0.15;
/// With respawn, a lead in who is standing lasts for up to this many seconds.
const STANDING_LASTS: f32 = 80.0;
/// A lead in points held lasts for up to this many seconds.
const HOLDING_LASTS: f32 = 20.0;
/// With respawn, the seconds of lead that make 1 in log-odds, for each square root of the seconds left.
const SCORE_SPREAD: f32 = 1.25;
/// The opening is set against the mean of this many others, drawn only for that.
const OTHER_OPENINGS: u32 = 192;
/// Drawing everyone's talent is slow and matters less than form, so this many of those openings have the same people.
const WITH_THE_SAME_PEOPLE: u32 = 12;
/// A stride's luck is summed in these parts of a fighter's worth, since the sum must not depend on the order of rolls.
const PARTS: f32 = (1 << 20) as f32;

#[derive(Resource, Clone, Default)]
pub struct Luck {
    /// The sum so far, as a chance of winning, for each of [`HEAD_STARTS`].
    pub total: Vec4,
    /// Gold's luck in this stride, in [`PARTS`].
    in_this_stride: i64,
    /// The lead at which the battle is taken to be even.
    even_at: f32,
    /// The strength of both sides as they take the field.
    full_strength: f32,
    /// Gold's lead as the sides take the field, with this run's numbers and skill.
    opening_lead: f32,
}

impl Luck {
    /// The luck of `run`'s form, talents and numbers. `written` is the deployment before its unknowns are drawn.
    pub fn of_the_opening(written: &Deployment, setting: &BattleConfig, run: RunId) -> Self {
        let mut strength = EnumMap::<Side, f32>::default();
        for spec in &written.fighters {
            strength[spec.side] += worth(spec.hit_points) * (1.0 + setting.estimates.grades[spec.gear.skill] / 2.0);
        }
        let (even_at, full_strength) = (lead(strength), strength.values().sum());
        let of_people = |run| difference(|side| edge_of_people(side, written, setting, run));
        let of_form = |run| difference(|side| form(side, &setting.estimates, run) / 2.0);
        let opening_lead = even_at + of_people(run) + of_form(run);
        let luck = Self { even_at, full_strength, opening_lead, ..Self::default() };
        let chance = |lead| {
            let seconds_left = written.scenario.time_limit_seconds;
            let opening = Self { opening_lead: lead, ..luck };
            opening
                .outlook(setting, Position { lead, strength: full_strength, seconds_left, ..Position::default() })
                .chance()
        };
        let (mut usual, mut people) = (Vec4::ZERO, 0.0);
        for other in 0..OTHER_OPENINGS {
            if other.is_multiple_of(WITH_THE_SAME_PEOPLE) {
                people = of_people(run.stand_in(other));
            }
            usual += chance(even_at + people + of_form(run.stand_in(other))) / OTHER_OPENINGS as f32;
        }
        Self { total: chance(opening_lead) - usual, ..luck }
    }

    /// Forgets the luck so far, for a run that shares all of it with the others of its batch.
    pub fn start_afresh(&mut self) {
        self.total = Vec4::ZERO;
    }

    /// Notes that a roll left `side` with this much more [`FighterView::worth_at`] than was to be expected.
    pub fn note(&mut self, side: Side, surprise: f32) {
        let parts = (surprise * PARTS) as i64;
        self.in_this_stride += if side == Side::Gold { parts } else { -parts };
    }

    fn outlook(&self, setting: &BattleConfig, position: Position) -> Outlook {
        let Position { lead, strength, score_lead, points_lead, seconds_left } = position;
        if !setting.scenario.has_respawn() {
            let doubt = (FORM_LEAD * FORM_LEAD + 1.0 / (DECISIVENESS * DECISIVENESS * self.full_strength)).sqrt();
            let per_lead = (DECISIVENESS * strength.sqrt()).min(MOST_DECISIVE);
            return Outlook {
                log_odds: (HEAD_STARTS * doubt + lead - self.even_at) * per_lead,
                per_worth: 2.0 * per_lead / strength,
            };
        }
        // The sides come back at full strength, so the opening lead pays for all the time that is left.
        let lasting = (HEAD_STARTS * FORM_LEAD + self.opening_lead - self.even_at) * seconds_left;
        let (standing_lasts, spread) = (STANDING_LASTS.min(seconds_left), SCORE_SPREAD * (seconds_left + 10.0).sqrt());
        let passing = (lead - self.opening_lead) * standing_lasts + points_lead * HOLDING_LASTS.min(seconds_left);
        Outlook {
            log_odds: (lasting + passing + score_lead) / spread,
            per_worth: 2.0 * standing_lasts / (spread * self.full_strength),
        }
    }
}

/// How the battle stands for Gold.
#[derive(Default)]
struct Position {
    /// See [`lead`].
    lead: f32,
    /// The worth of everyone standing.
    strength: f32,
    /// The lead in score, as seconds for which Gold had the whole field.
    score_lead: f32,
    /// The lead in points held, as a share of all the points.
    points_lead: f32,
    seconds_left: f32,
}

/// A rough chance of Gold's winning, for each of [`HEAD_STARTS`].
struct Outlook {
    log_odds: Vec4,
    /// What one more fighter's worth adds to the log-odds.
    per_worth: f32,
}

impl Outlook {
    fn chance(&self) -> Vec4 {
        (1.0 + (-self.log_odds).map(libm::expf)).recip()
    }

    /// The slope of [`Self::chance`] against Gold's worth.
    fn slope(&self) -> Vec4 {
        let chance = self.chance();
        chance * (1.0 - chance) * self.per_worth
    }
}

/// The difference in strength, as a share of the mean strength. It is near the logarithm of their ratio.
fn lead(strength: EnumMap<Side, f32>) -> f32 {
    let [gold, blue] = strength.into_array();
    2.0 * (gold - blue) / (gold + blue)
}

/// Gold's figure less Blue's.
fn difference(figure: impl Fn(Side) -> f32) -> f32 {
    figure(Side::Gold) - figure(Side::Blue)
}

/// What `run`'s talents and numbers add to the logarithm of a side's strength.
fn edge_of_people(side: Side, written: &Deployment, BattleConfig { estimates, .. }: &BattleConfig, run: RunId) -> f32 {
    let heads = written.head_count(side) as u16;
    let talents: f32 = (0..heads).map(|number| PersonalDraws::new(side, number, estimates, run).talent).sum();
    (talents / 2.0 + written.extra_heads(side, run)) / f32::from(heads)
}

/// Weighs the stride's rolls by how much they mattered. It runs before they land, so no weight depends on its own roll.
pub fn weigh_luck(
    BattleView { setting, clock, snapshot }: BattleView,
    (objective, board): (Res<Objective>, Res<Scoreboard>),
    mut luck: ResMut<Luck>,
) {
    let surprise = std::mem::take(&mut luck.in_this_stride) as f32 / PARTS;
    if surprise == 0.0 {
        return;
    }
    let mut strength = EnumMap::<Side, f32>::default();
    for (_, fighter) in snapshot.all() {
        strength[fighter.side] += fighter.worth_at(fighter.hp);
    }
    let (points, [gold, blue]) = (objective.points(), objective.score(board.downed).into_array());
    let held = |side| points.iter().filter(|point| point.holder() == Some(side)).count() as f32;
    // With no points the score is in falls, and a side that has the whole field downs everyone about once a minute.
    let score_a_second = if points.is_empty() { luck.full_strength / 60.0 } else { points.len() as f32 };
    let position = Position {
        lead: lead(strength),
        strength: strength.values().sum(),
        score_lead: (gold as f32 - blue as f32) / score_a_second,
        points_lead: (held(Side::Gold) - held(Side::Blue)) / points.len().max(1) as f32,
        seconds_left: setting.scenario.time_limit_seconds - seconds(clock.0),
    };
    let slope = luck.outlook(&setting, position).slope();
    luck.total += slope * surprise;
}
