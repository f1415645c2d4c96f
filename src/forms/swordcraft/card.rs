//! The plan card: its picture, each person's place in it, and the ways to pass it on.

use std::sync::Arc;

use crate::{
    batch::Measured,
    catalog::{FilmTheCard, link},
    forms::{Arrangement, ButtonStyle, Request, Widgets},
    game::Game,
    games::swordcraft::{
        card::{Card, Picture},
        deployment::Deployment,
    },
    report::{Backdrop, Film, plain},
    session::{Memo, Session, work::Job},
};

const FIND: &str = "Find your place";

#[derive(Default)]
pub struct CardPanel {
    hides_the_chance: bool,
    /// The person who is picked out.
    marked: Option<String>,
    /// Keyed by the [`Version`], who is marked, and the picture of the field.
    drawn: Memo<(Version, Option<String>, Option<Arc<Backdrop>>), Drawn>,
    film: Memo<(u64, bool, Option<Arc<Backdrop>>), Option<Job<Option<Film>>>>,
}

/// The document's revision, and roughly how many battles the card tells of.
type Version = (u64, u64);

struct Drawn {
    picture: Picture,
    message: String,
    /// A link to the card, if the front end has an address and the battle is not too large.
    link: Option<String>,
    names: Vec<String>,
    /// The place of whoever is marked.
    place: Vec<String>,
}

impl CardPanel {
    /// `odds` are Gold's so far.
    pub fn show(&mut self, ui: &mut impl Widgets, session: &mut Session, odds: Measured, is_running: bool) {
        let (revision, scenario) =
            (session.document_of(Deployment::PROFILE.name).revision, session.scenario_of().clone());
        let odds = Some(odds).filter(|odds| odds.wins.runs > 0 && !self.hides_the_chance);
        // While battles are being fought the card is redrawn only as their number doubles, or it would flicker.
        let told = odds.map_or(0, |it| if is_running { 1 << it.wins.runs.ilog2() } else { u64::MAX - it.wins.runs });
        let (marked, title) = (self.marked.as_deref(), session.scenario().title().to_owned());
        let backdrop = session.backdrop.clone();
        let card = || Card::new(&scenario.ready, odds).on(backdrop.as_deref());
        let Drawn { picture, message, link, names, place } =
            self.drawn.get(((revision, told), self.marked.clone(), backdrop.clone()), || {
                let card = card();
                let link = ui.link_address().and_then(|address| link::to_the_card(&address, session.scenario()).ok());
                let place = marked.map_or(Vec::new(), |name| card.place_of(name));
                Drawn {
                    picture: card.picture(marked),
                    message: card.message(link.as_deref()),
                    names: card.names(),
                    place,
                    link,
                }
            });
        let chosen = names.iter().position(|name| Some(&**name) == marked);
        let tapped = ui.picture(&picture.svg, picture.size, message, &picture.spots).map(|spot| &picture.spots[spot].0);
        let picked = ui.keyed_group(FIND, Arrangement::Stack, "", |ui| {
            place.iter().for_each(|line| ui.text(plain(line)));
            (!names.is_empty()).then(|| ui.drop_down(FIND, names.clone(), chosen)).flatten()
        });
        let unmarked = || card().picture(None).svg;
        ui.keyed_group("pass on", Arrangement::Buttons, "", |ui| {
            let name = format!("{title}.png");
            if ui.can_share() && ui.button("Send the picture", ButtonStyle::Main) {
                ui.request(Request::SavePicture { name: name.clone(), svg: unmarked(), shares: true });
            }
            if ui.button("Save the picture", if ui.can_share() { ButtonStyle::Plain } else { ButtonStyle::Main }) {
                ui.request(Request::SavePicture { name, svg: unmarked(), shares: false });
            }
            if ui.button("Copy as a message", ButtonStyle::Plain) {
                ui.copy(message.clone(), "the plan");
            }
            if let Some(link) = link.as_ref().filter(|_| ui.button("Copy a link to the card", ButtonStyle::Plain)) {
                ui.copy(link.clone(), "a link to the card");
            }
            if ui.button("Save as SVG", ButtonStyle::Plain) {
                ui.request(Request::Save { name: format!("{title}.svg"), text: unmarked() });
            }
            let job = self.film.get((revision, odds.is_some(), backdrop.clone()), || None);
            match job.as_ref().map(|job| job.result().and_then(Option::as_ref)) {
                None if ui.button("Make it move", ButtonStyle::Plain) => {
                    *job = Some(Job::start(FilmTheCard(scenario.clone(), odds, backdrop.as_deref().cloned())))
                }
                Some(None) => ui.progress(None, "Fighting a typical round".into()),
                Some(Some(film)) if ui.button("Save the GIF", ButtonStyle::Main) => {
                    ui.request(Request::SaveFilm { name: format!("{title}.gif"), film: film.clone() })
                }
                _ => {}
            }
        });
        if let Some(name) = tapped.or(picked.map(|index| &names[index])) {
            self.marked = Some(name.clone()).filter(|name| Some(&**name) != marked);
        }
        let mut shows_the_chance = !self.hides_the_chance;
        ui.checkbox("Show the chance of winning", &mut shows_the_chance);
        self.hides_the_chance = !shows_the_chance;
    }
}
