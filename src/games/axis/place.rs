//! The kind of battle, which with the rule set decides what a form offers and what may stay on the board.

use super::{
    bomb::Facility,
    edition::RuleTable,
    force::{Force, Mark, Piece, PieceSet},
    house::HouseRules,
    order::LossPreference,
    scenario::{Landing, Scenario, Target, limits},
    units::{BySide, Side, Unit},
};

/// The worth that a form gives the territory of a factory, until the user sets it.
const USUAL_FACTORY_WORTH: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BattleKind {
    Land,
    Sea,
    Raid,
}

impl BattleKind {
    /// The kinds of battle that a rule set has, each with its title.
    pub fn all(table: &RuleTable) -> impl Iterator<Item = (Self, &'static str)> {
        let all = [
            (Self::Land, "Land", true),
            (Self::Sea, "Sea", table.has_special_rules),
            (Self::Raid, "Raid", table.raids.is_some()),
        ];
        all.into_iter().filter_map(|(place, title, exists)| exists.then_some((place, title)))
    }

    /// This kind of battle, or `Land` if the rule set lacks it.
    pub fn under(self, table: &RuleTable) -> Self {
        if Self::all(table).any(|(place, _)| place == self) { self } else { Self::Land }
    }

    /// Each side's title in a form.
    pub fn sides(self) -> BySide<&'static str> {
        BySide::from_array(if self == Self::Raid { ["Raiders", "Interceptors"] } else { ["Attacker", "Defender"] })
    }

    /// The kind of battle in `draft`. If its units could be on land or at sea, `self` decides.
    pub fn of(self, draft: &Scenario) -> Self {
        let is_at_sea = draft.is_naval() || (self == Self::Sea && !draft.kinds().has(PieceSet::LAND));
        match draft.is_a_raid() {
            true => Self::Raid,
            false if is_at_sea && draft.rules.table().has_special_rules => Self::Sea,
            false => Self::Land,
        }
    }

    /// The pieces that a side may have in the first battle.
    pub fn offers(self, draft: &Scenario, side: Side) -> PieceSet {
        let table = &draft.house_table();
        let at_a_base = draft.targets.iter().any(|target| target.facility.is_some_and(Facility::is_a_base));
        let here = match self {
            Self::Raid if side == Side::Defender && table.guns_stand_aside => {
                table.like(Unit::Fighter).with(PieceSet::GUNS)
            }
            Self::Raid if side == Side::Defender => table.like(Unit::Fighter),
            Self::Raid if at_a_base => PieceSet::PLANES,
            Self::Raid => PieceSet::PLANES.without(table.like(Unit::TacticalBomber)),
            _ if !table.has_special_rules => PieceSet::ALL,
            Self::Land => PieceSet::ALL.without(PieceSet::SHIPS),
            Self::Sea => PieceSet::ALL.without(PieceSet::LAND),
        };
        here.among(available_pieces(table)).without(if side == Side::Attacker {
            PieceSet::GUNS
        } else {
            PieceSet::LANDED
        })
    }

    /// The placeholder force for a side that would otherwise be empty.
    pub fn token(self, side: Side) -> Force {
        match (self, side) {
            (Self::Land, _) => Force::of(Piece::plain(Unit::Infantry), 1),
            (Self::Sea, _) => Force::of(Piece::plain(Unit::Destroyer), 1),
            (Self::Raid, Side::Attacker) => Force::of(Piece::plain(Unit::Bomber), 1),
            (Self::Raid, Side::Defender) => Force::default(),
        }
    }
}

/// The pieces that a rule set has.
pub fn available_pieces(table: &RuleTable) -> PieceSet {
    let exists = |piece: &Piece| {
        table.has(piece.unit()) && (piece.mark() != Mark::Damaged || table.stats(piece.unit()).takes_two_hits)
    };
    PieceSet::ALL.iter().filter(exists).collect()
}

/// The pieces that may fight on the shore of a landing, or in a counter-attack.
pub fn ashore(table: &RuleTable) -> PieceSet {
    available_pieces(table).without(PieceSet::SHIPS).without(PieceSet::LANDED)
}

/// A piece's label in a form.
pub fn label(piece: Piece, house: &HouseRules) -> String {
    if piece.mark() == Mark::Damaged {
        format!("Damaged {}", house.plural(piece.unit()))
    } else {
        house.label(piece.unit())
    }
}

/// A new battle of this kind that shares the rules of `other`, with placeholder forces and no orders.
pub fn fresh(other: &Scenario, place: BattleKind) -> Scenario {
    let mut battle = other.blank();
    fit(&mut battle, place);
    battle
}

/// Applies `change`, and returns the pieces that it removed from either side.
pub fn lost_by(draft: &mut Scenario, change: impl FnOnce(&mut Scenario)) -> Force {
    let pieces = |scenario: &Scenario| {
        BySide::from_array([
            scenario.everything(Side::Attacker) + scenario.bombarding,
            scenario.everything(Side::Defender),
        ])
    };
    let before = pieces(draft);
    change(draft);
    pieces(draft).into_iter().fold(Force::default(), |lost, (side, left)| lost + (before[side] - left))
}

/// Removes whatever this kind of battle or the rule set does not allow. A side that is left empty gets a placeholder,
/// so that there is still a battle.
pub fn fit(draft: &mut Scenario, place: BattleKind) {
    draft.house.0.retain(|rule| draft.rules.table().has(rule.like));
    let table = &draft.house_table();
    for loses in draft.loses.values_mut() {
        if let LossPreference::Named(named) = loses {
            named.retain(|clause| !clause.unit.is_new() || table.has(clause.unit));
        }
    }
    if let Some(rules) = table.raids.filter(|_| place == BattleKind::Raid) {
        let (blank, known) = (draft.blank(), Facility::under(rules));
        let Scenario { name, forces, loses, mut targets, territory_worth, .. } = std::mem::take(draft);
        let territory_worth = match territory_worth {
            _ if rules.has_bases => 0,
            0 => USUAL_FACTORY_WORTH,
            worth => worth.min(limits::FACTORY_WORTH),
        };
        targets.retain(|target| target.facility.is_some_and(|facility| known.contains(&facility)));
        targets.resize(targets.len().max(1), Target { facility: Some(known[0]), ..Target::default() });
        *draft = Scenario { name, forces, loses, targets, territory_worth, ..blank };
    } else {
        draft.targets.clear();
    }
    if place == BattleKind::Sea && !draft.has_landing() {
        draft.retreat.strafe_percent = None;
    }
    if place != BattleKind::Sea {
        draft.landing = Landing::default();
    } else if !draft.has_landing() {
        (draft.bombarding, draft.territory_worth) = Default::default();
    }
    if place != BattleKind::Sea || !table.has_air_war {
        (draft.scrambled, draft.kamikaze) = Default::default();
    }
    draft.bombarding = if table.has_bombardment { draft.bombarding } else { Force::default() };
    draft.technologies =
        draft.technologies.map(|_, known| known.map(|technology, has| has && table.offers[technology]));
    let Landing { attackers, overland, shore, .. } = &mut draft.landing;
    for force in [attackers, overland, shore, &mut draft.counter, &mut draft.bombarding, &mut draft.scrambled] {
        *force = force.only(available_pieces(table));
    }
    if !draft.has_landing() {
        draft.landing = Landing::default();
    }
    let offered = BySide::from_fn(|side| place.offers(draft, side));
    draft.later_waves.iter_mut().for_each(|wave| *wave = wave.only(offered[Side::Attacker]));
    draft.later_waves.retain(|wave| !wave.is_empty());
    let needed = if place == BattleKind::Raid { table.bombers() } else { PieceSet::ALL };
    for side in Side::BOTH {
        draft.forces[side] = draft.forces[side].only(offered[side]);
        if !draft.forces[side].kinds().has(needed) && !draft.has_landing() {
            draft.forces[side] = draft.forces[side] + place.token(side);
        }
    }
    draft.tidy();
}
