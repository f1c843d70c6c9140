//! Throwing a pool of dice: in every way for the exact solver, or at random for the simulator.

use super::hits::Batch;
use super::pool::{Line, Pool, Tally};
use super::throw::Throw;
use crate::odds::{Chance, Explorer, Sampler};

/// A source of chance that can also throw a whole pool of dice.
pub trait Roller: Chance {
    fn throw(&mut self, pool: &Pool) -> Tally;

    /// One of the options of a side that plays freely.
    fn decide(&mut self, options: usize) -> usize;
}

impl Roller for Explorer {
    fn throw(&mut self, pool: &Pool) -> Tally {
        let outcomes = pool.outcomes();
        outcomes[self.pick_with(|weights| weights.extend(outcomes.iter().map(|&(_, chance)| chance)))].0
    }

    fn decide(&mut self, options: usize) -> usize {
        self.choose(options)
    }
}

#[inline]
fn count_hits(dice: &mut Sampler, bars: impl Iterator<Item = u64>) -> u16 {
    bars.map(|bar| u16::from(dice.passes(bar))).sum()
}

/// It throws real faces, so that the simulator checks the pool's sums as well.
impl Roller for Sampler {
    fn throw(&mut self, pool: &Pool) -> Tally {
        let mut sum = Tally::default();
        for line in &pool.lines {
            if pool.is_plain(line) {
                sum.hits[usize::from(line.non_fighter)] += count_hits(self, pool.bars(line));
                continue;
            }
            for _ in 0..line.units {
                let (mut scored, mut missed, mut misses) = (Tally::default(), Tally::default(), 0);
                for _ in 0..line.dice {
                    let mut face = || pool.face(line, line.need, self.die(10) as i16);
                    let die = (0..pool.rerolls).fold(face(), |die, _| if die.total() > 0 { die } else { face() });
                    let pile = if die.total() > 0 { &mut scored } else { &mut missed };
                    *pile = pool.join(*pile, die);
                    misses += u16::from(die.total() == 0);
                }
                if let Some(need) = pool.safe_need(line).filter(|&need| need <= 1 || misses < line.dice) {
                    missed = (0..misses)
                        .fold(Tally::default(), |sum, _| pool.join(sum, pool.face(line, need, self.die(10) as i16)));
                }
                sum = pool.join(sum, pool.join(scored, missed));
            }
        }
        sum
    }

    fn decide(&mut self, _: usize) -> usize {
        0
    }
}

impl Pool {
    /// One for each die of a plain line.
    #[inline]
    fn bars(&self, line: &Line) -> impl Iterator<Item = u64> + use<> {
        std::iter::repeat_n(Sampler::bar(self.plain_chance(line)), usize::from(line.units * line.dice))
    }

    /// If the dice only make ordinary hits or miss: the bar of each, in the order in which they are thrown.
    fn plain_bars(&self) -> Option<Vec<u64>> {
        self.only_hits_or_misses().then(|| self.lines.iter().flat_map(|line| self.bars(line)).collect())
    }
}

/// The dice of a [final](Throw::is_final) throw, kept to be thrown again and again.
pub enum Handful {
    /// Dice that hit or miss, and the batch for each number of hits.
    Plain(Vec<u64>, Vec<Batch>),
    Other(Box<Throw>),
}

impl Handful {
    /// Gives nothing if a card would act on the dice.
    pub fn of(throw: Throw) -> Option<Self> {
        throw.is_final().then(|| match throw.pool.plain_bars() {
            Some(bars) => {
                let batches = (0..=bars.len() as u16).map(|hits| throw.batch(Tally::of_hits(hits)));
                Self::Plain(bars, batches.collect())
            }
            None => Self::Other(Box::new(throw)),
        })
    }

    #[inline]
    pub fn throw(&self, dice: &mut Sampler) -> Batch {
        match self {
            Self::Plain(bars, batches) => batches[usize::from(count_hits(dice, bars.iter().copied()))],
            Self::Other(throw) => throw.batch(dice.throw(&throw.pool)),
        }
    }
}
