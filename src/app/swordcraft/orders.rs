//! Giving orders in mid-battle, by adding timed commands to the scenario.

use super::{
    order_edits,
    playground::Playground,
    view::{OrderScope, Tool},
};
use crate::{
    app::shell::Shell,
    games::swordcraft::{
        deployment::Deployment,
        model::seconds,
        scenario::{CUE_SECONDS, Command, Cue, Directive, SquadSelector},
    },
};

/// Gives the selection an order at the next whole second, and resumes playback. The order replaces any other that the
/// same recipients were given at that second.
pub fn give(shell: &mut Shell, playground: &mut Playground, directive: Directive) {
    let Some(to) = party(playground) else { return };
    if playground.playback.is_at_the_end() {
        shell.notice = Some("The battle is over. Click the timeline to go back, and give the order then.".into());
        return;
    }
    let cue = Cue::At { seconds: seconds(playground.playback.tick()).ceil().min(*CUE_SECONDS.end()) };
    shell.edit_with::<Deployment>(None, |draft| order_edits::give(draft, Command { cue, to, directive }));
    playground.view.tool = Tool::Look;
    playground.playback.is_playing |= shell.notice.is_none();
    playground.follow(shell);
}

/// Who would receive an order. `None` if nothing is selected, or if a variant is being shown, since an order edits the
/// scenario and not the variant.
pub fn party(playground: &Playground) -> Option<SquadSelector> {
    let deployment = &playground.playback.recording().deployment;
    let selection = playground.view.selection.filter(|_| playground.variant.is_none())?;
    let squad = deployment.squad(selection.squad);
    let name = match selection.scope {
        OrderScope::Squad => Some(squad.label()),
        OrderScope::Warband => deployment.warband_of(squad).name.clone().or_else(|| Some(squad.label())),
        OrderScope::Side => None,
    };
    Some(SquadSelector { side: squad.side, name })
}
