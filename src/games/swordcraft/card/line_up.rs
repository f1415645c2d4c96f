//! The card's close-up of who stands where. The line runs down the page, so that names can be written horizontally.

use bevy_math::Vec2;

use super::{
    Card, GOLD, GREY, ListEntry, MARGIN, WHITE, WIDTH,
    canvas::{Canvas, TextStyle, width},
};
use crate::{
    games::swordcraft::{
        deployment::SquadSpec,
        model::{ESTIMATES, Hand, Kit, Place, Role, Shield, Tier, Weapon},
    },
    text::Vocabulary,
};

/// The space for one fighter's figure, in SVG units. The figure is on the enemy's side of the name.
const FIGURE: Vec2 = Vec2::new(56.0, 40.0);
const GAP: f32 = 10.0;
/// The largest and smallest font size of a name. A long name shrinks to the smallest before it wraps.
const NAME_SIZES: (f32, f32) = (26.0, 21.0);
const SMALL: f32 = 19.0;
const MOST_SQUADS: usize = 24;

/// One rank of a squad, or the whole squad on a card with no names.
struct RankGroup<'a> {
    squad: &'a SquadSpec,
    places: &'a [Place],
    /// 0 at the front, 1 close behind it, and 2 further back.
    depth: usize,
    /// Metres from the field's left.
    across: f32,
}

/// Draws the line-up below `top`, and returns the y coordinate of its bottom edge.
pub fn draw(canvas: &mut Canvas, card: &Card, top: f32) -> f32 {
    let mut groups = groups(card);
    let more = groups.split_off(if card.has_room_for_names() { groups.len() } else { groups.len().min(MOST_SQUADS) });
    groups.sort_by(|a, b| b.depth.cmp(&a.depth).then(a.across.total_cmp(&b.across)));
    let columns: Vec<_> = groups.chunk_by(|a, b| a.depth == b.depth).collect();
    let room = (WIDTH - 2.0 * MARGIN + GAP) / columns.len() as f32 - GAP;
    let drawn: Vec<Vec<_>> =
        columns.iter().map(|column| column.iter().map(|group| panel(card, group, room)).collect()).collect();
    let height_of = |panels: &[(Canvas, f32)]| panels.iter().map(|(_, height)| height + GAP).sum::<f32>();
    let height = drawn.iter().map(|panels| height_of(panels)).fold(0.0, f32::max);
    let across = groups.iter().flat_map(|group| group.places).map(|place| card.deployment.fighter(place.fighter).at.x);
    let (left, right) = across.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));
    for (column, (groups, panels)) in columns.iter().zip(&drawn).enumerate() {
        let mut free = 0.0;
        for (place, (group, (panel, own))) in groups.iter().zip(panels).enumerate() {
            // Put the panel level with where the group stands, as nearly as the other panels allow.
            let level = if right - left < 1.0 { 0.5 } else { (group.across - left) / (right - left) };
            let start = (level * height - own / 2.0).min(height - height_of(&panels[place..])).max(free);
            let corner = Vec2::new(MARGIN + column as f32 * (room + GAP), top + start);
            canvas.rect(corner, Vec2::new(room, *own), "#242933");
            canvas.paste(panel, corner);
            free = start + own + GAP;
        }
    }
    match more.len() {
        0 => top + height - GAP,
        count => canvas.paragraph(
            &format!("And {count} more squads."),
            Vec2::new(MARGIN, top + height),
            WIDTH,
            TextStyle(22.0, GREY),
        ),
    }
}

fn groups<'a>(card: &Card<'a>) -> Vec<RankGroup<'a>> {
    let mut groups = Vec::new();
    for squad in card.deployment.our_squads() {
        let together =
            |a: &Place, b: &Place| !card.has_room_for_names() || (a.tier == b.tier && a.offset.x < b.offset.x);
        for places in squad.ranks.places().chunk_by(together) {
            let depth = match squad.role {
                _ if places[0].tier == Tier::Sheltered => 2,
                Role::Reserve => 2,
                Role::Support => 1,
                _ => usize::from(!places[0].is_in_front),
            };
            let across = places.iter().map(|place| card.deployment.fighter(place.fighter).at.x).sum::<f32>()
                / places.len() as f32;
            groups.push(RankGroup { squad, places, depth, across });
        }
    }
    groups
}

/// Draws one group's panel, `room` wide. Returns the panel and its height.
fn panel(card: &Card, group: &RankGroup, room: f32) -> (Canvas, f32) {
    const PAD: f32 = 8.0;
    let (mut canvas, names, text_room) = (Canvas::default(), card.has_room_for_names(), room - FIGURE.x - PAD);
    let mut top = canvas.paragraph(&group.squad.name, Vec2::splat(PAD), room - 2.0 * PAD, TextStyle(22.0, GOLD));
    let task = if group.places[0].is_in_front { card.task(group.squad) } else { "a rank behind".into() };
    top = canvas.paragraph(&task, Vec2::new(PAD, top), room - 2.0 * PAD, TextStyle(SMALL, GOLD)) + 4.0;
    for ListEntry { first, count } in card.entries(group.places, names) {
        let (name, is_a_maybe) = (first.name.as_deref().filter(|_| names), names && card.is_a_maybe(first));
        let title = name.map_or_else(|| format!("{count} ×"), str::to_owned);
        let size = (text_room / width(&title)).clamp(NAME_SIZES.1, NAME_SIZES.0).floor();
        let mut below = canvas.paragraph(&title, Vec2::new(PAD, top), text_room, TextStyle(size, WHITE));
        let notes = [(name.is_some() && first.hand == Hand::Left, ", lefty"), (is_a_maybe, ", maybe")];
        let notes: String = notes.into_iter().filter(|&(is_so, _)| is_so).map(|(_, note)| note).collect();
        below = canvas.paragraph(
            &(first.gear.kit.name().replace(" and ", "+") + &notes),
            Vec2::new(PAD, below),
            text_room,
            TextStyle(SMALL, GREY),
        );
        let hand = if name.is_some() { first.hand } else { Hand::Right };
        figure(&mut canvas, first.gear.kit, hand, is_a_maybe, Vec2::new(room - FIGURE.x + 16.0, top.midpoint(below)));
        top = below.max(top + FIGURE.y) + 3.0;
    }
    (canvas, top + PAD / 2.0)
}

/// Draws a fighter from above, facing right, so that their right hand is down the page.
fn figure(canvas: &mut Canvas, kit: Kit, hand: Hand, is_a_maybe: bool, at: Vec2) {
    let (estimate, point) = (kit.estimate(), |ahead: f32, aside: f32| at + Vec2::new(ahead, aside * hand.sign()));
    canvas.circle(at, 10.0, if is_a_maybe { "none" } else { GOLD }, GOLD);
    match estimate.shield {
        Some(Shield::Full) => canvas.line(&[point(-2.0, -17.0), point(11.0, -13.0), point(17.0, -2.0)], 6.0, WHITE),
        Some(Shield::Buckler) => canvas.line(&[point(11.0, -13.0), point(15.0, -7.0)], 6.0, WHITE),
        None => {}
    }
    if estimate.heals {
        canvas.line(&[point(17.0, 0.0), point(31.0, 0.0)], 5.0, "#6eff96");
        canvas.line(&[point(24.0, -7.0), point(24.0, 7.0)], 5.0, "#6eff96");
    } else if estimate.banner {
        canvas.line(&[point(16.0, 14.0), point(16.0, -14.0), point(32.0, -7.0), point(16.0, 0.0)], 3.0, "#ec685c");
    } else if estimate.launcher.is_some() {
        canvas.line(
            &[point(14.0, -14.0), point(22.0, -6.0), point(22.0, 6.0), point(14.0, 14.0), point(14.0, -14.0)],
            2.5,
            GREY,
        );
    } else {
        let length = 6.0 + 10.0 * ESTIMATES.weapons[estimate.weapon].length;
        let hands: &[f32] = if estimate.weapon == Weapon::TwoSwords { &[-13.0, 13.0] } else { &[13.0] };
        hands.iter().for_each(|&aside| canvas.line(&[point(2.0, aside), point(length, aside)], 3.0, GREY));
    }
}
