use serde::{Deserialize, Serialize};

use super::army::COUNTS;
use super::terrain::name_or_table;
use super::{Army, Terrain, Unit};
use crate::games::{SolveError, is_default};

/// With more, the exact fractions could outgrow an `i128`.
pub const MOST_ARMIES: usize = 100;

/// Armies that all fight each other on one terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    #[serde(default, with = "name_or_table")]
    pub terrain: Terrain,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armies: Vec<Army>,
    /// The user's own terrains that are not in use, kept so that choosing another loses none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spare_terrains: Vec<Terrain>,
}

impl Default for Battle {
    fn default() -> Self {
        Self { terrain: Terrain::default(), armies: vec![Army::new(1, 0, 0); 2], spare_terrains: Vec::new() }
    }
}

/// What the army at an index is called. People count from 1.
pub fn army_name(index: usize) -> String {
    format!("Army {}", index + 1)
}

impl Battle {
    /// Refuses a battle that is impossible or past a limit, naming the field.
    pub fn check(&self) -> Result<(), SolveError> {
        let fault = |cause: String| SolveError::Invalid(format!("armies: {cause}"));
        match self.armies.len() {
            0 => return Err(fault("there is no army; a battle needs at least two".into())),
            1 => return Err(fault("there is only one army; a battle needs at least two".into())),
            2..=MOST_ARMIES => {}
            count => return Err(fault(format!("there are {count} armies, and the limit is {MOST_ARMIES}"))),
        }
        for (index, army) in self.armies.iter().enumerate() {
            if army.is_empty() {
                return Err(fault(format!("{} has no units; every army needs at least one", army_name(index))));
            }
            for unit in Unit::ALL {
                let checked = COUNTS.check(army[unit]);
                checked.map_err(|cause| fault(format!("{}, {}: {cause}", army_name(index), unit.plural())))?;
            }
        }
        Ok(())
    }

    /// What is allowed but worth saying.
    pub fn notes(&self) -> Vec<String> {
        let assumed = self.terrain.is_built_in() && self.terrain != Terrain::default();
        assumed.then(|| format!("The table for {} is partly assumed.", self.terrain.name)).into_iter().collect()
    }

    /// The readings of the wiki that this battle's result rests on.
    pub fn assumptions(&self) -> impl Iterator<Item = &'static str> {
        let with_bombers = self.armies.iter().filter(|army| army.bombers > 0).count();
        let assumptions = [
            (
                self.terrain.is_built_in() && with_bombers > 1,
                "A bomber's multiplier against bombers is assumed to be 1.",
            ),
            (self.armies.len() > 2, "Each army is assumed to face the full power of all the others."),
            (true, "The mix of survivors follows our reading of the Conquest wiki."),
        ];
        assumptions.into_iter().filter_map(|(applies, assumption)| applies.then_some(assumption))
    }

    /// The terrains to choose from: the built-in ones, then the user's own by name.
    pub fn terrains(&self) -> Vec<&Terrain> {
        let mut own: Vec<_> = self.spare_terrains.iter().chain([&self.terrain]).filter(|t| !t.is_built_in()).collect();
        own.sort_by_key(|terrain| &terrain.name);
        Terrain::built_in().iter().chain(own).collect()
    }

    /// Changes the terrain, and keeps the old one as a spare if it is the user's own.
    pub fn choose_terrain(&mut self, terrain: Terrain) {
        let old = std::mem::replace(&mut self.terrain, terrain);
        if !old.is_built_in() && !self.spare_terrains.contains(&old) {
            self.spare_terrains.push(old);
        }
        self.spare_terrains.retain(|spare| *spare != self.terrain);
    }

    /// Starts a new terrain as a copy of the one in use.
    pub fn add_terrain(&mut self) {
        let taken = |name: &String| self.terrains().iter().any(|terrain| terrain.name == *name);
        let mut copy = self.terrain.clone();
        copy.name = (1..).map(|number| format!("My terrain {number}")).find(|name| !taken(name)).unwrap_or_default();
        self.choose_terrain(copy);
    }

    /// Drops the terrain in use for the built-in one of its name, or else for the plains.
    pub fn discard_terrain(&mut self) {
        self.terrain = self.terrain.original().cloned().unwrap_or_default();
    }
}
