use oddsmith::games::heckmeck::{self, Move, Place, Position, Tile};
use oddsmith::odds::{Chance, Sampler, Simulation, Watch};

use crate::measure::{seed, spread, timed};

/// A moment of a game: a table some turns in, and a turn some moves in.
fn position(number: u64) -> Position {
    let mut dice = Sampler::new(seed() << 32 | number);
    let mut position = Position::default();
    for tile in Tile::all().skip(1) {
        let place = [Place::Grill, Place::Away, Place::Opponent, Place::Own][dice.pick(&[0.6, 0.2, 0.15, 0.05])];
        if position.steal.len() < heckmeck::MOST_OPPONENTS {
            position.put(tile, place);
        }
    }
    for _ in 0..dice.pick(&[0.125; 8]) {
        let moves: Vec<_> = position.moves().into_iter().filter(|&action| action != Move::Stop).collect();
        if !moves.is_empty() {
            position.play(moves[dice.pick(&vec![1.0 / moves.len() as f64; moves.len()])], &mut dice);
        }
    }
    position
}

pub fn run() {
    let watch = Watch::default();
    let solve = |position: &Position| heckmeck::solve(position, &watch).expect("a valid position").method.is_exact();
    println!("the opening, all 122 goals, first solve of the area: {:.2?}", timed(|| solve(&Position::default())).1);
    spread("positions from play", (0..1000).map(position), 3, solve);
    spread("outlooks", (0..300).map(position), 3, |position| heckmeck::outlook(position, &watch).is_ok());
    let simulation = Simulation { trials: 100_000, seed: seed() };
    let (_, time) = timed(|| heckmeck::simulate(&Position::default(), simulation, &watch));
    println!("{} simulated openings, all goals: {time:.2?}", simulation.trials);
}
