//! What a file can hold.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::games::{Side, is_default};

/// The format version that this program writes, and the newest that it reads.
pub(super) const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
struct Version;

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        if version == VERSION { Ok(Self) } else { Err(format!("version: must be {VERSION}, not {version}")) }
    }
}

impl From<Version> for u64 {
    fn from(_: Version) -> Self {
        VERSION
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(default)]
    version: Version,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub starred: bool,
    pub game: Game,
}

impl Scenario {
    pub fn new(name: impl Into<String>, game: impl Into<Game>) -> Self {
        Self { version: Version, name: name.into(), notes: String::new(), starred: false, game: game.into() }
    }

    /// One side on its own, as the attacker of an otherwise empty setup.
    pub fn side_alone(&self, side: Side, name: String) -> Self {
        let mut game = self.game.emptied();
        game.setup_mut().take_side(Side::Attacker, &self.game, side);
        Self::new(name, game)
    }
}

/// Scenarios of one game, side by side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comparison {
    #[serde(default)]
    version: Version,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub starred: bool,
    /// The scenario that the others are measured against, from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub baseline: usize,
    pub scenarios: Vec<Scenario>,
}

impl Comparison {
    pub const MOST_SCENARIOS: usize = 8;

    pub fn new(scenarios: Vec<Scenario>) -> Self {
        Self { scenarios, ..Self::default() }
    }

    pub fn check(&self) -> Result<(), String> {
        let count = self.scenarios.len();
        if !(1..=Self::MOST_SCENARIOS).contains(&count) {
            return Err(format!("scenarios: a comparison holds 1 to {}, not {count}", Self::MOST_SCENARIOS));
        }
        if self.baseline >= count {
            return Err(format!("baseline: must be 0 to {}, not {}", count - 1, self.baseline));
        }
        let first = &self.scenarios[0].game;
        match self.scenarios.iter().find(|scenario| !scenario.game.is_same_game(first)) {
            Some(odd) => Err(format!(
                "scenarios: {} cannot be compared with {}",
                odd.game.setup().title(),
                first.setup().title()
            )),
            None => Ok(()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Document {
    Scenario(Scenario),
    /// One side of a fight, kept as the attacker.
    Side(Scenario),
    Comparison(Comparison),
}

impl Document {
    /// The name, the notes and the star.
    pub fn labels(&self) -> (&str, &str, bool) {
        match self {
            Self::Scenario(Scenario { name, notes, starred, .. })
            | Self::Side(Scenario { name, notes, starred, .. })
            | Self::Comparison(Comparison { name, notes, starred, .. }) => (name, notes, *starred),
        }
    }

    pub fn labels_mut(&mut self) -> (&mut String, &mut String, &mut bool) {
        match self {
            Self::Scenario(Scenario { name, notes, starred, .. })
            | Self::Side(Scenario { name, notes, starred, .. })
            | Self::Comparison(Comparison { name, notes, starred, .. }) => (name, notes, starred),
        }
    }

    pub fn name(&self) -> &str {
        self.labels().0
    }

    pub fn scenarios(&self) -> &[Scenario] {
        match self {
            Self::Scenario(scenario) | Self::Side(scenario) => std::slice::from_ref(scenario),
            Self::Comparison(comparison) => &comparison.scenarios,
        }
    }
}
