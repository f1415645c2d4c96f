//! Moves and removes the stops of a route, so that its fights stay whole.

use super::{Enemy, Stop};

pub fn is_together(stop: &Stop) -> bool {
    matches!(stop, Stop::Enemy(Enemy { together: true, .. }))
}

/// Whether an enemy joins the fight before it, and whether it then waits its turn.
fn joining(stop: &Stop) -> (bool, bool) {
    stop.enemy().map_or((false, false), |enemy| (enemy.together, enemy.in_turn))
}

fn set_joining(stop: Option<&mut Stop>, joining: (bool, bool)) {
    if let Some(Stop::Enemy(enemy)) = stop {
        (enemy.together, enemy.in_turn) = joining;
    }
}

/// Removes a stop. If it led a group of enemies, the next enemy of the group takes its place.
pub fn take_out(stops: &mut Vec<Stop>, index: usize) -> Stop {
    let stop = stops.remove(index);
    if matches!(stop, Stop::Enemy(_)) && joining(&stop) != (true, false) && stops.get(index).is_some_and(is_together) {
        set_joining(stops.get_mut(index), joining(&stop));
    }
    stop
}

/// Moves a stop up. An enemy that joins a fight swaps with the enemy above. Any other stop, with the rest of its fight,
/// moves above the whole of the previous fight or stop.
pub fn raise(stops: &mut [Stop], index: usize) {
    if is_together(&stops[index]) {
        let (above, own) = (joining(&stops[index - 1]), joining(&stops[index]));
        stops.swap(index - 1, index);
        set_joining(stops.get_mut(index - 1), above);
        set_joining(stops.get_mut(index), own);
    } else {
        let above = stops[..index].iter().rposition(|stop| !is_together(stop)).unwrap_or(0);
        let length = 1 + stops[index + 1..].iter().take_while(|stop| is_together(stop)).count();
        stops[above..index + length].rotate_right(length);
    }
}
