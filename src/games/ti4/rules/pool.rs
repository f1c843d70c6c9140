//! A handful of dice, and the chances of what they come to.

use std::cmp::Ordering;

use arrayvec::ArrayVec;
use foldhash::HashMap;

use super::fight::Roller;
use crate::games::ti4::Kind;
use crate::odds::{Chance, Explorer, Sampler, binomial};

/// Units that roll alike.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    pub fn total(&self) -> u16 {
        self.hits[0] + self.hits[1]
    }
}

type Spread = Vec<(Tally, f64)>;

/// Chances under this are dropped as dice are added up. The solver's error bound takes them in.
const NEGLIGIBLE: f64 = 1e-18;

impl Pool {
    /// Whether a line's dice can only hit or miss, each by itself.
    fn is_plain(&self, line: &Line) -> bool {
        let lone_die = self.safe_reroll.is_none_or(|bonus| line.dice == 1 && line.need - i16::from(bonus) > 1);
        line.bonus_hits == 0 && !line.kills_cargo && self.near_limit == 0 && !self.notes_bare && lone_die
    }

    fn plain_chance(&self, line: &Line) -> f64 {
        let once = line.hit_chance();
        (0..self.rerolls).fold(once, |chance, _| chance + (1.0 - chance) * once)
    }

    /// The chance of each number of hits of one sort from the plain lines, and the number that the first stands for.
    fn plain_hits(&self, non_fighter: bool) -> (u16, Vec<f64>) {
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
            let unlikely = chances.iter().take_while(|&&chance| chance < NEGLIGIBLE).count();
            chances.drain(..unlikely);
            least += unlikely as u16;
        }
        (least, chances)
    }

    /// Every tally with its chance, in a fixed order.
    pub fn outcomes(&self) -> Spread {
        let spread = |sort: usize| -> Spread {
            let (least, chances) = self.plain_hits(sort == 1);
            let tally = |hits| Tally { hits: if sort == 0 { [hits, 0] } else { [0, hits] }, ..Tally::default() };
            (least..).map(tally).zip(chances).collect()
        };
        let mut outcomes = spread(0);
        if self.lines.iter().any(|line| line.non_fighter) {
            let aimed = spread(1);
            outcomes = self.pairs(&aimed, &outcomes).collect();
        }
        for line in self.lines.iter().filter(|line| !self.is_plain(line)) {
            let unit = self.unit_outcomes(line);
            outcomes = (0..line.units).fold(outcomes, |sum, _| self.add(&sum, &unit));
        }
        outcomes
    }

    fn join(&self, a: Tally, b: Tally) -> Tally {
        Tally {
            cargo_kills: a.cargo_kills + b.cargo_kills,
            near: [0, 1].map(|sort| (a.near[sort] + b.near[sort]).min(self.near_limit)),
            bare: [0, 1].map(|sort| a.bare[sort] || b.bare[sort]),
            hits: [0, 1].map(|sort| a.hits[sort] + b.hits[sort]),
        }
    }

    fn pairs<'a>(&'a self, a: &'a Spread, b: &'a Spread) -> impl Iterator<Item = (Tally, f64)> + 'a {
        let pairs = a.iter().flat_map(move |&(a, p)| b.iter().map(move |&(b, q)| (self.join(a, b), p * q)));
        pairs.filter(|&(_, chance)| chance >= NEGLIGIBLE)
    }

    fn add(&self, a: &Spread, b: &Spread) -> Spread {
        merged(self.pairs(a, b))
    }

    /// One die after the ordinary rerolls: the faces that score, and those that do not.
    fn faces(&self, line: &Line, need: i16, rerolls: u8) -> [Spread; 2] {
        let sort = usize::from(line.non_fighter);
        let tally = |face: i16| {
            let mut tally = Tally { cargo_kills: (line.kills_cargo && face >= 9).into(), ..Tally::default() };
            tally.hits[sort] = u16::from(face >= need) + if face >= 9 { line.bonus_hits.into() } else { 0 };
            tally.near[sort] = u16::from(face + 1 == need).min(self.near_limit);
            tally.bare[sort] = self.notes_bare && face == need;
            tally
        };
        let (scoring, missing): (Vec<_>, Vec<_>) = (1..=10).map(tally).partition(|tally| tally.total() > 0);
        let miss = missing.len() as f64 / 10.0;
        let tries: f64 = (0..=rerolls).map(|misses| miss.powi(misses.into())).sum();
        [(scoring, tries), (missing, miss.powi(rerolls.into()))]
            .map(|(faces, rolled)| merged(faces.into_iter().map(|face| (face, rolled / 10.0))))
    }

    /// The dice of one unit.
    fn unit_outcomes(&self, line: &Line) -> Spread {
        let [scoring, missing] = self.faces(line, line.need, self.rerolls);
        let none = || vec![(Tally::default(), 1.0)];
        let each = |die: &Spread| (0..line.dice).fold(none(), |sum, _| self.add(&sum, die));
        let Some(bonus) = self.safe_reroll else { return each(&[scoring, missing].concat()) };
        let need = line.need - i16::from(bonus);
        let miss: f64 = missing.iter().map(|&(_, chance)| chance).sum();
        let rerolled: Spread =
            self.faces(line, need, 0).concat().into_iter().map(|(face, chance)| (face, chance * miss)).collect();
        let either = [&scoring[..], &rerolled].concat();
        if need <= 1 {
            return each(&either);
        }
        // Misses are rerolled only beside a hit, so follow the dice with a hit so far apart from those without.
        let (mut scored, mut waiting) = (Spread::new(), none());
        for _ in 0..line.dice {
            scored = merged(self.pairs(&scored, &either).chain(self.pairs(&waiting, &scoring)));
            waiting = self.add(&waiting, &rerolled);
        }
        merged(scored.into_iter().chain(each(&missing)))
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

fn merged(outcomes: impl Iterator<Item = (Tally, f64)>) -> Spread {
    let mut sums = HashMap::<Tally, f64>::default();
    outcomes.for_each(|(tally, chance)| *sums.entry(tally).or_default() += chance);
    let mut spread: Spread = sums.into_iter().filter(|&(_, chance)| chance > 0.0).collect();
    spread.sort_unstable_by_key(|&(tally, _)| tally);
    spread
}

/// `Greater` if a fresh roll is more likely to give fewer hits than more, which makes `hits` lucky.
pub fn luck(fresh: &[(Tally, f64)], hits: u16) -> Ordering {
    let lead: f64 = fresh.iter().map(|(tally, chance)| chance * f64::from(hits.cmp(&tally.total()) as i8)).sum();
    if lead.abs() < 1e-12 { Ordering::Equal } else { lead.total_cmp(&0.0) }
}

fn pick_from(outcomes: &Spread, chance: &mut impl Chance) -> Tally {
    let weights: Vec<f64> = outcomes.iter().map(|&(_, chance)| chance).collect();
    outcomes[chance.pick(&weights)].0
}

impl Roller for Explorer {
    fn throw(&mut self, pool: &Pool) -> Tally {
        pick_from(&pool.outcomes(), self)
    }
}

impl Roller for Sampler {
    fn throw(&mut self, pool: &Pool) -> Tally {
        let mut tally = Tally::default();
        for line in &pool.lines {
            if pool.is_plain(line) {
                tally.hits[usize::from(line.non_fighter)] +=
                    self.successes((line.units * line.dice).into(), pool.plain_chance(line)) as u16;
            } else {
                let unit = pool.unit_outcomes(line);
                tally = (0..line.units).fold(tally, |sum, _| pool.join(sum, pick_from(&unit, self)));
            }
        }
        tally
    }
}
