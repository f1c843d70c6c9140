//! The game's content, read once from `assets/ti4`.

mod effect;
mod faction;
pub(super) mod rule;
mod unit;

pub use effect::{Category, Effect, EffectData, Holder, Input};
pub(super) use effect::{Played, Presence};
pub use faction::{Faction, FactionData};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use unit::{Dice, Unit, UnitData};

/// The box that a piece of content came in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Set {
    #[default]
    Base,
    ProphecyOfKings,
    Codex,
    ThundersEdge,
}

impl Set {
    pub const ALL: [Self; 4] = [Self::Base, Self::ProphecyOfKings, Self::Codex, Self::ThundersEdge];

    pub fn name(self) -> &'static str {
        match self {
            Self::Base => "Base game",
            Self::ProphecyOfKings => "Prophecy of Kings",
            Self::Codex => "Codex",
            Self::ThundersEdge => "Thunder's Edge",
        }
    }
}

/// Where a combat is fought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Theatre {
    Space,
    Ground,
}

fn load<T: DeserializeOwned>(text: &str) -> Vec<T> {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(extensions).from_str(text).expect("the bundled catalogue is valid")
}

/// Declares a small `Copy` handle to one entry of a catalogue file. It derefs to the entry's data.
macro_rules! handle {
    ($(#[$doc:meta])* $handle:ident, $data:ident, $file:literal, $what:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $handle(u8);

        static ENTRIES: std::sync::LazyLock<Vec<$data>> = std::sync::LazyLock::new(|| {
            super::load(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/ti4/", $file)))
        });

        impl $handle {
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                (0..ENTRIES.len()).map(|index| Self(index as u8))
            }

            pub fn data(self) -> &'static $data {
                &ENTRIES[usize::from(self.0)]
            }

            pub fn name(self) -> &'static str {
                &self.data().name
            }

            pub fn find(name: &str) -> Result<Self, crate::games::names::UnknownName> {
                use crate::games::names::Names;
                static NAMES: std::sync::LazyLock<Names<$handle>> = std::sync::LazyLock::new(|| {
                    let spellings = $handle::all().flat_map(|entry| {
                        let also = entry.data().also.iter().map(String::as_str);
                        also.chain([entry.name()]).map(move |name| (name, entry))
                    });
                    Names::new($what, spellings)
                });
                // Players add and drop the article freely.
                NAMES.find(name).or_else(|unknown| {
                    let key = crate::games::names::key(name);
                    let other = key.strip_prefix("the").map_or_else(|| format!("the{key}"), str::to_owned);
                    NAMES.find(&other).map_err(|_| unknown)
                })
            }
        }

        impl std::ops::Deref for $handle {
            type Target = $data;

            fn deref(&self) -> &$data {
                self.data()
            }
        }

        impl std::fmt::Debug for $handle {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{:?}", self.name())
            }
        }

        crate::games::ti4::kind::stored_by_name!($handle);
    };
}
use handle;
