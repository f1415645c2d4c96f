//! The edits that give orders in mid-battle.

use super::{order_edits, prelude::*};
use crate::games::swordcraft::scenario::{Command, Cue, Directive, MOMENTS, Party};

/// To the selected squad, at the next whole second, from which the battle goes on. It takes the place of any other that
/// they were given just then.
pub fn give(shell: &mut Shell, playground: &mut Playground, directive: Directive) {
    let Some(to) = party(playground) else { return };
    if playground.playback.is_at_the_end() {
        shell.notice = Some("The battle is over. Click the timeline to go back, and give the order then.".into());
        return;
    }
    let cue = Cue::At { seconds: seconds(playground.playback.tick()).ceil().min(*MOMENTS.end()) };
    shell.edit_with::<Deployment>(None, |draft| order_edits::give(draft, Command { cue, to, directive }));
    playground.view.tool = Tool::Look;
    playground.playback.is_playing |= shell.notice.is_none();
    playground.follow(shell);
}

/// `None` where there is nobody to command: a variant's orders are not the scenario's.
pub fn party(playground: &Playground) -> Option<Party> {
    let deployment = &playground.playback.recording().deployment;
    let selection = playground.view.selection.filter(|_| playground.variant.is_none())?;
    let squad = deployment.squad(selection.squad);
    let name = match selection.audience {
        Audience::Squad => Some(squad.label()),
        Audience::Warband => deployment.warband_of(squad).name.clone().or_else(|| Some(squad.label())),
        Audience::Side => None,
    };
    Some(Party { side: squad.side, name })
}
