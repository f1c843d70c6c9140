//! The vectorised heart of the sweep.
//!
//! A volley sends a cell's mass to (row after k hits, column after h hits) with the product of two chances. Along one
//! row the first coordinate depends only on k. So the mass is gathered in a buffer with a line for each column and a
//! lane for each k, where a cell adds whole vectors whatever the numbering of states, and is dealt out to the other
//! rows once, when the row is done.

use std::ops::Range;

use super::batches::{LANE_BLOCK, Weights};
use super::side::{SideStates, StateId};
use super::table::Table;
use super::takes::{JOINT, Takes};

/// Between two columns that are dealt out as one stretch.
const WIDEST_GAP: usize = 6;

type Block = [f64; LANE_BLOCK];

/// Runs `work`, which must be `#[inline(always)]`, with the widest vectors that the processor has.
#[inline]
pub fn with_wide_vectors(simd: pulp::Arch, work: impl FnMut()) {
    // A bare closure would be called through a shim that is not inlined, and so is compiled for the oldest processor.
    struct Inlined<F>(F);

    impl<F: FnMut()> pulp::WithSimd for Inlined<F> {
        type Output = ();

        #[inline(always)]
        fn with_simd<S: pulp::Simd>(mut self, _: S) {
            (self.0)();
        }
    }

    simd.dispatch(Inlined(work));
}

/// One side's part in a product.
#[derive(Clone, Copy, Debug)]
pub struct Half {
    pub roll: Weights,
    pub takes: Takes,
}

/// The columns to which a row's roll leads.
struct Targets<'a> {
    columns: &'a [StateId],
    /// For all but the last.
    chances: &'a [f64],
    last: f64,
}

#[derive(Default)]
pub struct Lanes {
    lines: Vec<Block>,
    /// In blocks.
    width: usize,
    /// The blocks that may hold mass.
    used: Range<usize>,
    /// Whether each line may hold mass.
    touched: Vec<bool>,
    /// The row to which each lane leads.
    rows: Vec<StateId>,
    /// The lanes that lead back to the row being swept.
    home: Vec<usize>,
    /// Where the list that `rows` copies starts. It tells one buffer from another.
    pub source: u32,
    /// The stage at which the mass arrives.
    pub stage: usize,
    pub work: u64,
    /// Room for [`Self::close`].
    columns: Vec<Range<usize>>,
}

impl Lanes {
    /// Readies the empty buffer for the volleys of one row.
    pub fn open(&mut self, rows: &SideStates, row: StateId, takes: Takes, stage: usize) {
        self.rows.clear();
        let states = &rows.taken[takes.states.range()];
        self.width = takes.overkill as usize / LANE_BLOCK + 1;
        self.rows.extend((0..self.width * LANE_BLOCK).map(|lane| states[lane.min(takes.overkill as usize)]));
        self.home.clear();
        self.home.extend((0..self.rows.len()).filter(|&lane| self.rows[lane] == row));
        (self.source, self.stage, self.used) = (takes.states.start, stage, self.width..0);
    }

    /// The bytes that [`Self::make_room`] would take.
    #[inline]
    pub fn lacks(&self, columns: usize) -> u64 {
        ((columns * self.width).saturating_sub(self.lines.len()) * size_of::<Block>()) as u64
    }

    /// Must come before [`Self::add`] whenever there are new columns.
    #[inline]
    pub fn make_room(&mut self, columns: usize) {
        if self.lines.len() < columns * self.width {
            self.lines.resize(columns * self.width, Block::default());
        }
        if self.touched.len() < columns {
            self.touched.resize(columns, false);
        }
    }

    /// Adds one cell's volley, without the parts under `floor`. Call it [`with_wide_vectors`].
    #[inline(always)]
    pub fn add(
        &mut self,
        rows: &SideStates,
        by_row: Weights,
        columns: &SideStates,
        column: Half,
        mass: f64,
        floor: f64,
    ) {
        let mut chances = &rows.weights[by_row.span.start as usize..][..(by_row.end - by_row.first) as usize];
        self.work += u64::from(by_row.span.len + column.roll.span.len / 2) / 2;
        // Every batch from `overkill` on leads to the same column, so one stands for them all.
        let kept = (column.takes.overkill.saturating_sub(by_row.first) as usize).min(chances.len() - 1);
        let mut last = rows.tails[by_row.span.start as usize + kept];
        chances = &chances[..kept];
        while let [rest @ .., before] = chances
            && last * mass < floor
        {
            (chances, last) = (rest, *before);
        }
        let faint = chances.iter().take_while(|&&chance| chance * mass < floor).count();
        let targets = &columns.taken[(column.takes.states.start + by_row.first) as usize..][faint..=chances.len()];
        let volley = Targets { columns: targets, chances: &chances[faint..], last };

        let (mut weights, mut first) = (
            columns.weights[column.roll.span.range()].as_chunks::<LANE_BLOCK>().0,
            column.roll.first as usize / LANE_BLOCK,
        );
        let start = column.roll.span.start as usize;
        if first >= self.width {
            let all = [0.0, 0.0, 0.0, columns.tails[start]];
            self.used = self.used.start.min(self.width - 1)..self.width;
            self.work += 2 * targets.len() as u64;
            self.add_blocks([all], self.width - 1, &volley, mass);
            return;
        }
        // The last lane stands for all that follow in the same way.
        weights = &weights[..weights.len().min(self.width - first)];
        let is_faint = |chance: f64| chance * mass < floor;
        while let [rest @ .., _] = weights
            && is_faint(columns.tails[start + rest.len() * LANE_BLOCK])
        {
            weights = rest;
        }
        let Some(tail) = (weights.len() * LANE_BLOCK).checked_sub(1).map(|lane| columns.tails[start + lane]) else {
            return;
        };
        let folds = first + weights.len() == self.width;
        while let [head, rest @ ..] = weights
            && !rest.is_empty()
            && is_faint((head[0] + head[1]) + (head[2] + head[3]))
        {
            (weights, first) = (rest, first + 1);
        }
        self.used = self.used.start.min(first)..self.used.end.max(first + weights.len());
        self.work += (targets.len() * (weights.len() + 1)) as u64;
        // A few blocks at a time stay in registers.
        while let [a, b, c, d, e, f, _, ..] = weights {
            self.add_blocks([*a, *b, *c, *d, *e, *f], first, &volley, mass);
            (weights, first) = (&weights[6..], first + 6);
        }
        let end = |block: &Block| [block[0], block[1], block[2], if folds { tail } else { block[3] }];
        match weights {
            [a, b, c, d, e, f] => self.add_blocks([*a, *b, *c, *d, *e, end(f)], first, &volley, mass),
            [a, b, c, d, e] => self.add_blocks([*a, *b, *c, *d, end(e)], first, &volley, mass),
            [a, b, c, d] => self.add_blocks([*a, *b, *c, end(d)], first, &volley, mass),
            [a, b, c] => self.add_blocks([*a, *b, end(c)], first, &volley, mass),
            [a, b] => self.add_blocks([*a, end(b)], first, &volley, mass),
            _ => self.add_blocks([end(&weights[0])], first, &volley, mass),
        }
    }

    #[inline(always)]
    fn add_blocks<const N: usize>(&mut self, mut weights: [Block; N], first: usize, targets: &Targets, mass: f64) {
        weights.as_flattened_mut().iter_mut().for_each(|weight| *weight *= mass);
        let (lines, width) = (&mut self.lines[first..], self.width);
        for (place, &column) in targets.columns.iter().enumerate() {
            let chance = *targets.chances.get(place).unwrap_or(&targets.last);
            // This also passes over JOINT.
            let Some(touched) = self.touched.get_mut(column as usize) else { continue };
            *touched = true;
            let line = &mut lines[column as usize * width..][..N];
            for block in 0..N {
                for lane in 0..LANE_BLOCK {
                    line[block][lane] += chance * weights[block][lane];
                }
            }
        }
    }

    #[inline(always)]
    pub fn is_touched(&self, column: StateId) -> bool {
        self.touched.get(column as usize) == Some(&true)
    }

    /// The mass that stays in this row, at one column.
    #[inline(always)]
    pub fn home(&self, column: StateId) -> f64 {
        let mut mass = 0.0;
        if self.is_touched(column) {
            let line = self.lines[column as usize * self.width..].as_flattened();
            self.home.iter().for_each(|&lane| mass += line[lane]);
        }
        mass
    }

    #[inline(always)]
    pub fn take_home(&mut self, column: StateId) -> f64 {
        let mut mass = 0.0;
        if self.is_touched(column) {
            let line = self.lines[column as usize * self.width..].as_flattened_mut();
            self.home.iter().for_each(|&lane| mass += std::mem::take(&mut line[lane]));
        }
        mass
    }

    /// Deals the mass out to its rows, and leaves the buffer empty.
    pub fn close(&mut self, table: &mut Table<f64>, floor: f64) {
        let Some(first) = self.touched.iter().position(|&touched| touched) else { return };
        let end = self.touched.iter().rposition(|&touched| touched).unwrap_or(first) + 1;
        // Columns that are close together are dealt out as one stretch, which needs no look-ups.
        let columns = &mut self.columns;
        columns.clear();
        for column in (first..end).filter(|&column| self.touched[column]) {
            match columns.last_mut() {
                Some(stretch) if column <= stretch.end + WIDEST_GAP => stretch.end = column + 1,
                _ => columns.push(column..column + 1),
            }
        }
        self.touched[first..end].fill(false);
        let (width, lanes) = (self.width * LANE_BLOCK, self.used.start * LANE_BLOCK..self.used.end * LANE_BLOCK);
        let lines = self.lines.as_flattened_mut();
        for (lane, &row) in lanes.clone().zip(self.rows.iter().skip(lanes.start)).filter(|&(_, &row)| row != JOINT) {
            let masses = |stretch: &Range<usize>| {
                lines[stretch.start * width..stretch.end * width].chunks_exact(width).map(|line| line[lane])
            };
            // A row that gets next to nothing is not worth waking.
            if !table.row(row).is_empty() || columns.iter().flat_map(masses).any(|mass| mass >= floor) {
                let row = table.row_mut(row, end);
                for stretch in columns.iter() {
                    row[stretch.clone()].iter_mut().zip(masses(stretch)).for_each(|(sum, mass)| *sum += mass);
                }
            }
        }
        columns.iter().for_each(|stretch| lines[stretch.start * width..stretch.end * width].fill(0.0));
        self.work += (self.touched.len()
            + columns.iter().map(Range::len).sum::<usize>() * (3 * lanes.len() / 2 + self.width))
            as u64;
    }
}
