use serde::{Deserialize, Serialize};

use super::catalogue::PowerId;
use crate::games::is_default;

/// An army card, from the roster or a player's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Card {
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// For each figure.
    pub life: u32,
    /// A card with one figure is a hero; any other is a squad.
    pub figures: u32,
    pub attack: u32,
    pub defense: u32,
    #[serde(skip_serializing_if = "is_one")]
    pub range: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub size: Size,
    /// If none, the card is unique when it is fielded once, and otherwise common.
    #[serde(skip_serializing_if = "is_default")]
    pub rarity: Option<Rarity>,
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    #[serde(skip_serializing_if = "is_default")]
    pub points: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub powers: Vec<PowerId>,
}

impl Default for Card {
    fn default() -> Self {
        Self {
            name: String::new(),
            life: 0,
            figures: 1,
            attack: 0,
            defense: 0,
            range: 1,
            size: Size::default(),
            rarity: None,
            traits: Vec::new(),
            points: 0,
            powers: Vec::new(),
        }
    }
}

pub(super) fn is_one(count: &u32) -> bool {
    *count == 1
}

impl Card {
    pub fn is_hero(&self) -> bool {
        self.figures == 1
    }

    /// Its powers that matter in a duel but are not modelled.
    pub fn left_out(&self) -> impl Iterator<Item = PowerId> {
        self.powers.iter().copied().filter(|power| power.left_out().is_some())
    }

    /// Whether it may be fielded in several copies.
    pub fn allows_copies(&self) -> bool {
        matches!(self.rarity, None | Some(Rarity::Common))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Size {
    Small,
    #[default]
    Medium,
    Large,
    Huge,
}

impl Size {
    pub const ALL: [Self; 4] = [Self::Small, Self::Medium, Self::Large, Self::Huge];

    pub fn name(self) -> &'static str {
        ["small", "medium", "large", "huge"][self as usize]
    }
}

/// An uncommon hero counts as unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rarity {
    Unique,
    Uncommon,
    Common,
}

impl Rarity {
    pub const ALL: [Self; 3] = [Self::Unique, Self::Uncommon, Self::Common];

    pub fn name(self) -> &'static str {
        ["unique", "uncommon", "common"][self as usize]
    }
}

/// The generals, species, classes and personalities that some power asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Trait {
    Jandar,
    Utgar,
    Skordyre,
    Soulborg,
    Undead,
    Wulsinu,
    Beast,
    Samurai,
    Wild,
}

impl Trait {
    pub const ALL: [Self; 9] = [
        Self::Jandar,
        Self::Utgar,
        Self::Skordyre,
        Self::Soulborg,
        Self::Undead,
        Self::Wulsinu,
        Self::Beast,
        Self::Samurai,
        Self::Wild,
    ];

    pub fn name(self) -> &'static str {
        ["Jandar", "Utgar", "Skordyre", "Soulborg", "Undead", "Wulsinu", "Beast", "Samurai", "Wild"][self as usize]
    }
}
