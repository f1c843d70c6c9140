use std::time::Duration;

use oddsmith::games::conquest::{self, Army, Axis, Battle, MOST_ARMIES, MOST_UNITS, Terrain, Unit};
use oddsmith::odds::Watch;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::measure::{seed, spread, time_to_cancel};

/// A third are on made-up terrains, whose repeated and extreme multipliers are the hardest on the searches.
fn battle(number: u64, most_armies: usize, most_units: u16) -> Battle {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed() << 32 | number);
    let terrain = Terrain::built_in().get(random.random_range(0..3)).cloned().unwrap_or_else(|| {
        let multipliers = ["1", "0.5", "2", "0", "0.0001", "100"];
        let kinds = random.random_range(1..=multipliers.len());
        Terrain::from_fn("Made up", |_, _| multipliers[random.random_range(0..kinds)].parse().expect("a multiplier"))
    });
    let count = random.random_range((most_armies / 2).max(2)..=most_armies);
    let army = || Army::from_fn(|_| if random.random_bool(0.2) { 0 } else { random.random_range(0..=most_units) });
    let armies = std::iter::repeat_with(army).filter(|army| !army.is_empty()).take(count).collect();
    Battle { terrain, armies, ..Battle::default() }
}

pub fn run() {
    let watch = Watch::default();
    for (armies, units, count) in [(4, 40, 500), (4, MOST_UNITS, 500), (MOST_ARMIES, MOST_UNITS, 40)] {
        let name = |work| format!("{work}, up to {armies} armies of {units} a type");
        let battles = || (0..count).map(|number| battle(number, armies, units));
        spread(&name("battles"), battles(), 3, |battle| conquest::solve(battle, &watch).is_ok());
        spread(&name("sets of advice"), battles(), 3, |battle| conquest::advise_all(battle, &watch).is_ok());
        spread(&name("maps"), battles(), 3, |battle| {
            conquest::map(battle, [Unit::Trooper, Unit::Tank].map(|unit| Axis::fitted(battle, 0, unit)), &watch).is_ok()
        });
    }
    let cancel = |battle| time_to_cancel(Duration::from_millis(1), |watch| drop(conquest::advise_all(&battle, watch)));
    let slowest = (0..40).map(|number| battle(number, MOST_ARMIES, MOST_UNITS)).map(cancel).max();
    println!("the slowest cancel of advice: {:.2?}", slowest.unwrap_or_default());
}
