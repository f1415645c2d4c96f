//! Picks from a battle's events the few that are worth telling afterwards.

use std::collections::BTreeMap;

use enum_map::EnumMap;
use tiny_sort::stable::sort;

use super::{Decision, Recording};
use crate::{
    game::TurningPoint,
    games::swordcraft::{
        model::{Cover, FighterId, Order, Side, SquadId, Wing},
        sim::world::prelude::{
            Attack, AttackMethod, AttackResult, Capture, Ending, Event, STRIDE_TICKS, Scoreboard, THINK_TICKS,
        },
    },
};

/// One moment in a battle's story. `Broken` and `Rallied` mark the start and end of a rout, and `Notable` is an event
/// that is told unchanged.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StoryBeat {
    Ordered(SquadId),
    Commanded {
        warband: usize,
    },
    Captured(Capture),
    Heard {
        squad: SquadId,
        command: usize,
    },
    Disobeyed {
        squad: SquadId,
        order: Order,
    },
    Turned(TurningPoint),
    FirstShot {
        by: FighterId,
    },
    Contact {
        by: FighterId,
        on: FighterId,
    },
    FirstDown {
        by: FighterId,
        on: FighterId,
    },
    FlankTurned {
        by: SquadId,
        on: SquadId,
    },
    SeamOpened {
        by: FighterId,
        on: FighterId,
    },
    Broken {
        squad: SquadId,
        standing: u16,
        strength: u16,
    },
    Rallied {
        squad: SquadId,
        standing: u16,
    },
    Refused {
        squad: SquadId,
        wing: Wing,
    },
    FellIn {
        squad: SquadId,
        line: SquadId,
    },
    WipedOut(SquadId),
    Notable(FighterId, Event),
    /// The downed return. `is_the_last` if that took the last of the side's tickets.
    Wave {
        side: Side,
        returned: u16,
        is_the_last: bool,
    },
    Ended(Ending),
}

impl StoryBeat {
    /// Whether it is marked on the timeline.
    pub fn is_key(self) -> bool {
        !matches!(
            self,
            Self::Ordered(_)
                | Self::Commanded { .. }
                | Self::FellIn { .. }
                | Self::FirstShot { .. }
                | Self::Wave { is_the_last: false, .. }
                | Self::Notable(_, Event::Healed { .. })
        )
    }
}

/// What the story already has, so that each thing is told only once.
#[derive(Default)]
pub struct StoryFlags {
    shot: bool,
    contact: bool,
    down: bool,
    squads: BTreeMap<SquadId, SquadStoryFlags>,
}

#[derive(Default)]
struct SquadStoryFlags {
    hits_from_behind: u8,
    seam: bool,
    broken: bool,
    disobeys: bool,
    refused: EnumMap<Wing, bool>,
    fell_in: bool,
    raised: bool,
}

impl StoryFlags {
    fn of(&mut self, squad: SquadId) -> &mut SquadStoryFlags {
        self.squads.entry(squad).or_default()
    }
}

impl Recording {
    /// Adds the latest stride's beats to the story.
    pub(super) fn tell(&mut self, events: &[(u32, FighterId, Event)], board: &Scoreboard) {
        let Self { latest: tick, ref deployment, ref frames, ref decision_frames, ref mut story, ref mut told, .. } =
            *self;
        let decisions = decision_frames.last().map_or(&[][..], |thought| &thought.decisions);
        let mut tell = |beat| story.push((tick, beat));
        let is_first = |told: &mut bool| !std::mem::replace(told, true);
        let commanders = decision_frames.last().into_iter().flat_map(|thought| thought.commanders.iter().enumerate());
        for (warband, _) in commanders.filter(|(_, (last, _))| last.is_some_and(|last| last.tick == tick)) {
            tell(StoryBeat::Commanded { warband });
        }
        for (squad, decision) in deployment.all_squad_ids().zip(decisions).filter(|_| tick.is_multiple_of(THINK_TICKS))
        {
            let (told, &Decision { standing, strength, order, .. }) = (told.of(squad), decision);
            let is_running = order == Order::Rout && standing > 0;
            if std::mem::replace(&mut told.broken, is_running) != is_running && standing > 0 {
                tell(if is_running {
                    StoryBeat::Broken { squad, standing, strength }
                } else {
                    StoryBeat::Rallied { squad, standing }
                });
            }
            let unheeded = decision.told.filter(|&told| told != order && standing > 0);
            if let (false, Some(order)) = (std::mem::replace(&mut told.disobeys, unheeded.is_some()), unheeded) {
                tell(StoryBeat::Disobeyed { squad, order });
            }
            let heard = board.heard.iter().rev().take_while(|heard| heard.0 == tick).find(|heard| heard.1 == squad);
            if let Some(&(.., command)) = heard {
                tell(StoryBeat::Heard { squad, command });
            } else if decision.since == tick && standing > 0 {
                tell(StoryBeat::Ordered(squad));
            }
            for (wing, _) in
                decision.refused.into_iter().filter(|&(wing, is_so)| is_so && is_first(&mut told.refused[wing]))
            {
                tell(StoryBeat::Refused { squad, wing });
            }
            // Squads that merge before the start are no news.
            if let Some(line) = decision.joined.filter(|_| is_first(&mut told.fell_in) && tick > 0) {
                tell(StoryBeat::FellIn { squad, line });
            }
        }
        let home = |id| deployment.fighter(id).squad;
        let squad_of = |id: FighterId| frames.last().map_or(home(id), |frame| frame.poses[id.index()].squad());
        let mut fallen = Vec::new();
        for &(tick, by, event) in events {
            let mut tell = |beat| story.push((tick, beat));
            match event {
                Event::Shot { .. } if is_first(&mut told.shot) => tell(StoryBeat::FirstShot { by }),
                Event::Attacked(Attack { defender: on, means: AttackMethod::Melee(_), cover, result, .. }) => {
                    if is_first(&mut told.contact) {
                        tell(StoryBeat::Contact { by, on });
                    }
                    // One blow from behind is luck; three mean that the flank has been turned.
                    let hits = &mut told.of(squad_of(on)).hits_from_behind;
                    if cover == Cover::Behind && matches!(result, AttackResult::Hit { .. }) && *hits < 3 {
                        *hits += 1;
                        if *hits == 3 {
                            tell(StoryBeat::FlankTurned { by: squad_of(by), on: squad_of(on) });
                        }
                    }
                }
                Event::Dropped { victim: on, cover } => {
                    if is_first(&mut told.down) {
                        tell(StoryBeat::FirstDown { by, on });
                    }
                    let squad = told.of(squad_of(on));
                    let is_in_line = decisions[squad_of(on).index()].standing > 3 && !squad.broken;
                    if cover == Cover::Open && is_in_line && is_first(&mut squad.seam) {
                        tell(StoryBeat::SeamOpened { by, on });
                    }
                    fallen.push(home(on));
                }
                Event::Backfired => {
                    tell(StoryBeat::Notable(by, event));
                    fallen.push(home(by));
                }
                Event::Healed { was_down: true, .. } if is_first(&mut told.of(squad_of(by)).raised) => {
                    tell(StoryBeat::Notable(by, event));
                }
                Event::TookFlag | Event::LostFlag => tell(StoryBeat::Notable(by, event)),
                _ => {}
            }
        }
        let last = board.ending.map_or(tick + STRIDE_TICKS, |ending| ending.ticks) - 1;
        let mut tell = |beat| story.push((last, beat));
        sort(&mut fallen);
        fallen.dedup();
        for squad in
            fallen.into_iter().filter(|&squad| deployment.scenario.respawn(deployment.squad(squad).side).is_none())
        {
            let fighters = deployment.squad(squad).fighters();
            if fighters.len() > 1 && !fighters.clone().any(|id| board.fighters[id.index()].is_up) {
                tell(StoryBeat::WipedOut(squad));
            }
        }
        let captures = &board.captures[board.captures.partition_point(|capture| capture.tick < tick)..];
        captures.iter().for_each(|&capture| tell(StoryBeat::Captured(capture)));
        for side in Side::BOTH {
            let is_ours = |&&(_, id, event): &&(u32, FighterId, Event)| {
                event == Event::Respawned && deployment.fighter(id).side == side
            };
            if let returned @ 1.. = events.iter().filter(is_ours).count() as u16 {
                tell(StoryBeat::Wave { side, returned, is_the_last: board.tickets[side] == 0 });
            }
        }
        if let Some(ending) = board.ending {
            tell(StoryBeat::Ended(ending));
        }
    }
}
