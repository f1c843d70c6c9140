//! Adding up dice that do more than hit or miss.

use super::pool::{NEGLIGIBLE, Pool, Spread, Tally};

/// The chances of the tallies of some dice. Tallies that differ only in ordinary hits form a run, which is added whole.
pub struct Sums<'p> {
    pool: &'p Pool,
    /// No tally will ever pass this.
    most: Tally,
    /// Run after run. Outside the runs they are 0.
    chances: Vec<f64>,
    runs: Vec<Run>,
    /// Room for the next `chances` and `runs`, and for each run's index there, from 1.
    next: (Vec<f64>, Vec<Run>, Vec<u32>),
}

#[derive(Clone, Copy)]
struct Run {
    /// Without ordinary hits.
    tally: Tally,
    place: usize,
    /// The numbers of ordinary hits that have any chance.
    first: usize,
    end: usize,
}

impl<'p> Sums<'p> {
    /// The sum of some `parts`, each taken so many times.
    pub fn of(pool: &'p Pool, parts: &[(&Spread, u16)]) -> Spread {
        let tops = parts.iter().flat_map(|&(part, times)| std::iter::repeat_n(most(part), times.into()));
        let most = tops.fold(Tally::default(), |sum, top| pool.join(sum, top));
        let (width, runs) = (usize::from(most.hits[0]) + 1, run_number(most, most) + 1);
        let mut sums = Self {
            pool,
            most,
            chances: vec![0.0; width * runs],
            runs: vec![Run { tally: Tally::default(), place: 0, first: 0, end: 1 }],
            next: (vec![0.0; width * runs], Vec::new(), vec![0; runs]),
        };
        sums.chances[0] = 1.0;
        parts.iter().for_each(|&(part, times)| (0..times).for_each(|_| sums.add(part)));
        sums.runs.sort_unstable_by_key(|run| run.place);
        let mut spread = Spread::with_capacity(sums.runs.iter().map(|run| run.end - run.first).sum());
        for Run { tally, place, first, end } in sums.runs {
            let chances = (first as u16..).zip(&sums.chances[place + first..place + end]);
            let likely = chances.filter(|&(_, &chance)| chance >= NEGLIGIBLE);
            spread.extend(likely.map(|(hits, &chance)| (Tally { hits: [hits, tally.hits[1]], ..tally }, chance)));
        }
        spread
    }

    fn add(&mut self, part: &Spread) {
        let (sums, runs, indices) = &mut self.next;
        let width = usize::from(self.most.hits[0]) + 1;
        for run in self.runs.drain(..) {
            let chances = &mut self.chances[run.place + run.first..run.place + run.end];
            for &(other, weight) in part {
                let joined = self.pool.join(run.tally, other);
                let (number, first) = (run_number(joined, self.most), run.first + usize::from(joined.hits[0]));
                let (place, end) = (number * width, first + chances.len());
                if indices[number] == 0 {
                    runs.push(Run { tally: Tally { hits: [0, joined.hits[1]], ..joined }, place, first, end });
                    indices[number] = runs.len() as u32;
                }
                let target = &mut runs[indices[number] as usize - 1];
                (target.first, target.end) = (target.first.min(first), target.end.max(end));
                sums[place + first..].iter_mut().zip(&*chances).for_each(|(sum, chance)| *sum += weight * chance);
            }
            chances.fill(0.0);
        }
        runs.retain_mut(|run| {
            indices[run_number(run.tally, self.most)] = 0;
            let mut drops = |hits: usize| {
                let chance = &mut sums[run.place + hits];
                (*chance < NEGLIGIBLE).then(|| *chance = 0.0).is_some()
            };
            while run.first < run.end && drops(run.end - 1) {
                run.end -= 1;
            }
            while run.first < run.end && drops(run.first) {
                run.first += 1;
            }
            run.first < run.end
        });
        std::mem::swap(&mut self.chances, sums);
        std::mem::swap(&mut self.runs, runs);
    }
}

/// The number of a tally's run, among all up to `most`.
#[inline]
fn run_number(tally: Tally, most: Tally) -> usize {
    let digits = |Tally { cargo_kills, near, bare, hits }| {
        [cargo_kills, near[0], near[1], bare[0].into(), bare[1].into(), hits[1]]
    };
    let digits = digits(tally).into_iter().zip(digits(most));
    digits.fold(0, |number, (digit, most): (u16, u16)| number * (usize::from(most) + 1) + usize::from(digit))
}

pub fn most(spread: &[(Tally, f64)]) -> Tally {
    spread.iter().fold(Tally::default(), |most, (tally, _)| Tally {
        cargo_kills: most.cargo_kills.max(tally.cargo_kills),
        near: [most.near[0].max(tally.near[0]), most.near[1].max(tally.near[1])],
        bare: [most.bare[0] | tally.bare[0], most.bare[1] | tally.bare[1]],
        hits: [most.hits[0].max(tally.hits[0]), most.hits[1].max(tally.hits[1])],
    })
}
