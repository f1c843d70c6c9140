use serde::Deserialize;

use super::{Set, handle};

handle!(
    /// One of the factions, or the neutral units.
    Faction, FactionData, "factions.ron", "faction"
);

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FactionData {
    name: String,
    pub also: Vec<String>,
    pub set: Set,
    /// It copies technologies instead of researching them.
    pub copies_technology: bool,
    /// No player runs it: it holds no cards, never retreats and has a fixed casualty order.
    pub unplayed: bool,
}

impl Faction {
    pub fn short_name(self) -> &'static str {
        self.data().also.first().map_or(self.name(), String::as_str)
    }
}
