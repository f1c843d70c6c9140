//! The one source of chance that rule steps see. [`Explorer`] lists every answer and [`Sampler`] draws one, so the
//! exact solvers and the simulators share a single copy of the rules.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Answers the random questions that a rule step asks.
pub trait Chance {
    /// An index into `weights`, which sum to 1.
    fn pick(&mut self, weights: &[f64]) -> usize;

    /// How many of `trials` independent tries succeed.
    fn successes(&mut self, trials: u32, chance: f64) -> u32;

    fn happens(&mut self, chance: f64) -> bool {
        self.successes(1, chance) == 1
    }
}

/// The chances of 0 to `trials` successes.
pub fn binomial(trials: u32, chance: f64) -> Vec<f64> {
    let trials = trials as usize;
    let mut weights = vec![0.0; trials + 1];
    // Working outward from the mode cannot underflow where the mass is.
    let mode = (((trials + 1) as f64 * chance) as usize).min(trials);
    weights[mode] = 1.0;
    for k in mode..trials {
        weights[k + 1] = weights[k] * (trials - k) as f64 * chance / ((k + 1) as f64 * (1.0 - chance));
    }
    for k in (0..mode).rev() {
        weights[k] = weights[k + 1] * (k + 1) as f64 * (1.0 - chance) / ((trials - k) as f64 * chance);
    }
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

/// Lists the outcomes of a step by running it once for each sequence of answers.
///
/// ```
/// use oddsmith::odds::{Chance, Explorer};
///
/// let (mut dice, mut mean) = (Explorer::default(), 0.0);
/// while dice.next_path() {
///     let hits = dice.successes(2, 0.5) + dice.successes(1, 0.25);
///     mean += f64::from(hits) * dice.path_chance();
/// }
/// assert!((mean - 1.25).abs() < 1e-12);
/// ```
#[derive(Debug, Default)]
pub struct Explorer {
    /// The weights of every open question, end to end.
    weights: Vec<f64>,
    questions: Vec<Question>,
    asked: usize,
    started: bool,
}

#[derive(Debug)]
struct Question {
    start: usize,
    end: usize,
    answer: usize,
    is_choice: bool,
}

/// One answer on a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fork {
    pub answer: usize,
    /// A player's choice has none.
    pub chance: Option<f64>,
}

impl Explorer {
    /// Moves on to the next sequence of answers. After the last it returns false and is ready for another step.
    pub fn next_path(&mut self) -> bool {
        self.asked = 0;
        if !self.started {
            self.started = true;
            return true;
        }
        while let Some(question) = self.questions.last_mut() {
            if let Some(answer) = (question.answer + 1..question.end).find(|&answer| self.weights[answer] > 0.0) {
                question.answer = answer;
                return true;
            }
            self.weights.truncate(question.start);
            self.questions.pop();
        }
        self.started = false;
        false
    }

    /// The chance of the answers given since [`Self::next_path`].
    pub fn path_chance(&self) -> f64 {
        self.questions[..self.asked].iter().map(|question| self.weights[question.answer]).product()
    }

    /// The answers given since [`Self::next_path`].
    pub fn path(&self) -> impl Iterator<Item = Fork> {
        let fork = |question: &Question| Fork {
            answer: question.answer - question.start,
            chance: (!question.is_choice).then(|| self.weights[question.answer]),
        };
        self.questions[..self.asked].iter().map(fork)
    }

    /// One of a player's `options`. Each is tried in turn, and none changes the path's chance.
    pub fn choose(&mut self, options: usize) -> usize {
        let answer = self.pick_with(|list| list.extend(std::iter::repeat_n(1.0, options)));
        self.questions[self.asked - 1].is_choice = true;
        answer
    }

    /// As [`Chance::pick`], for weights that are costly to work out: `list` appends them, on the first visit only.
    pub fn pick_with(&mut self, list: impl FnOnce(&mut Vec<f64>)) -> usize {
        if self.asked == self.questions.len() {
            let start = self.weights.len();
            list(&mut self.weights);
            let end = self.weights.len();
            let answer = (start..end).find(|&answer| self.weights[answer] > 0.0).unwrap_or(start);
            self.questions.push(Question { start, end, answer, is_choice: false });
        }
        let question = &self.questions[self.asked];
        self.asked += 1;
        question.answer - question.start
    }
}

impl Chance for Explorer {
    fn pick(&mut self, weights: &[f64]) -> usize {
        self.pick_with(|list| list.extend_from_slice(weights))
    }

    fn successes(&mut self, trials: u32, chance: f64) -> u32 {
        self.pick_with(|list| list.extend(binomial(trials, chance))) as u32
    }
}

/// Draws answers at random. One seed gives the same draws on every platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sampler(Xoshiro256PlusPlus);

impl Sampler {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The odds of `chance`, as [`Self::passes`] takes them.
    #[inline]
    pub fn bar(chance: f64) -> u64 {
        (chance * (1u64 << 53) as f64) as i64 as u64
    }

    /// One try against a [bar](Self::bar).
    #[inline]
    pub fn passes(&mut self, bar: u64) -> bool {
        self.0.random::<u64>() >> 11 < bar
    }

    /// A face from 1 to `sides`.
    pub fn die(&mut self, sides: u32) -> u32 {
        self.0.random_range(1..=sides)
    }
}

impl Chance for Sampler {
    fn pick(&mut self, weights: &[f64]) -> usize {
        let mut left: f64 = self.0.random();
        let passed = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        // Rounding can leave the sum a hair under 1.
        passed.or_else(|| weights.iter().rposition(|&weight| weight > 0.0)).unwrap_or(0)
    }

    fn successes(&mut self, trials: u32, chance: f64) -> u32 {
        // One draw serves two tries, at a grain of 2⁻³².
        let bar = (chance * (1u64 << 32) as f64 + 0.5) as i64 as u64;
        let mut successes = 0;
        for pair in 0..trials.div_ceil(2) {
            let draw: u64 = self.0.random();
            successes +=
                u32::from(draw >> 32 < bar) + u32::from((draw & u64::from(u32::MAX) < bar) & (2 * pair + 1 < trials));
        }
        successes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binomial_matches_counting_and_survives_the_extremes() {
        let close = |got: Vec<f64>, want: &[f64]| got.iter().zip(want).all(|(got, want)| (got - want).abs() < 1e-15);
        assert!(close(binomial(3, 0.5), &[0.125, 0.375, 0.375, 0.125]));
        assert_eq!(binomial(2, 0.0), [1.0, 0.0, 0.0]);
        assert_eq!(binomial(2, 1.0), [0.0, 0.0, 1.0]);
        assert_eq!(binomial(0, 0.3), [1.0]);
        let mean: f64 = binomial(2000, 0.9).iter().enumerate().map(|(k, weight)| k as f64 * weight).sum();
        assert!((mean - 1800.0).abs() < 1e-9);
    }

    #[test]
    fn the_explorer_skips_impossible_answers_and_can_be_reused() {
        let mut dice = Explorer::default();
        for _ in 0..2 {
            let mut seen = Vec::new();
            while dice.next_path() {
                let first = dice.pick(&[0.0, 0.25, 0.0, 0.75]);
                let second = first == 3 && dice.happens(0.5);
                seen.push((first, second, dice.path_chance()));
            }
            assert_eq!(seen, [(1, false, 0.25), (3, false, 0.375), (3, true, 0.375)]);
        }
    }
}
