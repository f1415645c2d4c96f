//! What the card has to say, whether it is drawn or written.

use crate::{
    batch::Measured,
    game::Game,
    games::swordcraft::{
        briefing::Instruction,
        deployment::{Deployment, FighterSpec},
        model::Side,
        scenario::{ArmyVariable, Mode},
    },
    report::Backdrop,
    text::{capitalised, counted, listed},
};

/// Gold's plan, ready to be drawn, filmed or written as a chat message.
pub struct Card<'a> {
    pub(super) deployment: &'a Deployment,
    pub(super) sentences: Vec<Instruction<'a>>,
    /// Gold's odds, unless they are left off.
    odds: Option<Measured>,
    pub(super) backdrop: Option<&'a Backdrop>,
}

impl<'a> Card<'a> {
    pub fn new(deployment: &'a Deployment, odds: Option<Measured>) -> Self {
        Self { deployment, sentences: deployment.briefing(), odds, backdrop: None }
    }

    /// Makes a picture of the real field the map's ground, if it is of this arena.
    pub fn on(self, backdrop: Option<&'a Backdrop>) -> Self {
        Self { backdrop: backdrop.filter(|backdrop| backdrop.fits(self.deployment.scenario.arena)), ..self }
    }

    /// Our warband's name and the battle's, as far as they have any.
    pub(super) fn title(&self) -> String {
        let (scenario, header) = (&self.deployment.scenario, &self.deployment.scenario.header);
        match (&scenario.armies[Side::Gold].ours, &header.name) {
            (Some(ours), Some(name)) => format!("{ours} · {name}"),
            (Some(ours), None) => ours.to_string(),
            (None, _) => header.title(Deployment::PROFILE.name).into(),
        }
    }

    pub(super) fn chance(&self) -> Option<String> {
        let Measured { chance, wins } = self.odds?;
        let [p, low, high] = [chance.p, chance.low, chance.high].map(|share| 100.0 * share);
        Some(format!("We win {p:.0}% ({low:.0} to {high:.0}) of {}.", counted(wins.runs, "simulated battle")))
    }

    /// The enemy's number, or the range of it.
    pub(super) fn enemy_size(&self) -> String {
        let army = &self.deployment.scenario.armies[Side::Blue];
        let is_drawn = army.warbands.iter().any(|warband| warband.unknowns[ArmyVariable::Size].is_some());
        let typical = format!("{}{}", if is_drawn { "about " } else { "" }, self.deployment.head_count(Side::Blue));
        army.unknowns[ArmyVariable::Size].as_ref().and_then(|_| ArmyVariable::Size.written(army)).unwrap_or(typical)
    }

    /// Who the enemy are, and what the night is played for beyond downing them.
    pub(super) fn game(&self) -> String {
        let scenario = &self.deployment.scenario;
        let (ours, theirs) = (&scenario.armies[Side::Gold], &scenario.armies[Side::Blue]);
        let enemy = match theirs.warbands.len() {
            0 if theirs.unknowns[ArmyVariable::Doctrine].is_some() => String::new(),
            0 => format!("; their doctrine is {}", theirs.doctrine),
            warbands => format!(", in {}", counted(warbands as u64, "warband")),
        };
        let points = listed((0..scenario.points().count()).map(|index| scenario.point_name(index)));
        let stay = if scenario.points_stay_taken { " Points stay taken." } else { "" };
        let rules = [
            (scenario.mode == Mode::HoldThePoint).then(|| format!(" We play for {points}.{stay}")),
            scenario.respawn(Side::Gold).map(|every| format!(" Respawn every {every} s.")),
            ours.tickets.map(|tickets| format!(" We have {}.", counted(tickets, "ticket"))),
            ours.protects.as_ref().map(|name| format!(" We lose if {name} falls.")),
            theirs.protects.as_ref().map(|name| format!(" We win if {name} falls.")),
        ];
        format!("Against {}{enemy}.{}", self.enemy_size(), String::from_iter(rules.into_iter().flatten()))
    }

    /// Why people stand where they do, if they were lined up automatically.
    pub(super) fn reasons(&self) -> Option<String> {
        self.deployment.line_up_reasons().map(|reasons| format!("{}.", capitalised(&reasons)))
    }

    /// The index of the sentence that gives a fighter their first job.
    pub(super) fn sentence_for(&self, spec: &FighterSpec) -> usize {
        let is_theirs =
            |it: &Instruction| it.squads.iter().any(|&own| std::ptr::eq(own, self.deployment.squad(spec.squad)));
        self.sentences.iter().position(is_theirs).unwrap_or_default()
    }

    pub(super) fn is_a_maybe(&self, name: &str) -> bool {
        self.deployment.scenario.armies[Side::Gold].people.iter().any(|one| *one.name == *name && one.is_a_maybe())
    }
}
