//! TI4: named battles, generated ones, growth with fleet size, and the simulator.

#[path = "../../tests/ti4/generator.rs"]
pub mod generator;

use std::time::Duration;

use generator::Generator;
use oddsmith::games::ti4::{self, Battle};
use oddsmith::odds::{Simulation, Watch};
use oddsmith::scenario::text::from_ron;
use serde::Deserialize;

use crate::measure::{best_of, seed, spread, time_to_cancel, timed};

#[derive(Deserialize)]
pub struct Named {
    pub id: String,
    pub battle: Battle,
}

pub fn named() -> impl Iterator<Item = Named> {
    let lists = [include_str!("../../tests/ti4/reference/bench.ron"), include_str!("ti4-battles.ron")];
    lists.into_iter().flat_map(|list| from_ron::<Vec<Named>>(list).expect("a valid list"))
}

fn solve(battle: &Battle) -> bool {
    ti4::solve(battle, &Watch::default()).expect("a valid battle").method.is_exact()
}

fn print_time(name: &str, battle: &Battle) {
    let (exact, once) = timed(|| solve(battle));
    let repeats = (0.3 / once.as_secs_f64()).clamp(1.0, 200.0) as usize;
    println!("{name:36} {:>9.2?} {}", best_of(repeats, || solve(battle)).1, if exact { "exact" } else { "simulated" });
}

pub fn battles() {
    let only = std::env::var("BATTLE").unwrap_or_default();
    named().filter(|named| named.id.contains(&only)).for_each(|named| print_time(&named.id, &named.battle));
}

pub fn generated() {
    let mut generator = Generator::new(seed());
    let battles: Vec<_> = (0..3000).map(|_| generator.realistic()).collect();
    spread("realistic battles", battles.iter().cloned(), 2, solve);
    let scatters = |battle: &Battle| {
        let mut effects = battle.attacker.effects.iter().chain(&battle.defender.effects);
        effects.any(|effect| ["Gravity Rift", "Lyra Keen"].contains(&effect.name()))
    };
    spread("of those without Gravity Rift or Lyra Keen", battles.into_iter().filter(|it| !scatters(it)), 2, solve);
}

pub fn limits() {
    let mut generator = Generator::new(seed());
    spread("battles of up to 500 units a side", (0..1000).map(|_| generator.huge()), 1, solve);
}

fn mirrored(ships: u16, extra: &str) -> Battle {
    let each = ships / 5;
    let fleet = format!(
        r#"(units: {{"War Sun": {each}, "Dreadnought": {each}, "Cruiser": {each}, "Carrier": {each}, "Fighter": {each}}}, {extra})"#
    );
    from_ron(&format!("(capacity: Ignore, attacker: {fleet}, defender: {fleet})")).expect("a valid battle")
}

pub fn growth() {
    for ships in [10, 20, 50, 100, 200, 420, 500] {
        print_time(&format!("{ships} plain ships a side"), &mirrored(ships, ""));
    }
    let hard = [
        "Duranium Armor",
        "Gravity Rift",
        "The Thundarian",
        "Heart of Ixth",
        "Reflective Shielding",
        "The Crown of Thalnos",
    ];
    let hard = hard.map(|effect| (effect, mirrored(500, &format!(r#"effects: ["{effect}"]"#))));
    hard.iter().for_each(|(effect, battle)| print_time(&format!("500 a side, {effect}"), battle));
    let cancels = hard.iter().flat_map(|(_, battle)| {
        [5, 50, 200].map(|after| time_to_cancel(Duration::from_millis(after), |watch| _ = ti4::solve(battle, watch)))
    });
    println!("the slowest cancel takes {:.2?}", cancels.max().unwrap_or_default());
}

pub fn simulator() {
    const TRIALS: u64 = 300_000;
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    for Named { id, battle } in named().filter(|named| named.id.contains("mid")) {
        let [rate, by_the_book] = [ti4::simulate, ti4::simulate_by_the_book].map(|simulate| {
            let run = || simulate(&battle, Simulation { trials: TRIALS, seed: seed() }, &Watch::default());
            TRIALS as f64 / one_core.install(|| best_of(2, run)).1.as_secs_f64() / 1e6
        });
        println!("{id:36} {rate:.2} million battles a second on one core, {by_the_book:.2} by the book");
    }
}
