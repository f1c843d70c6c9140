//! A battle as the player enters it. Anything fits in these types; [`Battle::check`] says what is impossible.

mod check;
mod holding;
mod notes;
mod order;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

pub use holding::Inactive;
pub use order::{Preset, Step};
use serde::{Deserialize, Serialize};

use super::kind::distinct_entries;
use super::{Counts, Effect, Faction, Holder, Input, Kind, Kinds, Roll, Theatre, Unit};
use crate::games::{Side, is_default};

/// The most units that one side may have, with those next door and those that cards bring.
pub const MAX_UNITS: u32 = 500;
/// The most copies of one effect, and the highest round that a setting may name.
pub const MAX_COUNT: u8 = 50;
/// The most free modifiers on one side, and the largest number in one.
pub const MAX_MODIFIER: u8 = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Battle {
    #[serde(skip_serializing_if = "is_default")]
    pub combat: Combat,
    #[serde(skip_serializing_if = "is_default")]
    pub capacity: Capacity,
    /// The combat is under way and this round's dice are next. All that comes before round 1's dice is over.
    #[serde(skip_serializing_if = "is_default")]
    pub round: Option<u8>,
    pub attacker: Fleet,
    pub defender: Fleet,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Combat {
    /// Space cannon offence, then space combat.
    #[default]
    Space,
    /// Bombardment, space cannon defence, then ground combat.
    Ground,
    /// `Space`, then `Ground` with whatever survived.
    Invasion,
}

impl Combat {
    pub fn includes(self, theatre: Theatre) -> bool {
        self != if theatre == Theatre::Space { Self::Ground } else { Self::Space }
    }

    pub fn first_theatre(self) -> Theatre {
        if self == Self::Ground { Theatre::Ground } else { Theatre::Space }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Capacity {
    #[default]
    Enforce,
    Ignore,
}

/// Everything that one side brings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fleet {
    #[serde(skip_serializing_if = "is_default")]
    pub faction: Option<Faction>,
    #[serde(skip_serializing_if = "is_default")]
    pub units: Counts,
    #[serde(skip_serializing_if = "is_default")]
    pub upgrades: Kinds,
    #[serde(skip_serializing_if = "is_default")]
    pub damaged: Counts,
    #[serde(skip_serializing_if = "is_default")]
    pub galvanized: Counts,
    /// Those of a defender's ground forces in `units` that are in the space area. An attacker's all are.
    #[serde(skip_serializing_if = "is_default")]
    pub in_space: Counts,
    /// Cannon in neighbouring systems, on top of `units`. They fire in space cannon offence and do nothing else.
    #[serde(skip_serializing_if = "is_default")]
    pub next_door: Counts,
    /// A name is repeated for a count.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "distinct_entries")]
    pub choices: BTreeMap<Effect, Choice>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    #[serde(skip_serializing_if = "is_default")]
    pub casualty_order: Vec<Step>,
    /// Announce a retreat in this round.
    #[serde(skip_serializing_if = "is_default")]
    pub retreat_round: Option<u8>,
    /// Announce a retreat once the chance to win a fight to the end is under this, from 0 to 1.
    #[serde(skip_serializing_if = "is_default")]
    pub retreat_below: Option<f64>,
}

/// The settings of one effect. [`Effect::inputs`] says which fields it reads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choice {
    #[serde(skip_serializing_if = "is_default")]
    pub round: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub on_ground: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub unit: Option<Kind>,
    #[serde(skip_serializing_if = "is_default")]
    pub units: Counts,
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Option<Effect>,
    #[serde(skip_serializing_if = "is_default")]
    pub upgrades: Vec<Unit>,
    #[serde(skip_serializing_if = "is_default")]
    pub flagships: Vec<Faction>,
}

/// A house rule on one kind of roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Modifier {
    #[serde(skip_serializing_if = "is_default")]
    pub roll: Roll,
    /// Added to each of the side's dice.
    #[serde(skip_serializing_if = "is_default")]
    pub bonus: i8,
    /// Extra dice for the side's most accurate unit.
    #[serde(skip_serializing_if = "is_default")]
    pub dice: u8,
    /// Extra hits, whenever the side makes the roll.
    #[serde(skip_serializing_if = "is_default")]
    pub hits: u8,
    /// Hits cancelled from each such roll of the opponent.
    #[serde(skip_serializing_if = "is_default")]
    pub cancel: u8,
    /// A combat modifier holds for the first round fought, not for every round.
    #[serde(skip_serializing_if = "is_default")]
    pub first_round: bool,
}

impl Index<Side> for Battle {
    type Output = Fleet;

    fn index(&self, side: Side) -> &Fleet {
        match side {
            Side::Attacker => &self.attacker,
            Side::Defender => &self.defender,
        }
    }
}

impl IndexMut<Side> for Battle {
    fn index_mut(&mut self, side: Side) -> &mut Fleet {
        match side {
            Side::Attacker => &mut self.attacker,
            Side::Defender => &mut self.defender,
        }
    }
}

impl Battle {
    pub fn swap_sides(&mut self) {
        std::mem::swap(&mut self.attacker, &mut self.defender);
    }
}

impl Fleet {
    /// The printed unit that this side fields for a kind.
    pub fn unit(&self, kind: Kind) -> Unit {
        self.unit_at(kind, self.upgrades.contains(kind))
    }

    pub(super) fn unit_at(&self, kind: Kind, upgraded: bool) -> Unit {
        let copied =
            self.choice_of(Input::Upgrades).and_then(|choice| choice.upgrades.iter().find(|unit| unit.kind == kind));
        // Listing the ability of another faction's upgrade copies the upgrade.
        let mut named = self.effects.iter().filter(|effect| effect.unit == Some(kind) && self.copies_technology());
        let named = named.find_map(|&effect| {
            Unit::faction_upgrades().find(|unit| effect.holder == Holder::FactionOrCopy && unit.ability == Some(effect))
        });
        let own = self.effects.iter().filter(|effect| effect.unit == Some(kind) && !effect.automatic);
        let mut alternates = own.filter_map(|&effect| Unit::alternate_through(effect));
        let alternate = alternates.find(|unit| unit.faction == self.faction && (upgraded || !unit.upgraded));
        copied.copied().or(named).or(alternate).unwrap_or_else(|| Unit::of(self.faction, kind, upgraded))
    }

    /// Whether listing `kind` in `upgrades` makes a difference.
    pub fn can_upgrade(&self, kind: Kind) -> bool {
        self.unit_at(kind, true) != self.unit_at(kind, false)
    }

    /// In resources.
    pub fn cost(&self) -> f64 {
        self.cost_of(&self.units)
    }

    pub fn cost_of(&self, units: &Counts) -> f64 {
        units.iter().fold(0.0, |cost, (kind, count)| cost + self.unit(kind).cost * f64::from(count))
    }

    pub fn copies(&self, effect: Effect) -> usize {
        self.effects.iter().filter(|&&listed| listed == effect).count()
    }

    /// Lists `effect` so many times. Its settings go with its last copy.
    pub fn set_copies(&mut self, effect: Effect, copies: usize) {
        let place = self.effects.iter().position(|&listed| listed == effect).unwrap_or(self.effects.len());
        self.effects.retain(|&listed| listed != effect);
        self.effects.splice(place..place, std::iter::repeat_n(effect, copies));
        if copies == 0 {
            self.choices.remove(&effect);
        }
    }

    /// The listed effects, each once, in the order listed.
    pub fn distinct_effects(&self) -> impl Iterator<Item = Effect> {
        let first = |&(place, effect): &(usize, &Effect)| !self.effects[..place].contains(effect);
        self.effects.iter().enumerate().filter(first).map(|(_, &effect)| effect)
    }

    /// Sets a count, and lowers the counts of damaged, galvanized and carried units to fit.
    pub fn set_units(&mut self, kind: Kind, count: u16) {
        self.units[kind] = count;
        for part in [&mut self.damaged, &mut self.galvanized, &mut self.in_space] {
            part[kind] = part[kind].min(count);
        }
    }

    /// The settings of the listed effect of this faction that takes `input`.
    fn choice_of(&self, input: Input) -> Option<&Choice> {
        let fits =
            |effect: &Effect| effect.faction == self.faction && effect.takes(input) && self.effects.contains(effect);
        self.choices.iter().find(|(effect, _)| fits(effect)).map(|(_, choice)| choice)
    }

    pub(crate) fn is_unplayed(&self) -> bool {
        self.faction.is_some_and(|faction| faction.unplayed)
    }

    pub(super) fn copies_technology(&self) -> bool {
        self.faction.is_some_and(|faction| faction.copies_technology)
    }
}
