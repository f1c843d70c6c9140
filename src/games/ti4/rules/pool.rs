//! A handful of dice, and the chances of what they come to.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;

use super::sums::{Sums, most};
use crate::games::ti4::Kind;
use crate::odds::binomial;

/// Units that roll alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub kind: Option<Kind>,
    pub units: u16,
    /// For each unit.
    pub dice: u16,
    /// The least face that hits, after modifiers.
    pub need: i16,
    pub non_fighter: bool,
    /// More hits for a natural 9 or 10.
    pub bonus_hits: u8,
    /// A natural 9 or 10 destroys carried infantry.
    pub kills_cargo: bool,
}

impl Hash for Line {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.units) << 32 | u64::from(self.dice) << 16 | u64::from(self.need as u16));
    }
}

impl Line {
    pub fn hit_chance(&self) -> f64 {
        f64::from((11 - self.need).clamp(0, 10)) / 10.0
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pool {
    /// Room for every group twice, the cannon next door, and a split for each extra die.
    pub lines: ArrayVec<Line, 72>,
    /// How often each miss is rolled again.
    pub rerolls: u8,
    /// After those, the misses that risk nothing are rolled again with this bonus.
    pub safe_reroll: Option<i8>,
    /// Dice that miss by one are counted up to this many.
    pub near_limit: u16,
    /// Whether to note a die that hits with nothing to spare.
    pub notes_bare: bool,
    /// Kills of carried infantry are counted up to this many.
    pub cargo_limit: u16,
}

/// What some dice come to. The pairs are ordinary dice, then those whose hits are non-fighter hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tally {
    pub cargo_kills: u16,
    pub near: [u16; 2],
    pub bare: [bool; 2],
    pub hits: [u16; 2],
}

impl Tally {
    pub(super) fn of_hits(hits: u16) -> Self {
        Self { hits: [hits, 0], ..Self::default() }
    }

    pub fn total(&self) -> u16 {
        self.hits[0] + self.hits[1]
    }
}

pub type Spread = Vec<(Tally, f64)>;

/// Chances under this are dropped as dice are added up. The solver's error bound takes them in.
pub const NEGLIGIBLE: f64 = 1e-18;

impl Pool {
    /// Merges the lines that roll alike, so that pools with the same chances are more often equal.
    pub fn simplify(&mut self) {
        for line in &mut self.lines {
            line.kind = None;
            if self.safe_reroll.is_none() {
                (line.units, line.dice) = (line.units * line.dice, 1);
            }
        }
        self.lines.sort_unstable_by_key(|line| line.need);
        let mut kept = 0;
        for place in 1..self.lines.len() {
            let line = self.lines[place];
            if self.lines[kept] == (Line { units: self.lines[kept].units, ..line }) {
                self.lines[kept].units += line.units;
            } else {
                kept += 1;
                self.lines[kept] = line;
            }
        }
        self.lines.truncate(kept + 1);
    }

    /// Whether a line's dice can only hit or miss, each by itself.
    pub(super) fn is_plain(&self, line: &Line) -> bool {
        let lone_die = self.safe_need(line).is_none_or(|need| line.dice == 1 && need > 1);
        line.bonus_hits == 0 && !line.kills_cargo && self.near_limit == 0 && !self.notes_bare && lone_die
    }

    pub(super) fn plain_chance(&self, line: &Line) -> f64 {
        let once = line.hit_chance();
        (0..self.rerolls).fold(once, |chance, _| chance + (1.0 - chance) * once)
    }

    pub(super) fn only_hits_or_misses(&self) -> bool {
        self.lines.iter().all(|line| !line.non_fighter && self.is_plain(line))
    }

    /// The chance of each number of hits of one sort from the plain lines, and the number that the first stands for.
    pub(super) fn plain_hits(&self, non_fighter: bool) -> (u16, Vec<f64>) {
        let lines = self.lines.iter().filter(|line| line.non_fighter == non_fighter && self.is_plain(line));
        let mut chances =
            Vec::with_capacity(lines.clone().map(|line| usize::from(line.units * line.dice)).sum::<usize>() + 1);
        chances.push(1.0);
        let mut least = 0;
        for line in lines {
            let (dice, hit) = (line.units * line.dice, self.plain_chance(line));
            if dice > 32 {
                chances = convolve(&chances, &binomial(dice.into(), hit));
            } else {
                (0..dice).for_each(|_| add_die(&mut chances, hit));
            }
            while chances.pop_if(|chance| *chance < NEGLIGIBLE).is_some() {}
            if chances[0] < NEGLIGIBLE {
                let unlikely = chances.iter().take_while(|&&chance| chance < NEGLIGIBLE).count();
                least += chances.drain(..unlikely).len() as u16;
            }
        }
        (least, chances)
    }

    /// Roughly the multiplications that [`Self::outcomes`] needs for the lines that are not plain.
    pub fn work(&self) -> u64 {
        let dice = |wanted: &dyn Fn(&Line) -> bool| {
            self.lines.iter().filter(|line| wanted(line)).map(|line| u64::from(line.units * line.dice)).sum::<u64>()
        };
        let uneven = dice(&|line| !self.is_plain(line));
        if uneven == 0 {
            return 0;
        }
        // Counts more than eight standard deviations from the mean are dropped.
        let likely = |dice: u64| dice.min(8 * dice.isqrt()) + 1;
        let marks =
            likely(uneven).min(u64::from(self.near_limit) + 1) * likely(uneven).min(u64::from(self.cargo_limit) + 1);
        // Dice that are rerolled only beside a hit are added up one by one, each time from the start.
        let one_by_one = self.lines.iter().filter(|_| self.safe_reroll.is_some()).map(|line| u64::from(line.dice));
        one_by_one.map(|dice| 100 * dice * likely(dice)).sum::<u64>()
            + 2 * uneven
                * likely(dice(&|line| !line.non_fighter))
                * likely(dice(&|line| line.non_fighter))
                * marks
                * (1 + u64::from(self.notes_bare))
    }

    /// Every tally with its chance, in a fixed order.
    pub fn outcomes(&self) -> Spread {
        let spread = |sort: usize| -> Spread {
            let (least, chances) = self.plain_hits(sort == 1);
            let tally = |hits| Tally { hits: if sort == 0 { [hits, 0] } else { [0, hits] }, ..Tally::default() };
            (least..).map(tally).zip(chances).collect()
        };
        if self.only_hits_or_misses() {
            return spread(0);
        }
        let uneven = self.lines.iter().filter(|line| !self.is_plain(line));
        let mut parts: Vec<_> = uneven.map(|line| self.piece(line)).collect();
        parts.extend([(spread(1), 1), (spread(0), 1)]);
        // Runs are cheap to lengthen and dear to multiply.
        parts.sort_by_key(|(part, _)| most(part).hits[1] > 0);
        Sums::of(self, &parts.iter().map(|(part, times)| (part, *times)).collect::<Vec<_>>())
    }

    /// The same dice, noting nothing but the number of hits.
    pub fn unmarked(&self) -> Self {
        let mut pool = Self { near_limit: 0, notes_bare: false, ..self.clone() };
        pool.lines.iter_mut().for_each(|line| (line.non_fighter, line.kills_cargo) = (false, false));
        pool.simplify();
        pool
    }

    #[inline]
    pub(super) fn join(&self, a: Tally, b: Tally) -> Tally {
        Tally {
            cargo_kills: (a.cargo_kills + b.cargo_kills).min(self.cargo_limit),
            near: [(a.near[0] + b.near[0]).min(self.near_limit), (a.near[1] + b.near[1]).min(self.near_limit)],
            bare: [a.bare[0] | b.bare[0], a.bare[1] | b.bare[1]],
            hits: [a.hits[0] + b.hits[0], a.hits[1] + b.hits[1]],
        }
    }

    fn add(&self, a: &Spread, b: &Spread) -> Spread {
        Sums::of(self, &[(a, 1), (b, 1)])
    }

    /// What one face of a line's die comes to.
    #[inline]
    pub(super) fn face(&self, line: &Line, need: i16, face: i16) -> Tally {
        let sort = usize::from(line.non_fighter);
        let mut tally = Tally { cargo_kills: (line.kills_cargo && face >= 9).into(), ..Tally::default() };
        tally.hits[sort] = u16::from(face >= need) + if face >= 9 { line.bonus_hits.into() } else { 0 };
        tally.near[sort] = u16::from(face + 1 == need).min(self.near_limit);
        tally.bare[sort] = self.notes_bare && face == need;
        tally
    }

    /// The face that a safe reroll needs.
    pub(super) fn safe_need(&self, line: &Line) -> Option<i16> {
        self.safe_reroll.map(|bonus| line.need - i16::from(bonus))
    }

    /// One die after the ordinary rerolls: the faces that score, and those that do not.
    fn faces(&self, line: &Line, need: i16, rerolls: u8) -> [Spread; 2] {
        let (scoring, missing): (Vec<_>, Vec<_>) =
            (1..=10).map(|face| self.face(line, need, face)).partition(|tally| tally.total() > 0);
        let miss = missing.len() as f64 / 10.0;
        let tries: f64 = (0..=rerolls).map(|misses| miss.powi(misses.into())).sum();
        [(scoring, tries), (missing, miss.powi(rerolls.into()))]
            .map(|(faces, rolled)| tidied(faces.into_iter().map(|face| (face, rolled / 10.0)).collect()))
    }

    /// The smallest part of a line that is independent of the rest, a die or a unit, and how many there are.
    fn piece(&self, line: &Line) -> (Spread, u16) {
        let [scoring, missing] = self.faces(line, line.need, self.rerolls);
        let none = || vec![(Tally::default(), 1.0)];
        let dice = line.units * line.dice;
        let Some(need) = self.safe_need(line) else { return ([scoring, missing].concat(), dice) };
        let miss: f64 = missing.iter().map(|&(_, chance)| chance).sum();
        let rerolled: Spread =
            self.faces(line, need, 0).concat().into_iter().map(|(face, chance)| (face, chance * miss)).collect();
        let either = [&scoring[..], &rerolled].concat();
        if need <= 1 || miss.powi(line.dice.into()) < NEGLIGIBLE {
            return match tidied(either)[..] {
                [(none, _), (one, chance)] if none == Tally::default() && one == Tally::of_hits(1) => {
                    let all = (0..).map(Tally::of_hits).zip(binomial(dice.into(), chance));
                    (all.filter(|&(_, chance)| chance >= NEGLIGIBLE).collect(), 1)
                }
                ref die => (die.to_vec(), dice),
            };
        }
        // Misses are rerolled only beside a hit, so follow the dice with a hit so far apart from those without.
        let (mut scored, mut waiting) = (Spread::new(), none());
        for _ in 0..line.dice {
            scored = tidied([self.add(&scored, &either), self.add(&waiting, &scoring)].concat());
            waiting = self.add(&waiting, &rerolled);
        }
        (tidied([scored, Sums::of(self, &[(&missing, line.dice)])].concat()), line.units)
    }
}

fn add_die(chances: &mut Vec<f64>, hit: f64) {
    let mut carried = 0.0;
    for chance in chances.iter_mut() {
        (*chance, carried) = (*chance * (1.0 - hit) + carried, *chance * hit);
    }
    chances.push(carried);
}

fn convolve(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; a.len() + b.len() - 1];
    for (shift, &weight) in b.iter().enumerate().filter(|&(_, &weight)| weight >= NEGLIGIBLE) {
        sum[shift..].iter_mut().zip(a).for_each(|(sum, a)| *sum += weight * a);
    }
    sum
}

/// Adds up equal tallies.
fn tidied(mut spread: Spread) -> Spread {
    spread.sort_by_key(|&(tally, _)| (Tally { hits: [0, tally.hits[1]], ..tally }, tally.hits[0]));
    let alike =
        spread.chunk_by(|a, b| a.0 == b.0).map(|alike| (alike[0].0, alike.iter().map(|&(_, chance)| chance).sum()));
    alike.filter(|&(_, chance)| chance > 0.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_with_very_many_dice_always_gets_its_safe_reroll() {
        let line = Line { units: 1, dice: 200, need: 7, ..Line::default() };
        let pool = Pool { lines: [line].into_iter().collect(), safe_reroll: Some(1), ..Pool::default() };
        let mean: f64 = pool.outcomes().iter().map(|(tally, chance)| f64::from(tally.total()) * chance).sum();
        assert!((mean - 200.0 * (0.4 + 0.6 * 0.5)).abs() < 1e-9);
    }
}
