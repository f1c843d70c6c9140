//! The fleets that a side may build: within fleet supply, capacity and the pieces in the box.

use super::{Goal, Question};
use crate::games::Side;
use crate::games::ti4::rules::overload;
use crate::games::ti4::{Battle, Combat, Counts, Kind, Kinds, Theatre};
use crate::odds::{Cancelled, Watch};

/// Where no piece or ship limits fighters or infantry, no more than this many are bought.
pub const MOST_TOKENS: u16 = 40;
/// The command tokens of one player, and the two ships that one faction has on top.
pub const MOST_SUPPLY: u16 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most ships other than fighters.
    pub supply: u16,
    /// Buy on top of the units given, and not in their place.
    pub reinforce: bool,
    /// What may be bought.
    pub kinds: Kinds,
}

impl Limits {
    /// A fleet from nothing, of as many ships as either side has now. War suns need their technology, so they are for
    /// sale only to a side that has one.
    pub fn usual(question: &Question) -> Self {
        let units = &question.battle[question.side].units;
        let most = Side::BOTH.map(|side| ships(&question.battle[side].units)).into_iter().fold(3, u16::max);
        let kinds = Kind::ALL.into_iter().filter(|&kind| kind != Kind::WarSun || units[kind] > 0).collect();
        Self { supply: most.min(MOST_SUPPLY), reinforce: false, kinds }
    }
}

/// The kinds that have a price and can serve the goal.
pub fn for_sale(question: &Question) -> Kinds {
    let Question { battle, side, goal } = question;
    let ground = battle.combat.includes(Theatre::Ground) && *goal != Goal::Space;
    let useful = |kind: Kind| {
        let mut with_one = battle.clone();
        with_one[*side].units[kind] = 1;
        with_one.combat = if ground { battle.combat } else { Combat::Space };
        let unit = battle[*side].unit(kind);
        let bombards = ground && *side == Side::Attacker && unit.bombardment.is_some();
        unit.cost > 0.0 && (bombards || with_one.steps(*side).iter().any(|step| step.kind() == kind))
    };
    Kind::ALL.into_iter().filter(|&kind| useful(kind)).collect()
}

fn ships(units: &Counts) -> u16 {
    units.iter().filter(|&(kind, _)| kind.is_ship() && kind != Kind::Fighter).map(|(_, count)| count).sum()
}

/// A purchase is the number bought of each kind.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Yard {
    /// The battle before anything is bought.
    bare: Battle,
    side: Side,
    /// Ships come before what they carry.
    pub kinds: Vec<Kind>,
    /// A fleet that is reinforced may stay as far past a limit as it is already.
    supply: f64,
    spare_room: u16,
}

impl Yard {
    pub fn new(question: &Question, limits: Limits) -> Self {
        let (side, on_offer) = (question.side, for_sale(question));
        let mut bare = question.battle.clone();
        if !limits.reinforce {
            on_offer.iter().for_each(|kind| bare[side].set_units(kind, 0));
        }
        let kinds = on_offer.iter().filter(|&kind| limits.kinds.contains(kind)).collect();
        let mut yard = Self { bare, side, kinds, supply: limits.supply.into(), spare_room: 0 };
        if limits.reinforce {
            let (supply, spare_room) = yard.needs(&Counts::default());
            (yard.supply, yard.spare_room) = (yard.supply.max(supply), spare_room);
        }
        yard
    }

    fn with(&self, bought: &Counts) -> Battle {
        let mut battle = self.bare.clone();
        bought.iter().for_each(|(kind, count)| battle[self.side].units[kind] += count);
        battle
    }

    pub fn battle(&self, bought: &Counts) -> Battle {
        let mut battle = self.with(bought);
        battle.place_new_steps(&self.bare);
        battle
    }

    pub fn price(&self, kind: Kind) -> f64 {
        self.bare[self.side].unit(kind).cost
    }

    pub fn cost(&self, bought: &Counts) -> f64 {
        self.bare[self.side].cost_of(bought)
    }

    /// The most of a kind that the box has left.
    pub fn stock(&self, kind: Kind) -> u16 {
        kind.box_limit().map_or(MOST_TOKENS, |limit| limit.saturating_sub(self.bare[self.side].units[kind]))
    }

    /// The fleet supply that the fleet takes up, and how many of its units have no ride.
    fn needs(&self, bought: &Counts) -> (f64, u16) {
        let mut battle = self.with(bought);
        let fleet = &battle[self.side];
        let (ships, fighter) = (f64::from(ships(&fleet.units)), fleet.unit(Kind::Fighter));
        if battle.combat == Combat::Ground {
            return (ships, 0);
        }
        let stranded = overload(&battle, self.side);
        if !fighter.self_carrying || fleet.units[Kind::Fighter] == 0 {
            return (ships, stranded);
        }
        // Upgraded fighters that find no room count against the supply.
        let fleet = &mut battle[self.side];
        fleet.upgrades.set(Kind::Fighter, false);
        fleet.choices.values_mut().for_each(|choice| choice.upgrades.retain(|unit| unit.kind != Kind::Fighter));
        let loose = f64::from(overload(&battle, self.side).saturating_sub(stranded));
        (ships + loose * if fighter.half_supply { 0.5 } else { 1.0 }, stranded)
    }

    fn has_pieces_for(&self, bought: &Counts) -> bool {
        bought.iter().all(|(kind, count)| count <= self.stock(kind))
            && f64::from(ships(bought) + ships(&self.bare[self.side].units)) <= self.supply
    }

    pub fn allows(&self, bought: &Counts) -> bool {
        self.has_pieces_for(bought) && self.with(bought).check().is_ok() && {
            let (supply, stranded) = self.needs(bought);
            supply <= self.supply && stranded <= self.spare_room
        }
    }

    /// Every purchase that is allowed, unless there are more than `most`.
    pub fn all(&self, most: u64, watch: &Watch) -> Result<Option<Vec<Counts>>, Cancelled> {
        let mut purchases = vec![Counts::default()];
        let (hulls, cargo): (Vec<Kind>, Vec<Kind>) = self.kinds.iter().partition(|&&kind| kind < Kind::Fighter);
        // A ship may be what makes room, so capacity is checked only once all of them are chosen.
        for kind in hulls {
            purchases =
                purchases.iter().flat_map(|&from| more(from, kind).take_while(|it| self.has_pieces_for(it))).collect();
            if purchases.len() as u64 > most {
                return Ok(None);
            }
        }
        purchases.retain(|bought| self.allows(bought));
        for kind in cargo {
            for place in 0..purchases.len() {
                watch.check()?;
                purchases.extend(more(purchases[place], kind).skip(1).take_while(|bought| self.allows(bought)));
                if purchases.len() as u64 > most {
                    return Ok(None);
                }
            }
        }
        Ok(Some(purchases))
    }

    /// The purchase without the fighters and ground forces that it has no room for, if that makes it allowed.
    pub fn trimmed(&self, mut bought: Counts) -> Option<Counts> {
        if !self.has_pieces_for(&bought) {
            return None;
        }
        for kind in [Kind::Fighter, Kind::Infantry, Kind::Mech] {
            while bought[kind] > 0 {
                let (supply, stranded) = self.needs(&bought);
                let loose = if kind == Kind::Fighter { (supply - self.supply).ceil() as u16 } else { 0 };
                match loose.max(stranded.saturating_sub(self.spare_room)) {
                    0 => return self.allows(&bought).then_some(bought),
                    excess => bought[kind] -= excess.min(bought[kind]),
                }
            }
        }
        self.allows(&bought).then_some(bought)
    }
}

/// `from`, and then ever more of one kind.
fn more(from: Counts, kind: Kind) -> impl Iterator<Item = Counts> {
    (from[kind]..).map(move |count| {
        let mut bought = from;
        bought[kind] = count;
        bought
    })
}
