use oddsmith::games::Side;
use oddsmith::games::heroscape::{Duel, Odds, simulate};
use oddsmith::odds::{Simulation, Watch};
use oddsmith::scenario::text;

use crate::generator::Generator;
use crate::{duel, solve};

fn duels(seed: u64, roster: usize, custom: usize) -> impl Iterator<Item = Duel> {
    let mut generator = Generator::new(seed);
    (0..roster + custom)
        .map(move |index| if index < roster { generator.roster_duel() } else { generator.custom_duel(0.14) })
}

fn simulated(duel: &Duel, trials: u64) -> Odds {
    simulate(duel, Simulation { trials, seed: 7 }, &Watch::default()).unwrap()
}

#[test]
fn chances_sum_to_one_from_every_start() {
    for duel in duels(1, 400, 300) {
        let odds = solve(&duel);
        for outcome in odds.starts.iter().map(|(_, outcome)| outcome).chain([&odds.outcome]) {
            let total = outcome.life.0.iter().flatten().sum::<f64>() + outcome.both_destroyed + outcome.stalemate;
            assert!((total - 1.0).abs() < 1e-11, "{total} in {}", text::to_ron(&duel));
        }
    }
}

#[test]
fn exact_and_simulated_agree() {
    const TRIALS: u64 = 2000;
    for duel in duels(2, 150, 100) {
        let exact = solve(&duel).outcome;
        if exact.attacks.is_some_and(|attacks| attacks > 300.0) {
            continue;
        }
        let (sampled, name) = (simulated(&duel, TRIALS).outcome, text::to_ron(&duel));
        let close = |want: f64, got: f64| {
            (want - got).abs() <= 5.0 * (want * (1.0 - want) / TRIALS as f64).sqrt() + 3.0 / TRIALS as f64
        };
        assert!(close(exact.draw(), sampled.draw()), "{name}");
        for side in Side::BOTH {
            for life in 1..exact.life[side].len() {
                assert!(close(exact.wins_with_at_least(side, life), sampled.wins_with_at_least(side, life)), "{name}");
            }
        }
        if let Some((want, got)) = exact.attacks.zip(sampled.attacks) {
            assert!((want - got).abs() < 0.12 * want + 0.05, "{want} and {got} attacks in {name}");
        }
    }
}

#[test]
fn swapping_the_sides_swaps_the_odds() {
    for duel in duels(3, 150, 100) {
        let mut swapped = duel.clone();
        swapped.swap_sides();
        let (odds, mirror) = (solve(&duel).outcome, solve(&swapped).outcome);
        for side in Side::BOTH {
            assert!((odds.wins(side) - mirror.wins(side.other())).abs() < 1e-11, "{}", text::to_ron(&duel));
        }
    }
}

#[test]
fn saving_and_loading_changes_nothing() {
    for original in duels(4, 100, 100) {
        assert_eq!(duel(&text::to_ron(&original)), original);
    }
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| simulated(&Duel::default(), 5000))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn the_simulator_recognises_a_stalemate() {
    let odds = simulated(&duel("(attacker: (unit: Custom(life: 2)), defender: (unit: Custom(life: 2)))"), 200);
    assert_eq!((odds.outcome.stalemate, odds.unfinished, odds.outcome.attacks), (1.0, 0.0, None));
}
