use super::solver::Solver;
use super::values::{TIE, Values, best_of};
use super::{Ending, Goal, Move, Position, Turn};
use crate::games::SolveError;
use crate::odds::{Method, Watch};

/// The value of a position, and of each move in it, for every goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub method: Method,
    pub turn: Turn,
    /// What stopping now gives, or the bust after a dead roll. `None` when the turn cannot end here.
    pub ending: Option<Ending>,
    /// The chance that the next roll is dead, when rolling is a move.
    pub dead_roll_chance: Option<f64>,
    pub(super) values: Box<Values>,
    /// Exact even in a simulation, since they are the advice that it follows.
    pub(super) moves: Vec<(Move, Values)>,
}

/// A legal move, judged for one goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub action: Move,
    pub value: f64,
    /// How much less it is worth than the best move: exactly 0 when it is as good.
    pub cost: f64,
}

/// The exact value of the position and of each legal move, for every goal at once.
pub fn solve(position: &Position, watch: &Watch) -> Result<Odds, SolveError> {
    position.check()?;
    watch.check()?;
    Ok(Odds::exact(position, &mut Solver::new(position)))
}

impl Odds {
    pub(super) fn exact(position: &Position, solver: &mut Solver) -> Self {
        let turn = position.turn();
        let roll = position.roll_counts().unwrap_or_default();
        let value_of = |action| match action {
            Move::Stop => (action, solver.payoff(turn.result()).clone()),
            Move::Roll => (action, solver.roll(turn)),
            Move::Keep(face) => {
                let next = turn.keep(face, roll[face as usize]);
                solver.solve(next);
                (action, solver.solved(next).clone())
            }
        };
        let moves: Vec<_> = position.moves().into_iter().map(value_of).collect();

        let mut values = Box::new(moves.first().map_or(solver.payoff(0), |(_, values)| values).clone());
        moves.iter().for_each(|(_, other)| values.raise(other));
        let allows = |wanted| moves.iter().any(|&(action, _)| action == wanted);
        let result = if moves.is_empty() { Some(0) } else { allows(Move::Stop).then(|| turn.result()) };
        Self {
            method: Method::EXACT,
            turn,
            ending: result.map(|result| position.ending(result)),
            dead_roll_chance: allows(Move::Roll).then(|| turn.dead_roll_chance()),
            values,
            moves,
        }
    }

    /// The goal's value under its own best play.
    pub fn value(&self, goal: Goal) -> f64 {
        self.values.get(goal)
    }

    /// The goal's value after a move. `None` if the move is not legal.
    pub fn value_of(&self, action: Move, goal: Goal) -> Option<f64> {
        self.moves.iter().find(|(legal, _)| *legal == action).map(|(_, values)| values.get(goal))
    }

    /// The roll on the table shows no new face.
    pub fn is_dead_roll(&self) -> bool {
        self.moves.is_empty()
    }

    /// No way of playing reaches the goal's total.
    pub fn is_out_of_reach(&self, goal: Goal) -> bool {
        goal.target().is_some() && self.moves.iter().all(|(_, values)| values.get(goal) == 0.0)
    }

    /// `None` after a dead roll, and for a total that is out of reach.
    pub fn best_move(&self, goal: Goal) -> Option<Move> {
        self.choices(goal).first().filter(|_| !self.is_out_of_reach(goal)).map(|choice| choice.action)
    }

    /// Every legal move, the best first.
    pub fn choices(&self, goal: Goal) -> Vec<Choice> {
        let Some(lane) = goal.lane() else { return Vec::new() };
        let mut open: Vec<_> = self.moves.iter().collect();
        let mut choices: Vec<Choice> = Vec::new();
        while let Some(best) = best_of(open.iter().map(|(_, values)| values), lane) {
            let (action, values) = open.remove(best);
            let value = values.0[lane];
            let cost = choices.first().map_or(0.0, |best| best.value - value);
            choices.push(Choice { action: *action, value, cost: if cost > TIE { cost } else { 0.0 } });
        }
        choices
    }
}
