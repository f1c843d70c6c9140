//! What must hold for any battle. `ODDSMITH_CASES` sets how many are tried.

use oddsmith::games::Side;
use oddsmith::games::ti4::{self, Battle, Odds, Outcome, Theatre};
use oddsmith::odds::{Simulation, Watch, binomial};
use oddsmith::scenario::text::{from_ron, to_ron};
use rayon::prelude::*;

use crate::generator::Generator;
use crate::support::{battle, exact};

fn cases() -> usize {
    std::env::var("ODDSMITH_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(400)
}

pub fn for_random_battles(seed: u64, check: impl Fn(&Battle) -> Result<(), String> + Sync) {
    let mut generator = Generator::new(seed);
    for_each((0..cases()).map(|_| generator.small_and_odd()).collect(), check);
}

fn for_each(battles: Vec<Battle>, check: impl Fn(&Battle) -> Result<(), String> + Sync) {
    let fault = |battle| {
        check(battle)
            .err()
            .map(|fault| format!("{fault}: {}", to_ron(battle).split_whitespace().collect::<Vec<_>>().join(" ")))
    };
    let faults: Vec<_> = battles.par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

pub fn near(what: &str, got: f64, expected: f64, tolerance: f64) -> Result<(), String> {
    if (got - expected).abs() <= tolerance { Ok(()) } else { Err(format!("{what} is {got}, not {expected}")) }
}

#[test]
fn every_set_of_chances_sums_to_one() {
    for_random_battles(1, |battle| {
        let odds = exact(battle);
        near("the outcomes' sum", odds.outcomes.total(), 1.0, 1e-9)?;
        near("the sum in space", odds.space.map_or(1.0, |space| space.total()), 1.0, 1e-9)?;
        if battle.combat.includes(Theatre::Ground) {
            let setbacks: f64 = odds.setbacks.iter().map(|(_, chance)| chance).sum();
            near("the setbacks' sum", setbacks, 1.0 - odds.outcomes[Outcome::AttackerWins], 1e-9)?;
        }
        odds.sides.0.iter().try_for_each(|side| {
            near("the remnants' sum", side.remnants.iter().map(|remnant| remnant.chance).sum(), 1.0, 1e-9)
        })
    });
}

fn agrees_with_the_simulator(battle: &Battle, odds: &Odds) -> Result<(), String> {
    const TRIALS: u64 = 3000;
    // Five standard errors, and a few trials more for chances near 0 or 1.
    let allowed =
        |variance: f64, range: f64| 5.0 * (variance.max(0.0) / TRIALS as f64).sqrt() + 4.0 * range / TRIALS as f64;
    let simulated =
        ti4::simulate_by_the_book(battle, Simulation { trials: TRIALS, seed: 7 }, &Watch::default()).unwrap();
    for outcome in Outcome::ALL {
        let chance = odds.outcomes[outcome];
        near(outcome.name(), simulated.outcomes[outcome], chance, allowed(chance * (1.0 - chance), 1.0))?;
    }
    Side::BOTH.into_iter().try_for_each(|side| {
        let moment = |odds: &Odds, power| -> f64 {
            let health = |left: &ti4::Survivors| {
                f64::from(2 * left.units.total() + left.galvanized.total() - left.damaged.total())
            };
            odds.sides[side]
                .remnants
                .iter()
                .map(|remnant| remnant.chance * health(&remnant.survivors).powi(power))
                .sum()
        };
        let mean = moment(odds, 1);
        near("what is left", moment(&simulated, 1), mean, allowed(moment(odds, 2) - mean * mean, 40.0))
    })
}

#[test]
fn the_simulator_agrees_on_small_odd_battles() {
    for_random_battles(2, |battle| agrees_with_the_simulator(battle, &exact(battle)));
}

#[test]
fn the_simulator_agrees_on_battles_of_real_size() {
    let mut generator = Generator::new(2);
    for_each((0..cases() / 4).map(|_| generator.realistic()).collect(), |battle| {
        let odds = ti4::solve(battle, &Watch::default()).unwrap();
        let scattered = |fleet: &ti4::Fleet| {
            fleet.effects.iter().any(|effect| ["Gravity Rift", "Lyra Keen"].contains(&effect.name()))
        };
        match odds.method.is_exact() {
            true => agrees_with_the_simulator(battle, &odds),
            false if scattered(&battle.attacker) || scattered(&battle.defender) => Ok(()),
            false => Err("simulated".into()),
        }
    });
}

#[test]
fn moves_that_are_looked_up_are_those_that_the_rules_make() {
    let mut generator = Generator::new(9);
    let battles = (0..cases() / 2).flat_map(|_| [generator.small_and_odd(), generator.realistic()]);
    for_each(battles.collect(), |battle| {
        let (simulation, watch) = (Simulation { trials: 100, seed: 3 }, &Watch::default());
        let same = ti4::simulate(battle, simulation, watch) == ti4::simulate_by_the_book(battle, simulation, watch);
        if same { Ok(()) } else { Err("the two simulators differ".into()) }
    });
}

#[test]
fn the_odds_by_round_close_in_on_the_final_odds() {
    for_random_battles(3, |battle| {
        let (odds, rounds) = (exact(battle), ti4::rounds(battle, &Watch::default()).unwrap());
        let last = rounds.iter().rfind(|round| round.theatre == battle.combat.first_theatre()).unwrap();
        near("the last round's sum", last.ended.total() + last.ongoing, 1.0, 1e-6)?;
        let outcomes = odds.space.unwrap_or(odds.outcomes);
        Outcome::ALL
            .into_iter()
            .try_for_each(|outcome| near(outcome.name(), last.ended[outcome], outcomes[outcome], last.ongoing + 1e-6))
    });
}

#[test]
fn saving_then_loading_changes_nothing() {
    for_random_battles(4, |battle| {
        if from_ron::<Battle>(&to_ron(battle)).as_ref().ok() == Some(battle) { Ok(()) } else { Err("changed".into()) }
    });
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_threads() {
    let battle = battle(
        r#"attacker: (units: {"Dreadnought": 2, "Fighter": 2}, effects: ["Direct Hit"]), defender: (units: {"War Sun": 1})"#,
    );
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| ti4::simulate(&battle, Simulation { trials: 10_000, seed: 5 }, &Watch::default()).unwrap())
    });
    assert_eq!(one, three);
}

#[test]
fn a_fleet_that_is_swept_in_shares_comes_to_the_mean_of_what_the_rift_leaves() {
    let fleets = |[carriers, cruisers, destroyers]: [u16; 3], effects| {
        battle(&format!(
            r#"combat: Invasion, capacity: Ignore, defender: (units: {{"Dreadnought": 2, "Infantry": 2}}),
               attacker: (units: {{"Carrier": {carriers}, "Cruiser": {cruisers}, "Destroyer": {destroyers}, "Infantry": 3}},
                          effects: [{effects}])"#
        ))
    };
    let through = binomial(3, 0.7);
    let left = (0..64).map(|each| [each / 16, each / 4 % 4, each % 4]);
    let wins = |ships: [u16; 3]| {
        let chance: f64 = ships.iter().map(|&count| through[usize::from(count)]).product();
        chance * exact(&fleets(ships, "")).outcomes[Outcome::AttackerWins]
    };
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| exact(&fleets([3; 3], r#""Gravity Rift""#)))
    });
    assert_eq!(one, three);
    near("the chance to win", one.outcomes[Outcome::AttackerWins], left.map(wins).sum(), 1e-9).unwrap();
}
