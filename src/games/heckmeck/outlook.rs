//! How the turn ends when the advice for one goal is followed: the chances flow forward through the solved states.

use foldhash::HashMap;

use super::solver::Solver;
use super::values::best_of;
use super::{Ending, HIGHEST_TOTAL, Odds, Position, Turn};
use crate::games::SolveError;
use crate::odds::{Chance, Explorer, Watch};

/// How the turn ends if the advice is followed.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    /// The chance of each result: 0 for a dead roll or a stop with no worm, and otherwise the total.
    pub results: [f64; HIGHEST_TOTAL as usize + 1],
    /// The same chances by what they win or lose, from the worst up. Endings that cannot happen are left out.
    pub endings: Vec<(Ending, f64)>,
}

/// Follows the advice for the position's goal. `None` if that goal is out of reach, and so has no advice.
pub fn outlook(position: &Position, watch: &Watch) -> Result<Option<Outlook>, SolveError> {
    position.check()?;
    let mut solver = Solver::new(position);
    let odds = Odds::exact(position, &mut solver);
    let Some(lane) = position.goal.lane().filter(|_| !odds.is_out_of_reach(position.goal)) else { return Ok(None) };

    let mut results = [0.0; _];
    // Each keep adds a face, so the states with one more face are complete once these are done.
    let mut states = HashMap::default();
    match position.roll_counts().map(|roll| advised_keep(&solver, position.turn(), roll, lane)) {
        Some(None) => results[0] = 1.0,
        next => states.extend([(next.flatten().unwrap_or(position.turn()), 1.0)]),
    }
    let mut dice = Explorer::default();
    while !states.is_empty() {
        let mut layer: Vec<(Turn, f64)> = states.drain().collect();
        // A fixed order of summing gives the same last digits on every run.
        layer.sort_by_key(|&(turn, _)| turn);
        for (turn, chance) in layer {
            watch.check()?;
            if solver.stops(turn) & 1 << lane != 0 {
                results[usize::from(turn.result())] += chance;
                continue;
            }
            while dice.next_path() {
                let next = advised_keep(&solver, turn, roll_new_faces(turn, &mut dice), lane);
                *next.map_or(&mut results[0], |next| states.entry(next).or_default()) += chance * dice.path_chance();
            }
        }
    }
    Ok(Some(Outlook { endings: endings(position, &results), results }))
}

fn advised_keep(solver: &Solver, turn: Turn, roll: [u8; 6], lane: usize) -> Option<Turn> {
    turn.keeps(roll).nth(best_of(turn.keeps(roll).map(|next| solver.solved(next)), lane)?)
}

/// How many dice show each new face, asked a face at a time so that rolls with the same choices are one path.
fn roll_new_faces(turn: Turn, chance: &mut impl Chance) -> [u8; 6] {
    let (mut roll, mut dice) = ([0; 6], turn.dice_left);
    for (face, faces_left) in turn.new_faces().zip((1..=6).rev()) {
        if dice > 0 {
            roll[face as usize] = chance.successes(dice.into(), 1.0 / f64::from(faces_left)) as u8;
            dice -= roll[face as usize];
        }
    }
    roll
}

fn endings(position: &Position, results: &[f64]) -> Vec<(Ending, f64)> {
    let mut endings: Vec<(Ending, f64)> = Vec::new();
    for (result, &chance) in (0..).zip(results).filter(|&(_, &chance)| chance > 0.0) {
        let ending = position.ending(result);
        match endings.iter_mut().find(|(known, _)| *known == ending) {
            Some((_, sum)) => *sum += chance,
            None => endings.push((ending, chance)),
        }
    }
    // Rounding must not make a certainty look like less.
    if let [(_, only)] = endings.as_mut_slice() {
        *only = 1.0;
    }
    endings.sort_by_key(|(ending, _)| ending.worms());
    endings
}
