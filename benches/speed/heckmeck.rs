use oddsmith::games::heckmeck::{self, Move, Place, Position, Tile};
use oddsmith::odds::{Chance, Sampler, Simulation, Watch};

use crate::spread::{first_seed, measure};

/// A moment of a game: a table some turns in, and a turn some moves in.
fn position(seed: u64) -> Position {
    let mut dice = Sampler::new(first_seed() + seed);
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
    let solve = |position: &Position| heckmeck::solve(position, &watch);
    measure("heckmeck: the opening, all 122 goals", vec![Position::default(); 200], solve);
    measure("heckmeck: positions from play", (0..1000).map(position), solve);
    measure("heckmeck: how the turn ends", (0..300).map(position), |position| heckmeck::outlook(position, &watch));
    measure("heckmeck: 100,000 simulated openings, all goals", 0..3, |&seed| {
        heckmeck::simulate(&Position::default(), Simulation { trials: 100_000, seed }, &watch)
    });
}
