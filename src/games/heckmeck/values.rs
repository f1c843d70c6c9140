use std::cmp::Ordering;

use super::Goal;

/// Values this close are equal but for rounding.
pub(super) const TIE: f64 = 1e-12;

/// A set of goals, one bit for each lane.
pub(super) type Goals = u128;

/// A value for every goal, padded and aligned for vector instructions.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Values(pub [f64; Goal::COUNT.next_multiple_of(8)]);

impl Values {
    pub fn filled(value: f64) -> Self {
        Self([value; _])
    }

    pub fn from_fn(value: impl Fn(Goal) -> f64) -> Self {
        let mut values = Self::filled(0.0);
        for (goal, lane) in Goal::all().filter_map(|goal| Some((goal, goal.lane()?))) {
            values.0[lane] = value(goal);
        }
        values
    }

    pub fn get(&self, goal: Goal) -> f64 {
        goal.lane().map_or(0.0, |lane| self.0[lane])
    }

    /// Keeps the higher value for each goal.
    pub fn raise(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = higher(*own, other));
    }
}

/// Unlike `f64::max` this has no care for NaN, and so is one instruction.
#[inline(always)]
pub(super) fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Which of the moves is advised for the goal in `lane`. Ties go to more worms, then a higher total, then the first.
pub(super) fn best_of<'a>(moves: impl Iterator<Item = &'a Values>, lane: usize) -> Option<usize> {
    let lanes = [Some(lane), Goal::ExpectedWorms.lane(), Goal::ExpectedTotal.lane()];
    let better_first = |(_, a): &(usize, &Values), (_, b): &(usize, &Values)| {
        let lead = lanes.into_iter().flatten().map(|lane| b.0[lane] - a.0[lane]).find(|lead| lead.abs() > TIE);
        lead.map_or(Ordering::Equal, |lead| lead.total_cmp(&0.0))
    };
    moves.enumerate().min_by(better_first).map(|(index, _)| index)
}
