//! Plays turns with random dice, following the advice for each goal. Goals share a turn until their advice parts.

use arrayvec::ArrayVec;

use super::face::tally;
use super::solver::Solver;
use super::values::{Goals, Values, best_of};
use super::{Face, Goal, HIGHEST_TOTAL, Odds, Position, Turn};
use crate::games::SolveError;
use crate::odds::{Method, Sampler, Simulation, Watch};

/// For each goal's lane, how many turns ended with each result.
type Results = Vec<[u64; HIGHEST_TOTAL as usize + 1]>;

/// Plays the turn out many times for every goal, each following its own advice.
pub fn simulate(position: &Position, simulation: Simulation, watch: &Watch) -> Result<Odds, SolveError> {
    position.check()?;
    let mut solver = Solver::new(position);
    let exact = Odds::exact(position, &mut solver);
    let player = Player::new(position, &exact, solver);
    let results = simulation.run(
        watch,
        || vec![[0; _]; Goal::COUNT],
        |results, dice| player.play(results, dice),
        |mut all: Results, more| {
            all.as_flattened_mut().iter_mut().zip(more.as_flattened()).for_each(|(all, more)| *all += more);
            all
        },
    )?;
    let mean = |goal: Goal| {
        let counts = goal.lane().into_iter().flat_map(|lane| (0..).zip(results[lane]));
        let sum: f64 = counts.map(|(result, count)| count as f64 * player.solver.payoff(result).get(goal)).sum();
        sum / simulation.trials.max(1) as f64
    };
    let method = Method::Simulated { trials: simulation.trials };
    Ok(Odds { method, values: Box::new(Values::from_fn(mean)), ..exact })
}

struct Player {
    solver: Solver,
    start: Turn,
    roll: Option<[u8; 6]>,
    /// The goals that can still be reached. The others score nothing however they are played.
    goals: Goals,
    /// For each state, the goals for which the advice is to stop.
    stops: foldhash::HashMap<Turn, Goals>,
}

impl Player {
    fn new(position: &Position, exact: &Odds, mut solver: Solver) -> Self {
        let in_reach = Goal::all().filter(|&goal| !exact.is_out_of_reach(goal));
        let goals = in_reach.filter_map(Goal::lane).map(|lane| 1 << lane).sum();
        let start = position.turn();
        let stops = solver.states().into_iter().chain([start]).map(|turn| (turn, solver.stops(turn))).collect();
        Self { solver, start, roll: position.roll_counts(), goals, stops }
    }

    fn play(&self, results: &mut Results, dice: &mut Sampler) {
        match self.roll {
            Some(roll) => self.keep(self.start, roll, self.goals, results, dice),
            None => self.stop_or_roll(self.start, self.goals, results, dice),
        }
    }

    fn stop_or_roll(&self, turn: Turn, goals: Goals, results: &mut Results, dice: &mut Sampler) {
        let stopping = if turn.can_roll() { goals & self.stops[&turn] } else { goals };
        lanes(stopping).for_each(|lane| results[lane][usize::from(turn.result())] += 1);
        if goals != stopping {
            let roll = tally((0..turn.dice_left).map(|_| Face::roll(dice)));
            self.keep(turn, roll, goals & !stopping, results, dice);
        }
    }

    fn keep(&self, turn: Turn, roll: [u8; 6], goals: Goals, results: &mut Results, dice: &mut Sampler) {
        let keeps: ArrayVec<_, 6> = turn.keeps(roll).map(|next| (next, self.solver.solved(next))).collect();
        let mut followers = [0; 6];
        for lane in lanes(goals) {
            match best_of(keeps.iter().map(|&(_, values)| values), lane) {
                Some(best) => followers[best] |= 1 << lane,
                None => results[lane][0] += 1,
            }
        }
        for (&(next, _), goals) in keeps.iter().zip(followers).filter(|&(_, goals)| goals != 0) {
            self.stop_or_roll(next, goals, results, dice);
        }
    }
}

fn lanes(mut goals: Goals) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = goals.trailing_zeros() as usize;
        goals &= goals.checked_sub(1)?;
        Some(lane)
    })
}
