//! What an editor needs to know about a battle, beyond its fields.

use super::{
    Battle, Category, Choice, Combat, Counts, Effect, Faction, Fleet, Holder, Input, Kind, MAX_COUNT, Step, Survivors,
    Unit,
};
use crate::games::Side;

/// A count that a side keeps for each kind of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tally {
    Units,
    Damaged,
    Galvanized,
    InSpace,
    NextDoor,
}

impl Tally {
    pub const ALL: [Self; 5] = [Self::Units, Self::Damaged, Self::Galvanized, Self::InSpace, Self::NextDoor];

    /// "Cruiser", "Cruiser damaged".
    pub fn of(self, kind: Kind) -> String {
        format!("{kind} {}", self.word()).trim_end().to_owned()
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Units => "",
            Self::Damaged => "damaged",
            Self::Galvanized => "galvanized",
            Self::InSpace => "in space",
            Self::NextDoor => "next door",
        }
    }

    /// Whether it counts some of the side's units, and not further ones.
    pub fn is_part(self) -> bool {
        !matches!(self, Self::Units | Self::NextDoor)
    }
}

impl Fleet {
    pub fn tally(&self, tally: Tally) -> &Counts {
        match tally {
            Tally::Units => &self.units,
            Tally::Damaged => &self.damaged,
            Tally::Galvanized => &self.galvanized,
            Tally::InSpace => &self.in_space,
            Tally::NextDoor => &self.next_door,
        }
    }

    pub fn set_tally(&mut self, tally: Tally, kind: Kind, count: u16) {
        match tally {
            Tally::Units => self.set_units(kind, count),
            Tally::Damaged => self.damaged[kind] = count,
            Tally::Galvanized => self.galvanized[kind] = count,
            Tally::InSpace => self.in_space[kind] = count,
            Tally::NextDoor => {
                // Whoever adds a cannon next door has the upgrade that lets it fire from there.
                let needs_upgrade = !self.unit(kind).deep_space && self.unit_at(kind, true).deep_space;
                if count > self.next_door[kind] && needs_upgrade {
                    self.upgrades.set(kind, true);
                }
                self.next_door[kind] = count;
            }
        }
    }

    /// The units with their marks.
    pub fn roster(&self) -> Survivors {
        Survivors { units: self.units, damaged: self.damaged, galvanized: self.galvanized }
    }

    pub fn clear_units(&mut self) {
        Kind::ALL.into_iter().for_each(|kind| self.set_units(kind, 0));
        self.next_door = Counts::default();
    }

    /// The summed capacity of the units.
    pub fn capacity(&self) -> u32 {
        self.units.iter().map(|(kind, count)| u32::from(self.unit(kind).capacity) * u32::from(count)).sum()
    }

    /// Puts `steps` first, in this order. Listed steps that are impossible now stay listed.
    pub fn set_order(&mut self, mut steps: Vec<Step>) {
        let dormant: Vec<_> = self.casualty_order.iter().copied().filter(|step| !steps.contains(step)).collect();
        dormant.into_iter().for_each(|step| insert_as_by_default(&mut steps, step));
        self.casualty_order = steps;
    }
}

impl Battle {
    /// Whether it makes sense to ask `side` for this count.
    pub fn has_use_for(&self, side: Side, tally: Tally, kind: Kind) -> bool {
        let fleet = &self[side];
        let present = fleet.units[kind] > 0;
        match tally {
            Tally::Units => true,
            Tally::Damaged => present && fleet.unit(kind).sustain,
            Tally::Galvanized => present,
            Tally::InSpace => present && side == Side::Defender && kind.is_ground_force(),
            Tally::NextDoor => {
                let mut upgraded = self.clone();
                upgraded[side].upgrades.set(kind, true);
                upgraded.reaches_from_next_door(side, kind)
            }
        }
    }

    /// The effects of which `side` could list one more.
    pub fn addable(&self, side: Side) -> impl Iterator<Item = Effect> {
        self.offered(side).filter(move |&effect| {
            let is_on_table = effect.holder == Holder::Table && self[side.other()].copies(effect) > 0;
            !is_on_table && self[side].copies(effect) < if effect.stacks() { MAX_COUNT.into() } else { 1 }
        })
    }

    /// The settings of `effect` that are worth asking for in this battle.
    pub fn settings_of(&self, effect: Effect, choice: &Choice) -> Vec<Input> {
        let can_wait = self.combat == Combat::Invasion || choice.on_ground;
        effect.inputs().filter(|&input| input != Input::Ground || can_wait).collect()
    }

    /// The technologies and unit upgrades that `side` could own: the general ones, and its faction's.
    pub fn researchable(&self, side: Side) -> (Vec<Effect>, Vec<Unit>) {
        let own = self[side].faction;
        let could_own = |faction: Option<Faction>| faction.is_none() || faction == own || own.is_none();
        (
            Effect::all().filter(|effect| effect.category.is_technology() && could_own(effect.faction)).collect(),
            Unit::all().filter(|unit| unit.upgraded && !unit.alternate && could_own(unit.faction)).collect(),
        )
    }

    /// Gives the steps that an edit has made possible a place in each side's own order. Left unlisted, a new
    /// fighter would be the last unit to go.
    pub fn place_new_steps(&mut self, before: &Self) {
        for side in Side::BOTH {
            let known = [before.steps(side), self[side].casualty_order.clone()].concat();
            for step in self.steps(side).into_iter().filter(|step| !known.contains(step)) {
                let order = &mut self[side].casualty_order;
                if !order.is_empty() {
                    insert_as_by_default(order, step);
                }
            }
        }
    }
}

impl Effect {
    /// Whether it is of little use until it is set.
    pub fn needs_setting(self) -> bool {
        self.inputs().any(|input| !matches!(input, Input::Round | Input::Ground | Input::OwnUnit | Input::FoeUnit))
    }

    /// Whether `other` fits this effect's [`Input::Agent`].
    pub fn can_act_as(self, other: Self) -> bool {
        other.category == Category::Agent && other != self
    }
}

impl Choice {
    /// The upgrades that could still be copied: one for each kind of unit.
    pub fn open_upgrades(&self) -> Vec<Unit> {
        Unit::faction_upgrades().filter(|unit| self.upgrades.iter().all(|other| other.kind != unit.kind)).collect()
    }

    /// The factions whose flagship has an ability that `copier` could still take.
    pub fn open_flagships(&self, copier: Effect) -> Vec<Faction> {
        let is_free = |it: &Faction| Some(*it) != copier.faction && !self.flagships.contains(it);
        Faction::all()
            .filter(is_free)
            .filter(|&it| Unit::of(Some(it), Kind::Flagship, false).ability.is_some())
            .collect()
    }
}

/// Inserts `step` where it is out of the default order with the fewest other steps.
fn insert_as_by_default(order: &mut Vec<Step>, step: Step) {
    let default = Fleet::default().full_order();
    let rank = |step: &Step| default.iter().position(|other| other == step);
    let misplaced = |place: &usize| {
        let (earlier, later) = order.split_at(*place);
        earlier.iter().filter(|it| rank(it) > rank(&step)).count()
            + later.iter().filter(|it| rank(it) < rank(&step)).count()
    };
    // A Sustain step after its own Lose step would never be taken.
    let last = order.iter().position(|&other| other == Step::Lose(step.kind())).unwrap_or(order.len());
    let first = order.iter().position(|&other| other == Step::Sustain(step.kind())).map_or(0, |place| place + 1);
    let place = (first..=last).min_by_key(misplaced).unwrap_or(last);
    order.insert(place, step);
}
