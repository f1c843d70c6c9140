//! Backward induction over the states of a turn, carrying every goal through one pass.

use arrayvec::ArrayVec;
use foldhash::HashMap;
use pulp::Arch;

use super::values::{Goals, Values, best_of, higher};
use super::{Goal, HIGHEST_TOTAL, MOST_DICE, Position, Turn};

/// Enough for a whole turn, so that the table is never moved.
const MOST_STATES: usize = 1500;

/// The value of every state that can follow a position.
pub(super) struct Solver {
    /// The payoffs of the results 0 to 40, then the value of each state that can roll.
    values: Vec<Values>,
    places: HashMap<Turn, usize>,
    /// Working room for each face of a roll.
    spare: Vec<Values>,
    arch: Arch,
}

/// The places in `values` of keeping 1, 2, … dice of one face.
type Counts = ArrayVec<usize, { MOST_DICE as usize }>;

impl Solver {
    pub fn new(position: &Position) -> Self {
        let payoffs = (0..=HIGHEST_TOTAL).map(|result| {
            let ending = position.ending(result);
            Values::from_fn(|goal| goal.payoff(result, ending))
        });
        let mut values = Vec::with_capacity(MOST_STATES);
        values.extend(payoffs);
        Self { values, places: HashMap::default(), spare: vec![Values::filled(0.0); 6], arch: Arch::new() }
    }

    pub fn payoff(&self, result: u8) -> &Values {
        &self.values[usize::from(result)]
    }

    /// The value of a state that an earlier call has reached.
    pub fn solved(&self, turn: Turn) -> &Values {
        if turn.can_roll() { &self.values[self.places[&turn]] } else { self.payoff(turn.result()) }
    }

    /// The states reached so far that can roll.
    pub fn states(&self) -> Vec<Turn> {
        self.places.keys().copied().collect()
    }

    /// Solves a state in which something is kept, and gives its place in `values`.
    pub fn solve(&mut self, turn: Turn) -> usize {
        if !turn.can_roll() {
            return turn.result().into();
        }
        if let Some(&place) = self.places.get(&turn) {
            return place;
        }
        let mut best = self.roll(turn);
        best.raise(self.payoff(turn.result()));
        self.values.push(best);
        self.places.insert(turn, self.values.len() - 1);
        self.values.len() - 1
    }

    /// The goals for which the advice is to stop.
    pub fn stops(&mut self, turn: Turn) -> Goals {
        if !turn.can_stop() {
            return 0;
        }
        if !turn.can_roll() {
            return Goals::MAX;
        }
        let roll = self.roll(turn);
        let moves = [self.payoff(turn.result()), &roll];
        (0..Goal::COUNT).filter(|&lane| best_of(moves.into_iter(), lane) == Some(0)).map(|lane| 1 << lane).sum()
    }

    /// The value of rolling, and playing on as well as possible.
    pub fn roll(&mut self, turn: Turn) -> Values {
        let mut counts = |face| (1..=turn.dice_left).map(|count| self.solve(turn.keep(face, count))).collect();
        let keeps: ArrayVec<Counts, 6> = turn.new_faces().map(&mut counts).collect();

        let mut old_face_ways = [1.0; MOST_DICE as usize + 1];
        for dice in 1..old_face_ways.len() {
            old_face_ways[dice] = old_face_ways[dice - 1] * f64::from(turn.faces_kept());
        }
        let dice = usize::from(turn.dice_left);
        let dead = Values(self.payoff(0).0.map(|payoff| payoff * old_face_ways[dice]));
        let mut rolls = Rolls { values: &self.values, arch: self.arch, old_face_ways, sum: dead };
        rolls.add(&keeps, dice, 1, &Values::filled(f64::NEG_INFINITY), &mut self.spare);

        let each = 6f64.powi(turn.dice_left.into()).recip();
        Values(rolls.sum.0.map(|sum| sum * each))
    }
}

/// Sums the best keep over all rolls, each weighted by the number of ways to roll it.
struct Rolls<'a> {
    values: &'a [Values],
    arch: Arch,
    /// The ways for so many dice all to show faces that are already kept. Such rolls are counted together.
    old_face_ways: [f64; MOST_DICE as usize + 1],
    sum: Values,
}

impl Rolls<'_> {
    /// Adds the rolls in which some of the remaining `dice` show the faces of `keeps`. The dice dealt with so far
    /// can fall in `ways` ways and offer `best`, so each roll costs one comparison however many faces it shows.
    fn add(&mut self, keeps: &[Counts], dice: usize, ways: u32, best: &Values, spare: &mut [Values]) {
        let Some((with_face, spare)) = spare.split_first_mut() else { return };
        for (face, counts) in keeps.iter().enumerate() {
            let later_faces = &keeps[face + 1..];
            let mut ways = ways;
            for (count, &place) in (1..=dice).zip(counts) {
                let rest = dice - count;
                ways = ways * (rest as u32 + 1) / count as u32;
                let weight = f64::from(ways) * self.old_face_ways[rest];
                let (keep, sum) = (&self.values[place], &mut self.sum);
                self.arch.dispatch(|| add_better(best, keep, weight, with_face, sum));
                if rest > 0 && !later_faces.is_empty() {
                    self.add(later_faces, rest, ways, with_face, spare);
                }
            }
        }
    }
}

#[inline(always)]
fn add_better(first: &Values, second: &Values, weight: f64, better: &mut Values, sum: &mut Values) {
    for lane in 0..sum.0.len() {
        better.0[lane] = higher(first.0[lane], second.0[lane]);
        sum.0[lane] += weight * better.0[lane];
    }
}
