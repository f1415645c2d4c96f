//! The rest of the attack, each part folded away: a landing, later waves, a counter-attack and allies.

use std::ops::RangeInclusive;

use crate::{
    forms::{Arrangement, Widgets, summary},
    games::axis::{
        allies::{Allies, Owner},
        force::{Force, PieceSet},
        house::HouseRules,
        place::{BattleKind, ashore, label},
        scenario::{Kamikaze, Scenario, limits},
        units::Side,
    },
    report::strong,
};

/// How many of one unit a control may be set to.
pub const COUNTS: RangeInclusive<u16> = 0..=limits::UNITS as u16;

pub fn show(ui: &mut impl Widgets, draft: &mut Scenario, place: BattleKind) {
    let (table, house, attackers) = (&draft.house_table(), &draft.house.clone(), place.offers(draft, Side::Attacker));
    if place == BattleKind::Land {
        ui.fold("From the sea", house.phrases(draft.forces[Side::Attacker].only(PieceSet::LANDED)).join(", "), |ui| {
            ui.hint("Landed units join those above, and cannot retreat.");
            counts(ui, house, &mut draft.forces[Side::Attacker], attackers.among(PieceSet::LANDED));
        });
    }
    if place == BattleKind::Sea && table.has_air_war {
        let hint = "Planes that join the defence from an air base.";
        force(ui, house, "Scramble", hint, &mut draft.scrambled, table.small_planes());
        ui.fold("Kamikaze", summary(draft.kamikaze.iter().map(|strike| strike.clause(house))), |ui| {
            kamikaze(ui, draft)
        });
    }
    if place == BattleKind::Sea && draft.later_waves.is_empty() {
        landing(ui, draft);
    }
    let may_bombard = place == BattleKind::Land || (draft.has_landing() && !draft.has_sea_battle());
    if table.has_bombardment && (may_bombard || !draft.bombarding.is_empty()) {
        let hint = match place {
            BattleKind::Land => "One ship fires for each landed unit. With none from the sea, every land unit counts.",
            _ => "With none here, the fleet's own ships bombard.",
        };
        force(ui, house, "Bombardment", hint, &mut draft.bombarding, table.bombarders().without(PieceSet::DAMAGED));
    }
    if place != BattleKind::Raid && !draft.has_landing() {
        // An empty wave is offered last, so one is added by giving it a unit.
        draft.later_waves.extend((draft.later_waves.len() + 1 < limits::WAVES).then(Force::default));
        for (number, wave) in (2..).zip(&mut draft.later_waves) {
            let hint = "A fresh attack on whatever defenders survive.";
            force(ui, house, &format!("Wave {number}"), hint, wave, attackers.without(PieceSet::LANDED));
        }
        draft.later_waves.retain(|wave| !wave.is_empty());
    }
    if draft.has_troops() {
        let hint = "After a capture, these attack the land units that took the territory.";
        force(ui, house, "Counter-attack", hint, &mut draft.counter, ashore(table).without(PieceSet::GUNS));
    }
    if place != BattleKind::Raid {
        let (defenders, shares) = match draft.has_landing() {
            true => (draft.landing.shore, &mut draft.landing.allies),
            false => (draft.forces[Side::Defender], &mut draft.allies),
        };
        let nations = summary(shares.iter().map(|(nation, _)| nation.label()));
        ui.fold("Allied defenders", nations, |ui| allies(ui, house, defenders, shares));
    }
}

fn counts(ui: &mut impl Widgets, house: &HouseRules, force: &mut Force, pieces: PieceSet) {
    for piece in pieces.iter() {
        ui.count(&label(piece, house), "", &mut force[piece], COUNTS);
    }
}

/// A folded section with a count for each of `pieces`.
fn force(ui: &mut impl Widgets, house: &HouseRules, title: &str, hint: &str, force: &mut Force, pieces: PieceSet) {
    ui.fold(title, house.phrases(*force).join(", "), |ui| {
        ui.hint(hint);
        counts(ui, house, force, pieces);
    });
}

fn landing(ui: &mut impl Widgets, draft: &mut Scenario) {
    let (ashore, house) = (ashore(&draft.house_table()), &draft.house.clone());
    // Planes cannot make a landing alone.
    let offered = if draft.landing.cargo().is_empty() { ashore.among(PieceSet::LAND) } else { ashore };
    let hint = "The cargo, and planes that fly straight to the shore. Transports are added as needed.";
    force(ui, house, "Then land", hint, &mut draft.landing.attackers, offered.without(PieceSet::GUNS));
    if draft.has_landing() {
        let (hint, troops) =
            ("They attack the shore whatever happens at sea, and may retreat.", ashore.among(PieceSet::LAND));
        force(ui, house, "Overland", hint, &mut draft.landing.overland, troops.without(PieceSet::GUNS));
        force(ui, house, "The shore's defenders", "They fight whatever gets ashore.", &mut draft.landing.shore, ashore);
    }
    if draft.has_landing() && (draft.fights_at_sea || !draft.ignored().is_empty()) {
        ui.checkbox("Attack submarines and transports that could be ignored", &mut draft.fights_at_sea);
    }
}

fn kamikaze(ui: &mut impl Widgets, draft: &mut Scenario) {
    let ships =
        Vec::from_iter(draft.forces[Side::Attacker].kinds().among(draft.house_table().surface_warships()).iter());
    if ships.is_empty() {
        return ui.hint("Kamikaze strike only surface warships.");
    }
    for (index, strike) in draft.kamikaze.iter_mut().enumerate() {
        let target = format!("At {}", strike.aim(&draft.house));
        ui.keyed_group(&index.to_string(), Arrangement::Stack, "", |ui| {
            ui.count(&target, "", &mut strike.count, 0..=limits::KAMIKAZE as u16);
        });
    }
    draft.kamikaze.retain(|strike| strike.count > 0);
    if let Some(index) = ui.drop_down(
        "Add a kamikaze",
        ships.iter().map(|&ship| format!("At {}", draft.house.piece(ship))).collect(),
        None,
    ) {
        draft.kamikaze.push(Kamikaze { count: 1, ship: ships[index], is_spread: false });
    }
}

/// Shares `defenders` out among nations.
fn allies(ui: &mut impl Widgets, house: &HouseRules, defenders: Force, allies: &mut Allies) {
    ui.hint(
        "Say whose the defenders are, and the losses are given by nation. Of one unit, the first nation's go first.",
    );
    let before = Vec::from_iter(allies.within(defenders).iter());
    let (mut shares, spare) = (before.clone(), defenders - allies.total());
    for (nation, share) in &mut shares {
        ui.group(Arrangement::Item, &nation.label(), |ui| {
            ui.text(strong(nation.label()));
            for piece in defenders.kinds().iter() {
                let most = share[piece] + spare[piece];
                ui.count(&label(piece, house), "", &mut share[piece], 0..=most);
            }
        });
    }
    let nations = Vec::from_iter(Owner::nations());
    if let Some((piece, _)) = spare.iter().next()
        && let Some(index) = ui.drop_down("Add a nation", nations.iter().map(|nation| nation.label()).collect(), None)
    {
        shares.push((nations[index], Force::of(piece, 1)));
    }
    if shares != before {
        *allies = shares.into_iter().collect();
    }
}
