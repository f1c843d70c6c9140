//! What the player sets up.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::card::{Card, Rarity, is_one};
use super::catalogue::{CardId, PowerId};
use super::power::Family;
use crate::games::{Side, SolveError, is_default};

/// The most that a side may have, all well above the roster.
pub mod limits {
    pub const LIFE: u32 = 30;
    pub const FIGURES: u32 = 12;
    pub const DICE: u32 = 20;
    pub const RANGE: u32 = 99;
    pub const POINTS: u32 = 9999;
    pub const POWERS: usize = 8;
    pub const COPIES: u32 = 25;
    pub const USES: u32 = 30;
    /// Life times figures times copies.
    pub const TOTAL_LIFE: u32 = 100;
}

/// One card against another, until a side is gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Duel {
    pub attacker: Army,
    pub defender: Army,
    /// It settles the first round only.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_turn: FirstTurn,
    /// Whether all figures start adjacent. If not, the sides start apart.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub engaged: bool,
}

/// Who takes the first turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FirstTurn {
    #[default]
    Initiative,
    Attacker,
    Defender,
}

/// One side of a duel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    pub unit: Unit,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub copies: u32,
    /// Life already lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub height_advantage: bool,
    /// The uses left of a limited power, where they differ from a full stock.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "each_power_once")]
    pub uses: BTreeMap<PowerId, u32>,
}

/// A card of the roster, or a player's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    Card(CardId),
    Custom(Card),
}

impl Default for Duel {
    fn default() -> Self {
        let army = |name| Army::of(CardId::find(name).expect("the roster has the opening duel"));
        Self::between(army("Krug"), army("Charos"))
    }
}

impl Duel {
    /// Engaged, with initiative still to roll.
    pub fn between(attacker: Army, defender: Army) -> Self {
        Self { attacker, defender, first_turn: FirstTurn::Initiative, engaged: true }
    }

    pub fn army(&self, side: Side) -> &Army {
        match side {
            Side::Attacker => &self.attacker,
            Side::Defender => &self.defender,
        }
    }

    pub fn army_mut(&mut self, side: Side) -> &mut Army {
        match side {
            Side::Attacker => &mut self.attacker,
            Side::Defender => &mut self.defender,
        }
    }

    /// Gives each army the other's name. Whichever went first still does.
    pub fn swap_sides(&mut self) {
        std::mem::swap(&mut self.attacker, &mut self.defender);
        self.first_turn = match self.first_turn {
            FirstTurn::Initiative => FirstTurn::Initiative,
            FirstTurn::Attacker => FirstTurn::Defender,
            FirstTurn::Defender => FirstTurn::Attacker,
        };
    }

    /// Refuses a duel that is impossible or past the [`limits`].
    pub fn check(&self) -> Result<(), SolveError> {
        for side in Side::BOTH {
            self.army(side).check().map_err(|fault| SolveError::Invalid(format!("{side}: {fault}")))?;
        }
        if self.attacker.height_advantage && self.defender.height_advantage {
            return Err(SolveError::Invalid("height_advantage: only one side can be higher".to_owned()));
        }
        Ok(())
    }

    /// The powers that the odds leave out.
    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.attacker.notes().chain(self.defender.notes()).collect();
        notes.dedup();
        notes
    }
}

impl Army {
    /// One fresh copy of a roster card.
    pub fn of(card: CardId) -> Self {
        Self::new(Unit::Card(card))
    }

    pub fn new(unit: Unit) -> Self {
        Self { unit, copies: 1, wounds: 0, height_advantage: false, uses: BTreeMap::new() }
    }

    pub fn card(&self) -> &Card {
        match &self.unit {
            Unit::Card(id) => id.card(),
            Unit::Custom(card) => card,
        }
    }

    pub fn name(&self) -> &str {
        Some(self.card().name.trim()).filter(|name| !name.is_empty()).unwrap_or("Custom card")
    }

    /// The name, with the copies if there are several.
    pub fn title(&self) -> String {
        if self.copies == 1 { self.name().to_owned() } else { format!("{} ×{}", self.name(), self.copies) }
    }

    /// The card's powers that the odds leave out.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.card().powers.iter().filter_map(|power| {
            Some(format!("{}: {} is left out, because {}.", self.name(), power.name(), power.left_out()?))
        })
    }

    pub fn points(&self) -> u32 {
        self.card().points.saturating_mul(self.copies)
    }

    pub fn rarity(&self) -> Rarity {
        self.card().rarity.unwrap_or(if self.copies == 1 { Rarity::Unique } else { Rarity::Common })
    }

    pub fn figures(&self) -> u32 {
        self.card().figures.saturating_mul(self.copies)
    }

    /// The side's life with no wounds.
    pub fn full_life(&self) -> u32 {
        self.card().life.saturating_mul(if self.shares_life() { self.copies } else { self.figures() })
    }

    /// The full stock of a power with limited uses.
    pub fn stock(&self, power: PowerId) -> Option<u32> {
        let (rule, uses) = power.rules().iter().find_map(|rule| Some((rule, u32::from(rule.uses?))))?;
        Some(uses.saturating_mul(if rule.per_figure { self.figures() } else { 1 }))
    }

    /// The most uses that [`Self::uses`] may give a power; none unless the card has it and it is limited.
    pub fn most_uses(&self, power: PowerId) -> Option<u32> {
        self.stock(power).filter(|_| self.card().powers.contains(&power)).map(|stock| stock.max(limits::USES))
    }

    /// The most copies that the card and the limits allow.
    pub fn most_copies(&self) -> u32 {
        let each = self.card().life.saturating_mul(self.card().figures).max(1);
        if self.card().allows_copies() { (limits::TOTAL_LIFE / each).clamp(1, limits::COPIES) } else { 1 }
    }

    /// Brings copies, wounds and uses back within what the card allows, after it has changed.
    pub fn fit_to_card(&mut self) {
        self.copies = self.copies.clamp(1, self.most_copies());
        self.wounds = self.wounds.min(self.full_life().saturating_sub(1));
        let fitted = self.uses.iter().filter_map(|(&power, &uses)| Some((power, uses.min(self.most_uses(power)?))));
        self.uses = fitted.collect();
    }

    pub(super) fn shares_life(&self) -> bool {
        let mut rules = self.card().powers.iter().flat_map(|power| power.rules());
        rules.any(|rule| matches!(rule.family, Family::SharedLife))
    }

    /// Refuses an army that is impossible or past the [`limits`], naming the field.
    pub fn check(&self) -> Result<(), String> {
        let card = self.card();
        within("life", card.life, 1..=limits::LIFE)?;
        within("figures", card.figures, 1..=limits::FIGURES)?;
        within("attack", card.attack, 0..=limits::DICE)?;
        within("defense", card.defense, 0..=limits::DICE)?;
        within("range", card.range, 1..=limits::RANGE)?;
        within("points", card.points, 0..=limits::POINTS)?;
        if card.powers.len() > limits::POWERS {
            return Err(format!("powers lists {}, and the most is {}", card.powers.len(), limits::POWERS));
        }
        if let Some(index) = (1..card.powers.len()).find(|&index| card.powers[..index].contains(&card.powers[index])) {
            return Err(format!("powers lists {} twice", card.powers[index].name()));
        }
        within("copies", self.copies, 1..=limits::COPIES)?;
        if self.copies > 1 && !card.allows_copies() {
            return Err(format!("copies must be 1, because {} is {}", self.name(), self.rarity().name()));
        }
        within("life × figures × copies", card.life * self.figures(), 1..=limits::TOTAL_LIFE)?;
        within("wounds", self.wounds, 0..=self.full_life() - 1)?;
        for (&power, &uses) in &self.uses {
            let most = self
                .most_uses(power)
                .ok_or_else(|| format!("uses: {} has no stock of {}", self.name(), power.name()))?;
            within(&format!("uses of {}", power.name()), uses, 0..=most)?;
        }
        Ok(())
    }
}

fn within(field: &str, value: u32, range: RangeInclusive<u32>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{field} is {value}, but must be from {} to {}", range.start(), range.end()))
}

fn one() -> u32 {
    1
}

fn yes() -> bool {
    true
}

fn is_yes(value: &bool) -> bool {
    *value
}

/// A plain map would silently keep the last of two entries for one power.
fn each_power_once<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<PowerId, u32>, D::Error> {
    struct Uses;

    impl<'de> Visitor<'de> for Uses {
        type Value = BTreeMap<PowerId, u32>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map from powers to their uses")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut uses = BTreeMap::new();
            while let Some((power, count)) = entries.next_entry::<PowerId, u32>()? {
                if uses.insert(power, count).is_some() {
                    return Err(A::Error::custom(format!("\"{}\" is given twice", power.name())));
                }
            }
            Ok(uses)
        }
    }

    deserializer.deserialize_map(Uses)
}
