//! The roster and the powers, read once from `assets/heroscape`.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::card::{Card, Rarity, Size, Trait};
use super::power::Rule;
use crate::games::names::{Names, UnknownName};

/// A card of the roster.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CardId(u16);

/// A power of some card.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PowerId(u16);

impl CardId {
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..ROSTER.entries.len() as u16).map(Self)
    }

    /// Finds it by name, whatever the case, spacing and punctuation.
    pub fn find(name: &str) -> Result<Self, UnknownName> {
        ROSTER.names.find(name)
    }

    pub fn card(self) -> &'static Card {
        &ROSTER.entries[usize::from(self.0)].0
    }

    pub fn name(self) -> &'static str {
        &self.card().name
    }

    /// The general, species, class and personality.
    pub fn lineage(self) -> &'static [String; 4] {
        &ROSTER.entries[usize::from(self.0)].1
    }
}

impl PowerId {
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..POWERS.entries.len() as u16).map(Self)
    }

    /// Finds it by name, whatever the case, spacing and punctuation.
    pub fn find(name: &str) -> Result<Self, UnknownName> {
        POWERS.names.find(name)
    }

    pub fn name(self) -> &'static str {
        &self.entry().name
    }

    /// Whether it can change any duel.
    pub fn is_modelled(self) -> bool {
        !self.rules().is_empty()
    }

    /// Why a power that matters in a duel is not modelled.
    pub fn left_out(self) -> Option<&'static str> {
        self.entry().left_out.as_deref()
    }

    pub(super) fn rules(self) -> &'static [Rule] {
        &self.entry().rules
    }

    fn entry(self) -> &'static Power {
        &POWERS.entries[usize::from(self.0)]
    }
}

/// In files and messages, an id is its name.
macro_rules! go_by_name {
    ($($id:ty),*) => {$(
        impl TryFrom<String> for $id {
            type Error = UnknownName;

            fn try_from(name: String) -> Result<Self, UnknownName> {
                Self::find(&name)
            }
        }

        impl From<$id> for String {
            fn from(id: $id) -> Self {
                id.name().to_owned()
            }
        }

        impl fmt::Debug for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.name().fmt(f)
            }
        }
    )*};
}
go_by_name!(CardId, PowerId);

struct Catalogue<Entry, Id> {
    entries: Vec<Entry>,
    names: Names<Id>,
}

struct Power {
    name: String,
    rules: Vec<Rule>,
    left_out: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PowersFile {
    modelled: Vec<(String, Vec<Rule>)>,
    left_out: Vec<(String, String)>,
    idle: Vec<String>,
    aliases: Vec<(String, String)>,
}

static POWERS: LazyLock<Catalogue<Power, PowerId>> = LazyLock::new(|| {
    let file: PowersFile =
        ron::from_str(include_str!("../../../assets/heroscape/powers.ron")).expect("the built-in powers are valid");
    let modelled = file.modelled.into_iter().map(|(name, rules)| Power { name, rules, left_out: None });
    let left_out = file.left_out.into_iter().map(|(name, why)| Power { name, rules: Vec::new(), left_out: Some(why) });
    let idle = file.idle.into_iter().map(|name| Power { name, rules: Vec::new(), left_out: None });
    let entries: Vec<_> = modelled.chain(left_out).chain(idle).collect();

    let full = || entries.iter().zip(0..).map(|(power, id)| (power.name.as_str(), PowerId(id)));
    let short = full().filter_map(|(name, id)| Some((name.strip_suffix(" Special Attack")?, id)));
    let aliases = file.aliases.iter().map(|(alias, meant)| {
        (alias.as_str(), full().find(|(name, _)| name == meant).expect("an alias names a power").1)
    });
    let names = Names::new("power", short.chain(aliases).chain(full()));
    Catalogue { entries, names }
});

type RosterRow = (String, Rarity, Size, [u32; 5], u32, [String; 4], Vec<PowerId>);

static ROSTER: LazyLock<Catalogue<(Card, [String; 4]), CardId>> = LazyLock::new(|| {
    let rows: Vec<RosterRow> =
        ron::from_str(include_str!("../../../assets/heroscape/roster.ron")).expect("the built-in roster is valid");
    let entries: Vec<_> = rows.into_iter().map(roster_entry).collect();
    let names = Names::new("card", entries.iter().zip(0..).map(|((card, _), id)| (card.name.as_str(), CardId(id))));
    Catalogue { entries, names }
});

fn roster_entry((name, rarity, size, numbers, points, lineage, powers): RosterRow) -> (Card, [String; 4]) {
    let [life, figures, range, attack, defense] = numbers;
    let printed = |wanted: &Trait| lineage.iter().flat_map(|words| words.split(", ")).any(|word| word == wanted.name());
    let traits = Trait::ALL.into_iter().filter(printed).collect();
    (Card { name, life, figures, attack, defense, range, size, rarity: Some(rarity), traits, points, powers }, lineage)
}
