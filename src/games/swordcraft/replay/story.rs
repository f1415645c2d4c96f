//! Picks out of a battle's events the ones that a commander would tell of afterwards.

use std::collections::BTreeMap;

use super::*;

/// A squad is `Broken` once half of it is down. A `Notable` event is worth telling as it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Beat {
    Ordered(SquadId),
    FirstShot { by: FighterId },
    Contact { by: FighterId, on: FighterId },
    FirstDown { by: FighterId, on: FighterId },
    FlankTurned { by: SquadId, on: SquadId },
    SeamOpened { by: FighterId, on: FighterId },
    Broken { squad: SquadId, standing: u16 },
    WipedOut(SquadId),
    Notable(FighterId, Event),
    Wave { returned: u16 },
    Ended(Ending),
}

impl Beat {
    /// Whether it is marked on the timeline.
    pub fn is_key(self) -> bool {
        !matches!(
            self,
            Self::Ordered(_) | Self::FirstShot { .. } | Self::Wave { .. } | Self::Notable(_, Event::Healed { .. })
        )
    }
}

/// What has been told, so that each thing is told once.
#[derive(Default)]
pub struct Told {
    shot: bool,
    contact: bool,
    down: bool,
    squads: BTreeMap<SquadId, ToldOfSquad>,
}

#[derive(Default)]
struct ToldOfSquad {
    hits_from_behind: u8,
    seam: bool,
    broken: bool,
    raised: bool,
}

impl Told {
    fn of(&mut self, squad: SquadId) -> &mut ToldOfSquad {
        self.squads.entry(squad).or_default()
    }
}

impl Recording {
    /// Adds the latest tick's beats to the story.
    pub(super) fn tell(&mut self, events: &[(FighterId, Event)], board: &Scoreboard) {
        let Self { latest: tick, ref deployment, ref thoughts, ref mut story, ref mut told, .. } = *self;
        let decisions = thoughts.last().map_or(&[][..], |thought| &thought.decisions);
        let mut tell = |beat| story.push((tick, beat));
        let is_first = |told: &mut bool| !std::mem::replace(told, true);
        for (id, decision) in deployment.squad_ids().zip(decisions) {
            if decision.since == tick && decision.standing > 0 {
                tell(Beat::Ordered(id));
            }
        }
        let squad_of = |id| deployment.fighter(id).squad;
        let mut fallen = Vec::new();
        for &(by, event) in events {
            match event {
                Event::Shot { .. } if is_first(&mut told.shot) => tell(Beat::FirstShot { by }),
                Event::Attacked(Attack { defender: on, means: Means::Melee(_), cover, result }) => {
                    if is_first(&mut told.contact) {
                        tell(Beat::Contact { by, on });
                    }
                    // One blow from behind is luck; a third is a flank.
                    let hits = &mut told.of(squad_of(on)).hits_from_behind;
                    if cover == Cover::Behind && matches!(result, AttackResult::Hit { .. }) && *hits < 3 {
                        *hits += 1;
                        if *hits == 3 {
                            tell(Beat::FlankTurned { by: squad_of(by), on: squad_of(on) });
                        }
                    }
                }
                Event::Dropped { victim: on, cover } => {
                    if is_first(&mut told.down) {
                        tell(Beat::FirstDown { by, on });
                    }
                    let squad = told.of(squad_of(on));
                    let is_in_line = decisions[squad_of(on).index()].standing > 3 && !squad.broken;
                    if cover == Cover::Open && is_in_line && is_first(&mut squad.seam) {
                        tell(Beat::SeamOpened { by, on });
                    }
                    fallen.push(squad_of(on));
                }
                Event::Backfired => {
                    tell(Beat::Notable(by, event));
                    fallen.push(squad_of(by));
                }
                Event::Healed { was_down: true, .. } if is_first(&mut told.of(squad_of(by)).raised) => {
                    tell(Beat::Notable(by, event));
                }
                Event::TookFlag | Event::LostFlag => tell(Beat::Notable(by, event)),
                _ => {}
            }
        }
        fallen.sort_unstable();
        fallen.dedup();
        for squad in fallen {
            let fighters = deployment.squad(squad).fighters();
            let standing = fighters.clone().filter(|id| board.fighters[id.index()].is_up).count();
            if standing == 0 && fighters.len() > 1 {
                tell(Beat::WipedOut(squad));
            } else if fighters.len() >= 4 && standing * 2 <= fighters.len() && is_first(&mut told.of(squad).broken) {
                tell(Beat::Broken { squad, standing: standing as u16 });
            }
        }
        let returned = events.iter().filter(|(_, event)| *event == Event::Respawned).count() as u16;
        if returned > 0 {
            tell(Beat::Wave { returned });
        }
        if let Some(ending) = board.ending {
            tell(Beat::Ended(ending));
        }
    }
}
