//! Seeded random battles, for the property tests and the benchmark.

use oddsmith::games::Side;
use oddsmith::games::ti4::{
    Battle, Capacity, Category, Choice, Combat, Effect, Faction, Fleet, Input, Kind, MAX_UNITS, Modifier, Preset, Roll,
    Unit,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

pub struct Generator(Xoshiro256PlusPlus);

// The tests and the benchmark each use only some of these.
#[allow(dead_code)]
impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// From an early skirmish to 14 ships and their fighters a side, with up to six effects each.
    pub fn realistic(&mut self) -> Battle {
        let ships = self.0.random_range(2..=14);
        let mut battle = self.battle(ships);
        for side in Side::BOTH {
            if self.0.random_bool(0.3) {
                battle[side].casualty_order = self.one_of(Preset::ALL).order(&battle, side);
            }
        }
        battle
    }

    /// A realistic battle with its fleets multiplied, up to the limit on units.
    pub fn huge(&mut self) -> Battle {
        let mut battle = self.realistic();
        let most = Side::BOTH.map(|side| battle[side].units.total()).into_iter().max().unwrap_or(0);
        let times = self.0.random_range(2..=(MAX_UNITS - 20) / most.max(1)) as u16;
        for side in Side::BOTH {
            let fleet = &mut battle[side];
            fleet.units = fleet
                .units
                .iter()
                .map(|(kind, count)| (kind, if kind == Kind::Flagship { count } else { count * times }))
                .collect();
        }
        battle
    }

    /// A few units, with every setting in use.
    pub fn small_and_odd(&mut self) -> Battle {
        let mut battle = self.battle(2);
        battle.capacity = self.one_of([Capacity::Enforce, Capacity::Ignore]);
        battle.round = self.0.random_bool(0.1).then(|| self.0.random_range(1..4));
        for side in Side::BOTH {
            let mut order = battle.steps(side);
            order.shuffle(&mut self.0);
            let fleet = &mut battle[side];
            fleet.casualty_order = order;
            for (kind, count) in fleet.units.iter() {
                fleet.damaged[kind] = self.sometimes(0.3, count) * u16::from(fleet.unit(kind).sustain);
                fleet.galvanized[kind] = self.sometimes(0.15, count);
                fleet.in_space[kind] = self.sometimes(0.3, count) * u16::from(kind.is_ground_force());
            }
            fleet.next_door[Kind::Pds] = self.sometimes(0.2, 2);
            fleet.retreat_below = self.0.random_bool(0.1).then(|| self.0.random());
            if self.0.random_bool(0.15) {
                let (roll, [dice, hits, cancel]) =
                    (self.one_of(Roll::ALL), [(); 3].map(|()| self.sometimes(0.5, 1) as u8));
                let first_round = roll == Roll::Combat && self.0.random();
                fleet.modifiers.push(Modifier {
                    roll,
                    bonus: self.0.random_range(-3..=3),
                    dice,
                    hits,
                    cancel,
                    first_round,
                });
            }
        }
        battle
    }

    /// A small and odd battle, most often an invasion, with up to a dozen more effects a side.
    pub fn small_and_crowded(&mut self) -> Battle {
        let mut battle = self.small_and_odd();
        if self.0.random_bool(0.5) {
            battle.combat = Combat::Invasion;
        }
        for side in Side::BOTH {
            for _ in 0..self.0.random_range(0..=12) {
                self.add_effect(&mut battle, side);
            }
        }
        battle
    }

    fn one_of<T>(&mut self, items: impl IntoIterator<Item = T>) -> T {
        items.into_iter().choose(&mut self.0).expect("something to choose from")
    }

    fn sometimes(&mut self, chance: f64, most: u16) -> u16 {
        if self.0.random_bool(chance) { self.0.random_range(0..=most) } else { 0 }
    }

    fn battle(&mut self, ships: u16) -> Battle {
        let combat = self.one_of([Combat::Space, Combat::Space, Combat::Ground, Combat::Invasion]);
        let [attacker, defender] = Side::BOTH.map(|side| self.fleet(side, ships));
        let mut battle = Battle { combat, attacker, defender, ..Battle::default() };
        for side in Side::BOTH {
            for _ in 0..self.0.random_range(0..=6) {
                self.add_effect(&mut battle, side);
            }
            battle[side].retreat_round = self.0.random_bool(0.08).then(|| self.0.random_range(1..4));
        }
        battle
    }

    fn fleet(&mut self, side: Side, ships: u16) -> Fleet {
        use Kind::*;
        let mut fleet = Fleet { faction: Some(self.one_of(Faction::all())), ..Fleet::default() };
        for kind in Kind::ALL {
            fleet.upgrades.set(kind, fleet.can_upgrade(kind) && self.0.random_bool(0.2 + f64::from(ships) / 40.0));
        }
        for _ in 0..self.0.random_range(ships * 2 / 3..=ships + 1) {
            let kind = self.one_of([
                Flagship,
                Flagship,
                WarSun,
                Dreadnought,
                Dreadnought,
                Dreadnought,
                Carrier,
                Carrier,
                Cruiser,
                Cruiser,
                Destroyer,
                Destroyer,
            ]);
            fleet.units[kind] = (fleet.units[kind] + 1).min(kind.box_limit().unwrap_or(0));
        }
        let mut room: u16 = fleet.units.iter().map(|(kind, count)| fleet.unit(kind).capacity * count).sum();
        for (kind, most) in [(Mech, (ships / 2).min(4)), (Infantry, ships + 1), (Fighter, 3 * ships / 2)] {
            let carried = side == Side::Attacker || kind == Fighter;
            fleet.units[kind] =
                self.0.random_range(u16::from(kind == Infantry)..=most).min(if carried { room } else { most });
            room -= fleet.units[kind] * u16::from(carried);
        }
        if side == Side::Defender {
            (fleet.units[Pds], fleet.units[SpaceDock]) = (self.sometimes(0.6, 3), self.sometimes(0.6, 1));
        }
        fleet
    }

    fn add_effect(&mut self, battle: &mut Battle, side: Side) {
        let Some(effect) = battle.offered(side).choose(&mut self.0) else { return };
        let mut choice = Choice::default();
        for input in effect.inputs() {
            let rarely = self.0.random_bool(0.2);
            match input {
                Input::Round => choice.round = rarely.then(|| self.0.random_range(1..4)),
                Input::Ground => choice.on_ground = rarely,
                Input::OwnUnit | Input::FoeUnit => choice.unit = rarely.then(|| self.one_of(Kind::ALL)),
                Input::Units(kinds) => choice.units[self.one_of(kinds.iter())] = self.0.random_range(1..=2),
                Input::Agent => {
                    choice.effect =
                        Some(self.one_of(
                            Effect::all().filter(|other| other.category == Category::Agent && *other != effect),
                        ))
                }
                Input::Technology if !rarely => {
                    choice.effect = Some(self.one_of(Effect::all().filter(|other| other.category.is_technology())))
                }
                Input::Technology | Input::Upgrades => choice.upgrades = vec![self.one_of(Unit::faction_upgrades())],
                Input::Flagships => choice.flagships = vec![self.one_of(Faction::all()), self.one_of(Faction::all())],
            }
        }
        let fleet = &mut battle[side];
        fleet.set_copies(effect, if effect.count.is_some() { self.0.random_range(1..=2) } else { 1 });
        if choice != Choice::default() {
            fleet.choices.insert(effect, choice);
        }
        // A hero that answers the loss of a galvanized unit is no use without one.
        if effect.name() == "Lyra Keen"
            && let Some((kind, _)) = fleet.units.iter().choose(&mut self.0)
        {
            fleet.galvanized[kind] = 1;
        }
    }
}
