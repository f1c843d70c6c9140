//! Heroscape: single duels, matchups, the simulator, and custom cards up to the limits.

#[path = "../../tests/heroscape/generator.rs"]
mod generator;

use std::time::Duration;

use generator::Generator;
use oddsmith::games::heroscape::{self, Army, CardId, Duel, Matchups};
use oddsmith::odds::{Simulation, Watch};

use crate::measure::{best_of, seed, spread, time_to_cancel, timed};

fn solve(duel: &Duel) -> bool {
    heroscape::solve(duel, &Watch::default()).expect("a valid duel").method.is_exact()
}

pub fn duels() {
    println!("reading the roster: {:.2?}", timed(CardId::all).1);
    let mut generator = Generator::new(seed());
    spread("roster duels", (0..5000).map(|_| generator.roster_duel()), 3, solve);
}

pub fn matchups() {
    let cards = Vec::from_iter(CardId::all());
    for (engaged, start) in [(true, "engaged"), (false, "apart")] {
        let against_one = Matchups::against(&cards, Duel::default().attacker, engaged);
        for (name, matchups) in [("Krug", against_one), ("itself", Matchups::among(&cards, engaged))] {
            let ((), time) = timed(|| matchups.fill(&Watch::default()).expect("valid duels"));
            println!("the roster against {name}, {start}: {} duels in {time:.2?}", matchups.progress().0);
        }
    }
}

pub fn simulator() {
    const TRIALS: u64 = 300_000;
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    let gruts = Army { copies: 3, ..Army::of(CardId::find("Blade Gruts").expect("a roster card")) };
    for (name, duel) in [("two heroes", Duel::default()), ("12 figures a side", Duel::between(gruts.clone(), gruts))] {
        let simulation = Simulation { trials: TRIALS, seed: seed() };
        let (_, time) = best_of(2, || one_core.install(|| heroscape::simulate(&duel, simulation, &Watch::default())));
        println!("{name}: {:.2} million duels a second on one core", TRIALS as f64 / time.as_secs_f64() / 1e6);
    }
    let mut generator = Generator::new(seed());
    let rate = |duel: Duel| {
        let simulation = Simulation { trials: 2000, seed: seed() };
        let (_, time) = one_core.install(|| best_of(5, || heroscape::simulate(&duel, simulation, &Watch::default())));
        simulation.trials as f64 / time.as_secs_f64() / 1e6
    };
    let mut rates: Vec<f64> = (0..100).map(|_| generator.roster_duel()).map(rate).collect();
    rates.sort_by(f64::total_cmp);
    println!("100 roster duels: median {:.2} million, the slowest tenth under {:.2}", rates[50], rates[10]);
}

pub fn limits() {
    let mut generator = Generator::new(seed());
    let duels: Vec<_> = (0..100).map(|_| generator.custom_duel(1.0)).collect();
    spread("custom duels up to the limits", duels.iter().cloned(), 1, solve);
    let cancel =
        |(duel, after)| time_to_cancel(Duration::from_millis(after), |watch| drop(heroscape::solve(duel, watch)));
    let slowest = duels.iter().zip((5..300).step_by(29).cycle()).map(cancel).max();
    println!("the slowest cancel: {:.2?}", slowest.unwrap_or_default());
}
