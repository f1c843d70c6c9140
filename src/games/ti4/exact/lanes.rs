//! The vectorised heart of the sweep.
//!
//! A volley sends a cell's mass to (row after k hits, column after h hits) with the product of two chances. Along one
//! row the first coordinate depends only on k. So the mass is gathered in a buffer with a line for each column and a
//! lane for each k, where a cell adds whole vectors whatever the numbering of states, and is dealt out to the other
//! rows once, when the row is done.

use super::chain::{Chain, Product};
use super::side::{LANE_BLOCK, StateId};
use super::table::Table;
use crate::games::Side;

#[derive(Default)]
pub struct Lanes {
    simd: pulp::Arch,
    lines: Vec<f64>,
    width: usize,
    /// The lanes that may hold mass.
    used: std::ops::Range<usize>,
    /// The lines that may hold mass, and whether each line is among them.
    touched: Vec<StateId>,
    is_touched: Vec<bool>,
    /// The row to which each lane leads.
    rows: Vec<StateId>,
    /// The lanes that lead back to the row being swept.
    home: Vec<usize>,
    /// Which list of the rows' side `rows` is a copy of.
    source: Option<u32>,
    /// The stage at which the mass arrives.
    pub stage: usize,
}

impl Lanes {
    /// Whether mass from `product` can join what is here.
    #[inline]
    pub fn fits(&self, product: &Product, rows: Side) -> bool {
        self.source == Some(product.takes[rows].states.start)
    }

    /// Readies the empty buffer for the volleys of one row.
    pub fn open(&mut self, chain: &Chain, product: &Product, rows: Side, row: StateId, stage: usize) {
        let takes = product.takes[rows];
        self.rows.clear();
        self.rows.extend(&chain.sides[rows].taken[takes.states.range()][..takes.clean as usize]);
        self.home.clear();
        self.home.extend((0..self.rows.len()).filter(|&lane| self.rows[lane] == row));
        self.width = self.rows.len().next_multiple_of(LANE_BLOCK);
        (self.source, self.stage, self.used) = (Some(takes.states.start), stage, self.width..0);
    }

    /// Adds one cell's volley. Parts under `floor` are dropped. Returns the work done.
    #[inline]
    pub fn add(&mut self, chain: &Chain, product: &Product, rows: Side, mass: f64, floor: f64) -> u64 {
        let columns = &chain.sides[rows.other()];
        if self.lines.len() < columns.len() * self.width || self.is_touched.len() < columns.len() {
            self.lines.resize(self.lines.len().max(columns.len() * self.width), 0.0);
            self.is_touched.resize(columns.len(), false);
        }
        let (by_row, by_column) = (product.rolls[rows], product.rolls[rows.other()]);
        let mut weights = columns.weights[by_column.weights.range()].as_chunks::<LANE_BLOCK>().0;
        let mut first = by_column.first as usize;
        let is_faint = |block: &[f64; LANE_BLOCK]| block.iter().sum::<f64>() * mass < floor;
        while let [rest @ .., last] = weights
            && is_faint(last)
        {
            weights = rest;
        }
        while let [head, rest @ ..] = weights
            && is_faint(head)
        {
            (weights, first) = (rest, first + LANE_BLOCK);
        }
        let lanes = weights.len() * LANE_BLOCK;
        self.used = self.used.start.min(first)..self.used.end.max(first + lanes);
        let chances = &chain.sides[rows].weights[by_row.weights.range()];
        let targets =
            &columns.taken[product.takes[rows.other()].states.range()][by_row.first as usize..by_row.end as usize];
        let (lines, width, touched, is_touched) =
            (&mut self.lines, self.width, &mut self.touched, &mut self.is_touched);
        self.simd.dispatch(
            #[inline(always)]
            || {
                for (&column, &chance) in targets.iter().zip(chances) {
                    let share = mass * chance;
                    if share < floor {
                        continue;
                    }
                    if !std::mem::replace(&mut is_touched[column as usize], true) {
                        touched.push(column);
                    }
                    let line = lines[column as usize * width + first..][..lanes].as_chunks_mut::<LANE_BLOCK>().0;
                    for (sums, weights) in line.iter_mut().zip(weights) {
                        *sums = std::array::from_fn(|lane| sums[lane] + share * weights[lane]);
                    }
                }
            },
        );
        (targets.len() * (lanes + 8) / 8) as u64
    }

    /// Takes out the mass that stays in this row, at one column.
    #[inline]
    pub fn take_home(&mut self, column: StateId) -> f64 {
        if !self.is_touched.get(column as usize).is_some_and(|&touched| touched) {
            return 0.0;
        }
        let line = &mut self.lines[column as usize * self.width..];
        self.home.iter().map(|&lane| std::mem::take(&mut line[lane])).sum()
    }

    /// Deals the mass out to its rows, and leaves the buffer empty. Returns the work done.
    pub fn close(&mut self, tables: &mut [Table<f64>], floor: f64) -> u64 {
        self.source = None;
        let Some(&last) = self.touched.iter().max() else { return 0 };
        let lanes = self.used.start..self.used.end.min(self.rows.len());
        for lane in lanes.clone() {
            let mass = |column: &StateId| self.lines[*column as usize * self.width + lane];
            // A row that gets next to nothing is not worth waking.
            if self.touched.iter().any(|column| mass(column) >= floor) {
                let row = tables[self.stage].row_mut(self.rows[lane], last as usize + 1);
                self.touched.iter().for_each(|column| row[*column as usize] += mass(column));
            }
        }
        let work = (self.touched.len() * lanes.len()) as u64;
        for column in self.touched.drain(..) {
            self.is_touched[column as usize] = false;
            self.lines[column as usize * self.width..][..self.width].fill(0.0);
        }
        work
    }
}

/// The chance that a volley leaves both sides of a cell as they were.
#[inline]
pub fn stay_chance(chain: &Chain, product: &Product, cell: super::chain::Cell) -> f64 {
    let unharmed = |side: Side| {
        let (roll, taken) = (product.rolls[side.other()], &chain.sides[side].taken[product.takes[side].states.range()]);
        let weights = &chain.sides[side.other()].weights[roll.weights.range()];
        let after = &taken[roll.first as usize..roll.end as usize];
        after.iter().zip(weights).map(|(&after, &weight)| if after == cell[side] { weight } else { 0.0 }).sum::<f64>()
    };
    unharmed(Side::Attacker) * unharmed(Side::Defender)
}
