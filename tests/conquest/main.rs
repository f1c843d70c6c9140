#![allow(clippy::unwrap_used)]

mod battles;
mod files;
mod properties;
mod reference;
mod searches;

use oddsmith::games::conquest::{self, Army, Battle, Odds, Terrain};
use oddsmith::odds::Watch;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn battle(text: &str) -> Battle {
    ron::from_str(text).unwrap()
}

fn solve(battle: &Battle) -> Odds {
    conquest::solve(battle, &Watch::default()).unwrap()
}

/// Half are on made-up terrains whose few distinct multipliers, with 0 among them, make ties common.
fn random_battle(seed: u64, most_units: u16) -> Battle {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let terrain = if random.random() {
        Terrain::built_in().choose(&mut random).unwrap().clone()
    } else {
        Terrain::from_fn("Made up", |_, _| {
            ["0", "0.5", "1", "1", "2", "1.3333"].choose(&mut random).unwrap().parse().unwrap()
        })
    };
    let count = *[2, 2, 3, 5].choose(&mut random).unwrap();
    let army = || Army::from_fn(|_| if random.random_bool(0.25) { 0 } else { random.random_range(0..=most_units) });
    let armies = std::iter::repeat_with(army).filter(|army| !army.is_empty()).take(count).collect();
    Battle { terrain, armies, ..Battle::default() }
}
