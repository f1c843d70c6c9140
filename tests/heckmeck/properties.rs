use std::collections::HashMap;

use oddsmith::games::heckmeck::{self, Face, Goal, Move, Place, Position, Tile};
use oddsmith::odds::{Sampler, Simulation, Watch};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{position, ron, solve};

fn random_position(seed: u64, most_left: u8) -> Position {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut position = Position { dice: random.random_range(5..=8), ..Position::default() };
    for tile in Tile::all().skip(1) {
        let place = [Place::Grill, Place::Grill, Place::Away, Place::Opponent, Place::Own].choose(&mut random).unwrap();
        if position.steal.len() < 6 {
            position.put(tile, *place);
        }
    }
    let mut dice = Sampler::new(seed);
    let kept = position.dice.saturating_sub(random.random_range(0..=most_left));
    position.kept = (0..kept).map(|_| *[Face::roll(&mut dice), Face::Worm].choose(&mut random).unwrap()).collect();
    if random.random() {
        position.play(Move::Roll, &mut dice);
    }
    position.goal = *Goal::all().collect::<Vec<_>>().choose(&mut random).unwrap();
    position
}

/// Tries every sequence of dice, with none of the solver's merging.
fn brute_force(position: &Position, goal: Goal) -> f64 {
    let turn = position.turn();
    let payoff = |result| goal.payoff(result, position.ending(result));
    let value = |action| match action {
        Move::Stop => payoff(turn.result()),
        Move::Keep(_) => {
            let mut next = position.clone();
            next.play(action, &mut Sampler::new(0));
            brute_force(&next, goal)
        }
        Move::Roll => {
            let rolls = 6_usize.pow(turn.dice_left.into());
            let roll =
                |code: usize| (0..turn.dice_left).map(|die| Face::ALL[code / 6_usize.pow(die.into()) % 6]).collect();
            let after = |code| brute_force(&Position { rolled: Some(roll(code)), ..position.clone() }, goal);
            (0..rolls).map(after).sum::<f64>() / rolls as f64
        }
    };
    position.moves().into_iter().map(value).reduce(f64::max).unwrap_or(payoff(0))
}

#[test]
fn the_solver_agrees_with_brute_force() {
    for position in (0..60).map(|seed| random_position(seed, 3)) {
        let odds = solve(&position);
        for goal in [Goal::ExpectedWorms, Goal::ExpectedTotal, position.goal] {
            assert!((odds.value(goal) - brute_force(&position, goal)).abs() < 1e-11, "{goal}: {position:?}");
        }
    }
}

#[test]
fn simulating_the_advice_reaches_every_predicted_value() {
    let simulation = Simulation { trials: 20_000, seed: 5 };
    for position in (0..8).map(|seed| random_position(seed, 8)).chain([Position::default()]) {
        let exact = solve(&position);
        let simulated = heckmeck::simulate(&position, simulation, &Watch::default()).unwrap();
        for goal in Goal::all() {
            let spread = if goal.is_chance() {
                1.0
            } else if goal == Goal::ExpectedWorms {
                6.0
            } else {
                32.0
            };
            let gap = (exact.value(goal) - simulated.value(goal)).abs();
            assert!(gap < 2.0 * spread * simulated.method.error_bound(), "{goal} is off by {gap}: {position:?}");
        }
    }
}

#[test]
fn the_outlook_sums_to_one_and_pays_the_predicted_value() {
    for position in (0..150).map(|seed| random_position(seed, 8)).chain([Position::default()]) {
        let (odds, goal) = (solve(&position), position.goal);
        let Some(outlook) = heckmeck::outlook(&position, &Watch::default()).unwrap() else {
            assert!(odds.is_out_of_reach(goal));
            continue;
        };
        let paid =
            (0..).zip(outlook.results).map(|(result, chance)| chance * goal.payoff(result, position.ending(result)));
        assert!((paid.sum::<f64>() - odds.value(goal)).abs() < 1e-10, "{position:?}");
        assert!((outlook.endings.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-12, "{position:?}");
    }
}

#[test]
fn one_seed_gives_one_result() {
    let run = |seed| heckmeck::simulate(&Position::default(), Simulation { trials: 3000, seed }, &Watch::default());
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

/// As a player does it: ask, take the advised move, and ask again.
#[test]
fn following_the_advice_move_by_move_reaches_the_predicted_worms() {
    let start = position("(kept: [Five, Five, Five], grill: [23, 27, 28, 31, 33], steal: [21, 26], own_top: 29)");
    let (turns, mut dice, mut advice) = (20_000, Sampler::new(9), HashMap::new());
    let mut worms = 0.0;
    for _ in 0..turns {
        let mut now = start.clone();
        let ending = loop {
            now.rolled.iter_mut().for_each(|roll| roll.sort());
            let odds = advice.entry((now.turn(), now.rolled.clone())).or_insert_with(|| solve(&now));
            match odds.best_move(Goal::ExpectedWorms) {
                None | Some(Move::Stop) => break odds.ending.unwrap(),
                Some(action) => now.play(action, &mut dice),
            }
        };
        worms += f64::from(ending.worms()) / f64::from(turns);
    }
    assert!((worms - solve(&start).value(Goal::ExpectedWorms)).abs() < 0.06, "{worms}");
}

#[test]
fn saving_then_loading_changes_nothing() {
    let impossible = Position { rolled: Some(Vec::new()), grill: Some(Vec::new()), ..Position::default() };
    for saved in (0..100).map(|seed| random_position(seed, 8)).chain([Position::default(), impossible]) {
        assert_eq!(position(&ron().to_string(&saved).unwrap()), saved);
    }
}
